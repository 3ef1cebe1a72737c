/* A stream of bytes: a file, a pipe or memory, or a decoder on top of another stream. */
#pragma once

#include <sys/stat.h>
#include <vlog/vlog-base.h>

/* What a read returns in place of a length. */
enum {
    VLOG_STREAM_END = 0,
    VLOG_STREAM_ERROR = -1,
    VLOG_STREAM_IDLE = -2,      /* a live stream has had nothing new for a moment */
    VLOG_STREAM_RESTARTED = -3, /* a followed file was truncated, and is read from its start */
};

/* The least that a read may be asked for: room for any one character. */
#define VLOG_STREAM_MIN_READ 16

typedef struct VlogStream VlogStream;

typedef struct {
    gssize (*read)(VlogStream *stream, char *buffer, gsize size, GError **error);
    void (*clear)(VlogStream *stream); /* optional */
} VlogStreamClass;

/* The first member of every stream. */
struct VlogStream {
    const VlogStreamClass *class;
    VlogStream *below; /* what a decoder reads, and owns */
    GString *unread;   /* given back, to be read again */
    gsize unread_start;
    char *warning; /* its first */
    gboolean has_new_warning;
    gboolean is_ending; /* a pipe ends at once, and a file where it pauses */
    /* Of the lowest stream. */
    gint64 size; /* negative if unknown */
    gint64 offset;
    int seekable_fd; /* -1 unless any thread may pread() it */
    gboolean is_live;
    gboolean is_pushed; /* stays idle until the reader has returned, so nothing may wait on it */
    gint is_followed;   /* atomic */
};

/* For the constructors. `size` is that of the whole object, which starts as zeros. */
gpointer vlog_stream_new(const VlogStreamClass *class, gsize size, VlogStream *below);
void vlog_stream_free(VlogStream *stream);

gssize vlog_stream_read(VlogStream *stream, char *buffer, gsize size, GError **error);
/* Gives bytes back, to come before any others. */
void vlog_stream_unread(VlogStream *stream, const char *bytes, gsize length);
/* Reads ahead until `size` bytes are in stream->unread, and returns how many are. Fewer come at
 * the end, or where a live stream pauses after a whole line. May return what a read does. */
gssize vlog_stream_peek(VlogStream *stream, gsize size, const char **bytes, GError **error);
VlogStream *vlog_stream_get_lowest(VlogStream *stream);
/* Notes something odd that does not stop the reading. */
void vlog_stream_warn(VlogStream *stream, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Lends a warning of the stream or of one below it that was not yet taken; or NULL. */
const char *vlog_stream_take_warning(VlogStream *stream);

/* file.c. The first takes the descriptor, even on failure. "-" is standard input. */
VlogStream *vlog_stream_new_fd(int fd, gboolean follow, GError **error);
VlogStream *vlog_stream_new_path(const char *path, gboolean follow, GError **error);
VlogStream *vlog_stream_new_bytes(GBytes *bytes);
void vlog_set_system_error(GError **error, int code);
/* At the end of a file: sets the error if the file has shrunk since it was opened. */
gboolean vlog_stream_was_truncated(const VlogStream *file, GError **error);
gint64 vlog_get_modified_us(const struct stat *status);
/* Ends the message that refuses a folder or an archive where one log is needed. */
const char *vlog_not_one_log(gboolean follow);

/* charset.c. The encoding must have passed the check. If it `is_marked`, by a byte order mark, it
 * ends where ASCII text begins. */
VlogStream *vlog_stream_new_charset(VlogStream *below, const char *encoding, gboolean is_marked);
gboolean vlog_encoding_check(const char *encoding, GError **error);

/* decoding.c: puts on `*stream` the decoders that its first bytes call for, and one for `encoding`
 * unless that is NULL. Returns 1 when it is done, or else what a read does. */
gssize vlog_stream_add_decoders(VlogStream **stream, const char *encoding, GError **error);
/* The first half of that. It waits for the first bytes, and leaves them in `unread`. */
gboolean vlog_stream_decompress(VlogStream **stream, gboolean *is_archive, GError **error);
/* The first line that is binary data or in a wider encoding, or NULL. */
const char *vlog_find_binary_line(const char *text, gsize length);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(VlogStream, vlog_stream_free)

/* follow.c: finds where a followed file's lines went when it was rotated. */
/* How far a file has been read. */
typedef struct {
    gint64 offset;
    char last_read[256]; /* tells a file that was truncated and has grown again */
    gsize length;
    gint64 since_us; /* while nothing has been read: a copy made after this time has new lines */
} VlogMark;

void vlog_mark_advance(VlogMark *mark, const char *bytes, gsize length);
gboolean vlog_mark_fits(const VlogMark *mark, int fd);

/* If `fd` was renamed or removed: the file that was written next, once it has a byte. Else -1. */
int vlog_open_successor(const char *path, int fd);
/* logrotate's copytruncate copies a file before it truncates it. This queues a descriptor for each
 * copy that has bytes past the mark, standing at them. `status` is the file's. */
void vlog_open_copies(const char *path, int fd, const struct stat *status, VlogMark *mark,
                      GQueue *copies);
