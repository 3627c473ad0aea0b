/* How `test` and `merge` end, once every result is in. */
#pragma once

#include "harness/cli/command.h"
#include "harness/result/test_result.h"

/* Prints the failures and totals, writes each report that was asked for, and gives the verdict. */
Status suite_end(Invocation *invocation, const SuiteResult *suite, GError **error);
