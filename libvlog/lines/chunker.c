#include "lines/chunker-private.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

/* Read past a chunk's share of the file, to reach the end of its last line in most cases. */
#define OVERLAP_BYTES 1024

void
vlog_chunk_clear(VlogChunk *chunk)
{
    g_clear_error(&chunk->error);
    vlog_index_clear(&chunk->index);
    g_free(chunk->buffer);
}

/* For a chunk whose data is at the start of its buffer. */
static void
make_room(VlogChunk *chunk, gsize more)
{
    gsize needed = chunk->length + more + VLOG_CHUNK_PADDING;

    if (needed > chunk->capacity) {
        chunk->capacity = needed + needed / 8;
        chunk->buffer = g_realloc(chunk->buffer, chunk->capacity);
    }
    chunk->data = chunk->buffer;
}

void
vlog_chunk_set_length(VlogChunk *chunk, gsize length)
{
    chunk->length = length;
    memset(chunk->data + length, 0, VLOG_CHUNK_PADDING);
    chunk->is_indexed = FALSE;
}

const VlogIndex *
vlog_chunk_get_index(VlogChunk *chunk)
{
    if (!chunk->is_indexed)
        vlog_index_build(&chunk->index, chunk->data, chunk->length, vlog_vectors_choose());
    chunk->is_indexed = TRUE;
    return &chunk->index;
}

void
vlog_chunk_set(VlogChunk *chunk, const char *bytes, gsize length)
{
    chunk->length = 0;
    make_room(chunk, length);
    memcpy(chunk->data, bytes, length);
    vlog_chunk_set_length(chunk, length);
}

void
vlog_chunker_init(VlogChunker *chunker, VlogStream *stream, gsize read_size)
{
    *chunker = (VlogChunker){
        .stream = stream,
        .read_size = MAX(read_size, VLOG_STREAM_MIN_READ),
        .partial_line = g_string_new(NULL),
        .next_offset = -1,
    };
}

void
vlog_chunker_clear(VlogChunker *chunker)
{
    g_string_free(chunker->partial_line, TRUE);
}

void
vlog_chunker_read_by_position(VlogChunker *chunker)
{
    const VlogStream *stream = chunker->stream;

    if (stream->seekable_fd >= 0 && chunker->next_offset < 0 && stream->offset < stream->size &&
        stream->unread_start == stream->unread->len)
        chunker->next_offset = stream->offset - (gint64)chunker->partial_line->len;
}

/* The start of a line is copied in only once its end has come, or a long line that arrives in tiny
 * pieces would take quadratic time. */
static void
read_in_order(VlogChunker *chunker, VlogChunk *chunk)
{
    GString *partial = chunker->partial_line;
    const char *newline = NULL;
    gssize length = 1;

    while (newline == NULL && length > 0) {
        chunk->length = partial->len;
        make_room(chunk, chunker->read_size);

        char *fresh = chunk->data + partial->len;
        length = vlog_stream_read(chunker->stream, fresh, chunker->read_size, &chunk->error);
        if (length > 0 && (newline = memrchr(fresh, '\n', length)) == NULL)
            g_string_append_len(partial, fresh,
                                MIN(length, (gssize)(VLOG_MAX_LINE_BYTES + 1 - partial->len)));
    }
    chunk->is_last = length == VLOG_STREAM_END || length == VLOG_STREAM_ERROR;
    chunk->is_idle = length == VLOG_STREAM_IDLE;
    chunk->restarted = length == VLOG_STREAM_RESTARTED;

    gsize whole = newline != NULL             ? (gsize)(newline + 1 - chunk->data)
                  : length == VLOG_STREAM_END ? partial->len
                                              : 0;
    gsize rest = newline != NULL ? partial->len + length - whole : 0;
    memcpy(chunk->data, partial->str, MIN(partial->len, whole));
    if (!chunk->is_idle)
        g_string_append_len(g_string_truncate(partial, 0), chunk->data + whole, (gssize)rest);
    if (partial->len > VLOG_MAX_LINE_BYTES)
        g_string_truncate(partial, VLOG_MAX_LINE_BYTES + 1);
    vlog_chunk_set_length(chunk, whole);
}

void
vlog_chunker_claim(VlogChunker *chunker, VlogChunk *chunk)
{
    chunk->offset = chunker->next_offset;
    if (chunk->offset < 0) {
        read_in_order(chunker, chunk);
    } else {
        chunker->next_offset += (gint64)chunker->read_size;
        chunk->is_last = chunker->next_offset >= chunker->stream->size;
        chunk->is_idle = chunk->restarted = FALSE;
    }
}

double
vlog_chunker_get_progress(const VlogChunker *chunker)
{
    const VlogStream *lowest = vlog_stream_get_lowest(chunker->stream);
    gint64 offset = MAX(lowest->offset, chunker->next_offset);

    return lowest->size > 0 ? MIN((double)offset / (double)lowest->size, 1) : -1;
}

/* Appends the next `size` bytes of the file, or as many as it has. Returns whether it had all. */
static gboolean
append_from_file(VlogChunk *chunk, int fd, gint64 start, gsize size)
{
    gsize end = chunk->length + size;
    gssize length = 1;

    make_room(chunk, size);
    while (chunk->length < end &&
           (length = pread(fd, chunk->data + chunk->length, end - chunk->length,
                           start + (gint64)chunk->length)) > 0)
        chunk->length += length;
    if (length < 0 && chunk->error == NULL)
        vlog_set_system_error(&chunk->error, errno);
    return chunk->length == end;
}

/* A chunk has the lines that begin in its share of the file. The byte before that share tells
 * whether one begins right at its start. */
void
vlog_chunker_fill(const VlogChunker *chunker, VlogChunk *chunk)
{
    gint64 start = chunk->offset - 1;
    gsize share = chunker->read_size;
    int fd = chunker->stream->seekable_fd;

    if (chunk->offset < 0)
        return;
    chunk->length = 0;
    chunk->offset = -1;

    gboolean has_more = append_from_file(chunk, fd, start, share + OVERLAP_BYTES);
    const char *first = memchr(chunk->data, '\n', MIN(share, chunk->length));
    gsize skipped = first != NULL ? (gsize)(first + 1 - chunk->data) : chunk->length;

    while (first != NULL && chunk->length > share) {
        const char *last = memchr(chunk->data + share, '\n', chunk->length - share);

        if (last != NULL)
            chunk->length = last + 1 - chunk->data;
        if (last != NULL || !has_more || chunk->length > share + VLOG_MAX_LINE_BYTES + 1)
            break;
        has_more = append_from_file(chunk, fd, start, chunk->length);
    }
    if (!has_more && chunk->error == NULL)
        vlog_stream_was_truncated(chunker->stream, &chunk->error);
    chunk->data += skipped;
    vlog_chunk_set_length(chunk, chunk->error == NULL ? chunk->length - skipped : 0);
}
