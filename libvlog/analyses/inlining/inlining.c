#include "analyses/inlining/inlining-private.h"

#include "core/signature-private.h"
#include "core/text-private.h"

#define MAX_CANDIDATES_SHOWN 30

static const VlogAnalysisClass class;

/* The first whole match displaces the partial ones. */
static void
raise_fit(VlogInlining *inlining, VlogFit fit)
{
    if (fit > inlining->best_fit) {
        inlining->best_fit = fit;
        g_array_set_size(inlining->sites, 0);
        g_ptr_array_set_size(inlining->trees, 0);
    }
}

/* Whether to keep what has this name. */
static gboolean
accepts(VlogInlining *inlining, const char *name, gboolean is_cut)
{
    VlogFit fit = vlog_matcher_fit(&inlining->matcher, name, is_cut);

    raise_fit(inlining, fit);
    return fit != VLOG_FIT_NONE && fit == inlining->best_fit;
}

static void
take_sites(gpointer object, VlogInlineTree *tree)
{
    VlogInlining *inlining = object;
    gboolean mend_names = inlining->matcher.match != VLOG_MATCH_EXACT;
    gboolean is_resolved = FALSE;

    for (guint i = 0; i < tree->calls->len; i++) {
        VlogCall *call = vlog_inline_tree_call(tree, i);
        gboolean name_may_change = call->is_cut && mend_names;

        /* Resolving is the costly part, and most bodies don't hold the method. */
        if (!name_may_change && !accepts(inlining, call->callee, call->is_cut))
            continue;
        if (!is_resolved)
            vlog_inline_tree_resolve(tree, mend_names);
        is_resolved = TRUE;
        if (!name_may_change || accepts(inlining, call->callee, call->is_cut))
            g_array_append_vals(inlining->sites,
                                (VlogCall[]){vlog_inline_tree_detach(tree, call, inlining->names)},
                                1);
    }
}

static void
take_tree(gpointer object, VlogInlineTree *tree)
{
    VlogInlining *inlining = object;

    if (tree->method != NULL && accepts(inlining, tree->method, tree->is_cut)) {
        vlog_inline_tree_resolve(tree, TRUE);
        g_ptr_array_add(inlining->trees, vlog_inline_tree_copy(tree, inlining->names));
    }
}

static void
count_callee(VlogInlining *inlining, VlogCallee more)
{
    gboolean is_new;
    VlogCallee *callee = vlog_name_table_ensure(&inlining->callees, more.name, &is_new);

    callee->inlined += more.inlined;
    callee->called += more.called;
    callee->cold_called += more.cold_called;
    callee->bytecode_bytes =
        vlog_max(is_new ? VLOG_UNKNOWN : callee->bytecode_bytes, more.bytecode_bytes);
}

/* The totals count each line once, by its last verdict. */
static void
count_verdict(VlogInlining *inlining, const VlogVm *vm, const char *level, const VlogCall *call)
{
    if (call->has_next_callee)
        return;
    inlining->n_inlined += call->kind == VLOG_EVENT_INLINED;
    inlining->n_called += call->kind == VLOG_EVENT_CALLED;
    if (call->kind == VLOG_EVENT_CALLED && call->reason != NULL)
        vlog_inlining_count_refusals(inlining, vlog_vm_find_compiler(vm, level, call->reason),
                                     call->reason, 1);
}

static void
take_counts(gpointer object, VlogInlineTree *tree)
{
    VlogInlining *inlining = object;
    const VlogVm *vm = vlog_vm_of(inlining->base.source);

    for (guint i = 0; i < tree->calls->len; i++) {
        const VlogCall *call = vlog_inline_tree_call(tree, i);
        if (vlog_matcher_fit(&inlining->matcher, call->callee, call->is_cut) == VLOG_FIT_NONE)
            continue;
        count_verdict(inlining, vm, tree->level, call);
        if (!vlog_vm_is_overruled(vm, tree->level, call->reason))
            count_callee(inlining,
                         (VlogCallee){call->callee, call->kind == VLOG_EVENT_INLINED,
                                      call->kind == VLOG_EVENT_CALLED,
                                      call->kind == VLOG_EVENT_COLD_CALLED, call->bytecode_bytes});
    }
    vlog_inline_tree_count(tree);
    if (tree->method != NULL && tree->inlined > 0 && !vlog_vm_is_overruled(vm, tree->level, NULL)) {
        g_array_set_size(tree->calls, 0);
        g_ptr_array_add(inlining->trees, vlog_inline_tree_copy(tree, inlining->names));
    }
}

