/* Runs the command under a setting, often enough to say whether the failure is still there. */
#include <math.h>

#include "experiments/bisection-private.h"
#include "render/figure-private.h"

#define SKIP_STATUS 125
/* A failure that shows in each of so many runs is taken to be certain. */
#define CERTAIN_RUNS 5
#define MEASURING_RUNS 12
/* The chance that a setting with the failure is taken to pass. */
#define FALSE_PASS 0.01
#define MAX_REPEATS 60
#define MAX_UNCLEAR_RUNS 2
/* A miscompile can turn into a hang, and the interpreter is slow. */
#define LEAST_TIMEOUT_US (60 * G_TIME_SPAN_SECOND)
#define TIMEOUT_FACTOR 50

VlogSetting
vlog_setting_new(void)
{
    return (VlogSetting){vlog_words_new(), vlog_words_new()};
}

void
vlog_setting_clear(VlogSetting *setting)
{
    g_ptr_array_unref(setting->options);
    g_ptr_array_unref(setting->jit_options);
}

char *
vlog_bisection_write_file(VlogBisection *bisection, const char *name, const char *text)
{
    char *path = g_build_filename(bisection->experiment->scratch, name, NULL);

    g_file_set_contents(path, text, -1, bisection->error == NULL ? &bisection->error : NULL);
    return path;
}

static gboolean
is_stopped(VlogBisection *bisection)
{
    if (bisection->error == NULL && g_atomic_int_get(&bisection->experiment->is_interrupted))
        g_set_error(&bisection->error, VLOG_ERROR, VLOG_ERROR_UNAVAILABLE, "interrupted");
    return bisection->error != NULL;
}

static VlogOutcome *
launch(VlogBisection *bisection, VlogSetting setting, gboolean is_synchronous)
{
    g_auto(VlogSetting) whole = vlog_setting_new();

    if (is_stopped(bisection))
        return NULL;
    if (is_synchronous)
        bisection->steering->synchronize(whole);
    vlog_words_add_all(whole.options, setting.options);
    vlog_words_add_all(whole.jit_options, setting.jit_options);

    VlogLaunch launch = {whole.options, whole.jit_options, .match = bisection->match,
                         .timeout_us = bisection->timeout_us};
    g_autoptr(VlogOutcome) outcome = vlog_launch(bisection->experiment, launch, &bisection->error);

    return is_stopped(bisection) ? NULL : g_steal_pointer(&outcome);
}

static gboolean
is_skipped(const VlogOutcome *outcome)
{
    return outcome->status == SKIP_STATUS || outcome->has_no_jvm_start;
}

/* The first failure is the one that is looked for. */
static VlogResult
classify(const VlogBisection *bisection, const VlogOutcome *outcome)
{
    const VlogOutcome *known = bisection->n_failed > 0 ? &bisection->failure : outcome;
    gboolean ends_alike = outcome->has_timed_out == known->has_timed_out &&
                          outcome->has_crashed == known->has_crashed &&
                          (outcome->status == known->status || outcome->has_crashed);

    if (is_skipped(outcome))
        return VLOG_UNCLEAR;
    if (bisection->match != NULL)
        return outcome->has_matched ? VLOG_FAILS
               : outcome->status == 0 ||
                       (ends_alike && !outcome->has_timed_out && !outcome->has_crashed)
                   ? VLOG_PASSES
                   : VLOG_UNCLEAR;
    if (outcome->status == 0 && !outcome->has_crashed)
        return VLOG_PASSES;
    return ends_alike ? VLOG_FAILS : VLOG_UNCLEAR;
}

/* Takes the outcome, which may be NULL. */
static VlogResult
judge(VlogBisection *bisection, VlogOutcome *outcome, const char *what)
{
    static const char *const words[] = {"passes", "fails", "unclear"};
    VlogResult result = outcome != NULL ? classify(bisection, outcome) : VLOG_UNCLEAR;

    if (outcome != NULL)
        vlog_experiment_say(bisection->experiment, "run %u, about %u to go: %s: %s",
                            bisection->experiment->n_runs,
                            MAX(bisection->steps_left, 2) * (MAX(bisection->repeats, 1) + 1) / 2,
                            what, words[result]);
    if (result != VLOG_FAILS) {
        vlog_outcome_free(outcome);
        return result;
    }
    vlog_outcome_free(bisection->last_failure);
    bisection->last_failure = outcome;
    return result;
}

static VlogResult
repeat(VlogBisection *bisection, VlogSetting setting, const char *what, guint repeats)
{
    guint n_passed = 0, n_unclear = 0;

    bisection->steps_left -= bisection->steps_left > 0;
    while (n_passed < repeats && n_unclear < MAX_UNCLEAR_RUNS + n_passed) {
        VlogResult result =
            judge(bisection, launch(bisection, setting, bisection->is_synchronous), what);

        if (result == VLOG_FAILS)
            return result;
        n_passed += result == VLOG_PASSES;
        n_unclear += result == VLOG_UNCLEAR;
    }
    return n_passed == repeats ? VLOG_PASSES : VLOG_UNCLEAR;
}

