#include "experiments/trials-private.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static void
free_trial(gpointer data)
{
    VlogTrial *trial = data;

    g_free(trial->id);
    g_ptr_array_unref(trial->options);
    g_ptr_array_unref(trial->new_findings);
    vlog_doctor_free(trial->doctor);
    for (VlogClock clock = 0; clock < VLOG_N_CLOCKS; clock++)
        g_array_unref(trial->times_us[clock]);
    g_free(trial);
}

void
vlog_trials_free(VlogTrials *trials)
{
    g_ptr_array_unref(trials->all);
    g_free(trials);
}

static VlogTrial *
add_trial(VlogTrials *trials, const char *id, const char *option_lines)
{
    VlogTrial *trial = g_new0(VlogTrial, 1);
    g_auto(GStrv) options = g_strsplit(option_lines, "\n", 0);

    trial->id = g_strdup(id);
    trial->options = vlog_words_new();
    trial->new_findings = vlog_words_new();
    trial->doctor = vlog_doctor_new();
    for (VlogClock clock = 0; clock < VLOG_N_CLOCKS; clock++)
        trial->times_us[clock] = g_array_new(FALSE, FALSE, sizeof(double));
    for (GStrv option = options; *option != NULL; option++)
        vlog_words_add(trial->options, "%s", *option);
    g_ptr_array_add(trials->all, trial);
    return trial;
}

/* Earlier logs would be taken for runs of this command. */
static gboolean
prepare_folder(const char *folder, GError **error)
{
    g_autoptr(GPtrArray) files = vlog_list_files(folder);

    if (files->len > 0)
        g_set_error(error, VLOG_ERROR, VLOG_ERROR_INVALID_ARGUMENT,
                    "%s is not empty; name a new folder for the logs", folder);
    else if (g_mkdir_with_parents(folder, 0777) != 0 || access(folder, W_OK) != 0)
        g_set_error(error, VLOG_ERROR, VLOG_ERROR_INVALID_ARGUMENT, "cannot write to %s: %s",
                    folder, g_strerror(errno));
    else
        return TRUE;
    return FALSE;
}

/* Changes the paths to the new ones. A thread's file is found by its name, so it keeps that. */
static gboolean
keep_logs(VlogExperiment *experiment, const VlogOutcome *outcome, GPtrArray *paths,
          const char *folder, GError **error)
{
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *from = paths->pdata[i];
        const char *name = strrchr(from, '/') + 1;
        g_autofree char *numbered = g_str_has_prefix(name, "hs_c")
                                        ? g_strdup(name)
                                        : g_strdup_printf("run%u-%s", experiment->n_runs, name);

        paths->pdata[i] = g_build_filename(folder, numbered, NULL);
        if (!(outcome->survivor != 0 ? vlog_file_copy : vlog_file_move)(from, paths->pdata[i],
                                                                        error))
            return FALSE;
    }
    return TRUE;
}

static gboolean
run_trial(VlogExperiment *experiment, VlogTrial *trial, guint runs, const char *logs,
          GError **error)
{
    VlogLaunch launch = {.options = trial->options,
                         .logs_inlining = logs != NULL,
                         .passes_through = trial->id == NULL};

    for (guint run = 0;
         run < runs && (experiment->n_runs == 0 || !g_atomic_int_get(&experiment->is_interrupted));
         run++) {
        g_autoptr(VlogOutcome) outcome = vlog_launch(experiment, launch, error);
        if (outcome == NULL)
            return FALSE;

        g_autoptr(GPtrArray) paths = vlog_outcome_list_logs(outcome);
        double times_us[VLOG_N_CLOCKS] = {(double)outcome->wall_us, (double)outcome->cpu_us};

        if (trial->id == NULL && logs != NULL &&
            !keep_logs(experiment, outcome, paths, logs, error))
            return FALSE;
        if (outcome->survivor != 0)
            vlog_experiment_say(experiment,
                                "The command left process %d running, so the folder %s stays for "
                                "its JVMs' logs. When they have ended, give that to vlog-doctor, "
                                "and delete it. Until then, use vlog-doctor --pid.",
                                outcome->survivor, outcome->folder);
        else if (trial->id == NULL && paths->len == 0 && experiment->n_runs == 1)
            vlog_experiment_say(experiment, VLOG_NO_JVM_LOGGED);
        /* It did not crash, and any JVM can exit in the midst of a compile. */
        if (outcome->status == 0)
            vlog_doctor_ignore(trial->doctor, "ended-mid-compile", NULL);
        trial->n_logs +=
            vlog_read_logs(paths, trial->doctor, trial->id == NULL ? experiment : NULL);
        trial->status = trial->status != 0 ? trial->status : outcome->status;
        for (VlogClock clock = 0; clock < VLOG_N_CLOCKS; clock++)
            g_array_append_val(trial->times_us[clock], times_us[clock]);
    }
    return TRUE;
}

