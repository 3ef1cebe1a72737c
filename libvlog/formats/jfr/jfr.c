/* Java Flight Recorder's files: a row of chunks, of which one at a time is held whole. */
#include "formats/jfr/recording-private.h"

#define MAX_CHUNK_BYTES (256 * VLOG_MIB)
#define READ_BYTES (256 * VLOG_KIB)
#define SIZE_OFFSET 8
#define METADATA_OFFSET 24
#define START_OFFSET 32
#define STATE_OFFSET 64
#define FLAGS_OFFSET 67

typedef struct {
    VlogProducer base;
    JfrRecording recording;
    GByteArray *bytes; /* of the chunk that is being read or put out */
    gint64 offset;     /* of that chunk */
    guint next_record;
    gboolean is_loaded;
    gboolean follows_unfinished;
    GHashTable *starts; /* two dumps of one recording have chunks in common */
    guint n_chunks;
    guint n_corrupt;
    char *flaw; /* the first */
} Jfr;

static gboolean
bid(const guint8 *bytes, gsize length)
{
    return length >= 4 && memcmp(bytes, "FLR", 4) == 0;
}

static void
init(VlogProducer *producer)
{
    Jfr *jfr = (Jfr *)producer;

    producer->source->has_no_lines = TRUE;
    vlog_jfr_recording_init(&jfr->recording, producer->source, &producer->wants);
    jfr->bytes = g_byte_array_new();
    jfr->starts = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
}

static void
clear(VlogProducer *producer)
{
    Jfr *jfr = (Jfr *)producer;

    vlog_jfr_recording_clear(&jfr->recording);
    g_byte_array_unref(jfr->bytes);
    g_hash_table_unref(jfr->starts);
    g_free(jfr->flaw);
}

static void
note_flaw(Jfr *jfr, const char *what)
{
    if (jfr->n_corrupt++ == 0)
        jfr->flaw = g_strdup_printf("the chunk at byte %" G_GINT64_FORMAT " %s", jfr->offset, what);
}

/* The buffer grows as bytes come, and not by what the header claims. Returns what a read does, or 1
 * once it has that many. */
static gssize
fill(Jfr *jfr, gsize size, GError **error)
{
    while (jfr->bytes->len < size) {
        guint had = jfr->bytes->len;
        gsize asked = CLAMP(size - had, VLOG_STREAM_MIN_READ, READ_BYTES);
        char *room = (char *)g_byte_array_set_size(jfr->bytes, had + asked)->data + had;
        gssize length = vlog_stream_read(jfr->base.stream, room, asked, error);

        if (length > (gssize)(size - had))
            vlog_stream_unread(jfr->base.stream, room + (size - had), length - (size - had));
        g_byte_array_set_size(jfr->bytes, had + CLAMP(length, 0, (gssize)(size - had)));
        if (length <= 0)
            return length;
    }
    return 1;
}

/* Why nothing can be read from this header on; NULL if it is sound. */
static const char *
check_header(const guint8 *header)
{
    gint64 size = jfr_read_header(header, SIZE_OFFSET);

    if (!bid(header, JFR_HEADER_BYTES))
        return "is none: other data begins there";
    if (header[4] != 0 || header[5] != 2)
        return header[5] < 2 ? "is in the format of Oracle's JDK 7 and 8, which is not read"
                             : "is in a later format than 2, which is not read";
    if (jfr_read_header(header, METADATA_OFFSET) == 0)
        return "was still being written, and has nothing to read yet";
    if (!(header[FLAGS_OFFSET] & 1))
        return "has integers that are not compressed, which are not read";
    if (size > (gint64)MAX_CHUNK_BYTES)
        return "claims more than the limit of 256 MiB";
    return size < JFR_HEADER_BYTES ? "has an impossible size" : NULL;
}

static void
finish(Jfr *jfr, VlogBatch *batch)
{
    VlogSource *source = jfr->base.source;

    batch->is_last = TRUE;
    vlog_jfr_recording_end(&jfr->recording);
    if (batch->error != NULL || jfr->flaw == NULL)
        return;
    if (jfr->n_chunks == 0) {
        g_set_error(&batch->error, VLOG_ERROR, VLOG_ERROR_CORRUPT,
                    "this JFR recording has no whole chunk: %s", jfr->flaw);
        return;
    }
    source->damaged += jfr->n_corrupt > 0;
    vlog_source_add_remark(source, "%s, so %s left out", jfr->flaw,
                           jfr->n_corrupt > 1 ? "it and later ones are" : "that part is");
}

/* Returns FALSE if there is no further chunk, for now. */
static gboolean
load_chunk(Jfr *jfr, VlogBatch *batch)
{
    gssize status = fill(jfr, JFR_HEADER_BYTES, &batch->error);
    const char *flaw = status > 0 ? check_header(jfr->bytes->data) : NULL;

    if (status > 0 && flaw == NULL)
        status = fill(jfr, jfr_read_header(jfr->bytes->data, SIZE_OFFSET), &batch->error);
    batch->is_idle = status == VLOG_STREAM_IDLE;
    if (batch->is_idle)
        return FALSE;
    if (status <= 0 || flaw != NULL) {
        /* A JVM writes ahead of the size that it has put in the header. */
        if (jfr->bytes->len > 0 &&
            !(jfr->follows_unfinished && !bid(jfr->bytes->data, jfr->bytes->len)))
            note_flaw(jfr, flaw != NULL ? flaw : "is cut short");
        finish(jfr, batch);
        return FALSE;
    }

    gint64 start_ns = jfr_read_header(jfr->bytes->data, START_OFFSET);

    jfr->follows_unfinished = jfr->bytes->data[STATE_OFFSET] != 0;
    jfr->is_loaded = TRUE;
    jfr->next_record = jfr->recording.records->len;
    if (g_hash_table_contains(jfr->starts, &start_ns))
        return TRUE;
    jfr->next_record = 0;
    if (vlog_jfr_recording_load(&jfr->recording, jfr->bytes->data, jfr->bytes->len,
                                &batch->error)) {
        g_hash_table_add(jfr->starts, g_memdup2(&start_ns, sizeof start_ns));
        jfr->n_chunks++;
    } else {
        note_flaw(jfr, "is corrupt");
    }
    return batch->error == NULL;
}

static void
produce(VlogProducer *producer, VlogBatch *batch)
{
    Jfr *jfr = (Jfr *)producer;
    JfrRecording *recording = &jfr->recording;

    if (!jfr->is_loaded && !load_chunk(jfr, batch))
        return;

    gboolean was_sound = !recording->chunk.is_corrupt;

    while (jfr->next_record < recording->records->len && !vlog_batch_is_full(batch))
        vlog_jfr_put_events(recording, jfr->next_record++, batch);
    if (was_sound && recording->chunk.is_corrupt)
        note_flaw(jfr, "is corrupt in part");
    producer->source->lines = recording->n_records;
    if ((batch->has_more = jfr->next_record < recording->records->len))
        return;
    jfr->offset += jfr->bytes->len;
    g_byte_array_set_size(jfr->bytes, 0);
    jfr->is_loaded = FALSE;
}

const VlogFormatClass vlog_jfr_format = {
    .id = VLOG_FORMAT_JFR,
    .content = VLOG_CONTENT_JIT,
    .vm = &vlog_hotspot_vm,
    .description = "a JFR recording",
    .tools = "vlog-doctor reads it",
    .producer =
        &(const VlogProducerClass){
            .size = sizeof(Jfr), .bid = bid, .init = init, .clear = clear, .produce = produce},
};
