/* The symptoms that one event shows. Those that take several have files of their own. */
#include "analyses/doctor/symptoms-private.h"

/* With less than this free, a client can be short of memory whoever compiles for it. */
#define AMPLE_MEMORY_BYTES (256 * VLOG_MIB)

static const VlogRunSymptoms new_run = {.served_us = VLOG_UNKNOWN, .crash.place = VLOG_NO_SYMPTOM};

static GHashTable *
headers_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

VlogSymptoms *
vlog_symptoms_new(const VlogAnalysis *doctor)
{
    VlogSymptoms *symptoms = g_new0(VlogSymptoms, 1);

    symptoms->doctor = doctor;
    symptoms->vm = vlog_vm_of(doctor->source);
    symptoms->least_scratch_limit = symptoms->before_full = symptoms->after_full = VLOG_UNKNOWN;
    symptoms->headers = headers_new();
    symptoms->outages = g_array_new(FALSE, FALSE, sizeof(VlogOutage));
    symptoms->methods = vlog_method_symptoms_new();
    symptoms->open = vlog_open_compiles_new();
    symptoms->hot_calls = vlog_hot_calls_new();
    symptoms->samples = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    symptoms->longest_queue = VLOG_UNKNOWN;
    symptoms->readings[0] = symptoms->readings[1] =
        (VlogCountersAt){VLOG_NO_COUNTERS, VLOG_UNKNOWN, VLOG_UNKNOWN};
    symptoms->words = g_string_chunk_new(VLOG_KIB);
    symptoms->run = new_run;
    return symptoms;
}

void
vlog_symptoms_free(VlogSymptoms *symptoms)
{
    vlog_symptoms_end_run(symptoms);
    for (VlogSymptom symptom = 0; symptom < VLOG_N_SYMPTOMS; symptom++)
        vlog_evidence_clear(&symptoms->evidence[symptom]);
    g_hash_table_unref(symptoms->headers);
    g_hash_table_unref(symptoms->hot_calls);
    g_hash_table_unref(symptoms->samples);
    g_clear_pointer(&symptoms->words, g_string_chunk_free);
    g_array_unref(symptoms->outages);
    g_array_unref(symptoms->methods);
    g_array_unref(symptoms->open);
    g_free(symptoms);
}

static void
add_timing(VlogSymptoms *symptoms, const VlogEvent *attempt)
{
    gint64 duration_us = vlog_event_number(attempt, VLOG_FIELD_DURATION_US);
    gint64 waited_us = vlog_max(vlog_event_number(attempt, VLOG_FIELD_QUEUE_TIME_US), duration_us);
    const char *level = vlog_event_text(attempt, VLOG_FIELD_LEVEL);

    /* A compile that the server never answered took the time of the timeout. */
    if (duration_us >= VLOG_SLOW_US && !vlog_symptoms_is_servers_fault(symptoms, attempt)) {
        vlog_symptoms_record(symptoms, VLOG_SYMPTOM_SLOW, attempt, duration_us);
        if (duration_us >= VLOG_VERY_SLOW_US ||
            (level != NULL && vlog_level_heat(symptoms->vm, level) < symptoms->vm->hot_heat))
            vlog_symptoms_record(symptoms, VLOG_SYMPTOM_TOO_SLOW, attempt, duration_us);
    }
    if (vlog_event_is(attempt, VLOG_FLAG_SYNC) && waited_us >= VLOG_SYNC_WAIT_US) {
        vlog_symptoms_record(symptoms, VLOG_SYMPTOM_SYNC_WAIT, attempt, waited_us);
        symptoms->has_waited_for_server |= vlog_event_is(attempt, VLOG_FLAG_REMOTE);
    }
}

static void
add_failure(VlogSymptoms *symptoms, const VlogEvent *failure)
{
    VlogSymptom symptom =
        vlog_vm_classify_failure(symptoms->vm, vlog_event_failure(failure))->symptom;
    gint64 limit = vlog_event_number(failure, VLOG_FIELD_SCRATCH_LIMIT_BYTES);
    gint64 free_bytes = vlog_event_number(failure, VLOG_FIELD_FREE_MEMORY_BYTES);

    symptoms->failures++;
    if (symptom == VLOG_SYMPTOM_SCRATCH_LIMIT)
        symptoms->least_scratch_limit = vlog_min(symptoms->least_scratch_limit, limit);
    if (symptom == VLOG_SYMPTOM_LOW_MEMORY && vlog_event_is(failure, VLOG_FLAG_REMOTE) &&
        vlog_known_or(free_bytes, G_MAXINT64) >= AMPLE_MEMORY_BYTES)
        symptom = VLOG_SYMPTOM_SERVER_LOW_MEMORY;
    if (symptom != VLOG_NO_SYMPTOM)
        vlog_symptoms_record(symptoms, symptom, failure,
                             symptom == VLOG_SYMPTOM_SCRATCH_LIMIT ? limit : 0);
    if (vlog_event_is(failure, VLOG_FLAG_AOT_LOAD) && symptom != VLOG_SYMPTOM_AOT_LOAD_FAILURE)
        vlog_symptoms_record(symptoms, VLOG_SYMPTOM_AOT_LOAD_FAILURE, failure, 0);
}

