/* Every input of lines begins in the router. Once that finds it plain, there is nothing to unwrap
 * or route, so later chunks go whole to the one log, and threads scan them side by side. */
#include "reader/text/text-private.h"

#define DEFAULT_CHUNK_SIZE ((gsize)64 * 1024)
/* An inlining block that crosses the end of a chunk cannot be skipped, so fewer ends are better. */
#define FILTERED_CHUNK_SIZE ((gsize)512 * 1024)
#define TICK_US (250 * VLOG_US_PER_MS)

typedef struct {
    VlogLineBatch lines;
    gboolean is_plain;
    gboolean is_begun;
} Batch;

/* What is done to every log, one after the other, once a chunk's lines are used up. */
typedef enum {
    ROUND_NONE,
    ROUND_TICK,
    ROUND_RESTART,
    ROUND_FINISH,
} Round;

typedef struct {
    VlogProducer base;
    VlogChunker chunker;
    VlogRouter router;
    VlogTextLog *linking; /* the log whose lines are in the batch */
    Round round;
    guint n_visited; /* logs, in the round */
    gint64 tick_us;  /* when the next is due */
} Text;

static void
init(VlogProducer *producer)
{
    Text *text = (Text *)producer;

    vlog_chunker_init(&text->chunker, producer->stream,
                      producer->read_size != 0                  ? producer->read_size
                      : producer->wants.inlining_filter != NULL ? FILTERED_CHUNK_SIZE
                                                                : DEFAULT_CHUNK_SIZE);
    vlog_router_init(&text->router, producer);
    text->tick_us = g_get_monotonic_time() + TICK_US;
}

static void
clear(VlogProducer *producer)
{
    vlog_chunker_clear(&((Text *)producer)->chunker);
    vlog_router_clear(&((Text *)producer)->router);
}

static void
clear_batch(VlogBatch *base)
{
    VlogLineBatch *batch = (VlogLineBatch *)base;

    vlog_chunk_clear(&batch->chunk);
    vlog_arena_clear(&batch->strings);
    g_free(batch->events);
}

static void
claim(VlogProducer *producer, VlogBatch *base)
{
    Text *text = (Text *)producer;
    Batch *batch = (Batch *)base;

    base->is_parallel = batch->is_plain = text->router.is_plain;
    batch->is_begun = FALSE;
    if (batch->is_plain)
        vlog_chunker_read_by_position(&text->chunker);
    vlog_chunker_claim(&text->chunker, &batch->lines.chunk);
    base->is_last = batch->lines.chunk.is_last;
    base->is_idle = batch->lines.chunk.is_idle;
    base->progress = vlog_chunker_get_progress(&text->chunker);
}

static void
scan(VlogProducer *producer, VlogBatch *base)
{
    const Text *text = (Text *)producer;
    VlogLineBatch *batch = (VlogLineBatch *)base;

    vlog_chunker_fill(&text->chunker, &batch->chunk);
    vlog_chunk_strip_colour(&batch->chunk);
    batch->line_numbers = NULL;
    if (((Batch *)base)->is_plain)
        vlog_text_log_scan(text->router.logs->pdata[0], batch);
}

static void
begin_chunk(Text *text, Batch *batch)
{
    VlogChunk *chunk = &batch->lines.chunk;
    gint64 now_us = text->base.source->is_followed ? g_get_monotonic_time() : 0;

    batch->is_begun = TRUE;
    batch->lines.lines_before = text->router.n_lines;
    batch->lines.base.error = g_steal_pointer(&chunk->error);
    text->n_visited = 0;
    text->round = chunk->is_last || batch->lines.base.error != NULL ? ROUND_FINISH
                  : chunk->restarted                                ? ROUND_RESTART
                  : now_us >= text->tick_us                         ? ROUND_TICK
                                                                    : ROUND_NONE;
    if (text->round == ROUND_TICK)
        text->tick_us = now_us + TICK_US;
    if (batch->is_plain)
        text->linking = text->router.logs->pdata[0];
    else
        vlog_router_add(&text->router, chunk);
}

