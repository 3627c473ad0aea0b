/* MMC1B (mapper 1): four registers that are loaded a bit at a time. */
#include "cores/nes/boards/boards.h"

enum { FIX_A_BANK = 0x08, FIX_LAST_BANK = 0x0C, SPLIT_CHR = 0x10, DISABLE_RAM = 0x10 };

static void power_on(Nes *nes) {
    nes->state.board.mmc1.control = FIX_LAST_BANK;
    /* Boards with 32 KiB are wired not to switch it. */
    if (nes->header.prg_size <= 32 * KIB)
        nes->state.unchosen_pages = 0;
}

static void map(const Nes *nes, Mapping *mapping) {
    uint8_t control = nes->state.board.mmc1.control, prg = nes->state.board.mmc1.prg;
    const uint8_t *chr = nes->state.board.mmc1.chr;
    nes_mirror(nes, mapping, control & 3);
    nes_map_chr(nes, mapping, 0x0000, 4 * KIB, control & SPLIT_CHR ? chr[0] : chr[0] & ~1U);
    nes_map_chr(nes, mapping, 0x1000, 4 * KIB, control & SPLIT_CHR ? chr[1] : chr[0] | 1);

    /* SUROM, SOROM and SXROM use spare CHR lines to switch more ROM and RAM. */
    int outer = nes->header.prg_size > 256 * KIB ? chr[0] & 0x10 : 0;
    int low = prg & 14, high = low + 1;
    if (control & FIX_A_BANK) {
        bool fixes_last = (control & FIX_LAST_BANK) == FIX_LAST_BANK;
        low = fixes_last ? prg & 15 : 0;
        high = fixes_last ? 15 : prg & 15;
    }
    nes_map_prg(nes, mapping, 0x8000, 16 * KIB, outer + low);
    nes_map_prg(nes, mapping, 0xC000, 16 * KIB, outer + high);
    nes_map_cart_ram(nes, mapping, chr[0] >> (nes->header.prg_ram_size > 16 * KIB ? 2 : 3) & 3);
    if (prg & DISABLE_RAM)
        nes_unmap_cart_ram(mapping);
}

static bool write(Nes *nes, uint16_t address, uint8_t value) {
    BoardState *board = &nes->state.board;
    if (address < ROM_ADDRESS)
        return false;
    /* The second write of a read-modify-write instruction comes too soon to shift. */
    bool too_soon = nes->state.cycle == board->mmc1.written_at + 1;
    board->mmc1.written_at = nes->state.cycle;
    if (value & 0x80) {
        nes_follow_mmc1_reset(nes);
        board->mmc1.shifted = 0;
        board->mmc1.control |= FIX_LAST_BANK;
        return true;
    }
    if (too_soon)
        return false;
    board->mmc1.shifter = board->mmc1.shifter >> 1 | (value & 1) << 4;
    uint8_t *registers[] = {&board->mmc1.control, &board->mmc1.chr[0], &board->mmc1.chr[1],
                            &board->mmc1.prg};
    uint8_t *target = registers[address >> 13 & 3];
    bool is_complete = ++board->mmc1.shifted == 5;
    if (is_complete) {
        *target = board->mmc1.shifter;
        board->mmc1.shifted = 0;
        if (target == &board->mmc1.prg || (board->mmc1.control & FIX_LAST_BANK) == FIX_A_BANK)
            nes_choose_pages(nes, ALL_ROM_PAGES);
    }
    nes_follow_mmc1_bit(nes, address, value & 1, *target);
    return is_complete;
}

static uint8_t *bank_register(Nes *nes, uint16_t address) {
    (void)address;
    return &nes->state.board.mmc1.prg;
}

const Board nes_mmc1 = {.map = map,
                        .power_on = power_on,
                        .write = write,
                        .bank_register = bank_register,
                        .unchosen_pages = LOW_ROM_PAGES};
