/* Writes a Game Boy boot ROM that leaves a console just as a built-in core starts: registers, I/O,
 * palettes, and the divider and the LCD to the cycle, since games take random numbers from them.
 *
 * It touches no RAM. It switches the LCD on twice, just over ten lines apart, and hands over
 * during the VBlank that follows. */
#pragma once

#include "cores/core.h"

#include <glib.h>

/* `fresh` has not run yet. */
GBytes *boot_rom_for(Core *fresh, Model model, const uint8_t *rom);
