#include "harness/cli/command.h"

#include "harness/machine/catalog.h"
#include "harness/support/files.h"
#include "harness/support/text.h"

#include <string.h>

static const OptionText option_texts[OPTION_COUNT] = {
    [OPTION_MODEL] = {"model", "MODEL", "dmg, cgb, agb, ntsc, pal or dendy (default: the ROM's)",
                      0},
    [OPTION_CORE] = {"core", "CORE", "builtin, a name from `cartcheck cores`, or a path", 0},
    [OPTION_RAM] = {"ram", "FILL", "Power-on memory: zero, ones or a seed (default: 1)", 0},
    [OPTION_CONTROLLERS] = {"controllers", "KIND", "NES: standard, four-score or snes", 0},
    [OPTION_SYMBOLS] = {"symbols", "FILE", "Symbol file (default: those beside the ROM)", 0},
    [OPTION_SAVE] = {"save", "FILE", "Battery or flash contents; never written to", 0},
    [OPTION_INPUT] = {"input", "FILE", "An input script or a movie to play, or none", 0},
    [OPTION_FRAMES] = {"frames", "N", "Exactly N frames (default: the input's, or 1800)", 0},
    [OPTION_ALLOW] = {"allow", "RULE[:AT]", "Leave out a rule; add @0-60 for only some frames", 0},
    [OPTION_SEVERITY] = {"severity", "RULE:LEVEL", "Make a rule's findings an error or a warning",
                         0},
    [OPTION_KNOWN_FINDINGS] = {"baseline", "FILE", "Known findings (default: " BASELINE_FILE ")",
                               0},
    [OPTION_UPDATE_BASELINE] = {"update-baseline", NULL, "Add today's findings to the baseline", 0},
    [OPTION_EXPLAIN] = {"explain", "RULE", "Only print what a rule means, and how to fix it", 0},
    [OPTION_PRUNE] = {"prune", NULL, "Delete goldens that no test uses, if all pass", 0},
    [OPTION_WATCH] = {"watch", NULL, "Run again whenever a ROM or script changes", 0},
    [OPTION_TAP] = {"tap", NULL, "Print the result as TAP", 0},
    [OPTION_JOBS] = {"jobs", "N", "How many to run at a time (default: one per processor)", 'j'},
    [OPTION_TIMEOUT] = {"timeout", "SECONDS", "Time limit for each test (default: 60)", 0},
    [OPTION_PATTERN] = {"pattern", NULL, "Play the buttons that lint plays", 0},
    [OPTION_FILTER] = {"filter", "TEXT", "Only tests whose names contain TEXT", 0},
    [OPTION_SHARD] = {"shard", "I/N", "Only the Ith of N parts of the tests; see merge", 0},
    [OPTION_UPDATE] = {"update", NULL, "Write goldens that are missing or differ", 'u'},
    [OPTION_ACCEPT] = {"accept", "DIR", "Only adopt the pictures that a failed run left", 0},
    [OPTION_SECONDS] = {"seconds", "N", "Search for N seconds (default: 30)", 0},
    [OPTION_FRAME_LIMIT] = {"frames", "N", "Search for N frames, the same on every run", 0},
    [OPTION_SEED] = {"seed", "N", "Seed of the search's guesses (default: 1)", 0},
    [OPTION_OUTPUT_FOLDER] = {"output", "DIR", "Where the results and the search are kept", 'o'},
    [OPTION_SCRIPT] = {"output", "FILE.lua", "Where to write the script", 'o'},
    [OPTION_TEST] = {"test", NULL, "Write a whole test, with its goldens", 0},
    [OPTION_TIMING] = {"timing", "UNIT", "frames, or reads of the pad, which outlive new lag", 0},
    [OPTION_PAUSED] = {"paused", NULL, "Start paused", 0},
    [OPTION_FORCE] = {"force", NULL, "Replace files that exist", 0},
    [OPTION_OUTPUT] = {"output", "FILE.png", "Where to save the picture", 'o'},
    [OPTION_JSON] = {"json", "FILE", "Write the result as JSON; - is standard output", 0},
    [OPTION_REPORT] = {"report", "FILE.html", "Write the result as a web page, with pictures", 0},
    [OPTION_WAV] = {"wav", "FILE", "Save the sound from power-on, as WAV", 0},
    [OPTION_FORMAT] = {"format", "gb|nes", "Whose tiles (default: by the name .2bpp or .chr)", 0},
    [OPTION_ORDER] = {"order", "ORDER", "rows (default), tall for 8x16 sprites, or columns", 0},
    [OPTION_WIDTH] = {"width", "TILES", "How wide a picture of bytes is (default: 16)", 0},
    [OPTION_SHOW] = {"show", "WHAT", "Of a ROM: tiles, maps, sprites, palettes or all", 0},
    [OPTION_JUNIT] = {"junit", "FILE", "Write the result as JUnit XML", 0},
    [OPTION_IDLE] = {"idle", "SYMBOL", "A routine that only waits, if that is not recognised", 0},
    [OPTION_FRAMES_PER_TICK] = {"frames-per-tick", "N",
                                "2 for a game that means to run at half rate", 0},
    [OPTION_FRAME] = {"frame", "N", "Functions of one frame: a number, worst or worst-vblank", 0},
    [OPTION_TREE] = {"tree", NULL, "Show the call tree in place of the list of functions", 0},
    [OPTION_EARLIER_PROFILE] = {"baseline", "FILE", "An earlier --json to compare with", 0},
    [OPTION_TOLERANCE] = {"tolerance", "PERCENT", "How much slower is still a pass (default: 5)",
                          0},
    [OPTION_CSV] = {"csv", "FILE", "Write the figures of each frame as CSV", 0},
    [OPTION_FUNCTIONS_CSV] = {"functions-csv", "FILE", "Write those of each function as CSV", 0},
    [OPTION_FOLDED] = {"folded", "FILE", "Write folded stacks, for flame graphs", 0},
    [OPTION_CALLGRIND] = {"callgrind", "FILE", "Write a callgrind file, for KCachegrind", 0},
    [OPTION_TRACE] = {"trace", "FILE", "Write trace events, for Perfetto and speedscope", 0},
    [OPTION_RASTER] = {"raster", "FILE.png", "Draw what ran when, in the worst frame or --frame",
                       0},
    [OPTION_COVERAGE] = {"coverage", "FILE", "Write which code ran, as lcov", 0},
    [OPTION_COLOR] = {"color", "WHEN", "auto, always or never", 0},
    [OPTION_HELP] = {"help", NULL, "Show this help", 'h'},
};

