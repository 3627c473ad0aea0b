#include "harness/record/history.h"

enum { FRAMES_APART = 12, MOST_KEPT = 96 };

typedef struct {
    guint frame;
    Snapshot snapshot;
} Entry;

static void entry_clear(void *entry) {
    snapshot_clear(&((Entry *)entry)->snapshot);
}

History *history_new(void) {
    History *history = g_array_new(FALSE, FALSE, sizeof(Entry));
    g_array_set_clear_func(history, entry_clear);
    return history;
}

void history_free(History *history) {
    g_array_unref(history);
}

static guint frame_at(const History *history, guint index) {
    return g_array_index(history, Entry, index).frame;
}

/* The one whose loss leaves the smallest gap for its age. */
static guint least_missed(const History *history, guint now) {
    guint best = 1;
    double smallest = G_MAXDOUBLE;
    for (guint i = 1; i + 1 < history->len; i++) {
        double gap = frame_at(history, i + 1) - frame_at(history, i - 1);
        double cost = gap / (now - frame_at(history, i));
        if (cost < smallest) {
            smallest = cost;
            best = i;
        }
    }
    return best;
}

bool history_note(History *history, Game *game, guint frame, GError **error) {
    if (history->len && frame < frame_at(history, history->len - 1) + FRAMES_APART)
        return true;
    if (history->len == MOST_KEPT)
        g_array_remove_index(history, least_missed(history, frame));
    Entry entry = {.frame = frame};
    bool taken = game_snapshot(game, &entry.snapshot, error);
    g_array_append_val(history, entry);
    return taken;
}

bool history_go_back(History *history, Game *game, guint *frame, GError **error) {
    while (frame_at(history, history->len - 1) > *frame)
        g_array_remove_index(history, history->len - 1);
    const Entry *entry = &g_array_index(history, Entry, history->len - 1);
    *frame = entry->frame;
    return game_restore(game, &entry->snapshot, error);
}
