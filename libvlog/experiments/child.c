/* Starts the command, passes signals on to it, and searches its output. */
#include <fcntl.h>
#include <glib-unix.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "experiments/experiment-private.h"
#include "vms/vm-private.h"

#define POLL_MS 2
#define SURVIVOR_LOOKS 20
#define LOOK_EVERY_US (15 * G_TIME_SPAN_MILLISECOND)
/* For a script's JVM to run its shutdown hooks, after a signal has ended the script. */
#define GRACE_US (5 * G_TIME_SPAN_SECOND)
/* A longer line of output is searched in pieces. */
#define MAX_LINE_BYTES 65536

typedef struct {
    VlogLaunch launch;
    VlogOutcome *outcome;
    gboolean has_own_group;
    GPid pid;
    int output; /* -1 if it passes through, or has ended */
    GString *line;
} Child;

static void
set_up(gpointer data)
{
    const Child *child = data;

    if (child->has_own_group)
        setpgid(0, 0);
    /* A bisection can crash a JVM dozens of times. */
    if (!child->launch.passes_through)
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
}

/* Only the terminal's foreground group may read from it. */
static gboolean
has_terminal(void)
{
    int fd = open("/dev/tty", O_RDONLY | O_CLOEXEC | O_NONBLOCK);

    if (fd >= 0)
        close(fd);
    return fd >= 0;
}

static void
search_line(const Child *child)
{
    /* A JVM repeats the options that it was given. */
    static const char *const echoes[] = {"Picked up ", "NOTE: Picked up ", NULL};
    static const char *const refusals[] = {"Error: Could not create the Java Virtual Machine",
                                           "Error occurred during initialization of ",
                                           "JVMJ9VM015W", NULL};
    g_autofree char *line = g_utf8_make_valid(child->line->str, (gssize)child->line->len);

    child->outcome->has_no_jvm_start |= vlog_begins_with_any(line, refusals);
    /* OpenJ9 also writes a javacore for other reasons, and the user's options may forbid one. */
    child->outcome->has_crashed |= g_str_has_prefix(line, "J9Generic_Signal_Number=");
    if (child->launch.match != NULL && !child->outcome->has_matched &&
        !vlog_begins_with_any(line, echoes))
        child->outcome->has_matched = vlog_regex_finds(child->launch.match, line);
    g_string_truncate(child->line, 0);
}

/* Returns whether there was any. Without a pipe, this only waits. */
static gboolean
read_output(Child *child, int wait_ms)
{
    char bytes[16384];

    if (poll(&(struct pollfd){child->output, POLLIN, 0}, 1, wait_ms) <= 0)
        return FALSE;

    gssize length = read(child->output, bytes, sizeof bytes);

    for (gssize i = 0; i < length; i++) {
        if (bytes[i] != '\n' && bytes[i] != '\r')
            g_string_append_c(child->line, bytes[i]);
        if (bytes[i] == '\n' || child->line->len >= MAX_LINE_BYTES)
            search_line(child);
    }
    if (length == 0) {
        close(child->output);
        child->output = -1;
    }
    return length > 0;
}

static void
pass_on_signal(VlogExperiment *experiment, const Child *child)
{
    int number = g_atomic_int_exchange(&experiment->pending_signal, 0);

    if (number == 0)
        return;
    if (child->has_own_group)
        kill(-child->pid, child->launch.passes_through ? number : SIGKILL);
    else if (!g_atomic_int_get(&experiment->is_from_terminal))
        kill(child->pid, number);
}

static gint64
to_microseconds(struct timeval time)
{
    return time.tv_sec * G_USEC_PER_SEC + time.tv_usec;
}

