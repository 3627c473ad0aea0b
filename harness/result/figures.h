/* What each frame cost, and the mean and the worst over many. */
#pragma once

#include "harness/support/text.h"

/* A game that shows no wait for this many frames more likely has one that is not recognised. */
enum { LONGEST_LAG = 60 };

/* A frame runs from one start of VBlank to the next. Times are in CPU cycles. */
typedef struct {
    uint32_t frame;
    uint32_t total, idle;                 /* the rest is busy */
    uint32_t interrupt, dma, raster_wait; /* parts of what is busy, which may overlap */
    uint32_t vblank, vblank_length;       /* used, and available; both 0 if it had no VBlank */
    uint16_t sprites;
    uint8_t sprites_per_line;
    bool lag;
    bool counts;         /* the screen was on, and no routine was called from outside */
    bool hides_its_wait; /* it is one of LONGEST_LAG such frames or more; may be set later */
} FrameFigures;

typedef enum {
    FIGURE_LOAD, /* busy, as a percentage of the total */
    FIGURE_BUSY,
    FIGURE_IDLE,
    FIGURE_VBLANK,
    FIGURE_VBLANK_LEFT, /* negative after an overrun */
    FIGURE_INTERRUPT,
    FIGURE_DMA,
    FIGURE_RASTER_WAIT,
    FIGURE_SPRITES,
    FIGURE_SPRITES_PER_LINE,
    FIGURE_LAG, /* 0 or 1 */
    FIGURE_COUNT
} Figure;

/* As JSON, CSV and Lua spell them. Ends with NULL. */
extern const char *const figure_names[FIGURE_COUNT + 1];

double figure_of(const FrameFigures *frame, Figure figure);
/* Whether the first value is worse than the second: more, or for what is to spare, less. */
bool figure_is_worse(Figure figure, double value, double other);
/* "1,702", "-12" or "37.5%" */
Phrase figure_text(Figure figure, double value);
/* Whether it counts, and has the VBlank or the wait that the figure needs. */
bool frame_has_figure(const FrameFigures *frame, Figure figure);

/* Without a wait that it recognises, the meter cannot tell work from waiting. */
static inline bool figure_needs_wait(Figure figure) {
    return figure <= FIGURE_IDLE || figure == FIGURE_LAG;
}

static inline bool figure_is_known(const FrameFigures *frame, Figure figure, bool has_wait) {
    return !figure_needs_wait(figure) || (has_wait && !frame->hides_its_wait);
}

typedef struct {
    bool is_known;
    double mean, percentile_99, worst;
    uint32_t worst_frame; /* the first, if several are as bad */
} FigureSummary;

typedef struct {
    const FrameFigures *frames; /* borrowed; every frame, whether or not it counts */
    size_t frame_count;
    bool has_wait;
    /* The rest is over the frames that count. */
    uint32_t counted_frames, lag_frames;
    uint32_t unknown_frames, first_unknown_frame; /* those that hide their wait */
    FigureSummary figures[FIGURE_COUNT];
} Stats;

/* Takes an array of FrameFigures. */
Stats stats_summarise(const GArray *frames, bool has_wait);
