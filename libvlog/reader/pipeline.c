/* Any thread with nothing else to do produces the next batch: it takes its turn at the input, then
 * scans what it read while that is still in its cache. The caller is one of them, so two threads
 * keep two cores busy whichever stage is the slowest.
 *
 * These are POSIX locks because ThreadSanitizer cannot see GLib's. */
#include "reader/pipeline-private.h"

#include <pthread.h>
#include <sched.h>

/* One thread scans a few events at a time, so that they are still in its L1 cache when linked. */
#define SERIAL_BATCH_EVENTS 64
#define PARALLEL_BATCH_EVENTS 2048
#define SLOTS_PER_THREAD 3

/* Most waits are for one read or one scan, which is less than it can take to wake a sleeping core.
 */
#define SPIN_US 300

typedef struct {
    VlogBatch batch;
    gboolean ready;
} Slot;

struct VlogPipeline {
    VlogChunker *chunker;
    VlogScanner *scanner;
    Slot *ring;
    guint n_slots;
    guint workers_wanted;
    GArray *workers;

    pthread_mutex_t lock;
    pthread_cond_t changed;
    gint changes;     /* atomic */
    guint64 produced; /* batches begun */
    guint64 consumed; /* batches given back */
    gboolean lent;
    gboolean reading;
    gboolean exhausted; /* or closing */
};

/* Both are called with the lock held. */
static void
announce_change(VlogPipeline *pipeline)
{
    g_atomic_int_inc(&pipeline->changes);
    pthread_cond_broadcast(&pipeline->changed);
}

static void
await_change(VlogPipeline *pipeline)
{
    gint seen = g_atomic_int_get(&pipeline->changes);
    gint64 until_us = g_get_monotonic_time() + SPIN_US;

    pthread_mutex_unlock(&pipeline->lock);
    while (g_atomic_int_get(&pipeline->changes) == seen && g_get_monotonic_time() < until_us)
        sched_yield();
    pthread_mutex_lock(&pipeline->lock);
    if (g_atomic_int_get(&pipeline->changes) == seen)
        pthread_cond_wait(&pipeline->changed, &pipeline->lock);
}

VlogPipeline *
vlog_pipeline_new(VlogChunker *chunker, VlogScanner *scanner, guint threads)
{
    VlogPipeline *pipeline = g_new0(VlogPipeline, 1);

    pipeline->chunker = chunker;
    pipeline->scanner = scanner;
    pipeline->workers_wanted = threads - 1;
    pipeline->workers = g_array_new(FALSE, FALSE, sizeof(pthread_t));
    pipeline->n_slots = threads > 1 ? threads * SLOTS_PER_THREAD : 1;
    pipeline->ring = g_new0(Slot, pipeline->n_slots);
    for (guint i = 0; i < pipeline->n_slots; i++) {
        vlog_batch_init(&pipeline->ring[i].batch,
                        threads > 1 ? PARALLEL_BATCH_EVENTS : SERIAL_BATCH_EVENTS);
        pipeline->ring[i].batch.is_shared = threads > 1;
    }
    pthread_mutex_init(&pipeline->lock, NULL);
    pthread_cond_init(&pipeline->changed, NULL);
    return pipeline;
}

void
vlog_pipeline_free(VlogPipeline *pipeline)
{
    pthread_mutex_lock(&pipeline->lock);
    pipeline->exhausted = TRUE;
    announce_change(pipeline);
    pthread_mutex_unlock(&pipeline->lock);
    for (guint i = 0; i < pipeline->workers->len; i++)
        pthread_join(g_array_index(pipeline->workers, pthread_t, i), NULL);

    for (guint i = 0; i < pipeline->n_slots; i++)
        vlog_batch_clear(&pipeline->ring[i].batch);
    pthread_mutex_destroy(&pipeline->lock);
    pthread_cond_destroy(&pipeline->changed);
    g_array_unref(pipeline->workers);
    g_free(pipeline->ring);
    g_free(pipeline);
}

/* Called with the lock held, which it drops for the work itself. */
static void
produce_or_wait(VlogPipeline *pipeline)
{
    if (pipeline->reading || pipeline->exhausted ||
        pipeline->produced - pipeline->consumed == pipeline->n_slots) {
        await_change(pipeline);
        return;
    }

    Slot *slot = &pipeline->ring[pipeline->produced++ % pipeline->n_slots];
    VlogBatch *batch = &slot->batch;
    pipeline->reading = TRUE;
    pthread_mutex_unlock(&pipeline->lock);

    vlog_chunker_read(pipeline->chunker, &batch->chunk, &batch->error);

    pthread_mutex_lock(&pipeline->lock);
    pipeline->reading = FALSE;
    pipeline->exhausted |= batch->chunk.length == 0;
    announce_change(pipeline);
    pthread_mutex_unlock(&pipeline->lock);

    vlog_batch_rewind(batch);
    vlog_batch_scan(batch, pipeline->scanner);

    pthread_mutex_lock(&pipeline->lock);
    slot->ready = TRUE;
    announce_change(pipeline);
}

static void *
work(void *data)
{
    VlogPipeline *pipeline = data;

    pthread_mutex_lock(&pipeline->lock);
    while (!pipeline->exhausted)
        produce_or_wait(pipeline);
    pthread_mutex_unlock(&pipeline->lock);
    return NULL;
}

/* A thread that cannot be created only costs speed. */
static void
start_workers(VlogPipeline *pipeline)
{
    for (; pipeline->workers_wanted > 0; pipeline->workers_wanted--) {
        pthread_t worker;
        if (pthread_create(&worker, NULL, work, pipeline) == 0)
            g_array_append_val(pipeline->workers, worker);
    }
}

VlogBatch *
vlog_pipeline_next(VlogPipeline *pipeline)
{
    pthread_mutex_lock(&pipeline->lock);
    if (pipeline->lent) {
        pipeline->ring[pipeline->consumed++ % pipeline->n_slots].ready = FALSE;
        announce_change(pipeline);
    }
    /* Until the format is known scanning has state; and a small file is done before it pays. */
    if (pipeline->scanner->format != NULL && pipeline->consumed >= 2)
        start_workers(pipeline);

    Slot *slot = &pipeline->ring[pipeline->consumed % pipeline->n_slots];
    while (!slot->ready)
        produce_or_wait(pipeline);
    pipeline->lent = TRUE;
    pthread_mutex_unlock(&pipeline->lock);
    return &slot->batch;
}
