/* Chrome's Trace Event Format. Its times are microseconds, like ours. */
#include "core/source-private.h"
#include "export/exporter-private.h"
#include "render/figure-private.h"

#define MAX_THREAD (1 << 22) /* Linux's ids are below this */
#define UNKNOWN_THREAD 65536
#define TRAP_THREAD MAX_THREAD

typedef struct {
    gint64 logged_thread;
    gint64 process;
    gint64 thread; /* in the trace */
    gint64 busy_until_us;
} Track;

typedef struct {
    VlogSource *source;
    gint64 process;
    gint64 first_us;
} Run;

static guint
hash_track(gconstpointer track)
{
    return g_int64_hash(track) + (guint)((const Track *)track)->process * 31;
}

static gboolean
is_same_track(gconstpointer a, gconstpointer b)
{
    return memcmp(a, b, G_STRUCT_OFFSET(Track, thread)) == 0;
}

static void
run_clear(gpointer run)
{
    vlog_source_unref(((Run *)run)->source);
}

void
vlog_trace_begin(VlogExporter *exporter)
{
    exporter->tracks = g_hash_table_new_full(hash_track, is_same_track, g_free, NULL);
    exporter->processes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    exporter->runs = g_array_new(FALSE, FALSE, sizeof(Run));
    g_array_set_clear_func(exporter->runs, run_clear);
    exporter->doctor = vlog_doctor_new();
    vlog_json_open(&exporter->json, NULL, '{');
    vlog_json_text(&exporter->json, "displayTimeUnit", "ms");
    vlog_json_open(&exporter->json, "traceEvents", '[');
}

void
vlog_trace_clear(VlogExporter *exporter)
{
    g_clear_pointer(&exporter->tracks, g_hash_table_unref);
    g_clear_pointer(&exporter->processes, g_hash_table_unref);
    g_clear_pointer(&exporter->runs, g_array_unref);
    g_clear_pointer(&exporter->doctor, vlog_doctor_free);
}

static void
open_event(VlogExporter *exporter, const char *phase, const char *name, gint64 thread,
           gint64 time_us)
{
    VlogJson *json = &exporter->json;

    vlog_json_open_inline(json, NULL, '{');
    vlog_json_text(json, "ph", phase);
    vlog_json_text(json, "name", name);
    vlog_json_number(json, "pid", exporter->process);
    vlog_json_number(json, "tid", thread + 1); /* viewers take 0 for the kernel's idle task */
    vlog_json_number(json, "ts", time_us);
}

static void
write_label(VlogExporter *exporter, const char *what, gint64 thread, const char *label)
{
    open_event(exporter, "M", what, thread, 0);
    vlog_json_open(&exporter->json, "args", '{');
    vlog_json_text(&exporter->json, "name", label);
    vlog_json_close(&exporter->json, '}');
    vlog_json_close(&exporter->json, '}');
}

/* The runs of several JVMs in one input alternate, and each keeps its process. */
static void
enter_run(VlogExporter *exporter, const VlogEvent *event)
{
    GString *name = g_string_assign(exporter->scratch, event->source->title);

    exporter->has_process = TRUE;
    if (exporter->base.run > 1)
        g_string_append_printf(name, ", run %" G_GINT64_FORMAT, exporter->base.run);
    exporter->process = event->source->stream != NULL
                            ? GPOINTER_TO_INT(g_hash_table_lookup(exporter->processes, name->str))
                            : 0;
    if (exporter->process != 0)
        return;
    exporter->process = ++exporter->n_processes;
    g_hash_table_insert(exporter->processes, g_strdup(name->str),
                        GINT_TO_POINTER(exporter->process));
    write_label(exporter, "process_name", UNKNOWN_THREAD, name->str);

    Run run = {vlog_source_ref(event->source), exporter->process,
               vlog_event_number(event, VLOG_FIELD_TIME_US)};
    g_array_append_val(exporter->runs, run);
}

