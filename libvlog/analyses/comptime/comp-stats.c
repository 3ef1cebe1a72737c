/* Gathers compile statistics. comp-stats-results.c derives the figures and tables. */
#include "analyses/comptime/comp-stats-private.h"

#include <string.h>

#define DEFAULT_TOP 5
/* A followed log may never end, so its percentiles are given up at this many times of a level. */
#define MAX_FOLLOWED_TIMES 100000

static const VlogAnalysisClass class;

static gboolean
is_maximum(VlogStat stat)
{
    return stat == VLOG_STAT_MAX_QUEUE || stat == VLOG_STAT_MAX_WAIT_US ||
           stat == VLOG_STAT_PEAK_SCRATCH_BYTES || stat == VLOG_STAT_PEAK_SCRATCH_RESERVED_BYTES ||
           stat == VLOG_STAT_MAX_JVM_CPU_PERCENT;
}

static gboolean
is_minimum(VlogStat stat)
{
    return stat == VLOG_STAT_MIN_FREE_MEMORY_BYTES || stat == VLOG_STAT_STARTUP_END_US;
}

static inline void
record(VlogCompStats *stats, VlogStat stat, gint64 value)
{
    gint64 *kept = &stats->values[stat];

    *kept = is_maximum(stat)   ? vlog_max(*kept, value)
            : is_minimum(stat) ? vlog_min(*kept, value)
                               : vlog_sum(*kept, value);
}

static void
reset_values(VlogCompStats *stats)
{
    for (VlogStat stat = 0; stat < VLOG_N_STATS; stat++) {
        gboolean is_count = !is_maximum(stat) && !is_minimum(stat) && stat != VLOG_STAT_WAIT_US &&
                            stat != VLOG_STAT_THREAD_CPU_US;

        stats->values[stat] = is_count ? 0 : VLOG_UNKNOWN;
    }
    memset(stats->recompilations, 0, sizeof stats->recompilations);
}

VlogCompStats *
vlog_comp_stats_new(void)
{
    VlogCompStats *stats = g_new0(VlogCompStats, 1);

    stats->base.class = &class;
    reset_values(stats);
    vlog_name_table_init(&stats->levels, sizeof(VlogStatRow));
    vlog_name_table_init(&stats->failures, sizeof(VlogStatRow));
    vlog_name_table_init(&stats->traps, sizeof(VlogStatRow));
    stats->top_tier_times = g_array_new(FALSE, FALSE, sizeof(gint64));
    vlog_slowest_init(&stats->slowest, DEFAULT_TOP, VLOG_US_PER_S);
    stats->sources = g_ptr_array_new_with_free_func((GDestroyNotify)vlog_source_unref);
    stats->logs = g_ptr_array_new_with_free_func((GDestroyNotify)vlog_comp_stats_free);
    return stats;
}

static void
clear_row(gpointer data)
{
    VlogStatRow *row = data;

    g_clear_pointer(&row->times, g_array_unref);
}

void
vlog_comp_stats_free(VlogCompStats *stats)
{
    if (stats == NULL)
        return;
    vlog_name_table_clear(&stats->levels, clear_row);
    vlog_name_table_clear(&stats->failures, clear_row);
    vlog_name_table_clear(&stats->traps, NULL);
    g_array_unref(stats->top_tier_times);
    vlog_slowest_clear(&stats->slowest);
    vlog_event_free(stats->slowest_success);
    vlog_analysis_clear(&stats->base);
    g_ptr_array_unref(stats->sources);
    g_ptr_array_unref(stats->logs);
    g_free(stats);
}

void
vlog_comp_stats_set_slowest(VlogCompStats *stats, guint top, gint64 slow_us)
{
    g_return_if_fail(stats != NULL && stats->slowest.events->len == 0 && slow_us >= 0);
    stats->slowest.top = top;
    stats->slowest.slow_us = slow_us;
}

void
vlog_comp_stats_add_source(VlogCompStats *stats, VlogSource *source)
{
    g_return_if_fail(stats != NULL && source != NULL);

    GPtrArray *sources = stats->sources;
    if (sources->len == 0 || sources->pdata[sources->len - 1] != source)
        g_ptr_array_add(sources, vlog_source_ref(source));
}

static VlogStatRow *
ensure_row(VlogNameTable *rows, const char *name)
{
    gboolean is_new;
    VlogStatRow *row = vlog_name_table_ensure(rows, name, &is_new);

    if (is_new) {
        row->durations = VLOG_NO_DURATIONS;
        row->code_bytes = VLOG_UNKNOWN;
    }
    return row;
}

