/* What HotSpot's words mean, and how its options are spelled. */
#include "core/signature-private.h"
#include "core/wants-private.h"
#include "vms/hotspot-private.h"

#define DEFAULT_CODE_CACHE_MB 240
#define SEGMENTS_NOTE                                                                              \
    "You set the size of a code heap: raise or drop those options too, or the JVM will not start."

static const VlogLevel levels[] = {
    {"native", "l-jni", NULL, FALSE},
    {"tier 1", "l-load", "C1", FALSE},
    {"tier 2", "l-cold", "C1", TRUE},
    {"tier 3", "l-warm", "C1", TRUE},
    {"tier 4", "l-hot", "C2", FALSE},
    {"untiered", "l-veryhot", "C2", FALSE},
    {0},
};

static const char *const heats[] = {"tier 1", "tier 2", "tier 3", "tier 4", "untiered", NULL};
static const char *const platform_packages[] = {"java.", "javax.",   "jdk.",
                                                "sun.",  "com.sun.", NULL};

/* A failure only bars one compiler, and the JVM logs that apart. */
static const VlogFailureKind failures[] = {
    {"code cache is full", VLOG_SYMPTOM_CODE_CACHE_SHORT, VLOG_RETRY_LATER, FALSE},
    {"CodeCache", VLOG_SYMPTOM_CODE_CACHE_SHORT, VLOG_RETRY_LATER, FALSE},
    {"concurrent class loading", VLOG_NO_SYMPTOM, VLOG_RETRY_LATER, TRUE},
    {"Jvmti state change", VLOG_NO_SYMPTOM, VLOG_RETRY_LATER, TRUE},
    {"dependency", VLOG_NO_SYMPTOM, VLOG_RETRY_LATER, TRUE},
    {"call site target change", VLOG_NO_SYMPTOM, VLOG_RETRY_LATER, TRUE},
    {NULL, VLOG_NO_SYMPTOM, VLOG_RETRY_LATER, FALSE},
};

static const VlogHeaderLabel header_labels[] = {
    {"jvm_level", "JVM"},
    {"jvm_options", "Options"},
    {0},
};

static gboolean
never(G_GNUC_UNUSED GHashTable *headers)
{
    return FALSE;
}

/* It compiles whenever it logs. */
static gboolean
always(G_GNUC_UNUSED GHashTable *headers)
{
    return TRUE;
}

static GStrv
list_settings(const char *name, const char *text)
{
    g_autoptr(GStrvBuilder) settings = g_strv_builder_new();
    g_autofree char *version = g_strconcat("JVM level ", text, NULL);
    g_auto(GStrv) options = g_strsplit(g_str_equal(name, "jvm_options") ? text : "", " ", 0);

    if (g_str_equal(name, "jvm_level"))
        g_strv_builder_add(settings, version);
    for (GStrv option = options; *option != NULL; option++) {
        /* The log's own name is bound to differ. */
        if (!g_str_has_prefix(*option, "-XX:LogFile="))
            g_strv_builder_add(settings, *option);
    }
    return g_strv_builder_end(settings);
}

/* A pattern can end in a star, which stands for what an option cannot hold or what varies by run.
 */
static void
append_pattern(GString *out, const char *name, gsize length, const char *plain)
{
    const char *lambda = g_strstr_len(name, (gssize)length, "$$Lambda");
    gsize kept =
        MIN(strspn(name, plain), lambda != NULL ? lambda - name + strlen("$$Lambda") : length);

    g_string_append_len(out, name, (gssize)kept);
    if (kept < length || lambda != NULL || length == 0)
        g_string_append_c(out, '*');
}

/* demo.Cart$Item::add, which is all of its overloads. */
static char *
spell_method(const char *method)
{
    VlogSignature parts = vlog_signature_split(method);
    GString *out = g_string_new(NULL);

    append_pattern(out, method, parts.class_length, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "$_.");
    g_string_append(out, "::");
    append_pattern(out, parts.member, parts.name_length,
                   G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "$_<>");
    return g_string_free(out, FALSE);
}

