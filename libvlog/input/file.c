/* The streams that bytes come from: a descriptor, which may be followed as it grows, or memory. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "input/stream-private.h"

#define IDLE_MS 100

typedef struct {
    VlogStream base;
    int fd;
    /* For following a regular file. */
    char *path; /* NULL if unknown, and then rotation goes unnoticed */
    VlogMark mark;
    GQueue copies; /* descriptors: what was not yet read when the file was truncated */
    gboolean is_in_hole;
} File;

void
vlog_set_system_error(GError **error, int code)
{
    g_set_error_literal(error, G_FILE_ERROR, g_file_error_from_errno(code), g_strerror(code));
}

gint64
vlog_get_modified_us(const struct stat *status)
{
#ifdef __APPLE__
    const struct timespec *time = &status->st_mtimespec;
#else
    const struct timespec *time = &status->st_mtim;
#endif
    return (gint64)time->tv_sec * G_USEC_PER_SEC + time->tv_nsec / 1000;
}

const char *
vlog_not_one_log(gboolean follow)
{
    return follow ? ", which cannot be followed; name one log"
                  : ", not one log; vlog_feed_read_paths() reads the logs in it";
}

static gssize
read_descriptor(int fd, char *buffer, gsize size, GError **error)
{
    gssize length = read(fd, buffer, size);

    if (length < 0 && (errno == EINTR || errno == EAGAIN))
        return VLOG_STREAM_IDLE;
    if (length < 0)
        vlog_set_system_error(error, errno);
    return length;
}

/* A writer that does not append goes on at its old offset after a truncation, behind zeros. */
static gssize
drop_hole(File *file, char *buffer, gssize length)
{
    gssize zeros = 0;

    while (zeros < length && buffer[zeros] == '\0')
        zeros++;
    file->is_in_hole = zeros == length;
    memmove(buffer, buffer + zeros, length - zeros);
    return file->is_in_hole ? VLOG_STREAM_IDLE : length - zeros;
}

/* Returns FALSE if the file was truncated, and no copy has what was in it. */
static gboolean
catch_up_with_truncation(File *file)
{
    gboolean is_truncated = !vlog_mark_fits(&file->mark, file->fd);
    struct stat status;

    if ((!is_truncated && file->mark.length > 0) || fstat(file->fd, &status) != 0)
        return TRUE;

    gint64 modified_us = vlog_get_modified_us(&status);
    if (file->path != NULL && (is_truncated || modified_us > file->mark.since_us))
        vlog_open_copies(file->path, file->fd, &status, &file->mark, &file->copies);
    if (status.st_size == 0)
        file->mark.since_us = MAX(file->mark.since_us, modified_us);
    if (!is_truncated)
        return TRUE;
    file->mark =
        (VlogMark){.offset = lseek(file->fd, 0, SEEK_SET), .since_us = file->mark.since_us};
    file->is_in_hole = TRUE;
    return !g_queue_is_empty(&file->copies);
}

static void
close_copy(gpointer fd)
{
    close(GPOINTER_TO_INT(fd));
}

/* A rotated log goes on as if it were one file. */
static gssize
read_followed(File *file, char *buffer, gsize size, GError **error)
{
    gssize length;

    if (g_queue_is_empty(&file->copies) && !catch_up_with_truncation(file))
        return VLOG_STREAM_RESTARTED;
    if (!g_queue_is_empty(&file->copies)) {
        length =
            read_descriptor(GPOINTER_TO_INT(g_queue_peek_head(&file->copies)), buffer, size, error);
        if (length == VLOG_STREAM_END)
            close_copy(g_queue_pop_head(&file->copies));
        return length == VLOG_STREAM_END ? VLOG_STREAM_IDLE : length;
    }
    /* The old file is read once more after its successor is found, for its last lines. */
    for (int successor = -1;;) {
        length = read_descriptor(file->fd, buffer, size, error);
        if (length == VLOG_STREAM_END && successor >= 0) {
            close(file->fd);
            file->fd = g_steal_fd(&successor);
            file->mark = (VlogMark){.since_us = file->mark.since_us};
        } else if (length != VLOG_STREAM_END || file->path == NULL ||
                   (successor = vlog_open_successor(file->path, file->fd)) < 0) {
            if (successor >= 0)
                close(successor);
            break;
        }
    }
    if (length > 0)
        vlog_mark_advance(&file->mark, buffer, length);
    return length > 0 && file->is_in_hole ? drop_hole(file, buffer, length) : length;
}

