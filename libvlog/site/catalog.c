#include "site/catalog-private.h"

#include "core/signature-private.h"

VlogCatalog *
vlog_catalog_new(void)
{
    VlogCatalog *catalog = g_new0(VlogCatalog, 1);

    vlog_name_table_init(&catalog->methods, sizeof(VlogCatalogEntry));
    vlog_name_table_init(&catalog->classes, sizeof(VlogCatalogEntry));
    vlog_name_table_init(&catalog->packages, sizeof(VlogCatalogEntry));
    catalog->latest_us = VLOG_UNKNOWN;
    catalog->long_named = g_ptr_array_new_with_free_func((GDestroyNotify)vlog_event_free);
    vlog_tree_builder_init(&catalog->builder, vlog_catalog_add_tree, catalog);
    catalog->words = g_string_chunk_new(VLOG_KIB);
    vlog_journal_init(&catalog->journal, catalog->words);
    catalog->merged = g_ptr_array_new_with_free_func((GDestroyNotify)vlog_catalog_free);
    return catalog;
}

static void
entry_clear(gpointer record)
{
    VlogCatalogEntry *entry = record;

    g_clear_pointer(&entry->members, g_ptr_array_unref);
    g_clear_pointer(&entry->calls, vlog_calls_free);
    g_free(entry->sums);
}

void
vlog_catalog_free(VlogCatalog *catalog)
{
    if (catalog == NULL)
        return;
    vlog_name_table_clear(&catalog->packages, entry_clear);
    vlog_name_table_clear(&catalog->classes, entry_clear);
    vlog_name_table_clear(&catalog->methods, entry_clear);
    vlog_journal_clear(&catalog->journal);
    g_ptr_array_unref(catalog->long_named);
    vlog_tree_builder_clear(&catalog->builder);
    g_string_chunk_free(catalog->words);
    g_ptr_array_unref(catalog->merged);
    g_free(catalog);
}

static VlogCatalogEntry *
ensure_entry(VlogNameTable *entries, const char *name)
{
    gboolean is_new;
    VlogCatalogEntry *entry = vlog_name_table_ensure(entries, name, &is_new);

    if (is_new)
        entry->anchor = entries->records->len;
    return entry;
}

VlogCatalogEntry *
vlog_catalog_ensure(VlogCatalog *catalog, const char *method)
{
    return ensure_entry(&catalog->methods, method);
}

void
vlog_catalog_add(VlogCatalog *catalog, const VlogSiteLog *log, const VlogEvent *event)
{
    catalog->log = log;
    vlog_tree_builder_add(&catalog->builder, event);
    if (VLOG_BIT(event->kind) & VLOG_INLINING_KINDS)
        return;
    catalog->latest_us = vlog_max(catalog->latest_us, vlog_event_number(event, VLOG_FIELD_TIME_US));
    if (!vlog_event_has(event, VLOG_FIELD_METHOD_ID))
        return;
    if (G_UNLIKELY(event->name_length >= VLOG_NAME_KEY_BYTES))
        g_ptr_array_add(catalog->long_named, vlog_event_copy(event));
    else
        vlog_journal_add(
            &catalog->journal,
            &vlog_catalog_ensure(catalog, vlog_event_text(event, VLOG_FIELD_METHOD))->events,
            event);
}

/* Each kind of line has room for a different part of a long name. The longest is the method's. */
static void
add_long_named(VlogCatalog *catalog)
{
    g_autoptr(GHashTable) longest = g_hash_table_new(g_int64_hash, g_int64_equal);
    VlogEvent **events = (VlogEvent **)catalog->long_named->pdata;

    for (guint i = 0; i < catalog->long_named->len; i++) {
        const VlogEvent *other =
            g_hash_table_lookup(longest, &events[i]->values[VLOG_FIELD_METHOD_ID]);

        if (other == NULL || (vlog_event_is(other, VLOG_FLAG_NAME_CUT) &&
                              events[i]->name_length > other->name_length))
            g_hash_table_insert(longest, &events[i]->values[VLOG_FIELD_METHOD_ID], events[i]);
    }
    for (guint i = 0; i < catalog->long_named->len; i++) {
        const VlogEvent *named =
            g_hash_table_lookup(longest, &events[i]->values[VLOG_FIELD_METHOD_ID]);

        vlog_journal_add(
            &catalog->journal,
            &vlog_catalog_ensure(catalog, vlog_event_text(named, VLOG_FIELD_METHOD))->events,
            events[i]);
    }
    g_ptr_array_set_size(catalog->long_named, 0);
}

void
vlog_catalog_end_run(VlogCatalog *catalog, VlogSiteLog *log)
{
    vlog_tree_builder_flush(&catalog->builder);
    catalog->has_inlining |= catalog->builder.has_seen_any;
    add_long_named(catalog);
    vlog_journal_end_run(&catalog->journal, log, catalog->latest_us);
    catalog->latest_us = VLOG_UNKNOWN;
}

void
vlog_catalog_merge(VlogCatalog *catalog, VlogCatalog *later)
{
    const GPtrArray *methods = later->methods.records;

    for (guint i = 0; i < methods->len; i++) {
        VlogCatalogEntry *method = methods->pdata[i];
        method->parent = vlog_catalog_ensure(catalog, method->name);
    }
    for (guint i = 0; i < methods->len; i++) {
        VlogCatalogEntry *method = methods->pdata[i];
        vlog_journal_merge_chain(&catalog->journal, &method->parent->events, &later->journal,
                                 method->events);
        vlog_calls_merge(method->parent, method);
    }
    vlog_journal_merge(&catalog->journal, &later->journal);
    catalog->has_inlining |= later->has_inlining;
    catalog->builder.has_rootless_reasons |= later->builder.has_rootless_reasons;
    vlog_name_table_clear(&later->methods, entry_clear);
    vlog_name_table_init(&later->methods, sizeof(VlogCatalogEntry));
    g_ptr_array_add(catalog->merged, later);
}

