/* A test run in the Test Anything Protocol, version 13. */
#pragma once

#include "harness/result/test_result.h"

/* Newly allocated. */
char *tap_report(const SuiteResult *suite);
