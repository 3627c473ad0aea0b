/* Cycles per function over many frames, and the worst frame by each figure in full. */
#pragma once

#include "harness/profile/tracker.h"

typedef struct {
    const char *const *idle; /* symbols of waits; ends with NULL, and must outlive the profiler */
    bool takes_every_frame;  /* and not only those that count toward the figures */
    /* Called for each frame, unless it is NULL. */
    void (*on_frame)(const Profile *profile, const FrameLog *log, void *data);
    void *data;
} ProfilerOptions;

typedef struct {
    Profile *profile;
    FrameLog *worst[FIGURE_COUNT]; /* NULL until a frame has that figure */
    Tracker *tracker;
    /* The rest is for profiler.c alone. */
    FrameLog *worst_at_last_wait[FIGURE_COUNT];
    Meter *meter;
    Places *places;
    ProfilerOptions options;
} Profiler;

/* Call tracker_restart() next. */
Profiler *profiler_new(Core *core, const Console *console, const Symbols *symbols, Meter *meter,
                       ProfilerOptions options);
void profiler_free(Profiler *profiler);

/* These two stand in for the meter's own. The first takes METER_FACTS and STEP_FACTS. */
void profiler_take(Profiler *profiler, const Fact *fact);
void profiler_finish_frame(Profiler *profiler);

void profiler_forget_frames(Profiler *profiler);
