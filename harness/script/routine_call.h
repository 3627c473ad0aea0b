/* Runs one routine of a game on its own, as a unit test does. */
#pragma once

#include "harness/script/game.h"

typedef struct {
    Address routine;
    uint32_t timeout;                  /* frames */
    Register registers[MAX_REGISTERS]; /* those to set; afterwards, all as it left them */
    size_t register_count;
    uint64_t cycles; /* afterwards: from its first instruction to the end of its return */
} RoutineCall;

/* The game can go on afterwards from where it was, with whatever the routine stored. */
bool game_call(Game *game, RoutineCall *call, GError **error);
