/* What OpenJ9's words mean. */
#include "vms/openj9-private.h"

static const VlogLevel levels[] = {
    {"AOT load", "l-load", NULL, FALSE},
    {"JNI", "l-jni", NULL, FALSE},
    {"no-opt", "l-noopt", NULL, FALSE},
    {"cold", "l-cold", NULL, FALSE},
    {"AOT cold", "l-aotcold", NULL, FALSE},
    {"warm", "l-warm", NULL, FALSE},
    {"AOT warm", "l-aotwarm", NULL, FALSE},
    {"AOT cache warm", "l-cache", NULL, FALSE},
    {"hot", "l-hot", NULL, FALSE},
    {"AOT hot", "l-aothot", NULL, FALSE},
    {"profiled hot", "l-profhot", NULL, FALSE},
    {"very-hot", "l-veryhot", NULL, FALSE},
    {"profiled very-hot", "l-profveryhot", NULL, FALSE},
    {"scorching", "l-scorching", NULL, FALSE},
    {0},
};

/* Any of these can follow "AOT" or "profiled". */
static const char *const heats[] = {"no-opt", "cold", "warm", "hot", "very-hot", "scorching", NULL};

static const char *const recompile_reasons[128] = {
    ['A'] = "forced upgrade of an AOT body",
    ['C'] = "upgrade of a cheap compile",
    ['E'] = "many caught exceptions",
    ['F'] = "checkpoint or restore",
    ['G'] = "call counter expired (GCR)",
    ['g'] = "call counter expired (GCR, no server opts)",
    ['H'] = "an inlined method was redefined",
    ['I'] = "previous body invalidated",
    ['J'] = "JProfiling",
    ['M'] = "megamorphic call or inline-cache misses",
    ['P'] = "phase change",
    ['R'] = "hardware profiler",
    ['S'] = "upgrade through the low-priority queue",
    ['T'] = "sampling found it hot",
    ['Z'] = "the body's counter reached zero",
};

static const VlogFailureKind failures[] = {
    {"HeapLimitExceeded", VLOG_SYMPTOM_SCRATCH_LIMIT, VLOG_RETRY_LOWER, FALSE, NULL},
    {"out of scratch memory", VLOG_SYMPTOM_SCRATCH_LIMIT, VLOG_RETRY_LOWER, FALSE, NULL},
    {"LowPhysicalMemory", VLOG_SYMPTOM_LOW_MEMORY, VLOG_RETRY_LOWER, FALSE, NULL},
    {"VirtualAddressExhaustion", VLOG_SYMPTOM_LOW_MEMORY, VLOG_RETRY_LOWER, FALSE, NULL},
    {"compilationCodeCacheError", VLOG_SYMPTOM_CODE_CACHE_SHORT, VLOG_RETRY_NEVER, FALSE, NULL},
    {"CodeMemoryExhausted", VLOG_SYMPTOM_CODE_CACHE_SHORT, VLOG_RETRY_NEVER, FALSE, NULL},
    {"NullSubstituteCodeCache", VLOG_SYMPTOM_CODE_CACHE_SHORT, VLOG_RETRY_NEVER, FALSE, NULL},
    {"compilationTrampolineFailure", VLOG_SYMPTOM_CODE_CACHE_SHORT, VLOG_RETRY_NEVER, FALSE, NULL},
    {"DataCacheError", VLOG_SYMPTOM_DATA_CACHE_SHORT, VLOG_RETRY_NEVER, FALSE, NULL},
    {"MetaDataFailure", VLOG_SYMPTOM_DATA_CACHE_SHORT, VLOG_RETRY_NEVER, FALSE, NULL},
    {"ExcessiveSize", VLOG_SYMPTOM_CODE_CACHE_SHORT, VLOG_RETRY_NEVER, FALSE, NULL},
    {"ClassChainPersistenceFailure", VLOG_SYMPTOM_SHARED_CACHE_FULL, VLOG_RETRY_LOWER, FALSE, NULL},
    {"ThunkPersistenceFailure", VLOG_SYMPTOM_SHARED_CACHE_FULL, VLOG_RETRY_LOWER, FALSE, NULL},
    {"Class chain persistence failure", VLOG_SYMPTOM_SHARED_CACHE_FULL, VLOG_RETRY_LOWER, FALSE,
     NULL},
    /* Up to 0.32, only these reasons show that the attempt was a load. */
    {"AotValidate", VLOG_SYMPTOM_AOT_LOAD_FAILURE, VLOG_RETRY_LATER, FALSE, NULL},
    {"AOTValidate", VLOG_SYMPTOM_AOT_LOAD_FAILURE, VLOG_RETRY_LATER, FALSE, NULL},
    {"ExcessiveComplexity", VLOG_SYMPTOM_TOO_COMPLEX, VLOG_RETRY_LOWER, FALSE, NULL},
    {"MaxCallerIndexExceeded", VLOG_SYMPTOM_TOO_COMPLEX, VLOG_RETRY_LOWER, FALSE, NULL},
    {"InternalPointerExceedLimit", VLOG_SYMPTOM_TOO_COMPLEX, VLOG_RETRY_LOWER, FALSE, NULL},
    {"RestrictionILNodes", VLOG_SYMPTOM_TOO_COMPLEX, VLOG_RETRY_LOWER, FALSE, NULL},
    {"RestrictionRecDepth", VLOG_SYMPTOM_TOO_COMPLEX, VLOG_RETRY_LOWER, FALSE, NULL},
    {"Interrupted", VLOG_NO_SYMPTOM, VLOG_RETRY_LATER, TRUE, NULL},
    {"Restricted", VLOG_NO_SYMPTOM, VLOG_RETRY_LATER, TRUE, NULL},
    {"compilationFailure", VLOG_SYMPTOM_COMPILER_ERROR, VLOG_RETRY_NEVER, FALSE, NULL},
    {"<TRANSLATION FAILURE", VLOG_SYMPTOM_COMPILER_ERROR, VLOG_RETRY_NEVER, FALSE, NULL},
    {"Assertion Failure", VLOG_SYMPTOM_COMPILER_ERROR, VLOG_RETRY_NEVER, FALSE, NULL},
    {"ILGen", VLOG_SYMPTOM_IL_FAILURE, VLOG_RETRY_LOWER, FALSE, NULL},
    {"IlGen", VLOG_SYMPTOM_IL_FAILURE, VLOG_RETRY_LOWER, FALSE, NULL},
    {"StreamFailure", VLOG_SYMPTOM_STREAM_FAILURE, VLOG_RETRY_LATER, FALSE, NULL},
    {"StreamLostMessage", VLOG_SYMPTOM_STREAM_FAILURE, VLOG_RETRY_LATER, FALSE, NULL},
    {"StreamMessageTypeMismatch", VLOG_SYMPTOM_STREAM_FAILURE, VLOG_RETRY_LATER, FALSE, NULL},
    {"StreamVersionIncompatible", VLOG_SYMPTOM_SERVER_INCOMPATIBLE, VLOG_RETRY_LATER, FALSE, NULL},
    {NULL, VLOG_NO_SYMPTOM, VLOG_RETRY_LATER, FALSE, NULL},
};

