/* What a line of HotSpot's text means given the others.
 *
 * A compile's line is written when it starts, and success adds none. So it is held back as a
 * success, in case a COMPILE SKIPPED follows. */
#include "formats/hotspot/text-linker-private.h"

/* An event is released once this many compiles, or bytes of events, are held after it. */
#define MAX_HELD_COMPILES 65536
#define MAX_HELD_BYTES (16 * VLOG_MIB)
/* A JVM's first line has an id below this. */
#define EARLY_IDS 32
/* PrintCompilation and -Xlog can share an output, and write one record within this many compiles.
 */
#define ECHO_COMPILES 64
#define PREFETCH_DISTANCE 8

/* How a compile that is held ended. */
typedef struct {
    gint64 key;
    gboolean has_failed;
    gint64 duration_us;
    gint64 code_bytes;
    /* For the failure, once the compile's own line is released. */
    gint64 start_line;
    gint64 start_us;
} Outcome;

gpointer
vlog_hotspot_text_linker_new(VlogSource *source, const VlogWants *wants)
{
    static const VlogField copied[] = {
        VLOG_FIELD_METHOD, VLOG_FIELD_ROOT,    VLOG_FIELD_REASON,      VLOG_FIELD_TEXT,
        VLOG_FIELD_ACTION, VLOG_FIELD_FAILURE, VLOG_FIELD_TRAP_METHOD, VLOG_FIELD_CALLER};
    Linker *linker = g_new0(Linker, 1);

    linker->source = source;
    linker->wants = *wants;
    linker->run_number = 1;
    linker->latest_us = VLOG_UNKNOWN;
    linker->outcomes = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    linker->trees = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    linker->callers = g_string_chunk_new(VLOG_KIB);
    linker->exclusions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    linker->names = g_array_new(FALSE, FALSE, sizeof(Name));
    vlog_held_events_init(&linker->held, copied, G_N_ELEMENTS(copied));
    vlog_text_compiles_init(&linker->compiles);
    vlog_method_ids_init(&linker->ids);
    return linker;
}

void
vlog_hotspot_text_linker_free(gpointer data)
{
    Linker *linker = data;

    vlog_held_events_clear(&linker->held);
    vlog_text_compiles_clear(&linker->compiles);
    vlog_method_ids_clear(&linker->ids);
    vlog_arena_clear(&linker->name_bytes);
    g_array_unref(linker->names);
    g_hash_table_unref(linker->outcomes);
    g_hash_table_unref(linker->trees);
    g_string_chunk_free(linker->callers);
    g_hash_table_unref(linker->exclusions);
    g_free(linker);
}

static inline guint8 *
may_have_outcome(Linker *linker, const VlogEvent *event)
{
    return &linker->may_have_outcome[(guint64)key_of_compile(event) %
                                     sizeof linker->may_have_outcome];
}

static void
apply_outcome(Linker *linker, VlogEvent *event)
{
    gint64 key = key_of_compile(event);
    Outcome *outcome = g_hash_table_lookup(linker->outcomes, &key);

    if (outcome == NULL)
        return;
    if (event->kind == VLOG_EVENT_COMPILE_FAILURE) {
        vlog_event_set_known(event, VLOG_FIELD_START_LINE, outcome->start_line);
        vlog_event_set_known(event, VLOG_FIELD_START_TIME_US, outcome->start_us);
    } else if (outcome->has_failed) {
        event->kind = VLOG_EVENT_COMPILE_START;
        outcome->start_line = vlog_event_number(event, VLOG_FIELD_LINE);
        outcome->start_us = vlog_event_number(event, VLOG_FIELD_START_TIME_US);
        return;
    } else {
        vlog_event_set_known(event, VLOG_FIELD_DURATION_US, outcome->duration_us);
        vlog_event_set_known(event, VLOG_FIELD_CODE_BYTES, outcome->code_bytes);
    }
    g_hash_table_remove(linker->outcomes, &key);
}

