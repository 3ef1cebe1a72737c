#include "analysis/symptoms-private.h"

#include "core/level-private.h"

/* No JVM has this many compile threads. */
#define MAX_OPEN_STARTS 1024
#define NO_SYMPTOM VLOG_N_SYMPTOMS

typedef struct {
    VlogLife life;
    char *name; /* kept only once there is something to say of the method */
    gint64 line;
    gint64 wasted_us;
    guint16 cycles; /* a failure at one level, then a body at a lower one */
    guint16 failures_in_a_row;
    guint8 failed_rank;
    guint8 has_looped : 1;
    guint8 failure_is_final : 1;
    guint8 was_interrupted : 1;
} Patient;

typedef struct {
    gint64 thread;
    gint64 line; /* unknown once it has ended */
    gint64 time_us;
    GString *method;
} Start;

static void
patient_clear(gpointer patient)
{
    g_free(((Patient *)patient)->name);
}

static void
start_clear(gpointer start)
{
    g_string_free(((Start *)start)->method, TRUE);
}

VlogSymptoms *
vlog_symptoms_new(void)
{
    VlogSymptoms *symptoms = g_new0(VlogSymptoms, 1);

    symptoms->least_scratch_limit = symptoms->before_full = symptoms->after_full = VLOG_UNKNOWN;
    symptoms->outages = g_array_new(FALSE, FALSE, sizeof(VlogOutage));
    symptoms->patients = g_array_new(FALSE, TRUE, sizeof(Patient));
    symptoms->starts = g_array_new(FALSE, FALSE, sizeof(Start));
    g_array_set_clear_func(symptoms->patients, patient_clear);
    g_array_set_clear_func(symptoms->starts, start_clear);
    return symptoms;
}

void
vlog_symptoms_free(VlogSymptoms *symptoms)
{
    for (VlogEvidence *evidence = symptoms->evidence;
         evidence < symptoms->evidence + VLOG_N_SYMPTOMS; evidence++) {
        for (char **method = evidence->methods; *method != NULL; method++)
            g_free(*method);
        g_free(evidence->detail);
        g_free(evidence->worst_method);
    }
    vlog_run_mark_clear(&symptoms->clock.mark);
    g_array_unref(symptoms->outages);
    g_array_unref(symptoms->patients);
    g_array_unref(symptoms->starts);
    g_free(symptoms);
}

static void
record(VlogSymptoms *symptoms, VlogSymptom symptom, VlogSign sign)
{
    VlogEvidence *evidence = &symptoms->evidence[symptom];
    guint n_methods = g_strv_length(evidence->methods);

    if (evidence->count == 0) {
        evidence->total_us = evidence->first_us = VLOG_UNKNOWN;
        evidence->detail = g_strdup(sign.detail);
    }
    if (evidence->count == 0 || sign.size > evidence->worst) {
        evidence->worst = sign.size;
        evidence->worst_line = sign.line;
        g_free(evidence->worst_method);
        evidence->worst_method = g_strdup(sign.method);
    }
    if (evidence->count < VLOG_EVIDENCE_LINES) {
        gint64 place = evidence->count;
        for (; place > 0 && evidence->lines[place - 1] > sign.line; place--)
            evidence->lines[place] = evidence->lines[place - 1];
        evidence->lines[place] = sign.line;
    }
    if (sign.method != NULL && n_methods < VLOG_EVIDENCE_METHODS &&
        !g_strv_contains((const char *const *)evidence->methods, sign.method))
        evidence->methods[n_methods] = g_strdup(sign.method);
    evidence->total_us = vlog_sum(evidence->total_us, sign.duration_us);
    evidence->first_us = vlog_min(evidence->first_us, sign.time_us);
    evidence->count++;
}

static void
record_event(VlogSymptoms *symptoms, VlogSymptom symptom, const VlogEvent *event, gint64 size)
{
    const char *detail = vlog_event_text(event, VLOG_FIELD_FAILURE_DETAIL);

    if (detail == NULL)
        detail = vlog_event_text(event, vlog_event_is_attempt(event) ? VLOG_FIELD_FAILURE
                                                                     : VLOG_FIELD_TEXT);
    record(symptoms, symptom,
           (VlogSign){vlog_event_number(event, VLOG_FIELD_LINE),
                      vlog_event_number(event, VLOG_FIELD_TIME_US),
                      vlog_event_number(event, VLOG_FIELD_DURATION_US), size,
                      vlog_event_text(event, VLOG_FIELD_METHOD), detail});
}

