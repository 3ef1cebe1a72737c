/* What undid compiles: traps, invalidations, and make_not_compilable notices. */
#pragma once

#include "classes/class-path-private.h"
#include "core/event-private.h"

/* Events of one kind, in one method, at one site, for one reason. Texts may be NULL. */
typedef struct {
    /* What they share. */
    const char *method; /* whose compiled code it was */
    const char *trap_method;
    const char *reason;
    const char *action; /* these three only in a list by body */
    const char *level;
    gint64 compile_id;
    gint64 bci;
    gint64 kind;

    gint64 count;
    gint64 line; /* of the first */
    gint64 source_line;
    gint64 first_us;
    gint64 last_us;
} VlogDeoptimization;

/* All zeros is empty. */
typedef struct {
    GPtrArray *rows; /* in the order that they began */
    GHashTable *index;
} VlogDeoptimizations;

/* Texts are interned in `words`, which may be NULL if the event's own are interned already. */
VlogDeoptimization *vlog_deoptimizations_add(VlogDeoptimizations *list, const VlogEvent *event,
                                             gboolean by_body, GStringChunk *words);
VlogPlace vlog_deoptimization_find_place(const VlogDeoptimization *row, VlogClassPath *class_path);
void vlog_deoptimizations_clear(VlogDeoptimizations *list);
