#include "cores/synth.h"

#include <string.h>

/* What the capacitor leaves of the level after one sample: a high-pass filter at 28 Hz. */
static const float retention = 0.99634F;
/* Too small to hear, but keeps silence from decaying into denormal numbers, which are slow. */
static const float floor_level = 1e-6F;

static int16_t clip(float level) {
    level = level < INT16_MAX ? level : INT16_MAX;
    return (int16_t)(level > INT16_MIN ? level : INT16_MIN);
}

void synth_emit(Synth *synth, size_t count, Output *output) {
    float left = synth->level[0] + floor_level;
    float right = synth->level[1] + floor_level;
    size_t filled = output->sample_count;
    for (size_t i = 0; i < count && filled < MAX_FRAME_SAMPLES; i++, filled++) {
        left = left * retention + synth->changes[i][0];
        right = right * retention + synth->changes[i][1];
        output->samples[2 * filled] = clip(left);
        output->samples[2 * filled + 1] = clip(right);
    }
    output->sample_count = filled;
    synth->level[0] = left;
    synth->level[1] = right;

    memmove(synth->changes, synth->changes + count, SYNTH_TAPS * sizeof *synth->changes);
    memset(synth->changes + SYNTH_TAPS, 0, count * sizeof *synth->changes);
}
