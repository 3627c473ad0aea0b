/* Save files: a cartridge's battery RAM or flash, and on a Game Boy perhaps a clock's footer. */
#pragma once

#include "harness/machine/rom.h"

typedef struct {
    Span contents;
    Span clock; /* its five registers, then the latched five; or empty */
} SaveMemory;

SaveMemory save_memory_of(Core *core);

/* Both fail if the cartridge keeps nothing. */
bool save_load(const Rom *rom, GBytes *save, SaveMemory memory, GError **error);
GBytes *save_read(const Rom *rom, SaveMemory memory, GError **error);
