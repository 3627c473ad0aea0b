#include "tests/cli/scene.h"

static void write_suite(void) {
    place_toy();
    write_test_file("a_test.lua",
                    "it('passes', function() print('said é') toy{ checks = false } end)\n"
                    "it('shows', function() toy{ checks = false }:expect_screen('x') end)\n"
                    "pending('waits')\n"
                    "it('errs', function() error('broken') end)\n");
    write_test_file("t/b_test.lua",
                    "it('finds', function() toy{ model = 'dmg' }:hold('b', 9) end)\n");
    write_temp_file("golden/gone_test/old.dmg.png", "");
}

TestSuite(shards, .init = write_suite);

static void run_shard(const char *shard, const char *file) {
    g_auto(Run) run = run_cartcheck("test", "--timeout=99", "--shard", shard, "--json", file);
    cr_assert(temp_file_exists(file), "%s", run.err);
}

static void assert_same_but_for_times(const char *first, const char *second) {
    g_autoptr(GRegex) time = g_regex_new("time=\"[0-9.]+\"|\"seconds\": ?[-0-9.e]+", 0, 0, NULL);
    g_autofree char *first_text = read_text(first);
    g_autofree char *second_text = read_text(second);
    g_autofree char *expected = g_regex_replace(time, first_text, -1, 0, "", 0, NULL);
    g_autofree char *actual = g_regex_replace(time, second_text, -1, 0, "", 0, NULL);
    cr_assert(g_str_equal(actual, expected), "%s and %s differ", first, second);
}

Test(shards, merge_into_the_reports_of_one_run) {
    run_shard("1/3", "1.json");
    run_shard("2/3", "2.json");
    run_shard("3/3", "3.json");
    g_auto(Run) removal = run_program((const char *[]){"rm", "-rf", "cartcheck-failures", NULL});
    assert_status(removal, 0);
    g_auto(Run) merged =
        run_cartcheck("merge", "3.json", "1.json", "2.json", "--tap", "--json=merged.json",
                      "--junit=merged.xml", "--report=merged.html");
    assert_status(merged, 1);
    cr_assert(temp_file_exists("cartcheck-failures/a_test/x.cgb.actual.png"), "%s", merged.err);

    g_auto(Run) whole = run_cartcheck("test", "--timeout=99", "--tap", "--json=whole.json",
                                      "--junit=whole.xml", "--report=whole.html");
    assert_contains(whole.err, "no test used golden/gone_test/old.dmg.png");
    cr_assert_str_eq(merged.out, whole.out);
    cr_assert_str_eq(merged.err, whole.err);
    assert_same_but_for_times("whole.json", "merged.json");
    assert_same_but_for_times("whole.xml", "merged.xml");
    assert_same_but_for_times("whole.html", "merged.html");
}

Test(shards, merge_their_coverage) {
    expect_cartcheck(1, "", "test", "--shard=1/2", "--json=1.json", "--coverage=1.info");
    expect_cartcheck(1, "", "test", "--shard=2/2", "--json=2.json");
    expect_cartcheck(2, "not every shard", "merge", "1.json", "2.json", "--coverage=merged.info");
    expect_cartcheck(1, "", "test", "--shard=2/2", "--json=2.json", "--coverage=2.info");
    expect_cartcheck(1, "", "merge", "1.json", "2.json", "--coverage=merged.info");
    expect_cartcheck(1, "", "test", "--coverage=whole.info");
    assert_same_but_for_times("whole.info", "merged.info");
}

Test(shards, run_only_their_own_tests) {
    expect_cartcheck(0, "1 passed\n", "test", "--shard=1/5");
    expect_cartcheck(1, "FAIL  errs", "test", "--shard=4/5");
    expect_cartcheck(0, "0 passed\n", "test", "--shard=6/6");
    expect_cartcheck(2, "no tests found", "test", "--shard=1/2", "--filter=nothing");
}

Test(shards, carry_a_file_that_does_not_load) {
    write_temp_file("z_test.lua", "it(");
    run_shard("1/2", "1.json");
    run_shard("2/2", "2.json");
    expect_cartcheck(2, "z_test.lua:1:", "merge", "1.json", "2.json");
}

Test(shards, are_refused_unless_they_make_one_whole_run) {
    run_shard("1/2", "1.json");
    run_shard("2/3", "of-three.json");
    expect_cartcheck(2, "shard 2/2 is missing", "merge", "1.json");
    expect_cartcheck(2, "are both shard 1/2", "merge", "1.json", "1.json");
    expect_cartcheck(2, "not shards of one run", "merge", "1.json", "of-three.json");
    expect_cartcheck(1, "", "test", "--shard=2/2", "--timeout=99", "--allow=lcd-off",
                     "--json=lenient.json");
    expect_cartcheck(2, "not shards of one run", "merge", "1.json", "lenient.json");
    write_test_file("new_test.lua", "it('is new', function() end)");
    run_shard("2/2", "later.json");
    expect_cartcheck(2, "not shards of one run", "merge", "1.json", "later.json");
}

Test(shards, are_refused_if_damaged) {
    run_shard("1/1", "1.json");
    g_autofree char *text = read_text("1.json");
    g_autoptr(GString) edited = g_string_new(text);
    g_string_replace(edited, "\"failures\"", "\"mended\"", 0);
    write_temp_file("edited.json", edited->str);
    expect_cartcheck(2, "edited.json has been changed", "merge", "edited.json");
    write_temp_bytes("cut.json", text, strlen(text) / 2);
    expect_cartcheck(2, "cut.json is not the whole result of a shard", "merge", "cut.json");
    expect_cartcheck(2, "would overwrite 1.json", "merge", "1.json", "--json=1.json");
}

Test(shards, refuse_bad_usage) {
    const char *const wrong[] = {"0/2", "3/2", "2", "1/0", "a/b", "1/2/3", ""};
    for (size_t i = 0; i < G_N_ELEMENTS(wrong); i++)
        expect_cartcheck(2, "--shard takes I/N", "test", "--shard", wrong[i]);
    expect_cartcheck(2, "give no --shard", "test", "--shard=1/2", "--update");
    expect_cartcheck(2, "give no --shard", "test", "--shard=1/2", "--prune");
}
