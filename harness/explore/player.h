/* One console of a search, and what it notices while it plays. Each thread has its own. */
#pragma once

#include "harness/explore/bookmark.h"
#include "harness/explore/novelty.h"
#include "harness/explore/reach.h"
#include "harness/explore/route.h"
#include "harness/result/exploration.h"

/* What a search starts from. */
typedef struct {
    Program *program;
    const Settings *settings;
    const char *start; /* an input script, or NULL */
} Outset;

/* A few frames of one hold. */
typedef struct {
    Hold hold;
    guint stretches_end, values_end; /* in the arrays of its Sightings */
    bool crashed;
    Bookmark *bookmark; /* at its end, now and then; or NULL */
    Peaks peaks;
    uint32_t load_short_of_lag; /* the highest, in the unit of PEAK_LOAD */
} Leg;

typedef struct {
    GArray *legs;
    GArray *stretches; /* that the Reach lacked */
    GArray *values;    /* that differ from the leg before */
} Sightings;

typedef struct Player Player;

/* Boots, and plays the start. The Reach is only read, and not while a thread changes it. */
Player *player_new(const Outset *outset, const Reach *reach, GError **error);
void player_free(Player *player);

Game *player_game(Player *player);
size_t player_variable_count(const Player *player);

/* Forgets what the rules have found. */
bool player_go_to(Player *player, const Bookmark *bookmark, GError **error);
/* Raises `peaks`, which may be NULL, to the worst that it sees. */
bool player_play(Player *player, const Route *route, Peaks *peaks, GError **error);
/* Plays it leg by leg, and stops early if the game crashes. With a bookmark of where it starts, it
 * takes more along the way. */
bool player_scout(Player *player, const Route *route, const Bookmark *start, Sightings *sightings,
                  GError **error);

/* Raises them to the worst of the meter's frames, less the first few, and has it forget all. */
void peaks_take_from_meter(Peaks *peaks, Game *game, uint32_t skipped, uint32_t *load_short_of_lag);

Sightings sightings_start(void);
void sightings_clear(Sightings *sightings);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Player, player_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sightings, sightings_clear)

/* A game as `lint` would boot it, with its frames measured. */
Game *outset_boot(const Outset *outset, GError **error);
