#pragma once

#include <string.h>
#include <vlog/vlog-event.h>

#include "core/source-private.h"

#define VLOG_N_KINDS (VLOG_EVENT_DEPENDENCY_FAILED + 1)
#define VLOG_N_FIELDS (VLOG_FIELD_CALLER + 1)
#define VLOG_N_FLAGS (VLOG_FLAG_NAME_CUT + 1)

/* The upper half of the flags is the library's own. The reader sets the first three. */
#define VLOG_FLAG_HAS_BODY ((VlogFlag)32)            /* the method had a body before this event */
#define VLOG_FLAG_REPLACES_SHOWN_LOAD ((VlogFlag)33) /* the replaced AOT load is in the window */
#define VLOG_FLAG_REPLACES_FIRST_BODY ((VlogFlag)34)
#define VLOG_FLAG_CALLS_SKIPPED ((VlogFlag)35)  /* the lines of this inlining block are not read */
#define VLOG_FLAG_CALLS_UNLOGGED ((VlogFlag)36) /* this block's compiler logs no inlining */
#define VLOG_FLAG_HAS_NEXT_CALLEE                                                                  \
    ((VlogFlag)37) /* the line has a second receiver for this site                                 \
                    */
#define VLOG_FLAG_ENDS_STARTUP ((VlogFlag)38)
#define VLOG_FLAG_KEEPS_BODY ((VlogFlag)39) /* this trap leaves the body installed */
#define VLOG_FLAG_DEOPTIMIZATION                                                                   \
    ((VlogFlag)40) /* invalidated, and not to make way for better code */
/* By the JVM's own count, this is the first deoptimization of the method as now loaded. */
#define VLOG_FLAG_FIRST_DEOPTIMIZATION ((VlogFlag)41)
#define VLOG_FLAG_FOREIGN_TEXT ((VlogFlag)42)      /* TEXT may be the application's output */
#define VLOG_FLAG_CALL_SITE_CHANGED ((VlogFlag)43) /* is why this body was invalidated */
#define VLOG_FLAG_MAY_BE_CRASH                                                                     \
    ((VlogFlag)44) /* the log would tell of this exit after a crash too */
#define VLOG_FLAG_FOR_DUMP                                                                         \
    ((VlogFlag)45) /* this compile is only to trace a method after a crash                         \
                    */
#define VLOG_FLAG_SYNCHRONIZED ((VlogFlag)46) /* this callee takes a lock */
/* For a scanner's notes to its linker. */
#define VLOG_FLAG_SCANNER(n) ((VlogFlag)(56 + (n)))
#define VLOG_SCANNER_FLAGS (G_MAXUINT64 << 56)
#define VLOG_PUBLIC_FLAGS ((1U << VLOG_N_FLAGS) - 1)

#define VLOG_BIT(n) (G_GUINT64_CONSTANT(1) << (n))
#define VLOG_CALL_KINDS                                                                            \
    (VLOG_BIT(VLOG_EVENT_INLINED) | VLOG_BIT(VLOG_EVENT_CALLED) | VLOG_BIT(VLOG_EVENT_COLD_CALLED))
#define VLOG_INLINING_KINDS (VLOG_BIT(VLOG_EVENT_INLINE_BLOCK) | VLOG_CALL_KINDS)
#define VLOG_OPTIMIZATION_KINDS (VLOG_BIT(VLOG_EVENT_ELIMINATED) | VLOG_BIT(VLOG_EVENT_RECEIVERS))
/* All that is told of the inside of a body. */
#define VLOG_TREE_KINDS (VLOG_INLINING_KINDS | VLOG_OPTIMIZATION_KINDS)

/* Inlined calls and metric scopes deeper than this are reported as damage. */
#define VLOG_MAX_DEPTH 128

/* Only the values marked present are ever written, so a sparse event touches few cache lines. */
struct VlogEvent {
    VlogEventKind kind;
    guint32 name_length;
    guint64 flags;
    guint64 present[2];
    VlogSource *source;
    const char *line_text; /* prefix included */
    guint64 name_key;      /* a hash of METHOD that is the same wherever the JVM cut it */
    VlogValue values[VLOG_N_FIELDS];
};

typedef struct {
    const char *name;
    VlogFieldType type;
} VlogFieldInfo;

extern const VlogFieldInfo vlog_fields[VLOG_N_FIELDS];

/* Appends the names of the flags that are set, with `separator` between them. */
void vlog_append_flag_names(GString *out, guint64 flags, char separator);

static inline void
vlog_event_reset(VlogEvent *event)
{
    event->kind = VLOG_EVENT_UNRECOGNIZED;
    event->flags = 0;
    event->present[0] = event->present[1] = 0;
}

static inline gboolean
vlog_event_has(const VlogEvent *event, VlogField field)
{
    return (event->present[field / 64] & VLOG_BIT(field % 64)) != 0;
}

/* The first field from `field` on that is present; VLOG_N_FIELDS if none is. */
static inline VlogField
vlog_event_next_field(const VlogEvent *event, guint field)
{
    guint64 low = field < 64 ? event->present[0] >> field : 0;
    guint64 high = field < 64 ? event->present[1] : event->present[1] >> (field - 64);

    if (low != 0)
        return field + __builtin_ctzll(low);
    return high != 0 ? MAX(field, 64) + __builtin_ctzll(high) : VLOG_N_FIELDS;
}

