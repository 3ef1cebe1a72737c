#include "render/folder-private.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/words-private.h"

/* A stored format: this line, then one file name to a line. */
#define MANIFEST ".vlog-pages"
#define MANIFEST_HEADER "libvlog pages 1"
#define STAGING ".vlog-staging"

static void
keep_error(VlogFolder *folder, GError *error)
{
    pthread_mutex_lock(&folder->lock);
    if (folder->error == NULL)
        folder->error = error;
    else
        g_error_free(error);
    pthread_mutex_unlock(&folder->lock);
}

static gboolean
has_failed(VlogFolder *folder)
{
    pthread_mutex_lock(&folder->lock);
    gboolean has_error = folder->error != NULL;
    pthread_mutex_unlock(&folder->lock);
    return has_error;
}

static void
fail(VlogFolder *folder, const char *name)
{
    int cause = errno;
    g_autofree char *path = g_build_filename(folder->path, name, NULL);

    keep_error(folder, g_error_new(G_FILE_ERROR, g_file_error_from_errno(cause),
                                   "cannot write %s: %s", path, g_strerror(cause)));
}

static void
read_manifest(VlogFolder *folder)
{
    g_autofree char *path = g_build_filename(folder->path, MANIFEST, NULL);
    g_autofree char *text = NULL;

    if (!g_file_get_contents(path, &text, NULL, NULL))
        return;

    g_auto(GStrv) lines = g_strsplit_set(text, "\r\n", 0);
    if (g_strcmp0(lines[0], MANIFEST_HEADER) != 0) {
        g_set_error(&folder->error, VLOG_ERROR, VLOG_ERROR_CORRUPT,
                    "%s is not a list of pages that this release can read; choose another folder",
                    path);
        return;
    }
    for (GStrv name = lines + 1; *name != NULL; name++) {
        if (**name != '\0' && **name != '.' && strchr(*name, G_DIR_SEPARATOR) == NULL)
            g_hash_table_add(folder->earlier, g_strdup(*name));
    }
}

/* A run that was killed may have left files there too. */
static void
empty_staging(const VlogFolder *folder)
{
    g_autofree char *path = g_build_filename(folder->path, STAGING, NULL);
    g_autoptr(GDir) dir = g_dir_open(path, 0, NULL);

    for (const char *name; dir != NULL && (name = g_dir_read_name(dir)) != NULL;)
        unlinkat(folder->staging_fd, name, 0);
}

/* Waits for any other writer of the folder. Some network file systems have no such locks. */
static gboolean
take_turn(int fd)
{
    return flock(fd, LOCK_EX) == 0 || errno != EINTR;
}

void
vlog_folder_open(VlogFolder *folder, const char *path)
{
    *folder = (VlogFolder){
        .path = g_strdup(path),
        .fd = -1,
        .staging_fd = -1,
        .earlier = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .staged = g_ptr_array_new_with_free_func(g_free),
    };
    pthread_mutex_init(&folder->lock, NULL);
    if (g_mkdir_with_parents(path, 0777) != 0 ||
        (folder->fd = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC)) < 0 ||
        !take_turn(folder->fd) || (mkdirat(folder->fd, STAGING, 0777) != 0 && errno != EEXIST) ||
        (folder->staging_fd =
             openat(folder->fd, STAGING, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC)) < 0) {
        fail(folder, NULL);
        return;
    }
    empty_staging(folder);
    read_manifest(folder);
}

static void
stage(VlogFolder *folder, const char *name, int flags, const char *contents, gsize length)
{
    int fd = openat(folder->staging_fd, name, O_WRONLY | O_CLOEXEC | flags, 0666);
    gssize written = 0;

    for (; fd >= 0 && length > 0 && (written = write(fd, contents, length)) > 0; length -= written)
        contents += written;
    if (fd < 0 || length > 0)
        fail(folder, name);
    if (fd >= 0 && close(fd) != 0)
        fail(folder, name);
}