VlogInlining *
vlog_inlining_new(VlogInlineView view, const char *method, VlogMatch match, GError **error)
{
    static const VlogTreeSink sinks[] = {take_sites, take_tree, take_counts, take_counts};
    g_return_val_if_fail((guint)view < G_N_ELEMENTS(sinks), NULL);

    g_autoptr(VlogInlining) inlining = g_new0(VlogInlining, 1);
    inlining->base.class = &class;
    inlining->vm = &vlog_unknown_vm;
    inlining->view = view;
    inlining->merged = g_ptr_array_new_with_free_func((GDestroyNotify)vlog_inlining_free);
    inlining->names = g_string_chunk_new(VLOG_KIB * 16);
    inlining->scratch = g_string_new(NULL);
    inlining->sites = g_array_new(FALSE, FALSE, sizeof(VlogCall));
    inlining->trees = g_ptr_array_new_with_free_func((GDestroyNotify)vlog_inline_tree_free);
    vlog_name_table_init(&inlining->callees, sizeof(VlogCallee));
    vlog_name_table_init(&inlining->refusals, sizeof(VlogRefusal));
    vlog_tree_builder_init(&inlining->builder, sinks[view], inlining);
    if (!vlog_matcher_init(&inlining->matcher, method, match, error))
        return NULL;
    return g_steal_pointer(&inlining);
}

void
vlog_inlining_free(VlogInlining *inlining)
{
    if (inlining == NULL)
        return;
    vlog_matcher_clear(&inlining->matcher);
    vlog_tree_builder_clear(&inlining->builder);
    vlog_name_table_clear(&inlining->callees, NULL);
    vlog_name_table_clear(&inlining->refusals, NULL);
    g_ptr_array_unref(inlining->trees);
    g_array_unref(inlining->sites);
    g_string_free(inlining->scratch, TRUE);
    g_string_chunk_free(inlining->names);
    g_ptr_array_unref(inlining->merged);
    vlog_analysis_clear(&inlining->base);
    g_free(inlining);
}

void
vlog_inlining_add(VlogInlining *inlining, const VlogEvent *event)
{
    g_return_if_fail(inlining != NULL && event != NULL);
    vlog_analysis_add(&inlining->base, &event, 1);
}

static int
compare_sites(gconstpointer a, gconstpointer b)
{
    return VLOG_COMPARE(((const VlogCall *)a)->line, ((const VlogCall *)b)->line);
}

static int
compare_trees(gconstpointer a, gconstpointer b)
{
    return VLOG_COMPARE(VLOG_RECORD(VlogInlineTree, a)->line, VLOG_RECORD(VlogInlineTree, b)->line);
}

static void
add(gpointer self, const VlogEvent *event)
{
    vlog_tree_builder_add(&((VlogInlining *)self)->builder, event);
}

static void
end_run(gpointer self)
{
    vlog_tree_builder_flush(&((VlogInlining *)self)->builder);
}

static void
sort_by_line(VlogInlining *inlining)
{
    g_array_sort(inlining->sites, compare_sites);
    g_ptr_array_sort(inlining->trees, compare_trees);
}

static void
locate(VlogInlining *inlining, VlogCall *call, const char *caller)
{
    if (call->place.file != NULL)
        return;
    call->place = vlog_class_path_find_place(inlining->base.class_path, caller, call->bci);
    call->place.file = vlog_keep_text(inlining->names, call->place.file);
}

/* Only the whole log tells whether the classes are its own. */
static void
locate_calls(VlogInlining *inlining)
{
    for (guint i = 0; i < inlining->sites->len; i++) {
        VlogCall *site = &g_array_index(inlining->sites, VlogCall, i);

        locate(inlining, site, site->caller);
    }
    for (guint i = 0; i < inlining->trees->len && inlining->view == VLOG_INLINE_TREES; i++) {
        const VlogInlineTree *tree = inlining->trees->pdata[i];

        for (guint k = 0; k < tree->calls->len; k++)
            locate(inlining, vlog_inline_tree_call(tree, k),
                   vlog_inline_tree_get_caller(tree, vlog_inline_tree_call(tree, k)));
    }
}

static void
end_log(gpointer self, VlogSource *source)
{
    VlogInlining *inlining = self;

    inlining->vm = vlog_vm_of(source);
    sort_by_line(inlining);
    locate_calls(inlining);
}

static gpointer
new_like(gpointer self)
{
    const VlogInlining *inlining = self;

    return vlog_inlining_new(inlining->view, inlining->matcher.text, inlining->matcher.match, NULL);
}

static void
merge(gpointer self, gpointer data)
{
    VlogInlining *inlining = self, *later = data;

    raise_fit(inlining, later->best_fit);
    raise_fit(later, inlining->best_fit);
    g_array_append_vals(inlining->sites, later->sites->data, later->sites->len);
    g_array_set_size(later->sites, 0);
    g_ptr_array_extend_and_steal(inlining->trees, g_ptr_array_ref(later->trees));
    for (guint i = 0; i < later->callees.records->len; i++)
        count_callee(inlining, *(const VlogCallee *)later->callees.records->pdata[i]);
    for (guint i = 0; i < later->refusals.records->len; i++) {
        const VlogRefusal *refusal = later->refusals.records->pdata[i];

        vlog_inlining_count_refusals(inlining, refusal->compiler, refusal->reason, refusal->count);
    }
    inlining->n_inlined += later->n_inlined;
    inlining->n_called += later->n_called;
    inlining->builder.has_rootless_reasons |= later->builder.has_rootless_reasons;
    inlining->builder.has_seen_any |= later->builder.has_seen_any;
    if (later->base.source != NULL || later->merged->len > 0)
        inlining->vm = later->vm;
    vlog_matcher_merge(&inlining->matcher, &later->matcher);
    g_ptr_array_add(inlining->merged, later);
    sort_by_line(inlining);
}

