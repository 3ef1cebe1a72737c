#pragma once

#include <vlog/vlog-reader.h>

#define VLOG_MAX_THREADS 16

/* The part of the input whose events are delivered. */
typedef struct {
    VlogPhase phase;
    gint64 from_us;
    gint64 to_us;
    gint64 first_line;
    gint64 last_line;
} VlogWindow;

struct VlogOptions {
    guint threads;
    gsize chunk_size;
    char *encoding;
    gboolean follow;
    guint64 formats; /* as bits; 0 for all */
    guint64 kinds;   /* likewise */
    VlogWindow window;
};

extern const VlogOptions vlog_default_options;
