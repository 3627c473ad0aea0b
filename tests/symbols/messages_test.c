#include "tests/support/run.h"

#include <jansson.h>

Test(messages, lint_shows_them_as_text) {
    g_auto(Run) run = run_cartcheck("lint", BUILT("tests/roms/gb/messages.gb"), "--frames", "9",
                                    "--model", "dmg", "--ram", "zero,ones");
    assert_status(run, 0);
    assert_contains(run.out, ": nop:2\n");
    assert_contains(run.out, ": ::error::\\x1B[2J\\xFF\n");
    cr_assert_eq(strstr(run.out, "nop:2"), g_strrstr(run.out, "nop:2"), "once for both runs");
}

Test(messages, a_flood_is_cut_in_the_middle) {
    g_auto(Run) run = run_cartcheck("lint", BUILT("tests/roms/gb/messages-flood.gb"), "--frames",
                                    "30", "--model", "dmg", "--json", "result.json");
    assert_contains(run.out, " messages left out)");
    cr_assert_lt(strlen(run.out), 10000);
    json_auto_t *result = json_load_file(temp_path("result.json"), 0, NULL);
    json_t *first_run = json_array_get(json_object_get(result, "runs"), 0);
    json_t *messages = json_object_get(first_run, "messages");
    cr_assert_eq(json_array_size(messages), 200);
    json_t *after_gap = json_array_get(messages, 100);
    cr_assert_eq(strtol(json_string_value(json_object_get(after_gap, "text")), NULL, 16),
                 100 + json_integer_value(json_object_get(after_gap, "left_out_before")));
}

Test(messages, tests_show_them_whether_they_pass_or_fail) {
    write_temp_file(
        "print_test.lua",
        "local rom = [[" BUILT(
            "tests/roms/nes/messages.nes") "]]\n"
                                           "it('passes', function() boot(rom):run(8) end)\n"
                                           "it('fails', function() boot(rom):run(8); error('no') "
                                           "end)\n");
    g_auto(Run) run = run_cartcheck("test", "--json", "result.json");
    assert_status(run, 1);
    assert_contains(strstr(run.out, "\nFAIL "), ": unfinished\n");
    cr_assert_lt(strstr(run.out, ": unfinished\n"), strstr(run.out, "\nFAIL "));
    g_autofree char *json = read_text("result.json");
    assert_contains(json, "\"text\": \"100%A% ready\"");
}
