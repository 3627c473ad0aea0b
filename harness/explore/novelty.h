/* How new a value of a variable is: to the whole search, or only to one district of it. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* A byte of the game's RAM that has changed. */
typedef struct {
    uint32_t variable; /* its place among all of them */
    uint8_t value;
    uint8_t neighbours[2]; /* the bytes before and after it */
} NewValue;

enum { NO_VARIABLE = -1 };

typedef struct {
    /* Of those that have gained a value, the one with the fewest; or NO_VARIABLE. */
    int variable;
    bool is_new_to_district;
    uint32_t sight; /* what was new to it, for novelty_rarity() */
} News;

typedef struct Novelty Novelty;

Novelty *novelty_new(size_t variable_count);
void novelty_free(Novelty *novelty);

/* Takes what has changed over one leg. */
News novelty_add(Novelty *novelty, guint district, bool buttons_changed, const NewValue *values,
                 size_t count);
/* From 0 to 1: how seldom that has been seen since. The edge of what is known is seen least. */
double novelty_rarity(const Novelty *novelty, uint32_t sight);

/* From 0 to 1. A variable with few values is likely a state, a level or a count of things
 * gathered; one with many is a position, a timer or dice. */
double novelty_significance(const Novelty *novelty, int variable);
