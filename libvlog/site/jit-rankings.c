#include "site/jit-private.h"

enum {
    BY_TIME,
    BY_SIZE,
    BY_ATTEMPTS,
    BY_SCRATCH,
    BY_WAIT,
    N_RANKINGS
};

static const VlogColumn columns[] = {
    [BY_TIME] = {"total_us", "Compile time", VLOG_TYPE_MICROS},
    [BY_SIZE] = {"code_bytes", "Code size", VLOG_TYPE_BYTES},
    [BY_ATTEMPTS] = {"attempts", "Attempts", VLOG_TYPE_COUNT},
    [BY_SCRATCH] = {"scratch_bytes", "Scratch used", VLOG_TYPE_BYTES},
    [BY_WAIT] = {"wait_us", "Queue wait", VLOG_TYPE_MICROS},
    {"level", "Final body", VLOG_TYPE_LEVEL},
    {"method", "Method", VLOG_TYPE_METHOD},
    VLOG_HREF_COLUMN,
};

static const char *const files[G_N_ELEMENTS(columns)] = {
    VLOG_RANKING_PAGE,      "ranking_size.html", "ranking_attempts.html",
    "ranking_scratch.html", "ranking_wait.html",
};

static gint64
figure_of(const VlogCatalogEntry *method, guint ranking)
{
    const VlogSums *sums = method->sums;
    const gint64 figures[N_RANKINGS] = {vlog_totals_time_us(&sums->totals), sums->totals.code_bytes,
                                        sums->attempts, sums->scratch_bytes, sums->wait_us};

    return figures[ranking];
}

typedef struct {
    gint64 figure;
    const VlogCatalogEntry *method;
} Key;

static int
compare_keys(gconstpointer a, gconstpointer b)
{
    return VLOG_COMPARE(((const Key *)b)->figure, ((const Key *)a)->figure);
}

static void
write_lack(const VlogJitSite *jit, guint ranking, const char *what)
{
    const VlogSiteLog *log = vlog_site_get_log(jit->site, 0);
    const VlogVm *vm = vlog_vm_of(log->source);
    GString *out = jit->pages->out;

    if (ranking == BY_SCRATCH && !vm->logs_scratch)
        vlog_html_note(out, "%s does not log the compiler's working memory.", vm->title);
    else
        vlog_jit_write_missing(out, log, what, vm->times_option);
    for (guint other = 0; other < N_RANKINGS; other++) {
        if (other != ranking)
            vlog_html(out, "<p><a href=\"%s\">%s</a></p>\n", files[other], columns[other].title);
    }
}

static void
write_ranking(const VlogJitSite *jit, guint ranking)
{
    static const VlogLink trail[] = {{"Overview", VLOG_INDEX_PAGE}, {0}};
    VlogPages *pages = jit->pages;
    const GPtrArray *methods = jit->catalog->methods.records;
    g_autoptr(VlogTable) table = VLOG_TABLE_NEW(columns);
    g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(Key));
    g_autofree char *by = g_ascii_strdown(columns[ranking].title, -1);
    g_autofree char *title = g_strconcat("Methods by ", by, NULL);

    for (guint i = 0; i < methods->len; i++) {
        Key key = {figure_of(methods->pdata[i], ranking), methods->pdata[i]};
        if (key.method->events != 0 && key.figure != VLOG_UNKNOWN)
            g_array_append_val(order, key);
    }
    g_array_sort(order, compare_keys);

    vlog_pages_begin(pages, title, trail);
    if (order->len == 0) {
        write_lack(jit, ranking, by);
        vlog_pages_end(pages, files[ranking]);
        return;
    }
    for (guint i = 0, n = vlog_pages_note_top(pages, order->len, "methods"); i < n; i++) {
        const VlogCatalogEntry *method = g_array_index(order, Key, i).method;
        VlogValue cells[G_N_ELEMENTS(columns)] = {[N_RANKINGS] = TEXT(method->sums->level),
                                                  TEXT(method->name),
                                                  TEXT(vlog_entry_href(method, pages))};
        for (guint column = 0; column < N_RANKINGS; column++)
            cells[column].number = figure_of(method, column);
        vlog_table_add_row(table, cells, G_N_ELEMENTS(cells));
    }
    vlog_html_note(
        pages->out,
        "Time and code are sums over a method's attempts, in all JVMs and loaders; memory and wait "
        "are the largest. Each header leads to its own ranking.");
    vlog_html_table(pages->out, table, &pages->glossary,
                    (VlogTableLinks){.headers = files, .sorted = ranking});
    vlog_pages_end(pages, files[ranking]);
}

void
vlog_jit_write_rankings(const VlogJitSite *jit)
{
    for (guint ranking = 0; ranking < N_RANKINGS; ranking++)
        write_ranking(jit, ranking);
}
