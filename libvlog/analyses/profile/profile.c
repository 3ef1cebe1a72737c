#include "analyses/profile/profile-private.h"
#include "core/signature-private.h"

static const VlogAnalysisClass class;

static void
class_clear(gpointer record)
{
    g_ptr_array_unref(((VlogClass *)record)->methods);
}

static void
loader_free(gpointer loader)
{
    vlog_name_table_clear(&((VlogLoader *)loader)->classes, class_clear);
    g_free(loader);
}

static void
block_free(gpointer block)
{
    g_array_unref(((VlogBlock *)block)->details);
    g_free(block);
}

static VlogDump *
dump_new(void)
{
    VlogDump *dump = g_new(VlogDump, 1);

    dump->loaders = g_ptr_array_new_with_free_func(loader_free);
    dump->loaders_by_id = g_hash_table_new(g_int64_hash, g_int64_equal);
    dump->classes = g_ptr_array_new();
    dump->methods = g_ptr_array_new();
    dump->blocks = g_ptr_array_new_with_free_func(block_free);
    return dump;
}

static void
dump_free(gpointer data)
{
    VlogDump *dump = data;

    g_hash_table_unref(dump->loaders_by_id);
    g_ptr_array_unref(dump->loaders);
    g_ptr_array_unref(dump->classes);
    g_ptr_array_unref(dump->methods);
    g_ptr_array_unref(dump->blocks);
    g_free(dump);
}

VlogProfile *
vlog_profile_new(void)
{
    VlogProfile *profile = g_new0(VlogProfile, 1);

    profile->dumps = g_ptr_array_new_with_free_func(dump_free);
    profile->base.class = &class;
    profile->merged = g_ptr_array_new_with_free_func((GDestroyNotify)vlog_profile_free);
    profile->names = g_string_chunk_new(64 * VLOG_KIB);
    profile->details = g_array_new(FALSE, FALSE, sizeof(VlogDetail));
    profile->seen = g_hash_table_new_full(vlog_hash_name, g_str_equal, g_free, NULL);
    profile->scratch = g_string_new(NULL);
    return profile;
}

void
vlog_profile_free(VlogProfile *profile)
{
    if (profile == NULL)
        return;
    g_ptr_array_unref(profile->dumps);
    g_string_chunk_free(profile->names);
    vlog_analysis_clear(&profile->base);
    g_ptr_array_unref(profile->merged);
    g_array_unref(profile->details);
    g_hash_table_unref(profile->seen);
    g_string_free(profile->scratch, TRUE);
    g_free(profile);
}

static VlogLoader *
find_loader(VlogDump *dump, const VlogEvent *event)
{
    gint64 id = vlog_event_number(event, VLOG_FIELD_LOADER);
    VlogLoader *loader = g_hash_table_lookup(dump->loaders_by_id, &id);

    if (loader == NULL) {
        loader = g_new0(VlogLoader, 1);
        loader->id = id;
        loader->name = "unknown";
        vlog_name_table_init(&loader->classes, sizeof(VlogClass));
        g_ptr_array_add(dump->loaders, loader);
        g_hash_table_add(dump->loaders_by_id, loader);
    }
    return loader;
}

static VlogClass *
find_class(VlogLoader *loader, const char *name)
{
    gboolean is_new;
    VlogClass *found = vlog_name_table_ensure(&loader->classes, name, &is_new);

    if (is_new)
        *found = (VlogClass){found->name,  loader,       g_ptr_array_new_with_free_func(g_free),
                             VLOG_UNKNOWN, VLOG_UNKNOWN, VLOG_UNKNOWN,
                             VLOG_UNKNOWN, VLOG_UNKNOWN, NULL};
    return found;
}

/* Allocations that don't add up to the method's own count are another method's. */
static gboolean
can_own(const VlogProfileMethod *method, const GArray *details)
{
    gint64 instances = 0;

    for (guint i = 0; i < details->len; i++) {
        const VlogDetail *detail = &g_array_index(details, VlogDetail, i);
        if (detail->kind == VLOG_EVENT_PROFILE_ALLOCATION)
            instances = vlog_sum(instances, detail->count);
    }
    return method != NULL && instances == vlog_known_or(method->instances, 0);
}

