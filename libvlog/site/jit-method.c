/* A method's section: its compiles, what they inlined and called, and who called it. */
#include "analyses/methods/history-private.h"
#include "site/jit-private.h"

static void
write_attempts(const VlogJitSite *jit, const VlogInstance *instance, VlogWhichAttempts which,
               const char *heading, VlogTable *table)
{
    g_autoptr(GPtrArray) hrefs = g_ptr_array_new_with_free_func(g_free);

    vlog_table_empty(table);
    vlog_attempt_table_add(table, instance->history, which);
    for (guint row = 0; row < table->n_rows; row++) {
        gint64 start_us = vlog_table_number(table, row, "start_time_us");
        g_ptr_array_add(
            hrefs,
            vlog_range_href(instance->log->page, start_us,
                            vlog_sum(start_us, vlog_table_number(table, row, "duration_us"))));
    }
    if (table->n_rows > 0)
        vlog_html_table(
            g_string_append(jit->pages->out, heading), table, &jit->pages->glossary,
            (VlogTableLinks){.key = "start_time_us", .rows = (const char *const *)hrefs->pdata});
}

static void
write_history(const VlogJitSite *jit, const VlogInstance *instance, gboolean is_one_of_many,
              VlogTable *attempts)
{
    GString *out = jit->pages->out;
    const VlogMethod *history = instance->history;
    g_autofree char *fate = vlog_method_describe_fate(history);
    gboolean has_extra = FALSE;

    if (is_one_of_many || jit->is_fleet) {
        g_string_append(out, "<h4>");
        if (jit->is_fleet)
            vlog_html(out, "<a href=\"%s\">%s</a>, ", instance->log->page, instance->log->name);
        if (vlog_known(history->j9method))
            vlog_html(out, "j9method %s, ", AS_ADDRESS(history->j9method));
        vlog_html(out, "run %s</h4>\n", AS_ID(history->run));
    }
    vlog_html(out, "<p>%s</p>\n", fate);
    write_attempts(jit, instance, VLOG_OWN_ATTEMPTS, "", attempts);
    for (guint i = 0; i < history->n_attempts; i++)
        has_extra |= vlog_flags_are_extra_body(history->attempts[i].flags);
    if (has_extra)
        write_attempts(jit, instance, VLOG_EXTRA_ATTEMPTS,
                       "<h4>Bodies entered from a running loop, and thunks</h4>\n", attempts);
    if (history->deoptimizations.rows != NULL) {
        g_autoptr(VlogTable) deoptimizations =
            vlog_method_list_deoptimizations(history, jit->site->base.class_path);
        g_string_append(out, "<h4>What became of its code</h4>\n");
        vlog_pages_table(jit->pages, deoptimizations);
    }
}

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
              "<details><summary>Still calls %s <small>in the last tree</small></summary>\n",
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
    vlog_html(pages->out, "<details><summary>%s in %s</summary>\n", title,
              COUNTED(places->count, "place"));
    if (n_listed < places->count)
        vlog_html_note(pages->out, "These are %s of them. vlog-inline lists them all.",
                       AS_COUNT(n_listed));
    vlog_pages_table(pages, table);
    g_string_append(pages->out, "</details>\n");
}

static void
write_listing(const VlogJitSite *jit, const char *name)
{
    const VlogFinalCode *code = jit->site->code;
    const VlogCodeMethod *method = code != NULL ? vlog_final_code_find(code, name) : NULL;
    GString *out = jit->pages->out;

    if (method == NULL || method->sites == NULL ||
        vlog_class_path_find_code(code->class_path, name).method == NULL)
        return;

    g_autoptr(VlogTable) listing = vlog_listing_new();

    vlog_listing_add(listing, code, method);
    vlog_html(
        out, "<details open><summary>Its code, with what the JIT did at each line%s</summary><pre>",
        jit->is_fleet ? ", in the first JVM" : "");
    for (guint row = 0; row < listing->n_rows; row++) {
        g_autofree char *line = vlog_listing_spell(listing, row);

        vlog_html(out, vlog_table_get_string(listing, row, "note") != NULL ? "<b>%s</b>\n" : "%s\n",
                  line);
    }
    g_string_append(out, "</pre></details>\n");
}

static void
write_calls(const VlogJitSite *jit, const char *method, const VlogCalls *calls)
{
    const GPtrArray *bodies = calls->bodies;

    if (calls->earlier_bodies > 0)
        vlog_html_note(jit->pages->out, "vlog-inline --tree also shows the %s of earlier compiles.",
                       COUNTED(calls->earlier_bodies, "tree"));
    for (guint i = 0; bodies != NULL && i < bodies->len; i++)
        write_tree(jit, method, bodies->pdata[i]);
    if (bodies != NULL)
        write_remaining_calls(jit->pages, bodies->pdata[bodies->len - 1]);
    write_places(jit, &calls->inlined, "Inlined");
    write_places(jit, &calls->called, "Stayed a call");
}

typedef struct {
    const VlogInstance *instance;
    gint64 total_us;
} Cost;

/* Fills `shown` with those that took longest, in the order they came. Returns how many. */
static guint
choose_costliest(const GArray *instances, Cost shown[VLOG_MAX_HISTORIES + 1])
{
    guint n_shown = 0;

    for (guint i = 0; i < instances->len; i++) {
        const VlogInstance *instance = &g_array_index(instances, VlogInstance, i);
        VlogTotals totals = vlog_method_get_totals(instance->history);
        guint least = 0;

        shown[n_shown++] = (Cost){instance, vlog_totals_time_us(&totals)};
        if (n_shown <= VLOG_MAX_HISTORIES)
            continue;
        for (guint k = 1; k < n_shown; k++)
            least = shown[k].total_us <= shown[least].total_us ? k : least;
        memmove(shown + least, shown + least + 1, (--n_shown - least) * sizeof *shown);
    }
    return n_shown;
}

void
vlog_jit_write_method(const VlogJitSite *jit, const VlogCatalogEntry *method, VlogTable *attempts)
{
    GString *out = jit->pages->out;
    g_autoptr(GArray) instances = vlog_journal_replay(&jit->catalog->journal, method->events);
    Cost shown[VLOG_MAX_HISTORIES + 1];
    guint n_shown = choose_costliest(instances, shown);

    vlog_pages_begin_section(jit->pages, method->anchor);
    vlog_html(out, "<h3>%s</h3>\n", vlog_entry_get_short_name(method));
    if (n_shown == 0)
        g_string_append(out, "<p>The log shows no compile of this method on its own.</p>\n");
    if (instances->len > n_shown)
        vlog_html_note(out,
                       "%s JVMs or class loaders have this method. These are the %u in which it "
                       "took longest to compile; vlog-method lists them all.",
                       AS_COUNT(instances->len), n_shown);
    for (guint i = 0; i < n_shown; i++)
        write_history(jit, shown[i].instance, n_shown > 1, attempts);
    write_listing(jit, method->name);
    if (method->calls != NULL)
        write_calls(jit, method->name, method->calls);
    g_string_append(out, "</section>\n");
}
