/* The files that a run leaves. */
#include <gio/gio.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <string.h>

#include "experiments/experiment-private.h"

/* HotSpot uses this one, whatever TMPDIR says. */
#define JVM_TEMPORARY "/tmp"

GPtrArray *
vlog_list_files(const char *folder)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    GPtrArray *paths = vlog_words_new();

    for (const char *name; listing != NULL && (name = g_dir_read_name(listing)) != NULL;)
        g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    vlog_words_sort(paths);
    return paths;
}

void
vlog_remove_files(const char *folder)
{
    g_autoptr(GPtrArray) paths = vlog_list_files(folder);

    for (guint i = 0; i < paths->len; i++)
        g_unlink(paths->pdata[i]);
    g_rmdir(folder);
}

static GFile *
local_file(const char *path)
{
    return g_vfs_get_file_for_path(g_vfs_get_local(), path);
}

gboolean
vlog_file_move(const char *from, const char *to, GError **error)
{
    g_autoptr(GFile) source = local_file(from);
    g_autoptr(GFile) target = local_file(to);

    return g_file_move(source, target, G_FILE_COPY_NOFOLLOW_SYMLINKS, NULL, NULL, NULL, error);
}

gboolean
vlog_file_copy(const char *from, const char *to, GError **error)
{
    g_autoptr(GFile) source = local_file(from);
    g_autoptr(GFile) target = local_file(to);

    return g_file_copy(source, target, G_FILE_COPY_NOFOLLOW_SYMLINKS, NULL, NULL, NULL, error);
}

static const char *
name_of(const char *path)
{
    return strrchr(path, '/') + 1;
}

/* An older file is an earlier run's, or that of another JVM with the same number. */
static gboolean
is_of_run(const VlogOutcome *outcome, const char *path)
{
    /* A file's clock is coarser than the system's. */
    const gint64 tick_us = 20 * G_TIME_SPAN_MILLISECOND;
    g_autoptr(GFile) file = local_file(path);
    g_autoptr(GFileInfo) info = g_file_query_info(file, "standard::type,time::*",
                                                  G_FILE_QUERY_INFO_NOFOLLOW_SYMLINKS, NULL, NULL);

    return info != NULL && g_file_info_get_file_type(info) == G_FILE_TYPE_REGULAR &&
           (gint64)g_file_info_get_attribute_uint64(info, G_FILE_ATTRIBUTE_TIME_MODIFIED) *
                       G_USEC_PER_SEC +
                   g_file_info_get_attribute_uint32(info, G_FILE_ATTRIBUTE_TIME_MODIFIED_USEC) >=
               outcome->start_us - tick_us;
}

void
vlog_outcome_copy_in(const VlogOutcome *outcome, const char *path, const char *prefix)
{
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    g_autoptr(GPtrArray) others = vlog_list_files(folder);
    g_autoptr(GString) pattern = g_string_new(name);

    /* HotSpot fills in its process and the time, and OpenJ9 appends them. */
    g_string_replace(pattern, "%p", "*", 0);
    g_string_replace(pattern, "%t", "*", 0);

    g_autofree char *dated = g_strconcat(pattern->str, ".2???????.*", NULL);

    for (guint i = 0; i < others->len; i++) {
        const char *other = others->pdata[i];

        if ((g_pattern_match_simple(pattern->str, name_of(other)) ||
             g_pattern_match_simple(dated, name_of(other))) &&
            is_of_run(outcome, other)) {
            g_autofree char *copy = g_strconcat(outcome->folder, "/", prefix, name_of(other), NULL);

            vlog_file_copy(other, copy, NULL);
        }
    }
}

static void
gather_from_jvm(const VlogOutcome *outcome, const GPtrArray *temporary, int pid)
{
    g_autofree char *pattern = g_strdup_printf("hs_c*_pid%d.log", pid);
    g_autofree char *counters =
        g_strdup_printf(JVM_TEMPORARY "/hsperfdata_%s/%d", g_get_user_name(), pid);

    for (guint i = 0; i < temporary->len; i++) {
        const char *path = temporary->pdata[i];

        if (g_pattern_match_simple(pattern, name_of(path)) && is_of_run(outcome, path)) {
            g_autofree char *to = g_build_filename(outcome->folder, name_of(path), NULL);

            vlog_file_move(path, to, NULL);
        }
    }
    g_unlink(counters);
}

void
vlog_outcome_gather(VlogOutcome *outcome)
{
    g_autoptr(GPtrArray) paths = vlog_list_files(outcome->folder);
    g_autoptr(GPtrArray) temporary = vlog_list_files(JVM_TEMPORARY);

    for (guint i = 0; i < paths->len; i++) {
        const char *name = name_of(paths->pdata[i]);
        int pid = g_str_has_prefix(name, "jit-pid")
                      ? (int)g_ascii_strtoll(name + strlen("jit-pid"), NULL, 10)
                      : 0;

        outcome->has_crashed |= g_str_has_prefix(name, "hs_err");
        /* A daemon that lives on still needs its files. One that was killed may not be reaped yet.
         */
        if (pid > 0 && (outcome->has_timed_out || outcome->status > 128 || kill(pid, 0) != 0))
            gather_from_jvm(outcome, temporary, pid);
    }
}

GPtrArray *
vlog_outcome_list_logs(const VlogOutcome *outcome)
{
    GPtrArray *paths = vlog_list_files(outcome->folder);

    for (guint i = paths->len; i-- > 0;) {
        const char *name = name_of(paths->pdata[i]);
        GStatBuf status;

        if (!(g_str_has_prefix(name, "jit-") || g_str_has_prefix(name, "hs_") ||
              g_str_has_prefix(name, "javacore")) ||
            g_stat(paths->pdata[i], &status) != 0 || status.st_size == 0)
            g_ptr_array_remove_index(paths, i);
    }
    return paths;
}

static void
tell_problem(const GError *problem, G_GNUC_UNUSED gboolean is_error, gpointer experiment)
{
    if (experiment != NULL)
        vlog_experiment_say(experiment, "warning: %s", problem->message);
}

guint
vlog_read_logs(const GPtrArray *paths, gpointer analysis, const VlogExperiment *told)
{
    g_autoptr(VlogFeed) feed = vlog_feed_new(NULL);

    vlog_feed_add_analysis(feed, analysis);
    vlog_feed_set_callbacks(feed, tell_problem, NULL, (gpointer)told);
    return paths->len > 0 ? vlog_feed_read_paths(feed, (const char *const *)paths->pdata) : 0;
}
