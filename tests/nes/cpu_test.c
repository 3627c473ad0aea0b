#include "tests/nes/deck.h"

/* From the data sheet and the lists of unofficial opcodes; '+' adds a cycle if indexing carries.
 * Those that jump or lock are '-'. */
static const char *const opcode_cycles[16] = {
    "- 6 - 8 3 3 5 5 3 2 2 2 4 4 6 6 ", "- 5+- 8 4 4 6 6 2 4+2 7 4+4+7 7 ",
    "- 6 - 8 3 3 5 5 4 2 2 2 4 4 6 6 ", "- 5+- 8 4 4 6 6 2 4+2 7 4+4+7 7 ",
    "- 6 - 8 3 3 5 5 3 2 2 2 - 4 6 6 ", "- 5+- 8 4 4 6 6 2 4+2 7 4+4+7 7 ",
    "- 6 - 8 3 3 5 5 4 2 2 2 - 4 6 6 ", "- 5+- 8 4 4 6 6 2 4+2 7 4+4+7 7 ",
    "2 6 2 6 3 3 3 3 2 2 2 2 4 4 4 4 ", "- 6 - 6 4 4 4 4 2 5 2 5 5 5 5 5 ",
    "2 6 2 6 3 3 3 3 2 2 2 2 4 4 4 4 ", "- 5+- 5+4 4 4 4 2 4+2 4+4+4+4+4+",
    "2 6 2 8 3 3 5 5 2 2 2 2 4 4 6 6 ", "- 5+- 8 4 4 6 6 2 4+2 7 4+4+7 7 ",
    "2 6 2 8 3 3 5 5 2 2 2 2 4 4 6 6 ", "- 5+- 8 4 4 6 6 2 4+2 7 4+4+7 7 ",
};

static unsigned opcode_length(unsigned opcode) {
    unsigned column = opcode % 32;
    if (column % 16 == 8 || column % 16 == 10)
        return 1;
    return column % 16 >= 12 || column == 25 || column == 27 ? 3 : 2;
}

/* The fast interpreter keeps off junk, and off pages that may yet be the sprite buffer. */
static uint64_t time_opcode(unsigned opcode, uint8_t index, bool no_shortcuts) {
    g_autoptr(Deck) deck = deck_new();
    Cart *cart = deck->cart;
    deck->setup.no_shortcuts = no_shortcuts;
    EMIT(cart, LDA_N, 4, LDX_N, 0, STA_X, WORD(0), STA_X, WORD(0x100), STA_X, WORD(0x400), STA_X,
         WORD(0x500), INX, BNE, BACK(13));
    cart_write(cart, PORT_OAM_DMA, 7);
    EMIT(cart, LDX_N, index, LDY_N, index);
    deck_emit_mark(deck);
    cart_emit(cart, (const uint8_t[]){opcode, 4, 4}, opcode_length(opcode));
    deck_emit_mark(deck);
    deck_run(deck);
    return deck_cycles_between_marks(deck);
}

Test(nes_cpu, every_opcode_takes_its_cycles_in_both_interpreters) {
    for (unsigned opcode = 0; opcode < 256; opcode++) {
        const char *entry = &opcode_cycles[opcode / 16][opcode % 16 * 2];
        for (int way = 0; way < 4 && entry[0] != '-'; way++) {
            bool carries = way % 2;
            unsigned expected = (unsigned)(entry[0] - '0') + (carries && entry[1] == '+');
            cr_assert_eq(time_opcode(opcode, carries ? 0xFF : 0, way / 2), expected, "opcode $%02X",
                         opcode);
        }
    }
}

static uint64_t time_branch(uint16_t at, uint8_t opcode) {
    g_autoptr(Deck) deck = deck_new();
    EMIT(deck->cart, LDA_N, 0, JMP, WORD(at - 3));
    deck->cart->at = at - 3;
    deck_emit_mark(deck);
    EMIT(deck->cart, opcode, opcode == BEQ ? 2 : 0);
    deck->cart->at += opcode == BEQ ? 2 : 0;
    deck_emit_mark(deck);
    deck_run(deck);
    return deck_cycles_between_marks(deck);
}

