/* One frame in full: what ran on every cycle, and where video memory was written. */
#pragma once

#include "cores/probe.h"
#include "harness/result/figures.h"

typedef enum {
    ACTIVITY_WORK,
    ACTIVITY_IDLE,
    ACTIVITY_RASTER_WAIT,    /* for STAT or sprite 0 */
    ACTIVITY_DMA,            /* stalled by a transfer that this code started */
    ACTIVITY_BACKGROUND_DMA, /* stalled by HBlank DMA or by a sample's fetch */
} Activity;

/* Lasts until the next one starts. Cycles count from power-on. */
typedef struct {
    uint64_t start;
    uint32_t node; /* of the call tree */
    uint8_t activity;
    uint8_t interrupt_depth;
} Stretch;

typedef enum { VIDEO_WRITE, VIDEO_LOST_WRITE, VIDEO_DMA } VideoEventKind;

typedef struct {
    uint64_t start;
    uint32_t cycles;
    VideoEventKind kind;
} VideoEvent;

/* A call that has begun, or one that has ended and what it cost. */
typedef struct {
    uint32_t node;
    int64_t cycles;
} CallEvent;

enum { CALL_BEGUN = -1 };

typedef struct {
    FrameFigures figures;
    Moment start;
    uint32_t frames_without_wait; /* that have ended since the last wait, this one too */
    const Stretch *stretches;     /* the first begins at the start; the last ends with the frame */
    const VideoEvent *video_events;
    const CallEvent *calls;
    size_t stretch_count, video_event_count, call_count;
} FrameLog;

static inline uint64_t frame_log_stretch_end(const FrameLog *log, size_t index) {
    return index + 1 < log->stretch_count ? log->stretches[index + 1].start
                                          : log->start.cycle + log->figures.total;
}

/* A copy that owns its arrays, and is shared by counting references. */
FrameLog *frame_log_copy(const FrameLog *log);
/* Releases the copy that `holder` has, if any, and makes it hold this one; which may be NULL. */
void frame_log_hold(FrameLog **holder, FrameLog *copy);
/* Makes `holder` hold a copy of the log: that which `copy` holds, made now if it is NULL. */
void frame_log_keep(FrameLog **holder, const FrameLog *log, FrameLog **copy);
