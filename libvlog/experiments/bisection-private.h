/* The search for the compile that makes a command fail. */
#pragma once

#include "core/analysis-private.h"
#include "core/name-table-private.h"
#include "experiments/experiment-private.h"
#include "vms/vm-private.h"

typedef enum {
    VLOG_PASSES,
    VLOG_FAILS,
    VLOG_UNCLEAR, /* it was skipped, failed in a new way, or could not be run */
} VlogResult;

/* compiles.c: what a run compiled, in order. */

typedef struct {
    const char *name; /* as an option spells it */
    char *shown;
    const char *level;     /* its highest; interned */
    gboolean is_optimized; /* by the top compiler */
    gboolean is_by_first_compiler;
    gboolean has_own_body; /* not just one entered from a loop */
    gboolean is_unfinished;
    GPtrArray *inlinees; /* as an option spells them */
} VlogCompiled;

typedef struct {
    VlogAnalysis base;
    const VlogVm *vm; /* NULL if no JVM was logged */
    char *version;
    VlogNameTable methods;
    GStringChunk *texts;
} VlogCompiles;

VlogCompiles *vlog_compiles_read(const VlogOutcome *outcome);
void vlog_compiles_free(VlogCompiles *compiles);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(VlogCompiles, vlog_compiles_free)

/* What a run is given, beside its logging. */
typedef struct {
    GPtrArray *options;
    GPtrArray *jit_options;
} VlogSetting;

/* How one kind of JVM is searched. */
typedef struct {
    /* Has each compile hold up the thread that asked for it, so that runs are alike. */
    void (*synchronize)(VlogSetting setting);
    /* Whether it still fails with no compiler. May narrow the search to one. */
    VlogResult (*find_compiler)(VlogBisection *bisection);
    gboolean (*is_candidate)(const VlogBisection *bisection, const VlogCompiled *method);
    /* Lets that compiler have only these. */
    void (*allow)(VlogBisection *bisection, const GPtrArray *methods, VlogSetting setting);
    /* Adds the options that keep a method from being compiled or inlined. */
    void (*exclude)(const char *method, GPtrArray *options);
    /* Looks inside the compile, and offers narrower workarounds to vlog_bisection_offer(). */
    void (*explain)(VlogBisection *bisection, const VlogCompiled *method);
} VlogSteering;

extern const VlogSteering vlog_hotspot_steering;
extern const VlogSteering vlog_openj9_steering;

struct VlogBisection {
    VlogExperiment *experiment;
    const VlogSteering *steering;
    VlogRegex *match;
    gint64 timeout_us;
    GError *error; /* once set, every result is unclear */

    /* The failure. */
    VlogOutcome failure; /* without its folder */
    gboolean is_synchronous;
    guint n_measured;
    guint n_failed;
    guint repeats; /* clean runs that make a pass */
    VlogOutcome *last_failure;
    guint steps_left; /* an estimate */

    /* The search. */
    const VlogVm *vm;
    char *version;
    GPtrArray *known;    /* every candidate so far */
    GPtrArray *standing; /* options that exclude the methods found so far */
    GPtrArray *needed;   /* in this round: they fail with no other compiled */

    /* The result. Texts may be NULL. */
    const char *outcome;
    const char *why; /* it is inconclusive */
    char *compiler;
    GPtrArray *methods;
    GPtrArray *sets; /* in words: methods that fail together */
    gboolean is_loop_entry;
    char *inlinee;
    char *optimization;
    GPtrArray *workaround;
};

/* tests.c */
VlogSetting vlog_setting_new(void);
void vlog_setting_clear(VlogSetting *setting);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(VlogSetting, vlog_setting_clear)

/* Learns what the failure is, on which JVM, and how often it shows. FALSE if it never does. */
gboolean vlog_bisection_measure(VlogBisection *bisection, guint repeats);
/* One failure decides, and a pass takes the repeats. `what` is for people. */
VlogResult vlog_bisection_test(VlogBisection *bisection, VlogSetting setting, const char *what);
/* Takes the options as the workaround if the command passes with them, again and again. */
VlogResult vlog_bisection_offer(VlogBisection *bisection, const GPtrArray *options);
/* The path of a file with that text, for a JVM to read. */
char *vlog_bisection_write_file(VlogBisection *bisection, const char *name, const char *text);

/* bisection.c */
typedef VlogResult (*VlogPrefixTest)(VlogBisection *bisection, gconstpointer data, guint length);

/* The least length up to `longest` with the result `wanted`, which that has and 0 has not; or 0 if
 * too many runs are unclear. */
guint vlog_bisection_search(VlogBisection *bisection, VlogPrefixTest test, gconstpointer data,
                            guint longest, VlogResult wanted);
