/* Ids are dense but can start anywhere, so the compiles lie in pages that a hash table finds. */
#include "formats/hotspot/text-linker-private.h"

#define PAGE_COMPILES 64

typedef struct CompilePage {
    gint64 number;
    Compile compiles[PAGE_COMPILES];
} Page;

void
vlog_text_compiles_init(Compiles *compiles)
{
    *compiles = (Compiles){g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL), {0}};
}

void
vlog_text_compiles_clear(Compiles *compiles)
{
    g_hash_table_unref(compiles->pages);
}

static inline Compile *
find_slot(Compiles *compiles, gint64 key, gboolean creates)
{
    gint64 number = key / PAGE_COMPILES;
    Page **recent = &compiles->recent[(guint32)number % G_N_ELEMENTS(compiles->recent)];

    if (G_UNLIKELY(*recent == NULL || (*recent)->number != number)) {
        Page *page = g_hash_table_lookup(compiles->pages, &number);

        if (page == NULL && !creates)
            return NULL;
        if (page == NULL) {
            page = g_new0(Page, 1);
            page->number = number;
            g_hash_table_add(compiles->pages, page);
        }
        *recent = page;
    }
    return &(*recent)->compiles[(guint64)key % PAGE_COMPILES];
}

Compile *
vlog_text_compiles_find(Compiles *compiles, const VlogEvent *event)
{
    Compile *compile = vlog_event_number(event, VLOG_FIELD_COMPILE_ID) >= 0
                           ? find_slot(compiles, key_of_compile(event), FALSE)
                           : NULL;

    return compile != NULL && compile->is_used ? compile : NULL;
}

Compile *
vlog_text_compiles_add(Compiles *compiles, const VlogEvent *event)
{
    return find_slot(compiles, key_of_compile(event), TRUE);
}

static gboolean
is_spent(gpointer key, G_GNUC_UNUSED gpointer value, gpointer ordinal)
{
    const Page *page = key;

    for (const Compile *compile = page->compiles; compile < page->compiles + PAGE_COMPILES;
         compile++) {
        if (compile->is_used && (!compile->is_discarded || compile->ordinal >= *(guint32 *)ordinal))
            return FALSE;
    }
    return TRUE;
}

void
vlog_text_compiles_prune(Compiles *compiles, guint32 ordinal)
{
    memset(compiles->recent, 0, sizeof compiles->recent);
    g_hash_table_foreach_remove(compiles->pages, is_spent, &ordinal);
}
