/* The report of vlog-run. */
#include <math.h>

#include "analyses/diff/significance-private.h"
#include "experiments/trials-private.h"
#include "render/figure-private.h"

/* With too few runs for a test, only this much is taken for more than noise. */
#define FAR_SLOWER_PERCENT 100

static const char *const clock_names[VLOG_N_CLOCKS] = {"wall", "cpu"};

typedef struct {
    gint64 before_us; /* medians */
    gint64 after_us;
    double percent;
    gint64 significant; /* unknown with too few runs */
} Change;

static Change
compare(const VlogTrials *trials, const VlogTrial *trial, VlogClock clock)
{
    GArray *before = ((VlogTrial *)trials->all->pdata[0])->times_us[clock];
    GArray *after = trial->times_us[clock];
    double old = vlog_sample_centre(before).median, new = vlog_sample_centre(after).median;

    return (Change){llround(old), llround(new), old > 0 ? 100 * (new - old) / old : NAN,
                    vlog_sample_sizes_suffice(before->len, after->len)
                        ? vlog_mann_whitney(before, after) < VLOG_SIGNIFICANCE_LEVEL
                        : VLOG_UNKNOWN};
}

/* The time of a run that crashed says nothing beside that of one that did its work. */
static gboolean
ends_alike(const VlogTrials *trials, const VlogTrial *trial)
{
    return trial->status == ((VlogTrial *)trials->all->pdata[0])->status;
}

static gboolean
has_xjit(const GPtrArray *options)
{
    for (guint i = 0; i < options->len; i++) {
        if (g_str_has_prefix(options->pdata[i], "-Xjit:"))
            return TRUE;
    }
    return FALSE;
}

/* Each -Xjit repeats the user's settings, so a second would undo the first, unless they are merged.
 */
static gboolean
can_join(const GPtrArray *options, GPtrArray *more)
{
    return !has_xjit(options) || !has_xjit(more) ||
           g_ptr_array_find_with_equal_func(more, "-XX:+MergeCompilerOptions", g_str_equal, NULL);
}

static gboolean
is_slower(const VlogTrials *trials, const VlogTrial *trial)
{
    Change wall = compare(trials, trial, VLOG_WALL);

    if (!ends_alike(trials, trial))
        return FALSE;
    if (vlog_known(wall.significant))
        return wall.significant && wall.percent > 0;
    return wall.percent >= FAR_SLOWER_PERCENT && wall.after_us - wall.before_us >= VLOG_US_PER_S;
}

/* If the trial cured, adds its options to those that helped, or returns why not. */
static const char *
take_cure(const VlogTrials *trials, const VlogTrial *trial, GPtrArray *helpful)
{
    if (!trial->is_cured)
        return NULL;
    if (trial->is_no_better)
        return "it brings a new trouble that is as grave";
    if (is_slower(trials, trial))
        return "the command was slower with it";
    if (!can_join(helpful, trial->options))
        return "a second -Xjit would undo the first. Take that one, and try again";
    for (guint i = 0; i < trial->options->len; i++)
        vlog_words_add_once(helpful, trial->options->pdata[i]);
    return NULL;
}

static void
write_trial(VlogText *text, const VlogTrials *trials, const VlogTrial *trial, GPtrArray *helpful)
{
    const char *why_not = take_cure(trials, trial, helpful);
    g_autofree char *options = vlog_quote_options(trial->options);
    g_autofree char *new_findings = vlog_words_join(trial->new_findings, ", ");

    vlog_text_heading(text, "%s [%s]", trial->is_cured ? "Cured" : "Not cured", trial->id);
    vlog_text_labelled(text, "  With     ", options);
    if (trial->status != 0)
        vlog_text_line(text, "  The command exited with status %d%s.", trial->status,
                       ends_alike(trials, trial) ? ", as it did before" : "");
    if (*new_findings != '\0')
        vlog_text_labelled(text, "  New      ", new_findings);
    for (VlogClock clock = 0; clock < VLOG_N_CLOCKS && ends_alike(trials, trial); clock++) {
        Change change = compare(trials, trial, clock);
        g_autofree char *words = g_strdup_printf(
            "%s, then %s (%s%s): %s", AS_MICROS(change.before_us), AS_MICROS(change.after_us),
            change.percent > 0 ? "+" : "", AS_PERCENT(change.percent),
            !vlog_known(change.significant) ? "may be noise; --runs=4 can tell"
            : change.significant            ? "beyond noise"
                                            : "within noise");

        vlog_text_labelled(text, clock == VLOG_WALL ? "  Wall     " : "  CPU      ", words);
    }
    if (why_not != NULL)
        vlog_text_line(text, "  Left out, as %s.", why_not);
}

