/* Moves saves into and out of the process's libretro core, in the form of a save file. */
#pragma once

#include "harness/machine/libretro/known.h"
#include "harness/machine/save.h"

/* `builtin` shows what the cartridge keeps, as far as a built-in core knows. */
bool battery_load(const Rom *rom, const KnownCore *known, SaveMemory builtin, GBytes *save,
                  GError **error);
GBytes *battery_read(const Rom *rom, const KnownCore *known, SaveMemory builtin, GError **error);

/* `program` is the PRG ROM of the file that the core is to load, or has loaded, from `folder`. */
bool flash_load(const KnownCore *known, const char *folder, Span program, const uint8_t *contents,
                GError **error);
GBytes *flash_read(const KnownCore *known, const char *folder, Span program, GError **error);
