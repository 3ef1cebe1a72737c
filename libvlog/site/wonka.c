/* The overview of a Wonka profile, and the pages behind it. */
#include "site/wonka-private.h"

static const char *
name_page(const VlogDumpSite *site, const char *stem, const char *name)
{
    g_autofree char *prefix = g_strconcat(site->prefix, stem, NULL);

    return vlog_pages_name(site->pages, prefix, name);
}

static void
add_if_first(GHashTable *by_name, const char *name, gpointer record)
{
    if (!g_hash_table_contains(by_name, name))
        g_hash_table_insert(by_name, (gpointer)name, record);
}

/* A VM whose counter is switched off prints 0 for every method. */
static gboolean
counts_instances(const VlogDumpSite *site)
{
    for (guint i = 0; i < site->dump->methods->len; i++) {
        if (((const VlogProfileMethod *)site->dump->methods->pdata[i])->instances > 0)
            return TRUE;
    }
    return site->allocated->len > 0;
}

static VlogDumpSite
dump_site_new(VlogPages *pages, const VlogDump *dump, guint number)
{
    g_autoptr(GPtrArray) unowned = vlog_wonka_list_unowned(dump);
    VlogDumpSite site = {
        .pages = pages,
        .dump = dump,
        .prefix = number > 1 ? g_strdup_printf("dump%u-", number) : g_strdup(""),
        .allocated = vlog_wonka_rank_allocated(dump),
        .classes = g_hash_table_new(vlog_hash_name, g_str_equal),
        .methods = g_hash_table_new(vlog_hash_name, g_str_equal),
    };

    site.index_page = name_page(&site, "index", "");
    site.loaders_page = name_page(&site, "classloaders", "");
    site.allocations_page = site.allocated->len > 0 ? name_page(&site, "allocations", "") : NULL;
    site.unowned_page = unowned->len > 0 ? name_page(&site, "unowned", "") : NULL;
    for (VlogTiming timing = 0; timing < VLOG_N_TIMINGS; timing++)
        site.timing_pages[timing] = name_page(&site, "methodtimings_", vlog_timing_get_key(timing));
    for (guint i = 0; i < dump->loaders->len; i++) {
        VlogLoader *loader = dump->loaders->pdata[i];
        g_autofree char *stem = g_strconcat("classloader_", AS_ID(loader->id), "_", NULL);
        loader->page = name_page(&site, stem, loader->name);
    }
    for (guint i = 0; i < dump->classes->len; i++) {
        VlogClass *record = dump->classes->pdata[i];
        record->page = name_page(&site, "class_", record->name);
        add_if_first(site.classes, record->name, record);
    }
    for (guint i = 0; i < dump->methods->len; i++)
        add_if_first(site.methods, ((VlogProfileMethod *)dump->methods->pdata[i])->name,
                     dump->methods->pdata[i]);
    site.counts_instances = counts_instances(&site);
    vlog_wonka_find_callers(&site);
    return site;
}

static void
dump_site_clear(gpointer data)
{
    VlogDumpSite *site = data;

    g_free(site->prefix);
    g_ptr_array_unref(site->allocated);
    g_hash_table_unref(site->classes);
    g_hash_table_unref(site->methods);
    g_hash_table_unref(site->callers);
}

static void
write_headlines(GString *out, const VlogDumpSite *site)
{
    const VlogDump *dump = site->dump;
    gint64 runs = 0, bytecodes = 0, self_us = VLOG_UNKNOWN, instances = VLOG_UNKNOWN;

    for (guint i = 0; i < dump->methods->len; i++) {
        const VlogProfileMethod *method = dump->methods->pdata[i];
        runs = vlog_sum(runs, method->runs);
        bytecodes = vlog_sum(bytecodes, method->bytecodes);
        self_us = vlog_sum(self_us, method->self_us);
    }
    for (guint i = 0; i < dump->classes->len; i++)
        instances = vlog_sum(instances, ((const VlogClass *)dump->classes->pdata[i])->instances);

    const VlogCard cards[] = {
        {"Class loaders", dump->loaders->len, VLOG_TYPE_COUNT, site->loaders_page},
        {"Classes", dump->classes->len, VLOG_TYPE_COUNT, site->loaders_page},
        {"Methods", dump->methods->len, VLOG_TYPE_COUNT, site->timing_pages[VLOG_BY_RUNS]},
        {"Runs", runs, VLOG_TYPE_COUNT, site->timing_pages[VLOG_BY_RUNS]},
        {"Bytecodes", bytecodes, VLOG_TYPE_COUNT, site->timing_pages[VLOG_BY_BYTECODES]},
        {"Non-acc time", self_us, VLOG_TYPE_MICROS, site->timing_pages[VLOG_BY_SELF_TIME]},
        {"Objects allocated", instances, VLOG_TYPE_COUNT, site->allocations_page},
    };
    vlog_html_cards(out, cards, G_N_ELEMENTS(cards));
}

static void
write_top(const VlogDumpSite *site, VlogTiming timing, const char *heading)
{

    vlog_html_heading(site->pages->out, heading);
    vlog_wonka_write_timings(site, timing, VLOG_OVERVIEW_ROWS);
}

