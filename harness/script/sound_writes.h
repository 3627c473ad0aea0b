/* A digest of all that a game has written to its sound chip since boot, frame by frame. Two builds
 * that agree in it play the same, however the phases of their channels and noise fall. */
#pragma once

#include "harness/script/game.h"

#include <lua.h>

/* Before the first frame. The interpreter keeps the digest. */
void sound_writes_follow(lua_State *lua, Game *game);
/* For a test's own writes, which no hook hears. */
void sound_writes_note(lua_State *lua, const Game *game, Address address, const uint8_t *bytes,
                       size_t count);
/* 0 if they are not followed, or do not tell all: an NES fetches its samples for itself. */
uint64_t sound_writes_digest(lua_State *lua, const Game *game);
