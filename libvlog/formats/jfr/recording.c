/* Picks the records of use out of a chunk, and learns whose they are and what was recorded. */
#include "formats/jfr/recording-private.h"

#include "core/name-table-private.h"

#define CHECKPOINT 1

static const struct {
    const char *name;
    JfrRole role;
} roles[] = {
    {"jdk.JVMInformation", ROLE_JVM},
    {"jdk.ActiveSetting", ROLE_SETTING},
    {"jdk.BooleanFlag", ROLE_FLAG},
    {"jdk.IntFlag", ROLE_FLAG},
    {"jdk.LongFlag", ROLE_FLAG},
    {"jdk.UnsignedIntFlag", ROLE_FLAG},
    {"jdk.UnsignedLongFlag", ROLE_FLAG},
    {"jdk.Compilation", ROLE_COMPILATION},
    {"jdk.CompilationFailure", ROLE_FAILURE},
    {"jdk.CompilerInlining", ROLE_INLINING},
    {"jdk.Deoptimization", ROLE_DEOPTIMIZATION},
    {"jdk.CompilerStatistics", ROLE_STATISTICS},
    {"jdk.CompilerQueueUtilization", ROLE_QUEUE},
    {"jdk.CodeCacheFull", ROLE_CACHE_FULL},
    {"jdk.CodeCacheStatistics", ROLE_CACHE_STATISTICS},
    {"jdk.ExecutionSample", ROLE_SAMPLE},
    {"jdk.DataLoss", ROLE_DATA_LOSS},
};

/* What the chunk's ActiveSetting events say of a role. */
typedef struct {
    gboolean is_on;
    gboolean was_off;
    gint64 threshold_us;
} Setting;

static void
begin_run(JfrRecording *recording, gint64 start_ms, gint64 pid)
{
    gint64 start_ns = start_ms > 0 && start_ms < G_MAXINT64 / 1000000 ? start_ms * 1000000
                                                                      : recording->chunk.start_ns;

    recording->run_number++;
    recording->run = (JfrRun){
        .start_ms = start_ms,
        .pid = pid,
        .names = g_hash_table_new_full(vlog_hash_name, g_str_equal, g_free, g_free),
        .bodies = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .headers = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
        .origin_ns = start_ns - MIN(recording->latest_us, VLOG_MAX_TIME_US / 4) * 1000,
    };
}

static void
end_run(JfrRecording *recording)
{
    JfrRun *run = &recording->run;

    if (run->names == NULL)
        return;
    vlog_source_show(recording->source, recording->run_number, run->shows & ~run->lacks);
    recording->source->is_partial |= (run->lacks & VLOG_SHOWS_COMPILES) != 0;
    g_clear_pointer(&run->names, g_hash_table_unref);
    g_hash_table_unref(run->bodies);
    g_hash_table_unref(run->headers);
}

void
vlog_jfr_recording_init(JfrRecording *recording, VlogSource *source, const VlogWants *wants)
{
    *recording = (JfrRecording){
        .source = source,
        .wants = wants,
        .counters = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, g_free),
        .records = g_array_new(FALSE, FALSE, sizeof(JfrRecord)),
        .methods = g_hash_table_new(NULL, NULL),
        .calls = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref),
    };
}

void
vlog_jfr_recording_clear(JfrRecording *recording)
{
    end_run(recording);
    vlog_jfr_chunk_clear(&recording->chunk);
    g_hash_table_unref(recording->counters);
    g_array_unref(recording->records);
    g_hash_table_unref(recording->methods);
    g_hash_table_unref(recording->calls);
}

static void
give_role(G_GNUC_UNUSED gpointer id, gpointer data, G_GNUC_UNUSED gpointer unused)
{
    JfrType *type = data;

    for (gsize i = 0; i < G_N_ELEMENTS(roles) && type->role == ROLE_NONE; i++)
        type->role = g_str_equal(type->name, roles[i].name) ? (int)roles[i].role : ROLE_NONE;
}

