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

/* When a counter last ran out and was reloaded, and when it next will. */
typedef struct {
    uint64_t last, next;
} GbApuTimer;

/* Brings a timer up to `now`, and says how often it ran out on the way. */
static inline uint64_t gb_apu_timer_run(GbApuTimer *timer, uint32_t interval, uint64_t now) {
    if (now < timer->next)
        return 0;
    uint64_t late = now - timer->next;
    uint64_t times = late < interval ? 1 : late / interval + 1;
    timer->next += times * interval;
    timer->last = timer->next - interval;
    return times;
}

/* A reload lasts a cycle of the 1 MHz clock, and takes in a value that is written meanwhile. */
static inline bool gb_apu_timer_is_reloading(const GbApuTimer *timer, uint64_t now) {
    return timer->last != 0 && now - timer->last < GB_APU_CYCLE;
}
