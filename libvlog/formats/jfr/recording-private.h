/* What lasts from one chunk of a flight recording to the next. */
#pragma once

#include "formats/format-private.h"
#include "formats/jfr/chunk-private.h"

/* The events that are decoded. The others can hold secrets. */
typedef enum {
    ROLE_NONE,
    ROLE_JVM,
    ROLE_SETTING,
    ROLE_FLAG,
    ROLE_COMPILATION,
    ROLE_FAILURE,
    ROLE_INLINING,
    ROLE_DEOPTIMIZATION,
    ROLE_STATISTICS,
    ROLE_QUEUE,
    ROLE_CACHE_FULL,
    ROLE_CACHE_STATISTICS,
    ROLE_SAMPLE,
    ROLE_DATA_LOSS,
    N_ROLES,
} JfrRole;

typedef struct {
    gint64 ns;     /* when it ended, from the chunk's start */
    gint64 number; /* among the input's records; it stands in for a line */
    JfrValue value;
} JfrRecord;

typedef struct {
    const char *name; /* one of the run's `names` */
    guint id;         /* G_MAXUINT until it needs one */
} JfrMethod;

/* All that a new JVM starts afresh. */
typedef struct {
    gint64 start_ms;
    gint64 pid;
    VlogShows shows;
    VlogShows lacks;     /* in some chunk */
    GHashTable *names;   /* JfrMethod, by name */
    GHashTable *bodies;  /* what is known of each compile id */
    GHashTable *headers; /* the text that was last put out, by name */
    guint n_ids;
    gint64 spare_ns;
    gint64 origin_ns; /* since 1970: log time 0 */
    gint64 heap_bytes;
    gint64 free_heap_bytes;
    gboolean was_full;
} JfrRun;

typedef struct {
    VlogSource *source;
    const VlogWants *wants;
    gint64 run_number;
    JfrRun run;
    GHashTable *counters; /* the latest VlogCounters of each JVM, by its start and pid */
    gint64 latest_us;
    gint64 n_records;
    gint64 threshold_us; /* the highest for Compilation */
    gboolean has_compiles;
    gboolean has_lost_data;

    JfrChunk chunk;
    GArray *records;     /* of the chunk, in order of time */
    GHashTable *methods; /* of the chunk: JfrMethod, by place */
    GHashTable *calls;   /* of the chunk: arrays of JfrRecord, by compile id */
} JfrRecording;

/* recording.c */
void vlog_jfr_recording_init(JfrRecording *recording, VlogSource *source, const VlogWants *wants);
void vlog_jfr_recording_clear(JfrRecording *recording);
/* Lists the records of a whole chunk. Returns FALSE if it is corrupt, or sets the error. */
gboolean vlog_jfr_recording_load(JfrRecording *recording, const guint8 *bytes, gsize size,
                                 GError **error);
void vlog_jfr_recording_end(JfrRecording *recording);

/* events.c */
void vlog_jfr_put_events(JfrRecording *recording, guint index, VlogBatch *batch);
