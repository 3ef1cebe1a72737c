#include "site/log-private.h"

#include "core/text-private.h"
#include "site/pages-private.h"

VlogSiteLog *
vlog_site_log_new(VlogSource *source, gboolean keeps_slowest)
{
    VlogSiteLog *log = g_new0(VlogSiteLog, 1);

    log->source = vlog_source_ref(source);
    log->stats = vlog_comp_stats_new();
    log->classes = vlog_groups_new(VLOG_GROUP_BY_CLASS);
    log->compiles = g_array_new(FALSE, FALSE, sizeof(VlogCompile));
    log->keeps_slowest = keeps_slowest;
    vlog_comp_stats_set_slowest(log->stats, VLOG_OVERVIEW_ROWS, G_MAXINT64);
    vlog_tracks_init(&log->tracks);
    log->open = vlog_open_compiles_new();
    log->unfinished = g_array_new(FALSE, FALSE, sizeof(VlogCompile));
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
    for (VlogTrack track = 0; track < VLOG_N_TRACKS; track++)
        vlog_series_clear(&log->tracks.series[track]);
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
    vlog_groups_free(log->classes);
    vlog_tracks_clear(&log->tracks);
    g_array_unref(log->open);
    g_array_unref(log->unfinished);
    vlog_name_table_clear(&log->facts, fact_clear);
    vlog_deoptimizations_clear(&log->deoptimized);
    g_string_chunk_free(log->words);
    vlog_site_log_shrink(log);
    g_free(log->name);
    g_free(log);
}

const char *
vlog_compile_origin(guint64 flags)
{
    return vlog_flags_are_local(flags)             ? VLOG_ORIGIN_LOCAL
           : vlog_flag_in(flags, VLOG_FLAG_REMOTE) ? "remote"
                                                   : NULL;
}

static int
compare_durations(gconstpointer a, gconstpointer b)
{
    return VLOG_COMPARE(((const VlogCompile *)b)->duration_us,
                        ((const VlogCompile *)a)->duration_us);
}

static void
keep_texts(VlogSiteLog *log, VlogCompile *compile)
{
    compile->method = vlog_keep_text(log->texts, compile->method);
    compile->level = vlog_keep_text(log->texts, compile->level);
    compile->result = vlog_keep_text(log->texts, compile->result);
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
    for (guint i = 0; i < VLOG_FEW_COMPILES; i++)
        keep_texts(log, &g_array_index(log->compiles, VlogCompile, i));
    g_string_chunk_free(old_texts);
}

/* Its texts are lent. */
static void
list_compile(VlogSiteLog *log, VlogCompile compile)
{
    if (log->has_left_out &&
        compile.duration_us <=
            g_array_index(log->compiles, VlogCompile, VLOG_FEW_COMPILES - 1).duration_us)
        return;
    keep_texts(log, &compile);
    g_array_append_val(log->compiles, compile);
    if (log->compiles->len == 2 * VLOG_FEW_COMPILES)
        keep_slowest(log);
}

static VlogCompile
describe_attempt(const VlogEvent *attempt)
{
    const char *failure = vlog_event_failure(attempt);

    return (VlogCompile){
        vlog_event_text(attempt, VLOG_FIELD_METHOD),
        vlog_level_row(attempt),
        failure != NULL ? failure : VLOG_RESULT_OK,
        vlog_compile_origin(attempt->flags),
        vlog_event_number(attempt, VLOG_FIELD_LINE),
        vlog_event_start_us(attempt),
        vlog_event_number(attempt, VLOG_FIELD_DURATION_US),
        vlog_narrow(vlog_event_number(attempt, VLOG_FIELD_CODE_BYTES)),
        vlog_narrow(vlog_event_number(attempt, VLOG_FIELD_THREAD)),
    };
}

void
vlog_site_log_add(VlogSiteLog *log, const VlogEvent *event)
{
    log->runs = vlog_event_number(event, VLOG_FIELD_RUN);
    log->attempts += vlog_event_is_attempt(event);
    log->is_client |= vlog_event_is(event, VLOG_FLAG_REMOTE) ||
                      vlog_event_is_named(event, "unreachable") ||
                      vlog_event_is_named(event, "lost");
    if (event->kind == VLOG_EVENT_HEADER && vlog_event_has(event, VLOG_FIELD_TEXT)) {
        VlogFact *fact =
            vlog_name_table_ensure(&log->facts, vlog_event_text(event, VLOG_FIELD_NAME), NULL);
        if (fact->text == NULL)
            fact->text = g_strdup(vlog_event_text(event, VLOG_FIELD_TEXT));
    }
    vlog_analysis_pass_on(log->stats, event);
    vlog_analysis_pass_on(log->classes, event);
    vlog_tracks_add(&log->tracks, event);
    if (vlog_event_has(event, VLOG_FIELD_METHOD_ID))
        vlog_open_compiles_add(log->open, event);
    if (event->kind == VLOG_EVENT_TRAP || vlog_event_is(event, VLOG_FLAG_DEOPTIMIZATION))
        vlog_deoptimizations_add(&log->deoptimized, event, FALSE, log->words);
    if (log->keeps_slowest && vlog_event_is_attempt(event))
        list_compile(log, describe_attempt(event));
}

void
vlog_site_log_end_run(VlogSiteLog *log)
{
    g_autoptr(GArray) ended = g_steal_pointer(&log->open);
    g_autoptr(GPtrArray) open = vlog_open_compiles_list(ended);

    log->open = vlog_open_compiles_new();
    for (guint i = 0; i < open->len; i++) {
        const VlogOpenCompile *start = open->pdata[i];
        VlogCompile compile = {vlog_keep_text(log->words, start->method->str),
                               vlog_keep_text(log->words, start->level->str),
                               VLOG_RESULT_UNFINISHED,
                               NULL,
                               start->line,
                               start->time_us,
                               vlog_time_between(start->time_us, log->tracks.last_us),
                               -1,
                               vlog_narrow(start->thread)};

        vlog_tracks_add_attempt(&log->tracks,
                                (VlogAttemptKind){VLOG_RESULT_UNFINISHED, start->thread, FALSE},
                                compile.start_us, compile.duration_us);
        g_array_append_val(log->unfinished, compile);
    }
}

void
vlog_site_log_end(VlogSiteLog *log)
{
    g_autoptr(VlogGroups) classes = g_steal_pointer(&log->classes);

    vlog_tracks_pack(&log->tracks, FALSE);
    log->class_times = vlog_groups_list(classes, VLOG_SORT_NAME, 0);
    vlog_comp_stats_add_source(log->stats, log->source);
    if (log->keeps_slowest) {
        keep_slowest(log);
        g_array_append_vals(log->compiles, log->unfinished->data, log->unfinished->len);
    }
}

void
vlog_site_log_expect_compiles(VlogSiteLog *log)
{
    g_array_unref(log->compiles);
    log->compiles =
        g_array_sized_new(FALSE, FALSE, sizeof(VlogCompile), log->attempts + log->unfinished->len);
    g_array_append_vals(log->compiles, log->unfinished->data, log->unfinished->len);
}
