#pragma once

#include <vlog/vlog-comp-stats.h>
#include <vlog/vlog-diff.h>
#include <vlog/vlog-metrics.h>

#include "analyses/diff/significance-private.h"
#include "analyses/optimizations/final-code-private.h"
#include "core/analysis-private.h"
#include "core/name-table-private.h"
#include "core/table-private.h"
#include "render/terminal-private.h"

#define VLOG_N_SIDES 2
#define VLOG_N_MEASURED_PARTS (VLOG_DIFF_FAILURES + 1)

/* One figure, run by run. */
typedef struct {
    const char *name;
    const char *title; /* interned; NULL where the name will do */
    VlogType type;
    VlogDiffPart part;

    GArray *samples[VLOG_N_SIDES]; /* of double */
    guint unknown[VLOG_N_SIDES];   /* runs that have it, but not its value */
} VlogMeasure;

typedef struct {
    VlogCentre sides[VLOG_N_SIDES];
    double change_percent;
    double p_value;
    gint64 significant;
} VlogComparison;

/* A method on one side. Sums are over that side's runs. */
typedef struct {
    guint32 runs;
    guint32 timed_runs;
    guint32 sized_runs;
    gboolean levels_differ;
    const char *level; /* final; interned */
    gint64 total_us;
    gint64 code_bytes;
} VlogMethodSide;

typedef struct {
    const char *name;
    VlogMethodSide sides[VLOG_N_SIDES];

    /* In the run being read. */
    guint32 run;
    const char *level;
    gint64 total_us;
    gint64 code_bytes;
} VlogDiffMethod;

typedef struct {
    const char *root; /* both interned */
    const char *callee;
    guint32 inlined_runs[VLOG_N_SIDES];
    guint32 called_runs[VLOG_N_SIDES];
    guint32 inlined_in; /* the last run of each */
    guint32 called_in;
} VlogDecision;

typedef struct {
    const char *name;
    guint runs[VLOG_N_SIDES];
    guint32 last_run;
} VlogDiffSetting;

/* One of the doctor's rules. */
typedef struct {
    const char *id;
    guint runs[VLOG_N_SIDES];
    VlogSeverity worst[VLOG_N_SIDES];
    const char *message;        /* of B's worst; interned */
    gboolean is_unchecked_in_a; /* so that B's cannot be called new */
} VlogDiffFinding;

struct VlogDiff {
    VlogAnalysis base;
    gboolean ignores_noise;
    gboolean shows_noise;
    gboolean is_windowed;
    VlogWindow window;
    GPtrArray *final_code[VLOG_N_SIDES]; /* of each run whose log shows it */
    VlogNameTable findings;
    guint runs[VLOG_N_SIDES];
    guint partial_runs[VLOG_N_SIDES]; /* that do not have every compile */
    guint warming_runs[VLOG_N_SIDES];
    guint64 formats; /* of all runs, as bits */
    gboolean has_dumps[VLOG_N_SIDES];
    gint64 top_tier[VLOG_N_SIDES];   /* compiles, in all runs */
    guint tiered_runs[VLOG_N_SIDES]; /* of a JVM with a first compiler and a top one */
    guint runs_with_top_tier[VLOG_N_SIDES];
    guint runs_without_failure_lines[VLOG_N_SIDES]; /* whose form of log has none */
    const char *first_logs[VLOG_N_SIDES];           /* their titles; interned */
    VlogContent contents;
    /* Of side A's runs, as bits: the formats of those that B's are compared with. */
    guint64 baseline_formats;
    const VlogVm *baseline_vm;
    GError *error;
    VlogNameTable measures[VLOG_N_MEASURED_PARTS];
    VlogNameTable methods;
    VlogNameTable settings;
    gboolean has_settings[VLOG_N_SIDES];
    GHashTable *decisions;
    VlogNameTable words;

    /* The run being read, if any. */
    VlogSide side;
    guint32 run;
    gboolean has_several_jvms;
    VlogCompStats *stats;
    VlogMetrics *metrics;
    VlogDoctor *doctor;
    VlogFinalCode *code;
    GPtrArray *methods_in_run;
    GArray *by_id;
    GString *name;
};

const char *vlog_diff_intern(VlogDiff *diff, const char *word);

/* samples.c: these take the run that has just ended. */
void vlog_diff_sample_compiles(VlogDiff *diff);
void vlog_diff_sample_counters(VlogDiff *diff, VlogCounters counters);
void vlog_diff_sample_metrics(VlogDiff *diff);
void vlog_diff_merge_samples(VlogDiff *diff, const VlogDiff *later, VlogSide side);

/* methods.c */
void vlog_diff_init_methods(VlogDiff *diff);
void vlog_diff_add_to_method(VlogDiff *diff, const VlogEvent *event);
void vlog_diff_add_decision(VlogDiff *diff, const VlogEvent *event);
void vlog_diff_sample_methods(VlogDiff *diff);
void vlog_diff_merge_methods(VlogDiff *diff, const VlogDiff *later, VlogSide side);
/* A log without descriptors can be compared with another only by name. */
void vlog_diff_join_overloads(VlogDiff *diff);

/* diff-tables.c */
VlogComparison vlog_diff_compare(const VlogDiff *diff, VlogMeasure *measure);
/* The VlogMeasure of one of the first parts, in the order they are shown. */
GPtrArray *vlog_diff_list_measures(const VlogDiff *diff, VlogDiffPart part);
VlogTable *vlog_measure_table_new(void);
void vlog_measure_table_add(VlogTable *table, const VlogDiff *diff, VlogDiffPart part);
/* `total` is the number of rows that there would be without a `top`. */
VlogTable *vlog_diff_list_counted(VlogDiff *diff, VlogDiffPart part, guint top, guint *total);

/* optimizations.c */
gboolean vlog_diff_knows_final_code(const VlogDiff *diff);
/* What to say when there is no loss. */
const char *vlog_diff_describe_no_loss(const VlogDiff *diff);
VlogTable *vlog_diff_list_optimizations(const VlogDiff *diff, VlogDiffPart part,
                                        gboolean settings_differ);
void vlog_diff_write_optimizations(VlogText *text, const VlogTable *changes);

/* report.c */
const char *vlog_diff_part_get_title(VlogDiffPart part);
/* One of the first parts, for people. Adds each row's VlogMeasure to `shown`, which is optional. */
VlogTable *vlog_diff_describe_measures(const VlogDiff *diff, VlogDiffPart part, GPtrArray *shown);
