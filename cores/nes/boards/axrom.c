/* AxROM (mapper 7): switches all of PRG, and which one nametable is shown. */
#include "cores/nes/boards/boards.h"

static void map(const Nes *nes, Mapping *mapping) {
    uint8_t latch = nes->state.board.latch;
    nes_map_prg(nes, mapping, 0x8000, 32 * KIB, latch & 15);
    nes_mirror(nes, mapping, latch & 0x10 ? MIRROR_SECOND : MIRROR_FIRST);
}

const Board nes_axrom = {
    .map = map, .write = nes_write_latch_by_submapper, .unchosen_pages = ALL_ROM_PAGES};
