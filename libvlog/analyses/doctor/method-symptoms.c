/* The symptoms in a method's series of attempts: loops, long profiling, flushing, and never getting
 * a body. */
#include "analyses/doctor/symptoms-private.h"

/* The JVM gives up on a method after this many failures. */
#define MAX_ATTEMPTS 3

/* Kept only once there is something to say of a method, which for most is never. */
typedef struct {
    gint64 line;
    gint64 wasted_us;
    VlogSpeculation *speculation; /* may be NULL */
    guint16 cycles;               /* failures at one level, with a lower body between them */
    guint16 failures_in_a_row;
    guint8 flushes;
    guint8 failed_heat;
    guint8 failed_heats; /* as bits */
    guint8 symptom;      /* of the last failure */
    guint8 retry;        /* a VlogRetry, of the last failure */
    guint8 has_looped : 1;
    guint8 was_interrupted : 1;
    guint8 is_being_compiled : 1;
    char name[];
} Trouble;

typedef struct {
    VlogMethodState state;
    Trouble *trouble;
} Method;

static void
method_clear(gpointer method)
{
    Trouble *trouble = ((Method *)method)->trouble;

    if (trouble != NULL)
        g_clear_pointer(&trouble->speculation, vlog_speculation_free);
    g_free(trouble);
}

GArray *
vlog_method_symptoms_new(void)
{
    GArray *methods = g_array_new(FALSE, TRUE, sizeof(Method));

    g_array_set_clear_func(methods, method_clear);
    return methods;
}

static Trouble *
trouble_new(const char *name)
{
    gsize size = strlen(name) + 1;
    Trouble *trouble = g_malloc0(sizeof *trouble + size);

    trouble->wasted_us = VLOG_UNKNOWN;
    trouble->symptom = VLOG_NO_SYMPTOM;
    memcpy(trouble->name, name, size);
    return trouble;
}

static void
add_attempt(const VlogVm *vm, Trouble *trouble, const VlogEvent *attempt)
{
    const char *failure = vlog_event_failure(attempt);
    const char *level = vlog_event_text(attempt, VLOG_FIELD_LEVEL);
    guint8 heat = (guint8)vlog_level_heat(vm, level);

    if (failure == NULL) {
        trouble->cycles =
            heat < trouble->failed_heat || trouble->failed_heat == 0 ? trouble->cycles : 0;
        trouble->failures_in_a_row = 0;
    } else {
        const VlogFailureKind *kind = vlog_vm_classify_failure(vm, failure);

        if (trouble->failures_in_a_row++ == 0 && kind->retry != VLOG_RETRY_LATER) {
            trouble->cycles = heat == trouble->failed_heat ? trouble->cycles + 1 : 1;
            trouble->failed_heat = heat;
        }
        trouble->wasted_us =
            vlog_sum(trouble->wasted_us, vlog_event_number(attempt, VLOG_FIELD_DURATION_US));
        trouble->failed_heats |= kind->retry != VLOG_RETRY_LATER ? 1U << heat : 0;
        trouble->symptom = kind->symptom;
        trouble->retry = kind->retry;
        trouble->was_interrupted = kind->is_interruption;
    }
    trouble->has_looped |=
        trouble->cycles >= VLOG_LOOP_CYCLES || trouble->failures_in_a_row >= VLOG_LOOP_FAILURES;
}

/* The first compiler makes few guesses, so its code normally lasts until better code replaces it.
 */
static void
add_lost_body(VlogSymptoms *symptoms, Trouble *trouble, const VlogEvent *invalidation)
{
    const VlogVm *vm = symptoms->vm;
    const char *compiler =
        vlog_vm_find_compiler(vm, vlog_event_text(invalidation, VLOG_FIELD_LEVEL), NULL);

    if (compiler != NULL && g_strcmp0(compiler, vm->first_compiler) == 0 &&
        trouble->flushes < VLOG_FLUSHES && ++trouble->flushes == VLOG_FLUSHES)
        vlog_symptoms_record(symptoms, VLOG_SYMPTOM_FLUSHED, invalidation, 0);
}

