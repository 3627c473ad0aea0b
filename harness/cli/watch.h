/* The files whose change makes --watch run a command again. */
#pragma once

#include <glib.h>

typedef struct Watchlist Watchlist;

Watchlist *watchlist_new(void);
void watchlist_free(Watchlist *list);

/* A file, which need not exist, or the ROMs and scripts below a folder. Changes count from now.
 * Does nothing if either argument is NULL. */
void watchlist_add(Watchlist *list, const char *path);
/* Returns once something has changed, and has then been left alone for a moment. */
void watchlist_wait(Watchlist *list);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Watchlist, watchlist_free)
