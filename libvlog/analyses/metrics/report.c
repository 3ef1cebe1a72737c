/* The reports of vlog-metrics. */
#include <string.h>

#include "analyses/metrics/summary-private.h"
#include "core/text-private.h"
#include "render/folder-private.h"
#include "render/json-private.h"
#include "render/terminal-private.h"

#define INDENT_WIDTH 4

typedef struct {
    const VlogSummary *summary;
    GString *out;
    VlogTable *table;
} Printer;

static void
append_tree_line(GString *out, guint depth, const char *name)
{
    g_string_append_printf(out, "%*s|-> ", (int)depth * INDENT_WIDTH, "");
    vlog_append_printable(out, name);
}

static void
append_human_value(GString *out, const VlogReading *reading)
{
    static const char *const units[] = {"", " ms", " bytes", " ns"};
    gint64 value = reading->value;

    /* Java divides toward zero as C does, so a negative time comes out as Graal's "-1.-3". */
    if (reading->metric->unit == VLOG_UNIT_NANOSECONDS)
        g_string_append_printf(out, "=%" G_GINT64_FORMAT ".%d", value / VLOG_NS_PER_MS,
                               (int)(value / (VLOG_NS_PER_MS / 10) % 10));
    else
        g_string_append_printf(out, "=%" G_GINT64_FORMAT, value);
    g_string_append_c(g_string_append(out, units[reading->metric->unit]), '\n');
}

static void
print_human(gpointer data, const VlogScope *scope, const char *path)
{
    const Printer *printer = data;
    g_autoptr(GArray) shown = vlog_summary_list_shown(printer->summary, scope);

    (void)path;
    if (shown->len == 0 && vlog_scope_n_children(scope) == 0)
        return;
    append_tree_line(printer->out, scope->depth, scope->name);
    g_string_append_c(printer->out, '\n');
    for (guint i = 0; i < shown->len; i++) {
        const VlogReading *reading = &g_array_index(shown, VlogReading, i);
        append_tree_line(printer->out, scope->depth + 1, reading->metric->name);
        append_human_value(printer->out, reading);
    }
}

static void
append_graal_field(GString *out, const char *text)
{
    if (strchr(text, ';') == NULL) {
        vlog_append_printable(out, text);
    } else {
        g_autoptr(GString) quoted = g_string_new(NULL);
        vlog_append_printable(quoted, text);
        g_string_replace(quoted, "\\", "\\\\", 0);
        g_string_replace(quoted, "\"", "\\\"", 0);
        g_string_append_printf(out, "\"%s\"", quoted->str);
    }
    g_string_append_c(out, ';');
}

static void
add_row(const Printer *printer, const char *path, const VlogMetric *metric, gint64 value)
{
    static const char *const graal_units[] = {"", "us", "B", "ns"};

    value = vlog_unit_export(metric->unit, value);
    if (printer->table != NULL) {
        VLOG_ADD_ROW(printer->table, TEXT(path), TEXT(metric->name), NUMBER(value),
                     TEXT(vlog_unit_get_name(metric->unit)));
        return;
    }
    append_graal_field(printer->out, path);
    append_graal_field(printer->out, metric->name);
    g_string_append_printf(printer->out, "%" G_GINT64_FORMAT ";%s\n", value,
                           graal_units[metric->unit]);
}

static void
add_rows(gpointer data, const VlogScope *scope, const char *path)
{
    const Printer *printer = data;
    g_autoptr(GArray) shown = vlog_summary_list_shown(printer->summary, scope);

    for (guint i = 0; i < shown->len; i++) {
        const VlogReading *reading = &g_array_index(shown, VlogReading, i);
        add_row(printer, path, reading->metric, reading->value);
    }
}

static void
add_ranked_rows(const Printer *printer)
{
    const VlogSummary *summary = printer->summary;

    for (guint i = 0; i < summary->ranking->len; i++) {
        const VlogRanked *ranked = &g_array_index(summary->ranking, VlogRanked, i);
        add_row(printer, ranked->name, summary->metrics.records->pdata[0], ranked->value);
    }
}

VlogTable *
vlog_summary_list(const VlogSummary *summary)
{
    static const VlogColumn columns[] = {
        {"scope", "Scope", VLOG_TYPE_TEXT},
        {"metric", "Metric", VLOG_TYPE_TEXT},
        {"value", "Value", VLOG_TYPE_COUNT},
        {"unit", "Unit", VLOG_TYPE_TEXT},
    };
    g_return_val_if_fail(summary != NULL, NULL);

    Printer printer = {summary, NULL, VLOG_TABLE_NEW(columns)};
    add_ranked_rows(&printer);
    for (guint i = 0; !summary->is_ranking && i < summary->roots->len; i++)
        vlog_scope_visit(summary->roots->pdata[i], add_rows, &printer);
    return printer.table;
}

VlogTable *
vlog_summary_list_ranking(const VlogSummary *summary)
{
    const VlogMetric *metric =
        summary->ranking->len > 0 ? summary->metrics.records->pdata[0] : NULL;
    const VlogColumn columns[] = {
        {"value", metric != NULL ? metric->name : "Value",
         vlog_unit_get_type(metric != NULL ? metric->unit : VLOG_UNIT_COUNT)},
        {"scope", summary->ranks_methods ? "Method" : "Scope", VLOG_TYPE_TEXT},
    };
    VlogTable *table = VLOG_TABLE_NEW(columns);

    for (guint i = 0; i < summary->ranking->len; i++) {
        const VlogRanked *ranked = &g_array_index(summary->ranking, VlogRanked, i);
        VLOG_ADD_ROW(table, NUMBER(ranked->value), TEXT(ranked->name));
    }
    return table;
}

