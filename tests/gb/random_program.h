/* Seeded programs that poke registers at random times, and log what they read into $C000-$CFFF. */
#pragma once

#include "tests/gb/program.h"

typedef enum {
    POKE_TIMER = 1,
    POKE_INTERRUPTS = 2,
    POKE_VIDEO_MEMORY = 4,
    POKE_SCROLL = 8,
    POKE_LCDC = 16,
    POKE_WINDOW = 32,
    POKE_OAM_DMA = 64,
    POKE_VRAM_DMA = 128,
    POKE_LCD_POWER = 256,
    POKE_SPEED = 512,
    POKE_JUNK = 1024,
    POKE_EVERYTHING = 2047,
    /* As a careful game would: the PPU's registers and VRAM DMA in HBlank, OAM DMA in VBlank, and
     * the window clear of the screen's edges. */
    POKE_POLITELY = 2048,
} Pokes;

enum { LOG = 0xC000, LOG_SIZE = 0x1000 };

Program *random_program(Model model, uint32_t seed, Pokes pokes);
