#include <stdlib.h>

#include "common/tool.h"

static struct {
    gboolean tree;
    gboolean reasons;
    gboolean regex;
    char *top;
} flags;

static const GOptionEntry entries[] = {
    TOOL_FLAG("tree", &flags.tree, "Show what was inlined into METHOD's bodies"),
    TOOL_FLAG("reasons", &flags.reasons, "Rank the calls that remain by reason and compiler"),
    TOOL_FLAG("regex", &flags.regex, "METHOD is a regular expression"),
    TOOL_VALUE("top", &flags.top, "N", "Without METHOD, rank N of each kind (15); 0 for all"),
    G_OPTION_ENTRY_NULL,
};

static const ToolInfo info = {
    .name = "vlog-inline",
    .arguments = "LOG [METHOD]",
    .summary = "Says where a method was inlined, where it was not, and what was inlined into it.",
    .examples = "Examples:\n"
                "  vlog-inline app.vlog\n"
                "  vlog-inline app.vlog 'java.lang.String.length()'\n"
                "  vlog-inline --tree app.vlog util.HashMap.putVal\n"
                "  vlog-inline --format=dot app.vlog util.HashMap.putVal | dot -Tsvg > tree.svg\n",
    .formats = "text|json|csv|classic|dot",
    .min_arguments = 1,
    .max_arguments = 2,
    .entries = entries,
    .has_places = TRUE,
};

static VlogInlining *
new_inlining(const Tool *tool)
{
    g_autoptr(GError) error = NULL;
    const char *method = tool->arguments[1];
    gboolean is_classic = tool_format_is(tool, "classic");
    gboolean wants_trees = flags.tree || tool_format_is(tool, "dot");

    if (method == NULL && (is_classic || wants_trees || flags.regex))
        tool_fail("--tree, --regex and the classic and dot formats need a METHOD");
    if (method != NULL && flags.top != NULL)
        tool_fail("--top sets the length of the rankings, which are shown without a METHOD");
    if (is_classic && wants_trees)
        tool_fail("the classic layout has no trees");

    if (flags.reasons && (is_classic || wants_trees))
        tool_fail("--reasons has no trees, and no classic layout");

    VlogInlineView view = flags.reasons    ? VLOG_INLINE_REASONS
                          : method == NULL ? VLOG_INLINE_RANKINGS
                          : wants_trees    ? VLOG_INLINE_TREES
                                           : VLOG_INLINE_SITES;
    VlogMatch match = is_classic ? VLOG_MATCH_EXACT : VLOG_MATCH_NAME;
    VlogInlining *inlining =
        vlog_inlining_new(view, method, flags.regex ? VLOG_MATCH_REGEX : match, &error);
    tool_check(error);
    return inlining;
}

int
main(int argc, char **argv)
{
    g_auto(Tool) tool = {0};
    g_autoptr(GError) error = NULL;

    (void)argc;
    tool_init(&tool, &info, argv);

    guint top = tool_parse_count("--top", flags.top, tool.output == VLOG_OUTPUT_CSV ? 0 : 15);
    g_autoptr(VlogInlining) inlining = new_inlining(&tool);
    tool_feed_one(&tool, tool.arguments[0], inlining);

    if (!vlog_inlining_check(inlining, &error) && error->code != VLOG_ERROR_NO_MATCH)
        tool_check(error);
    if (tool_format_is(&tool, "classic"))
        tool_print(&tool, vlog_inlining_report_classic(inlining));
    else if (tool_format_is(&tool, "dot"))
        tool_print(&tool, vlog_inlining_report_dot(inlining));
    else
        tool_print(&tool, vlog_inlining_report(inlining, top, tool.output));
    return tool_answer(error);
}
