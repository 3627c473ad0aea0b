#include "harness/profile/comparison.h"

#include "harness/result/profile_encoding.h"
#include "harness/support/files.h"

#include <string.h>

enum {
    MAX_BASELINE_SIZE = 512 * MEBIBYTE,
    /* A wait's first and last passes count as work, and vary with where an interrupt falls. */
    JITTER_OF_A_WAIT = 16,
};

json_t *comparison_read_baseline(const char *path, GError **error) {
    g_autofree char *text = file_read_text(path, MAX_BASELINE_SIZE, error);
    if (!text)
        return NULL;
    json_error_t cause;
    json_auto_t *baseline = json_loads(text, 0, &cause);
    if (!baseline)
        fail(error, "%s:%d: this is not JSON; a baseline is what `profile --json` wrote", path,
             cause.line);
    else if (!json_array_size(json_object_get(baseline, "functions")) ||
             !json_array_size(json_object_get(baseline, "frames")))
        fail(error, "%s has no frames or no functions; a baseline is what `profile --json` wrote",
             path);
    else
        return json_incref(baseline);
    return NULL;
}

/* Growth by no more than `slack` cycles is noise, whatever percentage it is. */
static void compare(Slowdowns *slowdowns, Slowdown change, double slack) {
    if (change.after <= change.before + slack)
        return;
    change.is_fault =
        !change.is_new && change.after > change.before * (1 + slowdowns->tolerance / 100);
    slowdowns->faults += change.is_fault;
    g_array_append_val(slowdowns->list, change);
}

static void compare_numbers(Slowdowns *slowdowns, const char *name, const char *measure,
                            json_t *before, json_t *after, double slack) {
    if (json_is_number(before) && json_is_number(after))
        compare(slowdowns,
                (Slowdown){.name = name,
                           .measure = measure,
                           .before = json_number_value(before),
                           .after = json_number_value(after)},
                slack);
}

static void compare_frames(Slowdowns *slowdowns, json_t *before, const Stats *stats) {
    static const struct {
        const char *figure, *statistic, *measure;
    } measures[] = {{"busy", "mean", "mean busy cycles"},
                    {"busy", "worst", "most busy cycles"},
                    {"vblank", "worst", "most of VBlank used"}};
    json_auto_t *after = encode_summary(stats);
    for (size_t i = 0; i < G_N_ELEMENTS(measures); i++)
        compare_numbers(
            slowdowns, NULL, measures[i].measure,
            json_object_get(json_object_get(before, measures[i].figure), measures[i].statistic),
            json_object_get(json_object_get(after, measures[i].figure), measures[i].statistic),
            JITTER_OF_A_WAIT);
    compare_numbers(slowdowns, NULL, "lag frames", json_object_get(before, "lag_frames"),
                    json_object_get(after, "lag_frames"), 0);
    compare_numbers(slowdowns, NULL, "frames that show no wait",
                    json_object_get(before, "unknown_frames"),
                    json_object_get(after, "unknown_frames"), 0);
}

static double number_of(json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

/* A wait for the raster grows when the code before it gets faster, so it is left out. */
static void compare_function(Slowdowns *slowdowns, json_t *before, json_t *after, double frames) {
    const char *name = g_intern_string(json_string_value(json_object_get(after, "name")));
    if (!json_is_true(json_object_get(after, "waits")))
        compare_numbers(slowdowns, name, "most per call", json_object_get(before, "max"),
                        json_object_get(after, "max"), 0);
    bool holds_a_wait = number_of(after, "idle") > 0 || number_of(after, "raster_wait") > 0;
    if (!slowdowns->frames_differ)
        compare(
            slowdowns,
            (Slowdown){
                .name = name,
                .measure = "own cycles a frame",
                .before = (number_of(before, "self") - number_of(before, "raster_wait")) / frames,
                .after = (number_of(after, "self") - number_of(after, "raster_wait")) / frames,
                .is_new = !before},
            holds_a_wait ? JITTER_OF_A_WAIT : 0.5);
}

static int compare_slowdowns(const void *first, const void *second) {
    const Slowdown *a = first;
    const Slowdown *b = second;
    double difference = (b->after - b->before) - (a->after - a->before);
    return a->is_fault != b->is_fault ? b->is_fault - a->is_fault
                                      : (difference > 0) - (difference < 0);
}

bool comparison_make(json_t *baseline, const ProfileResult *result, Slowdowns *slowdowns,
                     GError **error) {
    const char *model = json_string_value(json_object_get(baseline, "model"));
    if (model && !g_str_equal(model, result->console->name))
        return fail(error, "%s was made on %s, and this run on %s; give both the same --model",
                    slowdowns->baseline, model, result->console->name);
    if (json_is_integer(json_object_get(baseline, "frame")) != result->is_of_one_frame)
        return fail(error,
                    "only one of %s and this run is of a single frame; give --frame to both or "
                    "to neither",
                    slowdowns->baseline);
    slowdowns->frames_differ =
        json_array_size(json_object_get(baseline, "frames")) != result->stats.frame_count;
    if (!slowdowns->frames_differ)
        compare_frames(slowdowns, json_object_get(baseline, "summary"), &result->stats);

    json_auto_t *by_name = json_object();
    json_auto_t *functions = encode_functions(result->profile);
    size_t index;
    json_t *function;
    json_array_foreach(json_object_get(baseline, "functions"), index, function)
        json_object_set(by_name, json_string_value(json_object_get(function, "name")), function);
    json_array_foreach(functions, index, function) compare_function(
        slowdowns, json_object_get(by_name, json_string_value(json_object_get(function, "name"))),
        function, result->profile->frames);
    g_array_sort(slowdowns->list, compare_slowdowns);
    return true;
}
