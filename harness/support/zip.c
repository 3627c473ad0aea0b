#include "harness/support/zip.h"

#include "harness/support/files.h"

#include <errno.h>
#include <minizip/unzip.h>

enum { LONGEST_NAME = 1024, ENCRYPTED = 1 };

static bool fail_damaged(const char *path, GError **error) {
    return fail(error, "%s is not a zip archive, or is damaged or cut short", path);
}

static bool fits(const char *name, const char *const *patterns) {
    const char *slash = strrchr(name, '/');
    g_autofree char *lower = g_ascii_strdown(slash ? slash + 1 : name, -1);
    /* macOS adds a hidden namesake of each file. */
    for (; *patterns && lower[0] != '.'; patterns++)
        if (g_pattern_match_simple(*patterns, lower))
            return true;
    return false;
}

/* The library gives no more than the stated size, and checks the sum on closing. */
static GBytes *unpack(unzFile archive, size_t size) {
    g_autofree void *bytes = g_malloc(size + 1);
    bool is_whole = unzOpenCurrentFile(archive) == UNZ_OK &&
                    unzReadCurrentFile(archive, bytes, (unsigned)size) == (int)size &&
                    unzCloseCurrentFile(archive) == UNZ_OK;
    return is_whole ? g_bytes_new_take(g_steal_pointer(&bytes), size) : NULL;
}

static bool search(unzFile archive, const char *path, const char *const *patterns, size_t limit,
                   GBytes **contents, GError **error) {
    int status = unzGoToFirstFile(archive);
    for (; status == UNZ_OK; status = unzGoToNextFile(archive)) {
        unz_file_info64 file;
        char name[LONGEST_NAME + 1] = "";
        if (unzGetCurrentFileInfo64(archive, &file, name, LONGEST_NAME, NULL, 0, NULL, 0) != UNZ_OK)
            break;
        if (!fits(name, patterns))
            continue;
        if (file.uncompressed_size > limit)
            return fail(error, "%s: %s unpacks to more than the limit of %zu MiB", path, name,
                        limit / MEBIBYTE);
        if (file.flag & ENCRYPTED ||
            (file.compression_method && file.compression_method != Z_DEFLATED))
            return fail(error, "%s: %s is encrypted, or not packed with Deflate; zip it again",
                        path, name);
        *contents = unpack(archive, file.uncompressed_size);
        return *contents || fail_damaged(path, error);
    }
    return status == UNZ_END_OF_LIST_OF_FILE || fail_damaged(path, error);
}

bool zip_read(const char *path, const char *const *patterns, size_t limit, GBytes **contents,
              GError **error) {
    *contents = NULL;
    errno = 0;
    unzFile archive = unzOpen64(path);
    if (!archive && (errno == ENOENT || errno == EACCES))
        return fail(error, "cannot read %s: %s", path, g_strerror(errno));
    if (!archive)
        return fail_damaged(path, error);
    bool searched = search(archive, path, patterns, limit, contents, error);
    unzClose(archive);
    return searched;
}
