/* The pages of loaders, classes and allocations. */
#include <vlog/vlog-descriptor.h>

#include "core/signature-private.h"
#include "site/wonka-private.h"

/* A loader's own class hides one of that name elsewhere. */
static const VlogClass *
find_class(const VlogDumpSite *site, const VlogLoader *loader, const char *name)
{
    const VlogClass *own = loader != NULL ? vlog_name_table_find(&loader->classes, name) : NULL;

    return own != NULL ? own : g_hash_table_lookup(site->classes, name);
}

static const VlogProfileMethod *
find_method(const VlogDumpSite *site, const VlogLoader *loader, const char *name)
{
    const VlogProfileMethod *first = g_hash_table_lookup(site->methods, name);
    const VlogClass *own = first != NULL ? find_class(site, loader, first->declarer->name) : NULL;

    for (guint i = 0; own != NULL && own != first->declarer && i < own->methods->len; i++) {
        if (g_str_equal(((const VlogProfileMethod *)own->methods->pdata[i])->name, name))
            return own->methods->pdata[i];
    }
    return first;
}

static void
write_type(const VlogDumpSite *site, const VlogLoader *loader, char *type)
{
    gsize element_length = strcspn(type, "[");
    g_autofree char *element = g_strndup(type, element_length);
    const VlogClass *target = find_class(site, loader, element);

    vlog_html_link(site->pages->out, (VlogLink){element, target != NULL ? target->page : NULL});
    vlog_html(site->pages->out, "%s", type + element_length);
}

static void
write_declaration(const VlogDumpSite *site, const VlogProfileMethod *method)
{
    GString *out = site->pages->out;
    VlogSignature parts = vlog_signature_split(method->name);
    g_auto(GStrv) types = vlog_descriptor_parse(parts.descriptor);

    if (types == NULL) {
        vlog_html(out, "<h3>%s</h3>\n", parts.member);
        return;
    }

    g_autofree char *name = g_strndup(parts.member, parts.name_length);
    guint n_parameters = g_strv_length(types) - 1;
    g_string_append(out, "<h3>");
    write_type(site, method->declarer->loader, types[n_parameters]);
    vlog_html(out, " %s(", name);
    for (guint i = 0; i < n_parameters; i++) {
        g_string_append(out, i > 0 ? ", " : "");
        write_type(site, method->declarer->loader, types[i]);
    }
    g_string_append(out, ")</h3>\n");
}

static void
add_detail(const VlogDumpSite *site, VlogTable *table, const VlogLoader *loader,
           const VlogDetail *row)
{
    if (row->kind == VLOG_EVENT_PROFILE_CALL) {
        g_autofree char *callee = vlog_wonka_spell_method(row->name);
        VLOG_ADD_ROW(table, NUMBER(row->count), NUMBER(row->overall_count), NUMBER(row->overall_us),
                     NUMBER(row->estimate_us), TEXT(callee),
                     TEXT(vlog_wonka_href(site, find_method(site, loader, row->name))));
    } else {
        const VlogClass *made = find_class(site, loader, row->name);
        VLOG_ADD_ROW(table, NUMBER(row->count), NUMBER(row->overall_count),
                     REAL(vlog_percent(row->count, row->overall_count)), TEXT(row->name),
                     TEXT(made != NULL ? made->page : NULL));
    }
}

static void
write_details(const VlogDumpSite *site, VlogBlock *const *blocks, guint n_blocks,
              VlogEventKind kind, const char *heading)
{
    static const VlogColumn calls[] = {
        {"calls", "Calls", VLOG_TYPE_COUNT},
        {"callee_runs", "Of its runs", VLOG_TYPE_COUNT},
        {"callee_run_us", "Its run time (µs)", VLOG_TYPE_COUNT},
        {"estimate_us", "Share of that (µs)", VLOG_TYPE_COUNT},
        {"callee", "Callee", VLOG_TYPE_METHOD},
        VLOG_HREF_COLUMN,
    };
    static const VlogColumn allocations[] = {
        {"instances", "Instances", VLOG_TYPE_COUNT},
        {"class_instances", "Of all", VLOG_TYPE_COUNT},
        {"share", "Share", VLOG_TYPE_PERCENT},
        {"class", "Class", VLOG_TYPE_METHOD},
        VLOG_HREF_COLUMN,
    };
    g_autoptr(VlogTable) table =
        kind == VLOG_EVENT_PROFILE_CALL ? VLOG_TABLE_NEW(calls) : VLOG_TABLE_NEW(allocations);

    for (guint i = 0; i < n_blocks; i++) {
        const VlogProfileMethod *owner = blocks[i]->owner;
        for (guint k = 0; k < blocks[i]->details->len; k++) {
            const VlogDetail *row = &g_array_index(blocks[i]->details, VlogDetail, k);
            if (row->kind == kind)
                add_detail(site, table, owner != NULL ? owner->declarer->loader : NULL, row);
        }
    }
    if (table->n_rows > 0)
        vlog_html(site->pages->out, blocks[0]->owner != NULL ? "<h4>%s</h4>\n" : "<h2>%s</h2>\n",
                  heading);
    vlog_pages_table(site->pages, table);
}

