/* The options that a run of HotSpot had: which of them a result may hold, and what they did. */
#include "vms/hotspot-private.h"

#define NUMBER "-?(\\d+([.]\\d+)?(e-?\\d+)?[kmgt]?|0x[0-9a-f]+)"

/* Any other option can hold a secret. */
static const char harmless[] =
    "^(-XX:[-+][A-Z]\\w+|(-XX:[A-Z]\\w+=|-X(m[xsn]|ss|maxjitcodesize))(?i:" NUMBER "))$|"
    "^-(client|server|X(int|comp|mixed|batch|rs|noclassgc|check:jni|(share|verify):[a-z]+))$|"
    /* Of -Xlog, only what it selects: a file's name follows. */
    "^-Xlog:[a-z0-9+*=,]*(jit|deoptimization|codecache|nmethod)[a-z0-9+*=,]*";

/* The JIT's own, whose values are text. */
static const char *const own[] = {
    "-XX:CompileCommand=",         "-XX:CompileOnly=",     "-XX:CompileCommandFile=",
    "-XX:CompilerDirectivesFile=", "-XX:CompilationMode=", "-XX:DisableIntrinsic=",
    "-XX:ControlIntrinsic=",       "-XX:LogFile=",         NULL,
};

/* The JVM joins its arguments with spaces, so a word that looks like an option can be part of the
 * value before it. Such a value shows by a word without a dash, or by beginning with one. */
char *
vlog_hotspot_select_options(const char *arguments)
{
    g_autoptr(GRegex) pattern = g_regex_new(harmless, G_REGEX_RAW, 0, NULL);
    g_auto(GStrv) words = g_strsplit_set(arguments, " \n", 0);
    GString *options = g_string_new(NULL);
    gboolean is_in_own = FALSE, is_in_property = FALSE, is_in_value = FALSE;

    for (GStrv word = words; *word != NULL; word++) {
        g_autoptr(GMatchInfo) match = NULL;
        int length = -1;

        if (**word != '-') {
            /* CompileCommand takes a comma for a space. */
            if (is_in_own && **word != '\0')
                g_string_append(g_string_append_c(options, ','), *word);
            is_in_value |= is_in_property && **word != '\0';
            continue;
        }
        is_in_property = g_str_has_prefix(*word, "-D");
        if (is_in_property)
            is_in_value = strstr(*word, "=-") != NULL;
        is_in_own = !is_in_value && vlog_begins_with_any(*word, own);
        if (is_in_value || !(is_in_own || (g_regex_match(pattern, *word, 0, &match) &&
                                           g_match_info_fetch_pos(match, 0, NULL, &length))))
            continue;
        g_string_append_len(g_string_append(options, options->len > 0 ? " " : ""), *word, length);
    }
    return g_string_free(options, FALSE);
}

const char *
vlog_hotspot_find_watched_flag(const char *name, gsize length)
{
    static const char *const flags[] = {
        "CompilationMode",       "FreqInlineSize",        "Inline",
        "ReservedCodeCacheSize", "TieredCompilation",     "TieredStopAtLevel",
        "UseCompiler",           "UseOnStackReplacement", NULL};
    const char *const *flag = flags;

    while (*flag != NULL && (strlen(*flag) != length || strncmp(*flag, name, length) != 0))
        flag++;
    return *flag;
}

char *
vlog_hotspot_find_option(GHashTable *headers, const char *expression)
{
    static const char *const names[] = {"jvm_mode", "jvm_options", "jvm_flags"};
    g_autofree char *whole = g_strdup_printf("^(?:.* )?((?:%s)\\S*)", expression);
    g_autoptr(GRegex) regex = NULL;

    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        const char *options = g_hash_table_lookup(headers, names[i]);
        g_autoptr(GMatchInfo) match = NULL;

        if (options != NULL && regex == NULL)
            regex = g_regex_new(whole, G_REGEX_RAW, 0, NULL);
        if (options != NULL && g_regex_match(regex, options, 0, &match))
            return g_match_info_fetch(match, 1);
    }
    return NULL;
}

