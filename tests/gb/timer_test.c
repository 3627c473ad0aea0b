#include "tests/gb/bench.h"

/* Reads a register so many cycles after DIV was reset, with TIMA at $FF and counting every 64. */
static uint8_t read_after(uint16_t address, unsigned cycles) {
    g_autoptr(Bench) bench = bench_new(MODEL_DMG);
    emit_write(bench->program, TMA, 0x80);
    emit_write(bench->program, DIV, 0);
    emit_write(bench->program, TIMA, 0xFF);
    emit_write(bench->program, TAC, 7);
    emit_delay(bench->program, cycles - 12 - 4);
    EMIT(bench->program, LOAD_A, WORD(address));
    bench_run(bench);
    return (uint8_t)bench_register(bench, "a");
}

Test(gb_timer, div_counts_every_64_cycles) {
    cr_assert_eq(read_after(DIV, 63), 0);
    cr_assert_eq(read_after(DIV, 64), 1);
}

Test(gb_timer, tima_is_zero_for_a_cycle_before_it_reloads_and_interrupts) {
    cr_assert_eq(read_after(TIMA, 63), 0xFF);
    cr_assert_eq(read_after(TIMA, 64), 0x00);
    cr_assert_eq(read_after(TIMA, 65), 0x80);
    cr_assert_not(read_after(IF, 64) & INTERRUPT_TIMER);
    cr_assert(read_after(IF, 65) & INTERRUPT_TIMER);
}

Test(gb_timer, it_catches_up_over_many_overflows) {
    cr_assert_eq(read_after(TIMA, 64 * (1 + 3 * 128 + 5)), 0x85);
}

Test(gb_timer, resetting_div_can_make_it_count) {
    for (unsigned cycles = 31; cycles <= 32; cycles++) {
        g_autoptr(Bench) bench = bench_new(MODEL_DMG);
        emit_write(bench->program, DIV, 0);
        emit_write(bench->program, TAC, 7);
        emit_delay(bench->program, cycles - 12);
        emit_write(bench->program, DIV, 0);
        bench_run(bench);
        cr_expect_eq(bench_peek(bench, TIMA), cycles == 32);
    }
}

Test(gb_serial, a_byte_takes_1024_cycles_from_the_dividers_edge) {
    for (unsigned cycles = 1023; cycles <= 1024; cycles++) {
        g_autoptr(Bench) bench = bench_new(MODEL_DMG);
        emit_write(bench->program, SB, 'x');
        emit_write(bench->program, DIV, 0);
        emit_write(bench->program, SC, 0x81);
        emit_delay(bench->program, cycles - 6 - 4);
        EMIT(bench->program, LOAD_A, WORD(IF));
        bench_run(bench);
        cr_expect_eq(bench_register(bench, "a") & INTERRUPT_SERIAL,
                     cycles == 1024 ? INTERRUPT_SERIAL : 0);
        cr_expect_eq(bench_fact(bench, FACT_SERIAL, 0)->byte.value, 'x');
        cr_expect_eq(bench_peek(bench, SB), 0xFF);
    }
}
