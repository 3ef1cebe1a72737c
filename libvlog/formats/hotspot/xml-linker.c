/* Turns the tags of LogCompilation into events.
 *
 * The JVM appends each compiler thread's tasks when it exits. So a run's events are held back, and
 * come out in order of time when it ends. Inlining trees, which are most of the file, come out as
 * they are read. */
#include "formats/held-events-private.h"
#include "formats/hotspot/xml-compiles-private.h"

/* All that a new JVM starts afresh. */
typedef struct {
    gint64 process;
    gint64 thread;
    gboolean thread_is_c1;
    Tag section;            /* that the next text belongs to */
    const char *vm_release; /* up to JDK 8, where that is not the JDK's */
    gboolean has_header;
    gboolean has_tty;
    gboolean tty_is_done;
    gboolean has_tasks;
    gboolean is_in_fragment;
    gboolean has_ended;
    gboolean has_changed_call_site;
    gboolean follows_changed_call_site; /* the JVM does not count the code that this costs */
    gboolean has_returned; /* from main. After System.exit() the log ends as after a crash */
    gint64 done_line;
    gboolean has_told_exit;
    gint64 arguments_line; /* 0 unless they are yet to be passed on */
    Compilation *task;     /* being read */
} Run;

typedef struct {
    VlogSource *source;
    guint64 tree_kinds; /* those that are wanted */
    gint64 run_number;
    Run run;
    gint64 offset_us; /* from this run's clock to log time */
    gint64 latest_us;
    Compilations compilations;
    TaskTree *tree;
    GString *arguments;

    /* What the running JVM wrote is merged by time with the steps of its compilations. */
    VlogHeldEvents held;
    VlogEvent oldest; /* of those, if its kind says so */
    GArray *steps;
    guint n_steps_released;
    gboolean is_releasing;
    VlogEvent trap; /* whose frames are being read, if its kind says so */
    gboolean trap_has_root;
} Linker;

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

static void
begin_event(VlogEvent *event, VlogEventKind kind, gint64 line, gint64 stamp)
{
    vlog_event_reset(event);
    event->kind = kind;
    event->line_text = "";
    event->name_key = event->name_length = 0;
    vlog_event_set_number(event, VLOG_FIELD_LINE, line);
    vlog_event_set_known(event, VLOG_FIELD_TIME_US, stamp);
}

/* Gives the event its run, and log times for the JVM's. */
static VlogEvent *
place(Linker *linker, VlogEvent *event)
{
    static const VlogField times[] = {VLOG_FIELD_TIME_US, VLOG_FIELD_START_TIME_US};

    for (gsize i = 0; i < G_N_ELEMENTS(times); i++) {
        if (vlog_event_has(event, times[i]))
            event->values[times[i]].number += linker->offset_us;
    }
    linker->latest_us = vlog_max(linker->latest_us, vlog_event_number(event, VLOG_FIELD_TIME_US));
    vlog_event_set_number(event, VLOG_FIELD_RUN, linker->run_number);
    return event;
}

/* These requests were dropped from the queue, and never tried. */
static gboolean
was_dropped(const Compilation *compilation)
{
    return g_strcmp0(compilation->failure, "stale task") == 0 ||
           g_strcmp0(compilation->failure, "compilation is disabled") == 0;
}

/* Code that was installed after the JVM closed its log never ran. */
static gboolean
has_end(const Run *run, const Compilation *compilation)
{
    if (compilation->installed_line != 0)
        return TRUE;
    return compilation->success == 1 ? !run->tty_is_done
                                     : compilation->success == 0 && !was_dropped(compilation);
}

