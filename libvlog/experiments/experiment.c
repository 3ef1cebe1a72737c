#include "experiments/experiment-private.h"

#include <string.h>
#include <unistd.h>

VlogExperiment *
vlog_experiment_new(const char *const *command, VlogStepFunc step, gpointer user_data)
{
    g_return_val_if_fail(command != NULL && command[0] != NULL, NULL);

    VlogExperiment *experiment = g_new0(VlogExperiment, 1);

    experiment->command = g_strdupv((GStrv)command);
    experiment->step = step;
    experiment->user_data = user_data;
    return experiment;
}

void
vlog_experiment_free(VlogExperiment *experiment)
{
    if (experiment == NULL)
        return;
    g_clear_pointer(&experiment->trials, vlog_trials_free);
    g_clear_pointer(&experiment->bisection, vlog_bisection_free);
    g_strfreev(experiment->command);
    g_free(experiment);
}

void
vlog_experiment_say(const VlogExperiment *experiment, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *words = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (experiment->step != NULL)
        experiment->step(words, experiment->user_data);
}

gboolean
vlog_experiment_begin(VlogExperiment *experiment, GError **error)
{
    g_autofree char *parent = g_canonicalize_filename(g_get_tmp_dir(), NULL);
    g_autofree char *folder = g_build_filename(parent, "vlog-XXXXXX", NULL);

    if (strpbrk(parent, ",%\"'(){}") != NULL || g_mkdtemp(folder) == NULL) {
        g_set_error(error, VLOG_ERROR, VLOG_ERROR_UNAVAILABLE,
                    "a JVM cannot be told to write its log under %s; set TMPDIR to a writable "
                    "folder with a plain name",
                    parent);
        return FALSE;
    }
    experiment->scratch = g_steal_pointer(&folder);
    experiment->input_start = isatty(STDIN_FILENO) ? -1 : lseek(STDIN_FILENO, 0, SEEK_CUR);
    return TRUE;
}

void
vlog_experiment_end(VlogExperiment *experiment)
{
    g_autofree char *scratch = g_steal_pointer(&experiment->scratch);

    vlog_remove_files(scratch);
}

void
vlog_experiment_interrupt(VlogExperiment *experiment, int signal_number, gboolean from_terminal)
{
    g_atomic_int_set(&experiment->is_interrupted, TRUE);
    g_atomic_int_set(&experiment->is_from_terminal, from_terminal);
    g_atomic_int_set(&experiment->pending_signal, signal_number);
}

int
vlog_experiment_get_status(const VlogExperiment *experiment)
{
    g_return_val_if_fail(experiment != NULL, 0);
    return experiment->status;
}

VlogTable *
vlog_experiment_list(const VlogExperiment *experiment)
{
    g_return_val_if_fail(experiment != NULL && experiment->n_runs > 0, NULL);
    return experiment->trials != NULL ? vlog_trials_list(experiment->trials)
                                      : vlog_bisection_list(experiment->bisection);
}

char *
vlog_experiment_report(const VlogExperiment *experiment, VlogOutput output)
{
    g_return_val_if_fail(experiment != NULL && experiment->n_runs > 0, NULL);

    VlogText text = vlog_text_begin(g_string_new(NULL), output);
    g_autoptr(VlogTable) table = vlog_experiment_list(experiment);
    VlogJson json;

    if (output == VLOG_OUTPUT_JSON) {
        vlog_json_begin_document(&json, text.out);
        if (experiment->trials != NULL)
            vlog_trials_write_json(&json, experiment);
        else
            vlog_json_cells(&json, table, 0, 0);
        vlog_json_end_document(&json);
    } else if (experiment->trials != NULL) {
        vlog_trials_write(&text, experiment);
    } else {
        vlog_bisection_write(&text, experiment->bisection);
    }
    return g_string_free(text.out, FALSE);
}
