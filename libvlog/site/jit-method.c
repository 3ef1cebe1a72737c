/* A method's section, and its compiles. */
#include "analyses/methods/history-private.h"
#include "core/signature-private.h"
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
write_history(const VlogJitSite *jit, const char *method, const VlogInstance *instance,
              gboolean is_one_of_many, VlogTable *attempts)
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
        if (*vlog_signature_split(method).descriptor == '\0' &&
            vlog_known(instance->bytecode_bytes))
            vlog_html(out, "the overload with %s of bytecode, ",
                      AS_BYTES(instance->bytecode_bytes));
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

static int
compare_traps(gconstpointer a, gconstpointer b)
{
    return VLOG_COMPARE(((const VlogInlinedTrap *)b)->row->count,
                        ((const VlogInlinedTrap *)a)->row->count);
}

static void
write_inlined_traps(const VlogJitSite *jit, GArray *traps)
{
    const VlogColumn columns[] = {
        {"count", "Count", VLOG_TYPE_COUNT},
        {"root", "Root", VLOG_TYPE_BRIEF_METHOD},
        VLOG_HREF_COLUMN,
        {"reason", "Reason", VLOG_TYPE_TEXT},
        {"bci", "BCI", VLOG_TYPE_ID},
        VLOG_PLACE_COLUMNS,
        {"first_us", "First", VLOG_TYPE_CLOCK},
        {"last_us", "Last", VLOG_TYPE_CLOCK},
        {"log", jit->is_fleet ? "Log" : NULL, VLOG_TYPE_TEXT},
    };
    g_autoptr(VlogTable) table = VLOG_TABLE_NEW(columns);

    g_array_sort(traps, compare_traps);
    for (guint i = 0; i < MIN(traps->len, VLOG_MAX_PLACES); i++) {
        const VlogInlinedTrap *trap = &g_array_index(traps, VlogInlinedTrap, i);
        const VlogDeoptimization *row = trap->row;
        VlogPlace place = vlog_deoptimization_find_place(row, jit->site->base.class_path);

        VLOG_ADD_ROW(table, NUMBER(row->count), TEXT(row->method),
                     TEXT(vlog_catalog_href(jit->catalog, jit->pages, row->method)),
                     TEXT(row->reason), NUMBER(row->bci), PLACE(place), NUMBER(row->first_us),
                     NUMBER(row->last_us), TEXT(trap->log->name));
    }
    g_string_append(jit->pages->out, "<h4>Traps in the copies of it that were inlined</h4>\n");
    if (traps->len > table->n_rows)
        vlog_html_note(jit->pages->out, "The top %u of %s.", table->n_rows,
                       COUNTED(traps->len, "place"));
    vlog_pages_table(jit->pages, table);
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

/* An instance, with its claim to be shown. */
typedef struct {
    const VlogInstance *instance;
    gboolean is_named; /* by a finding of its log */
    gint64 total_us;
} Candidate;

static gboolean
is_named_by_finding(const VlogDoctor *doctor, const VlogSiteLog *log, const char *method)
{
    for (guint row = log->first_finding; row < log->first_finding + log->n_findings; row++) {
        g_auto(GStrv) methods =
            g_strsplit(vlog_table_get_string(doctor->findings, row, "methods"), "\n", 0);

        if (g_strv_contains((const char *const *)methods, method) ||
            g_strcmp0(g_array_index(doctor->details, VlogFindingDetail, row).worst_method,
                      method) == 0)
            return TRUE;
    }
    return FALSE;
}

static int
compare_candidates(gconstpointer first, gconstpointer second)
{
    const Candidate *a = first, *b = second;

    return a->is_named != b->is_named ? b->is_named - a->is_named
                                      : VLOG_COMPARE(b->total_us, a->total_us);
}

static int
compare_places(gconstpointer first, gconstpointer second)
{
    const Candidate *a = first, *b = second;

    return a->is_named != b->is_named ? b->is_named - a->is_named
                                      : VLOG_COMPARE(a->instance, b->instance);
}

static gboolean
is_same_run(const VlogInstance *a, const VlogInstance *b)
{
    return a->log == b->log && a->history->run == b->history->run;
}

/* Those that a finding leads to, and then the costliest, up to the limit. Without a descriptor in
 * the name, the instances of one run are overloads, and count as one. */
static GArray *
choose_instances(const VlogJitSite *jit, const char *method, const GArray *instances)
{
    gboolean has_overloads = *vlog_signature_split(method).descriptor == '\0';
    GArray *chosen = g_array_new(FALSE, FALSE, sizeof(Candidate));
    const VlogInstance *counted[VLOG_MAX_HISTORIES];
    guint n_counted = 0, n_chosen = 0;

    for (guint i = 0; i < instances->len; i++) {
        const VlogInstance *instance = &g_array_index(instances, VlogInstance, i);
        VlogTotals totals = vlog_method_get_totals(instance->history);
        gboolean is_first_of_log = i == 0 || instance[-1].log != instance->log;
        Candidate candidate = {instance,
                               jit->is_fleet && is_first_of_log &&
                                   is_named_by_finding(jit->site->doctor, instance->log, method),
                               vlog_totals_time_us(&totals)};

        g_array_append_val(chosen, candidate);
    }
    g_array_sort(chosen, compare_candidates);
    for (guint i = 0; i < chosen->len; i++) {
        Candidate candidate = g_array_index(chosen, Candidate, i);
        gboolean is_overload = FALSE;

        for (guint k = 0; has_overloads && k < n_counted; k++)
            is_overload |= is_same_run(counted[k], candidate.instance);
        if (!is_overload && n_counted < VLOG_MAX_HISTORIES)
            counted[n_counted++] = candidate.instance;
        else if (!is_overload && !candidate.is_named)
            continue;
        g_array_index(chosen, Candidate, n_chosen++) = candidate;
    }
    g_array_sort(g_array_set_size(chosen, n_chosen), compare_places);
    return chosen;
}

void
vlog_jit_write_method(const VlogJitSite *jit, const VlogCatalogEntry *method, VlogTable *attempts)
{
    GString *out = jit->pages->out;
    g_autoptr(GArray) instances = vlog_journal_replay(&jit->catalog->journal, method->events);
    g_autoptr(GArray) shown = choose_instances(jit, method->name, instances);

    vlog_pages_begin_section(jit->pages, method->anchor);
    vlog_html(out, "<h3>%s</h3>\n", vlog_entry_get_short_name(method));
    if (shown->len == 0)
        g_string_append(out, "<p>The log shows no compile of this method on its own.</p>\n");
    if (instances->len > shown->len)
        vlog_html_note(
            out,
            "The JVMs and class loaders have %s copies of this method. These are the %u "
            "that a finding names, or that took longest to compile; vlog-method lists them all.",
            AS_COUNT(instances->len), shown->len);
    for (guint i = 0; i < shown->len; i++)
        write_history(jit, method->name, g_array_index(shown, Candidate, i).instance,
                      shown->len > 1, attempts);
    if (method->calls != NULL && method->calls->traps != NULL)
        write_inlined_traps(jit, method->calls->traps);
    write_listing(jit, method->name);
    if (method->calls != NULL)
        vlog_jit_write_calls(jit, method, instances);
    g_string_append(out, "</section>\n");
}
