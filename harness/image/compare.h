/* How two pictures differ. */
#pragma once

#include "harness/image/image.h"

#include <stdbool.h>

typedef struct {
    int x, y, width, height;
} Rectangle;

bool rectangle_contains(Rectangle area, int x, int y);
Rectangle rectangle_union(Rectangle one, Rectangle other);

enum { MAX_MASKS = 32 };

/* All zero means exact, over the whole picture. */
typedef struct {
    Rectangle region;           /* only this counts, if it has a width */
    Rectangle masks[MAX_MASKS]; /* these do not count */
    int mask_count;
    int allowance;      /* this many pixels may differ */
    bool in_grey;       /* compare brightness alone... */
    int grey_tolerance; /* ...and let it be off by this much, of 255 */
} Comparison;

bool comparison_counts(const Comparison *comparison, int x, int y);
bool pixel_differs(const Image *expected, const Image *actual, const Comparison *comparison, int x,
                   int y);

typedef struct {
    int pixels; /* if the sizes differ, a pixel that only one picture has is among them */
    Rectangle bounds;
    bool sizes_differ;
    bool matches; /* the sizes agree, and the allowance covers the pixels */
} Difference;

Difference image_compare(const Image *expected, const Image *actual, const Comparison *comparison);

/* Equal for equal pictures and, but for a freak, different for all others. */
uint64_t image_hash(const Image *image);

/* The actual picture, faded, with differing pixels in red and those that do not count in blue. */
Image *image_diff(const Image *expected, const Image *actual, const Comparison *comparison);

/* "12 pixels differ, within x 8-15, y 40-47". Newly allocated. */
char *difference_describe(Difference difference, const Image *expected, const Image *actual);

/* Whether more pixels of such a picture count than the allowance covers. */
bool comparison_can_fail(const Comparison *comparison, const Image *image);