typedef struct {
    const VlogProfileMethod *caller; /* NULL if the dump does not tell */
    const VlogDetail *row;
} Call;

static int
compare_calls(gconstpointer a, gconstpointer b)
{
    return VLOG_COMPARE(((const Call *)b)->row->count, ((const Call *)a)->row->count);
}

static void
sort_calls(G_GNUC_UNUSED gpointer callee, gpointer calls, G_GNUC_UNUSED gpointer unused)
{
    g_array_sort(calls, compare_calls);
}

void
vlog_wonka_find_callers(VlogDumpSite *site)
{
    site->callers = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    for (guint i = 0; i < site->dump->blocks->len; i++) {
        const VlogBlock *block = site->dump->blocks->pdata[i];
        const VlogLoader *loader = block->owner != NULL ? block->owner->declarer->loader : NULL;

        for (guint k = 0; k < block->details->len; k++) {
            Call call = {block->owner, &g_array_index(block->details, VlogDetail, k)};
            gconstpointer callee = call.row->kind == VLOG_EVENT_PROFILE_CALL
                                       ? (gconstpointer)find_method(site, loader, call.row->name)
                                       : find_class(site, loader, call.row->name);
            if (callee == NULL)
                continue;
            if (!g_hash_table_contains(site->callers, callee))
                g_hash_table_insert(site->callers, (gpointer)callee,
                                    g_array_new(FALSE, FALSE, sizeof call));
            g_array_append_val(g_hash_table_lookup(site->callers, callee), call);
        }
    }
    g_hash_table_foreach(site->callers, sort_calls, NULL);
}

static void
write_callers(const VlogDumpSite *site, const VlogProfileMethod *method)
{
    static const VlogColumn columns[] = {
        {"calls", "Calls", VLOG_TYPE_COUNT},
        {"estimate_us", "Share of its run time (µs)", VLOG_TYPE_COUNT},
        {"caller", "Caller", VLOG_TYPE_METHOD},
        VLOG_HREF_COLUMN,
    };
    const GArray *calls = g_hash_table_lookup(site->callers, method);

    if (calls == NULL) {
        vlog_html_note(site->pages->out, "The dump names no caller of this method.");
        return;
    }

    g_autoptr(VlogTable) table = VLOG_TABLE_NEW(columns);
    gint64 n_named = 1; /* the VM counts the first call twice */

    for (guint i = 0; i < calls->len; i++) {
        const Call *call = &g_array_index(calls, Call, i);
        n_named = vlog_known_or(vlog_sum(n_named, call->row->count), G_MAXINT64);
        g_autofree char *name = call->caller != NULL
                                    ? vlog_wonka_spell_method(call->caller->name)
                                    : g_strdup("(the dump does not name this caller)");
        VLOG_ADD_ROW(
            table, NUMBER(call->row->count), NUMBER(call->row->estimate_us), TEXT(name),
            TEXT(call->caller != NULL ? vlog_wonka_href(site, call->caller) : site->unowned_page));
    }
    if (method->runs > n_named)
        VLOG_ADD_ROW(table, NUMBER(method->runs - n_named), NUMBER(VLOG_UNKNOWN),
                     TEXT("(the rest of its runs: the dump names no caller)"), TEXT(NULL));
    g_string_append(site->pages->out, "<h4>Callers (inferred: the dump does not name them)</h4>\n");
    vlog_pages_table(site->pages, table);
}

