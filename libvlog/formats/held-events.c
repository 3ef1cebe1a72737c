/* A record is the index of its shape, then its values, then its copied texts. A value is stored as
 * its difference from that field's last, which nearly always fits 32 bits. */
#include "formats/held-events-private.h"

/* In place of a difference: the whole value follows. */
#define WIDE G_MININT32
#define MAX_VALUE_BYTES (sizeof(gint32) + sizeof(guint64))

typedef struct {
    VlogEventKind kind;
    guint64 flags;
    guint64 present[2];
    guint n_values;
    guint n_fields;
    guint8 fields[VLOG_N_FIELDS]; /* the values, then the copied texts */
} Shape;

void
vlog_held_events_init(VlogHeldEvents *held, const VlogField *copied, guint n_copied)
{
    *held = (VlogHeldEvents){.records = g_string_new(NULL),
                             .shapes = g_array_new(FALSE, TRUE, sizeof(Shape))};
    g_array_set_size(held->shapes, 1);
    for (guint i = 0; i < n_copied; i++)
        held->copied[copied[i] / 64] |= VLOG_BIT(copied[i] % 64);
}

void
vlog_held_events_clear(VlogHeldEvents *held)
{
    g_string_free(held->records, TRUE);
    g_array_unref(held->shapes);
}

static inline gboolean
has_shape(const VlogHeldEvents *held, const VlogEvent *event, guint32 index)
{
    const Shape *shape = &g_array_index(held->shapes, Shape, index);

    return ((shape->kind ^ event->kind) | (shape->flags ^ event->flags) |
            (shape->present[0] ^ event->present[0]) | (shape->present[1] ^ event->present[1])) == 0;
}

static G_NO_INLINE guint32
ensure_shape(VlogHeldEvents *held, const VlogEvent *event)
{
    Shape shape = {event->kind, event->flags, {event->present[0], event->present[1]}, 0, 0, {0}};

    for (guint32 index = 0; index < held->shapes->len; index++) {
        if (has_shape(held, event, index))
            return index;
    }
    for (guint64 is_copied = 0; is_copied <= 1; is_copied++) {
        shape.n_values = shape.n_fields;
        VLOG_FOR_EACH_FIELD (event, field) {
            if ((held->copied[field / 64] >> field % 64 & 1) == is_copied)
                shape.fields[shape.n_fields++] = field;
        }
    }
    return g_array_append_val(held->shapes, shape)->len - 1;
}

#define PUT(p, value) ((p) = (char *)memcpy(p, &(value), sizeof(value)) + sizeof(value))
#define GET(p, value) (memcpy(&(value), p, sizeof(value)), (p) += sizeof(value))

void
vlog_held_events_push(VlogHeldEvents *held, const VlogEvent *event)
{
    guint32 *index =
        &held->recent_shapes[(guint32)(event->present[0] + event->flags + event->kind) %
                             VLOG_RECENT_SHAPES];
    GString *records = held->records;
    gsize length = records->len;

    if (G_UNLIKELY(!has_shape(held, event, *index)))
        *index = ensure_shape(held, event);

    const Shape *shape = &g_array_index(held->shapes, Shape, *index);
    if (G_UNLIKELY(records->allocated_len - length <= (VLOG_N_FIELDS + 1) * MAX_VALUE_BYTES))
        g_string_set_size(records, length + (VLOG_N_FIELDS + 1) * MAX_VALUE_BYTES);

    char *p = records->str + length;
    PUT(p, *index);
    for (const guint8 *field = shape->fields, *end = field + shape->n_values; field < end;
         field++) {
        guint64 value = event->values[*field].number;
        gint64 difference = (gint64)(value - held->pushed_values[*field]);
        gint32 narrow = G_LIKELY(difference == (gint32)difference) ? (gint32)difference : WIDE;

        held->pushed_values[*field] = value;
        PUT(p, narrow);
        if (G_UNLIKELY(narrow == WIDE))
            PUT(p, value);
    }
    records->len = p - records->str;
    for (guint i = shape->n_values; i < shape->n_fields; i++) {
        const char *text = event->values[shape->fields[i]].text;

        g_string_append_len(records, text, (gssize)strlen(text) + 1);
    }
    held->n_pushed++;
}

void
vlog_held_events_pop(VlogHeldEvents *held, VlogEvent *event, VlogArena *strings)
{
    const char *p = held->records->str + held->start;
    guint32 index;

    GET(p, index);

    const Shape *shape = &g_array_index(held->shapes, Shape, index);
    event->kind = shape->kind;
    event->flags = shape->flags;
    event->present[0] = shape->present[0];
    event->present[1] = shape->present[1];
    event->name_key = event->name_length = 0;
    for (const guint8 *field = shape->fields, *end = field + shape->n_values; field < end;
         field++) {
        guint64 value = held->popped_values[*field];
        gint32 narrow;

        GET(p, narrow);
        value += (guint64)narrow;
        if (G_UNLIKELY(narrow == WIDE))
            GET(p, value);
        event->values[*field].number = (gint64)(held->popped_values[*field] = value);
    }
    for (guint i = shape->n_values; i < shape->n_fields; i++) {
        gsize length = strlen(p);

        event->values[shape->fields[i]].text = vlog_arena_copy(strings, p, length);
        p += length + 1;
    }
    if (vlog_event_has(event, VLOG_FIELD_METHOD))
        event->name_length = strlen(event->values[VLOG_FIELD_METHOD].text);
    event->line_text =
        vlog_event_has(event, VLOG_FIELD_TEXT) ? event->values[VLOG_FIELD_TEXT].text : "";
    held->n_popped++;
    held->start = p - held->records->str;
    if (G_UNLIKELY(held->start > 2 * vlog_held_events_get_bytes(held))) {
        g_string_erase(held->records, 0, (gssize)held->start);
        held->start = 0;
    }
}
