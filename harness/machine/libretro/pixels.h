/* Turns a libretro core's pixels into the colours that goldens hold. */
#pragma once

#include "harness/image/image.h"

#include <libretro.h>

/* What a core's colours stand for. */
typedef enum {
    COLORS_UNKNOWN,
    COLORS_FOUR_GREYS,
    COLORS_FIVE_BITS,  /* the top five bits of each channel are the CGB's */
    COLORS_NES_NUMBER, /* hue in red, level in green, emphasis in blue, each scaled to 255 */
    COLORS_NES_NUMBER_SWAPPED, /* with the emphasis of red and green the other way round */
} Colors;

typedef struct {
    const void *data;
    size_t pitch;
    enum retro_pixel_format format;
} CorePixels;

/* The image gives the size. */
void pixels_convert(CorePixels source, Colors colors, Image *image);
