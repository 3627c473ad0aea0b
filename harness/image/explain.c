#include "harness/image/explain.h"

#include "harness/support/text.h"

#include <stdlib.h>

enum {
    CELL = 8, /* differences in cells that touch are one region */
    FARTHEST_SHIFT = 16,
    /* A scroll leaves the status bar and the player behind, so a shift need not explain it all. */
    UNMOVED_SHARE = 4,
    LARGEST_SEARCH = 1 << 20, /* pixels */
};

typedef struct {
    const Image *expected, *actual;
    const Comparison *comparison;
} Pair;

static void absorb(Region *region, Region *other) {
    region->area = region->pixels ? rectangle_union(region->area, other->area) : other->area;
    region->pixels += other->pixels;
    other->pixels = 0;
}

/* Empties the cell and all that are joined to it. */
static Region gather(Region *cells, int columns, int rows, int first) {
    Region region = {0};
    g_autoptr(GArray) frontier = g_array_new(FALSE, FALSE, sizeof(int));
    absorb(&region, &cells[first]);
    g_array_append_val(frontier, first);
    for (guint i = 0; i < frontier->len; i++) {
        int column = g_array_index(frontier, int, i) % columns;
        int row = g_array_index(frontier, int, i) / columns;
        for (int y = MAX(row - 1, 0); y <= MIN(row + 1, rows - 1); y++) {
            for (int x = MAX(column - 1, 0); x <= MIN(column + 1, columns - 1); x++) {
                int next = y * columns + x;
                if (!cells[next].pixels)
                    continue;
                absorb(&region, &cells[next]);
                g_array_append_val(frontier, next);
            }
        }
    }
    return region;
}

static int largest_first(const void *one, const void *other) {
    return ((const Region *)other)->pixels - ((const Region *)one)->pixels;
}

static void find_regions(Pair pair, Explanation *explanation) {
    int columns = pair.actual->width / CELL + 1;
    int rows = pair.actual->height / CELL + 1;
    g_autofree Region *cells = g_new0(Region, (size_t)columns * (size_t)rows);
    for (int y = 0; y < pair.actual->height; y++)
        for (int x = 0; x < pair.actual->width; x++)
            if (pixel_differs(pair.expected, pair.actual, pair.comparison, x, y))
                absorb(&cells[y / CELL * columns + x / CELL],
                       &(Region){.area = {x, y, 1, 1}, .pixels = 1});
    g_autoptr(GArray) regions = g_array_new(FALSE, FALSE, sizeof(Region));
    for (int i = 0; i < columns * rows; i++) {
        if (cells[i].pixels) {
            Region region = gather(cells, columns, rows, i);
            g_array_append_val(regions, region);
        }
    }
    g_array_sort(regions, largest_first);
    explanation->region_count = (int)MIN(regions->len, MAX_REGIONS);
    explanation->regions_left_out = (int)regions->len - explanation->region_count;
    memcpy(explanation->regions, regions->data, (size_t)explanation->region_count * sizeof(Region));
}

/* Whether a pixel failed to arrive from its place in the expected picture. */
static bool is_unmoved(Pair pair, int x, int y, Shift shift) {
    Rectangle whole = {0, 0, pair.actual->width, pair.actual->height};
    return rectangle_contains(whole, x, y) && rectangle_contains(whole, x - shift.x, y - shift.y) &&
           pair.actual->pixels[y * whole.width + x] !=
               pair.expected->pixels[(y - shift.y) * whole.width + x - shift.x] &&
           comparison_counts(pair.comparison, x, y) &&
           comparison_counts(pair.comparison, x - shift.x, y - shift.y);
}

/* Both what the area holds now and what it held must be accounted for, or a thing that vanished
 * would pass for one that moved out. Stops counting at `limit`. */
static int count_unmoved(Pair pair, Rectangle area, Shift shift, int limit) {
    Rectangle moved = {area.x + shift.x, area.y + shift.y, area.width, area.height};
    Rectangle both = rectangle_union(area, moved);
    int count = 0;
    for (int y = both.y; y < both.y + both.height && count < limit; y++)
        for (int x = both.x; x < both.x + both.width; x++)
            count += is_unmoved(pair, x, y, shift);
    return count;
}

/* The shortest of the shifts that leave the fewest pixels unexplained, if that is under `limit`. */
static Shift find_shift(Pair pair, Rectangle area, int *limit) {
    Shift best = {0};
    for (int length = 1; length <= FARTHEST_SHIFT && *limit; length++) {
        for (int i = 0; i < 4 * length; i++) {
            int side = i / length;
            int step = i % length;
            Shift shift = side % 2 ? (Shift){-step, length - step} : (Shift){length - step, step};
            if (side >= 2)
                shift = (Shift){-shift.x, -shift.y};
            /* What has moved leaves differences at both ends of its way. */
            if (abs(shift.x) >= area.width || abs(shift.y) >= area.height)
                continue;
            int unmoved = count_unmoved(pair, area, shift, *limit);
            if (unmoved < *limit) {
                *limit = unmoved;
                best = shift;
            }
        }
    }
    return best;
}

static bool is_shift(Shift shift) {
    return shift.x || shift.y;
}

