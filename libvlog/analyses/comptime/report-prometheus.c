/* Compile statistics as Prometheus metrics. No method is a label: there are too many. */
#include "analyses/comptime/report-private.h"
#include "render/prometheus-private.h"

typedef enum {
    LEFT_OUT,
    GAUGE,
    COUNTER
} Kind;

static Kind
kind_of(VlogStat stat)
{
    const VlogColumn *column = vlog_stat_get_column(stat);

    switch (stat) {
    /* These are sums over a label, or follow from such sums. */
    case VLOG_STAT_COMPILED:
    case VLOG_STAT_TOTAL_US:
    case VLOG_STAT_CODE_BYTES:
    case VLOG_STAT_MEAN_US:
    /* This is the log's end time again. */
    case VLOG_STAT_LAST_CLOCK_MS:
        return LEFT_OUT;
    case VLOG_STAT_FAILED_US:
    case VLOG_STAT_WAIT_US:
    case VLOG_STAT_THREAD_CPU_US:
        return COUNTER;
    /* These fall when an AOT-loaded method is recompiled, so they are gauges. */
    case VLOG_STAT_AOT_LOADS_NOT_RECOMPILED:
    case VLOG_STAT_AOT_LOADS_KEPT:
        return GAUGE;
    default:
        return column->type == VLOG_TYPE_COUNT && !g_str_has_prefix(column->key, "max_") ? COUNTER
                                                                                         : GAUGE;
    }
}

static gboolean
is_of_one_compile(VlogStat stat)
{
    return stat == VLOG_STAT_MIN_US || stat == VLOG_STAT_P50_US || stat == VLOG_STAT_P90_US ||
           stat == VLOG_STAT_P99_US || stat == VLOG_STAT_MAX_US;
}

void
vlog_comptime_prometheus(GString *out, VlogCompStats *stats)
{
    static const VlogColumn damaged = {"damaged_lines", "Damaged lines", VLOG_TYPE_COUNT};
    static const VlogColumn since_start[] = {
        {"jvm_compiles", "Successful compiles, by the JVM's own count", VLOG_TYPE_COUNT},
        {"jvm_failures", "Failed compiles, by the JVM's own count", VLOG_TYPE_COUNT},
        {"jvm_compile_us", "Time in compiles, by the JVM's own count", VLOG_TYPE_MICROS}};
    VlogPrometheus writer =
        vlog_prometheus_begin(out, stats->sources->len > 0 ? stats->sources->pdata[0] : NULL);
    g_autoptr(VlogTable) levels = vlog_comp_stats_list_levels(stats);
    g_autoptr(VlogTable) failures = vlog_comp_stats_list_failures(stats);
    g_autoptr(VlogTable) recompilations = vlog_comp_stats_list_recompilations(stats);
    g_autoptr(VlogTable) traps = vlog_comp_stats_list_traps(stats);

    vlog_prometheus_column(&writer, "compiles_total", "Successful compiles", levels, "count",
                           "level");
    vlog_prometheus_column(&writer, "compile_seconds_total", "Time in successful compiles", levels,
                           "total_us", "level");
    vlog_prometheus_column(&writer, "code_bytes_total", "Code made", levels, "code_bytes", "level");
    vlog_prometheus_column(&writer, "failures_total", "Failed attempts, by reason", failures,
                           "count", "reason");
    vlog_prometheus_column(&writer, "recompilations_total", "Recompiles, by reason", recompilations,
                           "count", "reason");
    vlog_prometheus_column(&writer, "deoptimizations_total", "Traps taken, by reason", traps,
                           "count", "reason");
    for (VlogStat stat = 0; stat < VLOG_N_STATS; stat++) {
        VlogColumn column = *vlog_stat_get_column(stat);
        /* "p99_us" does not say of what. */
        g_autofree char *key =
            g_strconcat(is_of_one_compile(stat) ? "compile_" : "", column.key, NULL);

        column.key = key;
        if (kind_of(stat) != LEFT_OUT)
            vlog_prometheus_value(&writer, &column, vlog_comp_stats_value(stats, stat),
                                  kind_of(stat) == COUNTER);
    }
    VlogCounters counters = vlog_comp_stats_since_start(stats);
    const gint64 sums[] = {counters.compiled, counters.failed, counters.total_us};

    for (gsize i = 0; i < G_N_ELEMENTS(sums); i++)
        vlog_prometheus_value(&writer, &since_start[i], sums[i], TRUE);
    vlog_prometheus_value(&writer, &damaged, vlog_comp_stats_count_lines(stats, VLOG_LINES_DAMAGED),
                          TRUE);
}
