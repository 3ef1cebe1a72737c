#include "site/log-private.h"

#include "analyses/comptime/report-private.h"
#include "core/text-private.h"
#include "site/pages-private.h"

#define MAX_BUCKETS 160

VlogSiteLog *
vlog_site_log_new(VlogSource *source, gboolean keeps_slowest)
{
    VlogSiteLog *log = g_new0(VlogSiteLog, 1);

    log->source = vlog_source_ref(source);
    log->stats = vlog_comp_stats_new();
    log->timeline = vlog_timeline_new(0);
    log->classes = vlog_groups_new(VLOG_GROUP_BY_CLASS);
    log->compiles = g_array_new(FALSE, FALSE, sizeof(VlogCompile));
    log->keeps_slowest = keeps_slowest;
    vlog_comp_stats_set_slowest(log->stats, VLOG_OVERVIEW_ROWS, G_MAXINT64);
    vlog_lanes_init(&log->lanes);
    log->cache_free_bytes.combine = vlog_min;
    log->deoptimizations.combine = vlog_sum;
    log->words = g_string_chunk_new(VLOG_KIB);
    vlog_name_table_init(&log->facts, sizeof(VlogFact));
    log->texts = g_string_chunk_new(VLOG_KIB);
    return log;
}

static void
fact_clear(gpointer fact)
{
    g_free(((VlogFact *)fact)->text);
}

void
vlog_site_log_shrink(VlogSiteLog *log)
{
    g_clear_pointer(&log->buckets, vlog_table_free);
    g_clear_pointer(&log->class_times, vlog_table_free);
    g_clear_pointer(&log->compiles, g_array_unref);
    g_clear_pointer(&log->texts, g_string_chunk_free);
}

void
vlog_site_log_free(VlogSiteLog *log)
{
    if (log == NULL)
        return;
    vlog_source_unref(log->source);
    vlog_comp_stats_free(log->stats);
    vlog_timeline_free(log->timeline);
    vlog_groups_free(log->classes);
    vlog_lanes_clear(&log->lanes);
    vlog_name_table_clear(&log->facts, fact_clear);
    vlog_series_clear(&log->cache_free_bytes);
    vlog_series_clear(&log->deoptimizations);
    vlog_deoptimizations_clear(&log->deoptimized);
    g_string_chunk_free(log->words);
    vlog_site_log_shrink(log);
    g_free(log->name);
    g_free(log);
}

static void
add_milestone(VlogSiteLog *log, const char *label, gint64 time_us)
{
    guint n = log->n_milestones;

    if (label != NULL && vlog_known(time_us) && n < VLOG_MAX_MILESTONES &&
        (n == 0 || log->milestones[n - 1].label != label))
        log->milestones[log->n_milestones++] = (VlogMilestone){label, time_us};
}

static int
compare_durations(gconstpointer a, gconstpointer b)
{
    return VLOG_COMPARE(((const VlogCompile *)b)->duration_us,
                        ((const VlogCompile *)a)->duration_us);
}

static void
keep_slowest(VlogSiteLog *log)
{
    if (log->compiles->len <= VLOG_FEW_COMPILES)
        return;

    GStringChunk *old_texts = log->texts;
    log->texts = g_string_chunk_new(VLOG_KIB);
    log->has_left_out = TRUE;
    g_array_sort(log->compiles, compare_durations);
    g_array_set_size(log->compiles, VLOG_FEW_COMPILES);
    for (guint i = 0; i < VLOG_FEW_COMPILES; i++) {
        VlogCompile *compile = &g_array_index(log->compiles, VlogCompile, i);
        compile->method = vlog_keep_text(log->texts, compile->method);
        compile->level = vlog_keep_text(log->texts, compile->level);
        compile->result = vlog_keep_text(log->texts, compile->result);
    }
    g_string_chunk_free(old_texts);
}

static void
add_compile(VlogSiteLog *log, const VlogEvent *attempt)
{
    const char *failure = vlog_event_failure(attempt);
    gint64 duration_us = vlog_event_number(attempt, VLOG_FIELD_DURATION_US);

    if (log->has_left_out &&
        duration_us <= g_array_index(log->compiles, VlogCompile, VLOG_FEW_COMPILES - 1).duration_us)
        return;

    VlogCompile compile = {
        vlog_keep_text(log->texts, vlog_event_text(attempt, VLOG_FIELD_METHOD)),
        vlog_keep_text(log->texts, vlog_level_row(attempt)),
        failure != NULL ? vlog_keep_text(log->texts, failure) : VLOG_RESULT_OK,
        vlog_event_number(attempt, VLOG_FIELD_LINE),
        vlog_event_start_us(attempt),
        duration_us,
        vlog_narrow(vlog_event_number(attempt, VLOG_FIELD_CODE_BYTES)),
        vlog_narrow(vlog_event_number(attempt, VLOG_FIELD_THREAD)),
    };
    g_array_append_val(log->compiles, compile);
    if (log->compiles->len == 2 * VLOG_FEW_COMPILES)
        keep_slowest(log);
}

void
vlog_site_log_add(VlogSiteLog *log, const VlogEvent *event)
{
    gint64 run = vlog_event_number(event, VLOG_FIELD_RUN);
    gint64 time_us = vlog_event_number(event, VLOG_FIELD_TIME_US);

    if (log->runs > 0 && run > log->runs)
        add_milestone(log, "Another JVM starts", time_us);
    log->runs = run;
    add_milestone(log, vlog_event_milestone(event), time_us);
    if (event->kind == VLOG_EVENT_HEADER && vlog_event_has(event, VLOG_FIELD_TEXT)) {
        VlogFact *fact =
            vlog_name_table_ensure(&log->facts, vlog_event_text(event, VLOG_FIELD_NAME), NULL);
        if (fact->text == NULL)
            fact->text = g_strdup(vlog_event_text(event, VLOG_FIELD_TEXT));
    }
    vlog_analysis_pass_on(log->stats, event);
    vlog_analysis_pass_on(log->timeline, event);
    vlog_analysis_pass_on(log->classes, event);
    vlog_lanes_add(&log->lanes, event);
    vlog_series_add(&log->cache_free_bytes, time_us,
                    vlog_event_number(event, VLOG_FIELD_CODE_CACHE_FREE_BYTES));
    if (event->kind == VLOG_EVENT_TRAP || vlog_event_is(event, VLOG_FLAG_DEOPTIMIZATION)) {
        vlog_deoptimizations_add(&log->deoptimized, event, FALSE, log->words);
        vlog_series_add(&log->deoptimizations, time_us, 1);
    }
    if (log->keeps_slowest && vlog_event_is_attempt(event))
        add_compile(log, event);
}

void
vlog_site_log_end(VlogSiteLog *log)
{
    g_autoptr(VlogTimeline) timeline = g_steal_pointer(&log->timeline);
    g_autoptr(VlogGroups) classes = g_steal_pointer(&log->classes);

    log->buckets = vlog_timeline_list_within(timeline, MAX_BUCKETS);
    log->class_times = vlog_groups_list(classes, VLOG_SORT_NAME, 0);
    vlog_comp_stats_add_source(log->stats, log->source);
    if (log->keeps_slowest)
        keep_slowest(log);
}

void
vlog_site_log_expect_compiles(VlogSiteLog *log)
{
    g_array_unref(log->compiles);
    log->compiles = g_array_sized_new(FALSE, FALSE, sizeof(VlogCompile),
                                      vlog_stat_rows_sum(&log->stats->levels).count +
                                          vlog_stat_rows_sum(&log->stats->failures).count);
}
