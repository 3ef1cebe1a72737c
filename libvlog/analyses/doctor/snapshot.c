/* Judges a run that goes on, by ending a copy of it. */
#include "analyses/doctor/symptoms-private.h"

/* Without a clear function: what the elements point to stays the original's. */
static GArray *
borrow_elements(GArray *array)
{
    return g_array_append_vals(g_array_new(FALSE, FALSE, g_array_get_element_size(array)),
                               array->data, array->len);
}

static void
copy_evidence(VlogEvidence *evidence)
{
    for (char **method = evidence->methods; *method != NULL; method++)
        *method = g_strdup(*method);
    evidence->worst_method = g_strdup(evidence->worst_method);
    evidence->detail = g_strdup(evidence->detail);
    evidence->level = g_strdup(evidence->level);
    if (evidence->headers != NULL)
        g_hash_table_ref(evidence->headers);
}

VlogSymptoms *
vlog_symptoms_snapshot(const VlogSymptoms *symptoms)
{
    VlogSymptoms *copy = g_memdup2(symptoms, sizeof *symptoms);
    VlogRunSymptoms *run = &copy->run;

    for (VlogSymptom symptom = 0; symptom < VLOG_N_SYMPTOMS; symptom++)
        copy_evidence(&copy->evidence[symptom]);
    g_hash_table_ref(copy->headers);
    g_hash_table_ref(copy->hot_calls);
    g_hash_table_ref(copy->samples);
    copy->words = NULL;
    copy->outages = borrow_elements(copy->outages);
    copy->methods = borrow_elements(copy->methods);
    copy->open = borrow_elements(copy->open);
    run->stall.method = g_strdup(run->stall.method);
    run->stall.level = g_strdup(run->stall.level);
    vlog_crash_copy_texts(&run->crash);

    /* A running JVM has compiles under way, and may not have finished one yet. */
    run->goes_on = run->crash.line == 0;
    vlog_evidence_clear(&copy->evidence[VLOG_SYMPTOM_FIRST_LINE]);
    vlog_symptoms_end_run(copy);
    return copy;
}
