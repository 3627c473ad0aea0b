/* Compares the code that `explore` reaches with what random buttons reach in the same time.
 * docs/explore.md gives the method. */
#include "bench/games.h"
#include "harness/explore/improvise.h"
#include "harness/explore/search.h"

#include <stdio.h>
#include <time.h>

enum { FRAMES_AT_A_TIME = 2000, FRAMES_PER_MASH = 8 };

static int seconds = 5;

static bool has_time(clock_t start) {
    return clock() - start < seconds * CLOCKS_PER_SEC;
}

/* Any buttons but opposite directions, changed every few frames. */
static Route *mash(GRand *random) {
    Route *route = route_new();
    for (int frames = 0; frames < FRAMES_AT_A_TIME; frames += FRAMES_PER_MASH) {
        unsigned buttons =
            g_rand_int(random) & (BUTTON_A | BUTTON_B | BUTTON_START | BUTTON_SELECT);
        buttons |= (const unsigned[]){0, BUTTON_LEFT, BUTTON_RIGHT}[g_rand_int_range(random, 0, 3)];
        buttons |= (const unsigned[]){0, BUTTON_UP, BUTTON_DOWN}[g_rand_int_range(random, 0, 3)];
        route_add(route, (Hold){(uint16_t)buttons, FRAMES_PER_MASH});
    }
    return route;
}

static Route *wander(GRand *random) {
    return improvise(random, CONTROLLERS_STANDARD, 0, FRAMES_AT_A_TIME);
}

static bool play_blind(Search *search, Route *(*make_up)(GRand *random), GError **error) {
    Player *player = search->players->pdata[0];
    for (clock_t start = clock(); has_time(start);) {
        g_autoptr(Route) route = make_up(search->random);
        g_auto(Sightings) seen = sightings_start();
        if (!player_scout(player, route, NULL, &seen, error))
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

/* In bytes, by a search if `make_up` is NULL; 0 if the ROM cannot be run. */
static double code_reached(const char *rom, Route *(*make_up)(GRand *random)) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Settings) settings = settings_new();
    g_autoptr(Program) program = program_load(rom, settings, &error);
    g_autoptr(Search) search =
        program ? search_new(&(Outset){program, settings, NULL}, 1, 1, &error) : NULL;
    if (search && (make_up ? play_blind(search, make_up, &error) : explore(search, &error)))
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
    puts(
        "| Game                     |   explore |    random |     ratio | wandering |     ratio |\n"
        "|:-------------------------|----------:|----------:|----------:|----------:|----------:|");
    Mean to_random = {0}, to_wandering = {0};
    for (char **rom = roms; *rom; rom++) {
        double explored = code_reached(*rom, NULL);
        if (!explored)
            continue;
        double random = code_reached(*rom, mash), wandering = code_reached(*rom, wander);
        g_autofree char *name = g_path_get_basename(*rom);
        printf("| %-24.24s | %9.0f | %9.0f | %9.2f | %9.0f | %9.2f |\n", name, explored, random,
               explored / random, wandering, explored / wandering);
        (void)fflush(stdout);
        add_to_mean(&to_random, explored / random);
        add_to_mean(&to_wandering, explored / wandering);
    }
    printf("| %-24s | %9s | %9s | %9.2f | %9s | %9.2f |\n", "geometric mean", "", "",
           geometric_mean(to_random), "", geometric_mean(to_wandering));
    return 0;
}
