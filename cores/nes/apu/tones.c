/* The slow parts of the pulse, triangle and noise channels: lengths, envelopes and sweeps. */
#include "cores/nes/apu/parts.h"

enum { CONSTANT_VOLUME = 0x10, SWEEP_DOWN = 0x08, SWEEP_ENABLED = 0x80, LONGEST_PERIOD = 0x7FF };

static bool loops(const Tone *tone, ToneIndex index) {
    return tone->registers[0] & (index == TRIANGLE ? 0x80 : 0x20);
}

void nes_tone_write(Tone *tone, ToneIndex index, unsigned port, uint8_t value) {
    static const uint8_t lengths[32] = {10, 254, 20,  2,  40, 4,  80, 6,  160, 8,  60,
                                        10, 14,  12,  26, 14, 12, 16, 24, 18,  48, 20,
                                        96, 22,  192, 24, 72, 26, 16, 28, 32,  30};
    tone->registers[port] = value;
    if (port == 1) {
        tone->sweep_written = true;
    } else if (port == 2) {
        tone->period = (tone->period & 0x700) | value;
    } else if (port == 3) {
        tone->period = (tone->period & 0xFF) | (value & 7) << 8;
        tone->restarted = true;
        if (tone->enabled)
            tone->length = lengths[value >> 3];
        if (index < TRIANGLE)
            tone->phase = 0;
    }
}

void nes_tone_quarter_frame(Tone *tone, ToneIndex index) {
    if (index == TRIANGLE) {
        tone->envelope =
            tone->restarted ? tone->registers[0] & 0x7F : tone->envelope - !!tone->envelope;
        tone->restarted &= loops(tone, index);
        return;
    }
    if (!tone->restarted && tone->envelope_divider) {
        tone->envelope_divider--;
        return;
    }
    if (tone->restarted || (!tone->envelope && loops(tone, index)))
        tone->envelope = 15;
    else if (tone->envelope)
        tone->envelope--;
    tone->envelope_divider = tone->registers[0] & 15;
    tone->restarted = false;
}

/* The first pulse negates by ones' complement, and so goes one further. */
static int sweep_target(const Tone *tone, ToneIndex index) {
    int change = tone->period >> (tone->registers[1] & 7);
    return tone->period + (tone->registers[1] & SWEEP_DOWN ? -change - (index == PULSE_1) : change);
}

static bool is_out_of_range(const Tone *tone, ToneIndex index) {
    return index < TRIANGLE && (tone->period < 8 || sweep_target(tone, index) > LONGEST_PERIOD);
}

void nes_tone_half_frame(Tone *tone, ToneIndex index) {
    if (tone->length && !loops(tone, index))
        tone->length--;
    if (index >= TRIANGLE)
        return;
    uint8_t sweep = tone->registers[1];
    if (!tone->sweep_divider && sweep & SWEEP_ENABLED && sweep & 7 && !is_out_of_range(tone, index))
        tone->period = (uint16_t)sweep_target(tone, index);
    tone->sweep_divider =
        tone->sweep_divider && !tone->sweep_written ? tone->sweep_divider - 1 : sweep >> 4 & 7;
    tone->sweep_written = false;
}

unsigned nes_tone_volume(const Tone *tone, ToneIndex index) {
    if (!tone->length || is_out_of_range(tone, index))
        return 0;
    return tone->registers[0] & CONSTANT_VOLUME ? tone->registers[0] & 15 : tone->envelope;
}