static VlogSymptom
classify_failure(const char *reason)
{
    static const struct {
        const char *words;
        VlogSymptom symptom;
    } kinds[] = {
        {"HeapLimitExceeded", VLOG_SYMPTOM_SCRATCH_LIMIT},
        {"out of scratch memory", VLOG_SYMPTOM_SCRATCH_LIMIT},
        {"LowPhysicalMemory", VLOG_SYMPTOM_LOW_MEMORY},
        {"VirtualAddressExhaustion", VLOG_SYMPTOM_LOW_MEMORY},
        {"compilationCodeCacheError", VLOG_SYMPTOM_CODE_CACHE_SHORT},
        {"CodeMemoryExhausted", VLOG_SYMPTOM_CODE_CACHE_SHORT},
        {"NullSubstituteCodeCache", VLOG_SYMPTOM_CODE_CACHE_SHORT},
        {"compilationTrampolineFailure", VLOG_SYMPTOM_CODE_CACHE_SHORT},
        {"DataCacheError", VLOG_SYMPTOM_CODE_CACHE_SHORT},
        {"MetaDataFailure", VLOG_SYMPTOM_CODE_CACHE_SHORT},
        {"ClassChainPersistenceFailure", VLOG_SYMPTOM_SHARED_CACHE_FULL},
        {"ThunkPersistenceFailure", VLOG_SYMPTOM_SHARED_CACHE_FULL},
        {"Class chain persistence failure", VLOG_SYMPTOM_SHARED_CACHE_FULL},
        {"ExcessiveComplexity", VLOG_SYMPTOM_TOO_COMPLEX},
        {"ExcessiveSize", VLOG_SYMPTOM_TOO_COMPLEX},
        {"InternalPointerExceedLimit", VLOG_SYMPTOM_TOO_COMPLEX},
        {"RestrictionILNodes", VLOG_SYMPTOM_TOO_COMPLEX},
        {"RestrictionRecDepth", VLOG_SYMPTOM_TOO_COMPLEX},
        {"compilationFailure", VLOG_SYMPTOM_COMPILER_ERROR},
        {"Assertion Failure", VLOG_SYMPTOM_COMPILER_ERROR},
        {"ILGen", VLOG_SYMPTOM_IL_FAILURE},
        {"IlGen", VLOG_SYMPTOM_IL_FAILURE},
        {"StreamFailure", VLOG_SYMPTOM_STREAM_FAILURE},
        {"StreamLostMessage", VLOG_SYMPTOM_STREAM_FAILURE},
        {"StreamMessageTypeMismatch", VLOG_SYMPTOM_STREAM_FAILURE},
        {"StreamVersionIncompatible", VLOG_SYMPTOM_STREAM_FAILURE},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (strstr(reason, kinds[i].words) != NULL)
            return kinds[i].symptom;
    }
    return NO_SYMPTOM;
}

static void
add_timing(VlogSymptoms *symptoms, const VlogEvent *attempt)
{
    gint64 duration_us = vlog_event_number(attempt, VLOG_FIELD_DURATION_US);
    gint64 waited_us = vlog_max(vlog_event_number(attempt, VLOG_FIELD_QUEUE_TIME_US), duration_us);
    const char *level = vlog_event_text(attempt, VLOG_FIELD_LEVEL);

    if (duration_us >= VLOG_SLOW_US) {
        record_event(symptoms, VLOG_SYMPTOM_SLOW, attempt, duration_us);
        if (duration_us >= VLOG_VERY_SLOW_US || (level != NULL && !vlog_level_is_hot(level)))
            record_event(symptoms, VLOG_SYMPTOM_TOO_SLOW, attempt, duration_us);
    }
    if (vlog_event_is(attempt, VLOG_FLAG_SYNC) && waited_us >= VLOG_STALL_US)
        record_event(symptoms, VLOG_SYMPTOM_STALL, attempt, waited_us);
}