static gboolean
logs_compiles(GHashTable *headers)
{
    const char *options = g_hash_table_lookup(headers, "jit_options");

    return options != NULL && g_regex_match_simple("verbose(,|$|=\\{[^}]*(compile(End|Perf)|\\*))",
                                                   options, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static const VlogHeaderLabel header_labels[] = {
    {"jvm_level", "JVM"},
    {"jit_level", "JIT"},
    {"platform", "Platform"},
    {"processors", "Processors"},
    {"cpu_entitlement", "CPU entitlement"},
    {"free_memory", "Free memory"},
    {"start_time", "Started"},
    {"jit_options", "-Xjit"},
    {"aot_options", "-Xaot"},
    {0},
};

static const char *const option_headers[] = {"jit_options", "jit_option", "jit_modes", NULL};

const VlogVm vlog_openj9_vm = {
    .name = "openj9",
    .title = "OpenJ9",
    .levels = levels,
    .heats = heats,
    .hot_heat = 4,
    .native_level = "JNI",
    .load_level = "AOT load",
    .stored_prefix = "AOT ",
    .recompile_reasons = recompile_reasons,
    .counter_reasons = "Gg",
    .upgrade_reason = 'C',
    .loop_entry = "DLT",
    .loop_compiles = "DLT compiles",
    .code_cache = "code or data cache",
    .compiler_threads = (const char *const[]){"JIT Compilation", NULL},
    .logs_startup_end = TRUE,
    .has_gcr = TRUE,
    .logs_scratch = TRUE,
    .has_aot_loads = TRUE,
    .code_title = "Code",
    .times_option = "-Xjit:verbose={compilePerformance},vlog=FILE",
    .more_of_process =
        "a javacore. OpenJ9's own jcmd writes one, and the JVM goes on: jcmd PID Dump.java FILE",
    .inlining_option = "-Xjit:verbose={compilePerformance|inlining},vlog=FILE",
    .inlining_lines = "#INL lines",
    .header_labels = header_labels,
    .limits_scratch = vlog_openj9_limits_scratch,
    .list_settings = vlog_openj9_list_settings,
    .logs_compiles = logs_compiles,
    .failures = failures,
    .advice = vlog_openj9_advice,
    .spell_pattern = vlog_openj9_spell_pattern,
    .spell_exclude = vlog_openj9_spell_exclude,
    .spell_option = vlog_openj9_spell_option,
    .find_restriction = vlog_openj9_find_restriction,
    .option_headers = option_headers,
};
