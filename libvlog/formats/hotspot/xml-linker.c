/* Turns the tags of LogCompilation into events.
 *
 * The JVM appends each compiler thread's tasks when it exits. So a run's events are held back, and
 * come out in order of time when it ends. Inlining trees, which are most of the file, come out as
 * they are read. */
#include "formats/hotspot/xml-linker-private.h"

gpointer
vlog_hotspot_xml_linker_new(VlogSource *source, const VlogWants *wants)
{
    Linker *linker = g_new0(Linker, 1);

    linker->source = source;
    linker->tree_kinds = wants->kinds & VLOG_TREE_KINDS;
    linker->run_number = 1;
    linker->tree = vlog_task_tree_new();
    vlog_xml_compiles_init(&linker->compilations);
    linker->arguments = g_string_new(NULL);
    linker->steps = g_array_new(FALSE, FALSE, sizeof(Step));
    vlog_held_events_init(&linker->held, NULL, 0);
    return linker;
}

void
vlog_hotspot_xml_linker_free(gpointer data)
{
    Linker *linker = data;

    vlog_xml_compiles_clear(&linker->compilations);
    vlog_task_tree_free(linker->tree);
    vlog_held_events_clear(&linker->held);
    g_array_unref(linker->steps);
    g_string_free(linker->arguments, TRUE);
    g_free(linker);
}

/* Returns FALSE if the batch filled up first. */
static gboolean
end_run(Linker *linker, VlogLineBatch *batch)
{
    const Run *run = &linker->run;

    if (!linker->is_releasing) {
        if (run->arguments_line != 0)
            vlog_xml_end_arguments(linker, batch);
        vlog_xml_end_trap(linker);
        vlog_xml_begin_release(linker, TRUE);
    }
    if (!vlog_xml_release(linker, &batch->base))
        return FALSE;
    if (run->done_line == 0 && run->has_header && !linker->source->is_followed)
        vlog_source_add_remark(
            linker->source,
            run->has_tasks ? "the log is cut short, so some compiles lack their times and inlining"
                           : "the log ends before the JVM's exit, so compile times, failures and "
                             "inlining are missing. A killed JVM leaves them in hs_c*_pid*.log in "
                             "its temporary folder: give those files too, or append them with cat");
    vlog_xml_compiles_clear(&linker->compilations);
    vlog_xml_compiles_init(&linker->compilations);
    linker->run = (Run){0};
    linker->offset_us = MIN(linker->latest_us, VLOG_MAX_TIME_US);
    linker->run_number++;
    return TRUE;
}

static void
end_task(Linker *linker, const Element *element, gint64 line, VlogLineBatch *batch)
{
    Compilation *task = g_steal_pointer(&linker->run.task);
    VlogEvent header;

    task->done_line = line;
    task->done_us = number_of(element, ATTRIBUTE_STAMP);
    task->success = number_of(element, ATTRIBUTE_SUCCESS);
    task->inlined_bytes = task->success == 1
                              ? vlog_known_or(number_of(element, ATTRIBUTE_INLINED_BYTES), 0)
                              : VLOG_UNKNOWN;
    if (linker->tree_kinds == 0 || task->success != 1 || !vlog_xml_has_end(&linker->run, task))
        return;
    begin_event(&header, VLOG_EVENT_INLINE_BLOCK, task->task_line, task->started_us);
    vlog_xml_compiles_describe(&linker->compilations, task, &header);
    vlog_event_unset(&header, VLOG_FIELD_METHOD_ID);
    vlog_event_set_known(&header, VLOG_FIELD_CODE_START, task->code_start);
    vlog_event_set_known(&header, VLOG_FIELD_CODE_BYTES, task->code_bytes);
    vlog_task_tree_put(linker->tree, place(linker, &header), linker->tree_kinds, batch);
}

static void
begin_task(Linker *linker, const Element *element, gint64 line)
{
    Run *run = &linker->run;
    Compilation *task = vlog_xml_compiles_add(&linker->compilations, element, line);

    run->has_tasks = TRUE;
    vlog_source_show(linker->source, linker->run_number, VLOG_SHOWS_COMPILES);
    if (task != NULL && run->thread != 0)
        task->thread = run->thread;
    /* C1's tier is the highest where C2 is off. */
    if (task != NULL && run->thread_is_c1 && task->installed_line == 0)
        task->tier = vlog_known_or(task->tier, 1);
    /* A fragment is cut anywhere, so only its start is trusted. */
    run->task = run->is_in_fragment ? NULL : task;
    vlog_task_tree_reset(linker->tree);
}

