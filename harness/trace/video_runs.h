/* Runs of video accesses. A run ends at a return from its interrupt, an idle wait or a STAT wait.
 *
 * Each level of interrupt has a run of its own, so a handler that lands inside a run neither
 * ends it nor joins it. */
#pragma once

#include "cores/probe.h"

enum { RUN_LEVELS = 4 };

typedef struct {
    bool active;
    bool began_in_vblank;
    uint8_t vblanks_outlived;
    uint64_t number;      /* tells it from every other run; never 0 */
    uint64_t deadline;    /* the cycle on which its VBlank ended; 0 until then */
    uint64_t last_access; /* a cycle */
} VideoRun;

typedef struct {
    VideoRun levels[RUN_LEVELS];
    uint64_t started;
} VideoRuns;

static inline unsigned video_run_level(const Fact *fact) {
    return fact->stack->interrupt_depth < RUN_LEVELS ? fact->stack->interrupt_depth
                                                     : RUN_LEVELS - 1;
}

/* Counts the fact as a video access, and returns the run that it belongs to. */
const VideoRun *video_runs_extend(VideoRuns *runs, const Fact *fact, Period period);

/* Ends the run of the code that is running. */
void video_runs_end(VideoRuns *runs, const Fact *fact);

/* Takes the facts that end a run or its VBlank, and ignores the rest. */
void video_runs_follow(VideoRuns *runs, const Fact *fact);
