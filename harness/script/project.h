/* The project that a command runs in: its root, its cartcheck.lua, and where its pictures go. */
#pragma once

#include "harness/script/settings.h"

typedef struct {
    char *root;
    Settings *settings;
    GPtrArray *test_paths; /* where `test` looks if it is not told */
} Project;

/* The root is the nearest folder with a cartcheck.lua, from the working folder upwards. If `path`
 * lies outside that one, and below another, it is the other. Failing both, the working folder. */
Project *project_open(const char *path, GError **error);
void project_free(Project *project);

#define GOLDEN_FOLDER "golden"
#define FAILURE_FOLDER "cartcheck-failures"
#define BASELINE_FILE "cartcheck-baseline.json"
#define SETTINGS_FILE "cartcheck.lua"

/* "<root>/<top>/<test file without .lua>/<name><suffix>". Newly allocated. */
char *project_picture_path(const Project *project, const char *top, const char *test_file,
                           const char *name, const char *suffix);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Project, project_free)