static void
add_attempt(VlogSymptoms *symptoms, const VlogEvent *attempt)
{
    const char *failure = vlog_event_failure(attempt);
    gboolean is_load = vlog_event_is(attempt, VLOG_FLAG_AOT_LOAD);

    add_timing(symptoms, attempt);
    if (failure != NULL) {
        VlogSymptom symptom = classify_failure(failure);
        symptoms->failures++;
        if (symptom == VLOG_SYMPTOM_SCRATCH_LIMIT)
            symptoms->least_scratch_limit =
                vlog_min(symptoms->least_scratch_limit,
                         vlog_event_number(attempt, VLOG_FIELD_SCRATCH_LIMIT_BYTES));
        if (symptom != NO_SYMPTOM)
            record_event(symptoms, symptom, attempt, 0);
        if (is_load)
            record_event(symptoms, VLOG_SYMPTOM_AOT_LOAD_FAILURE, attempt, 0);
        return;
    }

    symptoms->successes++;
    symptoms->loads += is_load;
    symptoms->successes_in_run++;
    if (vlog_event_has(attempt, VLOG_FIELD_DURATION_US))
        symptoms->timed++;
    else if (!vlog_event_has(attempt, VLOG_FIELD_PROBLEM) && symptoms->timed == 0)
        record_event(symptoms, VLOG_SYMPTOM_UNTIMED, attempt, 0);
    if (vlog_event_is(attempt, VLOG_FLAG_FSD))
        record_event(symptoms, VLOG_SYMPTOM_DEBUG_CODE, attempt, 0);
}

static void
follow_attempt(Patient *patient, const VlogEvent *attempt)
{
    const char *failure = vlog_event_failure(attempt);
    const char *level = vlog_event_text(attempt, VLOG_FIELD_LEVEL);
    guint8 rank = level != NULL ? (guint8)vlog_level_rank(level) : 0;

    if (failure == NULL) {
        patient->cycles += patient->failures_in_a_row > 0 && patient->failure_is_final &&
                           rank < patient->failed_rank;
        patient->failures_in_a_row = 0;
        patient->failure_is_final = FALSE;
    } else {
        if (patient->failures_in_a_row++ == 0) {
            patient->cycles = rank == patient->failed_rank ? patient->cycles : 0;
            patient->failed_rank = rank;
        }
        patient->wasted_us =
            vlog_sum(patient->wasted_us, vlog_event_number(attempt, VLOG_FIELD_DURATION_US));
        /* After any other failure the JVM tries again when the method is next called. */
        VlogSymptom symptom = classify_failure(failure);
        patient->failure_is_final = symptom != NO_SYMPTOM && symptom != VLOG_SYMPTOM_STREAM_FAILURE;
        patient->was_interrupted =
            strstr(failure, "Interrupted") != NULL || strstr(failure, "Restricted") != NULL;
    }
    patient->has_looped |= patient->cycles >= VLOG_LOOP_CYCLES ||
                           patient->failures_in_a_row >= VLOG_LOOP_FAILURES ||
                           patient->life.bodies >= VLOG_LOOP_BODIES;
}

static void
follow_method(VlogSymptoms *symptoms, const VlogEvent *event)
{
    guint id = (guint)vlog_event_number(event, VLOG_FIELD_METHOD_ID);

    if (vlog_flags_are_extra_body(event->flags))
        return;
    if (id >= symptoms->patients->len)
        g_array_set_size(symptoms->patients, id + 1);

    Patient *patient = &g_array_index(symptoms->patients, Patient, id);
    if (patient->line == 0)
        patient->wasted_us = VLOG_UNKNOWN;
    vlog_life_add(&patient->life, event);
    if (vlog_event_is_attempt(event))
        follow_attempt(patient, event);
    patient->line = vlog_event_number(event, VLOG_FIELD_LINE);
    if (patient->name == NULL && (event->kind != VLOG_EVENT_COMPILE_END ||
                                  patient->life.is_profiling || patient->has_looped))
        patient->name = g_strdup(vlog_event_text(event, VLOG_FIELD_METHOD));
}

static void
open_start(VlogSymptoms *symptoms, const VlogEvent *event)
{
    Start opened = {vlog_event_number(event, VLOG_FIELD_THREAD),
                    vlog_event_number(event, VLOG_FIELD_LINE),
                    vlog_event_number(event, VLOG_FIELD_TIME_US), NULL};
    GArray *starts = symptoms->starts;
    guint slot = 0;

    while (slot < starts->len && g_array_index(starts, Start, slot).thread != opened.thread)
        slot++;
    if (slot == MAX_OPEN_STARTS)
        return;
    if (slot == starts->len) {
        opened.method = g_string_new(NULL);
        g_array_append_val(starts, opened);
    }
    opened.method = g_string_assign(g_array_index(starts, Start, slot).method,
                                    vlog_event_text(event, VLOG_FIELD_METHOD));
    g_array_index(starts, Start, slot) = opened;
}

