/* Save files: a cartridge's battery RAM or flash, and on a Game Boy perhaps a clock's footer. */
#pragma once

#include "harness/machine/rom.h"

enum { CLOCK_FOOTER_SIZE = 48 };

/* How much of a save of this size is a clock's footer. */
size_t save_footer_size(const Rom *rom, size_t size);

/* Both fail if `memory` is empty, as the cartridge then keeps nothing. */
bool save_load(const Rom *rom, GBytes *save, Span memory, GError **error);
GBytes *save_read(const Rom *rom, Span memory, GError **error);
