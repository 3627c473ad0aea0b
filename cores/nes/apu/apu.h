/* The 2A03's sound unit. What a program can see of it (lengths, IRQs and the DMC's fetches) always
 * runs, in steps from one event to the next. The waveforms run only while samples are wanted. */
#pragma once

#include "cores/nes/types.h"
#include "cores/synth.h"

typedef enum { PULSE_1, PULSE_2, TRIANGLE, NOISE, TONE_COUNT } ToneIndex;

/* One of the four channels with a length counter. Each uses only some of the fields. */
typedef struct {
    uint8_t registers[4];
    bool enabled, restarted;
    uint8_t length;
    uint8_t envelope, envelope_divider; /* the first is the triangle's linear counter */
    uint8_t sweep_divider;
    bool sweep_written;
    uint16_t period;
    uint16_t phase; /* the noise's shift register */
    uint32_t timer; /* cycles to the next change of phase */
} Tone;

typedef struct {
    uint8_t control, start, length; /* as written */
    uint16_t address, bytes_left;
    uint8_t buffer, shifter, bits_left, level;
    bool buffer_full, silent, irq;
    uint64_t next_bit_at, emptied_at;
    uint64_t starts_at, stops_at; /* fetching begins and ends a few cycles after it is told to */
} Dmc;

typedef struct {
    uint64_t started_at, restarts_at, irq_clears_at;
    uint8_t step;
    uint8_t written; /* the mode in it takes effect at the restart */
    bool five_steps, irq;
} FrameCounter;

typedef struct {
    Tone tones[TONE_COUNT];
    Dmc dmc;
    FrameCounter frame_counter;

    uint64_t sounded_to;
    uint64_t position; /* of that cycle in the synth, with 16 more bits */
    float level;
    Synth synth;
} NesApu;

void nes_apu_power_on(Nes *nes);
void nes_apu_reset(Nes *nes);
void nes_apu_catch_up(Nes *nes);
void nes_apu_write(Nes *nes, unsigned port, uint8_t value);
uint8_t nes_apu_read_status(Nes *nes);
uint8_t nes_apu_peek_status(Nes *nes);
/* Hands over all the samples up to now. */
void nes_apu_flush(Nes *nes);

/* The first cycle on which the DMC wants to halt the CPU, or NEVER. */
uint64_t nes_dmc_next_fetch(const Nes *nes);
void nes_dmc_deliver(Nes *nes, uint8_t byte);
