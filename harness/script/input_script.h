/* Plays an input script: Lua from anyone, which reaches nothing but the game, under limits. */
#pragma once

#include "harness/script/game.h"

/* A script that the game's frame limit cuts short has done its job. */
bool input_script_play(Game *game, const char *path, GError **error);
