/* How new a value of a variable is: to the whole search, or only to one region of it. */
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct Novelty Novelty;

typedef struct {
    /* Of the variable with the fewest values that has gained one: how many it has now; or 0. A
     * variable with few is likely to be a state, a level or a count of things gathered. */
    unsigned fewest_values;
    unsigned new_to_region;
} News;

Novelty *novelty_new(size_t variable_count);
void novelty_free(Novelty *novelty);

/* Takes VALUE()s. */
News novelty_add(Novelty *novelty, guint region, const uint32_t *values, size_t count);
