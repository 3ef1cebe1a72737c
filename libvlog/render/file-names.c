#include "render/folder-private.h"

#include <string.h>

/* Leaves room for a folder within the 260 characters that Windows allows a path. */
#define MAX_STEM_BYTES 140

void
vlog_file_names_init(VlogFileNames *names)
{
    names->taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    names->names = g_string_chunk_new(4096);
}

void
vlog_file_names_clear(VlogFileNames *names)
{
    g_hash_table_unref(names->taken);
    g_string_chunk_free(names->names);
}

const char *
vlog_file_names_take(VlogFileNames *names, const char *stem, const char *suffix)
{
    g_autofree char *safe = g_strndup(stem, MAX_STEM_BYTES);

    /* These need no escaping in a URL, and "~" is left for the number. */
    g_strcanon(safe, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._-$", '_');
    if (safe[0] == '.' || safe[0] == '-')
        safe[0] = '_';

    g_autofree char *plain = g_strconcat(safe, suffix, NULL);
    char *folded = g_ascii_strdown(plain, -1);
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(names->taken, folded)) + 1;
    g_hash_table_insert(names->taken, folded, GUINT_TO_POINTER(number));

    g_autofree char *numbered =
        number > 1 ? g_strdup_printf("%s~%u%s", safe, number, suffix) : NULL;
    return g_string_chunk_insert(names->names, numbered != NULL ? numbered : plain);
}
