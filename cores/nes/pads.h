/* The two controller ports: standard pads, a Four Score, or SNES pads on adapters. */
#pragma once

#include "cores/nes/types.h"

typedef struct {
    Pads buttons;
    bool strobe;
    uint64_t strobed_at;
    struct {
        uint32_t bits; /* still to be read, the next one lowest */
        bool output, is_fresh;
        uint64_t read_at;
    } ports[2];
} NesPads;

void nes_pads_write(Nes *nes, uint8_t value);
bool nes_pads_read(Nes *nes, unsigned port);
