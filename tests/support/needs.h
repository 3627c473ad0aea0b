/* Tests that depend on something that may not be installed. */
#pragma once

#include <stdbool.h>

/* Skips the test unless `found`. Where CI is set, all must be there, and the test fails instead. */
void need(bool found, const char *what);

/* The path of something below CARTCHECK_OUTSIDE, not to be freed. Skips the test if it is not
 * there, in CI too. */
const char *need_outside(const char *name);
