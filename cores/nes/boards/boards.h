/* The boards, and the wiring that they are described with. Bank numbers wrap around the memory. */
#pragma once

#include "cores/nes/nes.h"

enum { KIB = 1024 };

/* Sets of CPU pages, for Board.unchosen_pages. */
enum {
    PAGE_8000 = 0x10,
    PAGE_A000 = 0x20,
    PAGE_C000 = 0x40,
    LOW_ROM_PAGES = 0x30,
    ALL_ROM_PAGES = 0xF0
};

/* In the order of the MMC1 and Action 53. */
typedef enum { MIRROR_FIRST, MIRROR_SECOND, MIRROR_VERTICAL, MIRROR_HORIZONTAL } Mirroring;

/* A negative bank counts back from the end. */
void nes_map_prg(const Nes *nes, Mapping *mapping, uint16_t address, unsigned size, int bank);
void nes_map_chr(const Nes *nes, Mapping *mapping, uint16_t address, unsigned size, unsigned bank);
void nes_map_cart_ram(const Nes *nes, Mapping *mapping, unsigned bank);
void nes_unmap_cart_ram(Mapping *mapping);
/* Has no effect on a cartridge with four nametables. */
void nes_mirror(const Nes *nes, Mapping *mapping, Mirroring mirroring);
/* Puts 8 KiB from a place in NesState.ram at $2000. */
void nes_map_nametables(const Nes *nes, Mapping *mapping, unsigned index);

/* A latch behind all of ROM. Where the ROM drives the bus too, zeros win: a bus conflict. */
bool nes_write_latch(Nes *nes, uint16_t address, uint8_t value);
bool nes_write_latch_with_conflict(Nes *nes, uint16_t address, uint8_t value);
/* For boards that were made both ways. Emulators forgive a conflict unless the header asks for it,
 * so games come to rely on that; but on the second kind, every board from Nintendo has them. */
bool nes_write_latch_by_submapper(Nes *nes, uint16_t address, uint8_t value);
bool nes_write_latch_usually_with_conflict(Nes *nes, uint16_t address, uint8_t value);

extern const Board nes_nrom, nes_mmc1, nes_uxrom, nes_cnrom, nes_mmc3, nes_axrom, nes_color_dreams,
    nes_action53, nes_unrom512, nes_bnrom, nes_gxrom, nes_fme7, nes_gtrom, nes_unrom_fixed_first,
    nes_magic_floor;