/* JDK 8 logs addresses as thread ids, which viewers cannot take. */
static Track *
find_track(VlogExporter *exporter, const VlogEvent *attempt)
{
    gint64 thread = vlog_event_number(attempt, VLOG_FIELD_THREAD);
    Track wanted = {thread, exporter->process,
                    thread < 0 ? UNKNOWN_THREAD
                    : thread < MAX_THREAD && thread != UNKNOWN_THREAD
                        ? thread
                        : MAX_THREAD + 1 + g_hash_table_size(exporter->tracks),
                    0};
    Track *track = g_hash_table_lookup(exporter->tracks, &wanted);

    if (track == NULL) {
        track = g_memdup2(&wanted, sizeof wanted);
        g_hash_table_add(exporter->tracks, track);
        const char *compiler = vlog_vm_find_compiler(
            vlog_vm_of(attempt->source), vlog_event_text(attempt, VLOG_FIELD_LEVEL), NULL);

        g_string_printf(exporter->scratch, "%s thread",
                        compiler != NULL && thread >= 0 ? compiler : "Compile");
        if (thread >= 0)
            g_string_append_printf(exporter->scratch, " %" G_GINT64_FORMAT, thread);
        /* HotSpot makes the wrappers of native methods on no compiler thread. */
        if (thread >= 0 || !vlog_event_is(attempt, VLOG_FLAG_JNI))
            write_label(exporter, "thread_name", track->thread, exporter->scratch->str);
    }
    return track;
}

static void
write_attempt(VlogExporter *exporter, const VlogEvent *attempt)
{
    static const VlogField shown[] = {
        VLOG_FIELD_LINE,       VLOG_FIELD_LEVEL,          VLOG_FIELD_REASON,
        VLOG_FIELD_FAILURE,    VLOG_FIELD_FAILURE_DETAIL, VLOG_FIELD_BYTECODE_BYTES,
        VLOG_FIELD_CODE_BYTES, VLOG_FIELD_QUEUE_TIME_US,  VLOG_FIELD_SCRATCH_USED_BYTES,
    };
    VlogJson *json = &exporter->json;
    Track *track = find_track(exporter, attempt);
    gint64 duration_us = vlog_event_number(attempt, VLOG_FIELD_DURATION_US);
    /* The log's clock is coarser than its durations, and a track's slices must not overlap. */
    gint64 start_us = vlog_max(vlog_event_start_us(attempt), track->busy_until_us);
    const char *level = vlog_level_row(attempt);

    track->busy_until_us = vlog_known_or(vlog_sum(start_us, duration_us), start_us);
    open_event(exporter, vlog_known(duration_us) ? "X" : "i",
               vlog_event_text(attempt, VLOG_FIELD_METHOD), track->thread, start_us);
    if (vlog_known(duration_us))
        vlog_json_number(json, "dur", duration_us);
    vlog_json_text(json, "cat", attempt->kind == VLOG_EVENT_COMPILE_END ? level : "failed");
    vlog_json_open(json, "args", '{');
    if (!vlog_known(vlog_event_start_us(attempt)))
        vlog_json_text(json, "start", "unknown");
    for (gsize i = 0; i < G_N_ELEMENTS(shown); i++) {
        const VlogFieldInfo *field = &vlog_fields[shown[i]];
        if (vlog_event_has(attempt, shown[i]))
            vlog_json_value(json, field->name, attempt->values[shown[i]],
                            field->type == VLOG_FIELD_TYPE_TEXT ? VLOG_TYPE_TEXT : VLOG_TYPE_ID);
    }
    vlog_json_close(json, '}');
    vlog_json_close(json, '}');
}

/* A counter holds its value until the next, so only changes are written. */
static void
write_counters(VlogExporter *exporter, const VlogEvent *event, gint64 time_us)
{
    static const struct {
        VlogField field;
        const char *title;
    } counters[VLOG_TRACE_COUNTERS] = {
        {VLOG_FIELD_QUEUE_SIZE, "Compile queue"},
        {VLOG_FIELD_JVM_CPU_PERCENT, "JVM CPU"},
        {VLOG_FIELD_FREE_MEMORY_BYTES, "Free memory"},
        {VLOG_FIELD_SCRATCH_RESERVED_BYTES, "Scratch memory"},
    };

    for (gsize i = 0; i < VLOG_TRACE_COUNTERS; i++) {
        gint64 value = vlog_event_number(event, counters[i].field);
        if (!vlog_known(value) || value == exporter->counters[i])
            continue;
        exporter->counters[i] = value;
        open_event(exporter, "C", counters[i].title, UNKNOWN_THREAD, time_us);
        vlog_json_open(&exporter->json, "args", '{');
        vlog_json_number(&exporter->json, vlog_fields[counters[i].field].name, value);
        vlog_json_close(&exporter->json, '}');
        vlog_json_close(&exporter->json, '}');
    }
}

