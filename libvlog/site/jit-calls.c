/* The calls in a method's section: what its compiles inlined and called, and who called it. */
#include "site/jit-private.h"

static VlogPlace
find_place(const VlogJitSite *jit, const VlogCallRow *call, const char *caller)
{
    return vlog_class_path_find_place(jit->site->base.class_path, call->has_caller ? caller : NULL,
                                      vlog_widen(call->bci));
}

static void
write_node(const VlogJitSite *jit, const VlogCallRow *node, const char *caller)
{
    VlogPages *pages = jit->pages;
    GString *out = pages->out;
    VlogPlace place = find_place(jit, node, caller);

    vlog_html(out, "<li class=\"%s\"><a class=\"name\" href=\"%s\">%s</a> <small>",
              node->is_inlined ? "inlined" : "called", vlog_entry_href(node->callee, pages),
              node->callee->name);
    vlog_html_term(out, &pages->glossary, "outcome", node->outcome);
    if (node->count > 1)
        vlog_html(out, " ×%s", AS_COUNT(node->count));
    if (place.file != NULL)
        vlog_html(out, " at %s", vlog_place_spell(place).text);
    else if (node->bci >= 0)
        vlog_html(out, " @%s", AS_ID(node->bci));
    if (node->bytecode_bytes >= 0)
        vlog_html(out, ", %s", AS_BYTES(node->bytecode_bytes));
    if (node->reason != NULL)
        vlog_html_term(g_string_append(out, ": "), &pages->glossary, "inlining", node->reason);
    g_string_append(out, node->has_caller ? "</small>" : ", caller unknown</small>");
}

static void
write_tree(const VlogJitSite *jit, const char *root, const VlogBody *body)
{
    g_autofree const char **callers = g_new(const char *, body->n_nodes + 1);
    GString *out = jit->pages->out;
    guint depth = 0;

    callers[0] = root;
    vlog_html(out, "<details><summary>Inlining tree <small>%s", body->summary);
    if (jit->is_fleet)
        vlog_html(out, " of %s", body->log->name);
    if (body->compiles > 1)
        vlog_html(out, "; the last of %s compiles that decided alike", AS_COUNT(body->compiles));
    g_string_append(out, "</small></summary>\n");
    for (const VlogCallRow *node = body->nodes; node < body->nodes + body->n_nodes; node++) {
        g_string_append(out, depth == 0            ? "<ul class=\"tree\">"
                             : node->depth > depth ? "<ul>"
                                                   : "</li>\n");
        for (; depth > node->depth; depth--)
            g_string_append(out, "</ul></li>\n");
        depth = node->depth;
        callers[depth] = node->callee->name;
        write_node(jit, node, callers[depth - 1]);
    }
    for (; depth > 0; depth--)
        g_string_append(out, "</li></ul>\n");
    g_string_append(out, "</details>\n");
}

static int
compare_counts(gconstpointer a, gconstpointer b)
{
    return VLOG_COMPARE(((const VlogCallRow *)b)->count, ((const VlogCallRow *)a)->count);
}

/* Each method that the body still calls, once. */
static void
write_remaining_calls(VlogPages *pages, const VlogBody *body)
{
    static const VlogColumn columns[] = {
        {"count", "Call sites", VLOG_TYPE_COUNT},
        {"callee", "Callee", VLOG_TYPE_METHOD},
        VLOG_HREF_COLUMN,
        {"outcome", "Outcome", VLOG_TYPE_TEXT},
        {"inlining", "Why", VLOG_TYPE_TEXT},
    };
    g_autoptr(GHashTable) rows = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) calls = g_array_new(FALSE, FALSE, sizeof(VlogCallRow));

    for (const VlogCallRow *node = body->nodes; node < body->nodes + body->n_nodes; node++) {
        if (node->is_inlined)
            continue;

        guint row = GPOINTER_TO_UINT(g_hash_table_lookup(rows, node->callee));
        if (row == 0) {
            g_hash_table_insert(rows, node->callee,
                                GUINT_TO_POINTER(g_array_append_val(calls, *node)->len));
            continue;
        }
        VlogCallRow *call = &g_array_index(calls, VlogCallRow, row - 1);
        call->count += node->count;
        call->outcome = call->outcome == node->outcome ? node->outcome : "several";
        call->reason = g_strcmp0(call->reason, node->reason) == 0 ? node->reason : "several";
    }
    if (calls->len == 0)
        return;

    g_autoptr(VlogTable) table = VLOG_TABLE_NEW(columns);
    g_array_sort(calls, compare_counts);
    for (guint i = 0; i < calls->len; i++) {
        const VlogCallRow *call = &g_array_index(calls, VlogCallRow, i);
        VLOG_ADD_ROW(table, NUMBER(call->count), TEXT(call->callee->name),
                     TEXT(vlog_entry_href(call->callee, pages)), TEXT(call->outcome),
                     TEXT(call->reason));
    }
    vlog_html(pages->out,
              "<details><summary>Still calls %s <small>in its final code</small></summary>\n",
              COUNTED(calls->len, "method"));
    vlog_pages_table(pages, table);
    g_string_append(pages->out, "</details>\n");
}

