/* The state that crosses the lines of a text log. */
#pragma once

#include "formats/held-events-private.h"
#include "formats/hotspot/text-private.h"
#include "formats/method-ids-private.h"

/* text-compiles.c: the compiles of a run, by id. */
typedef struct {
    guint32 method_id;
    guint32 ordinal; /* among the log's compiles */
    guint8 is_used;
    guint8 is_from_xlog; /* of its latest line */
    guint8 is_discarded; /* it failed, or was invalidated */
} Compile;

typedef struct {
    GHashTable *pages;
    struct CompilePage *recent[127]; /* spares most look-ups */
} Compiles;

void vlog_text_compiles_init(Compiles *compiles);
void vlog_text_compiles_clear(Compiles *compiles);
/* The event's compile, or NULL. */
Compile *vlog_text_compiles_find(Compiles *compiles, const VlogEvent *event);
/* The place for it, to be filled in. The event must have a compile id. */
Compile *vlog_text_compiles_add(Compiles *compiles, const VlogEvent *event);
/* Forgets compiles from before `ordinal` whose code is gone. */
void vlog_text_compiles_prune(Compiles *compiles, guint32 ordinal);

/* JDK 7 numbers OSR compiles apart. */
static inline gint64
key_of_compile(const VlogEvent *event)
{
    return event->values[VLOG_FIELD_COMPILE_ID].number | (gint64)vlog_event_is(event, VLOG_FLAG_DLT)
                                                             << 32;
}

/* All that a new JVM starts afresh. */
typedef struct {
    VlogShows shows;
    gint64 highest_id;
    gint64 clock_us; /* as logged */
    gint64 first_date_us;
    gint64 first_thread;
    gboolean has_threads; /* so a lone number among the decorators is no process id */
    gboolean is_untiered;
    gboolean has_crash;
    gboolean is_in_report;
    gboolean awaits_task;
    gint64 site_bci; /* of the latest call, for a further callee on its line */
    gint64 site_depth;
} Run;

typedef struct {
    const char *text;
    gsize length;
} Name;

typedef struct {
    VlogSource *source;
    VlogWants wants;
    gint64 run_number;
    Run run;
    gint64 offset_us; /* from this run's clock to log time */
    gint64 latest_us;

    VlogHeldEvents held;
    guint64 n_due;                 /* events that have waited long enough, since the log's start */
    guint64 n_at_tick;             /* events that were held at the last tick */
    guint32 n_compiles;            /* held so far */
    guint32 n_released;            /* likewise, of compiles */
    GHashTable *outcomes;          /* what later lines said of the compiles that are held */
    guint8 may_have_outcome[1024]; /* by compile id; spares most look-ups */

    Compiles compiles;
    GHashTable *trees;      /* the inlining tree that each thread is printing */
    GHashTable *exclusions; /* the names whose second line is to come */
    VlogMethodIds ids;
    GArray *names; /* by method id */
    VlogArena name_bytes;
    gint64 late_failures;
    gint64 unexplained_runs;
} Linker;

/* A method's name is put back when the event is released. */
static inline void
hold(Linker *linker, VlogEvent *event)
{
    event->flags &= ~VLOG_SCANNER_FLAGS;
    if (vlog_event_has(event, VLOG_FIELD_METHOD_ID))
        vlog_event_unset(event, VLOG_FIELD_METHOD);
    vlog_held_events_push(&linker->held, event);
}

/* text-trees.c */
/* Whether the log has shown by now that a lone number among its decorators is the thread. */
gboolean vlog_text_has_threads(Linker *linker, const VlogEvent *event);
void vlog_text_trees_begin(Linker *linker, const VlogEvent *start);
void vlog_text_trees_add_call(Linker *linker, VlogEvent *call);
