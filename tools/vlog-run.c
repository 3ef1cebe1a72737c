#include <signal.h>
#include <stdlib.h>

#include "common/tool.h"

static struct {
    char *logs;
    char *runs;
    gboolean try_advice;
} flags;

static const GOptionEntry entries[] = {
    TOOL_VALUE("logs", &flags.logs, "DIR", "Keep the logs in this new folder"),
    TOOL_VALUE("runs", &flags.runs, "N", "Run the command N times"),
    TOOL_FLAG("try", &flags.try_advice, "Run it again with each finding's options"),
    G_OPTION_ENTRY_NULL,
};

static const ToolInfo info = {
    .name = "vlog-run",
    .arguments = "-- COMMAND",
    .summary =
        "Runs a command, logs the JVMs that it starts, and says what is wrong with their JIT.",
    .examples = "Examples:\n"
                "  vlog-run -- java -jar app.jar\n"
                "  vlog-run --try --runs=4 -- ./benchmark.sh\n"
                "  vlog-run --runs=4 --logs=before -- java -jar app.jar\n",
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

    guint runs = tool_parse_count("--runs", flags.runs, 1);
    if (runs == 0)
        tool_fail("--runs must be at least 1");

    g_autoptr(VlogExperiment) experiment = tool_begin_experiment(&tool);
    vlog_experiment_run(experiment, runs, flags.logs, flags.try_advice, &error);
    int signal_number = tool_end_experiment();
    tool_check(error);

    /* Standard output is the command's. */
    if (tool.output_path != NULL) {
        tool_print(&tool, vlog_experiment_report(experiment, tool.output));
    } else {
        g_autofree char *report = vlog_experiment_report(
            experiment, tool.output == VLOG_OUTPUT_COLOR_TEXT ? VLOG_OUTPUT_TEXT : tool.output);
        fputs(report, stderr);
    }

    int status = vlog_experiment_get_status(experiment);
    /* So that a shell ends its loop, as it would for the command. */
    if (signal_number == SIGINT && status == 128 + SIGINT)
        raise(SIGINT);
    return status;
}
