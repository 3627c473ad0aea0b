/* Moves saves into and out of the process's libretro core, in the form of a save file. */
#pragma once

#include "harness/machine/libretro/known.h"
#include "harness/machine/rom.h"

bool battery_load(const Rom *rom, const KnownCore *known, GBytes *save, GError **error);
/* `builtin_size` is that of the built-in core's save, or 0. */
GBytes *battery_read(const Rom *rom, const KnownCore *known, size_t builtin_size, GError **error);

/* `loaded` is what the flash held when the game was loaded from `folder`. */
GBytes *flash_read(const KnownCore *known, const char *folder, Span loaded, GError **error);
