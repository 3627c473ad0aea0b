/* A libretro core's options: its own defaults, in any of the three ways to declare them, under
 * the values that we choose. */
#pragma once

#include <glib.h>
#include <libretro.h>

typedef struct {
    GHashTable *defaults, *chosen;
    bool changed; /* since the core last asked */
} Options;

void options_init(Options *options);
void options_choose(Options *options, const char *key, const char *value);

/* Answers the environment calls that are about options, and is false for any other. */
bool options_answer(Options *options, unsigned command, void *data);
