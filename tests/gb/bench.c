#include "tests/gb/bench.h"

enum { MARK_CYCLES = 6, FRAME_LIMIT = 600 };

Bench *bench_new(Model model) {
    Bench *bench = g_new0(Bench, 1);
    bench->program = program_new(model);
    bench->model = model;
    bench->facts = g_array_new(FALSE, FALSE, sizeof(Fact));
    return bench;
}

void bench_free(Bench *bench) {
    if (bench->core)
        gb_core.destroy(bench->core);
    g_array_unref(bench->facts);
    g_free(bench->program);
    g_free(bench);
}

static void keep(void *listener, const Fact *fact) {
    Bench *bench = listener;
    g_array_append_val(bench->facts, *fact);
    if (fact->kind == FACT_BREAKPOINT || fact->kind == FACT_CRASH)
        gb_core.stop(bench->core);
}

static void power_on(Bench *bench) {
    bench->core = gb_core.create(&(CoreSetup){.rom = bench->program->rom,
                                              .rom_size = bench->program->size,
                                              .model = bench->model,
                                              .ram = {RAM_SEEDED, 1}});
    bench->core->probe = (Probe){.wanted = ~FACT_BIT(FACT_JUMP), .report = keep, .listener = bench};
}

void bench_play(Bench *bench, int frames) {
    power_on(bench);
    while (frames--)
        gb_core.run(bench->core, (Pads){0}, NULL);
}

void bench_run(Bench *bench) {
    EMIT(bench->program, LD_B_B, JR, 0xFE);
    power_on(bench);
    for (int frame = 0; !bench_count(bench, FACT_BREAKPOINT) && !bench_count(bench, FACT_CRASH);
         frame++) {
        cr_assert_lt(frame, FRAME_LIMIT, "the program never reached its end");
        gb_core.run(bench->core, (Pads){0}, NULL);
    }
}

uint8_t bench_peek(const Bench *bench, uint16_t address) {
    uint8_t value = 0;
    cr_assert(gb_core.peek(bench->core, (Address){BANK_MAPPED, address}, &value));
    return value;
}

uint16_t bench_register(const Bench *bench, const char *name) {
    Register registers[MAX_REGISTERS];
    size_t count = gb_core.registers(bench->core, registers), index = 0;
    while (index < count && strcmp(registers[index].name, name) != 0)
        index++;
    cr_assert_lt(index, count);
    return registers[index].value;
}

unsigned bench_count(const Bench *bench, FactKind kind) {
    unsigned count = 0;
    for (guint index = 0; index < bench->facts->len; index++)
        count += g_array_index(bench->facts, Fact, index).kind == kind;
    return count;
}

const Fact *bench_fact(const Bench *bench, FactKind kind, unsigned number) {
    cr_assert_lt(number, bench_count(bench, kind), "no fact %u of kind %d", number, kind);
    const Fact *fact = (const Fact *)(void *)bench->facts->data;
    while (fact->kind != kind || number--)
        fact++;
    return fact;
}

void emit_mark(Program *program) {
    emit_write(program, SC, 0x81);
}

uint64_t bench_cycles_between_marks(const Bench *bench) {
    return bench_fact(bench, FACT_SERIAL, 1)->when.cycle -
           bench_fact(bench, FACT_SERIAL, 0)->when.cycle - MARK_CYCLES;
}

void emit_lcd_off(Program *program) {
    emit_wait_for_line(program, 145);
    emit_write(program, LCDC, 0);
}

/* The write that switches the LCD on falls on dot 4 of its first line. */
void emit_lcd_on_until(Program *program, uint8_t lcdc, unsigned line, unsigned dot) {
    emit_write(program, LCDC, LCDC_ON | lcdc);
    emit_delay(program, (line * LINE_DOTS + dot - 4) / 4 - 4);
}
