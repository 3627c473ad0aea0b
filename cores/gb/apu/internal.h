/* What the sequencer, the registers and the mixer ask of each other. */
#pragma once

#include "cores/gb/apu.h"

/* Brings a channel's waveform up to the chip's time. Due before it is read or a setting changes. */
void gb_apu_sync_channel(GbApu *apu, GbChannelId id);
void gb_apu_stop_channel(GbApu *apu, GbChannelId id);
/* What a channel gives its DAC: 0 to 15. */
uint8_t gb_apu_channel_output(GbApu *apu, GbChannelId id);
void gb_apu_clock_length(GbApu *apu, GbChannelId id);

/* Whether the divider's bit that ticks the sequencer is set. */
static inline bool gb_apu_divider_bit(const GbApu *apu) {
    return apu->ticker.next - apu->time <= GB_APU_TICK / 2;
}

/* Makes the samples from the chip's time on, up to the next tick at most. */
void gb_apu_mix(GbApu *apu, uint64_t until, Output *output);