static inline void
release_oldest(Linker *linker, VlogBatch *batch)
{
    VlogEvent *event = vlog_batch_new_event(batch);

    vlog_held_events_pop(&linker->held, event, &batch->texts);
    vlog_event_set_number(event, VLOG_FIELD_RUN, linker->run_number);
    if (vlog_event_has(event, VLOG_FIELD_METHOD_ID)) {
        const Name *name =
            &g_array_index(linker->names, Name, event->values[VLOG_FIELD_METHOD_ID].number);

        event->name_length = name->length;
        vlog_event_set_text(event, VLOG_FIELD_METHOD,
                            vlog_arena_copy(&batch->texts, name->text, name->length));
    }
    /* The line gives the start time, which also serves as an estimate of the end. */
    if (event->kind == VLOG_EVENT_COMPILE_END && vlog_event_has(event, VLOG_FIELD_TIME_US) &&
        !vlog_event_is(event, VLOG_FLAG_TIME_ESTIMATED)) {
        vlog_event_set_number(event, VLOG_FIELD_START_TIME_US,
                              event->values[VLOG_FIELD_TIME_US].number);
        vlog_event_mark(event, VLOG_FLAG_TIME_ESTIMATED);
    }
    linker->n_released += event->kind == VLOG_EVENT_COMPILE_END;
    if (vlog_event_has(event, VLOG_FIELD_COMPILE_ID) &&
        G_UNLIKELY(*may_have_outcome(linker, event)) && vlog_event_is_attempt(event))
        apply_outcome(linker, event);
}

/* Returns FALSE if the batch filled up first. */
static inline gboolean
release(Linker *linker, VlogBatch *batch)
{
    while (linker->held.n_popped < linker->n_due ||
           linker->n_compiles - linker->n_released > MAX_HELD_COMPILES ||
           vlog_held_events_get_bytes(&linker->held) > MAX_HELD_BYTES) {
        if (vlog_batch_is_full(batch))
            return FALSE;
        release_oldest(linker, batch);
    }
    return TRUE;
}

static inline void
show(Linker *linker, VlogShows shows)
{
    if (G_UNLIKELY((linker->run.shows & shows) != shows))
        vlog_source_show(linker->source, linker->run_number, linker->run.shows |= shows);
}

static gboolean
is_from_other_output(const Compile *compile, const VlogEvent *event)
{
    return compile->is_from_xlog != vlog_event_is(event, FLAG_FROM_XLOG);
}

static gboolean
is_echo(const Linker *linker, const Compile *compile, const VlogEvent *event)
{
    return is_from_other_output(compile, event) &&
           linker->n_compiles - compile->ordinal < ECHO_COMPILES;
}

/* No line marks a new JVM; it shows as compile ids that start again. */
static inline gboolean
begins_run(Linker *linker, const VlogEvent *event)
{
    const Run *run = &linker->run;
    gint64 id = vlog_event_number(event, VLOG_FIELD_COMPILE_ID);
    gint64 time_us = vlog_event_number(event, VLOG_FIELD_TIME_US);

    if (event->kind != VLOG_EVENT_COMPILE_END || !vlog_known(id) || vlog_event_is(event, FLAG_TORN))
        return FALSE;
    if (run->report.is_in_queue && !vlog_known(time_us))
        return FALSE;
    if (run->report.is_in_body)
        return !run->report.awaits_task && !vlog_event_is(event, FLAG_PREFIXED);
    if (G_LIKELY(id > run->highest_id))
        return FALSE;

    const Compile *compile = vlog_text_compiles_find(&linker->compiles, event);
    if (compile != NULL)
        return !is_echo(linker, compile, event);
    if (vlog_known(time_us))
        return time_us < run->clock_us - VLOG_CLOCK_JITTER_US && id < run->highest_id / 2;
    return id == 1 && run->highest_id >= MAX_HELD_COMPILES / 2 &&
           !vlog_event_is(event, VLOG_FLAG_DLT);
}

static void
begin_run(Linker *linker, const VlogEvent *first)
{
    linker->unexplained_runs += vlog_event_number(first, VLOG_FIELD_COMPILE_ID) >= EARLY_IDS;
    linker->run_number++;
    linker->run = (Run){0};
    linker->offset_us = vlog_known_or(linker->latest_us, 0);
    memset(linker->may_have_outcome, 0, sizeof linker->may_have_outcome);
    g_hash_table_remove_all(linker->outcomes);
    g_hash_table_remove_all(linker->trees);
    g_hash_table_remove_all(linker->exclusions);
    vlog_text_compiles_clear(&linker->compiles);
    vlog_text_compiles_init(&linker->compiles);
    vlog_method_ids_reset(&linker->ids);
    g_array_set_size(linker->names, 0);
    vlog_arena_reset(&linker->name_bytes);
}

