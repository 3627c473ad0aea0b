/* How well a stock core's pictures agreed with those of its twin. */
#pragma once

#include "harness/image/image.h"

enum { NO_FRAME = -1 };

typedef struct {
    char *core; /* "SameBoy 1.0.4" */
    uint32_t frames, agreed;
    int64_t first_difference; /* or NO_FRAME */
    int64_t diverged_at;      /* the first of ten differing frames in a row, or NO_FRAME */
    Image *stock_picture, *twin_picture; /* of that frame */
} TwinReport;

/* Differing frames in a row, with the first of them, in case they come to ten. */
typedef struct {
    uint32_t length, first_frame;
    Image *stock_picture, *twin_picture;
} TwinStreak;

TwinReport twin_report_new(const char *core);
void twin_report_clear(TwinReport *report);

void twin_report_add(TwinReport *report, TwinStreak *streak, uint32_t frame, const Image *stock,
                     const Image *twin);
void twin_streak_end(TwinStreak *streak);
