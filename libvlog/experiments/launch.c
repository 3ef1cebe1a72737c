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

/* The files that the run is to write. */
typedef enum {
    HOTSPOT_LOG,
    CRASH_REPORT,
    OPENJ9_LOG,
    N_FILES
} File;

static const struct {
    const char *option; /* with which the user names it, as a regular expression */
    const char *name;   /* in the run's folder */
} files[N_FILES] = {
    {"-XX:LogFile=(%s+)", "jit-%p.xml"},
    {"-XX:ErrorFile=(%s+)", "hs_err_pid%p.log"},
    {"(?:-Xjit:|^)(?:\\S*,)?vlog=((?:(?!,)%s)+)", "jit-vlog"},
};

/* The path that the user has given for it, or NULL. One inside a script cannot be seen. */
static char *
find_own_path(const VlogExperiment *experiment, File file)
{
    static const char *const variables[] = {"JAVA_TOOL_OPTIONS",   "JDK_JAVA_OPTIONS",
                                            "OPENJ9_JAVA_OPTIONS", "IBM_JAVA_OPTIONS",
                                            "_JAVA_OPTIONS",       "TR_Options"};
    gsize n_variables = G_N_ELEMENTS(variables);
    char *path = NULL;

    for (gsize i = 0; i < n_variables + g_strv_length(experiment->command); i++) {
        const char *text =
            i < n_variables ? g_getenv(variables[i]) : experiment->command[i - n_variables];
        g_autoptr(GString) pattern = g_string_new(files[file].option);
        g_autoptr(GMatchInfo) match = NULL;

        if (text == NULL)
            continue;
        /* A path can hold spaces only where the option is an argument of its own. */
        g_string_replace(pattern, "%s", i >= n_variables && *text == '-' ? "." : "[^\\s'\"]", 1);

        g_autoptr(GRegex) regex = g_regex_new(pattern->str, G_REGEX_RAW, 0, NULL);

        if (g_regex_match(regex, text, 0, &match)) {
            g_free(path);
            path = g_match_info_fetch(match, 1);
        }
    }
    return path;
}

/* The user's own run keeps any folder that the user has named. No other run may write a core,
 * which the JVM would wait five seconds for; so it does if it is to write no dump at all. */
static GStrv
redirect_openj9_dumps(GStrv environment, VlogLaunch launch, const char *folder)
{
    static const char *const variables[] = {"IBM_COREDIR", "IBM_JAVACOREDIR", "IBM_HEAPDUMPDIR"};
    g_autoptr(GPtrArray) options = vlog_words_new();

    for (gsize i = 0; i < G_N_ELEMENTS(variables); i++)
        environment = launch.passes_through
                          ? g_environ_setenv(environment, variables[i], folder, FALSE)
                          : g_environ_unsetenv(environment, variables[i]);
    if (!launch.passes_through) {
        vlog_words_add(options, "-Xdump:directory=%s", folder);
        vlog_words_add(options, "-Xdump:system+heap+snap:none");
    }
    return append_variable(environment, "OPENJ9_JAVA_OPTIONS", options, ' ');
}

static GStrv
make_environment(VlogLaunch launch, const char *folder, char *const *paths)
{
    g_autoptr(GPtrArray) options = vlog_words_new();
    g_autoptr(GPtrArray) jit_options = vlog_words_new();
    GStrv environment = g_get_environ();

    vlog_words_add(options, "-XX:+UnlockDiagnosticVMOptions");
    vlog_words_add(options, "-XX:+LogCompilation");
    vlog_words_add(options, "-XX:LogFile=%s", paths[HOTSPOT_LOG]);
    vlog_words_add(options, "-XX:ReplayDataFile=%s/replay%%p", folder);
    vlog_words_add(options, "-XX:ErrorFile=%s", paths[CRASH_REPORT]);
    vlog_words_add_all(options, launch.options);
    vlog_words_add(jit_options, "verbose={compileStart|compileEnd|compilePerformance%s},vlog=%s",
                   launch.logs_inlining ? "|inlining" : "", paths[OPENJ9_LOG]);
    vlog_words_add_all(jit_options, launch.jit_options);
    environment = redirect_openj9_dumps(environment, launch, folder);
    environment = g_environ_setenv(environment, "TR_silentEnv", "1", FALSE);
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

    g_auto(GStrv) paths = g_new0(char *, N_FILES + 1);

    for (File file = 0; file < N_FILES; file++) {
        paths[file] = launch.passes_through ? find_own_path(experiment, file) : NULL;
        if (paths[file] == NULL)
            paths[file] = g_build_filename(outcome->folder, files[file].name, NULL);
    }

    g_auto(GStrv) environment = make_environment(launch, outcome->folder, paths);

    if (!vlog_child_run(experiment, environment, launch, outcome, error))
        return NULL;
    experiment->n_runs++;
    if (launch.passes_through)
        vlog_child_find_survivor(outcome);
    for (File file = 0; file < N_FILES; file++) {
        if (!g_str_has_prefix(paths[file], outcome->folder))
            vlog_outcome_copy_in(outcome, paths[file], file == CRASH_REPORT ? "hs_err-" : "jit-");
    }
    vlog_outcome_gather(outcome);
    return g_steal_pointer(&outcome);
}

void
vlog_outcome_free(VlogOutcome *outcome)
{
    if (outcome == NULL)
        return;
    /* JDK 17 crashes if it starts without the folder of its log. */
    if (outcome->survivor == 0)
        vlog_remove_files(outcome->folder);
    g_free(outcome->folder);
    g_free(outcome);
}
