#pragma once

#include "analyses/comptime/comp-stats-private.h"
#include "render/terminal-private.h"
#include "vms/openj9-private.h"
#include <vlog/vlog-timeline.h>

void vlog_comptime_text(VlogText *text, VlogCompStats *stats);
void vlog_comptime_text_across(VlogText *text, VlogCompStats *const *logs, guint n_logs);
void vlog_comptime_prometheus(GString *out, VlogCompStats *stats);
void vlog_timeline_text(VlogText *text, const VlogTable *timeline, const VlogVm *vm);

/* One figure over several logs: `count` is the number of logs that have it. */
VlogDurations vlog_stat_across(VlogCompStats *const *logs, guint n_logs, VlogStat stat);

/* Appends the script's rows in its order, then the levels it doesn't know under their own names. */
void vlog_script_append_levels(GString *out, const VlogCompStats *stats, const VlogScriptRow *rows,
                               void (*append)(GString *out, const char *label,
                                              VlogDurations times));

/* The prefixes of the columns that each level has. */
#define VLOG_LEVEL_COUNT_PREFIX "count:"
#define VLOG_LEVEL_TIME_PREFIX "total_us:"
