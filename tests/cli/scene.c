#include "tests/cli/scene.h"

void copy_in(const char *from, const char *name) {
    g_autoptr(GBytes) bytes = read_bytes(from);
    write_temp_bytes(name, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

void place_toy(void) {
    g_unsetenv("GITHUB_ACTIONS");
    copy_in(BUILT("tests/roms/gb/api/toy.gb"), "toy.gb");
    copy_in(BUILT("tests/roms/gb/api/toy.sym"), "toy.sym");
}

void write_test_file(const char *name, const char *body) {
    g_autofree char *text = g_strdup_printf("local function toy(options) local game = boot('%s', "
                                            "options) game:run(10) return game end\n%s",
                                            temp_path("toy.gb"), body);
    write_temp_file(name, text);
}

bool temp_file_exists(const char *name) {
    return g_file_test(temp_path(name), G_FILE_TEST_EXISTS);
}

json_t *parse_json(const char *text) {
    json_t *document = json_loads(text, 0, NULL);
    cr_assert_not_null(document, "not JSON:\n%s", text);
    cr_assert_eq(json_number_at(document, "schema"), 1);
    return document;
}

json_int_t json_number_at(json_t *object, const char *key) {
    cr_assert(json_is_integer(json_object_get(object, key)), "no number \"%s\"", key);
    return json_integer_value(json_object_get(object, key));
}

const char *json_text_at(json_t *object, const char *key) {
    cr_assert(json_is_string(json_object_get(object, key)), "no string \"%s\"", key);
    return json_string_value(json_object_get(object, key));
}

void expect_run(int status, const char *part, const char *const *arguments) {
    g_auto(Run) run = run_program(arguments);
    assert_status(run, status);
    g_autofree char *printed = g_strconcat(run.out, run.err, NULL);
    assert_contains(printed, part);
}

void shell(const char *script) {
    expect_run(0, "", (const char *[]){"/bin/sh", "-ec", script, NULL});
}
