/* Finds the goldens that no test uses. In doubt, a golden is taken to be used. */
#pragma once

#include "harness/result/test_result.h"
#include "harness/script/project.h"

/* For a suite that was not filtered. A file's goldens are judged only if all its tests passed with
 * no skip, and only for the models on which they ran. With `whole_project`, the goldens of test
 * files that are gone count too. */
void unused_goldens_find(const Project *project, SuiteResult *suite, bool whole_project);
/* Deletes them, unless a test has failed. */
bool unused_goldens_prune(SuiteResult *suite, GError **error);
