/* The figures of each run. */
#include "analyses/comptime/comp-stats-private.h"
#include "analyses/comptime/report-private.h"
#include "analyses/diff/diff-private.h"
#include "analyses/metrics/summary-private.h"

static VlogMeasure *
ensure_measure(VlogDiff *diff, VlogDiffPart part, VlogColumn column)
{
    gboolean is_new;
    VlogMeasure *measure = vlog_name_table_ensure(&diff->measures[part], column.key, &is_new);

    if (is_new) {
        measure->title = vlog_diff_intern(diff, column.title);
        measure->type = column.type;
        measure->part = part;
        for (int side = 0; side < VLOG_N_SIDES; side++)
            measure->samples[side] = g_array_new(FALSE, TRUE, sizeof(double));
    }
    if (measure->type != column.type && diff->error == NULL)
        g_set_error(&diff->error, VLOG_ERROR, VLOG_ERROR_UNAVAILABLE,
                    "the metric %s comes in two different units", measure->name);
    return measure;
}

static void
add_sample(VlogDiff *diff, VlogDiffPart part, VlogColumn column, gint64 value)
{
    VlogMeasure *measure = ensure_measure(diff, part, column);
    double sample = vlog_real(value);

    if (vlog_known(value))
        g_array_append_val(measure->samples[diff->side], sample);
    else
        measure->unknown[diff->side]++;
}

static void
sample_stat(VlogDiff *diff, VlogStat stat)
{
    VlogColumn column = *vlog_stat_get_column(stat);

    column.title = vlog_stat_get_title(stat, vlog_comp_stats_get_vm(diff->stats));
    add_sample(diff, VLOG_DIFF_METRICS, column, vlog_comp_stats_value(diff->stats, stat));
}

void
vlog_diff_sample_compiles(VlogDiff *diff)
{
    static const VlogStat headlines[] = {
        VLOG_STAT_COMPILED,  VLOG_STAT_TOTAL_US,      VLOG_STAT_FAILED,
        VLOG_STAT_FAILED_US, VLOG_STAT_P50_US,        VLOG_STAT_P90_US,
        VLOG_STAT_P99_US,    VLOG_STAT_MAX_US,        VLOG_STAT_CODE_BYTES,
        VLOG_STAT_MAX_QUEUE, VLOG_STAT_WAIT_US,       VLOG_STAT_PEAK_SCRATCH_BYTES,
        VLOG_STAT_AOT_LOADS, VLOG_STAT_SYNC,          VLOG_STAT_DLT,
        VLOG_STAT_REMOTE,    VLOG_STAT_THREAD_CPU_US, VLOG_STAT_STARTUP_END_US,
    };
    const GPtrArray *levels = diff->stats->levels.records;
    const GPtrArray *failures = diff->stats->failures.records;
    const VlogVm *vm = vlog_comp_stats_get_vm(diff->stats);
    gint64 top_tier = 0;

    for (gsize i = 0; i < G_N_ELEMENTS(headlines); i++)
        sample_stat(diff, headlines[i]);
    if (vm->deoptimizes) {
        sample_stat(diff, VLOG_STAT_INVALIDATED);
        sample_stat(diff, VLOG_STAT_TRAPS);
    }
    if (!vm->logs_startup_end)
        sample_stat(diff, VLOG_STAT_WARM_90_US);
    if (!vlog_comp_stats_shows(diff->stats, VLOG_SHOWS_COMPILES)) {
        diff->runs_without_failure_lines[diff->side]++;
        diff->partial_runs[diff->side]++;
        return;
    }
    for (guint i = 0; i < levels->len; i++) {
        const VlogStatRow *level = levels->pdata[i];
        g_autofree char *count = g_strconcat(VLOG_LEVEL_COUNT_PREFIX, level->name, NULL);
        g_autofree char *time = g_strconcat(VLOG_LEVEL_TIME_PREFIX, level->name, NULL);
        add_sample(diff, VLOG_DIFF_LEVELS, (VlogColumn){count, NULL, VLOG_TYPE_COUNT},
                   level->durations.count);
        add_sample(diff, VLOG_DIFF_LEVELS, (VlogColumn){time, NULL, VLOG_TYPE_MICROS},
                   level->durations.total_us);
        if (vm->first_compiler != NULL && vlog_level_heat(vm, level->name) >= vm->hot_heat)
            top_tier += level->durations.count;
    }
    diff->warming_runs[diff->side] += vlog_comp_stats_is_warming(diff->stats);
    diff->top_tier[diff->side] += top_tier;
    diff->tiered_runs[diff->side] += vm->first_compiler != NULL;
    diff->runs_with_top_tier[diff->side] += top_tier > 0;
    diff->runs_without_failure_lines[diff->side] +=
        !vlog_known(vlog_comp_stats_value(diff->stats, VLOG_STAT_FAILED));
    for (guint i = 0; i < failures->len; i++) {
        const VlogStatRow *failure = failures->pdata[i];
        add_sample(diff, VLOG_DIFF_FAILURES, (VlogColumn){failure->name, NULL, VLOG_TYPE_COUNT},
                   failure->durations.count);
    }
}

void
vlog_diff_sample_counters(VlogDiff *diff, VlogCounters counters)
{
    if (!vlog_known(counters.compiled))
        return;
    add_sample(diff, VLOG_DIFF_METRICS,
               (VlogColumn){"since_start_compiled", "Compiles since the start", VLOG_TYPE_COUNT},
               counters.compiled);
    add_sample(diff, VLOG_DIFF_METRICS,
               (VlogColumn){"since_start_failed", "Failures since the start", VLOG_TYPE_COUNT},
               counters.failed);
    add_sample(
        diff, VLOG_DIFF_METRICS,
        (VlogColumn){"since_start_total_us", "Compile time since the start", VLOG_TYPE_MICROS},
        counters.total_us);
}

void
vlog_diff_sample_metrics(VlogDiff *diff)
{
    g_autoptr(VlogSummary) summary = vlog_summary_new(VLOG_SUMMARY_NAME);

    vlog_summary_set_show_zeros(summary, TRUE);
    if (!vlog_summary_compute(summary, diff->metrics, diff->error == NULL ? &diff->error : NULL))
        return;

    g_autoptr(GArray) totals = vlog_summary_list_shown(summary, summary->roots->pdata[0]);
    for (guint i = 0; i < totals->len; i++) {
        const VlogReading *total = &g_array_index(totals, VlogReading, i);
        VlogUnit unit = total->metric->unit;
        VlogType type = unit == VLOG_UNIT_NANOSECONDS ? VLOG_TYPE_MICROS : vlog_unit_get_type(unit);
        add_sample(diff, VLOG_DIFF_METRICS, (VlogColumn){total->metric->name, NULL, type},
                   vlog_unit_export(unit, total->value));
    }
}

void
vlog_diff_merge_samples(VlogDiff *diff, const VlogDiff *later, VlogSide side)
{
    for (VlogDiffPart part = 0; part < VLOG_N_MEASURED_PARTS; part++) {
        for (guint i = 0; i < later->measures[part].records->len; i++) {
            const VlogMeasure *from = later->measures[part].records->pdata[i];
            VlogMeasure *into =
                ensure_measure(diff, part, (VlogColumn){from->name, from->title, from->type});

            g_array_append_vals(into->samples[side], from->samples[side]->data,
                                from->samples[side]->len);
            into->unknown[side] += from->unknown[side];
        }
    }
}
