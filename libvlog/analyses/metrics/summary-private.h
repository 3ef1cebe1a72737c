#pragma once

#include <vlog/vlog-summary.h>

#include "analyses/common/regex-private.h"
#include "analyses/metrics/metrics-private.h"
#include "render/figure-private.h"

typedef struct {
    char *name;
    gint64 value;
} VlogRanked;

struct VlogSummary {
    gint extra_refs; /* see gobject/boxed.c */
    VlogSummaryKind kind;
    VlogRegex *thread_filter;
    VlogRegex *metric_filter;
    gboolean show_zeros;
    gboolean inclusive;
    guint depth;
    gboolean is_ranking;
    guint top;

    /* The result. Metrics are numbered in name order here, so readings come in that order. */
    VlogNameTable metrics;
    GPtrArray *roots;
    char *warning;
    GArray *ranking; /* of VlogRanked, by the only metric */
    gboolean ranks_methods;
};

/* The most detailed summary that the tree yields. */
VlogSummaryKind vlog_metrics_get_fullest(const VlogMetrics *metrics);
const char *vlog_summary_kind_get_name(VlogSummaryKind kind);

/* The readings that a scope of the result shows, by the rule for zeros. */
GArray *vlog_summary_list_shown(const VlogSummary *summary, const VlogScope *scope);

/* Calls `visit` for each scope from `scope` down, parents first, with the names joined by dots. */
typedef void (*VlogScopeVisitor)(gpointer data, const VlogScope *scope, const char *path);
void vlog_scope_visit(const VlogScope *scope, VlogScopeVisitor visit, gpointer data);

/* A ranking, for people. */
VlogTable *vlog_summary_list_ranking(const VlogSummary *summary);
