/* The end of `test --coverage`. */
#pragma once

#include "harness/cli/command.h"
#include "harness/result/test_result.h"

/* Prints a summary and writes the lcov file, if the option was given. */
bool report_coverage(Invocation *invocation, const SuiteResult *suite, GError **error);
