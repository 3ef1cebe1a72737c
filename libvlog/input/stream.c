/* What all streams share: stacking, and reading ahead. */
#include "input/stream-private.h"

#include <string.h>

#define PEEK_BYTES 512

gpointer
vlog_stream_new(const VlogStreamClass *class, gsize size, VlogStream *below)
{
    VlogStream *stream = g_malloc0(size);

    stream->class = class;
    stream->below = below;
    stream->unread = g_string_new(NULL);
    stream->size = -1;
    stream->seekable_fd = -1;
    return stream;
}

void
vlog_stream_free(VlogStream *stream)
{
    if (stream->class->clear != NULL)
        stream->class->clear(stream);
    g_clear_pointer(&stream->below, vlog_stream_free);
    g_string_free(stream->unread, TRUE);
    g_free(stream->warning);
    g_free(stream);
}

static gssize
read_new(VlogStream *stream, char *buffer, gsize size, GError **error)
{
    if (stream->is_ending && vlog_stream_get_lowest(stream)->size < 0)
        return VLOG_STREAM_END;

    gssize length = stream->class->read(stream, buffer, size, error);
    return stream->is_ending && length == VLOG_STREAM_IDLE ? VLOG_STREAM_END : length;
}

gssize
vlog_stream_read(VlogStream *stream, char *buffer, gsize size, GError **error)
{
    gsize length = MIN(size, stream->unread->len - stream->unread_start);

    if (length == 0)
        return read_new(stream, buffer, size, error);
    memcpy(buffer, stream->unread->str + stream->unread_start, length);
    stream->unread_start += length;
    return (gssize)length;
}

void
vlog_stream_unread(VlogStream *stream, const char *bytes, gsize length)
{
    g_string_erase(stream->unread, 0, (gssize)stream->unread_start);
    g_string_prepend_len(stream->unread, bytes, (gssize)length);
    stream->unread_start = 0;
}

gssize
vlog_stream_peek(VlogStream *stream, gsize size, const char **bytes, GError **error)
{
    GString *unread = stream->unread;

    vlog_stream_unread(stream, "", 0);
    while (unread->len < size) {
        char buffer[PEEK_BYTES];
        gssize length = read_new(stream, buffer, sizeof buffer, error);

        if (length == VLOG_STREAM_END ||
            (length == VLOG_STREAM_IDLE && memchr(unread->str, '\n', unread->len) != NULL))
            break;
        if (length == VLOG_STREAM_RESTARTED)
            g_string_truncate(unread, 0);
        if (length < 0)
            return length;
        g_string_append_len(unread, buffer, length);
    }
    *bytes = unread->str;
    return (gssize)unread->len;
}

VlogStream *
vlog_stream_get_lowest(VlogStream *stream)
{
    while (stream->below != NULL)
        stream = stream->below;
    return stream;
}

void
vlog_stream_warn(VlogStream *stream, const char *format, ...)
{
    va_list args;

    if (stream->warning != NULL)
        return;
    va_start(args, format);
    stream->warning = g_strdup_vprintf(format, args);
    va_end(args);
    stream->has_new_warning = TRUE;
}

const char *
vlog_stream_take_warning(VlogStream *stream)
{
    for (; stream != NULL; stream = stream->below) {
        if (stream->has_new_warning) {
            stream->has_new_warning = FALSE;
            return stream->warning;
        }
    }
    return NULL;
}
