#include "core/method-state-private.h"

gint64
vlog_method_state_profiling_us(const VlogMethodState *state, gint64 end_us)
{
    if (!state->is_profiling)
        return state->profiled_us;

    gint64 open_us = vlog_time_between(state->changed_us, end_us);
    return vlog_known(open_us) ? vlog_sum(state->profiled_us, open_us) : VLOG_UNKNOWN;
}

static void
add_body(VlogMethodState *state, const VlogEvent *event)
{
    gint64 now_us = vlog_event_number(event, VLOG_FIELD_TIME_US);
    gboolean is_load = vlog_event_is(event, VLOG_FLAG_AOT_LOAD);

    state->profiled_us = vlog_method_state_profiling_us(state, now_us);
    state->is_profiling = vlog_event_is(event, VLOG_FLAG_PROFILED);
    state->changed_us = now_us;

    /* A load may follow the compile that stored it; that is the same code, not a new body. The
     * letter shows a recompilation whose first body is not in this part of the log. */
    state->recompilations +=
        !is_load && (state->bodies > 0 || vlog_event_has(event, VLOG_FIELD_REASON));
    state->load_was_replaced |= vlog_event_is(event, VLOG_FLAG_REPLACES_SHOWN_LOAD) && !is_load;
    state->holds_load = is_load;
    state->bodies++;
    state->has_body = TRUE;
    state->body_id = (guint32)vlog_event_number(event, VLOG_FIELD_COMPILE_ID);
    state->last_failed = state->is_excluded = state->was_given_up = state->was_invalidated = FALSE;
}

static void
invalidate(VlogMethodState *state, const VlogEvent *event)
{
    if (state->bodies > 0 && state->body_id != vlog_event_number(event, VLOG_FIELD_COMPILE_ID))
        return;
    state->profiled_us =
        vlog_method_state_profiling_us(state, vlog_event_number(event, VLOG_FIELD_TIME_US));
    state->changed_us = vlog_event_number(event, VLOG_FIELD_TIME_US);
    state->is_profiling = FALSE;
    state->was_invalidated = TRUE;
}

static void
add_refusal(VlogMethodState *state, const VlogEvent *event)
{
    state->has_body |= vlog_event_is(event, VLOG_FLAG_HAS_BODY);
    if (!state->has_body)
        state->changed_us = vlog_event_number(event, VLOG_FIELD_TIME_US);
    if (event->kind == VLOG_EVENT_COMPILE_FAILURE) {
        state->failures++;
        state->last_failed = TRUE;
    } else if (event->kind == VLOG_EVENT_COMPILE_EXCLUDED ||
               vlog_event_is(event, VLOG_FLAG_FILTERED)) {
        state->is_excluded = TRUE;
    } else {
        state->was_given_up = TRUE;
    }
}

gboolean
vlog_method_state_add(VlogMethodState *state, const VlogEvent *event)
{
    state->may_have_body = event->source->has_no_lines;
    state->deoptimizations += vlog_event_is(event, VLOG_FLAG_DEOPTIMIZATION);
    state->traps += event->kind == VLOG_EVENT_TRAP && state->traps < G_MAXUINT32;
    if (vlog_flags_are_extra_body(event->flags))
        return FALSE;
    switch (event->kind) {
    case VLOG_EVENT_COMPILE_END:
        add_body(state, event);
        return TRUE;
    case VLOG_EVENT_INVALIDATED:
        invalidate(state, event);
        return FALSE;
    case VLOG_EVENT_COMPILE_FAILURE:
    case VLOG_EVENT_COMPILE_EXCLUDED:
    case VLOG_EVENT_INTERPRETED:
        add_refusal(state, event);
        return FALSE;
    default:
        return FALSE;
    }
}

gpointer
vlog_method_record_of(GArray *records, const VlogEvent *event)
{
    guint id = (guint)event->values[VLOG_FIELD_METHOD_ID].number;

    if (id >= records->len)
        g_array_set_size(records, id + 1);
    return records->data + (gsize)id * g_array_get_element_size(records);
}

VlogFate
vlog_method_state_get_fate(const VlogMethodState *state)
{
    if (state->is_profiling)
        return VLOG_FATE_STILL_PROFILING;
    if (state->was_invalidated)
        return state->was_given_up ? VLOG_FATE_INTERPRETED : VLOG_FATE_INVALIDATED;
    if (state->has_body)
        return state->last_failed ? VLOG_FATE_KEPT_OLDER_BODY : VLOG_FATE_COMPILED;
    if (state->may_have_body)
        return VLOG_FATE_UNKNOWN;
    if (state->is_excluded)
        return VLOG_FATE_EXCLUDED;
    return state->last_failed || state->was_given_up ? VLOG_FATE_INTERPRETED
                                                     : VLOG_FATE_NO_BODY_YET;
}

const char *
vlog_fate_get_name(VlogFate fate)
{
    static const char *const names[] = {
        [VLOG_FATE_COMPILED] = "compiled",
        [VLOG_FATE_KEPT_OLDER_BODY] = "kept_older_body",
        [VLOG_FATE_STILL_PROFILING] = "still_profiling",
        [VLOG_FATE_INTERPRETED] = "interpreted",
        [VLOG_FATE_EXCLUDED] = "excluded",
        [VLOG_FATE_NO_BODY_YET] = "no_body_yet",
        [VLOG_FATE_INVALIDATED] = "invalidated",
        [VLOG_FATE_UNKNOWN] = "unknown",
    };

    return names[fate];
}
