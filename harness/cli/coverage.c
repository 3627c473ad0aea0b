#include "harness/cli/coverage.h"

#include "harness/profile/coverage.h"
#include "harness/report/coverage.h"
#include "harness/script/program.h"

static void clear_coverage(void *data) {
    RomCoverage *coverage = data;
    g_array_unref(coverage->lines);
    g_array_unref(coverage->routines);
}

static gboolean is_of_same_program(const void *group, const void *run) {
    const CodeRun *a = ((const GPtrArray *)group)->pdata[0];
    const CodeRun *b = run;
    return a->rom == b->rom && a->symbols == b->symbols;
}

/* An array with an array of CodeRuns for each ROM. */
static GPtrArray *group_runs(const SuiteResult *suite) {
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < suite->tests->len; i++) {
        const GArray *runs = ((const TestResult *)suite->tests->pdata[i])->code_runs;
        for (guint j = 0, group; j < runs->len; j++) {
            CodeRun *run = &g_array_index(runs, CodeRun, j);
            if (!g_ptr_array_find_with_equal_func(groups, run, is_of_same_program, &group)) {
                group = groups->len;
                g_ptr_array_add(groups, g_ptr_array_new());
            }
            g_ptr_array_add(groups->pdata[group], run);
        }
    }
    return groups;
}

static bool cover_rom(const GPtrArray *runs, GArray *roms, GError **error) {
    const CodeRun *first = runs->pdata[0];
    g_autoptr(Settings) settings = settings_new();
    settings->symbols = first->symbols;
    g_autoptr(Program) program = program_load(first->rom, settings, error);
    if (program)
        g_array_append_vals(roms,
                            (RomCoverage[]){coverage_of(program->rom, program->symbols, runs)}, 1);
    return program;
}

bool report_coverage(Invocation *invocation, const SuiteResult *suite, GError **error) {
    if (!invocation->values[OPTION_COVERAGE])
        return true;
    g_autoptr(GPtrArray) groups = group_runs(suite);
    g_autoptr(GArray) roms = g_array_new(FALSE, FALSE, sizeof(RomCoverage));
    g_array_set_clear_func(roms, clear_coverage);
    for (guint i = 0; i < groups->len; i++)
        if (!cover_rom(groups->pdata[i], roms, error))
            return false;
    print_coverage(&invocation->terminal, roms);
    g_autofree char *lcov = lcov_report(roms);
    if (!*lcov)
        return fail(error, "there is no coverage to write: no test ran a ROM that has symbols");
    return invocation_write_text(invocation, OPTION_COVERAGE, g_steal_pointer(&lcov), error);
}
