/* Cuts a stream into chunks of whole lines. */
#pragma once

#include "input/stream-private.h"
#include "lines/index-private.h"

/* A longer line is never held whole: it arrives with a part missing, still over this limit. */
#define VLOG_MAX_LINE_BYTES ((gsize)1024 * 1024)
/* This many zero bytes follow a chunk, so that scanners can read words without a bounds check. */
#define VLOG_CHUNK_PADDING VLOG_VECTOR_BYTES

/* All zeros is empty. */
typedef struct {
    char *data; /* in `buffer`; only the input's last line can lack its newline */
    gsize length;
    char *buffer;
    gsize capacity;
    gint64 offset; /* in the file, of a chunk that is yet to be filled; else negative */
    VlogIndex index;
    gboolean is_indexed;
    gboolean is_last;
    gboolean is_idle;   /* a live stream has paused */
    gboolean restarted; /* the followed file was truncated, and this is its new start */
    GError *error;      /* of the last chunk */
} VlogChunk;

void vlog_chunk_clear(VlogChunk *chunk);
/* Replaces the chunk's bytes; they may not lie in it. */
void vlog_chunk_set(VlogChunk *chunk, const char *bytes, gsize length);
/* Ends the chunk there, after its bytes have changed. */
void vlog_chunk_set_length(VlogChunk *chunk, gsize length);
/* Builds it on the first call since the chunk's length was set. */
const VlogIndex *vlog_chunk_get_index(VlogChunk *chunk);

typedef struct {
    VlogStream *stream; /* lent */
    gsize read_size;
    GString *partial_line;
    gint64 next_offset; /* once chunks are read by position; else negative */
} VlogChunker;

void vlog_chunker_init(VlogChunker *chunker, VlogStream *stream, gsize read_size);
void vlog_chunker_clear(VlogChunker *chunker);
/* From here on, if the stream is a plain file, each thread reads its own chunks. */
void vlog_chunker_read_by_position(VlogChunker *chunker);
/* Reading a chunk takes both calls: the first in file order, the second on any thread. */
void vlog_chunker_claim(VlogChunker *chunker, VlogChunk *chunk);
void vlog_chunker_fill(const VlogChunker *chunker, VlogChunk *chunk);

/* Of the input that was claimed; negative if unknown. */
double vlog_chunker_get_progress(const VlogChunker *chunker);