/* The VM prints a block again after each class without methods, and under later loaders. */
static void
close_block(VlogProfile *profile)
{
    GArray *details = profile->details;
    GString *text = g_string_truncate(profile->scratch, 0);

    if (details->len == 0)
        return;
    for (guint i = 0; i < details->len; i++) {
        const VlogDetail *detail = &g_array_index(details, VlogDetail, i);
        g_string_append_printf(text, "%" G_GINT64_FORMAT " %" G_GINT64_FORMAT " %s\n",
                               detail->count, detail->overall_count, detail->name);
    }

    VlogBlock *block = g_hash_table_lookup(profile->seen, text->str);
    if (block == NULL) {
        block = g_new0(VlogBlock, 1);
        block->details = g_array_copy(details);
        g_ptr_array_add(profile->dump->blocks, block);
        g_hash_table_insert(profile->seen, g_strdup(text->str), block);
    }
    if (block->owner == NULL && can_own(profile->above, details)) {
        block->owner = profile->above;
        profile->above->block = block;
    }
    profile->above = NULL;
    g_array_set_size(details, 0);
}

static void
add_detail(VlogProfile *profile, const VlogEvent *event)
{
    gboolean is_call = event->kind == VLOG_EVENT_PROFILE_CALL;
    VlogDetail detail = {
        event->kind,
        g_string_chunk_insert_const(
            profile->names, vlog_event_text(event, is_call ? VLOG_FIELD_METHOD : VLOG_FIELD_NAME)),
        vlog_event_number(event, VLOG_FIELD_LINE),
        vlog_event_number(event, is_call ? VLOG_FIELD_CALLS : VLOG_FIELD_INSTANCES),
        vlog_event_number(event, is_call ? VLOG_FIELD_RUNS : VLOG_FIELD_CLASS_INSTANCES),
        vlog_event_number(event, VLOG_FIELD_RUN_US),
        vlog_event_number(event, VLOG_FIELD_ESTIMATE_US),
    };
    GArray *details = profile->details;

    /* Nothing parts two blocks, but each lists its calls first, and nothing twice. */
    if (details->len > 0) {
        const VlogDetail *first = &g_array_index(details, VlogDetail, 0);
        if ((is_call && first[details->len - 1].kind != event->kind) ||
            (first->name == detail.name && first->count == detail.count))
            close_block(profile);
    }
    g_array_append_val(details, detail);
}

gboolean
vlog_profile_row_is_repeat(GHashTable *seen, const VlogEvent *row)
{
    return vlog_event_text(row, VLOG_FIELD_METHOD_KIND)[0] == 'C' &&
           !g_hash_table_add(seen, g_strdup_printf("C %" G_GINT64_FORMAT " %" G_GINT64_FORMAT " %s",
                                                   vlog_event_number(row, VLOG_FIELD_RUNS),
                                                   vlog_event_number(row, VLOG_FIELD_TOTAL_US),
                                                   vlog_event_text(row, VLOG_FIELD_METHOD)));
}

static void
add_method(VlogProfile *profile, const VlogEvent *event)
{
    const char *name = vlog_event_text(event, VLOG_FIELD_METHOD);
    VlogProfileMethod method = {
        .line = vlog_event_number(event, VLOG_FIELD_LINE),
        .runs = vlog_event_number(event, VLOG_FIELD_RUNS),
        .bytecodes = vlog_event_number(event, VLOG_FIELD_BYTECODES_RUN),
        .total_us = vlog_event_number(event, VLOG_FIELD_TOTAL_US),
        .run_us = vlog_event_number(event, VLOG_FIELD_RUN_US),
        .self_us = vlog_event_number(event, VLOG_FIELD_SELF_US),
        .instances = vlog_event_number(event, VLOG_FIELD_INSTANCES),
        .kind = vlog_event_text(event, VLOG_FIELD_METHOD_KIND)[0],
    };

    if (vlog_profile_row_is_repeat(profile->seen, event))
        return;

    VlogLoader *loader = find_loader(profile->dump, event);
    method.name = g_string_chunk_insert(profile->names, name);
    method.declarer = find_class(loader, vlog_signature_get_class(name, profile->scratch));
    method.declarer->self_us = vlog_sum(method.declarer->self_us, method.self_us);
    profile->above = g_memdup2(&method, sizeof method);
    g_ptr_array_add(method.declarer->methods, profile->above);
    loader->n_methods++;
}

