#pragma once

#include <vlog/vlog-exporter.h>

#include "analysis/named-private.h"
#include "core/event-private.h"
#include "output/json-private.h"

#define VLOG_TRACE_COUNTERS 4

struct VlogExporter {
    VlogExportFormat format;
    VlogWriteFunc write;
    gpointer user_data;
    guint64 kinds; /* 0 until some are chosen */
    GString *out;
    GString *scratch;
    VlogJson json;
    gboolean has_rows;

    /* A trace has a process for each run, and a track for each of its threads. */
    VlogRunMark run;
    gint64 process;
    GHashTable *tracks;
    gint64 counters[VLOG_TRACE_COUNTERS];

    VlogNamed stacks;
};

void vlog_trace_begin(VlogExporter *exporter);
void vlog_trace_add(VlogExporter *exporter, const VlogEvent *event);
void vlog_trace_end(VlogExporter *exporter);

typedef struct {
    const char *name;
    gint64 total_us;
} VlogStack;

void vlog_folded_add(VlogExporter *exporter, const VlogEvent *event);
