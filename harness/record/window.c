#include "harness/record/window.h"

#include <signal.h>
#include <string.h>

enum { SIGNAL_LATENCY = 100 * G_TIME_SPAN_MILLISECOND };

#define NEEDS_SDL "install SDL2 (Debian: libsdl2-dev) and build cartcheck again"

static volatile sig_atomic_t is_interrupted;

static void note_interruption(int signal_number G_GNUC_UNUSED) {
    is_interrupted = true;
}

static bool await_window(Process *window, GError **error) {
    g_autoptr(GBytes) reply = process_receive(window, NO_DEADLINE);
    if (!reply)
        return fail(error, "the window %s before it opened; " NEEDS_SDL, process_end(window));
    gsize length;
    const char *problem = g_bytes_get_data(reply, &length);
    return !length || fail(error, "cannot open a window: %.*s", (int)length, problem);
}

Process *window_open(const char *title, const Console *console, GError **error) {
    g_autofree char *program = process_find_helper("window");
    if (!program) {
        fail(error, "this cartcheck was built without the window that record needs; " NEEDS_SDL);
        return NULL;
    }
    g_autofree char *width = g_strdup_printf("%d", console->width);
    g_autofree char *height = g_strdup_printf("%d", console->height);
    g_autoptr(Process) window =
        process_spawn((const char *[]){program, title, width, height, NULL}, sizeof(View), error);
    if (!window || !await_window(window, error))
        return NULL;
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    /* A second one is obeyed at once. */
    struct sigaction action = {.sa_handler = note_interruption,
                               .sa_flags = (int)(SA_RESTART | SA_RESETHAND)};
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
        sigaction(signals[i], &action, NULL);
    return g_steal_pointer(&window);
}

bool window_exchange(Process *window, Controls *controls, GError **error) {
    process_send(window, "", 0);
    /* A window that is being dragged may not answer for long. */
    while (!is_interrupted &&
           process_wait_any(&window, 1, g_get_monotonic_time() + SIGNAL_LATENCY) < 0)
        continue;
    *controls = (Controls){.order = ORDER_QUIT};
    if (is_interrupted)
        return true;
    g_autoptr(GBytes) reply = process_receive(window, NO_DEADLINE);
    if (!reply || g_bytes_get_size(reply) != sizeof *controls)
        return fail(error, "the window %s", process_end(window));
    memcpy(controls, g_bytes_get_data(reply, NULL), sizeof *controls);
    return true;
}
