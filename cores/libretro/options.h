/* Core options: the model, and what RAM holds at power-on. Both are read as a game is loaded. */
#pragma once

#include "cores/libretro/system.h"

void options_declare(retro_environment_t environment);
/* Changes the setup only where the user has made a choice. */
void options_apply(retro_environment_t environment, CoreSetup *setup);
