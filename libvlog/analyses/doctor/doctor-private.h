#pragma once

#include <vlog/vlog-doctor.h>

#include "analyses/comptime/comp-stats-private.h"
#include "analyses/doctor/symptoms-private.h"
#include "core/table-private.h"
#include "render/terminal-private.h"

/* What a timeline and a fleet need of a finding, beyond its row. */
typedef struct {
    VlogSpan spans[VLOG_EVIDENCE_LINES]; /* as many as it has lines */
    VlogSpan whole;
    gint64 repeats;
    char *worst_method; /* may be NULL */
    const VlogVm *vm;
} VlogFindingDetail;

/* Advice differs by JVM. Returns the row of each one's worst finding with that id, worst first. */
GArray *vlog_doctor_find_worst_rows(const VlogDoctor *doctor, const char *id);

#define VLOG_N_FLEET_STATS 5

/* What a log is compared with the others by. */
typedef struct {
    VlogSource *source;
    gint64 values[VLOG_N_FLEET_STATS];
} VlogFleetLog;

/* gaps.c: what the inputs could not show, so that "no findings" claims no more than it can. */
typedef struct {
    VlogTable *rules;    /* id, needs */
    VlogNameTable lacks; /* the same, by what would show them */
} VlogGaps;

void vlog_gaps_init(VlogGaps *gaps);
void vlog_gaps_clear(VlogGaps *gaps);
/* For the doctor's current log, whose findings begin at that row. */
void vlog_gaps_add(VlogGaps *gaps, const VlogDoctor *doctor, guint first_row);
/* A sentence for people on one of the lacks. */
char *vlog_gaps_describe(const VlogGaps *gaps, guint index);
void vlog_gaps_merge(VlogGaps *gaps, const VlogGaps *later);

struct VlogDoctor {
    VlogAnalysis base;
    VlogSymptoms *symptoms; /* of the log being read, if any */
    VlogCompStats *stats;   /* likewise */
    GArray *logs;           /* of VlogFleetLog */
    gboolean shows_each;
    VlogTable *findings;
    VlogTable *past; /* those of a followed log's earlier runs; may be NULL */
    VlogGaps gaps;
    VlogTable *states;   /* a row for each input that tells how the JIT stood */
    VlogTable *hottest;  /* by samples; the first few of each input */
    GArray *details;     /* a VlogFindingDetail for each finding */
    GArray *outages;     /* of all logs */
    GArray *outage_rows; /* the finding that each belongs to */

    guint64 ignored; /* as bits, by the rule's place in its table */
    guint counts[VLOG_SEVERITY_ERROR + 1];
};

const char *vlog_severity_get_name(VlogSeverity severity);
VlogSeverity vlog_finding_get_severity(const VlogTable *findings, guint row);
/* Adds the row, unless its trouble is there at no lower a severity. Returns whether it did. */
gboolean vlog_findings_add_new(VlogTable *told, const VlogTable *findings, guint row);
/* The message without its methods' parameters, for where the methods are listed below it. */
char *vlog_finding_shorten_message(const VlogTable *findings, guint row);
/* "Log line 12, at 3.2 s; 14 ms in all" */
char *vlog_finding_describe_evidence(const VlogTable *findings, guint row);
void vlog_finding_write_severity(VlogText *text, const VlogTable *findings, guint row);
void vlog_finding_write(VlogText *text, const VlogTable *findings, guint row);
void vlog_doctor_write(VlogText *text, VlogDoctor *doctor);
void vlog_doctor_prometheus(GString *out, const VlogDoctor *doctor);
/* state.c */
VlogTable *vlog_states_new(void);
VlogTable *vlog_hottest_new(void);
void vlog_doctor_add_state(VlogDoctor *doctor);
/* A sentence on the share of samples that the evidence's methods have; NULL without samples. */
char *vlog_doctor_weigh(const VlogSymptoms *symptoms, const VlogEvidence *evidence);
void vlog_state_write(VlogText *text, const VlogTable *states, guint row);

/* fleet.c */
GArray *vlog_fleet_logs_new(void);
void vlog_fleet_logs_add(GArray *logs, VlogSource *source, VlogCompStats *stats);
/* Each trouble once, the gravest first: id, severity, logs. */
VlogTable *vlog_doctor_list_fleet(VlogDoctor *doctor);
/* The furthest first: path, stream, metric, value, median. */
VlogTable *vlog_doctor_list_outliers(VlogDoctor *doctor);
void vlog_doctor_write_fleet(VlogText *text, VlogDoctor *doctor);
/* "app.log", or "app.log [web-1]", for a row that has a path and a stream. */
char *vlog_row_name_log(const VlogTable *table, guint row);
