#include <stdlib.h>

#include "common/tool.h"

static struct {
    char *fail_on;
    GStrv ignore;
    gboolean each;
    gboolean follow;
    ToolPidFlags jvms;
} flags;

static VlogDoctor *told; /* what --follow has printed */

static const GOptionEntry entries[] = {
    TOOL_VALUE("fail-on", &flags.fail_on, "SEVERITY", "Exit 1 from error|warning|info|never"),
    TOOL_VALUES("ignore", &flags.ignore, "ID,...",
                "Leave these findings out, of the exit code too"),
    TOOL_FLAG("each", &flags.each, "With many logs, list every log's findings"),
    TOOL_FLAG("follow", &flags.follow,
              "Print findings as the log grows, or keep -o FILE up to date"),
    TOOL_PID_ENTRIES(flags.jvms),
    G_OPTION_ENTRY_NULL,
};

static const ToolInfo info = {
    .name = "vlog-doctor",
    .arguments = "LOG...",
    .summary = "Says what is wrong in a JVM's log, crash report or dump, and which option to try.",
    .examples = "Examples:\n"
                "  vlog-doctor app.vlog\n"
                "  vlog-doctor --pid=1234\n"
                "  vlog-doctor recording.jfr\n"
                "  vlog-doctor hs_err_pid1234.log\n"
                "  kubectl logs -f my-pod | vlog-doctor --follow -\n"
                "  vlog-doctor --fail-on=warning --format=json fleet/\n",
    .formats = "text|json|csv|markdown|prometheus",
    .entries = entries,
    .has_places = TRUE,
};

static gpointer
new_doctor(void)
{
    VlogDoctor *doctor = vlog_doctor_new();
    g_auto(GStrv) ids = tool_split_values(flags.ignore);
    g_autoptr(GError) error = NULL;

    for (GStrv id = ids; *id != NULL; id++) {
        if (!vlog_doctor_ignore(doctor, *id, &error))
            tool_fail("--ignore: %s", error->message);
    }
    vlog_doctor_set_each(doctor, flags.each);
    return doctor;
}

static int
exit_code(VlogDoctor *doctor)
{
    return vlog_doctor_count(doctor, tool_parse_severity(flags.fail_on)) > 0 ? EXIT_ANSWER_IS_BAD
                                                                             : EXIT_SUCCESS;
}

/* On a terminal, a later look prints only what is new. */
static int
show_look(Tool *tool, gpointer analysis)
{
    static gboolean has_shown;
    g_autoptr(VlogDoctor) doctor = analysis;
    g_autofree char *news = vlog_doctor_take_new(
        told, doctor, tool != NULL && tool_is_for_people(tool) ? tool->output : VLOG_OUTPUT_TEXT);

    if (tool != NULL)
        tool_print(tool, has_shown && tool->output_path == NULL
                             ? g_steal_pointer(&news)
                             : vlog_doctor_report(doctor, tool->output));
    has_shown = TRUE;
    return exit_code(doctor);
}

static void
print_new(Tool *tool, VlogAnalysis *snapshot)
{
    g_autoptr(VlogDoctor) doctor = (VlogDoctor *)snapshot;

    tool_print(tool, vlog_doctor_take_new(told, doctor, tool->output));
}

static void
print_all(Tool *tool, VlogAnalysis *snapshot)
{
    g_autoptr(VlogDoctor) doctor = (VlogDoctor *)snapshot;

    tool_print(tool, vlog_doctor_report(doctor, tool->output));
}

/* Returns the rest of the output. */
static char *
follow(Tool *tool, GStrv paths, VlogDoctor *doctor)
{
    if (tool->output_path != NULL || !tool_is_for_people(tool)) {
        tool_follow(tool, paths, doctor, &(ToolFollower){print_all, TOOL_REWRITE_US});
        return vlog_doctor_report(doctor, tool->output);
    }
    told = vlog_doctor_new();
    tool_follow(tool, paths, doctor, &(ToolFollower){print_new, G_TIME_SPAN_SECOND / 2});

    g_autoptr(VlogDoctor) all = g_steal_pointer(&told);
    g_autofree char *rest = vlog_doctor_take_new(all, doctor, tool->output);

    return vlog_doctor_count(all, VLOG_SEVERITY_INFO) > 0
               ? g_steal_pointer(&rest)
               : vlog_doctor_report(doctor, tool->output);
}

int
main(int argc, char **argv)
{
    g_auto(Tool) tool = {0};

    (void)argc;
    tool_init(&tool, &info, argv);

    tool_parse_severity(flags.fail_on);

    g_autoptr(VlogDoctor) doctor = new_doctor();

    if (tool_has_pids(&tool, &flags.jvms)) {
        told = doctor;
        return tool_look(&tool, &flags.jvms, flags.follow,
                         &(ToolLooker){new_doctor, show_look, TRUE});
    }

    g_auto(GStrv) paths = tool_expand(tool.arguments, tool.n_arguments);

    if (!flags.follow)
        tool_feed(&tool, paths, doctor, NULL);
    tool_print(&tool, flags.follow ? follow(&tool, paths, doctor)
                                   : vlog_doctor_report(doctor, tool.output));
    return exit_code(doctor);
}
