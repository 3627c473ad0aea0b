/* Save files: the contents of a cartridge's battery RAM or flash. */
#pragma once

#include "harness/machine/rom.h"

/* Both fail if `memory` is empty, as the cartridge then keeps nothing. */
bool save_load(const Rom *rom, GBytes *save, Span memory, GError **error);
GBytes *save_read(const Rom *rom, Span memory, GError **error);
