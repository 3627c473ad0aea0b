/* The keyboard and the gamepads. */
#pragma once

#include "harness/record/window/protocol.h"

extern const char *const controls_help[]; /* lines; ends with NULL */

/* Takes in events as far as the next order, so that it meets the buttons that were held for it. A
 * tap between two calls counts as held once. */
Controls controls_poll(void);
