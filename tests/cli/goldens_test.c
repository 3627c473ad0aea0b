#include "tests/cli/scene.h"

#include <glib/gstdio.h>

#define STILL "toy():expect_screen('scene') "
#define MOVED "local game = toy() game:hold('right', 1) game:run(2) game:expect_screen('scene') "
#define IT(name, body) "it('" name "', function() " body "end)\n"

static const char golden[] = "golden/a_test/scene.cgb.png";
static const char actual[] = "cartcheck-failures/a_test/scene.cgb.actual.png";

TestSuite(goldens, .init = place_toy);

Test(goldens, are_written_only_by_update) {
    write_test_file("a_test.lua", IT("x", STILL));
    expect_cartcheck(1, "there is no golden golden/a_test/scene.cgb.png", "test");
    cr_assert(temp_file_exists(actual) && !temp_file_exists("golden"));
    expect_cartcheck(0, "wrote golden/a_test/scene.cgb.png", "test", "--update");
    cr_assert_not(temp_file_exists("cartcheck-failures"));
    expect_cartcheck(0, "1 passed", "test", "--ram", "zero,ones");
    expect_cartcheck(0, "\n\n1 passed", "test", "--update");
}

Test(goldens, a_difference_leaves_pictures_that_accept_adopts) {
    write_test_file("a_test.lua", IT("x", STILL));
    expect_cartcheck(0, "wrote", "test", "--update");
    write_test_file("a_test.lua", IT("x", MOVED));
    expect_cartcheck(1, "16 pixels differ, within x 40-48, y 50-57", "test");
    expect_cartcheck(1, "and cartcheck-failures/a_test/scene.cgb.diff.png", "test");
    expect_cartcheck(1, "16 pixels", "diff", golden, actual);
    cr_assert_eq(g_rename(temp_path("cartcheck-failures"), temp_path("download")), 0);
    expect_cartcheck(0, golden, "test", "--accept", "download");
    expect_cartcheck(0, "1 passed", "test");
    expect_cartcheck(2, "has no *.actual.png", "test", "--accept", "golden");
}

Test(goldens, are_not_written_for_a_test_that_fails_otherwise) {
    write_test_file("a_test.lua", IT("asserts", STILL "assert(false) ")
                                      IT("breaks a rule", STILL "toy():press('b') "));
    expect_cartcheck(1, "2 failed", "test", "--update");
    cr_assert_not(temp_file_exists("golden"));
}

Test(goldens, are_not_written_when_combinations_disagree) {
    write_test_file("a_test.lua",
                    IT("x", "local game = toy() game:hold('right', game:read(0xC800) & 1) "
                            "game:run(2) game:expect_screen('scene') "));
    expect_cartcheck(1, "\"x\" (ram zero) and \"x\" (ram ones) disagree", "test", "--update",
                     "--ram", "zero,ones");
    expect_cartcheck(2, "different pictures for one golden", "test", "--accept",
                     "cartcheck-failures");
    cr_assert_not(temp_file_exists("golden"));
}

Test(goldens, are_shared_only_by_tests_that_agree) {
    write_test_file("a_test.lua", IT("one", STILL) IT("two", STILL));
    expect_cartcheck(0, "2 passed", "test", "--update");
    write_test_file("a_test.lua", IT("one", STILL) IT("two", MOVED));
    expect_cartcheck(1, "a name of its own", "test", "--update");
    expect_cartcheck(0, "1 passed", "test", "--filter", "one");
    write_test_file("a_test.lua", IT("one", STILL) IT("two", "toy():expect_screen('Scene') "));
    expect_cartcheck(1, "only in case", "test", "--update");
}

Test(goldens, of_files_with_one_name_stay_apart) {
    write_test_file("one/a_test.lua", IT("x", STILL));
    write_test_file("two/a_test.lua", IT("x", MOVED));
    expect_cartcheck(0, "wrote golden/two/a_test/scene.cgb.png", "test", "--update");
    expect_cartcheck(0, "2 passed", "test");
}

Test(goldens, belong_to_the_root_from_any_folder) {
    write_temp_file("game/cartcheck.lua", "return {}");
    write_test_file("game/tests/a_test.lua", IT("x", STILL));
    expect_cartcheck(0, "wrote game/golden/tests/a_test/scene.cgb.png", "test", "game", "--update");
    expect_run(0, "1 passed",
               (const char *[]){"/bin/sh", "-c", "cd game/tests && \"$0\" test", BUILT("cartcheck"),
                                NULL});
}

Test(goldens, cannot_leave_their_folder) {
    write_test_file("a_test.lua", IT("x", "toy():expect_screen('../../out') "));
    expect_cartcheck(1, "cannot name a golden", "test", "--update");
    write_test_file("a_test.lua", IT("x", STILL));
    write_temp_file("inner/file", "");
    expect_run(0, "wrote golden/__/a_test/scene.cgb.png",
               (const char *[]){"/bin/sh", "-c", "cd inner && \"$0\" test .. -u",
                                BUILT("cartcheck"), NULL});
}

Test(goldens, that_are_no_pictures_say_why) {
    write_test_file("a_test.lua", IT("x", STILL));
    write_temp_file(golden, "version https://git-lfs.github.com/spec/v1\n");
    expect_cartcheck(2, "git lfs pull", "test");
}

Test(goldens, that_no_test_uses_are_listed_and_deleted_only_after_a_whole_run) {
    static const char old[] = "golden/a_test/old.cgb.png";
    static const char *const kept[] = {golden,
                                       "golden/a_test/scene.agb.png",
                                       "golden/a_test/dmg-only.dmg.png",
                                       "golden/a_test/notes.png",
                                       "golden/b_test/later.cgb.png",
                                       "golden/art/logo.cgb.png"};
    for (size_t i = 0; i < G_N_ELEMENTS(kept); i++)
        write_temp_file(kept[i], "");
    write_temp_file(old, "");
    write_temp_file("golden/gone_test/old.cgb.png", "");
    write_test_file("a_test.lua", IT("x", STILL));
    write_test_file("b_test.lua", IT("y", "toy() ") "pending('later')");
    expect_cartcheck(0, "no test used golden/a_test/old.cgb.png", "test", "--update");
    expect_cartcheck(2, "needs a whole run", "test", "--prune", "--filter=x");
    expect_cartcheck(2, "needs a whole run", "test", "--prune", "a_test.lua");
    write_test_file("c_test.lua", IT("z", "error() "));
    expect_cartcheck(1, "no test used", "test", "--prune");
    cr_assert(temp_file_exists(old));

    write_test_file("c_test.lua", IT("z", ""));
    expect_cartcheck(0, "deleted golden/gone_test/old.cgb.png", "test", "--prune");
    cr_assert_not(temp_file_exists(old) || temp_file_exists("golden/gone_test"));
    for (size_t i = 0; i < G_N_ELEMENTS(kept); i++)
        cr_assert(temp_file_exists(kept[i]), "%s", kept[i]);
}
