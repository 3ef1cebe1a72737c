#include <stdlib.h>

#include "common/tool.h"

static struct {
    char *top;
} flags;

static const GOptionEntry entries[] = {
    TOOL_VALUE("top", &flags.top, "N", "Put N methods in each ranking (5000); 0 for all"),
    G_OPTION_ENTRY_NULL,
};

static const ToolInfo info = {
    .name = "vlog-profile-html",
    .arguments = "LOG... OUT",
    .summary = "Makes web pages of a JIT log, a fleet of them, a Wonka profile or a Graal dump.\n"
               "OUT is a folder or, for the overview alone, a file whose name ends in .html.",
    .examples = "Examples:\n"
                "  vlog-profile-html app.vlog report/\n"
                "  vlog-profile-html app.vlog report.html\n"
                "  vlog-profile-html pods/ fleet/\n",
    .min_arguments = 2,

    .entries = entries,
    .has_places = TRUE,
};

static void
show_progress(double fraction, gpointer unused)
{
    (void)unused;
    tool_show_progress("writing", fraction);
}

static gboolean
names_a_page(const char *path)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);

    return g_str_equal(path, "-") ||
           ((g_str_has_suffix(lower, ".html") || g_str_has_suffix(lower, ".htm")) &&
            !g_file_test(path, G_FILE_TEST_IS_DIR));
}

int
main(int argc, char **argv)
{
    g_auto(Tool) tool = {0};
    g_autoptr(GError) error = NULL;

    (void)argc;
    tool_init(&tool, &info, argv);

    const char *out = tool.arguments[tool.n_arguments - 1];
    gboolean is_one_file = names_a_page(out);
    g_autoptr(VlogSite) site = vlog_site_new(is_one_file ? VLOG_SITE_OVERVIEW : VLOG_SITE_FULL);

    if (flags.top != NULL)
        vlog_site_set_top(site, tool_parse_count("--top", flags.top, 0));
    vlog_site_set_threads(site, tool.threads);
    tool.output_path = g_strdup(out);
    g_auto(GStrv) paths = tool_expand(tool.arguments, tool.n_arguments - 1);
    tool_feed(&tool, paths, site, NULL);
    /* A report names the logs that it lacks, but replaces no file that may have had them. */
    if (g_file_test(out, G_FILE_TEST_IS_REGULAR))
        tool_keep_earlier_output(&tool);

    if (is_one_file) {
        char *page = vlog_site_report_overview(site, &error);
        tool_check(error);
        tool_print(&tool, page);
    } else {
        tool_defer_signals();
        vlog_site_write(site, out, show_progress, NULL, &error);
        tool_resume_signals();
        tool_check(error);
        tool_hide_progress();
    }
    if (!g_str_equal(out, "-")) {
        g_autofree char *first = g_build_filename(out, is_one_file ? NULL : "index.html", NULL);
        g_autofree char *printable = vlog_format_printable(first);
        g_clear_pointer(&tool.output_path, g_free);
        tool_print(&tool, g_strconcat(printable, "\n", NULL));
    }
    return EXIT_SUCCESS;
}
