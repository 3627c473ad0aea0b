/* Tells the frontend where memory lies in the CPU's address space, for cheats and achievements. */
#pragma once

#include "cores/libretro/system.h"

void memory_map_declare(Core *core, retro_environment_t environment);
