#include "cores/gb/apu/wave.h"

#include <string.h>

/* This channel's timer runs at 2 MHz. */
enum { WAVE_CYCLE = GB_APU_CYCLE / 2, START_DELAY = 3 * WAVE_CYCLE };

static uint32_t step_dots(const GbWave *wave) {
    return (GB_MAX_PERIOD + 1 - wave->period) * WAVE_CYCLE;
}

static void step(GbWave *wave, uint64_t steps) {
    wave->position = (wave->position + steps) % (2 * sizeof wave->ram);
    wave->buffer = wave->ram[wave->position / 2];
}

/* A trigger moves the address to 0 in the middle of a read, and the row being read lands there. */
static void corrupt_ram(GbWave *wave) {
    unsigned index = (wave->position + 1U) / 2 % GB_WAVE_BYTES;
    if (index < 4)
        wave->ram[0] = wave->ram[index];
    else
        memcpy(wave->ram, &wave->ram[index & ~3U], 4);
}

void gb_wave_trigger(GbWave *wave, uint64_t now, Model model, bool was_playing) {
    if (model == MODEL_DMG && was_playing && wave->timer.next == now + WAVE_CYCLE)
        corrupt_ram(wave);
    /* The buffer is not refilled, so sample 0 is skipped the first time round. */
    wave->position = 0;
    wave->timer.next = now + START_DELAY + step_dots(wave);
}

void gb_wave_advance(GbWave *wave, uint64_t now) {
    uint64_t steps = gb_apu_timer_run(&wave->timer, step_dots(wave), now);
    if (steps > 0)
        step(wave, steps);
}

uint8_t gb_wave_output(const GbWave *wave) {
    uint8_t sample = wave->position % 2 ? wave->buffer & 0x0F : wave->buffer >> 4;
    return wave->level ? sample >> (wave->level - 1) : 0;
}

void gb_wave_play(GbWave wave, uint64_t until, GbVoice *voice) {
    if (wave.level == 0)
        return;
    for (uint64_t time = wave.timer.next; time <= until; time += step_dots(&wave)) {
        step(&wave, 1);
        gb_voice_set(voice, time, gb_wave_output(&wave));
    }
}

uint8_t *gb_wave_busy_byte(GbWave *wave, uint64_t now, Model model) {
    /* The DMG's RAM is selected only during the channel's own read. The AGB's is out of reach. */
    bool selected = model == MODEL_CGB || (model == MODEL_DMG && wave->timer.last == now);
    return selected ? &wave->ram[wave->position / 2] : NULL;
}
