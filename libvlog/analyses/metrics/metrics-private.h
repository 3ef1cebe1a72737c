#pragma once

#include "analyses/metrics/scope-private.h"
#include "core/analysis-private.h"
#include "core/name-table-private.h"

/* A scope keeps its readings in order, which is cheap only up to a point. */
#define VLOG_MAX_METRICS 50000

/* Where a root came from decides what can be made of it. */
typedef enum {
    VLOG_ROOT_SUMS,         /* a Name dump, or one without scopes */
    VLOG_ROOT_GLOBAL,       /* a Complete or a Partial dump */
    VLOG_ROOT_THREAD,       /* read from a log, and so already as the Thread summary shows it */
    VLOG_ROOT_FILLED_THREAD /* by a program */
} VlogRootKind;

typedef struct {
    VlogScope *scope;
    VlogRootKind kind;
} VlogRoot;

struct VlogMetrics {
    VlogAnalysis base;
    VlogNameTable metrics;
    const char *ambiguous_metric; /* one that was given two units */
    gboolean has_too_many;
    GArray *roots;      /* of VlogRoot */
    VlogScope *methods; /* a child for each method that has records of its own */
    VlogScoping scoping;

    /* While reading events. */
    guint dump_serial;
    gboolean dump_has_tree;
    VlogNameTable namesakes;
    VlogScope *open[VLOG_MAX_DEPTH + 1];
    VlogScope *sums;
    VlogScope *global; /* of this dump */
    GString *name;
};

/* The threads of one name. The nth of them in each dump is taken for the same thread. */
typedef struct {
    const char *name;
    GPtrArray *threads;
    guint used_in_dump;
    guint dump_serial;
} VlogInstances;
