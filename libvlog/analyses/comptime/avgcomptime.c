/* The layout of avgCompTime.pl. docs/migrating.md lists where the numbers differ. */
#include "analyses/comptime/report-private.h"

static void
append_times(GString *out, const char *label, VlogDurations times)
{
    if (times.count == 0)
        return;
    g_string_append_printf(out, "%s\t%" G_GINT64_FORMAT "\t%s\t%s\t\t%s\t\t%s\n", label,
                           times.count, AS_FIXED(vlog_real(times.max_us) / 1000, 1),
                           AS_FIXED(vlog_real(times.total_us) / 1000, 1),
                           AS_FIXED(vlog_real(times.total_us) / (double)times.timed, 0),
                           AS_FIXED(vlog_real(times.min_us), 0));
}

static void
append_levels(GString *out, const VlogCompStats *stats)
{
    g_string_append(out, "\tSamples MAX(ms) TOTAL(ms)\tAVG(usec)\tMIN(usec)\n");
    append_times(out, "Total", vlog_stat_rows_sum(&stats->levels));
    vlog_script_append_levels(out, stats, vlog_avgcomptime_rows, append_times);
    append_times(out, "fails", vlog_stat_rows_sum(&stats->failures));
}

static int
in_log_order(gconstpointer a, gconstpointer b)
{
    return VLOG_COMPARE(vlog_event_number(VLOG_RECORD(VlogEvent, a), VLOG_FIELD_LINE),
                        vlog_event_number(VLOG_RECORD(VlogEvent, b), VLOG_FIELD_LINE));
}

static void
append_slow_lines(VlogText *text, const VlogSlowest *slowest)
{
    g_autoptr(GPtrArray) slow = g_ptr_array_new();

    for (guint i = 0; i < slowest->events->len; i++) {
        VlogEvent *event = slowest->events->pdata[i];
        if (event->kind == VLOG_EVENT_COMPILE_END &&
            vlog_event_number(event, VLOG_FIELD_DURATION_US) > slowest->slow_us)
            g_ptr_array_add(slow, event);
    }
    g_ptr_array_sort(slow, in_log_order);
    for (guint i = 0; i < slow->len; i++)
        vlog_text_line(text, "%s", ((VlogEvent *)slow->pdata[i])->line_text);
}

static void
append_figure(VlogText *text, const char *label, gint64 value)
{
    vlog_text_line(text, "%s= %s", label,
                   vlog_figure_raw((VlogValue){.number = value}, VLOG_TYPE_ID).text);
}

static void
append_log(VlogText *text, VlogCompStats *stats)
{
    const gint64 *letters = stats->recompilations;
    const gint64 *values = stats->values;

    append_slow_lines(text, &stats->slowest);
    vlog_text_line(text, "%s", vlog_comp_stats_get_path(stats));
    append_levels(text->out, stats);
    vlog_text_line(text, "MAXLINE=%s",
                   stats->slowest_success != NULL ? stats->slowest_success->line_text : "");
    append_figure(text, "numCGR   recompilations ", letters['G']);
    append_figure(text, "numgcr   recompilations ", letters['g']);
    append_figure(text, "pushy    recompilations ", letters['P']);
    vlog_text_line(text, "coldupgr recompilations = %s (AOT=%s, JIT=%s", AS_ID(letters['C']),
                   AS_ID(values[VLOG_STAT_UPGRADES_FROM_AOT]),
                   AS_ID(values[VLOG_STAT_UPGRADES_FROM_JIT]));
    append_figure(text, "forcedAOTupgrades       ", letters['A']);
    append_figure(text, "numAOTLoadsNotRecompiled", values[VLOG_STAT_AOT_LOADS_NOT_RECOMPILED]);
    append_figure(text, "inv      recompilations ", letters['I']);
    append_figure(text, "sync compilations ", values[VLOG_STAT_SYNC]);
    append_figure(text, "DLT compilations  ", values[VLOG_STAT_DLT]);
    append_figure(text, "numFailures       ", vlog_comp_stats_value(stats, VLOG_STAT_FAILED));
    append_figure(text, "max_Q_SZ          ", values[VLOG_STAT_MAX_QUEUE]);
    append_figure(text, "lastTimestamp     ",
                  vlog_comp_stats_value(stats, VLOG_STAT_LAST_CLOCK_MS));
}

char *
vlog_comp_stats_report_avgcomptime(VlogCompStats *const *logs, guint n_logs)
{
    gboolean are_given = vlog_comp_stats_finish_all(logs, n_logs);

    g_return_val_if_fail(are_given && n_logs > 0, NULL);

    g_autoptr(GPtrArray) each_log = vlog_comp_stats_list_logs(logs, n_logs);
    logs = (VlogCompStats **)each_log->pdata;
    n_logs = each_log->len;

    GString *out = g_string_new(NULL);
    VlogText text = vlog_text_begin(out, VLOG_OUTPUT_TEXT);
    for (guint i = 0; i < n_logs; i++)
        append_log(&text, logs[i]);

    VlogValue total_ms = {
        .real = vlog_real(vlog_stat_across(logs, n_logs, VLOG_STAT_TOTAL_US).total_us) / 1000};
    VlogFigure total = vlog_figure_raw(total_ms, VLOG_TYPE_REAL);
    vlog_text_line(&text, "total compilation time = %s ms",
                   total.text[0] != '\0' ? total.text : "-");
    return g_string_free(out, FALSE);
}
