/* Runs a command that starts JVMs: to judge their JIT, to try advice, or to find a miscompile. */
#pragma once

#include <vlog/vlog-doctor.h>

G_BEGIN_DECLS

/**
 * VlogExperiment: (skip)
 *
 * A command, and what came of running it. Options reach its JVMs through their environment. Call
 * vlog_experiment_run() or vlog_experiment_bisect() once, and then ask for the results.
 *
 * Since: 1.2
 */
typedef struct VlogExperiment VlogExperiment;

/**
 * VlogStepFunc: (skip)
 * @words: a line for people, which may hold a log's bytes
 * @user_data: as given
 *
 * Hears of each step, and of each warning.
 *
 * Since: 1.2
 */
typedef void (*VlogStepFunc)(const char *words, gpointer user_data);

/**
 * vlog_experiment_new: (skip)
 * @command: the program and its arguments, ending with %NULL; no shell is used
 * @step: (nullable): is told what happens
 * @user_data: for @step
 *
 * Starts nothing yet.
 *
 * Returns: (transfer full): an experiment
 * Since: 1.2
 */
VLOG_API VlogExperiment *vlog_experiment_new(const char *const *command, VlogStepFunc step,
                                             gpointer user_data);

/**
 * vlog_experiment_free: (skip)
 * @experiment: (nullable): an experiment
 *
 * Frees it. Its temporary files went when its work ended.
 *
 * Since: 1.2
 */
VLOG_API void vlog_experiment_free(VlogExperiment *experiment);

/**
 * vlog_experiment_run: (skip)
 * @experiment: an experiment
 * @runs: how often to run the command, and each trial; at least 1
 * @logs: (nullable): a new or empty folder to keep the logs in
 * @try_advice: whether to run it again with each finding's options
 * @error: the command cannot start, or the logs cannot be kept
 *
 * Runs the command with this process's input and output, and has the doctor read its JVMs' logs. A
 * trial's output is dropped.
 *
 * Returns: %FALSE on error
 * Since: 1.2
 */
VLOG_API gboolean vlog_experiment_run(VlogExperiment *experiment, guint runs, const char *logs,
                                      gboolean try_advice, GError **error);

/**
 * vlog_experiment_bisect: (skip)
 * @experiment: an experiment
 * @match: (nullable): a run fails if a line of its output matches this, and not by its status
 * @timeout_us: a run that takes longer is killed, and fails; 0 for no limit
 * @repeats: the clean runs that make a pass; 0 to choose by how often it fails
 * @error: the command or its JVM cannot start, or it was interrupted
 *
 * Runs a failing command with fewer and fewer methods compiled, until it has the one to blame and
 * a workaround. Exit status 125 skips a run.
 *
 * Returns: %FALSE on error; finding nothing is none
 * Since: 1.2
 */
VLOG_API gboolean vlog_experiment_bisect(VlogExperiment *experiment, const char *match,
                                         gint64 timeout_us, guint repeats, GError **error);

/**
 * vlog_experiment_interrupt: (skip)
 * @experiment: an experiment
 * @signal_number: what to pass on to the command
 * @from_terminal: whether the terminal has sent it to all of the foreground processes
 *
 * Lets no further run begin. Another thread may call this, or a signal handler.
 *
 * Since: 1.2
 */
VLOG_API void vlog_experiment_interrupt(VlogExperiment *experiment, int signal_number,
                                        gboolean from_terminal);

/**
 * vlog_experiment_get_status: (skip)
 * @experiment: an experiment that has been run
 *
 * Sums it up as an exit status.
 *
 * Returns: the command's first that was not 0, with 128 added to a signal's number; after a
 *   bisection, 0 if it found a method and 1 if not
 * Since: 1.2
 */
VLOG_API int vlog_experiment_get_status(const VlogExperiment *experiment);

/**
 * vlog_experiment_list: (skip)
 * @experiment: an experiment that has been run
 *
 * Gives the doctor's findings; or one row for a bisection, with `outcome`, `compiler`, `methods`,
 * `inlinee`, `optimization`, `options` and `runs`.
 *
 * Returns: (transfer full): a table
 * Since: 1.2
 */
VLOG_API VlogTable *vlog_experiment_list(const VlogExperiment *experiment);

/**
 * vlog_experiment_report: (skip)
 * @experiment: an experiment that has been run
 * @output: text, Markdown or JSON
 *
 * Writes the report of `vlog-run` or `vlog-bisect`.
 *
 * Returns: (transfer full): the report
 * Since: 1.2
 */
VLOG_API char *vlog_experiment_report(const VlogExperiment *experiment, VlogOutput output);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(VlogExperiment, vlog_experiment_free)

G_END_DECLS
