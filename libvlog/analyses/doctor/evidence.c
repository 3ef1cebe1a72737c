#include "analyses/doctor/evidence-private.h"

VlogOccurrence
vlog_occurrence_of(const VlogEvent *event, gint64 size)
{
    const char *detail = vlog_event_text(event, VLOG_FIELD_FAILURE_DETAIL);
    gint64 duration_us = vlog_event_number(event, VLOG_FIELD_DURATION_US);

    if (detail == NULL)
        detail = vlog_event_text(event, vlog_event_is_attempt(event) ? VLOG_FIELD_FAILURE
                                                                     : VLOG_FIELD_TEXT);
    return (VlogOccurrence){.line = vlog_event_number(event, VLOG_FIELD_LINE),
                            .time_us = vlog_event_number(event, VLOG_FIELD_TIME_US),
                            .duration_us = duration_us,
                            .size = size,
                            .method = vlog_event_text(event, VLOG_FIELD_METHOD),
                            .detail = detail,
                            .level = vlog_event_text(event, VLOG_FIELD_LEVEL),
                            .extent_us = -vlog_known_or(duration_us, 0)};
}

static VlogSpan
span_of(const VlogOccurrence *occurrence)
{
    gint64 time_us = occurrence->time_us, extent_us = vlog_known_or(occurrence->extent_us, 0);

    if (!vlog_known(time_us))
        return (VlogSpan){VLOG_UNKNOWN, VLOG_UNKNOWN};
    return extent_us < 0 ? (VlogSpan){MAX(time_us + extent_us, 0), time_us}
                         : (VlogSpan){time_us, vlog_sum(time_us, extent_us)};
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
    VlogSpan span = span_of(&occurrence);

    if (evidence->count == 0) {
        evidence->total_us = evidence->first_us = VLOG_UNKNOWN;
        evidence->whole = span;
    }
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
        evidence->spans[evidence->count] = span;
    }
    vlog_evidence_add_method(evidence, occurrence.method);
    evidence->total_us = vlog_sum(evidence->total_us, occurrence.duration_us);
    evidence->first_us = vlog_min(evidence->first_us, occurrence.time_us);
    evidence->whole.from_us = vlog_min(evidence->whole.from_us, span.from_us);
    evidence->whole.to_us = vlog_max(evidence->whole.to_us, span.to_us);
    evidence->repeats += occurrence.repeats;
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
