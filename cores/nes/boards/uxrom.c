/* UxROM (mapper 2): a switched 16 KiB bank below the fixed last one. */
#include "cores/nes/boards/boards.h"

static void map(const Nes *nes, Mapping *mapping) {
    nes_map_prg(nes, mapping, 0x8000, 16 * KIB, nes->state.board.latch);
    nes_map_prg(nes, mapping, 0xC000, 16 * KIB, -1);
}

const Board nes_uxrom = {
    .map = map, .write = nes_write_latch_usually_with_conflict, .unchosen_pages = LOW_ROM_PAGES};
