/* What a line means within a crash report, a thread dump or the answer to a jcmd command. */
#include "formats/hotspot/text-linker-private.h"

/* The line after "Current CompileTask:" is a compile that never ended. */
static void
link_crashed_task(Linker *linker, VlogEvent *event)
{
    VlogEvent start = *event;

    set_time(linker, &start);
    identify(linker, &start);
    start.kind = VLOG_EVENT_COMPILE_START;
    hold(linker, &start);
    event->kind = VLOG_EVENT_CRASH;
    vlog_event_set_text(event, VLOG_FIELD_NAME, "compiler");
    vlog_event_set_text(event, VLOG_FIELD_TEXT, "Current CompileTask");
}

/* Makes a crash event that only names the first compiled method that the report shows. */
static gboolean
link_nearby_code(Report *report, VlogEvent *event)
{
    if (!report->has_crash || report->has_nearby_code || !vlog_event_has(event, VLOG_FIELD_METHOD))
        return FALSE;
    event->kind = VLOG_EVENT_CRASH;
    vlog_event_set_text(event, VLOG_FIELD_NAME, "nearby_code");
    vlog_event_set_text(event, VLOG_FIELD_TEXT, "compiled code near the crash");
    return report->has_nearby_code = TRUE;
}

static gboolean
link_steering(Report *report, VlogEvent *event)
{
    switch ((Steer)vlog_event_number(event, VLOG_FIELD_SITE)) {
    case STEER_BODY:
    case STEER_TASK:
        report->is_in_body = TRUE;
        report->awaits_task = vlog_event_number(event, VLOG_FIELD_SITE) == STEER_TASK;
        break;
    case STEER_END:
        report->is_in_body = report->awaits_task = FALSE;
        break;
    case STEER_FRAME:
        report->awaits_frame = !report->has_frame;
        break;
    case STEER_THREAD:
        report->thread_cpu_us = vlog_event_number(event, VLOG_FIELD_CPU_US);
        report->thread_age_us = vlog_event_number(event, VLOG_FIELD_VALUE);
        report->has_thread = TRUE;
        break;
    case STEER_NEARBY_CODE:
        vlog_event_unset(event, VLOG_FIELD_SITE);
        return link_nearby_code(report, event);
    case STEER_NOTHING:
        break;
    }
    return FALSE;
}

/* Only the top frame of a stack tells where the crash was. */
static gboolean
link_frame(Report *report, VlogEvent *event)
{
    if (!report->awaits_frame && !vlog_event_is(event, FLAG_IN_HEADER))
        return link_nearby_code(report, event);
    report->awaits_frame = FALSE;
    return report->has_frame = TRUE;
}

/* A segmented cache has a line for each heap, and the one for stubs comes last. */
static void
link_heap(Report *report, VlogEvent *event)
{
    report->heap_bytes += vlog_event_number(event, VLOG_FIELD_VALUE);
    report->free_heap_bytes += vlog_event_number(event, VLOG_FIELD_CODE_CACHE_FREE_BYTES);
    report->n_heaps++;
    if (strstr(vlog_event_text(event, VLOG_FIELD_TEXT), "'non-nmethods'") == NULL)
        return;
    if (report->n_heaps > 1) {
        vlog_event_set_text(event, VLOG_FIELD_NAME, NAME_CODE_CACHE);
        vlog_event_set_number(event, VLOG_FIELD_VALUE, report->heap_bytes);
        vlog_event_set_number(event, VLOG_FIELD_CODE_CACHE_FREE_BYTES, report->free_heap_bytes);
    }
    report->n_heaps = report->heap_bytes = report->free_heap_bytes = 0;
}

static void
link_state(Report *report, VlogEvent *event)
{
    report->has_state = TRUE;
    if (vlog_event_is_named(event, NAME_CODE_HEAP))
        link_heap(report, event);
    if (vlog_event_is_named(event, NAME_QUEUE)) {
        report->is_in_queue = TRUE;
        report->n_queued = 0;
    }
    if (vlog_event_is_named(event, NAME_COMPILING) && report->has_thread) {
        vlog_event_set_known(event, VLOG_FIELD_CPU_US, report->thread_cpu_us);
        vlog_event_set_known(event, VLOG_FIELD_VALUE, report->thread_age_us);
    }
    report->has_thread = FALSE;
}

gboolean
vlog_text_reports_link(Linker *linker, VlogEvent *event)
{
    Report *report = &linker->run.report;
    gboolean is_compile = event->kind == VLOG_EVENT_COMPILE_END, is_task = report->awaits_task;

    if (vlog_event_is(event, FLAG_STEERS))
        return link_steering(report, event);
    report->awaits_task = FALSE;
    if (vlog_event_is(event, FLAG_FRAME) && !link_frame(report, event))
        return FALSE;
    if (vlog_event_is(event, FLAG_OF_STATE)) {
        link_state(report, event);
        return TRUE;
    }
    if (is_task && is_compile)
        link_crashed_task(linker, event);
    report->has_crash |= event->kind == VLOG_EVENT_CRASH;
    report->has_warning |= event->kind == VLOG_EVENT_CODE_CACHE_FULL;
    /* A request in a queue looks like a compile's line without its time. */
    report->is_in_queue &= !is_compile || !vlog_event_has(event, VLOG_FIELD_TIME_US);
    if (is_compile && report->is_in_queue) {
        event->kind = VLOG_EVENT_MESSAGE;
        vlog_event_set_text(event, VLOG_FIELD_TAG, "queue");
        vlog_event_set_text(event, VLOG_FIELD_NAME, "queued");
        vlog_event_set_text(event, VLOG_FIELD_TEXT, "waiting");
        vlog_event_set_number(event, VLOG_FIELD_QUEUE_SIZE, ++report->n_queued);
        return TRUE;
    }
    /* The body of a report repeats old compiles, and holds the environment. */
    return !report->is_in_body || event->kind == VLOG_EVENT_CRASH ||
           event->kind == VLOG_EVENT_HEADER;
}
