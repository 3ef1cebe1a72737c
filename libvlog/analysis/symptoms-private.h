/* Collects the evidence in one log. What it means is for the doctor's rules to say. */
#pragma once

#include "analysis/life-private.h"

#define VLOG_EVIDENCE_LINES 10
#define VLOG_EVIDENCE_METHODS 5

/* What makes an event, or a method's life, count as a symptom. docs/doctor.md lists these. */
#define VLOG_SLOW_US VLOG_US_PER_S
#define VLOG_VERY_SLOW_US (10 * VLOG_US_PER_S)
#define VLOG_STALL_US (100 * VLOG_US_PER_MS)
#define VLOG_LONG_PROFILING_US (2 * VLOG_US_PER_S)
#define VLOG_BACKLOG 5000
#define VLOG_LOOP_CYCLES 2
#define VLOG_LOOP_FAILURES 4
#define VLOG_LOOP_BODIES 12
#define VLOG_BUSY_SERVER_PERCENT 90

typedef enum {
    VLOG_SYMPTOM_CACHES_FULL,
    VLOG_SYMPTOM_SUSPENDED,
    VLOG_SYMPTOM_CODE_CACHE_SHORT,
    VLOG_SYMPTOM_SCRATCH_LIMIT,
    VLOG_SYMPTOM_LOW_MEMORY,
    VLOG_SYMPTOM_THREAD_SUSPENDED,
    VLOG_SYMPTOM_AOT_REJECTED,
    VLOG_SYMPTOM_AOT_LOAD_FAILURE,
    VLOG_SYMPTOM_SHARED_CACHE_FULL,
    VLOG_SYMPTOM_TOO_COMPLEX,
    VLOG_SYMPTOM_COMPILER_ERROR,
    VLOG_SYMPTOM_IL_FAILURE,
    VLOG_SYMPTOM_LEFT_INTERPRETED,
    VLOG_SYMPTOM_LOOP,
    VLOG_SYMPTOM_STILL_PROFILING,
    VLOG_SYMPTOM_LONG_PROFILING,
    VLOG_SYMPTOM_SLOW,
    VLOG_SYMPTOM_TOO_SLOW,
    VLOG_SYMPTOM_STALL,
    VLOG_SYMPTOM_BACKLOG,
    VLOG_SYMPTOM_STARVED,
    VLOG_SYMPTOM_OUTAGE,
    VLOG_SYMPTOM_SERVER_UNAVAILABLE,
    VLOG_SYMPTOM_STREAM_FAILURE,
    VLOG_SYMPTOM_SERVER_QUEUE,
    VLOG_SYMPTOM_SERVER_STRAIN,
    VLOG_SYMPTOM_DEBUG_CODE,
    VLOG_SYMPTOM_UNFINISHED,
    VLOG_SYMPTOM_UNTIMED,
    VLOG_N_SYMPTOMS,
} VlogSymptom;

/* One occurrence. */
typedef struct {
    gint64 line;
    gint64 time_us;
    gint64 duration_us;
    gint64 size; /* what makes one occurrence worse than another */
    const char *method;
    const char *detail;
} VlogSign;

typedef struct {
    gint64 count;
    gint64 total_us;
    gint64 first_us;
    gint64 lines[VLOG_EVIDENCE_LINES];
    char *methods[VLOG_EVIDENCE_METHODS + 1];
    char *detail; /* of the first */
    gint64 worst;
    gint64 worst_line;
    char *worst_method;
} VlogEvidence;

typedef struct {
    gint64 from_us;
    gint64 to_us;
    gint64 line;
    gboolean is_over;
} VlogOutage;

typedef struct {
    VlogEvidence evidence[VLOG_N_SYMPTOMS];
    gint64 successes;
    gint64 failures;
    gint64 timed;
    gint64 loads;
    gint64 least_scratch_limit; /* of the attempts that hit theirs */
    gint64 before_full;         /* successes, in the first run whose cache filled up */
    gint64 after_full;
    gboolean has_checkpoint;
    GArray *outages; /* of VlogOutage */

    /* Of the current run. */
    VlogRunClock clock;
    GArray *patients; /* by method id */
    GArray *starts;   /* the compile that each thread has open */
    gint64 successes_in_run;
    gboolean is_in_outage;
    gboolean pairs_starts;

    gint64 server_threads;
} VlogSymptoms;

VlogSymptoms *vlog_symptoms_new(void);
void vlog_symptoms_free(VlogSymptoms *symptoms);
void vlog_symptoms_add(VlogSymptoms *symptoms, const VlogEvent *event);
/* Adds what shows only when a run is over. */
void vlog_symptoms_end_run(VlogSymptoms *symptoms);
