/* When each compile thread was busy, and at which levels, in a fixed number of cells however long
 * the log is. */
#pragma once

#include "core/event-private.h"
#include "core/name-table-private.h"
#include "core/value-private.h"

#define VLOG_MAX_LANES 16 /* the last takes all further threads */
#define VLOG_LANE_CELLS 512

typedef struct {
    float busy_us;
    float longest_us; /* the largest part of one attempt, whose level the cell takes */
    const char *style;
} VlogLaneCell;

typedef struct {
    gint64 thread;
    double busy_until_us;
    VlogLaneCell cells[VLOG_LANE_CELLS];
} VlogLane;

/* The time that all threads spent at one level, or in failed attempts. */
typedef struct {
    const char *name;
    double busy_us[VLOG_LANE_CELLS];
} VlogLevelLane;

#define VLOG_FAILED_LANE "failed"

typedef struct {
    double origin_us;
    double cell_us;
    double end_us;
    guint n_lanes;
    gboolean has_more_threads;
    VlogLane *lanes;
    VlogNameTable levels;
} VlogLanes;

void vlog_lanes_init(VlogLanes *lanes);
void vlog_lanes_clear(VlogLanes *lanes);
void vlog_lanes_add(VlogLanes *lanes, const VlogEvent *event);

/* A figure over time, in a fixed number of cells however long the log is. */
#define VLOG_SERIES_CELLS 192

typedef struct {
    gint64 (*combine)(gint64 a, gint64 b); /* as vlog_sum() or vlog_min() */
    gint64 origin_us;
    gint64 cell_us;
    gint64 *cells; /* NULL while it is empty; else some may be unknown */
} VlogSeries;

/* Does nothing if either is unknown. */
void vlog_series_add(VlogSeries *series, gint64 time_us, gint64 value);
void vlog_series_clear(VlogSeries *series);
