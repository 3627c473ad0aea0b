/* All process handling: children that exchange messages with us, and never outlive us.
 * A deadline is a time on the clock of g_get_monotonic_time(). */
#pragma once

#include "harness/support/error.h"

#define NO_DEADLINE G_MAXINT64

/* Our end of the line to a child or, in a child, to its parent. */
typedef struct Process Process;

/* Runs `work` in a copy of this process, which then exits. */
Process *process_fork(void (*work)(Process *parent, void *data), void *data, GError **error);

/* Starts a helper program, with `shared_size` bytes of zeroed memory that both sides see. What the
 * helper prints is discarded. */
Process *process_spawn(const char *const *arguments, size_t shared_size, GError **error);
/* For that helper's main(); NULL if it was started in any other way. Once the parent has gone,
 * `last_act` runs on another thread and the helper exits, whatever it was busy with. */
Process *process_attach(void (*last_act)(void));
void *process_shared_memory(const Process *process);

/* False if the other side has gone. */
bool process_send(Process *process, const void *bytes, size_t size);
/* The next whole message; NULL if the other side has gone or the deadline has passed. */
GBytes *process_receive(Process *process, gint64 deadline);
/* The index of a process that has sent something or has ended, or -1 at the deadline.
 * NULL entries are passed over. */
int process_wait_any(Process *const *processes, size_t count, gint64 deadline);

/* Ends a child and all that it started, and says how it went, to follow its name in a sentence:
 * "crashed (Segmentation fault)", "exited with status 3", "stopped responding". */
const char *process_end(Process *process);
/* Ends it too. */
void process_free(Process *process);

/* The folder of the running program, beside which its helpers lie. Newly allocated. */
char *process_program_folder(void);
/* The path of one of them, or NULL. Likewise. */
char *process_find_helper(const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Process, process_free)
