#include "harness/result/observations.h"

static void free_run(void *data) {
    Run *run = data;
    g_free(run->combination);
    g_free(run->model);
    g_free(run->core);
    g_free(run->twin.core);
    g_free(run->rom);
    g_free(run->ram);
    g_clear_pointer(&run->pictures, g_array_unref);
    g_free(run->differs_from_ram);
    g_ptr_array_unref(run->messages);
    g_free(run->symbols_warning);
    g_free(run);
}

static void free_merged(void *data) {
    MergedFinding *merged = data;
    finding_free(merged->finding);
    g_free(merged->rom);
    g_ptr_array_unref(merged->combinations);
    g_free(merged);
}

Observations *observations_new(void) {
    Observations *observations = g_new0(Observations, 1);
    observations->runs = g_ptr_array_new_with_free_func(free_run);
    observations->findings = g_ptr_array_new_with_free_func(free_merged);
    return observations;
}

void observations_free(Observations *observations) {
    if (!observations)
        return;
    g_ptr_array_unref(observations->runs);
    g_ptr_array_unref(observations->findings);
    g_free(observations);
}

Run *observations_add_run(Observations *observations) {
    Run *run = g_new0(Run, 1);
    run->messages = messages_new();
    g_ptr_array_add(observations->runs, run);
    return run;
}

MergedFinding *observations_add_finding(Observations *observations, Finding *finding,
                                        const char *rom) {
    MergedFinding *merged = g_new(MergedFinding, 1);
    *merged = (MergedFinding){finding, g_strdup(rom), g_ptr_array_new_with_free_func(g_free)};
    g_ptr_array_add(observations->findings, merged);
    return merged;
}

void combinations_add(GPtrArray *combinations, const char *combination) {
    if (*combination &&
        !g_ptr_array_find_with_equal_func(combinations, combination, g_str_equal, NULL))
        g_ptr_array_add(combinations, g_strdup(combination));
}

gboolean findings_share_cause(const void *first, const void *second) {
    const MergedFinding *one = first;
    const MergedFinding *other = second;
    return g_str_equal(one->rom, other->rom) &&
           finding_has_same_cause(one->finding, other->finding);
}

static bool differ_only_in_ram(const Run *one, const Run *other) {
    return one->pictures && other->pictures && one->game == other->game &&
           g_str_equal(one->rom, other->rom) && g_str_equal(one->model, other->model) &&
           g_str_equal(one->core, other->core) && !g_str_equal(one->ram, other->ram);
}

/* With the first of its kind. */
static void compare_pictures(Run *run, const GPtrArray *earlier) {
    guint index = 0;
    while (index < earlier->len && !differ_only_in_ram(run, earlier->pdata[index]))
        index++;
    if (index == earlier->len)
        return;
    const Run *first = earlier->pdata[index];
    for (guint frame = 0; frame < MIN(run->pictures->len, first->pictures->len); frame++) {
        if (g_array_index(run->pictures, uint64_t, frame) !=
            g_array_index(first->pictures, uint64_t, frame)) {
            run->differs_from_ram = g_strdup(first->ram);
            run->first_different_frame = frame;
            break;
        }
    }
    g_clear_pointer(&run->pictures, g_array_unref);
}

void observations_merge(Observations *all, Observations *seen, const char *combination) {
    for (guint i = 0; i < seen->runs->len; i++) {
        Run *run = seen->runs->pdata[i];
        run->combination = g_strdup(combination);
        compare_pictures(run, all->runs);
    }
    g_ptr_array_extend_and_steal(all->runs, seen->runs);
    seen->runs = g_ptr_array_new();

    /* Findings that one run kept apart stay apart, so each earlier one is matched only once. */
    g_autoptr(GPtrArray) unmatched = g_ptr_array_new();
    g_ptr_array_extend(unmatched, all->findings, NULL, NULL);
    for (guint i = 0; i < seen->findings->len; i++) {
        MergedFinding *next = seen->findings->pdata[i];
        MergedFinding *merged;
        guint index;
        if (g_ptr_array_find_with_equal_func(unmatched, next, findings_share_cause, &index))
            merged = g_ptr_array_remove_index(unmatched, index);
        else
            merged = observations_add_finding(all, NULL, next->rom);
        if (!merged->finding || next->finding->severity > merged->finding->severity) {
            finding_free(merged->finding);
            merged->finding = g_steal_pointer(&next->finding);
        }
        combinations_add(merged->combinations, combination);
    }
    observations_free(seen);
}

unsigned observations_count(const Observations *observations, Severity severity) {
    unsigned count = 0;
    for (guint i = 0; i < observations->findings->len; i++) {
        const MergedFinding *merged = observations->findings->pdata[i];
        count += merged->finding->severity == severity;
    }
    return count;
}

const char *severity_name(Severity severity) {
    return severity == SEVERITY_ERROR ? "error" : "warning";
}