gboolean
vlog_stream_was_truncated(const VlogStream *file, GError **error)
{
    struct stat status;

    if (file->seekable_fd < 0 || fstat(file->seekable_fd, &status) != 0 ||
        status.st_size >= file->size)
        return FALSE;
    g_set_error(error, VLOG_ERROR, VLOG_ERROR_CORRUPT,
                "the file was truncated while it was read; read a copy, or use --follow");
    return TRUE;
}

static gssize
read_file(VlogStream *stream, char *buffer, gsize size, GError **error)
{
    File *file = (File *)stream;
    gboolean is_pipe = stream->size < 0, waits = g_atomic_int_get(&stream->is_followed);

    if (is_pipe && poll(&(struct pollfd){file->fd, POLLIN, 0}, 1, IDLE_MS) <= 0)
        return VLOG_STREAM_IDLE;

    gssize length = stream->is_live && !is_pipe ? read_followed(file, buffer, size, error)
                                                : read_descriptor(file->fd, buffer, size, error);
    if (length == VLOG_STREAM_END && vlog_stream_was_truncated(stream, error))
        return VLOG_STREAM_ERROR;
    if (length == VLOG_STREAM_END && waits && !is_pipe) {
        g_usleep(IDLE_MS * G_TIME_SPAN_MILLISECOND);
        return VLOG_STREAM_IDLE;
    }
    stream->offset += MAX(length, 0);
    return length;
}

static void
close_file(VlogStream *stream)
{
    File *file = (File *)stream;

    close(file->fd);
    g_queue_clear_full(&file->copies, close_copy);
    g_free(file->path);
}

VlogStream *
vlog_stream_new_fd(int fd, gboolean follow, GError **error)
{
    static const VlogStreamClass class = {read_file, close_file};
    struct stat status;
    int code = fd < 0 || fstat(fd, &status) != 0 ? errno : S_ISDIR(status.st_mode) ? EISDIR : 0;

    if (fd < 0 || code != 0) {
        if (code == EISDIR)
            g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_ISDIR, "this is a folder%s",
                        vlog_not_one_log(follow));
        else
            vlog_set_system_error(error, code);
        if (fd >= 0)
            close(fd);
        return NULL;
    }

    File *file = vlog_stream_new(&class, sizeof *file, NULL);
    gboolean is_regular = S_ISREG(status.st_mode);
    file->fd = fd;
    file->base.size = is_regular ? status.st_size : -1;
    file->base.offset = is_regular ? lseek(fd, 0, SEEK_CUR) : 0;
    file->base.seekable_fd = is_regular && !follow ? fd : -1;
    file->base.is_live = follow || !is_regular;
    file->base.is_followed = follow;
    file->mark = (VlogMark){.offset = file->base.offset, .since_us = vlog_get_modified_us(&status)};
    return &file->base;
}

VlogStream *
vlog_stream_new_path(const char *path, gboolean follow, GError **error)
{
    if (g_str_equal(path, "-"))
        return vlog_stream_new_fd(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0), follow, error);

    VlogStream *stream = vlog_stream_new_fd(open(path, O_RDONLY | O_CLOEXEC), follow, error);
    if (stream != NULL && follow)
        ((File *)stream)->path = g_canonicalize_filename(path, NULL);
    return stream;
}

typedef struct {
    VlogStream base;
    GBytes *bytes;
} Memory;

static gssize
read_memory(VlogStream *stream, char *buffer, gsize size, G_GNUC_UNUSED GError **error)
{
    gssize length = MIN((gssize)size, stream->size - stream->offset);

    if (length > 0)
        memcpy(buffer,
               (const char *)g_bytes_get_data(((Memory *)stream)->bytes, NULL) + stream->offset,
               length);
    stream->offset += length;
    return length;
}

static void
release_memory(VlogStream *stream)
{
    g_bytes_unref(((Memory *)stream)->bytes);
}

VlogStream *
vlog_stream_new_bytes(GBytes *bytes)
{
    static const VlogStreamClass class = {read_memory, release_memory};
    Memory *memory = vlog_stream_new(&class, sizeof *memory, NULL);

    memory->bytes = g_bytes_ref(bytes);
    memory->base.size = (gint64)g_bytes_get_size(bytes);
    return &memory->base;
}
