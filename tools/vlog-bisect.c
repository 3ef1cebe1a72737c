#include <signal.h>

#include "common/tool.h"

static struct {
    char *timeout;
    char *match;
    char *repeat;
} flags;

static const GOptionEntry entries[] = {
    TOOL_VALUE("timeout", &flags.timeout, "TIME", "A run that takes longer is killed, and fails"),
    TOOL_VALUE("match", &flags.match, "REGEX", "A run fails if a line of its output matches"),
    TOOL_VALUE("repeat", &flags.repeat, "N", "A pass takes N clean runs; by default, as measured"),
    G_OPTION_ENTRY_NULL,
};

static const ToolInfo info = {
    .name = "vlog-bisect",
    .arguments = "-- COMMAND",
    .summary = "Finds the method whose compilation makes a command fail, and a workaround.",
    .examples = "Examples:\n"
                "  vlog-bisect -- java -cp classes Main\n"
                "  vlog-bisect --match='wrong sum' --timeout=30s -- ./test.sh\n",
    .formats = "text|json|markdown",
    .min_arguments = 1,
    .entries = entries,
    .runs_command = TRUE,
};

int
main(int argc, char **argv)
{
    g_auto(Tool) tool = {0};
    g_autoptr(GError) error = NULL;

    (void)argc;
    tool_init(&tool, &info, argv);

    gint64 timeout_us = tool_parse_duration("--timeout", flags.timeout, 0);
    guint repeats = tool_parse_count("--repeat", flags.repeat, 0);
    g_autoptr(VlogExperiment) experiment = tool_begin_experiment(&tool);

    vlog_experiment_bisect(experiment, flags.match, timeout_us, repeats, &error);

    int signal_number = tool_end_experiment();
    if (signal_number != 0)
        raise(signal_number);
    tool_check(error);
    tool_print(&tool, vlog_experiment_report(experiment, tool.output));
    return vlog_experiment_get_status(experiment);
}
