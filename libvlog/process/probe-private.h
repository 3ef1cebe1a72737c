#pragma once

#include <vlog/vlog-probe.h>

#include "process/process-private.h"

#define VLOG_PID_PREFIX "pid "

/* What was read of a JVM at one time. */
typedef struct {
    VlogPerfData data;
    gboolean has_data;
    gint64 compiler_cpu_us;
    gint64 taken_us; /* by the monotonic clock; 0 if it was not taken */
} VlogProcessReading;

typedef struct {
    VlogProcess process;
    char *name;
    GError *error;       /* why it cannot be read, now or ever again */
    gboolean was_told;   /* that error */
    GPtrArray *warnings; /* that were told */
    VlogProcessReading before;
    VlogWatch watch;
    gboolean is_attached;
    VlogSource *source; /* during a look */
} VlogTarget;

struct VlogProbe {
    GArray *targets;
    gboolean attaches;
    gint64 watch_us;
};
