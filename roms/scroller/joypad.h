/* The buttons. A set bit is a button that is down. */
#pragma once

#include <stdint.h>

enum { PAD_A = 0x01, PAD_B = 0x02, PAD_SELECT = 0x04, PAD_START = 0x08 };
enum { PAD_RIGHT = 0x10, PAD_LEFT = 0x20, PAD_UP = 0x40, PAD_DOWN = 0x80 };

extern uint8_t held_buttons, new_buttons;

void read_joypad(void);
