#include "harness/explore/journal.h"

#include "harness/input/buttons.h"
#include "harness/support/files.h"

#include <jansson.h>

enum { MAX_JOURNAL_SIZE = 64 * MEBIBYTE, REGIONS_KEPT = 1024, FROM_THE_START = -1, BATCH = 64 };

typedef struct {
    int after; /* the way at whose end this one begins */
    Route *route;
} Way;

static void way_clear(void *way) {
    g_array_unref(((Way *)way)->route);
}

void journal_clear(Journal *journal) {
    g_clear_pointer(&journal->ways, g_array_unref);
}

static bool read_holds(json_t *holds, Route *route) {
    size_t index;
    json_t *hold;
    uint64_t total = 0;
    json_array_foreach(holds, index, hold) {
        const char *buttons;
        json_int_t frames;
        Pads pads;
        if (json_unpack(hold, "[sI]", &buttons, &frames) != 0 || frames < 1 ||
            frames > MAX_SCRIPT_FRAMES || (total += (uint64_t)frames) > MAX_SCRIPT_FRAMES ||
            !buttons_parse(buttons, console_for(MODEL_NTSC), CONTROLLERS_SNES, &pads, NULL))
            return false;
        route_add(route, (Hold){pads.held[0], (uint32_t)frames});
    }
    return route->len;
}

static bool read_ways(json_t *root, Journal *journal) {
    int schema, runs;
    json_int_t frames;
    json_t *ways, *entry, *holds;
    size_t index;
    if (json_unpack(root, "{s:i, s:i, s:I, s:o}", "schema", &schema, "runs", &runs, "frames",
                    &frames, "ways", &ways) != 0 ||
        schema != 1 || runs < 0 || frames < 0 || !json_is_array(ways))
        return false;
    journal->runs = (uint32_t)runs;
    journal->frames = (uint64_t)frames;
    json_array_foreach(ways, index, entry) {
        Way way;
        if (json_unpack(entry, "{s:i, s:o}", "after", &way.after, "holds", &holds) != 0 ||
            way.after < FROM_THE_START || way.after >= (int)index)
            return false;
        way.route = route_new();
        g_array_append_val(journal->ways, way);
        if (!read_holds(holds, way.route))
            return false;
    }
    return true;
}

bool journal_read(Journal *journal, const char *path, GError **error) {
    *journal = (Journal){.ways = g_array_new(FALSE, FALSE, sizeof(Way))};
    g_array_set_clear_func(journal->ways, way_clear);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    g_autofree char *text = file_read_text(path, MAX_JOURNAL_SIZE, error);
    if (!text)
        return false;
    json_t *root = json_loads(text, 0, NULL);
    bool is_sound = read_ways(root, journal);
    json_decref(root);
    return is_sound ||
           fail(error,
                "%s is not the record of a search, or is damaged; move it away to start afresh",
                path);
}

bool journal_retrace(const Journal *journal, Search *search, const gint *hurry, GError **error) {
    const Way *ways = (const Way *)(void *)journal->ways->data;
    g_autofree Spot **ends = g_new(Spot *, journal->ways->len);
    for (guint first = 0, next; first < journal->ways->len && !g_atomic_int_get(hurry);
         first = next) {
        Route *routes[BATCH];
        for (next = first;
             next < journal->ways->len && next < first + BATCH && ways[next].after < (int)first;
             next++) {
            int after = ways[next].after;
            ends[next] = after == FROM_THE_START ? search->atlas.spots->pdata[0] : ends[after];
            routes[next - first] = ways[next].route;
        }
        if (!search_retrace(search, ends + first, routes, next - first, error))
            return false;
    }
    return true;
}

static void write_way(json_t *ways, int after, const Route *route) {
    json_t *holds = json_array();
    for (guint i = 0; i < route->len; i++) {
        g_autofree char *buttons = buttons_describe((Pads){{route_at(route, i).buttons}});
        json_array_append_new(holds,
                              json_pack("[sI]", buttons, (json_int_t)route_at(route, i).frames));
    }
    json_array_append_new(ways, json_pack("{s:i, s:o}", "after", after, "holds", holds));
}

static int worthiest_first(const void *first, const void *second, void *novelty) {
    double a = district_worth(*(const District *const *)first, novelty);
    double b = district_worth(*(const District *const *)second, novelty);
    return (a < b) - (a > b);
}

/* For each spot on the way to a milestone that is kept, how many such ways leave it or end there,
 * where an end counts twice. A way is cut wherever that is more than one. */
static GHashTable *count_ways(const Search *search) {
    const Atlas *atlas = &search->atlas;
    GHashTable *counts = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) districts = g_ptr_array_new();
    g_ptr_array_extend(districts, atlas->districts, NULL, NULL);
    g_ptr_array_sort_with_data(districts, worthiest_first, search->novelty);
    for (guint i = 0; i < MIN(districts->len, REGIONS_KEPT); i++) {
        Spot *spot = ((District *)districts->pdata[i])->spots->pdata[0];
        for (guint add = 2, count = 0; spot && !count; spot = spot->parent, add = 1) {
            count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, spot));
            g_hash_table_insert(counts, spot, GUINT_TO_POINTER(count + add));
        }
    }
    return counts;
}

static void write_tree(json_t *ways, const Search *search) {
    const Atlas *atlas = &search->atlas;
    g_autoptr(GHashTable) counts = count_ways(search);
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    g_hash_table_insert(numbers, atlas->spots->pdata[0], GINT_TO_POINTER(FROM_THE_START));
    for (guint i = 1; i < atlas->spots->len; i++) {
        Spot *spot = atlas->spots->pdata[i], *fork = spot->parent;
        if (GPOINTER_TO_UINT(g_hash_table_lookup(counts, spot)) < 2)
            continue;
        void *after;
        while (!g_hash_table_lookup_extended(numbers, fork, NULL, &after))
            fork = fork->parent;
        g_autoptr(Route) route = spot_route(spot, fork);
        g_hash_table_insert(numbers, spot, GSIZE_TO_POINTER(json_array_size(ways)));
        write_way(ways, GPOINTER_TO_INT(after), route);
    }
}

bool journal_write(const Journal *journal, const Search *search, const char *path, GError **error) {
    json_t *ways = json_array();
    for (guint i = 0; i < search->findings->len; i++)
        write_way(ways, FROM_THE_START, ((Quarry *)search->findings->pdata[i])->route);
    for (PeakKind kind = 0; kind < PEAK_KINDS; kind++)
        if (search->peaks[kind])
            write_way(ways, FROM_THE_START, search->peaks[kind]->route);
    write_tree(ways, search);
    json_t *root =
        json_pack("{s:i, s:I, s:I, s:o}", "schema", 1, "runs", (json_int_t)journal->runs + 1,
                  "frames", (json_int_t)journal->frames + (json_int_t)search->frames, "ways", ways);
    g_autofree char *text = json_dumps(root, JSON_COMPACT);
    json_decref(root);
    return file_write(path, text, strlen(text), error);
}