static void find_shifts(Pair pair, Explanation *explanation) {
    Rectangle whole = {0, 0, pair.actual->width, pair.actual->height};
    Rectangle bounds = explanation->difference.bounds;
    if (bounds.width > whole.width / 2 || bounds.height > whole.height / 2) {
        int limit = explanation->difference.pixels / UNMOVED_SHARE + 1;
        explanation->shift = find_shift(pair, whole, &limit);
        explanation->unmoved_pixels = is_shift(explanation->shift) ? limit : 0;
    }
    for (int i = 0; i < explanation->region_count && !is_shift(explanation->shift); i++)
        explanation->regions[i].shift = find_shift(pair, explanation->regions[i].area, &(int){1});
}

/* False if the colour already has another partner. */
static bool pair_off(GHashTable *partners, uint32_t colour, uint32_t partner) {
    void *known;
    if (g_hash_table_lookup_extended(partners, GUINT_TO_POINTER(colour), NULL, &known))
        return GPOINTER_TO_UINT(known) == partner;
    g_hash_table_insert(partners, GUINT_TO_POINTER(colour), GUINT_TO_POINTER(partner));
    return true;
}

/* Shapes are the same if the colours of the two pictures pair off one to one. */
static void find_recolouring(Pair pair, Explanation *explanation) {
    g_autoptr(GHashTable) forward = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) back = g_hash_table_new(NULL, NULL);
    int changed = 0;
    for (int i = 0; i < pair.actual->width * pair.actual->height; i++) {
        uint32_t before = pair.expected->pixels[i];
        uint32_t after = pair.actual->pixels[i];
        guint known = g_hash_table_size(forward);
        if (!comparison_counts(pair.comparison, i % pair.actual->width, i / pair.actual->width))
            continue;
        if (!pair_off(forward, before, after) || !pair_off(back, after, before))
            return;
        if (before != after && g_hash_table_size(forward) > known && !changed++) {
            explanation->colour_before = before;
            explanation->colour_after = after;
        }
    }
    explanation->changed_colours = changed;
}

Explanation image_explain(const Image *expected, const Image *actual,
                          const Comparison *comparison) {
    Pair pair = {expected, actual, comparison};
    Explanation explanation = {.difference = image_compare(expected, actual, comparison)};
    if (explanation.difference.sizes_differ || !explanation.difference.pixels)
        return explanation;
    find_regions(pair, &explanation);
    if (actual->width * actual->height > LARGEST_SEARCH)
        return explanation;
    find_recolouring(pair, &explanation);
    if (!explanation.changed_colours)
        find_shifts(pair, &explanation);
    return explanation;
}

static void append_shift(GString *text, Shift shift) {
    g_string_append(text, "moved");
    if (shift.x)
        g_string_append_printf(text, " %d px %s%s", abs(shift.x), shift.x < 0 ? "left" : "right",
                               shift.y ? " and" : "");
    if (shift.y)
        g_string_append_printf(text, " %d px %s", abs(shift.y), shift.y < 0 ? "up" : "down");
}

static void append_cause(GString *text, const Explanation *explanation) {
    if (is_shift(explanation->shift)) {
        g_string_append(text, explanation->unmoved_pixels ? "\nmost of the picture "
                                                          : "\nthe whole picture ");
        append_shift(text, explanation->shift);
    }
    if (explanation->unmoved_pixels)
        g_string_append_printf(text, "; %s did not",
                               text_count((uint64_t)explanation->unmoved_pixels, "pixel").text);
    if (explanation->changed_colours)
        g_string_append_printf(text, "\nonly colours differ: #%06X became #%06X",
                               explanation->colour_before, explanation->colour_after);
    if (explanation->changed_colours > 1)
        g_string_append_printf(text, ", and %d more changed", explanation->changed_colours - 1);
}

static void append_region(GString *text, const Region *region, bool is_alone, const char *sight) {
    Rectangle area = region->area;
    if (!is_alone)
        g_string_append_printf(text, "\nx %d-%d, y %d-%d: %s", area.x, area.x + area.width - 1,
                               area.y, area.y + area.height - 1,
                               text_count((uint64_t)region->pixels, "pixel").text);
    if (is_shift(region->shift)) {
        g_string_append(text, is_alone ? "\nwhat is there " : ", ");
        append_shift(text, region->shift);
    }
    if (sight)
        g_string_append_printf(text, "%s%s", is_alone ? "\nthere: " : "; ", sight);
}

char *explanation_describe(const Explanation *explanation, const Image *expected,
                           const Image *actual, Surveyor *survey, void *data) {
    g_autofree char *count = difference_describe(explanation->difference, expected, actual);
    GString *text = g_string_new(count);
    append_cause(text, explanation);
    if (is_shift(explanation->shift))
        return g_string_free(text, FALSE);
    for (int i = 0; i < explanation->region_count; i++) {
        g_autofree char *sight = survey ? survey(explanation->regions[i].area, data) : NULL;
        append_region(text, &explanation->regions[i], explanation->region_count == 1, sight);
    }
    if (explanation->regions_left_out)
        g_string_append_printf(
            text, "\nand %s",
            text_count((uint64_t)explanation->regions_left_out, "smaller region").text);
    return g_string_free(text, FALSE);
}
