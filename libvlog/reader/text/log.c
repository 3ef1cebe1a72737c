#include "reader/text/text-private.h"

/* If no format has won this far past the first bid, the best so far does. */
#define MAX_BIDDING_BYTES ((gsize)256 * 1024)
/* Other output can be most of a log, so only its start is checked for a second format. */
#define FOREIGN_LINES_CHECKED 1000

VlogTextLog *
vlog_text_log_new(const VlogProducer *producer, VlogBids *bids, VlogSource *source)
{
    VlogTextLog log = {
        .producer = producer,
        .bids = bids,
        .source = source,
        .name = g_strdup(""),
        .run = 1,
        .lines = g_string_new(NULL),
        .line_numbers = g_array_new(FALSE, FALSE, sizeof(gint64)),
    };

    return g_memdup2(&log, sizeof log);
}

void
vlog_text_log_free(gpointer data)
{
    VlogTextLog *log = data;

    if (log->linker != NULL)
        log->format->linker_free(log->linker);
    g_string_free(log->lines, TRUE);
    g_array_unref(log->line_numbers);
    g_free(log->name);
    g_free(log);
}

void
vlog_text_log_end_bidding(VlogTextLog *log)
{
    VlogBidding *bidding = &log->bidding;
    int best = vlog_bidding_find_best(bidding, log->producer, TRUE);
    int refused = vlog_bidding_find_best(bidding, log->producer, FALSE);

    if (log->format != NULL || best < 0)
        return;
    /* One stray line does not outweigh a whole log in a format that is not accepted. */
    if (bidding->totals[best] == 1 && refused >= 0 &&
        bidding->totals[refused] == VLOG_WINNING_BID) {
        for (; best >= 0; best = vlog_bidding_find_best(bidding, log->producer, TRUE))
            bidding->totals[best] = 0;
        log->foreign_bytes = log->lines->len;
        return;
    }
    log->format = vlog_formats[best];
    log->foreign_bytes += bidding->offsets[best];
}

void
vlog_text_log_add_line(VlogTextLog *log, const char *text, gsize length, gboolean has_newline,
                       gint64 number, gboolean may_bid)
{
    gsize offset = log->lines->len - log->foreign_bytes;

    g_string_append_len(log->lines, text, (gssize)length);
    if (has_newline)
        g_string_append_c(log->lines, '\n');
    /* One envelope can hold several lines. */
    g_array_append_val(log->line_numbers, number);
    for (const char *p = text; (p = memchr(p, '\n', text + length - p)) != NULL; p++)
        g_array_append_val(log->line_numbers, number);
    if (log->format != NULL)
        return;
    if (may_bid && vlog_bids_take(log->bids, text, length, has_newline, !log->has_seen_text)) {
        vlog_bidding_add(&log->bidding, log->bids, offset);
        log->has_bids = TRUE;
    }

    for (gsize i = 0; i < length && !log->has_seen_text; i++)
        log->has_seen_text = !g_ascii_isspace(text[i]);

    int best = vlog_bidding_find_best(&log->bidding, log->producer, TRUE);
    if (best < 0)
        log->foreign_bytes = log->lines->len;
    else if (log->bidding.totals[best] == VLOG_WINNING_BID || offset > MAX_BIDDING_BYTES)
        vlog_text_log_end_bidding(log);
}

gboolean
vlog_text_log_has_lines(const VlogTextLog *log)
{
    return log->foreign_bytes > 0 || (log->format != NULL && log->lines->len > 0);
}

void
vlog_text_log_take_lines(VlogTextLog *log, VlogLineBatch *batch)
{
    gsize length = log->foreign_bytes > 0 ? log->foreign_bytes : log->lines->len;

    log->is_scanning_foreign = log->foreign_bytes > 0;
    log->foreign_bytes = 0;
    vlog_chunk_set(&batch->chunk, log->lines->str, length);
    g_string_erase(log->lines, 0, (gssize)length);
    batch->line_numbers = (const gint64 *)(gpointer)log->line_numbers->data;
}

/* The XML declaration does not identify the format, and must not count as an unrecognized line. */
static gboolean
scan_foreign_line(VlogLine *line, G_GNUC_UNUSED VlogEvent *event)
{
    for (const VlogFormatClass *const *format = vlog_formats; *format != NULL; format++) {
        if ((*format)->declaration != NULL && g_str_has_suffix(line->start, (*format)->declaration))
            return FALSE;
    }
    return TRUE;
}

static void
scan_more(const VlogFormatClass *format, VlogLineBatch *batch)
{
    vlog_arena_reset(&batch->strings);
    batch->n_linked = 0;
    if (format == NULL)
        vlog_batch_scan_lines(batch, scan_foreign_line);
    else
        format->scan(batch);
}

static const VlogFormatClass *
format_of(const VlogTextLog *log, const VlogLineBatch *batch)
{
    return batch->line_numbers != NULL && log->is_scanning_foreign ? NULL : log->format;
}