static inline void
link_compile(Linker *linker, VlogEvent *event)
{
    gint64 id = vlog_event_number(event, VLOG_FIELD_COMPILE_ID);
    const Compile *earlier =
        id > linker->run.highest_id ? NULL : vlog_text_compiles_find(&linker->compiles, event);
    gboolean is_from_xlog = vlog_event_is(event, FLAG_FROM_XLOG);

    /* -Xlog leaves failures out. */
    show(linker,
         VLOG_SHOWS_COMPILES | VLOG_SHOWS_INVALIDATIONS | (is_from_xlog ? 0 : VLOG_SHOWS_FAILURES));
    if (earlier != NULL) {
        if (is_echo(linker, earlier, event))
            return;
        vlog_event_set_damaged(event, "a compile's second line has lost its message");
        hold(linker, event);
        return;
    }

    guint32 method_id = identify(linker, event);
    if (G_LIKELY(id >= 0))
        *vlog_text_compiles_add(&linker->compiles, event) =
            (Compile){method_id, linker->n_compiles, TRUE, is_from_xlog, FALSE};
    linker->n_compiles++;
    if ((linker->wants.kinds & VLOG_INLINING_KINDS) && !vlog_event_is(event, VLOG_FLAG_JNI))
        vlog_text_trees_begin(linker, event);
    if (G_UNLIKELY(vlog_event_is(event, FLAG_LONE_THREAD)) && !vlog_text_has_threads(linker, event))
        vlog_event_unset(event, VLOG_FIELD_THREAD);
    hold(linker, event);
    linker->run.highest_id = MAX(linker->run.highest_id, id);
}

/* Notes for the release of a compile's line what `end` tells of it. */
static void
settle(Linker *linker, const Compile *compile, const VlogEvent *end)
{
    gboolean has_failed = end->kind == VLOG_EVENT_COMPILE_FAILURE;
    Outcome outcome = {key_of_compile(end),
                       has_failed,
                       vlog_event_number(end, VLOG_FIELD_DURATION_US),
                       vlog_event_number(end, VLOG_FIELD_CODE_BYTES),
                       VLOG_UNKNOWN,
                       VLOG_UNKNOWN};

    if (compile->ordinal < linker->n_released) {
        linker->late_failures += has_failed;
    } else if (has_failed || !g_hash_table_contains(linker->outcomes, &outcome)) {
        g_hash_table_add(linker->outcomes, g_memdup2(&outcome, sizeof outcome));
        *may_have_outcome(linker, end) = TRUE;
    }
}

/* "### Excluding" is followed by "made not compilable", which gives a reason. */
static gboolean
repeats_exclusion(Linker *linker, const VlogEvent *event)
{
    const char *name = vlog_event_text(event, VLOG_FIELD_METHOD);

    if (vlog_event_has(event, VLOG_FIELD_FAILURE))
        return g_hash_table_remove(linker->exclusions, name);
    g_hash_table_add(linker->exclusions, g_strdup(name));
    return FALSE;
}

/* For any event but a compile's first line. Returns FALSE if it is of no further use. */
static gboolean
link_other(Linker *linker, VlogEvent *event)
{
    Compile *compile = vlog_text_compiles_find(&linker->compiles, event);

    switch (event->kind) {
    case VLOG_EVENT_INVALIDATED:
        if (compile != NULL && compile->is_discarded && is_from_other_output(compile, event))
            return FALSE;
        if (compile != NULL) {
            compile->is_discarded = TRUE;
            compile->is_from_xlog = vlog_event_is(event, FLAG_FROM_XLOG);
        }
        identify(linker, event);
        return TRUE;
    case VLOG_EVENT_COMPILE_EXCLUDED:
        if (repeats_exclusion(linker, event))
            return FALSE;
        identify(linker, event);
        return TRUE;
    case VLOG_EVENT_COMPILE_FAILURE:
        show(linker, VLOG_SHOWS_FAILURES);
        if (compile != NULL) {
            compile->is_discarded = TRUE;
            settle(linker, compile, event);
        }
        G_GNUC_FALLTHROUGH;
    case VLOG_EVENT_INTERPRETED:
    case VLOG_EVENT_NOT_COMPILABLE:
        identify(linker, event);
        return TRUE;
    case VLOG_EVENT_TRAP:
        show(linker, VLOG_SHOWS_TRAPS);
        vlog_event_set_number(event, VLOG_FIELD_METHOD_ID,
                              compile != NULL ? compile->method_id : identify(linker, event));
        return TRUE;
    case VLOG_EVENT_INLINED:
    case VLOG_EVENT_CALLED:
        vlog_text_trees_add_call(linker, event);
        return TRUE;
    case VLOG_EVENT_MESSAGE:
        if (compile != NULL && vlog_event_is_named(event, NAME_COMPILE_TIME))
            settle(linker, compile, event);
        return !vlog_event_is_named(event, NAME_COMPILE_TIME);
    case VLOG_EVENT_UNRECOGNIZED:
        vlog_event_set_text(event, VLOG_FIELD_TEXT, event->line_text);
        return TRUE;
    default:
        return TRUE;
    }
}