static void
link_in_task(Linker *linker, const Element *element, gint64 line, VlogLineBatch *batch)
{
    Compilation *task = linker->run.task;

    if (element->tag == TAG_TASK_DONE)
        end_task(linker, element, line, batch);
    else if (element->tag == TAG_CODE_CACHE)
        task->free_cache_bytes = number_of(element, ATTRIBUTE_FREE_CODE_CACHE);
    else if (linker->tree_kinds != 0)
        vlog_task_tree_add(linker->tree, element, line);
    if (element->tag == TAG_FAILURE)
        task->failure = keep(linker, text_of(element, ATTRIBUTE_REASON));
}

static void
link_element(Linker *linker, const Element *element, VlogEvent *event, VlogLineBatch *batch)
{
    Run *run = &linker->run;
    gint64 line = vlog_event_number(event, VLOG_FIELD_LINE);
    const char *name = text_of(element, ATTRIBUTE_NAME);

    if (G_UNLIKELY(vlog_event_has(event, VLOG_FIELD_PROBLEM))) {
        vlog_event_set_damaged(event, vlog_event_text(event, VLOG_FIELD_PROBLEM));
        vlog_batch_put(&batch->base, place(linker, event));
    }
    if (element->tag == TAG_ARGS_END)
        vlog_xml_link_text(linker, event, batch);
    else if (run->arguments_line != 0 && element->tag != TAG_TEXT && element->tag != TAG_PROPERTIES)
        vlog_xml_end_arguments(linker, batch);
    if (element->tag != TAG_JVMS && element->tag != TAG_TEXT) {
        run->section = element->tag;
        vlog_xml_end_trap(linker);
    }
    switch (element->tag) {
    case TAG_TEXT:
        vlog_xml_link_text(linker, event, batch);
        break;
    case TAG_LOG:
        run->has_header = TRUE;
        G_GNUC_FALLTHROUGH;
    case TAG_THREAD:
        run->process = vlog_known_or(number_of(element, ATTRIBUTE_PROCESS), run->process);
        run->thread = vlog_known_or(number_of(element, ATTRIBUTE_THREAD), 0);
        run->thread_is_c1 = name != NULL && g_str_has_prefix(name, "C1");
        run->is_in_fragment = run->has_ended = FALSE;
        run->task = NULL;
        break;
    case TAG_LOG_DONE:
        run->done_line = line;
        break;
    case TAG_LOG_END:
        run->has_ended = TRUE;
        break;
    case TAG_FRAGMENT:
    case TAG_FRAGMENT_END:
        run->is_in_fragment = element->tag == TAG_FRAGMENT;
        run->task = NULL;
        break;
    case TAG_TASK:
        begin_task(linker, element, line);
        break;
    case TAG_JVMS:
        vlog_xml_add_frame(linker, element);
        if (run->task != NULL)
            link_in_task(linker, element, line, batch);
        break;
    default:
        if (element->tag >= TAG_TTY && element->tag < TAG_TYPE)
            vlog_xml_link_running(linker, element, line);
        else if (run->task != NULL)
            link_in_task(linker, element, line, batch);
    }
}

/* A thread's own file has no header, but names its process. */
static gboolean
begins_run(const Run *run, const Element *element)
{
    gint64 process = number_of(element, ATTRIBUTE_PROCESS);

    if (element->tag == TAG_LOG)
        return run->has_header || run->has_tty || run->has_tasks;
    return element->tag == TAG_THREAD && vlog_known(process) && run->process != 0 &&
           process != run->process;
}

void
vlog_hotspot_xml_link(gpointer data, VlogLineBatch *batch)
{
    Linker *linker = data;

    while (batch->n_linked < batch->n_events) {
        const VlogEvent *next = &batch->events[batch->n_linked];
        const Element *element = next->kind == VLOG_EVENT_MESSAGE
                                     ? (gconstpointer)next->values[VLOG_FIELD_EXTRA].text
                                     : NULL;

        if (element != NULL && begins_run(&linker->run, element) && !end_run(linker, batch))
            return;
        if (element != NULL)
            link_element(linker, element, vlog_batch_take(batch), batch);
        else if (linker->run.is_in_fragment)
            vlog_batch_take(batch);
        else
            vlog_batch_put(&batch->base, place(linker, vlog_batch_take(batch)));
    }
}

gboolean
vlog_hotspot_xml_tick(gpointer data, VlogLineBatch *batch)
{
    Linker *linker = data;

    if (!linker->is_releasing)
        vlog_xml_begin_release(linker, linker->run.done_line != 0);
    if (!vlog_xml_release(linker, &batch->base))
        return FALSE;
    if (linker->run.task == NULL)
        vlog_xml_compiles_prune(&linker->compilations);
    return TRUE;
}

gboolean
vlog_hotspot_xml_finish(gpointer linker, VlogLineBatch *batch)
{
    return end_run(linker, batch);
}
