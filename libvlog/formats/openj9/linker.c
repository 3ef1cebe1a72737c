/* What an OpenJ9 line means given those before it: run, phase, time and method. */
#include "formats/method-ids-private.h"
#include "formats/openj9/linker-private.h"

#define MIN_UNPAIRED 10

typedef enum {
    OPTIONS_NONE,
    OPTIONS_SPECIFIED,
    OPTIONS_IN_EFFECT,
} OptionsPart;

/* How many events ahead a method's slot is fetched. */
#define PREFETCH_DISTANCE 24

/* All that a new JVM starts afresh. */
typedef struct {
    gboolean has_begun; /* another header would be another JVM's */
    gboolean has_compiles;
    gboolean has_crash;
    gboolean has_start_time;
    gboolean steady;
    gboolean restoring;
    gboolean clock_jumped;
    OptionsPart options_part;
    gboolean in_aot_options;
    guint64 failed_key; /* the notice that follows a failure names the method but no address */
    gint64 failed_id;
    Javacore javacore;
} Run;

typedef struct {
    VlogSource *source;
    gint64 run_number;
    Run run;

    gint64 clock_us;  /* the latest reading */
    gint64 offset_us; /* from this run's clock to log time */
    gint64 latest_us; /* ends included */
    gint64 clock_jumps;

    OpenStarts starts;
    OpenBlocks blocks;
    VlogMethodIds ids;

    gint64 successes;
    gint64 untimed;
    gint64 starts_seen;
    gint64 compiled; /* the successes that are not loads */
    gint64 unpaired; /* among those */
} Linker;

gpointer
vlog_openj9_linker_new(VlogSource *source, G_GNUC_UNUSED const VlogWants *wants)
{
    Linker *linker = g_new0(Linker, 1);

    linker->source = source;
    linker->run_number = 1;
    linker->clock_us = VLOG_UNKNOWN;
    vlog_open_starts_init(&linker->starts);
    vlog_open_blocks_init(&linker->blocks, source);
    vlog_method_ids_init(&linker->ids);
    return linker;
}

void
vlog_openj9_linker_free(gpointer data)
{
    Linker *linker = data;

    vlog_open_starts_clear(&linker->starts);
    vlog_open_blocks_clear(&linker->blocks);
    vlog_method_ids_clear(&linker->ids);
    vlog_javacore_clear(&linker->run.javacore);
    g_free(linker);
}

void
vlog_openj9_restart(gpointer data)
{
    Linker *linker = data;

    /* A JVM can log its clock just before its header: that jump is now explained. */
    linker->clock_jumps -= linker->run.clock_jumped;
    linker->run_number++;
    vlog_javacore_clear(&linker->run.javacore);
    linker->run = (Run){0};
    linker->offset_us = linker->latest_us;
    if (vlog_known(linker->clock_us))
        linker->clock_us = linker->latest_us;
    vlog_open_starts_reset(&linker->starts);
    vlog_open_blocks_close_all(&linker->blocks);
    vlog_method_ids_reset(&linker->ids);
}

static void
set_time(Linker *linker, VlogEvent *event, gint64 time_us)
{
    time_us = MIN(time_us, VLOG_MAX_TIME_US);
    linker->latest_us = MAX(linker->latest_us, time_us);
    vlog_event_set_number(event, VLOG_FIELD_TIME_US, time_us);
}

static void
read_clock(Linker *linker, VlogEvent *event)
{
    gint64 ms = vlog_event_number(event, VLOG_FIELD_CLOCK_MS);

    if (ms > VLOG_MAX_TIME_US / VLOG_US_PER_MS) {
        vlog_event_unset(event, VLOG_FIELD_CLOCK_MS);
        note_problem(event, "its clock is out of range");
        return;
    }

    gint64 now_us = linker->offset_us + ms * VLOG_US_PER_MS;
    if (G_UNLIKELY(now_us < linker->clock_us)) {
        gboolean announced = vlog_event_is_named(event, "clock_reset");
        if (announced || now_us < linker->clock_us - VLOG_CLOCK_JITTER_US) {
            linker->offset_us += linker->clock_us - now_us;
            linker->run.clock_jumped = !announced && !linker->run.restoring;
            linker->clock_jumps += linker->run.clock_jumped;
        }
    }
    linker->clock_us = CLAMP(now_us, linker->clock_us, VLOG_MAX_TIME_US);
    set_time(linker, event, linker->clock_us);
}

static void
estimate_time(const Linker *linker, VlogEvent *event)
{
    if (vlog_known(linker->clock_us) && !vlog_event_has(event, VLOG_FIELD_TIME_US)) {
        vlog_event_set_number(event, VLOG_FIELD_TIME_US, linker->latest_us);
        vlog_event_mark(event, VLOG_FLAG_TIME_ESTIMATED);
    }
}

static gint64
identify(Linker *linker, VlogEvent *event)
{
    gint64 id = vlog_method_ids_get(&linker->ids, event->name_key,
                                    vlog_event_number(event, VLOG_FIELD_J9METHOD));

    vlog_event_set_number(event, VLOG_FIELD_METHOD_ID, id);
    return id;
}