static void
close_start(VlogSymptoms *symptoms, const VlogEvent *end)
{
    gint64 line = vlog_event_number(end, VLOG_FIELD_START_LINE);

    symptoms->pairs_starts |= vlog_known(line);
    for (guint i = 0; i < symptoms->starts->len; i++) {
        if (g_array_index(symptoms->starts, Start, i).line == line)
            g_array_index(symptoms->starts, Start, i).line = VLOG_UNKNOWN;
    }
}

static void
follow_connection(VlogSymptoms *symptoms, const VlogEvent *event, gboolean is_up)
{
    gint64 now_us = vlog_event_number(event, VLOG_FIELD_TIME_US);
    GArray *outages = symptoms->outages;

    if (!is_up && !symptoms->is_in_outage) {
        VlogOutage outage = {now_us, VLOG_UNKNOWN, vlog_event_number(event, VLOG_FIELD_LINE),
                             FALSE};
        g_array_append_val(outages, outage);
        record_event(symptoms, VLOG_SYMPTOM_OUTAGE, event, 0);
    } else if (is_up && symptoms->is_in_outage) {
        g_array_index(outages, VlogOutage, outages->len - 1).to_us = now_us;
        g_array_index(outages, VlogOutage, outages->len - 1).is_over = TRUE;
    }
    symptoms->is_in_outage = !is_up;
}

static void
add_named(VlogSymptoms *symptoms, const VlogEvent *event, const char *name)
{
    static const struct {
        const char *name;
        VlogSymptom symptom;
    } messages[] = {
        {"caches_full", VLOG_SYMPTOM_CACHES_FULL},
        {"suspended", VLOG_SYMPTOM_SUSPENDED},
        {"code_cache_short", VLOG_SYMPTOM_CODE_CACHE_SHORT},
        {"low_memory", VLOG_SYMPTOM_LOW_MEMORY},
        {"aot_rejected", VLOG_SYMPTOM_AOT_REJECTED},
        {"shared_cache_full", VLOG_SYMPTOM_SHARED_CACHE_FULL},
        {"starved", VLOG_SYMPTOM_STARVED},
    };
    gint64 queue = vlog_event_number(event, VLOG_FIELD_QUEUE_SIZE);
    gint64 value = vlog_event_number(event, VLOG_FIELD_VALUE);

    for (gsize i = 0; i < G_N_ELEMENTS(messages); i++) {
        if (g_str_equal(name, messages[i].name))
            record_event(symptoms, messages[i].symptom, event, 0);
    }
    if (g_str_equal(name, "caches_full"))
        symptoms->before_full = vlog_known_or(symptoms->before_full, symptoms->successes_in_run);
    else if (g_str_equal(name, "lost") || g_str_equal(name, "unreachable") ||
             g_str_equal(name, "connected"))
        follow_connection(symptoms, event, g_str_equal(name, "connected"));
    else if (g_str_equal(name, "server_unavailable"))
        record_event(symptoms, VLOG_SYMPTOM_SERVER_UNAVAILABLE, event, 0);
    else if (g_str_equal(name, "thread_suspended"))
        record_event(symptoms,
                     event->kind == VLOG_EVENT_SERVER ? VLOG_SYMPTOM_SERVER_STRAIN
                                                      : VLOG_SYMPTOM_THREAD_SUSPENDED,
                     event, 0);
    else if (g_str_equal(name, "server_queue") && queue > 0)
        record_event(symptoms, VLOG_SYMPTOM_SERVER_QUEUE, event, queue);
    else if (g_str_equal(name, "server_threads"))
        symptoms->server_threads = value;
    else if (g_str_equal(name, "server_active_threads") && symptoms->server_threads > 1 &&
             vlog_percent(value, symptoms->server_threads) >= VLOG_BUSY_SERVER_PERCENT)
        record_event(symptoms, VLOG_SYMPTOM_SERVER_STRAIN, event, value);
}