static VlogStatRow *
ensure_level(VlogCompStats *stats, const char *name)
{
    /* The usual levels are constants, so an address is a good guess at a name. */
    VlogStatRow **recent =
        &stats->recent_levels[(guint32)GPOINTER_TO_SIZE(name) % VLOG_RECENT_LEVELS];

    if (G_UNLIKELY(*recent == NULL || strcmp((*recent)->name, name) != 0)) {
        *recent = ensure_row(&stats->levels, name);
        if ((*recent)->times == NULL)
            (*recent)->times = g_array_new(FALSE, FALSE, sizeof(gint64));
    }
    return *recent;
}

static inline void
count_loads(gint64 *values, const VlogEvent *event)
{
    gboolean is_load = vlog_event_is(event, VLOG_FLAG_AOT_LOAD);
    gboolean is_own_load = is_load && !vlog_flags_are_extra_body(event->flags);
    gboolean undoes_load = vlog_event_is(event, VLOG_FLAG_REPLACES_SHOWN_LOAD);

    values[VLOG_STAT_AOT_LOADS] += is_load;
    values[VLOG_STAT_AOT_LOADS_KEPT] += is_own_load - undoes_load;
    values[VLOG_STAT_AOT_LOADS_NOT_RECOMPILED] +=
        (is_own_load && !vlog_event_is(event, VLOG_FLAG_HAS_BODY)) -
        (undoes_load && vlog_event_is(event, VLOG_FLAG_REPLACES_FIRST_BODY));
}

static void
offer_slowest_success(VlogCompStats *stats, const VlogEvent *event)
{
    gint64 longest = stats->slowest_success != NULL
                         ? vlog_event_number(stats->slowest_success, VLOG_FIELD_DURATION_US)
                         : VLOG_UNKNOWN;

    if (vlog_event_number(event, VLOG_FIELD_DURATION_US) > longest) {
        vlog_event_free(stats->slowest_success);
        stats->slowest_success = vlog_event_copy(event);
    }
}

/* Not for a recording, which misses the start. For the first run: a later one's times carry on from
 * it, and say nothing of its own start. */
static void
note_warm_up(VlogCompStats *stats, const VlogEvent *success)
{
    const VlogVm *vm = vlog_vm_of(success->source);
    gint64 time_us = vlog_event_number(success, VLOG_FIELD_TIME_US);

    if (!vm->logs_startup_end && vlog_known(time_us) && !success->source->is_followed &&
        !success->source->has_no_lines &&
        vlog_level_heat(vm, vlog_event_text(success, VLOG_FIELD_LEVEL)) >= vm->hot_heat)
        g_array_append_val(stats->top_tier_times, time_us);
}

static void
add_trap(VlogCompStats *stats, const VlogEvent *trap)
{
    const char *reason = vlog_event_text(trap, VLOG_FIELD_REASON);

    stats->values[VLOG_STAT_TRAPS]++;
    vlog_durations_add(&ensure_row(&stats->traps, reason != NULL ? reason : "unknown")->durations,
                       VLOG_UNKNOWN);
}

static void
add_success(VlogCompStats *stats, const VlogEvent *event)
{
    VlogStatRow *level = ensure_level(stats, vlog_level_row(event));
    gint64 duration = vlog_event_number(event, VLOG_FIELD_DURATION_US);
    gint64 wait = vlog_event_wait_us(event);
    const char *reason = vlog_event_text(event, VLOG_FIELD_REASON);

    vlog_durations_add(&level->durations, duration);
    if (vlog_known(duration) &&
        (level->times->len < MAX_FOLLOWED_TIMES || !event->source->is_followed))
        g_array_append_val(level->times, duration);
    level->code_bytes =
        vlog_sum(level->code_bytes, vlog_event_number(event, VLOG_FIELD_CODE_BYTES));

    stats->values[VLOG_STAT_SYNC] += vlog_event_is(event, VLOG_FLAG_SYNC);
    stats->values[VLOG_STAT_DLT] += vlog_event_is(event, VLOG_FLAG_DLT);
    stats->values[VLOG_STAT_REMOTE] += vlog_event_is(event, VLOG_FLAG_REMOTE);
    stats->values[VLOG_STAT_DESERIALIZED] += vlog_event_is(event, VLOG_FLAG_DESERIALIZED);
    stats->values[VLOG_STAT_GCR_BODIES] += vlog_event_is(event, VLOG_FLAG_GCR);
    record(stats, VLOG_STAT_WAIT_US, wait);
    record(stats, VLOG_STAT_MAX_WAIT_US, wait);
    record(stats, VLOG_STAT_MAX_JVM_CPU_PERCENT,
           vlog_event_number(event, VLOG_FIELD_JVM_CPU_PERCENT));
    if (reason != NULL) {
        const VlogVm *vm = vlog_vm_of(event->source);
        gboolean from_aot = vlog_event_is(event, VLOG_FLAG_REPLACES_LOAD);
        stats->recompiling_vm = vm;
        stats->recompilations[*reason & 0x7F]++;
        stats->values[VLOG_STAT_GCR_RECOMPILATIONS] += strchr(vm->counter_reasons, *reason) != NULL;
        stats->values[from_aot ? VLOG_STAT_UPGRADES_FROM_AOT : VLOG_STAT_UPGRADES_FROM_JIT] +=
            *reason == vm->upgrade_reason;
    }
    if (vlog_event_has(event, VLOG_FIELD_COMPILE_ID) &&
        vlog_event_number(event, VLOG_FIELD_RUN) == 1 && !vlog_event_is(event, VLOG_FLAG_PROFILED))
        note_warm_up(stats, event);
    count_loads(stats->values, event);
    offer_slowest_success(stats, event);
}

