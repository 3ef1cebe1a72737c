/* One method's attempts and fate, from the events that bear its id. */
#include "analyses/methods/history-private.h"
#include "core/text-private.h"

/* No JVM has this many compiler threads, so no older attempt can be under way. */
#define ATTEMPTS_SEARCHED 256

VlogMethod *
vlog_method_new(const VlogEvent *first, GStringChunk *words)
{
    VlogMethod *method = g_new(VlogMethod, 1);

    *method = (VlogMethod){
        .vm = vlog_vm_of(first->source),
        .stream = vlog_keep_text(words, first->source->stream),
        .j9method = VLOG_UNKNOWN,
        .run = vlog_event_number(first, VLOG_FIELD_RUN),
        .line = vlog_event_number(first, VLOG_FIELD_LINE),
        .state.changed_us = VLOG_UNKNOWN,
    };
    return method;
}

void
vlog_method_free(gpointer data)
{
    VlogMethod *method = data;

    if (method == NULL)
        return;
    g_free(method->name);
    g_free(method->attempts);
    vlog_deoptimizations_clear(&method->deoptimizations);
    g_free(method);
}

static VlogAttempt *
append_attempt(VlogMethod *method)
{
    guint count = method->n_attempts++;

    if ((count & (count - 1)) == 0)
        method->attempts = g_renew(VlogAttempt, method->attempts, MAX(2 * count, 1));
    return &method->attempts[count];
}

static VlogAttempt *
find_started(const VlogMethod *method, const VlogEvent *end)
{
    gint64 start_line = vlog_event_number(end, VLOG_FIELD_START_LINE);

    for (guint back = 1;
         vlog_known(start_line) && back <= MIN(method->n_attempts, ATTEMPTS_SEARCHED); back++) {
        if (method->attempts[method->n_attempts - back].start_line == start_line)
            return &method->attempts[method->n_attempts - back];
    }
    return NULL;
}

static VlogAttempt
read_attempt(VlogMethod *method, const VlogEvent *event, GStringChunk *words)
{
    gboolean is_start = event->kind == VLOG_EVENT_COMPILE_START;
    const char *reason = vlog_event_text(event, VLOG_FIELD_REASON);

    return (VlogAttempt){
        .line = vlog_event_number(event, VLOG_FIELD_LINE),
        .start_line = vlog_event_number(event, is_start ? VLOG_FIELD_LINE : VLOG_FIELD_START_LINE),
        .start_time_us =
            vlog_event_number(event, is_start ? VLOG_FIELD_TIME_US : VLOG_FIELD_START_TIME_US),
        .end_time_us = is_start ? VLOG_UNKNOWN : vlog_event_number(event, VLOG_FIELD_TIME_US),
        .duration_us = vlog_event_number(event, VLOG_FIELD_DURATION_US),
        .wait_us = vlog_event_wait_us(event),
        .code_bytes = vlog_event_number(event, VLOG_FIELD_CODE_BYTES),
        .code_start = vlog_event_number(event, VLOG_FIELD_CODE_START),
        .entry_offset = vlog_event_has(event, VLOG_FIELD_ENTRY)
                            ? (gint32)(event->values[VLOG_FIELD_ENTRY].number -
                                       event->values[VLOG_FIELD_CODE_START].number)
                            : 0,
        .code_end = vlog_event_number(event, VLOG_FIELD_CODE_END),
        .scratch_used_bytes = vlog_event_number(event, VLOG_FIELD_SCRATCH_USED_BYTES),
        .scratch_reserved_bytes = vlog_event_number(event, VLOG_FIELD_SCRATCH_RESERVED_BYTES),
        .thread = vlog_event_number(event, VLOG_FIELD_THREAD),
        .compile_id = vlog_event_number(event, VLOG_FIELD_COMPILE_ID),
        .order = method->n_events++,
        .level = vlog_keep_text(words, vlog_event_text(event, VLOG_FIELD_LEVEL)),
        .failure = vlog_keep_text(words, vlog_event_failure(event)),
        .failure_detail = vlog_keep_text(words, vlog_event_text(event, VLOG_FIELD_FAILURE_DETAIL)),
        .flags = event->flags,
        .state = is_start                                ? VLOG_ATTEMPT_IN_FLIGHT
                 : event->kind == VLOG_EVENT_COMPILE_END ? VLOG_ATTEMPT_SUCCEEDED
                                                         : VLOG_ATTEMPT_FAILED,
        .reason = (char)(reason != NULL ? reason[0] : '\0'),
    };
}

/* Returns the attempt's number, from 1. */
static guint
add_end(VlogMethod *method, const VlogEvent *event, GStringChunk *words)
{
    VlogAttempt *started = find_started(method, event);
    VlogAttempt attempt = read_attempt(method, event, words);

    if (started != NULL && attempt.level == NULL)
        attempt.level = started->level;
    if (started == NULL)
        started = append_attempt(method);
    *started = attempt;
    return started - method->attempts + 1;
}

/* A method that turns out to be excluded was not attempted. */
static void
drop_started(VlogMethod *method, const VlogEvent *event)
{
    VlogAttempt *started = find_started(method, event);

    if (started != NULL && started->state == VLOG_ATTEMPT_IN_FLIGHT) {
        method->n_attempts--;
        method->body -= method->body > started - method->attempts;
        memmove(started, started + 1,
                (method->attempts + method->n_attempts - started) * sizeof *started);
    }
}

void
vlog_method_add(VlogMethod *method, const VlogEvent *event, GStringChunk *words)
{
    method->j9method =
        vlog_known_or(method->j9method, vlog_event_number(event, VLOG_FIELD_J9METHOD));
    method->last_line = vlog_event_number(event, VLOG_FIELD_LINE);
    method->is_in_window = event->source->windowed;
    if (vlog_method_state_add(&method->state, event))
        method->body = add_end(method, event, words);
    else if (vlog_event_is_attempt(event))
        add_end(method, event, words);
    else if (event->kind == VLOG_EVENT_COMPILE_START)
        *append_attempt(method) = read_attempt(method, event, words);
    else if ((VLOG_BIT(event->kind) & VLOG_DEOPTIMIZATION_KINDS) ||
             vlog_event_has(event, VLOG_FIELD_FAILURE))
        vlog_deoptimizations_add(&method->deoptimizations, event, TRUE, words);
    else
        drop_started(method, event);
}
