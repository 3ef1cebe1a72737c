#include "analyses/metrics/summary-private.h"
#include "core/table-private.h"

static void
ranked_clear(gpointer ranked)
{
    g_free(((VlogRanked *)ranked)->name);
}

VlogSummary *
vlog_summary_new(VlogSummaryKind kind)
{
    g_return_val_if_fail((guint)kind <= VLOG_SUMMARY_THREAD, NULL);

    VlogSummary *summary = g_new0(VlogSummary, 1);
    summary->kind = kind;
    summary->depth = VLOG_MAX_DEPTH;
    summary->roots = g_ptr_array_new_with_free_func((GDestroyNotify)vlog_scope_free);
    summary->ranking = g_array_new(FALSE, FALSE, sizeof(VlogRanked));
    g_array_set_clear_func(summary->ranking, ranked_clear);
    vlog_name_table_init(&summary->metrics, sizeof(VlogMetric));
    return summary;
}

void
vlog_summary_free(VlogSummary *summary)
{
    if (summary == NULL)
        return;
    g_clear_pointer(&summary->thread_filter, vlog_regex_free);
    g_clear_pointer(&summary->metric_filter, vlog_regex_free);
    g_ptr_array_unref(summary->roots);
    g_array_unref(summary->ranking);
    vlog_name_table_clear(&summary->metrics, NULL);
    g_free(summary->warning);
    g_free(summary);
}

static gboolean
set_filter(VlogRegex **filter, const char *what, const char *pattern, GError **error)
{
    g_clear_pointer(filter, vlog_regex_free);
    *filter = pattern != NULL ? vlog_regex_new(what, pattern, error) : NULL;
    return pattern == NULL || *filter != NULL;
}

gboolean
vlog_summary_set_thread_filter(VlogSummary *summary, const char *pattern, GError **error)
{
    g_return_val_if_fail(summary != NULL, FALSE);
    return set_filter(&summary->thread_filter, "thread filter", pattern, error);
}

gboolean
vlog_summary_set_metric_filter(VlogSummary *summary, const char *pattern, GError **error)
{
    g_return_val_if_fail(summary != NULL, FALSE);
    return set_filter(&summary->metric_filter, "metric filter", pattern, error);
}

void
vlog_summary_set_show_zeros(VlogSummary *summary, gboolean show_zeros)
{
    g_return_if_fail(summary != NULL);
    summary->show_zeros = show_zeros;
}

void
vlog_summary_set_depth(VlogSummary *summary, guint depth)
{
    g_return_if_fail(summary != NULL);
    summary->depth = MIN(depth, VLOG_MAX_DEPTH);
}

void
vlog_summary_set_inclusive(VlogSummary *summary, gboolean inclusive)
{
    g_return_if_fail(summary != NULL);
    summary->inclusive = inclusive;
}

void
vlog_summary_set_top(VlogSummary *summary, guint top)
{
    g_return_if_fail(summary != NULL);
    summary->is_ranking = TRUE;
    summary->top = top;
}

const char *
vlog_summary_get_warning(const VlogSummary *summary)
{
    g_return_val_if_fail(summary != NULL, NULL);
    return summary->warning;
}

const char *
vlog_summary_kind_get_name(VlogSummaryKind kind)
{
    static const char *const names[] = {"name", "partial", "complete", "thread"};

    return names[kind];
}

/* Both kinds of dump are headed "Global". A Partial one is flat, with nothing on its root. */
static VlogSummaryKind
fullest_of(const VlogRoot *root)
{
    if (root->kind != VLOG_ROOT_GLOBAL)
        return root->kind == VLOG_ROOT_SUMS ? VLOG_SUMMARY_NAME : VLOG_SUMMARY_THREAD;
    for (guint i = 0; i < vlog_scope_n_children(root->scope); i++) {
        if (vlog_scope_n_children(root->scope->children->pdata[i]) > 0)
            return VLOG_SUMMARY_COMPLETE;
    }
    return vlog_scope_has_values(root->scope) || vlog_scope_n_children(root->scope) == 0
               ? VLOG_SUMMARY_COMPLETE
               : VLOG_SUMMARY_PARTIAL;
}

VlogSummaryKind
vlog_metrics_get_fullest(const VlogMetrics *metrics)
{
    VlogSummaryKind fullest = VLOG_SUMMARY_THREAD;

    for (guint i = 0; i < metrics->roots->len; i++)
        fullest = MIN(fullest, fullest_of(&g_array_index(metrics->roots, VlogRoot, i)));
    return fullest;
}

