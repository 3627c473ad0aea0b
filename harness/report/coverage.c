#include "harness/report/coverage.h"

#include "harness/support/text.h"

#include <inttypes.h>

static void print_share(Terminal *terminal, const GArray *tallies, const char *noun) {
    unsigned reached = tallies_count_reached(tallies);
    terminal_print(terminal, STYLE_PLAIN, "%s of %s (%.1f%%)", text_number(reached).text,
                   text_count(tallies->len, noun).text, 100.0 * reached / MAX(tallies->len, 1));
}

static void print_unreached(Terminal *terminal, const GArray *routines) {
    bool is_first = true;
    for (guint i = 0; i < routines->len; i++) {
        const Tally *routine = &g_array_index(routines, Tally, i);
        if (routine->count)
            continue;
        terminal_print(terminal, STYLE_PLAIN, "%s %s", is_first ? "\n  never reached:" : ",",
                       routine->name);
        is_first = false;
    }
}

void print_coverage(Terminal *terminal, const GArray *roms) {
    for (guint i = 0; i < roms->len; i++) {
        const RomCoverage *rom = &g_array_index(roms, RomCoverage, i);
        terminal_print(terminal, STYLE_BOLD, "Coverage of %s: ", rom->rom);
        if (rom->has_source) {
            print_share(terminal, rom->lines, "line");
            terminal_print(terminal, STYLE_PLAIN, ", ");
        }
        if (rom->lines->len)
            print_share(terminal, rom->routines, "routine");
        else
            terminal_print(terminal, STYLE_YELLOW, "unknown, as it has no symbols");
        if (!rom->has_source)
            print_unreached(terminal, rom->routines);
        terminal_print(terminal, STYLE_PLAIN, "\n");
    }
}

/* Takes those of the file from the front of the array. */
static GArray *take_file(GArray *tallies, const char *file) {
    guint count = 0;
    while (count < tallies->len && g_strcmp0(g_array_index(tallies, Tally, count).file, file) <= 0)
        count++;
    GArray *taken =
        g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(Tally)), tallies->data, count);
    g_array_remove_range(tallies, 0, count);
    return taken;
}

static void append_record(GString *text, const char *file, const GArray *lines,
                          const GArray *routines) {
    g_string_append_printf(text, "TN:\nSF:%s\n", file);
    for (guint i = 0; i < routines->len; i++) {
        const Tally *routine = &g_array_index(routines, Tally, i);
        g_string_append_printf(text, "FN:%d,%s\nFNDA:%" PRIu64 ",%s\n", routine->line,
                               routine->name, routine->count, routine->name);
    }
    g_string_append_printf(text, "FNF:%u\nFNH:%u\n", routines->len,
                           tallies_count_reached(routines));
    for (guint i = 0; i < lines->len; i++)
        g_string_append_printf(text, "DA:%d,%" PRIu64 "\n", g_array_index(lines, Tally, i).line,
                               g_array_index(lines, Tally, i).count);
    g_string_append_printf(text, "LF:%u\nLH:%u\nend_of_record\n", lines->len,
                           tallies_count_reached(lines));
}

char *lcov_report(const GArray *roms) {
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(Tally));
    g_autoptr(GArray) routines = g_array_new(FALSE, FALSE, sizeof(Tally));
    for (guint i = 0; i < roms->len; i++) {
        const RomCoverage *rom = &g_array_index(roms, RomCoverage, i);
        g_array_append_vals(lines, rom->lines->data, rom->lines->len);
        g_array_append_vals(routines, rom->routines->data, rom->routines->len);
    }
    tallies_merge(lines);
    tallies_merge(routines);
    GString *text = g_string_new(NULL);
    while (lines->len) {
        const char *file = g_array_index(lines, Tally, 0).file;
        g_autoptr(GArray) its_lines = take_file(lines, file);
        g_autoptr(GArray) its_routines = take_file(routines, file);
        append_record(text, file, its_lines, its_routines);
    }
    return g_string_free(text, FALSE);
}
