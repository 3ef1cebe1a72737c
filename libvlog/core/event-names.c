/* The exported names of kinds, fields and flags. They are part of the stable interface. */
#include "core/event-private.h"

const VlogFieldInfo vlog_fields[VLOG_N_FIELDS] = {
    [VLOG_FIELD_LINE] = {"line", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_RUN] = {"run", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_TIME_US] = {"time_us", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_METHOD] = {"method", VLOG_FIELD_TYPE_TEXT},
    [VLOG_FIELD_START_LINE] = {"start_line", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_ROOT] = {"root", VLOG_FIELD_TYPE_TEXT},
    [VLOG_FIELD_BODY_HASH] = {"body_hash", VLOG_FIELD_TYPE_HEX},
    [VLOG_FIELD_CALLER_HASH] = {"caller_hash", VLOG_FIELD_TYPE_HEX},
    [VLOG_FIELD_CALLEE_HASH] = {"callee_hash", VLOG_FIELD_TYPE_HEX},
    [VLOG_FIELD_SITE] = {"site", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_PARENT_SITE] = {"parent_site", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_DEPTH] = {"depth", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_BCI] = {"bci", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_BYTECODE_BYTES] = {"bytecode_bytes", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_LEVEL] = {"level", VLOG_FIELD_TYPE_TEXT},
    [VLOG_FIELD_METHOD_KIND] = {"method_kind", VLOG_FIELD_TYPE_TEXT},
    [VLOG_FIELD_METHOD_ID] = {"method_id", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_J9METHOD] = {"j9method", VLOG_FIELD_TYPE_HEX},
    [VLOG_FIELD_THREAD] = {"thread", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_CLOCK_MS] = {"clock_ms", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_SCRATCH_LIMIT_BYTES] = {"scratch_limit_bytes", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_FREE_MEMORY_BYTES] = {"free_memory_bytes", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_START_TIME_US] = {"start_time_us", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_DURATION_US] = {"duration_us", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_QUEUE_TIME_US] = {"queue_time_us", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_CODE_START] = {"code_start", VLOG_FIELD_TYPE_HEX},
    [VLOG_FIELD_CODE_END] = {"code_end", VLOG_FIELD_TYPE_HEX},
    [VLOG_FIELD_CODE_BYTES] = {"code_bytes", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_QUEUE_SIZE] = {"queue_size", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_QUEUE_FIRST_COMPILES] = {"queue_first_compiles", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_QUEUE_WEIGHT] = {"queue_weight", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_SCRATCH_USED_BYTES] = {"scratch_used_bytes", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_SCRATCH_RESERVED_BYTES] = {"scratch_reserved_bytes", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_CPU_LOAD_PERCENT] = {"cpu_load_percent", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_CPU_MEAN_PERCENT] = {"cpu_mean_percent", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_JVM_CPU_PERCENT] = {"jvm_cpu_percent", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_REASON] = {"reason", VLOG_FIELD_TYPE_TEXT},
    [VLOG_FIELD_TAG] = {"tag", VLOG_FIELD_TYPE_TEXT},
    [VLOG_FIELD_TEXT] = {"text", VLOG_FIELD_TYPE_TEXT},
    [VLOG_FIELD_NAME] = {"name", VLOG_FIELD_TYPE_TEXT},
    [VLOG_FIELD_PROBLEM] = {"problem", VLOG_FIELD_TYPE_TEXT},
    [VLOG_FIELD_FAILURE] = {"failure", VLOG_FIELD_TYPE_TEXT},
    [VLOG_FIELD_FAILURE_DETAIL] = {"failure_detail", VLOG_FIELD_TYPE_TEXT},
    [VLOG_FIELD_ERROR_CODE] = {"error_code", VLOG_FIELD_TYPE_HEX},
    [VLOG_FIELD_VM_STATE] = {"vm_state", VLOG_FIELD_TYPE_HEX},
    [VLOG_FIELD_OPTIMIZATION] = {"optimization", VLOG_FIELD_TYPE_TEXT},
    [VLOG_FIELD_OPT_INDEX] = {"opt_index", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_OPT_SUBINDEX] = {"opt_subindex", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_COLD_START] = {"cold_start", VLOG_FIELD_TYPE_HEX},
    [VLOG_FIELD_COLD_END] = {"cold_end", VLOG_FIELD_TYPE_HEX},
    [VLOG_FIELD_INLINED_COUNT] = {"inlined_count", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_INLINED_BYTECODE_BYTES] = {"inlined_bytecode_bytes", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_SAMPLE_SHARE_PPM] = {"sample_share_ppm", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_CATCH_COUNT] = {"catch_count", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_GC_MAP_BYTES] = {"gc_map_bytes", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_ATLAS_BYTES] = {"atlas_bytes", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_FREE_VIRTUAL_BYTES] = {"free_virtual_bytes", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_PROFILING_COUNT] = {"profiling_count", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_PROFILING_FREQUENCY] = {"profiling_frequency", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_INVOCATION_COUNT] = {"invocation_count", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_TRANSFORMATIONS] = {"transformations", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_THREAD_CPU_PERCENT] = {"thread_cpu_percent", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_CPU_US] = {"cpu_us", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_EXTRA] = {"extra", VLOG_FIELD_TYPE_TEXT},
    [VLOG_FIELD_STATE] = {"state", VLOG_FIELD_TYPE_TEXT},
    [VLOG_FIELD_PREVIOUS_STATE] = {"previous_state", VLOG_FIELD_TYPE_TEXT},
    [VLOG_FIELD_PEER] = {"peer", VLOG_FIELD_TYPE_TEXT},
    [VLOG_FIELD_LOADER] = {"loader", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_RUNS] = {"runs", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_BYTECODES_RUN] = {"bytecodes_run", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_TOTAL_US] = {"total_us", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_RUN_US] = {"run_us", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_SELF_US] = {"self_us", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_INSTANCES] = {"instances", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_CALLS] = {"calls", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_ESTIMATE_US] = {"estimate_us", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_CLASS_INSTANCES] = {"class_instances", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_PEAK_INSTANCES] = {"peak_instances", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_PEAK_BYTES] = {"peak_bytes", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_INSTANCE_BYTES] = {"instance_bytes", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_VALUE] = {"value", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_UNIT] = {"unit", VLOG_FIELD_TYPE_TEXT},
    [VLOG_FIELD_THREAD_NAME] = {"thread_name", VLOG_FIELD_TYPE_TEXT},
    [VLOG_FIELD_SCOPE] = {"scope", VLOG_FIELD_TYPE_TEXT},
    [VLOG_FIELD_COMPILATION] = {"compilation", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_COMPILATION_ID] = {"compilation_id", VLOG_FIELD_TYPE_TEXT},
    [VLOG_FIELD_METHOD_HASH] = {"method_hash", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_COMPILE_ID] = {"compile_id", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_ACTION] = {"action", VLOG_FIELD_TYPE_TEXT},
    [VLOG_FIELD_TRAP_METHOD] = {"trap_method", VLOG_FIELD_TYPE_TEXT},
    [VLOG_FIELD_CODE_CACHE_FREE_BYTES] = {"code_cache_free_bytes", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_STREAM] = {"stream", VLOG_FIELD_TYPE_TEXT},
    [VLOG_FIELD_ENTRY] = {"entry", VLOG_FIELD_TYPE_HEX},
    [VLOG_FIELD_SOURCE_LINE] = {"source_line", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_COMPILED] = {"compiled", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_FAILED] = {"failed", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_RECEIVER] = {"receiver", VLOG_FIELD_TYPE_TEXT},
    [VLOG_FIELD_RECEIVER_CALLS] = {"receiver_calls", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_SECOND_RECEIVER] = {"second_receiver", VLOG_FIELD_TYPE_TEXT},
    [VLOG_FIELD_SECOND_RECEIVER_CALLS] = {"second_receiver_calls", VLOG_FIELD_TYPE_NUMBER},
    [VLOG_FIELD_CALLER] = {"caller", VLOG_FIELD_TYPE_TEXT},
};

