/* Keeps a game, its recording and the recording's files in step. */
#pragma once

#include "harness/record/history.h"
#include "harness/record/live_file.h"
#include "harness/record/recording.h"
#include "harness/script/project.h"

typedef struct {
    Project *project; /* the one that the recording lies in, which need not be the ROM's */
    Game *game;
    Recording *recording;
    LiveFile *file;
    History *history;
    bool never_rewinds; /* so the history need hold only the start */
} Recorder;

void recorder_clear(Recorder *recorder);

bool recorder_play(Recorder *recorder, InputFrame frame, GError **error);
/* Takes back so many frames, or all that there are, with their checks. */
bool recorder_rewind(Recorder *recorder, guint frames, GError **error);
/* Adds a check of the last frame, unless it has one; for a test, writes its golden. */
bool recorder_check_screen(Recorder *recorder, GError **error);
bool recorder_save(Recorder *recorder, GError **error);

/* For timing by reads. Frames on which the game did not read the pad are given the buttons of the
 * next read, so that they vanish from the Lua. That is kept only if a replay ends the same. */
bool recorder_drop_unread_frames(Recorder *recorder, bool *dropped, GError **error);

/* Where the golden of a test's check goes. Newly allocated. */
char *recorder_golden_path(const Recorder *recorder, guint check);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Recorder, recorder_clear)
