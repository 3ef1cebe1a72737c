#pragma once

#include <vlog/vlog-comp-stats.h>

#include "analyses/common/durations-private.h"
#include "analyses/comptime/slowest-private.h"
#include "core/analysis-private.h"
#include "core/name-table-private.h"
#include "vms/vm-private.h"

#define VLOG_N_STATS (VLOG_STAT_WARM_99_US + 1)

/* A level, or a failure reason. */
typedef struct {
    const char *name;
    VlogDurations durations;
    gint64 code_bytes;
    GArray *times; /* levels only */
} VlogStatRow;

#define VLOG_RECENT_LEVELS 31

struct VlogCompStats {
    VlogAnalysis base;
    gint64 values[VLOG_N_STATS];  /* those that are not derived from the rows */
    gint64 recompilations[128];   /* by letter */
    const VlogVm *recompiling_vm; /* whose letters those are */
    VlogNameTable levels;
    VlogNameTable failures;
    VlogNameTable traps;    /* by reason */
    GArray *top_tier_times; /* when each such compile ended */
    VlogSlowest slowest;
    VlogEvent *slowest_success;
    GPtrArray *sources;
    VlogPercentiles percentiles; /* cached, for this many timed compiles: */
    gint64 percentiles_of;

    VlogStatRow *recent_levels[VLOG_RECENT_LEVELS]; /* spares most look-ups */
    GPtrArray *logs; /* the statistics that were merged into these, which the reports show apart */
};

/* The key, title and type of each figure. */
const VlogColumn *vlog_stat_get_column(VlogStat stat);
/* In that JVM's words. */
const char *vlog_stat_get_title(VlogStat stat, const VlogVm *vm);

/* Like vlog_comp_stats_get_int(), but with the library's marks for unknown and overflowed. */
gint64 vlog_comp_stats_value(VlogCompStats *stats, VlogStat stat);
/* The sum over the logs that have the JVM's own counters. */
VlogCounters vlog_comp_stats_since_start(const VlogCompStats *stats);
gboolean vlog_comp_stats_is_warming(VlogCompStats *stats);
VlogDurations vlog_stat_rows_sum(const VlogNameTable *rows);

/* Appends the sum of all levels to a table of levels. */
void vlog_comp_stats_add_total_row(VlogCompStats *stats, VlogTable *levels);

/* Returns FALSE if one is NULL, as it can be from another language. */
gboolean vlog_comp_stats_finish_all(VlogCompStats *const *logs, guint n_logs);
VlogCompStats *vlog_comp_stats_pool(VlogCompStats *const *logs, guint n_logs);

/* The same statistics, with those that were merged from several taken apart again. */
GPtrArray *vlog_comp_stats_list_logs(VlogCompStats *const *logs, guint n_logs);
/* Of the first log. */
const VlogVm *vlog_comp_stats_get_vm(const VlogCompStats *stats);
gboolean vlog_comp_stats_has_one_vm(const VlogCompStats *stats);
/* Whether any of the logs does; without a log there is nothing to be unknown. */
gboolean vlog_comp_stats_shows(const VlogCompStats *stats, VlogShows what);
VlogTable *vlog_comp_stats_list_traps(VlogCompStats *stats);
const char *vlog_comp_stats_get_path(const VlogCompStats *stats);
/* The path, with the stream if there is one. */
const char *vlog_comp_stats_get_title(const VlogCompStats *stats);
gint64 vlog_comp_stats_count_lines(const VlogCompStats *stats, VlogLineCount which);