guint
vlog_folder_add(VlogFolder *folder, const char *name, const char *contents, gsize length)
{
    if (!has_failed(folder))
        stage(folder, name, O_CREAT | O_EXCL, contents, length);

    pthread_mutex_lock(&folder->lock);
    g_ptr_array_add(folder->staged, g_strdup(name));
    guint n_staged = folder->staged->len;
    pthread_mutex_unlock(&folder->lock);
    return n_staged;
}

void
vlog_folder_drain(VlogFolder *folder, const char *name, GString *text, gsize least)
{
    if (folder == NULL || text->len < least)
        return;
    if (!has_failed(folder))
        stage(folder, name, O_APPEND, text->str, text->len);
    g_string_truncate(text, 0);
}

static void
move_in(VlogFolder *folder, const char *name)
{
    if (folder->error == NULL && renameat(folder->staging_fd, name, folder->fd, name) != 0)
        fail(folder, name);
}

static void
write_manifest(VlogFolder *folder)
{
    g_autoptr(GString) text = g_string_new(MANIFEST_HEADER "\n");
    GHashTableIter stale;
    gpointer name;

    for (guint i = 0; i < folder->staged->len; i++)
        g_string_append_c(g_string_append(text, folder->staged->pdata[i]), '\n');
    g_hash_table_iter_init(&stale, folder->earlier);
    while (g_hash_table_iter_next(&stale, &name, NULL))
        g_string_append_c(g_string_append(text, name), '\n');
    stage(folder, MANIFEST, O_CREAT | O_EXCL, text->str, text->len);
    move_in(folder, MANIFEST);
}

static gboolean
remove_stale(gpointer name, gpointer unused, gpointer folder)
{
    (void)unused;
    return unlinkat(((VlogFolder *)folder)->fd, name, 0) == 0 || errno == ENOENT;
}

static void
check_replaceable(VlogFolder *folder, const char *name)
{
    struct stat status;

    if (fstatat(folder->fd, name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
        (!g_hash_table_contains(folder->earlier, name) || S_ISDIR(status.st_mode)))
        g_set_error(&folder->error, G_FILE_ERROR, G_FILE_ERROR_EXIST,
                    "%s/%s is not a page of an earlier report, and will not be overwritten; move "
                    "it, or choose another folder",
                    folder->path, name);
}

/* At every step the manifest lists all of our files, so a run that is cut off strands none. */
static void
commit(VlogFolder *folder)
{
    vlog_words_sort(folder->staged);
    for (guint i = 0; i < folder->staged->len; i++) {
        check_replaceable(folder, folder->staged->pdata[i]);
        if (folder->error != NULL)
            return;
    }
    for (guint i = 0; i < folder->staged->len; i++)
        g_hash_table_remove(folder->earlier, folder->staged->pdata[i]);
    write_manifest(folder);
    if (folder->error != NULL)
        return;

    /* First, because a stale name may differ from a new one only in case. */
    gboolean had_stale = g_hash_table_foreach_remove(folder->earlier, remove_stale, folder) > 0;
    for (guint i = 0; i < folder->staged->len; i++)
        move_in(folder, folder->staged->pdata[i]);
    if (had_stale)
        write_manifest(folder);
}

gboolean
vlog_folder_close(VlogFolder *folder, GError **error)
{
    if (folder->error == NULL)
        commit(folder);
    if (folder->staging_fd >= 0) {
        empty_staging(folder);
        close(folder->staging_fd);
        unlinkat(folder->fd, STAGING, AT_REMOVEDIR);
    }
    if (folder->fd >= 0)
        close(folder->fd);
    g_hash_table_unref(folder->earlier);
    g_ptr_array_unref(folder->staged);
    pthread_mutex_destroy(&folder->lock);
    g_free(folder->path);
    if (folder->error != NULL)
        g_propagate_error(error, folder->error);
    return folder->error == NULL;
}