static void
inherit_from_start(Linker *linker, VlogEvent *end, const OpenStart *start)
{
    gint64 duration = vlog_event_number(end, VLOG_FIELD_DURATION_US);

    vlog_event_set_number(end, VLOG_FIELD_START_LINE, start->line);
    /* A failure's line leaves these out. */
    if (end->kind == VLOG_EVENT_COMPILE_FAILURE)
        end->flags |= start->flags & (VLOG_BIT(VLOG_FLAG_REMOTE) | VLOG_BIT(VLOG_FLAG_DLT) |
                                      VLOG_BIT(VLOG_FLAG_THUNK));
    if (vlog_known(start->j9method)) {
        vlog_event_set_number(end, VLOG_FIELD_J9METHOD, start->j9method);
        vlog_event_set_number(end, VLOG_FIELD_METHOD_ID, start->method_id);
    }
    if (!vlog_known(start->time_us) || start->time_estimated)
        return;
    vlog_event_set_number(end, VLOG_FIELD_START_TIME_US, start->time_us);
    if (vlog_known(duration))
        set_time(linker, end, vlog_sum(start->time_us, duration));
}

static void
show_compiles(Linker *linker)
{
    linker->run.has_compiles = TRUE;
    vlog_source_show(linker->source, linker->run_number, VLOG_SHOWS_COMPILES | VLOG_SHOWS_FAILURES);
}

static void
link_end(Linker *linker, VlogEvent *event)
{
    const OpenStart *start = vlog_open_starts_close(&linker->starts, event);

    /* A load has no start line. */
    if (event->kind == VLOG_EVENT_COMPILE_END && !vlog_event_is(event, VLOG_FLAG_AOT_LOAD)) {
        linker->compiled++;
        linker->unpaired += start == NULL && linker->starts_seen > 0;
    }
    if (start != NULL)
        inherit_from_start(linker, event, start);
    gint64 id = vlog_event_number(event, VLOG_FIELD_METHOD_ID);
    if (!vlog_known(id))
        id = identify(linker, event);

    if (G_UNLIKELY(!linker->run.has_compiles))
        show_compiles(linker);
    linker->run.has_begun = TRUE;
    linker->run.clock_jumped = FALSE;
    if (event->kind == VLOG_EVENT_COMPILE_END) {
        linker->successes++;
        linker->untimed += !vlog_event_has(event, VLOG_FIELD_DURATION_US);
    } else {
        linker->run.failed_key = event->name_key;
        linker->run.failed_id = id;
    }
}

static void
link_header(Linker *linker, VlogEvent *event)
{
    gboolean is_start = vlog_event_is_named(event, "start");
    gboolean is_start_time = vlog_event_is_named(event, "start_time");

    if (vlog_event_is_named(event, NAME_LONE_OPTIONS) &&
        linker->run.options_part == OPTIONS_SPECIFIED)
        vlog_event_set_text(event, VLOG_FIELD_NAME, "environment_options");
    else if (vlog_event_is_named(event, NAME_LONE_OPTIONS))
        vlog_event_set_damaged(event, "other output ran into this line");
    /* A restored JVM may print its header again, into a new log. */
    if (!linker->run.restoring &&
        ((is_start && linker->run.has_begun) || (is_start_time && linker->run.has_start_time)))
        vlog_openj9_restart(linker);
    linker->run.has_begun |= is_start || is_start_time;
    linker->run.has_start_time |= is_start_time;
    linker->run.options_part = OPTIONS_NONE;
}

/* JIT / options specified: / THE STRING / options in effect: / one / to / a / line */
static void
link_options(Run *run, VlogEvent *event)
{
    const char *text = vlog_event_text(event, VLOG_FIELD_TEXT);
    const char *name = NULL;

    if (*text == '\0' || !is_info(event))
        return;
    if (g_str_has_prefix(text, "options specified:")) {
        run->options_part = OPTIONS_SPECIFIED;
    } else if (g_str_has_prefix(text, "options in effect:")) {
        run->options_part = OPTIONS_IN_EFFECT;
    } else if (run->options_part == OPTIONS_SPECIFIED) {
        name = run->in_aot_options ? "aot_options" : "jit_options";
        run->options_part = OPTIONS_NONE;
    } else if (run->options_part == OPTIONS_IN_EFFECT && (g_ascii_islower(*text) || *text == '{') &&
               !vlog_event_has(event, VLOG_FIELD_CLOCK_MS)) {
        name = run->in_aot_options ? "aot_option" : "jit_option";
    } else {
        run->options_part = OPTIONS_NONE;
        if (g_str_has_prefix(text, "AOT") || g_str_has_prefix(text, "JIT"))
            run->in_aot_options = *text == 'A';
    }
    if (name != NULL) {
        event->kind = VLOG_EVENT_HEADER;
        vlog_event_set_text(event, VLOG_FIELD_NAME, name);
    }
}

static void
link_state(Run *run, const VlogEvent *event)
{
    run->steady |= vlog_event_ends_startup(event);
    if (vlog_event_is_named(event, "restoring") || vlog_event_is_named(event, "restored"))
        run->restoring = vlog_event_is_named(event, "restoring");
}

