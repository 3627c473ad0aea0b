/* What changed between two pictures, as a person would put it. */
#pragma once

#include "harness/image/compare.h"

enum { MAX_REGIONS = 6 };

typedef struct {
    int x, y; /* to the right and down; both 0 for none */
} Shift;

/* Differing pixels that lie together. */
typedef struct {
    Rectangle area;
    int pixels;
    Shift shift; /* if all that it holds has only moved */
} Region;

typedef struct {
    Difference difference;
    Region regions[MAX_REGIONS]; /* the largest, first */
    int region_count, regions_left_out;
    Shift shift;                          /* of the picture as a whole... */
    int unmoved_pixels;                   /* ...but for these */
    int changed_colours;                  /* if every shape is the same; else 0 */
    uint32_t colour_before, colour_after; /* of the first of them */
} Explanation;

Explanation image_explain(const Image *expected, const Image *actual, const Comparison *comparison);

/* Says what lies in an area, as a new string; or returns NULL. */
typedef char *Surveyor(Rectangle area, void *data);

/* difference_describe(), then a line for each cause and region. The surveyor may be NULL. */
char *explanation_describe(const Explanation *explanation, const Image *expected,
                           const Image *actual, Surveyor *survey, void *data);
