#include "input/stream-private.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "input/entry-private.h"

typedef struct {
    char *path;
    VlogPartName name;
    struct stat status;
} Part;

void
vlog_mark_advance(VlogMark *mark, const char *bytes, gsize length)
{
    gsize added = MIN(length, sizeof mark->last_read);
    gsize kept = MIN(mark->length, sizeof mark->last_read - added);

    memmove(mark->last_read, mark->last_read + mark->length - kept, kept);
    memcpy(mark->last_read + kept, bytes + length - added, added);
    mark->length = kept + added;
    mark->offset += (gint64)length;
}

gboolean
vlog_mark_fits(const VlogMark *mark, int fd)
{
    char there[sizeof mark->last_read];

    return pread(fd, there, mark->length, mark->offset - (off_t)mark->length) ==
               (gssize)mark->length &&
           memcmp(there, mark->last_read, mark->length) == 0;
}

static gboolean
is_same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static void
clear_part(gpointer part)
{
    g_free(((Part *)part)->path);
}

/* Files that were written in one tick of the clock have the same time. */
static int
compare_ages(gconstpointer a, gconstpointer b)
{
    const Part *one = a, *other = b;
    gint64 later_us = vlog_get_modified_us(&one->status) - vlog_get_modified_us(&other->status);

    return later_us != 0 ? (later_us > 0) - (later_us < 0)
                         : vlog_part_name_compare(&one->name, &other->name);
}

/* The rotated parts that are not compressed, oldest first. They lie beside what a link leads to. */
static GArray *
list_rotated(const char *path)
{
    GArray *parts = g_array_new(FALSE, FALSE, sizeof(Part));
    g_autofree char *real = realpath(path, NULL);
    g_autofree char *parent = g_path_get_dirname(real != NULL ? real : path);
    g_autofree char *stem = g_path_get_basename(real != NULL ? real : path);
    g_autoptr(GDir) folder = g_dir_open(parent, 0, NULL);

    g_array_set_clear_func(parts, clear_part);
    for (const char *name; folder != NULL && (name = g_dir_read_name(folder)) != NULL;) {
        Part part = {g_build_filename(parent, name, NULL), vlog_part_name_parse(name), {0}};

        if (part.name.kind != VLOG_PART_CURRENT && !part.name.is_compressed &&
            part.name.stem_length == strlen(stem) && g_str_has_prefix(name, stem) &&
            stat(part.path, &part.status) == 0 && S_ISREG(part.status.st_mode))
            g_array_append_val(parts, part);
        else
            clear_part(&part);
    }
    g_array_sort(parts, compare_ages);
    return parts;
}

/* Returns -1 if the file has been renamed since it was seen. */
static int
open_part(const char *path, const struct stat *seen)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    struct stat status;

    if (fd < 0 || (fstat(fd, &status) == 0 && is_same_file(&status, seen)))
        return fd;
    close(fd);
    return -1;
}

/* Until the new file has a byte, the writer may still be using the old one. A reader that has
 * fallen behind may have several rotations to catch up with. */
int
vlog_open_successor(const char *path, int fd)
{
    struct stat old, current;

    if (fstat(fd, &old) != 0 || stat(path, &current) != 0 || is_same_file(&old, &current))
        return -1;

    g_autoptr(GArray) parts = list_rotated(path);
    gboolean is_past_old = FALSE;

    for (guint i = 0; i < parts->len; i++) {
        const Part *part = &g_array_index(parts, Part, i);

        if (is_same_file(&part->status, &old))
            is_past_old = TRUE;
        else if (part->status.st_size > 0 &&
                 (is_past_old || vlog_get_modified_us(&part->status) > vlog_get_modified_us(&old)))
            return open_part(part->path, &part->status);
    }
    return S_ISREG(current.st_mode) && current.st_size > 0 ? open_part(path, &current) : -1;
}

/* Tells a copy whose original is yet to be truncated. */
static gboolean
begins_alike(int copy, int fd)
{
    VlogMark start = {0};
    gssize length = pread(copy, start.last_read, sizeof start.last_read, 0);

    start.offset = MAX(length, 0);
    start.length = start.offset;
    return vlog_mark_fits(&start, fd);
}

void
vlog_open_copies(const char *path, int fd, const struct stat *status, VlogMark *mark,
                 GQueue *copies)
{
    g_autoptr(GArray) parts = list_rotated(path);
    gint64 since_us = mark->since_us;
    gboolean is_whole = mark->length == 0;
    struct stat current;

    if (stat(path, &current) != 0 || !is_same_file(&current, status))
        return;
    for (guint i = parts->len; i-- > 0 && (mark->length == 0 || !is_whole);) {
        const Part *part = &g_array_index(parts, Part, i);
        gint64 modified_us = vlog_get_modified_us(&part->status);
        int copy =
            mark->length > 0 || modified_us > since_us ? open_part(part->path, &part->status) : -1;

        if (copy < 0)
            continue;

        gboolean has_mark = mark->length > 0 && vlog_mark_fits(mark, copy);
        if (!has_mark && begins_alike(copy, fd)) {
            close(copy);
            continue;
        }
        is_whole |= has_mark && lseek(copy, mark->offset, SEEK_SET) >= 0;
        mark->since_us = MAX(mark->since_us, modified_us);
        g_queue_push_head(copies, GINT_TO_POINTER(copy));
    }
    while (!is_whole && !g_queue_is_empty(copies))
        close(GPOINTER_TO_INT(g_queue_pop_head(copies)));
}