static gboolean
check_available(const VlogSummary *summary, const VlogMetrics *metrics, GError **error)
{
    static const char *const losses[] = {
        [VLOG_SUMMARY_NAME] = "holds only totals, as a Name dump does, without scopes or threads",
        [VLOG_SUMMARY_PARTIAL] = "is a Partial dump, which has lost its threads and its nesting",
        [VLOG_SUMMARY_COMPLETE] = "is a Complete dump, in which the threads are already merged",
    };
    VlogSummaryKind fullest = vlog_metrics_get_fullest(metrics);
    const char *loss = losses[MIN(fullest, VLOG_SUMMARY_COMPLETE)];

    if (metrics->has_too_many)
        g_set_error(error, VLOG_ERROR, VLOG_ERROR_UNAVAILABLE,
                    "there are more than %d different metrics", VLOG_MAX_METRICS);
    else if (metrics->ambiguous_metric != NULL)
        g_set_error(error, VLOG_ERROR, VLOG_ERROR_UNAVAILABLE,
                    "the metric %s comes in two different units", metrics->ambiguous_metric);
    else if (summary->kind > fullest)
        g_set_error(error, VLOG_ERROR, VLOG_ERROR_UNAVAILABLE,
                    "cannot make a %s summary: the input %s",
                    vlog_summary_kind_get_name(summary->kind), loss);
    else if (summary->thread_filter != NULL && fullest < VLOG_SUMMARY_THREAD)
        g_set_error(error, VLOG_ERROR, VLOG_ERROR_UNAVAILABLE,
                    "cannot filter by thread: the input %s", loss);
    else
        return TRUE;
    return FALSE;
}

/* The state of one computation. */
typedef struct {
    VlogSummary *summary;
    const VlogMetric **kept; /* the summary's own metric for each of the tree's, or NULL */
    const char *overflowed;
} Adder;

static const VlogMetric *
find_ranking_metric(const VlogSummary *summary, const VlogMetrics *metrics)
{
    if (summary->metric_filter != NULL)
        return vlog_name_table_find(&metrics->metrics, summary->metric_filter->pattern);

    const VlogMetric *time = vlog_name_table_find(&metrics->metrics, "CompilationTime");
    return time != NULL ? time : vlog_name_table_find(&metrics->metrics, "CompilationTime_Accm");
}

static gboolean
choose_metrics(Adder *adder, const VlogMetrics *metrics, GError **error)
{
    const guint max_named = 20;
    VlogSummary *summary = adder->summary;
    const VlogMetric *only = summary->is_ranking ? find_ranking_metric(summary, metrics) : NULL;
    g_autoptr(GPtrArray) sorted =
        vlog_name_table_sort(&metrics->metrics, vlog_name_table_compare_names, NULL);
    g_autoptr(GString) names = g_string_new(NULL);
    guint count = 0;

    for (guint i = 0; i < sorted->len; i++) {
        const VlogMetric *metric = sorted->pdata[i];
        if (only != NULL ? metric != only
                         : summary->metric_filter != NULL &&
                               !vlog_regex_finds(summary->metric_filter, metric->name))
            continue;

        VlogMetric *kept = vlog_name_table_ensure(&summary->metrics, metric->name, NULL);
        kept->unit = metric->unit;
        kept->id = count++;
        adder->kept[metric->id] = kept;
        if (count <= max_named)
            g_string_append_printf(names, "\n  %s", metric->name);
    }

    if (!vlog_regex_check(summary->metric_filter, error))
        return FALSE;
    if (count == 0 && summary->metric_filter != NULL)
        g_set_error(error, VLOG_ERROR, VLOG_ERROR_NO_MATCH, "no metric matches '%s'",
                    summary->metric_filter->pattern);
    else if (count > 1 && summary->is_ranking)
        g_set_error(error, VLOG_ERROR, VLOG_ERROR_AMBIGUOUS,
                    "a ranking is by one metric; choose among these %u:%s%s", count, names->str,
                    count > max_named ? "\n  ..." : "");
    else
        return TRUE;
    return FALSE;
}

static void
add_values(const Adder *adder, VlogScope *into, const VlogScope *from)
{
    for (guint i = 0; i < vlog_scope_n_readings(from); i++) {
        const VlogReading *reading = vlog_scope_reading(from, i);
        if (adder->kept[reading->metric->id] != NULL)
            vlog_scope_add_reading(into, adder->kept[reading->metric->id], reading->value);
    }
}

