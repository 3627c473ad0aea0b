#include "harness/cli/suite_ending.h"

#include "harness/cli/coverage.h"
#include "harness/report/github.h"
#include "harness/report/html.h"
#include "harness/report/json.h"
#include "harness/report/junit.h"
#include "harness/report/plain.h"
#include "harness/report/tap.h"

static Status status_of(const SuiteResult *suite, GError **error) {
    bool any_misfit = false;
    for (guint i = 0; i < suite->tests->len; i++) {
        const TestResult *result = suite->tests->pdata[i];
        if (result->could_not_load ||
            (result->met_bad_file && test_result_status(result) == TEST_FAILED))
            return STATUS_UNABLE;
        any_misfit |= result->nothing_fitted;
    }
    /* One shard among others may well be dealt only tests that do not fit. */
    if (any_misfit && suite->shard.count <= 1 &&
        suite_result_count(suite, TEST_SKIPPED) == suite->tests->len) {
        fail(error, "no test ran: the models and cores asked for fit none of their ROMs");
        return STATUS_UNABLE;
    }
    return suite_result_count(suite, TEST_FAILED) ? STATUS_FAULT : STATUS_WELL;
}

static bool write_reports(Invocation *invocation, const SuiteResult *suite, GError **error) {
    if (invocation->flags[OPTION_TAP]) {
        g_autofree char *tap = tap_report(suite);
        (void)fputs(tap, stdout);
    }
    return github_report_suite(&invocation->terminal, suite, error) &&
           (!invocation->values[OPTION_JSON] ||
            invocation_write_text(invocation, OPTION_JSON, json_report_suite(suite), error)) &&
           (!invocation->values[OPTION_JUNIT] ||
            invocation_write_text(invocation, OPTION_JUNIT, junit_report(suite), error)) &&
           (!invocation->values[OPTION_REPORT] ||
            invocation_write_text(invocation, OPTION_REPORT, html_report_suite(suite), error)) &&
           report_coverage(invocation, suite, error);
}

Status suite_end(Invocation *invocation, const SuiteResult *suite, GError **error) {
    print_suite_ending(&invocation->terminal, suite);
    return write_reports(invocation, suite, error) ? status_of(suite, error) : STATUS_UNABLE;
}
