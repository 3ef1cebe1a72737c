/* A look at running JVMs. What is read of each goes to the analyses as one input. */
#include "process/probe-private.h"

#include "reader/reader-private.h"

/* Between the two readings that give a rate. */
#define INTERVAL_US (2 * VLOG_US_PER_S)
#define MAX_WARNINGS 20
#define TICK_US (50 * VLOG_US_PER_MS)

static void
target_clear(gpointer data)
{
    VlogTarget *target = data;

    vlog_process_clear(&target->process);
    vlog_perf_data_clear(&target->before.data);
    g_clear_error(&target->error);
    g_ptr_array_unref(target->warnings);
    g_free(target->name);
}

VlogProbe *
vlog_probe_new(const gint *pids, guint n_pids, gboolean attach, gint64 watch_us)
{
    g_return_val_if_fail(pids != NULL && watch_us >= 0 && (attach || watch_us == 0), NULL);

    VlogProbe *probe = g_new(VlogProbe, 1);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);

    *probe = (VlogProbe){g_array_new(FALSE, FALSE, sizeof(VlogTarget)), attach, watch_us};
    g_array_set_clear_func(probe->targets, target_clear);
    for (guint i = 0; i < n_pids; i++) {
        if (!g_hash_table_add(seen, GINT_TO_POINTER(pids[i])))
            continue;

        VlogTarget target = {.name = g_strdup_printf(VLOG_PID_PREFIX "%d", pids[i]),
                             .warnings = g_ptr_array_new_with_free_func(g_free)};

        vlog_process_open(&target.process, pids[i], &target.error);
        g_array_append_val(probe->targets, target);
    }
    return probe;
}

void
vlog_probe_free(VlogProbe *probe)
{
    if (probe == NULL)
        return;
    g_array_unref(probe->targets);
    g_free(probe);
}

/* Takes the error, which may be NULL. */
static void
remark(VlogTarget *target, const char *what, GError *error)
{
    if (error != NULL)
        vlog_source_add_remark(target->source, "%s: %s", what, error->message);
    g_clear_error(&error);
}

static gboolean
take_reading(VlogTarget *target, VlogProcessReading *reading)
{
    if (target->error != NULL || !vlog_process_refresh(&target->process, &target->error))
        return FALSE;
    reading->has_data = vlog_process_read_perf_data(&target->process, &reading->data);
    reading->data.uptime_us = target->process.uptime_us;
    reading->compiler_cpu_us = target->process.compiler_cpu_us;
    reading->taken_us = g_get_monotonic_time();
    return TRUE;
}

static void
begin_look(const VlogProbe *probe, VlogTarget *target)
{
    VlogProcessReading now = {0};
    GError *error = NULL;

    target->source = vlog_source_new(target->name);
    target->is_attached = FALSE;
    if (!take_reading(target, &now))
        return;
    if (probe->attaches && target->process.vm == &vlog_hotspot_vm)
        target->is_attached =
            vlog_attach(&target->process, now.has_data ? &now.data : NULL, &error);
    remark(target, "only its files were read", g_steal_pointer(&error));
    if (target->is_attached && probe->watch_us > 0 &&
        !vlog_watch_begin(&target->watch, &target->process, &error))
        remark(target, "its compiles were not watched", error);
    if (probe->watch_us > 0 && target->process.vm != &vlog_hotspot_vm)
        vlog_source_add_remark(
            target->source,
            "its compiles were not watched, as only HotSpot can start a log as it runs");
    if (target->before.taken_us == 0)
        target->before = now;
    else
        vlog_perf_data_clear(&now.data);
}

static void
give(const GPtrArray *analyses, VlogSource *source, VlogEvent *event)
{
    event->source = source;
    vlog_event_set_number(event, VLOG_FIELD_RUN, 1);
    for (guint i = 0; i < analyses->len; i++)
        vlog_analysis_add(analyses->pdata[i], (const VlogEvent *[]){event}, 1);
}

/* Takes the bytes. Their method ids come after `*n_ids`. */
static void
give_input(const GPtrArray *analyses, VlogTarget *target, GBytes *bytes, gint64 *n_ids)
{
    G_GNUC_UNUSED g_autoptr(GBytes) taken = bytes;
    g_autoptr(VlogReader) reader = bytes != NULL && g_bytes_get_size(bytes) > 0
                                       ? vlog_open_bytes(bytes, target->name, NULL, NULL)
                                       : NULL;
    gint64 first_id = *n_ids;

    if (reader == NULL)
        return;
    vlog_source_unref(reader->source);
    reader->source = vlog_source_ref(target->source);
    vlog_reader_set_wants(reader, vlog_analyses_want(analyses));
    for (const VlogEvent *next; (next = vlog_next_event(reader, NULL)) != NULL;) {
        VlogEvent event = *next;

        if (vlog_event_has(&event, VLOG_FIELD_METHOD_ID)) {
            event.values[VLOG_FIELD_METHOD_ID].number += first_id;
            *n_ids = MAX(*n_ids, event.values[VLOG_FIELD_METHOD_ID].number + 1);
        }
        give(analyses, target->source, &event);
    }
}

