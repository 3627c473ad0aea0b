#include "harness/runner/shards.h"

#include "harness/result/shard_encoding.h"
#include "harness/support/files.h"
#include "harness/support/text.h"

enum { MAX_SHARDS = 1000, MAX_FILE_MEBIBYTES = 512 };

bool shard_parse(const char *text, Shard *shard, GError **error) {
    g_auto(GStrv) numbers = g_strsplit(text, "/", -1);
    if (g_strv_length(numbers) == 2 &&
        text_to_number("", numbers[1], 1, MAX_SHARDS, &shard->count, NULL) &&
        text_to_number("", numbers[0], 1, shard->count, &shard->number, NULL))
        return true;
    return fail(error,
                "--shard takes I/N, such as 2/4, with I from 1 to N and N up to %d, not '%s'",
                MAX_SHARDS, text);
}

bool shard_holds(Shard shard, guint place) {
    return !shard.count || place % shard.count == shard.number - 1;
}

static SuiteResult *read_shard(const char *path, GError **error) {
    g_autofree char *text = file_read_text(path, (size_t)MAX_FILE_MEBIBYTES * MEBIBYTE, error);
    if (!text)
        return NULL;
    json_auto_t *document = json_loads(text, 0, NULL);
    SuiteResult *part = decode_shard(json_object_get(document, "shard"), error);
    if (!part)
        g_prefix_error(error, "%s ", path);
    return part;
}

static bool are_of_one_run(const SuiteResult *first, const SuiteResult *second) {
    return first->shard.count == second->shard.count && g_str_equal(first->plan, second->plan) &&
           g_str_equal(first->options, second->options);
}

typedef struct {
    const char *path;
    SuiteResult *suite;
} Part;

static void clear_part(void *part) {
    g_clear_pointer(&((Part *)part)->suite, suite_result_free);
}

/* Puts each part at its number. */
static bool read_parts(const char *const *paths, GArray *parts, GError **error) {
    const SuiteResult *first = NULL;
    for (const char *const *path = paths; *path; path++) {
        g_autoptr(SuiteResult) suite = read_shard(*path, error);
        if (!suite)
            return false;
        first = first ? first : suite;
        if (!are_of_one_run(first, suite))
            return fail(error,
                        "%s and %s are not shards of one run; give every shard the same tests, "
                        "options and N",
                        paths[0], *path);
        g_array_set_size(parts, suite->shard.count);
        Part *part = &g_array_index(parts, Part, suite->shard.number - 1);
        if (part->suite)
            return fail(error, "%s and %s are both shard %u/%u; give each shard once", part->path,
                        *path, suite->shard.number, suite->shard.count);
        *part = (Part){*path, g_steal_pointer(&suite)};
    }
    for (guint i = 0; i < parts->len; i++)
        if (!g_array_index(parts, Part, i).suite)
            return fail(error, "shard %u/%u is missing; give the results of all %u shards", i + 1,
                        parts->len, parts->len);
    return true;
}

SuiteResult *shards_merge(const char *const *paths, GError **error) {
    g_autoptr(GArray) parts = g_array_new(FALSE, TRUE, sizeof(Part));
    g_array_set_clear_func(parts, clear_part);
    if (!read_parts(paths, parts, error))
        return NULL;
    SuiteResult *whole = suite_result_new();
    const SuiteResult *first = g_array_index(parts, Part, 0).suite;
    whole->scope = first->scope;
    whole->options = g_strdup(first->options);
    whole->has_coverage = true;
    for (guint i = 0; i < parts->len; i++)
        whole->has_coverage &= g_array_index(parts, Part, i).suite->has_coverage;
    for (guint place = 0;; place++) {
        GPtrArray *hand = g_array_index(parts, Part, place % parts->len).suite->tests;
        if (!hand->len)
            return whole;
        g_ptr_array_add(whole->tests, g_ptr_array_steal_index(hand, 0));
    }
}