static void
add_attempt(VlogCompStats *stats, const VlogEvent *event)
{
    gint64 duration = vlog_event_number(event, VLOG_FIELD_DURATION_US);

    if (event->kind == VLOG_EVENT_COMPILE_END)
        add_success(stats, event);
    else
        vlog_durations_add(&ensure_row(&stats->failures, vlog_event_failure(event))->durations,
                           duration);
    stats->values[VLOG_STAT_SLOW] += duration > stats->slowest.slow_us;
    record(stats, VLOG_STAT_MAX_QUEUE, vlog_event_number(event, VLOG_FIELD_QUEUE_SIZE));
    record(stats, VLOG_STAT_PEAK_SCRATCH_BYTES,
           vlog_event_number(event, VLOG_FIELD_SCRATCH_USED_BYTES));
    record(stats, VLOG_STAT_PEAK_SCRATCH_RESERVED_BYTES,
           vlog_event_number(event, VLOG_FIELD_SCRATCH_RESERVED_BYTES));
    vlog_slowest_add(&stats->slowest, event);
}

static void
sum(gpointer part, VlogEvents events, guint n_events)
{
    VlogCompStats *stats = part;

    for (guint i = 0; i < n_events; i++) {
        const VlogEvent *event = events[i];

        record(stats, VLOG_STAT_MIN_FREE_MEMORY_BYTES,
               vlog_event_number(event, VLOG_FIELD_FREE_MEMORY_BYTES));
        if (vlog_event_is_attempt(event))
            add_attempt(stats, event);
        else if (event->kind == VLOG_EVENT_INVALIDATED)
            stats->values[VLOG_STAT_INVALIDATED]++;
        else if (event->kind == VLOG_EVENT_TRAP)
            add_trap(stats, event);
        else if (event->kind == VLOG_EVENT_COMPILE_EXCLUDED)
            stats->values[VLOG_STAT_EXCLUDED]++;
        else if (event->kind == VLOG_EVENT_THREAD_TIME)
            record(stats, VLOG_STAT_THREAD_CPU_US, vlog_event_number(event, VLOG_FIELD_CPU_US));
        else if (vlog_event_ends_startup(event))
            record(stats, VLOG_STAT_STARTUP_END_US, vlog_event_number(event, VLOG_FIELD_TIME_US));
    }
}

void
vlog_comp_stats_add(VlogCompStats *stats, const VlogEvent *event)
{
    g_return_if_fail(stats != NULL && event != NULL);
    vlog_analysis_add(&stats->base, &event, 1);
}

static void
add_rows(VlogNameTable *into, const VlogNameTable *rows)
{
    for (guint i = 0; i < rows->records->len; i++) {
        const VlogStatRow *from = rows->records->pdata[i];

        vlog_durations_merge(&ensure_row(into, from->name)->durations, from->durations);
    }
}

static void
empty_rows(VlogNameTable *rows)
{
    if (rows->records->len > 0) {
        vlog_name_table_clear(rows, NULL);
        vlog_name_table_init(rows, sizeof(VlogStatRow));
    }
}

static void
add_all(VlogCompStats *pool, const VlogCompStats *log)
{
    for (VlogStat stat = 0; stat < VLOG_N_STATS; stat++)
        record(pool, stat, log->values[stat]);
    for (gsize letter = 0; letter < G_N_ELEMENTS(pool->recompilations); letter++)
        pool->recompilations[letter] += log->recompilations[letter];

    for (guint i = 0; i < log->levels.records->len; i++) {
        const VlogStatRow *from = log->levels.records->pdata[i];
        if (from->durations.count == 0)
            continue;

        VlogStatRow *level = ensure_level(pool, from->name);
        vlog_durations_merge(&level->durations, from->durations);
        level->code_bytes = vlog_sum(level->code_bytes, from->code_bytes);
        g_array_append_vals(level->times, from->times->data, from->times->len);
    }
    if (log->recompiling_vm != NULL)
        pool->recompiling_vm = log->recompiling_vm;
    add_rows(&pool->failures, &log->failures);
    add_rows(&pool->traps, &log->traps);
    g_array_append_vals(pool->top_tier_times, log->top_tier_times->data, log->top_tier_times->len);
    for (guint i = 0; i < log->slowest.events->len; i++)
        vlog_slowest_add(&pool->slowest, log->slowest.events->pdata[i]);
    if (log->slowest_success != NULL)
        offer_slowest_success(pool, log->slowest_success);
    for (guint i = 0; i < log->sources->len; i++)
        vlog_comp_stats_add_source(pool, log->sources->pdata[i]);
}

