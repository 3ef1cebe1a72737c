#include "input/stream-private.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#define UNCONVERTED_SIZE 65536
#define GZIP_BUFFER_SIZE 16384

struct VlogStream {
    gzFile file; /* NULL when reading `bytes` */
    int fd;
    GBytes *bytes;
    gint64 size; /* negative for a pipe */
    gint64 offset;

    char last_read[64]; /* tells a file that was truncated and has grown again */
    gsize last_read_length;

    GIConv converter;
    char *unconverted; /* NULL without a converter */
    gsize unconverted_start;
    gsize unconverted_length;
};

static void
set_system_error(GError **error, int code)
{
    g_set_error_literal(error, G_FILE_ERROR, g_file_error_from_errno(code), g_strerror(code));
}

VlogStream *
vlog_stream_new_fd(int fd, GError **error)
{
    struct stat status;
    int code = fstat(fd, &status) != 0 ? errno : S_ISDIR(status.st_mode) ? EISDIR : 0;
    gzFile file = code == 0 ? gzdopen(fd, "rb") : NULL;

    if (file == NULL) {
        set_system_error(error, code != 0 ? code : ENOMEM);
        close(fd);
        return NULL;
    }
    gzbuffer(file, GZIP_BUFFER_SIZE);

    VlogStream *stream = g_new0(VlogStream, 1);
    stream->file = file;
    stream->fd = fd;
    stream->size = S_ISREG(status.st_mode) ? status.st_size : -1;
    return stream;
}

VlogStream *
vlog_stream_new_bytes(GBytes *bytes)
{
    VlogStream *stream = g_new0(VlogStream, 1);

    stream->bytes = g_bytes_ref(bytes);
    stream->size = (gint64)g_bytes_get_size(bytes);
    return stream;
}

void
vlog_stream_free(VlogStream *stream)
{
    if (stream->unconverted != NULL)
        g_iconv_close(stream->converter);
    g_clear_pointer(&stream->file, gzclose);
    g_clear_pointer(&stream->bytes, g_bytes_unref);
    g_free(stream->unconverted);
    g_free(stream);
}

gboolean
vlog_stream_set_encoding(VlogStream *stream, const char *encoding, GError **error)
{
    stream->converter = g_iconv_open("UTF-8", encoding);
    if ((gintptr)stream->converter == -1) {
        g_set_error(error, VLOG_ERROR, VLOG_ERROR_INVALID_ARGUMENT,
                    "unknown encoding '%s'; 'iconv -l' lists the names", encoding);
        return FALSE;
    }
    stream->unconverted = g_malloc(UNCONVERTED_SIZE);
    return TRUE;
}

gboolean
vlog_stream_is_finite(const VlogStream *stream)
{
    return stream->size >= 0;
}

static gssize
read_file(VlogStream *stream, char *buffer, gsize size, GError **error)
{
    int length = gzread(stream->file, buffer, (unsigned)size);
    int saved_errno = errno;
    int code;

    if (length > 0) {
        stream->last_read_length = MIN((gsize)length, sizeof stream->last_read);
        memcpy(stream->last_read, buffer + length - stream->last_read_length,
               stream->last_read_length);
        return length;
    }

    gzerror(stream->file, &code);
    if (code == Z_OK) {
        gzclearerr(stream->file); /* so that a growing file can be read on */
        return 0;
    }
    if (code == Z_ERRNO)
        set_system_error(error, saved_errno);
    else
        g_set_error(error, VLOG_ERROR, VLOG_ERROR_CORRUPT,
                    "the gzip data is %s; pipe it through zcat to read what is left",
                    code == Z_BUF_ERROR ? "cut short" : "corrupt");
    return -1;
}

static gssize
read_unconverted(VlogStream *stream, char *buffer, gsize size, GError **error)
{
    gssize length;

    if (stream->file != NULL) {
        length = read_file(stream, buffer, size, error);
    } else {
        length = MIN((gssize)size, stream->size - stream->offset);
        if (length > 0)
            memcpy(buffer, (const char *)g_bytes_get_data(stream->bytes, NULL) + stream->offset,
                   length);
    }
    stream->offset += MAX(length, 0);
    return length;
}

/* z/OS ends lines with NEL, which takes two bytes in UTF-8, as CRLF does. */
static void
replace_next_line_characters(char *text, const char *end)
{
    while ((text = memmem(text, end - text, "\xC2\x85", 2)) != NULL) {
        *text++ = '\r';
        *text++ = '\n';
    }
}

static gssize
read_converted(VlogStream *stream, char *buffer, gsize size, GError **error)
{
    for (;;) {
        char *in = stream->unconverted + stream->unconverted_start;
        char *out = buffer;
        gsize room = size;
        gsize result = g_iconv(stream->converter, &in, &stream->unconverted_length, &out, &room);
        gboolean invalid = result == (gsize)-1 && errno == EILSEQ;

        stream->unconverted_start = in - stream->unconverted;
        if (out > buffer) {
            replace_next_line_characters(buffer, out);
            return out - buffer;
        }
        if (invalid) {
            g_set_error(error, VLOG_ERROR, VLOG_ERROR_CORRUPT,
                        "byte %" G_GINT64_FORMAT " is not valid in the encoding given",
                        stream->offset - (gint64)stream->unconverted_length);
            return -1;
        }

        /* What is left is the start of a character. At the end it goes with its cut line. */
        memmove(stream->unconverted, in, stream->unconverted_length);
        stream->unconverted_start = 0;
        gssize length = read_unconverted(stream, stream->unconverted + stream->unconverted_length,
                                         UNCONVERTED_SIZE - stream->unconverted_length, error);
        if (length <= 0)
            return length;
        stream->unconverted_length += length;
    }
}

gssize
vlog_stream_read(VlogStream *stream, char *buffer, gsize size, GError **error)
{
    if (stream->unconverted != NULL)
        return read_converted(stream, buffer, size, error);
    return read_unconverted(stream, buffer, size, error);
}

double
vlog_stream_get_progress(const VlogStream *stream)
{
    if (stream->size <= 0)
        return -1;

    gboolean compressed = stream->file != NULL && !gzdirect(stream->file);
    gint64 offset = compressed ? gzoffset(stream->file) : stream->offset;
    return MIN((double)offset / (double)stream->size, 1);
}

gboolean
vlog_stream_restart_if_truncated(VlogStream *stream)
{
    char there[sizeof stream->last_read];
    gsize length = stream->last_read_length;

    if (length == 0 || !gzdirect(stream->file))
        return FALSE;
    if (pread(stream->fd, there, length, stream->offset - (off_t)length) == (gssize)length &&
        memcmp(there, stream->last_read, length) == 0)
        return FALSE;

    gzrewind(stream->file);
    stream->offset = 0;
    stream->last_read_length = 0;
    stream->unconverted_length = 0;
    return TRUE;
}
