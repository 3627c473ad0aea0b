/* Which sprites and tiles lie in a part of the last frame. */
#pragma once

#include "cores/core.h"
#include "harness/image/compare.h"

/* "sprite #3 (tile $12) over map tiles $00, $04 from $9862". A Surveyor, for a Core or NULL. */
char *scenery_describe(Rectangle area, void *core);
