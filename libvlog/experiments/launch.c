/* Tells a command's JVMs, of either kind, where to log and what to do. Each JVM ignores the other's
 * part, and reads these variables after the user's own options. */
#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#include "experiments/experiment-private.h"

/* Quotes, of either kind, are all that such a variable has. */
static char *
quote(const char *option)
{
    if (strpbrk(option, " \t\n\"'") == NULL)
        return g_strdup(option);
    return g_strdup_printf(strchr(option, '"') == NULL ? "\"%s\"" : "'%s'", option);
}

static GStrv
append_variable(GStrv environment, const char *name, const GPtrArray *words, char separator)
{
    g_autoptr(GString) value = g_string_new(g_environ_getenv(environment, name));

    for (guint i = 0; words != NULL && i < words->len; i++) {
        g_autofree char *word =
            separator == ' ' ? quote(words->pdata[i]) : g_strdup(words->pdata[i]);

        if (value->len > 0)
            g_string_append_c(value, separator);
        g_string_append(value, word);
    }
    return value->len > 0 ? g_environ_setenv(environment, name, value->str, TRUE) : environment;
}

static gboolean
mentions(GStrv words, const char *text)
{
    while (*words != NULL && strstr(*words, text) == NULL)
        words++;
    return *words != NULL;
}

static GStrv
make_environment(const VlogExperiment *experiment, VlogLaunch launch, const char *folder)
{
    static const char *const dump_folders[] = {"IBM_COREDIR", "IBM_JAVACOREDIR", "IBM_HEAPDUMPDIR"};
    g_autoptr(GPtrArray) options = vlog_words_new();
    g_autoptr(GPtrArray) jit_options = vlog_words_new();
    GStrv environment = g_get_environ();

    vlog_words_add(options, "-XX:+UnlockDiagnosticVMOptions");
    vlog_words_add(options, "-XX:+LogCompilation");
    vlog_words_add(options, "-XX:LogFile=%s/jit-%%p.xml", folder);
    vlog_words_add(options, "-XX:ReplayDataFile=%s/replay%%p", folder);
    if (!launch.passes_through ||
        !(mentions(experiment->command, "-XX:ErrorFile") || mentions(environment, "-XX:ErrorFile")))
        vlog_words_add(options, "-XX:ErrorFile=%s/hs_err_pid%%p.log", folder);
    vlog_words_add_all(options, launch.options);
    vlog_words_add(jit_options,
                   "verbose={compileStart|compileEnd|compilePerformance%s},vlog=%s/jit-vlog",
                   launch.logs_inlining ? "|inlining" : "", folder);
    vlog_words_add_all(jit_options, launch.jit_options);
    for (gsize i = 0; i < G_N_ELEMENTS(dump_folders); i++)
        environment =
            g_environ_setenv(environment, dump_folders[i], folder, !launch.passes_through);
    environment = append_variable(environment, "OPENJ9_JAVA_OPTIONS", launch.openj9_options, ' ');
    environment = append_variable(environment, "TR_Options", jit_options, ',');
    return append_variable(environment, "_JAVA_OPTIONS", options, ' ');
}

VlogOutcome *
vlog_launch(VlogExperiment *experiment, VlogLaunch launch, GError **error)
{
    g_autoptr(VlogOutcome) outcome = g_new0(VlogOutcome, 1);

    outcome->folder = g_strdup_printf("%s/%u", experiment->scratch, experiment->n_runs + 1);
    if (g_mkdir(outcome->folder, 0700) != 0) {
        g_set_error(error, VLOG_ERROR, VLOG_ERROR_UNAVAILABLE, "cannot make %s: %s",
                    outcome->folder, g_strerror(errno));
        return NULL;
    }

    g_auto(GStrv) environment = make_environment(experiment, launch, outcome->folder);

    if (!vlog_child_run(experiment, environment, launch, outcome, error))
        return NULL;
    experiment->n_runs++;
    vlog_outcome_gather(outcome);
    return g_steal_pointer(&outcome);
}

void
vlog_outcome_free(VlogOutcome *outcome)
{
    if (outcome == NULL)
        return;
    vlog_remove_files(outcome->folder);
    g_free(outcome->folder);
    g_free(outcome);
}
