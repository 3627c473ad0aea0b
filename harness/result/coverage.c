#include "harness/result/coverage.h"

static void clear_run(void *run) {
    g_array_unref(((CodeRun *)run)->blocks);
}

GArray *code_runs_new(void) {
    GArray *runs = g_array_new(FALSE, FALSE, sizeof(CodeRun));
    g_array_set_clear_func(runs, clear_run);
    return runs;
}

CodeRun *code_runs_add(GArray *runs, const char *rom, const char *symbols) {
    CodeRun run = {g_intern_string(rom), g_intern_string(symbols),
                   g_array_new(FALSE, FALSE, sizeof(Block))};
    g_array_append_val(runs, run);
    return &g_array_index(runs, CodeRun, runs->len - 1);
}

static int compare_tallies(const void *first, const void *second) {
    const Tally *a = first;
    const Tally *b = second;
    if (a->file != b->file)
        return g_strcmp0(a->file, b->file);
    return a->line != b->line ? (a->line > b->line) - (a->line < b->line)
                              : g_strcmp0(a->name, b->name);
}

void tallies_merge(GArray *tallies) {
    g_array_sort(tallies, compare_tallies);
    guint kept = 0;
    for (guint i = 0; i < tallies->len; i++) {
        const Tally *tally = &g_array_index(tallies, Tally, i);
        if (kept && compare_tallies(tally, &g_array_index(tallies, Tally, kept - 1)) == 0)
            g_array_index(tallies, Tally, kept - 1).count += tally->count;
        else
            g_array_index(tallies, Tally, kept++) = *tally;
    }
    g_array_set_size(tallies, kept);
}

unsigned tallies_count_reached(const GArray *tallies) {
    unsigned reached = 0;
    for (guint i = 0; i < tallies->len; i++)
        reached += g_array_index(tallies, Tally, i).count != 0;
    return reached;
}
