#include "tests/support/run.h"

Test(support, a_program_runs_in_the_temporary_folder) {
    write_temp_file("deep/greeting", "a longer text, to be replaced");
    write_temp_file("deep/greeting", "hello");
    g_auto(Run) run = run_program((const char *[]){"sh", "-c", "cat deep/*; exit 3", NULL});
    assert_status(run, 3);
    cr_assert_str_eq(run.out, "hello");
}

Test(support, variants_of_a_rom_differ) {
    g_autoptr(GBytes) plain = read_bytes(BUILT("tests/roms/gb/smoke.gb"));
    g_autoptr(GBytes) inverted = read_bytes(BUILT("tests/roms/gb/smoke-inverted.gb"));
    cr_assert_not(g_bytes_equal(plain, inverted));
}