static gint64
find_binary_line(const VlogChunk *chunk)
{
    const char *line = vlog_find_binary_line(chunk->data, chunk->length);
    gint64 number = line != NULL;

    for (const char *at = chunk->data; line != NULL && at < line; at++)
        number += *at == '\n';
    return number;
}

void
vlog_text_log_scan(const VlogTextLog *log, VlogLineBatch *batch)
{
    if (batch->capacity < batch->base.limit) {
        batch->capacity = batch->base.limit;
        g_free(batch->events);
        batch->events = g_new0(VlogEvent, batch->capacity);
    }
    batch->binary_line =
        vlog_chunk_get_index(&batch->chunk)->is_plain ? 0 : find_binary_line(&batch->chunk);
    vlog_splitter_init(&batch->splitter, &batch->chunk, &log->producer->wants, &batch->strings);
    scan_more(format_of(log, batch), batch);
}

/* A log of a few lines can be outbid by stray ones, and a file can hold two formats. */
static void
check_foreign_line(VlogTextLog *log, const VlogEvent *event)
{
    int other = 0;

    log->foreign_lines_checked++;
    vlog_bids_take(log->bids, event->line_text, strlen(event->line_text), TRUE, FALSE);
    while (vlog_formats[other] != NULL &&
           (log->bids->amounts[other] == 0 || vlog_formats[other] == log->format))
        other++;
    if (vlog_formats[other] == NULL)
        return;
    log->source->is_mixed |= ++log->lines_of_other_formats >= VLOG_WINNING_BID;
    if (log->lines_of_other_formats == 1)
        vlog_source_add_remark(log->source,
                               "line %" G_GINT64_FORMAT
                               " looks like %s, but is not used: the other lines make this %s",
                               vlog_event_number(event, VLOG_FIELD_LINE),
                               vlog_formats[other]->description, log->format->description);
}

static void
note_stray_bytes(VlogTextLog *log, VlogLineBatch *batch)
{
    if (batch->binary_line > 0 && !log->has_binary_line)
        vlog_source_add_remark(
            log->source,
            "line %" G_GINT64_FORMAT " has zero bytes: binary or compressed "
            "data, or another encoding, is not read; the plain lines around it are",
            batch->line_numbers != NULL ? batch->line_numbers[batch->binary_line - 1]
                                        : batch->lines_before + batch->binary_line);
    if (batch->has_json)
        vlog_source_add_remark(
            log->source,
            "lines inside JSON follow plain ones, and may be misread; read the two parts apart");
    log->has_binary_line |= batch->binary_line > 0;
    log->source->is_mixed |= batch->binary_line > 0 || batch->has_json;
    batch->has_json = FALSE;
}

static void
link_scanned(VlogTextLog *log, VlogLineBatch *batch)
{
    VlogBatch *base = &batch->base;

    if (format_of(log, batch) == NULL) {
        for (VlogEvent *event; (event = vlog_batch_take(batch)) != NULL;) {
            vlog_event_set_number(event, VLOG_FIELD_RUN, 1);
            vlog_batch_put(base, event);
        }
    } else {
        if (log->linker == NULL) {
            vlog_format_describe(log->format, log->source);
            log->linker = log->format->linker_new(log->source, &log->producer->wants);
        }
        log->format->link(log->linker, batch);
    }
    if (base->n_out > 0)
        log->run = base->out[base->n_out - 1]->values[VLOG_FIELD_RUN].number;
}

gboolean
vlog_text_log_link(VlogTextLog *log, VlogLineBatch *batch)
{
    if (batch->n_linked == batch->n_events && !batch->has_backlog)
        scan_more(format_of(log, batch), batch);

    guint first = batch->n_linked;
    link_scanned(log, batch);
    for (guint i = first; i < batch->n_linked && log->linker != NULL &&
                          log->foreign_lines_checked < FOREIGN_LINES_CHECKED;
         i++) {
        if (G_UNLIKELY(batch->events[i].kind == VLOG_EVENT_UNRECOGNIZED))
            check_foreign_line(log, &batch->events[i]);
    }
    if (batch->n_linked < batch->n_events || vlog_splitter_has_more(&batch->splitter) ||
        batch->has_backlog)
        return FALSE;
    note_stray_bytes(log, batch);
    log->source->lines += batch->splitter.count;
    if (batch->line_numbers != NULL)
        g_array_remove_range(log->line_numbers, 0,
                             MIN(batch->splitter.count, log->line_numbers->len));
    return TRUE;
}

void
vlog_text_log_restart(VlogTextLog *log, VlogLineBatch *batch)
{
    VlogEvent event = {.line_text = ""};

    vlog_event_set_damaged(&event, "the file was truncated; reading it again from its start");
    vlog_event_set_number(&event, VLOG_FIELD_LINE, 1);
    vlog_event_set_number(&event, VLOG_FIELD_RUN, log->run);
    vlog_batch_put_copy(&batch->base, &event);
    if (log->linker != NULL && log->format->restart != NULL)
        log->format->restart(log->linker);
}
