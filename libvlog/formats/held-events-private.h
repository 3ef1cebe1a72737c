/* A queue of events that a linker keeps back, until later lines have settled their outcome or their
 * order. A compile takes some 30 bytes in it. */
#pragma once

#include "core/arena-private.h"
#include "core/event-private.h"

#define VLOG_RECENT_SHAPES 61

typedef struct {
    GString *records;
    gsize start; /* of the oldest record */
    guint64 n_pushed;
    guint64 n_popped;
    GArray *shapes; /* what many events share: kind, flags, and which fields they have */
    guint32 recent_shapes[VLOG_RECENT_SHAPES];
    guint64 copied[2]; /* text fields */
    guint64 pushed_values[VLOG_N_FIELDS];
    guint64 popped_values[VLOG_N_FIELDS];
} VlogHeldEvents;

/* Only the `copied` texts are copied. Any others must outlast their event's stay. */
void vlog_held_events_init(VlogHeldEvents *held, const VlogField *copied, guint n_copied);
void vlog_held_events_clear(VlogHeldEvents *held);
void vlog_held_events_push(VlogHeldEvents *held, const VlogEvent *event);
/* Takes the oldest. Its copied texts go into `strings`. */
void vlog_held_events_pop(VlogHeldEvents *held, VlogEvent *event, VlogArena *strings);

static inline gsize
vlog_held_events_get_bytes(const VlogHeldEvents *held)
{
    return held->records->len - held->start;
}