static void
write_trap(VlogExporter *exporter, const VlogEvent *trap, gint64 time_us)
{
    VlogJson *json = &exporter->json;
    Track track = {G_MAXINT64, exporter->process, TRAP_THREAD, 0};
    const char *method = vlog_event_text(trap, VLOG_FIELD_METHOD);

    if (!g_hash_table_contains(exporter->tracks, &track)) {
        g_hash_table_add(exporter->tracks, g_memdup2(&track, sizeof track));
        write_label(exporter, "thread_name", TRAP_THREAD, "Traps");
    }
    open_event(exporter, "i", method != NULL ? method : "trap", TRAP_THREAD, time_us);
    vlog_json_text(json, "cat", "trap");
    vlog_json_open(json, "args", '{');
    vlog_json_text(json, "reason", vlog_event_text(trap, VLOG_FIELD_REASON));
    vlog_json_text(json, "trap_method", vlog_event_text(trap, VLOG_FIELD_TRAP_METHOD));
    vlog_json_number(json, "bci", vlog_event_number(trap, VLOG_FIELD_BCI));
    vlog_json_close(json, '}');
    vlog_json_close(json, '}');
}

void
vlog_trace_add(VlogExporter *exporter, const VlogEvent *event)
{
    gint64 time_us = vlog_event_number(event, VLOG_FIELD_TIME_US);
    const char *milestone = vlog_event_milestone(event);

    if (exporter->doctor != NULL)
        vlog_doctor_add(exporter->doctor, event);
    if (VLOG_BIT(event->kind) & VLOG_INLINING_KINDS)
        return;
    if (!exporter->has_process) {
        enter_run(exporter, event);
        for (gsize i = 0; i < VLOG_TRACE_COUNTERS; i++)
            exporter->counters[i] = VLOG_UNKNOWN;
    }
    if (vlog_event_is_attempt(event))
        write_attempt(exporter, event);
    if (!vlog_known(time_us))
        return;

    Run *latest = &g_array_index(exporter->runs, Run, exporter->runs->len - 1);
    if (latest->process == exporter->process)
        latest->first_us = vlog_known_or(latest->first_us, time_us);
    write_counters(exporter, event, time_us);
    if (event->kind == VLOG_EVENT_TRAP)
        write_trap(exporter, event, time_us);
    if (milestone != NULL) {
        open_event(exporter, "i", milestone, UNKNOWN_THREAD, time_us);
        vlog_json_text(&exporter->json, "s", "p");
        vlog_json_close(&exporter->json, '}');
    }
}

/* The process of the finding's log that had last begun by then; 0 if the log has none. */
static gint64
find_process(const VlogExporter *exporter, guint row, gint64 time_us)
{
    const VlogTable *findings = exporter->doctor->findings;
    gint64 process = 0;

    for (guint i = 0; i < exporter->runs->len; i++) {
        const Run *run = &g_array_index(exporter->runs, Run, i);

        if (g_str_equal(run->source->path, vlog_table_get_string(findings, row, "path")) &&
            g_strcmp0(run->source->stream, vlog_table_get_string(findings, row, "stream")) == 0 &&
            (process == 0 || (vlog_known(run->first_us) && run->first_us <= time_us)))
            process = run->process;
    }
    return process;
}

/* As an asynchronous slice, which gets a track of its own. */
static void
write_finding(VlogExporter *exporter, guint row)
{
    static const char *const shown[] = {"severity", "message", "advice"};
    const VlogTable *findings = exporter->doctor->findings;
    VlogSpan whole = g_array_index(exporter->doctor->details, VlogFindingDetail, row).whole;
    VlogJson *json = &exporter->json;

    exporter->process = find_process(exporter, row, whole.from_us);
    for (int is_end = FALSE; is_end <= TRUE; is_end++) {
        open_event(exporter, is_end ? "e" : "b", vlog_table_get_string(findings, row, "id"),
                   UNKNOWN_THREAD, vlog_known_or(is_end ? whole.to_us : whole.from_us, 0));
        vlog_json_text(json, "cat", "finding");
        vlog_json_open(json, "id2", '{');
        vlog_json_text(json, "local", AS_ID(row + 1));
        vlog_json_close(json, '}');
        vlog_json_open(json, "args", '{');
        if (!is_end && !vlog_known(whole.from_us))
            vlog_json_text(json, "start", "unknown");
        for (gsize i = 0; !is_end && i < G_N_ELEMENTS(shown); i++)
            vlog_json_text(json, shown[i], vlog_table_get_string(findings, row, shown[i]));
        vlog_json_close(json, '}');
        vlog_json_close(json, '}');
    }
}

void
vlog_trace_end(VlogExporter *exporter)
{
    guint n_findings =
        exporter->doctor != NULL ? vlog_doctor_count(exporter->doctor, VLOG_SEVERITY_INFO) : 0;

    for (guint row = 0; row < n_findings; row++)
        write_finding(exporter, row);
    vlog_json_close(&exporter->json, ']');
    vlog_json_close(&exporter->json, '}');
}
