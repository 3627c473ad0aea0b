/* Runs the program as a user would, in temp_folder(), and keeps what it printed. */
#pragma once

#include "tests/support/files.h"

#include <criterion/criterion.h>

typedef struct {
    int status; /* as a shell gives it: 128 + N after signal N */
    char *out;
    char *err;
} Run;

/* The arguments end with NULL; the first is the program. */
Run run_program(const char *const *arguments);
void run_clear(Run *run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, run_clear)

/* g_auto(Run) run = run_cartcheck("lint", BUILT("roms/walker.gbc")); */
#define run_cartcheck(...) run_program((const char *[]){BUILT("cartcheck"), __VA_ARGS__, NULL})

#define assert_status(run, expected)                                                               \
    cr_assert_eq((run).status, expected, "exit status %d, not %d:\n%s%s", (run).status, expected,  \
                 (run).out, (run).err)

#define assert_contains(text, part)                                                                \
    cr_assert_not_null(strstr(text, part), "no \"%s\" in:\n%s", part, text)
