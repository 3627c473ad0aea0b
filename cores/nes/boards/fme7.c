/* Sunsoft FME-7 (mapper 69): small banks, and an IRQ that counts CPU cycles. The sound of its
 * sibling, the 5B, is not emulated. */
#include "cores/nes/boards/boards.h"

enum { LOW_BANK = 8, FIRST_PRG = 9, MIRRORING = 12, IRQ_CONTROL, COUNTER_LOW, COUNTER_HIGH };
enum { SELECT_RAM = 0x40, ENABLE_RAM = 0x80, ENABLE_IRQ = 0x01, ENABLE_COUNTER = 0x80 };

static void map(const Nes *nes, Mapping *mapping) {
    const uint8_t *registers = nes->state.board.fme7.registers;
    for (unsigned i = 0; i < 8; i++)
        nes_map_chr(nes, mapping, i * KIB, KIB, registers[i]);
    for (unsigned i = 0; i < 3; i++)
        nes_map_prg(nes, mapping, 0x8000 + i * 8 * KIB, 8 * KIB, registers[FIRST_PRG + i] & 63);
    nes_map_prg(nes, mapping, 0xE000, 8 * KIB, -1);
    nes_mirror(nes, mapping, (registers[MIRRORING] & 3) ^ 2);

    if (!(registers[LOW_BANK] & SELECT_RAM))
        nes_map_prg(nes, mapping, CART_RAM_ADDRESS, 8 * KIB, registers[LOW_BANK] & 63);
    else if (registers[LOW_BANK] & ENABLE_RAM)
        nes_map_cart_ram(nes, mapping, registers[LOW_BANK] & 63);
    else
        nes_unmap_cart_ram(mapping);
}

static void write_counter(Nes *nes, uint8_t value) {
    BoardState *board = &nes->state.board;
    uint8_t *control = &board->fme7.registers[IRQ_CONTROL];
    uint64_t now = nes->state.cycle;
    if (*control & ENABLE_COUNTER)
        board->fme7.counter -= (uint16_t)(now - board->fme7.counted_to);
    board->fme7.counted_to = now;

    if (board->fme7.select == IRQ_CONTROL)
        *control = value;
    else if (board->fme7.select == COUNTER_LOW)
        board->fme7.counter = (board->fme7.counter & 0xFF00) | value;
    else
        board->fme7.counter = (board->fme7.counter & 0x00FF) | value << 8;

    /* Only the control register acknowledges. The IRQ comes as the counter passes below zero. */
    if (board->fme7.select != IRQ_CONTROL && nes->state.irq_at[IRQ_BOARD] <= now)
        return;
    bool armed = *control & ENABLE_COUNTER && *control & ENABLE_IRQ;
    nes_set_irq(nes, IRQ_BOARD, armed ? now + board->fme7.counter + 2 : NEVER);
}

static bool write(Nes *nes, uint16_t address, uint8_t value) {
    BoardState *board = &nes->state.board;
    if ((address & 0xE000) == 0x8000)
        board->fme7.select = value & 15;
    if ((address & 0xE000) != 0xA000)
        return false;
    if (board->fme7.select >= IRQ_CONTROL) {
        write_counter(nes, value);
        return false;
    }
    board->fme7.registers[board->fme7.select] = value;
    if (board->fme7.select >= FIRST_PRG)
        nes_choose_pages(nes, PAGE_8000 << (board->fme7.select - FIRST_PRG));
    return true;
}

static uint8_t *bank_register(Nes *nes, uint16_t address) {
    return &nes->state.board.fme7
                .registers[FIRST_PRG + (address - ROM_ADDRESS) / CPU_PAGE_SIZE % 3];
}

const Board nes_fme7 = {.map = map,
                        .write = write,
                        .bank_register = bank_register,
                        .unchosen_pages = LOW_ROM_PAGES | PAGE_C000};
