/* Makes up input that a person could produce: buttons held for several frames, and never
 * opposite directions. */
#pragma once

#include "harness/explore/route.h"

/* `held` is what was held just before. */
Route *improvise(GRand *random, Controllers controllers, uint16_t held, uint32_t frames);
/* Lets go, presses one button, and lets go again. */
Route *improvise_tap(uint16_t button);
