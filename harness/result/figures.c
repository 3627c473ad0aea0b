#include "harness/result/figures.h"

#include <stdlib.h>

const char *const figure_names[FIGURE_COUNT + 1] = {
    "load", "busy",        "idle",    "vblank",           "vblank_left", "interrupt",
    "dma",  "raster_wait", "sprites", "sprites_per_line", "lag"};

double figure_of(const FrameFigures *frame, Figure figure) {
    switch (figure) {
    case FIGURE_LOAD: return 100.0 * (frame->total - frame->idle) / MAX(frame->total, 1);
    case FIGURE_BUSY: return frame->total - frame->idle;
    case FIGURE_IDLE: return frame->idle;
    case FIGURE_VBLANK: return frame->vblank;
    case FIGURE_VBLANK_LEFT: return (double)frame->vblank_length - frame->vblank;
    case FIGURE_INTERRUPT: return frame->interrupt;
    case FIGURE_DMA: return frame->dma;
    case FIGURE_RASTER_WAIT: return frame->raster_wait;
    case FIGURE_SPRITES: return frame->sprites;
    case FIGURE_SPRITES_PER_LINE: return frame->sprites_per_line;
    default: return frame->lag;
    }
}

bool figure_is_worse(Figure figure, double value, double other) {
    return figure == FIGURE_IDLE || figure == FIGURE_VBLANK_LEFT ? value < other : value > other;
}

Phrase figure_text(Figure figure, double value) {
    Phrase phrase;
    if (figure == FIGURE_LOAD)
        g_snprintf(phrase.text, sizeof phrase.text, "%.1f%%", value);
    else
        g_snprintf(phrase.text, sizeof phrase.text, "%s%s", value < 0 ? "-" : "",
                   text_number((uint64_t)(ABS(value) + 0.5)).text);
    return phrase;
}

bool frame_has_figure(const FrameFigures *frame, Figure figure) {
    return frame->counts && figure_is_known(frame, figure, true) &&
           (figure != FIGURE_VBLANK_LEFT || frame->vblank_length);
}

static int compare_values(const void *first, const void *second) {
    double a = *(const double *)first;
    double b = *(const double *)second;
    return (a > b) - (a < b);
}

static FigureSummary summarise(const Stats *stats, Figure figure) {
    FigureSummary summary = {0};
    g_autofree double *values = g_new(double, stats->frame_count + 1);
    size_t count = 0;
    for (size_t i = 0; i < stats->frame_count; i++) {
        if (!frame_has_figure(&stats->frames[i], figure))
            continue;
        double value = values[count++] = figure_of(&stats->frames[i], figure);
        summary.mean += value;
        if (count == 1 || figure_is_worse(figure, value, summary.worst)) {
            summary.worst = value;
            summary.worst_frame = stats->frames[i].frame;
        }
    }
    if (!count)
        return summary;
    qsort(values, count, sizeof *values, compare_values);
    size_t worse_ones = count / 100;
    summary.percentile_99 =
        values[figure_is_worse(figure, 0, 1) ? worse_ones : count - 1 - worse_ones];
    summary.mean /= (double)count;
    summary.is_known = true;
    return summary;
}

Stats stats_summarise(const GArray *frames, bool has_wait) {
    Stats stats = {.frames = (const FrameFigures *)(const void *)frames->data,
                   .frame_count = frames->len,
                   .has_wait = has_wait};
    for (size_t i = 0; i < stats.frame_count; i++) {
        stats.counted_frames += stats.frames[i].counts;
        if (!stats.frames[i].hides_its_wait)
            stats.lag_frames += stats.frames[i].lag;
        else if (!stats.unknown_frames++)
            stats.first_unknown_frame = stats.frames[i].frame;
    }
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++)
        if (has_wait || !figure_needs_wait(figure))
            stats.figures[figure] = summarise(&stats, figure);
    return stats;
}
