#include "tests/support/files.h"

#include "harness/machine/libretro/folder.h"
#include "harness/support/files.h"

#include <criterion/criterion.h>
#include <criterion/hooks.h>

/* Each test is a process of its own, and learns the run's folder from the environment. */
#define RUN_FOLDER "CARTCHECK_TEST_FOLDER"

ReportHook(PRE_ALL)(struct criterion_test_set *tests G_GNUC_UNUSED) {
    g_autoptr(GError) error = NULL;
    g_autofree char *folder = g_dir_make_tmp("cartcheck-tests-XXXXXX", &error);
    if (!folder)
        g_error("%s", error->message);
    g_setenv(RUN_FOLDER, folder, TRUE);
}

ReportHook(POST_ALL)(struct criterion_global_stats *stats G_GNUC_UNUSED) {
    remove_folder(g_getenv(RUN_FOLDER));
}

const char *temp_folder(void) {
    static char *folder;
    if (!folder) {
        folder = g_build_filename(g_getenv(RUN_FOLDER), "XXXXXX", NULL);
        cr_assert_not_null(g_mkdtemp(folder), "cannot make %s", folder);
    }
    return folder;
}

const char *temp_path(const char *name) {
    g_autofree char *path = g_canonicalize_filename(name, temp_folder());
    return g_intern_string(path);
}

const char *write_temp_bytes(const char *name, const void *bytes, size_t size) {
    const char *path = temp_path(name);
    cr_assert(file_write(path, bytes, size, NULL), "cannot write %s", path);
    return path;
}

const char *write_temp_file(const char *name, const char *text) {
    return write_temp_bytes(name, text, strlen(text));
}

static char *read_file(const char *path, size_t *size) {
    char *contents = NULL;
    cr_assert(g_file_get_contents(temp_path(path), &contents, size, NULL), "cannot read %s", path);
    return contents;
}

char *read_text(const char *path) {
    return read_file(path, NULL);
}

GBytes *read_bytes(const char *path) {
    size_t size = 0;
    char *contents = read_file(path, &size);
    return g_bytes_new_take(contents, size);
}
