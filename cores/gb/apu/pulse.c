#include "cores/gb/apu/pulse.h"

/* Step 0 is the low bit. */
static const uint8_t waveforms[] = {0x80, 0x81, 0xE1, 0x7E};

static uint32_t step_dots(const GbPulse *pulse) {
    return (GB_MAX_PERIOD + 1 - pulse->period) * GB_APU_CYCLE;
}

static void step(GbPulse *pulse, uint64_t steps) {
    pulse->position = (pulse->position + steps) % 8;
    pulse->high = waveforms[pulse->duty] >> pulse->position & 1;
}

void gb_pulse_trigger(GbPulse *pulse, uint64_t edge, bool was_playing) {
    /* A silent channel takes a cycle longer to start, and stays low until its first step. */
    uint32_t delay = (was_playing ? 1 : 2) * GB_APU_CYCLE;
    pulse->timer = (GbApuTimer){.next = edge + delay + step_dots(pulse)};
    pulse->high &= was_playing;
}

void gb_pulse_set_period(GbPulse *pulse, uint64_t now, uint16_t period) {
    pulse->period = period;
    if (gb_apu_timer_is_reloading(&pulse->timer, now))
        pulse->timer.next = pulse->timer.last + step_dots(pulse);
}

void gb_pulse_advance(GbPulse *pulse, uint64_t now) {
    uint64_t steps = gb_apu_timer_run(&pulse->timer, step_dots(pulse), now);
    if (steps > 0)
        step(pulse, steps);
}

void gb_pulse_play(GbPulse pulse, uint8_t volume, uint64_t until, GbVoice *voice) {
    for (uint64_t time = pulse.timer.next; time <= until; time += step_dots(&pulse)) {
        step(&pulse, 1);
        gb_voice_set(voice, time, pulse.high * volume);
    }
}
