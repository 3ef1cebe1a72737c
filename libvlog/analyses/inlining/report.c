/* The reports of vlog-inline. */
#include "analyses/inlining/inlining-private.h"
#include "core/signature-private.h"
#include "core/text-private.h"
#include "render/json-private.h"

static void
write_trees_json(VlogJson *json, const VlogInlining *inlining)
{
    vlog_json_open(json, "bodies", '[');
    for (guint i = 0; i < inlining->trees->len; i++) {
        g_autoptr(VlogTable) summary = vlog_inline_tree_table_new();
        g_autoptr(VlogTable) nodes = vlog_tree_table_new(inlining);
        vlog_inline_tree_table_add(summary, inlining->trees->pdata[i]);
        vlog_tree_table_add(nodes, inlining->trees->pdata[i]);

        vlog_json_open(json, NULL, '{');
        vlog_json_cells(json, summary, 0, 0);
        vlog_json_open(json, "nodes", '[');
        for (guint row = 0; row < nodes->n_rows; row++) {
            vlog_json_open_inline(json, NULL, '{');
            vlog_json_cells(json, nodes, row, VLOG_TREE_FIRST_NODE_COLUMN);
            vlog_json_close(json, '}');
        }
        vlog_json_close(json, ']');
        vlog_json_close(json, '}');
    }
    vlog_json_close(json, ']');
}

static void
write_sites_json(VlogJson *json, VlogInlining *inlining)
{
    static const VlogEventKind outcomes[] = {VLOG_EVENT_INLINED, VLOG_EVENT_CALLED,
                                             VLOG_EVENT_COLD_CALLED};
    g_autoptr(VlogTable) sites = vlog_inlining_list(inlining);

    vlog_json_table(json, "sites", sites);
    vlog_json_open_inline(json, "totals", '{');
    for (gsize k = 0; k < G_N_ELEMENTS(outcomes); k++) {
        gint64 count = 0;
        for (guint i = 0; i < inlining->sites->len; i++)
            count += g_array_index(inlining->sites, VlogCall, i).kind == outcomes[k];
        vlog_json_number(json, vlog_event_kind_get_name(outcomes[k]), count);
    }
    vlog_json_close(json, '}');
}

static void
write_counts_json(VlogJson *json, VlogInlining *inlining)
{
    g_autoptr(VlogTable) totals = vlog_inlining_list_reason_totals(inlining);
    g_autoptr(VlogTable) reasons = vlog_inlining_list_reasons(inlining);

    vlog_json_open(json, "inlining", '{');
    vlog_json_number(json, "inlined",
                     inlining->builder.has_seen_any ? inlining->n_inlined : VLOG_UNKNOWN);
    vlog_json_number(json, "called",
                     inlining->builder.has_seen_any ? inlining->n_called : VLOG_UNKNOWN);
    vlog_json_counts(json, "reasons", totals);
    vlog_json_close(json, '}');
    vlog_json_table(json, "reasons", reasons);
}

/* Either `json` or `text` is NULL. */
static void
write_rankings(VlogJson *json, VlogText *text, VlogInlining *inlining, guint top)
{
    struct {
        const char *key;
        const char *title;
        VlogTable *table;
    } rankings[] = {
        {"most_inlined", "Most often inlined",
         vlog_inlining_list_callees(inlining, VLOG_EVENT_INLINED, top)},
        {"most_called", "Most often left as a hot call",
         vlog_inlining_list_callees(inlining, VLOG_EVENT_CALLED, top)},
        {"largest_bodies", "Bodies with the most inlined code",
         vlog_inlining_list_largest(inlining, top)},
        {"classes", "By class", vlog_inlining_list_groups(inlining, vlog_signature_get_class, top)},
        {"packages", "By package",
         vlog_inlining_list_groups(inlining, vlog_signature_get_package, top)},
    };

    if (text != NULL && inlining->vm->first_compiler != NULL && inlining->builder.has_seen_any)
        vlog_text_line(text,
                       "%s inlined and %s left. Below, without what %s decided for temporary code; "
                       "--reasons says why calls remain.",
                       COUNTED(inlining->n_inlined, "call"), AS_COUNT(inlining->n_called),
                       inlining->vm->first_compiler);
    for (gsize i = 0; i < G_N_ELEMENTS(rankings); i++) {
        if (json != NULL) {
            vlog_json_table(json, rankings[i].key, rankings[i].table);
        } else if (rankings[i].table->n_rows > 0) {
            vlog_text_heading(text, "%s", rankings[i].title);
            if (inlining->vm->explains_calls &&
                vlog_table_find(rankings[i].table, "cold_called") >= 0)
                vlog_table_hide(rankings[i].table, "cold_called");
            vlog_text_table(text, rankings[i].table);
        }
        vlog_table_free(rankings[i].table);
    }
}

