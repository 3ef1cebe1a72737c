/* Bytes from a descriptor (through zlib) or from memory, converted to UTF-8 if asked. */
#pragma once

#include <vlog/vlog-base.h>

typedef struct VlogStream VlogStream;

/* Takes the descriptor, even on failure. */
VlogStream *vlog_stream_new_fd(int fd, GError **error);
VlogStream *vlog_stream_new_bytes(GBytes *bytes);
void vlog_stream_free(VlogStream *stream);

gboolean vlog_stream_set_encoding(VlogStream *stream, const char *encoding, GError **error);

/* Whether a read always returns promptly: true of files and memory, not of pipes. */
gboolean vlog_stream_is_finite(const VlogStream *stream);

/* The least that vlog_stream_read() may be asked for: room for any one character. */
#define VLOG_STREAM_MIN_READ 16

/* Returns the number of bytes, 0 at the end (for now, if the file grows) or -1 on error. */
gssize vlog_stream_read(VlogStream *stream, char *buffer, gsize size, GError **error);

/* The share of the input that has been read, or a negative number. */
double vlog_stream_get_progress(const VlogStream *stream);

/* If the file no longer holds what was last read from it, goes back to its start. */
gboolean vlog_stream_restart_if_truncated(VlogStream *stream);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(VlogStream, vlog_stream_free)
