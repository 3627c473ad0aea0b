#include "harness/report/tap.h"

#include "harness/report/plain.h"
#include "harness/support/text.h"

/* On one line, and with no '#' that would start a directive. */
static void append_description(GString *tap, const char *text) {
    g_autofree char *printable = text_printable(text, -1);
    for (const char *next = printable; *next; next++) {
        if (*next == '#' || *next == '\\')
            g_string_append_c(tap, '\\');
        g_string_append_c(tap, *next == '\n' ? ' ' : *next);
    }
}

static void append_comments(GString *tap, const char *text) {
    g_autofree char *trimmed = g_strchomp(g_strdup(text));
    g_auto(GStrv) lines = g_strsplit(trimmed, "\n", -1);
    for (char **line = lines; *line; line++)
        g_string_append_printf(tap, "#   %s\n", *line);
}

static void append_test(GString *tap, guint number, const TestResult *result) {
    TestStatus status = test_result_status(result);
    g_string_append_printf(tap, "%s %u - ", status == TEST_FAILED ? "not ok" : "ok", number);
    append_description(tap, result->file);
    g_string_append(tap, ": ");
    append_description(tap, result->name);
    if (status == TEST_SKIPPED) {
        g_string_append(tap, " # SKIP ");
        append_description(tap, ((Reason *)result->skips->pdata[0])->message);
    }
    g_string_append_c(tap, '\n');
    g_autofree char *details = describe_test_failure(result);
    append_comments(tap, details);
    if (result->output)
        append_comments(tap, result->output);
}

char *tap_report(const SuiteResult *suite) {
    GString *tap = g_string_new(NULL);
    g_string_printf(tap, "TAP version 13\n1..%u\n", suite->tests->len);
    for (guint i = 0; i < suite->tests->len; i++)
        append_test(tap, i + 1, suite->tests->pdata[i]);
    return g_string_free(tap, FALSE);
}
