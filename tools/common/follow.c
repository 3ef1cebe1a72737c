/* --follow: reads one log as it grows, until a pipe ends or the tool is interrupted. */
#include <fcntl.h>
#include <unistd.h>

#include "tool.h"

typedef struct {
    Tool *tool;
    VlogFeed *feed;
    VlogAnalysis *analysis;
    const ToolFollower *follower;
    gint64 next_us;
} Following;

static gboolean
tick(gpointer data)
{
    Following *following = data;
    const ToolFollower *follower = following->follower;

    if (g_get_monotonic_time() >= following->next_us) {
        follower->show(following->tool, vlog_feed_snapshot(following->feed, following->analysis));
        following->next_us = g_get_monotonic_time() + follower->interval_us;
    }
    return !tool_is_interrupted();
}

/* A log's name is its label in Prometheus, which refuses two files with one series. So a file is
 * named by its whole path, and a pipe after the file that is written. */
static VlogReader *
open_followed(const Tool *tool, const char *path, GError **error)
{
    gboolean is_stdin = g_str_equal(path, "-");

    if (tool->output != VLOG_OUTPUT_PROMETHEUS || tool->output_path == NULL)
        return vlog_open_full(path, tool->options, error);

    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_autofree char *name = g_strconcat("pipe to ", tool->output_path, NULL);
    int fd = is_stdin ? dup(STDIN_FILENO)
             : g_str_has_prefix(whole, "/dev/fd/") || g_str_equal(whole, "/dev/stdin")
                 ? open(path, O_RDONLY | O_CLOEXEC)
                 : -1;

    if (fd < 0)
        return vlog_open_full(whole, tool->options, error);

    VlogReader *reader = vlog_open_fd(fd, name, tool->options, error);
    close(fd);
    return reader;
}

void
tool_follow(Tool *tool, char *const *paths, gpointer analysis, const ToolFollower *follower)
{
    g_autoptr(VlogFeed) feed = vlog_feed_new(tool->options);
    Following following = {tool, feed, analysis, follower, 0};
    g_autoptr(GError) error = NULL;

    if (paths[1] != NULL)
        tool_fail("--follow reads one log");
    if (tool->output_path == NULL && follower != NULL && !tool_is_for_people(tool))
        tool_fail("--follow --format=%s needs -o FILE, which it keeps up to date", tool->format);
    tool_protect_input(tool->output_path, paths[0]);
    vlog_options_set_follow(tool->options, TRUE);

    g_autoptr(VlogReader) reader = open_followed(tool, paths[0], &error);

    tool_check(error);
    vlog_feed_add_analysis(feed, analysis);
    vlog_feed_set_callbacks(feed, tool_say_problem, NULL, tool);
    if (follower != NULL) {
        vlog_feed_set_tick(feed, tick, &following);
        tool_catch_interrupt();
    }
    vlog_feed_read(feed, reader, &error);
    tool_check(error);
}
