/* Times `cartcheck lint` beside `profile` and stock cores alone, on the same games and buttons.
 * docs/performance.md gives the method. */
#include "bench/games.h"
#include "harness/machine/catalog.h"
#include "harness/machine/rom.h"
#include "harness/support/process.h"

#include <math.h>
#include <stdio.h>
#include <sys/resource.h>

enum { PEERS = 2 };

static const struct {
    const char *title;
    const char *peers[PEERS];
} consoles[] = {
    [FAMILY_GAME_BOY] = {"Game Boy", {"gambatte", "sameboy"}},
    [FAMILY_NES] = {"NES", {"nestopia", "mesen"}},
};

static int frames = 3600, runs = 3;

/* Frames per second; NAN for what could not be run. */
typedef struct {
    double lint, profile, peers[PEERS];
} Speeds;

static double children_cpu_seconds(void) {
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / G_USEC_PER_SEC;
}

/* What the program printed; or NULL, with the reason on standard error, if its exit status was
 * above `worst_status`. */
static char *run(const char *const *arguments, int worst_status) {
    g_autofree char *out = NULL;
    g_autofree char *err = NULL;
    g_autoptr(GError) error = NULL;
    int status = 0;
    if (g_spawn_sync(NULL, (char **)arguments, NULL, G_SPAWN_DEFAULT, NULL, NULL, &out, &err,
                     &status, &error) &&
        (g_spawn_check_wait_status(status, &error) ||
         (error->domain == G_SPAWN_EXIT_ERROR && error->code <= worst_status)))
        return g_steal_pointer(&out);
    g_printerr("%s: %s\n%s", arguments[0], error->message, err ? err : "");
    return NULL;
}

static char *beside_us(const char *name) {
    g_autofree char *folder = process_program_folder();
    return g_canonicalize_filename(name, folder);
}

static double command_speed(const char *command, const Rom *rom, const char *frames_text) {
    g_autofree char *program = beside_us("../cartcheck");
    const char *model = console_for(rom->cartridge.model)->name;
    const char *arguments[] = {program,    command,     rom->path, "--model", model,
                               "--frames", frames_text, "--core",  "builtin", NULL};
    double start = children_cpu_seconds();
    g_autofree char *out = run(arguments, 1); /* 1 means that it found errors */
    return out ? frames / (children_cpu_seconds() - start) : NAN;
}

static double peer_speed(const char *core, const Rom *rom, const char *frames_text) {
    g_autofree char *program = beside_us("peer");
    g_autofree char *launcher = catalog_launcher(core);
    const char *arguments[] = {launcher, program, core, rom->path, frames_text, NULL};
    g_autofree char *out = run(launcher ? arguments : arguments + 1, 0);
    const char *last_line = out ? strrchr(out, '\n') : NULL;
    return last_line ? frames / g_ascii_strtod(last_line, NULL) : NAN;
}

/* The contestants take turns, so that a busy spell of the machine falls on all alike. */
static Speeds best_speeds(const Rom *rom, char *const cores[PEERS]) {
    g_autofree char *frames_text = g_strdup_printf("%d", frames);
    Speeds best = {NAN, NAN, {NAN, NAN}};
    for (int turn = 0; turn < runs; turn++) {
        best.lint = fmax(best.lint, command_speed("lint", rom, frames_text));
        best.profile = fmax(best.profile, command_speed("profile", rom, frames_text));
        for (int peer = 0; peer < PEERS; peer++)
            if (cores[peer])
                best.peers[peer] =
                    fmax(best.peers[peer], peer_speed(cores[peer], rom, frames_text));
    }
    return best;
}

static void print_cell(double value, int decimals) {
    if (isnan(value))
        printf(" %9s |", "-");
    else
        printf(" %9.*f |", decimals, value);
}

static void print_heading(Family family) {
    printf("\n| %-24s | %9s |", consoles[family].title, "lint");
    for (int peer = 0; peer < PEERS; peer++)
        printf(" %9s | %9s |", consoles[family].peers[peer], "ratio");
    printf(" %9s | %9s |", "profile", "of lint");
    printf("\n|:-------------------------|");
    for (int column = 0; column < 3 + 2 * PEERS; column++)
        printf("----------:|");
    printf("\n");
}