/* Ids are given at queueing. So where no wait is logged, a compile has waited since a higher id was
 * first seen. */
static void
add_wait(VlogSymptoms *symptoms, const VlogEvent *success)
{
    VlogRunSymptoms *run = &symptoms->run;
    gint64 id = vlog_event_number(success, VLOG_FIELD_COMPILE_ID);
    gint64 wait_us = vlog_event_wait_us(success);
    gint64 now_us = vlog_event_number(success, VLOG_FIELD_TIME_US);

    if (vlog_time_between(run->marked_us, now_us) >= VLOG_LONG_WAIT_US) {
        memmove(&run->highest_ids[1], &run->highest_ids[0], 2 * sizeof(gint64));
        run->marked_us = now_us;
    }
    run->highest_ids[0] = MAX(run->highest_ids[0], id);
    if (vlog_event_is(success, VLOG_FLAG_JNI))
        return;
    symptoms->numbered++;
    if (vlog_known(wait_us) ? wait_us >= VLOG_LONG_WAIT_US : id < run->highest_ids[2]) {
        VlogOccurrence occurrence = vlog_occurrence_of(success, wait_us);

        occurrence.duration_us = wait_us;
        vlog_evidence_add(&symptoms->evidence[VLOG_SYMPTOM_LONG_WAIT], occurrence);
    }
}

/* As its code cache fills, a JVM raises the thresholds of its profiling tiers, so that the cache
 * may never be full. */
static void
add_free_cache(VlogSymptoms *symptoms, const VlogEvent *success)
{
    gint64 free_bytes = vlog_event_number(success, VLOG_FIELD_CODE_CACHE_FREE_BYTES);
    VlogRunSymptoms *run = &symptoms->run;
    VlogOccurrence occurrence = vlog_occurrence_of(success, -free_bytes);

    occurrence.method = NULL;
    occurrence.duration_us = VLOG_UNKNOWN;
    run->most_free_cache_bytes = MAX(run->most_free_cache_bytes, free_bytes);
    run->has_profiling_tier |= vlog_event_is(success, VLOG_FLAG_PROFILED);
    if (run->has_profiling_tier &&
        (free_bytes < (gint64)VLOG_TIGHT_CACHE_BYTES ||
         vlog_percent(free_bytes, run->most_free_cache_bytes) < VLOG_TIGHT_CACHE_PERCENT))
        vlog_evidence_add(&symptoms->evidence[VLOG_SYMPTOM_CODE_CACHE_TIGHT], occurrence);
}

static void
add_tier(VlogSymptoms *symptoms, const VlogEvent *success)
{
    const VlogVm *vm = symptoms->vm;
    guint heat = vlog_event_is(success, VLOG_FLAG_PROFILED)
                     ? 0
                     : vlog_level_heat(vm, vlog_event_text(success, VLOG_FIELD_LEVEL));

    symptoms->run.first_tier += heat == 1;
    symptoms->run.other_tiers += heat != 1;
    symptoms->run.own_top_tier +=
        heat >= vm->hot_heat &&
        !vlog_vm_is_platform_method(vm, vlog_event_text(success, VLOG_FIELD_METHOD));
}

/* A method is hot if it was due for the top tier. */
static void
add_exclusion(VlogSymptoms *symptoms, const VlogEvent *exclusion)
{
    const VlogVm *vm = symptoms->vm;
    const char *level = vlog_event_text(exclusion, VLOG_FIELD_LEVEL);

    if (vm->find_exclusion != NULL && (level == NULL || vlog_level_heat(vm, level) >= vm->hot_heat))
        vlog_symptoms_record(symptoms, VLOG_SYMPTOM_HOT_EXCLUDED, exclusion, 0);
}