static void
give_reading(const GPtrArray *analyses, VlogSource *source, const VlogProcessReading *reading)
{
    VlogEvent events[3];
    guint n = vlog_perf_data_describe(&reading->data, events);

    vlog_event_set_known(&events[n - 1], VLOG_FIELD_CPU_US, reading->compiler_cpu_us);
    for (guint i = 0; i < n; i++)
        give(analyses, source, &events[i]);
}

static GBytes *
ask_state(VlogTarget *target)
{
    /* These only read. A JFR command would throw away the JVM's compiled code. */
    static const char *const commands[] = {"Compiler.codecache", "VM.flags -all", "Compiler.queue"};
    GString *text = g_string_new(NULL);
    GError *error = NULL;

    for (gsize i = 0; i < G_N_ELEMENTS(commands) && target->is_attached && error == NULL; i++) {
        g_autofree char *reply = vlog_attach_ask(&target->process, commands[i], &error);

        g_string_append(g_string_append(text, reply != NULL ? reply : ""),
                        reply != NULL && *reply != '\0' ? "\n" : "");
    }
    remark(target, "only its files were read", error);
    return g_string_free_to_bytes(text);
}

static void
end_look(const VlogFeed *feed, VlogTarget *target, GBytes *log)
{
    VlogSource *source = target->source;
    VlogProcessReading now = {0};
    gint64 n_ids = 0;

    if (!take_reading(target, &now))
        return;

    g_autoptr(GPtrArray) analyses = vlog_analyses_new_parts(feed->analyses);

    source->content = VLOG_CONTENT_JIT;
    source->vm = target->process.vm;
    source->is_running = source->has_no_lines = TRUE;
    if (source->vm == &vlog_hotspot_vm)
        give_input(analyses, target, vlog_process_read_recording(&target->process), &n_ids);
    give_reading(analyses, source, &target->before);
    give_input(analyses, target, g_bytes_ref(log), &n_ids);
    give_reading(analyses, source, &now);
    give_input(analyses, target, ask_state(target), &n_ids);
    source->format = VLOG_FORMAT_HOTSPOT_COUNTERS;
    source->content = VLOG_CONTENT_JIT;
    source->lines = source->unrecognized = 0;
    source->end_time_us = now.data.uptime_us;
    if (vlog_known(now.data.counters.compiled))
        source->since_start = now.data.counters;
    for (guint i = 0; i < analyses->len; i++) {
        vlog_analysis_end_input(analyses->pdata[i], source);
        if (analyses->pdata[i] != feed->analyses->pdata[i])
            vlog_analysis_merge(feed->analyses->pdata[i], analyses->pdata[i]);
    }
    vlog_perf_data_clear(&target->before.data);
    target->before = now;
}

static void
tell(const VlogFeed *feed, const char *message, gboolean is_error)
{
    if (feed->problem != NULL)
        feed->problem(&(GError){VLOG_ERROR, VLOG_ERROR_UNAVAILABLE, (char *)message}, is_error,
                      feed->user_data);
}

/* Each once, however many looks follow. */
static void
tell_problems(const VlogFeed *feed, VlogTarget *target)
{
    g_auto(GStrv) warnings = vlog_source_list_warnings(target->source);
    g_autofree char *failure = target->error != NULL && !target->was_told
                                   ? g_strdup_printf("%s: %s", target->name, target->error->message)
                                   : NULL;

    for (GStrv warning = warnings; *warning != NULL && target->warnings->len < MAX_WARNINGS;
         warning++) {
        if (g_ptr_array_find_with_equal_func(target->warnings, *warning, g_str_equal, NULL))
            continue;
        g_ptr_array_add(target->warnings, g_strdup(*warning));
        tell(feed, *warning, FALSE);
    }
    if (failure != NULL)
        tell(feed, failure, TRUE);
    target->was_told |= failure != NULL;
    g_clear_pointer(&target->source, vlog_source_unref);
}

guint
vlog_feed_read_probe(VlogFeed *feed, VlogProbe *probe)
{
    g_return_val_if_fail(feed != NULL && probe != NULL, 0);

    VlogTarget *first = (VlogTarget *)probe->targets->data, *end = first + probe->targets->len;
    g_autoptr(GPtrArray) logs = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    gint64 due_us = 0;
    guint n_read = 0;

    for (VlogTarget *target = first; target < end; target++) {
        begin_look(probe, target);
        if (target->error == NULL)
            due_us =
                MAX(due_us, target->watch.path != NULL ? g_get_monotonic_time() + probe->watch_us
                                                       : target->before.taken_us + INTERVAL_US);
    }
    while (g_get_monotonic_time() < due_us && (feed->tick == NULL || feed->tick(feed->tick_data)))
        g_usleep(TICK_US);
    for (VlogTarget *target = first; target < end; target++) {
        GByteArray *log = g_byte_array_new();
        GError *error = NULL;

        vlog_watch_end(&target->watch, &target->process, log, &error);
        remark(target, "the watch did not end", error);
        g_ptr_array_add(logs, g_byte_array_free_to_bytes(log));
    }
    for (VlogTarget *target = first; target < end; target++) {
        end_look(feed, target, logs->pdata[target - first]);
        n_read += target->error == NULL;
        tell_problems(feed, target);
    }
    return n_read;
}
