/* The files that a test reads and writes. Whatever goes wrong fails the test. */
#pragma once

#include <glib.h>

/* The absolute path of a literal name: BUILT("tests/roms/gb/smoke.gb"), SOURCE("LICENSE"). */
#define BUILT(name) BUILD_FOLDER "/" name
#define SOURCE(name) SOURCE_FOLDER "/" name

/* This test's own folder, outside the project. It starts empty, and is removed after the run. */
const char *temp_folder(void);

/* These strings live as long as the test, and are not to be freed. */
const char *temp_path(const char *name);
/* Both make the folders on the way, and return the file's path. */
const char *write_temp_file(const char *name, const char *text);
const char *write_temp_bytes(const char *name, const void *bytes, size_t size);

/* A relative path starts from temp_folder(). The caller frees the result. */
char *read_text(const char *path);
GBytes *read_bytes(const char *path);
