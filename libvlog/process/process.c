/* What /proc tells of a JVM, and the files that it has open. None of this touches the process. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include "input/inputs-private.h"
#include "process/process-private.h"

#define MAX_PROC_BYTES (64 * VLOG_MIB)
#define MAX_RECORDING_BYTES (32 * VLOG_MIB)
/* In /proc/PID/stat, counted from the state. */
#define STAT_USER_TIME 11
#define STAT_SYSTEM_TIME 12
#define STAT_START_TIME 19

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DIR, closedir)

gboolean
vlog_read_regular_file(int fd, GByteArray *bytes, gsize limit)
{
    struct stat status;
    guint8 piece[16 * VLOG_KIB];
    gssize length = fd >= 0 && fstat(fd, &status) == 0 && S_ISREG(status.st_mode) ? 1 : -1;

    while (length > 0 && limit > 0 && (length = read(fd, piece, MIN(sizeof piece, limit))) > 0) {
        g_byte_array_append(bytes, piece, length);
        limit -= length;
    }

    int cause = errno;

    if (fd >= 0)
        close(fd);
    errno = cause;
    return length >= 0;
}

/* With spaces for its zero bytes. NULL on error, which errno tells. */
static char *
read_text(int folder, const char *name)
{
    g_autoptr(GByteArray) bytes = g_byte_array_new();

    if (!vlog_read_regular_file(openat(folder, name, O_RDONLY | O_CLOEXEC), bytes, MAX_PROC_BYTES))
        return NULL;
    for (guint i = 0; i < bytes->len; i++)
        bytes->data[i] = bytes->data[i] != '\0' ? bytes->data[i] : ' ';
    return g_strndup(bytes->len > 0 ? (const char *)bytes->data : "", bytes->len);
}

/* Takes the descriptor. */
static DIR *
open_listing(int fd)
{
    DIR *listing = fd >= 0 ? fdopendir(fd) : NULL;

    if (listing == NULL && fd >= 0)
        close(fd);
    return listing;
}

static gboolean
fail(GError **error, int code, const char *words)
{
    g_set_error_literal(error, VLOG_ERROR, code, words);
    return FALSE;
}

