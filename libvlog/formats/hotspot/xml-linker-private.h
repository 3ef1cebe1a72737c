/* The state that crosses the tags of LogCompilation. */
#pragma once

#include "formats/held-events-private.h"
#include "formats/hotspot/xml-compiles-private.h"

/* All that a new JVM starts afresh. */
typedef struct {
    gint64 process;
    gint64 thread;
    gboolean thread_is_c1;
    Tag section;            /* that the next text belongs to */
    const char *vm_release; /* up to JDK 8, where that is not the JDK's */
    gboolean has_header;
    gboolean has_tty;
    gboolean tty_is_done;
    gboolean has_tasks;
    gboolean is_in_fragment;
    gboolean has_ended;
    gboolean has_changed_call_site;
    gboolean follows_changed_call_site; /* the JVM does not count the code that this costs */
    gboolean has_returned; /* from main. After System.exit() the log ends as after a crash */
    gint64 done_line;
    gboolean has_told_exit;
    gint64 arguments_line; /* 0 unless they are yet to be passed on */
    Compilation *task;     /* being read */
} Run;

typedef struct {
    VlogSource *source;
    guint64 tree_kinds; /* those that are wanted */
    gint64 run_number;
    Run run;
    gint64 offset_us; /* from this run's clock to log time */
    gint64 latest_us;
    Compilations compilations;
    TaskTree *tree;
    GString *arguments;

    /* What the running JVM wrote is merged by time with the steps of its compilations. */
    VlogHeldEvents held;
    VlogEvent oldest; /* of those, if its kind says so */
    GArray *steps;
    guint n_steps_released;
    gboolean is_releasing;
    VlogEvent trap; /* whose frames are being read, if its kind says so */
    gboolean trap_has_root;
} Linker;

static inline void
begin_event(VlogEvent *event, VlogEventKind kind, gint64 line, gint64 stamp)
{
    vlog_event_reset(event);
    event->kind = kind;
    event->line_text = "";
    event->name_key = event->name_length = 0;
    vlog_event_set_number(event, VLOG_FIELD_LINE, line);
    vlog_event_set_known(event, VLOG_FIELD_TIME_US, stamp);
}

/* Gives the event its run, and log times for the JVM's. */
static inline VlogEvent *
place(Linker *linker, VlogEvent *event)
{
    static const VlogField times[] = {VLOG_FIELD_TIME_US, VLOG_FIELD_START_TIME_US};

    for (gsize i = 0; i < G_N_ELEMENTS(times); i++) {
        if (vlog_event_has(event, times[i]))
            event->values[times[i]].number += linker->offset_us;
    }
    linker->latest_us = vlog_max(linker->latest_us, vlog_event_number(event, VLOG_FIELD_TIME_US));
    vlog_event_set_number(event, VLOG_FIELD_RUN, linker->run_number);
    return event;
}

static inline const char *
keep(Linker *linker, const char *text)
{
    return text != NULL ? g_string_chunk_insert_const(linker->compilations.texts, text) : NULL;
}

/* xml-release.c */
gboolean vlog_xml_has_end(const Run *run, const Compilation *compilation);
void vlog_xml_begin_release(Linker *linker, gboolean has_all_tasks);
gboolean vlog_xml_release(Linker *linker, VlogBatch *batch);

/* xml-tty.c */
void vlog_xml_end_trap(Linker *linker);
void vlog_xml_add_frame(Linker *linker, const Element *frame);
void vlog_xml_link_running(Linker *linker, const Element *element, gint64 line);

/* xml-header.c */
void vlog_xml_end_arguments(Linker *linker, VlogLineBatch *batch);
void vlog_xml_link_text(Linker *linker, VlogEvent *event, VlogLineBatch *batch);
