/* Compares the code that `explore` reaches with what random buttons reach in the same time.
 * docs/explore.md gives the method. */
#include "bench/games.h"
#include "harness/explore/improvise.h"
#include "harness/explore/search.h"

#include <stdio.h>
#include <time.h>

enum { FRAMES_AT_A_TIME = 160 };

static int seconds = 5;

static bool has_time(clock_t start) {
    return clock() - start < seconds * CLOCKS_PER_SEC;
}

static bool play_at_random(Search *search, GError **error) {
    Player *player = search->players->pdata[0];
    for (clock_t start = clock(); has_time(start);) {
        g_autoptr(Route) route =
            improvise(search->random, CONTROLLERS_STANDARD, 0, FRAMES_AT_A_TIME);
        g_auto(Sightings) seen = sightings_start();
        if (!player_scout(player, route, &seen, error))
            return false;
        for (guint i = 0; i < seen.stretches->len; i++)
            reach_add(&search->reach, g_array_index(seen.stretches, CodeSpan, i));
    }
    return true;
}

static bool explore(Search *search, GError **error) {
    for (clock_t start = clock(); has_time(start);)
        if (!search_round(search, UINT64_MAX, error))
            return false;
    return true;
}

/* In bytes; 0 if the ROM cannot be run. */
static double code_reached(const char *rom, bool (*play)(Search *search, GError **error)) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Settings) settings = settings_new();
    g_autoptr(Program) program = program_load(rom, settings, &error);
    g_autoptr(Search) search =
        program ? search_new(&(Outset){program, settings, NULL}, 1, 1, &error) : NULL;
    if (search && play(search, &error))
        return search->reach.count;
    g_printerr("%s\n", error->message);
    return 0;
}

int main(int count, char **arguments) {
    const GOptionEntry options[] = {
        {"seconds", 0, 0, G_OPTION_ARG_INT, &seconds, "Processor time for each (default: 5)", "N"},
        {0},
    };
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) roms = roms_to_measure(count, arguments, options, &error);
    if (!roms) {
        g_printerr("explore: %s\n", error->message);
        return 2;
    }
    printf("Bytes of code reached in %d s of processor time.\n\n", seconds);
    printf("| %-24s | %9s | %9s | %9s |\n", "Game", "random", "explore", "ratio");
    printf("|:-------------------------|----------:|----------:|----------:|\n");
    Mean mean = {0};
    for (char **rom = roms; *rom; rom++) {
        double random = code_reached(*rom, play_at_random);
        double explored = random ? code_reached(*rom, explore) : 0;
        if (!explored)
            continue;
        g_autofree char *name = g_path_get_basename(*rom);
        printf("| %-24.24s | %9.0f | %9.0f | %9.2f |\n", name, random, explored, explored / random);
        (void)fflush(stdout);
        add_to_mean(&mean, explored / random);
    }
    printf("| %-24s | %9s | %9s | %9.2f |\n", "geometric mean", "", "", geometric_mean(mean));
    return 0;
}
