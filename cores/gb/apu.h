/* The Game Boy's sound chip: two pulse channels, a wave channel and a noise channel.
 *
 * It knows nothing of the rest of the console. Time is in dots (4,194,304 a second at either CPU
 * speed) and never goes back; each call first catches up to `now`. Its sequencer is stepped by a
 * bit of the divider, whose edges it works out from the phase last given.
 *
 * It is lazy. A waveform's place is worked out by division when a register needs it, and samples
 * are made from copies of the waveforms, so listening cannot change what the ROM sees.
 *
 * Not emulated: the cartridge's sound input (VIN), the slow fade of a DAC that is switched off, and
 * the ways in which chips other than the CGB-E take a write to NRx2 during a note. */
#pragma once

#include "cores/core.h"
#include "cores/gb/apu/envelope.h"
#include "cores/gb/apu/mixer.h"
#include "cores/gb/apu/noise.h"
#include "cores/gb/apu/pulse.h"
#include "cores/gb/apu/sweep.h"
#include "cores/gb/apu/wave.h"

/* What every channel has, whatever its waveform. */
typedef struct {
    bool playing, dac_on;
    bool length_enabled;
    uint16_t length;     /* 256ths of a second left */
    GbEnvelope envelope; /* the wave channel's is never started */
} GbChannel;

typedef struct {
    uint64_t time;
    GbApuTimer ticker; /* of the sequencer: runs out when the divider's bit falls */
    Model model;
    bool powered;
    uint8_t ticks;       /* since the power came on, modulo 8 */
    uint8_t clock_phase; /* the time at which it came on, modulo 8: the slower clocks start there */
    uint8_t registers[GB_NR52 - GB_NR10]; /* as written */
    GbChannel channels[GB_CHANNELS];
    GbPulse pulses[2];
    GbSweep sweep;
    GbWave wave;
    GbNoise noise;
    GbMixer mixer;
} GbApu;

/* The state that the boot ROM leaves. `divider` is the timer's 16-bit counter, with DIV on top. */
void gb_apu_power_on(GbApu *apu, Model model, uint64_t now, uint16_t divider);

/* Makes samples only if `output` has room for them. What the ROM sees is the same either way. */
void gb_apu_catch_up(GbApu *apu, uint64_t now, Output *output);

/* $FF10-$FF3F, and on a CGB $FF76-$FF77. A read changes nothing that the ROM could notice. */
uint8_t gb_apu_read(GbApu *apu, uint64_t now, Output *output, uint16_t address);
void gb_apu_write(GbApu *apu, uint64_t now, Output *output, uint16_t address, uint8_t value);

/* The divider has been set to 0, by a write to DIV or by STOP. */
void gb_apu_reset_divider(GbApu *apu, uint64_t now, Output *output);
