#include "joypad.h"

#include "hardware.h"

enum { P1_BUTTONS = 0x10, P1_DIRECTIONS = 0x20, P1_NONE = 0x30, SETTLING_READS = 3 };

uint8_t held_buttons, new_buttons;

static uint8_t read_half(uint8_t half) {
    uint8_t lines = 0;
    P1 = half;
    for (uint8_t i = 0; i < SETTLING_READS; i++)
        lines = P1;
    return ~lines & 0x0F;
}

void read_joypad(void) {
    uint8_t buttons = read_half(P1_DIRECTIONS) << 4 | read_half(P1_BUTTONS);
    P1 = P1_NONE;
    new_buttons = buttons & ~held_buttons;
    held_buttons = buttons;
}
