/* All that moves, in ROM bank 1. An actor is a metasprite: several objects round a pivot. */
#pragma once

#include "hardware.h"

enum { MOST_ACTORS = 6, MOST_PARTS = 5 };

enum { KIND_NONE, KIND_SUBMARINE, KIND_SNAIL, KIND_BUBBLES };

typedef struct {
    uint8_t kind;
    uint8_t flips;
    uint8_t speed; /* ticks of its animation in a frame of the game; 0 pauses it */
    uint8_t frame;
    uint8_t ticks; /* spent in that frame */
    int16_t x, y;  /* of the pivot, in the cave */
    uint8_t slots[MOST_PARTS];
    uint8_t padding[2]; /* to 16 bytes, so that indexing is a shift */
} Actor;

extern Actor actors[MOST_ACTORS];

/* Loads the tiles, and removes every actor. The screen must be off. */
void actors_load(void) __banked;
/* NULL if there are not enough actors or objects left. An actor whose animation does not loop
 * goes when it ends. */
Actor *actor_spawn(uint8_t kind, int16_t x, int16_t y) __banked;
/* FLIP_X and FLIP_Y mirror the whole actor about its pivot. */
void actor_set_flips(Actor *actor, uint8_t flips) __banked;
/* Animates and draws them all. */
void actors_update(void) __banked;
