/* GxROM (mapper 66): switches all of PRG by the high bits, and all of CHR by the low. */
#include "cores/nes/boards/boards.h"

static void map(const Nes *nes, Mapping *mapping) {
    nes_map_prg(nes, mapping, 0x8000, 32 * KIB, nes->state.board.latch >> 4);
    nes_map_chr(nes, mapping, 0, 8 * KIB, nes->state.board.latch & 15);
}

const Board nes_gxrom = {
    .map = map, .write = nes_write_latch_with_conflict, .unchosen_pages = ALL_ROM_PAGES};