static void
write_places(const VlogJitSite *jit, const VlogPlaces *places, const char *title)
{
    const VlogColumn columns[] = {
        {"count", "Times", VLOG_TYPE_COUNT},
        {"root", "Root", VLOG_TYPE_BRIEF_METHOD},
        VLOG_HREF_COLUMN,
        {"level", "Level", VLOG_TYPE_LEVEL},
        {"caller", "Through", VLOG_TYPE_BRIEF_METHOD},
        VLOG_HREF_COLUMN,
        {"outcome", "Outcome", VLOG_TYPE_TEXT},
        {"inlining", "Why", VLOG_TYPE_TEXT},
        {"bci", "BCI", VLOG_TYPE_ID},
        VLOG_PLACE_COLUMNS,
        {"line", jit->is_fleet ? NULL : "Log line", VLOG_TYPE_ID},
    };
    VlogPages *pages = jit->pages;
    gint64 n_listed = 0;

    if (places->count == 0)
        return;

    g_autoptr(VlogTable) table = VLOG_TABLE_NEW(columns);
    for (guint i = 0; i < places->listed->len; i++) {
        const VlogCallRow *at = &g_array_index(places->listed, VlogCallRow, i);
        const VlogCatalogEntry *holder = at->caller != NULL ? at->caller : at->root;
        VlogPlace place = find_place(jit, at, holder != NULL ? holder->name : NULL);
        g_autofree char *root_href = g_strdup(vlog_entry_href(at->root, pages));
        VLOG_ADD_ROW(table, NUMBER(at->count),
                     TEXT(at->root != NULL ? at->root->name : "not logged"), TEXT(root_href),
                     TEXT(at->level), TEXT(at->caller != NULL ? at->caller->name : NULL),
                     TEXT(vlog_entry_href(at->caller, pages)), TEXT(at->outcome), TEXT(at->reason),
                     NUMBER(vlog_widen(at->bci)), PLACE(place), NUMBER(at->line));
        n_listed += at->count;
    }
    vlog_html(pages->out, "<details><summary>%s %s</summary>\n", title,
              COUNTED(places->count, "time"));
    if (n_listed < places->count)
        vlog_html_note(pages->out, "These are %s of them. vlog-inline lists them all.",
                       AS_COUNT(n_listed));
    vlog_pages_table(pages, table);
    g_string_append(pages->out, "</details>\n");
}

/* The tree of the code that an instance ended with, or NULL. Code that calls nothing has none. */
static const VlogBody *
find_final_body(const GPtrArray *bodies, const GArray *instances)
{
    for (guint i = bodies->len; i-- > 0;) {
        const VlogBody *body = bodies->pdata[i];

        for (guint k = 0; k < instances->len && !body->is_loop_entry; k++) {
            const VlogInstance *instance = &g_array_index(instances, VlogInstance, k);
            const VlogAttempt *final = vlog_method_get_body(instance->history);

            if (final != NULL && instance->log == body->log &&
                instance->history->run == body->run && !instance->history->state.was_invalidated &&
                final->compile_id == body->compile_id &&
                vlog_level_is_same_code(final->level, body->level))
                return body;
        }
    }
    return NULL;
}

void
vlog_jit_write_calls(const VlogJitSite *jit, const VlogCatalogEntry *method,
                     const GArray *instances)
{
    const VlogCalls *calls = method->calls;
    const GPtrArray *bodies = calls->bodies;
    const VlogBody *final = bodies != NULL ? find_final_body(bodies, instances) : NULL;

    if (calls->earlier_bodies > 0)
        vlog_html_note(jit->pages->out, "vlog-inline --tree also shows the %s of earlier compiles.",
                       COUNTED(calls->earlier_bodies, "tree"));
    for (guint i = 0; bodies != NULL && i < bodies->len; i++)
        write_tree(jit, method->name, bodies->pdata[i]);
    if (final != NULL)
        write_remaining_calls(jit->pages, final);
    write_places(jit, &calls->inlined, "Inlined");
    write_places(jit, &calls->called, "Stayed a call");
}