static VlogScope *
enter_within(VlogScope *scope, const char *name, guint depth)
{
    return scope->depth < depth ? vlog_scope_enter(scope, name) : scope;
}

/* Merges equal paths. What lies below `depth` is added at that depth. */
static void
merge(const Adder *adder, VlogScope *into, const VlogScope *from, guint depth)
{
    add_values(adder, into, from);
    for (guint i = 0; i < vlog_scope_n_children(from); i++) {
        const VlogScope *child = from->children->pdata[i];
        merge(adder, enter_within(into, child->name, depth), child, depth);
    }
}

/* Makes every scope a child of `global`, but leaves another dump's own root as the root. */
static void
flatten(const Adder *adder, VlogScope *global, const VlogScope *from, gboolean is_global)
{
    add_values(adder, is_global ? global : enter_within(global, from->name, adder->summary->depth),
               from);
    for (guint i = 0; i < vlog_scope_n_children(from); i++)
        flatten(adder, global, from->children->pdata[i], FALSE);
}

static VlogScope *
add_root(VlogSummary *summary, const char *name)
{
    VlogScope *root = vlog_scope_new(NULL, name);

    g_ptr_array_add(summary->roots, root);
    return root;
}

static void
add_thread(const Adder *adder, const VlogRoot *thread)
{
    VlogScope *root = add_root(adder->summary, thread->scope->name);

    if (thread->kind != VLOG_ROOT_FILLED_THREAD) {
        merge(adder, root, thread->scope, adder->summary->depth);
        return;
    }
    add_values(adder, root, thread->scope);
    for (guint i = 0; i < vlog_scope_n_children(thread->scope); i++)
        merge(adder, root, thread->scope->children->pdata[i], adder->summary->depth);
}

static void
add_up(const Adder *adder, const VlogMetrics *metrics, VlogSummaryKind kind)
{
    VlogSummary *summary = adder->summary;
    VlogScope *global = kind == VLOG_SUMMARY_THREAD
                            ? NULL
                            : add_root(summary, kind == VLOG_SUMMARY_NAME ? "Summary" : "Global");
    gboolean kept_any = FALSE;

    for (guint i = 0; i < metrics->roots->len; i++) {
        const VlogRoot *root = &g_array_index(metrics->roots, VlogRoot, i);
        if (summary->thread_filter != NULL &&
            !vlog_regex_finds(summary->thread_filter, root->scope->name))
            continue;
        kept_any = TRUE;
        if (global == NULL)
            add_thread(adder, root);
        else if (kind == VLOG_SUMMARY_PARTIAL)
            flatten(adder, global, root->scope, root->kind == VLOG_ROOT_GLOBAL);
        else
            merge(adder, global, root->scope, kind == VLOG_SUMMARY_NAME ? 0 : summary->depth);
    }
    if (summary->thread_filter != NULL && !kept_any)
        summary->warning = g_strdup_printf(
            "Warning: DebugValueThreadFilter=%s eliminated all maps so nothing will be printed",
            summary->thread_filter->pattern);
}

/* Rolls values up if asked, drops what would show nothing, and returns whether anything is left. */
static gboolean
prune(Adder *adder, VlogScope *scope)
{
    guint n_kept = 0;

    for (guint i = 0; i < vlog_scope_n_children(scope); i++) {
        VlogScope *child = g_steal_pointer(&scope->children->pdata[i]);
        if (!prune(adder, child)) {
            g_hash_table_remove(scope->by_name, child->name);
            vlog_scope_free(child);
            continue;
        }
        scope->children->pdata[n_kept++] = child;
        for (guint k = 0; adder->summary->inclusive && k < vlog_scope_n_readings(child); k++)
            vlog_scope_add_reading(scope, vlog_scope_reading(child, k)->metric,
                                   vlog_scope_reading(child, k)->value);
    }
    while (vlog_scope_n_children(scope) > n_kept)
        g_ptr_array_steal_index(scope->children, scope->children->len - 1);

    for (guint i = 0; i < vlog_scope_n_readings(scope); i++) {
        if (!vlog_known(vlog_scope_reading(scope, i)->value))
            adder->overflowed = vlog_scope_reading(scope, i)->metric->name;
    }
    return n_kept > 0 || vlog_scope_has_values(scope) ||
           (adder->summary->show_zeros && adder->summary->metrics.records->len > 0);
}

