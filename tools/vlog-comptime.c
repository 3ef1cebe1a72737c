#include <stdlib.h>

#include "common/tool.h"

static struct {
    gboolean each;
    gboolean follow;
    char *top;
    char *slow;
    char *by;
    char *sort;
    char *timeline;
    ToolPidFlags jvms;
} flags;

static const GOptionEntry entries[] = {
    TOOL_FLAG("each", &flags.each, "Show each log as well as the pool; from 5 on, as a row"),
    TOOL_VALUE("top", &flags.top, "N", "List the N slowest (5) or N groups (20); 0 for all"),
    TOOL_VALUE("slow", &flags.slow, "TIME", "Also list attempts slower than this (1s)"),
    TOOL_VALUE("by", &flags.by, "GROUP", "Group by method|class|package|thread"),
    TOOL_VALUE("sort", &flags.sort, "KEY",
               "Order groups or logs by time|count|max|size|failures|name"),
    TOOL_VALUE("timeline", &flags.timeline, "TIME",
               "Show activity in buckets this wide; =TIME is optional"),
    TOOL_FLAG("follow", &flags.follow, "Renew the summary as the log grows, until interrupted"),
    TOOL_PID_ENTRIES(flags.jvms),
    G_OPTION_ENTRY_NULL,
};

static const ToolInfo info = {
    .name = "vlog-comptime",
    .arguments = "LOG...",
    .summary = "Says where the compile time of HotSpot or OpenJ9 went.",
    .examples = "Examples:\n"
                "  vlog-comptime app.vlog\n"
                "  vlog-comptime --phase=startup --by=package app.vlog\n"
                "  vlog-comptime --timeline=500ms app.vlog\n"
                "  vlog-comptime --each --sort=failures fleet/\n"
                "  vlog-comptime --follow --format=prometheus -o jit.prom app.vlog\n",
    .formats = "text|json|csv|markdown|prometheus|parsevlogs|avgcomptime",
    .entries = entries,
};

/* For --follow. A report that is like the last is not printed again, but a file is kept fresh. */
static void
print_summary(Tool *tool, VlogAnalysis *snapshot)
{
    static guint last_hash;
    g_autoptr(VlogCompStats) stats = (VlogCompStats *)snapshot;
    g_autofree char *report = vlog_comp_stats_report(&stats, 1, FALSE, NULL, NULL, tool->output);

    if (tool->output_path != NULL)
        tool_print(tool, g_strdup(report));
    else if (g_str_hash(report) != last_hash)
        tool_print(tool, g_strconcat(report, "\n", NULL));
    last_hash = g_str_hash(report);
}

static gpointer
new_stats(void)
{
    VlogCompStats *stats = vlog_comp_stats_new();

    vlog_comp_stats_set_slowest(
        stats,
        tool_parse_count("--top", flags.by == NULL && flags.sort == NULL ? flags.top : NULL, 5),
        tool_parse_duration("--slow", flags.slow, G_USEC_PER_SEC));
    return stats;
}

static int
show_look(Tool *tool, gpointer analysis)
{
    g_autoptr(VlogCompStats) stats = analysis;

    if (tool != NULL)
        tool_print(tool, vlog_comp_stats_report(&stats, 1, TRUE, NULL, NULL, tool->output));
    return EXIT_SUCCESS;
}

static VlogCompStats *
read_logs(Tool *tool, VlogGroups *groups, VlogTimeline *timeline)
{
    g_auto(GStrv) paths = tool_expand(tool->arguments, tool->n_arguments);
    VlogCompStats *stats = new_stats();
    gint64 value;

    if (flags.follow)
        tool_follow(tool, paths, stats, &(ToolFollower){print_summary, TOOL_REWRITE_US});
    else if (groups != NULL)
        tool_feed(tool, paths, stats, groups, timeline, NULL);
    else
        tool_feed(tool, paths, stats, timeline, NULL);
    if (vlog_comp_stats_get_int(stats, VLOG_STAT_MAX_US, &value) &&
        !vlog_comp_stats_get_int(stats, VLOG_STAT_TOTAL_US, &value))
        tool_say("warning: the sum of the times overflows 64 bits");
    return stats;
}

