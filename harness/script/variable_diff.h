/* The variables in which two builds of a game differ, by name. */
#pragma once

#include "harness/result/diff_result.h"
#include "harness/script/game.h"

/* What a game's variables held at power-on, and what they hold now. */
typedef struct Variables Variables;

/* For a game that has just been booted. */
Variables *variables_new(Game *game);
void variables_free(Variables *variables);
void variables_read(Variables *variables, Game *game);

/* A new array of VariableChange, the smallest variables first; NULL if no name is in both builds.
 * Leaves out what neither build has written, and pointers to the same name. */
GArray *variables_compare(const Variables *before, const Variables *after);
