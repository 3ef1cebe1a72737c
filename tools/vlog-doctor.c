#include <stdlib.h>

#include "common/tool.h"

static struct {
    char *fail_on;
} flags;

static const GOptionEntry entries[] = {
    TOOL_VALUE("fail-on", &flags.fail_on, "SEVERITY", "Exit 1 from error|warning|info|never"),
    G_OPTION_ENTRY_NULL,
};

static const ToolInfo info = {
    .name = "vlog-doctor",
    .arguments = "LOG...",
    .summary = "Says what is wrong in an OpenJ9 log, and which JVM option to try.",
    .examples = "Examples:\n"
                "  vlog-doctor app.vlog\n"
                "  kubectl logs my-pod | vlog-doctor -\n"
                "  vlog-doctor --fail-on=warning --format=json 'runs/*.vlog'\n",
    .formats = "text|json|csv",
    .min_arguments = 1,
    .entries = entries,
};

static void
add_event(gpointer doctor, const VlogEvent *event)
{
    vlog_doctor_add(doctor, event);
}

int
main(int argc, char **argv)
{
    static const VlogSeverity severities[] = {VLOG_SEVERITY_ERROR, VLOG_SEVERITY_WARNING,
                                              VLOG_SEVERITY_INFO};
    g_auto(Tool) tool = {0};

    (void)argc;
    tool_init(&tool, &info, argv);

    guint choice = tool_parse_choice("--fail-on", flags.fail_on, "error|warning|info|never");
    g_auto(GStrv) paths = tool_expand(tool.arguments, tool.n_arguments, FALSE);
    g_autoptr(VlogDoctor) doctor = vlog_doctor_new();

    tool_want_all_but_inlining(&tool);
    tool_feed(&tool, paths, add_event, doctor);
    tool_print(&tool, vlog_doctor_report(doctor, tool.output));
    return choice < G_N_ELEMENTS(severities) && vlog_doctor_count(doctor, severities[choice]) > 0
               ? EXIT_ANSWER_IS_BAD
               : EXIT_SUCCESS;
}
