#include "tests/gb/bench.h"

/* Machine cycles with Z and C clear. 0: jumps away, stops the CPU, or is tested by itself. */
static const char *const cycles_by_opcode[] = {
    "1322112152221121", "0322112132221121", "3322112122221121", "3322333122221121",
    "1111112111111121", "1111112111111121", "1111112111111121", "2222220211111121",
    "1111112111111121", "1111112111111121", "1111112111111121", "1111112111111121",
    "5344642424303624", "5340642424303024", "3320042440400024", "3321042432410024",
};

/* Each jump, call and return leads to the next instruction, and pointers to work RAM. */
static void emit_instruction(Program *program, uint8_t opcode) {
    bool is_jump = opcode == JP || opcode == CALL || (opcode & 0xE1) == 0xC0;
    if (is_jump && (opcode & 7) != 0 && (opcode & 7) != 6)
        EMIT(program, opcode, WORD(program->at + 3));
    else if ((opcode & 0xCF) == 0x01 || opcode == 0x08 || opcode == STORE_A || opcode == LOAD_A)
        EMIT(program, opcode, WORD(0xC800));
    else if ((opcode & 0xC7) == 0x06 || (opcode & 0xC7) == 0xC6 || (opcode & 0xE7) == 0xE0)
        EMIT(program, opcode, 0x90);
    else if (opcode == JR || (opcode & 0xE7) == JR_NZ)
        EMIT(program, opcode, 0);
    else
        EMIT(program, opcode);
}

Test(gb_cpu, each_instruction_takes_its_cycles) {
    for (int opcode = 0; opcode < 256; opcode++) {
        unsigned expected = (unsigned)(cycles_by_opcode[opcode / 16][opcode % 16] - '0');
        if (!expected || opcode == LD_B_B)
            continue;
        g_autoptr(Bench) bench = bench_new(MODEL_DMG);
        Program *program = bench->program;
        bool restarts = (opcode & 0xC7) == 0xC7;
        if (restarts)
            program->rom[opcode & 0x38] = RET;
        EMIT(program, LD_SP, WORD(0xD000), LD_HL, WORD(program->at + 22), 0xE5 /* push hl */);
        EMIT(program, LD_HL, WORD(0xC800), LD_BC, WORD(0xC890), XOR_A, INC_A, NOP);
        emit_mark(program);
        emit_instruction(program, (uint8_t)opcode);
        emit_mark(program);
        bench_run(bench);
        cr_expect_eq(bench_cycles_between_marks(bench), expected + (restarts ? 4 : 0), "$%02X",
                     opcode);
    }
}

Test(gb_cpu, arithmetic_sets_the_flags) {
    static const struct {
        uint8_t a, code[3];
        uint16_t af;
    } cases[] = {
        {0x0F, {0xC6, 0x01}, 0x1020},       /* add: half carry */
        {0xFF, {0xC6, 0x01}, 0x00B0},       /* add: carry */
        {0x0E, {0x37, 0xCE, 0x01}, 0x1020}, /* scf, adc */
        {0x10, {0xD6, 0x01}, 0x0F60},       /* sub: half borrow */
        {0x00, {0x37, 0xDE, 0xFF}, 0x00F0}, /* scf, sbc */
        {0x45, {0xC6, 0x38, 0x27}, 0x8300}, /* add, daa */
        {0x99, {0xC6, 0x01, 0x27}, 0x0090}, {0x10, {0xD6, 0x01, 0x27}, 0x0940}, /* sub, daa */
        {0x80, {0xB7, 0x17}, 0x0010},       /* rla never sets Z */
        {0x80, {0xB7, 0xCB, 0x17}, 0x0090}, /* rl a does */
        {0x81, {0xCB, 0x2F}, 0xC010},       /* sra */
        {0x1F, {0xCB, 0x37}, 0xF100},       /* swap */
    };
    for (size_t index = 0; index < G_N_ELEMENTS(cases); index++) {
        g_autoptr(Bench) bench = bench_new(MODEL_DMG);
        EMIT(bench->program, LD_A, cases[index].a);
        program_emit(bench->program, cases[index].code, sizeof cases[index].code);
        bench_run(bench);
        cr_expect_eq(bench_register(bench, "af"), cases[index].af, "case %zu", index);
    }
}

static Bench *with_timer_interrupt_pending(void) {
    Bench *bench = bench_new(MODEL_DMG);
    bench->program->rom[0x50] = LD_B_A;
    bench->program->rom[0x51] = RETI;
    emit_write(bench->program, IE, INTERRUPT_TIMER);
    emit_write(bench->program, IF, INTERRUPT_TIMER);
    EMIT(bench->program, XOR_A);
    return bench;
}

