/* Brings a core's sound to SAMPLE_RATE: each new sample is the mean over the time that it lasts. */
#pragma once

#include "harness/machine/machine.h"

typedef struct {
    double rate;
    double filled; /* of the sample in the making, in the core's samples */
    double left, right;
} Resampler;

/* Takes `count` pairs, and appends StereoSamples. */
void resample(Resampler *resampler, const int16_t *pairs, size_t count, GArray *sound);
