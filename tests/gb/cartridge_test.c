#include "tests/gb/bench.h"

enum { MBC1 = 0x02, MBC2 = 0x06, MBC3_WITH_CLOCK = 0x10, MBC5 = 0x1B };

static Bench *with_mapper(uint8_t type) {
    Bench *bench = bench_new(MODEL_DMG);
    program_use_mapper(bench->program, type);
    return bench;
}

static uint8_t bank_after_writing(uint8_t type, uint16_t address, uint8_t value) {
    g_autoptr(Bench) bench = with_mapper(type);
    emit_write(bench->program, address, value);
    EMIT(bench->program, LOAD_A, WORD(0x7FFF));
    bench_run(bench);
    cr_assert_eq(gb_core.mapped_bank(bench->core, 0x4000), bench_register(bench, "a"));
    return (uint8_t)bench_register(bench, "a");
}

Test(gb_cartridge, each_mapper_numbers_its_banks_in_its_own_way) {
    cr_expect_eq(bank_after_writing(MBC1, 0x2000, 5), 5);
    cr_expect_eq(bank_after_writing(MBC1, 0x2000, 0), 1);
    cr_expect_eq(bank_after_writing(MBC1, 0x2000, 8), 0); /* not 0 to the mapper, but to the ROM */
    cr_expect_eq(bank_after_writing(MBC2, 0x2100, 5), 5);
    cr_expect_eq(bank_after_writing(MBC2, 0x2000, 5), 1);
    cr_expect_eq(bank_after_writing(MBC3_WITH_CLOCK, 0x2000, 0), 1);
    cr_expect_eq(bank_after_writing(MBC5, 0x2000, 0), 0);
}

Test(gb_cartridge, ram_works_only_while_enabled) {
    g_autoptr(Bench) bench = with_mapper(MBC5);
    emit_write(bench->program, 0x0000, 0x0A);
    emit_write(bench->program, 0x4000, 2);
    emit_write(bench->program, 0xA001, 42);
    emit_write(bench->program, 0x0000, 0x00);
    emit_write(bench->program, 0xA001, 43);
    EMIT(bench->program, LOAD_A, WORD(0xA001));
    bench_run(bench);
    cr_expect_eq(bench_register(bench, "a"), 0xFF);
    cr_expect_eq(gb_core.memory(bench->core, MEMORY_SAVE).bytes[0x4001], 42);
    cr_expect_eq(bench_count(bench, FACT_SAVE_WRITE), 1);
}

Test(gb_cartridge, mbc2_has_512_half_bytes) {
    g_autoptr(Bench) bench = with_mapper(MBC2);
    emit_write(bench->program, 0x0000, 0x0A);
    emit_write(bench->program, 0xA001, 0x35);
    EMIT(bench->program, LOAD_A, WORD(0xA201));
    bench_run(bench);
    cr_expect_eq(bench_register(bench, "a"), 0xF5);
}

Test(gb_cartridge, the_clock_carries_from_seconds_to_days) {
    static const uint8_t before[] = {59, 59, 23, 0xFF, 0x01}, after[] = {0, 0, 0, 0, 0x80};
    g_autoptr(Bench) bench = with_mapper(MBC3_WITH_CLOCK);
    emit_write(bench->program, 0x0000, 0x0A);
    for (int field = 0; field < RTC_FIELDS; field++) {
        emit_write(bench->program, 0x4000, (uint8_t)(8 + field));
        emit_write(bench->program, 0xA000, before[field]);
    }
    for (int quarter = 0; quarter < 4; quarter++)
        emit_delay(bench->program, 1 << 18);
    emit_write(bench->program, 0x6000, 1);
    EMIT(bench->program, LOAD_A, WORD(0xA000));
    bench_run(bench);
    cr_expect_eq(bench_register(bench, "a"), 0x80);
    cr_expect_arr_eq(gb_core.memory(bench->core, MEMORY_CLOCK).bytes, after, sizeof after);
}

Test(gb_cartridge, a_power_cycle_keeps_only_battery_ram_and_a_reset_keeps_all) {
    static const uint8_t types[] = {MBC1, MBC5};
    for (size_t has_battery = 0; has_battery < 2; has_battery++) {
        g_autoptr(Bench) bench = with_mapper(types[has_battery]);
        emit_write(bench->program, 0x0000, 0x0A);
        emit_write(bench->program, 0xA000, 42);
        emit_write(bench->program, 0xC000, 42);
        bench_run(bench);
        gb_core.reset(bench->core);
        cr_expect_eq(bench_peek(bench, 0xA000), 42);
        cr_expect_eq(bench_peek(bench, 0xC000), 42);
        gb_core.power_cycle(bench->core);
        cr_expect_eq(bench_peek(bench, 0xA000) == 42, has_battery);
        cr_expect_neq(bench_peek(bench, 0xC000), 42);
    }
}

Test(gb_cartridge, a_short_file_reads_as_erased_rom) {
    g_autoptr(Bench) bench = bench_new(MODEL_DMG);
    bench->program->size = 0x200;
    bench_run(bench);
    cr_expect_eq(bench_peek(bench, 0x7FFF), 0xFF);
}
