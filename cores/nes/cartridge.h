/* A cartridge's board: the registers that it keeps, and the memory that they switch in. */
#pragma once

#include "cores/nes/flash.h"
#include "cores/nes/header.h"
#include "cores/nes/memory.h"

/* What is behind each page of the two address spaces. A CPU page without memory is NULL. */
typedef struct {
    const uint8_t *cpu[CPU_PAGES];
    const uint8_t *video[VIDEO_PAGES];
    bool ram_locked;
} Mapping;

/* All zero at power-on. */
typedef union {
    uint8_t latch; /* of the boards made of plain logic chips */
    struct {
        uint8_t control, chr[2], prg;
        uint8_t shifter, shifted;
        uint64_t written_at;
    } mmc1;
    struct {
        uint8_t select, banks[8], mirroring, ram_control;
        uint8_t irq_period, irq_counter;
        bool irq_enabled;
    } mmc3;
    struct {
        uint8_t select, chr, inner, mode, outer;
    } action53;
    struct {
        uint8_t select, registers[14];
        uint16_t counter;
        uint64_t counted_to;
    } fme7;
} BoardState;

/* Each may be NULL. `map` is given a Mapping that is already set up as for NROM. */
typedef struct {
    void (*map)(const Nes *nes, Mapping *mapping);
    void (*power_on)(Nes *nes);
    /* Any write from $4020 up that RAM did not take. Returns whether to map again. */
    bool (*write)(Nes *nes, uint16_t address, uint8_t value);
    /* For a latch below ROM that cannot tell a read from a write, and so takes the open bus. */
    bool (*is_latch)(uint16_t address);
    /* The register that chooses the bank at an address, where that is not BoardState.latch. */
    uint8_t *(*bank_register)(Nes *nes, uint16_t address);
    /* A bit for each CPU page that may hold any bank at power-on. */
    uint8_t unchosen_pages;
    /* For a board that counts the rises of PPU A12. The second is 0 if no IRQ is coming. */
    void (*count_rise)(Nes *nes, uint64_t dots);
    unsigned (*rises_until_irq)(const Nes *nes);
} Board;

/* NULL if we do not have the board, or it could not hold so much memory. */
const Board *nes_board_for(const NesHeader *header);

/* Sets up the parts of `nes` that follow from the ROM file. */
void nes_cartridge_insert(Nes *nes);
void nes_cartridge_power_on(Nes *nes);
void nes_cartridge_write(Nes *nes, uint16_t address, uint8_t value);
/* What the board's registers select. */
void nes_find_mapping(const Nes *nes, Mapping *mapping);
/* Follows a change in the board's registers. */
void nes_cartridge_switch(Nes *nes);
/* Rebuilds the page tables and traps, for a state that has been replaced. */
void nes_cartridge_restore(Nes *nes);
bool nes_has_battery_ram(const Nes *nes);
