/* vlog-comptime's report, and its JSON and CSV forms. */
#include "analyses/comptime/report-private.h"

#include "render/csv-private.h"
#include "render/json-private.h"

/* With more logs than this, each gets a row in place of a summary. */
#define MAX_SUMMARIES 4

static const VlogStat stats_across_logs[] = {
    VLOG_STAT_COMPILED,  VLOG_STAT_TOTAL_US,           VLOG_STAT_FAILED, VLOG_STAT_CODE_BYTES,
    VLOG_STAT_MAX_QUEUE, VLOG_STAT_GCR_RECOMPILATIONS, VLOG_STAT_SYNC,   VLOG_STAT_DLT,
};

VlogDurations
vlog_stat_across(VlogCompStats *const *logs, guint n_logs, VlogStat stat)
{
    VlogDurations spread = VLOG_NO_DURATIONS;

    for (guint i = 0; i < n_logs; i++) {
        gint64 value = vlog_comp_stats_value(logs[i], stat);
        if (value != VLOG_UNKNOWN)
            vlog_durations_add(&spread, value);
    }
    return spread;
}

void
vlog_script_append_levels(GString *out, const VlogCompStats *stats, const VlogScriptRow *rows,
                          void (*append)(GString *out, const char *label, VlogDurations times))
{
    g_autoptr(GPtrArray) others =
        vlog_name_table_sort(&stats->levels, vlog_level_compare_records, NULL);

    for (gsize i = 0; rows[i].level != NULL; i++) {
        VlogStatRow *level = vlog_name_table_find(&stats->levels, rows[i].level);
        if (g_ptr_array_remove(others, level))
            append(out, rows[i].label, level->durations);
    }
    for (guint i = 0; i < others->len; i++) {
        const VlogStatRow *level = others->pdata[i];
        append(out, level->name, level->durations);
    }
}

void
vlog_comptime_text_across(VlogText *text, VlogCompStats *const *logs, guint n_logs)
{
    const VlogVm *vm = vlog_comp_stats_get_vm(logs[0]);
    gboolean has_counters = FALSE;

    for (guint i = 0; i < n_logs; i++)
        has_counters |= vlog_comp_stats_get_vm(logs[i])->has_gcr;
    vlog_text_heading(text, "%-16s%10s%10s%10s%10s", "Across logs", "Sum", "Min", "Mean", "Max");
    for (gsize i = 0; i < G_N_ELEMENTS(stats_across_logs); i++) {
        const VlogColumn *stat = vlog_stat_get_column(stats_across_logs[i]);
        VlogDurations spread = vlog_stat_across(logs, n_logs, stats_across_logs[i]);
        VlogValue mean = {.real = vlog_real(spread.total_us) / (double)spread.count};

        if (stats_across_logs[i] == VLOG_STAT_GCR_RECOMPILATIONS && !has_counters)
            continue;
        vlog_text_line(text, "%-16s%10s%10s%10s%10s", vlog_stat_get_title(stats_across_logs[i], vm),
                       AS_NUMBER(spread.total_us, stat->type), AS_NUMBER(spread.min_us, stat->type),
                       stat->type == VLOG_TYPE_COUNT
                           ? vlog_figure(mean, VLOG_TYPE_REAL).text
                           : AS_NUMBER(vlog_mean(spread.total_us, spread.count), stat->type),
                       AS_NUMBER(spread.max_us, stat->type));
    }
}

static void
json_across(VlogJson *json, VlogCompStats *const *logs, guint n_logs)
{
    vlog_json_open(json, "across_logs", '{');
    for (gsize i = 0; i < G_N_ELEMENTS(stats_across_logs); i++) {
        VlogDurations spread = vlog_stat_across(logs, n_logs, stats_across_logs[i]);
        VlogValue mean = {.real = vlog_real(spread.total_us) / (double)spread.count};

        vlog_json_open_inline(json, vlog_stat_get_column(stats_across_logs[i])->key, '{');
        vlog_json_number(json, "sum", spread.total_us);
        vlog_json_number(json, "min", spread.min_us);
        vlog_json_value(json, "mean", mean, VLOG_TYPE_REAL);
        vlog_json_number(json, "max", spread.max_us);
        vlog_json_close(json, '}');
    }
    vlog_json_close(json, '}');
}