static void
write_json_scope(VlogJson *json, const VlogSummary *summary, const VlogScope *scope)
{
    g_autoptr(GArray) shown = vlog_summary_list_shown(summary, scope);

    vlog_json_open(json, NULL, '{');
    vlog_json_text(json, "name", scope->name);
    vlog_json_open(json, "metrics", '{');
    for (guint i = 0; i < shown->len; i++) {
        const VlogReading *reading = &g_array_index(shown, VlogReading, i);
        vlog_json_open_inline(json, reading->metric->name, '{');
        vlog_json_number(json, "value", vlog_unit_export(reading->metric->unit, reading->value));
        vlog_json_text(json, "unit", vlog_unit_get_name(reading->metric->unit));
        vlog_json_close(json, '}');
    }
    vlog_json_close(json, '}');
    vlog_json_open(json, "scopes", '[');
    for (guint i = 0; i < vlog_scope_n_children(scope); i++)
        write_json_scope(json, summary, scope->children->pdata[i]);
    vlog_json_close(json, ']');
    vlog_json_close(json, '}');
}

static void
write_json(GString *out, const VlogSummary *summary)
{
    VlogJson json;

    vlog_json_begin_document(&json, out);
    vlog_json_text(&json, "summary", vlog_summary_kind_get_name(summary->kind));
    vlog_json_text(&json, "warning", summary->warning);
    if (summary->is_ranking) {
        g_autoptr(VlogTable) ranking = vlog_summary_list(summary);
        vlog_json_table(&json, "top", ranking);
    } else {
        vlog_json_open(&json, "scopes", '[');
        for (guint i = 0; i < summary->roots->len; i++)
            write_json_scope(&json, summary, summary->roots->pdata[i]);
        vlog_json_close(&json, ']');
    }
    vlog_json_end_document(&json);
}

static void
write_tree(Printer *printer, const VlogScope *root, VlogMetricLayout layout)
{
    vlog_scope_visit(root, layout == VLOG_METRIC_LAYOUT_GRAAL_TEXT ? print_human : add_rows,
                     printer);
}

static void
write_dump(Printer *printer, VlogMetricLayout layout)
{
    const VlogSummary *summary = printer->summary;
    VlogText text = vlog_text_begin(printer->out, VLOG_OUTPUT_TEXT);

    g_string_append(printer->out, "\n<DebugValues>\n");
    if (summary->warning != NULL)
        vlog_text_line(&text, "%s", summary->warning);
    for (guint i = 0; i < summary->roots->len; i++) {
        const VlogScope *root = summary->roots->pdata[i];
        if (summary->kind == VLOG_SUMMARY_THREAD)
            vlog_text_line(&text, "Showing the results for thread: %s", root->name);
        write_tree(printer, root, layout);
    }
    g_string_append(printer->out, "</DebugValues>\n");
}

char *
vlog_summary_report(const VlogSummary *summary, VlogMetricLayout layout)
{
    g_return_val_if_fail(summary != NULL, NULL);

    if (layout == VLOG_METRIC_LAYOUT_CSV) {
        g_autoptr(VlogTable) table = vlog_summary_list(summary);
        return vlog_table_format(table, VLOG_OUTPUT_CSV);
    }
    if (layout == VLOG_METRIC_LAYOUT_GRAAL_TEXT && summary->is_ranking) {
        g_autoptr(VlogTable) table = vlog_summary_list_ranking(summary);
        return vlog_table_format(table, VLOG_OUTPUT_TEXT);
    }

    Printer printer = {summary, g_string_new(NULL), NULL};
    if (layout == VLOG_METRIC_LAYOUT_JSON)
        write_json(printer.out, summary);
    else if (summary->is_ranking)
        add_ranked_rows(&printer);
    else
        write_dump(&printer, layout);
    return g_string_free(printer.out, FALSE);
}

VlogTable *
vlog_summary_list_thread_files(const VlogSummary *summary, VlogMetricLayout layout,
                               const char *path)
{
    static const VlogColumn columns[] = {
        {"thread", "Thread", VLOG_TYPE_TEXT},
        {"path", "Path", VLOG_TYPE_TEXT},
        {"contents", NULL, VLOG_TYPE_TEXT},
    };
    g_return_val_if_fail(summary != NULL && path != NULL, NULL);

    const char *slash = strrchr(path, G_DIR_SEPARATOR);
    g_autofree char *folder = g_strndup(path, slash != NULL ? slash + 1 - path : 0);
    g_autofree char *suffix = g_strconcat("-", path + strlen(folder), NULL);
    g_autoptr(GString) contents = g_string_new(NULL);
    VlogTable *table = VLOG_TABLE_NEW(columns);
    VlogFileNames names;

    vlog_file_names_init(&names);
    for (guint i = 0; i < summary->roots->len; i++) {
        const VlogScope *root = summary->roots->pdata[i];
        g_autofree char *file =
            g_strconcat(folder, vlog_file_names_take(&names, root->name, suffix), NULL);
        Printer printer = {summary, g_string_truncate(contents, 0), NULL};

        write_tree(&printer, root, layout);
        VLOG_ADD_ROW(table, TEXT(root->name), TEXT(file), TEXT(contents->str));
    }
    vlog_file_names_clear(&names);
    return table;
}
