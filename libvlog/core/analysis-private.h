/* The interface through which every analysis gets its events. */
#pragma once

#include <vlog/vlog-feed.h>

#include "core/wants-private.h"

typedef const VlogEvent *const *VlogEvents;

/* Only `want` and `free` are required. */
typedef struct {
    VlogWants (*want)(gpointer self);
    GDestroyNotify free;

    /* In file order. The base's source and run say which run it is. */
    void (*begin_run)(gpointer self);
    void (*add)(gpointer self, const VlogEvent *event);
    void (*end_run)(gpointer self);
    /* After a log's last run, and for a log without events too. */
    void (*end_log)(gpointer self, VlogSource *source);

    /* An empty analysis with the same settings. */
    gpointer (*new_like)(gpointer self);
    /* Adds an analysis of later logs, and frees it. Without this, logs are fed one at a time. */
    void (*merge)(gpointer self, gpointer later);
    /* A finished analysis with the results so far, of a log that goes on. */
    gpointer (*snapshot)(gpointer self, VlogSource *source);

    /* The work that needs no earlier event, which any thread can do into a part of its own. */
    void (*sum)(gpointer part, VlogEvents events, guint n_events);
    /* Moves what a part has summed into the whole. Called in file order. */
    void (*take_sums)(gpointer self, gpointer part);
} VlogAnalysisClass;

/* The first member of every analysis. */
struct VlogAnalysis {
    gint extra_refs; /* see gobject/boxed.c */
    const VlogAnalysisClass *class;
    VlogSource *source;        /* of the current or the last log */
    VlogClassPath *class_path; /* of the latest log that had one */
    GPtrArray *problems;       /* what the feed said of its paths, for a page to repeat; or NULL */
    VlogWants wants;           /* as of that log's start */
    gint64 run;                /* 0 between runs */
    gint64 latest_us;          /* the run's latest time; kept only for an analysis that has `add` */
    gboolean is_in_log;
    VlogShows shows; /* of all logs that have ended */
    /* The events of an input's JVMs alternate, so each but the first has an analysis of its own,
     * at its source's index. They are merged into this one when the input ends. */
    GPtrArray *parts;
    VlogSource *input; /* any source of that input */
};

void vlog_analysis_clear(VlogAnalysis *analysis);
void vlog_analysis_note_problem(VlogAnalysis *analysis, const char *message);

/* The events are of one source. This does the part of the work that must be in file order. */
void vlog_analysis_add_in_order(VlogAnalysis *analysis, VlogEvents events, guint n_events);
/* This does all of the work. */
void vlog_analysis_add(VlogAnalysis *analysis, VlogEvents events, guint n_events);

/* For an analysis within another, which has already routed the event to its JVM. */
void vlog_analysis_pass_on(gpointer inner, const VlogEvent *event);

/* Ends the current input, if any. */
void vlog_analysis_finish(VlogAnalysis *analysis);
/* The same, for an input whose logs may have had no events. */
void vlog_analysis_end_input(VlogAnalysis *analysis, VlogSource *first);
/* The results so far, of all logs of an input that goes on. */
VlogAnalysis *vlog_analysis_snapshot(VlogAnalysis *analysis, VlogSource *first);
