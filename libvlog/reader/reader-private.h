/* The reader knows batches of events, and nothing of what they are made from. */
#pragma once

#include <vlog/vlog-push-reader.h>

#include "core/analysis-private.h"
#include "core/threads-private.h"
#include "formats/format-private.h"

struct VlogOptions {
    gint extra_refs; /* see gobject/boxed.c */
    guint threads;
    gsize chunk_size;
    char *encoding;
    gboolean follow;
    gboolean strict;
    guint64 formats; /* as bits; 0 for all */
    guint64 kinds;   /* likewise */
    VlogWindow window;
    VlogClassPath *class_path;
};

extern const VlogOptions vlog_default_options;

VlogOptions vlog_options_copy(const VlogOptions *options);
void vlog_options_clear(VlogOptions *options);

/* pipeline.c: takes batches through a series of stages, on several threads. */
#define VLOG_BATCHES_PER_THREAD 3

/* Stages take turns at being serial and parallel. The first is serial: it claims the input's shares
 * in order, and marks the last. A batch that `has_more` after the last stage goes back to the
 * third, and keeps its place in the order. Only the caller works until a batch `is_parallel`. */
typedef void (*VlogStage)(gpointer data, VlogBatch *batch);
typedef struct VlogPipeline VlogPipeline;

/* `threads` includes the caller. */
VlogPipeline *vlog_pipeline_new(const VlogProducerClass *producer, const VlogStage *stages,
                                guint n_stages, gpointer data, guint threads);
void vlog_pipeline_free(VlogPipeline *pipeline);
/* For an odd number of stages: runs them on all of the input. */
void vlog_pipeline_run(VlogPipeline *pipeline);
/* For two stages: gives back the previous batch and lends the next. Don't ask past the last. */
VlogBatch *vlog_pipeline_next(VlogPipeline *pipeline);

struct VlogReader {
    gint extra_refs; /* see gobject/boxed.c */
    VlogOptions options;
    VlogStream *stream; /* the topmost decoder */
    VlogStream *lowest;
    VlogSource *source;
    VlogWants wants;        /* what is delivered */
    VlogProducer *producer; /* once the first bytes have come */
    GPtrArray *deliveries;  /* by the source's index */
    guint threads;
    gint has_ended; /* atomic */
    GError *error;
    double progress;

    /* For vlog_next_event(). */
    VlogPipeline *pipeline;
    VlogBatch *batch;
    guint position;      /* in the batch */
    gboolean has_paused; /* the bytes that were pushed are used up */
};

/* Takes the stream, which is NULL if opening it failed. */
VlogReader *vlog_reader_new(VlogStream *stream, const char *name, const VlogOptions *options,
                            GError **error);
/* Before anything is read: narrows what the options ask for. */
void vlog_reader_set_wants(VlogReader *reader, VlogWants wants);
/* Chooses the producer. Returns FALSE if a live stream has paused first, or the input has ended. */
gboolean vlog_reader_start(VlogReader *reader);
/* A batch takes these three steps. The first and the last are in order. */
void vlog_reader_claim(VlogReader *reader, VlogBatch *batch);
void vlog_reader_scan(VlogReader *reader, VlogBatch *batch);
void vlog_reader_produce(VlogReader *reader, VlogBatch *batch);

gboolean vlog_producer_accepts(const VlogProducer *producer, const VlogFormatClass *format);
void vlog_format_refuse(const VlogFormatClass *format, VlogSource *source, GError **error);

/* delivery.c */
void vlog_delivery_free(gpointer delivery);
/* Counts the batch's events, and drops those that were not asked for. */
void vlog_reader_deliver(VlogReader *reader, VlogBatch *batch);
/* At the end of the input: says what was wrong with one of its logs as a whole. */
gboolean vlog_reader_conclude(VlogReader *reader, VlogSource *source, GError **error);

/* text/producer.c: for any input that no other producer bids on. */
extern const VlogProducerClass vlog_text_producer;

struct VlogFeed {
    const VlogOptions *options;
    GPtrArray *analyses;
    VlogProblemFunc problem;
    VlogProgressFunc progress;
    gpointer user_data;
    VlogTickFunc tick;
    gpointer tick_data;
    VlogSource *live_source; /* during a tick */
};

/* What a set of analyses asks for between them. */
VlogWants vlog_analyses_want(const GPtrArray *analyses);

/* For one log: an empty one like each, or the analysis itself if it cannot be merged. */
GPtrArray *vlog_analyses_new_parts(const GPtrArray *analyses);

typedef struct VlogPushedBytes VlogPushedBytes;

struct VlogPushReader {
    VlogReader *reader;
    VlogPushedBytes *stream; /* which the reader owns */
    gint extra_refs;         /* see gobject/boxed.c */
};
