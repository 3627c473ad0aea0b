/* The pipe never blocks and is emptied only between tests. So it holds the start of a test's
 * output, and a test that prints without end fills neither memory nor a disk. */
#include "harness/runner/capture.h"

#include "harness/support/files.h"
#include "harness/support/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

enum { MOST_SHOWN = MEBIBYTE / 32 };

bool capture_open(Capture *capture, GError **error) {
    return pipe2(capture->ends, O_NONBLOCK | O_CLOEXEC) == 0 ||
           fail(error, "cannot start a worker: %s; try fewer jobs", g_strerror(errno));
}

void capture_close(Capture *capture) {
    close(capture->ends[0]);
    close(capture->ends[1]);
}

void capture_redirect(const Capture *capture) {
    dup2(capture->ends[1], STDOUT_FILENO);
    dup2(capture->ends[1], STDERR_FILENO);
    (void)setvbuf(stdout, NULL, _IONBF, 0);
    int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
    dup2(nothing, STDIN_FILENO);
    close(nothing);
}

char *capture_take(const Capture *capture) {
    g_autoptr(GString) bytes = g_string_new(NULL);
    char block[4096];
    for (ssize_t size;
         bytes->len < MEBIBYTE && (size = read(capture->ends[0], block, sizeof block)) > 0;)
        g_string_append_len(bytes, block, size);
    if (bytes->len > MOST_SHOWN)
        g_string_append(g_string_truncate(bytes, MOST_SHOWN), "\n(the rest is cut off)");
    return bytes->len ? text_printable(bytes->str, (gssize)bytes->len) : NULL;
}
