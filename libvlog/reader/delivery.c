/* What is done with the events of every format: counting them, applying the window, and noting
 * which body each compile replaces. */
#include "classes/class-path-private.h"
#include "core/method-state-private.h"
#include "reader/reader-private.h"

/* Of one source. */
typedef struct {
    gint64 run;
    GByteArray *bodies; /* a VlogBodyState for each method id of the run */
    gboolean has_seen_clock;
    gboolean has_seen_steady;
    gboolean has_seen_in_window;
} Delivery;

void
vlog_delivery_free(gpointer delivery)
{
    g_byte_array_unref(((Delivery *)delivery)->bodies);
    g_free(delivery);
}

static Delivery *
delivery_of(VlogReader *reader, const VlogSource *source)
{
    while (G_UNLIKELY(source->index >= reader->deliveries->len))
        g_ptr_array_add(reader->deliveries,
                        g_memdup2(&(Delivery){.bodies = g_byte_array_new()}, sizeof(Delivery)));
    return reader->deliveries->pdata[source->index];
}

static gboolean
is_in_window(const VlogWindow *window, Delivery *delivery, const VlogEvent *event)
{
    gint64 line = vlog_known_or(vlog_event_number(event, VLOG_FIELD_LINE), 1);
    gint64 time_us = vlog_known_or(vlog_event_number(event, VLOG_FIELD_TIME_US), 0);
    gboolean steady =
        event->source->content != VLOG_CONTENT_UNKNOWN && !vlog_event_is(event, VLOG_FLAG_STARTUP);

    delivery->has_seen_clock |= vlog_event_has(event, VLOG_FIELD_TIME_US);
    delivery->has_seen_steady |= steady;
    if (line < window->first_line || line > window->last_line)
        return FALSE;
    return event->kind == VLOG_EVENT_HEADER ||
           (time_us >= window->from_us && time_us < window->to_us &&
            window->phase != (steady ? VLOG_PHASE_STARTUP : VLOG_PHASE_STEADY));
}

static void
count_unused(VlogSource *source, VlogEvent *event)
{
    if (vlog_event_has(event, VLOG_FIELD_PROBLEM)) {
        vlog_source_add_problem(source, vlog_event_number(event, VLOG_FIELD_LINE),
                                vlog_event_text(event, VLOG_FIELD_PROBLEM));
    } else {
        source->unrecognized++;
        vlog_event_set_text(event, VLOG_FIELD_TEXT, event->line_text);
    }
    vlog_event_mark(event, VLOG_FLAG_FOREIGN_TEXT);
}

void
vlog_reader_deliver(VlogReader *reader, VlogBatch *batch)
{
    if (batch->n_out == 0)
        return;

    VlogSource *source = batch->source;
    Delivery *delivery = delivery_of(reader, source);
    VlogEvent **kept = batch->out, **end = batch->out + batch->n_out;
    gboolean has_window = source->windowed;
    guint64 kinds = reader->wants.kinds;

    for (VlogEvent **next = batch->out; next != end; next++) {
        VlogEvent *event = *next;
        gboolean in_window =
            G_LIKELY(!has_window) || is_in_window(&reader->options.window, delivery, event);

        if (G_UNLIKELY(event->values[VLOG_FIELD_RUN].number != delivery->run)) {
            if (delivery->run == 1)
                source->first_run_end_us = source->end_time_us;
            delivery->run = event->values[VLOG_FIELD_RUN].number;
            g_byte_array_set_size(delivery->bodies, 0);
        }
        if (G_UNLIKELY(vlog_event_has(event, VLOG_FIELD_PROBLEM) ||
                       event->kind == VLOG_EVENT_UNRECOGNIZED))
            count_unused(source, event);
        if (event->kind != VLOG_EVENT_COMPILE_START && vlog_event_has(event, VLOG_FIELD_METHOD_ID))
            vlog_body_state_add(vlog_byte_for_method(delivery->bodies, event), event, in_window);
        if (G_UNLIKELY(source->class_path != NULL) && vlog_event_has(event, VLOG_FIELD_METHOD) &&
            !(event->flags &
              (VLOG_BIT(VLOG_FLAG_NAME_CUT) | VLOG_BIT(VLOG_FLAG_THUNK) | VLOG_BIT(VLOG_FLAG_JNI))))
            vlog_class_path_expect(source->class_path, vlog_event_text(event, VLOG_FIELD_METHOD),
                                   vlog_event_number(event, VLOG_FIELD_BYTECODE_BYTES));
        if (G_UNLIKELY(!in_window)) {
            source->attempts_outside += vlog_event_is_attempt(event);
            source->loads_outside +=
                vlog_event_is_attempt(event) && vlog_event_is(event, VLOG_FLAG_AOT_LOAD);
            continue;
        }
        /* Inlining and samples are read only when they are wanted, so they must not count. */
        if (G_LIKELY(!(VLOG_BIT(event->kind) & (VLOG_BIT(VLOG_EVENT_HEADER) |
                                                VLOG_BIT(VLOG_EVENT_SAMPLE) | VLOG_TREE_KINDS)))) {
            delivery->has_seen_in_window = TRUE;
            source->end_time_us =
                vlog_max(source->end_time_us, vlog_event_number(event, VLOG_FIELD_TIME_US));
        }
        if (vlog_event_has(event, VLOG_FIELD_CLOCK_MS))
            source->last_clock_ms = vlog_event_number(event, VLOG_FIELD_CLOCK_MS);
        if (G_UNLIKELY(source->stream != NULL))
            vlog_event_set_text(event, VLOG_FIELD_STREAM, source->stream);
        *kept = event;
        kept += (kinds & VLOG_BIT(event->kind)) != 0;
    }
    batch->n_out = kept - batch->out;
}

gboolean
vlog_reader_conclude(VlogReader *reader, VlogSource *source, GError **error)
{
    const VlogWindow *window = &reader->options.window;
    const Delivery *delivery = delivery_of(reader, source);
    const VlogFormatClass *const *format = vlog_formats;

    if (source->content == VLOG_CONTENT_UNKNOWN)
        return TRUE;
    while ((*format)->id != source->format)
        format++;
    if (source->windowed && !delivery->has_seen_in_window)
        vlog_source_add_remark(source, "nothing lies in the part of it that was asked for");
    if ((window->from_us > 0 || window->to_us < G_MAXINT64) && !delivery->has_seen_clock)
        g_set_error(error, VLOG_ERROR, VLOG_ERROR_UNAVAILABLE,
                    "it has no clock to select a time range by%s",
                    (*format)->clock_advice != NULL ? (*format)->clock_advice : "");
    else if (window->phase != VLOG_PHASE_ALL && !(*format)->has_phases)
        g_set_error(error, VLOG_ERROR, VLOG_ERROR_UNAVAILABLE, "%s has no phases to select from",
                    (*format)->description);
    else if (reader->options.strict && source->damaged > 0)
        g_set_error(error, VLOG_ERROR, VLOG_ERROR_CORRUPT,
                    "damaged lines are an error with --strict");
    else if (reader->options.strict && source->is_mixed)
        g_set_error(
            error, VLOG_ERROR, VLOG_ERROR_CORRUPT,
            "a change of encoding, compression, envelope or format is an error with --strict");
    else if (window->phase != VLOG_PHASE_ALL && !delivery->has_seen_steady)
        vlog_source_add_remark(source,
                               "no line says that start-up ended, so all of it is start-up");
    return *error == NULL;
}
