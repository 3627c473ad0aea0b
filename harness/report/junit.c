#include "harness/report/junit.h"

#include "harness/report/plain.h"
#include "harness/support/text.h"

#include <string.h>

static void append_text(GString *xml, const char *text) {
    g_autofree char *printable = text_printable(text, -1);
    g_autofree char *escaped = g_markup_escape_text(printable, -1);
    g_string_append(xml, escaped);
}

static void append_attribute(GString *xml, const char *name, const char *value) {
    g_autoptr(GString) text = g_string_new(NULL);
    append_text(text, value);
    /* A parser would turn these into spaces. */
    g_string_replace(text, "\n", "&#10;", 0);
    g_string_replace(text, "\t", "&#9;", 0);
    g_string_append_printf(xml, " %s=\"%s\"", name, text->str);
}

static void append_failure(GString *xml, const TestResult *result) {
    g_autofree char *details = describe_test_failure(result);
    g_autofree char *first_line = g_strndup(details, strcspn(details, "\n"));
    const char *element = result->could_not_load ? "error" : "failure";
    g_string_append_printf(xml, "      <%s", element);
    append_attribute(xml, "message", first_line);
    g_string_append_c(xml, '>');
    append_text(xml, details);
    g_string_append_printf(xml, "</%s>\n", element);
}

static void append_test(GString *xml, const TestResult *result) {
    g_string_append(xml, "    <testcase");
    append_attribute(xml, "name", result->name);
    append_attribute(xml, "classname", result->file);
    append_attribute(xml, "file", result->file);
    g_string_append_printf(xml, " line=\"%d\" time=\"%.3f\">\n", result->line, result->seconds);
    TestStatus status = test_result_status(result);
    if (status == TEST_FAILED)
        append_failure(xml, result);
    if (status == TEST_SKIPPED) {
        g_string_append(xml, "      <skipped");
        append_attribute(xml, "message", ((Reason *)result->skips->pdata[0])->message);
        g_string_append(xml, "/>\n");
    }
    if (result->output) {
        g_string_append(xml, "      <system-out>");
        append_text(xml, result->output);
        g_string_append(xml, "</system-out>\n");
    }
    g_string_append(xml, "    </testcase>\n");
}

static void append_totals(GString *xml, TestResult *const *results, guint count) {
    unsigned by_status[TEST_STATUS_COUNT] = {0};
    unsigned errors = 0;
    double seconds = 0;
    for (guint i = 0; i < count; i++) {
        by_status[test_result_status(results[i])]++;
        errors += results[i]->could_not_load;
        seconds += results[i]->seconds;
    }
    g_string_append_printf(
        xml, " tests=\"%u\" failures=\"%u\" errors=\"%u\" skipped=\"%u\" time=\"%.3f\">\n", count,
        by_status[TEST_FAILED] - errors, errors, by_status[TEST_SKIPPED], seconds);
}

char *junit_report(const SuiteResult *suite) {
    TestResult *const *results = (TestResult *const *)suite->tests->pdata;
    guint count = suite->tests->len;
    GString *xml = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                                "<testsuites name=\"cartcheck\"");
    append_totals(xml, results, count);
    for (guint first = 0, end = 0; first < count; first = end) {
        while (end < count && g_str_equal(results[end]->file, results[first]->file))
            end++;
        g_string_append(xml, "  <testsuite");
        append_attribute(xml, "name", results[first]->file);
        append_totals(xml, results + first, end - first);
        for (guint i = first; i < end; i++)
            append_test(xml, results[i]);
        g_string_append(xml, "  </testsuite>\n");
    }
    return g_string_free(g_string_append(xml, "</testsuites>\n"), FALSE);
}
