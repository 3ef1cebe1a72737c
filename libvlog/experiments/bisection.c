/* Narrows a failure to the fewest compiles that bring it about.
 *
 * A run that fails proves something, and one that passes may be luck. So a method is named only
 * after the command has failed with nothing else compiled, and passed again and again without it.
 */
#include "experiments/bisection-private.h"

#include "render/figure-private.h"

/* Methods that must all be compiled for the failure. */
#define MAX_TOGETHER 5
/* Times that the failure may move to another method. */
#define MAX_ROUNDS 4
/* Besides those of the search for a method. */
#define OTHER_STEPS 22

guint
vlog_bisection_search(VlogBisection *bisection, VlogPrefixTest test, gconstpointer data,
                      guint longest, VlogResult wanted)
{
    g_autoptr(GHashTable) tried = g_hash_table_new(NULL, NULL);
    guint low = 0, high = longest;

    while (high - low > 1) {
        /* Where the middle is unclear, these eighths of the range may not be. */
        static const guint eighths[] = {4, 2, 6, 1, 7, 0, 8};
        VlogResult result = VLOG_UNCLEAR;
        guint length = 0;

        for (gsize i = 0; i < G_N_ELEMENTS(eighths) && result == VLOG_UNCLEAR; i++) {
            length = CLAMP(low + (high - low) * eighths[i] / 8, low + 1, high - 1);
            if (g_hash_table_add(tried, GUINT_TO_POINTER(length)))
                result = test(bisection, data, length);
        }
        if (result == VLOG_UNCLEAR)
            return 0;
        *(result == wanted ? &high : &low) = length;
    }
    return high;
}

static VlogResult
test_allowed(VlogBisection *bisection, const GPtrArray *methods, const char *what)
{
    g_auto(VlogSetting) setting = vlog_setting_new();

    bisection->steering->allow(bisection, methods, setting);
    return vlog_bisection_test(bisection, setting, what);
}

static VlogResult
test_prefix(VlogBisection *bisection, gconstpointer data, guint length)
{
    const GPtrArray *candidates = data;
    g_autoptr(GPtrArray) allowed = vlog_words_new();
    g_autofree char *what = g_strdup_printf("compiling %u of %s", length + bisection->needed->len,
                                            COUNTED(candidates->len, "method"));

    vlog_words_add_all(allowed, bisection->needed);
    for (guint i = 0; i < length; i++)
        vlog_words_add(allowed, "%s", (char *)candidates->pdata[i]);
    return test_allowed(bisection, allowed, what);
}

static VlogResult
test_only(VlogBisection *bisection, const GPtrArray *methods)
{
    g_autofree char *names = vlog_words_join(methods, " and ");
    g_autofree char *what =
        g_strconcat("compiling ", methods->len > 0 ? "only " : "no method", names, NULL);

    return test_allowed(bisection, methods, what);
}

/* Adds those of the last failing run. Returns the one whose compile it ended in, if it is alone. */
static char *
add_candidates(VlogBisection *bisection)
{
    g_autoptr(VlogCompiles) compiles = vlog_compiles_read(bisection->last_failure);
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    const char *unfinished = NULL;

    for (guint i = 0; i < bisection->known->len; i++)
        g_hash_table_add(known, bisection->known->pdata[i]);
    for (guint i = 0; i < compiles->methods.records->len; i++) {
        const VlogCompiled *method = compiles->methods.records->pdata[i];

        if (!bisection->steering->is_candidate(bisection, method))
            continue;
        if (!g_hash_table_contains(known, method->name))
            vlog_words_add(bisection->known, "%s", method->name);
        if (method->is_unfinished)
            unfinished = method->name;
    }
    return g_strdup(unfinished);
}

/* Where methods can only be excluded by name, others take their place, and become candidates. */
static VlogResult
test_nothing_compiled(VlogBisection *bisection)
{
    VlogResult result = VLOG_FAILS;

    for (guint n_known = 0, round = 0;
         result == VLOG_FAILS && n_known < bisection->known->len && round < MAX_ROUNDS; round++) {
        n_known = bisection->known->len;
        result = test_only(bisection, bisection->needed);
        if (result == VLOG_FAILS)
            g_free(add_candidates(bisection));
    }
    return result;
}

/* A lucky pass can have let in an innocent method. */
static void
drop_needless(VlogBisection *bisection)
{
    GPtrArray *needed = bisection->needed;

    for (guint i = needed->len - 1; i-- > 0;) {
        char *method = g_ptr_array_steal_index(needed, i);

        if (test_only(bisection, needed) == VLOG_FAILS)
            g_free(method);
        else
            g_ptr_array_insert(needed, (int)i, method);
    }
}

/* The last method of the shortest list that fails is needed. Returns why none was found, or NULL.
 */
static const char *
find_needed(VlogBisection *bisection)
{
    g_autofree char *suspect = add_candidates(bisection);
    GPtrArray *needed = bisection->needed;
    const GPtrArray *known = bisection->known;

    g_ptr_array_set_size(needed, 0);
    bisection->steps_left = g_bit_storage(known->len) + OTHER_STEPS;
    if (known->len == 0 || test_nothing_compiled(bisection) != VLOG_PASSES)
        return "It does not pass when that compiler is given no method.";
    if (suspect != NULL && (bisection->failure.has_crashed || bisection->failure.status > 128)) {
        g_ptr_array_add(needed, g_steal_pointer(&suspect));
        if (test_only(bisection, needed) == VLOG_FAILS)
            return NULL;
        g_ptr_array_set_size(needed, 0);
    }
    for (guint longest = known->len; needed->len < MAX_TOGETHER && longest > 0;) {
        guint length = vlog_bisection_search(bisection, test_prefix, known, longest, VLOG_FAILS);

        if (length == 0)
            return "Too many runs were skipped, or failed in another way.";
        if (length == longest && test_prefix(bisection, known, length) != VLOG_FAILS)
            return "The failure stopped showing. It may be rarer than it seemed: try --repeat.";
        vlog_words_add(needed, "%s", (char *)known->pdata[length - 1]);
        if (test_only(bisection, needed) == VLOG_FAILS) {
            drop_needless(bisection);
            return NULL;
        }
        longest = length - 1;
    }
    return "No few methods bring it about on their own.";
}