static void
write_method(const VlogDumpSite *site, const VlogProfileMethod *method)
{
    const VlogCard figures[] = {
        {"Runs", method->runs, VLOG_TYPE_COUNT, NULL},
        {"Bytecodes", method->bytecodes, VLOG_TYPE_COUNT, NULL},
        {"Total time (µs)", method->total_us, VLOG_TYPE_COUNT, NULL},
        {"Run time (µs)", method->run_us, VLOG_TYPE_COUNT, NULL},
        {"Non-acc time (µs)", method->self_us, VLOG_TYPE_COUNT, NULL},
        {"Instances", site->counts_instances ? method->instances : VLOG_UNKNOWN, VLOG_TYPE_COUNT,
         NULL},
    };
    GString *out = site->pages->out;

    g_autofree char *printed = vlog_wonka_spell_method(method->name);
    g_auto(GStrv) types = vlog_descriptor_parse(vlog_signature_split(method->name).descriptor);
    g_autofree char *spellings =
        g_strjoin(" ", method->name, types != NULL ? types[g_strv_length(types) - 1] : NULL, NULL);

    vlog_pages_index(site->pages, printed, spellings, method->declarer->page, method->index);
    vlog_pages_begin_section(site->pages, method->index);
    write_declaration(site, method);
    vlog_html_cards(out, figures, G_N_ELEMENTS(figures));
    vlog_html(out, "<p class=\"note\">%s, line %s</p>\n",
              method->kind == 'J'   ? "Interpreted"
              : method->kind == 'C' ? "Compiled"
                                    : "Native",
              AS_ID(method->line));
    write_callers(site, method);
    if (method->block != NULL) {
        write_details(site, &method->block, 1, VLOG_EVENT_PROFILE_CALL,
                      "Callees (inferred: the dump does not name their caller)");
        write_details(site, &method->block, 1, VLOG_EVENT_PROFILE_ALLOCATION,
                      "Allocations (inferred)");
    } else {
        vlog_html_note(out, "The dump does not tell what it calls or allocates.");
    }
    g_string_append(out, "</section>\n");
}

static void
write_allocators(const VlogDumpSite *site, const VlogClass *made)
{
    static const VlogColumn columns[] = {
        {"instances", "Instances", VLOG_TYPE_COUNT},
        {"method", "Method", VLOG_TYPE_METHOD},
        VLOG_HREF_COLUMN,
    };
    const GArray *rows = g_hash_table_lookup(site->callers, made);
    g_autoptr(VlogTable) table = VLOG_TABLE_NEW(columns);
    gint64 rest = made->instances;

    for (guint i = 0; rows != NULL && i < rows->len; i++) {
        const Call *row = &g_array_index(rows, Call, i);
        g_autofree char *name =
            row->caller != NULL ? vlog_wonka_spell_method(row->caller->name) : NULL;

        if (name == NULL)
            continue;
        rest -= CLAMP(row->row->count, 0, rest);
        VLOG_ADD_ROW(table, NUMBER(row->row->count), TEXT(name),
                     TEXT(vlog_wonka_href(site, row->caller)));
    }
    if (rest > 0)
        VLOG_ADD_ROW(table, NUMBER(rest), TEXT("(the dump does not tell)"), TEXT(NULL));
    vlog_html_heading(site->pages->out, "Allocated by (inferred)");
    vlog_pages_table(site->pages, table);
}

static void
write_class(const VlogDumpSite *site, const VlogClass *shown, const char *loader_label)
{
    const VlogLink trail[] = {
        {"Overview", site->index_page},
        {"ClassLoaders", site->loaders_page},
        {loader_label, shown->loader->page},
        {0},
    };
    const VlogCard figures[] = {
        {"Allocated", shown->instances, VLOG_TYPE_COUNT, NULL},
        {"Most alive at once", shown->peak_instances, VLOG_TYPE_COUNT, NULL},
        {"Peak size", shown->peak_bytes, VLOG_TYPE_BYTES, NULL},
        {"Size of each", shown->instance_bytes, VLOG_TYPE_BYTES, NULL},
    };

    vlog_pages_begin(site->pages, shown->name, trail);
    vlog_pages_index(site->pages, shown->name, NULL, shown->page, VLOG_UNKNOWN);
    if (shown->instances != VLOG_UNKNOWN)
        vlog_html_cards(site->pages->out, figures, G_N_ELEMENTS(figures));
    if (shown->instances > 0)
        write_allocators(site, shown);
    if (shown->methods->len == 0)
        vlog_html_note(site->pages->out, "The dump has no method of this class.");
    else
        vlog_html_heading(site->pages->out, "Methods");
    for (guint i = 0; i < shown->methods->len; i++)
        write_method(site, shown->methods->pdata[i]);
    vlog_pages_end(site->pages, shown->page);
}

static void
write_classes(VlogPages *pages, const GPtrArray *classes, guint count, gboolean with_loader)
{
    const VlogColumn columns[] = {
        {"name", "Class", VLOG_TYPE_METHOD},
        VLOG_HREF_COLUMN,
        {"loader", with_loader ? "Loader" : NULL, VLOG_TYPE_ID},
        {"methods", "Methods", VLOG_TYPE_COUNT},
        {"self_us", "Non-acc time", VLOG_TYPE_MICROS},
        {"instances", "Allocated", VLOG_TYPE_COUNT},
        {"peak_instances", "Most alive", VLOG_TYPE_COUNT},
        {"peak_bytes", "Peak size", VLOG_TYPE_BYTES},
        {"instance_bytes", "Each", VLOG_TYPE_BYTES},
    };
    g_autoptr(VlogTable) table = VLOG_TABLE_NEW(columns);

    for (guint i = 0; i < count; i++) {
        const VlogClass *row = classes->pdata[i];
        VLOG_ADD_ROW(table, TEXT(row->name), TEXT(row->page), NUMBER(row->loader->id),
                     NUMBER(row->methods->len), NUMBER(row->self_us), NUMBER(row->instances),
                     NUMBER(row->peak_instances), NUMBER(row->peak_bytes),
                     NUMBER(row->instance_bytes));
    }
    vlog_pages_table(pages, table);
}

