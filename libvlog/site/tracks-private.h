/* What the timeline of one log is drawn from. */
#pragma once

#include "core/event-private.h"
#include "core/name-table-private.h"
#include "site/series-private.h"

#define VLOG_MAX_MILESTONES 24
#define VLOG_MAX_TRACKED_THREADS 64 /* further ones count as unknown */

/* What stands in place of a level for the attempts that made no code. */
#define VLOG_RESULT_FAILED "failed"
#define VLOG_RESULT_UNFINISHED "unfinished"

typedef enum {
    VLOG_TRACK_ATTEMPTS, /* the amount is their duration, and the kind a VlogAttemptKind */
    VLOG_TRACK_DEOPTIMIZATIONS,
    VLOG_TRACK_QUEUE,
    VLOG_TRACK_CPU,
    VLOG_TRACK_FREE_CACHE,
    VLOG_TRACK_CODE,
    VLOG_N_TRACKS,
} VlogTrack;

typedef struct {
    const char *level;
    gint64 thread;
    gboolean is_remote;
} VlogAttemptKind;

typedef struct {
    const char *label;
    gint64 time_us;
} VlogMilestone;

typedef struct {
    VlogSeries series[VLOG_N_TRACKS];
    VlogNameTable levels;
    gint64 threads[VLOG_MAX_TRACKED_THREADS];
    guint n_threads;
    VlogMilestone milestones[VLOG_MAX_MILESTONES];
    guint n_milestones;
    gint64 run;
    gboolean has_measured_cpu;
    gint64 first_us;
    gint64 last_us;
} VlogTracks;

void vlog_tracks_init(VlogTracks *tracks);
void vlog_tracks_clear(VlogTracks *tracks);
void vlog_tracks_add(VlogTracks *tracks, const VlogEvent *event);
void vlog_tracks_add_attempt(VlogTracks *tracks, VlogAttemptKind kind, gint64 start_us,
                             gint64 duration_us);
/* Ends the log. A fleet has too many logs to keep all their detail. */
void vlog_tracks_pack(VlogTracks *tracks, gboolean is_of_fleet);
VlogAttemptKind vlog_tracks_get_kind(const VlogTracks *tracks, guint32 kind);
