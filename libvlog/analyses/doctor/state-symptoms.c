/* The symptoms in a JVM's options, and in what it told of its state at one moment. */
#include "analyses/doctor/symptoms-private.h"

/* A compile that two dumps show has run for all the time between them. */
static void
add_under_way(VlogSymptoms *symptoms, const VlogEvent *event)
{
    VlogRunSymptoms *run = &symptoms->run;
    VlogDumpedCompile compile = {vlog_event_number(event, VLOG_FIELD_COMPILE_ID),
                                 vlog_event_number(event, VLOG_FIELD_VALUE)};

    for (guint i = 0; i < MIN(run->n_dumped, VLOG_DUMPED_THREADS); i++) {
        if (run->dumped[i].compile_id != compile.compile_id)
            continue;

        gint64 length_us = vlog_time_between(run->dumped[i].age_us, compile.age_us);
        if (length_us >= VLOG_STALL_US)
            vlog_symptoms_record(symptoms, VLOG_SYMPTOM_HUNG, event, length_us);
        return;
    }
    run->dumped[run->n_dumped++ % VLOG_DUMPED_THREADS] = compile;
    vlog_symptoms_record(symptoms, VLOG_SYMPTOM_UNDER_WAY, event,
                         vlog_event_number(event, VLOG_FIELD_CPU_US));
}

static void
add_header(VlogSymptoms *symptoms, const VlogEvent *header)
{
    const char *name = vlog_event_text(header, VLOG_FIELD_NAME),
               *text = vlog_event_text(header, VLOG_FIELD_TEXT);
    const char *free = g_str_equal(name, "shared_cache") ? strstr(text, " free=0") : NULL;

    g_hash_table_insert(symptoms->headers, g_strdup(name), g_strdup(text));
    if (g_strv_contains(symptoms->vm->option_headers, name)) {
        symptoms->shows |= VLOG_SHOWS_OPTIONS;
        symptoms->run.options_line = vlog_known_or(vlog_event_number(header, VLOG_FIELD_LINE), 1);
    }
    if (free != NULL)
        vlog_symptoms_record(symptoms, VLOG_SYMPTOM_SHARED_CACHE_EXHAUSTED, header, 0);
}

void
vlog_state_symptoms_add(VlogSymptoms *symptoms, const VlogEvent *event)
{
    const char *tag = vlog_event_text(event, VLOG_FIELD_TAG);

    if (event->kind == VLOG_EVENT_HEADER) {
        add_header(symptoms, event);
    } else if (event->kind == VLOG_EVENT_COUNTERS) {
        symptoms->readings[0] = symptoms->readings[1];
        symptoms->readings[1] = (VlogCountersAt){{vlog_event_number(event, VLOG_FIELD_COMPILED),
                                                  vlog_event_number(event, VLOG_FIELD_FAILED),
                                                  vlog_event_number(event, VLOG_FIELD_TOTAL_US)},
                                                 vlog_event_number(event, VLOG_FIELD_CPU_US),
                                                 vlog_event_number(event, VLOG_FIELD_TIME_US)};
    } else if (vlog_event_is_named(event, "failure_reason")) {
        if (vlog_vm_classify_failure(symptoms->vm, vlog_event_text(event, VLOG_FIELD_TEXT))
                ->variant != NULL)
            vlog_symptoms_record(symptoms, VLOG_SYMPTOM_UNNAMED_BAR, event, 0);
    } else if (vlog_event_is_named(event, "compiling") && !event->source->is_running) {
        add_under_way(symptoms, event);
    } else if (vlog_event_is_named(event, "queue")) {
        symptoms->longest_queue = MAX(symptoms->longest_queue, 0);
    } else if (vlog_event_is_named(event, "queued")) {
        symptoms->longest_queue =
            vlog_max(symptoms->longest_queue, vlog_event_number(event, VLOG_FIELD_QUEUE_SIZE));
        vlog_symptoms_record(symptoms, VLOG_SYMPTOM_QUEUED, event,
                             vlog_event_number(event, VLOG_FIELD_QUEUE_SIZE));
    } else if (tag != NULL && vlog_event_has(event, VLOG_FIELD_CODE_CACHE_FREE_BYTES) &&
               !vlog_event_is_named(event, "code_heap")) {
        symptoms->shows |= VLOG_SHOWS_CODE_CACHE;
        symptoms->cache_bytes = vlog_event_number(event, VLOG_FIELD_VALUE);
        symptoms->free_cache_bytes =
            MIN(vlog_event_number(event, VLOG_FIELD_CODE_CACHE_FREE_BYTES), symptoms->cache_bytes);
        if (symptoms->vm->first_compiler != NULL && symptoms->cache_bytes > 0 &&
            (symptoms->free_cache_bytes < VLOG_TIGHT_CACHE_BYTES ||
             (symptoms->cache_bytes < VLOG_SMALL_CACHE_BYTES &&
              vlog_percent(symptoms->free_cache_bytes, symptoms->cache_bytes) <
                  VLOG_TIGHT_CACHE_PERCENT)))
            vlog_symptoms_record(symptoms, VLOG_SYMPTOM_CODE_CACHE_TIGHT, event,
                                 -symptoms->free_cache_bytes);
    }
}

void
vlog_state_symptoms_end_run(VlogSymptoms *symptoms)
{
    const VlogRunSymptoms *run = &symptoms->run;
    VlogEvidence *evidence = symptoms->evidence;
    VlogRestriction found = g_hash_table_size(symptoms->headers) > 0
                                ? symptoms->vm->find_restriction(symptoms->headers)
                                : (VlogRestriction){0};
    gint64 length_us = vlog_time_between(run->began_us, symptoms->doctor->latest_us);
    VlogOccurrence here = {.line = run->options_line != 0 ? run->options_line : run->first_line,
                           .time_us = VLOG_UNKNOWN,
                           .duration_us = VLOG_UNKNOWN,
                           .size = found.suits_short_runs && vlog_known(length_us) &&
                                           length_us < VLOG_SHORT_RUN_US
                                       ? 0
                                       : 1,
                           .detail = found.option};

    if (found.option != NULL &&
        (found.symptom == VLOG_SYMPTOM_RESTRICTED || evidence[found.symptom].count == 0))
        vlog_evidence_add(&evidence[found.symptom], here);
    if (found.symptom == VLOG_SYMPTOM_RESTRICTED && evidence[found.symptom].headers == NULL) {
        symptoms->restriction = found;
        symptoms->restriction.option = NULL;
    }
    g_free(found.option);
    here.size = !vlog_known(length_us) || length_us >= VLOG_SHORT_RUN_US;
    if (run->first_tier >= VLOG_FIRST_TIER_COMPILES && run->other_tiers == 0 &&
        run->options_line == 0)
        vlog_evidence_add(&evidence[VLOG_SYMPTOM_FIRST_TIER_ONLY], here);
}

VlogShows
vlog_symptoms_get_shows(const VlogSymptoms *symptoms)
{
    VlogShows shows = symptoms->shows | symptoms->doctor->source->shows;

    /* Output that has the failures also has the JVM's warnings. */
    return shows | (symptoms->timed > 0 ? VLOG_SHOWS_TIMES : 0) |
           (shows & VLOG_SHOWS_FAILURES ? VLOG_SHOWS_CODE_CACHE : 0);
}
