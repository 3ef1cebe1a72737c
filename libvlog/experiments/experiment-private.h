#pragma once

#include <vlog/vlog-experiment.h>
#include <vlog/vlog-feed.h>

#include "analyses/common/regex-private.h"
#include "core/table-private.h"
#include "core/words-private.h"
#include "render/json-private.h"
#include "render/terminal-private.h"

typedef struct VlogTrials VlogTrials;
typedef struct VlogBisection VlogBisection;

struct VlogExperiment {
    GStrv command;
    VlogStepFunc step;
    gpointer user_data;
    gint is_interrupted;
    gint pending_signal; /* that is yet to be passed on */
    gint is_from_terminal;

    char *scratch;      /* a folder, while the work goes on */
    gint64 input_start; /* where standard input stood, if it can be read again; or -1 */
    guint n_runs;
    int status;

    /* One of the two. */
    VlogTrials *trials;
    VlogBisection *bisection;
};

/* experiment.c */
void vlog_experiment_say(const VlogExperiment *experiment, const char *format, ...)
    G_GNUC_PRINTF(2, 3);
gboolean vlog_experiment_begin(VlogExperiment *experiment, GError **error);
void vlog_experiment_end(VlogExperiment *experiment);

/* launch.c: one run of the command. */

/* HotSpot takes `options`, and OpenJ9 those and its own. Any list may be NULL. */
typedef struct {
    const GPtrArray *options;
    const GPtrArray *jit_options; /* as for -Xjit */

    gboolean logs_inlining;  /* on OpenJ9, where that costs more */
    gboolean passes_through; /* or else its output is only searched */
    VlogRegex *match;
    gint64 timeout_us;
} VlogLaunch;

typedef struct {
    char *folder; /* has its JVMs' logs and crash files, and goes with this, unless there is a
                     survivor */
    int status;
    gboolean has_timed_out;
    gboolean has_matched;
    gboolean has_crashed;
    gboolean has_no_jvm_start; /* a JVM refused to start */
    int survivor;    /* a process that it left running, which may yet write to the folder; or 0 */
    gint64 start_us; /* by the calendar */
    gint64 wall_us;
    gint64 cpu_us;
} VlogOutcome;

VlogOutcome *vlog_launch(VlogExperiment *experiment, VlogLaunch launch, GError **error);
void vlog_outcome_free(VlogOutcome *outcome);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(VlogOutcome, vlog_outcome_free)

/* child.c: starts the command, and waits until it and what it started are gone. */
gboolean vlog_child_run(VlogExperiment *experiment, GStrv environment, VlogLaunch launch,
                        VlogOutcome *outcome, GError **error);

/* Sets the outcome's survivor. */
void vlog_child_find_survivor(VlogOutcome *outcome);

/* files.c */
/* Full paths, sorted. */
GPtrArray *vlog_list_files(const char *folder);
/* A folder of plain files. */
void vlog_remove_files(const char *folder);
gboolean vlog_file_move(const char *from, const char *to, GError **error);
gboolean vlog_file_copy(const char *from, const char *to, GError **error);
/* Brings in what a HotSpot that was killed left in the system's temporary folder. */
void vlog_outcome_gather(VlogOutcome *outcome);
/* Copies in, under `prefix`, what the run wrote to a path as the JVM's options give it. */
void vlog_outcome_copy_in(const VlogOutcome *outcome, const char *path, const char *prefix);
/* The paths of its compile logs and crash reports. */
GPtrArray *vlog_outcome_list_logs(const VlogOutcome *outcome);
/* Returns how many logs were read. */
guint vlog_read_logs(const GPtrArray *paths, gpointer analysis, const VlogExperiment *told);

/* trials.c, trials-report.c */
void vlog_trials_free(VlogTrials *trials);
VlogTable *vlog_trials_list(const VlogTrials *trials);
void vlog_trials_write(VlogText *text, const VlogExperiment *experiment);
void vlog_trials_write_json(VlogJson *json, const VlogExperiment *experiment);

/* bisection.c, bisection-report.c */
void vlog_bisection_free(VlogBisection *bisection);
VlogTable *vlog_bisection_list(const VlogBisection *bisection);
void vlog_bisection_write(VlogText *text, const VlogBisection *bisection);

/* What a search for a JVM's logs should say when it finds none. */
#define VLOG_NO_JVM_LOGGED                                                                         \
    "No JVM was logged. The command may have started none, or one that does not get its "          \
    "environment: in a container, under sudo, or a daemon that was already running (give Gradle "  \
    "--no-daemon). OpenJ9 also logs nothing under -Xint."
