#include "tests/cli/scene.h"

#define LINT "lint", "toy.gb", "--input=fault.lua"

static void place_files(void) {
    place_toy();
    write_temp_file("fault.lua", "game:run(10) game:hold('b', 5)");
    write_test_file("a_test.lua", "it('x', function() toy():hold('b', 5) end)");
}

/* The same game under the same name, with its code 37 bytes further on. */
static void rebuild_with_code_moved(void) {
    copy_in(BUILT("tests/roms/gb/api/toy-moved.gb"), "toy.gb");
    copy_in(BUILT("tests/roms/gb/api/toy-moved.sym"), "toy.sym");
}

static void edit_baseline(const char *from, const char *to) {
    g_autofree char *before = read_text("cartcheck-baseline.json");
    g_autoptr(GString) text = g_string_new(before);
    cr_assert_eq(g_string_replace(text, from, to, 0), 1, "%s", before);
    write_temp_file("cartcheck-baseline.json", text->str);
}

TestSuite(adopting, .init = place_files);

Test(adopting, allows_by_frames_and_by_address) {
    expect_cartcheck(0, "0 errors", LINT, "--allow=lcd-off@10-10");
    expect_cartcheck(0, "0 errors", LINT, "--allow=lcd-off:switch_off@5-");
    expect_cartcheck(1, "1 error", LINT, "--allow=lcd-off@0-9,lcd-off@11-");
    expect_cartcheck(2, "the last frame must be", LINT, "--allow=lcd-off@9-3");
    write_temp_file("cartcheck.lua",
                    "return { allow = { { 'lcd-off', at = 0x023D, frames = { 0, 10 } } } }");
    expect_cartcheck(0, "1 passed", "test");
    rebuild_with_code_moved();
    expect_cartcheck(1, "1 failed", "test");
}

Test(adopting, gives_margins_and_explains_rules) {
    expect_cartcheck(0, "most sprites: 1 on a line, 1 in all; deepest stack: 2 bytes", "lint",
                     "toy.gb", "--input=none", "--frames=20");
    expect_cartcheck(1, "\"most_sprites\": 1,", "test", "--json=-");
    expect_cartcheck(0, "VBlank", "lint", "--explain", "lcd-off");
    expect_cartcheck(2, "did you mean", "lint", "--explain", "lcd-of");
}

Test(adopting, lowers_and_raises_a_rule) {
    write_temp_file("cartcheck.lua", "return { severity = { ['lcd-off'] = 'warning' } }");
    expect_cartcheck(0, "warning[lcd-off]", LINT);
    expect_cartcheck(0, "1 passed, 1 warning", "test");
    expect_cartcheck(1, "error[lcd-off]", LINT, "--severity", "lcd-off:error");
    expect_cartcheck(2, "did you mean 'warning'?", LINT, "--severity", "lcd-off:warnin");
}

Test(adopting, a_baseline_outlives_code_moving) {
    expect_cartcheck(0, "added 1 finding to cartcheck-baseline.json", LINT, "--update-baseline");
    rebuild_with_code_moved();
    expect_cartcheck(0, "0 warnings (and 1 finding in the baseline)", LINT);
    expect_cartcheck(0, "1 passed (and 1 finding in the baseline)", "test");
    expect_cartcheck(0, "added 0 findings", "test", "--update-baseline");
}

Test(adopting, a_baseline_may_be_saved_in_utf_16) {
    expect_cartcheck(0, "added 1", LINT, "--update-baseline");
    shell("iconv -f UTF-8 -t UTF-16 cartcheck-baseline.json >wide.json");
    expect_cartcheck(0, "in the baseline", LINT, "--baseline", "wide.json");
}

Test(adopting, a_baseline_fails_what_is_new) {
    expect_cartcheck(0, "added 1", LINT, "--update-baseline", "--severity=lcd-off:warning");
    expect_cartcheck(1, "1 error", LINT);
    edit_baseline("warning", "error");
    expect_cartcheck(0, "0 errors", LINT);
    edit_baseline("obey_pad", "another_caller");
    expect_cartcheck(1, "1 error", LINT);
}

Test(adopting, a_baseline_knows_unnamed_code_by_its_bytes) {
    cr_assert_eq(remove(temp_path("toy.sym")), 0);
    expect_cartcheck(0, "added 1", "test", "--update-baseline");
    copy_in(BUILT("tests/roms/gb/api/toy-moved.gb"), "toy.gb");
    expect_cartcheck(0, "in the baseline", LINT);
    edit_baseline("E0403E", "EA403E");
    expect_cartcheck(1, "1 error", LINT);
}

Test(adopting, a_damaged_baseline_is_refused_and_kept) {
    expect_cartcheck(2, "cannot read other.json", LINT, "--baseline", "other.json");
    write_temp_file("other.json", "{}");
    expect_cartcheck(2, "is not a baseline", LINT, "--baseline=other.json", "--update-baseline");
    write_temp_file("cartcheck-baseline.json", "\n<<<<<<< ours");
    expect_cartcheck(2, "cartcheck-baseline.json:2:", "test", "--update-baseline");
}

Test(adopting, says_from_which_frame_the_picture_depends_on_ram) {
    write_temp_file("junk.lua",
                    "game:run(20) game:hold('right', game:read(0xC800) & 1) game:run(9)");
    expect_cartcheck(0, "on dmg, ram zero and ram ones first differ on frame 21", "lint", "toy.gb",
                     "--input=junk.lua", "--ram=zero,ones");
    write_test_file("a_test.lua", "it('x', function() toy():play('junk.lua') end)");
    expect_cartcheck(0, "\"first_frame\": 31", "test", "--ram=zero,ones", "--json=-");
    g_auto(Run) run = run_cartcheck("lint", "toy.gb", "--input=none", "--frames=30", "--ram=1,2");
    assert_status(run, 0);
    cr_assert_null(strstr(run.out, "depends"), "%s", run.out);
}
