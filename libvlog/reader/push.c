/* A reader of bytes that the caller hands over. Where another would wait for more, it returns. */
#include "reader/reader-private.h"

struct VlogPushedBytes {
    VlogStream base;
    GQueue pieces; /* of GBytes, none empty */
    gsize start;   /* in the first */
    gboolean is_ended;
};

static gssize
read_pushed(VlogStream *stream, char *buffer, gsize size, G_GNUC_UNUSED GError **error)
{
    VlogPushedBytes *pushed = (VlogPushedBytes *)stream;
    gsize piece_length;

    if (g_queue_is_empty(&pushed->pieces))
        return pushed->is_ended ? VLOG_STREAM_END : VLOG_STREAM_IDLE;

    const char *piece = g_bytes_get_data(g_queue_peek_head(&pushed->pieces), &piece_length);
    gsize length = MIN(size, piece_length - pushed->start);
    memcpy(buffer, piece + pushed->start, length);
    stream->offset += (gint64)length;
    pushed->start += length;
    if (pushed->start == piece_length) {
        g_bytes_unref(g_queue_pop_head(&pushed->pieces));
        pushed->start = 0;
    }
    return (gssize)length;
}

static void
clear_pushed(VlogStream *stream)
{
    g_queue_clear_full(&((VlogPushedBytes *)stream)->pieces, (GDestroyNotify)g_bytes_unref);
}

VlogPushReader *
vlog_push_reader_new(const char *name, const VlogOptions *options, GError **error)
{
    static const VlogStreamClass class = {.read = read_pushed, .clear = clear_pushed};

    g_return_val_if_fail(name != NULL, NULL);

    VlogPushedBytes *stream = vlog_stream_new(&class, sizeof *stream, NULL);
    stream->base.is_live = stream->base.is_pushed = TRUE;

    VlogReader *inner = vlog_reader_new(&stream->base, name, options, error);
    if (inner == NULL)
        return NULL;

    VlogPushReader *reader = g_new0(VlogPushReader, 1);
    reader->reader = inner;
    reader->stream = stream;
    return reader;
}

void
vlog_push_reader_free(VlogPushReader *reader)
{
    if (reader == NULL)
        return;
    vlog_close(reader->reader);
    g_free(reader);
}

void
vlog_push_reader_push(VlogPushReader *reader, const void *bytes, gsize length)
{
    g_return_if_fail(reader != NULL && !reader->stream->is_ended);
    g_return_if_fail(bytes != NULL || length == 0);
    if (length == 0)
        return;
    g_queue_push_tail(&reader->stream->pieces, g_bytes_new(bytes, length));
}

void
vlog_push_reader_end(VlogPushReader *reader)
{
    g_return_if_fail(reader != NULL);
    reader->stream->is_ended = TRUE;
}

const VlogEvent *
vlog_push_reader_next_event(VlogPushReader *reader, GError **error)
{
    g_return_val_if_fail(reader != NULL, NULL);

    const VlogEvent *event = vlog_next_event(reader->reader, NULL);
    /* That may have stopped at a pause which came before the latest push. An error is repeated. */
    return event != NULL ? event : vlog_next_event(reader->reader, error);
}

VlogSource *
vlog_push_reader_get_source(const VlogPushReader *reader)
{
    g_return_val_if_fail(reader != NULL, NULL);
    return vlog_reader_get_source(reader->reader);
}
