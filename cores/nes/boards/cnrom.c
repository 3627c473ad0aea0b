/* CNROM (mapper 3): switches all of CHR. */
#include "cores/nes/boards/boards.h"

static void map(const Nes *nes, Mapping *mapping) {
    nes_map_chr(nes, mapping, 0, 8 * KIB, nes->state.board.latch);
}

const Board nes_cnrom = {.map = map, .write = nes_write_latch_usually_with_conflict};
