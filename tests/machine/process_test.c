#include "harness/support/process.h"

#include <criterion/criterion.h>
#include <signal.h>
#include <unistd.h>

static void echo(Process *parent, G_GNUC_UNUSED void *data) {
    for (GBytes *message; (message = process_receive(parent, NO_DEADLINE)); g_bytes_unref(message))
        process_send(parent, g_bytes_get_data(message, NULL), g_bytes_get_size(message));
}

Test(process, carries_whole_messages_of_any_size) {
    g_autoptr(Process) child = process_fork(echo, NULL, NULL);
    for (size_t size = 0; size < 5000000; size = size * 100 + 3) {
        g_autoptr(GBytes) sent = g_bytes_new_take(g_strnfill(size, 'x'), size);
        cr_assert(process_send(child, g_bytes_get_data(sent, NULL), size));
        cr_assert_eq(process_wait_any((Process *[]){NULL, child}, 2, NO_DEADLINE), 1);
        g_autoptr(GBytes) received = process_receive(child, NO_DEADLINE);
        cr_assert(g_bytes_equal(sent, received));
    }
}

Test(process, gives_up_at_the_deadline) {
    g_autoptr(Process) child = process_fork(echo, NULL, NULL);
    cr_assert_eq(process_wait_any(&child, 1, g_get_monotonic_time() + 1000), -1);
    cr_assert_null(process_receive(child, g_get_monotonic_time() + 1000));
    cr_assert_str_eq(process_end(child), "stopped responding");
    cr_assert_not(process_send(child, "x", 1));
}

static void start_grandchild(Process *parent, G_GNUC_UNUSED void *data) {
    if (fork() == 0)
        process_send(parent, NULL, 0);
    pause();
}

Test(process, ends_what_a_child_started, .timeout = 60) {
    int ends[2];
    cr_assert_eq(pipe(ends), 0);
    Process *child = process_fork(start_grandchild, NULL, NULL);
    close(ends[1]);
    g_bytes_unref(process_receive(child, NO_DEADLINE));
    process_free(child);
    /* The pipe ends only when all who inherited it have. */
    cr_assert_eq(read(ends[0], (char[1]){0}, 1), 0);
}
