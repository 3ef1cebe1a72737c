#include "analyses/methods/history-private.h"

#include "core/name-table-private.h"
#include "core/text-private.h"

static const VlogAnalysisClass class;

VlogHistory *
vlog_history_new(VlogSelection selection, const char *method, VlogMatch match, GError **error)
{
    g_return_val_if_fail((guint)selection <= VLOG_SELECT_DEOPTIMIZED, NULL);

    g_autoptr(VlogHistory) history = g_new0(VlogHistory, 1);
    history->base.class = &class;
    history->vm = &vlog_unknown_vm;
    history->selection = selection;
    history->merged = g_ptr_array_new_with_free_func((GDestroyNotify)vlog_history_free);
    history->words = g_string_chunk_new(VLOG_KIB);
    history->methods = g_ptr_array_new_with_free_func(vlog_method_free);
    history->by_id = g_ptr_array_new_with_free_func(vlog_method_free);
    history->by_name = g_hash_table_new_full(vlog_hash_name, g_str_equal, g_free, NULL);
    history->refused = g_byte_array_new();
    history->unlogged =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)vlog_event_free);
    if (!vlog_matcher_init(&history->matcher, method, match, error))
        return NULL;
    return g_steal_pointer(&history);
}

void
vlog_history_free(VlogHistory *history)
{
    if (history == NULL)
        return;
    vlog_matcher_clear(&history->matcher);
    vlog_analysis_clear(&history->base);
    g_ptr_array_unref(history->merged);
    g_byte_array_unref(history->refused);
    g_hash_table_unref(history->unlogged);
    g_hash_table_unref(history->by_name);
    g_ptr_array_unref(history->by_id);
    g_ptr_array_unref(history->methods);
    g_string_chunk_free(history->words);
    g_free(history);
}

void
vlog_history_set_address(VlogHistory *history, guint64 address)
{
    g_return_if_fail(history != NULL);
    history->has_address = TRUE;
    history->address = address;
}

static gboolean
has_attempt_in_flight(const VlogMethod *method)
{
    for (guint i = 0; i < method->n_attempts; i++) {
        if (method->attempts[i].state == VLOG_ATTEMPT_IN_FLIGHT)
            return TRUE;
    }
    return FALSE;
}

static gboolean
is_selected(const VlogHistory *history, const VlogMethod *method)
{
    VlogFate fate = vlog_method_state_get_fate(&method->state);

    if (history->has_address && method != history->holder)
        return FALSE;
    switch (history->selection) {
    case VLOG_SELECT_INTERPRETED:
        return fate == VLOG_FATE_INTERPRETED || fate == VLOG_FATE_EXCLUDED;
    case VLOG_SELECT_RECOMPILED:
        return method->state.recompilations > 0;
    case VLOG_SELECT_PROFILING:
        return fate == VLOG_FATE_STILL_PROFILING;
    case VLOG_SELECT_LOADS_RECOMPILED:
        return method->state.load_was_replaced;
    case VLOG_SELECT_LOADS_KEPT:
        return method->state.holds_load;
    case VLOG_SELECT_IN_FLIGHT:
        return has_attempt_in_flight(method);
    case VLOG_SELECT_DEOPTIMIZED:
        return method->state.deoptimizations > 0 || method->state.traps > 0;
    default:
        return TRUE;
    }
}

static void
drop_worse_fits(VlogHistory *history)
{
    if (history->methods->len > 0 &&
        ((VlogMethod *)history->methods->pdata[0])->fit < history->best_fit)
        g_ptr_array_set_size(history->methods, 0);
}

