#include "harness/explore/atlas.h"

#include <math.h>

enum { MAX_BOOKMARKS = 4096, SPOTS_COMPARED = 16 };

static void spot_free(void *data) {
    Spot *spot = data;
    g_clear_pointer(&spot->bookmark, bookmark_free);
    g_array_unref(spot->route);
    g_free(spot);
}

static void district_free(void *data) {
    g_ptr_array_unref(((District *)data)->spots);
    g_free(data);
}

static Spot *add_to(Atlas *atlas, District *district, Spot *parent, Route *route, uint32_t sight) {
    Spot *spot = g_new(Spot, 1);
    *spot = (Spot){.parent = parent, .route = route, .district = district, .sight = sight};
    g_ptr_array_add(atlas->spots, spot);
    g_ptr_array_add(district->spots, spot);
    return spot;
}

Spot *atlas_add_spot(Atlas *atlas, Spot *parent, Route *route, uint32_t sight) {
    return add_to(atlas, parent->district, parent, route, sight);
}

Spot *atlas_add_milestone(Atlas *atlas, Spot *parent, Route *route, double worth, int variable) {
    District *district = g_new(District, 1);
    *district = (District){.worth = worth,
                           .variable = variable,
                           .number = atlas->districts->len,
                           .spots = g_ptr_array_new()};
    g_ptr_array_add(atlas->districts, district);
    g_ptr_array_add(atlas->untried, district);
    return add_to(atlas, district, parent, route, 0);
}

Atlas atlas_start(Bookmark *start) {
    Atlas atlas = {.spots = g_ptr_array_new_with_free_func(spot_free),
                   .districts = g_ptr_array_new_with_free_func(district_free),
                   .untried = g_ptr_array_new(),
                   .bookmarked = g_ptr_array_new()};
    atlas_add_milestone(&atlas, NULL, route_new(), 1, NO_VARIABLE)->bookmark = start;
    return atlas;
}

void atlas_clear(Atlas *atlas) {
    g_clear_pointer(&atlas->spots, g_ptr_array_unref);
    g_clear_pointer(&atlas->districts, g_ptr_array_unref);
    g_clear_pointer(&atlas->untried, g_ptr_array_unref);
    g_clear_pointer(&atlas->bookmarked, g_ptr_array_unref);
}

/* It falls if the variable that founded the district turns out to be noise. */
double district_worth(const District *district, const Novelty *novelty) {
    return district->worth + (district->variable == NO_VARIABLE
                                  ? 0
                                  : 4 * novelty_significance(novelty, district->variable));
}

Spot *atlas_take_untried(Atlas *atlas, const Novelty *novelty) {
    while (atlas->untried->len) {
        const District *district =
            g_ptr_array_remove_index(atlas->untried, atlas->untried->len - 1);
        if (district_worth(district, novelty) > 0)
            return district->spots->pdata[0];
    }
    return NULL;
}

static double promise_of(const Spot *spot, const Novelty *novelty) {
    return novelty_rarity(novelty, spot->sight) / (1 + spot->trials);
}

/* The milestone itself is the surest start: a wrong press after it may already have undone it. */
static Spot *choose_within(const District *district, const Novelty *novelty, GRand *random) {
    Spot *best = district->spots->pdata[0];
    if (g_rand_int_range(random, 0, 5) == 0)
        return best;
    for (int i = 0; i < SPOTS_COMPARED; i++) {
        Spot *spot = district->spots->pdata[g_rand_int_range(random, 0, (int)district->spots->len)];
        if (i == 0 || promise_of(spot, novelty) > promise_of(best, novelty))
            best = spot;
    }
    return best;
}

static guint first_above(const double *sums, guint count, double value) {
    guint low = 0, high = count - 1;
    while (low < high) {
        guint middle = (low + high) / 2;
        if (sums[middle] > value)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

/* Running sums of the districts' weights. Those of code and those of variables are kept apart, as
 * there are far more of the latter. */
static double *weigh_districts(const Atlas *atlas, const Novelty *novelty, bool of_code) {
    double *sums = g_new(double, atlas->districts->len);
    double total = 0;
    for (guint i = 0; i < atlas->districts->len; i++) {
        const District *district = atlas->districts->pdata[i];
        double age = 1 + district->staleness;
        if (i == 0 || (district->worth > 0) == of_code)
            total += (district_worth(district, novelty) + 0.01) / (age * sqrt(age));
        sums[i] = total;
    }
    return sums;
}

void atlas_choose(Atlas *atlas, const Novelty *novelty, GRand *random, Spot **spots, size_t count) {
    guint districts = atlas->districts->len;
    g_autofree double *of_code = weigh_districts(atlas, novelty, true);
    g_autofree double *of_variables = weigh_districts(atlas, novelty, false);
    for (size_t i = 0; i < count; i++) {
        const double *sums = i % 2 ? of_variables : of_code;
        guint district = first_above(sums, districts, g_rand_double(random) * sums[districts - 1]);
        spots[i] = choose_within(atlas->districts->pdata[district], novelty, random);
        spots[i]->trials++;
        spots[i]->last_used = ++atlas->choices;
    }
}

static int latest_first(const void *first, const void *second) {
    const Spot *a = *(const Spot *const *)first, *b = *(const Spot *const *)second;
    return (a->last_used < b->last_used) - (a->last_used > b->last_used);
}

void atlas_keep_bookmark(Atlas *atlas, Spot *spot, Bookmark *bookmark) {
    spot->bookmark = bookmark;
    spot->last_used = ++atlas->choices;
    g_ptr_array_add(atlas->bookmarked, spot);
}

void atlas_drop_old_bookmarks(Atlas *atlas) {
    if (atlas->bookmarked->len < MAX_BOOKMARKS)
        return;
    g_ptr_array_sort(atlas->bookmarked, latest_first);
    while (atlas->bookmarked->len > MAX_BOOKMARKS * 3 / 4) {
        Spot *old = g_ptr_array_remove_index(atlas->bookmarked, atlas->bookmarked->len - 1);
        g_clear_pointer(&old->bookmark, bookmark_free);
    }
}

Route *spot_route(const Spot *spot, const Spot *ancestor) {
    g_autoptr(GPtrArray) backwards = g_ptr_array_new();
    for (; spot != ancestor; spot = spot->parent)
        g_ptr_array_add(backwards, spot->route);
    Route *route = route_new();
    for (guint i = backwards->len; i--;)
        route_extend(route, backwards->pdata[i]);
    return route;
}

const Spot *spot_nearest_bookmark(const Spot *spot) {
    while (!spot->bookmark)
        spot = spot->parent;
    return spot;
}
