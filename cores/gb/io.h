/* The registers at $FF00-$FF7F and $FFFF: which chip answers, and the few that belong to none. */
#pragma once

#include "cores/gb/cells.h"

enum {
    JOYP = 0xFF00,
    SB,
    SC,
    DIV = 0xFF04,
    TIMA,
    TMA,
    TAC,
    IF = 0xFF0F,
    SOUND_FIRST,
    SOUND_LAST = 0xFF3F,
    LCDC,
    STAT,
    SCY,
    SCX,
    LY,
    LYC,
    DMA,
    BGP,
    OBP0,
    OBP1,
    WY,
    WX,
    KEY1 = 0xFF4D,
    VBK = 0xFF4F,
    HDMA1 = 0xFF51,
    HDMA2,
    HDMA3,
    HDMA4,
    HDMA5,
    RP,
    BCPS = 0xFF68,
    BCPD,
    OCPS,
    OCPD,
    OPRI,
    SVBK = 0xFF70,
    SPARE_FIRST = 0xFF72,
    SPARE_LAST = 0xFF75,
    PCM12,
    PCM34,
    IE = 0xFFFF,
};

typedef struct {
    uint16_t buttons;
    uint8_t joypad_select;
    uint8_t vram_bank, work_ram_bank;
    uint8_t infrared;
    uint8_t object_priority;
    uint8_t spare[SPARE_LAST - SPARE_FIRST + 1];
    bool speed_switch_armed;
} GbIo;

/* The value alone, which is all that a debugger wants. */
uint8_t gb_io_peek(Gb *gb, uint16_t address);
uint8_t gb_io_read(Gb *gb, uint16_t address, Mark *mark);
void gb_io_write(Gb *gb, uint16_t address, uint8_t value, Mark mark);

/* Brings every chip that can request an interrupt up to `time`. */
void gb_io_catch_up(Gb *gb, uint64_t time);

/* The four input lines, low where a selected button is held. */
uint8_t gb_joypad_lines(const Gb *gb);
void gb_joypad_set(Gb *gb, uint16_t buttons, uint8_t select);
