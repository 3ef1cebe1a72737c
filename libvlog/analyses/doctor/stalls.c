/* Finds the stretches in which methods waited in the queue and no compile started or ended. */
#include "analyses/doctor/symptoms-private.h"

static void
end_stall(VlogSymptoms *symptoms)
{
    VlogStall *stall = &symptoms->run.stall;
    VlogEvidence *evidence = &symptoms->evidence[VLOG_SYMPTOM_STALL];
    gint64 length_us = stall->length_us;

    if (stall->is_proven && stall->waiting >= VLOG_STALL_QUEUE) {
        if (length_us > evidence->worst)
            symptoms->worst_stall_queue = stall->waiting;
        vlog_evidence_add(evidence, (VlogOccurrence){.line = stall->line,
                                                     .time_us = stall->from_us,
                                                     .duration_us = length_us,
                                                     .size = length_us,
                                                     .method = stall->method,
                                                     .detail = stall->level,
                                                     .level = stall->level,
                                                     .extent_us = length_us});
    }
    g_free(stall->method);
    g_free(stall->level);
    *stall = (VlogStall){0};
}

static void
begin_stall(VlogSymptoms *symptoms, const VlogEvent *event, gint64 from_us)
{
    g_autoptr(GPtrArray) open = vlog_open_compiles_list(symptoms->open);
    const VlogOpenCompile *oldest = open->len > 0 ? open->pdata[0] : NULL;
    gboolean is_long = vlog_event_is_attempt(event) &&
                       vlog_event_number(event, VLOG_FIELD_DURATION_US) >= VLOG_STALL_US;

    gboolean is_servers_fault = vlog_symptoms_is_servers_fault(symptoms, event);

    end_stall(symptoms);
    symptoms->run.stall = (VlogStall){
        .from_us = from_us,
        .line =
            oldest != NULL && !is_long ? oldest->line : vlog_event_number(event, VLOG_FIELD_LINE),
        .waiting = symptoms->run.queue_size,
        .method = g_strdup(is_long          ? vlog_event_text(event, VLOG_FIELD_METHOD)
                           : oldest != NULL ? oldest->method->str
                                            : NULL),
        .level = g_strdup(is_long          ? vlog_event_text(event, VLOG_FIELD_LEVEL)
                          : oldest != NULL ? oldest->level->str
                                           : NULL),
    };
    if (is_servers_fault)
        g_clear_pointer(&symptoms->run.stall.method, g_free);
}

/* A line that shows the queue as unserved since `from_us`. */
static void
extend_stall(VlogSymptoms *symptoms, const VlogEvent *event, gint64 from_us, gint64 length_us)
{
    VlogStall *stall = &symptoms->run.stall;

    if (stall->line == 0 || stall->from_us != from_us)
        begin_stall(symptoms, event, from_us);
    stall->length_us = length_us;
    stall->waiting = MAX(stall->waiting, vlog_event_number(event, VLOG_FIELD_QUEUE_SIZE));
    /* A compile's own time is exact. So is a queue that is seen before any thread gets to it. */
    if (vlog_event_is_attempt(event))
        stall->is_proven |= vlog_event_has(event, VLOG_FIELD_START_TIME_US) &&
                            vlog_event_number(event, VLOG_FIELD_DURATION_US) >= VLOG_STALL_US;
    else if (event->kind != VLOG_EVENT_COMPILE_START)
        stall->is_proven |= stall->method != NULL ||
                            vlog_event_number(event, VLOG_FIELD_QUEUE_SIZE) >= VLOG_STALL_QUEUE;
}

void
vlog_stalls_add(VlogSymptoms *symptoms, const VlogEvent *event)
{
    VlogRunSymptoms *run = &symptoms->run;
    gint64 now_us = vlog_event_number(event, VLOG_FIELD_TIME_US);
    gint64 duration_us = vlog_event_number(event, VLOG_FIELD_DURATION_US);
    gboolean is_attempt = vlog_event_is_attempt(event);

    /* The wait of the next request to be served proves a stall, or disproves it. */
    if (is_attempt && run->stall.is_over) {
        run->stall.is_proven |= vlog_event_wait_us(event) >= VLOG_STALL_US;
        end_stall(symptoms);
    }
    if (vlog_time_between(run->served_us, now_us) >= VLOG_STALL_US && !run->has_exited)
        extend_stall(symptoms, event, run->served_us, now_us - run->served_us);
    else if (is_attempt && duration_us >= VLOG_STALL_US && !symptoms->has_starts)
        extend_stall(symptoms, event, VLOG_UNKNOWN, duration_us);
    if (is_attempt || event->kind == VLOG_EVENT_COMPILE_START ||
        event->kind == VLOG_EVENT_CHECKPOINT) {
        run->served_us = vlog_max(run->served_us, now_us);
        run->stall.is_over = run->stall.line != 0;
    }
    if (event->kind != VLOG_EVENT_SERVER)
        run->queue_size =
            vlog_known_or(vlog_event_number(event, VLOG_FIELD_QUEUE_SIZE), run->queue_size);
}

void
vlog_stalls_end_run(VlogSymptoms *symptoms)
{
    end_stall(symptoms);
}