static void
write_overview(const VlogDumpSite *site)
{
    GString *out = site->pages->out;
    const VlogDump *dump = site->dump;
    VlogIcicle packages = {.name = "All packages"};

    write_headlines(out, site);
    for (guint i = 0; i < dump->classes->len; i++) {
        const VlogClass *record = dump->classes->pdata[i];
        vlog_icicle_add_path(&packages, record->name, record->self_us, record->page, NULL);
    }
    vlog_icicle_draw(out, &packages, VLOG_TYPE_MICROS, "Non-accumulated time by package and class");
    vlog_html_note(out, "Numbers are as the VM printed them. Times are wall clock; non-accumulated "
                        "time is a method's run time less its callees'. The VM counts and times "
                        "each method's first call twice, and gives no time to one still running.");
    write_top(site, VLOG_BY_SELF_TIME, "Most non-accumulated time");
    write_top(site, VLOG_BY_RUNS, "Most runs");
    if (!site->counts_instances)
        vlog_html_note(out, "The dump counts no allocations, so they are unknown.");
    if (site->allocated->len > 0) {
        vlog_html_heading(out, "Most allocated");
        vlog_wonka_write_allocated(site, MIN(site->allocated->len, VLOG_OVERVIEW_ROWS));
    }
    vlog_wonka_write_allocators(site, VLOG_OVERVIEW_ROWS);
    if (site->pages->folder == NULL) {
        vlog_html_heading(out, "ClassLoaders");
        vlog_wonka_write_loader_table(site);
    }
}

static void
write_allocations(const VlogDumpSite *site)
{
    const VlogLink trail[] = {{"Overview", site->index_page}, {0}};

    vlog_pages_begin(site->pages, "Allocations", trail);
    guint count = vlog_pages_note_top(site->pages, site->allocated->len, "classes with instances");
    vlog_html_note(site->pages->out, "The size of an array leaves out its elements.");
    vlog_wonka_write_allocated(site, count);
    vlog_wonka_write_allocators(site, site->pages->top);
    vlog_pages_end(site->pages, site->allocations_page);
}

/* The first dump's overview leads to all others, and each of those leads back. */
static void
write_other_dumps(GString *out, const GArray *sites, guint current)
{
    vlog_html(out, "<p>This is dump %s of %s.", AS_COUNT(current + 1), AS_COUNT(sites->len));
    for (guint i = current == 0 ? 1 : 0; i < (current == 0 ? sites->len : 1); i++)
        vlog_html(out, " <a href=\"%s\">Dump %s</a>",
                  g_array_index(sites, VlogDumpSite, i).index_page, AS_COUNT(i + 1));
    g_string_append(out, "</p>\n");
}

static void
write_dump(const GArray *sites, VlogSource *source, guint index)
{
    const VlogDumpSite *site = &g_array_index(sites, VlogDumpSite, index);
    VlogPages *pages = site->pages;
    VlogLink menu[6] = {
        {"Overview", site->index_page},
        {"ClassLoaders", site->loaders_page},
        {"Method timings", site->timing_pages[VLOG_BY_SELF_TIME]},
    };
    guint n_links = 3;

    if (site->allocations_page != NULL)
        menu[n_links++] = (VlogLink){"Allocations", site->allocations_page};
    if (site->unowned_page != NULL)
        menu[n_links] = (VlogLink){"Rows without a caller", site->unowned_page};
    pages->frame.menu = menu;

    vlog_pages_begin(pages, "Profile overview", NULL);
    vlog_pages_add_warnings(pages, source);
    if (sites->len > 1)
        write_other_dumps(pages->out, sites, index);
    write_overview(site);
    vlog_pages_end(pages, site->index_page);

    for (VlogTiming timing = 0; timing < VLOG_N_TIMINGS; timing++)
        vlog_wonka_write_ranking(site, timing);
    if (site->allocations_page != NULL)
        write_allocations(site);
    if (site->unowned_page != NULL)
        vlog_wonka_write_unowned(site);
    vlog_wonka_write_loaders(site);
    pages->frame.menu = NULL;
}

static void
write_single_file(VlogPages *pages, VlogSource *source, const GArray *sites)
{
    vlog_pages_begin(pages, "Profile overview", NULL);
    vlog_pages_add_warnings(pages, source);
    for (guint i = 0; i < sites->len; i++) {
        if (sites->len > 1)
            vlog_html(pages->out, "<h2>Dump %s of %s</h2>\n", AS_COUNT(i + 1),
                      AS_COUNT(sites->len));
        write_overview(&g_array_index(sites, VlogDumpSite, i));
    }
    vlog_pages_end(pages, NULL);
}

gboolean
vlog_site_build_wonka(VlogSite *site, VlogPages *pages, GError **error)
{
    const GPtrArray *dumps = site->profile->dumps;
    VlogSource *source = vlog_site_get_log(site, 0)->source;
    g_autoptr(GArray) sites = g_array_new(FALSE, FALSE, sizeof(VlogDumpSite));

    vlog_analysis_finish(&site->profile->base);
    if (dumps->len == 0) {
        g_set_error(error, VLOG_ERROR, VLOG_ERROR_UNAVAILABLE, "the profile dump has no rows");
        return FALSE;
    }
    g_array_set_clear_func(sites, dump_site_clear);
    for (guint i = 0; i < dumps->len; i++) {
        VlogDumpSite dump_site = dump_site_new(pages, dumps->pdata[i], i + 1);
        g_array_append_val(sites, dump_site);
    }
    if (pages->folder == NULL)
        write_single_file(pages, source, sites);
    for (guint i = 0; pages->folder != NULL && i < sites->len; i++)
        write_dump(sites, source, i);
    return TRUE;
}
