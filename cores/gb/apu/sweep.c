#include "cores/gb/apu/sweep.h"

static unsigned next_period(GbSweep *sweep) {
    unsigned change = sweep->period >> sweep->shift;
    sweep->has_subtracted |= sweep->subtracts;
    return sweep->subtracts ? sweep->period - change : sweep->period + change;
}

static void reload_countdown(GbSweep *sweep) {
    sweep->countdown = sweep->pace ? sweep->pace : 8;
}

/* The period is shifted one place a cycle, and then added. */
static void begin_sum(GbSweep *sweep, uint64_t time) {
    sweep->check_at = time + (sweep->shift + 1) * GB_APU_CYCLE;
}

bool gb_sweep_write(GbSweep *sweep, uint8_t value) {
    sweep->pace = value >> 4 & 7;
    sweep->subtracts = value & 0x08;
    sweep->shift = value & 7;
    if (sweep->shift == 0)
        sweep->check_at = GB_APU_NEVER;
    /* A subtraction leaves a carry, which now reads as an overflow. */
    return sweep->subtracts || !sweep->has_subtracted;
}

void gb_sweep_trigger(GbSweep *sweep, uint64_t edge, uint16_t period, bool was_playing) {
    sweep->period = period;
    sweep->loaded_at = edge + 3 * GB_APU_CYCLE;
    sweep->enabled = sweep->pace != 0 || sweep->shift != 0;
    sweep->has_subtracted = sweep->subtracts && sweep->shift != 0;
    reload_countdown(sweep);
    sweep->check_at = GB_APU_NEVER;
    if (sweep->shift != 0)
        begin_sum(sweep, edge + (was_playing ? 1 : 2) * GB_APU_CYCLE);
}

bool gb_sweep_clock(GbSweep *sweep, uint64_t now) {
    if (!sweep->enabled || --sweep->countdown > 0)
        return false;
    reload_countdown(sweep);
    if (sweep->pace == 0 || now < sweep->loaded_at)
        return false;

    begin_sum(sweep, now);
    unsigned period = next_period(sweep);
    if (sweep->shift == 0 || period > GB_MAX_PERIOD)
        return false;
    sweep->period = period;
    return true;
}

bool gb_sweep_check(GbSweep *sweep) {
    sweep->check_at = GB_APU_NEVER;
    return next_period(sweep) <= GB_MAX_PERIOD;
}