Test(gb_cpu, ei_waits_one_instruction) {
    g_autoptr(Bench) bench = with_timer_interrupt_pending();
    EMIT(bench->program, EI, INC_A, INC_A);
    bench_run(bench);
    cr_assert_eq(bench_register(bench, "b"), 1);
}

Test(gb_cpu, di_straight_after_ei_lets_nothing_in) {
    g_autoptr(Bench) bench = with_timer_interrupt_pending();
    EMIT(bench->program, EI, DI, NOP);
    bench_run(bench);
    cr_assert_eq(bench_count(bench, FACT_INTERRUPT_RETURN), 0);
}

Test(gb_cpu, an_interrupt_takes_five_cycles) {
    g_autoptr(Bench) bench = with_timer_interrupt_pending();
    emit_mark(bench->program);
    EMIT(bench->program, EI, NOP);
    emit_mark(bench->program);
    bench_run(bench);
    cr_assert_eq(bench_cycles_between_marks(bench), 2 + 5 + 1 + 4);
}

Test(gb_cpu, halt_with_a_masked_interrupt_pending_repeats_a_byte) {
    g_autoptr(Bench) bench = with_timer_interrupt_pending();
    EMIT(bench->program, HALT, INC_A);
    bench_run(bench);
    cr_assert_eq(bench_register(bench, "a"), 2);
}

Test(gb_cpu, a_push_onto_ie_can_cancel_the_interrupt) {
    g_autoptr(Bench) bench = with_timer_interrupt_pending();
    bench->program->rom[0] = LD_B_B;
    EMIT(bench->program, LD_SP, WORD(0), EI, NOP);
    bench_run(bench);
    cr_assert_eq(bench_register(bench, "pc"), 1);
}

Test(gb_cpu, double_speed_doubles_the_cycles_in_a_frame) {
    g_autoptr(Bench) bench = bench_new(MODEL_CGB);
    emit_double_speed(bench->program);
    emit_delay(bench->program, 3 * 35112);
    bench_run(bench);
    unsigned last = bench_count(bench, FACT_FRAME_END) - 1;
    cr_assert_eq(bench_fact(bench, FACT_FRAME_END, last)->when.cycle -
                     bench_fact(bench, FACT_FRAME_END, last - 1)->when.cycle,
                 35112);
    cr_assert_eq(bench_peek(bench, KEY1), 0xFE);
}

Test(gb_cpu, each_model_starts_with_its_own_registers) {
    static const uint16_t af[] = {0x0180, 0x1180, 0x1100}, bc[] = {0x0013, 0x0000, 0x0100};
    for (Model model = MODEL_DMG; model <= MODEL_AGB; model++) {
        g_autoptr(Bench) bench = bench_new(model);
        bench_run(bench);
        cr_expect_eq(bench_register(bench, "af"), af[model]);
        cr_expect_eq(bench_register(bench, "bc"), bc[model]);
    }
}

Test(gb_cpu, a_jump_table_leaves_no_frame_on_the_call_stack) {
    g_autoptr(Bench) bench = bench_new(MODEL_DMG);
    bench->program->rom[0x08] = POP_HL;
    bench->program->rom[0x09] = JP_HL;
    EMIT(bench->program, CALL, WORD(0x153), 0xCF /* rst $08 */);
    bench_run(bench);
    const CallStack *stack = gb_core.call_stack(bench->core);
    cr_assert_eq(stack->depth, 1);
    cr_assert_eq(stack->calls[0].to.offset, 0x153);
}

Test(gb_cpu, crashes_are_told_apart) {
    static const struct {
        uint8_t code[3];
        CrashKind kind;
    } cases[] = {
        {{0xDD}, CRASH_LOCKING_OPCODE},
        {{0xFF}, CRASH_RESTART_LOOP},
        {{JP, WORD(0xFF40)}, CRASH_EXECUTED_IO},
        {{JP, WORD(0xA000)}, CRASH_EXECUTED_OPEN_BUS},
    };
    for (size_t index = 0; index < G_N_ELEMENTS(cases); index++) {
        g_autoptr(Bench) bench = bench_new(MODEL_DMG);
        bench->program->rom[0x38] = 0xFF;
        program_emit(bench->program, cases[index].code, sizeof cases[index].code);
        bench_run(bench);
        cr_expect_eq(bench_fact(bench, FACT_CRASH, 0)->crash.kind, cases[index].kind);
    }
}

Test(gb_cpu, frames_keep_their_length_while_it_is_halted_for_good) {
    for (Model model = MODEL_DMG; model <= MODEL_CGB; model++) {
        g_autoptr(Bench) bench = bench_new(model);
        emit_lcd_off(bench->program);
        EMIT(bench->program, HALT, NOP);
        bench_play(bench, 5);
        cr_expect_leq(gb_core.now(bench->core).cycle, 6 * 17556);
        cr_expect_gt(gb_core.now(bench->core).cycle, 4 * 17556);
    }
}
