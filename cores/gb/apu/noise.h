/* The waveform of channel 4. A timer clocks a 14-bit counter, and each rise of one of the counter's
 * bits clocks a shift register with feedback. */
#pragma once

#include "cores/gb/apu/mixer.h"

typedef struct {
    GbApuTimer timer;
    uint64_t shifts_owed; /* made only when somebody looks, and most notes end unseen */
    uint16_t counter;
    uint16_t bits;
    uint8_t divisor, counter_bit; /* NR43 */
    bool narrow;                  /* 7 bits rather than 15 */
} GbNoise;

/* `edge` and `slow_edge` are the first edges of the 1 MHz and 512 kHz clocks from the write on. */
void gb_noise_trigger(GbNoise *noise, uint64_t edge, uint64_t slow_edge);
void gb_noise_write(GbNoise *noise, uint64_t edge, uint64_t slow_edge, uint8_t value);
void gb_noise_advance(GbNoise *noise, uint64_t now);
bool gb_noise_is_high(GbNoise *noise);
/* Needs the shifts that are owed to have been made, as gb_noise_is_high does. */
void gb_noise_play(GbNoise noise, uint8_t volume, uint64_t until, GbVoice *voice);
