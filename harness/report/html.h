/* A result as one web page that needs nothing else. The page in report/page/ draws itself from
 * JSON, so no text of a user's is ever part of its markup. Each function returns a new string. */
#pragma once

#include "harness/result/lint_result.h"
#include "harness/result/profile.h"
#include "harness/result/test_result.h"

char *html_report_suite(const SuiteResult *suite);
/* `options` are the ones that it takes to get the same result again, ready for a shell. */
char *html_report_lint(const LintResult *lint, const char *options);
char *html_report_profile(const ProfileResult *profile, const char *options);
