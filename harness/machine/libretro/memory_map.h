/* Finds an emulated address in the memory map that a libretro core declares. */
#pragma once

#include <libretro.h>

/* NULL where the map has nothing, or only ROM. */
uint8_t *memory_map_find(const struct retro_memory_descriptor *descriptors, size_t count,
                         size_t address);