static inline void
link_event(Linker *linker, VlogEvent *event, VlogLineBatch *batch)
{

    if (vlog_event_has(event, VLOG_FIELD_CLOCK_MS))
        read_clock(linker, event);

    switch (event->kind) {
    case VLOG_EVENT_COMPILE_START:
        linker->run.has_begun = TRUE;
        estimate_time(linker, event);
        identify(linker, event);
        vlog_open_starts_add(&linker->starts, event);
        if (G_UNLIKELY(linker->starts_seen++ == 0))
            show_compiles(linker);
        break;
    case VLOG_EVENT_COMPILE_END:
    case VLOG_EVENT_COMPILE_FAILURE:
    case VLOG_EVENT_COMPILE_EXCLUDED:
        link_end(linker, event);
        break;
    case VLOG_EVENT_INTERPRETED:
        if (event->name_key == linker->run.failed_key)
            vlog_event_set_number(event, VLOG_FIELD_METHOD_ID, linker->run.failed_id);
        else
            identify(linker, event);
        break;
    case VLOG_EVENT_INLINE_BLOCK:
        if (!vlog_event_is(event, VLOG_FLAG_CALLS_SKIPPED))
            vlog_open_blocks_begin(&linker->blocks, event);
        break;
    case VLOG_EVENT_INLINED:
    case VLOG_EVENT_CALLED:
    case VLOG_EVENT_COLD_CALLED:
        vlog_open_blocks_link(&linker->blocks, event, &batch->strings);
        break;
    case VLOG_EVENT_CRASH:
        linker->run.has_crash = TRUE;
        break;
    case VLOG_EVENT_HEADER:
        link_header(linker, event);
        break;
    case VLOG_EVENT_MESSAGE:
        if (G_UNLIKELY(!linker->run.has_compiles) && is_info(event))
            show_compiles(linker);
        link_options(&linker->run, event);
        break;
    case VLOG_EVENT_STATE_CHANGE:
    case VLOG_EVENT_CHECKPOINT:
        link_state(&linker->run, event);
        break;
    default:
        break;
    }

    estimate_time(linker, event);
    vlog_event_set_number(event, VLOG_FIELD_RUN, linker->run_number);
    if (!linker->run.steady)
        vlog_event_mark(event, VLOG_FLAG_STARTUP);
}

void
vlog_openj9_link(gpointer data, VlogLineBatch *batch)
{
    Linker *linker = data;
    const VlogEvent *ahead = batch->events, *end = ahead + batch->n_events;

    vlog_open_blocks_begin_batch(&linker->blocks);
    for (VlogEvent *event; (event = vlog_batch_take(batch)) != NULL;) {
        for (; ahead < end && ahead - event < PREFETCH_DISTANCE; ahead++) {
            /* An end gets its method from its start, but a load has none. */
            if (ahead->kind == VLOG_EVENT_COMPILE_START || vlog_event_is(ahead, VLOG_FLAG_AOT_LOAD))
                vlog_method_ids_prefetch(&linker->ids, ahead->name_key,
                                         vlog_event_number(ahead, VLOG_FIELD_J9METHOD));
        }
        if (G_UNLIKELY(vlog_event_is(event, FLAG_OF_JAVACORE)) &&
            !vlog_javacore_link(&linker->run.javacore, event, &batch->strings))
            continue;
        link_event(linker, event, batch);
        vlog_batch_put(&batch->base, event);
    }
}

gboolean
vlog_openj9_finish(gpointer data, G_GNUC_UNUSED VlogLineBatch *batch)
{
    Linker *linker = data;

    vlog_open_blocks_close_all(&linker->blocks);
    /* An excerpt without compile lines has 0 of them. A crash report or a javacore does not tell.
     */
    if (!linker->run.has_crash && !linker->run.javacore.has_begun)
        show_compiles(linker);
    if (linker->untimed > 0 && linker->untimed == linker->successes)
        vlog_source_add_remark(linker->source,
                               "no compile times; run the JVM with '" TIMES_OPTION "'");
    else if (linker->untimed > 0)
        vlog_source_add_remark(linker->source,
                               "no time for %" G_GINT64_FORMAT " of %" G_GINT64_FORMAT
                               " compiles; they are counted, but add nothing to the totals",
                               linker->untimed, linker->successes);
    /* Each JVM has a thread 0, so one's start displaces another's. */
    if (linker->clock_jumps == 0 && linker->unpaired >= MIN_UNPAIRED &&
        linker->unpaired >= linker->compiled / 50 && linker->starts_seen >= linker->compiled)
        vlog_source_add_remark(linker->source,
                               "%" G_GINT64_FORMAT
                               " compiles end on a thread that had begun another. If several JVMs "
                               "wrote this log, split it first",
                               linker->unpaired);
    if (linker->clock_jumps > 0)
        vlog_source_add_remark(linker->source,
                               "the clock goes back without a new header (%" G_GINT64_FORMAT
                               "x); times carry on from there. If several JVMs wrote this log, "
                               "split it first",
                               linker->clock_jumps);
    return TRUE;
}
