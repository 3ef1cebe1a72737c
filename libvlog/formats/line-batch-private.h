/* A chunk of lines, and the events that come of it, some at a time. */
#pragma once

#include "formats/producer-private.h"
#include "lines/line-private.h"

typedef struct {
    VlogBatch base;
    VlogChunk chunk;
    VlogSplitter splitter;
    VlogArena strings;

    /* As scanned. An event's LINE counts from the start of its chunk until it is taken. */
    VlogEvent *events;
    guint n_events;
    guint capacity;
    guint n_linked; /* how many of them the linker has taken */
    gint64 lines_before;
    const gint64 *line_numbers; /* in place of that, if the chunk has lines from here and there */
    gboolean has_backlog;       /* set by a linker that took all, and has more to put out */
    gboolean has_json;          /* a record stands inside a JSON object */
    gint64 binary_line;         /* the first in the chunk, from 1; else 0 */
} VlogLineBatch;

/* The next event for the linker, or NULL. */
static inline VlogEvent *
vlog_batch_take(VlogLineBatch *batch)
{
    if (batch->n_linked == batch->n_events)
        return NULL;

    VlogEvent *event = &batch->events[batch->n_linked++];
    gint64 *line = &event->values[VLOG_FIELD_LINE].number;

    event->source = batch->base.source;
    *line = G_UNLIKELY(batch->line_numbers != NULL) ? batch->line_numbers[*line - 1]
                                                    : batch->lines_before + *line;
    return event;
}

/* The scan of every format that is made of lines. `scan_line` fills a reset event from the line
 * alone. It leaves the event unrecognized if the line is foreign, and returns FALSE if the line is
 * the format's but need not become an event. */
static inline __attribute__((always_inline)) void
vlog_batch_scan_lines(VlogLineBatch *batch, gboolean (*scan_line)(VlogLine *, VlogEvent *))
{
    VlogSplitter *splitter = &batch->splitter;
    VlogLine *line = &splitter->line;
    VlogEvent *event = batch->events, *end = event + MIN(batch->capacity, batch->base.limit);

    while (event < end && vlog_splitter_has_more(splitter)) {
        if (!vlog_splitter_next(splitter))
            continue;
        vlog_event_reset(event);
        event->line_text = line->start;
        if (G_UNLIKELY(line->problem != NULL))
            vlog_event_set_damaged(event, line->problem);
        else if (!scan_line(line, event))
            continue;
        if (G_UNLIKELY(*line->start == '{'))
            batch->has_json |= line->start[1] == '"' && line->end[-1] == '}' &&
                               event->kind != VLOG_EVENT_UNRECOGNIZED &&
                               event->kind != VLOG_EVENT_MESSAGE;
        vlog_event_set_number(event++, VLOG_FIELD_LINE, splitter->count);
    }
    batch->n_events = event - batch->events;
}