static VlogCompile
describe_attempt(const VlogCatalogEntry *method, const VlogVm *vm, const VlogAttempt *attempt)
{
    gint64 start_us = attempt->start_time_us;

    if (!vlog_known(start_us) && vlog_known(attempt->end_time_us))
        start_us = vlog_flag_in(attempt->flags, VLOG_FLAG_TIME_ESTIMATED)
                       ? attempt->end_time_us
                       : MAX(attempt->end_time_us - vlog_known_or(attempt->duration_us, 0), 0);
    return (VlogCompile){
        method->name,
        vlog_flag_in(attempt->flags, VLOG_FLAG_JNI) ? vm->native_level : attempt->level,
        attempt->state == VLOG_ATTEMPT_FAILED ? attempt->failure : VLOG_RESULT_OK,
        vlog_compile_origin(attempt->flags),
        attempt->line,
        start_us,
        attempt->duration_us,
        vlog_narrow(attempt->code_bytes),
        vlog_narrow(attempt->thread),
    };
}

static void
add_instance(VlogCatalogEntry *method, const VlogInstance *instance)
{
    const VlogMethod *history = instance->history;
    const VlogAttempt *body = vlog_method_get_body(history);
    VlogTotals totals = vlog_method_get_totals(history);
    VlogSums *sums = method->sums;

    for (guint i = 0; i < history->n_attempts; i++) {
        const VlogAttempt *attempt = &history->attempts[i];
        VlogCompile compile = describe_attempt(method, history->vm, attempt);

        /* The log has its own list of those. */
        if (attempt->state != VLOG_ATTEMPT_IN_FLIGHT)
            g_array_append_val(instance->log->compiles, compile);
        sums->scratch_bytes = vlog_max(sums->scratch_bytes, attempt->scratch_used_bytes);
        sums->wait_us = vlog_max(sums->wait_us, attempt->wait_us);
    }
    vlog_totals_merge(&sums->totals, &totals);
    sums->attempts += history->n_attempts;
    sums->level = body != NULL ? body->level : NULL;
}

static VlogSums *
sums_new(void)
{
    return g_memdup2(&(VlogSums){VLOG_NO_TOTALS, 0, VLOG_UNKNOWN, VLOG_UNKNOWN, NULL},
                     sizeof(VlogSums));
}

static void
sum_method(const VlogCatalog *catalog, VlogCatalogEntry *method)
{
    g_autoptr(GArray) instances = vlog_journal_replay(&catalog->journal, method->events);

    g_free(method->sums);
    method->sums = sums_new();
    for (guint i = 0; i < instances->len; i++)
        add_instance(method, &g_array_index(instances, VlogInstance, i));
}

static void
adopt(VlogCatalogEntry *parent, VlogCatalogEntry *member)
{
    if (parent->members == NULL) {
        parent->members = g_ptr_array_new();
        parent->sums = sums_new();
    }
    g_ptr_array_add(parent->members, member);
    member->parent = parent;
}

static void
name_pages(VlogPages *pages, const VlogNameTable *entries, const char *prefix)
{
    g_ptr_array_sort_with_data(entries->records, vlog_name_table_compare_names, NULL);
    for (guint i = 0; i < entries->records->len; i++) {
        VlogCatalogEntry *entry = entries->records->pdata[i];
        entry->page = vlog_pages_name(pages, prefix, entry->name);
        g_ptr_array_sort_with_data(entry->members, vlog_name_table_compare_names, NULL);
    }
}

void
vlog_catalog_prepare(VlogCatalog *catalog, VlogPages *pages)
{
    g_autoptr(GString) part = g_string_new(NULL);

    /* A site can be asked for its pages more than once. */
    vlog_name_table_clear(&catalog->packages, entry_clear);
    vlog_name_table_clear(&catalog->classes, entry_clear);
    vlog_name_table_init(&catalog->classes, sizeof(VlogCatalogEntry));
    vlog_name_table_init(&catalog->packages, sizeof(VlogCatalogEntry));
    for (guint i = 0; i < catalog->methods.records->len; i++) {
        VlogCatalogEntry *method = catalog->methods.records->pdata[i];
        VlogCatalogEntry *declarer =
            ensure_entry(&catalog->classes, vlog_signature_get_class(method->name, part));

        adopt(declarer, method);
        if (declarer->parent == NULL)
            adopt(ensure_entry(&catalog->packages, vlog_signature_get_package(method->name, part)),
                  declarer);
        sum_method(catalog, method);
        vlog_totals_merge(&declarer->sums->totals, &method->sums->totals);
        vlog_totals_merge(&declarer->parent->sums->totals, &method->sums->totals);
    }
    name_pages(pages, &catalog->packages, "package_");
    name_pages(pages, &catalog->classes, "class_");
}

const char *
vlog_entry_href(const VlogCatalogEntry *method, VlogPages *pages)
{
    return method != NULL ? vlog_pages_href(pages, method->parent->page, method->anchor) : NULL;
}

const char *
vlog_catalog_href(const VlogCatalog *catalog, VlogPages *pages, const char *method)
{
    return method != NULL ? vlog_entry_href(vlog_name_table_find(&catalog->methods, method), pages)
                          : NULL;
}