/* Each column has its own mean, over the games that have a figure in it. */
typedef struct {
    Mean lint, peers[PEERS], ratios[PEERS], profile, profile_ratio;
} Means;

static void print_game(const Rom *rom, Speeds speeds, Means *means) {
    g_autofree char *name = g_path_get_basename(rom->path);
    printf("| %-24s |", name);
    print_cell(speeds.lint, 0);
    add_to_mean(&means->lint, speeds.lint);
    for (int peer = 0; peer < PEERS; peer++) {
        print_cell(speeds.peers[peer], 0);
        print_cell(speeds.lint / speeds.peers[peer], 2);
        add_to_mean(&means->peers[peer], speeds.peers[peer]);
        add_to_mean(&means->ratios[peer], speeds.lint / speeds.peers[peer]);
    }
    print_cell(speeds.profile, 0);
    print_cell(speeds.profile / speeds.lint, 2);
    add_to_mean(&means->profile, speeds.profile);
    add_to_mean(&means->profile_ratio, speeds.profile / speeds.lint);
    printf("\n");
    fflush(stdout);
}

static void print_means(const Means *means) {
    printf("| %-24s |", "geometric mean");
    print_cell(geometric_mean(means->lint), 0);
    for (int peer = 0; peer < PEERS; peer++) {
        print_cell(geometric_mean(means->peers[peer]), 0);
        print_cell(geometric_mean(means->ratios[peer]), 2);
    }
    print_cell(geometric_mean(means->profile), 0);
    print_cell(geometric_mean(means->profile_ratio), 2);
    printf("\n");
}

static void print_table(Family family, const GPtrArray *roms) {
    char *cores[PEERS];
    for (int peer = 0; peer < PEERS; peer++) {
        g_autoptr(GError) error = NULL;
        cores[peer] = catalog_find(consoles[family].peers[peer], &error);
        if (error)
            g_printerr("%s\n", error->message);
    }
    print_heading(family);
    Means means = {0};
    for (unsigned i = 0; i < roms->len; i++)
        print_game(roms->pdata[i], best_speeds(roms->pdata[i], cores), &means);
    print_means(&means);
    for (int peer = 0; peer < PEERS; peer++)
        g_free(cores[peer]);
}

static GStrv parse_arguments(int count, char **arguments, GError **error) {
    const GOptionEntry entries[] = {
        {"frames", 0, 0, G_OPTION_ARG_INT, &frames, "Frames in each run (3600)", "N"},
        {"runs", 0, 0, G_OPTION_ARG_INT, &runs, "Runs, of which the best counts (3)", "N"},
        {0},
    };
    g_auto(GStrv) paths = roms_to_measure(count, arguments, entries, error);
    if (paths && (frames < 1 || runs < 1)) {
        fail(error, "--frames and --runs must be 1 or more");
        return NULL;
    }
    return g_steal_pointer(&paths);
}

static void free_rom(void *rom) {
    rom_free(rom);
}

static bool compare(GStrv paths, GError **error) {
    g_autoptr(GPtrArray) game_boy = g_ptr_array_new_with_free_func(free_rom);
    g_autoptr(GPtrArray) nes = g_ptr_array_new_with_free_func(free_rom);
    for (; *paths; paths++) {
        Rom *rom = rom_load(*paths, error);
        if (!rom)
            return false;
        g_ptr_array_add(rom->cartridge.family == FAMILY_NES ? nes : game_boy, rom);
    }
    printf("Frames per CPU second over %d frames, best of %d. A ratio is lint to the core before "
           "it.\n",
           frames, runs);
    if (game_boy->len)
        print_table(FAMILY_GAME_BOY, game_boy);
    if (nes->len)
        print_table(FAMILY_NES, nes);
    return true;
}

int main(int count, char **arguments) {
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) paths = parse_arguments(count, arguments, &error);
    if (paths && compare(paths, &error))
        return 0;
    g_printerr("speed: %s\n", error->message);
    return 2;
}
