/* Plays from the places reached so far, in rounds of trials. The trials of a round share nothing
 * that changes, and are judged in order, so the number of threads does not alter the result. */
#pragma once

#include "harness/explore/atlas.h"
#include "harness/explore/novelty.h"
#include "harness/explore/quarry.h"

/* Much of a game comes only to a player who stays with it, so some trials go on where they ended.
 */
typedef struct {
    Spot *spot; /* NULL to start somewhere else */
    uint64_t barren_frames, frames;
} Marathon;

enum { MARATHONS = 2 };

typedef struct {
    GPtrArray *players;
    Marathon marathons[MARATHONS];
    GRand *random;
    Atlas atlas;
    Reach reach;
    Novelty *novelty;
    GPtrArray *findings; /* of Quarry */
    Quarry *peaks[PEAK_KINDS];
    uint32_t load_short_of_lag;
    uint64_t frames;
} Search;

/* `threads` is 0 for one on each processor. */
Search *search_new(const Outset *outset, uint32_t seed, unsigned threads, GError **error);
void search_free(Search *search);

/* Adds about that many frames at most. */
bool search_round(Search *search, uint64_t most_frames, GError **error);

/* Plays known routes again, each from a spot. Replaces each spot by where its route ends. */
bool search_retrace(Search *search, Spot **spots, Route *const *routes, size_t count,
                    GError **error);

/* Calls `work` for each index, on all the players at once. Fails with the first index's error. */
bool search_share_out(Search *search, size_t count,
                      bool (*work)(Player *player, size_t index, void *data, GError **error),
                      void *data, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Search, search_free)
