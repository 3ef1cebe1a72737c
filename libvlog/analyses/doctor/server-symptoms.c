/* The symptoms of a JITServer, and of a client's connection to one. */
#include "analyses/doctor/symptoms-private.h"

static VlogOutage *
current_outage(const VlogSymptoms *symptoms)
{
    return symptoms->run.is_in_outage
               ? &g_array_index(symptoms->outages, VlogOutage, symptoms->outages->len - 1)
               : NULL;
}

static void
follow_connection(VlogSymptoms *symptoms, const VlogEvent *event, gboolean is_up)
{
    gint64 now_us = vlog_event_number(event, VLOG_FIELD_TIME_US);
    gint64 line = vlog_event_number(event, VLOG_FIELD_LINE);
    VlogOutage *outage = current_outage(symptoms);

    if (!is_up && outage == NULL) {
        VlogOutage begun = {.from_us = now_us,
                            .to_us = VLOG_UNKNOWN,
                            .line = line,
                            .last_line = line,
                            .may_be_older = !symptoms->run.knows_connection &&
                                            vlog_event_is_named(event, "unreachable"),
                            .local = VLOG_NO_DURATIONS};

        g_array_append_val(symptoms->outages, begun);
        vlog_symptoms_record(symptoms, VLOG_SYMPTOM_OUTAGE, event, 0);
    } else if (is_up && outage != NULL) {
        outage->to_us = now_us;
        outage->is_over = TRUE;
    }
    symptoms->run.is_in_outage = !is_up;
    symptoms->run.knows_connection = TRUE;
}

static void
add_server_message(VlogSymptoms *symptoms, const VlogEvent *event)
{
    gint64 queue = vlog_event_number(event, VLOG_FIELD_QUEUE_SIZE);
    gint64 value = vlog_event_number(event, VLOG_FIELD_VALUE);

    symptoms->is_server |= vlog_event_is_named(event, "server_mode") ||
                           vlog_event_is_named(event, "client_connected") ||
                           vlog_event_is_named(event, "server_queue");
    if (vlog_event_is_named(event, "lost") || vlog_event_is_named(event, "unreachable"))
        follow_connection(symptoms, event, FALSE);
    else if (vlog_event_is_named(event, "connected"))
        follow_connection(symptoms, event, TRUE);
    else if (vlog_event_is_named(event, "client_mode"))
        symptoms->server_timeout_ms = value;
    else if (vlog_event_is_named(event, "server_queue") && queue > 0)
        vlog_symptoms_record(symptoms, VLOG_SYMPTOM_SERVER_QUEUE, event, queue);
    else if (vlog_event_is_named(event, "server_threads"))
        symptoms->run.server_threads = value;
    else if (vlog_event_is_named(event, "server_active_threads") &&
             symptoms->run.server_threads > 1 &&
             vlog_percent(value, symptoms->run.server_threads) >= VLOG_BUSY_SERVER_PERCENT)
        vlog_symptoms_record(symptoms, VLOG_SYMPTOM_SERVER_STRAIN, event, value);
}

void
vlog_server_symptoms_add(VlogSymptoms *symptoms, const VlogEvent *event)
{
    VlogOutage *outage = current_outage(symptoms);

    if (outage != NULL && event->kind == VLOG_EVENT_COMPILE_END &&
        vlog_flags_are_local(event->flags)) {
        vlog_durations_add(&outage->local, vlog_event_number(event, VLOG_FIELD_DURATION_US));
        outage->last_line = vlog_event_number(event, VLOG_FIELD_LINE);
    }
    symptoms->run.knows_connection |=
        vlog_event_is(event, VLOG_FLAG_REMOTE) || vlog_event_is_named(event, "client_mode");

    /* Not every log says "Connected". A compile that began after the loss shows it too. */
    if (outage != NULL && event->kind == VLOG_EVENT_COMPILE_END &&
        vlog_event_is(event, VLOG_FLAG_REMOTE) &&
        vlog_event_number(event, VLOG_FIELD_START_LINE) > outage->line)
        follow_connection(symptoms, event, TRUE);
    else if (vlog_event_is_named(event, "thread_suspended"))
        vlog_symptoms_record(symptoms,
                             event->kind == VLOG_EVENT_SERVER ? VLOG_SYMPTOM_SERVER_STRAIN
                                                              : VLOG_SYMPTOM_THREAD_SUSPENDED,
                             event, 0);
    else if (event->kind == VLOG_EVENT_SERVER)
        add_server_message(symptoms, event);
}

void
vlog_server_symptoms_end_run(VlogSymptoms *symptoms)
{
    VlogOutage *outage = current_outage(symptoms);

    if (outage != NULL)
        outage->to_us = symptoms->doctor->latest_us;
}
