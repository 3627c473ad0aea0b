#include "bench/games.h"
#include "bench/parts.h"
#include "bench/table.h"
#include "bench/timing.h"
#include "harness/machine/catalog.h"

#include <math.h>
#include <stdio.h>

static const struct {
    const char *title, *fast, *accurate, *ours, *never_idle;
} consoles[] = {
    [FAMILY_GAME_BOY] = {"Game Boy", "Gambatte", "SameBoy", "cores/cartcheck_gb_libretro.so",
                         "bench/never-idle-gb.gb"},
    [FAMILY_NES] = {"NES", "Nestopia", "Mesen", "cores/cartcheck_nes_libretro.so",
                    "bench/never-idle-nes.nes"},
};

/* A console's table in the making. The cores are files, or NULL where they are missing. */
typedef struct {
    int frames, runs;
    const char *fast, *accurate, *ours;
} Contest;

/* Speeds in frames per second, and then their ratios. */
enum {
    LINT,
    OURS,
    FAST,
    ACCURATE,
    LINT_TO_FAST,
    OURS_TO_FAST,
    LINT_TO_ACCURATE,
    TWIN_TO_ALONE,
    PROFILE_TO_LINT,
    COLUMNS
};

static const char *find_core(const char *title) {
    g_autofree char *name = g_ascii_strdown(title, -1);
    g_autoptr(GError) error = NULL;
    g_autofree char *path = catalog_find(name, &error);
    if (!path) {
        g_printerr("%s\n", error->message);
        return NULL;
    }
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    return g_intern_string(absolute);
}

static Cost time_command(const char *command, const char *core, const Rom *rom, int frames) {
    return core ? time_cartcheck("%s %s --core %s --model %s --frames %d", command,
                                 quoted(rom->path), quoted(core),
                                 console_for(rom->cartridge.model)->name, frames)
                : no_cost;
}

static Cost time_alone(const char *core, const Rom *rom, int frames) {
    if (!core)
        return no_cost;
    g_autofree char *launcher = catalog_launcher(core);
    g_autofree char *count = g_strdup_printf("%d", frames);
    const char *arguments[] = {launcher, built("bench/peer"), core, rom->path, count, NULL};
    return time_program(launcher ? arguments : arguments + 1);
}

static void measure_game(const Contest *contest, const Rom *rom, double figures[COLUMNS]) {
    int frames = contest->frames;
    Cost lint = no_cost;
    Cost profile = no_cost;
    Cost ours = no_cost;
    Cost fast = no_cost;
    /* They take turns, so that a busy spell of the machine falls on all alike. */
    for (int turn = 0; turn < contest->runs; turn++) {
        lint = cost_best(lint, time_command("lint", "builtin", rom, frames));
        profile = cost_best(profile, time_command("profile", "builtin", rom, frames));
        ours = cost_best(ours, time_alone(contest->ours, rom, frames));
        fast = cost_best(fast, time_alone(contest->fast, rom, frames));
    }
    /* These take seconds, which is long enough for one run. */
    Cost accurate = time_alone(contest->accurate, rom, frames);
    Cost twin = time_command("lint", contest->accurate, rom, frames);

    figures[LINT] = frames / lint.cpu_seconds;
    figures[OURS] = frames / ours.last_number;
    figures[FAST] = frames / fast.last_number;
    figures[ACCURATE] = frames / accurate.last_number;
    figures[LINT_TO_FAST] = figures[LINT] / figures[FAST];
    figures[OURS_TO_FAST] = figures[OURS] / figures[FAST];
    figures[LINT_TO_ACCURATE] = figures[LINT] / figures[ACCURATE];
    figures[TWIN_TO_ALONE] = twin.seconds / accurate.seconds;
    figures[PROFILE_TO_LINT] = lint.cpu_seconds / profile.cpu_seconds;
}

static void print_summary(const Mean means[COLUMNS], const double worst[COLUMNS]) {
    double figures[COLUMNS];
    for (int column = 0; column < COLUMNS; column++)
        figures[column] = geometric_mean(means[column]);
    table_row("**Geometric mean**", figures, COLUMNS);
    table_row("**Worst of each column**", worst, COLUMNS);
}

static bool print_games(const Contest *contest, Family family, GStrv paths, GError **error) {
    Mean means[COLUMNS] = {0};
    double worst[COLUMNS];
    for (int column = 0; column < COLUMNS; column++)
        worst[column] = NAN;
    for (; *paths; paths++) {
        g_autofree char *path = g_canonicalize_filename(*paths, NULL);
        g_autoptr(Rom) rom = rom_load(path, error);
        if (!rom)
            return false;
        if (rom->cartridge.family != family)
            continue;
        double figures[COLUMNS];
        measure_game(contest, rom, figures);
        g_autofree char *name = g_path_get_basename(path);
        table_row(name, figures, COLUMNS);
        for (int column = 0; column < COLUMNS; column++) {
            add_to_mean(&means[column], figures[column]);
            worst[column] = (column == TWIN_TO_ALONE ? fmax : fmin)(worst[column], figures[column]);
        }
    }
    print_summary(means, worst);
    return true;
}

static bool print_never_idle(const Contest *contest, const char *path, GError **error) {
    g_autoptr(Rom) rom = rom_load(path, error);
    if (!rom)
        return false;
    double figures[COLUMNS];
    measure_game(contest, rom, figures);
    table_row("**A ROM that never idles**", figures, COLUMNS);
    return true;
}

bool compare_cores(GStrv paths, int frames, int runs, GError **error) {
    for (Family family = 0; family < G_N_ELEMENTS(consoles); family++) {
        const char *fast = consoles[family].fast;
        const char *accurate = consoles[family].accurate;
        Contest contest = {frames, runs, find_core(fast), find_core(accurate),
                           built(consoles[family].ours)};
        g_autofree char *headings =
            g_strdup_printf("%s | `lint` | Our core | %s | %s | `lint` ÷ %s | Our core ÷ %s | "
                            "`lint` ÷ %s | Time with twin ÷ alone | `profile` ÷ `lint`",
                            consoles[family].title, fast, accurate, fast, fast, accurate);
        table_begin(headings);
        if (!print_games(&contest, family, paths, error) ||
            !print_never_idle(&contest, built(consoles[family].never_idle), error))
            return false;
    }
    return true;
}