/* Returns the one to work around: the application's, if there is one. */
static const VlogCompiled *
name_needed(VlogBisection *bisection, const VlogCompiles *compiles)
{
    g_autoptr(GPtrArray) names = vlog_words_new();
    const VlogCompiled *chosen = NULL;

    for (guint i = bisection->needed->len; i-- > 0;) {
        const VlogCompiled *method =
            vlog_name_table_find(&compiles->methods, bisection->needed->pdata[i]);

        /* The run failed without compiling it, so the failure is not its doing. */
        if (method == NULL)
            continue;
        vlog_words_add(names, "%s", method->shown);
        if (chosen == NULL || !vlog_vm_is_platform_method(bisection->vm, method->shown))
            chosen = method;
    }
    if (chosen != NULL) {
        vlog_words_add_all(bisection->methods, names);
        g_ptr_array_add(bisection->sets, vlog_words_join(names, " together with "));
        vlog_experiment_say(bisection->experiment, "it fails with nothing compiled but %s",
                            (char *)bisection->sets->pdata[bisection->sets->len - 1]);
    }
    return chosen;
}

/* Returns why it is inconclusive, or NULL. */
static const char *
find_methods(VlogBisection *bisection)
{
    for (guint round = 0; round < MAX_ROUNDS; round++) {
        const char *why = find_needed(bisection);
        if (why != NULL)
            return why;

        g_autoptr(VlogCompiles) compiles = vlog_compiles_read(bisection->last_failure);
        g_autoptr(GPtrArray) exclusion = vlog_words_new();
        const VlogCompiled *method = name_needed(bisection, compiles);

        if (method == NULL)
            return "It also fails in runs that do not compile the suspect. Try --repeat.";
        bisection->steering->exclude(method->name, exclusion);

        VlogResult result = vlog_bisection_offer(bisection, exclusion);

        if (result == VLOG_UNCLEAR)
            return "With the suspect excluded, it fails in another way.";
        if (result == VLOG_PASSES) {
            bisection->steering->explain(bisection, method);
            return NULL;
        }
        vlog_words_add_all(bisection->standing, exclusion);
    }
    return "With each suspect excluded, it fails through another.";
}

static const char *
search(VlogBisection *bisection, guint repeats)
{
    if (!vlog_bisection_measure(bisection, repeats))
        return bisection->n_measured > 0 ? "not-reproduced" : "inconclusive";

    VlogResult without_jit = bisection->steering->find_compiler(bisection);

    if (without_jit == VLOG_FAILS)
        return "not-the-jit";
    bisection->why = without_jit == VLOG_UNCLEAR
                         ? "Without the JIT, it fails in another way, or takes too long."
                         : find_methods(bisection);
    return bisection->why == NULL ? "found" : "inconclusive";
}

gboolean
vlog_experiment_bisect(VlogExperiment *experiment, const char *match, gint64 timeout_us,
                       guint repeats, GError **error)
{
    g_return_val_if_fail(experiment != NULL && timeout_us >= 0, FALSE);
    g_return_val_if_fail(experiment->trials == NULL && experiment->bisection == NULL, FALSE);

    VlogBisection *bisection = experiment->bisection = g_new(VlogBisection, 1);

    *bisection = (VlogBisection){
        .experiment = experiment,
        .timeout_us = timeout_us,
        .steps_left = 8 + OTHER_STEPS,
        .known = vlog_words_new(),
        .standing = vlog_words_new(),
        .needed = vlog_words_new(),
        .why = "Every run was skipped.",
        .methods = vlog_words_new(),
        .sets = vlog_words_new(),
        .workaround = vlog_words_new(),
    };
    if ((match != NULL &&
         (bisection->match = vlog_regex_new("the pattern", match, error)) == NULL) ||
        !vlog_experiment_begin(experiment, error))
        return FALSE;
    bisection->outcome = search(bisection, repeats);
    experiment->status = !g_str_equal(bisection->outcome, "found");
    if (experiment->status != 0) {
        g_ptr_array_set_size(bisection->methods, 0);
        g_ptr_array_set_size(bisection->workaround, 0);
        g_clear_pointer(&bisection->compiler, g_free);
    }
    g_clear_pointer(&bisection->last_failure, vlog_outcome_free);
    vlog_experiment_end(experiment);
    if (bisection->error == NULL)
        return vlog_regex_check(bisection->match, error);
    g_propagate_error(error, g_steal_pointer(&bisection->error));
    return FALSE;
}

void
vlog_bisection_free(VlogBisection *bisection)
{
    GPtrArray *lists[] = {bisection->known,   bisection->standing, bisection->needed,
                          bisection->methods, bisection->sets,     bisection->workaround};

    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++)
        g_ptr_array_unref(lists[i]);
    g_clear_pointer(&bisection->match, vlog_regex_free);
    g_free(bisection->version);
    g_free(bisection->compiler);
    g_free(bisection->inlinee);
    g_free(bisection->optimization);
    g_free(bisection);
}