Test(nes_cpu, a_branch_costs_a_cycle_more_if_taken_and_another_into_a_new_page) {
    cr_assert_eq(time_branch(0xE080, BNE), 2);
    cr_assert_eq(time_branch(0xE080, BEQ), 3);
    cr_assert_eq(time_branch(0xE0FC, BEQ), 4);
}

Test(nes_cpu, the_first_instruction_begins_on_cycle_7) {
    g_autoptr(Deck) deck = deck_new();
    deck_power_on(deck);
    Register registers[MAX_REGISTERS];
    cr_assert_eq(nes_core.registers(deck->core, registers), 6);
    cr_assert_eq(nes_core.now(deck->core).cycle, 7);
    cr_assert_eq(registers[3].value, 0xFD);
    cr_assert_eq(registers[4].value, 0x24);
    cr_assert_eq(registers[5].value, CODE);
}

Test(nes_cpu, a_pointer_does_not_cross_its_page) {
    g_autoptr(Deck) deck = deck_new();
    cart_write(deck->cart, 0x2FF, 0x40);
    cart_write(deck->cart, 0x200, 0xE1);
    cart_write(deck->cart, 0x300, 0xE2);
    EMIT(deck->cart, JMP_POINTER, WORD(0x2FF));
    deck->cart->at = 0xE140;
    deck_run(deck);
    cr_assert_eq(deck_fact(deck, FACT_CRASH, 0)->pc.offset, 0xE140);
}

Test(nes_cpu, dummy_accesses_reach_the_ports) {
    g_autoptr(Deck) deck = deck_new();
    EMIT(deck->cart, LDX_N, 0x10, LDA_X, WORD(0x3FF7), INC, WORD(PPUDATA));
    deck_run(deck);
    /* One read of $3F07 before the carry; then a read and two writes. */
    cr_assert_eq(deck_count(deck, FACT_VIDEO_ACCESS), 4);
    cr_assert_not(deck_fact(deck, FACT_VIDEO_ACCESS, 0)->access.is_write);
    cr_assert_eq(deck_fact(deck, FACT_VIDEO_ACCESS, 3)->access.value,
                 (uint8_t)(deck_fact(deck, FACT_VIDEO_ACCESS, 2)->access.value + 1));
}

Test(nes_cpu, open_bus_keeps_the_last_byte_fetched) {
    g_autoptr(Deck) deck = deck_new();
    EMIT(deck->cart, LDA, WORD(0x5A00), STA_Z, 0, LDX_N, 0x10, LDA_X, WORD(0x50F8), STA_Z, 1);
    deck_run(deck);
    cr_assert_eq(deck_peek(deck, 0), 0x5A);
    cr_assert_eq(deck_peek(deck, 1), 0x50);
}

/* Returns how far into the given code the CPU had got when an interrupt was taken. */
static unsigned interrupted_at(Deck *deck, uint16_t handler, const uint8_t *code, size_t size) {
    uint16_t start = deck->cart->at;
    cart_emit(deck->cart, code, size);
    EMIT(deck->cart, NOP, NOP, NOP, NOP, NOP, NOP, JAM);
    deck->cart->at = handler;
    deck_run(deck);
    cr_assert_eq(deck_fact(deck, FACT_CRASH, 0)->pc.offset, handler);
    return (deck_peek(deck, 0x1FC) | deck_peek(deck, 0x1FD) << 8) - start;
}

Test(nes_cpu, cli_lets_an_irq_in_only_after_the_next_instruction_even_sei) {
    g_autoptr(Deck) deck = deck_new();
    cart_delay(deck->cart, 30000);
    cr_assert_eq(interrupted_at(deck, IRQ_HANDLER, (const uint8_t[]){CLI, SEI}, 2), 2);
}

