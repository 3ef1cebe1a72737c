#include "formats/counters/counters-private.h"

#include "vms/hotspot-private.h"

#define HEADER_BYTES 32
#define ENTRY_BYTES 20
/* The JVM cuts a text here, perhaps in the middle of an option. */
#define MAX_TEXT_BYTES 1024

typedef struct {
    const guint8 *bytes;
    gboolean is_little_endian;
    GHashTable *entries; /* the offset of each, by name */
} File;

static gboolean
bid(const guint8 *bytes, gsize length)
{
    return length >= 4 && memcmp(bytes, "\xCA\xFE\xC0\xC0", 4) == 0;
}

static guint64
read_number(const File *file, gsize offset, int size)
{
    guint64 number = 0;

    for (int i = 0; i < size; i++)
        number = number << 8 | file->bytes[offset + (file->is_little_endian ? size - 1 - i : i)];
    return number;
}

static gboolean
index_entries(File *file, gsize size)
{
    gsize at = read_number(file, 24, 4);

    for (guint64 left = read_number(file, 28, 4); left > 0; left--) {
        if (at > size - ENTRY_BYTES)
            return FALSE;

        guint64 length = read_number(file, at, 4), name = read_number(file, at + 4, 4);
        guint64 data_bytes = file->bytes[at + 12] == 'J' ? 8 : read_number(file, at + 8, 4);

        if (length < ENTRY_BYTES || length > size - at || name >= length ||
            read_number(file, at + 16, 4) + data_bytes > length ||
            memchr(file->bytes + at + name, '\0', length - name) == NULL)
            return FALSE;
        g_hash_table_insert(file->entries, (gpointer)(file->bytes + at + name),
                            GSIZE_TO_POINTER(at));
        at += length;
    }
    return TRUE;
}

static gint64
find_number(const File *file, const char *name)
{
    gsize at = GPOINTER_TO_SIZE(g_hash_table_lookup(file->entries, name));
    gint64 number = at != 0 && file->bytes[at + 12] == 'J'
                        ? (gint64)read_number(file, at + read_number(file, at + 16, 4), 8)
                        : -1;

    return number >= 0 ? number : VLOG_UNKNOWN;
}

static gint64
find_time_us(const File *file, const char *name)
{
    gint64 ticks = find_number(file, name), frequency = find_number(file, "sun.os.hrt.frequency");
    long double us =
        frequency > 0 ? (long double)ticks * VLOG_US_PER_S / (long double)frequency : -1;

    return us >= 0 && us <= VLOG_MAX_TIME_US ? (gint64)us : VLOG_UNKNOWN;
}

static char *
find_text(const File *file, const char *name)
{
    gsize at = GPOINTER_TO_SIZE(g_hash_table_lookup(file->entries, name));

    return at != 0 && file->bytes[at + 12] == 'B'
               ? g_strndup((const char *)file->bytes + at + read_number(file, at + 16, 4),
                           read_number(file, at + 8, 4))
               : NULL;
}

gboolean
vlog_perf_data_parse(VlogPerfData *data, const guint8 *bytes, gsize size)
{
    g_autoptr(GHashTable) entries = g_hash_table_new(g_str_hash, g_str_equal);
    File file = {bytes, size >= HEADER_BYTES && bytes[4] == 1, entries};

    *data = (VlogPerfData){VLOG_NO_COUNTERS, VLOG_UNKNOWN, FALSE, FALSE, NULL, NULL};
    if (size < HEADER_BYTES || !bid(bytes, size) || bytes[5] != 2 || !index_entries(&file, size))
        return FALSE;

    g_autofree char *arguments = find_text(&file, "java.rt.vmArgs");
    g_autofree char *capabilities = find_text(&file, "sun.rt.jvmCapabilities");

    if (arguments != NULL && strlen(arguments) >= MAX_TEXT_BYTES - 1 &&
        strchr(arguments, ' ') != NULL)
        *strrchr(arguments, ' ') = '\0';
    *data = (VlogPerfData){
        .counters = {find_number(&file, "sun.ci.totalCompiles"),
                     find_number(&file, "sun.ci.totalBailouts"),
                     find_time_us(&file, "java.ci.totalTime")},
        .uptime_us = find_time_us(&file, "sun.os.hrt.ticks"),
        .has_started = bytes[7] == 1,
        .allows_attach = capabilities != NULL && *capabilities == '1',
        .version = find_text(&file, "java.property.java.version"),
        .options = arguments != NULL ? vlog_hotspot_select_options(arguments) : NULL,
    };
    return TRUE;
}

