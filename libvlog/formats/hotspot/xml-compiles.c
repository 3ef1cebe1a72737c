#include "formats/hotspot/xml-compiles-private.h"

#define MAX_CODE_BYTES G_MAXUINT32

void
vlog_xml_compiles_init(Compilations *compilations)
{
    *compilations = (Compilations){
        .by_id = g_hash_table_new(NULL, NULL),
        .all = g_ptr_array_new_with_free_func(g_free),
        .names = g_ptr_array_new(),
        .texts = g_string_chunk_new(64 * VLOG_KIB),
    };
    vlog_method_ids_init(&compilations->ids);
}

void
vlog_xml_compiles_clear(Compilations *compilations)
{
    g_hash_table_unref(compilations->by_id);
    g_ptr_array_unref(compilations->all);
    g_ptr_array_unref(compilations->names);
    g_string_chunk_free(compilations->texts);
    vlog_method_ids_clear(&compilations->ids);
}

guint64
vlog_element_get_flags(const Element *element)
{
    const char *kind = text_of(element, ATTRIBUTE_COMPILE_KIND);
    gboolean is_osr = g_strcmp0(kind, "osr") == 0 || number_of(element, ATTRIBUTE_OSR) == 1 ||
                      element->tag == TAG_NOT_OSR_COMPILABLE;

    /* Leyden's builds mark AOT code "A" or "AP". Any other kind is a native wrapper's. */
    return (is_osr         ? VLOG_BIT(VLOG_FLAG_DLT)
            : kind == NULL ? 0
            : *kind == 'A' ? VLOG_BIT(VLOG_FLAG_AOT_LOAD)
                           : VLOG_BIT(VLOG_FLAG_JNI)) |
           (number_of(element, ATTRIBUTE_BLOCKING) == 1 ? VLOG_BIT(VLOG_FLAG_SYNC) : 0);
}

/* JDK 7 numbers OSR compiles apart. */
static gpointer
make_key(gint64 id, guint64 flags)
{
    return GSIZE_TO_POINTER(2 * (guint64)id + vlog_flag_in(flags, VLOG_FLAG_DLT));
}

static gpointer
key_of(const Element *element)
{
    return make_key(number_of(element, ATTRIBUTE_COMPILE_ID), vlog_element_get_flags(element));
}

Compilation *
vlog_xml_compiles_find(const Compilations *compilations, const Element *element)
{
    return vlog_known(number_of(element, ATTRIBUTE_COMPILE_ID))
               ? g_hash_table_lookup(compilations->by_id, key_of(element))
               : NULL;
}

static Compilation *
create(Compilations *compilations, const Element *element)
{
    Compilation *added = g_new0(Compilation, 1);
    VlogEvent named;

    vlog_event_reset(&named);
    added->id = number_of(element, ATTRIBUTE_COMPILE_ID);
    vlog_xml_compiles_set_method(compilations, text_of(element, ATTRIBUTE_METHOD), &named);
    added->method = named.values[VLOG_FIELD_METHOD].text;
    added->method_id = named.values[VLOG_FIELD_METHOD_ID].number;
    added->tier = added->success = added->thread = added->bci = added->inlined_bytes = VLOG_UNKNOWN;
    added->code_start = added->code_bytes = added->free_cache_bytes = VLOG_UNKNOWN;
    added->queued_us = added->started_us = added->installed_us = added->done_us = VLOG_UNKNOWN;
    g_ptr_array_add(compilations->all, added);
    g_hash_table_insert(compilations->by_id, key_of(element), added);
    return added;
}

