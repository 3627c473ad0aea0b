/* The analogue side: four DACs, panned by NR51 and scaled by NR50 into left and right. */
#pragma once

#include "cores/gb/apu/common.h"
#include "cores/synth.h"

typedef struct {
    Synth synth;
    uint64_t time;                /* up to which samples have been made */
    float levels[GB_CHANNELS][2]; /* what each channel then added to left and right */
} GbMixer;

/* A channel's way into the mixer, for a stretch of time in which no setting changes. */
typedef struct {
    Synth *synth;
    uint64_t origin; /* of the synth's positions */
    float gain[2];   /* of one digital step */
    int digital;     /* 0 to 15 */
} GbVoice;

/* A dot, in the synth's units. The division leaves nothing over. */
enum { GB_DOT_LENGTH = SAMPLE_RATE / (4194304 / SYNTH_SAMPLE) };

static inline void gb_voice_set(GbVoice *voice, uint64_t time, int digital) {
    if (digital == voice->digital)
        return;
    float change = (float)(digital - voice->digital);
    voice->digital = digital;
    synth_step(voice->synth, (uint32_t)(time * GB_DOT_LENGTH - voice->origin),
               change * voice->gain[0], change * voice->gain[1]);
}
