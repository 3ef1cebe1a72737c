/* The figures and tables of compile statistics. */
#include "analyses/comptime/comp-stats-private.h"

#include <string.h>

#include "vms/vm-private.h"

static const VlogColumn stat_columns[VLOG_N_STATS] = {
    [VLOG_STAT_COMPILED] = {"compiled", "Compiles", VLOG_TYPE_COUNT},
    [VLOG_STAT_FAILED] = {"failed", "Failed attempts", VLOG_TYPE_COUNT},
    [VLOG_STAT_EXCLUDED] = {"excluded", "Excluded", VLOG_TYPE_COUNT},
    [VLOG_STAT_TIMED] = {"timed", "Timed compiles", VLOG_TYPE_COUNT},
    [VLOG_STAT_TOTAL_US] = {"total_us", "Compile time", VLOG_TYPE_MICROS},
    [VLOG_STAT_FAILED_US] = {"failed_us", "Time in failures", VLOG_TYPE_MICROS},
    [VLOG_STAT_MIN_US] = {"min_us", "Fastest compile", VLOG_TYPE_MICROS},
    [VLOG_STAT_MEAN_US] = {"mean_us", "Mean compile", VLOG_TYPE_MICROS},
    [VLOG_STAT_P50_US] = {"p50_us", "p50 compile", VLOG_TYPE_MICROS},
    [VLOG_STAT_P90_US] = {"p90_us", "p90 compile", VLOG_TYPE_MICROS},
    [VLOG_STAT_P99_US] = {"p99_us", "p99 compile", VLOG_TYPE_MICROS},
    [VLOG_STAT_MAX_US] = {"max_us", "Slowest compile", VLOG_TYPE_MICROS},
    [VLOG_STAT_MAX_QUEUE] = {"max_queue", "Longest queue", VLOG_TYPE_COUNT},
    [VLOG_STAT_CODE_BYTES] = {"code_bytes", "Code", VLOG_TYPE_BYTES},
    [VLOG_STAT_SYNC] = {"sync", "Sync compiles", VLOG_TYPE_COUNT},
    [VLOG_STAT_DLT] = {"dlt", "DLT compiles", VLOG_TYPE_COUNT},
    [VLOG_STAT_REMOTE] = {"remote", "Remote compiles", VLOG_TYPE_COUNT},
    [VLOG_STAT_DESERIALIZED] = {"deserialized", "Deserialized", VLOG_TYPE_COUNT},
    [VLOG_STAT_GCR_BODIES] = {"gcr_bodies", "GCR bodies", VLOG_TYPE_COUNT},
    [VLOG_STAT_GCR_RECOMPILATIONS] = {"gcr_recompilations", "GCR recompiles", VLOG_TYPE_COUNT},
    [VLOG_STAT_AOT_LOADS] = {"aot_loads", "AOT loads", VLOG_TYPE_COUNT},
    [VLOG_STAT_AOT_LOADS_NOT_RECOMPILED] = {"aot_loads_not_recompiled", "Only loaded",
                                            VLOG_TYPE_COUNT},
    [VLOG_STAT_UPGRADES_FROM_AOT] = {"upgrades_from_aot", "Upgrades from AOT", VLOG_TYPE_COUNT},
    [VLOG_STAT_UPGRADES_FROM_JIT] = {"upgrades_from_jit", "Upgrades from JIT", VLOG_TYPE_COUNT},
    [VLOG_STAT_SLOW] = {"slow", "Slow attempts", VLOG_TYPE_COUNT},
    [VLOG_STAT_WAIT_US] = {"wait_us", "Queue wait", VLOG_TYPE_MICROS},
    [VLOG_STAT_MAX_WAIT_US] = {"max_wait_us", "Longest wait", VLOG_TYPE_MICROS},
    [VLOG_STAT_PEAK_SCRATCH_BYTES] = {"peak_scratch_bytes", "Peak scratch", VLOG_TYPE_BYTES},
    [VLOG_STAT_PEAK_SCRATCH_RESERVED_BYTES] = {"peak_scratch_reserved_bytes",
                                               "Peak scratch reserved", VLOG_TYPE_BYTES},
    [VLOG_STAT_MIN_FREE_MEMORY_BYTES] = {"min_free_memory_bytes", "Least free memory",
                                         VLOG_TYPE_BYTES},
    [VLOG_STAT_MAX_JVM_CPU_PERCENT] = {"max_jvm_cpu_percent", "Peak JVM CPU", VLOG_TYPE_CPU},
    [VLOG_STAT_THREAD_CPU_US] = {"thread_cpu_us", "Compiler CPU", VLOG_TYPE_MICROS},
    [VLOG_STAT_STARTUP_END_US] = {"startup_end_us", "Start-up", VLOG_TYPE_MICROS},
    [VLOG_STAT_END_TIME_US] = {"end_time_us", "Log time", VLOG_TYPE_MICROS},
    [VLOG_STAT_LAST_CLOCK_MS] = {"last_clock_ms", "Last t=", VLOG_TYPE_ID},
    [VLOG_STAT_AOT_LOADS_KEPT] = {"aot_loads_kept", "Loads kept", VLOG_TYPE_COUNT},
    [VLOG_STAT_INVALIDATED] = {"invalidated", "Invalidated", VLOG_TYPE_COUNT},
    [VLOG_STAT_TRAPS] = {"traps", "Traps", VLOG_TYPE_COUNT},
    [VLOG_STAT_WARM_90_US] = {"warm_90_us", "90% warm", VLOG_TYPE_MICROS},
    [VLOG_STAT_WARM_99_US] = {"warm_99_us", "99% warm", VLOG_TYPE_MICROS},
};