static const char *const kind_names[VLOG_N_KINDS] = {
    [VLOG_EVENT_UNRECOGNIZED] = "unrecognized",
    [VLOG_EVENT_DAMAGED] = "damaged",
    [VLOG_EVENT_MESSAGE] = "message",
    [VLOG_EVENT_HEADER] = "header",
    [VLOG_EVENT_COMPILE_START] = "compile_start",
    [VLOG_EVENT_COMPILE_END] = "compile_end",
    [VLOG_EVENT_COMPILE_FAILURE] = "compile_failure",
    [VLOG_EVENT_COMPILE_EXCLUDED] = "compile_excluded",
    [VLOG_EVENT_INTERPRETED] = "interpreted",
    [VLOG_EVENT_INLINE_BLOCK] = "inline_block",
    [VLOG_EVENT_INLINED] = "inlined",
    [VLOG_EVENT_CALLED] = "called",
    [VLOG_EVENT_COLD_CALLED] = "cold_called",
    [VLOG_EVENT_STATE_CHANGE] = "state_change",
    [VLOG_EVENT_SERVER] = "server",
    [VLOG_EVENT_CHECKPOINT] = "checkpoint",
    [VLOG_EVENT_THREAD_TIME] = "thread_time",
    [VLOG_EVENT_PROFILE_START] = "profile_start",
    [VLOG_EVENT_PROFILE_LOADER] = "profile_loader",
    [VLOG_EVENT_PROFILE_METHOD] = "profile_method",
    [VLOG_EVENT_PROFILE_CALL] = "profile_call",
    [VLOG_EVENT_PROFILE_ALLOCATION] = "profile_allocation",
    [VLOG_EVENT_PROFILE_CLASS] = "profile_class",
    [VLOG_EVENT_METRIC_START] = "metric_start",
    [VLOG_EVENT_METRIC_THREAD] = "metric_thread",
    [VLOG_EVENT_METRIC_SCOPE] = "metric_scope",
    [VLOG_EVENT_METRIC_METHOD] = "metric_method",
    [VLOG_EVENT_METRIC] = "metric",
    [VLOG_EVENT_CRASH] = "crash",
    [VLOG_EVENT_INVALIDATED] = "invalidated",
    [VLOG_EVENT_TRAP] = "trap",
    [VLOG_EVENT_NOT_COMPILABLE] = "not_compilable",
    [VLOG_EVENT_CODE_CACHE_FULL] = "code_cache_full",
    [VLOG_EVENT_SAMPLE] = "sample",
    [VLOG_EVENT_COUNTERS] = "counters",
    [VLOG_EVENT_ELIMINATED] = "eliminated",
    [VLOG_EVENT_RECEIVERS] = "receivers",
    [VLOG_EVENT_DEPENDENCY_FAILED] = "dependency_failed",
};

