/* Switches a JVM's compile log on, into a file of our own, and off again. */
#include <fcntl.h>
#include <unistd.h>

#include "process/process-private.h"

#define MAX_LOG_BYTES (256 * VLOG_MIB)

static char *
set_logging(const VlogWatch *watch, const VlogProcess *process, const char *settings,
            GError **error)
{
    g_autofree char *command = g_strdup_printf("VM.log output=file=%s %s", watch->path, settings);

    return vlog_attach_ask(process, command, error);
}

gboolean
vlog_watch_begin(VlogWatch *watch, const VlogProcess *process, GError **error)
{
    g_autofree char *tags = vlog_attach_ask(process, "VM.log list", error);
    g_autofree char *unique = g_uuid_string_random();
    g_autofree char *path = g_strdup_printf("/tmp/vlog-watch-%s.log", unique);

    if (tags == NULL)
        return FALSE;
    watch->fd =
        *tags != '\0' ? vlog_process_open_file(process, path, O_RDONLY | O_CREAT | O_EXCL) : -1;
    if (watch->fd < 0) {
        g_set_error_literal(error, VLOG_ERROR, VLOG_ERROR_UNAVAILABLE,
                            *tags == '\0' ? "JDK 8 cannot switch its log on"
                                          : "the JVM's /tmp cannot be written");
        return FALSE;
    }
    watch->path = g_steal_pointer(&path);

    g_autofree char *settings = g_strconcat(
        "output_options=filecount=0 decorators=uptime,level,tags what=jit+compilation=debug",
        strstr(tags, " deoptimization,") != NULL ? ",deoptimization=debug" : "", NULL);
    gboolean is_writable =
        geteuid() == process->uid || fchown(watch->fd, process->uid, process->gid) == 0;
    g_autofree char *reply = is_writable ? set_logging(watch, process, settings, error)
                                         : g_strdup("its file cannot be given to the JVM's user");

    /* A command that fails has a status of 0 too, and says why. */
    if (reply != NULL && *g_strstrip(reply) != '\0')
        g_set_error(error, VLOG_ERROR, VLOG_ERROR_UNAVAILABLE, "the JVM refused: %.*s",
                    (int)strcspn(reply, "\n"), reply);
    return reply != NULL && *reply == '\0';
}

gboolean
vlog_watch_end(VlogWatch *watch, const VlogProcess *process, GByteArray *text, GError **error)
{
    if (watch->path == NULL)
        return TRUE;

    g_autofree char *reply = set_logging(watch, process, "what=all=off", error);
    int folder = vlog_process_open_file(process, "/tmp", O_RDONLY | O_DIRECTORY);

    if (reply == NULL)
        g_prefix_error(error,
                       "if it lives, its log may still be on; jcmd %d VM.log output=file=%s "
                       "what=all=off ends it: ",
                       process->pid, watch->path);
    vlog_read_regular_file(watch->fd, text, MAX_LOG_BYTES);
    if (folder >= 0) {
        unlinkat(folder, strrchr(watch->path, '/') + 1, 0);
        close(folder);
    }
    g_clear_pointer(&watch->path, g_free);
    return reply != NULL;
}
