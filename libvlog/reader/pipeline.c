/* A batch stays with the thread that read it through all stages, so that its text and events stay
 * in that core's cache. While its turn at a serial stage has not come, the thread starts on
 * another.
 *
 * These are POSIX locks because ThreadSanitizer cannot see GLib's. */
#include "reader/reader-private.h"

#include <pthread.h>
#include <sched.h>

/* A small file is done before a thread would pay. */
#define BATCHES_BEFORE_THREADS 2
/* Most waits are for one stage of one batch, which is less than it takes to wake a sleeping core.
 */
#define SPIN_US 300
#define REPEATED_STAGE 2
#define MAX_STAGES 5

typedef struct {
    VlogBatch *batch;
    guint64 ticket; /* its place in the input */
    guint stage;    /* the next to run; 0 while the slot is free */
} Slot;

typedef struct {
    VlogPipeline *pipeline;
    pthread_t thread;
    Slot slots[VLOG_BATCHES_PER_THREAD];
} Worker;

struct VlogPipeline {
    const VlogProducerClass *producer;
    const VlogStage *stages;
    guint n_stages;
    gpointer data;
    Worker *workers; /* the first is the caller */
    guint n_workers;
    guint n_started;
    gboolean has_no_more_threads;
    Slot *lent;

    pthread_mutex_t lock;
    pthread_cond_t changed;
    gint changes;              /* atomic */
    guint64 turns[MAX_STAGES]; /* the ticket that each serial stage takes next */
    guint64 n_parallel;        /* batches so far */
    gboolean is_reading;
    gboolean is_exhausted;
    gboolean is_closing;
};

/* All static functions but work_on() are called with the lock held. */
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
vlog_pipeline_new(const VlogProducerClass *producer, const VlogStage *stages, guint n_stages,
                  gpointer data, guint threads)
{
    VlogPipeline *pipeline = g_new0(VlogPipeline, 1);

    pipeline->producer = producer;
    pipeline->stages = stages;
    pipeline->n_stages = n_stages;
    pipeline->data = data;
    pipeline->workers = g_new0(Worker, threads);
    pipeline->n_workers = threads;
    pipeline->n_started = 1;
    for (guint i = 0; i < threads * VLOG_BATCHES_PER_THREAD; i++) {
        Worker *worker = &pipeline->workers[i / VLOG_BATCHES_PER_THREAD];
        VlogBatch *batch = g_malloc0(MAX(producer->batch_size, sizeof *batch));

        worker->pipeline = pipeline;
        worker->slots[i % VLOG_BATCHES_PER_THREAD].batch = batch;
        batch->index = i;
    }
    pthread_mutex_init(&pipeline->lock, NULL);
    pthread_cond_init(&pipeline->changed, NULL);
    return pipeline;
}

static void
free_batch(const VlogPipeline *pipeline, VlogBatch *batch)
{
    if (pipeline->producer->clear_batch != NULL)
        pipeline->producer->clear_batch(batch);
    vlog_arena_clear(&batch->copies);
    vlog_arena_clear(&batch->texts);
    g_clear_error(&batch->error);
    g_free(batch->out);
    g_free(batch);
}

void
vlog_pipeline_free(VlogPipeline *pipeline)
{
    pthread_mutex_lock(&pipeline->lock);
    pipeline->is_closing = TRUE;
    announce_change(pipeline);
    pthread_mutex_unlock(&pipeline->lock);
    for (guint i = 1; i < pipeline->n_started; i++)
        pthread_join(pipeline->workers[i].thread, NULL);
    for (guint i = 0; i < pipeline->n_workers; i++) {
        for (guint k = 0; k < VLOG_BATCHES_PER_THREAD; k++)
            free_batch(pipeline, pipeline->workers[i].slots[k].batch);
    }
    pthread_mutex_destroy(&pipeline->lock);
    pthread_cond_destroy(&pipeline->changed);
    g_free(pipeline->workers);
    g_free(pipeline);
}

static gboolean
has_turn(const VlogPipeline *pipeline, const Slot *slot)
{
    return slot->stage % 2 == 1 || pipeline->turns[slot->stage] == slot->ticket;
}

