#include "harness/support/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/* Where a helper finds what its parent passed down. */
enum { HELPER_SOCKET = 3, HELPER_MEMORY = 4 };

struct Process {
    pid_t id; /* 0 for a parent, and for a child that has been reaped */
    int socket;
    bool hung_up;
    char *ending;
    void *shared;
    size_t shared_size;
};

static Process *process_new(pid_t id, int socket) {
    Process *process = g_new0(Process, 1);
    process->id = id;
    process->socket = socket;
    return process;
}

static bool cannot_start(GError **error) {
    return fail(error, "cannot start a process: %s", g_strerror(errno));
}

static bool open_line(int ends[2], GError **error) {
    return socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0 || cannot_start(error);
}

static void end_group(G_GNUC_UNUSED int signal_number) {
    kill(0, SIGKILL);
}

/* In a group of its own, a child can be ended together with all that it started. */
static void follow_parent(void) {
    setpgid(0, 0);
    (void)signal(SIGTERM, end_group);
    /* Outside the terminal's own group, using the terminal would stop the child for good. */
    (void)signal(SIGTTIN, SIG_IGN);
    (void)signal(SIGTTOU, SIG_IGN);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

Process *process_fork(void (*work)(Process *parent, void *data), void *data, GError **error) {
    int ends[2];
    if (!open_line(ends, error))
        return NULL;
    /* Or the child would print what is buffered a second time. */
    (void)fflush(NULL);
    pid_t parent = getpid();
    pid_t child = fork();
    if (child == 0) {
        close(ends[0]);
        follow_parent();
        if (getppid() == parent)
            work(process_new(0, ends[1]), data);
        (void)fflush(NULL);
        _exit(EXIT_SUCCESS);
    }
    if (child < 0) {
        cannot_start(error);
        close(ends[0]);
    }
    close(ends[1]);
    return child < 0 ? NULL : process_new(child, ends[0]);
}

static bool map_shared(Process *process, int file, size_t size) {
    void *shared = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (shared == MAP_FAILED)
        return false;
    process->shared = shared;
    process->shared_size = size;
    return true;
}

/* Ctrl-C and time limits are for the parent: a helper that they killed could not tidy up. */
static void leave_group(G_GNUC_UNUSED void *data) {
    setpgid(0, 0);
}

static bool start_helper(Process *process, const char *const *arguments, int socket, int memory,
                         GError **error) {
    const int ours[] = {socket, memory};
    const int theirs[] = {HELPER_SOCKET, HELPER_MEMORY};
    GSpawnFlags flags =
        G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL;
    return g_spawn_async_with_pipes_and_fds(NULL, arguments, NULL, flags, leave_group, NULL, -1, -1,
                                            -1, ours, theirs, G_N_ELEMENTS(ours), &process->id,
                                            NULL, NULL, NULL, error);
}

Process *process_spawn(const char *const *arguments, size_t shared_size, GError **error) {
    int ends[2];
    if (!open_line(ends, error))
        return NULL;
    g_autoptr(Process) process = process_new(0, ends[0]);
    int memory = memfd_create("cartcheck", MFD_CLOEXEC);
    bool mapped = memory >= 0 && ftruncate(memory, (off_t)shared_size) == 0 &&
                  map_shared(process, memory, shared_size);
    bool started =
        mapped ? start_helper(process, arguments, ends[1], memory, error) : cannot_start(error);
    close(ends[1]);
    if (memory >= 0)
        close(memory);
    return started ? g_steal_pointer(&process) : NULL;
}

typedef struct {
    void (*last_act)(void);
} Vigil;

static void *outlive_parent_briefly(void *data) {
    const Vigil *vigil = data;
    struct pollfd line = {.fd = HELPER_SOCKET, .events = POLLRDHUP};
    while (poll(&line, 1, -1) <= 0)
        continue;
    vigil->last_act();
    _exit(EXIT_SUCCESS);
}

Process *process_attach(void (*last_act)(void)) {
    struct stat line;
    struct stat memory;
    if (fstat(HELPER_SOCKET, &line) != 0 || !S_ISSOCK(line.st_mode) ||
        fstat(HELPER_MEMORY, &memory) != 0)
        return NULL;
    g_autoptr(Process) parent = process_new(0, HELPER_SOCKET);
    if (!map_shared(parent, HELPER_MEMORY, (size_t)memory.st_size))
        return NULL;
    /* A crash is reported, and must leave no core dump in the user's folder. */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    static Vigil vigil;
    vigil.last_act = last_act;
    g_thread_unref(g_thread_new("vigil", outlive_parent_briefly, &vigil));
    return g_steal_pointer(&parent);
}

void *process_shared_memory(const Process *process) {
    return process->shared;
}

static bool send_all(Process *process, const uint8_t *bytes, size_t size) {
    while (size && !process->hung_up) {
        ssize_t sent = send(process->socket, bytes, size, MSG_NOSIGNAL);
        if (sent < 0) {
            process->hung_up = errno != EINTR;
            continue;
        }
        bytes += sent;
        size -= (size_t)sent;
    }
    return !process->hung_up;
}

bool process_send(Process *process, const void *bytes, size_t size) {
    /* In one piece, so that the other side wakes once. */
    g_autofree uint8_t *message = g_malloc(sizeof size + size);
    memcpy(message, &size, sizeof size);
    if (size)
        memcpy(message + sizeof size, bytes, size);
    return send_all(process, message, sizeof size + size);
}

static bool poll_until(struct pollfd *lines, size_t count, gint64 deadline) {
    for (;;) {
        gint64 left = MAX(deadline - g_get_monotonic_time(), 0);
        int ready = poll(lines, count, (int)MIN(left / 1000 + (left > 0), G_MAXINT));
        if (ready > 0 || (ready == 0 && left == 0) || (ready < 0 && errno != EINTR))
            return ready > 0;
    }
}

static bool receive_all(Process *process, void *buffer, size_t size, gint64 deadline) {
    struct pollfd line = {.fd = process->socket, .events = POLLIN};
    for (size_t done = 0; done < size;) {
        ssize_t received = recv(line.fd, (uint8_t *)buffer + done, size - done, MSG_DONTWAIT);
        if (received > 0) {
            done += (size_t)received;
        } else if (received == 0 || errno != EAGAIN) {
            process->hung_up = true;
            return false;
        } else if (!poll_until(&line, 1, deadline)) {
            return false;
        }
    }
    return true;
}

GBytes *process_receive(Process *process, gint64 deadline) {
    size_t size = 0;
    if (!receive_all(process, &size, sizeof size, deadline))
        return NULL;
    /* A child with damaged memory may announce any size. */
    g_autofree void *bytes = g_try_malloc(size);
    if ((size && !bytes) || !receive_all(process, bytes, size, deadline))
        return NULL;
    return g_bytes_new_take(g_steal_pointer(&bytes), size);
}

int process_wait_any(Process *const *processes, size_t count, gint64 deadline) {
    g_autofree struct pollfd *lines = g_new0(struct pollfd, count);
    for (size_t i = 0; i < count; i++)
        lines[i] = (struct pollfd){processes[i] ? processes[i]->socket : -1, POLLIN, 0};
    if (poll_until(lines, count, deadline))
        for (size_t i = 0; i < count; i++)
            if (lines[i].revents)
                return (int)i;
    return -1;
}

static char *describe_ending(int status, bool hung_up) {
    if (WIFEXITED(status))
        return g_strdup_printf("exited with status %d", WEXITSTATUS(status));
    if (WTERMSIG(status) == SIGKILL)
        return g_strdup(hung_up ? "was killed" : "stopped responding");
    return g_strdup_printf("crashed (%s)", g_strsignal(WTERMSIG(status)));
}

const char *process_end(Process *process) {
    if (process->id) {
        /* A child that is already on its way out keeps its own status. */
        kill(process->id, SIGKILL);
        kill(-process->id, SIGKILL);
        int status = 0;
        while (waitpid(process->id, &status, 0) < 0 && errno == EINTR)
            continue;
        process->id = 0;
        process->ending = describe_ending(status, process->hung_up);
    }
    return process->ending;
}

void process_free(Process *process) {
    if (!process)
        return;
    process_end(process);
    close(process->socket);
    if (process->shared)
        munmap(process->shared, process->shared_size);
    g_free(process->ending);
    g_free(process);
}

char *process_program_folder(void) {
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    return g_path_get_dirname(program ? program : ".");
}

char *process_find_helper(const char *name) {
    /* The first is for the build folder, and the second for an installation. */
    static const char *const places[] = {"libexec", "../libexec"};
    g_autofree char *folder = process_program_folder();
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        g_autofree char *path = g_build_filename(folder, places[i], "cartcheck", name, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_EXECUTABLE))
            return g_steal_pointer(&path);
    }
    return NULL;
}
