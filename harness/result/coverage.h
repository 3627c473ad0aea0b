/* Which code ran, as plain data. */
#pragma once

#include "cores/console.h"

#include <glib.h>

/* Instructions that ran one after another. */
typedef struct {
    Address first;
    uint16_t last; /* a byte of the last instruction */
    uint64_t count;
} Block;
