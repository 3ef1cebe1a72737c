/* What the reader needs from a format. A format knows nothing of files or threads. */
#pragma once

#include "formats/line-batch-private.h"
#include "vms/vm-private.h"

/* Threads read the clock before they take the log's lock, so it can seem to step back a little. */
#define VLOG_CLOCK_JITTER_US VLOG_US_PER_S
/* Some 300 years. Keeping times below it keeps arithmetic on them from overflowing. */
#define VLOG_MAX_SECONDS G_GINT64_CONSTANT(10000000000)
#define VLOG_MAX_TIME_US (VLOG_MAX_SECONDS * VLOG_US_PER_S)

/* A format whose bids add up to this has won. */
#define VLOG_WINNING_BID 16

typedef struct {
    VlogFormat id;
    VlogContent content; /* 0 for a format that is recognized only to be refused by name */
    const VlogVm *vm;    /* whose JIT wrote it */
    const char *description;
    const char *tools;        /* what to do with it, for a user whose tool cannot read it */
    const char *clock_advice; /* how to get times into a log that has none; may be NULL */
    gboolean has_phases;

    /* A format that is not made of lines has this, and none of the rest. */
    const VlogProducerClass *producer;

    const char *declaration; /* a first line that other files have too; may be NULL */
    const char *first_words; /* of a record, if they would pass for a pod and a container */
    /* Bids on a line near the start of the input: 0 if it is foreign, 1 if it is the format's, and
     * more if it could be nothing else. `scratch` is a reset event. */
    guint (*bid)(VlogLine *line, VlogEvent *scratch);
    /* Fills the batch's events from its chunk alone, on any thread, until one of the two ends. */
    void (*scan)(VlogLineBatch *batch);

    /* The rest runs in file order, and holds all state that crosses lines. What it puts out must
     * not depend on where a batch ends. */
    gpointer (*linker_new)(VlogSource *source, const VlogWants *wants);
    void (*linker_free)(gpointer linker);
    /* Takes the scanned events, and puts out complete ones, each with its RUN. They need not be the
     * same ones, nor in the same order. It may stop early if the batch is full. */
    void (*link)(gpointer linker, VlogLineBatch *batch);
    /* The input has ended: puts out what was held back, and adds remarks to the source. Returns
     * FALSE if the batch filled up first. */
    gboolean (*finish)(gpointer linker, VlogLineBatch *batch);
    /* Optional, and called four times a second in a followed input: puts out what has waited long
     * enough. Returns as `finish` does. */
    gboolean (*tick)(gpointer linker, VlogLineBatch *batch);
    /* Optional: the input was truncated and begins again. */
    void (*restart)(gpointer linker);
} VlogFormatClass;

/* Ends with NULL. */
extern const VlogFormatClass *const vlog_formats[];

#define VLOG_MAX_FORMATS 16

static inline void
vlog_format_describe(const VlogFormatClass *format, VlogSource *source)
{
    source->format = format->id;
    source->content = format->content;
    source->vm = format->vm;
}
