#include "harness/result/profile.h"

#include <string.h>

Profile *profile_new(void) {
    static const char *const names[ROOT_COUNT] = {"(main)", "(interrupt)", "(background DMA)"};
    Profile *profile = g_new(Profile, 1);
    *profile = (Profile){.functions = g_array_new(FALSE, FALSE, sizeof(Function)),
                         .nodes = g_array_new(FALSE, FALSE, sizeof(CallNode)),
                         .touched_nodes = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                         .touched_functions = g_array_new(FALSE, FALSE, sizeof(uint32_t))};
    for (uint32_t root = 0; root < ROOT_COUNT; root++) {
        Function function = {.name = g_intern_static_string(names[root]),
                             .address = {BANK_MAPPED, 0}};
        profile_add_node(profile, NO_NODE, profile_add_function(profile, function));
    }
    return profile;
}

void profile_free(Profile *profile) {
    profile_forget_costs(profile);
    g_array_unref(profile->functions);
    g_array_unref(profile->nodes);
    g_array_unref(profile->touched_nodes);
    g_array_unref(profile->touched_functions);
    g_free(profile);
}

static Function without_costs(const Function *function) {
    return (Function){.name = function->name,
                      .address = function->address,
                      .file = function->file,
                      .line = function->line};
}

uint32_t profile_add_function(Profile *profile, Function function) {
    g_array_append_val(profile->functions, function);
    return profile->functions->len - 1;
}

uint32_t profile_add_node(Profile *profile, uint32_t parent, uint32_t function) {
    CallNode node = {.parent = parent, .function = function};
    for (uint32_t above = parent; above != NO_NODE; above = profile_node(profile, above)->parent)
        node.is_recursive |= profile_node(profile, above)->function == function;
    g_array_append_val(profile->nodes, node);
    return profile->nodes->len - 1;
}

static void raise_peak(Peak *peak, uint64_t cycles, const FrameLog *log, FrameLog **copy) {
    if (peak->frame && cycles <= peak->cycles)
        return;
    peak->cycles = cycles;
    frame_log_keep(&peak->frame, log, copy);
}

static void add_call(Profile *profile, CallEvent call, const FrameLog *log, FrameLog **copy) {
    CallNode *node = profile_node(profile, call.node);
    Function *function = profile_function(profile, node->function);
    if (call.cycles == CALL_BEGUN) {
        node->cost.calls++;
        function->cost.calls++;
        return;
    }
    if (!function->most_per_call.frame || (uint64_t)call.cycles < function->least_per_call)
        function->least_per_call = (uint64_t)call.cycles;
    raise_peak(&function->most_per_call, (uint64_t)call.cycles, log, copy);
}

static void add_wait(Profile *profile, const Stretch *stretch, uint64_t cycles) {
    CallNode *node = profile_node(profile, stretch->node);
    Cost *costs[] = {&node->cost, &profile_function(profile, node->function)->cost};
    for (size_t i = 0; i < G_N_ELEMENTS(costs); i++)
        *(stretch->activity == ACTIVITY_IDLE ? &costs[i]->idle : &costs[i]->raster_wait) += cycles;
    for (uint32_t at = stretch->node; at != NO_NODE; at = profile_node(profile, at)->parent)
        profile_function(profile, profile_node(profile, at)->function)->waits = true;
}

static void touch(GArray *touched, uint32_t index, uint64_t *so_far, uint64_t cycles) {
    if (!*so_far && cycles)
        g_array_append_val(touched, index);
    *so_far += cycles;
}

static void add_own_cycles(Profile *profile, uint32_t index) {
    CallNode *node = profile_node(profile, index);
    uint64_t cycles = node->in_this_frame;
    node->in_this_frame = 0;
    node->cost.self += cycles;
    profile_function(profile, node->function)->cost.self += cycles;
    for (; index != NO_NODE; index = node->parent) {
        node = profile_node(profile, index);
        node->cost.inclusive += cycles;
        if (!node->is_recursive)
            touch(profile->touched_functions, node->function,
                  &profile_function(profile, node->function)->in_this_frame, cycles);
    }
}

