/* The parts of bench/speed, each of which prints its own tables. */
#pragma once

#include "harness/machine/rom.h"

/* `lint` and our libretro cores beside stock cores. */
bool compare_cores(GStrv paths, int frames, int runs, GError **error);
/* What the harness adds to emulation, in time and in memory. */
bool measure_harness(int runs, GError **error);
/* Each command on a usual input, and on one ten times its size. */
void measure_growth(int runs);