Compilation *
vlog_xml_compiles_add(Compilations *compilations, const Element *element, gint64 line)
{
    Compilation *compilation = vlog_xml_compiles_find(compilations, element);
    gint64 stamp = number_of(element, ATTRIBUTE_STAMP), size = number_of(element, ATTRIBUTE_SIZE);

    if (!vlog_known(number_of(element, ATTRIBUTE_COMPILE_ID)) ||
        text_of(element, ATTRIBUTE_METHOD) == NULL)
        return NULL;
    if (compilation == NULL || (element->tag == TAG_NMETHOD && compilation->installed_line != 0))
        compilation = create(compilations, element);
    compilation->flags |= vlog_element_get_flags(element);
    compilation->follows_deoptimization |= number_of(element, ATTRIBUTE_DECOMPILES) > 0;
    compilation->bytecode_bytes = number_of(element, ATTRIBUTE_BYTES);
    compilation->invocations = number_of(element, ATTRIBUTE_COUNT);
    compilation->bci = vlog_known_or(number_of(element, ATTRIBUTE_BCI), compilation->bci);
    /* A queued tier 3 can run as tier 2. */
    if (compilation->installed_line == 0)
        compilation->tier = number_of(element, ATTRIBUTE_LEVEL);
    if (element->tag == TAG_QUEUED) {
        compilation->queued_us = stamp;
    } else if (element->tag == TAG_TASK) {
        compilation->started_us = stamp;
        compilation->task_line = line;
    } else {
        compilation->installed_us = stamp;
        compilation->installed_line = line;
        compilation->code_start = number_of(element, ATTRIBUTE_ADDRESS);
        compilation->entry_offset = number_of(element, ATTRIBUTE_INSTS_OFFSET);
        compilation->code_bytes = size >= 0 && size <= MAX_CODE_BYTES ? size : VLOG_UNKNOWN;
        if (!vlog_flag_in(compilation->flags, VLOG_FLAG_JNI))
            compilations->is_untiered = !vlog_known(compilation->tier);
    }
    return compilation;
}

void
vlog_xml_compiles_prune(Compilations *compilations)
{
    GPtrArray *all = compilations->all;
    guint n_kept = 0;

    for (guint i = 0; i < all->len; i++) {
        Compilation *compilation = g_steal_pointer(&all->pdata[i]);
        gpointer key = make_key(compilation->id, compilation->flags);

        if (compilation->is_released
                ? compilation->installed_line != 0 && !compilation->is_invalidated
                : compilation->success != 1) {
            all->pdata[n_kept++] = compilation;
            continue;
        }
        if (g_hash_table_lookup(compilations->by_id, key) == compilation)
            g_hash_table_remove(compilations->by_id, key);
        g_free(compilation);
    }
    g_ptr_array_set_size(all, (int)n_kept);
}

void
vlog_xml_compiles_set_method(Compilations *compilations, const char *method, VlogEvent *event)
{
    vlog_hotspot_set_method(event, method, strlen(method));

    guint32 id = vlog_method_ids_get(&compilations->ids, event->name_key, VLOG_UNKNOWN);
    if (id == compilations->names->len)
        g_ptr_array_add(compilations->names, g_string_chunk_insert(compilations->texts, method));
    vlog_event_set_text(event, VLOG_FIELD_METHOD, compilations->names->pdata[id]);
    vlog_event_set_number(event, VLOG_FIELD_METHOD_ID, id);
}

/* A task leaves out its tier if that is the highest. */
void
vlog_xml_compiles_describe(Compilations *compilations, const Compilation *compilation,
                           VlogEvent *event)
{
    event->flags |= compilation->flags;
    vlog_hotspot_set_method(event, compilation->method, strlen(compilation->method));
    vlog_event_set_number(event, VLOG_FIELD_METHOD_ID, compilation->method_id);
    vlog_hotspot_set_tier(event, compilations->is_untiered || compilation->installed_line != 0
                                     ? compilation->tier
                                     : vlog_known_or(compilation->tier, VLOG_TOP_TIER));
    vlog_event_set_number(event, VLOG_FIELD_COMPILE_ID, compilation->id);
}

