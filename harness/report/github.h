/* On GitHub Actions: annotations in the log, and a section in the job's summary. Elsewhere,
 * nothing. */
#pragma once

#include "harness/report/terminal.h"
#include "harness/result/lint_result.h"
#include "harness/result/test_result.h"
#include "harness/support/error.h"

bool github_report_suite(Terminal *log, const SuiteResult *suite, GError **error);
bool github_report_lint(Terminal *log, const LintResult *lint, GError **error);
