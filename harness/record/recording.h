/* What was played, and the Lua that plays it again: an input script, or a whole test. */
#pragma once

#include "harness/input/lua_writer.h"
#include "harness/script/game.h"

typedef struct {
    guint after; /* so many frames */
    uint64_t hash;
} ScreenCheck;

typedef struct {
    const char *path;
    bool is_test;
    Timing timing;
    char *opening;  /* all the Lua before the first frame */
    GArray *frames; /* of InputFrame */
    GArray *checks; /* of ScreenCheck */
} Recording;

/* For a game that was booted with the first of each of the settings' lists. `earlier` is a script
 * that comes before the frames, or NULL. */
Recording *recording_new(const char *path, bool is_test, Timing timing, const Game *game,
                         const Settings *settings, const char *earlier, GError **error);
void recording_free(Recording *recording);

/* Both are newly allocated. */
char *recording_lua(const Recording *recording);
char *recording_check_name(guint index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Recording, recording_free)