/* The worker's oldest batch that can go on; or else a free slot, if it can read; or else NULL. */
static Slot *
choose_slot(Worker *worker)
{
    const VlogPipeline *pipeline = worker->pipeline;
    Slot *oldest = NULL, *vacant = NULL;

    for (Slot *slot = worker->slots; slot < worker->slots + VLOG_BATCHES_PER_THREAD; slot++) {
        if (slot->stage == 0 && vacant == NULL)
            vacant = slot;
        else if (slot->stage > 0 && slot->stage < pipeline->n_stages && has_turn(pipeline, slot) &&
                 (oldest == NULL || slot->ticket < oldest->ticket))
            oldest = slot;
    }
    return oldest != NULL || pipeline->is_reading || pipeline->is_exhausted ? oldest : vacant;
}

static void
step_or_wait(Worker *worker)
{
    VlogPipeline *pipeline = worker->pipeline;
    Slot *slot = choose_slot(worker);

    if (slot == NULL) {
        await_change(pipeline);
        return;
    }

    guint stage = slot->stage;
    if (stage == 0) {
        slot->ticket = pipeline->turns[0];
        slot->batch->has_more = FALSE;
        pipeline->is_reading = TRUE;
    }
    pthread_mutex_unlock(&pipeline->lock);
    pipeline->stages[stage](pipeline->data, slot->batch);
    pthread_mutex_lock(&pipeline->lock);
    if (stage == 0) {
        pipeline->is_reading = FALSE;
        pipeline->n_parallel += slot->batch->is_parallel;
        pipeline->is_exhausted = slot->batch->is_last;
    }
    pipeline->turns[stage] += !slot->batch->has_more;
    slot->stage++;
    if (slot->stage == pipeline->n_stages && pipeline->n_stages % 2 == 1)
        slot->stage = slot->batch->has_more ? REPEATED_STAGE : 0;
    announce_change(pipeline);
}

static void *
work_on(void *data)
{
    Worker *worker = data;

    pthread_mutex_lock(&worker->pipeline->lock);
    while (!worker->pipeline->is_closing)
        step_or_wait(worker);
    pthread_mutex_unlock(&worker->pipeline->lock);
    return NULL;
}

/* A thread that cannot be created only costs speed. */
static void
step_as_caller(VlogPipeline *pipeline)
{
    while (pipeline->n_parallel >= BATCHES_BEFORE_THREADS && !pipeline->is_exhausted &&
           pipeline->n_started < pipeline->n_workers && !pipeline->has_no_more_threads) {
        Worker *worker = &pipeline->workers[pipeline->n_started];

        pipeline->has_no_more_threads = pthread_create(&worker->thread, NULL, work_on, worker) != 0;
        pipeline->n_started += !pipeline->has_no_more_threads;
    }
    step_or_wait(pipeline->workers);
}

void
vlog_pipeline_run(VlogPipeline *pipeline)
{
    pthread_mutex_lock(&pipeline->lock);
    while (!pipeline->is_exhausted || pipeline->turns[pipeline->n_stages - 1] < pipeline->turns[0])
        step_as_caller(pipeline);
    pthread_mutex_unlock(&pipeline->lock);
}

static Slot *
find_finished(const VlogPipeline *pipeline)
{
    for (guint i = 0; i < pipeline->n_started * VLOG_BATCHES_PER_THREAD; i++) {
        Slot *slot =
            &pipeline->workers[i / VLOG_BATCHES_PER_THREAD].slots[i % VLOG_BATCHES_PER_THREAD];

        if (slot->stage == pipeline->n_stages && has_turn(pipeline, slot))
            return slot;
    }
    return NULL;
}

VlogBatch *
vlog_pipeline_next(VlogPipeline *pipeline)
{
    pthread_mutex_lock(&pipeline->lock);
    if (pipeline->lent != NULL) {
        pipeline->lent->stage = 0;
        pipeline->turns[pipeline->n_stages]++;
        announce_change(pipeline);
    }
    while ((pipeline->lent = find_finished(pipeline)) == NULL)
        step_as_caller(pipeline);
    pthread_mutex_unlock(&pipeline->lock);
    return pipeline->lent->batch;
}