static void
wait_for(VlogExperiment *experiment, Child *child)
{
    VlogOutcome *outcome = child->outcome;
    gint64 start_us = g_get_monotonic_time();
    struct rusage usage = {0};
    int status = 0;

    while (wait4(child->pid, &status, WNOHANG, &usage) == 0) {
        read_output(child, POLL_MS);
        pass_on_signal(experiment, child);
        if (child->launch.timeout_us > 0 &&
            g_get_monotonic_time() - start_us > child->launch.timeout_us) {
            outcome->has_timed_out = TRUE;
            kill(-child->pid, SIGKILL);
        }
    }
    outcome->wall_us = g_get_monotonic_time() - start_us;
    outcome->cpu_us = to_microseconds(usage.ru_utime) + to_microseconds(usage.ru_stime);
    outcome->status = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

/* What the user's own run leaves behind by choice, such as a daemon, may stay. */
static void
end_group(VlogExperiment *experiment, Child *child)
{
    gint64 limit_us = g_get_monotonic_time() + GRACE_US;

    if (!child->has_own_group ||
        (child->launch.passes_through && !g_atomic_int_get(&experiment->is_interrupted)))
        return;
    while (child->launch.passes_through && kill(-child->pid, 0) == 0 &&
           g_get_monotonic_time() < limit_us)
        read_output(child, POLL_MS);
    kill(-child->pid, SIGKILL);
    while (read_output(child, 0) && g_get_monotonic_time() < limit_us)
        continue;
}

gboolean
vlog_child_run(VlogExperiment *experiment, GStrv environment, VlogLaunch launch,
               VlogOutcome *outcome, GError **error)
{
    g_autoptr(GString) line = g_string_new(NULL);
    Child child = {launch, outcome, !launch.passes_through || !has_terminal(), 0, -1, line};
    gboolean has_input =
        (launch.passes_through && (experiment->n_runs == 0 || experiment->input_start < 0)) ||
        (experiment->input_start >= 0 &&
         lseek(STDIN_FILENO, experiment->input_start, SEEK_SET) >= 0);
    GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                        G_SPAWN_LEAVE_DESCRIPTORS_OPEN |
                        (has_input ? G_SPAWN_CHILD_INHERITS_STDIN : 0);
    int ends[2] = {-1, -1};

    if (!launch.passes_through && !g_unix_open_pipe(ends, FD_CLOEXEC, error))
        return FALSE;

    outcome->start_us = g_get_real_time();

    gboolean has_started =
        g_spawn_async_with_fds(NULL, experiment->command, environment, flags, set_up, &child,
                               &child.pid, -1, ends[1], ends[1], error);

    if (ends[1] >= 0)
        close(ends[1]);
    child.output = ends[0];
    if (has_started) {
        wait_for(experiment, &child);
        end_group(experiment, &child);
        if (line->len > 0)
            search_line(&child);
    }
    if (child.output >= 0)
        close(child.output);
    return has_started;
}

/* A daemon has left our process group, but still has the folder's name in its environment. */
static int
find_process_of(const char *folder)
{
    g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);
    g_autofree char *mark = g_strconcat(folder, "/", NULL);

    for (const char *name; processes != NULL && (name = g_dir_read_name(processes)) != NULL;) {
        g_autofree char *path = g_build_filename("/proc", name, "environ", NULL), *variables = NULL;
        gsize length;

        if (g_ascii_isdigit(*name) && g_file_get_contents(path, &variables, &length, NULL) &&
            memmem(variables, length, mark, strlen(mark)) != NULL)
            return (int)g_ascii_strtoll(name, NULL, 10);
    }
    return 0;
}

void
vlog_child_find_survivor(VlogOutcome *outcome)
{
    /* A process has no environment in the midst of an exec, and the last of a pipeline ends late.
     */
    for (int look = 0, n_empty = 0; look < SURVIVOR_LOOKS && n_empty < 2; look++) {
        int found = find_process_of(outcome->folder);

        n_empty = found == 0 ? n_empty + 1 : 0;
        if (found != 0 || n_empty == 2)
            outcome->survivor = found;
        g_usleep(LOOK_EVERY_US);
    }
}
