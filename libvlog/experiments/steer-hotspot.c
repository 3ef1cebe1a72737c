/* Searches on HotSpot: by compiler directives, or before JDK 9 by excluding all other methods. */
#include "experiments/bisection-private.h"

#define QUIET "-XX:CompileCommand=quiet"

/* The narrowest come first, as a broad one hides many bugs that are not its own. */
static const char *const c2_switches[] = {
    "-XX:-OmitStackTraceInFastThrow",
    "-XX:-OptimizeStringConcat",
    "-XX:-MergeStores",
    "-XX:-UseSuperWord",
    "-XX:-OptimizeFill",
    "-XX:-PartialPeelLoop",
    "-XX:-EliminateAutoBox",
    "-XX:-EliminateLocks",
    "-XX:-ReduceAllocationMerges",
    "-XX:-EliminateAllocations",
    "-XX:-DoEscapeAnalysis",
    "-XX:-OptimizeUnstableIf",
    "-XX:-UseTypeSpeculation",
    "-XX:-ReassociateInvariants",
    "-XX:-RangeCheckElimination",
    "-XX:-UseProfiledLoopPredicate",
    "-XX:-UseLoopPredicate",
    "-XX:-LoopUnswitching",
    "-XX:-SplitIfBlocks",
    "-XX:ConditionalMoveLimit=0",
    "-XX:LoopUnrollLimit=0",
    "-XX:-InlineNatives",
    NULL,
};
/* JDK 8 refuses an unknown switch in _JAVA_OPTIONS even if it is told there to ignore those. */
static const char *const newer_than_8[] = {
    "-XX:-MergeStores",        "-XX:-ReduceAllocationMerges",
    "-XX:-OptimizeUnstableIf", "-XX:-UseProfiledLoopPredicate",
    "-XX:-InlineNatives",      NULL};
static const char *const c1_switches[] = {"-XX:-UseLoopInvariantCodeMotion",
                                          "-XX:-RangeCheckElimination", NULL};

static gboolean
is_c1(const VlogBisection *bisection)
{
    return g_strcmp0(bisection->compiler, "c1") == 0;
}

static gboolean
has_directives(const VlogBisection *bisection)
{
    return bisection->version == NULL || !g_str_has_prefix(bisection->version, "1.");
}

static void
synchronize(VlogSetting setting)
{
    vlog_words_add(setting.options, "-Xbatch");
}

static void
keep_to_c1(VlogSetting setting)
{
    vlog_words_add(setting.options, "-XX:+TieredCompilation");
    vlog_words_add(setting.options, "-XX:TieredStopAtLevel=3");
}

static VlogResult
find_compiler(VlogBisection *bisection)
{
    g_auto(VlogSetting) first_only = vlog_setting_new();
    g_auto(VlogSetting) interpreter = vlog_setting_new();

    keep_to_c1(first_only);
    vlog_words_add(interpreter.options, "-Xint");

    VlogResult result = vlog_bisection_test(bisection, first_only, "with C1 alone");

    bisection->compiler = g_strdup(result == VLOG_FAILS ? "c1" : "c2");
    return result == VLOG_PASSES
               ? result
               : vlog_bisection_test(bisection, interpreter, "with the interpreter alone");
}

static gboolean
is_candidate(const VlogBisection *bisection, const VlogCompiled *method)
{
    return is_c1(bisection) ? method->is_by_first_compiler : method->is_optimized;
}

static void
add_command_file(VlogBisection *bisection, const char *command, const GPtrArray *methods,
                 VlogSetting setting)
{
    g_autoptr(GString) text = g_string_new("quiet\n");

    for (guint i = 0; i < methods->len; i++)
        g_string_append_printf(text, "%s %s\n", command, (char *)methods->pdata[i]);

    g_autofree char *path = vlog_bisection_write_file(bisection, "commands", text->str);

    vlog_words_add(setting.options, "-XX:CompileCommandFile=%s", path);
}

static void
exclude_others(VlogBisection *bisection, const GPtrArray *methods, VlogSetting setting)
{
    g_autoptr(GHashTable) allowed = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) others = g_ptr_array_new();

    for (guint i = 0; i < methods->len; i++)
        g_hash_table_add(allowed, methods->pdata[i]);
    for (guint i = 0; i < bisection->known->len; i++) {
        if (!g_hash_table_contains(allowed, bisection->known->pdata[i]))
            g_ptr_array_add(others, bisection->known->pdata[i]);
    }
    add_command_file(bisection, "exclude", others, setting);
}

/* A pattern has no quote or backslash. "Exclude: false" would overrule the user's own exclusions.
 */
