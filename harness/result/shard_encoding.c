#include "harness/result/shard_encoding.h"

#include "harness/result/worker_encoding.h"

#include <stdlib.h>

/* The decoders trust what they are given, so it must be what an encoder wrote. */
static json_t *checksum_of(json_t *object) {
    char *text = json_dumps(object, JSON_COMPACT | JSON_SORT_KEYS);
    g_autofree char *checksum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    free(text);
    return json_string(checksum);
}

json_t *encode_shard(const SuiteResult *suite) {
    json_t *tests = json_array();
    for (guint i = 0; i < suite->tests->len; i++) {
        const TestResult *result = suite->tests->pdata[i];
        json_t *test = encode_for_runner(result);
        json_object_set_new(test, "seconds", json_real(result->seconds));
        json_object_set_new(test, "could_not_load", json_boolean(result->could_not_load));
        json_array_append_new(tests, test);
    }
    json_t *object = json_pack("{si si ss ss si so}", "number", suite->shard.number, "count",
                               suite->shard.count, "version", CARTCHECK_VERSION, "plan",
                               suite->plan, "scope", suite->scope, "tests", tests);
    json_object_set_new(object, "options", encode_text(suite->options));
    json_object_set_new(object, "has_coverage", json_boolean(suite->has_coverage));
    json_object_set_new(object, "checksum", checksum_of(object));
    return object;
}

static TestResult *decode_test(json_t *test) {
    TestResult *result = test_result_new(json_string_value(json_object_get(test, "file")),
                                         json_string_value(json_object_get(test, "name")),
                                         (int)json_integer_value(json_object_get(test, "line")));
    decode_from_worker(test, result);
    result->seconds = json_number_value(json_object_get(test, "seconds"));
    result->could_not_load = json_is_true(json_object_get(test, "could_not_load"));
    result->output = g_strdup(json_string_value(json_object_get(test, "output")));
    result->observations->in_baseline =
        (unsigned)json_integer_value(json_object_get(test, "findings_in_baseline"));
    return result;
}

static bool check_origin(json_t *object, GError **error) {
    const char *version = json_string_value(json_object_get(object, "version"));
    if (!version)
        return fail(error, "is not the whole result of a shard; `cartcheck test --shard I/N "
                           "--json FILE` writes one");
    if (!g_str_equal(version, CARTCHECK_VERSION))
        return fail(error, "comes from cartcheck %s; merge it with that version", version);
    json_auto_t *content = json_copy(object);
    json_object_del(content, "checksum");
    json_auto_t *checksum = checksum_of(content);
    return json_equal(checksum, json_object_get(object, "checksum")) ||
           fail(error, "has been changed since it was written; run that shard again");
}

SuiteResult *decode_shard(json_t *object, GError **error) {
    if (!check_origin(object, error))
        return NULL;
    SuiteResult *suite = suite_result_new();
    const char *plan = NULL;
    json_t *tests = NULL;
    json_unpack(object, "{si si ss si so}", "number", &suite->shard.number, "count",
                &suite->shard.count, "plan", &plan, "scope", &suite->scope, "tests", &tests);
    suite->has_coverage = json_is_true(json_object_get(object, "has_coverage"));
    suite->options = g_strdup(json_string_value(json_object_get(object, "options")));
    suite->plan = g_strdup(plan);
    for (size_t i = 0; i < json_array_size(tests); i++)
        g_ptr_array_add(suite->tests, decode_test(json_array_get(tests, i)));
    return suite;
}
