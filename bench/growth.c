#include "bench/parts.h"
#include "bench/table.h"
#include "bench/timing.h"

/* The usual sizes. */
enum { FRAMES = 1800, TESTS = 50, SYMBOLS = 10000, MOVIE_FRAMES = 3600, GROWTH = 10 };

/* In a command, GB and NES stand for sample games, and SIZE for the size. */
static const struct {
    const char *title, *command;
    int size;
} jobs[] = {
    {"`test`, 50 tests", "test suite_test.lua -j 1", TESTS},
    {"`test --junit --json`", "test suite_test.lua -j 1 --junit out.xml --json out.json", TESTS},
    {"`test --coverage`", "test suite_test.lua -j 1 --coverage out.info", TESTS},
    {"`test --report`", "test suite_test.lua -j 1 --report out.html", TESTS},
    {"`diff` of folders, 50 pictures", "diff golden/SIZE golden/SIZE", TESTS},
    {"`lint`, 1,800 frames", "lint GB --model cgb --frames SIZE", FRAMES},
    {"`lint --report`", "lint GB --model cgb --frames SIZE --report out.html", FRAMES},
    {"`profile`", "profile GB --frames SIZE", FRAMES},
    {"`profile --report --json`", "profile GB --frames SIZE --report out.html --json out.json",
     FRAMES},
    {"`diff` of builds", "diff GB GB --frames SIZE", FRAMES},
    {"Loading 10,000 symbols", "lint GB --model cgb --frames 1 --symbols many.sym", SYMBOLS},
    {"`convert`, a movie of 3,600 frames", "convert NES --input movie.fm2 -o out.lua --force",
     MOVIE_FRAMES},
};

static void write_suite(int tests) {
    g_autofree char *text = g_strdup_printf("for i = 1, %d do it('test ' .. i, function()\n"
                                            "  local game = boot([==[%s]==])\n"
                                            "  game:hold('right', 60)\n"
                                            "  game:screenshot('golden/%d/' .. i .. '.png')\n"
                                            "end) end\n",
                                            tests, built("roms/walker.gbc"), tests);
    scratch_write("suite_test.lua", text);
}

static void write_symbols(int count) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < count; i++)
        g_string_append_printf(text, "%02x:%04x routine_%d.step_%d\n", 1 + i / 0x1000,
                               0x4000 + i % 0x1000 * 4, i / 8, i % 8);
    scratch_write("many.sym", text->str);
}

static void write_movie(int frames) {
    g_autoptr(GString) text = g_string_new("version 3\nport0 1\nport1 0\nport2 0\n");
    for (int frame = 0; frame < frames; frame++)
        g_string_append(text, frame % 20 < 10 ? "|0|R......A|||\n" : "|0|.L......|||\n");
    scratch_write("movie.fm2", text->str);
}

static Cost time_job(const char *pattern, int size, int runs) {
    g_autofree char *number = g_strdup_printf("%d", size);
    const char *const meanings[][2] = {{"SIZE", number},
                                       {"GB", quoted(built("roms/walker.gbc"))},
                                       {"NES", quoted(built("roms/outpost.nes"))}};
    g_autoptr(GString) command = g_string_new(pattern);
    for (size_t i = 0; i < G_N_ELEMENTS(meanings); i++)
        if (strstr(pattern, meanings[i][0]))
            g_string_replace(command, meanings[i][0], meanings[i][1], 0);
    Cost best = no_cost;
    for (int turn = 0; turn < runs; turn++)
        best = cost_best(best, time_cartcheck("%s", command->str));
    return best;
}

static void time_jobs(int scale, int runs, Cost *costs) {
    write_suite(TESTS * scale);
    write_symbols(SYMBOLS * scale);
    write_movie(MOVIE_FRAMES * scale);
    for (size_t i = 0; i < G_N_ELEMENTS(jobs); i++)
        costs[i] = time_job(jobs[i].command, jobs[i].size * scale, runs);
}

void measure_growth(int runs) {
    Cost usual[G_N_ELEMENTS(jobs)];
    Cost large[G_N_ELEMENTS(jobs)];
    time_jobs(1, runs, usual);
    time_jobs(GROWTH, 1, large);
    table_begin("Command | CPU time (ms) | On ten times the input | Ratio");
    for (size_t i = 0; i < G_N_ELEMENTS(jobs); i++)
        TABLE_ROW(jobs[i].title, usual[i].cpu_seconds * 1000, large[i].cpu_seconds * 1000,
                  large[i].cpu_seconds / usual[i].cpu_seconds);
}