static inline void
link_event(Linker *linker, VlogEvent *event, VlogBatch *batch)
{
    set_time(linker, event);
    if (G_LIKELY(event->kind == VLOG_EVENT_COMPILE_END)) {
        link_compile(linker, event);
    } else if (event->kind == VLOG_EVENT_UNRECOGNIZED &&
               !vlog_wants_kind(&linker->wants, event->kind)) {
        /* It will only be counted, so it need not keep its place. */
        vlog_event_set_number(event, VLOG_FIELD_RUN, linker->run_number);
        vlog_batch_put(batch, event);
    } else if (link_other(linker, event)) {
        hold(linker, event);
    }
}

/* Events are too sparse in memory for the processor to fetch them ahead by itself. */
static inline void
prefetch(const Linker *linker, const VlogEvent *event)
{
    __builtin_prefetch(&event[PREFETCH_DISTANCE / 2]);
    __builtin_prefetch(&event->values[VLOG_FIELD_LEVEL]);
    __builtin_prefetch(&event->values[VLOG_FIELD_COMPILE_ID]);
    vlog_method_ids_prefetch(&linker->ids, event->name_key, VLOG_UNKNOWN);
}

static inline gboolean
is_plain_compile(const Report *report, const VlogEvent *event)
{
    return event->kind != VLOG_EVENT_CRASH && vlog_event_has(event, VLOG_FIELD_COMPILE_ID) &&
           event->kind != VLOG_EVENT_MESSAGE && !(report->is_in_body | report->is_in_queue);
}

void
vlog_hotspot_text_link(gpointer data, VlogLineBatch *batch)
{
    Linker *linker = data;

    while (!(batch->has_backlog = !release(linker, &batch->base)) &&
           batch->n_linked < batch->n_events) {
        const VlogEvent *next = &batch->events[batch->n_linked];

        if (batch->n_events - batch->n_linked > PREFETCH_DISTANCE)
            prefetch(linker, next + PREFETCH_DISTANCE);

        if (G_UNLIKELY(begins_run(linker, next))) {
            linker->n_due = linker->held.n_pushed;
            if (linker->held.n_popped < linker->n_due)
                continue;
            begin_run(linker, next);
        }

        VlogEvent *event = vlog_batch_take(batch);
        if (G_LIKELY(is_plain_compile(&linker->run.report, event)) ||
            vlog_text_reports_link(linker, event))
            link_event(linker, event, &batch->base);
    }
}

gboolean
vlog_hotspot_text_tick(gpointer data, VlogLineBatch *batch)
{
    Linker *linker = data;

    linker->n_due = MAX(linker->n_due, linker->n_at_tick);
    if (!release(linker, &batch->base))
        return FALSE;
    if (linker->n_at_tick != linker->held.n_pushed)
        vlog_text_compiles_prune(&linker->compiles, linker->n_released);
    linker->n_at_tick = linker->held.n_pushed;
    return TRUE;
}

gboolean
vlog_hotspot_text_finish(gpointer data, VlogLineBatch *batch)
{
    Linker *linker = data;

    linker->n_due = linker->held.n_pushed;
    if (!release(linker, &batch->base))
        return FALSE;
    /* An excerpt without compile lines has 0 of them. A crash report or a dump does not tell. */
    if (!linker->run.report.has_crash &&
        (!linker->run.report.has_state || linker->run.report.has_warning))
        show(linker, VLOG_SHOWS_COMPILES | VLOG_SHOWS_INVALIDATIONS);
    if (linker->late_failures > 0)
        vlog_source_add_remark(
            linker->source,
            "%" G_GINT64_FORMAT
            " compiles failed so long after their start that they also count as successes",
            linker->late_failures);
    if (linker->unexplained_runs > 0)
        vlog_source_add_remark(linker->source,
                               "compile ids repeat where no JVM starts (%" G_GINT64_FORMAT
                               "x). If several JVMs wrote this log, split it first",
                               linker->unexplained_runs);
    return TRUE;
}
