#include "harness/record/live_file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

struct LiveFile {
    const char *path;
    int descriptor;
    bool is_new;
    char *text; /* as last written */
};

static bool fail_to_write(const char *path, GError **error) {
    if (errno == EEXIST)
        return fail(error, "%s exists; give another name, or --force to replace it", path);
    return fail(error, "cannot write %s: %s", path, g_strerror(errno));
}

LiveFile *live_file_open(const char *path, bool may_replace, GError **error) {
    g_autofree char *folder = g_path_get_dirname(path);
    bool is_new = !g_file_test(path, G_FILE_TEST_EXISTS);
    int flags = O_WRONLY | O_CREAT | O_CLOEXEC | (may_replace ? 0 : O_EXCL);
    int descriptor = g_mkdir_with_parents(folder, 0777) == 0 ? open(path, flags, 0666) : -1;
    if (descriptor < 0) {
        fail_to_write(path, error);
        return NULL;
    }
    return g_memdup2(&(LiveFile){path, descriptor, is_new, NULL}, sizeof(LiveFile));
}

/* Replacing the file would wait for the disk. Instead, one write changes the end and blanks out
 * whatever is left over, and then the blanks are cut off. */
bool live_file_update(LiveFile *file, char *text, GError **error) {
    g_autofree char *old = file->text;
    file->text = text;
    off_t same = 0;
    while (old && old[same] && old[same] == text[same])
        same++;
    off_t size = (off_t)strlen(text);
    off_t old_size = lseek(file->descriptor, 0, SEEK_END);
    if (same == size && size == old_size)
        return true;
    int length = (int)(MAX(size, old_size) - same);
    g_autofree char *end = g_strdup_printf("%-*s", length, text + same);
    errno = ENOSPC; /* the cause of a short write */
    if (pwrite(file->descriptor, end, (size_t)length, same) == length &&
        ftruncate(file->descriptor, size) == 0)
        return true;
    g_clear_pointer(&file->text, g_free);
    return fail_to_write(file->path, error);
}

void live_file_close(LiveFile *file) {
    if (file->is_new && lseek(file->descriptor, 0, SEEK_END) == 0)
        unlink(file->path);
    close(file->descriptor);
    g_free(file->text);
    g_free(file);
}
