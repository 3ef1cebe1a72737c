/* The options that every tool has. Values are taken as file names, which GLib passes on as they
 * are: as strings they would be converted from the locale's character set. */
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "tool.h"

typedef struct {
    gboolean help;
    gboolean version;
    char *threads;
    char *encoding;
    char *phase;
    char *from;
    char *to;
    char *lines;
} Common;

static void
set_line_range(VlogOptions *options, const char *range)
{
    g_auto(GStrv) ends = g_strsplit(range, ":", -1);
    gint64 first = 1;
    gint64 last = G_MAXINT64;

    if (g_strv_length(ends) != 2 ||
        (*ends[0] != '\0' && !g_ascii_string_to_signed(ends[0], 10, 1, last, &first, NULL)) ||
        (*ends[1] != '\0' && !g_ascii_string_to_signed(ends[1], 10, first, last, &last, NULL)))
        tool_fail("--lines: '%s' is not a range such as 100:200, 100: or :200", range);
    vlog_options_set_line_range(options, first, last);
}

static void
apply_reading_options(Tool *tool, const Common *common)
{
    gint64 from_us = tool_parse_duration("--from", common->from, 0);
    gint64 to_us = tool_parse_duration("--to", common->to, G_MAXINT64);

    if (to_us <= from_us)
        tool_fail("--to must be later than --from");
    tool->options = vlog_options_new();
    tool->threads = tool_parse_count("--threads", common->threads, 0);
    vlog_options_set_threads(tool->options, tool->threads);
    vlog_options_set_strict(tool->options, tool->strict);
    vlog_options_set_encoding(tool->options, common->encoding);
    vlog_options_set_time_range(tool->options, from_us, to_us);
    vlog_options_set_phase(tool->options,
                           tool_parse_choice("--phase", common->phase, "all|startup|steady"));
    if (common->lines != NULL)
        set_line_range(tool->options, common->lines);
}

static void
choose_output(Tool *tool, const char *formats)
{
    g_auto(GStrv) names = g_strsplit(formats, "|", -1);
    gboolean names_page = tool->format == NULL && tool->output_path != NULL &&
                          g_str_has_suffix(tool->output_path, ".html") &&
                          strstr(formats, "html") != NULL;
    guint chosen = tool_parse_choice("--format", names_page ? "html" : tool->format, formats);
    const char *no_color = g_getenv("NO_COLOR");

    g_free(tool->format);
    tool->format = g_strdup(names[chosen]);
    if (tool_format_is(tool, "json"))
        tool->output = VLOG_OUTPUT_JSON;
    else if (tool_format_is(tool, "csv"))
        tool->output = VLOG_OUTPUT_CSV;
    else if (tool_format_is(tool, "markdown"))
        tool->output = VLOG_OUTPUT_MARKDOWN;
    else if (tool_format_is(tool, "prometheus"))
        tool->output = VLOG_OUTPUT_PROMETHEUS;
    else if (tool->output_path == NULL && isatty(STDOUT_FILENO) &&
             (no_color == NULL || *no_color == '\0') && g_strcmp0(g_getenv("TERM"), "dumb") != 0)
        tool->output = VLOG_OUTPUT_COLOR_TEXT;
}

