/* Execution samples: which methods are hot, and whether they run compiled. */
#include "analyses/doctor/symptoms-private.h"
#include "core/signature-private.h"

static VlogSamples *
ensure(VlogSymptoms *symptoms, const char *method)
{
    VlogSamples *samples = g_hash_table_lookup(symptoms->samples, method);

    if (samples == NULL) {
        samples = g_new0(VlogSamples, 1);
        samples->method = g_strdup(method);
        g_hash_table_insert(symptoms->samples, (gpointer)samples->method, samples);
    }
    return samples;
}

void
vlog_samples_add(VlogSymptoms *symptoms, const VlogEvent *event)
{
    const char *state = vlog_event_text(event, VLOG_FIELD_STATE);

    if (event->kind == VLOG_EVENT_COMPILE_END || event->kind == VLOG_EVENT_TRAP)
        ensure(symptoms, vlog_event_text(event, VLOG_FIELD_METHOD))->was_compiled = TRUE;
    if (event->kind != VLOG_EVENT_SAMPLE)
        return;

    VlogSamples *samples = ensure(symptoms, vlog_event_text(event, VLOG_FIELD_METHOD));

    if (samples->count++ == 0) {
        samples->first = vlog_occurrence_of(event, 0);
        samples->first.method = samples->method;
        samples->first.level = samples->first.detail = NULL;
    }
    samples->interpreted += g_str_equal(state, "interpreted");
    samples->native += g_str_equal(state, "native");
    samples->was_compiled |= g_str_equal(state, "compiled");
    samples->last_us = vlog_event_number(event, VLOG_FIELD_TIME_US);
    symptoms->n_samples++;
}

static int
hottest_first(gconstpointer a, gconstpointer b)
{
    const VlogSamples *x = a, *y = b;

    return x->count != y->count ? VLOG_COMPARE(y->count, x->count) : strcmp(x->method, y->method);
}

GList *
vlog_samples_list(const VlogSymptoms *symptoms)
{
    return g_list_sort(g_hash_table_get_values(symptoms->samples), hottest_first);
}

/* Whether the option that excludes methods has this one's own name in it. */
static gboolean
is_excluded(const VlogSymptoms *symptoms, const char *method)
{
    g_autofree char *option = symptoms->vm->find_exclusion(symptoms->headers);
    VlogSignature parts = vlog_signature_split(method);
    g_autofree char *name = g_strndup(parts.member, parts.name_length);

    return *option == '-' && (g_str_has_suffix(option, name) || g_str_has_suffix(option, "*"));
}

/* A warm-up, a storm of traps, a full cache or an option leave methods interpreted too. */
void
vlog_samples_end_run(VlogSymptoms *symptoms)
{
    VlogEvidence *evidence = symptoms->evidence;

    if (symptoms->n_samples == 0 ||
        evidence[VLOG_SYMPTOM_CACHES_FULL].count + evidence[VLOG_SYMPTOM_TRAP_STORM].count > 0 ||
        (evidence[VLOG_SYMPTOM_RESTRICTED].count > 0 && !symptoms->restriction.suits_short_runs))
        return;

    g_autoptr(GList) all = vlog_samples_list(symptoms);

    for (const GList *link = all; link != NULL; link = link->next) {
        const VlogSamples *samples = link->data;
        VlogOccurrence occurrence = samples->first;
        VlogEvidence *into = &evidence[VLOG_SYMPTOM_HOT_INTERPRETED];

        if (samples->was_compiled || samples->interpreted < VLOG_HOT_SAMPLES ||
            vlog_percent(samples->interpreted, symptoms->n_samples) < VLOG_HOT_SAMPLES_PERCENT ||
            vlog_time_between(occurrence.time_us, samples->last_us) < VLOG_HOT_SPAN_US ||
            g_strv_contains((const char *const *)into->methods, samples->method))
            continue;
        occurrence.size = samples->count;
        occurrence.extent_us = vlog_time_between(occurrence.time_us, samples->last_us);
        vlog_evidence_add(
            is_excluded(symptoms, samples->method) ? &evidence[VLOG_SYMPTOM_HOT_EXCLUDED] : into,
            occurrence);
    }
}
