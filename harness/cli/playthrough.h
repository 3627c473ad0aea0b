/* One ROM played from power-on as the settings say, for `lint`, `profile` and `shot`. */
#pragma once

#include "harness/cli/command.h"
#include "harness/result/lint_result.h"
#include "harness/script/game.h"

typedef struct {
    Project *project;
    Program *program;
    Terminal *terminal;
    const char *script; /* or NULL */
    bool plays_pattern;
    Observations *observations;
    Image *last_picture; /* kept if the settings have no checks */
    /* If set, is given each game before it plays. */
    bool (*prepare)(Game *game, void *data, GError **error);
    void *data;
    Game *game; /* the last that played */
} Playthrough;

/* Loads the project and the ROM. */
bool playthrough_open(Playthrough *playthrough, Invocation *invocation, GError **error);
/* The same, for one run with no checks, which plays the pattern only if asked to. */
bool playthrough_open_once(Playthrough *playthrough, Invocation *invocation, GError **error);
void playthrough_clear(Playthrough *playthrough);

/* Plays the combinations that fit the ROM, up to `most`. Fails if none does. What was seen before a
 * failure is kept. */
bool playthrough_run(Playthrough *playthrough, guint most, GError **error);
/* Writes and frees a file that was made of the first run, and says so. */
bool playthrough_save(const Playthrough *playthrough, Invocation *invocation, Option option,
                      GBytes *file, GError **error);
LintResult playthrough_result(const Playthrough *playthrough);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Playthrough, playthrough_clear)
