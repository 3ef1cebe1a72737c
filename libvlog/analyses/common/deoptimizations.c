#include "analyses/common/deoptimizations-private.h"

#include "core/text-private.h"

#define KEY_BYTES G_STRUCT_OFFSET(VlogDeoptimization, count)

static guint
hash_row(gconstpointer key)
{
    const VlogDeoptimization *row = key;

    return ((g_direct_hash(row->method) * 31 + g_direct_hash(row->trap_method)) * 31 +
            g_direct_hash(row->reason)) *
               31 +
           (guint)row->bci * 8191 + (guint)row->compile_id;
}

static gboolean
is_same_row(gconstpointer a, gconstpointer b)
{
    return memcmp(a, b, KEY_BYTES) == 0;
}

VlogDeoptimization *
vlog_deoptimizations_add(VlogDeoptimizations *list, const VlogEvent *event, gboolean by_body,
                         GStringChunk *words)
{
    gboolean is_trap = event->kind == VLOG_EVENT_TRAP;
    gboolean has_rows_alike = is_trap || !by_body;
    gint64 time_us = vlog_event_number(event, VLOG_FIELD_TIME_US);
    VlogDeoptimization key, *row = NULL;

    memset(&key, 0, sizeof key);
    key.method = by_body ? NULL : vlog_keep_text(words, vlog_event_text(event, VLOG_FIELD_METHOD));
    key.trap_method = vlog_keep_text(words, vlog_event_text(event, VLOG_FIELD_TRAP_METHOD));
    key.reason = vlog_keep_text(
        words, vlog_event_text(event, is_trap || event->kind == VLOG_EVENT_INVALIDATED
                                          ? VLOG_FIELD_REASON
                                          : VLOG_FIELD_FAILURE));
    key.bci = is_trap ? vlog_event_number(event, VLOG_FIELD_BCI) : VLOG_UNKNOWN;
    key.kind = event->kind;
    if (by_body) {
        key.action = vlog_keep_text(words, vlog_event_text(event, VLOG_FIELD_ACTION));
        key.level = vlog_keep_text(words, vlog_event_text(event, VLOG_FIELD_LEVEL));
        key.compile_id = vlog_event_number(event, VLOG_FIELD_COMPILE_ID);
    }
    if (list->rows == NULL)
        list->rows = g_ptr_array_new_with_free_func(g_free);
    if (has_rows_alike && list->index == NULL)
        list->index = g_hash_table_new(hash_row, is_same_row);
    if (!has_rows_alike || (row = g_hash_table_lookup(list->index, &key)) == NULL) {
        key.line = vlog_event_number(event, VLOG_FIELD_LINE);
        key.source_line = vlog_event_number(event, VLOG_FIELD_SOURCE_LINE);
        key.first_us = key.last_us = time_us;
        g_ptr_array_add(list->rows, row = g_memdup2(&key, sizeof key));
        if (has_rows_alike)
            g_hash_table_add(list->index, row);
    }
    row->count++;
    row->first_us = vlog_min(row->first_us, time_us);
    row->last_us = vlog_max(row->last_us, time_us);
    return row;
}

void
vlog_deoptimizations_clear(VlogDeoptimizations *list)
{
    g_clear_pointer(&list->index, g_hash_table_unref);
    g_clear_pointer(&list->rows, g_ptr_array_unref);
}

VlogPlace
vlog_deoptimization_find_place(const VlogDeoptimization *row, VlogClassPath *class_path)
{
    VlogPlace place = vlog_class_path_find_place(class_path, row->trap_method, row->bci);

    /* A recording has the line itself, and no sizes to check the class by. */
    return row->source_line > 0 && row->source_line != place.line ? (VlogPlace){NULL, VLOG_UNKNOWN}
                                                                  : place;
}
