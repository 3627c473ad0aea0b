#include "tests/cli/scene.h"

/* Completes the last of the words, as bash would. */
static void expect_completion(const char *words, const char *expected) {
    static const char script[] =
        "source <(\"$0\" --generate bash); COMP_WORDS=($1); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))\n"
        "_cartcheck cartcheck \"${COMP_WORDS[-1]}\" \"${COMP_WORDS[-2]}\"; printf %s "
        "\"${COMPREPLY[*]}\"";
    g_auto(Run) run =
        run_program((const char *[]){"bash", "-c", script, BUILT("cartcheck"), words, NULL});
    cr_assert_str_eq(run.out, expected, "%s gave '%s' %s", words, run.out, run.err);
}

Test(reference, bash_completes_commands_options_and_values) {
    expect_completion("cartcheck li", "lint");
    expect_completion("cartcheck test --sh", "--shard");
    expect_completion("cartcheck lint --sh", "");
    expect_completion("cartcheck lint --model d", "dmg dendy");
    expect_completion("cartcheck lint --allow = lcd", "lcd-off");
    expect_completion("cartcheck lint --symbols g", "");
}

Test(reference, man_page_has_each_option_with_its_help) {
    expect_cartcheck(0, "\\fB\\-u\\fR, \\fB\\-\\-update\\fR\nWrite goldens", "--generate", "man");
    expect_cartcheck(2, "did you mean 'bash'", "--generate", "bsh");
}
