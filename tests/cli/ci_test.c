#include "tests/cli/scene.h"

TestSuite(ci, .init = place_toy);

Test(ci, prints_tap) {
    write_test_file("a_test.lua", "it('a # TODO', function() print('ok 9') error('broken') end)\n"
                                  "it('b\\nc', function() end)\n"
                                  "pending('d')");
    g_auto(Run) run = run_cartcheck("test", "--tap");
    assert_status(run, 1);
    cr_assert_str_eq(run.out, "TAP version 13\n1..3\n"
                              "not ok 1 - a_test.lua: a \\# TODO\n"
                              "#   a_test.lua:2: broken\n"
                              "#   ok 9\n"
                              "ok 2 - a_test.lua: b c\n"
                              "ok 3 - a_test.lua: d # SKIP pending\n");
    expect_cartcheck(2, "both write to standard output", "test", "--tap", "--json=-");
}

Test(ci, annotates_and_summarises_on_github) {
    g_setenv("GITHUB_ACTIONS", "true", TRUE);
    g_setenv("GITHUB_WORKSPACE", temp_folder(), TRUE);
    g_setenv("GITHUB_STEP_SUMMARY", write_temp_file("summary.md", "before\n"), TRUE);
    write_test_file("t/a_test.lua", "it('a, <b>', function() error('5%\\n\\n::notice::x') end)");
    g_auto(Run) run = run_cartcheck("test");
    assert_contains(run.out, "\n::error file=t/a_test.lua,line=2,title=a%2C <b>::t/a_test.lua:2: "
                             "5%25%0A%0A::notice::x\n");
    assert_contains(run.out, "\n  \\x3A:notice::x\n");
    expect_cartcheck(1, "::error title=lcd-off in toy.gb::error[lcd-off]", "lint", "toy.gb");
    g_autofree char *summary = read_text("summary.md");
    assert_contains(summary, "before\n<h3>cartcheck test: 0 passed, 1 failed, 0 skipped</h3>");
    assert_contains(summary, "a, &lt;b&gt;</summary><pre>t/a_test.lua:2: 5%&#10;&#10;::notice");
    assert_contains(summary, "cartcheck lint toy.gb: 1 error");
}

Test(ci, watch_runs_again_after_each_change) {
    write_test_file("a_test.lua", "it('first', function() toy() end)");
    static const char script[] = "\"$0\" test --watch >log 2>&1 & watcher=$!\n"
                                 "await() { for _ in $(seq 600); do [ $(grep -c Watching log) = $1 "
                                 "] && break; sleep 0.1; done; }\n"
                                 "await 1; sed -i s/first/second/ a_test.lua\n"
                                 "await 2; : >toy.gb\n"
                                 "await 3; kill $watcher; cat log";
    g_auto(Run) run =
        run_program((const char *[]){"/bin/sh", "-c", script, BUILT("cartcheck"), NULL});
    assert_contains(run.out, "ok    first");
    assert_contains(run.out, "ok    second");
    assert_contains(run.out, "FAIL  second");
}
