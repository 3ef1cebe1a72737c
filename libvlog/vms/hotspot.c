/* What HotSpot's words mean. */
#include "vms/hotspot-private.h"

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

static const char *const exception_traps[] = {"null_check",  "range_check", "div0_check",
                                              "class_check", "array_check", NULL};

/* A failure only bars one compiler, and the JVM logs that apart. */
static const VlogFailureKind failures[] = {
    {"code cache is full", VLOG_SYMPTOM_CODE_CACHE_SHORT, VLOG_RETRY_LATER, FALSE, NULL},
    {"CodeCache", VLOG_SYMPTOM_CODE_CACHE_SHORT, VLOG_RETRY_LATER, FALSE, NULL},
    {"concurrent class loading", VLOG_NO_SYMPTOM, VLOG_RETRY_LATER, TRUE, NULL},
    {"Jvmti state change", VLOG_NO_SYMPTOM, VLOG_RETRY_LATER, TRUE, NULL},
    {"dependency", VLOG_NO_SYMPTOM, VLOG_RETRY_LATER, TRUE, NULL},
    {"call site target change", VLOG_NO_SYMPTOM, VLOG_RETRY_LATER, TRUE, NULL},
    {"out of nodes", VLOG_NO_SYMPTOM, VLOG_RETRY_LATER, FALSE, "nodes"},
    {"too many nodes", VLOG_NO_SYMPTOM, VLOG_RETRY_LATER, FALSE, "nodes"},
    {"Cutoff", VLOG_NO_SYMPTOM, VLOG_RETRY_LATER, FALSE, "recompiles"},
    {"give up compiling", VLOG_NO_SYMPTOM, VLOG_RETRY_LATER, FALSE, "recompiles"},
    {NULL, VLOG_NO_SYMPTOM, VLOG_RETRY_LATER, FALSE, NULL},
};

static const VlogHeaderLabel header_labels[] = {
    {"jvm_level", "JVM"},
    {"jvm_options", "Options"},
    {0},
};

static const char *const option_headers[] = {"jvm_options", "jvm_flags", "TieredStopAtLevel", NULL};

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
    .first_tier_option = "-XX:TieredStopAtLevel=1",
    .first_compiler = "C1",
    .compiler_threads = (const char *const[]){"C1 CompilerThre", "C2 CompilerThre", "JVMCI", NULL},
    .platform_packages = platform_packages,
    .exception_traps = exception_traps,
    .huge_method_bytes = 8000,
    .hot_inline_bytes = 325,
    .call_reasons = vlog_hotspot_call_reasons,
    .explains_calls = TRUE,
    .deoptimizes = TRUE,
    .code_title = "Code+data",
    .times_option = VLOG_HOTSPOT_LOGGING,
    .more_of_process =
        "--watch=5s, which shows recompiles, or the log of a run with " VLOG_HOTSPOT_LOGGING,
    .inlining_option = VLOG_HOTSPOT_LOGGING,
    .inlining_lines = "inlining records",
    .header_labels = header_labels,
    .limits_scratch = never,
    .logs_compiles = always,
    .list_settings = list_settings,
    .failures = failures,
    .advice = vlog_hotspot_advice,
    .spell_pattern = vlog_hotspot_spell_pattern,
    .spell_exclude = vlog_hotspot_spell_exclude,
    .spell_option = vlog_hotspot_spell_option,
    .find_restriction = vlog_hotspot_find_restriction,
    .find_exclusion = vlog_hotspot_find_exclusion,
    .find_bar = vlog_hotspot_find_bar,
    .option_headers = option_headers,
};