/* -1 if there is no such finding. */
static int
find_worst(const VlogTable *findings, const char *id)
{
    int worst = -1;

    for (guint row = 0; row < findings->n_rows; row++) {
        if (g_str_equal(vlog_table_get_string(findings, row, "id"), id))
            worst = MAX(worst, (int)vlog_finding_get_severity(findings, row));
    }
    return worst;
}

static void
judge(VlogTrial *trial, const VlogTrial *plain)
{
    const VlogTable *before = plain->doctor->findings, *after = trial->doctor->findings;
    gboolean ended_well = trial->status == 0 || trial->status == plain->status;

    trial->is_cured = trial->n_logs > 0 && ended_well && find_worst(after, trial->id) < 0;
    for (guint row = 0; row < after->n_rows; row++) {
        const char *id = vlog_table_get_string(after, row, "id");
        VlogSeverity severity = vlog_finding_get_severity(after, row);

        /* Notes come and go from run to run. */
        if (severity == VLOG_SEVERITY_INFO || find_worst(before, id) >= (int)severity)
            continue;
        trial->is_no_better |= (int)severity >= find_worst(before, trial->id);
        vlog_words_add_once(trial->new_findings, id);
    }
}

/* Several runs, or several JVMs, can have one trouble. */
static gboolean
was_tried(const VlogTrials *trials, const char *id, const char *option_lines)
{
    for (guint i = 1; i < trials->all->len; i++) {
        const VlogTrial *trial = trials->all->pdata[i];
        g_autofree char *lines = vlog_words_join(trial->options, "\n");

        if (g_str_equal(trial->id, id) && (trial->is_cured || g_str_equal(lines, option_lines)))
            return TRUE;
    }
    return FALSE;
}

static gboolean
try_findings(VlogExperiment *experiment, guint runs, const char *logs, GError **error)
{
    VlogTrials *trials = experiment->trials;
    const VlogTrial *plain = trials->all->pdata[0];
    const VlogTable *findings = plain->doctor->findings;

    for (guint row = 0; row < findings->n_rows; row++) {
        const char *id = vlog_table_get_string(findings, row, "id");
        const char *options = vlog_table_get_string(findings, row, "options");

        /* The advice for these is to log, which is done already. */
        gboolean is_on_logging =
            g_str_equal(id, "no-compile-lines") || g_str_equal(id, "untimed-log");

        if (options == NULL || *options == '\0' || is_on_logging ||
            was_tried(trials, id, options) || g_atomic_int_get(&experiment->is_interrupted))
            continue;

        VlogTrial *trial = add_trial(trials, id, options);
        g_autofree char *quoted = vlog_quote_options(trial->options);

        vlog_experiment_say(experiment, "trying %s for %s", quoted, id);
        if (!run_trial(experiment, trial, runs, logs, error))
            return FALSE;
        if (g_atomic_int_get(&experiment->is_interrupted))
            g_ptr_array_remove(trials->all, trial);
        else
            judge(trial, plain);
    }
    return TRUE;
}

gboolean
vlog_experiment_run(VlogExperiment *experiment, guint runs, const char *logs, gboolean try_advice,
                    GError **error)
{
    g_return_val_if_fail(experiment != NULL && runs > 0, FALSE);
    g_return_val_if_fail(experiment->trials == NULL && experiment->bisection == NULL, FALSE);

    if ((logs != NULL && !prepare_folder(logs, error)) || !vlog_experiment_begin(experiment, error))
        return FALSE;
    experiment->trials = g_new(VlogTrials, 1);
    *experiment->trials =
        (VlogTrials){g_ptr_array_new_with_free_func(free_trial), logs != NULL, try_advice};

    VlogTrial *plain = add_trial(experiment->trials, NULL, "");
    gboolean is_done = run_trial(experiment, plain, runs, logs, error) &&
                       (!try_advice || try_findings(experiment, runs, logs, error));

    experiment->status = plain->status;
    vlog_experiment_end(experiment);
    return is_done;
}

VlogTable *
vlog_trials_list(const VlogTrials *trials)
{
    return vlog_doctor_list(((VlogTrial *)trials->all->pdata[0])->doctor);
}