/* Returns NULL for a method that was not asked for. */
static VlogMethod *
find_method(VlogHistory *history, const VlogEvent *event)
{
    guint id = (guint)vlog_event_number(event, VLOG_FIELD_METHOD_ID);
    guint8 *is_refused = vlog_byte_for_method(history->refused, event);
    const char *name = vlog_event_text(event, VLOG_FIELD_METHOD);
    gboolean is_cut = vlog_event_is(event, VLOG_FLAG_NAME_CUT);
    VlogMethod *method = id < history->by_id->len ? history->by_id->pdata[id] : NULL;

    if (*is_refused)
        return NULL;
    if (method != NULL && (!method->is_cut || event->name_length <= strlen(method->name)))
        return method;

    VlogFit fit = vlog_matcher_fit(&history->matcher, name, is_cut);
    if (fit == VLOG_FIT_NONE && (method == NULL || !is_cut)) {
        /* A later line may hold more of a cut name. */
        *is_refused = !is_cut;
        if (method != NULL)
            method->fit = VLOG_FIT_NONE;
        return NULL;
    }
    if (method == NULL) {
        method = vlog_method_new(event, history->words);
        g_ptr_array_set_size(history->by_id, (int)MAX(history->by_id->len, id + 1));
        history->by_id->pdata[id] = method;
    }
    g_free(method->name);
    method->name = g_strdup(name);
    method->is_cut = is_cut;
    method->fit = fit;
    if (history->matcher.text != NULL && history->selection == VLOG_SELECT_ALL)
        g_hash_table_insert(history->by_name, g_strdup(name), method);
    history->best_fit = MAX(history->best_fit, fit);
    return method;
}

static gboolean
range_holds(const VlogEvent *event, VlogField start, VlogField end, guint64 address)
{
    return vlog_event_has(event, start) && vlog_event_has(event, end) &&
           (guint64)vlog_event_number(event, start) <= address &&
           address < (guint64)vlog_event_number(event, end);
}

static void
look_for_address(VlogHistory *history, VlogMethod *method, const VlogEvent *attempt)
{
    if (range_holds(attempt, VLOG_FIELD_CODE_START, VLOG_FIELD_CODE_END, history->address) ||
        range_holds(attempt, VLOG_FIELD_COLD_START, VLOG_FIELD_COLD_END, history->address)) {
        history->holder = method;
        method->address_line = vlog_event_number(attempt, VLOG_FIELD_LINE);
    }
}

/* Where no body is ever invalidated, a method that has one is never interpreted again. */
static void
forget_method(VlogHistory *history, const VlogEvent *event)
{
    *vlog_byte_for_method(history->refused, event) = TRUE;
    g_clear_pointer(&history->by_id->pdata[vlog_event_number(event, VLOG_FIELD_METHOD_ID)],
                    vlog_method_free);
}

/* A method that is too large to be tried shows only as a callee, and a crash report may have no
 * start line for the compile that crashed. */
static void
note_unlogged(VlogHistory *history, const VlogEvent *event)
{
    const char *name = vlog_event_text(event, VLOG_FIELD_METHOD);
    const VlogVm *vm = vlog_vm_of(event->source);
    gboolean is_huge = history->selection == VLOG_SELECT_INTERPRETED && vlog_vm_is_huge(vm, event);
    gboolean has_crashed = event->kind == VLOG_EVENT_CRASH &&
                           vlog_event_is_named(event, "compiler") && !history->has_seen_start;

    if (name == NULL || !(is_huge || has_crashed))
        return;
    if (vlog_event_is_attempt(event))
        g_hash_table_insert(history->unlogged, g_strdup(name), NULL);
    else if ((has_crashed || vlog_vm_is_hot_refusal(vm, event)) &&
             !g_hash_table_contains(history->unlogged, name))
        g_hash_table_insert(history->unlogged, g_strdup(name), vlog_event_copy(event));
}

static int
earliest_first(gconstpointer a, gconstpointer b)
{
    return a == NULL || b == NULL ? (a != NULL) - (b != NULL)
                                  : VLOG_COMPARE(vlog_event_number(a, VLOG_FIELD_LINE),
                                                 vlog_event_number(b, VLOG_FIELD_LINE));
}

