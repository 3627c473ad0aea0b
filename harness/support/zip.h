/* Reading one file out of a zip archive. */
#pragma once

#include "harness/support/error.h"

/* Unpacks the first file whose name, without its folder and in lower case, fits one of the patterns
 * ("*.nes"), which end with NULL. With no such file, `contents` is NULL and nothing has failed.
 * Refuses one that unpacks to more than `limit` bytes. */
bool zip_read(const char *path, const char *const *patterns, size_t limit, GBytes **contents,
              GError **error);