static void
allow(VlogBisection *bisection, const GPtrArray *methods, VlogSetting setting)
{
    g_autofree char *patterns = vlog_words_join(methods, "\", \"");
    g_autoptr(GString) text = g_string_new("[");

    vlog_words_add(setting.options, "-XX:-DisplayVMOutput");
    if (is_c1(bisection))
        keep_to_c1(setting);
    if (!has_directives(bisection)) {
        exclude_others(bisection, methods, setting);
        return;
    }
    if (methods->len > 0)
        g_string_append_printf(text, "{\"match\": [\"%s\"], \"%s\": {\"Enable\": true}},\n",
                               patterns, bisection->compiler);
    g_string_append_printf(text, "{\"match\": \"*::*\", \"%s\": {\"Exclude\": true}}]\n",
                           bisection->compiler);

    g_autofree char *path = vlog_bisection_write_file(bisection, "directives", text->str);

    vlog_words_add(setting.options, "-XX:CompilerDirectivesFile=%s", path);
}

static void
exclude(const char *method, GPtrArray *options)
{
    vlog_words_add(options, QUIET);
    vlog_words_add(options, "-XX:CompileCommand=exclude,%s", method);
}

static VlogResult
test_without(VlogBisection *bisection, const char *const *switches, guint length, const char *what)
{
    g_auto(VlogSetting) setting = vlog_setting_new();

    allow(bisection, bisection->needed, setting);
    /* Not every release has every switch. */
    vlog_words_add(setting.options, "-XX:+IgnoreUnrecognizedVMOptions");
    for (guint i = 0; i < length && switches[i] != NULL; i++) {
        if (has_directives(bisection) || !g_strv_contains(newer_than_8, switches[i]))
            vlog_words_add(setting.options, "%s", switches[i]);
    }
    return vlog_bisection_test(bisection, setting, what);
}

static VlogResult
test_switches(VlogBisection *bisection, gconstpointer switches, guint length)
{
    g_autofree char *what = g_strdup_printf("with %u of its optimizations off", length);

    return test_without(bisection, switches, length, what);
}

/* The one of them that makes it pass on its own, or NULL. */
static const char *
find_switch(VlogBisection *bisection, const char *const *switches)
{
    guint length = g_strv_length((GStrv)switches);

    if (length == 0 || test_switches(bisection, switches, length) == VLOG_FAILS)
        return NULL;
    length = vlog_bisection_search(bisection, test_switches, switches, length, VLOG_PASSES);
    return length > 0 && test_without(bisection, switches + length - 1, 1, switches[length - 1]) ==
                             VLOG_PASSES
               ? switches[length - 1]
               : NULL;
}

/* JDK 8 drops a long variable, so only the first few are tried: the application's, and then the
 * others. */
static char *
find_inlinee(VlogBisection *bisection, const VlogCompiled *method)
{
    g_autoptr(GPtrArray) switches = vlog_words_new();

    for (int is_platform = FALSE; is_platform <= TRUE; is_platform++) {
        for (guint i = 0;
             i < method->inlinees->len && switches->len < (has_directives(bisection) ? 256 : 6);
             i++) {
            const char *inlinee = method->inlinees->pdata[i];

            if (vlog_vm_is_platform_method(bisection->vm, inlinee) == is_platform)
                vlog_words_add(switches, "-XX:CompileCommand=dontinline,%s", inlinee);
        }
    }

    const char *found =
        switches->len > 0 ? find_switch(bisection, (const char *const *)switches->pdata) : NULL;

    return found != NULL ? g_strdup(strchr(found, ',') + 1) : NULL;
}

static void
explain(VlogBisection *bisection, const VlogCompiled *method)
{
    g_autoptr(GPtrArray) options = vlog_words_new();

    bisection->is_loop_entry = !is_c1(bisection) && !method->has_own_body;
    bisection->inlinee = find_inlinee(bisection, method);
    bisection->optimization =
        g_strdup(find_switch(bisection, is_c1(bisection) ? c1_switches : c2_switches));
    vlog_words_add(options, QUIET);
    /* To keep one of the JDK's methods from being inlined anywhere is not narrow. */
    if (bisection->inlinee != NULL &&
        !vlog_vm_is_platform_method(bisection->vm, bisection->inlinee)) {
        vlog_words_add(options, "-XX:CompileCommand=dontinline,%s", bisection->inlinee);
        if (vlog_bisection_offer(bisection, options) == VLOG_PASSES)
            return;
        g_ptr_array_set_size(options, 1);
    }
    /* C2 gives up at once, and C1's code takes over. */
    vlog_words_add(options, "-XX:CompileCommand=option,%s,%s,MaxNodeLimit,1", method->name,
                   has_directives(bisection) ? "intx" : "uintx");
    if (!is_c1(bisection))
        vlog_bisection_offer(bisection, options);
}

const VlogSteering vlog_hotspot_steering = {
    synchronize, find_compiler, is_candidate, allow, exclude, explain,
};
