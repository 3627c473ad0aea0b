/* A test run as JUnit XML, with a suite for each file. */
#pragma once

#include "harness/result/test_result.h"

/* Newly allocated. */
char *junit_report(const SuiteResult *suite);
