/* What is kept of all the occurrences of one symptom. */
#pragma once

#include "core/event-private.h"

#define VLOG_EVIDENCE_LINES 10
#define VLOG_EVIDENCE_METHODS 5

typedef struct {
    gint64 line;
    gint64 time_us;
    gint64 duration_us;
    gint64 size; /* what makes one occurrence worse than another */
    const char *method;
    const char *detail;
    const char *level;
    gint64 extent_us; /* how long it went on after that time; negative if it ended then */
    gint64 repeats;   /* if it stands for a method's traps or deoptimizations, their number */
} VlogOccurrence;

typedef struct {
    gint64 from_us;
    gint64 to_us;
} VlogSpan;

/* All zeros is empty. */
typedef struct {
    gint64 count;
    gint64 repeats;
    gint64 total_us;
    gint64 first_us;
    VlogSpan whole;
    gint64 lines[VLOG_EVIDENCE_LINES];
    VlogSpan spans[VLOG_EVIDENCE_LINES]; /* of the same occurrences, in any order */
    char *methods[VLOG_EVIDENCE_METHODS + 1];
    /* Of the largest occurrence, or the first of equals. */
    gint64 worst;
    gint64 worst_line;
    char *worst_method;
    char *detail;
    char *level;
    GHashTable *headers; /* of its run; NULL until that has ended */
    guint failed_heats;  /* as bits: those at which its method failed */
} VlogEvidence;

VlogOccurrence vlog_occurrence_of(const VlogEvent *event, gint64 size);
void vlog_evidence_add(VlogEvidence *evidence, VlogOccurrence occurrence);
void vlog_evidence_clear(VlogEvidence *evidence);

void vlog_evidence_add_method(VlogEvidence *evidence, const char *method);