const VlogColumn *
vlog_stat_get_column(VlogStat stat)
{
    return &stat_columns[stat];
}

const char *
vlog_stat_get_title(VlogStat stat, const VlogVm *vm)
{
    return stat == VLOG_STAT_DLT          ? vm->loop_compiles
           : stat == VLOG_STAT_CODE_BYTES ? vm->code_title
                                          : stat_columns[stat].title;
}

VlogDurations
vlog_stat_rows_sum(const VlogNameTable *rows)
{
    VlogDurations sum = VLOG_NO_DURATIONS;

    for (guint i = 0; i < rows->records->len; i++)
        vlog_durations_merge(&sum, ((VlogStatRow *)rows->records->pdata[i])->durations);
    return sum;
}

static gint64
code_bytes(const VlogCompStats *stats)
{
    const GPtrArray *levels = stats->levels.records;
    gint64 sum = levels->len == 0 ? 0 : VLOG_UNKNOWN;

    for (guint i = 0; i < levels->len; i++)
        sum = vlog_sum(sum, ((VlogStatRow *)levels->pdata[i])->code_bytes);
    return sum;
}

/* A report asks for these several times, and each answer takes passes over every compile. */
static VlogPercentiles
overall_percentiles(VlogCompStats *stats, gint64 timed)
{
    if (stats->percentiles_of != timed || timed == 0) {
        const GPtrArray *levels = stats->levels.records;
        g_autofree GArray **times = g_new(GArray *, levels->len);

        for (guint i = 0; i < levels->len; i++)
            times[i] = ((VlogStatRow *)levels->pdata[i])->times;
        stats->percentiles = vlog_percentiles(times, levels->len, timed);
        stats->percentiles_of = timed;
    }
    return stats->percentiles;
}

static gint64
latest(const VlogCompStats *stats, VlogStat stat)
{
    gint64 value = VLOG_UNKNOWN;

    for (guint i = 0; i < stats->sources->len; i++) {
        const VlogSource *source = stats->sources->pdata[i];
        value = vlog_max(value, stat == VLOG_STAT_END_TIME_US ? source->end_time_us
                                                              : source->last_clock_ms);
    }
    return value;
}

