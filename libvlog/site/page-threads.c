/* Writes pages side by side. What a page holds does not depend on the thread that gets it. */
#include <pthread.h>

#include "site/pages-private.h"

/* Fewer pages are written before a thread would pay. */
#define PARTS_PER_THREAD 16

typedef struct {
    VlogWritePart write;
    gpointer data;
    guint n_parts;
    guint next; /* atomic */
} Job;

typedef struct {
    Job *job;
    VlogPages pages;
    pthread_t thread;
} Writer;

static void
write_rest(Job *job, VlogPages *pages)
{
    for (guint part; (part = g_atomic_int_add(&job->next, 1)) < job->n_parts;)
        job->write(job->data, pages, part);
}

static void *
run_writer(void *data)
{
    Writer *writer = data;

    write_rest(writer->job, &writer->pages);
    return NULL;
}

/* A thread that cannot be created only costs speed. */
static gboolean
start_writer(Writer *writer, Job *job, const VlogPages *like)
{
    writer->job = job;
    vlog_pages_init(&writer->pages, like->frame.name, NULL, like->top);
    writer->pages.folder = like->folder;
    writer->pages.frame = like->frame;
    writer->pages.window = like->window;
    writer->pages.warnings_page = like->warnings_page;
    if (pthread_create(&writer->thread, NULL, run_writer, writer) == 0)
        return TRUE;
    vlog_pages_clear(&writer->pages);
    return FALSE;
}

void
vlog_pages_write_parts(VlogPages *pages, guint n_parts, VlogWritePart write, gpointer data)
{
    Job job = {write, data, n_parts, 1};
    guint threads = MIN(pages->threads, n_parts / PARTS_PER_THREAD), n_writers = 0;
    g_autofree Writer *writers = g_new(Writer, threads);

    while (n_writers + 1 < threads && start_writer(&writers[n_writers], &job, pages))
        n_writers++;
    write(data, pages, 0);
    write_rest(&job, pages);
    for (guint i = 0; i < n_writers; i++) {
        pthread_join(writers[i].thread, NULL);
        vlog_pages_clear(&writers[i].pages);
    }
}
