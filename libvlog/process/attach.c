/* HotSpot's attach protocol. A JVM opens its socket when it gets SIGQUIT and finds a trigger file.
 * That signal kills a process that is not ready for it, so it is sent only after every check. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#include "process/process-private.h"

#define TIMEOUT_US (2 * VLOG_US_PER_S)
#define POLL_US (5 * VLOG_US_PER_MS)
#define MAX_REPLY_BYTES (16 * VLOG_MIB)

#ifdef __linux__
#include <sys/syscall.h>

static int
send_quit(const VlogProcess *process)
{
    return (int)syscall(SYS_pidfd_send_signal, process->folder, SIGQUIT, NULL, 0) == 0 ? 0
           : errno == ENOSYS ? kill(process->pid, SIGQUIT)
                             : -1;
}

static gboolean
is_served_by(int fd, const VlogProcess *process)
{
    struct ucred peer;
    socklen_t size = sizeof peer;

    return getsockopt(fd, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && peer.pid == process->pid;
}
#else
/* No process can be opened there, so these are never reached. */
#define send_quit(process) (-1)
#define is_served_by(fd, process) FALSE
#endif

static gboolean
fail(GError **error, const char *words)
{
    g_set_error_literal(error, VLOG_ERROR, VLOG_ERROR_UNAVAILABLE, words);
    return FALSE;
}

/* A JVM serves only its own user, and JDK 8 not even root. A child takes that user's ids, so that
 * ours stay as they are; the socket is shared with it. */
static int
connect_as_owner(int fd, int folder, const char *name, const VlogProcess *process)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    gboolean is_owner = geteuid() == process->uid && getegid() == process->gid;
    int status = 0;

    if (is_owner || geteuid() != 0) {
        g_snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/%s", folder, name);
        return connect(fd, (struct sockaddr *)&address, sizeof address);
    }
    g_strlcpy(address.sun_path, name, sizeof address.sun_path);

    pid_t child = fork();

    if (child == 0)
        _exit(fchdir(folder) != 0 || setgid(process->gid) != 0 || setuid(process->uid) != 0 ||
              connect(fd, (struct sockaddr *)&address, sizeof address) != 0);
    while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    return child > 0 && status == 0 ? 0 : -1;
}

/* Returns -1 unless the socket is there, and is this JVM's own. */
static int
open_socket(const VlogProcess *process, int folder)
{
    g_autofree char *name = g_strdup_printf(".java_pid%d", process->inner_pid);
    struct stat status;

    if (fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) != 0 || !S_ISSOCK(status.st_mode) ||
        status.st_uid != process->uid)
        return -1;

    int fd = socket(AF_UNIX, SOCK_STREAM, 0);

    if (fd >= 0 && fcntl(fd, F_SETFD, FD_CLOEXEC) == 0 && fcntl(fd, F_SETFL, O_NONBLOCK) == 0 &&
        connect_as_owner(fd, folder, name, process) == 0 && is_served_by(fd, process))
        return fd;
    if (fd >= 0)
        close(fd);
    return -1;
}

static gboolean
has_socket(const VlogProcess *process, int folder)
{
    g_autofree char *name = g_strdup_printf(".java_pid%d", process->inner_pid);
    struct stat status;

    return fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) == 0;
}

/* Why the signal must not be sent; NULL if it may. */
static const char *
find_danger(const VlogProcess *process, const VlogPerfData *data)
{
    if (data != NULL ? data->has_started && !data->allows_attach
                     : vlog_process_was_given(process, "-XX:+DisableAttachMechanism"))
        return "the JVM was started with -XX:+DisableAttachMechanism";
    if (!process->has_dispatcher || (data != NULL && !data->has_started))
        return process->catches_quit || !vlog_process_was_given(process, "-Xrs")
                   ? "the JVM is still starting; try again in a moment"
                   : "the JVM runs with -Xrs, and its socket is gone";
    return process->catches_quit
               ? NULL
               : "the JVM does not handle signals, as with -Xrs, and its socket is gone";
}

