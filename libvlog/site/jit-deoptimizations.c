/* Traps, and code that was thrown away, by reason and by method. */
#include "site/jit-private.h"

#define SECTION "deoptimizations"

static int
compare_counts(gconstpointer a, gconstpointer b)
{
    return VLOG_COMPARE(VLOG_RECORD(VlogDeoptimization, b)->count,
                        VLOG_RECORD(VlogDeoptimization, a)->count);
}

typedef struct {
    const char *words;
    const VlogDeoptimization *first;
    gint64 count;
    GHashTable *methods;
} Reason;

static int
compare_reasons(gconstpointer a, gconstpointer b)
{
    return VLOG_COMPARE(VLOG_RECORD(Reason, b)->count, VLOG_RECORD(Reason, a)->count);
}

static const char *
describe_kind(const VlogDeoptimization *row)
{
    return row->kind == VLOG_EVENT_TRAP ? "trap" : "thrown away";
}

static void
write_reasons(VlogPages *pages, const GPtrArray *rows)
{
    static const VlogColumn columns[] = {
        {"kind", "Event", VLOG_TYPE_TEXT},
        {"reason", "Reason", VLOG_TYPE_TEXT},
        {"count", "Count", VLOG_TYPE_COUNT},
        {"methods", "Methods", VLOG_TYPE_COUNT},
        VLOG_HREF_COLUMN,
    };
    g_autoptr(VlogTable) table = VLOG_TABLE_NEW(columns);
    VlogNameTable reasons;

    vlog_name_table_init(&reasons, sizeof(Reason));
    for (guint i = 0; i < rows->len; i++) {
        const VlogDeoptimization *row = rows->pdata[i];
        g_autofree char *words = g_strjoin(" ", describe_kind(row), row->reason, NULL);
        Reason *reason = vlog_name_table_ensure(&reasons, words, NULL);
        if (reason->first == NULL)
            *reason = (Reason){reason->words, row, 0, g_hash_table_new(NULL, NULL)};
        reason->count += row->count;
        if (row->method != NULL)
            g_hash_table_add(reason->methods, (gpointer)row->method);
    }
    g_ptr_array_sort(reasons.records, compare_reasons);
    for (guint i = 0; i < reasons.records->len; i++) {
        const Reason *reason = reasons.records->pdata[i];
        gint64 n_methods = g_hash_table_size(reason->methods);
        g_autofree char *href =
            vlog_view_href("?filter-" SECTION "=", reason->words, "#" SECTION "-by-method");
        VLOG_ADD_ROW(table, TEXT(describe_kind(reason->first)), TEXT(reason->first->reason),
                     NUMBER(reason->count), NUMBER(n_methods > 0 ? n_methods : VLOG_UNKNOWN),
                     TEXT(href));
        g_hash_table_unref(reason->methods);
    }
    vlog_pages_table(pages, table);
    vlog_name_table_clear(&reasons, NULL);
}

static void
write_methods(const VlogJitSite *jit, const GPtrArray *rows)
{
    static const VlogColumn columns[] = {
        {"count", "Count", VLOG_TYPE_COUNT},
        {"method", "Method", VLOG_TYPE_BRIEF_METHOD},
        VLOG_HREF_COLUMN,
        {"kind", "Event", VLOG_TYPE_TEXT},
        {"reason", "Reason", VLOG_TYPE_TEXT},
        {"trap_method", "In", VLOG_TYPE_BRIEF_METHOD},
        {"bci", "BCI", VLOG_TYPE_ID},
        VLOG_PLACE_COLUMNS,
        {"first_us", "First", VLOG_TYPE_CLOCK},
        {"last_us", "Last", VLOG_TYPE_CLOCK},
    };
    VlogPages *pages = jit->pages;
    g_autoptr(VlogTable) table = VLOG_TABLE_NEW(columns);

    g_string_append(pages->out, "<div id=\"" SECTION "-by-method\" data-view=\"-" SECTION
                                "\" tabindex=\"-1\">\n");
    for (guint i = 0, n = vlog_pages_note_top(pages, rows->len, "places"); i < n; i++) {
        const VlogDeoptimization *row = rows->pdata[i];
        g_autofree char *view = vlog_view_href("?method=", row->method, VLOG_COMPILES);
        VlogPlace place = vlog_deoptimization_find_place(row, jit->site->base.class_path);
        const char *section = vlog_catalog_href(jit->catalog, pages, row->method);
        VLOG_ADD_ROW(table, NUMBER(row->count), TEXT(row->method),
                     TEXT(section != NULL ? section : view), TEXT(describe_kind(row)),
                     TEXT(row->reason),
                     TEXT(row->trap_method != row->method ? row->trap_method : NULL),
                     NUMBER(row->bci), PLACE(place), NUMBER(row->first_us), NUMBER(row->last_us));
    }
    vlog_pages_table(pages, table);
    g_string_append(pages->out, "</div>\n");
}

void
vlog_jit_write_deoptimizations(const VlogJitSite *jit, const VlogSiteLog *log)
{
    const VlogVm *vm = vlog_vm_of(log->source);
    GString *out = jit->pages->out;
    GPtrArray *rows = log->deoptimized.rows;

    if (!vm->deoptimizes)
        return;
    g_string_append(out, "<h2 id=\"" SECTION "\">Deoptimizations</h2>\n");
    if (!vlog_comp_stats_shows(log->stats, VLOG_SHOWS_TRAPS))
        vlog_html_missing(out, "traps", vm->times_option);
    if (rows == NULL) {
        vlog_html_note(out, "The log shows none.");
        return;
    }
    g_ptr_array_sort(rows, compare_counts);
    vlog_html_note(out, "Code that only gave way to a higher tier is not counted here.");
    write_reasons(jit->pages, rows);
    write_methods(jit, rows);
}
