/* Lets the events that were held back out, in order of time. */
#include "formats/hotspot/xml-linker-private.h"

/* These requests were dropped from the queue, and never tried. */
static gboolean
was_dropped(const Compilation *compilation)
{
    return g_strcmp0(compilation->failure, "stale task") == 0 ||
           g_strcmp0(compilation->failure, "compilation is disabled") == 0;
}

/* Code that was installed after the JVM closed its log never ran. */
gboolean
vlog_xml_has_end(const Run *run, const Compilation *compilation)
{
    if (compilation->installed_line != 0)
        return TRUE;
    return compilation->success == 1 ? !run->tty_is_done
                                     : compilation->success == 0 && !was_dropped(compilation);
}

/* The tasks of a followed JVM come when it exits, so until then only installed code is released. */
void
vlog_xml_begin_release(Linker *linker, gboolean has_all_tasks)
{
    const GPtrArray *all = linker->compilations.all;

    if (has_all_tasks && linker->run.has_tasks)
        vlog_source_show(linker->source, linker->run_number, VLOG_SHOWS_FAILURES);
    for (guint i = 0; i < all->len; i++) {
        Compilation *compilation = all->pdata[i];
        gboolean has_ended = vlog_xml_has_end(&linker->run, compilation);
        Step start = {compilation->started_us, compilation, -1, TRUE};
        Step end = {vlog_known_or(compilation->installed_us, compilation->done_us), compilation, -1,
                    FALSE};

        if (compilation->is_released || (!has_all_tasks && compilation->installed_line == 0))
            continue;
        compilation->is_released = TRUE;
        if (compilation->task_line != 0 && (has_ended || compilation->done_line == 0))
            g_array_append_val(linker->steps, start);
        if (has_ended)
            g_array_append_val(linker->steps, end);
    }
    vlog_xml_compiles_order(&linker->compilations, linker->steps);
    linker->is_releasing = TRUE;
}

static void
release_step(Linker *linker, const Step *step, VlogBatch *batch)
{
    const Compilation *compilation = step->compilation;
    VlogEvent event;

    begin_event(&event, VLOG_EVENT_COMPILE_START, compilation->task_line, step->time_us);
    if (step->is_start) {
        vlog_xml_compiles_describe(&linker->compilations, compilation, &event);
        vlog_event_set_known(&event, VLOG_FIELD_THREAD, compilation->thread);
    } else {
        vlog_xml_compiles_describe_end(&linker->compilations, compilation, &event);
    }
    if (!step->is_start && step->queue_size >= 0)
        vlog_event_set_number(&event, VLOG_FIELD_QUEUE_SIZE, step->queue_size);
    vlog_batch_put_copy(batch, place(linker, &event));
}

static void
release_exit(Linker *linker, VlogBatch *batch)
{
    VlogEvent event;

    linker->run.has_told_exit = TRUE;
    begin_event(&event, VLOG_EVENT_MESSAGE, linker->run.done_line,
                linker->latest_us - linker->offset_us);
    vlog_event_set_text(&event, VLOG_FIELD_NAME, "exited");
    if (!linker->run.has_returned)
        vlog_event_mark(&event, VLOG_FLAG_MAY_BE_CRASH);
    vlog_event_set_text(&event, VLOG_FIELD_TAG, "hotspot_log_done");
    vlog_event_set_text(&event, VLOG_FIELD_TEXT, "");
    vlog_batch_put_copy(batch, place(linker, &event));
}

/* Returns FALSE if the batch filled up first. */
gboolean
vlog_xml_release(Linker *linker, VlogBatch *batch)
{
    VlogEvent *oldest = &linker->oldest;

    while (linker->is_releasing && !vlog_batch_is_full(batch)) {
        const Step *step = linker->n_steps_released < linker->steps->len
                               ? &g_array_index(linker->steps, Step, linker->n_steps_released)
                               : NULL;

        if (oldest->kind == VLOG_EVENT_UNRECOGNIZED &&
            vlog_held_events_get_bytes(&linker->held) > 0)
            vlog_held_events_pop(&linker->held, oldest, NULL);
        /* Within a millisecond, a body is installed before anything can happen to it. */
        if (oldest->kind != VLOG_EVENT_UNRECOGNIZED &&
            (step == NULL || vlog_event_number(oldest, VLOG_FIELD_TIME_US) < step->time_us)) {
            vlog_batch_put_copy(batch, place(linker, oldest));
            oldest->kind = VLOG_EVENT_UNRECOGNIZED;
        } else if (step != NULL) {
            release_step(linker, step, batch);
            linker->n_steps_released++;
        } else {
            if (linker->run.done_line != 0 && !linker->run.has_told_exit)
                release_exit(linker, batch);
            g_array_set_size(linker->steps, linker->n_steps_released = 0);
            linker->is_releasing = FALSE;
        }
    }
    return !linker->is_releasing;
}
