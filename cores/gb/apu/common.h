/* What the parts of the sound chip share: their names, and their way of counting time. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum { GB_PULSE_1, GB_PULSE_2, GB_WAVE, GB_NOISE, GB_CHANNELS } GbChannelId;

/* From NR10 on, each channel has five addresses. */
enum { GB_NR10 = 0xFF10, GB_NR50 = 0xFF24, GB_NR51, GB_NR52 };

enum {
    GB_APU_CYCLE = 4,   /* dots in a cycle of the 1 MHz clock */
    GB_APU_TICK = 8192, /* dots between ticks of the sequencer */
    GB_MAX_PERIOD = 0x7FF
};

#define GB_APU_NEVER UINT64_MAX

/* How often a timer has run out by `now`. Moves `next` to the first time after that. */
static inline uint64_t gb_apu_steps_due(uint64_t *next, uint32_t interval, uint64_t now) {
    if (now < *next)
        return 0;
    uint64_t late = now - *next;
    uint64_t steps = late < interval ? 1 : late / interval + 1;
    *next += steps * interval;
    return steps;
}
