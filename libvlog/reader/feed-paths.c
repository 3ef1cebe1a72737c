/* Feeds many logs, side by side. Each goes into analyses of its own, which are merged in order. */
#include <pthread.h>

#include "input/inputs-private.h"
#include "reader/reader-private.h"

#define FILES_NAMED 3
/* How far to search a file for a log line, before it is read into an analysis that cannot discard
 * events. */
#define FIRST_PROBE_BYTES ((gsize)4096)
#define LAST_PROBE_BYTES ((gsize)16 * 1024 * 1024)

typedef struct {
    char *name;
    gboolean is_passed_over;
    GPtrArray *analyses; /* its own; empty if it was not opened */
    GStrv warnings;
    GError *error;
} Result;

typedef struct Job Job;

typedef struct {
    Job *job;
    VlogInput *input;
    GQueue results; /* that wait for their turn */
    gboolean is_done;
} Task;

struct Job {
    VlogFeed *feed;
    VlogOptions options;
    gboolean can_merge;
    Task *tasks;
    guint n_tasks;
    gint next; /* atomic */

    pthread_mutex_t lock; /* for the callbacks, and all that follows */
    guint n_merged;
    guint n_read;
    guint n_passed_over;
    GString *passed_over; /* the first few names */
    /* Of the path whose results are being merged. */
    gboolean root_has_log;
    char *root_cause; /* why its first file is none */
};

static void
show_progress(double fraction, gpointer data)
{
    const Task *task = data;
    Job *job = task->job;

    pthread_mutex_lock(&job->lock);
    if (task == &job->tasks[job->n_merged])
        job->feed->progress(fraction < 0 ? fraction : (job->n_merged + fraction) / job->n_tasks,
                            job->feed->user_data);
    pthread_mutex_unlock(&job->lock);
}

/* Of a pipe, whose end may be far off. */
static void
warn_at_once(const GError *problem, gboolean is_error, gpointer task)
{
    Job *job = ((Task *)task)->job;

    pthread_mutex_lock(&job->lock);
    job->feed->problem(problem, is_error, job->feed->user_data);
    pthread_mutex_unlock(&job->lock);
}

static gboolean
means_no_log(const GError *error)
{
    return g_error_matches(error, VLOG_ERROR, VLOG_ERROR_UNKNOWN_FORMAT) ||
           g_error_matches(error, VLOG_ERROR, VLOG_ERROR_WRONG_FORMAT);
}

static gboolean
begins_a_log(const Job *job, const char *name, const char *start, gsize length, GError **error)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(start, length);
    VlogOptions options = job->options;

    options.threads = 1;
    options.kinds = 0;
    options.window = vlog_default_options.window;

    g_autoptr(VlogReader) reader = vlog_open_bytes(bytes, name, &options, error);
    if (reader == NULL)
        return FALSE;
    vlog_reader_set_wants(reader, vlog_analyses_want(job->feed->analyses));
    while (reader->source->content == VLOG_CONTENT_UNKNOWN &&
           vlog_next_event(reader, error) != NULL)
        continue;
    return reader->source->content != VLOG_CONTENT_UNKNOWN;
}

/* An exporter writes as it reads, and must not write the lines of a file that is no log. */
static gboolean
probe(const Job *job, const char *name, VlogStream **stream, GError **error)
{
    gboolean is_archive;
    gsize size = FIRST_PROBE_BYTES;

    while (vlog_stream_decompress(stream, &is_archive, error)) {
        g_autoptr(GError) cause = NULL;
        const char *start;
        gssize length = vlog_stream_peek(*stream, size, &start, error);

        if (length < 0)
            break;
        if (begins_a_log(job, name, start, length, &cause) || !means_no_log(cause))
            return TRUE;
        if ((gsize)length < size || size == LAST_PROBE_BYTES) {
            g_propagate_error(error, g_steal_pointer(&cause));
            return FALSE;
        }
        size *= 8;
    }
    g_prefix_error(error, "%s: ", name);
    return FALSE;
}

