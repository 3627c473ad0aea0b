#include "bench/parts.h"
#include "bench/table.h"
#include "bench/timing.h"
#include "harness/machine/machine.h"

#include <math.h>
#include <time.h>

enum { TESTS = 1000, FRAMES_PER_TEST = 60, LONG_TEST_FRAMES = 20000, STARTS_PER_RUN = 10 };

typedef struct {
    Cost start, one_worker, two_workers, playing, reading, short_lint, long_lint;
    double emulation_seconds;
} Figures;

static void write_tests(const char *name, const char *rom, int count, const char *body) {
    g_autofree char *text = g_strdup_printf("for i = 1, %d do it('test ' .. i, function()\n"
                                            "  local game = boot([==[%s]==])\n"
                                            "  %s\n"
                                            "end) end\n",
                                            count, rom, body);
    scratch_write(name, text);
}

static void write_project(const char *rom, unsigned address) {
    g_autofree char *golden =
        g_strdup_printf("game:run(%d) game:expect_screen('screen-' .. i)", FRAMES_PER_TEST);
    g_autofree char *playing = g_strdup_printf("game:run(%d)", LONG_TEST_FRAMES);
    g_autofree char *reading = g_strdup_printf("for _ = 1, %d do game:run(1) game:read(%u) end",
                                               LONG_TEST_FRAMES, address);
    write_tests("start_test.lua", rom, 1, "game:run(1)");
    write_tests("many_test.lua", rom, TESTS, golden);
    write_tests("playing_test.lua", rom, 1, playing);
    write_tests("reading_test.lua", rom, 1, reading);
    time_cartcheck("test many_test.lua --update");
}

/* The frames of all the tests on a bare core, with no rule: only the last of each is drawn. */
static double time_emulation(const Rom *rom) {
    MachineOptions options = {.model = rom->cartridge.model, .ram = {RAM_SEEDED, 1}};
    clock_t spent = 0;
    for (int test = 0; test < TESTS; test++) {
        g_autoptr(Machine) machine = machine_open(rom, &options, NULL);
        clock_t start = clock();
        for (int frame = 1; frame <= FRAMES_PER_TEST; frame++)
            machine_run_frame(machine, (Pads){0}, frame == FRAMES_PER_TEST, NULL);
        spent += clock() - start;
    }
    return (double)spent / CLOCKS_PER_SEC;
}

static Cost time_lint(const Rom *rom, int frames) {
    return time_cartcheck("lint %s --model %s --frames %d", quoted(rom->path),
                          console_for(rom->cartridge.model)->name, frames);
}

static bool measure_rom(const char *path, unsigned address, int runs, Figures *best,
                        GError **error) {
    g_autoptr(Rom) rom = rom_load(built(path), error);
    if (!rom)
        return false;
    *best = (Figures){no_cost, no_cost, no_cost, no_cost, no_cost, .emulation_seconds = NAN};
    best->short_lint = time_lint(rom, 10000);
    best->long_lint = time_lint(rom, 1000000);
    write_project(rom->path, address);
    for (int turn = 0; turn < runs; turn++) {
        for (int start = 0; start < STARTS_PER_RUN; start++)
            best->start = cost_best(best->start, time_cartcheck("test start_test.lua"));
        best->emulation_seconds = fmin(best->emulation_seconds, time_emulation(rom));
        best->one_worker = cost_best(best->one_worker, time_cartcheck("test many_test.lua -j 1"));
        best->two_workers = cost_best(best->two_workers, time_cartcheck("test many_test.lua -j 2"));
        best->playing = cost_best(best->playing, time_cartcheck("test playing_test.lua"));
        best->reading = cost_best(best->reading, time_cartcheck("test reading_test.lua"));
    }
    return true;
}

static double suite_to_emulation(const Figures *figures) {
    return figures->one_worker.seconds / figures->emulation_seconds;
}

static double gain_from_two_workers(const Figures *figures) {
    return figures->one_worker.seconds / figures->two_workers.seconds;
}

static double reading_to_playing(const Figures *figures) {
    return figures->reading.cpu_seconds / figures->playing.cpu_seconds;
}

bool measure_harness(int runs, GError **error) {
    Figures gb;
    Figures nes;
    if (!measure_rom("roms/walker.gbc", 0xC000, runs, &gb, error) ||
        !measure_rom("roms/outpost.nes", 0x0000, runs, &nes, error))
        return false;
    table_begin("Harness | walker.gbc | outpost.nes");
    TABLE_ROW("A one-frame test, from start to exit (ms)", gb.start.seconds * 1000,
              nes.start.seconds * 1000);
    TABLE_ROW("1,000 tests of 60 frames with goldens, one worker (s)", gb.one_worker.seconds,
              nes.one_worker.seconds);
    TABLE_ROW("That time ÷ their emulation time", suite_to_emulation(&gb),
              suite_to_emulation(&nes));
    TABLE_ROW("That time ÷ the time with two workers", gain_from_two_workers(&gb),
              gain_from_two_workers(&nes));
    TABLE_ROW("Time when Lua reads memory on every frame ÷ without", reading_to_playing(&gb),
              reading_to_playing(&nes));
    TABLE_ROW("Peak memory of `lint`, 10,000 frames (MB)", gb.short_lint.megabytes,
              nes.short_lint.megabytes);
    TABLE_ROW("Peak memory of `lint`, 1,000,000 frames (MB)", gb.long_lint.megabytes,
              nes.long_lint.megabytes);
    return true;
}
