/* The compiles that are under way. The reader pairs starts with ends; this keeps each start until
 * an end cites its line. */
#pragma once

#include "core/event-private.h"

typedef struct {
    gint64 line; /* unknown in a free slot */
    gint64 time_us;
    gint64 thread;
    guint64 flags;
    GString *method;
    GString *level;
} VlogOpenCompile;

/* An array of VlogOpenCompile, with a slot for each thread. */
GArray *vlog_open_compiles_new(void);
/* Takes any event. */
void vlog_open_compiles_add(GArray *compiles, const VlogEvent *event);
/* The VlogOpenCompile that are in use, oldest first. */
GPtrArray *vlog_open_compiles_list(const GArray *compiles);
