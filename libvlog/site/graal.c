/* The one page of a Graal dump. */
#include "analyses/metrics/summary-private.h"
#include "site/site-private.h"

#define TOP_METHODS 50
#define PAGE "index.html"

static gint64
flat_time_us(const VlogReading *reading)
{
    gboolean is_flat_timer = reading->metric->unit == VLOG_UNIT_NANOSECONDS &&
                             vlog_metric_is_flat_timer(reading->metric->name);

    return is_flat_timer ? MAX(reading->value / VLOG_NS_PER_US, 0) : 0;
}

static gint64
fill_icicle(VlogIcicle *cell, const VlogScope *scope, gboolean by_timer)
{
    for (guint i = 0; i < vlog_scope_n_readings(scope); i++) {
        const VlogReading *reading = vlog_scope_reading(scope, i);
        cell->amount = vlog_sum(cell->amount, flat_time_us(reading));
        if (by_timer)
            vlog_icicle_enter(cell, reading->metric->name)->amount = flat_time_us(reading);
    }
    for (guint i = 0; i < vlog_scope_n_children(scope); i++) {
        const VlogScope *child = scope->children->pdata[i];
        cell->amount =
            vlog_sum(cell->amount, fill_icicle(vlog_icicle_enter(cell, child->name), child, FALSE));
    }
    return cell->amount;
}

static void
write_icicle(GString *out, const VlogScope *root)
{
    gboolean by_timer = vlog_scope_n_children(root) == 0;
    VlogIcicle cells = {.name = root->name};

    fill_icicle(&cells, root, by_timer);
    if (!vlog_icicle_draw(out, &cells, VLOG_TYPE_MICROS,
                          by_timer ? "The _Flat timers" : "The sum of the _Flat timers, by scope"))
        vlog_html_missing(out, "_Flat timers", "-Dgraal.Timers= (or, on JDK 9, -Dgraal.Time=*)");
}

/* A column for each unit keeps the numbers sortable. */
static void
write_readings(VlogPages *pages, const VlogSummary *summary, const VlogScope *scope)
{
    static const VlogColumn columns[] = {
        {"metric", "Metric", VLOG_TYPE_METHOD},
        {"time", "Time", VLOG_TYPE_NANOS},
        {"bytes", "Memory", VLOG_TYPE_BYTES},
        {"count", "Count", VLOG_TYPE_COUNT},
    };
    g_autoptr(VlogTable) table = VLOG_TABLE_NEW(columns);
    g_autoptr(GArray) shown = vlog_summary_list_shown(summary, scope);

    for (guint i = 0; i < shown->len; i++) {
        const VlogReading *reading = &g_array_index(shown, VlogReading, i);
        VlogType type = vlog_unit_get_type(reading->metric->unit);
        VLOG_ADD_ROW(table, TEXT(reading->metric->name),
                     NUMBER(type == VLOG_TYPE_NANOS ? reading->value : VLOG_UNKNOWN),
                     NUMBER(type == VLOG_TYPE_BYTES ? reading->value : VLOG_UNKNOWN),
                     NUMBER(type == VLOG_TYPE_COUNT ? reading->value : VLOG_UNKNOWN));
    }
    vlog_pages_table(pages, table);
}

static void
write_scope(VlogPages *pages, const VlogSummary *summary, const VlogScope *scope, guint *anchor)
{
    GString *out = pages->out;

    vlog_pages_index(pages, scope->name, NULL, PAGE, ++*anchor);
    vlog_html(out, "<details id=\"m%s\"%s><summary>%s <small>%s, %s</small></summary>\n",
              AS_ID(*anchor), scope->depth == 0 ? " open" : "", scope->name,
              COUNTED(vlog_scope_n_children(scope), "scope"),
              COUNTED(vlog_scope_n_readings(scope), "metric"));
    for (guint i = 0; i < vlog_scope_n_children(scope); i++)
        write_scope(pages, summary, scope->children->pdata[i], anchor);
    if (scope->depth == 0 && vlog_scope_has_values(scope))
        g_string_append(out, "<details><summary>Its own metrics</summary>\n");
    write_readings(pages, summary, scope);
    if (scope->depth == 0 && vlog_scope_has_values(scope))
        g_string_append(out, "</details>\n");
    g_string_append(out, "</details>\n");
}

