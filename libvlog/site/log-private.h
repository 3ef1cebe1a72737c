/* What the overview of one JIT log is made from. */
#pragma once

#include <vlog/vlog-groups.h>

#include "analyses/common/deoptimizations-private.h"
#include "analyses/common/open-compiles-private.h"
#include "analyses/comptime/comp-stats-private.h"
#include "site/tracks-private.h"

/* The slowest attempts that the single file lists. */
#define VLOG_FEW_COMPILES 5000

typedef struct {
    const char *name;
    char *text;
} VlogFact;

/* An attempt, for the list under the timeline. */
typedef struct {
    const char *method;
    const char *level;
    const char *result; /* the failure, VLOG_RESULT_OK or VLOG_RESULT_UNFINISHED */
    const char *origin; /* as vlog_compile_origin() */
    gint64 line;
    gint64 start_us;
    gint64 duration_us; /* of an unfinished one: until the end of its run */
    gint32 code_bytes;  /* these two are negative if unknown */
    gint32 thread;
} VlogCompile;

#define VLOG_RESULT_OK "ok"
#define VLOG_ORIGIN_LOCAL "local"

/* "local", "remote", or NULL for code from the shared class cache. */
const char *vlog_compile_origin(guint64 flags);

typedef struct {
    VlogSource *source;
    VlogCompStats *stats;
    VlogGroups *classes; /* gives way to its table when the log ends */
    VlogTable *class_times;
    VlogTracks tracks;
    GArray *open; /* the compiles that are under way */
    gint64 attempts;
    GArray *unfinished; /* of VlogCompile */
    gboolean is_client; /* of a JITServer */
    VlogDeoptimizations deoptimized;
    GStringChunk *words; /* of those */
    VlogNameTable facts; /* of the first JVM */
    gint64 runs;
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
void vlog_site_log_end_run(VlogSiteLog *log);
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
