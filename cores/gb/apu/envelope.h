/* The volume envelope of the pulse and noise channels, set by NRx2. */
#pragma once

#include "cores/gb/apu/common.h"

typedef struct {
    uint8_t initial_volume, pace;
    bool rising;
    uint8_t volume;
    uint8_t countdown; /* 64ths of a second until the next step */
    bool running;      /* from a trigger until the volume would leave its range */
} GbEnvelope;

void gb_envelope_write(GbEnvelope *envelope, uint8_t value);
void gb_envelope_trigger(GbEnvelope *envelope);
void gb_envelope_count_down(GbEnvelope *envelope);
/* Moves the volume, if the countdown has run out. */
void gb_envelope_step(GbEnvelope *envelope);

static inline bool gb_envelope_is_moving(const GbEnvelope *envelope) {
    return envelope->running && (envelope->pace != 0 || envelope->countdown != 0);
}
