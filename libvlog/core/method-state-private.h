/* The one account of where a method stands after the events so far. Whoever keeps it does so by
 * method id. OSR bodies and thunks stand beside the method's own body, and don't change it. */
#pragma once

#include "core/event-private.h"

/* The part of the account that the reader keeps, as it must also see the events outside the window:
 * what is installed for the method, as bits. */
typedef guint8 VlogBodyState;

enum {
    VLOG_HAS_BODY = 1,
    VLOG_IS_FIRST_BODY = 2,
    VLOG_IS_LOAD = 4,
    VLOG_IS_IN_WINDOW = 8,
};

/* Flags the event with what it found installed, which is all that the rest of the account needs. */
static inline void
vlog_body_state_add(VlogBodyState *body, VlogEvent *event, gboolean in_window)
{
    VlogBodyState old = *body;

    event->flags |= (guint64)((old & VLOG_HAS_BODY) != 0) << VLOG_FLAG_HAS_BODY;
    if (event->kind != VLOG_EVENT_COMPILE_END || vlog_flags_are_extra_body(event->flags))
        return;
    event->flags |= (guint64)((old & VLOG_IS_LOAD) != 0) << VLOG_FLAG_REPLACES_LOAD |
                    (guint64)((old & VLOG_IS_LOAD) && (old & VLOG_IS_IN_WINDOW))
                        << VLOG_FLAG_REPLACES_SHOWN_LOAD |
                    (guint64)((old & VLOG_IS_FIRST_BODY) != 0) << VLOG_FLAG_REPLACES_FIRST_BODY;
    *body = VLOG_HAS_BODY | (old == 0 ? VLOG_IS_FIRST_BODY : 0) |
            (vlog_event_is(event, VLOG_FLAG_AOT_LOAD) ? VLOG_IS_LOAD : 0) |
            (in_window ? VLOG_IS_IN_WINDOW : 0);
}

typedef enum {
    VLOG_FATE_COMPILED,
    VLOG_FATE_KEPT_OLDER_BODY,
    VLOG_FATE_STILL_PROFILING,
    VLOG_FATE_INTERPRETED,
    VLOG_FATE_EXCLUDED,
    VLOG_FATE_NO_BODY_YET,
    VLOG_FATE_INVALIDATED,
    VLOG_FATE_UNKNOWN, /* it may have code from before a recording began */
} VlogFate;

/* All zeros is a method that nothing has happened to. */
typedef struct {
    gint64 changed_us;  /* when the fate last changed; valid after the first event */
    gint64 profiled_us; /* in profiling bodies that were replaced */
    guint32 bodies;
    guint32 failures;
    guint32 recompilations;
    guint32 deoptimizations; /* of any of its bodies */
    guint32 traps;           /* likewise */
    guint32 body_id;         /* the compile id of the last */
    guint8 was_invalidated : 1;
    guint8 has_body : 1; /* perhaps one from before the window */
    guint8 is_profiling : 1;
    guint8 last_failed : 1;
    guint8 is_excluded : 1;
    guint8 may_have_body : 1;
    guint8 was_given_up : 1;
    guint8 holds_load : 1;
    guint8 load_was_replaced : 1;
} VlogMethodState;

/* Returns whether the event gave the method a new body of its own. */
gboolean vlog_method_state_add(VlogMethodState *state, const VlogEvent *event);
/* The element for the event's method, in an array of zeroed elements that grows to hold it. */
gpointer vlog_method_record_of(GArray *records, const VlogEvent *event);
VlogFate vlog_method_state_get_fate(const VlogMethodState *state);
/* Time in profiling bodies up to `end_us`. */
gint64 vlog_method_state_profiling_us(const VlogMethodState *state, gint64 end_us);

const char *vlog_fate_get_name(VlogFate fate);