GPtrArray *
vlog_analyses_new_parts(const GPtrArray *analyses)
{
    GPtrArray *parts = g_ptr_array_new();

    for (guint i = 0; i < analyses->len; i++) {
        VlogAnalysis *whole = analyses->pdata[i];

        g_ptr_array_add(parts, whole->class->merge != NULL ? whole->class->new_like(whole) : whole);
    }
    return parts;
}

/* Takes the stream. */
static void
read_log(Task *task, const VlogInput *input, VlogStream *stream, Result *result)
{
    Job *job = task->job;
    const GPtrArray *analyses = job->feed->analyses;
    VlogFeed feed = {.options = &job->options,
                     .analyses = result->analyses,
                     .progress = job->feed->progress != NULL ? show_progress : NULL,
                     .user_data = task};

    if (!input->is_named && !job->can_merge && !probe(job, input->name, &stream, &result->error)) {
        vlog_stream_free(stream);
        return;
    }

    g_autoptr(VlogReader) reader =
        vlog_reader_new(stream, input->name, &job->options, &result->error);
    if (reader == NULL)
        return;
    if (input->is_named && reader->source->is_live && job->feed->problem != NULL)
        feed.problem = warn_at_once;
    if (input->warning != NULL)
        vlog_source_add_remark(reader->source, "%s", input->warning);
    pthread_mutex_lock(&job->lock);
    g_ptr_array_extend_and_steal(result->analyses, vlog_analyses_new_parts(analyses));
    pthread_mutex_unlock(&job->lock);
    if ((vlog_feed_read(&feed, reader, &result->error) ||
         reader->source->content != VLOG_CONTENT_UNKNOWN) &&
        feed.problem == NULL)
        result->warnings = vlog_source_list_warnings(reader->source);
}

static void
report(const Job *job, const GError *problem, gboolean is_error)
{
    for (guint i = 0; i < job->feed->analyses->len; i++)
        vlog_analysis_note_problem(job->feed->analyses->pdata[i], problem->message);
    if (job->feed->problem != NULL)
        job->feed->problem(problem, is_error, job->feed->user_data);
}

static void
pass_over(Job *job, const Result *result)
{
    if (job->n_passed_over++ < FILES_NAMED)
        g_string_append_printf(job->passed_over, "%s%s", job->n_passed_over > 1 ? ", " : "",
                               result->name);
    if (job->root_cause == NULL)
        job->root_cause = g_strdup(result->error->message);
}

static void
merge_result(Job *job, Result *result)
{
    for (guint i = 0; i < result->analyses->len; i++) {
        VlogAnalysis *part = result->analyses->pdata[i];

        if (part->class->merge != NULL && result->error == NULL)
            vlog_analysis_merge(job->feed->analyses->pdata[i], part);
        else if (part->class->merge != NULL)
            part->class->free(part);
    }
    for (GStrv warning = result->warnings; warning != NULL && *warning != NULL; warning++)
        report(job, &(GError){VLOG_ERROR, VLOG_ERROR_CORRUPT, *warning}, FALSE);
    if (result->error != NULL && result->is_passed_over)
        pass_over(job, result);
    else if (result->error != NULL)
        report(job, result->error, TRUE);
    job->root_has_log |= !result->is_passed_over;
    job->n_read += result->error == NULL;
    g_ptr_array_unref(result->analyses);
    g_strfreev(result->warnings);
    g_clear_error(&result->error);
    g_free(result->name);
    g_free(result);
}

/* A folder or an archive that was named is a bad file if it holds no log. */
static void
end_root(Job *job, const char *root)
{
    if (!job->root_has_log) {
        g_autoptr(GError) error =
            g_error_new(VLOG_ERROR, VLOG_ERROR_UNKNOWN_FORMAT, "%s: no file in it is a log; %s",
                        root, job->root_cause);
        report(job, error, TRUE);
    }
    job->root_has_log = FALSE;
    g_clear_pointer(&job->root_cause, g_free);
}