static void
add_success(VlogSymptoms *symptoms, const VlogEvent *success)
{
    symptoms->successes++;
    symptoms->loads += vlog_event_is(success, VLOG_FLAG_AOT_LOAD);
    symptoms->run.successes++;
    if (symptoms->vm->first_compiler != NULL && !vlog_event_is(success, VLOG_FLAG_JNI))
        add_tier(symptoms, success);
    symptoms->run.code_bytes =
        vlog_sum(symptoms->run.code_bytes, vlog_event_number(success, VLOG_FIELD_CODE_BYTES));
    if (vlog_event_has(success, VLOG_FIELD_DURATION_US))
        symptoms->timed++;
    else if (!vlog_event_has(success, VLOG_FIELD_PROBLEM) && symptoms->timed == 0)
        vlog_symptoms_record(symptoms, VLOG_SYMPTOM_UNTIMED, success, 0);
    /* A recording lists compiles as they end, so their order tells nothing of waits. */
    if (vlog_event_has(success, VLOG_FIELD_COMPILE_ID) && !success->source->has_no_lines)
        add_wait(symptoms, success);
    if (vlog_event_number(success, VLOG_FIELD_CODE_CACHE_FREE_BYTES) >= 0)
        add_free_cache(symptoms, success);
    if (vlog_event_is(success, VLOG_FLAG_FSD))
        vlog_symptoms_record(symptoms, VLOG_SYMPTOM_DEBUG_CODE, success, 0);
}

static void
add_message(VlogSymptoms *symptoms, const VlogEvent *event)
{
    static const struct {
        const char *name;
        VlogSymptom symptom;
    } messages[] = {
        {"caches_full", VLOG_SYMPTOM_CACHES_FULL},
        {"suspended", VLOG_SYMPTOM_SUSPENDED},
        {"code_cache_short", VLOG_SYMPTOM_CODE_CACHE_SHORT},
        {"data_cache_short", VLOG_SYMPTOM_DATA_CACHE_SHORT},
        {"segment_full", VLOG_SYMPTOM_SEGMENT_FULL},
        {"compilation_disabled", VLOG_SYMPTOM_DISABLED},
        {"compile_aborted", VLOG_SYMPTOM_COMPILER_ERROR},
        {"out_of_memory", VLOG_SYMPTOM_OUT_OF_MEMORY},
        {"low_memory", VLOG_SYMPTOM_LOW_MEMORY},
        {"aot_rejected", VLOG_SYMPTOM_AOT_REJECTED},
        {"shared_cache_full", VLOG_SYMPTOM_SHARED_CACHE_FULL},
        {"shared_cache_exhausted", VLOG_SYMPTOM_SHARED_CACHE_EXHAUSTED},
        {"starved", VLOG_SYMPTOM_STARVED},
        {"server_low_memory", VLOG_SYMPTOM_SERVER_LOW_MEMORY},
        {"server_unavailable", VLOG_SYMPTOM_SERVER_UNAVAILABLE},
        {"server_incompatible", VLOG_SYMPTOM_SERVER_INCOMPATIBLE},
        {"stream_failure", VLOG_SYMPTOM_STREAM_MESSAGE},
        {"remote_compiled", VLOG_SYMPTOM_UNLOGGED_COMPILE},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(messages); i++) {
        if (vlog_event_is_named(event, messages[i].name))
            vlog_symptoms_record(symptoms, messages[i].symptom, event, 0);
    }
    if (vlog_event_is_named(event, "exited")) {
        symptoms->has_exited = symptoms->run.has_exited = TRUE;
        symptoms->run.may_have_crashed = vlog_event_is(event, VLOG_FLAG_MAY_BE_CRASH);
    }
    vlog_state_symptoms_add(symptoms, event);
    if (vlog_event_is_named(event, "caches_full") && !vlog_known(symptoms->before_full)) {
        symptoms->before_full = symptoms->run.successes;
        symptoms->full_code_bytes = symptoms->run.code_bytes;
    }
}

static void
add_by_kind(VlogSymptoms *symptoms, const VlogEvent *event)
{
    switch (event->kind) {
    case VLOG_EVENT_COMPILE_START:
        symptoms->has_starts = TRUE;
        break;
    case VLOG_EVENT_COMPILE_END:
        add_success(symptoms, event);
        add_timing(symptoms, event);
        break;
    case VLOG_EVENT_COMPILE_FAILURE:
        add_failure(symptoms, event);
        add_timing(symptoms, event);
        break;
    case VLOG_EVENT_INLINE_BLOCK:
        vlog_symptoms_record(symptoms, VLOG_SYMPTOM_UNLOGGED_COMPILE, event, 0);
        G_GNUC_FALLTHROUGH;
    case VLOG_EVENT_CALLED:
        symptoms->shows |= VLOG_SHOWS_INLINING;
        break;
    case VLOG_EVENT_COMPILE_EXCLUDED:
        add_exclusion(symptoms, event);
        break;
    case VLOG_EVENT_THREAD_TIME:
        symptoms->has_exited = symptoms->run.has_exited = TRUE; /* only a clean exit logs this */
        break;
    case VLOG_EVENT_HEADER:
    case VLOG_EVENT_COUNTERS:
        vlog_state_symptoms_add(symptoms, event);
        break;
    default:
        symptoms->has_checkpoint |= event->kind == VLOG_EVENT_CHECKPOINT;
        if (vlog_event_has(event, VLOG_FIELD_NAME))
            add_message(symptoms, event);
    }
}

