/* Writes a Game Boy boot ROM that leaves a console just as a built-in core starts: registers, I/O,
 * palettes, and the divider and the LCD to the cycle, since games take random numbers from them.
 *
 * It touches no RAM, and hands over during its first VBlank. */
#pragma once

#include "cores/core.h"

#include <glib.h>

/* `fresh` has not run yet. */
GBytes *boot_rom_for(Core *fresh, Model model, const uint8_t *rom);
