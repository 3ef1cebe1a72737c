/* The layout of parseVlogs.py. docs/migrating.md lists where the numbers differ. */
#include "analyses/comptime/report-private.h"
#include "core/text-private.h"

static void
append_column(GString *out, int width, double value, int decimals)
{
    g_string_append_printf(out, "\t%*s", width, vlog_figure_fixed(value, decimals).text);
}

static void
append_times(GString *out, const char *label, VlogDurations times)
{
    g_string_append_printf(out, "%s\t%7" G_GINT64_FORMAT, label, times.count);
    append_column(out, 8, vlog_real(vlog_durations_total(times)) / 1000, 0);
    append_column(out, 8, vlog_real(times.min_us), 0);
    append_column(out, 8, vlog_real(times.total_us) / (double)times.timed, 0);
    append_column(out, 6, vlog_real(times.max_us) / 1000, 1);
    g_string_append_c(out, '\n');
}

static void
append_levels(GString *out, const VlogCompStats *pool)
{
    VlogDurations failures = vlog_stat_rows_sum(&pool->failures);

    g_string_append(out, "OptLvl\tSamples\tTOTAL(ms)\tMIN(usec)\tAVG(usec)\tMAX(ms)\n");
    append_times(out, " All", vlog_stat_rows_sum(&pool->levels));
    vlog_script_append_levels(out, pool, vlog_parsevlogs_rows, append_times);
    if (failures.count > 0)
        append_times(out, " fail", failures);
}

static void
append_spread(GString *out, const char *label, VlogDurations spread)
{
    g_string_append_printf(out, "%s\t%7" G_GINT64_FORMAT, label, spread.count);
    append_column(out, 7, vlog_real(spread.total_us), 0);
    append_column(out, 7, vlog_real(spread.min_us), 0);
    append_column(out, 7, vlog_real(spread.total_us) / (double)spread.count, 0);
    append_column(out, 7, vlog_real(spread.max_us), 0);
    g_string_append_c(out, '\n');
}

/* Python's format(value, "10.4"): four significant digits and always a decimal, so an exponent
 * from 1000 up. */
static void
append_like_python(GString *out, double value)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    double rounded = g_ascii_strtod(g_ascii_formatd(text, sizeof text, "%.3e", value), NULL);

    if (rounded >= 1000 && rounded < 10000) {
        g_ascii_formatd(text, sizeof text, "%.4g", rounded / 1000);
        g_strlcat(text, "e+03", sizeof text);
    } else if (strpbrk(g_ascii_formatd(text, sizeof text, "%.4g", value), ".e") == NULL) {
        g_strlcat(text, ".0", sizeof text);
    }
    g_string_append_printf(out, "%10s", text);
}

char *
vlog_comp_stats_report_parsevlogs(VlogCompStats *const *logs, guint n_logs, const char *pattern)
{
    gboolean are_given = vlog_comp_stats_finish_all(logs, n_logs);

    g_return_val_if_fail(are_given && n_logs > 0 && pattern != NULL, NULL);

    g_autoptr(VlogCompStats) pool = vlog_comp_stats_pool(logs, n_logs);
    g_autoptr(GPtrArray) each_log = vlog_comp_stats_list_logs(logs, n_logs);
    logs = (VlogCompStats **)each_log->pdata;
    n_logs = each_log->len;

    GString *out = g_string_new(NULL);
    VlogText text = vlog_text_begin(out, VLOG_OUTPUT_TEXT);

    vlog_text_line(&text, "Processing %s", pattern);
    for (guint i = 0; i < n_logs; i++)
        vlog_text_line(&text, "processing %s", vlog_comp_stats_get_path(logs[i]));
    append_levels(out, pool);

    g_string_append(out, "\n\tSamples\t    SUM\t    MIN\t    AVG\t    MAX\n");
    append_spread(out, "MaxQSZ", vlog_stat_across(logs, n_logs, VLOG_STAT_MAX_QUEUE));
    append_spread(out, "NumGCR", vlog_stat_across(logs, n_logs, VLOG_STAT_GCR_RECOMPILATIONS));
    append_spread(out, "NumSync", vlog_stat_across(logs, n_logs, VLOG_STAT_SYNC));
    append_spread(out, "NumDLT", vlog_stat_across(logs, n_logs, VLOG_STAT_DLT));

    g_string_append(out, "\nFailure reasons (average per vlog):\n");
    for (guint i = 0; i < pool->failures.records->len; i++) {
        const VlogStatRow *reason = pool->failures.records->pdata[i];
        vlog_append_printable(out, reason->name);
        g_string_append(out, " = ");
        append_like_python(out, (double)reason->durations.count / n_logs);
        g_string_append_c(out, '\n');
    }
    return g_string_free(out, FALSE);
}
