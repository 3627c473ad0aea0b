#include "tests/gb/bench.h"

enum { JUNK = 0xC123 };

static unsigned uses(const uint8_t *code, size_t size) {
    g_autoptr(Bench) bench = bench_new(MODEL_DMG);
    EMIT(bench->program, LOAD_A, WORD(JUNK));
    program_emit(bench->program, code, size);
    bench_run(bench);
    unsigned count = bench_count(bench, FACT_JUNK);
    if (count)
        cr_assert_eq(bench_fact(bench, FACT_JUNK, 0)->junk.origin.offset, JUNK);
    return count;
}

/* How often junk is used by this code, which starts with some in A. */
#define USES(...) uses((const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}))

Test(gb_junk, copying_is_no_use) {
    cr_expect_eq(USES(STORE_A, WORD(0xC000), LD_B_A, PUSH_BC, POP_DE), 0);
}

Test(gb_junk, computing_addressing_and_setting_a_register_are) {
    cr_expect_eq(USES(INC_A), 1);
    cr_expect_eq(USES(0xCB, 0x47 /* bit 0,a */), 1);
    cr_expect_eq(USES(0x6F /* ld l,a */, 0x7E /* ld a,[hl] */), 1);
    cr_expect_eq(USES(LDH_TO, LOW(SCX)), 1);
    cr_expect_eq(USES(XOR_A, LD_HL, WORD(JUNK), 0x34 /* inc [hl] */, 0x34), 1);
}

Test(gb_junk, the_mark_follows_copies_through_memory_and_the_stack) {
    cr_expect_eq(USES(LDH_TO, 0x90, XOR_A, LDH_FROM, 0x90, INC_A), 1);
    cr_expect_eq(USES(LD_B_A, XOR_A, PUSH_BC, POP_DE, 0x14 /* inc d */), 1);
    cr_expect_eq(USES(LD_B_A, XOR_A, PUSH_BC, POP_DE, 0x1C /* inc e */), 0);
}

Test(gb_junk, replacing_it_clears_the_mark) {
    cr_expect_eq(USES(XOR_A, INC_A), 0);
    cr_expect_eq(USES(LD_A, 1, STORE_A, WORD(JUNK), LOAD_A, WORD(JUNK), INC_A), 0);
}

Test(gb_junk, code_in_high_ram_is_decoded_too) {
    g_autoptr(Bench) bench = bench_new(MODEL_DMG);
    emit_write(bench->program, 0xFF80, 0xCB);
    emit_write(bench->program, 0xFF81, 0x47); /* bit 0,a */
    emit_write(bench->program, 0xFF82, RET);
    EMIT(bench->program, LOAD_A, WORD(JUNK), CALL, WORD(0xFF80));
    bench_run(bench);
    cr_expect_eq(bench_count(bench, FACT_JUNK), 1);
}

static unsigned frames_showing_junk_in_map(uint16_t cell, uint8_t bgp) {
    g_autoptr(Bench) bench = bench_new(MODEL_DMG);
    emit_lcd_off(bench->program);
    emit_write(bench->program, BGP, bgp);
    EMIT(bench->program, LOAD_A, WORD(JUNK), STORE_A, WORD(cell));
    emit_lcd_on_until(bench->program, LCDC_BACKGROUND, 2 * FRAME_LINES + 145, 0);
    bench_run(bench);
    return bench_count(bench, FACT_JUNK);
}

Test(gb_junk, the_map_shows_it_only_where_it_can_be_seen) {
    cr_expect_eq(frames_showing_junk_in_map(0x9800 + 19, 0xE4), 2);
    cr_expect_eq(frames_showing_junk_in_map(0x9800 + 20, 0xE4), 0);
    cr_expect_eq(frames_showing_junk_in_map(0x9800 + 19, 0x00), 0);
}
