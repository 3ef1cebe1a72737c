/* The nine methodtimings pages. */
#include <vlog/vlog-descriptor.h>

#include "core/signature-private.h"
#include "site/wonka-private.h"

static const struct {
    const char *key;
    const char *heading;
} timings[VLOG_N_TIMINGS] = {
    {"runs", "Runs"},
    {"bytecodes", "Total Bytecodes"},
    {"bytecodes_avg", "Avg Bytecodes"},
    {"ttime", "Total Time"},
    {"ttime_avg", "Avg Total Time"},
    {"rtime", "Run Time"},
    {"rtime_avg", "Avg Run Time"},
    {"natime", "Non-Acc Time"},
    {"natime_avg", "Avg Non-Acc Time"},
};

const char *
vlog_timing_get_key(VlogTiming timing)
{
    return timings[timing].key;
}

static gint64
total_of(const VlogProfileMethod *method, VlogTiming timing)
{
    const gint64 totals[] = {method->runs, method->bytecodes, method->total_us, method->run_us,
                             method->self_us};

    return totals[(timing + 1) / 2];
}

static gint64
divisor_of(const VlogProfileMethod *method, VlogTiming timing)
{
    return timing != VLOG_BY_RUNS && timing % 2 == 0 ? method->runs : 1;
}

static gint64
figure_of(const VlogProfileMethod *method, VlogTiming timing)
{
    return vlog_mean(total_of(method, timing), divisor_of(method, timing));
}

typedef struct {
    gint64 whole;
    double fraction; /* so that means of 1.5 and 1.9 don't tie */
    const VlogProfileMethod *method;
} Key;

static int
compare_keys(gconstpointer a, gconstpointer b)
{
    const Key *first = a, *second = b;
    int order = VLOG_COMPARE(second->whole, first->whole);

    return order != 0 ? order : VLOG_COMPARE(second->fraction, first->fraction);
}

static void
keep_top(GArray *keys, guint top)
{
    g_array_sort(keys, compare_keys);
    g_array_set_size(keys, vlog_top(keys->len, top));
}

/* The sort is stable, and the dump is in the order that settles ties. */
static GPtrArray *
rank(const VlogDump *dump, VlogTiming timing, guint top)
{
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(Key));
    Key last = {0}; /* of the top so far, once that is full */

    for (guint i = 0; i < dump->methods->len; i++) {
        const VlogProfileMethod *method = dump->methods->pdata[i];
        if (method->runs == 0)
            continue;

        gint64 divisor = divisor_of(method, timing);
        Key key = {figure_of(method, timing),
                   (double)(vlog_known_or(total_of(method, timing), 0) % divisor) / (double)divisor,
                   method};
        if (last.method == NULL || compare_keys(&key, &last) < 0)
            g_array_append_val(keys, key);
        if (top > 0 && keys->len / 2 == top) {
            keep_top(keys, top);
            last = g_array_index(keys, Key, top - 1);
        }
    }
    keep_top(keys, top);

    GPtrArray *ranked = g_ptr_array_sized_new(keys->len);
    for (guint i = 0; i < keys->len; i++)
        g_ptr_array_add(ranked, (gpointer)g_array_index(keys, Key, i).method);
    return ranked;
}

char *
vlog_wonka_spell_method(const char *method)
{
    const char *descriptor = vlog_signature_split(method).descriptor;
    g_auto(GStrv) types = vlog_descriptor_parse(descriptor);

    if (types == NULL)
        return g_strdup(method);
    g_clear_pointer(&types[g_strv_length(types) - 1], g_free);

    g_autofree char *parameters = g_strjoinv(", ", types);
    return g_strdup_printf("%.*s(%s)", (int)(descriptor - method), method, parameters);
}

const char *
vlog_wonka_href(const VlogDumpSite *site, const VlogProfileMethod *method)
{
    return method != NULL ? vlog_pages_href(site->pages, method->declarer->page, method->index)
                          : NULL;
}

