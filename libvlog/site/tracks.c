#include "site/tracks-private.h"

#include "vms/vm-private.h"

#define MAX_MARKS 4096
#define MAX_FLEET_MARKS 1024
#define MAX_LEVELS 32 /* further ones count as "other" */

typedef struct {
    const char *name;
    guint index;
} Level;

void
vlog_tracks_init(VlogTracks *tracks)
{
    static gint64 (*const combiners[VLOG_N_TRACKS])(gint64, gint64) = {
        [VLOG_TRACK_ATTEMPTS] = vlog_sum,   [VLOG_TRACK_DEOPTIMIZATIONS] = vlog_sum,
        [VLOG_TRACK_QUEUE] = vlog_max,      [VLOG_TRACK_CPU] = vlog_max,
        [VLOG_TRACK_FREE_CACHE] = vlog_min, [VLOG_TRACK_CODE] = vlog_sum,
    };

    *tracks = (VlogTracks){.threads = {VLOG_UNKNOWN},
                           .n_threads = 1,
                           .first_us = VLOG_UNKNOWN,
                           .last_us = VLOG_UNKNOWN};
    vlog_name_table_init(&tracks->levels, sizeof(Level));
    for (VlogTrack track = 0; track < VLOG_N_TRACKS; track++)
        vlog_series_init(&tracks->series[track], combiners[track], MAX_MARKS);
}

void
vlog_tracks_clear(VlogTracks *tracks)
{
    vlog_name_table_clear(&tracks->levels, NULL);
    for (VlogTrack track = 0; track < VLOG_N_TRACKS; track++)
        vlog_series_clear(&tracks->series[track]);
}

static guint
number_thread(VlogTracks *tracks, gint64 thread)
{
    for (guint i = 0; i < tracks->n_threads; i++) {
        if (tracks->threads[i] == thread)
            return i;
    }
    if (tracks->n_threads == VLOG_MAX_TRACKED_THREADS)
        return 0;
    tracks->threads[tracks->n_threads] = thread;
    return tracks->n_threads++;
}

static guint
number_level(VlogNameTable *levels, const char *name)
{
    Level *level = name != NULL ? vlog_name_table_find(levels, name) : NULL;
    guint n_known = levels->records->len;
    gboolean is_new = FALSE;

    if (level == NULL)
        level = vlog_name_table_ensure(
            levels, name != NULL && n_known < MAX_LEVELS ? name : "other", &is_new);
    if (is_new)
        level->index = n_known;
    return level->index;
}

VlogAttemptKind
vlog_tracks_get_kind(const VlogTracks *tracks, guint32 kind)
{
    const Level *level = tracks->levels.records->pdata[kind / 2 / VLOG_MAX_TRACKED_THREADS];

    return (VlogAttemptKind){level->name, tracks->threads[kind / 2 % VLOG_MAX_TRACKED_THREADS],
                             kind % 2 == 1};
}

void
vlog_tracks_add_attempt(VlogTracks *tracks, VlogAttemptKind kind, gint64 start_us,
                        gint64 duration_us)
{
    if (!vlog_known(start_us))
        return;

    gint64 end_us = vlog_known_or(vlog_sum(start_us, duration_us), start_us);
    guint32 number = (number_level(&tracks->levels, kind.level) * VLOG_MAX_TRACKED_THREADS +
                      number_thread(tracks, kind.thread)) *
                         2 +
                     kind.is_remote;

    tracks->first_us = vlog_min(tracks->first_us, start_us);
    tracks->last_us = vlog_max(tracks->last_us, end_us);
    vlog_series_add(&tracks->series[VLOG_TRACK_ATTEMPTS],
                    (VlogMark){start_us, end_us, duration_us, 1, number});
}

static void
add_milestone(VlogTracks *tracks, const char *label, gint64 time_us)
{
    guint n = tracks->n_milestones;

    if (label != NULL && n < VLOG_MAX_MILESTONES &&
        (n == 0 || tracks->milestones[n - 1].label != label))
        tracks->milestones[tracks->n_milestones++] = (VlogMilestone){label, time_us};
}

static void
add_amount(VlogTracks *tracks, VlogTrack track, gint64 time_us, gint64 amount)
{
    if (vlog_known(amount))
        vlog_series_add(&tracks->series[track], (VlogMark){time_us, time_us, amount, 1, 0});
}

void
vlog_tracks_add(VlogTracks *tracks, const VlogEvent *event)
{
    gint64 run = vlog_event_number(event, VLOG_FIELD_RUN);
    gint64 time_us = vlog_event_number(event, VLOG_FIELD_TIME_US);
    gint64 cpu_percent = vlog_event_number(event, VLOG_FIELD_JVM_CPU_PERCENT);

    if (!vlog_known(time_us))
        return;
    if (tracks->run > 0 && run > tracks->run) {
        add_milestone(tracks, "Another JVM starts", time_us);
        tracks->has_measured_cpu = FALSE;
    }
    tracks->run = run;
    tracks->first_us = vlog_min(tracks->first_us, time_us);
    tracks->last_us = vlog_max(tracks->last_us, time_us);
    add_milestone(tracks, vlog_event_milestone(event), time_us);
    if (vlog_event_is_attempt(event)) {
        VlogAttemptKind kind = {
            event->kind == VLOG_EVENT_COMPILE_END ? vlog_level_row(event) : VLOG_RESULT_FAILED,
            vlog_event_number(event, VLOG_FIELD_THREAD), vlog_event_is(event, VLOG_FLAG_REMOTE)};

        vlog_tracks_add_attempt(tracks, kind, vlog_event_start_us(event),
                                vlog_event_number(event, VLOG_FIELD_DURATION_US));
    }
    if (event->kind == VLOG_EVENT_COMPILE_END)
        add_amount(tracks, VLOG_TRACK_CODE, time_us,
                   vlog_event_number(event, VLOG_FIELD_CODE_BYTES));
    if (event->kind == VLOG_EVENT_TRAP || vlog_event_is(event, VLOG_FLAG_DEOPTIMIZATION))
        add_amount(tracks, VLOG_TRACK_DEOPTIMIZATIONS, time_us, 1);
    /* A server's line has the queue of its clients' requests. */
    if (event->kind != VLOG_EVENT_SERVER)
        add_amount(tracks, VLOG_TRACK_QUEUE, time_us,
                   vlog_event_number(event, VLOG_FIELD_QUEUE_SIZE));
    /* OpenJ9 logs 0 until it has taken its first measurement. */
    tracks->has_measured_cpu |= cpu_percent > 0;
    if (tracks->has_measured_cpu)
        add_amount(tracks, VLOG_TRACK_CPU, time_us, cpu_percent);
    add_amount(tracks, VLOG_TRACK_FREE_CACHE, time_us,
               vlog_event_number(event, VLOG_FIELD_CODE_CACHE_FREE_BYTES));
}

void
vlog_tracks_pack(VlogTracks *tracks, gboolean is_of_fleet)
{
    for (VlogTrack track = 0; track < VLOG_N_TRACKS; track++)
        vlog_series_pack(&tracks->series[track], is_of_fleet ? MAX_FLEET_MARKS : MAX_MARKS);
}