void
vlog_symptoms_add(VlogSymptoms *symptoms, const VlogEvent *event)
{
    if (!vlog_event_is_in_run(event, &symptoms->clock.mark))
        vlog_symptoms_end_run(symptoms);
    vlog_run_clock_add(&symptoms->clock, event);

    gint64 queue = vlog_event_number(event, VLOG_FIELD_QUEUE_SIZE);
    if (queue >= VLOG_BACKLOG && event->kind != VLOG_EVENT_SERVER)
        record(symptoms, VLOG_SYMPTOM_BACKLOG,
               (VlogSign){vlog_event_number(event, VLOG_FIELD_LINE),
                          vlog_event_number(event, VLOG_FIELD_TIME_US), VLOG_UNKNOWN, queue, NULL,
                          NULL});
    symptoms->has_checkpoint |= event->kind == VLOG_EVENT_CHECKPOINT;

    if (event->kind == VLOG_EVENT_COMPILE_START) {
        open_start(symptoms, event);
    } else if (vlog_event_has(event, VLOG_FIELD_METHOD_ID)) {
        close_start(symptoms, event);
        follow_method(symptoms, event);
        if (vlog_event_is_attempt(event))
            add_attempt(symptoms, event);
    } else if (event->kind == VLOG_EVENT_THREAD_TIME) {
        g_array_set_size(symptoms->starts, 0); /* only a clean exit logs this */
    } else if (vlog_event_has(event, VLOG_FIELD_NAME) && event->kind != VLOG_EVENT_HEADER) {
        add_named(symptoms, event, vlog_event_text(event, VLOG_FIELD_NAME));
    }
}

static void
discharge(VlogSymptoms *symptoms, const Patient *patient)
{
    const VlogLife *life = &patient->life;
    gint64 end_us = symptoms->clock.latest_us;
    VlogSign sign = {patient->line, life->changed_us, patient->wasted_us, 0, patient->name, NULL};

    if (vlog_life_get_fate(life) == VLOG_FATE_INTERPRETED &&
        (life->was_given_up ? !patient->was_interrupted || life->failures > 2
                            : patient->failure_is_final))
        record(symptoms, VLOG_SYMPTOM_LEFT_INTERPRETED, sign);
    sign.size = (gint64)life->bodies + life->failures;
    if (patient->has_looped)
        record(symptoms, VLOG_SYMPTOM_LOOP, sign);

    sign.size = sign.duration_us = vlog_life_profiling_us(life, end_us);
    if (sign.size >= VLOG_LONG_PROFILING_US)
        record(symptoms, VLOG_SYMPTOM_LONG_PROFILING, sign);
    if (life->is_profiling &&
        vlog_time_between(life->profiling_since_us, end_us) >= VLOG_LONG_PROFILING_US)
        record(symptoms, VLOG_SYMPTOM_STILL_PROFILING, sign);
}

void
vlog_symptoms_end_run(VlogSymptoms *symptoms)
{
    const VlogSource *source = symptoms->clock.mark.source;

    for (guint id = 0; id < symptoms->patients->len; id++) {
        const Patient *patient = &g_array_index(symptoms->patients, Patient, id);
        if (patient->name != NULL)
            discharge(symptoms, patient);
    }
    /* A window, or a log of starts alone, leaves compiles open for other reasons. */
    for (guint i = 0; i < symptoms->starts->len && symptoms->pairs_starts && !source->windowed;
         i++) {
        const Start *start = &g_array_index(symptoms->starts, Start, i);
        if (vlog_known(start->line))
            record(
                symptoms, VLOG_SYMPTOM_UNFINISHED,
                (VlogSign){start->line, start->time_us, VLOG_UNKNOWN, 0, start->method->str, NULL});
    }
    if (symptoms->is_in_outage)
        g_array_index(symptoms->outages, VlogOutage, symptoms->outages->len - 1).to_us =
            symptoms->clock.latest_us;

    if (vlog_known(symptoms->before_full) && !vlog_known(symptoms->after_full))
        symptoms->after_full = symptoms->successes_in_run - symptoms->before_full;

    symptoms->successes_in_run = 0;
    g_array_set_size(symptoms->patients, 0);
    g_array_set_size(symptoms->starts, 0);
    symptoms->is_in_outage = symptoms->pairs_starts = FALSE;
    symptoms->server_threads = 0;
}
