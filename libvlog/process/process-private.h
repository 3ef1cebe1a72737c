/* A running JVM on Linux, seen through /proc. Nothing under its root is trusted. */
#pragma once

#include <sys/types.h>

#include "formats/counters/counters-private.h"

typedef struct {
    gint pid;
    int folder; /* /proc/PID, which stays this process's even if the number is used again */

    /* As of the last vlog_process_refresh(). */
    const VlogVm *vm;
    gint inner_pid; /* in its own namespace */
    uid_t uid;
    gid_t gid;
    gboolean is_stopped;
    gboolean catches_quit;
    gboolean has_dispatcher; /* the thread that handles that signal */
    char *perf_data_path;    /* under its root; NULL if it maps none */
    gint64 uptime_us;
    gint64 compiler_cpu_us;
} VlogProcess;

/* process.c */
gboolean vlog_process_open(VlogProcess *process, gint pid, GError **error);
void vlog_process_clear(VlogProcess *process);
/* Fails unless it is a live JVM that we may look at. */
gboolean vlog_process_refresh(VlogProcess *process, GError **error);
/* Opens a path as the process sees it, following no link. Returns -1 on error. */
int vlog_process_open_file(const VlogProcess *process, const char *path, int flags);
/* Appends at most `limit` bytes of a regular file, and closes it. */
gboolean vlog_read_regular_file(int fd, GByteArray *bytes, gsize limit);
/* Returns FALSE if it has none. Clear the data anyway. */
gboolean vlog_process_read_perf_data(const VlogProcess *process, VlogPerfData *data);
/* The newest chunks of a recording that is under way; NULL if there is none. */
GBytes *vlog_process_read_recording(const VlogProcess *process);
/* Whether its command line or its environment has this text. */
gboolean vlog_process_was_given(const VlogProcess *process, const char *text);

/* attach.c: HotSpot's attach protocol. */
/* Has the JVM open its socket, unless that could harm it. `data` is NULL if it has no hsperfdata.
 */
gboolean vlog_attach(const VlogProcess *process, const VlogPerfData *data, GError **error);
/* The output of a jcmd command; empty if this JDK lacks it. */
char *vlog_attach_ask(const VlogProcess *process, const char *command, GError **error);

/* watch.c: the JVM's compile log, switched on for a while. */
typedef struct {
    char *path; /* as the JVM sees it; NULL while it is off */
    int fd;
} VlogWatch;

gboolean vlog_watch_begin(VlogWatch *watch, const VlogProcess *process, GError **error);
/* Switches it off, appends what was logged, and removes the file. */
gboolean vlog_watch_end(VlogWatch *watch, const VlogProcess *process, GByteArray *text,
                        GError **error);
