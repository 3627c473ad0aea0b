/* The recorder without its window. */
#include "tests/cli/scene.h"

#define DIARY BUILT("tests/roms/nes/record/diary.nes")
#define SLOW_DIARY BUILT("tests/roms/nes/record/diary-slow.nes")

/* Right on every third row, and A on every fifth. */
static void write_movie(void) {
    g_autoptr(GString) text = g_string_new("version 3\nport0 1\nport1 0\n");
    for (int row = 0; row < 90; row++)
        g_string_append_printf(text, "|0|%c......%c|||\n", row % 3 ? '.' : 'R',
                               row % 5 ? '.' : 'A');
    write_temp_file("run.fm2", text->str);
}

/* Whether the second ROM reads from the script what the first reads from the movie. */
static bool reads_the_same(const char *first, const char *second, const char *script) {
    g_autofree char *test = g_strdup_printf(
        "local function diary(rom, input)\n"
        "  local game = boot(rom)\n"
        "  game:play(input)\n"
        "  return game:read_bytes(0x300, game:read('reads'))\n"
        "end\n"
        "it('is the same', function()\n"
        "  assert.same(diary('%s', 'run.fm2'), diary('%s', '%s'), 'diaries differ')\n"
        "end)\n",
        first, second, script);
    write_temp_file("same_test.lua", test);
    g_auto(Run) run = run_cartcheck("test", "same_test.lua");
    assert_contains(run.out, run.status ? "diaries differ" : "1 passed");
    return run.status == 0;
}

Test(convert, writes_a_script_that_plays_the_same) {
    write_movie();
    expect_cartcheck(0, "89 frames", "convert", DIARY, "--input", "run.fm2", "-o", "run.lua",
                     "--ram", "7");
    g_autofree char *lua = read_text("run.lua");
    g_autoptr(GBytes) rom = read_bytes(DIARY);
    g_autofree char *hash = g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, rom);
    assert_contains(lua, hash);
    assert_contains(lua, "-- model: ntsc\n-- ram: 7\n\ngame:run(2)\ngame:hold(\"right\", 1)\n");
    cr_assert(reads_the_same(DIARY, DIARY, "run.lua"));
    cr_assert_not(reads_the_same(DIARY, SLOW_DIARY, "run.lua"));
}

Test(convert, timing_by_reads_outlives_more_lag_and_less) {
    write_movie();
    expect_cartcheck(0, "wrote", "convert", DIARY, "--input", "run.fm2", "-o", "a.lua", "--timing",
                     "reads");
    cr_assert(reads_the_same(DIARY, SLOW_DIARY, "a.lua"));
    expect_cartcheck(0, "wrote", "convert", SLOW_DIARY, "--input", "run.fm2", "-o", "b.lua",
                     "--timing", "reads");
    cr_assert(reads_the_same(SLOW_DIARY, DIARY, "b.lua"));
}

Test(convert, writes_a_test_that_passes_until_its_golden_goes) {
    write_movie();
    expect_cartcheck(0, "1 screenshot check", "convert", DIARY, "--input", "run.fm2", "--test",
                     "-o", "it's \"é\"/run_test.lua", "--allow", "uninitialized@0-9");
    g_autofree char *lua = read_text("it's \"é\"/run_test.lua");
    assert_contains(lua, "allow = { \"uninitialized@0-9\" }");
    expect_cartcheck(0, "1 passed", "test");
    cr_assert_eq(remove(temp_path("golden/it's \"é\"/run_test/screen-1.ntsc.png")), 0);
    expect_cartcheck(1, "no golden", "test");
}

Test(convert, replaces_nothing_unasked) {
    write_movie();
    g_autofree char *long_text = g_strnfill(9000, '?');
    write_temp_file("a.lua", long_text);
    expect_cartcheck(2, "a.lua exists", "convert", DIARY, "--input", "run.fm2", "-o", "a.lua");
    expect_cartcheck(2, "cannot read", "convert", DIARY, "--input", "no.fm2", "-o", "a.lua",
                     "--force");
    g_autofree char *kept = read_text("a.lua");
    cr_assert_str_eq(kept, long_text);
    expect_cartcheck(0, "wrote", "convert", DIARY, "--input", "run.fm2", "-o", "a.lua", "--force");
    cr_assert(reads_the_same(DIARY, DIARY, "a.lua"));

    expect_cartcheck(2, "ends in .lua", "convert", DIARY, "--input", "run.fm2", "-o", "run.fm2",
                     "--force");
    write_temp_file("golden/b_test/screen-1.ntsc.png", "mine");
    expect_cartcheck(2, "has goldens", "convert", DIARY, "--input", "run.fm2", "-o", "b_test.lua",
                     "--test");
    cr_assert_not(temp_file_exists("b_test.lua"));
}

Test(convert, a_script_chooses_its_console_unless_told) {
    place_toy();
    write_temp_file("cartcheck.lua", "return { model = 'agb' }");
    write_temp_file("a.lua", "-- model: dmg\r\n-- ram: ones\r\ngame:run(9)\r\n"
                             "assert(game:read('never_cleared') == 255)\r\n-- model: cgb\r\n");
    expect_cartcheck(0, "dmg, after", "shot", "toy.gb", "--input", "a.lua", "-o", "a.png");
    expect_cartcheck(0, "cgb, after", "shot", "toy.gb", "--input", "a.lua", "-o", "a.png",
                     "--model", "cgb");
}

Test(convert, waiting_for_reads_that_never_come_fails) {
    place_toy();
    write_temp_file("a.lua", "game:run(9) game:write('is_deaf', 1) game:hold_reads('a', 1)");
    expect_cartcheck(2, "has not read the pad", "shot", "toy.gb", "--input", "a.lua", "-o",
                     "a.png");
}