void
vlog_wonka_write_timings(const VlogDumpSite *site, VlogTiming timing, guint top)
{
    static const VlogColumn columns[] = {
        {"runs", "Runs", VLOG_TYPE_COUNT},
        {"bytecodes", "Total Bytecodes", VLOG_TYPE_COUNT},
        {"bytecodes_avg", "Avg", VLOG_TYPE_COUNT},
        {"ttime", "Total Time (µs)", VLOG_TYPE_COUNT},
        {"ttime_avg", "Avg (µs)", VLOG_TYPE_COUNT},
        {"rtime", "Run Time (µs)", VLOG_TYPE_COUNT},
        {"rtime_avg", "Avg (µs)", VLOG_TYPE_COUNT},
        {"natime", "Non-Acc Time (µs)", VLOG_TYPE_COUNT},
        {"natime_avg", "Avg (µs)", VLOG_TYPE_COUNT},
        {"kind", "Type", VLOG_TYPE_TEXT},
        {"method", "Method", VLOG_TYPE_METHOD},
        VLOG_HREF_COLUMN,
    };
    g_autoptr(VlogTable) table = VLOG_TABLE_NEW(columns);
    g_autoptr(GPtrArray) methods = rank(site->dump, timing, top);
    const char *hrefs[G_N_ELEMENTS(columns)] = {0};

    for (guint i = 0; i < methods->len; i++) {
        const VlogProfileMethod *method = methods->pdata[i];
        const char kind[] = {method->kind, '\0'};
        g_autofree char *name = vlog_wonka_spell_method(method->name);
        VlogValue cells[G_N_ELEMENTS(columns)] = {
            [VLOG_N_TIMINGS] = TEXT(kind), TEXT(name), TEXT(vlog_wonka_href(site, method))};

        for (VlogTiming column = 0; column < VLOG_N_TIMINGS; column++)
            cells[column].number = figure_of(method, column);
        vlog_table_add_row(table, cells, G_N_ELEMENTS(cells));
    }
    memcpy(hrefs, site->timing_pages, sizeof site->timing_pages);
    vlog_html_table(site->pages->out, table, &site->pages->glossary,
                    (VlogTableLinks){.headers = hrefs, .sorted = timing});
}

void
vlog_wonka_write_allocators(const VlogDumpSite *site, guint top)
{
    static const VlogColumn columns[] = {
        {"instances", "Objects", VLOG_TYPE_COUNT},
        {"runs", "Runs", VLOG_TYPE_COUNT},
        {"method", "Method", VLOG_TYPE_METHOD},
        VLOG_HREF_COLUMN,
    };
    g_autoptr(VlogTable) table = VLOG_TABLE_NEW(columns);
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(Key));

    for (guint i = 0; i < site->dump->methods->len; i++) {
        const VlogProfileMethod *method = site->dump->methods->pdata[i];

        if (method->instances > 0)
            g_array_append_vals(keys, &(Key){method->instances, 0, method}, 1);
    }
    keep_top(keys, top);
    for (guint i = 0; i < keys->len; i++) {
        const VlogProfileMethod *method = g_array_index(keys, Key, i).method;
        g_autofree char *name = vlog_wonka_spell_method(method->name);

        VLOG_ADD_ROW(table, NUMBER(method->instances), NUMBER(method->runs), TEXT(name),
                     TEXT(vlog_wonka_href(site, method)));
    }
    if (table->n_rows > 0)
        vlog_html_heading(site->pages->out, "Methods that allocate most");
    vlog_pages_table(site->pages, table);
}

void
vlog_wonka_write_ranking(const VlogDumpSite *site, VlogTiming timing)
{
    const VlogLink trail[] = {{"Overview", site->index_page}, {"Method timings", NULL}, {0}};
    guint n_ran = 0;

    for (guint i = 0; i < site->dump->methods->len; i++)
        n_ran += ((const VlogProfileMethod *)site->dump->methods->pdata[i])->runs != 0;
    vlog_pages_begin(site->pages, timings[timing].heading, trail);
    vlog_pages_note_top(site->pages, n_ran, "methods that ran");
    vlog_html_note(site->pages->out,
                   "Times are in microseconds. J is interpreted, C compiled and N "
                   "native. Each header leads to its own ranking.");
    vlog_wonka_write_timings(site, timing, site->pages->top);
    vlog_pages_end(site->pages, site->timing_pages[timing]);
}
