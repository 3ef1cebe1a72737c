/* hsperfdata: the counters that a HotSpot JVM keeps in a file. */
#pragma once

#include "formats/format-private.h"

/* The JVM allows no more. */
#define VLOG_MAX_PERF_DATA_BYTES (2 * VLOG_MIB)

typedef struct {
    VlogCounters counters;
    gint64 uptime_us;
    gboolean has_started;
    gboolean allows_attach;
    char *version; /* may be NULL */
    char *options; /* those that a result may hold; NULL if the file lacks them */
} VlogPerfData;

/* Returns FALSE if the bytes are not a whole such file. Clear it anyway. */
gboolean vlog_perf_data_parse(VlogPerfData *data, const guint8 *bytes, gsize size);
void vlog_perf_data_clear(VlogPerfData *data);
/* Fills in up to three events, which borrow its texts, and returns how many. */
guint vlog_perf_data_describe(const VlogPerfData *data, VlogEvent events[3]);
