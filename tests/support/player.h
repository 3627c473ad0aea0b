/* Plays a ROM on a built-in core in different ways, all of which must come to the same. */
#pragma once

#include "cores/core.h"

/* Drawn and not drawn, the fast paths against CoreSetup.no_shortcuts. `seed` is for messages. */
void assert_shortcuts_agree(const CoreType *type, CoreSetup setup, int frames, uint32_t seed);
/* Stops every few facts, and each time moves the state into another core. */
void assert_snapshots_continue(const CoreType *type, CoreSetup setup, int frames, uint32_t seed);