/* A search for a metric leads to its row here. */
static void
write_totals(VlogPages *pages, const VlogSummary *totals)
{
    const VlogScope *scope = totals->roots->pdata[0];

    g_string_append(pages->out,
                    "<h2>Totals</h2>\n<div id=\"totals\" data-view=\"-totals\" tabindex=\"-1\">\n");
    write_readings(pages, totals, scope);
    g_string_append(pages->out, "</div>\n");
    for (guint i = 0; i < vlog_scope_n_readings(scope); i++) {
        const char *name = vlog_scope_reading(scope, i)->metric->name;
        g_autofree char *href = vlog_view_href("?filter-totals=%22", name, "%22#totals");

        vlog_pages_index(pages, name, NULL, g_string_chunk_insert(pages->addresses, href),
                         VLOG_UNKNOWN);
    }
}

static void
write_top_methods(VlogPages *pages, const VlogSite *site, const VlogScope *totals)
{
    const VlogMetrics *metrics = site->metrics;
    const VlogReading *largest = NULL;

    for (guint i = 0; i < vlog_scope_n_readings(totals); i++) {
        const VlogReading *reading = vlog_scope_reading(totals, i);
        gboolean is_timer = reading->metric->unit == VLOG_UNIT_NANOSECONDS;
        gboolean was_timer = largest != NULL && largest->metric->unit == VLOG_UNIT_NANOSECONDS;
        if (largest == NULL || is_timer > was_timer ||
            (is_timer == was_timer && reading->value > largest->value))
            largest = reading;
    }
    if (largest == NULL || vlog_scope_n_children(metrics->methods) == 0)
        return;

    g_autoptr(VlogSummary) ranking = vlog_summary_new(VLOG_SUMMARY_NAME);
    g_autofree char *name = g_regex_escape_string(largest->metric->name, -1);
    g_autofree char *pattern = g_strconcat("^", name, "$", NULL);
    vlog_summary_set_top(ranking, TOP_METHODS);
    if (vlog_summary_set_metric_filter(ranking, pattern, NULL) &&
        vlog_summary_compute(ranking, metrics, NULL)) {
        g_autoptr(VlogTable) table = vlog_summary_list_ranking(ranking);
        g_autoptr(GPtrArray) hrefs = g_ptr_array_new_with_free_func(g_free);
        for (guint row = 0; row < table->n_rows; row++)
            g_ptr_array_add(
                hrefs, g_strdup(vlog_compilations_href(
                           site->compilations, pages, vlog_table_get_string(table, row, "scope"))));
        table->columns[vlog_table_find(table, "scope")].type = VLOG_TYPE_METHOD;
        vlog_html_heading(pages->out, "Top methods");
        vlog_html_table(
            pages->out, table, &pages->glossary,
            (VlogTableLinks){.key = "scope", .rows = (const char *const *)hrefs->pdata});
    }
}

gboolean
vlog_site_build_graal(VlogSite *site, VlogPages *pages, GError **error)
{
    const VlogMetrics *metrics = site->metrics;
    VlogSummaryKind fullest = vlog_metrics_get_fullest(metrics);
    g_autoptr(VlogSummary) totals = vlog_summary_new(VLOG_SUMMARY_NAME);
    g_autoptr(VlogSummary) merged = vlog_summary_new(MIN(fullest, VLOG_SUMMARY_COMPLETE));
    g_autoptr(VlogSummary) tree = vlog_summary_new(fullest);
    GString *out = pages->out;

    if (!vlog_summary_compute(totals, metrics, error) ||
        !vlog_summary_compute(merged, metrics, error) ||
        !vlog_summary_compute(tree, metrics, error))
        return FALSE;

    guint n_methods = vlog_scope_n_children(metrics->methods);
    const VlogCard cards[] = {
        {"Metrics", metrics->metrics.records->len, VLOG_TYPE_COUNT, NULL},
        {"Threads", fullest == VLOG_SUMMARY_THREAD ? tree->roots->len : VLOG_UNKNOWN,
         VLOG_TYPE_COUNT, NULL},
        {"Methods", n_methods > 0 ? n_methods : VLOG_UNKNOWN, VLOG_TYPE_COUNT, NULL},
    };
    vlog_pages_begin(pages, "Graal metrics", NULL);
    vlog_pages_add_warnings(pages, vlog_site_get_log(site, 0)->source);
    vlog_html_cards(out, cards, G_N_ELEMENTS(cards));
    write_icicle(out, merged->roots->pdata[0]);
    vlog_compilations_write(site->compilations, pages);
    write_top_methods(pages, site, totals->roots->pdata[0]);
    vlog_html_heading(out, "Scopes");
    vlog_html_note(out, "A scope's values don't include those of the scopes inside it.");
    g_string_append(out, "<section>\n");
    for (guint i = 0, anchor = VLOG_MAX_COMPILATIONS; i < tree->roots->len; i++)
        write_scope(pages, tree, tree->roots->pdata[i], &anchor);
    g_string_append(out, "</section>\n");
    write_totals(pages, totals);
    vlog_pages_end(pages, PAGE);
    return TRUE;
}
