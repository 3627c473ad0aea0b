/* A player at the window: runs the recorder at the console's pace, and as the controls say. */
#pragma once

#include "harness/record/recorder.h"
#include "harness/report/terminal.h"
#include "harness/support/process.h"

typedef enum { START_RUNNING, START_PAUSED, START_ON_BUTTON } Start;

/* Until the player quits. Findings go to the window and the terminal as they happen. */
bool record_session(Recorder *recorder, Process *window, Terminal *terminal, Start start,
                    GError **error);
