#include <stdlib.h>

#include "common/tool.h"

static struct {
    gboolean selected[VLOG_SELECT_DEOPTIMIZED + 1];
    gboolean regex;
    gboolean exclude;
    gboolean annotate;
    char *address;
} flags;

static const GOptionEntry entries[] = {
    TOOL_FLAG("regex", &flags.regex, "METHOD is a regular expression"),
    TOOL_FLAG("annotate", &flags.annotate,
              "Show METHOD's source or bytecode, with what the JIT did at each line"),
    TOOL_FLAG("interpreted", &flags.selected[VLOG_SELECT_INTERPRETED],
              "List the methods left interpreted"),
    TOOL_FLAG("recompiled", &flags.selected[VLOG_SELECT_RECOMPILED],
              "List the methods that were recompiled"),
    TOOL_FLAG("profiling", &flags.selected[VLOG_SELECT_PROFILING],
              "List the methods left in a profiling body"),
    TOOL_FLAG("aot-recompiled", &flags.selected[VLOG_SELECT_LOADS_RECOMPILED],
              "OpenJ9: list the AOT loads that were recompiled"),
    TOOL_FLAG("aot-not-recompiled", &flags.selected[VLOG_SELECT_LOADS_KEPT],
              "OpenJ9: list the AOT loads that were not"),
    TOOL_FLAG("in-flight", &flags.selected[VLOG_SELECT_IN_FLIGHT],
              "Show the compiles that started and never ended"),
    TOOL_FLAG("deoptimized", &flags.selected[VLOG_SELECT_DEOPTIMIZED],
              "List methods by how often their code was thrown away"),
    TOOL_VALUE("address", &flags.address, "PC", "Show the body that holds this hex address"),
    TOOL_FLAG("exclude", &flags.exclude, "Print the JVM option that excludes the methods found"),
    G_OPTION_ENTRY_NULL,
};

static const ToolInfo info = {
    .name = "vlog-method",
    .arguments = "LOG [METHOD]",
    .summary = "Says what happened to a method, or lists the methods that share a fate.",
    .examples = "Examples:\n"
                "  vlog-method app.vlog java.util.HashMap.putVal\n"
                "  vlog-method --annotate --class-path=classes --source-path=src jit.xml Cart.add\n"
                "  vlog-method --interpreted app.vlog\n"
                "  vlog-method --address=0x7FE13D0004FC app.vlog\n"
                "  vlog-method --in-flight --exclude crash.vlog\n",
    .formats = "text|json|csv",
    .min_arguments = 1,
    .max_arguments = 2,
    .entries = entries,
    .has_places = TRUE,
};

static VlogSelection
parse_selection(void)
{
    VlogSelection selection = VLOG_SELECT_ALL;

    for (guint i = 0; i < G_N_ELEMENTS(flags.selected); i++) {
        if (flags.selected[i] && selection != VLOG_SELECT_ALL)
            tool_fail("ask for one list at a time");
        if (flags.selected[i])
            selection = i;
    }
    return selection;
}

static guint64
parse_address(const char *text)
{
    const char *digits = g_ascii_strncasecmp(text, "0x", 2) == 0 ? text + 2 : text;
    guint64 address;

    if (!g_ascii_string_to_unsigned(digits, 16, 0, G_MAXUINT64, &address, NULL))
        tool_fail("--address: '%s' is not a hexadecimal address", text);
    return address;
}

static int
annotate(Tool *tool, const char *method)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(VlogAnnotation) annotation =
        vlog_annotation_new(method, flags.regex ? VLOG_MATCH_REGEX : VLOG_MATCH_NAME, &error);

    tool_check(error);
    tool_feed_one(tool, tool->arguments[0], annotation);

    char *report = vlog_annotation_report(annotation, tool->output, &error);
    if (report != NULL)
        tool_print(tool, report);
    return tool_answer(error);
}

int
main(int argc, char **argv)
{
    g_auto(Tool) tool = {0};
    g_autoptr(GError) error = NULL;

    (void)argc;
    tool_init(&tool, &info, argv);

    const char *method = tool.arguments[1];
    VlogSelection selection = parse_selection();
    if (flags.annotate &&
        (method == NULL || selection != VLOG_SELECT_ALL || flags.address != NULL || flags.exclude))
        tool_fail("--annotate takes a METHOD, and no list, --address or --exclude");
    if (flags.annotate)
        return annotate(&tool, method);
    if (method == NULL && selection == VLOG_SELECT_ALL && flags.address == NULL)
        tool_fail("name a METHOD, an --address or a list such as --interpreted; see --help");
    if (method != NULL && flags.address != NULL)
        tool_fail("give a METHOD or an --address, not both");
    if (flags.exclude && !tool_format_is(&tool, "text"))
        tool_fail("--exclude prints a JVM option, which has no other format");

    g_autoptr(VlogHistory) history = vlog_history_new(
        selection, method, flags.regex ? VLOG_MATCH_REGEX : VLOG_MATCH_NAME, &error);
    tool_check(error);
    if (flags.address != NULL)
        vlog_history_set_address(history, parse_address(flags.address));

    tool_feed_one(&tool, tool.arguments[0], history);
    if (!vlog_history_check(history, &error) && error->code != VLOG_ERROR_NO_MATCH)
        tool_check(error);
    tool_print(&tool, flags.exclude ? vlog_history_report_exclude(history)
                                    : vlog_history_report(history, tool.output));

    if (flags.exclude && selection == VLOG_SELECT_DEOPTIMIZED && error == NULL)
        tool_say("an excluded method stays interpreted, which is mostly slower than its "
                 "deoptimizations; vlog-doctor has other advice");

    /* An empty list is an answer; a name or an address that is not there is not. */
    if (error != NULL && method == NULL && flags.address == NULL) {
        tool_say("%s", error->message);
        return EXIT_SUCCESS;
    }
    return tool_answer(error);
}