VlogResult
vlog_bisection_test(VlogBisection *bisection, VlogSetting setting, const char *what)
{
    g_auto(VlogSetting) whole = vlog_setting_new();

    vlog_words_add_all(whole.options, bisection->standing);
    vlog_words_add_all(whole.options, setting.options);
    vlog_words_add_all(whole.jit_options, setting.jit_options);
    return repeat(bisection, whole, what, bisection->repeats);
}

VlogResult
vlog_bisection_offer(VlogBisection *bisection, const GPtrArray *options)
{
    g_auto(VlogSetting) setting = vlog_setting_new();

    vlog_words_add_all(setting.options, bisection->standing);
    for (guint i = 0; i < options->len; i++)
        vlog_words_add_once(setting.options, options->pdata[i]);

    g_autofree char *what = vlog_quote_options(setting.options);
    VlogResult result = repeat(bisection, setting, what, MAX(bisection->repeats, CERTAIN_RUNS - 1));

    /* And once just as the user will run it. */
    if (result == VLOG_PASSES && bisection->is_synchronous)
        result = judge(bisection, launch(bisection, setting, FALSE), what);
    if (result == VLOG_PASSES) {
        g_ptr_array_set_size(bisection->workaround, 0);
        vlog_words_add_all(bisection->workaround, setting.options);
    }
    return result;
}

/* Takes the outcome. */
static gboolean
count(VlogBisection *bisection, VlogOutcome *outcome, const char *what)
{
    VlogResult result = judge(bisection, outcome, what);

    bisection->n_measured += result != VLOG_UNCLEAR;
    if (result == VLOG_FAILS && bisection->n_failed++ == 0) {
        bisection->failure = *bisection->last_failure;
        bisection->failure.folder = NULL;
    }
    return result == VLOG_FAILS;
}

static gboolean
meet_jvm(VlogBisection *bisection, const VlogOutcome *first)
{
    g_autoptr(VlogCompiles) compiles = vlog_compiles_read(first);

    if (first->has_no_jvm_start || compiles->vm == NULL) {
        g_set_error(&bisection->error, VLOG_ERROR, VLOG_ERROR_UNAVAILABLE, "%s",
                    first->has_no_jvm_start
                        ? "the command's JVM does not start; run it alone to see why"
                        : VLOG_NO_JVM_LOGGED);
        return FALSE;
    }
    bisection->vm = compiles->vm;
    bisection->version = g_steal_pointer(&compiles->version);
    bisection->steering =
        compiles->vm == &vlog_openj9_vm ? &vlog_openj9_steering : &vlog_hotspot_steering;
    if (bisection->timeout_us == 0)
        bisection->timeout_us = MAX(LEAST_TIMEOUT_US, TIMEOUT_FACTOR * first->wall_us);
    return TRUE;
}

/* Returns how often it failed, of how many runs. */
static double
measure_rate(VlogBisection *bisection, guint least_runs)
{
    g_auto(VlogSetting) none = vlog_setting_new();
    guint n_failed = 0, n_runs = 0;

    while (n_runs < MAX(least_runs, MEASURING_RUNS) &&
           !(n_failed == n_runs && n_runs == CERTAIN_RUNS) && !is_stopped(bisection)) {
        n_failed += count(bisection, launch(bisection, none, bisection->is_synchronous),
                          bisection->is_synchronous ? "with the program waiting for each compile"
                                                    : "as it is");
        n_runs++;
    }
    /* Two more passes than were seen allow for luck. */
    return n_failed == n_runs ? 1 : (double)n_failed / (n_runs + 2);
}

gboolean
vlog_bisection_measure(VlogBisection *bisection, guint repeats)
{
    g_auto(VlogSetting) none = vlog_setting_new();
    g_autoptr(VlogOutcome) first = launch(bisection, none, FALSE);

    if (first == NULL || !meet_jvm(bisection, first))
        return FALSE;
    count(bisection, g_steal_pointer(&first), "as it is");
    bisection->is_synchronous = TRUE;

    double rate = measure_rate(bisection, repeats);

    if (rate == 0) {
        bisection->is_synchronous = FALSE;
        rate = measure_rate(bisection, repeats);
    }
    bisection->repeats = repeats > 0 ? repeats
                         : rate == 1 ? 1
                         : rate == 0
                             ? MAX_REPEATS
                             : MIN((guint)ceil(log(FALSE_PASS) / log(1 - rate)), MAX_REPEATS);
    if (bisection->n_failed > 0 && bisection->error == NULL)
        vlog_experiment_say(bisection->experiment, "it failed in %u of %s, so a pass takes %s",
                            bisection->n_failed, COUNTED(bisection->n_measured, "run"),
                            COUNTED(bisection->repeats, "clean run"));
    return bisection->n_failed > 0 && bisection->error == NULL;
}
