#include "tests/support/run.h"

#include <sys/wait.h>

enum { SIGNAL_STATUS_BASE = 128 };

Run run_program(const char *const *arguments) {
    Run run = {0};
    int status = 0;
    g_autoptr(GError) error = NULL;
    if (!g_spawn_sync(temp_folder(), (char **)arguments, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL,
                      &run.out, &run.err, &status, &error))
        cr_assert_fail("%s", error->message);
    run.status = WIFEXITED(status) ? WEXITSTATUS(status) : SIGNAL_STATUS_BASE + WTERMSIG(status);
    return run;
}

void run_clear(Run *run) {
    g_clear_pointer(&run->out, g_free);
    g_clear_pointer(&run->err, g_free);
}
