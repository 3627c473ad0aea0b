#include "harness/result/frame_log.h"

FrameLog *frame_log_copy(const FrameLog *log) {
    FrameLog *copy = g_rc_box_new(FrameLog);
    *copy = *log;
    copy->stretches = g_memdup2(log->stretches, log->stretch_count * sizeof(Stretch));
    copy->video_events = g_memdup2(log->video_events, log->video_event_count * sizeof(VideoEvent));
    copy->calls = g_memdup2(log->calls, log->call_count * sizeof(CallEvent));
    return copy;
}

static void clear_copy(void *data) {
    FrameLog *copy = data;
    g_free((void *)copy->stretches);
    g_free((void *)copy->video_events);
    g_free((void *)copy->calls);
}

void frame_log_hold(FrameLog **holder, FrameLog *copy) {
    if (*holder == copy)
        return;
    if (copy)
        (void)g_rc_box_acquire(copy);
    if (*holder)
        g_rc_box_release_full(*holder, clear_copy);
    *holder = copy;
}

void frame_log_keep(FrameLog **holder, const FrameLog *log, FrameLog **copy) {
    if (!*copy)
        *copy = frame_log_copy(log);
    frame_log_hold(holder, *copy);
}
