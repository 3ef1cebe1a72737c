#include <stdlib.h>
#include <string.h>

#include "common/tool.h"

static struct {
    char *top;
    GStrv fail_above;
    GStrv fail_below;
    char *fail_on;
    gboolean no_significance;
    gboolean fail_lost;
    gboolean all;
    char *class_path_b;
    char *source_path_b;
} flags;

static const GOptionEntry entries[] = {
    TOOL_VALUE("top", &flags.top, "N",
               "List N methods of each kind (10 in text, 100 in HTML); 0 for all"),
    TOOL_FLAG("all", &flags.all, "Also show the figures and lists that may be noise"),
    TOOL_FLAG("fail-lost", &flags.fail_lost, "Exit 1 if B lost an optimization"),
    TOOL_VALUES("fail-above", &flags.fail_above, "METRIC:N%",
                "Exit 1 if METRIC rose significantly, by more than N%; may be repeated"),
    TOOL_VALUES("fail-below", &flags.fail_below, "METRIC:N%", "The same, for a fall"),
    TOOL_VALUE("fail-on", &flags.fail_on, "SEVERITY",
               "Exit 1 if B has a new finding from error|warning|info|never"),
    TOOL_FLAG("no-significance", &flags.no_significance,
              "Let the limits compare medians as they are, even of one run"),
    TOOL_VALUE("class-path-b", &flags.class_path_b, "PATH", "B's classes, if they are not A's"),
    TOOL_VALUE("source-path-b", &flags.source_path_b, "PATH", "B's sources, likewise"),
    G_OPTION_ENTRY_NULL,
};

static const ToolInfo info = {
    .name = "vlog-diff",
    .arguments = "A B",
    .summary = "Says what changed from A to B, beyond noise. Each is a log, a quoted glob, a "
               "folder or an archive.",
    .examples = "Examples:\n"
                "  vlog-diff --class-path=old.jar --class-path-b=new.jar before.xml after.xml\n"
                "  vlog-diff 'runs/old-*' 'runs/new-*'\n"
                "  vlog-diff --fail-on=error --fail-above=total_us:10% baseline/ candidate/\n",
    .formats = "text|json|csv|markdown|html",
    .min_arguments = 2,
    .max_arguments = 2,
    .entries = entries,
    .has_places = TRUE,
};

typedef struct {
    const char *option;
    const GStrv *limits;
    gboolean (*find)(VlogDiff *diff, const char *metric, double percent, GError **error);
    const char *verb;
} Gate;

static const Gate gates[] = {
    {"--fail-above", &flags.fail_above, vlog_diff_find_regression, "rose"},
    {"--fail-below", &flags.fail_below, vlog_diff_find_fall, "fell"},
};

/* Returns the metric's name. */
static char *
parse_limit(const Gate *gate, const char *limit, double *percent)
{
    const char *colon = strrchr(limit, ':');
    char *end = NULL;

    *percent = colon != NULL && g_ascii_isdigit(colon[1]) ? g_ascii_strtod(colon + 1, &end) : 0;
    if (end == NULL || colon == limit || (*end != '\0' && !g_str_equal(end, "%")))
        tool_fail("%s: '%s' is not like total_us:10%%", gate->option, limit);
    return g_strndup(limit, colon - limit);
}

static gboolean
is_past_limit(VlogDiff *diff, const Gate *gate, const char *limit)
{
    g_autoptr(GError) error = NULL;
    double percent;
    g_autofree char *metric = parse_limit(gate, limit, &percent);
    gboolean is_past = diff != NULL && gate->find(diff, metric, percent, &error);

    if (error != NULL && error->code == VLOG_ERROR_UNAVAILABLE)
        tool_say("warning: %s", error->message);
    else
        tool_check(error);
    if (is_past)
        tool_say("regression: %s %s%s by more than %g%%", metric, gate->verb,
                 flags.no_significance ? "" : " significantly,", percent);
    return is_past;
}

/* Without a diff, this only checks how the limits are spelled. */
static gboolean
is_past_any_limit(VlogDiff *diff)
{
    gboolean is_past = FALSE;

    for (const Gate *gate = gates; gate < gates + G_N_ELEMENTS(gates); gate++) {
        for (GStrv limit = *gate->limits; limit != NULL && *limit != NULL; limit++)
            is_past |= is_past_limit(diff, gate, *limit);
    }
    return is_past;
}

int
main(int argc, char **argv)
{
    g_auto(Tool) tool = {0};
    g_autoptr(GError) error = NULL;
    g_autoptr(VlogDiff) diff = vlog_diff_new();

    (void)argc;
    tool_init(&tool, &info, argv);

    guint top = tool_parse_count("--top", flags.top,
                                 tool_format_is(&tool, "html") ? 100
                                 : tool_is_for_people(&tool)   ? 10
                                                               : 0);
    VlogSeverity fail_on = tool_parse_severity(flags.fail_on != NULL ? flags.fail_on : "never");
    is_past_any_limit(NULL);
    vlog_diff_set_significance(diff, !flags.no_significance);
    vlog_diff_set_show_noise(diff, flags.all || flags.top != NULL);

    for (VlogSide side = VLOG_SIDE_A; side <= VLOG_SIDE_B; side++) {
        g_auto(GStrv) paths = tool_expand(&tool.arguments[side], 1);

        if (side == VLOG_SIDE_B)
            tool_use_class_path(
                &tool, flags.class_path_b != NULL ? flags.class_path_b : tool.class_path,
                flags.source_path_b != NULL ? flags.source_path_b : tool.source_path);
        vlog_diff_set_side(diff, side);
        tool_feed(&tool, paths, diff, NULL);
    }
    vlog_diff_check(diff, &error);
    tool_check(error);

    gboolean regressed = is_past_any_limit(diff);
    if (vlog_diff_count_new_findings(diff, fail_on) > 0) {
        tool_say("regression: B has a new finding that fails --fail-on=%s", flags.fail_on);
        regressed = TRUE;
    }
    if (flags.fail_lost && vlog_diff_find_loss(diff, &error)) {
        tool_say("regression: B lost an optimization");
        regressed = TRUE;
    }
    tool_check(error);
    tool_print(&tool, tool_format_is(&tool, "html") ? vlog_diff_report_html(diff, top)
                                                    : vlog_diff_report(diff, top, tool.output));
    return regressed ? EXIT_ANSWER_IS_BAD : EXIT_SUCCESS;
}