gboolean
vlog_process_open(VlogProcess *process, gint pid, GError **error)
{
    g_autofree char *path = g_strdup_printf("/proc/%d", pid);

    *process = (VlogProcess){.pid = pid, .folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
    if (process->folder >= 0)
        return TRUE;
    return fail(error, VLOG_ERROR_UNAVAILABLE,
                !g_file_test("/proc/self/maps", G_FILE_TEST_EXISTS)
                    ? "a running JVM can be read only on Linux"
                    : "there is no such process; 'pgrep -a java' lists the JVMs. From outside a "
                      "container, give the pid that the host sees");
}

void
vlog_process_clear(VlogProcess *process)
{
    if (process->folder >= 0)
        close(process->folder);
    process->folder = -1;
    g_clear_pointer(&process->perf_data_path, g_free);
}

/* Of a line of /proc/PID/status; a negative index counts from the end. */
static guint64
read_status(const char *status, const char *key, int index, guint base)
{
    const char *line = strstr(status, key);
    g_autofree char *rest = line != NULL
                                ? g_strndup(line + strlen(key), strcspn(line + strlen(key), "\n"))
                                : g_strdup("");
    g_auto(GStrv) values = g_strsplit(g_strstrip(rest), "\t", 0);
    int n = (int)g_strv_length(values);

    index += index < 0 ? n : 0;
    return index >= 0 && index < n ? g_ascii_strtoull(values[index], NULL, base) : 0;
}

static gint64
read_stat_us(const char *stat, guint index)
{
    const char *name_end = strrchr(stat, ')');
    g_auto(GStrv) values =
        g_strsplit(name_end != NULL && name_end[1] != '\0' ? name_end + 2 : "", " ", 0);

    return index < g_strv_length(values)
               ? g_ascii_strtoll(values[index], NULL, 10) * VLOG_US_PER_S / sysconf(_SC_CLK_TCK)
               : 0;
}

static void
read_threads(VlogProcess *process)
{
    g_autoptr(DIR) threads =
        open_listing(openat(process->folder, "task", O_RDONLY | O_DIRECTORY | O_CLOEXEC));

    process->has_dispatcher = FALSE;
    process->compiler_cpu_us = VLOG_UNKNOWN;
    for (const struct dirent *thread; threads != NULL && (thread = readdir(threads)) != NULL;) {
        g_autofree char *path = g_strconcat(thread->d_name, "/stat", NULL);
        g_autofree char *stat = *thread->d_name != '.' ? read_text(dirfd(threads), path) : NULL;
        const char *name = stat != NULL ? strchr(stat, '(') : NULL;

        if (name == NULL)
            continue;
        process->has_dispatcher |= g_str_has_prefix(name + 1, "Signal Dispatch");
        if (vlog_begins_with_any(name + 1, process->vm->compiler_threads))
            process->compiler_cpu_us =
                vlog_sum(process->compiler_cpu_us,
                         read_stat_us(stat, STAT_USER_TIME) + read_stat_us(stat, STAT_SYSTEM_TIME));
    }
}

static void
read_uptime(VlogProcess *process)
{
    g_autofree char *stat = read_text(process->folder, "stat"),
                    *uptime = read_text(AT_FDCWD, "/proc/uptime");

    process->uptime_us = stat != NULL && uptime != NULL
                             ? MAX((gint64)(g_ascii_strtod(uptime, NULL) * VLOG_US_PER_S) -
                                       read_stat_us(stat, STAT_START_TIME),
                                   0)
                             : VLOG_UNKNOWN;
}

/* A file that a killed JVM left behind can have the same name, so only the mapped one is taken. */
static char *
find_perf_data(const char *maps)
{
    const char *start = strstr(maps, "/hsperfdata_");

    if (start == NULL)
        return NULL;
    while (start > maps && start[-1] != '\n')
        start--;
    start = strchr(start, '/');
    return g_strndup(start, strcspn(start, "\n"));
}

gboolean
vlog_process_refresh(VlogProcess *process, GError **error)
{
    g_autofree char *status = read_text(process->folder, "status");
    g_autofree char *maps = read_text(process->folder, "maps");
    gboolean is_denied = maps == NULL && (errno == EACCES || errno == EPERM);

    if (status == NULL || strstr(status, "\nState:\tZ") != NULL || (maps == NULL && !is_denied))
        return fail(error, VLOG_ERROR_UNAVAILABLE,
                    "the process has exited; look for its hs_err file, or its log");
    if (read_status(status, "\nTgid:", 0, 10) != (guint64)process->pid) {
        g_set_error(error, VLOG_ERROR, VLOG_ERROR_INVALID_ARGUMENT,
                    "that is a thread; its process has pid %d",
                    (int)read_status(status, "\nTgid:", 0, 10));
        return FALSE;
    }
    process->uid = (uid_t)read_status(status, "\nUid:", 1, 10);
    process->gid = (gid_t)read_status(status, "\nGid:", 1, 10);
    if (is_denied) {
        g_set_error(error, VLOG_ERROR, VLOG_ERROR_UNAVAILABLE,
                    "permission denied; run as its user, as with sudo -u '#%u'. In a container, "
                    "root needs the capability SYS_PTRACE",
                    (guint)process->uid);
        return FALSE;
    }
    /* OpenJ9 has a libjvm.so too. */
    process->vm = strstr(maps, "/libj9vm") != NULL     ? &vlog_openj9_vm
                  : strstr(maps, "/libjvm.so") != NULL ? &vlog_hotspot_vm
                                                       : NULL;
    if (process->vm == NULL)
        return fail(error, VLOG_ERROR_WRONG_FORMAT,
                    "the process is not a JVM, or not yet; 'pgrep -a java' lists those that are");
    process->inner_pid = strstr(status, "\nNSpid:") != NULL
                             ? (gint)read_status(status, "\nNSpid:", -1, 10)
                             : process->pid;
    process->is_stopped =
        strstr(status, "\nState:\tT") != NULL || strstr(status, "\nState:\tt") != NULL;
    process->catches_quit = (read_status(status, "\nSigCgt:", 0, 16) & VLOG_BIT(SIGQUIT - 1)) != 0;
    g_free(process->perf_data_path);
    process->perf_data_path = find_perf_data(maps);
    read_threads(process);
    read_uptime(process);
    return TRUE;
}

int
vlog_process_open_file(const VlogProcess *process, const char *path, int flags)
{
    g_auto(GStrv) names = g_strsplit(path + strspn(path, "/"), "/", 0);
    int fd = openat(process->folder, "root", O_RDONLY | O_DIRECTORY | O_CLOEXEC);

    for (GStrv name = names; *name != NULL && fd >= 0; name++) {
        int folder = fd;

        /* Without O_NONBLOCK, a pipe that was put in a file's place would hold us. */
        fd = g_str_equal(*name, "..") ? -1
                                      : openat(folder, *name,
                                               (name[1] != NULL ? O_RDONLY | O_DIRECTORY : flags) |
                                                   O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC,
                                               0600);
        close(folder);
    }
    return fd;
}

gboolean
vlog_process_read_perf_data(const VlogProcess *process, VlogPerfData *data)
{
    g_autoptr(GByteArray) bytes = g_byte_array_new();

    if (process->perf_data_path != NULL)
        vlog_read_regular_file(vlog_process_open_file(process, process->perf_data_path, O_RDONLY),
                               bytes, VLOG_MAX_PERF_DATA_BYTES);
    return vlog_perf_data_parse(data, bytes->data, bytes->len);
}

static char *
find_repository(const VlogProcess *process)
{
    g_autoptr(DIR) files =
        open_listing(openat(process->folder, "fd", O_RDONLY | O_DIRECTORY | O_CLOEXEC));

    for (const struct dirent *file; files != NULL && (file = readdir(files)) != NULL;) {
        char path[PATH_MAX] = "";

        if (readlinkat(dirfd(files), file->d_name, path, sizeof path - 1) > 0 &&
            (g_str_has_suffix(path, ".jfr") || g_str_has_suffix(path, ".part")) &&
            g_regex_match_simple(VLOG_REPOSITORY_FILE, path, G_REGEX_RAW, 0))
            return g_path_get_dirname(path);
    }
    return NULL;
}

static int
newest_first(gconstpointer a, gconstpointer b)
{
    return strcmp(b, a);
}

GBytes *
vlog_process_read_recording(const VlogProcess *process)
{
    g_autofree char *folder = find_repository(process);
    g_autoptr(DIR) files =
        folder != NULL
            ? open_listing(vlog_process_open_file(process, folder, O_RDONLY | O_DIRECTORY))
            : NULL;
    g_autoptr(GByteArray) chunks = g_byte_array_new();
    GList *names = NULL;

    if (files == NULL)
        return NULL;
    for (const struct dirent *file; (file = readdir(files)) != NULL;) {
        if (g_str_has_suffix(file->d_name, ".jfr"))
            names = g_list_prepend(names, g_strdup(file->d_name));
    }
    names = g_list_sort(names, newest_first);
    for (const GList *name = names; name != NULL && chunks->len < MAX_RECORDING_BYTES / 2;
         name = name->next) {
        g_autoptr(GByteArray) chunk = g_byte_array_new();

        vlog_read_regular_file(openat(dirfd(files), name->data,
                                      O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC),
                               chunk, MAX_RECORDING_BYTES);
        /* In its first second, a chunk has only a header. */
        if (chunk->len > VLOG_KIB)
            g_byte_array_prepend(chunks, chunk->data, chunk->len);
    }
    g_list_free_full(names, g_free);
    return chunks->len > 0 ? g_byte_array_free_to_bytes(g_steal_pointer(&chunks)) : NULL;
}

gboolean
vlog_process_was_given(const VlogProcess *process, const char *text)
{
    g_autofree char *command = read_text(process->folder, "cmdline"),
                    *environment = read_text(process->folder, "environ");

    return (command != NULL && strstr(command, text) != NULL) ||
           (environment != NULL && strstr(environment, text) != NULL);
}