static char *
label_loader(const VlogLoader *loader)
{
    return g_strconcat(AS_ID(loader->id), ". ", loader->name, NULL);
}

static void
write_loader(const VlogDumpSite *site, const VlogLoader *loader)
{
    const VlogLink trail[] = {
        {"Overview", site->index_page}, {"ClassLoaders", site->loaders_page}, {0}};
    const GPtrArray *classes = loader->classes.records;
    g_autofree char *label = label_loader(loader);

    vlog_pages_begin(site->pages, label, trail);
    vlog_pages_index(site->pages, label, NULL, loader->page, VLOG_UNKNOWN);
    if (classes->len == 0)
        vlog_html_note(site->pages->out, "The dump has no class of this loader.");
    write_classes(site->pages, classes, classes->len, FALSE);
    vlog_pages_end(site->pages, loader->page);
    for (guint i = 0; i < classes->len; i++)
        write_class(site, classes->pdata[i], label);
}

void
vlog_wonka_write_loader_table(const VlogDumpSite *site)
{
    static const VlogColumn columns[] = {
        {"name", "Loader", VLOG_TYPE_METHOD},
        VLOG_HREF_COLUMN,
        {"classes", "Classes", VLOG_TYPE_COUNT},
        {"methods", "Methods", VLOG_TYPE_COUNT},
    };
    g_autoptr(VlogTable) table = VLOG_TABLE_NEW(columns);

    for (guint i = 0; i < site->dump->loaders->len; i++) {
        const VlogLoader *loader = site->dump->loaders->pdata[i];
        g_autofree char *label = label_loader(loader);
        VLOG_ADD_ROW(table, TEXT(label), TEXT(loader->page), NUMBER(loader->classes.records->len),
                     NUMBER(loader->n_methods));
    }
    vlog_pages_table(site->pages, table);
}

/* Their caller may be any method that has no row, so they get a page of their own. */
void
vlog_wonka_write_unowned(const VlogDumpSite *site)
{
    const VlogLink trail[] = {{"Overview", site->index_page}, {0}};
    g_autoptr(GPtrArray) blocks = vlog_wonka_list_unowned(site->dump);

    vlog_pages_begin(site->pages, "Rows without a caller", trail);
    vlog_html_note(site->pages->out, "The dump does not say whose calls and allocations these are, "
                                     "and they don't fit the method printed above them.");
    write_details(site, (VlogBlock **)blocks->pdata, blocks->len, VLOG_EVENT_PROFILE_CALL, "Calls");
    write_details(site, (VlogBlock **)blocks->pdata, blocks->len, VLOG_EVENT_PROFILE_ALLOCATION,
                  "Allocations");
    vlog_pages_end(site->pages, site->unowned_page);
}

GPtrArray *
vlog_wonka_list_unowned(const VlogDump *dump)
{
    GPtrArray *blocks = g_ptr_array_new();

    for (guint i = 0; i < dump->blocks->len; i++) {
        if (((const VlogBlock *)dump->blocks->pdata[i])->owner == NULL)
            g_ptr_array_add(blocks, dump->blocks->pdata[i]);
    }
    return blocks;
}

void
vlog_wonka_write_loaders(const VlogDumpSite *site)
{
    const VlogLink trail[] = {{"Overview", site->index_page}, {0}};

    vlog_pages_begin(site->pages, "ClassLoaders", trail);
    vlog_wonka_write_loader_table(site);
    vlog_pages_end(site->pages, site->loaders_page);
    for (guint i = 0; i < site->dump->loaders->len; i++)
        write_loader(site, site->dump->loaders->pdata[i]);
}

static int
compare_instances(gconstpointer a, gconstpointer b)
{
    return VLOG_COMPARE(VLOG_RECORD(VlogClass, b)->instances, VLOG_RECORD(VlogClass, a)->instances);
}

GPtrArray *
vlog_wonka_rank_allocated(const VlogDump *dump)
{
    GPtrArray *classes = g_ptr_array_new();

    for (guint i = 0; i < dump->classes->len; i++) {
        if (((const VlogClass *)dump->classes->pdata[i])->instances != VLOG_UNKNOWN)
            g_ptr_array_add(classes, dump->classes->pdata[i]);
    }
    g_ptr_array_sort(classes, compare_instances);
    return classes;
}

void
vlog_wonka_write_allocated(const VlogDumpSite *site, guint count)
{
    write_classes(site->pages, site->allocated, count, TRUE);
}
