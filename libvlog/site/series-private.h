/* A figure over time, in bounded memory however long the log is. Marks that start in the same cell
 * of time are merged, but only up to a small share of all events, so that a burst in a long log
 * keeps its detail. */
#pragma once

#include "core/value-private.h"

typedef struct {
    gint64 from_us;
    gint64 to_us;
    gint64 amount; /* may be unknown */
    guint32 count; /* of the marks merged into this one */
    guint32 kind;  /* marks of different kinds are never merged */
} VlogMark;

typedef struct {
    gint64 (*combine)(gint64 a, gint64 b); /* amounts, as vlog_sum() or vlog_min() */
    GArray *marks;
    gint64 n_added;
    guint most;
    guint n_packed;
    guint cell_bits; /* a cell is 2 to this power microseconds long */
} VlogSeries;

void vlog_series_init(VlogSeries *series, gint64 (*combine)(gint64 a, gint64 b), guint most);
void vlog_series_clear(VlogSeries *series);
/* Does nothing if the mark has no time. */
void vlog_series_add(VlogSeries *series, VlogMark mark);
/* Puts the marks in order of time, and widens the cells until no more than `most` are left. */
void vlog_series_pack(VlogSeries *series, guint most);
