/* Gives each (VM address, signature) of a run a dense number, without storing any name. */
#pragma once

#include <glib.h>

typedef struct {
    guint64 key;         /* 0 in a free slot */
    guint32 address_tag; /* 0 until the method's address has been seen */
    guint32 id;
} VlogMethodSlot;

typedef struct {
    VlogMethodSlot *slots;
    gsize mask;
    guint32 count;
    gboolean has_shared_names;
} VlogMethodIds;

void vlog_method_ids_init(VlogMethodIds *ids);
void vlog_method_ids_clear(VlogMethodIds *ids);

/* Forgets every method. */
void vlog_method_ids_reset(VlogMethodIds *ids);

/* With an unknown address, this is the first method of that name. */
guint32 vlog_method_ids_get(VlogMethodIds *ids, guint64 name_key, gint64 address);

/* Even a small table needs this: another core wrote to it last. */
void vlog_method_ids_prefetch(const VlogMethodIds *ids, guint64 name_key, gint64 address);
