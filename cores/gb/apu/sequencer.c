/* The passing of time: the 512 Hz sequencer, and what it does to the channels. */
#include "cores/gb/apu/internal.h"

void gb_apu_sync_channel(GbApu *apu, GbChannelId id) {
    if (!apu->channels[id].playing)
        return;
    if (id == GB_WAVE)
        gb_wave_advance(&apu->wave, apu->time);
    else if (id == GB_NOISE)
        gb_noise_advance(&apu->noise, apu->time);
    else
        gb_pulse_advance(&apu->pulses[id], apu->time);
}

void gb_apu_stop_channel(GbApu *apu, GbChannelId id) {
    gb_apu_sync_channel(apu, id);
    apu->channels[id].playing = false;
    apu->channels[id].envelope.running = false;
    if (id == GB_PULSE_1)
        apu->sweep.enabled = false;
}

uint8_t gb_apu_channel_output(GbApu *apu, GbChannelId id) {
    if (!apu->channels[id].playing)
        return 0;
    gb_apu_sync_channel(apu, id);
    if (id == GB_WAVE)
        return gb_wave_output(&apu->wave);
    bool high = id == GB_NOISE ? gb_noise_is_high(&apu->noise) : apu->pulses[id].high;
    return high ? apu->channels[id].envelope.volume : 0;
}

static bool length_is_running(const GbChannel *channel) {
    return channel->length_enabled && channel->length > 0;
}

void gb_apu_clock_length(GbApu *apu, GbChannelId id) {
    if (length_is_running(&apu->channels[id]) && --apu->channels[id].length == 0)
        gb_apu_stop_channel(apu, id);
}

static void tick(GbApu *apu) {
    apu->ticks = (apu->ticks + 1) % 8;
    for (GbChannelId id = 0; id < GB_CHANNELS; id++) {
        /* An envelope's countdown runs out a tick before its volume moves. One that was left at 0
         * by a pace of 0 has run out already, and so moves on the first even tick. */
        if (apu->ticks % 2 == 0)
            gb_envelope_step(&apu->channels[id].envelope);
        else
            gb_apu_clock_length(apu, id);
        if (apu->ticks == 7)
            gb_envelope_count_down(&apu->channels[id].envelope);
    }
    if (apu->ticks % 4 == 3 && gb_sweep_clock(&apu->sweep, apu->time)) {
        gb_apu_sync_channel(apu, GB_PULSE_1);
        gb_pulse_set_period(&apu->pulses[GB_PULSE_1], apu->time, apu->sweep.period);
    }
}

static bool ticks_matter(const GbApu *apu) {
    for (GbChannelId id = 0; id < GB_CHANNELS; id++) {
        const GbChannel *channel = &apu->channels[id];
        if (length_is_running(channel) || gb_envelope_is_moving(&channel->envelope))
            return true;
    }
    return apu->sweep.enabled;
}

static uint64_t earlier(uint64_t one, uint64_t other) {
    return one < other ? one : other;
}

void gb_apu_catch_up(GbApu *apu, uint64_t now, Output *output) {
    bool listening = output && output->samples;
    while (apu->time < now) {
        if (!listening && apu->ticker.next <= now && !ticks_matter(apu))
            apu->ticks = (apu->ticks + gb_apu_timer_run(&apu->ticker, GB_APU_TICK, now)) % 8;

        uint64_t until = earlier(now, earlier(apu->ticker.next, apu->sweep.check_at));
        if (listening)
            gb_apu_mix(apu, until, output);
        apu->time = until;

        if (until == apu->sweep.check_at && !gb_sweep_check(&apu->sweep))
            gb_apu_stop_channel(apu, GB_PULSE_1);
        if (gb_apu_timer_run(&apu->ticker, GB_APU_TICK, until))
            tick(apu);
    }
}

void gb_apu_reset_divider(GbApu *apu, uint64_t now, Output *output) {
    /* At double speed the next bit up is used, so the ticks are as far apart at either. */
    gb_apu_catch_up(apu, now, output);
    if (gb_apu_divider_bit(apu))
        tick(apu);
    apu->ticker.next = now + GB_APU_TICK;
}
