#include "harness/machine/libretro/folder.h"

#include <ftw.h>
#include <stdio.h>

char *make_folder(GError **error) {
    g_autofree char *path = g_dir_make_tmp("cartcheck-core-XXXXXX", error);
    if (!path)
        g_prefix_error(error, "a stock core needs a temporary folder (see TMPDIR): ");
    return path ? g_canonicalize_filename(path, NULL) : NULL;
}

bool folder_write(const char *path, const void *bytes, size_t size, GError **error) {
    return g_file_set_contents_full(
        path, bytes, (gssize)size,
        G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, 0600, error);
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int kind, G_GNUC_UNUSED struct FTW *walk) {
    (void)remove(path);
    return 0;
}

void remove_folder(const char *path) {
    enum { OPEN_FOLDERS = 8 };
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}