static const Option outputs[] = {
    OPTION_REPORT,    OPTION_WAV,   OPTION_CSV,    OPTION_FUNCTIONS_CSV, OPTION_FOLDED,
    OPTION_CALLGRIND, OPTION_TRACE, OPTION_RASTER, OPTION_COVERAGE,      OPTION_OUTPUT,
    OPTION_JSON,      OPTION_JUNIT, END_OF_OPTIONS};

const OptionText *option_text(Option option) {
    return &option_texts[option];
}

static void invocation_clear(Invocation *invocation) {
    terminal_end_progress(&invocation->terminal);
    g_strfreev(invocation->operands);
    for (Option option = 0; option < OPTION_COUNT; option++)
        g_strfreev(invocation->values[option]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Invocation, invocation_clear)

static GOptionContext *describe_options(const Command *command, Invocation *invocation) {
    /* Values are taken as file names, which GLib passes on byte for byte. */
    GOptionEntry entries[OPTION_COUNT + 1] = {
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &invocation->operands, NULL, NULL}};
    GOptionEntry *entry = entries + 1;
    for (const Option *option = command->options; *option; option++) {
        const OptionText *text = &option_texts[*option];
        *entry++ =
            (GOptionEntry){.long_name = text->name,
                           .short_name = text->letter,
                           .arg = text->value ? G_OPTION_ARG_FILENAME_ARRAY : G_OPTION_ARG_NONE,
                           .arg_data = text->value ? (void *)&invocation->values[*option]
                                                   : &invocation->flags[*option]};
    }
    GOptionContext *context = g_option_context_new(NULL);
    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_add_main_entries(context, entries, NULL);
    return context;
}

