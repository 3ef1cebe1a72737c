#include "analyses/doctor/evidence-private.h"

VlogOccurrence
vlog_occurrence_of(const VlogEvent *event, gint64 size)
{
    const char *detail = vlog_event_text(event, VLOG_FIELD_FAILURE_DETAIL);

    if (detail == NULL)
        detail = vlog_event_text(event, vlog_event_is_attempt(event) ? VLOG_FIELD_FAILURE
                                                                     : VLOG_FIELD_TEXT);
    return (VlogOccurrence){vlog_event_number(event, VLOG_FIELD_LINE),
                            vlog_event_number(event, VLOG_FIELD_TIME_US),
                            vlog_event_number(event, VLOG_FIELD_DURATION_US),
                            size,
                            vlog_event_text(event, VLOG_FIELD_METHOD),
                            detail,
                            vlog_event_text(event, VLOG_FIELD_LEVEL)};
}

static void
replace_text(char **kept, const char *text)
{
    g_free(*kept);
    *kept = g_strdup(text);
}

void
vlog_evidence_add_method(VlogEvidence *evidence, const char *method)
{
    guint n_methods = g_strv_length(evidence->methods);

    if (method != NULL && n_methods < VLOG_EVIDENCE_METHODS &&
        !g_strv_contains((const char *const *)evidence->methods, method))
        evidence->methods[n_methods] = g_strdup(method);
}

void
vlog_evidence_add(VlogEvidence *evidence, VlogOccurrence occurrence)
{
    if (evidence->count == 0)
        evidence->total_us = evidence->first_us = evidence->last_us = VLOG_UNKNOWN;
    if (evidence->count == 0 || occurrence.size > evidence->worst) {
        evidence->worst = occurrence.size;
        evidence->worst_line = occurrence.line;
        replace_text(&evidence->worst_method, occurrence.method);
        replace_text(&evidence->detail, occurrence.detail);
        replace_text(&evidence->level, occurrence.level);
        g_clear_pointer(&evidence->headers, g_hash_table_unref);
        evidence->failed_heats = 0;
    }
    if (evidence->count < VLOG_EVIDENCE_LINES) {
        gint64 place = evidence->count;

        for (; place > 0 && evidence->lines[place - 1] > occurrence.line; place--)
            evidence->lines[place] = evidence->lines[place - 1];
        evidence->lines[place] = occurrence.line;
        evidence->times_us[evidence->count] = occurrence.time_us;
    }
    vlog_evidence_add_method(evidence, occurrence.method);
    evidence->total_us = vlog_sum(evidence->total_us, occurrence.duration_us);
    evidence->first_us = vlog_min(evidence->first_us, occurrence.time_us);
    evidence->last_us = vlog_max(evidence->last_us, occurrence.time_us);
    evidence->count++;
}

void
vlog_evidence_clear(VlogEvidence *evidence)
{
    for (char **method = evidence->methods; *method != NULL; method++)
        g_free(*method);
    g_free(evidence->detail);
    g_free(evidence->level);
    g_free(evidence->worst_method);
    g_clear_pointer(&evidence->headers, g_hash_table_unref);
    *evidence = (VlogEvidence){0};
}
