/* Moves saves into and out of the process's libretro core, in the form of a save file. */
#pragma once

#include "harness/machine/libretro/known.h"
#include "harness/machine/save.h"

/* `builtin` shows what the cartridge keeps, as far as a built-in core knows. */
bool battery_load(const Rom *rom, const KnownCore *known, SaveMemory builtin, GBytes *save,
                  GError **error);
GBytes *battery_read(const Rom *rom, const KnownCore *known, SaveMemory builtin, GError **error);

/* `loaded` is what the flash held when the game was loaded from `folder`. */
GBytes *flash_read(const KnownCore *known, const char *folder, Span loaded, GError **error);
