#include "classes/roots-private.h"

#include <glib/gstdio.h>
#include <string.h>

#include "core/words-private.h"

/* Where a jar keeps classes: at its top, as Spring Boot does, as a war does, or as a jmod. */
static const char *const prefixes[] = {"", "BOOT-INF/classes/", "WEB-INF/classes/", "classes/"};

/* One of the two. */
typedef struct {
    char *folder;
    VlogJar *jar;
} Root;

struct VlogRoots {
    GArray *roots;
    GHashTable *folders; /* of the jars' members, without a prefix */
    GPtrArray *warnings;
    gboolean has_unreadable;
};

static void
warn_unreadable(VlogRoots *roots, const char *path, const char *why)
{
    roots->has_unreadable = TRUE;
    g_ptr_array_add(roots->warnings, g_strdup_printf("%s %s, so it gives no lines", path, why));
}

static void
note_folders(VlogRoots *roots, const GPtrArray *names)
{
    g_autoptr(GString) folder = g_string_new("/");

    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];

        if (!g_str_has_suffix(name, ".class"))
            continue;
        for (gsize k = 1; k < G_N_ELEMENTS(prefixes); k++)
            name += g_str_has_prefix(name, prefixes[k]) ? strlen(prefixes[k]) : 0;

        const char *slash = strrchr(name, '/');
        gsize length = slash != NULL ? slash + 1 - name : 0;

        if (length != folder->len || memcmp(name, folder->str, length) != 0) {
            g_string_append_len(g_string_truncate(folder, 0), name, (gssize)length);
            g_hash_table_add(roots->folders, g_strdup(folder->str));
        }
    }
}

/* Takes the bytes, which may be NULL. */
static VlogJar *
add_jar(VlogRoots *roots, const char *path, GBytes *bytes)
{
    Root root = {.jar = bytes != NULL ? vlog_jar_new(bytes) : NULL};

    if (root.jar == NULL) {
        warn_unreadable(roots, path, "cannot be read as a jar");
        return NULL;
    }
    g_array_append_val(roots->roots, root);
    note_folders(roots, vlog_jar_list(root.jar));
    return root.jar;
}

static void
add_jar_file(VlogRoots *roots, const char *path)
{
    g_autoptr(GMappedFile) file =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new(path, FALSE, NULL) : NULL;
    const VlogJar *jar = add_jar(roots, path, file != NULL ? g_mapped_file_get_bytes(file) : NULL);

    for (guint i = 0; jar != NULL && i < vlog_jar_list(jar)->len; i++) {
        const char *name = vlog_jar_list(jar)->pdata[i];

        if (g_str_has_suffix(name, ".jar") &&
            (g_str_has_prefix(name, "BOOT-INF/lib/") || g_str_has_prefix(name, "WEB-INF/lib/"))) {
            g_autofree char *inner = g_strconcat(path, "!", name, NULL);

            add_jar(roots, inner, vlog_jar_read(jar, name));
        }
    }
}

/* As for java, a last part of "*" stands for the jars in a folder. */
static void
add_jars_in(VlogRoots *roots, const char *pattern)
{
    g_autofree char *folder = g_path_get_dirname(pattern);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);

    if (listing == NULL)
        warn_unreadable(roots, folder, "cannot be listed");
    for (const char *name; listing != NULL && (name = g_dir_read_name(listing)) != NULL;) {
        if (g_str_has_suffix(name, ".jar") || g_str_has_suffix(name, ".JAR"))
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    }
    vlog_words_sort(paths);
    for (guint i = 0; i < paths->len; i++)
        add_jar_file(roots, paths->pdata[i]);
}

static void
clear_root(gpointer data)
{
    Root *root = data;

    g_free(root->folder);
    g_clear_pointer(&root->jar, vlog_jar_free);
}

VlogRoots *
vlog_roots_new(const char *path, GPtrArray *warnings)
{
    g_auto(GStrv) parts = g_strsplit(path != NULL ? path : "", G_SEARCHPATH_SEPARATOR_S, 0);
    VlogRoots *roots = g_new0(VlogRoots, 1);

    roots->roots = g_array_new(FALSE, FALSE, sizeof(Root));
    roots->folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    roots->warnings = warnings;
    g_array_set_clear_func(roots->roots, clear_root);
    for (GStrv part = parts; *part != NULL; part++) {
        if (g_str_equal(*part, "*") || g_str_has_suffix(*part, "/*"))
            add_jars_in(roots, *part);
        else if (g_file_test(*part, G_FILE_TEST_IS_DIR))
            g_array_append_vals(roots->roots, &(Root){.folder = g_strdup(*part)}, 1);
        else if (g_file_test(*part, G_FILE_TEST_EXISTS))
            add_jar_file(roots, *part);
        else if (**part != '\0')
            warn_unreadable(roots, *part, "does not exist");
    }
    return roots;
}

void
vlog_roots_free(VlogRoots *roots)
{
    g_array_unref(roots->roots);
    g_hash_table_unref(roots->folders);
    g_free(roots);
}

static gboolean
stays_inside(const char *name)
{
    return *name != '/' && !g_str_has_prefix(name, "../") && strstr(name, "/../") == NULL;
}

static GBytes *
read_in_folder(const char *folder, const char *name, gboolean *exists)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    GStatBuf status;
    char *data;
    gsize size;

    *exists = g_stat(path, &status) == 0;
    if (!*exists || !S_ISREG(status.st_mode) || status.st_size > VLOG_MAX_MEMBER_BYTES ||
        !g_file_get_contents(path, &data, &size, NULL))
        return NULL;
    return g_bytes_new_take(data, size);
}

GBytes *
vlog_roots_read(VlogRoots *roots, const char *name, gboolean *exists)
{
    g_autoptr(GPtrArray) members = g_ptr_array_new_with_free_func(g_free);
    GBytes *bytes = NULL;

    for (gsize k = 0; k < G_N_ELEMENTS(prefixes); k++)
        g_ptr_array_add(members, g_strconcat(prefixes[k], name, NULL));
    *exists = FALSE;
    for (guint i = 0; i < roots->roots->len && !*exists && stays_inside(name); i++) {
        const Root *root = &g_array_index(roots->roots, Root, i);

        if (root->folder != NULL)
            bytes = read_in_folder(root->folder, name, exists);
        for (guint k = 0; root->jar != NULL && k < members->len && !*exists; k++) {
            *exists = vlog_jar_has(root->jar, members->pdata[k]);
            bytes = *exists ? vlog_jar_read(root->jar, members->pdata[k]) : NULL;
        }
    }
    return bytes;
}

gboolean
vlog_roots_may_have_folder(const VlogRoots *roots, const char *folder)
{
    gboolean is_there = roots->has_unreadable || g_hash_table_contains(roots->folders, folder);

    for (guint i = 0; i < roots->roots->len && !is_there && stays_inside(folder); i++) {
        const Root *root = &g_array_index(roots->roots, Root, i);
        g_autofree char *path =
            root->folder != NULL ? g_build_filename(root->folder, folder, NULL) : NULL;

        is_there = path != NULL && g_file_test(path, G_FILE_TEST_IS_DIR);
    }
    return is_there;
}