static void print_help(const Command *command) {
    printf("Usage: cartcheck %s [OPTIONS]%s%s\n\n%s.\n%s\nOptions:\n", command->name,
           *command->operands ? " " : "", command->operands, command->summary, command->details);
    for (const Option *option = command->options; *option; option++) {
        const OptionText *text = &option_texts[*option];
        char letter[] = {'-', text->letter, ',', '\0'};
        g_autofree char *usage = g_strjoin(" ", text->name, text->value, NULL);
        printf("  %3s --%-19s %s\n", text->letter ? letter : "", usage, text->help);
    }
}

/* GLib does not take a value joined to its letter, as in -j4. */
static char **separate_values(char **arguments) {
    GPtrArray *separated = g_ptr_array_new();
    for (; *arguments; arguments++) {
        bool is_joined = g_str_has_prefix(*arguments, "-j") && g_ascii_isdigit((*arguments)[2]);
        if (is_joined)
            g_ptr_array_add(separated, g_strdup("-j"));
        g_ptr_array_add(separated, g_strdup(*arguments + (is_joined ? 2 : 0)));
    }
    g_ptr_array_add(separated, NULL);
    return (char **)g_ptr_array_free(separated, FALSE);
}

/* GLib's own message ends with the word that it does not know. */
static bool fail_unknown_option(const Command *command, const char *message, GError **error) {
    const char *word = message + strcspn(message, "-");
    g_autofree char *name = g_strndup(word, strcspn(word, "="));
    const char *names[OPTION_COUNT] = {NULL};
    for (size_t i = 0; command->options[i]; i++)
        names[i] = option_texts[command->options[i]].name;
    const char *nearest = text_nearest(name + strspn(name, "-"), names);
    if (nearest)
        return fail(error, "unknown option '%s'; did you mean '--%s'?", name, nearest);
    return fail(error, "%s has no option '%s'; see `cartcheck %s --help`", command->name, name,
                command->name);
}

static bool parse(const Command *command, char **arguments, Invocation *invocation,
                  GError **error) {
    g_autoptr(GOptionContext) context = describe_options(command, invocation);
    g_auto(GStrv) separated = separate_values(arguments);
    g_autoptr(GError) cause = NULL;
    if (g_option_context_parse_strv(context, &separated, &cause)) {
        if (!invocation->operands)
            invocation->operands = g_new0(char *, 1);
        return true;
    }
    if (g_error_matches(cause, G_OPTION_ERROR, G_OPTION_ERROR_UNKNOWN_OPTION))
        return fail_unknown_option(command, cause->message, error);
    return fail(error, "%s needs a value; see `cartcheck %s --help`",
                cause->message + strcspn(cause->message, "-"), command->name);
}

static bool check_operands(const Command *command, char **operands, GError **error) {
    guint count = g_strv_length(operands);
    if (count < command->least_operands)
        return fail(error, "too few arguments; usage: cartcheck %s %s", command->name,
                    command->operands);
    if (count > command->most_operands)
        return fail(error, "'%s' is one argument too many; usage: cartcheck %s %s",
                    operands[command->most_operands], command->name, command->operands);
    return true;
}

static bool reads_file(const Invocation *invocation, const char *path) {
    static const Option inputs[] = {OPTION_EARLIER_PROFILE, OPTION_SYMBOLS,
                                    OPTION_KNOWN_FINDINGS,  OPTION_SAVE,
                                    OPTION_INPUT,           END_OF_OPTIONS};
    for (char **operand = invocation->operands; *operand; operand++)
        if (file_is_same(*operand, path))
            return true;
    for (const Option *input = inputs; *input; input++)
        if (invocation->values[*input] && file_is_same(invocation_value(invocation, *input), path))
            return true;
    return false;
}

/* `--json game_test.lua` is a slip for `--json - game_test.lua`, and must not cost the file. */
static bool looks_like_input(const char *path) {
    return file_is_rom_or_script(path) && g_file_test(path, G_FILE_TEST_EXISTS);
}

