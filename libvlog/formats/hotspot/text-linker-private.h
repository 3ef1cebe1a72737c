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

/* A clock beyond this tells the date. */
#define MAX_UPTIME_US G_GINT64_CONSTANT(100000000000000)

/* Where the text stands in a crash report, a dump or the answer to a command. */
typedef struct {
    gboolean is_in_body;
    gboolean is_in_queue;
    gboolean has_crash;
    gboolean has_state;
    gboolean has_warning; /* so that the state is part of the JVM's console output */
    gboolean has_frame;
    gboolean has_nearby_code;
    gboolean has_thread;
    gboolean awaits_task;
    gboolean awaits_frame;
    gint64 n_queued;
    gint64 n_heaps;
    gint64 heap_bytes;
    gint64 free_heap_bytes;
    gint64 thread_cpu_us;
    gint64 thread_age_us;
} Report;

/* All that a new JVM starts afresh. */
typedef struct {
    VlogShows shows;
    gint64 highest_id;
    gint64 clock_us; /* as logged */
    gint64 first_date_us;
    gint64 first_thread;
    gboolean has_threads; /* so a lone number among the decorators is no process id */
    gboolean is_untiered;
    gboolean mixes_calls; /* of two C1 threads */
    Report report;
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
    GStringChunk *callers;  /* of the calls that have no compile */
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

static inline void
set_time(Linker *linker, VlogEvent *event)
{
    Run *run = &linker->run;
    gint64 time_us = vlog_event_number(event, VLOG_FIELD_TIME_US);

    if (!vlog_known(time_us)) {
        vlog_event_set_known(event, VLOG_FIELD_TIME_US, linker->latest_us);
        event->flags |= (guint64)vlog_known(linker->latest_us) << VLOG_FLAG_TIME_ESTIMATED;
        return;
    }
    /* Inlining lines are read only when they are wanted, so no other time may depend on them. */
    gboolean moves_clock = !(VLOG_BIT(event->kind) & VLOG_CALL_KINDS);

    if (G_LIKELY(moves_clock))
        run->clock_us = MAX(run->clock_us, time_us);
    if (time_us > MAX_UPTIME_US) {
        run->first_date_us = run->first_date_us != 0 ? run->first_date_us : time_us;
        time_us = MAX(time_us - run->first_date_us, 0);
    }
    time_us = MIN(time_us + linker->offset_us, VLOG_MAX_TIME_US);
    if (G_LIKELY(moves_clock))
        linker->latest_us = MAX(linker->latest_us, time_us);
    vlog_event_set_number(event, VLOG_FIELD_TIME_US, time_us);
}

/* Overloads differ only in their size. */
static inline guint32
identify(Linker *linker, VlogEvent *event)
{
    guint32 id = vlog_method_ids_get(&linker->ids, event->name_key,
                                     vlog_event_number(event, VLOG_FIELD_BYTECODE_BYTES));

    if (id == linker->names->len) {
        const char *text = event->values[VLOG_FIELD_METHOD].text;
        GStringChunk *shared = linker->source->shared_names;
        Name name = {shared != NULL
                         ? g_string_chunk_insert_const(shared, text)
                         : vlog_arena_copy(&linker->name_bytes, text, event->name_length),
                     event->name_length};

        g_array_append_val(linker->names, name);
    }
    vlog_event_set_number(event, VLOG_FIELD_METHOD_ID, id);
    return id;
}

/* text-reports.c. Returns FALSE if the line is of no further use. */
gboolean vlog_text_reports_link(Linker *linker, VlogEvent *event);

/* text-trees.c */
/* Whether the log has shown by now that a lone number among its decorators is the thread. */
gboolean vlog_text_has_threads(Linker *linker, const VlogEvent *event);
void vlog_text_trees_begin(Linker *linker, const VlogEvent *start);
void vlog_text_trees_add_call(Linker *linker, VlogEvent *call);