void
vlog_perf_data_clear(VlogPerfData *data)
{
    g_clear_pointer(&data->version, g_free);
    g_clear_pointer(&data->options, g_free);
}

guint
vlog_perf_data_describe(const VlogPerfData *data, VlogEvent events[3])
{
    const char *headers[][2] = {{"jvm_level", data->version}, {"jvm_options", data->options}};
    guint n = 0;

    for (gsize i = 0; i < G_N_ELEMENTS(headers); i++) {
        if (headers[i][1] == NULL)
            continue;
        events[n] = (VlogEvent){.kind = VLOG_EVENT_HEADER, .line_text = ""};
        vlog_event_set_text(&events[n], VLOG_FIELD_NAME, headers[i][0]);
        vlog_event_set_text(&events[n++], VLOG_FIELD_TEXT, headers[i][1]);
    }
    events[n] = (VlogEvent){.kind = VLOG_EVENT_COUNTERS, .line_text = ""};
    vlog_counters_describe(data->counters, &events[n]);
    vlog_event_set_known(&events[n], VLOG_FIELD_TIME_US, data->uptime_us);
    return n + 1;
}

typedef struct {
    VlogProducer base;
    GByteArray *bytes;
} Counters;

static void
init(VlogProducer *producer)
{
    producer->source->has_no_lines = TRUE;
    ((Counters *)producer)->bytes = g_byte_array_new();
}

static void
clear(VlogProducer *producer)
{
    g_byte_array_unref(((Counters *)producer)->bytes);
}

static void
produce(VlogProducer *producer, VlogBatch *batch)
{
    GByteArray *bytes = ((Counters *)producer)->bytes;
    char piece[4 * VLOG_KIB];
    gssize length = vlog_stream_read(producer->stream, piece, sizeof piece, &batch->error);
    VlogPerfData data;
    VlogEvent events[3];

    g_byte_array_append(bytes, (const guint8 *)piece, MAX(length, 0));
    batch->is_idle = length == VLOG_STREAM_IDLE;
    batch->is_last = length == VLOG_STREAM_END || bytes->len > VLOG_MAX_PERF_DATA_BYTES;
    if (!batch->is_last)
        return;
    if (!vlog_perf_data_parse(&data, bytes->data, bytes->len) || length > 0)
        g_set_error(&batch->error, VLOG_ERROR, VLOG_ERROR_CORRUPT,
                    "this hsperfdata file is cut short, corrupt, or larger than 2 MiB");
    for (guint i = 0, n = batch->error == NULL ? vlog_perf_data_describe(&data, events) : 0; i < n;
         i++) {
        vlog_event_set_number(&events[i], VLOG_FIELD_RUN, 1);
        vlog_batch_put_copy(batch, &events[i]);
    }
    producer->source->since_start = data.counters;
    vlog_perf_data_clear(&data);
}

const VlogFormatClass vlog_counters_format = {
    .id = VLOG_FORMAT_HOTSPOT_COUNTERS,
    .content = VLOG_CONTENT_JIT,
    .vm = &vlog_hotspot_vm,
    .description = "a HotSpot JVM's hsperfdata file",
    .tools = "vlog-doctor reads it",
    .producer =
        &(const VlogProducerClass){
            .size = sizeof(Counters), .bid = bid, .init = init, .clear = clear, .produce = produce},
};
