/* The waveform of channels 1 and 2: eight steps, each high or low. */
#pragma once

#include "cores/gb/apu/mixer.h"

typedef struct {
    GbApuTimer timer;
    uint16_t period; /* NRx3 and NRx4: the timer counts up from here */
    uint8_t duty;
    uint8_t position; /* only switching the chip off resets it */
    bool high;        /* latched at each step, so a new duty waits for the next */
} GbPulse;

/* `edge` is the first edge of the 1 MHz clock that sees the write. */
void gb_pulse_trigger(GbPulse *pulse, uint64_t edge, bool was_playing);
void gb_pulse_set_period(GbPulse *pulse, uint64_t now, uint16_t period);
void gb_pulse_advance(GbPulse *pulse, uint64_t now);
void gb_pulse_play(GbPulse pulse, uint8_t volume, uint64_t until, GbVoice *voice);
