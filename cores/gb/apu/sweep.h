/* Channel 1's period sweep, set by NR10. */
#pragma once

#include "cores/gb/apu/common.h"

typedef struct {
    uint64_t loaded_at; /* when the last trigger's period reaches the adder */
    uint64_t check_at;  /* when the sum under way is complete, or GB_APU_NEVER */
    uint16_t period;    /* its own copy, which writes to NR13 and NR14 do not reach */
    uint8_t pace, shift;
    bool subtracts;
    uint8_t countdown; /* 128ths of a second until the next step */
    bool enabled;
    bool has_subtracted; /* since the trigger */
} GbSweep;

/* False if the write stops the channel. */
bool gb_sweep_write(GbSweep *sweep, uint8_t value);
void gb_sweep_trigger(GbSweep *sweep, uint64_t edge, uint16_t period, bool was_playing);
/* At 128 Hz. True if the channel is to take the sweep's period. */
bool gb_sweep_clock(GbSweep *sweep, uint64_t now);
/* At `check_at`. False if the next step would overflow, which stops the channel. */
bool gb_sweep_check(GbSweep *sweep);
