#include "input/entry-private.h"

/* An archive can only be read forwards, and rotated parts are wanted in another order than theirs.
 * With a cursor for each part, any number of rotated logs take that many passes. */
#define MAX_CURSORS 6

VlogEntry *
vlog_entry_new(const char *name, VlogEntry *archive, guint index)
{
    VlogEntry *entry = g_rc_box_new0(VlogEntry);

    entry->name = g_strdup(name);
    entry->archive = archive != NULL ? vlog_entry_ref(archive) : NULL;
    entry->index = index;
    return entry;
}

VlogEntry *
vlog_entry_ref(VlogEntry *entry)
{
    return g_rc_box_acquire(entry);
}

static void
clear_entry(gpointer data)
{
    VlogEntry *entry = data;

    g_clear_pointer(&entry->cursors, g_ptr_array_unref);
    g_clear_pointer(&entry->archive, vlog_entry_unref);
    g_free(entry->start);
    g_free(entry->name);
}

void
vlog_entry_unref(gpointer entry)
{
    g_rc_box_release_full(entry, clear_entry);
}

static VlogArchive *
add_cursor(VlogEntry *archive, GError **error)
{
    g_autoptr(VlogStream) stream = vlog_entry_open(archive, error);
    GPtrArray *cursors = archive->cursors;
    gboolean is_archive;

    if (stream == NULL || !vlog_stream_decompress(&stream, &is_archive, error))
        return NULL;
    for (guint i = 0; cursors->len >= MAX_CURSORS && i < cursors->len; i++) {
        if (vlog_archive_get_position(cursors->pdata[i]) != G_MAXUINT)
            g_ptr_array_remove_index(cursors, i);
    }
    g_ptr_array_add(cursors, vlog_archive_new(g_steal_pointer(&stream)));
    return cursors->pdata[cursors->len - 1];
}

/* The cursor that has the least way to go to a member. */
static VlogArchive *
find_cursor(VlogEntry *archive, guint index, GError **error)
{
    VlogArchive *best = NULL;

    if (archive->cursors == NULL)
        archive->cursors = g_ptr_array_new_with_free_func((GDestroyNotify)vlog_archive_free);
    for (guint i = 0; i < archive->cursors->len; i++) {
        guint position = vlog_archive_get_position(archive->cursors->pdata[i]);

        if (position <= index && (best == NULL || position > vlog_archive_get_position(best)))
            best = archive->cursors->pdata[i];
    }
    return best != NULL ? best : add_cursor(archive, error);
}

VlogStream *
vlog_entry_open(const VlogEntry *entry, GError **error)
{
    if (entry->archive == NULL)
        return vlog_stream_new_path(entry->name, FALSE, error);

    VlogArchive *cursor = find_cursor(entry->archive, entry->index, error);
    VlogMember member;

    while (cursor != NULL && vlog_archive_next(cursor, &member, error)) {
        if (vlog_archive_get_position(cursor) > entry->index)
            return vlog_archive_open_member(cursor);
    }
    if (*error == NULL)
        g_set_error(error, VLOG_ERROR, VLOG_ERROR_CORRUPT, "the archive changed while it was read");
    return NULL;
}

typedef struct {
    VlogStream base;
    GPtrArray *entries;
    gboolean keeps_encoding;
    guint n_done;
    VlogStream *part;
    gint64 part_offset;
} Joined;

static gboolean
open_part(Joined *joined, const VlogEntry *entry, GError **error)
{
    gboolean is_archive;

    joined->part = vlog_entry_open(entry, error);
    return joined->part != NULL &&
           (joined->keeps_encoding ? vlog_stream_decompress(&joined->part, &is_archive, error)
                                   : vlog_stream_add_decoders(&joined->part, NULL, error) > 0);
}

static void
close_part(Joined *joined)
{
    g_clear_pointer(&joined->part, vlog_stream_free);
}

static gssize
read_joined(VlogStream *stream, char *buffer, gsize size, GError **error)
{
    Joined *joined = (Joined *)stream;

    for (; joined->n_done < joined->entries->len; joined->n_done++) {
        const VlogEntry *entry = joined->entries->pdata[joined->n_done];
        gssize length = joined->part != NULL || open_part(joined, entry, error)
                            ? vlog_stream_read(joined->part, buffer, size, error)
                            : VLOG_STREAM_ERROR;

        if (length == VLOG_STREAM_ERROR) {
            g_prefix_error(error, "in its part %s: ", entry->name);
            return length;
        }

        const char *warning = vlog_stream_take_warning(joined->part);
        if (warning != NULL)
            vlog_stream_warn(stream, "in its part %s: %s", entry->name, warning);
        stream->offset = joined->part_offset + vlog_stream_get_lowest(joined->part)->offset;
        if (length != VLOG_STREAM_END)
            return length;
        joined->part_offset = stream->offset;
        close_part(joined);
    }
    return VLOG_STREAM_END;
}

static void
clear_joined(VlogStream *stream)
{
    close_part((Joined *)stream);
    g_ptr_array_unref(((Joined *)stream)->entries);
}

VlogStream *
vlog_stream_new_joined(GPtrArray *entries, const char *encoding)
{
    static const VlogStreamClass class = {read_joined, clear_joined};
    Joined *joined = vlog_stream_new(&class, sizeof *joined, NULL);

    joined->entries = g_ptr_array_ref(entries);
    joined->keeps_encoding = encoding != NULL;
    joined->base.size = 0;
    for (guint i = 0; i < entries->len; i++)
        joined->base.size += ((const VlogEntry *)entries->pdata[i])->size;
    return &joined->base;
}
