/* Looking into a zip archive. A pattern, such as "*.nes", is held against each file's name, without
 * its folder and in lower case. A list of them ends with NULL. */
#pragma once

#include "harness/support/error.h"

/* A new array of the whole names of the files that fit. */
GPtrArray *zip_list(const char *path, const char *const *patterns, GError **error);

/* Unpacks the first that fits. With no such file, `contents` is NULL and nothing has failed.
 * Refuses one that unpacks to more than `limit` bytes. */
bool zip_read(const char *path, const char *const *patterns, size_t limit, GBytes **contents,
              GError **error);