static gboolean
is_wanted(const JfrRecording *recording, JfrRole role)
{
    return role == ROLE_SAMPLE     ? vlog_wants_kind(recording->wants, VLOG_EVENT_SAMPLE)
           : role == ROLE_INLINING ? (recording->wants->kinds & VLOG_CALL_KINDS) != 0
                                   : role != ROLE_NONE;
}

static void
list_records(JfrRecording *recording, gboolean *has_role)
{
    JfrChunk *chunk = &recording->chunk;
    JfrCursor records = {chunk->bytes + JFR_HEADER_BYTES, chunk->bytes + chunk->size, FALSE},
              fields;

    for (guint64 type_id; jfr_next_record(chunk, &records, &type_id, &fields);) {
        JfrRecord record = {
            0,
            ++recording->n_records,
            {type_id > CHECKPOINT ? jfr_find_type(chunk, type_id) : NULL, fields.at}};
        JfrRole role = record.value.type != NULL ? (JfrRole)record.value.type->role : ROLE_NONE;

        has_role[role] = TRUE;
        if (type_id == CHECKPOINT)
            vlog_jfr_add_checkpoint(chunk, fields);
        if (!is_wanted(recording, role))
            continue;

        guint64 ticks = (guint64)vlog_jfr_number(chunk, record.value, "startTime") -
                        (guint64)chunk->start_ticks;

        if (role == ROLE_COMPILATION)
            ticks += (guint64)MAX(vlog_jfr_number(chunk, record.value, "duration"), 0);
        record.ns = vlog_jfr_ticks_to_ns(chunk, (gint64)ticks);
        g_array_append_val(recording->records, record);
    }
}

/* "1000 ms" */
static gint64
read_threshold_us(const char *text)
{
    static const struct {
        const char *name;
        double us;
    } units[] = {{"ns", 1e-3}, {"us", 1},    {"ms", 1e3},   {"s", 1e6},
                 {"m", 6e7},   {"h", 3.6e9}, {"d", 8.64e10}};
    char *unit;
    double amount = (double)MIN(g_ascii_strtoull(text, &unit, 10), G_MAXINT32);

    for (gsize i = 0; i < G_N_ELEMENTS(units) && unit != text; i++) {
        if (g_str_equal(unit + strspn(unit, " "), units[i].name))
            return amount > 0 ? (gint64)CLAMP(amount * units[i].us, 1, 1e15) : 0;
    }
    return g_str_equal(text, "0") ? 0 : VLOG_MAX_TIME_US;
}

static void
add_setting(JfrChunk *chunk, JfrValue event, Setting *settings)
{
    const JfrType *type = jfr_find_type(chunk, (guint64)vlog_jfr_number(chunk, event, "id"));

    if (type == NULL || type->role == ROLE_NONE)
        return;

    const char *name = vlog_jfr_text(chunk, event, "name"),
               *value = vlog_jfr_text(chunk, event, "value");
    Setting *setting = &settings[type->role];

    if (g_strcmp0(name, "enabled") == 0) {
        setting->is_on |= g_strcmp0(value, "true") == 0;
        setting->was_off |= g_strcmp0(value, "true") != 0;
    } else if (g_strcmp0(name, "threshold") == 0 && value != NULL) {
        setting->threshold_us = MAX(setting->threshold_us, read_threshold_us(value));
    }
}

