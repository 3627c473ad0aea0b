/* The waveform of channel 3: 32 samples of four bits, from its own RAM. */
#pragma once

#include "cores/gb/apu/mixer.h"

enum { GB_WAVE_RAM = 0xFF30, GB_WAVE_BYTES = 16 };

typedef struct {
    GbApuTimer timer;
    uint16_t period;
    uint8_t level; /* NR32: silent, whole, half or quarter */
    uint8_t position;
    uint8_t buffer; /* the byte last read */
    uint8_t ram[GB_WAVE_BYTES];
} GbWave;

void gb_wave_trigger(GbWave *wave, uint64_t now, Model model, bool was_playing);
void gb_wave_advance(GbWave *wave, uint64_t now);
uint8_t gb_wave_output(const GbWave *wave);
void gb_wave_play(GbWave wave, uint64_t until, GbVoice *voice);

/* The byte that the CPU reaches while the channel plays, whatever it addresses; NULL for none. */
uint8_t *gb_wave_busy_byte(GbWave *wave, uint64_t now, Model model);
