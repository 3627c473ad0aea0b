/* What RAM holds when the power comes on: junk on hardware, and here the same junk every run. */
#pragma once

#include "cores/console.h"

typedef struct {
    enum { RAM_SEEDED, RAM_ZERO, RAM_ONES } kind;
    uint32_t seed;
} RamFill;

/* Each kind of memory gets its own sequence, so it does not depend on what else a core has. */
void power_on_fill(RamFill fill, Memory memory, uint8_t *bytes, size_t size);
