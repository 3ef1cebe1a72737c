/* Searches on OpenJ9: by limit files, then the level, then the index of the optimization. */
#include "experiments/bisection-private.h"

/* No level has so many passes. */
#define LAST_OPT_INDEX 512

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
test_pinned(VlogBisection *bisection, const char *method, const char *options)
{
    g_auto(VlogSetting) setting = vlog_setting_new();

    allow(bisection, bisection->needed, setting);
    vlog_words_add(setting.jit_options, "{%s}(%s)", method, options);
    return vlog_bisection_test(bisection, setting, options);
}

static VlogResult
test_passes(VlogBisection *bisection, gconstpointer data, guint count)
{
    const Pinned *pinned = data;
    g_autofree char *options = g_strdup_printf("optLevel=%s,lastOptIndex=%u", pinned->level, count);

    return test_pinned(bisection, pinned->method, options);
}

static void
find_optimization(VlogBisection *bisection, Pinned pinned)
{
    guint index =
        test_passes(bisection, &pinned, 0) == VLOG_PASSES
            ? vlog_bisection_search(bisection, test_passes, &pinned, LAST_OPT_INDEX, VLOG_FAILS)
            : 0;

    if (index > 0 && index < LAST_OPT_INDEX)
        bisection->optimization = g_strdup_printf("lastOptIndex=%u", index);
}

static void
explain(VlogBisection *bisection, const VlogCompiled *method)
{
    g_autoptr(GPtrArray) options = vlog_words_new();
    guint heat = method->level != NULL ? vlog_level_heat(bisection->vm, method->level) : 0;
    gsize level = 0;
    VlogResult result = VLOG_PASSES;

    bisection->compiler = g_strdup(method->level);
    for (; level < G_N_ELEMENTS(levels) &&
           vlog_level_heat(bisection->vm, levels[level].logged) <= heat;
         level++) {
        g_autofree char *pin = g_strconcat("optLevel=", levels[level].option, NULL);

        if ((result = test_pinned(bisection, method->name, pin)) != VLOG_PASSES)
            break;
    }
    /* If no level fails, the pin may only have replaced the user's own options for the method. */
    if (result != VLOG_FAILS)
        return;
    g_free(bisection->compiler);
    bisection->compiler = g_strdup(levels[level].logged);
    find_optimization(bisection, (Pinned){method->name, levels[level].option});
    if (level == 0)
        return;
    vlog_words_add(options, "-XX:+MergeCompilerOptions");
    vlog_words_add(options, "-Xjit:{%s}(optLevel=%s)", method->name, levels[level - 1].option);
    vlog_bisection_offer(bisection, options);
}

const VlogSteering vlog_openj9_steering = {
    synchronize, find_compiler, is_candidate, allow, exclude, explain,
};
