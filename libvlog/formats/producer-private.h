/* What the reader gets its events from: a producer turns an input's bytes into batches of events.
 */
#pragma once

#include "core/arena-private.h"
#include "core/wants-private.h"
#include "input/stream-private.h"

/* Events of one source, in the order that users get them. A producer can extend it. */
typedef struct {
    VlogSource *source;
    VlogEvent **out;
    guint n_out;
    guint out_capacity;
    guint limit;      /* a producer with a backlog of events stops here, and is called again */
    VlogArena copies; /* of events; both are emptied before each call */
    VlogArena texts;
    guint index; /* among the reader's batches */

    gboolean is_parallel; /* the claimed share can be scanned while others are */
    gboolean has_more;    /* the claimed share has further events */
    gboolean is_idle;     /* a live stream has paused */
    gboolean is_last;
    double progress; /* negative if unknown */
    GError *error;   /* ends the input */
} VlogBatch;

void vlog_batch_grow(VlogBatch *batch);

/* Hands on an event that lasts, with its strings, until the batch is next produced into. */
static inline void
vlog_batch_put(VlogBatch *batch, VlogEvent *event)
{
    if (G_UNLIKELY(batch->n_out == batch->out_capacity))
        vlog_batch_grow(batch);
    batch->out[batch->n_out++] = event;
}

/* Hands on an event that is yet to be filled in. */
static inline VlogEvent *
vlog_batch_new_event(VlogBatch *batch)
{
    VlogEvent *event = (gpointer)vlog_arena_take(&batch->copies, sizeof *event);

    event->source = batch->source;
    vlog_batch_put(batch, event);
    return event;
}

/* Hands on a copy of an event, and of its strings. */
void vlog_batch_put_copy(VlogBatch *batch, const VlogEvent *event);

static inline gboolean
vlog_batch_is_full(const VlogBatch *batch)
{
    return batch->n_out >= batch->limit;
}

typedef struct VlogProducer VlogProducer;

/* Only `size`, `bid` and `produce` are required. */
typedef struct {
    gsize size; /* of the whole producer, which starts as zeros */
    /* Whether an input that begins so, once decompressed, is in this format. */
    gboolean (*bid)(const guint8 *bytes, gsize length);
    void (*init)(VlogProducer *producer);
    void (*clear)(VlogProducer *producer);
    /* In order: puts the next events into the batch. Each needs its RUN. Without `claim`, this
     * reads the stream too, and sets `is_idle` and `is_last`. */
    void (*produce)(VlogProducer *producer, VlogBatch *batch);

    /* For a producer that shares its work among threads. */
    gsize batch_size;
    void (*clear_batch)(VlogBatch *batch);
    void (*claim)(VlogProducer *producer, VlogBatch *batch); /* in order: the next share of input */
    void (*scan)(VlogProducer *producer, VlogBatch *batch);  /* on any thread */
} VlogProducerClass;

/* The first member of every producer. The reader fills it in, and owns what it points to. */
struct VlogProducer {
    const VlogProducerClass *class;
    VlogStream *stream;
    VlogSource *source; /* vlog_source_add_jvm() gives further ones */
    VlogWants wants;    /* it may produce more */
    guint64 formats;    /* those that the caller accepts, as bits */
    gsize read_size;    /* 0 leaves it to the producer */
};