static void
note_shown(JfrRecording *recording, const Setting *settings, const gboolean *has_role)
{
    const Setting *compiles = &settings[ROLE_COMPILATION];
    JfrRun *run = &recording->run;
    gboolean has_compiles = compiles->is_on && !compiles->was_off;
    VlogShows shows =
        (has_compiles && compiles->threshold_us == 0 && !has_role[ROLE_DATA_LOSS]
             ? VLOG_SHOWS_COMPILES | VLOG_SHOWS_FAILURES
             : 0) |
        (has_compiles && compiles->threshold_us <= VLOG_US_PER_S ? VLOG_SHOWS_TIMES : 0);

    /* A chunk that is still being written may not have its settings yet. */
    if (has_role[ROLE_SETTING] || run->shows == 0)
        run->lacks |= ~shows & (VLOG_SHOWS_COMPILES | VLOG_SHOWS_FAILURES | VLOG_SHOWS_TIMES);
    run->shows |= shows | (settings[ROLE_DEOPTIMIZATION].is_on || has_role[ROLE_DEOPTIMIZATION]
                               ? VLOG_SHOWS_TRAPS
                               : 0);
    recording->threshold_us =
        MAX(recording->threshold_us, has_compiles ? compiles->threshold_us : 0);
    recording->has_compiles |= has_role[ROLE_COMPILATION];
    recording->has_lost_data |= has_role[ROLE_DATA_LOSS];
}

static gboolean
identify_jvm(JfrRecording *recording, JfrValue event, GError **error)
{
    JfrChunk *chunk = &recording->chunk;
    gint64 start_ms = vlog_jfr_number(chunk, event, "jvmStartTime"),
           pid = vlog_jfr_number(chunk, event, "pid");
    const char *name = vlog_jfr_text(chunk, event, "jvmName");

    if (name != NULL && strstr(name, "OpenJ9") != NULL) {
        g_set_error(error, VLOG_ERROR, VLOG_ERROR_WRONG_FORMAT,
                    "OpenJ9's recordings have no events of its JIT; run it with '%s'",
                    vlog_openj9_vm.times_option);
        return FALSE;
    }
    if (recording->run.names == NULL ||
        (event.type != NULL &&
         (start_ms != recording->run.start_ms || pid != recording->run.pid))) {
        end_run(recording);
        begin_run(recording, start_ms, pid);
    }
    return TRUE;
}

static int
earliest_first(gconstpointer a, gconstpointer b)
{
    return VLOG_COMPARE(((const JfrRecord *)a)->ns, ((const JfrRecord *)b)->ns);
}

gboolean
vlog_jfr_recording_load(JfrRecording *recording, const guint8 *bytes, gsize size, GError **error)
{
    JfrChunk *chunk = &recording->chunk;
    Setting settings[N_ROLES] = {0};
    gboolean has_role[N_ROLES] = {0};
    JfrValue jvm = {0};

    g_array_set_size(recording->records, 0);
    g_hash_table_remove_all(recording->methods);
    g_hash_table_remove_all(recording->calls);
    if (!vlog_jfr_chunk_open(chunk, bytes, size))
        return FALSE;
    g_hash_table_foreach(chunk->types, give_role, NULL);
    list_records(recording, has_role);
    for (guint i = 0; i < recording->records->len; i++) {
        JfrValue event = g_array_index(recording->records, JfrRecord, i).value;

        if (event.type->role == ROLE_SETTING)
            add_setting(chunk, event, settings);
        else if (event.type->role == ROLE_JVM)
            jvm = event;
    }
    if (chunk->is_corrupt || !identify_jvm(recording, jvm, error)) {
        g_array_set_size(recording->records, 0);
        return FALSE;
    }
    note_shown(recording, settings, has_role);
    g_array_sort(recording->records, earliest_first);
    return TRUE;
}

void
vlog_jfr_recording_end(JfrRecording *recording)
{
    VlogSource *source = recording->source;
    GHashTableIter jvms;

    end_run(recording);
    g_hash_table_iter_init(&jvms, recording->counters);
    for (VlogCounters *counters; g_hash_table_iter_next(&jvms, NULL, (gpointer *)&counters);)
        vlog_counters_add(&source->since_start, *counters);
    source->threshold_us = recording->threshold_us;
    if (source->is_partial && recording->has_compiles)
        vlog_source_add_remark(source,
                               "it has only some of the compiles, as JFR by default "
                               "records just the slow ones; lists of compiles are incomplete");
    if (recording->has_lost_data)
        vlog_source_add_remark(source, "the JVM dropped events while it recorded");
}