#define VLOG_FOR_EACH_FIELD(event, field)                                                          \
    for (VlogField field = vlog_event_next_field(event, 0); (field) < VLOG_N_FIELDS;               \
         (field) = vlog_event_next_field(event, (field) + 1))

static inline gint64
vlog_event_number(const VlogEvent *event, VlogField field)
{
    gint64 number = event->values[field].number; /* read either way, to spare a branch */

    return vlog_event_has(event, field) ? number : VLOG_UNKNOWN;
}

static inline const char *
vlog_event_text(const VlogEvent *event, VlogField field)
{
    return vlog_event_has(event, field) ? event->values[field].text : NULL;
}

static inline void
vlog_event_set_number(VlogEvent *event, VlogField field, gint64 value)
{
    event->present[field / 64] |= VLOG_BIT(field % 64);
    event->values[field].number = value;
}

static inline void
vlog_event_set_known(VlogEvent *event, VlogField field, gint64 value)
{
    if (vlog_known(value))
        vlog_event_set_number(event, field, value);
}

static inline void
vlog_event_set_text(VlogEvent *event, VlogField field, const char *text)
{
    event->present[field / 64] |= VLOG_BIT(field % 64);
    event->values[field].text = text;
}

static inline void
vlog_event_set_known_text(VlogEvent *event, VlogField field, const char *text)
{
    if (text != NULL)
        vlog_event_set_text(event, field, text);
}

static inline void
vlog_event_unset(VlogEvent *event, VlogField field)
{
    event->present[field / 64] &= ~VLOG_BIT(field % 64);
}

static inline gboolean
vlog_flag_in(guint64 flags, VlogFlag flag)
{
    return (flags & VLOG_BIT(flag)) != 0;
}

static inline gboolean
vlog_event_is(const VlogEvent *event, VlogFlag flag)
{
    return vlog_flag_in(event->flags, flag);
}

static inline void
vlog_event_mark(VlogEvent *event, VlogFlag flag)
{
    event->flags |= VLOG_BIT(flag);
}

static inline gboolean
vlog_event_is_named(const VlogEvent *event, const char *name)
{
    return vlog_event_has(event, VLOG_FIELD_NAME) &&
           g_str_equal(event->values[VLOG_FIELD_NAME].text, name);
}

/* Loop entries and thunks stand beside a method's own body, and do not replace it. */
static inline gboolean
vlog_flags_are_extra_body(guint64 flags)
{
    return (flags & (VLOG_BIT(VLOG_FLAG_DLT) | VLOG_BIT(VLOG_FLAG_THUNK))) != 0;
}

/* Whether the JVM did the compiling itself, and did not get the code from a server or a cache. */
static inline gboolean
vlog_flags_are_local(guint64 flags)
{
    return (flags & (VLOG_BIT(VLOG_FLAG_REMOTE) | VLOG_BIT(VLOG_FLAG_AOT_LOAD))) == 0;
}

/* A success or a failure. */
static inline gboolean
vlog_event_is_attempt(const VlogEvent *event)
{
    return event->kind == VLOG_EVENT_COMPILE_END || event->kind == VLOG_EVENT_COMPILE_FAILURE;
}

/* Turns the event into a line that is of no use, keeping only its place in the input. */
void vlog_event_set_damaged(VlogEvent *event, const char *why);

/* The room that vlog_event_copy_into() needs, which is a multiple of an event's alignment. */
gsize vlog_event_copy_size(const VlogEvent *event);
/* Copies the event and its strings, without a reference to its source. */
VlogEvent *vlog_event_copy_into(gpointer room, const VlogEvent *event);

/* Time spent queued, or in earlier failed attempts. */
static inline gint64
vlog_event_wait_us(const VlogEvent *event)
{
    gint64 queued = vlog_event_number(event, VLOG_FIELD_QUEUE_TIME_US);
    gint64 duration = vlog_event_number(event, VLOG_FIELD_DURATION_US);

    return vlog_known(queued) && vlog_known(duration) ? MAX(queued - duration, 0) : VLOG_UNKNOWN;
}

/* Why an attempt failed, "unknown" if the log lost that; NULL for any other event. */
const char *vlog_event_failure(const VlogEvent *event);

static inline gboolean
vlog_event_ends_startup(const VlogEvent *event)
{
    return vlog_event_is(event, VLOG_FLAG_ENDS_STARTUP);
}

/* When an attempt began, as far as the log tells. */
gint64 vlog_event_start_us(const VlogEvent *event);

/* A few words for an event that is worth a mark on a time axis; NULL for any other. */
const char *vlog_event_milestone(const VlogEvent *event);

/* The byte at the event's METHOD_ID in an array that grows, with zeros, to hold it. */
static inline guint8 *
vlog_byte_for_method(GByteArray *bytes, const VlogEvent *event)
{
    guint id = (guint)event->values[VLOG_FIELD_METHOD_ID].number;

    if (G_UNLIKELY(id >= bytes->len)) {
        guint old_length = bytes->len;
        g_byte_array_set_size(bytes, id + id / 2 + 1024);
        memset(bytes->data + old_length, 0, bytes->len - old_length);
    }
    return &bytes->data[id];
}

static inline void
vlog_counters_describe(VlogCounters counters, VlogEvent *event)
{
    vlog_event_set_known(event, VLOG_FIELD_COMPILED, counters.compiled);
    vlog_event_set_known(event, VLOG_FIELD_FAILED, counters.failed);
    vlog_event_set_known(event, VLOG_FIELD_TOTAL_US, counters.total_us);
}
