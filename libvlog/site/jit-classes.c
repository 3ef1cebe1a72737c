/* The pages of packages and classes. */

#include "site/jit-private.h"

const char *
vlog_entry_get_short_name(const VlogCatalogEntry *entry)
{
    gboolean is_inside =
        entry->parent != NULL && g_str_has_prefix(entry->name, entry->parent->name);
    const char *rest = is_inside ? entry->name + strlen(entry->parent->name) : "";

    return *rest != '\0' ? rest + (g_str_has_prefix(rest, "::") ? 2 : 1) : entry->name;
}

static void
write_members(VlogPages *pages, const GPtrArray *members, const char *title)
{
    const VlogColumn columns[] = {
        {"name", title, VLOG_TYPE_METHOD},
        VLOG_HREF_COLUMN,
        {"level", "Final body", VLOG_TYPE_LEVEL},
        {"compiled", "Compiles", VLOG_TYPE_COUNT},
        {"failed", "Failures", VLOG_TYPE_COUNT},
        {"total_us", "Time", VLOG_TYPE_MICROS},
        {"code_bytes", "Code", VLOG_TYPE_BYTES},
        {"inlined", "Inlined", VLOG_TYPE_COUNT},
        {"called", "Stayed a call", VLOG_TYPE_COUNT},
    };
    g_autoptr(VlogTable) table = VLOG_TABLE_NEW(columns);

    for (guint i = 0; i < members->len; i++) {
        const VlogCatalogEntry *entry = members->pdata[i];
        const VlogCalls *calls = entry->calls;
        const VlogTotals *totals = &entry->sums->totals;

        VLOG_ADD_ROW(
            table, TEXT(vlog_entry_get_short_name(entry)),
            TEXT(entry->page != NULL ? entry->page : vlog_pages_href(pages, "", entry->anchor)),
            TEXT(entry->sums->level), NUMBER(totals->successes.count),
            NUMBER(totals->failures.count), NUMBER(vlog_totals_time_us(totals)),
            NUMBER(totals->code_bytes), NUMBER(calls != NULL ? calls->inlined.count : VLOG_UNKNOWN),
            NUMBER(calls != NULL ? calls->called.count : VLOG_UNKNOWN));
    }
    vlog_pages_table(pages, table);
}

void
vlog_jit_write_class(const VlogJitSite *jit, const VlogCatalogEntry *declarer)
{
    const VlogSiteLog *log = vlog_site_get_log(jit->site, 0);
    const char *inlining_option = vlog_vm_of(log->source)->inlining_option;
    g_autoptr(VlogTable) attempts = vlog_attempt_table_new();
    VlogPages *pages = jit->pages;
    const VlogLink trail[] = {
        {"Overview", VLOG_INDEX_PAGE},
        {"Packages", VLOG_PACKAGES_PAGE},
        {declarer->parent->name, declarer->parent->page},
        {0},
    };

    vlog_pages_begin(pages, vlog_entry_get_short_name(declarer), trail);
    write_members(pages, declarer->members, "Method");
    vlog_html_heading(pages->out, "Methods");
    if (jit->catalog->builder.has_rootless_reasons)
        vlog_jit_write_missing(
            pages->out, log,
            "inlining trees, as it does not say which compile an inlining line belongs to",
            inlining_option);
    for (guint i = 0; i < declarer->members->len; i++)
        vlog_jit_write_method(jit, declarer->members->pdata[i], attempts);
    if (!jit->catalog->has_inlining)
        vlog_jit_write_missing(pages->out, log, "inlining decisions", inlining_option);
    vlog_pages_end(pages, declarer->page);
}

static void
index_class(VlogPages *pages, const VlogCatalogEntry *declarer)
{
    vlog_pages_index(pages, declarer->name, NULL, declarer->page, VLOG_UNKNOWN);
    for (guint i = 0; i < declarer->members->len; i++) {
        const VlogCatalogEntry *method = declarer->members->pdata[i];
        vlog_pages_index(pages, method->name, NULL, declarer->page, method->anchor);
    }
}

void
vlog_jit_write_packages(const VlogJitSite *jit)
{
    static const VlogLink top[] = {{"Overview", VLOG_INDEX_PAGE}, {0}};
    static const VlogLink trail[] = {
        {"Overview", VLOG_INDEX_PAGE}, {"Packages", VLOG_PACKAGES_PAGE}, {0}};
    VlogPages *pages = jit->pages;
    const GPtrArray *packages = jit->catalog->packages.records;

    vlog_pages_begin(pages, "Packages", top);
    vlog_html_note(pages->out, "%s. Times include failed attempts.",
                   COUNTED(packages->len, "package"));
    write_members(pages, packages, "Package");
    vlog_pages_end(pages, VLOG_PACKAGES_PAGE);

    for (guint i = 0; i < packages->len; i++) {
        const VlogCatalogEntry *package = packages->pdata[i];
        vlog_pages_begin(pages, package->name, trail);
        vlog_pages_index(pages, package->name, NULL, package->page, VLOG_UNKNOWN);
        write_members(pages, package->members, "Class");
        vlog_pages_end(pages, package->page);
        for (guint k = 0; k < package->members->len; k++)
            index_class(pages, package->members->pdata[k]);
    }
}