void
vlog_trials_write(VlogText *text, const VlogExperiment *experiment)
{
    const VlogTrials *trials = experiment->trials;
    const VlogTrial *plain = trials->all->pdata[0];
    g_autoptr(GPtrArray) helpful = vlog_words_new();

    if (plain->n_logs == 0) {
        vlog_text_line(text, "No verdict, as there is no log.");
        return;
    }
    vlog_doctor_write(text, plain->doctor);
    if (!trials->keeps_logs && plain->doctor->findings->n_rows > 0)
        vlog_text_line(text, "Those logs were temporary; --logs=DIR keeps them.");
    for (guint i = 1; i < trials->all->len; i++)
        write_trial(text, trials, trials->all->pdata[i], helpful);
    if (!trials->were_asked_for)
        return;

    g_autofree char *options = vlog_quote_options(helpful);

    vlog_text_gap(text);
    if (helpful->len > 0)
        vlog_text_labelled(text, "Options that helped: ", options);
    else if (g_atomic_int_get(&experiment->is_interrupted))
        vlog_text_line(text, "It was interrupted before the options were tried.");
    else
        vlog_text_line(text,
                       trials->all->len > 1 ? "No option helped." : "There was no option to try.");
}

static void
write_words(VlogJson *json, const char *key, const GPtrArray *words)
{
    vlog_json_open_inline(json, key, '[');
    for (guint i = 0; i < words->len; i++)
        vlog_json_text(json, NULL, words->pdata[i]);
    vlog_json_close(json, ']');
}

static void
write_trial_json(VlogJson *json, const VlogTrials *trials, const VlogTrial *trial)
{
    vlog_json_open(json, NULL, '{');
    vlog_json_text(json, "id", trial->id);
    write_words(json, "options", trial->options);
    vlog_json_value(json, "cured", (VlogValue){.number = trial->is_cured}, VLOG_TYPE_BOOLEAN);
    vlog_json_number(json, "status", trial->status);
    write_words(json, "new_findings", trial->new_findings);
    vlog_json_open(json, "time", '{');
    for (VlogClock clock = 0; clock < VLOG_N_CLOCKS; clock++) {
        Change change = compare(trials, trial, clock);

        vlog_json_open_inline(json, clock_names[clock], '{');
        vlog_json_number(json, "before_us", change.before_us);
        vlog_json_number(json, "after_us", change.after_us);
        vlog_json_value(json, "change_percent", (VlogValue){.real = change.percent},
                        VLOG_TYPE_PERCENT);
        vlog_json_value(json, "significant", (VlogValue){.number = change.significant},
                        VLOG_TYPE_BOOLEAN);
        vlog_json_close(json, '}');
    }
    vlog_json_close(json, '}');
    vlog_json_close(json, '}');
}

void
vlog_trials_write_json(VlogJson *json, const VlogExperiment *experiment)
{
    const VlogTrials *trials = experiment->trials;
    const VlogTrial *plain = trials->all->pdata[0];
    g_autoptr(GPtrArray) helpful = vlog_words_new();

    vlog_json_number(json, "status", plain->status);
    vlog_json_open_inline(json, "logs", '[');
    for (guint i = 0; i < plain->doctor->logs->len; i++)
        vlog_json_text(json, NULL,
                       g_array_index(plain->doctor->logs, VlogFleetLog, i).source->path);
    vlog_json_close(json, ']');
    vlog_json_table(json, "findings", plain->doctor->findings);
    vlog_json_open(json, "trials", '[');
    for (guint i = 1; i < trials->all->len; i++) {
        const VlogTrial *trial = trials->all->pdata[i];

        write_trial_json(json, trials, trial);
        take_cure(trials, trial, helpful);
    }
    vlog_json_close(json, ']');
    write_words(json, "options", helpful);
}
