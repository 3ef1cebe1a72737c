#include <stdlib.h>
#include <string.h>

#include "common/tool.h"

static struct {
    char *top;
    GStrv fail_above;
} flags;

static const GOptionEntry entries[] = {
    TOOL_VALUE("top", &flags.top, "N", "List N methods of each kind (10 in text); 0 for all"),
    {"fail-above", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &flags.fail_above,
     "Exit 1 if METRIC rose significantly, by more than N%; may be repeated", "METRIC:N%"},
    G_OPTION_ENTRY_NULL,
};

static const ToolInfo info = {
    .name = "vlog-diff",
    .arguments = "A B",
    .summary = "Says what changed from A to B, beyond noise. Each is a log, a quoted glob or a "
               "folder.",
    .examples = "Examples:\n"
                "  vlog-diff before.vlog after.vlog\n"
                "  vlog-diff 'runs/old-*' 'runs/new-*'\n"
                "  vlog-diff --fail-above=total_us:10% baseline/ candidate/\n",
    .formats = "text|json|csv",
    .min_arguments = 2,
    .max_arguments = 2,
    .entries = entries,
};

typedef struct {
    VlogDiff *diff;
    VlogSide side;
} Feed;

static void
add_event(gpointer data, const VlogEvent *event)
{
    const Feed *feed = data;

    vlog_diff_add(feed->diff, feed->side, event);
}

/* Returns the metric's name. */
static char *
parse_limit(const char *limit, double *percent)
{
    const char *colon = strrchr(limit, ':');
    char *end = NULL;

    *percent = colon != NULL && g_ascii_isdigit(colon[1]) ? g_ascii_strtod(colon + 1, &end) : 0;
    if (end == NULL || colon == limit || (*end != '\0' && !g_str_equal(end, "%")))
        tool_fail("--fail-above: '%s' is not like total_us:10%%", limit);
    return g_strndup(limit, colon - limit);
}

static gboolean
has_regressed(VlogDiff *diff, const char *limit)
{
    g_autoptr(GError) error = NULL;
    double percent;
    g_autofree char *metric = parse_limit(limit, &percent);
    gboolean regressed = vlog_diff_find_regression(diff, metric, percent, &error);

    if (g_error_matches(error, VLOG_ERROR, VLOG_ERROR_UNAVAILABLE))
        tool_say("warning: %s", error->message);
    else
        tool_check(error);
    if (regressed)
        tool_say("regression: %s rose significantly, by more than %g%%", metric, percent);
    return regressed;
}

int
main(int argc, char **argv)
{
    g_auto(Tool) tool = {0};
    g_autoptr(GError) error = NULL;
    g_autoptr(VlogDiff) diff = vlog_diff_new();
    gboolean regressed = FALSE;
    double percent;

    (void)argc;
    tool_init(&tool, &info, argv);

    guint top = tool_parse_count("--top", flags.top, tool_format_is(&tool, "text") ? 10 : 0);
    for (GStrv limit = flags.fail_above; limit != NULL && *limit != NULL; limit++)
        g_free(parse_limit(*limit, &percent));

    vlog_options_add_format(tool.options, VLOG_FORMAT_OPENJ9);
    vlog_options_add_format(tool.options, VLOG_FORMAT_GRAAL);
    for (Feed feed = {diff, VLOG_SIDE_A}; feed.side <= VLOG_SIDE_B; feed.side++) {
        g_auto(GStrv) paths = tool_expand(&tool.arguments[feed.side], 1, TRUE);
        tool_feed(&tool, paths, add_event, &feed);
    }
    vlog_diff_check(diff, &error);
    tool_check(error);

    for (GStrv limit = flags.fail_above; limit != NULL && *limit != NULL; limit++)
        regressed |= has_regressed(diff, *limit);
    tool_print(&tool, vlog_diff_report(diff, top, tool.output));
    return regressed ? EXIT_ANSWER_IS_BAD : EXIT_SUCCESS;
}