static void
json_since_start(VlogJson *json, VlogCounters counters)
{
    if (!vlog_known(counters.compiled)) {
        vlog_json_text(json, "since_start", NULL);
        return;
    }
    vlog_json_open_inline(json, "since_start", '{');
    vlog_json_number(json, "compiled", counters.compiled);
    vlog_json_number(json, "failed", counters.failed);
    vlog_json_number(json, "total_us", counters.total_us);
    vlog_json_close(json, '}');
}

static void
json_summary(VlogJson *json, VlogCompStats *stats)
{
    g_autoptr(VlogTable) levels = vlog_comp_stats_list_levels(stats);
    g_autoptr(VlogTable) failures = vlog_comp_stats_list_failures(stats);
    g_autoptr(VlogTable) reasons = vlog_comp_stats_list_recompilations(stats);
    g_autoptr(VlogTable) slowest = vlog_comp_stats_list_slowest(stats);
    g_autoptr(VlogTable) traps = vlog_comp_stats_list_traps(stats);

    for (VlogStat stat = 0; stat < VLOG_N_STATS; stat++)
        vlog_json_number(json, vlog_stat_get_column(stat)->key, vlog_comp_stats_value(stats, stat));
    vlog_json_value(json, "failures_logged",
                    (VlogValue)NUMBER(vlog_known(vlog_comp_stats_value(stats, VLOG_STAT_FAILED))),
                    VLOG_TYPE_BOOLEAN);
    vlog_json_value(json, "complete",
                    (VlogValue)NUMBER(vlog_comp_stats_shows(stats, VLOG_SHOWS_COMPILES)),
                    VLOG_TYPE_BOOLEAN);
    json_since_start(json, vlog_comp_stats_since_start(stats));
    vlog_json_text(json, "vm",
                   vlog_comp_stats_has_one_vm(stats) ? vlog_comp_stats_get_vm(stats)->name : NULL);
    vlog_json_number(json, "osr", vlog_comp_stats_value(stats, VLOG_STAT_DLT));
    if (vlog_comp_stats_shows(stats, VLOG_SHOWS_TRAPS))
        vlog_json_counts(json, "deoptimizations", traps);
    else
        vlog_json_text(json, "deoptimizations", NULL);
    vlog_json_open_inline(json, "overflowed", '[');
    for (VlogStat stat = 0; stat < VLOG_N_STATS; stat++) {
        if (vlog_comp_stats_value(stats, stat) == VLOG_OVERFLOW)
            vlog_json_text(json, NULL, vlog_stat_get_column(stat)->key);
    }
    vlog_json_close(json, ']');
    vlog_json_keyed_table(json, "levels", levels);
    vlog_json_keyed_table(json, "failures", failures);
    vlog_json_counts(json, "recompilations", reasons);
    vlog_json_table(json, "slowest", slowest);

    vlog_json_open_inline(json, "lines", '{');
    vlog_json_number(json, "total", vlog_comp_stats_count_lines(stats, VLOG_LINES_TOTAL));
    vlog_json_number(json, "unrecognized",
                     vlog_comp_stats_count_lines(stats, VLOG_LINES_UNRECOGNIZED));
    vlog_json_number(json, "damaged", vlog_comp_stats_count_lines(stats, VLOG_LINES_DAMAGED));
    vlog_json_close(json, '}');
}

typedef struct {
    VlogCompStats *const *logs;
    guint n_logs;
    VlogCompStats *pool;
    gboolean each;
    const VlogTable *groups;
    const VlogTable *timeline;
} Report;