static gpointer
new_like(gpointer self)
{
    const VlogCompStats *stats = self;
    VlogCompStats *like = vlog_comp_stats_new();

    vlog_comp_stats_set_slowest(like, stats->slowest.top, stats->slowest.slow_us);
    return like;
}

gboolean
vlog_comp_stats_finish_all(VlogCompStats *const *logs, guint n_logs)
{
    while (logs != NULL && n_logs > 0 && logs[n_logs - 1] != NULL)
        vlog_analysis_finish(&logs[--n_logs]->base);
    return logs != NULL && n_logs == 0;
}

VlogCompStats *
vlog_comp_stats_pool(VlogCompStats *const *logs, guint n_logs)
{
    VlogCompStats *pool = new_like(logs[0]);

    for (guint i = 0; i < n_logs; i++)
        add_all(pool, logs[i]);
    return pool;
}

GPtrArray *
vlog_comp_stats_list_logs(VlogCompStats *const *logs, guint n_logs)
{
    GPtrArray *each = g_ptr_array_new();

    for (guint i = 0; i < n_logs; i++) {
        guint n_parts = logs[i]->logs->len;

        if (n_parts > 1 && n_parts == logs[i]->sources->len)
            g_ptr_array_extend(each, logs[i]->logs, NULL, NULL);
        else
            g_ptr_array_add(each, logs[i]);
    }
    return each;
}

static void
merge(gpointer self, gpointer data)
{
    VlogCompStats *stats = self, *later = data;

    if (stats->logs->len == 0 && stats->sources->len == 1)
        g_ptr_array_add(stats->logs, vlog_comp_stats_pool(&stats, 1));
    add_all(stats, later);
    if (later->logs->len > 0 && later->logs->len == later->sources->len) {
        while (later->logs->len > 0)
            g_ptr_array_add(stats->logs, g_ptr_array_steal_index(later->logs, 0));
        vlog_comp_stats_free(later);
    } else {
        g_ptr_array_add(stats->logs, later);
    }
}

/* The part keeps its rows of levels, and learns how slow an attempt must be to matter. */
static void
take_sums(gpointer self, gpointer data)
{
    VlogCompStats *stats = self, *part = data;

    add_all(stats, part);
    reset_values(part);
    for (guint i = 0; i < part->levels.records->len; i++) {
        VlogStatRow *level = part->levels.records->pdata[i];

        *level = (VlogStatRow){level->name, VLOG_NO_DURATIONS, VLOG_UNKNOWN,
                               g_array_set_size(level->times, 0)};
    }
    empty_rows(&part->failures);
    empty_rows(&part->traps);
    g_array_set_size(part->top_tier_times, 0);
    g_ptr_array_set_size(part->slowest.events, 0);
    part->slowest.floor_us = stats->slowest.floor_us;
}

static void
begin_run(gpointer self)
{
    vlog_comp_stats_add_source(self, ((VlogCompStats *)self)->base.source);
}

static void
end_log(gpointer self, VlogSource *source)
{
    vlog_comp_stats_add_source(self, source);
}

static gpointer
snapshot(gpointer self, VlogSource *source)
{
    VlogCompStats *stats = self, *copy = vlog_comp_stats_pool(&stats, 1);

    if (source->content == VLOG_CONTENT_JIT || source->others->len == 0)
        vlog_comp_stats_add_source(copy, source);
    return copy;
}

static VlogWants
want(G_GNUC_UNUSED gpointer self)
{

    return (VlogWants){VLOG_CONTENT_JIT,
                       VLOG_METHOD_KINDS | VLOG_BIT(VLOG_EVENT_STATE_CHANGE) |
                           VLOG_BIT(VLOG_EVENT_THREAD_TIME),
                       0, NULL};
}

static const VlogAnalysisClass class = {
    .want = want,
    .free = (GDestroyNotify)vlog_comp_stats_free,
    .begin_run = begin_run,
    .end_log = end_log,
    .new_like = new_like,
    .merge = merge,
    .snapshot = snapshot,
    .sum = sum,
    .take_sums = take_sums,
};
