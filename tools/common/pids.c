/* --pid: looks at running JVMs. */
#include <stdlib.h>

#include "tool.h"

gboolean
tool_has_pids(const Tool *tool, const ToolPidFlags *flags)
{
    if (flags->pids == NULL && tool->n_arguments == 0)
        tool_fail("usage: %s [OPTION...] LOG... or --pid=PID; see --help", g_get_prgname());
    if (flags->pids != NULL && tool->n_arguments > 0)
        tool_fail("give logs or --pid, not both");
    if (flags->pids == NULL && (flags->no_attach || flags->watch != NULL))
        tool_fail("--no-attach and --watch go with --pid");
    if (flags->no_attach && flags->watch != NULL)
        tool_fail("--watch has to attach, so it does not go with --no-attach");
    if (flags->pids != NULL && tool->has_window)
        tool_fail("--pid looks at the present: no --from, --to, --lines or --phase");
    return flags->pids != NULL;
}

static VlogProbe *
new_probe(const ToolPidFlags *flags)
{
    g_auto(GStrv) words = tool_split_values(flags->pids);
    g_autoptr(GArray) pids = g_array_new(FALSE, FALSE, sizeof(gint));
    gint64 watch_us = tool_parse_duration("--watch", flags->watch, 0), number;

    for (GStrv word = words; *word != NULL || pids->len == 0; word++) {
        if (*word == NULL || !g_ascii_string_to_signed(*word, 10, 1, G_MAXINT, &number, NULL))
            tool_fail("--pid: '%s' is not a process id", *word != NULL ? *word : "");
        g_array_append_vals(pids, &(gint){(gint)number}, 1);
    }
    return vlog_probe_new((gint *)pids->data, pids->len, !flags->no_attach, watch_us);
}

static gboolean
goes_on(G_GNUC_UNUSED gpointer data)
{
    return !tool_is_interrupted();
}

/* Once a JVM has been seen, its exit is news and no fault. */
static void
say_news(const GError *problem, G_GNUC_UNUSED gboolean is_error, gpointer tool)
{
    tool_say_problem(problem, FALSE, tool);
}

int
tool_look(Tool *tool, const ToolPidFlags *flags, gboolean follow, const ToolLooker *looker)
{
    g_autoptr(VlogProbe) probe = new_probe(flags);
    gboolean is_prometheus = tool->output == VLOG_OUTPUT_PROMETHEUS;
    int status = EXIT_SUCCESS;
    guint n_read = 0;

    if (follow && tool->output_path == NULL && !tool_is_for_people(tool))
        tool_fail("--follow --format=%s needs -o FILE, which it keeps up to date", tool->format);
    /* An interrupt must leave time to switch a log off. */
    tool_catch_interrupt();
    for (gboolean is_first = TRUE; is_first || (follow && n_read > 0 && goes_on(NULL));
         is_first = FALSE) {
        g_autoptr(VlogFeed) feed = vlog_feed_new(tool->options);
        g_autoptr(VlogDoctor) own = is_prometheus && !looker->is_doctor ? vlog_doctor_new() : NULL;
        gpointer analysis = looker->new_analysis();

        vlog_feed_add_analysis(feed, own != NULL ? VLOG_ANALYSIS(own) : analysis);
        vlog_feed_set_callbacks(feed, is_first ? tool_say_problem : say_news, NULL, tool);
        vlog_feed_set_tick(feed, goes_on, NULL);
        n_read = vlog_feed_read_probe(feed, probe);
        if (is_prometheus && (n_read > 0 || !is_first))
            tool_print(tool, vlog_probe_report_prometheus(probe, own != NULL ? own : analysis));

        int verdict = looker->show(is_prometheus || n_read == 0 ? NULL : tool, analysis);

        status = n_read > 0 ? verdict : is_first ? EXIT_ERROR : status;
    }
    return status;
}
