/* Writes goldens, and the pictures that failed tests leave. Workers only read goldens: all writing
 * happens here, in the order of the tests, once it is known who wants what. */
#pragma once

#include "harness/result/test_result.h"
#include "harness/script/project.h"

/* Removes what an earlier run of a file left, so that --accept cannot adopt a stale picture. */
void goldens_forget_failures(const Project *project, const char *test_file);
/* Saves the actual and diff pictures of a failed test's screens. */
void goldens_leave_failures(const Project *project, TestResult *result);

/* Takes all the results of one file. Writes each golden that a passing test needs changed, if every
 * passing test and combination that names it would match the new one; else fails those tests. */
void goldens_update(const Project *project, TestResult *const *results, size_t count,
                    GPtrArray *written);

/* Adopts the actual pictures in a folder of failures: all of them, or none. */
bool goldens_accept(const Project *project, const char *folder, GPtrArray *written, GError **error);
