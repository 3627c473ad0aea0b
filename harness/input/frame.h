/* What a player did in one frame: the unit of recordings and movies. */
#pragma once

#include "cores/console.h"

typedef struct {
    Pads pads;
    bool power_cycle, reset; /* before the frame, and in this order */
    bool pad_was_read;       /* by the game; needed only for timing by reads */
} InputFrame;
