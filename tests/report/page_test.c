/* Opens reports in Chromium, where a script from probes/ uses them as a reader would. */
#include "tests/cli/scene.h"
#include "tests/support/needs.h"

#include <unistd.h>

#define WALKER(bug) BUILT("roms/walker" bug ".gbc")

static void probe(const char *script_path) {
    g_autofree char *browser = g_find_program_in_path("chromium");
    need(browser, "chromium");
    g_autofree char *report = read_text("report.html");
    g_autofree char *helpers = read_text(SOURCE("tests/report/probes/helpers.js"));
    g_autofree char *script = read_text(script_path);
    g_autofree char *page = g_strconcat(report, "<script>", helpers, script, "</script>", NULL);
    g_autofree char *address = g_filename_to_uri(write_temp_file("probed.html", page), NULL, NULL);
    g_autofree char *profile = g_strconcat("--user-data-dir=", temp_path("browser"), NULL);
    /* As root, Chromium does not start with its sandbox. */
    g_auto(Run) run = run_program(
        (const char *[]){browser, "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
                         "--disable-background-networking", "--disable-component-update",
                         "--disable-sync", profile, "--window-size=1200,900", "--dump-dom", address,
                         geteuid() == 0 ? "--no-sandbox" : NULL, NULL});
    const char *verdict = strstr(run.out, "<output>");
    cr_assert_not_null(verdict, "the probe gave no verdict:\n%s", run.err);
    cr_assert(g_str_has_prefix(verdict, "<output>ok<"), "%.600s", verdict);
}

TestSuite(page, .init = place_toy);

Test(page, shows_why_tests_failed) {
    g_setenv("ROMS", BUILT("roms"), TRUE);
    g_setenv("TONE", BUILT("tests/roms/gb/api/tone"), TRUE);
    copy_in(SOURCE("tests/report/probes/faults.lua"), "a <b>_test.lua");
    expect_cartcheck(1, "wrote golden", "test", "--update");
    g_setenv("BROKEN", "1", TRUE);
    expect_cartcheck(1, "1 passed, 5 failed", "test", "--ram", "7", "--report", "report.html");
    probe(SOURCE("tests/report/probes/test.js"));
}

Test(page, shows_a_finding_from_long_before_the_end) {
    expect_cartcheck(1, "first on frame 854", "lint", WALKER("-vram-blocked"), "--report",
                     "report.html");
    expect_cartcheck(0, "wrote", "shot", WALKER("-vram-blocked"), "--pattern", "--frames", "855",
                     "-o", "then.png");
    g_autoptr(GBytes) png = read_bytes("then.png");
    g_autofree char *encoded = g_base64_encode(g_bytes_get_data(png, NULL), g_bytes_get_size(png));
    g_autofree char *script = read_text(SOURCE("tests/report/probes/lint.js"));
    g_autofree char *both = g_strdup_printf("const shot = '%s';\n%s", encoded, script);
    probe(write_temp_file("lint.js", both));
}

Test(page, shows_where_the_cycles_went) {
    expect_cartcheck(0, "", "profile", WALKER(""), "--frames", "300", "--report", "report.html");
    probe(SOURCE("tests/report/probes/profile.js"));
}

Test(page, changes_no_result) {
    const char *const roms[] = {WALKER("-vblank-overrun"), WALKER("-crash"),
                                BUILT("tests/roms/nes/rules/sprite_lines-nine.nes")};
    for (size_t i = 0; i < G_N_ELEMENTS(roms); i++) {
        g_auto(Run) plain = run_cartcheck("lint", roms[i], "--frames", "900", "--json", "-");
        g_auto(Run) filmed = run_cartcheck("lint", roms[i], "--frames", "900", "--json", "-",
                                           "--report", "report.html");
        assert_status(filmed, 1);
        cr_assert_str_eq(filmed.out, plain.out);
    }
}
