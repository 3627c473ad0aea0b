/* Emulators' movies, as frames of input: FCEUX's .fm2, BizHawk's .bk2 and Mesen's .mmo. */
#pragma once

#include "harness/input/frame.h"
#include "harness/input/setup.h"
#include "harness/support/error.h"

enum { MAX_INPUT_SIZE = 64 << 20, MAX_MOVIE_FRAMES = 1080000 };

typedef struct {
    Family family;
    InputSetup setup;
    GArray *frames; /* of InputFrame; never empty */
} Movie;

/* Goes by the name. */
bool is_movie(const char *path);

/* Refuses one that does not start from power-on, or needs a device that we lack. */
Movie *movie_load(const char *path, GError **error);
void movie_free(Movie *movie);

/* Fails unless this console and these controllers have all that the movie uses. */
bool movie_fits(const Movie *movie, const Console *console, Controllers controllers,
                GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Movie, movie_free)
