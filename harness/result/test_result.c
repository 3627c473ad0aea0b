#include "harness/result/test_result.h"

static void free_reason(void *data) {
    Reason *reason = data;
    g_free(reason->message);
    g_ptr_array_unref(reason->combinations);
    g_free(reason);
}

static void free_screen(void *data) {
    Screen *screen = data;
    g_free(screen->name);
    g_free(screen->combination);
    g_bytes_unref(screen->file);
    g_clear_pointer(&screen->expected, g_bytes_unref);
    g_free(screen);
}

TestResult *test_result_new(const char *file, const char *name, int line) {
    TestResult *result = g_new(TestResult, 1);
    *result = (TestResult){.file = g_strdup(file),
                           .name = g_strdup(name),
                           .line = line,
                           .failures = g_ptr_array_new_with_free_func(free_reason),
                           .skips = g_ptr_array_new_with_free_func(free_reason),
                           .observations = observations_new(),
                           .code_runs = code_runs_new(),
                           .screens = g_ptr_array_new_with_free_func(free_screen),
                           .exhibits = g_ptr_array_new_with_free_func(free_screen),
                           .screen_names = g_ptr_array_new_with_free_func(g_free),
                           .pictures = g_ptr_array_new_with_free_func(g_free)};
    return result;
}

void test_result_free(TestResult *result) {
    g_free(result->file);
    g_free(result->name);
    g_ptr_array_unref(result->failures);
    g_ptr_array_unref(result->skips);
    observations_free(result->observations);
    g_ptr_array_unref(result->screens);
    g_ptr_array_unref(result->screen_names);
    g_ptr_array_unref(result->pictures);
    g_array_unref(result->code_runs);
    g_ptr_array_unref(result->exhibits);
    clip_release(result->ending);
    json_decref(result->load);
    g_free(result->output);
    g_free(result);
}

TestStatus test_result_status(const TestResult *result) {
    if (result->failures->len || observations_count(result->observations, SEVERITY_ERROR))
        return TEST_FAILED;
    return result->passed_somewhere ? TEST_PASSED : TEST_SKIPPED;
}

const char *test_status_name(TestStatus status) {
    static const char *const names[TEST_STATUS_COUNT] = {"passed", "failed", "skipped"};
    return names[status];
}

gboolean reason_has_message(const void *reason, const void *message) {
    return g_str_equal(((const Reason *)reason)->message, message);
}

Reason *reasons_add(GPtrArray *reasons, const char *message, const char *combination) {
    guint index;
    if (!g_ptr_array_find_with_equal_func(reasons, message, reason_has_message, &index)) {
        Reason *added = g_new(Reason, 1);
        *added = (Reason){g_strdup(message), g_ptr_array_new_with_free_func(g_free)};
        index = reasons->len;
        g_ptr_array_add(reasons, added);
    }
    Reason *reason = reasons->pdata[index];
    combinations_add(reason->combinations, combination);
    return reason;
}

Screen *test_result_add_screen(TestResult *result) {
    Screen *screen = g_new0(Screen, 1);
    g_ptr_array_add(result->screens, screen);
    return screen;
}

SuiteResult *suite_result_new(void) {
    SuiteResult *suite = g_new0(SuiteResult, 1);
    suite->tests = g_ptr_array_new_with_free_func((GDestroyNotify)test_result_free);
    suite->goldens_written = g_ptr_array_new_with_free_func(g_free);
    suite->goldens_unused = g_ptr_array_new_with_free_func(g_free);
    suite->goldens_deleted = g_ptr_array_new_with_free_func(g_free);
    return suite;
}

void suite_result_free(SuiteResult *suite) {
    g_free(suite->options);
    g_free(suite->plan);
    g_ptr_array_unref(suite->tests);
    g_ptr_array_unref(suite->goldens_written);
    g_ptr_array_unref(suite->goldens_unused);
    g_ptr_array_unref(suite->goldens_deleted);
    g_free(suite);
}

unsigned suite_result_count(const SuiteResult *suite, TestStatus status) {
    unsigned count = 0;
    for (guint i = 0; i < suite->tests->len; i++)
        count += test_result_status(suite->tests->pdata[i]) == status;
    return count;
}

GArray *suite_result_warnings(const SuiteResult *suite) {
    GArray *warnings = g_array_new(FALSE, FALSE, sizeof(Warning));
    g_autoptr(GPtrArray) listed = g_ptr_array_new();
    for (guint i = 0; i < suite->tests->len; i++) {
        const TestResult *result = suite->tests->pdata[i];
        const GPtrArray *findings = result->observations->findings;
        for (guint j = 0; j < findings->len && test_result_status(result) != TEST_FAILED; j++) {
            if (g_ptr_array_find_with_equal_func(listed, findings->pdata[j], findings_share_cause,
                                                 NULL))
                continue;
            g_ptr_array_add(listed, findings->pdata[j]);
            g_array_append_vals(warnings, &(Warning){findings->pdata[j], result}, 1);
        }
    }
    return warnings;
}
