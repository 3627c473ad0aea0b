/* Compares a profile with one that `cartcheck profile --json` wrote earlier. */
#pragma once

#include "harness/result/profile.h"
#include "harness/result/slowdowns.h"
#include "harness/support/error.h"

#include <jansson.h>

json_t *comparison_read_baseline(const char *path, GError **error);
/* Adds to `slowdowns`, whose path, tolerance and list are set. Fails if the two cannot be
 * compared. */
bool comparison_make(json_t *baseline, const ProfileResult *result, Slowdowns *slowdowns,
                     GError **error);
