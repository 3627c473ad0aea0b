#include "harness/result/profile_encoding.h"

#include "harness/result/encoding.h"

static json_t *encode_hundredths(double value) {
    return json_real((double)(int64_t)(value * 100 + (value < 0 ? -0.5 : 0.5)) / 100);
}

static json_t *encode_figure(Figure figure, double value) {
    return figure == FIGURE_LOAD ? encode_hundredths(value) : json_integer((json_int_t)value);
}

json_t *encode_frame(const FrameFigures *frame, bool has_wait) {
    json_t *object = json_pack("{sI sI sb}", "frame", (json_int_t)frame->frame, "total",
                               (json_int_t)frame->total, "screen_on", frame->counts);
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++)
        json_object_set_new(object, figure_names[figure],
                            !figure_is_known(frame, figure, has_wait) ? json_null()
                            : figure == FIGURE_LAG
                                ? json_boolean(frame->lag)
                                : encode_figure(figure, figure_of(frame, figure)));
    return object;
}

json_t *encode_summary(const Stats *stats) {
    json_t *object = json_pack(
        "{sI so}", "screen_on_frames", (json_int_t)stats->counted_frames, "lag_frames",
        stats->figures[FIGURE_LAG].is_known ? json_integer(stats->lag_frames) : json_null());
    json_object_set_new(
        object, "unknown_frames",
        json_integer(stats->has_wait ? stats->unknown_frames : stats->counted_frames));
    for (Figure figure = 0; figure < FIGURE_LAG; figure++) {
        const FigureSummary *summary = &stats->figures[figure];
        json_object_set_new(
            object, figure_names[figure],
            summary->is_known ? json_pack("{so so so sI}", "mean", encode_hundredths(summary->mean),
                                          "p99", encode_figure(figure, summary->percentile_99),
                                          "worst", encode_figure(figure, summary->worst), "frame",
                                          (json_int_t)summary->worst_frame)
                              : json_null());
    }
    return object;
}

static json_t *encode_cost(const char *name, const Cost *cost) {
    return json_pack("{so sI sI sI sI sI}", "name", encode_text(name), "calls",
                     (json_int_t)cost->calls, "self", (json_int_t)cost->self, "inclusive",
                     (json_int_t)cost->inclusive, "idle", (json_int_t)cost->idle, "raster_wait",
                     (json_int_t)cost->raster_wait);
}

static void set_if(json_t *object, const char *key, bool is_known, uint64_t number) {
    json_object_set_new(object, key, is_known ? json_integer((json_int_t)number) : json_null());
}

json_t *encode_function(const Function *function) {
    json_t *object = encode_cost(function->name, &function->cost);
    const FrameLog *longest = function->most_per_call.frame;
    bool has_address = function->address.bank != BANK_MAPPED;
    set_if(object, "min", longest, function->least_per_call);
    set_if(object, "max", longest, function->most_per_call.cycles);
    set_if(object, "max_frame", longest, longest ? longest->figures.frame : 0);
    set_if(object, "max_per_frame", true, function->most_per_frame.cycles);
    json_object_set_new(object, "waits", json_boolean(function->waits));
    set_if(object, "bank", has_address, (uint64_t)function->address.bank);
    set_if(object, "address", has_address, function->address.offset);
    json_object_set_new(object, "file", encode_text(function->file));
    set_if(object, "line", function->file, (uint64_t)function->line);
    return object;
}

json_t *encode_functions(const Profile *profile) {
    g_autoptr(GPtrArray) ranked = profile_rank_functions(profile);
    json_t *functions = json_array();
    for (guint i = 0; i < ranked->len; i++)
        json_array_append_new(functions, encode_function(ranked->pdata[i]));
    return functions;
}

/* Children come after their parents, so going backwards meets them first. */
json_t *encode_call_tree(const Profile *profile) {
    g_autofree json_t **children = g_new0(json_t *, profile->nodes->len);
    json_t *roots = json_array();
    for (guint i = profile->nodes->len; i-- > 0;) {
        const CallNode *node = profile_node(profile, i);
        if (cost_is_nothing(&node->cost) && !children[i])
            continue;
        json_t *object = encode_cost(profile_node_name(profile, i), &node->cost);
        json_object_set_new(object, "children", children[i] ? children[i] : json_array());
        if (node->parent != NO_NODE && !children[node->parent])
            children[node->parent] = json_array();
        json_array_insert_new(node->parent == NO_NODE ? roots : children[node->parent], 0, object);
    }
    return roots;
}

json_t *encode_load(const Stats *stats) {
    enum { MOST_BARS = 3600 };
    size_t stretch = stats->frame_count / (MOST_BARS + 1) + 1;
    Figure by = stats->has_wait ? FIGURE_LOAD : FIGURE_VBLANK;
    json_t *frames = json_array();
    for (size_t start = 0; start < stats->frame_count; start += stretch) {
        const FrameFigures *worst = &stats->frames[start];
        for (const FrameFigures *frame = worst;
             frame < stats->frames + MIN(start + stretch, stats->frame_count); frame++)
            if (frame->counts && (!worst->counts || figure_of(frame, by) > figure_of(worst, by)))
                worst = frame;
        json_array_append_new(frames, encode_frame(worst, stats->has_wait));
    }
    return json_pack("{so so}", "frames", frames, "summary", encode_summary(stats));
}
