/* Plays an input script: Lua from anyone, which reaches nothing but the game, under limits. */
#pragma once

#include "harness/input/movie.h"
#include "harness/script/game.h"

/* Takes a movie too. A script that the game's frame limit cuts short has done its job. */
bool input_script_play(Game *game, const char *path, GError **error);
/* A movie that this game can play. */
Movie *input_movie_load(const Game *game, const char *path, GError **error);