/* One option for each method. */
static char *
spell_for_each(const char *pattern, const char *placeholder, const char *const *methods)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GString *out = g_string_new(NULL);

    for (; *methods != NULL; methods++) {
        g_autoptr(GString) option = g_string_new(pattern);
        char *method = spell_method(*methods);

        g_string_replace(option, placeholder, method, 1);
        g_autofree char *quoted = vlog_quote_option(option->str);
        if (g_hash_table_add(seen, method))
            g_string_append_printf(out, "%s%s", out->len > 0 ? " " : "", quoted);
    }
    return g_string_free(out, FALSE);
}

static char *
spell_exclude(const char *const *methods)
{
    return spell_for_each("-XX:CompileCommand=exclude,$METHODS", "$METHODS", methods);
}

/* Twice what the JVM had, and at least twice the default. */
static gint64
larger_cache_mb(const char *options)
{
    const char *key = "-XX:ReservedCodeCacheSize=",
               *own = options != NULL ? g_strrstr(options, key) : NULL;
    char *unit = "";
    guint64 size =
        own != NULL ? MIN(g_ascii_strtoull(own + strlen(key), &unit, 10), G_MAXUINT32) : 0;
    guint64 mb = g_ascii_tolower(*unit) == 'g'   ? size * VLOG_KIB
                 : g_ascii_tolower(*unit) == 'm' ? size
                 : g_ascii_tolower(*unit) == 'k' ? size / VLOG_KIB
                                                 : size / VLOG_MIB;

    /* The JVM refuses more than 2 GB. */
    return (gint64)MIN(2 * MAX(mb, DEFAULT_CODE_CACHE_MB), 2047);
}

static char *
spell_option(const char *pattern, const VlogCase *facts, const char **note)
{
    const char *options = g_hash_table_lookup(facts->headers, "jvm_options");
    gboolean is_for_cache = strstr(pattern, "CodeCacheSize") != NULL;

    if (strstr(pattern, "$METHODS") != NULL)
        return spell_for_each(pattern, "$METHODS", facts->methods);
    if (strstr(pattern, "$METHOD") != NULL)
        return spell_for_each(pattern, "$METHOD", (const char *[]){facts->worst_method, NULL});
    if (is_for_cache && options != NULL && strstr(options, "CodeHeapSize=") != NULL)
        *note = SEGMENTS_NOTE;

    g_autoptr(GString) option = g_string_new(pattern);
    g_autofree char *larger = g_strdup_printf(
        "%" G_GINT64_FORMAT,
        is_for_cache ? larger_cache_mb(options) : vlog_known_or(facts->limit, 0) / 100 * 100 + 100);

    g_string_replace(option, "$LARGER", larger, 1);
    return vlog_quote_option(option->str);
}

const VlogVm vlog_hotspot_vm = {
    .name = "hotspot",
    .title = "HotSpot",
    .levels = levels,
    .heats = heats,
    .hot_heat = 4,
    .native_level = "native",
    .counter_reasons = "",
    .loop_entry = "OSR",
    .loop_compiles = "OSR compiles",
    .code_cache = "code cache",
    .first_compiler = "C1",
    .platform_packages = platform_packages,
    .huge_method_bytes = 8000,
    .hot_inline_bytes = 325,
    .call_reasons = vlog_hotspot_call_reasons,
    .explains_calls = TRUE,
    .deoptimizes = TRUE,
    .code_title = "Code+data",
    .times_option = VLOG_HOTSPOT_LOGGING,
    .inlining_option = VLOG_HOTSPOT_LOGGING,
    .inlining_lines = "inlining records",
    .header_labels = header_labels,
    .limits_scratch = never,
    .logs_compiles = always,
    .list_settings = list_settings,
    .failures = failures,
    .advice = vlog_hotspot_advice,
    .spell_exclude = spell_exclude,
    .spell_option = spell_option,
};