static void
add_unlogged(VlogHistory *history)
{
    g_autoptr(GList) events =
        g_list_sort(g_hash_table_get_values(history->unlogged), earliest_first);

    for (const GList *link = events; link != NULL; link = link->next) {
        VlogEvent *event = link->data;

        if (event == NULL)
            continue;
        event->kind =
            event->kind == VLOG_EVENT_CRASH ? VLOG_EVENT_COMPILE_START : VLOG_EVENT_INTERPRETED;
        vlog_event_set_number(event, VLOG_FIELD_METHOD_ID,
                              MAX(history->by_id->len, history->refused->len));
        if (event->kind == VLOG_EVENT_INTERPRETED) {
            vlog_event_set_text(event, VLOG_FIELD_FAILURE, "too large to be compiled");
            vlog_event_unset(event, VLOG_FIELD_REASON);
            vlog_event_unset(event, VLOG_FIELD_LEVEL);
        } else if (!vlog_event_has(event, VLOG_FIELD_LEVEL)) {
            vlog_event_set_text(event, VLOG_FIELD_LEVEL, "");
        }

        VlogMethod *method = find_method(history, event);
        if (method != NULL)
            vlog_method_add(method, event, history->words);
    }
    g_hash_table_remove_all(history->unlogged);
}

static void
end_run(gpointer self)
{
    VlogHistory *history = self;

    add_unlogged(history);
    drop_worse_fits(history);

    for (guint id = 0; id < history->by_id->len; id++) {
        VlogMethod *method = history->by_id->pdata[id];
        if (method != NULL && method->fit == history->best_fit && is_selected(history, method)) {
            method->run_end_us = history->base.latest_us;
            method->shows = vlog_source_get_shows(history->base.source, method->run);
            g_ptr_array_add(history->methods, g_steal_pointer(&history->by_id->pdata[id]));
        }
    }
    g_ptr_array_set_size(history->by_id, 0);
    g_byte_array_set_size(history->refused, 0);
    g_hash_table_remove_all(history->by_name);
    history->holder = NULL;
}

static void
add(gpointer self, const VlogEvent *event)
{
    VlogHistory *history = self;

    history->has_seen_crash |= event->kind == VLOG_EVENT_CRASH;
    note_unlogged(history, event);
    if (!vlog_event_has(event, VLOG_FIELD_METHOD_ID))
        return;

    history->has_seen_start |= event->kind == VLOG_EVENT_COMPILE_START;
    history->has_seen_attempt |= vlog_event_is_attempt(event);
    VlogMethod *method = find_method(history, event);
    const char *place = vlog_event_text(event, VLOG_FIELD_TRAP_METHOD);
    VlogMethod *inlined = place != NULL ? g_hash_table_lookup(history->by_name, place) : NULL;

    /* A trap in an inlined copy is listed for the inlined method too. */
    if (inlined != NULL && inlined != method) {
        vlog_deoptimizations_add(&inlined->deoptimizations, event, TRUE, history->words);
        inlined->traps_inlined++;
    }
    if (method == NULL)
        return;

    vlog_method_add(method, event, history->words);
    if (history->has_address && vlog_event_is_attempt(event))
        look_for_address(history, method, event);
    if (history->selection == VLOG_SELECT_INTERPRETED && method->state.has_body &&
        !history->has_address && !method->vm->deoptimizes)
        forget_method(history, event);
}

static int
most_deoptimized_first(gconstpointer a, gconstpointer b)
{
    const VlogMethod *x = VLOG_RECORD(VlogMethod, a), *y = VLOG_RECORD(VlogMethod, b);
    int order = VLOG_COMPARE(y->state.deoptimizations, x->state.deoptimizations);

    return order != 0 ? order : VLOG_COMPARE(y->state.traps, x->state.traps);
}

static void
rank(VlogHistory *history)
{
    if (history->selection == VLOG_SELECT_DEOPTIMIZED)
        g_ptr_array_sort(history->methods, most_deoptimized_first);
}

static gpointer
new_like(gpointer self)
{
    const VlogHistory *history = self;
    VlogHistory *like =
        vlog_history_new(history->selection, history->matcher.text, history->matcher.match, NULL);

    like->has_address = history->has_address;
    like->address = history->address;
    return like;
}

