#include "cores/gb/gb.h"

enum { DESELECT_PAD = 0x10, DESELECT_BUTTONS = 0x20 };

static unsigned row(unsigned held, Button first, Button second, Button third, Button fourth) {
    return (held & first ? 1 : 0) | (held & second ? 2 : 0) | (held & third ? 4 : 0) |
           (held & fourth ? 8 : 0);
}

uint8_t gb_joypad_lines(const Gb *gb) {
    const GbIo *io = &gb->state.io;
    unsigned pulled_low = 0;
    if (!(io->joypad_select & DESELECT_PAD))
        pulled_low |= row(io->buttons, BUTTON_RIGHT, BUTTON_LEFT, BUTTON_UP, BUTTON_DOWN);
    if (!(io->joypad_select & DESELECT_BUTTONS))
        pulled_low |= row(io->buttons, BUTTON_A, BUTTON_B, BUTTON_SELECT, BUTTON_START);
    return ~pulled_low & 0xF;
}

void gb_joypad_set(Gb *gb, uint16_t buttons, uint8_t select) {
    uint8_t before = gb_joypad_lines(gb);
    gb->state.io.buttons = buttons;
    gb->state.io.joypad_select = select & (DESELECT_PAD | DESELECT_BUTTONS);
    if (before & ~gb_joypad_lines(gb) && !(gb->state.cpu.interrupts_requested & INTERRUPT_JOYPAD)) {
        gb_steady_until(gb, 0);
        gb_request_interrupt(gb, INTERRUPT_JOYPAD);
        gb_reschedule(gb);
    }
}
