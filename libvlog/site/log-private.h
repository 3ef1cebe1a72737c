/* What the overview of one JIT log is made from. */
#pragma once

#include <vlog/vlog-groups.h>
#include <vlog/vlog-timeline.h>

#include "analyses/common/deoptimizations-private.h"
#include "analyses/comptime/comp-stats-private.h"
#include "site/thread-lanes-private.h"

#define VLOG_MAX_MILESTONES 24
/* The slowest attempts that the single file lists. */
#define VLOG_FEW_COMPILES 5000

typedef struct {
    const char *label;
    gint64 time_us;
} VlogMilestone;

typedef struct {
    const char *name;
    char *text;
} VlogFact;

/* An attempt, for the list under the timeline. */
typedef struct {
    const char *method;
    const char *level;
    const char *result; /* the failure, or one of the two below */
    gint64 line;
    gint64 start_us;
    gint64 duration_us;
    gint32 code_bytes; /* these two are negative if unknown */
    gint32 thread;
} VlogCompile;

#define VLOG_RESULT_OK "ok"
#define VLOG_RESULT_NO_END "never ended"

typedef struct {
    VlogSource *source;
    VlogCompStats *stats;
    VlogTimeline *timeline; /* when the log ends, these two give way to their tables */
    VlogGroups *classes;
    VlogTable *buckets;
    VlogTable *class_times;
    VlogLanes lanes;
    VlogSeries cache_free_bytes;
    VlogSeries deoptimizations;
    VlogDeoptimizations deoptimized;
    GStringChunk *words; /* of those */
    VlogNameTable facts; /* of the first JVM */
    gint64 runs;
    VlogMilestone milestones[VLOG_MAX_MILESTONES];
    guint n_milestones;
    guint first_finding; /* among the site's */
    guint n_findings;

    /* The catalog fills this, unless the log keeps just its slowest attempts. */
    GArray *compiles;
    gboolean keeps_slowest;
    gboolean has_left_out;
    GStringChunk *texts; /* of those */

    /* Set when the pages are written. */
    char *name;
    const char *page;
} VlogSiteLog;

VlogSiteLog *vlog_site_log_new(VlogSource *source, gboolean keeps_slowest);
void vlog_site_log_free(VlogSiteLog *log);
void vlog_site_log_add(VlogSiteLog *log, const VlogEvent *event);
void vlog_site_log_end(VlogSiteLog *log);
/* Empties its list of compiles, and makes room for them all. */
void vlog_site_log_expect_compiles(VlogSiteLog *log);
/* Frees what only its own overview would show. */
void vlog_site_log_shrink(VlogSiteLog *log);

static inline gint32
vlog_narrow(gint64 number)
{
    return number >= 0 && number <= G_MAXINT32 ? (gint32)number : -1;
}

static inline gint64
vlog_widen(gint32 number)
{
    return number >= 0 ? number : VLOG_UNKNOWN;
}
