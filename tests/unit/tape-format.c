/* A binary format that exists only for the tests: this file and an entry in the list of formats
 * are all that it has. "TAPE" is followed by records of a tier, a time in milliseconds, and a
 * letter that names the method. */
#include "formats/format-private.h"

#define RECORD_BYTES 3

typedef struct {
    VlogProducer base;
    guint8 record[RECORD_BYTES];
    gsize filled;
    gint64 n_records;
} Tape;

static gboolean
bid(const guint8 *bytes, gsize length)
{
    return length >= 4 && memcmp(bytes, "TAPE", 4) == 0;
}

static void
init(VlogProducer *producer)
{
    char magic[4];

    vlog_stream_read(producer->stream, magic, sizeof magic, NULL);
    vlog_source_show(producer->source, 1, VLOG_SHOWS_COMPILES);
}

static void
put_compile(Tape *tape, VlogBatch *batch)
{
    g_autofree char *level = g_strdup_printf("tier %d", tape->record[0]);
    g_autofree char *method = g_strdup_printf("Tape::%c()V", tape->record[2]);
    VlogEvent event = {.kind = VLOG_EVENT_COMPILE_END, .line_text = ""};

    vlog_event_set_number(&event, VLOG_FIELD_RUN, 1);
    vlog_event_set_number(&event, VLOG_FIELD_LINE, ++tape->n_records);
    vlog_event_set_text(&event, VLOG_FIELD_LEVEL, level);
    vlog_event_set_number(&event, VLOG_FIELD_DURATION_US, tape->record[1] * VLOG_US_PER_MS);
    vlog_event_set_text(&event, VLOG_FIELD_METHOD, method);
    vlog_event_set_number(&event, VLOG_FIELD_METHOD_ID, tape->record[2]);
    vlog_batch_put_copy(batch, &event);
}

static void
produce(VlogProducer *producer, VlogBatch *batch)
{
    Tape *tape = (Tape *)producer;
    char bytes[VLOG_STREAM_MIN_READ];
    gssize length = vlog_stream_read(producer->stream, bytes, sizeof bytes, &batch->error);

    for (gssize i = 0; i < length; i++) {
        tape->record[tape->filled++] = bytes[i];
        if ((tape->filled %= RECORD_BYTES) == 0)
            put_compile(tape, batch);
    }
    batch->is_idle = length == VLOG_STREAM_IDLE;
    batch->is_last = length == VLOG_STREAM_END;
}

const VlogFormatClass vlog_tape_format = {
    .id = (VlogFormat)63,
    .content = VLOG_CONTENT_JIT,
    .vm = &vlog_hotspot_vm,
    .description = "a tape",
    .tools = "the tests read it",
    .producer =
        &(const VlogProducerClass){
            .size = sizeof(Tape), .bid = bid, .init = init, .produce = produce},
};
