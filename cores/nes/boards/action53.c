/* Action 53 (mapper 28): a multicart that imitates the simple boards within an outer bank. */
#include "cores/nes/boards/boards.h"

enum { FIX_A_BANK = 0x08, FIX_UPPER_BANK = 0x04 };

static void power_on(Nes *nes) {
    nes->state.board.action53.outer = 0xFF;
}

/* The 16 KiB bank in the lower or upper half of ROM space. */
static int prg_bank(const Nes *nes, unsigned half) {
    unsigned mode = nes->state.board.action53.mode, inner = nes->state.board.action53.inner & 15;
    unsigned outer = nes->state.board.action53.outer * 2U + half;
    if (!(mode & FIX_A_BANK))
        inner = inner * 2 + half;
    else if (half == (mode & FIX_UPPER_BANK ? 1 : 0))
        return (int)outer;
    unsigned inner_bits = (2U << (mode >> 4 & 3)) - 1;
    return (int)((outer & ~inner_bits) | (inner & inner_bits));
}

static void map(const Nes *nes, Mapping *mapping) {
    nes_map_prg(nes, mapping, 0x8000, 16 * KIB, prg_bank(nes, 0));
    nes_map_prg(nes, mapping, 0xC000, 16 * KIB, prg_bank(nes, 1));
    nes_map_chr(nes, mapping, 0, 8 * KIB, nes->state.board.action53.chr & 3);
    nes_mirror(nes, mapping, nes->state.board.action53.mode & 3);
}

static bool write(Nes *nes, uint16_t address, uint8_t value) {
    BoardState *board = &nes->state.board;
    if ((address & 0xF000) == 0x5000)
        board->action53.select = (value >> 6 & 2) | (value & 1);
    if (address < ROM_ADDRESS)
        return false;
    uint8_t *registers[] = {&board->action53.chr, &board->action53.inner, &board->action53.mode,
                            &board->action53.outer};
    *registers[board->action53.select] = value;
    nes_choose_pages(nes, ALL_ROM_PAGES);
    /* As on AxROM, a game's own registers choose the single nametable. */
    if (board->action53.select < 2 && (board->action53.mode & 3) <= MIRROR_SECOND)
        board->action53.mode = (board->action53.mode & ~1U) | (value >> 4 & 1);
    return true;
}

static uint8_t *bank_register(Nes *nes, uint16_t address) {
    (void)address;
    return &nes->state.board.action53.inner;
}

const Board nes_action53 = {.map = map,
                            .power_on = power_on,
                            .write = write,
                            .bank_register = bank_register,
                            .unchosen_pages = LOW_ROM_PAGES};