static bool check_outputs(const Invocation *invocation, GError **error) {
    for (const Option *output = outputs; *output; output++) {
        const char *path = invocation_value(invocation, *output);
        const char *name = option_texts[*output].name;
        if (path && (!*path || g_str_has_prefix(path, "--")))
            return fail(error, "--%s needs the name of a file to write", name);
        if (path && (reads_file(invocation, path) || looks_like_input(path)))
            return fail(error, "--%s would overwrite %s; give it another name", name, path);
        if (g_strcmp0(path, "-") == 0 && invocation->flags[OPTION_TAP])
            return fail(error, "--tap and --%s both write to standard output; give --%s a file",
                        name, name);
        for (const Option *other = outputs; path && other < output; other++)
            if (g_strcmp0(path, invocation_value(invocation, *other)) == 0)
                return fail(error, "--%s and --%s both write to %s; give each its own file",
                            option_texts[*other].name, name, path);
    }
    return true;
}

static bool open_terminal(Invocation *invocation, GError **error) {
    static const char *const choices[] = {"auto", "always", "never", NULL};
    const char *when = invocation_value(invocation, OPTION_COLOR);
    int colour = when ? text_choose("value for --color", when, choices, error) : COLOUR_AUTO;
    FILE *stream = invocation->flags[OPTION_TAP] ? stderr : stdout;
    for (const Option *output = outputs; *output; output++)
        if (g_strcmp0(invocation_value(invocation, *output), "-") == 0)
            stream = stderr;
    invocation->terminal = terminal_open(stream, (ColourChoice)MAX(colour, 0));
    return colour >= 0;
}

void print_error(const GError *error) {
    Terminal terminal = terminal_open(stderr, COLOUR_AUTO);
    terminal_print(&terminal, STYLE_RED, "cartcheck:");
    terminal_print(&terminal, STYLE_PLAIN, " %s\n", error->message);
}

/* Until Ctrl-C. An error is only printed, as the next change may mend it. */
static Status run_on_every_change(const Command *command, Invocation *invocation, GError **error) {
    if (invocation->flags[OPTION_PRUNE] || invocation->flags[OPTION_UPDATE_BASELINE] ||
        invocation->values[OPTION_ACCEPT]) {
        fail(error, "--prune, --accept and --update-baseline are for one run; leave out --watch");
        return STATUS_UNABLE;
    }
    g_autoptr(Watchlist) watchlist = invocation->watchlist = watchlist_new();
    watchlist_add(watchlist, SETTINGS_FILE);
    for (char **operand = invocation->operands; *operand; operand++)
        watchlist_add(watchlist, *operand);
    for (;;) {
        g_autoptr(GError) problem = NULL;
        command->run(invocation, &problem);
        terminal_end_progress(&invocation->terminal);
        (void)fflush(stdout);
        if (problem)
            print_error(problem);
        terminal_print(&invocation->terminal, STYLE_DIM, "Watching for changes; Ctrl-C stops.\n\n");
        if (fflush(stdout) != 0)
            return STATUS_UNABLE;
        watchlist_wait(watchlist);
    }
}

Status command_run(const Command *command, char **arguments, GError **error) {
    g_auto(Invocation) invocation = {0};
    if (!parse(command, arguments, &invocation, error))
        return STATUS_UNABLE;
    if (invocation.flags[OPTION_HELP]) {
        print_help(command);
        return STATUS_WELL;
    }
    if ((!invocation.values[OPTION_EXPLAIN] &&
         !check_operands(command, invocation.operands, error)) ||
        !check_outputs(&invocation, error) || !open_terminal(&invocation, error))
        return STATUS_UNABLE;
    return invocation.flags[OPTION_WATCH] ? run_on_every_change(command, &invocation, error)
                                          : command->run(&invocation, error);
}

const char *invocation_value(const Invocation *invocation, Option option) {
    char **values = invocation->values[option];
    return values ? values[g_strv_length(values) - 1] : NULL;
}