char *
vlog_inlining_report(VlogInlining *inlining, guint top, VlogOutput output)
{
    g_return_val_if_fail(inlining != NULL, NULL);
    vlog_analysis_finish(&inlining->base);

    if (output == VLOG_OUTPUT_CSV) {
        g_autoptr(VlogTable) table =
            inlining->view == VLOG_INLINE_RANKINGS
                ? vlog_inlining_list_callees(inlining, VLOG_EVENT_UNRECOGNIZED, top)
                : vlog_inlining_list(inlining);
        return vlog_table_format(table, output);
    }

    GString *out = g_string_new(NULL);
    if (output == VLOG_OUTPUT_JSON) {
        VlogJson json;
        vlog_json_begin_document(&json, out);
        if (inlining->view == VLOG_INLINE_SITES)
            write_sites_json(&json, inlining);
        else if (inlining->view == VLOG_INLINE_TREES)
            write_trees_json(&json, inlining);
        else if (inlining->view == VLOG_INLINE_RANKINGS)
            write_rankings(&json, NULL, inlining, top);
        if (inlining->view >= VLOG_INLINE_RANKINGS)
            write_counts_json(&json, inlining);
        vlog_json_end_document(&json);
    } else {
        VlogText text = vlog_text_begin(out, output);
        if (inlining->view == VLOG_INLINE_SITES)
            vlog_text_sites(&text, inlining);
        else if (inlining->view == VLOG_INLINE_RANKINGS)
            write_rankings(NULL, &text, inlining, top);
        else if (inlining->view == VLOG_INLINE_REASONS)
            vlog_text_reasons(&text, inlining);
        else
            for (guint i = 0; i < inlining->trees->len; i++)
                vlog_text_tree(&text, inlining->trees->pdata[i]);
    }
    return g_string_free(out, FALSE);
}

char *
vlog_inlining_report_classic(VlogInlining *inlining)
{
    g_return_val_if_fail(inlining != NULL && inlining->matcher.text != NULL, NULL);
    vlog_analysis_finish(&inlining->base);

    VlogText text = vlog_text_begin(g_string_new(NULL), VLOG_OUTPUT_TEXT);
    vlog_text_line(&text, "Searching for %s", inlining->matcher.text);
    for (guint i = 0; i < inlining->sites->len; i++) {
        const VlogCall *site = &g_array_index(inlining->sites, VlogCall, i);
        vlog_text_line(&text, "Found target method %sinlined in %s at line %" G_GINT64_FORMAT,
                       site->kind == VLOG_EVENT_INLINED ? "" : "not ",
                       site->logged_root != NULL ? site->logged_root : "(unknown)", site->line);
    }
    return g_string_free(text.out, FALSE);
}

/* Graphviz reads entities in quoted labels as well as backslashes. */
static void
append_dot_text(GString *out, const char *text)
{
    g_autoptr(GString) printable = g_string_new(NULL);

    vlog_append_printable(printable, text);
    g_string_replace(printable, "\\", "\\\\", 0);
    g_string_replace(printable, "\"", "\\\"", 0);
    g_string_replace(printable, "&", "&amp;", 0);
    g_string_append(out, printable->str);
}

static void
append_dot_node(GString *out, gint64 line, const char *method, const char *note, const char *style)
{
    VlogSignature parts = vlog_signature_split(method);
    const char *start = method + (parts.package_length > 0 ? parts.package_length + 1 : 0);
    g_autofree char *brief = g_strndup(start, parts.descriptor - start);

    g_string_append_printf(out, "  n%" G_GINT64_FORMAT " [style=%s, tooltip=\"", line, style);
    append_dot_text(out, method);
    g_string_append(out, "\", label=\"");
    append_dot_text(out, brief);
    g_string_append(out, "\\n");
    append_dot_text(out, note);
    g_string_append(out, "\"];\n");
}

static void
append_dot_body(GString *out, const VlogInlineTree *tree)
{
    g_autofree char *summary = vlog_inline_tree_describe(tree);

    append_dot_node(out, tree->line, tree->method, summary, "bold");
    for (guint i = 0; i < tree->calls->len; i++) {
        const VlogCall *call = vlog_inline_tree_call(tree, i);
        if (call->is_fallback)
            continue;

        g_autofree char *words = vlog_call_describe(call);
        const char *style = call->kind == VLOG_EVENT_INLINED  ? "solid"
                            : call->kind == VLOG_EVENT_CALLED ? "dashed"
                                                              : "dotted";
        append_dot_node(out, call->line, call->callee, words, style);
        g_string_append_printf(
            out, "  n%" G_GINT64_FORMAT " -> n%" G_GINT64_FORMAT " [style=%s];\n",
            call->parent >= 0 ? vlog_inline_tree_call(tree, call->parent)->line : tree->line,
            call->line, style);
    }
}

char *
vlog_inlining_report_dot(VlogInlining *inlining)
{
    g_return_val_if_fail(inlining != NULL && inlining->view == VLOG_INLINE_TREES, NULL);
    vlog_analysis_finish(&inlining->base);

    GString *out = g_string_new("digraph inlining {\n"
                                "  rankdir=LR;\n"
                                "  node [shape=box, fontname=\"sans-serif\", fontsize=10];\n");
    for (guint i = 0; i < inlining->trees->len; i++)
        append_dot_body(out, inlining->trees->pdata[i]);
    g_string_append(out, "}\n");
    return g_string_free(out, FALSE);
}
