/* Lists a folder, and the folders in it. */
#include <string.h>
#include <sys/stat.h>

#include "core/words-private.h"
#include "input/inputs-private.h"

typedef struct {
    GPtrArray *paths;
    GPtrArray *links;
    GHashTable *seen; /* devices and inodes */
} Listing;

/* A hard link is a file of its own, but a symbolic link to what is listed anyway is not. */
static void
add_path(Listing *listing, const char *path, gboolean is_link)
{
    struct stat status;
    gboolean exists = stat(path, &status) == 0, is_folder = exists && S_ISDIR(status.st_mode);
    gboolean is_new =
        !exists ||
        g_hash_table_add(listing->seen,
                         g_strdup_printf("%" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT,
                                         (guint64)status.st_dev, (guint64)status.st_ino));

    if (!is_new && (is_link || is_folder))
        return;

    g_autoptr(GDir) folder = is_folder ? g_dir_open(path, 0, NULL) : NULL;
    if (folder == NULL)
        g_ptr_array_add(listing->paths, g_strdup(path));
    for (const char *name; folder != NULL && (name = g_dir_read_name(folder)) != NULL;) {
        g_autofree char *child = g_build_filename(path, name, NULL);

        if (*name != '.' && g_file_test(child, G_FILE_TEST_IS_SYMLINK))
            g_ptr_array_add(listing->links, g_steal_pointer(&child));
        else if (*name != '.')
            add_path(listing, child, FALSE);
    }
}

/* Links come last, so that a file goes by its own name if it has one here. */
GPtrArray *
vlog_folder_list(const char *folder)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Listing listing = {g_ptr_array_new_with_free_func(g_free),
                       g_ptr_array_new_with_free_func(g_free), seen};

    add_path(&listing, folder, FALSE);
    while (listing.links->len > 0) {
        g_autoptr(GPtrArray) links = listing.links;

        listing.links = g_ptr_array_new_with_free_func(g_free);
        vlog_words_sort(links);
        for (guint i = 0; i < links->len; i++)
            add_path(&listing, links->pdata[i], TRUE);
    }
    g_ptr_array_unref(listing.links);
    vlog_words_sort(listing.paths);
    return listing.paths;
}
