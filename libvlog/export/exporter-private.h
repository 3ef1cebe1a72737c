#pragma once

#include <vlog/vlog-exporter.h>

#include "analyses/doctor/doctor-private.h"
#include "core/analysis-private.h"
#include "core/name-table-private.h"
#include "render/json-private.h"
#include "vms/vm-private.h"

#define VLOG_TRACE_COUNTERS 4

typedef struct VlogRowWriter VlogRowWriter;

struct VlogExporter {
    VlogAnalysis base;
    VlogExportFormat format;
    VlogWriteFunc write;
    gpointer user_data;
    GDestroyNotify destroy; /* of user_data; may be NULL */
    guint64 kinds;          /* 0 until some are chosen */
    GString *out;
    GString *scratch;
    VlogJson json;
    VlogRowWriter *rows;

    /* A trace has a process for each run, and a track for each of its threads. */
    gboolean has_process; /* for the current run */
    gint64 process;
    GHashTable *processes; /* their numbers, by name */
    int n_processes;
    GHashTable *tracks;
    GArray *runs;       /* where each process begins */
    VlogDoctor *doctor; /* for the findings; NULL unless it is a trace of all kinds of event */
    gint64 counters[VLOG_TRACE_COUNTERS];

    VlogNameTable stacks;
    GHashTable *compiled_rows; /* of the current Wonka dump */
    gboolean has_tree;         /* the current Graal dump does */

    GTree *symbols; /* for perf: the live code ranges, by address */
    guint64 n_symbols;
};

static inline gboolean
vlog_exporter_takes(const VlogExporter *exporter, const VlogEvent *event)
{
    return exporter->kinds == 0 || (exporter->kinds & VLOG_BIT(event->kind)) != 0;
}

VlogRowWriter *vlog_row_writer_new(void);
void vlog_row_writer_free(VlogRowWriter *rows);
void vlog_rows_write_csv_header(GString *out);
/* As JSON lines or CSV. */
void vlog_rows_write(VlogExporter *exporter, VlogEvents events, guint n_events);

void vlog_trace_begin(VlogExporter *exporter);
void vlog_trace_add(VlogExporter *exporter, const VlogEvent *event);
void vlog_trace_end(VlogExporter *exporter);
void vlog_trace_clear(VlogExporter *exporter);

typedef struct {
    const char *name;
    gint64 total_us;
} VlogStack;

void vlog_folded_add(VlogExporter *exporter, const VlogEvent *event);

GTree *vlog_perf_map_new(void);
void vlog_perf_map_add(VlogExporter *exporter, const VlogEvent *event);
/* Moves the live ranges to the output, in log order. */
void vlog_perf_map_write(VlogExporter *exporter);