/* What a log must show for a figure to be known. */
static VlogShows
needs_of(VlogStat stat)
{
    switch (stat) {
    case VLOG_STAT_FAILED:
    case VLOG_STAT_FAILED_US:
        return VLOG_SHOWS_FAILURES;
    case VLOG_STAT_INVALIDATED:
        return VLOG_SHOWS_INVALIDATIONS;
    case VLOG_STAT_TRAPS:
        return VLOG_SHOWS_TRAPS;
    case VLOG_STAT_MIN_FREE_MEMORY_BYTES:
    case VLOG_STAT_THREAD_CPU_US:
    case VLOG_STAT_STARTUP_END_US:
    case VLOG_STAT_END_TIME_US:
    case VLOG_STAT_LAST_CLOCK_MS:
        return 0;
    default:
        return VLOG_SHOWS_COMPILES;
    }
}

static VlogPercentiles
find_warm_up(VlogCompStats *stats)
{
    return vlog_percentiles(&stats->top_tier_times, 1, stats->top_tier_times->len);
}

/* While compiling goes on, the time by which 90% was done only tells how long the log is. So it
 * counts once the log goes on for half as long again. */
gboolean
vlog_comp_stats_is_warming(VlogCompStats *stats)
{
    gint64 end_us = VLOG_UNKNOWN, warm_us = find_warm_up(stats).p90;

    for (guint i = 0; i < stats->sources->len; i++) {
        const VlogSource *source = stats->sources->pdata[i];

        end_us = vlog_max(end_us, vlog_known_or(source->first_run_end_us, source->end_time_us));
    }
    return vlog_known(warm_us) && warm_us + warm_us / 2 > end_us;
}

gint64
vlog_comp_stats_value(VlogCompStats *stats, VlogStat stat)
{
    VlogDurations successes = vlog_stat_rows_sum(&stats->levels);

    if (!vlog_comp_stats_shows(stats, needs_of(stat)))
        return VLOG_UNKNOWN;
    switch (stat) {
    case VLOG_STAT_COMPILED:
        return successes.count;
    case VLOG_STAT_FAILED:
        return vlog_stat_rows_sum(&stats->failures).count;
    case VLOG_STAT_TIMED:
        return successes.timed;
    case VLOG_STAT_TOTAL_US:
        return vlog_durations_total(successes);
    case VLOG_STAT_FAILED_US:
        return vlog_durations_total(vlog_stat_rows_sum(&stats->failures));
    case VLOG_STAT_SLOW:
        return stats->values[stat] == 0 && vlog_durations_total(successes) == VLOG_UNKNOWN
                   ? VLOG_UNKNOWN
                   : stats->values[stat];
    case VLOG_STAT_MIN_US:
        return successes.min_us;
    case VLOG_STAT_MEAN_US:
        return vlog_mean(successes.total_us, successes.timed);
    case VLOG_STAT_P50_US:
        return overall_percentiles(stats, successes.timed).p50;
    case VLOG_STAT_P90_US:
        return overall_percentiles(stats, successes.timed).p90;
    case VLOG_STAT_P99_US:
        return overall_percentiles(stats, successes.timed).p99;
    case VLOG_STAT_MAX_US:
        return successes.max_us;
    case VLOG_STAT_CODE_BYTES:
        return code_bytes(stats);
    case VLOG_STAT_WARM_90_US:
        return vlog_comp_stats_is_warming(stats) ? VLOG_UNKNOWN : find_warm_up(stats).p90;
    case VLOG_STAT_WARM_99_US:
        return vlog_comp_stats_is_warming(stats) ? VLOG_UNKNOWN : find_warm_up(stats).p99;
    case VLOG_STAT_END_TIME_US:
    case VLOG_STAT_LAST_CLOCK_MS:
        return latest(stats, stat);
    default:
        return stats->values[stat];
    }
}

gboolean
vlog_comp_stats_get_int(VlogCompStats *stats, VlogStat stat, gint64 *value)
{
    g_return_val_if_fail(stats != NULL, FALSE);
    vlog_analysis_finish(&stats->base);
    return (guint)stat < VLOG_N_STATS && vlog_give(vlog_comp_stats_value(stats, stat), value);
}

const VlogVm *
vlog_comp_stats_get_vm(const VlogCompStats *stats)
{
    return vlog_vm_of(stats->sources->len > 0 ? stats->sources->pdata[0] : NULL);
}

