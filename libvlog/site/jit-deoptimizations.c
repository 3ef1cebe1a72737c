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
    gint64 places;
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

static const char *
describe_reason(const VlogDeoptimization *row)
{
    return row->reason != NULL ? row->reason : "not logged";
}

static void
write_reasons(VlogPages *pages, const GPtrArray *rows)
{
    static const VlogColumn columns[] = {
        {"kind", "Event", VLOG_TYPE_TEXT},
        {"reason", "Reason", VLOG_TYPE_TEXT},
        {"count", "Count", VLOG_TYPE_COUNT},
        {"places", "Places", VLOG_TYPE_COUNT},
        VLOG_HREF_COLUMN,
    };
    g_autoptr(VlogTable) table = VLOG_TABLE_NEW(columns);
    VlogNameTable reasons;

    vlog_name_table_init(&reasons, sizeof(Reason));
    for (guint i = 0; i < rows->len; i++) {
        const VlogDeoptimization *row = rows->pdata[i];
        g_autofree char *words = g_strjoin(" ", describe_kind(row), describe_reason(row), NULL);
        Reason *reason = vlog_name_table_ensure(&reasons, words, NULL);
        if (reason->first == NULL)
            reason->first = row;
        reason->count += row->count;
        reason->places++;
    }
    g_ptr_array_sort(reasons.records, compare_reasons);
    for (guint i = 0; i < reasons.records->len; i++) {
        const Reason *reason = reasons.records->pdata[i];
        g_autofree char *href =
            vlog_view_href("?filter-" SECTION "=%22", reason->words, "%22#" SECTION "-by-method");
        VLOG_ADD_ROW(table, TEXT(describe_kind(reason->first)),
                     TEXT(describe_reason(reason->first)), NUMBER(reason->count),
                     NUMBER(reason->places), TEXT(href));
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
                     TEXT(describe_reason(row)),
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
        vlog_jit_write_missing(out, log, "traps", vm->times_option);
    if (rows == NULL) {
        vlog_html_note(out, "The log shows none.");
        return;
    }
    g_ptr_array_sort(rows, compare_counts);
    vlog_html_note(out, "Code that only gave way to a higher tier is not counted here.");
    write_reasons(jit->pages, rows);
    write_methods(jit, rows);
}
