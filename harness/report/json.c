#include "harness/report/json.h"

#include "harness/machine/catalog.h"
#include "harness/result/encoding.h"
#include "harness/result/shard_encoding.h"

#include <stdlib.h>

enum { SCHEMA = 1 };

char *json_report_finish(json_t *fields) {
    json_auto_t *document = json_pack("{si}", "schema", SCHEMA);
    json_object_update_new(document, fields);
    char *text = json_dumps(document, JSON_INDENT(2));
    char *line = g_strconcat(text, "\n", NULL);
    free(text);
    return line;
}

char *json_report_lint(const LintResult *lint) {
    const GPtrArray *runs = lint->observations->runs;
    uint32_t frames = 0;
    const TwinReport *worst = NULL;
    for (guint i = 0; i < runs->len; i++) {
        const Run *run = runs->pdata[i];
        const TwinReport *twin = &run->twin;
        frames = MAX(frames, run->frames);
        if (twin->core && (!worst || twin->frames - twin->agreed > worst->frames - worst->agreed))
            worst = twin;
    }
    const char *input = lint->played_pattern ? "pattern" : lint->input ? lint->input : "none";
    json_t *fields = json_pack("{so so sI}", "rom", encode_text(lint->rom), "input",
                               encode_text(input), "frames", (json_int_t)frames);
    if (lint->problem)
        json_object_set_new(fields, "problem", encode_text(lint->problem));
    encode_observations(lint->observations, fields);
    if (worst)
        json_object_set_new(fields, "twin", encode_twin(worst));
    return json_report_finish(fields);
}

char *json_report_suite(const SuiteResult *suite) {
    json_t *fields = json_object();
    for (TestStatus status = 0; status < TEST_STATUS_COUNT; status++)
        json_object_set_new(fields, test_status_name(status),
                            json_integer(suite_result_count(suite, status)));
    json_t *tests = json_array();
    for (guint i = 0; i < suite->tests->len; i++)
        json_array_append_new(tests, encode_test(suite->tests->pdata[i]));
    json_object_set_new(fields, "tests", tests);
    json_object_set_new(fields, "goldens_written", encode_texts(suite->goldens_written));
    json_object_set_new(fields, "goldens_unused", encode_texts(suite->goldens_unused));
    json_object_set_new(fields, "goldens_deleted", encode_texts(suite->goldens_deleted));
    if (suite->shard.count)
        json_object_set_new(fields, "shard", encode_shard(suite));
    return json_report_finish(fields);
}

char *json_report_difference(Difference difference) {
    Rectangle area = difference.bounds;
    json_t *bounds = difference.pixels ? json_pack("{si si si si}", "x", area.x, "y", area.y,
                                                   "width", area.width, "height", area.height)
                                       : json_null();
    return json_report_finish(json_pack("{si sb so}", "different_pixels", difference.pixels,
                                        "sizes_differ", difference.sizes_differ, "bounds", bounds));
}

char *json_report_cores(const GPtrArray *cores) {
    json_t *entries = json_array();
    for (guint i = 0; i < cores->len; i++) {
        const CoreEntry *core = cores->pdata[i];
        json_array_append_new(
            entries,
            json_pack("{so so so sb sb sb so}", "name", encode_text(core->name), "title",
                      encode_text(core->title), "path", encode_text(core->path), "game_boy",
                      core->runs[FAMILY_GAME_BOY], "nes", core->runs[FAMILY_NES], "known",
                      core->is_known, "problem", encode_text(core->problem)));
    }
    return json_report_finish(json_pack("{so}", "cores", entries));
}