gboolean
vlog_comp_stats_has_one_vm(const VlogCompStats *stats)
{
    for (guint i = 1; i < stats->sources->len; i++) {
        if (vlog_vm_of(stats->sources->pdata[i]) != vlog_comp_stats_get_vm(stats))
            return FALSE;
    }
    return TRUE;
}

gboolean
vlog_comp_stats_shows(const VlogCompStats *stats, VlogShows what)
{
    for (guint i = 0;
         i < stats->sources->len && (what & (VLOG_SHOWS_COMPILES | VLOG_SHOWS_FAILURES)); i++) {
        if (((VlogSource *)stats->sources->pdata[i])->is_partial)
            return FALSE;
    }
    for (guint i = 0; i < stats->sources->len; i++) {
        if ((((VlogSource *)stats->sources->pdata[i])->shows & what) == what)
            return TRUE;
    }
    return stats->sources->len == 0;
}

VlogCounters
vlog_comp_stats_since_start(const VlogCompStats *stats)
{
    VlogCounters sum = VLOG_NO_COUNTERS;

    for (guint i = 0; i < stats->sources->len; i++)
        vlog_counters_add(&sum, ((VlogSource *)stats->sources->pdata[i])->since_start);
    return sum;
}

const char *
vlog_comp_stats_get_path(const VlogCompStats *stats)
{
    return stats->sources->len > 0 ? vlog_source_get_path(stats->sources->pdata[0]) : "";
}

const char *
vlog_comp_stats_get_title(const VlogCompStats *stats)
{
    return stats->sources->len > 0 ? ((VlogSource *)stats->sources->pdata[0])->title : "";
}

gint64
vlog_comp_stats_count_lines(const VlogCompStats *stats, VlogLineCount which)
{
    gint64 sum = 0;

    for (guint i = 0; i < stats->sources->len; i++)
        sum += vlog_source_get_lines(stats->sources->pdata[i], which);
    return sum;
}

static void
add_level_row(VlogTable *table, const VlogStatRow *row, VlogPercentiles ranks, gint64 all_us)
{
    VlogDurations times = row->durations;

    VLOG_ADD_ROW(table, TEXT(row->name), NUMBER(times.count), NUMBER(times.timed),
                 NUMBER(times.total_us), REAL(vlog_percent(times.total_us, all_us)),
                 NUMBER(times.min_us), NUMBER(vlog_mean(times.total_us, times.timed)),
                 NUMBER(ranks.p50), NUMBER(ranks.p90), NUMBER(ranks.p99), NUMBER(times.max_us),
                 NUMBER(row->code_bytes));
}

void
vlog_comp_stats_add_total_row(VlogCompStats *stats, VlogTable *levels)
{
    VlogStatRow all = {"All", vlog_stat_rows_sum(&stats->levels), code_bytes(stats), NULL};

    add_level_row(levels, &all, overall_percentiles(stats, all.durations.timed),
                  all.durations.total_us);
}

VlogTable *
vlog_comp_stats_list_levels(VlogCompStats *stats)
{
    g_return_val_if_fail(stats != NULL, NULL);
    vlog_analysis_finish(&stats->base);

    const VlogColumn columns[] = {
        {"level", "Level", VLOG_TYPE_LEVEL},
        {"count", "Count", VLOG_TYPE_COUNT},
        {"timed", NULL, VLOG_TYPE_COUNT},
        {"total_us", "Total", VLOG_TYPE_MICROS},
        {"share_percent", "Share", VLOG_TYPE_PERCENT},
        {"min_us", "Min", VLOG_TYPE_MICROS},
        {"mean_us", "Mean", VLOG_TYPE_MICROS},
        {"p50_us", "p50", VLOG_TYPE_MICROS},
        {"p90_us", "p90", VLOG_TYPE_MICROS},
        {"p99_us", "p99", VLOG_TYPE_MICROS},
        {"max_us", "Max", VLOG_TYPE_MICROS},
        {"code_bytes", vlog_stat_get_title(VLOG_STAT_CODE_BYTES, vlog_comp_stats_get_vm(stats)),
         VLOG_TYPE_BYTES},
    };

    VlogTable *table = VLOG_TABLE_NEW(columns);
    g_autoptr(GPtrArray) levels =
        vlog_name_table_sort(&stats->levels, vlog_level_compare_records, NULL);
    gint64 all_us = vlog_comp_stats_value(stats, VLOG_STAT_TOTAL_US);
    for (guint i = 0; i < levels->len && vlog_comp_stats_shows(stats, VLOG_SHOWS_COMPILES); i++) {
        VlogStatRow *level = levels->pdata[i];
        add_level_row(table, level, vlog_percentiles(&level->times, 1, level->durations.timed),
                      all_us);
    }
    return table;
}