static bool apply_option(const Invocation *invocation, Option option, Settings *settings,
                         GError **error) {
    const char *name = option_texts[option].name;
    bool adds_up = option == OPTION_ALLOW || option == OPTION_SEVERITY;
    if (option > OPTION_RAM && option != OPTION_IDLE && !adds_up)
        return settings_set(settings, name, invocation_value(invocation, option), NULL, error);
    /* For a list, giving the option again is as good as a comma. */
    g_autofree char *list = g_strjoinv(",", invocation->values[option]);
    if (!adds_up || !*list)
        return settings_set(settings, name, list, NULL, error);
    g_auto(GStrv) rules = g_strsplit(list, ",", -1);
    for (char **rule = rules; *rule; rule++)
        if (!settings_set(settings, name, g_strstrip(*rule), NULL, error))
            return false;
    return true;
}

Project *invocation_project(const Invocation *invocation, GError **error) {
    g_autoptr(Project) project = project_open(invocation->operands[0], error);
    if (!project)
        return NULL;
    for (Option option = OPTION_MODEL; option <= LAST_SETTING; option++)
        if (invocation->values[option] &&
            !apply_option(invocation, option, project->settings, error))
            return NULL;
    /* A shard cannot know which reports its merge will be asked for. */
    project->settings->films =
        invocation->values[OPTION_REPORT] || invocation->values[OPTION_SHARD];
    g_autofree char *settings_file = path_resolve(project->root, SETTINGS_FILE);
    const Settings *settings = project->settings;
    const char *files[] = {settings_file, settings->input, settings->symbols, settings->save};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        watchlist_add(invocation->watchlist, files[i]);
    for (const char *const *core = project->settings->axes[AXIS_CORE].names; *core; core++)
        if (!catalog_check(*core, error))
            return NULL;
    return g_steal_pointer(&project);
}

bool invocation_plays_nothing(const Invocation *invocation, GError **error) {
    for (Option option = OPTION_MODEL; option < OPTION_COUNT; option++)
        if ((option <= LAST_SETTING || option == OPTION_PATTERN || option == OPTION_SHOW) &&
            (invocation->values[option] || invocation->flags[option]))
            return fail(error, "--%s is for a ROM, and %s is not named as one (.gb, .gbc, .nes)",
                        option_texts[option].name, invocation->operands[0]);
    return true;
}

char *invocation_options(const Invocation *invocation) {
    GString *text = g_string_new(NULL);
    for (Option option = OPTION_MODEL; option < OPTION_COUNT; option++) {
        bool bears = (option <= LAST_SETTING && option != OPTION_JOBS) || option == OPTION_FRAME ||
                     option == OPTION_EARLIER_PROFILE || option == OPTION_TOLERANCE;
        for (char **value = invocation->values[option]; bears && value && *value; value++) {
            g_autofree char *word = text_shell_word(*value);
            g_string_append_printf(text, " --%s %s", option_texts[option].name, word);
        }
    }
    return g_string_free(text, FALSE);
}

bool invocation_save_baseline(Invocation *invocation, const Baseline *baseline, GError **error) {
    if (!baseline_save(baseline, error))
        return false;
    if (invocation->flags[OPTION_UPDATE_BASELINE])
        terminal_print(&invocation->terminal, STYLE_PLAIN, "added %s to %s\n",
                       text_count(baseline_learnt(baseline), "finding").text,
                       baseline_path(baseline));
    return true;
}

bool invocation_has_lists(const Invocation *invocation, const Settings *settings) {
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        if (invocation->values[OPTION_MODEL + axis] && settings->axes[axis].count > 1)
            return true;
    return false;
}

bool invocation_write(const Invocation *invocation, Option option, const void *bytes, size_t size,
                      GError **error) {
    const char *path = invocation_value(invocation, option);
    if (g_strcmp0(path, "-") != 0)
        return !path || file_write(path, bytes, size, error);
    /* main() checks that standard output took everything. */
    (void)fwrite(bytes, 1, size, stdout);
    return true;
}

bool invocation_write_bytes(const Invocation *invocation, Option option, GBytes *bytes,
                            GError **error) {
    g_autoptr(GBytes) owned = bytes;
    return invocation_write(invocation, option, g_bytes_get_data(owned, NULL),
                            g_bytes_get_size(owned), error);
}

bool invocation_write_text(const Invocation *invocation, Option option, char *text,
                           GError **error) {
    g_autofree char *owned = text;
    return invocation_write(invocation, option, owned, strlen(owned), error);
}