void
vlog_method_symptoms_add(VlogSymptoms *symptoms, const VlogEvent *event)
{
    Method *method = vlog_method_record_of(symptoms->methods, event);
    gboolean is_own = !vlog_flags_are_extra_body(event->flags) && event->kind != VLOG_EVENT_TRAP;
    gboolean had_body = method->state.bodies > 0 && !method->state.was_invalidated;

    if (method->trouble != NULL && is_own)
        method->trouble->is_being_compiled = event->kind == VLOG_EVENT_COMPILE_START;
    if (event->kind == VLOG_EVENT_COMPILE_START)
        return;
    vlog_method_state_add(&method->state, event);

    gboolean has_many_bodies = method->state.bodies >= VLOG_LOOP_BODIES;
    if (method->trouble == NULL) {
        if (event->kind == VLOG_EVENT_COMPILE_END && !method->state.is_profiling &&
            !has_many_bodies)
            return;
        method->trouble = trouble_new(vlog_event_text(event, VLOG_FIELD_METHOD));
    }
    if (symptoms->vm->deoptimizes)
        vlog_speculation_add(symptoms, &method->trouble->speculation, event);
    if (!is_own)
        return;
    if (vlog_event_is_attempt(event))
        add_attempt(symptoms->vm, method->trouble, event);
    if (had_body && method->state.was_invalidated)
        add_lost_body(symptoms, method->trouble, event);
    method->trouble->has_looped |= has_many_bodies;
    method->trouble->line = vlog_event_number(event, VLOG_FIELD_LINE);
}

/* The log, or the window, may end just before the retry that succeeds. */
static gboolean
stays_interpreted(const VlogSymptoms *symptoms, const Method *method)
{
    const VlogMethodState *state = &method->state;
    const Trouble *trouble = method->trouble;

    if (vlog_method_state_get_fate(state) != VLOG_FATE_INTERPRETED || trouble->is_being_compiled)
        return FALSE;
    if (state->was_given_up)
        return state->failures >= MAX_ATTEMPTS ||
               (!trouble->was_interrupted &&
                (state->failures > 0 || !symptoms->doctor->source->windowed));
    if (trouble->retry != VLOG_RETRY_LOWER)
        return trouble->retry == VLOG_RETRY_NEVER;
    return state->failures >= MAX_ATTEMPTS || symptoms->run.has_exited ||
           vlog_time_between(state->changed_us, symptoms->doctor->latest_us) >=
               VLOG_RETRY_WITHIN_US;
}

static void
record_outcome(VlogSymptoms *symptoms, const Method *method)
{
    /* Their advice is a level for the method. */
    static const VlogSymptom pinned[] = {VLOG_SYMPTOM_LOOP, VLOG_SYMPTOM_SLOW, VLOG_SYMPTOM_STALL};
    const VlogMethodState *state = &method->state;
    const Trouble *trouble = method->trouble;
    gint64 end_us = symptoms->doctor->latest_us;
    VlogEvidence *evidence = symptoms->evidence;
    VlogOccurrence outcome = {.line = trouble->line,
                              .time_us = state->changed_us,
                              .duration_us = trouble->wasted_us,
                              .method = trouble->name};

    if (trouble->speculation != NULL)
        vlog_speculation_record(symptoms, trouble->speculation, state);
    /* The compile that crashes the JVM is given up on too. */
    if (stays_interpreted(symptoms, method) &&
        g_strcmp0(trouble->name, symptoms->run.crash.nearby_method) != 0) {
        vlog_evidence_add(&evidence[VLOG_SYMPTOM_LEFT_INTERPRETED], outcome);
        symptoms->given_up[trouble->symptom]++;
    }
    outcome.size = (gint64)state->bodies + state->failures;
    if (trouble->has_looped)
        vlog_evidence_add(&evidence[VLOG_SYMPTOM_LOOP], outcome);
    symptoms->looped_by_server +=
        trouble->has_looped && trouble->symptom == VLOG_SYMPTOM_STREAM_FAILURE;
    for (gsize i = 0; i < G_N_ELEMENTS(pinned); i++) {
        if (g_strcmp0(evidence[pinned[i]].worst_method, trouble->name) == 0)
            evidence[pinned[i]].failed_heats |= trouble->failed_heats;
    }
    outcome.size = outcome.duration_us = vlog_method_state_profiling_us(state, end_us);
    outcome.extent_us = state->is_profiling ? vlog_time_between(state->changed_us, end_us)
                                            : -vlog_known_or(outcome.size, 0);
    if (outcome.size >= VLOG_LONG_PROFILING_US)
        vlog_evidence_add(&evidence[VLOG_SYMPTOM_LONG_PROFILING], outcome);
    if (state->is_profiling &&
        vlog_time_between(state->changed_us, end_us) >= VLOG_LONG_PROFILING_US)
        vlog_evidence_add(&evidence[VLOG_SYMPTOM_STILL_PROFILING], outcome);
}

void
vlog_method_symptoms_end_run(VlogSymptoms *symptoms)
{
    for (guint id = 0; id < symptoms->methods->len; id++) {
        const Method *method = &g_array_index(symptoms->methods, Method, id);

        if (method->trouble != NULL)
            record_outcome(symptoms, method);
    }
    g_array_set_size(symptoms->methods, 0);
}
