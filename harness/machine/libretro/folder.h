/* The temporary folder in which a stock core keeps its files. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* An absolute path, newly allocated. */
char *make_folder(GError **error);
/* Quickly, as nothing here needs to survive a crash. */
bool folder_write(const char *path, const void *bytes, size_t size, GError **error);
/* With all that is in it. Follows no links. */
void remove_folder(const char *path);
