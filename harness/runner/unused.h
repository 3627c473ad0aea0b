/* Finds the goldens that no test uses. In doubt, a golden is taken to be used. */
#pragma once

#include "harness/result/test_result.h"
#include "harness/script/project.h"

/* None for a shard or a filtered suite. A file's goldens are judged only if all its tests passed
 * with no skip, and only for the models on which they ran. In SCOPE_PROJECT, the goldens of test
 * files that are gone count too. */
void unused_goldens_find(const Project *project, SuiteResult *suite);
/* Deletes them, unless a test has failed. */
bool unused_goldens_prune(SuiteResult *suite, GError **error);
