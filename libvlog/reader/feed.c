/* Feeds one input to a set of analyses, with each thread summing the batches that it has read. */
#include "reader/reader-private.h"

typedef struct {
    VlogFeed *feed;
    VlogReader *reader;
    /* For each of the pipeline's batches, a part of each analysis that sums; made when first used.
     */
    gpointer *parts;
    GStrv warnings; /* of a live log: those that were passed on */
} Reading;

VlogFeed *
vlog_feed_new(const VlogOptions *options)
{
    VlogFeed *feed = g_new0(VlogFeed, 1);

    feed->options = options != NULL ? options : &vlog_default_options;
    feed->analyses = g_ptr_array_new();
    return feed;
}

void
vlog_feed_free(VlogFeed *feed)
{
    if (feed == NULL)
        return;
    g_ptr_array_unref(feed->analyses);
    g_free(feed);
}

void
vlog_feed_add_analysis(VlogFeed *feed, VlogAnalysis *analysis)
{
    g_return_if_fail(feed != NULL && analysis != NULL);
    g_ptr_array_add(feed->analyses, analysis);
}

void
vlog_feed_set_callbacks(VlogFeed *feed, VlogProblemFunc problem, VlogProgressFunc progress,
                        gpointer user_data)
{
    g_return_if_fail(feed != NULL);
    feed->problem = problem;
    feed->progress = progress;
    feed->user_data = user_data;
}

void
vlog_feed_set_tick(VlogFeed *feed, VlogTickFunc tick, gpointer user_data)
{
    g_return_if_fail(feed != NULL);
    feed->tick = tick;
    feed->tick_data = user_data;
}

VlogAnalysis *
vlog_feed_snapshot(VlogFeed *feed, VlogAnalysis *analysis)
{
    g_return_val_if_fail(feed != NULL && feed->live_source != NULL, NULL);
    g_return_val_if_fail(analysis != NULL && analysis->class->snapshot != NULL, NULL);
    return vlog_analysis_snapshot(analysis, feed->live_source);
}

VlogWants
vlog_analyses_want(const GPtrArray *analyses)
{
    VlogWants all = {0};

    for (guint i = 0; i < analyses->len; i++) {
        VlogAnalysis *analysis = analyses->pdata[i];
        VlogWants wants = analysis->class->want(analysis);

        if (wants.kinds & VLOG_CALL_KINDS)
            all.inlining_filter = all.kinds & VLOG_CALL_KINDS ? NULL : wants.inlining_filter;
        all.contents |= wants.contents;
        all.kinds |= wants.kinds;
        all.fields |= wants.fields;
    }
    return all;
}

static void
claim_stage(gpointer reading, VlogBatch *batch)
{
    vlog_reader_claim(((Reading *)reading)->reader, batch);
}

static void
scan_stage(gpointer reading, VlogBatch *batch)
{
    vlog_reader_scan(((Reading *)reading)->reader, batch);
}

static gpointer *
part_of(const Reading *reading, const VlogBatch *batch, guint analysis)
{
    return &reading->parts[batch->index * reading->feed->analyses->len + analysis];
}

/* A batch that is not parallel has no other beside it, so it goes straight into the analyses. */
static void
produce_stage(gpointer data, VlogBatch *batch)
{
    const Reading *reading = data;
    const GPtrArray *analyses = reading->feed->analyses;

    do {
        vlog_reader_produce(reading->reader, batch);
        for (guint i = 0; i < analyses->len; i++) {
            VlogAnalysis *analysis = analyses->pdata[i];

            if (!batch->is_parallel) {
                vlog_analysis_add(analysis, (VlogEvents)batch->out, batch->n_out);
                continue;
            }
            vlog_analysis_add_in_order(analysis, (VlogEvents)batch->out, batch->n_out);
            if (analysis->class->sum != NULL && analysis->is_in_log &&
                *part_of(reading, batch, i) == NULL)
                *part_of(reading, batch, i) = analysis->class->new_like(analysis);
        }
    } while (batch->has_more && !batch->is_parallel);
}

static void
sum_stage(gpointer data, VlogBatch *batch)
{
    const Reading *reading = data;

    for (guint i = 0; i < reading->feed->analyses->len; i++) {
        VlogAnalysis *part = *part_of(reading, batch, i);

        if (part != NULL)
            part->class->sum(part, (VlogEvents)batch->out, batch->n_out);
    }
}

static void
pass_on_warnings(Reading *reading)
{
    const VlogFeed *feed = reading->feed;
    g_auto(GStrv) earlier = reading->warnings;

    reading->warnings = vlog_source_list_warnings(reading->reader->source);
    for (GStrv warning = reading->warnings; feed->problem != NULL && *warning != NULL; warning++) {
        GError problem = {VLOG_ERROR, VLOG_ERROR_CORRUPT, *warning};

        if (earlier == NULL || !g_strv_contains((const char *const *)earlier, *warning))
            feed->problem(&problem, FALSE, feed->user_data);
    }
}

static void
tick(Reading *reading)
{
    VlogFeed *feed = reading->feed;
    VlogReader *reader = reading->reader;

    if (!reader->source->is_live)
        return;
    pass_on_warnings(reading);
    feed->live_source = reader->source;
    if (feed->tick != NULL && !reader->has_ended && !feed->tick(feed->tick_data))
        reader->stream->is_ending = TRUE;
    feed->live_source = NULL;
}

static void
merge_stage(gpointer data, VlogBatch *batch)
{
    Reading *reading = data;
    const VlogFeed *feed = reading->feed;

    for (guint i = 0; i < feed->analyses->len; i++) {
        VlogAnalysis *part = *part_of(reading, batch, i);

        if (part != NULL)
            part->class->take_sums(feed->analyses->pdata[i], part);
    }
    if (feed->progress != NULL && !batch->has_more)
        feed->progress(batch->progress, feed->user_data);
    tick(reading);
}

gboolean
vlog_feed_read(VlogFeed *feed, VlogReader *reader, GError **error)
{
    static const VlogStage stages[] = {claim_stage, scan_stage, produce_stage, sum_stage,
                                       merge_stage};

    g_return_val_if_fail(feed != NULL && reader != NULL, FALSE);
    g_return_val_if_fail(reader->producer == NULL && !reader->has_ended, FALSE);

    guint n_parts = reader->threads * VLOG_BATCHES_PER_THREAD * feed->analyses->len;
    g_autofree gpointer *parts = g_new0(gpointer, n_parts);
    Reading reading = {.feed = feed, .reader = reader, .parts = parts};

    vlog_reader_set_wants(reader, vlog_analyses_want(feed->analyses));
    while (!reader->has_ended && !vlog_reader_start(reader))
        tick(&reading);
    if (reader->producer != NULL) {
        VlogPipeline *pipeline = vlog_pipeline_new(reader->producer->class, stages,
                                                   G_N_ELEMENTS(stages), &reading, reader->threads);

        vlog_pipeline_run(pipeline);
        vlog_pipeline_free(pipeline);
    }
    g_strfreev(reading.warnings);
    for (guint i = 0; i < n_parts; i++) {
        if (parts[i] != NULL)
            ((VlogAnalysis *)parts[i])->class->free(parts[i]);
    }
    for (guint i = 0; i < feed->analyses->len; i++)
        vlog_analysis_end_input(feed->analyses->pdata[i], reader->source);
    if (reader->error != NULL)
        g_propagate_error(error, g_error_copy(reader->error));
    return reader->error == NULL;
}
