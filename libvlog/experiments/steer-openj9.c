/* Searches on OpenJ9: by limit files, then the level, then the index of the optimization. */
#include <string.h>

#include "experiments/bisection-private.h"

/* No level has so many passes. */
#define LAST_OPT_INDEX 512
/* The compiler crashes if it is stopped within a group of passes, and no group has more. */
#define MAX_GROUP 8
#define TRACE_FILE "trace"

static const struct {
    const char *logged;
    const char *option;
} levels[] = {
    {"no-opt", "noOpt"}, {"cold", "cold"},        {"warm", "warm"},
    {"hot", "hot"},      {"very-hot", "veryHot"}, {"scorching", "scorching"},
};

typedef struct {
    const char *method;
    const char *level;
    VlogResult *at_end; /* of the shortest run of passes that did not pass */
} Pinned;

static void
synchronize(VlogSetting setting)
{
    vlog_words_add(setting.jit_options, "disableAsyncCompilation");
    /* Stored code ignores a method's options. */
    vlog_words_add(setting.options, "-Xnoaot");
}

static void
allow(VlogBisection *bisection, const GPtrArray *methods, VlogSetting setting)
{
    g_autoptr(GString) text = g_string_new(NULL);

    for (guint i = 0; i < methods->len; i++)
        g_string_append_printf(text, "+ {%s}\n", (char *)methods->pdata[i]);

    g_autofree char *path = vlog_bisection_write_file(bisection, "limits", text->str);

    vlog_words_add(setting.jit_options, "limitfile=%s", path);
}

static VlogResult
find_compiler(VlogBisection *bisection)
{
    g_auto(VlogSetting) setting = vlog_setting_new();

    vlog_words_add(setting.options, "-Xint");
    return vlog_bisection_test(bisection, setting, "with the interpreter alone");
}

static gboolean
is_candidate(G_GNUC_UNUSED const VlogBisection *bisection, G_GNUC_UNUSED const VlogCompiled *method)
{
    return TRUE;
}

/* Alone, the last -Xjit would cancel the user's. */
static void
exclude(const char *method, GPtrArray *options)
{
    vlog_words_add(options, "-XX:+MergeCompilerOptions");
    vlog_words_add(options, "-Xjit:exclude={%s},dontInline={%s}", method, method);
}

static VlogResult
test_pinned(VlogBisection *bisection, const char *method, const char *options, const char *what)
{
    g_auto(VlogSetting) setting = vlog_setting_new();

    allow(bisection, bisection->needed, setting);
    vlog_words_add(setting.jit_options, "{%s}(%s)", method, options);
    return vlog_bisection_test(bisection, setting, what != NULL ? what : options);
}

/* A crash of the compiler counts as a failure here, so that the search ends where a group begins.
 */
static VlogResult
test_passes(VlogBisection *bisection, gconstpointer data, guint count)
{
    const Pinned *pinned = data;
    g_autofree char *options = g_strdup_printf("optLevel=%s,lastOptIndex=%u", pinned->level, count);
    VlogResult result = test_pinned(bisection, pinned->method, options, NULL);

    if (result == VLOG_PASSES)
        return result;
    *pinned->at_end = result;
    return bisection->error == NULL ? VLOG_FAILS : VLOG_UNCLEAR;
}

/* "Performing 46: escapeAnalysis". NULL if the pass did not run. Each compile thread has a file. */
static char *
read_pass_name(const VlogBisection *bisection, guint index)
{
    g_autoptr(GPtrArray) paths = vlog_list_files(bisection->experiment->scratch);
    g_autofree char *head = g_strdup_printf("\nPerforming %u: ", index);

    for (guint i = 0; i < paths->len; i++) {
        const char *path = paths->pdata[i];
        g_autofree char *text = NULL;
        const char *name = g_str_has_prefix(strrchr(path, '/') + 1, TRACE_FILE) &&
                                   g_file_get_contents(path, &text, NULL, NULL)
                               ? strstr(text, head)
                               : NULL;

        if (name != NULL)
            return g_strndup(name + strlen(head),
                             strspn(name + strlen(head), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS));
    }
    return NULL;
}

/* An inlined copy would not have the method's options. */
static VlogResult
offer_pinned(VlogBisection *bisection, const char *method, const char *pin)
{
    g_autoptr(GPtrArray) options = vlog_words_new();

    vlog_words_add(options, "-XX:+MergeCompilerOptions");
    vlog_words_add(options, "-Xjit:{%s}(%s),dontInline={%s}", method, pin, method);
    return vlog_bisection_offer(bisection, options);
}

/* Returns the option that switches it off, if it has been seen to pass with that. */
static char *
find_optimization(VlogBisection *bisection, const char *method, const char *level)
{
    VlogResult at_end = VLOG_UNCLEAR;
    Pinned pinned = {method, level, &at_end};
    guint first =
        test_passes(bisection, &pinned, 0) == VLOG_PASSES
            ? vlog_bisection_search(bisection, test_passes, &pinned, LAST_OPT_INDEX, VLOG_FAILS)
            : 0;

    if (first == 0 || first == LAST_OPT_INDEX)
        return NULL;

    g_autofree char *trace = g_strdup_printf("optLevel=%s,optDetails,log=%s/" TRACE_FILE, level,
                                             bisection->experiment->scratch);

    test_pinned(bisection, method, trace, "naming its optimizations");
    for (guint index = first; index < first + (at_end == VLOG_FAILS ? 1 : MAX_GROUP); index++) {
        g_autofree char *name = read_pass_name(bisection, index);

        /* These only prepare for another pass, or clean up after it. */
        if (name == NULL || g_pattern_match_simple("pre*Analysis", name) ||
            g_pattern_match_simple("post*Analysis", name))
            continue;

        g_autofree char *without = g_strdup_printf("optLevel=%s,disableOpts={%s}", level, name);

        if (test_pinned(bisection, method, without, NULL) == VLOG_PASSES) {
            bisection->optimization = g_strdup_printf("lastOptIndex=%u (%s)", index, name);
            return g_strdup_printf("disableOpts={%s}", name);
        }
    }
    bisection->optimization =
        g_strdup_printf("lastOptIndex=%u%s", first, at_end == VLOG_FAILS ? "" : " or soon after");
    return NULL;
}

static void
explain(VlogBisection *bisection, const VlogCompiled *method)
{
    guint heat = method->level != NULL ? vlog_level_heat(bisection->vm, method->level) : 0;
    gsize level = 0;
    VlogResult result = VLOG_PASSES;

    bisection->compiler = g_strdup(method->level);
    for (; level < G_N_ELEMENTS(levels) &&
           vlog_level_heat(bisection->vm, levels[level].logged) <= heat;
         level++) {
        g_autofree char *pin = g_strconcat("optLevel=", levels[level].option, NULL);

        if ((result = test_pinned(bisection, method->name, pin, NULL)) != VLOG_PASSES)
            break;
    }
    /* If no level fails, the pin may only have replaced the user's own options for the method. */
    if (result != VLOG_FAILS)
        return;
    g_free(bisection->compiler);
    bisection->compiler = g_strdup(levels[level].logged);

    g_autofree char *narrow = find_optimization(bisection, method->name, levels[level].option);
    g_autofree char *lower =
        level > 0 ? g_strconcat("optLevel=", levels[level - 1].option, NULL) : NULL;

    if ((narrow == NULL || offer_pinned(bisection, method->name, narrow) != VLOG_PASSES) &&
        lower != NULL)
        offer_pinned(bisection, method->name, lower);
}

const VlogSteering vlog_openj9_steering = {
    synchronize, find_compiler, is_candidate, allow, exclude, explain,
};