static void
write_json(GString *out, const Report *report)
{
    VlogJson json;

    vlog_json_begin_document(&json, out);
    vlog_json_open(&json, "logs", '[');
    for (guint i = 0; i < report->n_logs; i++) {
        vlog_json_open(&json, NULL, '{');
        const GPtrArray *sources = report->logs[i]->sources;

        vlog_json_text(&json, "path", vlog_comp_stats_get_path(report->logs[i]));
        vlog_json_text(&json, "stream",
                       sources->len > 0 ? ((VlogSource *)sources->pdata[0])->stream : NULL);
        json_summary(&json, report->logs[i]);
        vlog_json_close(&json, '}');
    }
    vlog_json_close(&json, ']');
    vlog_json_open(&json, "total", '{');
    json_summary(&json, report->pool);
    vlog_json_close(&json, '}');
    json_across(&json, report->logs, report->n_logs);
    if (report->groups != NULL)
        vlog_json_table(&json, "groups", report->groups);
    if (report->timeline != NULL)
        vlog_json_table(&json, "timeline", report->timeline);
    vlog_json_end_document(&json);
}

static void
write_csv(GString *out, const Report *report)
{
    if (report->groups != NULL || report->timeline != NULL) {
        vlog_csv_table(out, report->groups != NULL ? report->groups : report->timeline);
        return;
    }

    g_autoptr(VlogTable) pooled = vlog_comp_stats_list_levels(report->pool);
    if (!report->each) {
        vlog_csv_table(out, pooled);
        return;
    }
    vlog_csv_text(out, "path");
    vlog_csv_header(out, pooled);
    for (guint i = 0; i < report->n_logs; i++) {
        g_autoptr(VlogTable) levels = vlog_comp_stats_list_levels(report->logs[i]);
        vlog_csv_rows(out, levels, vlog_comp_stats_get_title(report->logs[i]));
    }
}

static void
write_text(VlogText *text, const Report *report)
{
    if (report->groups != NULL && report->groups->n_rows == 0)
        vlog_text_line(text, "%s",
                       vlog_comp_stats_shows(report->pool, VLOG_SHOWS_COMPILES)
                           ? "No compiles."
                           : "This input does not list the compiles.");
    if (report->groups != NULL)
        vlog_text_table(text, report->groups);
    if (report->timeline != NULL && text->is_markdown)
        vlog_text_table(text, report->timeline);
    else if (report->timeline != NULL)
        vlog_timeline_text(text, report->timeline, vlog_comp_stats_get_vm(report->pool));
    if (report->groups != NULL || report->timeline != NULL)
        return;

    if (report->each && report->n_logs > MAX_SUMMARIES) {
        g_autoptr(VlogTable) rows =
            vlog_comp_stats_tabulate_logs(report->logs, report->n_logs, VLOG_SORT_TIME, 0);

        vlog_text_table(text, rows);
    } else if (report->each && report->n_logs > 1) {
        for (guint i = 0; i < report->n_logs; i++)
            vlog_comptime_text(text, report->logs[i]);
    }
    vlog_comptime_text(text, report->pool);
    if (report->n_logs > 1 && !text->is_markdown)
        vlog_comptime_text_across(text, report->logs, report->n_logs);
}

char *
vlog_comp_stats_report(VlogCompStats *const *logs, guint n_logs, gboolean each,
                       const VlogTable *groups, const VlogTable *timeline, VlogOutput output)
{
    gboolean are_given = vlog_comp_stats_finish_all(logs, n_logs);

    g_return_val_if_fail(are_given && n_logs > 0, NULL);
    g_return_val_if_fail(groups == NULL || vlog_table_find(groups, "name") >= 0, NULL);
    g_return_val_if_fail(timeline == NULL || vlog_table_find(timeline, "start_us") >= 0, NULL);

    g_autoptr(VlogCompStats) pool = n_logs > 1 ? vlog_comp_stats_pool(logs, n_logs) : NULL;
    g_autoptr(GPtrArray) each_log = vlog_comp_stats_list_logs(logs, n_logs);
    Report report = {(VlogCompStats **)each_log->pdata,
                     each_log->len,
                     pool != NULL ? pool : logs[0],
                     each,
                     groups,
                     timeline};
    GString *out = g_string_new(NULL);
    VlogText text = vlog_text_begin(out, output);

    if (output == VLOG_OUTPUT_JSON)
        write_json(out, &report);
    else if (output == VLOG_OUTPUT_CSV)
        write_csv(out, &report);
    else if (output == VLOG_OUTPUT_PROMETHEUS)
        vlog_comptime_prometheus(out, report.pool);
    else
        write_text(&text, &report);
    return g_string_free(out, FALSE);
}