static void
merge(gpointer self, gpointer data)
{
    VlogHistory *history = self, *later = data;

    history->best_fit = later->best_fit = MAX(history->best_fit, later->best_fit);
    drop_worse_fits(history);
    drop_worse_fits(later);
    for (guint i = 0; i < later->methods->len; i++)
        g_ptr_array_add(history->methods, g_steal_pointer(&later->methods->pdata[i]));
    history->has_seen_start |= later->has_seen_start;
    history->has_seen_crash |= later->has_seen_crash;
    history->has_seen_attempt |= later->has_seen_attempt;
    history->vm = later->vm;
    rank(history);
    vlog_matcher_merge(&history->matcher, &later->matcher);
    g_ptr_array_add(history->merged, later);
}

static void
end_log(gpointer self, VlogSource *source)
{
    ((VlogHistory *)self)->vm = vlog_vm_of(source);
    rank(self);
}

/* Messages tell how long the run went on. */
static VlogWants
want(gpointer self)
{
    gboolean seeks_huge = ((VlogHistory *)self)->selection == VLOG_SELECT_INTERPRETED;

    return (VlogWants){VLOG_CONTENT_JIT,
                       (VLOG_ALL_BUT_INLINING & ~VLOG_BIT(VLOG_EVENT_UNRECOGNIZED)) |
                           (seeks_huge ? VLOG_BIT(VLOG_EVENT_INLINE_BLOCK) : 0),
                       seeks_huge ? VLOG_WANTS_REFUSALS : 0, NULL};
}

static const VlogAnalysisClass class = {
    .want = want,
    .free = (GDestroyNotify)vlog_history_free,
    .add = add,
    .end_run = end_run,
    .end_log = end_log,
    .new_like = new_like,
    .merge = merge,
};

void
vlog_history_add(VlogHistory *history, const VlogEvent *event)
{
    g_return_if_fail(history != NULL && event != NULL);
    vlog_analysis_add(&history->base, &event, 1);
}

gboolean
vlog_history_check(VlogHistory *history, GError **error)
{
    static const char *const nothing[] = {
        [VLOG_SELECT_ALL] = "was compiled, or tried",
        [VLOG_SELECT_INTERPRETED] = "was left interpreted",
        [VLOG_SELECT_RECOMPILED] = "was recompiled",
        [VLOG_SELECT_PROFILING] = "was left in a profiling body",
        [VLOG_SELECT_LOADS_RECOMPILED] = "was loaded from the AOT cache and then recompiled",
        [VLOG_SELECT_LOADS_KEPT] = "was loaded from the AOT cache and never recompiled",
        [VLOG_SELECT_IN_FLIGHT] = "was being compiled when the log ended",
        [VLOG_SELECT_DEOPTIMIZED] = "is logged as deoptimized",
    };
    g_return_val_if_fail(history != NULL, FALSE);
    vlog_analysis_finish(&history->base);
    if (!vlog_regex_check(history->matcher.regex, error))
        return FALSE;
    if (history->methods->len > 0)
        return TRUE;

    gboolean needs_starts = history->selection == VLOG_SELECT_IN_FLIGHT;
    if (needs_starts && history->has_seen_crash && !history->has_seen_start)
        g_set_error(error, VLOG_ERROR, VLOG_ERROR_NO_MATCH,
                    "the crash report lists no compile under way; vlog-doctor says where the JVM "
                    "crashed");
    else if (!history->has_seen_start && (needs_starts || !history->has_seen_attempt))
        g_set_error(error, VLOG_ERROR, VLOG_ERROR_NO_MATCH,
                    "there are no %s lines; run the JVM with '%s'",
                    needs_starts ? "compile start" : "compile", history->vm->times_option);
    else if (history->has_address)
        g_set_error(error, VLOG_ERROR, VLOG_ERROR_NO_MATCH,
                    "no compiled body holds the address 0x%" G_GINT64_MODIFIER "x",
                    history->address);
    else if (history->matcher.text != NULL)
        g_set_error(error, VLOG_ERROR, VLOG_ERROR_NO_MATCH, "no method that matches '%s' %s",
                    history->matcher.text, nothing[history->selection]);
    else
        g_set_error(error, VLOG_ERROR, VLOG_ERROR_NO_MATCH, "no method %s",
                    nothing[history->selection]);
    return FALSE;
}
