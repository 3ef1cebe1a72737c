#include "input/entry-private.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>
#include <string.h>
#include <unistd.h>

#define INPUT_BYTES 65536
/* A zip's last record, which a comment may follow, and in ZIP64 a locator precedes. */
#define ZIP_END_BYTES 22
#define ZIP_LOCATOR_BYTES 20
#define TAIL_BYTES (ZIP_LOCATOR_BYTES + ZIP_END_BYTES + G_MAXUINT16)
/* A later time would overflow as microseconds. */
#define MAX_SECONDS (G_MAXINT64 / 4 / G_USEC_PER_SEC)

struct VlogArchive {
    struct archive *reader;
    VlogStream *stream;
    locale_t utf8; /* libarchive gives no name that the locale cannot spell */
    GError *error; /* the stream's, which says more than libarchive could */
    gboolean is_seekable;
    gboolean has_failed;
    gboolean has_open_member;
    guint position;
    gint64 member_size;
    gint64 offset;    /* in the stream */
    GByteArray *tail; /* the last bytes before that */
    char input[INPUT_BYTES];
};

typedef struct {
    VlogStream base;
    VlogArchive *archive;
} Member;

static la_ssize_t
read_input(G_GNUC_UNUSED struct archive *reader, void *data, const void **bytes)
{
    VlogArchive *archive = data;
    gssize length = VLOG_STREAM_IDLE;

    while (length == VLOG_STREAM_IDLE && archive->error == NULL)
        length = vlog_stream_read(archive->stream, archive->input, INPUT_BYTES, &archive->error);
    *bytes = archive->input;
    if (length > 0) {
        archive->offset += length;
        if (archive->tail->len > 4 * TAIL_BYTES)
            g_byte_array_remove_range(archive->tail, 0, archive->tail->len - TAIL_BYTES);
        g_byte_array_append(archive->tail, *bytes, length);
    }
    return length >= 0 ? length : ARCHIVE_FATAL;
}

VlogArchive *
vlog_archive_new(VlogStream *stream)
{
    VlogArchive *archive = g_new0(VlogArchive, 1);
    struct archive *reader = archive->reader = archive_read_new();
    int fd = stream->seekable_fd;

    archive->stream = stream;
    archive->tail = g_byte_array_new();
    archive->utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    archive_read_support_format_tar(reader);
    archive_read_support_format_zip(reader);
    archive_read_set_format_option(reader, "tar", "read_concatenated_archives", "1");
    /* In a plain file, the members that are not wanted can be skipped unread. */
    archive->is_seekable =
        fd >= 0 && stream->offset == (gint64)stream->unread->len && lseek(fd, 0, SEEK_SET) == 0;
    if (archive->is_seekable)
        archive->has_failed = archive_read_open_fd(reader, fd, INPUT_BYTES) != ARCHIVE_OK;
    else
        archive->has_failed =
            archive_read_open(reader, archive, NULL, read_input, NULL) != ARCHIVE_OK;
    return archive;
}

void
vlog_archive_free(VlogArchive *archive)
{
    archive_read_free(archive->reader);
    vlog_stream_free(archive->stream);
    if (archive->utf8 != (locale_t)0)
        freelocale(archive->utf8);
    g_byte_array_unref(archive->tail);
    g_clear_error(&archive->error);
    g_free(archive);
}

static void
set_error(const VlogArchive *archive, GError **error)
{
    const char *why = archive_error_string(archive->reader);

    if (archive->error != NULL)
        g_propagate_error(error, g_error_copy(archive->error));
    else
        g_set_error(error, VLOG_ERROR, VLOG_ERROR_CORRUPT, "the archive cannot be read: %s",
                    why != NULL ? why : "it is damaged");
}

static gint64
get_little_endian(const guint8 *bytes, int length)
{
    gint64 number = 0;

    while (length-- > 0)
        number = number << 8 | bytes[length];
    return number;
}

/* libarchive passes over whatever lies around a zip, even a second zip. So this checks that the
 * stream ends in a zip's last record, and that the directory is where that record says. */