/* Call it with the lock held. */
static void
merge_what_is_due(Job *job)
{
    for (; job->n_merged < job->n_tasks; job->n_merged++) {
        Task *task = &job->tasks[job->n_merged];

        while (!g_queue_is_empty(&task->results))
            merge_result(job, g_queue_pop_head(&task->results));
        if (!task->is_done)
            return;
        if (job->n_merged + 1 == job->n_tasks || task[1].input->root != task->input->root)
            end_root(job, task->input->root);
    }
}

static void
read_stream(const VlogInput *input, VlogStream *stream, gpointer data)
{
    Task *task = data;
    Result *result = g_new0(Result, 1);

    result->name = g_strdup(input->name);
    result->analyses = g_ptr_array_new();
    if (stream != NULL)
        read_log(task, input, stream, result);
    else
        result->error = g_error_copy(input->error);
    result->is_passed_over =
        !input->is_named && result->warnings == NULL && means_no_log(result->error);
    pthread_mutex_lock(&task->job->lock);
    g_queue_push_tail(&task->results, result);
    merge_what_is_due(task->job);
    pthread_mutex_unlock(&task->job->lock);
}

static void *
run_tasks(void *data)
{
    Job *job = data;

    for (guint index; (index = g_atomic_int_add(&job->next, 1)) < job->n_tasks;) {
        Task *task = &job->tasks[index];

        vlog_input_open(task->input, job->options.follow, job->options.encoding, read_stream, task);
        pthread_mutex_lock(&job->lock);
        task->is_done = TRUE;
        merge_what_is_due(job);
        pthread_mutex_unlock(&job->lock);
    }
    return NULL;
}

/* A thread to a log beats several threads on each, if the logs can be shared out evenly. */
static gboolean
is_worth_sharing_out(const Job *job, guint threads)
{
    gint64 total = 0, largest = 0;

    for (guint i = 0; i < job->n_tasks; i++) {
        const VlogInput *input = job->tasks[i].input;

        if (!vlog_input_is_independent(input))
            return FALSE;
        total += input->size;
        largest = MAX(largest, input->size);
    }
    return job->can_merge && job->n_tasks >= threads && largest * threads <= total + total / 4;
}

static void
note_passed_over(const Job *job)
{
    guint count = job->n_passed_over;
    g_autoptr(GError) note =
        g_error_new(VLOG_ERROR, VLOG_ERROR_UNKNOWN_FORMAT, "%s%s: passed over %u %s",
                    job->passed_over->str, count > FILES_NAMED ? ", ..." : "", count,
                    count == 1 ? "file that is not a log" : "files that are not logs");

    if (count > 0 && job->n_read > 0)
        report(job, note, FALSE);
}

guint
vlog_feed_read_paths(VlogFeed *feed, const char *const *paths)
{
    g_return_val_if_fail(feed != NULL && paths != NULL, 0);

    g_autoptr(GPtrArray) inputs = vlog_inputs_list(paths, feed->options->follow);
    g_autoptr(GString) passed_over = g_string_new(NULL);
    g_autofree Task *tasks = g_new0(Task, inputs->len + 1);
    Job job = {.feed = feed,
               .options = *feed->options,
               .can_merge = TRUE,
               .tasks = tasks,
               .n_tasks = inputs->len,
               .passed_over = passed_over};
    guint threads = vlog_choose_threads(feed->options->threads), n_helpers = 0;
    pthread_t helpers[VLOG_MAX_THREADS];

    for (guint i = 0; i < feed->analyses->len; i++)
        job.can_merge &= ((VlogAnalysis *)feed->analyses->pdata[i])->class->merge != NULL;
    for (guint i = 0; i < inputs->len; i++)
        tasks[i] = (Task){.job = &job, .input = inputs->pdata[i]};
    pthread_mutex_init(&job.lock, NULL);
    if (is_worth_sharing_out(&job, threads)) {
        job.options.threads = 1;
        while (n_helpers + 1 < threads &&
               pthread_create(&helpers[n_helpers], NULL, run_tasks, &job) == 0)
            n_helpers++;
    }
    run_tasks(&job);
    while (n_helpers > 0)
        pthread_join(helpers[--n_helpers], NULL);
    pthread_mutex_destroy(&job.lock);
    note_passed_over(&job);
    return job.n_read;
}
