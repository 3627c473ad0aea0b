/* Listening must not change the game, and skipping idle loops must not change the figures. */
#include "harness/input/pattern.h"
#include "harness/script/instruments.h"
#include "harness/script/program.h"
#include "tests/support/files.h"

#include <criterion/criterion.h>

enum { FRAMES = 150 };

typedef struct {
    Machine *machine;
    Instruments instruments;
} Rig;

static void take(void *instruments, const Fact *fact) {
    instruments_take(instruments, fact);
}

static void play(Rig *rig, const Program *program, bool profiles, bool no_shortcuts) {
    g_autoptr(Settings) settings = settings_new();
    MachineOptions options = {.model = program->rom->cartridge.model, .no_shortcuts = no_shortcuts};
    rig->machine = machine_open(program->rom, &options, NULL);
    cr_assert(instruments_init(&rig->instruments, rig->machine, program->symbols, settings, NULL));
    machine_core(rig->machine)->probe = (Probe){.report = take, .listener = &rig->instruments};
    if (profiles)
        instruments_start_profiler(&rig->instruments, (ProfilerOptions){0});
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        cr_assert(machine_run_frame(rig->machine, pattern_pads(frame), false, NULL));
        cr_assert(instruments_after_run(&rig->instruments, true, NULL));
    }
}

static void check_same_game(const Rig *first, const Rig *second) {
    Core *a = machine_core(first->machine);
    Core *b = machine_core(second->machine);
    cr_assert_eq(a->type->now(a).cycle, b->type->now(b).cycle);
    Span ram = a->type->memory(a, MEMORY_WORK_RAM);
    cr_assert_arr_eq(ram.bytes, b->type->memory(b, MEMORY_WORK_RAM).bytes, ram.size);
}

static void check_same_figures(const Rig *first, const Rig *second, const char *rom) {
    Stats a = meter_stats(first->instruments.meter);
    Stats b = meter_stats(second->instruments.meter);
    cr_assert_gt(a.counted_frames, FRAMES / 2);
    for (size_t i = 0; i < FRAMES; i++)
        for (Figure figure = 0; figure < FIGURE_COUNT; figure++)
            cr_assert_eq(figure_of(&a.frames[i], figure), figure_of(&b.frames[i], figure),
                         "%s, frame %zu: %s is %g and %g", rom, i, figure_names[figure],
                         figure_of(&a.frames[i], figure), figure_of(&b.frames[i], figure));
}

Test(profile, changes_nothing_and_is_the_same_without_shortcuts) {
    static const char *const roms[] = {
        BUILT("roms/walker.gbc"), BUILT("tests/roms/gb/profile/load-spin-raster.gb"),
        BUILT("tests/roms/nes/profile/load.nes"), BUILT("tests/roms/nes/profile/flow.nes")};
    for (size_t i = 0; i < G_N_ELEMENTS(roms); i++) {
        g_autoptr(Program) program = program_load(roms[i], NULL, NULL);
        cr_assert_not_null(program, "%s", roms[i]);
        Rig rigs[3];
        for (int kind = 0; kind < 3; kind++)
            play(&rigs[kind], program, kind > 0, kind > 1);
        check_same_game(&rigs[0], &rigs[1]);
        check_same_figures(&rigs[1], &rigs[2], roms[i]);
        for (int kind = 0; kind < 3; kind++) {
            instruments_clear(&rigs[kind].instruments);
            machine_close(rigs[kind].machine);
        }
    }
}