char *
vlog_hotspot_find_flag(GHashTable *headers, const char *name)
{
    g_autofree char *expression = g_strdup_printf("-XX:[-+]?%s\\b", name);
    char *option = vlog_hotspot_find_option(headers, expression);

    return option != NULL ? option : g_strdup(g_hash_table_lookup(headers, name));
}

static gboolean
ends_with(const char *option, const char *ending)
{
    return option != NULL && g_str_has_suffix(option, ending);
}

static gboolean
is_off(GHashTable *headers, const char *name)
{
    g_autofree char *option = vlog_hotspot_find_flag(headers, name);

    return option != NULL && g_str_has_prefix(option, "-XX:-");
}

static VlogRestriction
restriction(const char *option, const char *variant, const char *effect, gboolean suits_short_runs)
{
    return (VlogRestriction){g_strdup(option), VLOG_SYMPTOM_RESTRICTED, variant, effect,
                             suits_short_runs};
}

VlogRestriction
vlog_hotspot_find_restriction(GHashTable *headers)
{
    const char *off = "turns the JIT off, so all code is interpreted";
    const char *quick =
        "turns the optimizing compiler (C2) off, so hot code stays lightly optimized";
    g_autofree char *mode = vlog_hotspot_find_option(headers, "-X(?:int|mixed|comp)\\b");
    g_autofree char *switched = vlog_hotspot_find_option(headers, "-XX:[-+]UseCompiler\\b");
    g_autofree char *compilation_mode = vlog_hotspot_find_flag(headers, "CompilationMode");
    g_autofree char *only =
        vlog_hotspot_find_option(headers, "-XX:CompileOnly=|-XX:CompileCommand=(?i:compileonly)");
    g_autofree char *stop = vlog_hotspot_find_flag(headers, "TieredStopAtLevel");

    if (ends_with(mode, "-Xint"))
        return restriction(mode, "interpreted", off, FALSE);
    if (ends_with(switched, "-UseCompiler"))
        return restriction(switched, "no-compiler", off, FALSE);
    if (ends_with(stop, "=0"))
        return restriction(stop, "tiers", off, FALSE);
    /* In a table of flags. The JVM clears this one when its cache fills, and -Xint clears both. */
    if (is_off(headers, "UseCompiler"))
        return is_off(headers, "UseOnStackReplacement")
                   ? restriction("-Xint", "interpreted", off, FALSE)
                   : (VlogRestriction){g_strdup("UseCompiler = false"), VLOG_SYMPTOM_CACHES_FULL,
                                       NULL, NULL, FALSE};
    if (!is_off(headers, "TieredCompilation") && ends_with(stop, "=1"))
        return restriction(stop, "tiers", quick, TRUE);
    if (!is_off(headers, "TieredCompilation") && (ends_with(stop, "=2") || ends_with(stop, "=3")))
        return restriction(stop, "tiers",
                           "turns the optimizing compiler (C2) off, and keeps hot code in the slow "
                           "form that collects its profile",
                           FALSE);
    if (ends_with(compilation_mode, "=quick-only"))
        return restriction(compilation_mode, "mode", quick, TRUE);
    if (only != NULL)
        return restriction(only, NULL, "leaves all other methods interpreted", FALSE);
    if (is_off(headers, "Inline"))
        return restriction("-XX:-Inline", "inlining",
                           "turns inlining off, and with it most optimizations", FALSE);
    return (VlogRestriction){0};
}

char *
vlog_hotspot_find_bar(GHashTable *headers, const char *method)
{
    g_autofree char *name = g_regex_escape_string(method, (gint)strcspn(method, "("));
    g_autofree char *option =
        g_strdup_printf("-XX:CompileCommand=option,%s,u?intx,MaxNodeLimit,1\\b", name);

    return g_utf8_validate(option, -1, NULL) ? vlog_hotspot_find_option(headers, option) : NULL;
}

char *
vlog_hotspot_find_exclusion(GHashTable *headers)
{
    char *option = vlog_hotspot_find_option(
        headers, "-XX:CompileCommand=(?i:exclude|compileonly)|-XX:(?:CompileOnly|"
                 "CompileCommandFile|CompilerDirectivesFile)=");

    return option != NULL ? option
                          : g_strdup("A CompileCommand option, or a file of such commands,");
}
