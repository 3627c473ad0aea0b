/* Snapshots of a game's past, close together near the present and ever sparser before it. */
#pragma once

#include "harness/script/game.h"

typedef GArray History;

History *history_new(void);
void history_free(History *history);

/* The game is about to play this frame; takes a snapshot if one is due, as it is for the first. */
bool history_note(History *history, Game *game, guint frame, GError **error);
/* Goes back to the latest snapshot that is not after `frame`, and sets `frame` to its own. */
bool history_go_back(History *history, Game *game, guint *frame, GError **error);
