/* Collects the evidence in one log. What it means is for the doctor's rules to say. */
#pragma once

#include "analyses/common/durations-private.h"
#include "analyses/common/open-compiles-private.h"
#include "analyses/doctor/evidence-private.h"
#include "core/analysis-private.h"
#include "core/method-state-private.h"
#include "vms/vm-private.h"

/* What makes something count as a symptom. docs/doctor.md lists these. */
#define VLOG_SLOW_US VLOG_US_PER_S
#define VLOG_VERY_SLOW_US (10 * VLOG_US_PER_S)
#define VLOG_SYNC_WAIT_US (100 * VLOG_US_PER_MS)
#define VLOG_STALL_US (10 * VLOG_US_PER_S)
#define VLOG_STALL_QUEUE 10
#define VLOG_LONG_PROFILING_US (2 * VLOG_US_PER_S)
#define VLOG_RETRY_WITHIN_US VLOG_US_PER_S
#define VLOG_BACKLOG 5000
#define VLOG_LONG_WAIT_US (200 * VLOG_US_PER_MS)
#define VLOG_DEOPT_LOOP 15
#define VLOG_TRAP_BURST 20 /* within a second, that leave the body in place */
#define VLOG_TRAP_STORM 1000
#define VLOG_COSTLY_CALLS 100000
#define VLOG_TIGHT_CACHE_PERCENT 25 /* free, of the most that was */
#define VLOG_TIGHT_CACHE_BYTES (512 * VLOG_KIB)
#define VLOG_FLUSHES 2
#define VLOG_LOOP_CYCLES 2
#define VLOG_LOOP_FAILURES 4
#define VLOG_LOOP_BODIES 12
#define VLOG_BUSY_SERVER_PERCENT 90

typedef struct {
    gint64 from_us;
    gint64 to_us;
    gint64 line;
    gboolean is_over;
    VlogDurations local; /* the attempts that the client made itself meanwhile */
} VlogOutage;

/* A stretch of time in which no compile started or ended. */
typedef struct {
    gint64 from_us;
    gint64 length_us;
    gint64 line;    /* 0 if there is no stall */
    gint64 waiting; /* the most methods seen in the queue */
    char *method;   /* whose compile held a thread */
    char *level;
    gboolean is_over;
    gboolean is_proven; /* else it may be just the clock, which jumps in an idle JVM */
} VlogStall;

/* The lines of a crash report each tell a part. */
typedef struct {
    gint64 line; /* 0 until there is one */
    gint64 time_us;
    VlogSymptom place;
    gboolean has_jit_dump;
    char *method;
    char *level;
} VlogCrash;

/* What a new JVM starts afresh. */
typedef struct {
    gint64 successes;
    gint64 code_bytes;
    gint64 most_free_cache_bytes;
    gboolean has_profiling_tier;
    gboolean has_paired_end;
    gboolean has_exited;
    gboolean is_in_outage;
    gint64 server_threads;
    gint64 served_us; /* when a compile last started or ended; unknown at first */
    gint64 queue_size;
    /* The highest compile id so far, at the last mark, and at the mark before that. */
    gint64 highest_ids[3];
    gint64 marked_us;
    VlogStall stall;
    VlogCrash crash;
} VlogRunSymptoms;

typedef struct {
    const VlogVm *vm;
    VlogEvidence evidence[VLOG_N_SYMPTOMS];
    GHashTable *headers;
    gint64 successes;
    gint64 failures;
    gint64 timed;
    gint64 loads;
    gint64 numbered;            /* successes that have a compile id, and went through the queue */
    gint64 least_scratch_limit; /* of the attempts that hit theirs */
    gint64 server_timeout_ms;
    gint64 before_full; /* successes, in the first run whose cache filled up */
    gint64 after_full;
    gint64 full_code_bytes;
    gint64 worst_stall_queue;
    gboolean has_starts;
    gboolean has_checkpoint;
    gboolean has_exited;
    gboolean is_server;
    GArray *outages; /* of VlogOutage */

    const VlogAnalysis *doctor; /* has the log, and the run's latest time */
    VlogRunSymptoms run;
    GArray *methods;       /* of the run, by method id */
    GHashTable *hot_calls; /* of the run, by callee */
    GStringChunk *words;   /* NULL in a snapshot */
    GArray *open;          /* the run's open compiles */
} VlogSymptoms;

VlogSymptoms *vlog_symptoms_new(const VlogAnalysis *doctor);
void vlog_symptoms_free(VlogSymptoms *symptoms);
void vlog_symptoms_add(VlogSymptoms *symptoms, const VlogEvent *event);
/* Adds what shows only when a run is over. */
void vlog_symptoms_end_run(VlogSymptoms *symptoms);

static inline void
vlog_symptoms_record(VlogSymptoms *symptoms, VlogSymptom symptom, const VlogEvent *event,
                     gint64 size)
{
    vlog_evidence_add(&symptoms->evidence[symptom], vlog_occurrence_of(event, size));
}

/* method-symptoms.c */
GArray *vlog_method_symptoms_new(void);
void vlog_method_symptoms_add(VlogSymptoms *symptoms, const VlogEvent *event);
void vlog_method_symptoms_end_run(VlogSymptoms *symptoms);

/* server-symptoms.c */
void vlog_server_symptoms_add(VlogSymptoms *symptoms, const VlogEvent *event);
void vlog_server_symptoms_end_run(VlogSymptoms *symptoms);

/* stalls.c: wants each event before the open compiles get it. */
void vlog_stalls_add(VlogSymptoms *symptoms, const VlogEvent *event);
void vlog_stalls_end_run(VlogSymptoms *symptoms);

/* speculation.c */
typedef struct VlogSpeculation VlogSpeculation;
/* `*kept` is the method's, and is made when there is first something to keep. */
void vlog_speculation_add(VlogSymptoms *symptoms, VlogSpeculation **kept, const VlogEvent *event);
void vlog_speculation_record(VlogSymptoms *symptoms, const VlogSpeculation *speculation,
                             const VlogMethodState *state);
void vlog_speculation_free(VlogSpeculation *speculation);

/* hot-calls.c */
GHashTable *vlog_hot_calls_new(void);
void vlog_hot_calls_add(VlogSymptoms *symptoms, const VlogEvent *event);
void vlog_hot_calls_end_run(VlogSymptoms *symptoms);

/* snapshot.c: the symptoms as they would be if the run ended now. Free it before the next event. */
VlogSymptoms *vlog_symptoms_snapshot(const VlogSymptoms *symptoms);

/* crashes.c */
void vlog_crashes_add(VlogSymptoms *symptoms, const VlogEvent *event);
void vlog_crashes_end_run(VlogSymptoms *symptoms);
