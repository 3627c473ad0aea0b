#include "harness/profile/profiler.h"

Profiler *profiler_new(Core *core, const Console *console, const Symbols *symbols, Meter *meter,
                       ProfilerOptions options) {
    Profiler *profiler = g_new(Profiler, 1);
    *profiler = (Profiler){.profile = profile_new(), .meter = meter, .options = options};
    profiler->places = places_new(profiler->profile, symbols, options.idle);
    profiler->tracker = tracker_new(core, console, meter, profiler->places);
    meter_log_video(meter);
    return profiler;
}

void profiler_free(Profiler *profiler) {
    profiler_forget_frames(profiler);
    tracker_free(profiler->tracker);
    places_free(profiler->places);
    profile_free(profiler->profile);
    g_free(profiler);
}

void profiler_take(Profiler *profiler, const Fact *fact) {
    bool is_step = STEP_FACTS & FACT_BIT(fact->kind);
    if (is_step && *profiler->options.idle)
        tracker_note_named_wait(profiler->tracker, fact);
    if (METER_FACTS & FACT_BIT(fact->kind))
        meter_take(profiler->meter, fact);
    if (is_step)
        tracker_take(profiler->tracker, fact);
}

static void keep_if_worst(FrameLog **worst, Figure figure, const FrameLog *log, FrameLog **copy) {
    if (frame_has_figure(&log->figures, figure) &&
        (!*worst || figure_is_worse(figure, figure_of(&log->figures, figure),
                                    figure_of(&(*worst)->figures, figure))))
        frame_log_keep(worst, log, copy);
}

void profiler_finish_frame(Profiler *profiler) {
    const ProfilerOptions *options = &profiler->options;
    FrameLog log = tracker_finish_frame(profiler->tracker);
    FrameLog *copy = NULL;
    if (log.figures.counts || options->takes_every_frame)
        profile_add_frame(profiler->profile, &log, &copy);
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++) {
        FrameLog **worst = &profiler->worst[figure];
        /* Frames that look like lag may turn out to be unknown. */
        if (log.frames_without_wait == 1)
            frame_log_hold(&profiler->worst_at_last_wait[figure], *worst);
        keep_if_worst(worst, figure, &log, &copy);
        if (!figure_is_known(&log.figures, figure, true))
            frame_log_hold(worst, profiler->worst_at_last_wait[figure]);
    }
    frame_log_hold(&copy, NULL);
    if (options->on_frame)
        options->on_frame(profiler->profile, &log, options->data);
}

void profiler_forget_frames(Profiler *profiler) {
    profile_forget_costs(profiler->profile);
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++) {
        frame_log_hold(&profiler->worst[figure], NULL);
        frame_log_hold(&profiler->worst_at_last_wait[figure], NULL);
    }
}