static VlogWants
want(gpointer self)
{
    const VlogInlining *inlining = self;

    return (VlogWants){
        VLOG_CONTENT_JIT, VLOG_INLINING_KINDS | VLOG_ATTEMPT_KINDS, 0,
        inlining->view < VLOG_INLINE_RANKINGS ? vlog_matcher_get_filter(&inlining->matcher) : NULL};
}

static const VlogAnalysisClass class = {
    .want = want,
    .free = (GDestroyNotify)vlog_inlining_free,
    .add = add,
    .end_run = end_run,
    .end_log = end_log,
    .new_like = new_like,
    .merge = merge,
};

/* One method can be cut at several lengths, so names that begin alike count once. */
static void
add_candidate(VlogNameTable *candidates, GHashTable *stems, const char *name)
{
    if (g_hash_table_add(stems, g_strndup(name, VLOG_NAME_KEY_BYTES)))
        vlog_name_table_ensure(candidates, name, NULL);
}

static gboolean
check_unambiguous(VlogInlining *inlining, GError **error)
{
    g_autoptr(GHashTable) stems = g_hash_table_new_full(vlog_hash_name, g_str_equal, g_free, NULL);
    VlogNameTable candidates;

    vlog_name_table_init(&candidates, sizeof(const char *));
    for (guint i = 0; i < inlining->sites->len; i++)
        add_candidate(&candidates, stems, g_array_index(inlining->sites, VlogCall, i).callee);
    for (guint i = 0; i < inlining->trees->len; i++)
        add_candidate(&candidates, stems,
                      ((const VlogInlineTree *)inlining->trees->pdata[i])->method);

    g_autoptr(GPtrArray) sorted =
        vlog_name_table_sort(&candidates, vlog_name_table_compare_names, NULL);
    if (sorted->len > 1) {
        g_autoptr(GString) list = g_string_new(NULL);
        for (guint i = 0; i < MIN(sorted->len, MAX_CANDIDATES_SHOWN); i++)
            g_string_append_printf(list, "\n  %s", *(const char **)sorted->pdata[i]);
        if (sorted->len > MAX_CANDIDATES_SHOWN)
            g_string_append_printf(list, "\n  and %u more", sorted->len - MAX_CANDIDATES_SHOWN);
        g_set_error(error, VLOG_ERROR, VLOG_ERROR_AMBIGUOUS,
                    "'%s' is ambiguous; give more of one of these %u candidates, or a regex:%s",
                    inlining->matcher.text, sorted->len, list->str);
    }
    vlog_name_table_clear(&candidates, NULL);
    return sorted->len <= 1;
}

gboolean
vlog_inlining_check(VlogInlining *inlining, GError **error)
{
    g_return_val_if_fail(inlining != NULL, FALSE);
    vlog_analysis_finish(&inlining->base);

    if (!vlog_regex_check(inlining->matcher.regex, error))
        return FALSE;
    if (!inlining->builder.has_seen_any) {
        g_set_error(error, VLOG_ERROR, VLOG_ERROR_NO_MATCH,
                    "there are no %s; run the JVM with '%s'", inlining->vm->inlining_lines,
                    inlining->vm->inlining_option);
        return FALSE;
    }
    if (inlining->view == VLOG_INLINE_REASONS && !inlining->vm->explains_calls) {
        g_set_error(error, VLOG_ERROR, VLOG_ERROR_NO_MATCH, "%s does not log why a call remains",
                    inlining->vm->title);
        return FALSE;
    }
    if (inlining->view >= VLOG_INLINE_RANKINGS || inlining->matcher.text == NULL)
        return TRUE;
    if (inlining->view == VLOG_INLINE_TREES && inlining->builder.has_rootless_reasons &&
        inlining->trees->len == 0) {
        g_set_error(error, VLOG_ERROR, VLOG_ERROR_NO_MATCH,
                    "this log does not say which compile an inlining line belongs to; run the JVM "
                    "with '%s'",
                    inlining->vm->inlining_option);
        return FALSE;
    }
    if (inlining->best_fit == VLOG_FIT_NONE) {
        g_set_error(error, VLOG_ERROR, VLOG_ERROR_NO_MATCH, "no %s matches '%s'",
                    inlining->view == VLOG_INLINE_TREES ? "compiled body"
                                                        : "inlined or called method",
                    inlining->matcher.text);
        return FALSE;
    }
    return inlining->best_fit == VLOG_FIT_WHOLE || check_unambiguous(inlining, error);
}