void
vlog_symptoms_add(VlogSymptoms *symptoms, const VlogEvent *event)
{
    gint64 queue = vlog_event_number(event, VLOG_FIELD_QUEUE_SIZE);
    VlogOccurrence here = {.line = vlog_event_number(event, VLOG_FIELD_LINE),
                           .time_us = vlog_event_number(event, VLOG_FIELD_TIME_US),
                           .duration_us = VLOG_UNKNOWN,
                           .size = queue};

    if (G_UNLIKELY(symptoms->run.first_line == 0)) {
        symptoms->run.first_line = vlog_known_or(here.line, 1);
        if (symptoms->evidence[VLOG_SYMPTOM_FIRST_LINE].count == 0)
            vlog_evidence_add(&symptoms->evidence[VLOG_SYMPTOM_FIRST_LINE], here);
    }
    if (queue >= VLOG_BACKLOG && event->kind != VLOG_EVENT_SERVER &&
        event->kind != VLOG_EVENT_MESSAGE)
        vlog_evidence_add(&symptoms->evidence[VLOG_SYMPTOM_BACKLOG], here);
    add_by_kind(symptoms, event);
    vlog_server_symptoms_add(symptoms, event);
    vlog_stalls_add(symptoms, event);
    vlog_crashes_add(symptoms, event);
    if (G_UNLIKELY(event->source->has_no_lines))
        vlog_samples_add(symptoms, event);
    if (symptoms->vm->explains_calls)
        vlog_hot_calls_add(symptoms, event);
    if (vlog_event_has(event, VLOG_FIELD_METHOD_ID)) {
        symptoms->run.has_paired_end |= vlog_event_has(event, VLOG_FIELD_START_LINE);
        vlog_open_compiles_add(symptoms->open, event);
        vlog_method_symptoms_add(symptoms, event);
    }
}

/* A window, or a log of starts alone, leaves compiles open for other reasons. */
static void
record_unfinished(VlogSymptoms *symptoms)
{
    g_autoptr(GPtrArray) open = vlog_open_compiles_list(symptoms->open);

    const VlogRunSymptoms *run = &symptoms->run;

    if (!run->has_paired_end || symptoms->doctor->source->windowed)
        return;
    for (guint i = 0; i < open->len; i++) {
        const VlogOpenCompile *compile = open->pdata[i];

        /* Up to the last compile that another thread began: an idle JVM's clock proves nothing. */
        gint64 length_us = vlog_time_between(compile->time_us, run->served_us);
        VlogOccurrence occurrence = {
            .line = compile->line,
            .time_us = compile->time_us,
            .duration_us = VLOG_UNKNOWN,
            .size = length_us,
            .method = compile->method->str,
            .level = compile->level->str,
            .extent_us = vlog_time_between(compile->time_us, symptoms->doctor->latest_us)};

        if (length_us >= VLOG_HUNG_US && symptoms->doctor->source->damaged == 0)
            vlog_evidence_add(&symptoms->evidence[VLOG_SYMPTOM_HUNG], occurrence);
        if ((run->has_exited && !run->may_have_crashed) || run->goes_on)
            continue;
        occurrence.size = 0;
        vlog_evidence_add(&symptoms->evidence[VLOG_SYMPTOM_UNFINISHED], occurrence);
        symptoms->has_blocked_thread |=
            run->may_have_crashed && (compile->flags & VLOG_BIT(VLOG_FLAG_SYNC)) != 0;
    }
}

void
vlog_symptoms_end_run(VlogSymptoms *symptoms)
{
    vlog_stalls_end_run(symptoms);
    vlog_method_symptoms_end_run(symptoms);
    vlog_server_symptoms_end_run(symptoms);
    vlog_crashes_end_run(symptoms);
    vlog_hot_calls_end_run(symptoms);
    record_unfinished(symptoms);
    if (vlog_known(symptoms->before_full) && !vlog_known(symptoms->after_full))
        symptoms->after_full = symptoms->run.successes - symptoms->before_full;
    vlog_state_symptoms_end_run(symptoms);
    vlog_samples_end_run(symptoms);
    for (VlogEvidence *evidence = symptoms->evidence;
         evidence < symptoms->evidence + VLOG_N_SYMPTOMS; evidence++) {
        if (evidence->count > 0 && evidence->headers == NULL)
            evidence->headers = g_hash_table_ref(symptoms->headers);
    }
    g_hash_table_unref(symptoms->headers);
    symptoms->headers = headers_new();
    g_array_set_size(symptoms->open, 0);
    symptoms->run = new_run;
    symptoms->run.began_us = vlog_known_or(symptoms->doctor->latest_us, 0);
}
