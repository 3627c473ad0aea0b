/* The link port, with nothing plugged in: ones shift in, and an outside clock never ticks. */
#pragma once

#include "cores/console.h"

typedef struct Gb Gb;

typedef struct {
    uint64_t time;
    uint64_t interrupt_at;
    uint8_t data, control;
    uint8_t half_bits_left;
} GbSerial;

void gb_serial_catch_up(Gb *gb, uint64_t time);
uint8_t gb_serial_read(Gb *gb, uint16_t address);
void gb_serial_write(Gb *gb, uint16_t address, uint8_t value);
void gb_serial_divider_reset(Gb *gb, uint16_t divider_before);
