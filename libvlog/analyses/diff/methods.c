/* Each method's final level, time and size, and what was inlined into it, run by run. */
#include "analyses/diff/diff-private.h"
#include "core/method-state-private.h"
#include "core/signature-private.h"
#include "vms/vm-private.h"

/* A method of the JVM being read. Those that differ only by loader or address share their sums. */
typedef struct {
    VlogMethodState state;
    VlogDiffMethod *sums;
} Method;

static guint
hash_decision(gconstpointer key)
{
    const VlogDecision *decision = key;

    return g_direct_hash(decision->root) * 31 + g_direct_hash(decision->callee);
}

static gboolean
is_same_decision(gconstpointer a, gconstpointer b)
{
    const VlogDecision *first = a, *second = b;

    return first->root == second->root && first->callee == second->callee;
}

void
vlog_diff_init_methods(VlogDiff *diff)
{
    diff->decisions = g_hash_table_new_full(hash_decision, is_same_decision, g_free, NULL);
    diff->methods_in_run = g_ptr_array_new();
    diff->by_id = g_array_new(FALSE, TRUE, sizeof(Method));
}

static void
add_method_side(VlogMethodSide *side, VlogMethodSide more)
{
    if (more.runs == 0)
        return;
    side->levels_differ |=
        more.levels_differ || (side->runs > 0 && !vlog_level_is_same_code(side->level, more.level));
    side->level = more.level;
    side->code_bytes = vlog_sum(side->code_bytes, more.code_bytes);
    side->total_us = vlog_sum(side->total_us, more.total_us);
    side->sized_runs += more.sized_runs;
    side->timed_runs += more.timed_runs;
    side->runs += more.runs;
}

void
vlog_diff_sample_methods(VlogDiff *diff)
{
    for (guint i = 0; i < diff->methods_in_run->len; i++) {
        VlogDiffMethod *method = diff->methods_in_run->pdata[i];

        add_method_side(&method->sides[diff->side],
                        (VlogMethodSide){1, vlog_known(method->total_us),
                                         vlog_known(method->code_bytes), FALSE, method->level,
                                         method->total_us, method->code_bytes});
    }
}

static VlogDiffMethod *
ensure_method(VlogDiff *diff, const char *name)
{
    gboolean is_new;
    VlogDiffMethod *method = vlog_name_table_ensure(&diff->methods, name, &is_new);

    for (int side = 0; is_new && side < VLOG_N_SIDES; side++)
        method->sides[side].total_us = method->sides[side].code_bytes = VLOG_UNKNOWN;
    return method;
}

void
vlog_diff_join_overloads(VlogDiff *diff)
{
    VlogNameTable apart = diff->methods;

    if (!(diff->formats & VLOG_BIT(VLOG_FORMAT_HOTSPOT)) ||
        diff->formats == VLOG_BIT(VLOG_FORMAT_HOTSPOT))
        return;
    vlog_name_table_init(&diff->methods, sizeof(VlogDiffMethod));
    for (guint i = 0; i < apart.records->len; i++) {
        const VlogDiffMethod *from = apart.records->pdata[i];
        g_autofree char *name = g_strndup(from->name, strcspn(from->name, "("));
        VlogDiffMethod *into = ensure_method(diff, name);

        /* Of overloads, the one that was compiled most often stands for all. */
        for (VlogSide side = 0; side < VLOG_N_SIDES; side++) {
            if (from->sides[side].runs > into->sides[side].runs)
                into->sides[side] = from->sides[side];
        }
    }
    vlog_name_table_clear(&apart, NULL);
}

void
vlog_diff_add_to_method(VlogDiff *diff, const VlogEvent *event)
{
    Method *method = vlog_method_record_of(diff->by_id, event);
    gboolean is_new_body = vlog_method_state_add(&method->state, event);
    VlogDiffMethod *sums = method->sums;

    if (sums != NULL && vlog_method_state_get_fate(&method->state) == VLOG_FATE_INTERPRETED &&
        method->state.was_invalidated)
        sums->level = NULL;
    if (!vlog_event_is_attempt(event))
        return;
    if (sums == NULL || event->name_length >= VLOG_NAME_KEY_BYTES)
        sums = method->sums = ensure_method(
            diff, vlog_signature_normalize(diff->name, vlog_event_text(event, VLOG_FIELD_METHOD)));
    if (sums->run != diff->run) {
        sums->run = diff->run;
        sums->level = NULL;
        sums->total_us = sums->code_bytes = VLOG_UNKNOWN;
        g_ptr_array_add(diff->methods_in_run, sums);
    }
    if (event->kind != VLOG_EVENT_COMPILE_END)
        return;
    sums->total_us = vlog_sum(sums->total_us, vlog_event_number(event, VLOG_FIELD_DURATION_US));
    if (is_new_body) {
        sums->level = vlog_diff_intern(diff, vlog_event_text(event, VLOG_FIELD_LEVEL));
        sums->code_bytes = vlog_event_number(event, VLOG_FIELD_CODE_BYTES);
    } else if (sums->level == NULL) {
        sums->level = "(loop or thunk)";
    }
}

/* Both names are interned. */
static VlogDecision *
ensure_decision(VlogDiff *diff, const char *root, const char *callee)
{
    VlogDecision key = {.root = root, .callee = callee};
    VlogDecision *decision = g_hash_table_lookup(diff->decisions, &key);

    if (decision == NULL) {
        decision = g_memdup2(&key, sizeof key);
        g_hash_table_add(diff->decisions, decision);
    }
    return decision;
}

void
vlog_diff_add_decision(VlogDiff *diff, const VlogEvent *event)
{
    const char *root = vlog_diff_intern(
        diff, vlog_signature_normalize(diff->name, vlog_event_text(event, VLOG_FIELD_ROOT)));
    VlogDecision *decision = ensure_decision(
        diff, root,
        vlog_diff_intern(
            diff, vlog_signature_normalize(diff->name, vlog_event_text(event, VLOG_FIELD_METHOD))));

    if (event->kind == VLOG_EVENT_INLINED) {
        decision->inlined_runs[diff->side] += decision->inlined_in != diff->run;
        decision->inlined_in = diff->run;
    } else {
        decision->called_runs[diff->side] += decision->called_in != diff->run;
        decision->called_in = diff->run;
    }
}

void
vlog_diff_merge_methods(VlogDiff *diff, const VlogDiff *later, VlogSide side)
{
    GHashTableIter decisions;

    for (guint i = 0; i < later->methods.records->len; i++) {
        const VlogDiffMethod *method = later->methods.records->pdata[i];
        VlogMethodSide more = method->sides[side];

        more.level = vlog_diff_intern(diff, more.level);
        add_method_side(&ensure_method(diff, method->name)->sides[side], more);
    }
    g_hash_table_iter_init(&decisions, later->decisions);
    for (VlogDecision *from; g_hash_table_iter_next(&decisions, (gpointer *)&from, NULL);) {
        VlogDecision *into = ensure_decision(diff, vlog_diff_intern(diff, from->root),
                                             vlog_diff_intern(diff, from->callee));

        into->inlined_runs[side] += from->inlined_runs[side];
        into->called_runs[side] += from->called_runs[side];
    }
}
