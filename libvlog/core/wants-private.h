/* What is asked of a log, so that a format can leave the rest unread. */
#pragma once

#include "core/event-private.h"

#define VLOG_ATTEMPT_KINDS (VLOG_BIT(VLOG_EVENT_COMPILE_END) | VLOG_BIT(VLOG_EVENT_COMPILE_FAILURE))
#define VLOG_DEOPTIMIZATION_KINDS                                                                  \
    (VLOG_BIT(VLOG_EVENT_INVALIDATED) | VLOG_BIT(VLOG_EVENT_TRAP) |                                \
     VLOG_BIT(VLOG_EVENT_NOT_COMPILABLE))
/* All that happens to a method. */
#define VLOG_METHOD_KINDS                                                                          \
    (VLOG_ATTEMPT_KINDS | VLOG_BIT(VLOG_EVENT_COMPILE_START) |                                     \
     VLOG_BIT(VLOG_EVENT_COMPILE_EXCLUDED) | VLOG_BIT(VLOG_EVENT_INTERPRETED) |                    \
     VLOG_DEOPTIMIZATION_KINDS)
#define VLOG_ALL_BUT_INLINING (~VLOG_TREE_KINDS)
/* The figures that most analyses have no use for. */
#define VLOG_OPTIONAL_FIELDS                                                                       \
    (VLOG_BIT(VLOG_FIELD_QUEUE_FIRST_COMPILES) | VLOG_BIT(VLOG_FIELD_QUEUE_WEIGHT) |               \
     VLOG_BIT(VLOG_FIELD_CPU_LOAD_PERCENT) | VLOG_BIT(VLOG_FIELD_CPU_MEAN_PERCENT))

/* Among the fields, this asks for the calls that were not inlined, where the JVM gives a reason. */
#define VLOG_WANTS_REFUSALS VLOG_BIT(VLOG_FIELD_REASON)

/* Each set is bits. */
typedef struct {
    guint64 contents; /* of VlogContent */
    guint64 kinds;
    guint64 fields; /* of VLOG_OPTIONAL_FIELDS; a format gives all others, and may give these */
    /* An inlining tree is of use only if a name in it holds this; NULL if any is. */
    const char *inlining_filter;
} VlogWants;

#define VLOG_WANTS_ALL ((VlogWants){G_MAXUINT64, G_MAXUINT64, G_MAXUINT64, NULL})

static inline gboolean
vlog_wants_kind(const VlogWants *wants, VlogEventKind kind)
{
    return (wants->kinds & VLOG_BIT(kind)) != 0;
}

static inline gboolean
vlog_wants_field(const VlogWants *wants, VlogField field)
{
    return field >= 64 || !(VLOG_OPTIONAL_FIELDS & VLOG_BIT(field)) ||
           (wants->fields & VLOG_BIT(field)) != 0;
}