static void
add_class(VlogProfile *profile, const VlogEvent *event)
{
    VlogClass *counted =
        find_class(find_loader(profile->dump, event), vlog_event_text(event, VLOG_FIELD_NAME));

    /* Two classes can print alike, as the VM writes "?" for what it cannot spell. */
    counted->instances =
        vlog_sum(counted->instances, vlog_event_number(event, VLOG_FIELD_INSTANCES));
    counted->peak_instances =
        vlog_sum(counted->peak_instances, vlog_event_number(event, VLOG_FIELD_PEAK_INSTANCES));
    counted->peak_bytes =
        vlog_sum(counted->peak_bytes, vlog_event_number(event, VLOG_FIELD_PEAK_BYTES));
    counted->instance_bytes = vlog_event_number(event, VLOG_FIELD_INSTANCE_BYTES);
}

static void
add(gpointer self, const VlogEvent *event)
{
    VlogProfile *profile = self;

    if (!vlog_event_has(event, VLOG_FIELD_LOADER))
        return;
    if (profile->dump == NULL) {
        profile->dump = dump_new();
        g_ptr_array_add(profile->dumps, profile->dump);
    }
    if (event->kind == VLOG_EVENT_PROFILE_CALL || event->kind == VLOG_EVENT_PROFILE_ALLOCATION) {
        add_detail(profile, event);
        return;
    }

    close_block(profile);
    profile->above = NULL;
    if (event->kind == VLOG_EVENT_PROFILE_METHOD)
        add_method(profile, event);
    else if (event->kind == VLOG_EVENT_PROFILE_CLASS)
        add_class(profile, event);
    else
        find_loader(profile->dump, event)->name =
            g_string_chunk_insert_const(profile->names, vlog_event_text(event, VLOG_FIELD_NAME));
}

static int
compare_loaders(gconstpointer a, gconstpointer b)
{
    return VLOG_COMPARE(VLOG_RECORD(VlogLoader, a)->id, VLOG_RECORD(VlogLoader, b)->id);
}

/* By name before descriptor, so that f(I) and f(J) are not parted by f$1(). */
static int
compare_methods(gconstpointer a, gconstpointer b)
{
    VlogSignature first = vlog_signature_split(VLOG_RECORD(VlogProfileMethod, a)->name);
    VlogSignature second = vlog_signature_split(VLOG_RECORD(VlogProfileMethod, b)->name);
    int order = memcmp(first.member, second.member, MIN(first.name_length, second.name_length));

    if (order == 0)
        order = VLOG_COMPARE(first.name_length, second.name_length);
    return order != 0 ? order : strcmp(first.descriptor, second.descriptor);
}

static void
end_run(gpointer self)
{
    VlogProfile *profile = self;
    VlogDump *dump = profile->dump;

    if (dump == NULL)
        return;
    close_block(profile);
    g_ptr_array_sort(dump->loaders, compare_loaders);
    for (guint i = 0; i < dump->loaders->len; i++) {
        VlogNameTable *classes = &((VlogLoader *)dump->loaders->pdata[i])->classes;
        g_ptr_array_sort_with_data(classes->records, vlog_name_table_compare_names, NULL);
        g_ptr_array_extend(dump->classes, classes->records, NULL, NULL);
    }
    for (guint i = 0; i < dump->classes->len; i++) {
        GPtrArray *methods = ((VlogClass *)dump->classes->pdata[i])->methods;
        g_ptr_array_sort(methods, compare_methods);
        g_ptr_array_extend(dump->methods, methods, NULL, NULL);
    }
    for (guint i = 0; i < dump->methods->len; i++)
        ((VlogProfileMethod *)dump->methods->pdata[i])->index = i;
    g_hash_table_remove_all(profile->seen);
    profile->above = NULL;
    profile->dump = NULL;
}

static gpointer
new_like(G_GNUC_UNUSED gpointer self)
{
    return vlog_profile_new();
}

static void
merge(gpointer self, gpointer later)
{
    VlogProfile *profile = self;

    g_ptr_array_extend_and_steal(profile->dumps, g_ptr_array_ref(((VlogProfile *)later)->dumps));
    g_ptr_array_add(profile->merged, later);
}

static VlogWants
want(G_GNUC_UNUSED gpointer self)
{
    return (VlogWants){VLOG_CONTENT_PROFILE, VLOG_ALL_BUT_INLINING, 0, NULL};
}

static const VlogAnalysisClass class = {
    .want = want,
    .free = (GDestroyNotify)vlog_profile_free,
    .add = add,
    .end_run = end_run,
    .new_like = new_like,
    .merge = merge,
};

void
vlog_profile_add(VlogProfile *profile, const VlogEvent *event)
{
    g_return_if_fail(profile != NULL && event != NULL);
    vlog_analysis_add(&profile->base, &event, 1);
}
