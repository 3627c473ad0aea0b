/* The places that a search has reached, as a tree of input, and the choice of where to go on from.
 *
 * A milestone (new code, a new state of the game, a new worst frame) founds a district. Within it,
 * whatever is new to that district is worth a place, so each room is walked afresh although its
 * coordinates are old. Districts that have stopped giving anything get fewer trials. */
#pragma once

#include "harness/explore/bookmark.h"
#include "harness/explore/novelty.h"
#include "harness/explore/route.h"

typedef struct {
    double worth;
    int variable;     /* whose new value adds to that; or NO_VARIABLE */
    double staleness; /* grows with each trial that found little */
    guint number;
    GPtrArray *spots;
} District;

typedef struct Spot Spot;

struct Spot {
    Spot *parent; /* NULL at the start */
    Route *route; /* from the parent */
    District *district;
    uint32_t sight; /* that made it worth keeping */
    guint trials;
    uint64_t last_used;
    Bookmark *bookmark; /* only for those in recent use, and the start */
};

typedef struct {
    GPtrArray *spots; /* parents first */
    GPtrArray *districts;
    GPtrArray *untried; /* districts */
    GPtrArray *bookmarked;
    uint64_t choices;
} Atlas;

Atlas atlas_start(Bookmark *start);
void atlas_clear(Atlas *atlas);

/* Both take the route. */
Spot *atlas_add_spot(Atlas *atlas, Spot *parent, Route *route, uint32_t sight);
Spot *atlas_add_milestone(Atlas *atlas, Spot *parent, Route *route, double worth, int variable);

double district_worth(const District *district, const Novelty *novelty);
/* A milestone from which each button has yet to be tried, or NULL. */
Spot *atlas_take_untried(Atlas *atlas, const Novelty *novelty);
void atlas_choose(Atlas *atlas, const Novelty *novelty, GRand *random, Spot **spots, size_t count);
/* Takes the bookmark, for a spot that has none. */
void atlas_keep_bookmark(Atlas *atlas, Spot *spot, Bookmark *bookmark);
void atlas_drop_old_bookmarks(Atlas *atlas);

/* From `ancestor`, or from the start if that is NULL. */
Route *spot_route(const Spot *spot, const Spot *ancestor);
/* Itself, or the closest ancestor that has a bookmark. */
const Spot *spot_nearest_bookmark(const Spot *spot);