/* The tasks of a followed JVM come when it exits, so until then only installed code is released. */
static void
begin_release(Linker *linker, gboolean has_all_tasks)
{
    const GPtrArray *all = linker->compilations.all;

    if (has_all_tasks && linker->run.has_tasks)
        vlog_source_show(linker->source, linker->run_number, VLOG_SHOWS_FAILURES);
    for (guint i = 0; i < all->len; i++) {
        Compilation *compilation = all->pdata[i];
        gboolean has_ended = has_end(&linker->run, compilation);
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
static gboolean
release(Linker *linker, VlogBatch *batch)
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

static void
end_trap(Linker *linker)
{
    VlogEvent *trap = &linker->trap;

    if (trap->kind == VLOG_EVENT_TRAP && vlog_event_has(trap, VLOG_FIELD_METHOD) &&
        !linker->trap_has_root)
        vlog_xml_compiles_set_method(&linker->compilations,
                                     vlog_event_text(trap, VLOG_FIELD_METHOD), trap);
    if (trap->kind == VLOG_EVENT_TRAP)
        vlog_held_events_push(&linker->held, trap);
    trap->kind = VLOG_EVENT_UNRECOGNIZED;
}

static void
end_arguments(Linker *linker, VlogLineBatch *batch)
{
    VlogEvent header;

    begin_event(&header, VLOG_EVENT_HEADER, linker->run.arguments_line, VLOG_UNKNOWN);
    vlog_hotspot_set_options(&header, linker->arguments->str, &batch->strings);
    vlog_batch_put_copy(&batch->base, place(linker, &header));
    linker->run.arguments_line = 0;
}

/* Returns FALSE if the batch filled up first. */
static gboolean
end_run(Linker *linker, VlogLineBatch *batch)
{
    const Run *run = &linker->run;

    if (!linker->is_releasing) {
        if (run->arguments_line != 0)
            end_arguments(linker, batch);
        end_trap(linker);
        begin_release(linker, TRUE);
    }
    if (!release(linker, &batch->base))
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

static const char *
keep(Linker *linker, const char *text)
{
    return text != NULL ? g_string_chunk_insert_const(linker->compilations.texts, text) : NULL;
}

/* For a tag about a body, whose nmethod an excerpt may lack. Returns whether the method is known.
 */
static gboolean
begin_body_event(Linker *linker, VlogEvent *event, VlogEventKind kind, const Element *element,
                 gint64 line)
{
    Compilation *compilation = vlog_xml_compiles_find(&linker->compilations, element);

    begin_event(event, kind, line, number_of(element, ATTRIBUTE_STAMP));
    event->flags = vlog_element_get_flags(element);
    vlog_hotspot_set_tier(event, number_of(element, ATTRIBUTE_LEVEL));
    vlog_event_set_known(event, VLOG_FIELD_COMPILE_ID, number_of(element, ATTRIBUTE_COMPILE_ID));
    vlog_event_set_known_text(event, VLOG_FIELD_REASON,
                              keep(linker, text_of(element, ATTRIBUTE_REASON)));
    vlog_hotspot_set_action(event, keep(linker, text_of(element, ATTRIBUTE_ACTION)));
    if (compilation != NULL)
        vlog_xml_compiles_set_method(&linker->compilations, compilation->method, event);
    if (compilation != NULL && !compilation->follows_deoptimization &&
        !linker->run.has_changed_call_site)
        vlog_event_mark(event, VLOG_FLAG_FIRST_DEOPTIMIZATION);
    if (compilation != NULL)
        compilation->is_invalidated |= kind == VLOG_EVENT_INVALIDATED;
    if (kind == VLOG_EVENT_INVALIDATED)
        vlog_hotspot_set_invalidated(event);
    if (linker->run.follows_changed_call_site)
        vlog_event_mark(event, VLOG_FLAG_CALL_SITE_CHANGED);
    return compilation != NULL;
}

/* The first frame is where the trap is, and the last is the compiled method. */
static void
add_frame(Linker *linker, const Element *frame)
{
    VlogEvent *trap = &linker->trap;
    const char *method =
        trap->kind == VLOG_EVENT_TRAP ? keep(linker, text_of(frame, ATTRIBUTE_METHOD)) : NULL;

    if (method != NULL && !vlog_event_has(trap, VLOG_FIELD_TRAP_METHOD)) {
        vlog_event_set_text(trap, VLOG_FIELD_TRAP_METHOD, method);
        vlog_event_set_known(trap, VLOG_FIELD_BCI, number_of(frame, ATTRIBUTE_BCI));
    }
    if (!linker->trap_has_root)
        vlog_event_set_known_text(trap, VLOG_FIELD_METHOD, method);
}

static void
describe_dependency(Linker *linker, const Element *element, VlogEvent *event)
{
    static const struct {
        Attribute attribute;
        VlogField field;
    } classes[] = {{ATTRIBUTE_CONTEXT, VLOG_FIELD_NAME}, {ATTRIBUTE_WITNESS, VLOG_FIELD_TEXT}};
    const char *type = text_of(element, ATTRIBUTE_TYPE);

    event->kind = VLOG_EVENT_DEPENDENCY_FAILED;
    vlog_event_set_known_text(event, VLOG_FIELD_REASON, keep(linker, type));
    for (gsize i = 0; i < G_N_ELEMENTS(classes); i++) {
        g_autofree char *name = g_strdup(text_of(element, classes[i].attribute));

        if (name != NULL)
            vlog_hotspot_dot_class(name, strlen(name));
        vlog_event_set_known_text(event, classes[i].field, keep(linker, name));
    }
    if (g_strcmp0(type, "call_site_target_value") == 0)
        linker->run.has_changed_call_site = linker->run.follows_changed_call_site = TRUE;
}

static void
link_running(Linker *linker, const Element *element, gint64 line)
{
    VlogEvent event;

    if (!linker->run.has_tty)
        vlog_source_show(linker->source, linker->run_number,
                         VLOG_SHOWS_COMPILES | VLOG_SHOWS_INVALIDATIONS | VLOG_SHOWS_TRAPS);
    linker->run.has_tty = TRUE;
    linker->run.tty_is_done |= element->tag == TAG_TTY_DONE;
    linker->run.has_returned |= element->tag == TAG_DESTROY_VM;
    linker->run.follows_changed_call_site &= element->tag == TAG_NOT_ENTRANT;
    begin_event(&event, VLOG_EVENT_UNRECOGNIZED, line, number_of(element, ATTRIBUTE_STAMP));
    switch (element->tag) {
    case TAG_QUEUED:
    case TAG_NMETHOD:
        if (vlog_xml_compiles_add(&linker->compilations, element, line) == NULL)
            vlog_event_set_damaged(&event, "a tag without its compile id or method");
        break;
    case TAG_NOT_ENTRANT:
        if (number_of(element, ATTRIBUTE_ZOMBIE) != 1)
            begin_body_event(linker, &event, VLOG_EVENT_INVALIDATED, element, line);
        break;
    case TAG_TRAP:
        linker->trap_has_root =
            begin_body_event(linker, &linker->trap, VLOG_EVENT_TRAP, element, line);
        break;
    case TAG_NOT_COMPILABLE:
    case TAG_NOT_OSR_COMPILABLE:
        /* JDK 7 bars some methods of its own before they are ever called. */
        if (text_of(element, ATTRIBUTE_METHOD) == NULL ||
            (number_of(element, ATTRIBUTE_COUNT) == 0 &&
             text_of(element, ATTRIBUTE_REASON) == NULL))
            break;
        event.flags = vlog_element_get_flags(element);
        vlog_xml_compiles_set_method(&linker->compilations, text_of(element, ATTRIBUTE_METHOD),
                                     &event);
        vlog_event_set_known_text(&event, VLOG_FIELD_FAILURE,
                                  keep(linker, text_of(element, ATTRIBUTE_REASON)));
        vlog_hotspot_set_not_compilable(&event,
                                        vlog_known_or(number_of(element, ATTRIBUTE_LEVEL), 0));
        break;
    case TAG_DEPENDENCY_FAILED:
        describe_dependency(linker, element, &event);
        break;
    case TAG_CACHE_FULL:
        vlog_hotspot_set_cache_full(&event, "The code cache is full.");
        vlog_event_set_known(&event, VLOG_FIELD_CODE_CACHE_FREE_BYTES,
                             number_of(element, ATTRIBUTE_FREE_CODE_CACHE));
        break;
    default:
        break;
    }
    if (event.kind != VLOG_EVENT_UNRECOGNIZED)
        vlog_held_events_push(&linker->held, &event);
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
    if (linker->tree_kinds == 0 || task->success != 1 || !has_end(&linker->run, task))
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

/* OpenJDK 64-Bit Server VM (25.472-b08) for linux-amd64 JRE (1.8.0_472-b08), built on ... */
static const char *
spell_old_version(Linker *linker, const char *info)
{
    const char *jdk = strstr(info, "(1.");

    if (jdk == NULL)
        return linker->run.vm_release;

    g_autofree char *version = g_strdup_printf("%.*s (VM %s)", (int)strcspn(jdk + 1, ")"), jdk + 1,
                                               linker->run.vm_release);

    return keep(linker, version);
}

/* The arguments are joined by spaces, and only a property's own line tells where its value ends. */
static void
cut_property(GString *arguments, const char *line)
{
    const char *key = strchr(line, '=');

    if (key == NULL || strchr(key, ' ') == NULL)
        return;
    while (key > line && key[-1] != ' ')
        key--;

    g_autofree char *option = g_strconcat("-D", key, NULL);
    g_string_replace(arguments, option, "", 0);
}

/* Of the header, only the version and some options are passed on: the rest can hold secrets. */
static void
link_text(Linker *linker, VlogEvent *event, VlogLineBatch *batch)
{
    Run *run = &linker->run;

    if (run->section == TAG_ARGS || run->section == TAG_PROPERTIES) {
        const char *text = vlog_xml_copy_text(
            event->line_text, event->line_text + strcspn(event->line_text, "<"), &batch->strings);

        if (run->section == TAG_PROPERTIES) {
            cut_property(linker->arguments, text);
        } else if (run->arguments_line == 0) {
            run->arguments_line = vlog_event_number(event, VLOG_FIELD_LINE);
            g_string_assign(linker->arguments, text);
        } else if (linker->arguments->len < VLOG_MAX_LINE_BYTES) {
            g_string_append(g_string_append_c(linker->arguments, '\n'), text);
        }
        return;
    }
    if (run->section == TAG_RELEASE && g_pattern_match_simple("2?.*-b*", event->line_text) &&
        strchr(event->line_text, '+') == NULL) {
        run->vm_release = keep(linker, event->line_text);
        run->section = TAG_TEXT;
        return;
    } else if (run->section == TAG_RELEASE ||
               (run->section == TAG_INFO && run->vm_release != NULL)) {
        if (run->section == TAG_INFO) {
            const char *version = spell_old_version(linker, event->line_text);

            event->line_text = vlog_arena_copy(&batch->strings, version, strlen(version));
        }
        event->kind = VLOG_EVENT_HEADER;
        vlog_event_set_text(event, VLOG_FIELD_NAME, "jvm_level");
        vlog_event_set_text(event, VLOG_FIELD_TEXT, event->line_text);
    } else if (run->has_ended) {
        event->kind = VLOG_EVENT_UNRECOGNIZED;
    } else {
        return;
    }
    run->section = TAG_TEXT;
    vlog_batch_put(&batch->base, place(linker, event));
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
        link_text(linker, event, batch);
    else if (run->arguments_line != 0 && element->tag != TAG_TEXT && element->tag != TAG_PROPERTIES)
        end_arguments(linker, batch);
    if (element->tag != TAG_JVMS && element->tag != TAG_TEXT) {
        run->section = element->tag;
        end_trap(linker);
    }
    switch (element->tag) {
    case TAG_TEXT:
        link_text(linker, event, batch);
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
        add_frame(linker, element);
        if (run->task != NULL)
            link_in_task(linker, element, line, batch);
        break;
    default:
        if (element->tag >= TAG_TTY && element->tag < TAG_TYPE)
            link_running(linker, element, line);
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
        begin_release(linker, linker->run.done_line != 0);
    if (!release(linker, &batch->base))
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