static const char *const flag_names[VLOG_N_FLAGS] = {
    [VLOG_FLAG_SYNC] = "sync",
    [VLOG_FLAG_JNI] = "jni",
    [VLOG_FLAG_FSD] = "fsd",
    [VLOG_FLAG_OSR] = "osr",
    [VLOG_FLAG_GCR] = "gcr",
    [VLOG_FLAG_JPROF] = "jprof",
    [VLOG_FLAG_DLT] = "dlt",
    [VLOG_FLAG_LPQ] = "lpq",
    [VLOG_FLAG_JPQ] = "jpq",
    [VLOG_FLAG_EDO] = "edo",
    [VLOG_FLAG_PREX] = "prex",
    [VLOG_FLAG_REMOTE] = "remote",
    [VLOG_FLAG_DESERIALIZED] = "deserialized",
    [VLOG_FLAG_AOT_STORED] = "aot_stored",
    [VLOG_FLAG_AOT] = "aot",
    [VLOG_FLAG_AOT_LOAD] = "aot_load",
    [VLOG_FLAG_PROFILED] = "profiled",
    [VLOG_FLAG_THUNK] = "thunk",
    [VLOG_FLAG_REPLACES_LOAD] = "replaces_load",
    [VLOG_FLAG_FILTERED] = "filtered",
    [VLOG_FLAG_STARTUP] = "startup",
    [VLOG_FLAG_TIME_ESTIMATED] = "time_estimated",
    [VLOG_FLAG_NAME_CUT] = "name_cut",
};

const char *
vlog_field_get_name(VlogField field)
{
    return (guint)field < VLOG_N_FIELDS ? vlog_fields[field].name : NULL;
}

VlogFieldType
vlog_field_get_value_type(VlogField field)
{
    g_return_val_if_fail((guint)field < VLOG_N_FIELDS, VLOG_FIELD_TYPE_NUMBER);
    return vlog_fields[field].type;
}

const char *
vlog_flag_get_name(VlogFlag flag)
{
    return (guint)flag < VLOG_N_FLAGS ? flag_names[flag] : NULL;
}

const char *
vlog_event_kind_get_name(VlogEventKind kind)
{
    return (guint)kind < VLOG_N_KINDS ? kind_names[kind] : NULL;
}

void
vlog_append_flag_names(GString *out, guint64 flags, char separator)
{
    for (VlogFlag flag = 0; flag < VLOG_N_FLAGS; flag++) {
        if (!vlog_flag_in(flags, flag))
            continue;
        g_string_append(out, flag_names[flag]);
        if ((flags & VLOG_PUBLIC_FLAGS) >> (flag + 1) != 0)
            g_string_append_c(out, separator);
    }
}
