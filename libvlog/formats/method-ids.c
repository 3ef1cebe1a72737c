/* An open-addressed table, because this lookup is on the reader's one serial path: the slot can be
 * prefetched from the hash that the scanner computed, which a GHashTable doesn't allow.
 *
 * The first method of a name is stored under the name's key. Others of that name, as in other
 * loaders, go under a key that includes their address, so that thousands of them form no long
 * chain. */
#include "formats/method-ids-private.h"

#include <string.h>
#include <sys/mman.h>

#include "core/value-private.h"

#define INITIAL_SLOTS 2048
#define HUGE_PAGE_BYTES (2 * VLOG_MIB)

/* On small pages, each look-up in a large table would miss the TLB, and each new page would fault.
 */
static VlogMethodSlot *
new_slots(gsize count)
{
    gsize size = count * sizeof(VlogMethodSlot);
    gpointer slots = g_aligned_alloc(
        1, size, size >= HUGE_PAGE_BYTES ? HUGE_PAGE_BYTES : sizeof(VlogMethodSlot));

#ifdef MADV_HUGEPAGE
    if (size >= HUGE_PAGE_BYTES)
        madvise(slots, size, MADV_HUGEPAGE);
#endif
    return memset(slots, 0, size);
}

void
vlog_method_ids_init(VlogMethodIds *ids)
{
    *ids = (VlogMethodIds){new_slots(INITIAL_SLOTS), INITIAL_SLOTS - 1, 0, FALSE};
}

void
vlog_method_ids_clear(VlogMethodIds *ids)
{
    g_clear_pointer(&ids->slots, g_aligned_free);
}

void
vlog_method_ids_reset(VlogMethodIds *ids)
{
    /* Keep a table that was put to use; wiping an oversized one for each tiny run would be slow. */
    if (ids->count >= ids->mask / 16 || ids->mask < INITIAL_SLOTS) {
        memset(ids->slots, 0, (ids->mask + 1) * sizeof *ids->slots);
        ids->count = 0;
    } else {
        vlog_method_ids_clear(ids);
        vlog_method_ids_init(ids);
    }
}

static guint64
spread(gint64 address)
{
    guint64 bits = (guint64)address * 0x9E3779B97F4A7C15;

    return bits ^ bits >> 32;
}

static VlogMethodSlot *
home_of(const VlogMethodIds *ids, guint64 key)
{
    return &ids->slots[key >> 1 & ids->mask];
}

static VlogMethodSlot *
probe(const VlogMethodIds *ids, guint64 key)
{
    VlogMethodSlot *slot = home_of(ids, key);

    while (slot->key != 0 && slot->key != key)
        slot = slot == &ids->slots[ids->mask] ? ids->slots : slot + 1;
    return slot;
}

static void
grow(VlogMethodIds *ids)
{
    VlogMethodIds old = *ids;

    ids->mask = old.mask * 2 + 1;
    ids->slots = new_slots(ids->mask + 1);
    for (gsize i = 0; i <= old.mask; i++) {
        if (old.slots[i].key != 0)
            *probe(ids, old.slots[i].key) = old.slots[i];
    }
    vlog_method_ids_clear(&old);
}

guint32
vlog_method_ids_get(VlogMethodIds *ids, guint64 name_key, gint64 address)
{
    if (ids->count >= ids->mask / 4 * 3)
        grow(ids);

    guint32 tag = vlog_known(address) ? (guint32)spread(address) | 1 : 0;
    guint64 key = name_key | 1;
    VlogMethodSlot *slot = probe(ids, key);
    if (tag != 0 && slot->address_tag != 0 && slot->address_tag != tag) {
        ids->has_shared_names = TRUE;
        key = (name_key ^ spread(address)) | 1;
        slot = probe(ids, key);
    }
    if (slot->key == 0)
        *slot = (VlogMethodSlot){key, tag, ids->count++};
    else if (slot->address_tag == 0)
        slot->address_tag = tag;
    return slot->id;
}

void
vlog_method_ids_prefetch(const VlogMethodIds *ids, guint64 name_key, gint64 address)
{
    __builtin_prefetch(home_of(ids, name_key));
    if (ids->has_shared_names)
        __builtin_prefetch(home_of(ids, name_key ^ spread(address)));
}
