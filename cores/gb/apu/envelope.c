#include "cores/gb/apu/envelope.h"

enum { MAX_VOLUME = 15 };

/* "Zombie mode": a write glitches the clock and the direction of the volume counter. Music drivers
 * rely on one case, that $08 over $08 adds 1. The others are as measured on a CGB-E. */
static int volume_after_write(const GbEnvelope *old, bool rising, uint8_t pace) {
    int volume = old->volume;
    bool was_held = old->running && old->pace == 0;
    if (rising && was_held)
        volume += 1;
    else if (rising && !old->rising)
        volume += 2;
    if (rising != old->rising)
        volume = 16 - volume;
    if (!rising && was_held && pace != 0)
        volume -= 1;
    return volume;
}

void gb_envelope_write(GbEnvelope *envelope, uint8_t value) {
    bool rising = value & 0x08;
    uint8_t pace = value & 0x07;
    envelope->volume = (unsigned)volume_after_write(envelope, rising, pace) & MAX_VOLUME;
    envelope->initial_volume = value >> 4;
    envelope->rising = rising;
    envelope->pace = pace;
}

void gb_envelope_trigger(GbEnvelope *envelope) {
    envelope->volume = envelope->initial_volume;
    envelope->countdown = envelope->pace;
    envelope->running = true;
}

void gb_envelope_count_down(GbEnvelope *envelope) {
    if (envelope->countdown > 0)
        envelope->countdown--;
}

void gb_envelope_step(GbEnvelope *envelope) {
    if (!envelope->running || envelope->pace == 0 || envelope->countdown > 0)
        return;
    envelope->countdown = envelope->pace;
    if (envelope->volume == (envelope->rising ? MAX_VOLUME : 0))
        envelope->running = false;
    else
        envelope->volume += envelope->rising ? 1 : -1;
}
