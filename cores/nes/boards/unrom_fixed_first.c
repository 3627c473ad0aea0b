/* Mapper 180: UNROM with another logic chip, which fixes the first bank and switches $C000. */
#include "cores/nes/boards/boards.h"

static void map(const Nes *nes, Mapping *mapping) {
    nes_map_prg(nes, mapping, 0x8000, 16 * KIB, 0);
    nes_map_prg(nes, mapping, 0xC000, 16 * KIB, nes->state.board.latch);
}

const Board nes_unrom_fixed_first = {.map = map,
                                     .write = nes_write_latch_with_conflict,
                                     .unchosen_pages = ALL_ROM_PAGES & ~LOW_ROM_PAGES};
