#include "harness/result/twin_report.h"

#include <stdbool.h>

enum { FRAMES_TO_DIVERGE = 10 };

TwinReport twin_report_new(const char *core) {
    return (TwinReport){
        .core = g_strdup(core), .first_difference = NO_FRAME, .diverged_at = NO_FRAME};
}

void twin_report_clear(TwinReport *report) {
    g_clear_pointer(&report->core, g_free);
    g_clear_pointer(&report->stock_picture, g_free);
    g_clear_pointer(&report->twin_picture, g_free);
}

void twin_streak_end(TwinStreak *streak) {
    g_free(streak->stock_picture);
    g_free(streak->twin_picture);
    *streak = (TwinStreak){0};
}

static bool are_equal(const Image *first, const Image *second) {
    return first->width == second->width && first->height == second->height &&
           memcmp(first->pixels, second->pixels,
                  sizeof *first->pixels * first->width * first->height) == 0;
}

void twin_report_add(TwinReport *report, TwinStreak *streak, uint32_t frame, const Image *stock,
                     const Image *twin) {
    report->frames++;
    if (are_equal(stock, twin)) {
        report->agreed++;
        twin_streak_end(streak);
        return;
    }
    if (report->first_difference == NO_FRAME)
        report->first_difference = frame;
    if (report->diverged_at != NO_FRAME)
        return;
    if (streak->length == 0)
        *streak = (TwinStreak){0, frame, image_copy(stock), image_copy(twin)};
    if (++streak->length == FRAMES_TO_DIVERGE) {
        report->diverged_at = streak->first_frame;
        report->stock_picture = g_steal_pointer(&streak->stock_picture);
        report->twin_picture = g_steal_pointer(&streak->twin_picture);
    }
}