/* Exits for --help and --version. GLib's own help would be converted to the locale. */
static void
parse(Tool *tool, const ToolInfo *info, Common *common, char **argv)
{
    const GOptionEntry output_entries[] = {
        TOOL_VALUE("format", &tool->format, "FORMAT", info->formats),
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &tool->output_path, "Write to FILE", "FILE"},
        G_OPTION_ENTRY_NULL,
    };
    const GOptionEntry place_entries[] = {
        TOOL_VALUE("class-path", &tool->class_path, "PATH",
                   "Folders and jars, as for java; places become File.java:17"),
        TOOL_VALUE("source-path", &tool->source_path, "PATH", "Folders and jars of source files"),
        G_OPTION_ENTRY_NULL,
    };
    const GOptionEntry reading_entries[] = {
        TOOL_VALUE("phase", &common->phase, "PHASE", "OpenJ9: use only startup, or only steady"),
        TOOL_VALUE("from", &common->from, "TIME", "Start at this log time, such as 1.5s"),
        TOOL_VALUE("to", &common->to, "TIME", "Stop before this log time"),
        TOOL_VALUE("lines", &common->lines, "A:B", "Use only these lines"),
        TOOL_VALUE("encoding", &common->encoding, "NAME", "The input's encoding, such as UTF-16"),
        TOOL_VALUE("threads", &common->threads, "N", "Use at most N threads"),
        TOOL_FLAG("strict", &tool->strict, "Treat a damaged line as an error"),
        G_OPTION_ENTRY_NULL,
    };
    const GOptionEntry entries[] = {
        TOOL_FLAG("version", &common->version, "Print the version"),
        {"help", 'h', 0, G_OPTION_ARG_NONE, &common->help, "Print this help", NULL},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &tool->arguments, NULL, NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context = g_option_context_new(info->arguments);
    g_auto(GStrv) words = g_strdupv(argv);
    g_autoptr(GError) error = NULL;

    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_set_summary(context, info->summary);
    g_option_context_set_description(context, info->examples);
    g_option_context_add_main_entries(context, info->entries, NULL);
    if (info->has_places)
        g_option_context_add_main_entries(context, place_entries, NULL);
    if (info->formats != NULL)
        g_option_context_add_main_entries(context, output_entries, NULL);
    if (!info->runs_command)
        g_option_context_add_main_entries(context, reading_entries, NULL);
    g_option_context_set_strict_posix(context, info->runs_command);
    g_option_context_add_main_entries(context, entries, NULL);
    if (!g_option_context_parse_strv(context, &words, &error))
        tool_fail("%s; see --help", error->message);

    if (common->help || common->version) {
        tool->output_path = NULL;
        tool_print(tool, common->help ? g_option_context_get_help(context, TRUE, NULL)
                                      : g_strdup_printf("%s %s\n", info->name, vlog_get_version()));
        exit(EXIT_SUCCESS);
    }
}

void
tool_use_class_path(Tool *tool, const char *classes, const char *sources)
{
    if (classes == NULL && sources != NULL)
        tool_fail(
            "--source-path needs --class-path, as only class files tell an instruction's line");
    if (classes == NULL)
        return;

    VlogClassPath *class_path = vlog_class_path_new(classes, sources);

    g_ptr_array_add(tool->class_paths, class_path);
    vlog_options_set_class_path(tool->options, class_path);
}

void
tool_init(Tool *tool, const ToolInfo *info, char **argv)
{
    Common common = {0};

    *tool = (Tool){0};
    g_set_prgname(info->name);
    /* Both then come back as errors from write(), which output.c handles. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    parse(tool, info, &common, argv);

    tool->n_arguments = tool->arguments != NULL ? g_strv_length(tool->arguments) : 0;
    if (tool->n_arguments < info->min_arguments ||
        (info->max_arguments != 0 && tool->n_arguments > info->max_arguments))
        tool_fail("usage: %s [OPTION...] %s; see --help", info->name, info->arguments);
    if (info->formats != NULL)
        choose_output(tool, info->formats);
    apply_reading_options(tool, &common);
    tool->class_paths = g_ptr_array_new_with_free_func((GDestroyNotify)vlog_class_path_unref);
    tool_use_class_path(tool, tool->class_path, tool->source_path);
    tool->has_window =
        common.from != NULL || common.to != NULL || common.lines != NULL || common.phase != NULL;

    char *values[] = {common.threads, common.encoding, common.phase,
                      common.from,    common.to,       common.lines};
    for (gsize i = 0; i < G_N_ELEMENTS(values); i++)
        g_free(values[i]);
}

/* The two sides of a comparison may have the same to say. */
static void
say_missing_lines(const GPtrArray *class_paths)
{
    g_autoptr(GHashTable) said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = 0; i < class_paths->len; i++) {
        g_auto(GStrv) warnings = vlog_class_path_list_warnings(class_paths->pdata[i]);

        for (GStrv warning = warnings; *warning != NULL; warning++) {
            if (g_hash_table_add(said, g_strdup(*warning)))
                tool_say("warning: %s", *warning);
        }
    }
}

void
tool_clear(Tool *tool)
{
    if (tool->class_paths != NULL)
        say_missing_lines(tool->class_paths);
    g_clear_pointer(&tool->class_paths, g_ptr_array_unref);
    g_free(tool->class_path);
    g_free(tool->source_path);
    g_strfreev(tool->arguments);
    g_free(tool->format);
    g_free(tool->output_path);
    vlog_options_free(tool->options);
    if (tool->has_failed)
        exit(EXIT_ERROR);
}