void
vlog_xml_compiles_describe_end(Compilations *compilations, const Compilation *compilation,
                               VlogEvent *event)
{
    gboolean is_installed = compilation->installed_line != 0;
    gint64 duration_us = vlog_time_between(compilation->started_us, compilation->done_us);

    event->kind = is_installed || compilation->success == 1 ? VLOG_EVENT_COMPILE_END
                                                            : VLOG_EVENT_COMPILE_FAILURE;
    vlog_xml_compiles_describe(compilations, compilation, event);
    vlog_event_set_number(event, VLOG_FIELD_LINE,
                          is_installed ? compilation->installed_line : compilation->done_line);
    vlog_event_set_known(event, VLOG_FIELD_TIME_US,
                         vlog_known_or(compilation->installed_us, compilation->done_us));
    if (compilation->task_line != 0)
        vlog_event_set_number(event, VLOG_FIELD_START_LINE, compilation->task_line);
    vlog_event_set_known(event, VLOG_FIELD_START_TIME_US, compilation->started_us);
    vlog_event_set_known(event, VLOG_FIELD_DURATION_US, duration_us);
    vlog_event_set_known(
        event, VLOG_FIELD_QUEUE_TIME_US,
        vlog_time_between(compilation->queued_us,
                          vlog_known_or(compilation->done_us, compilation->installed_us)));
    vlog_event_set_known(event, VLOG_FIELD_THREAD, compilation->thread);
    vlog_event_set_known(event, VLOG_FIELD_BCI, compilation->bci);
    vlog_event_set_known(event, VLOG_FIELD_BYTECODE_BYTES, compilation->bytecode_bytes);
    vlog_event_set_known(event, VLOG_FIELD_INVOCATION_COUNT, compilation->invocations);
    vlog_event_set_known(event, VLOG_FIELD_CODE_CACHE_FREE_BYTES, compilation->free_cache_bytes);
    vlog_event_set_known(event, VLOG_FIELD_CODE_BYTES, compilation->code_bytes);
    if (vlog_known(compilation->code_start) && vlog_known(compilation->code_bytes)) {
        vlog_event_set_number(event, VLOG_FIELD_CODE_START, compilation->code_start);
        vlog_event_set_number(event, VLOG_FIELD_CODE_END,
                              (gint64)((guint64)compilation->code_start + compilation->code_bytes));
        if (compilation->entry_offset > 0 && compilation->entry_offset < compilation->code_bytes)
            vlog_event_set_number(
                event, VLOG_FIELD_ENTRY,
                (gint64)((guint64)compilation->code_start + compilation->entry_offset));
    }
    if (vlog_known(compilation->inlined_bytes))
        vlog_event_set_known(event, VLOG_FIELD_INLINED_BYTECODE_BYTES,
                             vlog_sum(compilation->inlined_bytes, compilation->bytecode_bytes));
    if (event->kind == VLOG_EVENT_COMPILE_FAILURE && compilation->failure != NULL)
        vlog_event_set_text(event, VLOG_FIELD_FAILURE, compilation->failure);
}

/* Only the requests that a thread began are known to have been in the queue. */
void
vlog_xml_compiles_order(const Compilations *compilations, GArray *steps)
{
    g_autoptr(GArray) entered = g_array_new(FALSE, FALSE, sizeof(gint64));
    g_autoptr(GArray) left = g_array_new(FALSE, FALSE, sizeof(gint64));
    guint n_entered = 0, n_left = 0;

    for (guint i = 0; i < compilations->all->len; i++) {
        const Compilation *compilation = compilations->all->pdata[i];

        if (vlog_known(compilation->queued_us) &&
            compilation->started_us >= compilation->queued_us) {
            g_array_append_val(entered, compilation->queued_us);
            g_array_append_val(left, compilation->started_us);
        }
    }
    g_array_sort(entered, vlog_compare_numbers);
    g_array_sort(left, vlog_compare_numbers);
    g_array_sort(steps, vlog_compare_numbers);
    for (guint i = 0; i < steps->len; i++) {
        Step *step = &g_array_index(steps, Step, i);

        while (n_entered < entered->len &&
               g_array_index(entered, gint64, n_entered) <= step->time_us)
            n_entered++;
        while (n_left < left->len && g_array_index(left, gint64, n_left) <= step->time_us)
            n_left++;
        step->queue_size =
            entered->len > 0 && vlog_known(step->time_us) ? (gint32)(n_entered - n_left) : -1;
    }
}