/* The FME-7 raises its IRQ so that the poll before a given cycle of the code first sees it. */
static unsigned irq_during(unsigned cycle, const uint8_t *code, size_t size) {
    g_autoptr(Deck) deck = deck_with(cart_new(69, 32, 0, 0));
    cart_write(deck->cart, 0x8000, 14);
    cart_write(deck->cart, 0xA000, cycle - 1);
    cart_write(deck->cart, 0x8000, 13);
    EMIT(deck->cart, CLI);
    cart_write(deck->cart, 0xA000, 0x81);
    return interrupted_at(deck, IRQ_HANDLER, code, size);
}

Test(nes_cpu, a_taken_branch_does_not_poll_for_an_irq_before_its_last_cycle) {
    cr_assert_eq(irq_during(2, (const uint8_t[]){LDA_Z, 0}, 2), 2);
    cr_assert_eq(irq_during(3, (const uint8_t[]){LDA_Z, 0}, 2), 3);
    cr_assert_eq(irq_during(1, (const uint8_t[]){BNE, 0}, 2), 2);
    cr_assert_eq(irq_during(2, (const uint8_t[]){BNE, 0}, 2), 3);
}

/* The second VBlank's NMI is first seen by the poll before this cycle. */
enum { NMI_CYCLE = 57174 };

static Deck *deck_before_nmi(unsigned cycles) {
    Deck *deck = deck_new();
    cart_delay(deck->cart, 30000 - 7);
    cart_write(deck->cart, PPUCTRL, 0x80);
    cart_delay(deck->cart, NMI_CYCLE - 30006 - 2 - cycles);
    EMIT(deck->cart, LDA_N, 1);
    return deck;
}

Test(nes_cpu, a_taken_branch_puts_off_an_nmi_too_unless_it_imitates_a_stock_core) {
    static const struct {
        unsigned cycles;
        bool imitates;
        unsigned place;
    } cases[] = {{1, false, 2}, {2, false, 3}, {2, true, 2}, {3, true, 3}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Deck) deck = deck_before_nmi(cases[i].cycles);
        deck->setup.faults.branches_poll_nmi = cases[i].imitates;
        cr_assert_eq(interrupted_at(deck, NMI_HANDLER, (const uint8_t[]){BNE, 0}, 2),
                     cases[i].place, "case %zu", i);
    }
}

Test(nes_cpu, an_nmi_takes_over_a_brk_until_its_fifth_cycle) {
    for (unsigned cycles = 4; cycles <= 5; cycles++) {
        g_autoptr(Deck) deck = deck_before_nmi(cycles);
        EMIT(deck->cart, BRK, 0);
        deck->cart->code[IRQ_HANDLER - CODE] = JAM;
        deck->cart->at = NMI_HANDLER;
        deck_run(deck);
        cr_assert_eq(deck_fact(deck, FACT_CRASH, 0)->pc.offset,
                     cycles == 4 ? NMI_HANDLER : IRQ_HANDLER);
        cr_assert(deck_peek(deck, 0x1FB) & 0x10, "the B flag is pushed either way");
    }
}

static CrashKind crash_after_jump_to(uint16_t address) {
    g_autoptr(Deck) deck = deck_new();
    deck->cart->code[IRQ_HANDLER - CODE] = BRK;
    EMIT(deck->cart, JMP, WORD(address));
    deck_run(deck);
    for (int frame = 0; frame < 4; frame++)
        nes_core.run(deck->core, (Pads){0}, NULL);
    cr_assert_eq(deck_count(deck, FACT_CRASH), 1);
    return deck_fact(deck, FACT_CRASH, 0)->crash.kind;
}

Test(nes_cpu, each_kind_of_crash_is_reported_once) {
    cr_assert_eq(crash_after_jump_to(CODE + 3), CRASH_LOCKING_OPCODE);
    cr_assert_eq(crash_after_jump_to(IRQ_HANDLER), CRASH_RESTART_LOOP);
    cr_assert_eq(crash_after_jump_to(0x2000), CRASH_EXECUTED_IO);
    cr_assert_eq(crash_after_jump_to(0x5200), CRASH_EXECUTED_OPEN_BUS);
}
