/* A count of attempts, and the times of those that have one. */
#pragma once

#include "core/event-private.h"
#include "core/value-private.h"

typedef struct {
    gint64 count;
    gint64 timed;
    gint64 total_us; /* unknown until one is timed */
    gint64 min_us;
    gint64 max_us;
} VlogDurations;

#define VLOG_NO_DURATIONS ((VlogDurations){0, 0, VLOG_UNKNOWN, VLOG_UNKNOWN, VLOG_UNKNOWN})

static inline void
vlog_durations_merge(VlogDurations *into, VlogDurations more)
{
    into->count += more.count;
    into->timed += more.timed;
    into->total_us = vlog_sum(into->total_us, more.total_us);
    into->min_us = vlog_min(into->min_us, more.min_us);
    into->max_us = vlog_max(into->max_us, more.max_us);
}

static inline void
vlog_durations_add(VlogDurations *durations, gint64 us)
{
    vlog_durations_merge(durations, (VlogDurations){1, vlog_known(us), us, us, us});
}

/* No attempts took no time; attempts without a time took an unknown one. */
static inline gint64
vlog_durations_total(VlogDurations durations)
{
    return durations.count == 0 ? 0 : durations.total_us;
}

typedef struct {
    gint64 p50;
    gint64 p90;
    gint64 p99;
} VlogPercentiles;

/* By nearest rank, over all the arrays together. Each holds non-negative gint64. Unknown if they
 * lack some of the `n_values` that there were. */
VlogPercentiles vlog_percentiles(GArray *const *arrays, guint n_arrays, gint64 n_values);

/* totals.c: what some set of attempts cost and produced. */
typedef struct {
    VlogDurations successes;
    VlogDurations failures;
    gint64 code_bytes;
} VlogTotals;

#define VLOG_NO_TOTALS ((VlogTotals){VLOG_NO_DURATIONS, VLOG_NO_DURATIONS, VLOG_UNKNOWN})

static inline void
vlog_totals_add(VlogTotals *totals, const VlogEvent *attempt)
{
    vlog_durations_add(attempt->kind == VLOG_EVENT_COMPILE_END ? &totals->successes
                                                               : &totals->failures,
                       vlog_event_number(attempt, VLOG_FIELD_DURATION_US));
    totals->code_bytes =
        vlog_sum(totals->code_bytes, vlog_event_number(attempt, VLOG_FIELD_CODE_BYTES));
}

static inline void
vlog_totals_merge(VlogTotals *into, const VlogTotals *more)
{
    vlog_durations_merge(&into->successes, more->successes);
    vlog_durations_merge(&into->failures, more->failures);
    into->code_bytes = vlog_sum(into->code_bytes, more->code_bytes);
}

static inline gint64
vlog_totals_time_us(const VlogTotals *totals)
{
    return vlog_sum(totals->successes.total_us, totals->failures.total_us);
}

static inline gint64
vlog_totals_code_bytes(const VlogTotals *totals)
{
    return totals->successes.count == 0 ? 0 : totals->code_bytes;
}