static gboolean
is_one_zip(VlogArchive *archive)
{
    const GByteArray *tail = archive->tail;
    const void *unused;

    if (archive->is_seekable) {
        VlogStream *file = archive->stream;

        g_string_truncate(file->unread, 0);
        archive->offset = lseek(file->seekable_fd, MAX(file->size - TAIL_BYTES, 0), SEEK_SET);
    }
    while (read_input(archive->reader, archive, &unused) > 0)
        continue;

    gint64 unpadded = tail->len;
    while (unpadded > 0 && tail->data[unpadded - 1] == 0)
        unpadded--;
    for (gint64 at = (gint64)tail->len - ZIP_END_BYTES; at >= 0 && archive->error == NULL; at--) {
        const guint8 *end = tail->data + at;

        if (memcmp(end, "PK\5\6", 4) == 0 &&
            at + ZIP_END_BYTES + get_little_endian(end + 20, 2) >= unpadded)
            return (at >= ZIP_LOCATOR_BYTES && memcmp(end - ZIP_LOCATOR_BYTES, "PK\6\7", 4) == 0) ||
                   get_little_endian(end + 12, 4) + get_little_endian(end + 16, 4) ==
                       archive->offset - tail->len + at;
    }
    return FALSE;
}

gboolean
vlog_archive_next(VlogArchive *archive, VlogMember *member, GError **error)
{
    struct archive_entry *entry = NULL;
    locale_t callers = uselocale(archive->utf8);
    int code = ARCHIVE_FATAL;
    gboolean has_entry = FALSE;

    while (!archive->has_failed && !has_entry && code != ARCHIVE_EOF) {
        code = archive_read_next_header(archive->reader, &entry);
        archive->has_failed = code != ARCHIVE_OK && code != ARCHIVE_WARN && code != ARCHIVE_EOF;
        has_entry = !archive->has_failed && code != ARCHIVE_EOF &&
                    archive_entry_filetype(entry) != AE_IFDIR;
    }
    if (has_entry) {
        const char *name = archive_entry_pathname(entry);

        archive->position++;
        archive->member_size = archive_entry_size_is_set(entry) ? archive_entry_size(entry) : -1;
        *member = (VlogMember){
            .name = name != NULL ? name : "(unnamed)",
            .is_file = archive_entry_filetype(entry) == AE_IFREG,
            .size = archive->member_size,
            .modified_us = CLAMP(archive_entry_mtime(entry), 0, MAX_SECONDS) * G_USEC_PER_SEC +
                           archive_entry_mtime_nsec(entry) / 1000,
        };
    }
    uselocale(callers);
    if (code == ARCHIVE_EOF &&
        (archive_format(archive->reader) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_ZIP &&
        !is_one_zip(archive)) {
        archive->has_failed = TRUE;
        archive_set_error(archive->reader, -1, "its end is missing, or other data is joined to it");
    }
    if (archive->has_failed)
        set_error(archive, error);
    return has_entry;
}

guint
vlog_archive_get_position(const VlogArchive *archive)
{
    return archive->has_open_member || archive->has_failed ? G_MAXUINT : archive->position;
}

static gssize
read_member(VlogStream *stream, char *buffer, gsize size, GError **error)
{
    VlogArchive *archive = ((Member *)stream)->archive;
    la_ssize_t length = archive_read_data(archive->reader, buffer, size);

    if (length < 0) {
        archive->has_failed = length == ARCHIVE_FATAL;
        set_error(archive, error);
        return VLOG_STREAM_ERROR;
    }
    stream->offset += length;
    return length;
}

static void
close_member(VlogStream *stream)
{
    ((Member *)stream)->archive->has_open_member = FALSE;
}

VlogStream *
vlog_archive_open_member(VlogArchive *archive)
{
    static const VlogStreamClass class = {read_member, close_member};
    Member *member = vlog_stream_new(&class, sizeof *member, NULL);

    archive->has_open_member = TRUE;
    member->archive = archive;
    member->base.size = archive->member_size;
    return &member->base;
}