static void
visit_below(const VlogScope *scope, GString *path, VlogScopeVisitor visit, gpointer data)
{
    gsize length = path->len;

    visit(data, scope, g_string_append(path, scope->name)->str);
    g_string_append_c(path, '.');
    for (guint i = 0; i < vlog_scope_n_children(scope); i++)
        visit_below(scope->children->pdata[i], path, visit, data);
    g_string_truncate(path, length);
}

void
vlog_scope_visit(const VlogScope *scope, VlogScopeVisitor visit, gpointer data)
{
    g_autoptr(GString) path = g_string_new(NULL);

    visit_below(scope, path, visit, data);
}

static void
add_to_ranking(gpointer data, const VlogScope *scope, const char *path)
{
    VlogSummary *summary = data;

    if (vlog_scope_has_values(scope) && (scope->depth > 0 || !summary->ranks_methods)) {
        VlogRanked ranked = {g_strdup(summary->ranks_methods ? scope->name : path),
                             vlog_scope_reading(scope, 0)->value};
        g_array_append_val(summary->ranking, ranked);
    }
}

static int
compare_ranked(gconstpointer a, gconstpointer b)
{
    return VLOG_COMPARE(((const VlogRanked *)b)->value, ((const VlogRanked *)a)->value);
}

static void
rank(VlogSummary *summary)
{
    for (guint i = 0; i < summary->roots->len; i++)
        vlog_scope_visit(summary->roots->pdata[i], add_to_ranking, summary);
    g_array_sort(summary->ranking, compare_ranked);
    g_array_set_size(summary->ranking, vlog_top(summary->ranking->len, summary->top));
}

static void
forget_result(VlogSummary *summary)
{
    g_ptr_array_set_size(summary->roots, 0);
    g_array_set_size(summary->ranking, 0);
    g_clear_pointer(&summary->warning, g_free);
    vlog_name_table_clear(&summary->metrics, NULL);
    vlog_name_table_init(&summary->metrics, sizeof(VlogMetric));
}

gboolean
vlog_summary_compute(VlogSummary *summary, const VlogMetrics *metrics, GError **error)
{
    g_return_val_if_fail(summary != NULL && metrics != NULL, FALSE);
    /* The results of several JVMs in one input are merged only now. */
    vlog_analysis_finish((VlogAnalysis *)metrics);

    g_autofree const VlogMetric **kept =
        g_new0(const VlogMetric *, metrics->metrics.records->len + 1);
    Adder adder = {summary, kept, NULL};
    forget_result(summary);
    if (!check_available(summary, metrics, error) || !choose_metrics(&adder, metrics, error))
        return FALSE;

    gboolean finds_own_scopes = summary->is_ranking && summary->kind == VLOG_SUMMARY_NAME;
    summary->ranks_methods = finds_own_scopes && vlog_scope_n_children(metrics->methods) > 0;
    if (summary->ranks_methods)
        merge(&adder, add_root(summary, "Methods"), metrics->methods, 1);
    else
        add_up(&adder, metrics,
               finds_own_scopes ? MIN(vlog_metrics_get_fullest(metrics), VLOG_SUMMARY_COMPLETE)
                                : summary->kind);

    if (!vlog_regex_check(summary->thread_filter, error)) {
        forget_result(summary);
        return FALSE;
    }
    for (guint i = 0; i < summary->roots->len; i++)
        prune(&adder, summary->roots->pdata[i]);
    if (adder.overflowed != NULL) {
        g_set_error(error, VLOG_ERROR, VLOG_ERROR_UNAVAILABLE, "the sum of %s overflows 64 bits",
                    adder.overflowed);
        forget_result(summary);
        return FALSE;
    }
    if (summary->is_ranking)
        rank(summary);
    return TRUE;
}

GArray *
vlog_summary_list_shown(const VlogSummary *summary, const VlogScope *scope)
{
    const GPtrArray *metrics = summary->metrics.records;
    GArray *shown = g_array_new(FALSE, FALSE, sizeof(VlogReading));

    for (guint i = 0; summary->show_zeros && i < metrics->len; i++) {
        VlogReading reading = {metrics->pdata[i], vlog_scope_get_value(scope, metrics->pdata[i])};
        g_array_append_val(shown, reading);
    }
    for (guint i = 0; !summary->show_zeros && i < vlog_scope_n_readings(scope); i++) {
        if (vlog_scope_reading(scope, i)->value != 0)
            g_array_append_vals(shown, vlog_scope_reading(scope, i), 1);
    }
    return shown;
}
