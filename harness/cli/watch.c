/* Polling works on every file system, and is not fooled by an editor or a build that replaces a
 * file or its whole folder. */
#include "harness/cli/watch.h"

#include "harness/support/files.h"

#include <glib/gstdio.h>

enum { POLL_INTERVAL = G_USEC_PER_SEC / 4 };

struct Watchlist {
    GHashTable *states; /* by path */
};

Watchlist *watchlist_new(void) {
    Watchlist *list = g_new(Watchlist, 1);
    list->states = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return list;
}

void watchlist_free(Watchlist *list) {
    g_hash_table_unref(list->states);
    g_free(list);
}

static char *state_of(const char *path) {
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        folder_search(path, file_is_rom_or_script, files, NULL);
    else
        g_ptr_array_add(files, g_strdup(path));
    GString *state = g_string_new(NULL);
    for (guint i = 0; i < files->len; i++) {
        GStatBuf status;
        if (g_stat(files->pdata[i], &status) == 0)
            g_string_append_printf(state, "%s %lld.%ld %lld\n", (char *)files->pdata[i],
                                   (long long)status.st_ctim.tv_sec, status.st_ctim.tv_nsec,
                                   (long long)status.st_size);
    }
    return g_string_free(state, FALSE);
}

void watchlist_add(Watchlist *list, const char *path) {
    if (list && path && !g_hash_table_contains(list->states, path))
        g_hash_table_insert(list->states, g_strdup(path), state_of(path));
}

static bool changes_in_a_moment(Watchlist *list) {
    g_usleep(POLL_INTERVAL);
    bool changed = false;
    GHashTableIter each;
    void *path;
    void *known;
    for (g_hash_table_iter_init(&each, list->states);
         g_hash_table_iter_next(&each, &path, &known);) {
        char *state = state_of(path);
        changed |= !g_str_equal(state, known);
        g_hash_table_iter_replace(&each, state);
    }
    return changed;
}

void watchlist_wait(Watchlist *list) {
    while (!changes_in_a_moment(list))
        continue;
    /* A build writes the ROM, then fixes its header, then writes its symbols. */
    while (changes_in_a_moment(list))
        continue;
}
