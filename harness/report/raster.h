/* One frame as the beam meets it, lines by dots: which function ran when, and where each video
 * write and DMA fell. */
#pragma once

#include "harness/image/image.h"
#include "harness/result/profile.h"

Image *raster_draw(const Console *console, const Profile *profile, const FrameLog *log);