static gboolean
ask_for_socket(const VlogProcess *process, int folder, GError **error)
{
    g_autofree char *name = g_strdup_printf(".attach_pid%d", process->inner_pid);
    int trigger = openat(folder, name, O_WRONLY | O_CREAT | O_EXCL | O_NOFOLLOW | O_CLOEXEC, 0600);

    if (trigger < 0)
        return fail(error, errno == EEXIST ? "another .attach_pid file is in the JVM's /tmp"
                                           : "the JVM's /tmp cannot be written");

    /* The JVM ignores a trigger that is not its user's, and prints a thread dump. */
    gboolean is_sent =
        (geteuid() == process->uid || fchown(trigger, process->uid, process->gid) == 0) &&
        send_quit(process) == 0;

    close(trigger);
    for (gint64 end_us = g_get_monotonic_time() + TIMEOUT_US;
         is_sent && !has_socket(process, folder) && g_get_monotonic_time() < end_us;)
        g_usleep(POLL_US);
    unlinkat(folder, name, 0);
    return has_socket(process, folder) ||
           fail(error, is_sent ? "the JVM did not answer within 2 s"
                               : "the JVM cannot be signalled; run as its user");
}

gboolean
vlog_attach(const VlogProcess *process, const VlogPerfData *data, GError **error)
{
    if (process->is_stopped)
        return fail(error, "the process is stopped");

    int folder = vlog_process_open_file(process, "/tmp", O_RDONLY | O_DIRECTORY);

    if (folder < 0)
        return fail(error, "the JVM's /tmp cannot be opened");

    const char *danger = find_danger(process, data);
    gboolean is_open =
        has_socket(process, folder) ||
        (danger != NULL ? fail(error, danger) : ask_for_socket(process, folder, error));

    close(folder);
    return is_open;
}

static gboolean
read_reply(int fd, GString *reply)
{
    gint64 end_us = g_get_monotonic_time() + TIMEOUT_US;

    for (gint64 left_us = TIMEOUT_US; left_us > 0 && reply->len < MAX_REPLY_BYTES;
         left_us = end_us - g_get_monotonic_time()) {
        char piece[16 * VLOG_KIB];

        errno = 0;

        gssize length =
            poll(&(struct pollfd){fd, POLLIN, 0}, 1, (int)(left_us / VLOG_US_PER_MS) + 1) > 0
                ? read(fd, piece, sizeof piece)
                : -1;

        if (length == 0)
            return reply->len > 0;
        if (length > 0)
            g_string_append_len(reply, piece, length);
        else if (errno == ECONNRESET)
            return FALSE;
    }
    return FALSE;
}

char *
vlog_attach_ask(const VlogProcess *process, const char *command, GError **error)
{
    int folder = vlog_process_open_file(process, "/tmp", O_RDONLY | O_DIRECTORY);
    int fd = folder >= 0 ? open_socket(process, folder) : -1;
    g_autoptr(GString) request = g_string_new(NULL), reply = g_string_new(NULL);
    const char *const words[] = {"1", "jcmd", command, "", ""};

    for (gsize i = 0; i < G_N_ELEMENTS(words); i++)
        g_string_append_len(request, words[i], (gssize)strlen(words[i]) + 1);

    gboolean is_answered =
        fd >= 0 && send(fd, request->str, request->len, MSG_NOSIGNAL) == (gssize)request->len &&
        read_reply(fd, reply);

    if (folder >= 0)
        close(folder);
    if (fd >= 0)
        close(fd);
    if (!is_answered) {
        fail(error, fd >= 0 ? "the JVM did not answer within 2 s"
                            : "the socket in the JVM's /tmp is not its own, or refuses this user");
        return NULL;
    }
    return g_strdup(g_str_has_prefix(reply->str, "0\n") ? reply->str + strlen("0\n") : "");
}
