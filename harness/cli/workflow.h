/* The GitHub workflow that `init` writes for the game in the working folder. */
#pragma once

#include <glib.h>

typedef struct {
    char *path, *text;
    GPtrArray *gaps; /* static sentences, on what the user has yet to fill in */
} Workflow;

Workflow workflow_draft(const char *rom_path);
void workflow_clear(Workflow *workflow);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Workflow, workflow_clear)