static int
commonest_first(gconstpointer a, gconstpointer b, G_GNUC_UNUSED gpointer data)
{
    return VLOG_COMPARE(VLOG_RECORD(VlogStatRow, b)->durations.count,
                        VLOG_RECORD(VlogStatRow, a)->durations.count);
}

VlogTable *
vlog_comp_stats_list_failures(VlogCompStats *stats)
{
    static const VlogColumn columns[] = {
        {"reason", "Failure", VLOG_TYPE_TEXT},
        {"count", "Count", VLOG_TYPE_COUNT},
        {"total_us", "Time", VLOG_TYPE_MICROS},
        {"per_log", "Per log", VLOG_TYPE_REAL},
    };
    g_return_val_if_fail(stats != NULL, NULL);
    vlog_analysis_finish(&stats->base);

    VlogTable *table = VLOG_TABLE_NEW(columns);
    g_autoptr(GPtrArray) reasons = vlog_name_table_sort(&stats->failures, commonest_first, NULL);
    for (guint i = 0; i < reasons->len && vlog_comp_stats_shows(stats, VLOG_SHOWS_FAILURES); i++) {
        const VlogStatRow *row = reasons->pdata[i];
        VLOG_ADD_ROW(table, TEXT(row->name), NUMBER(row->durations.count),
                     NUMBER(row->durations.total_us),
                     REAL((double)row->durations.count / stats->sources->len));
    }
    if (stats->sources->len == 1)
        vlog_table_hide(table, "per_log");
    return table;
}

VlogTable *
vlog_comp_stats_list_traps(VlogCompStats *stats)
{
    static const VlogColumn columns[] = {
        {"reason", "Trap", VLOG_TYPE_TEXT},
        {"count", "Count", VLOG_TYPE_COUNT},
    };
    VlogTable *table = VLOG_TABLE_NEW(columns);
    g_autoptr(GPtrArray) reasons = vlog_name_table_sort(&stats->traps, commonest_first, NULL);

    for (guint i = 0; i < reasons->len; i++) {
        const VlogStatRow *row = reasons->pdata[i];

        VLOG_ADD_ROW(table, TEXT(row->name), NUMBER(row->durations.count));
    }
    return table;
}

VlogTable *
vlog_comp_stats_list_recompilations(VlogCompStats *stats)
{
    static const VlogColumn columns[] = {
        {"reason", "Recompile", VLOG_TYPE_TEXT},
        {"count", "Count", VLOG_TYPE_COUNT},
        {"why", "Why", VLOG_TYPE_TEXT},
    };
    g_return_val_if_fail(stats != NULL, NULL);
    vlog_analysis_finish(&stats->base);

    VlogTable *table = VLOG_TABLE_NEW(columns);
    for (gsize i = 0; i < G_N_ELEMENTS(stats->recompilations); i++) {
        const char letter[] = {(char)i, '\0'};
        if (stats->recompilations[i] > 0)
            VLOG_ADD_ROW(table, TEXT(letter), NUMBER(stats->recompilations[i]),
                         TEXT(vlog_vm_explain_recompile(stats->recompiling_vm, *letter)));
    }
    return table;
}

VlogTable *
vlog_comp_stats_list_slowest(VlogCompStats *stats)
{
    g_return_val_if_fail(stats != NULL, NULL);
    vlog_analysis_finish(&stats->base);

    VlogTable *table = vlog_slowest_list(&stats->slowest);
    if (stats->sources->len == 1)
        vlog_table_hide(table, "path");
    return table;
}
