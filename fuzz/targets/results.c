/* The JSON that cartcheck reads back: shards, baselines, profiles and the record of a search. */
#include "fuzz/fuzzing.h"
#include "harness/explore/journal.h"
#include "harness/profile/comparison.h"
#include "harness/report/html.h"
#include "harness/report/junit.h"
#include "harness/report/tap.h"
#include "harness/runner/baseline.h"
#include "harness/runner/shards.h"

static void take_as_shard(const char *path) {
    g_autoptr(SuiteResult) suite = shards_merge((const char *[]){path, NULL}, NULL);
    if (!suite)
        return;
    g_free(html_report_suite(suite));
    g_free(junit_report(suite));
    g_free(tap_report(suite));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *path = scratch_write(BASELINE_FILE, data, size);
    take_as_shard(path);
    g_autoptr(Settings) settings = settings_new();
    Baseline *baseline =
        baseline_open(&(Project){.root = (char[]){"."}, .settings = settings}, false, NULL);
    g_clear_pointer(&baseline, baseline_free);
    json_decref(comparison_read_baseline(path, NULL));
    g_auto(Journal) journal = {0};
    journal_read(&journal, path, NULL);
    return 0;
}
