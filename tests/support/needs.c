#include "tests/support/needs.h"

#include <criterion/criterion.h>
#include <glib.h>

void need(bool found, const char *what) {
    if (found)
        return;
    if (g_getenv("CI"))
        cr_assert_fail("%s is missing", what);
    cr_skip_test("%s is missing; tools/setup installs it", what);
}

const char *need_outside(const char *name) {
    const char *folder = g_getenv("CARTCHECK_OUTSIDE");
    if (!folder)
        cr_skip_test("CARTCHECK_OUTSIDE is not set");
    g_autofree char *joined = g_build_filename(folder, name, NULL);
    g_autofree char *path = g_canonicalize_filename(joined, NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        cr_skip_test("%s is missing", path);
    return g_intern_string(path);
}