void profile_add_frame(Profile *profile, const FrameLog *log, FrameLog **copy) {
    profile->frames++;
    for (size_t i = 0; i < log->call_count; i++)
        add_call(profile, log->calls[i], log, copy);
    for (size_t i = 0; i < log->stretch_count; i++) {
        const Stretch *stretch = &log->stretches[i];
        uint64_t cycles = frame_log_stretch_end(log, i) - stretch->start;
        uint32_t owner = stretch_owner(stretch);
        if (stretch->activity == ACTIVITY_IDLE || stretch->activity == ACTIVITY_RASTER_WAIT)
            add_wait(profile, stretch, cycles);
        if (stretch->activity != ACTIVITY_IDLE)
            touch(profile->touched_nodes, owner, &profile_node(profile, owner)->in_this_frame,
                  cycles);
    }
    for (guint i = 0; i < profile->touched_nodes->len; i++)
        add_own_cycles(profile, g_array_index(profile->touched_nodes, uint32_t, i));
    for (guint i = 0; i < profile->touched_functions->len; i++) {
        Function *function =
            profile_function(profile, g_array_index(profile->touched_functions, uint32_t, i));
        function->cost.inclusive += function->in_this_frame;
        raise_peak(&function->most_per_frame, function->in_this_frame, log, copy);
        function->in_this_frame = 0;
    }
    g_array_set_size(profile->touched_nodes, 0);
    g_array_set_size(profile->touched_functions, 0);
}

void profile_forget_costs(Profile *profile) {
    profile->frames = 0;
    for (guint i = 0; i < profile->functions->len; i++) {
        Function *function = profile_function(profile, i);
        frame_log_hold(&function->most_per_call.frame, NULL);
        frame_log_hold(&function->most_per_frame.frame, NULL);
        *function = without_costs(function);
    }
    for (guint i = 0; i < profile->nodes->len; i++)
        profile_node(profile, i)->cost = (Cost){0};
}

Profile *profile_of_frame(const Profile *profile, const FrameLog *log) {
    Profile *one = profile_new();
    for (guint i = ROOT_COUNT; i < profile->functions->len; i++)
        profile_add_function(one, without_costs(profile_function(profile, i)));
    for (guint i = ROOT_COUNT; i < profile->nodes->len; i++)
        profile_add_node(one, profile_node(profile, i)->parent, profile_node(profile, i)->function);
    FrameLog *copy = NULL;
    profile_add_frame(one, log, &copy);
    frame_log_hold(&copy, NULL);
    return one;
}

uint64_t profile_busy_cycles(const Profile *profile) {
    uint64_t cycles = 0;
    for (uint32_t root = 0; root < ROOT_COUNT; root++)
        cycles += profile_node(profile, root)->cost.inclusive;
    return cycles;
}

static int compare_own_cycles(const void *first, const void *second) {
    const Function *a = *(const Function *const *)first;
    const Function *b = *(const Function *const *)second;
    if (a->cost.self != b->cost.self)
        return a->cost.self > b->cost.self ? -1 : 1;
    return strcmp(a->name, b->name);
}

GPtrArray *profile_rank_functions(const Profile *profile) {
    GPtrArray *ranked = g_ptr_array_new();
    for (guint i = 0; i < profile->functions->len; i++)
        if (!cost_is_nothing(&profile_function(profile, i)->cost))
            g_ptr_array_add(ranked, profile_function(profile, i));
    g_ptr_array_sort(ranked, compare_own_cycles);
    return ranked;
}

void profile_node_path(const Profile *profile, uint32_t node, GArray *path) {
    g_array_set_size(path, 0);
    for (; node != NO_NODE; node = profile_node(profile, node)->parent)
        g_array_prepend_val(path, node);
}