/* The log that has lines to scan, or NULL. */
static VlogTextLog *
find_lines(Text *text)
{
    VlogRouter *router = &text->router;
    VlogTextLog *log = vlog_router_next(router);

    if (log != NULL || text->round == ROUND_NONE || text->n_visited == router->logs->len)
        return log;
    vlog_router_settle(router, text->round != ROUND_TICK);
    if ((log = vlog_router_next(router)) != NULL)
        return log;
    if (text->round != ROUND_TICK)
        vlog_router_flush(router);
    log = router->logs->pdata[text->n_visited];
    if (router->error == NULL && (text->round != ROUND_TICK || log->ticks > 0))
        vlog_text_log_end_bidding(log);
    vlog_router_check_format(router);
    return vlog_text_log_has_lines(log) ? log : NULL;
}

/* Returns FALSE if the batch filled up first. */
static gboolean
visit(VlogTextLog *log, Round round, VlogLineBatch *batch)
{
    batch->base.source = log->source;
    if (round == ROUND_RESTART) {
        vlog_text_log_restart(log, batch);
    } else if (round == ROUND_TICK) {
        log->ticks += log->has_bids;
        return log->linker == NULL || log->format->tick == NULL ||
               log->format->tick(log->linker, batch);
    } else if (log->linker != NULL) {
        if (!log->format->finish(log->linker, batch))
            return FALSE;
        log->format->linker_free(g_steal_pointer(&log->linker));
    }
    return TRUE;
}

/* A JVM whose log is not for this tool is passed over, unless all are. */
static void
check_formats(const Text *text, GError **error)
{
    const GPtrArray *logs = text->router.logs;
    const VlogTextLog *first = logs->pdata[0];
    VlogSource *source = first->source;
    int refused = vlog_bidding_find_best(&first->bidding, &text->base, FALSE);
    gboolean has_format = FALSE;

    for (guint i = 0; i < logs->len; i++)
        has_format |= ((VlogTextLog *)logs->pdata[i])->format != NULL;
    for (guint i = 0; has_format && i < logs->len; i++) {
        const VlogTextLog *log = logs->pdata[i];

        if (log->format == NULL)
            vlog_source_add_remark(log->source,
                                   "this stream is no log for this tool, and was passed over");
    }
    if (has_format)
        return;
    if (refused >= 0)
        vlog_format_refuse(vlog_formats[refused], source, error);
    else if (source->unrecognized + source->damaged == 0)
        g_set_error(error, VLOG_ERROR, VLOG_ERROR_UNKNOWN_FORMAT, "the input is empty");
    else
        g_set_error(error, VLOG_ERROR, VLOG_ERROR_UNKNOWN_FORMAT,
                    "its format is unknown: no line of a JIT log or profile dump was recognized%s",
                    source->damaged > 0 ? ", and lines over 1 MiB are skipped" : "");
}

static void
produce(VlogProducer *producer, VlogBatch *base)
{
    Text *text = (Text *)producer;
    VlogRouter *router = &text->router;
    Batch *batch = (Batch *)base;

    if (!batch->is_begun)
        begin_chunk(text, batch);
    if (text->linking == NULL && (text->linking = find_lines(text)) != NULL) {
        vlog_text_log_take_lines(text->linking, &batch->lines);
        vlog_text_log_scan(text->linking, &batch->lines);
    }
    base->has_more = TRUE;
    if (text->linking != NULL) {
        base->source = text->linking->source;
        if (!vlog_text_log_link(text->linking, &batch->lines))
            return;
        text->linking = NULL;
        router->n_lines += batch->is_plain ? batch->lines.splitter.count : 0;
        base->has_more = !batch->is_plain || text->round != ROUND_NONE;
    } else if (text->round != ROUND_NONE && text->n_visited < router->logs->len) {
        text->n_visited += visit(router->logs->pdata[text->n_visited], text->round, &batch->lines);
    } else {
        base->has_more = FALSE;
        if (text->round == ROUND_RESTART)
            router->n_lines = 0;
        if (base->error == NULL)
            base->error = g_steal_pointer(&router->error);
        if (base->error == NULL && text->round == ROUND_FINISH)
            check_formats(text, &base->error);
    }
}

const VlogProducerClass vlog_text_producer = {
    .size = sizeof(Text),
    .init = init,
    .clear = clear,
    .produce = produce,
    .batch_size = sizeof(Batch),
    .clear_batch = clear_batch,
    .claim = claim,
    .scan = scan,
};
