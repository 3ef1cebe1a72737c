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
#define VLOG_SHORT_RUN_US (60 * VLOG_US_PER_S)
#define VLOG_HUNG_US (30 * VLOG_US_PER_S)
#define VLOG_FIRST_TIER_COMPILES 200
#define VLOG_FEW_HOT_METHODS 30
#define VLOG_DUMPED_THREADS 16
#define VLOG_HOT_SAMPLES 50
#define VLOG_HOT_SAMPLES_PERCENT 10
#define VLOG_HOT_SPAN_US (5 * VLOG_US_PER_S)
#define VLOG_TIGHT_CACHE_PERCENT 25 /* free, of the most that was */
#define VLOG_TIGHT_CACHE_BYTES (512 * VLOG_KIB)
#define VLOG_SMALL_CACHE_BYTES (32 * VLOG_MIB) /* no default is less */
#define VLOG_FLUSHES 2
#define VLOG_LOOP_CYCLES 2
#define VLOG_LOOP_FAILURES 4
#define VLOG_LOOP_BODIES 12
#define VLOG_BUSY_SERVER_PERCENT 90

typedef struct {
    gint64 from_us;
    gint64 to_us;
    gint64 line;
    gint64 last_line;
    gboolean may_be_older; /* the log, or the window, begins after the connection was last seen */
    gboolean is_over;
    VlogDurations local; /* the compiles that the client made itself meanwhile */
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
    gboolean is_on_compiler_thread;
    gboolean was_in_code; /* by the dump */
    gint64 refused_bytes;
    char *method;
    char *level;
    char *nearby_method; /* whose code the report shows, for whatever reason */
    char *nearby_level;
    char *part; /* the compiler, or the kind of code outside the JIT */
    char *text; /* that told of the part */
} VlogCrash;

/* A compile that a thread dump shows. */
typedef struct {
    gint64 compile_id;
    gint64 age_us; /* of its thread, in the first dump that had it */
} VlogDumpedCompile;

/* How often a method was on top of a thread's stack. */
typedef struct {
    const char *method;
    gint64 count;
    gint64 interpreted;
    gint64 native;
    gboolean was_compiled;
    VlogOccurrence first;
    gint64 last_us;
} VlogSamples;

/* The JVM's own sums, at one time. */
typedef struct {
    VlogCounters counters;
    gint64 cpu_us;
    gint64 time_us;
} VlogCountersAt;

/* What a new JVM starts afresh. */
typedef struct {
    gint64 successes;
    gint64 code_bytes;
    gint64 most_free_cache_bytes;
    gboolean has_profiling_tier;
    gboolean has_paired_end;
    gboolean has_exited;
    gboolean is_in_outage;
    gboolean knows_connection;
    gint64 server_threads;
    gint64 served_us; /* when a compile last started or ended; unknown at first */
    gint64 queue_size;
    /* The highest compile id so far, at the last mark, and at the mark before that. */
    gint64 highest_ids[3];
    gint64 marked_us;
    VlogStall stall;
    VlogCrash crash;
    gint64 first_line;
    gint64 began_us; /* in log time, which carries on from earlier runs */
    gint64 options_line;
    gboolean goes_on;          /* so that compiles under way are no news */
    gboolean may_have_crashed; /* although it has exited */
    gint64 first_tier; /* successes whose code is not meant to be replaced by the top tier's */
    gint64 other_tiers;
    gint64 own_top_tier; /* compiles of the application's methods */
    VlogDumpedCompile dumped[VLOG_DUMPED_THREADS];
    guint n_dumped;
} VlogRunSymptoms;

typedef struct {
    const VlogVm *vm;
    VlogEvidence evidence[VLOG_N_SYMPTOMS];
    GHashTable *headers; /* of the run */
    VlogShows shows;     /* beyond what the format says */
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
    gint64 cache_bytes; /* as last told, or 0 */
    gint64 free_cache_bytes;
    gint64 longest_queue;       /* in a dump */
    VlogCountersAt readings[2]; /* the last two */
    GHashTable *samples;        /* VlogSamples by method, of the whole log */
    gint64 n_samples;
    VlogRestriction restriction; /* the worst; its option is in the evidence */
    char crash_part[16];
    gint64 given_up[VLOG_N_SYMPTOMS + 1]; /* methods left interpreted, by their last failure */
    gint64 looped_by_server;
    gboolean has_blocked_thread; /* among the unfinished compiles */
    gint64 worst_stall_queue;
    gboolean has_starts;
    gboolean has_checkpoint;
    gboolean has_exited;
    gboolean is_server;
    gboolean has_waited_for_server;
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

static inline gboolean
vlog_symptoms_is_servers_fault(const VlogSymptoms *symptoms, const VlogEvent *event)
{
    const char *failure = vlog_event_failure(event);

    return failure != NULL &&
           vlog_vm_classify_failure(symptoms->vm, failure)->symptom == VLOG_SYMPTOM_STREAM_FAILURE;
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

/* state-symptoms.c: what options and dumps show. */
void vlog_state_symptoms_add(VlogSymptoms *symptoms, const VlogEvent *event);
void vlog_state_symptoms_end_run(VlogSymptoms *symptoms);
VlogShows vlog_symptoms_get_shows(const VlogSymptoms *symptoms);

/* samples.c */
void vlog_samples_add(VlogSymptoms *symptoms, const VlogEvent *event);
void vlog_samples_end_run(VlogSymptoms *symptoms);
/* The VlogSamples, hottest first. */
GList *vlog_samples_list(const VlogSymptoms *symptoms);

/* crashes.c */
void vlog_crashes_add(VlogSymptoms *symptoms, const VlogEvent *event);
void vlog_crashes_end_run(VlogSymptoms *symptoms);

void vlog_crash_copy_texts(VlogCrash *crash);
