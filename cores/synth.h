/* Turns a sound chip's stepped output into 48 kHz stereo. Each step is smoothed over four samples,
 * which keeps its high harmonics from folding back as false notes, and DC drains away as it does
 * through a console's output capacitor. The cost is per step and per sample, not per chip cycle. */
#pragma once

#include "cores/core.h"

enum {
    SYNTH_SPAN = 128,      /* the most samples that may pass between two calls of synth_emit */
    SYNTH_SAMPLE = 1 << 15 /* the length of a sample, in the units of a step's position */
};

enum { SYNTH_TAPS = 4 };

typedef struct {
    float changes[SYNTH_SPAN + SYNTH_TAPS][2]; /* from each sample to come to the next */
    float level[2];
} Synth;

/* Adds a step of the given heights. Position 0 is the first sample not yet emitted. */
static inline void synth_step(Synth *synth, uint32_t position, float left, float right) {
    /* A cubic B-spline. */
    float late = (float)(position % SYNTH_SAMPLE) / SYNTH_SAMPLE;
    float early = 1 - late;
    float weights[SYNTH_TAPS] = {
        early * early * early * (1.0F / 6),
        late * late * (late / 2 - 1) + 2.0F / 3,
        early * early * (early / 2 - 1) + 2.0F / 3,
        late * late * late * (1.0F / 6),
    };
    float(*changes)[2] = &synth->changes[position / SYNTH_SAMPLE];
    for (int tap = 0; tap < SYNTH_TAPS; tap++) {
        changes[tap][0] += left * weights[tap];
        changes[tap][1] += right * weights[tap];
    }
}

/* Finishes `count` samples, after which no step may lie, and appends as many as `output` holds. */
void synth_emit(Synth *synth, size_t count, Output *output);