static void
check_combination(const Tool *tool)
{
    gboolean is_script = tool_format_is(tool, "parsevlogs") || tool_format_is(tool, "avgcomptime");
    gboolean has_parts = flags.by != NULL || flags.timeline != NULL || flags.each;

    if (flags.sort != NULL && flags.by == NULL && !flags.each)
        tool_fail("--sort orders the groups of --by, or the logs of --each");
    if ((flags.follow || flags.jvms.pids != NULL) && (has_parts || is_script))
        tool_fail("%s gives the summary: no --by, --timeline, --each or script's layout",
                  flags.follow ? "--follow" : "--pid");
    if (tool->output == VLOG_OUTPUT_PROMETHEUS && has_parts)
        tool_fail("--format=prometheus gives the summary: no --by, --timeline or --each");
    if ((flags.by != NULL || flags.timeline != NULL) && (is_script || flags.each))
        tool_fail("--by and --timeline go neither with --each nor with a script's layout");
    if (flags.by != NULL && flags.timeline != NULL && tool->output == VLOG_OUTPUT_CSV)
        tool_fail("CSV holds one table: give --by or --timeline, not both");
}

static VlogTimeline *
new_timeline(void)
{
    gboolean automatic = g_str_equal(flags.timeline, "auto");
    gint64 width_us = automatic ? 0 : tool_parse_duration("--timeline", flags.timeline, 0);

    if (!automatic && width_us == 0)
        tool_fail("--timeline: the width must be more than 0");
    return vlog_timeline_new(width_us);
}

int
main(int argc, char **argv)
{
    g_auto(Tool) tool = {0};

    /* GLib would take the next word, the log, for the optional value. */
    for (int i = 1; i < argc && !g_str_equal(argv[i], "--"); i++) {
        if (g_str_equal(argv[i], "--timeline"))
            argv[i] = "--timeline=auto";
    }
    tool_init(&tool, &info, argv);
    check_combination(&tool);
    if (tool_has_pids(&tool, &flags.jvms))
        return tool_look(&tool, &flags.jvms, flags.follow,
                         &(ToolLooker){new_stats, show_look, FALSE});

    VlogGroupBy by = tool_parse_choice("--by", flags.by, "method|class|package|thread");
    VlogSort sort = tool_parse_choice("--sort", flags.sort, "time|count|max|size|failures|name");
    guint top_rows =
        tool_parse_count("--top", flags.top, tool_is_for_people(&tool) && !flags.each ? 20 : 0);
    g_autoptr(VlogGroups) groups = flags.by != NULL ? vlog_groups_new(by) : NULL;
    g_autoptr(VlogTimeline) timeline = flags.timeline != NULL ? new_timeline() : NULL;
    g_autoptr(VlogCompStats) stats = read_logs(&tool, groups, timeline);

    if (tool_format_is(&tool, "parsevlogs")) {
        g_autofree char *pattern = g_strjoinv(" ", tool.arguments);
        tool_print(&tool, vlog_comp_stats_report_parsevlogs(&stats, 1, pattern));
    } else if (tool_format_is(&tool, "avgcomptime")) {
        tool_print(&tool, vlog_comp_stats_report_avgcomptime(&stats, 1));
    } else {
        g_autoptr(VlogTable) rows = groups != NULL ? vlog_groups_list(groups, sort, top_rows)
                                    : flags.sort != NULL
                                        ? vlog_comp_stats_tabulate_logs(&stats, 1, sort, top_rows)
                                        : NULL;
        g_autoptr(VlogTable) buckets = timeline != NULL ? vlog_timeline_list(timeline) : NULL;
        tool_print(&tool,
                   vlog_comp_stats_report(&stats, 1, flags.each, rows, buckets, tool.output));
    }
    return EXIT_SUCCESS;
}
