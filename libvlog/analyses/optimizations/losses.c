/* Finds what one run optimized and another did not.
 *
 * Identical runs differ in the order of their compiles, and so in what is inlined where. Only
 * differences that this cannot explain are losses. */
#include "analyses/optimizations/final-code-private.h"

/* C2 inlines for a receiver with 90% of the calls. Near that, or with a third receiver that is
 * rare, the moment of the compile decides. */
#define SURELY_NO_MAJORITY 0.8
#define SURELY_A_THIRD 0.05

typedef struct {
    const VlogFinalCode *from;
    const VlogFinalCode *to;
    gboolean settings_differ;
    gboolean has_many_runs;
    gboolean code_differs;
    GArray *losses;
} Pair;

static const VlogCodeMethod *
find_in(const VlogFinalCode *code, const VlogCodeMethod *method)
{
    return vlog_name_table_find(&code->methods, method->name);
}

static gboolean
is_resized(const VlogCodeMethod *method, const VlogCodeMethod *other)
{
    return other != NULL && vlog_known(method->bytecode_bytes) &&
           vlog_known(other->bytecode_bytes) && method->bytecode_bytes != other->bytecode_bytes;
}

static gboolean
has_resized(const VlogFinalBody *body, const VlogFinalCode *other_side)
{
    g_autoptr(GList) methods = g_hash_table_get_keys(body->methods);

    for (const GList *link = methods; link != NULL; link = link->next) {
        const VlogCodeMethod *method = link->data;

        if (method->is_own && is_resized(method, find_in(other_side, method)))
            return TRUE;
    }
    return FALSE;
}

static gboolean
inlines_the_same(const VlogFinalBody *after, const VlogFinalBody *before, const Pair *pair)
{
    g_autoptr(GList) methods = g_hash_table_get_keys(before->methods);

    for (const GList *link = methods; link != NULL; link = link->next) {
        if (!g_hash_table_contains(after->methods, find_in(pair->to, link->data)))
            return FALSE;
    }
    return g_hash_table_size(before->methods) == g_hash_table_size(after->methods);
}

/* Whether the compiler had as good a chance afterwards, or lost it to an edit or an option. */
static gboolean
had_its_chance(const Pair *pair, const GPtrArray *before, const GPtrArray *after)
{
    for (guint i = 0; i < before->len && after != NULL; i++) {
        const VlogFinalBody *old = before->pdata[i];

        for (guint k = 0; k < after->len; k++) {
            const VlogFinalBody *new = after->pdata[k];

            if (g_hash_table_contains(new->methods, find_in(pair->to, old->root)) &&
                vlog_level_heat(pair->to->vm, new->level) >=
                    vlog_level_heat(pair->from->vm, old->level) &&
                (pair->settings_differ || has_resized(old, pair->to) ||
                 has_resized(new, pair->from) || inlines_the_same(new, old, pair)))
                return TRUE;
        }
    }
    return FALSE;
}

static gboolean
is_call_lost(const Pair *pair, const VlogCodeSite *before, const VlogCodeSite *after)
{
    const VlogCodeFact *now = &after->kept;
    const VlogCodeMethod *callee = before->optimized.callee;
    gboolean has_grown = is_resized(callee, now->callee) &&
                         g_str_equal(callee->name, now->callee->name) &&
                         now->callee->bytecode_bytes > callee->bytecode_bytes;

    /* A third receiver would have had such code thrown away, unless the profile is a lopsided one
     * that was still changing. */
    gboolean had_no_third =
        before->optimized.receivers != NULL && !before->optimized.stays_virtual &&
        (before->optimized.top_share < SURELY_NO_MAJORITY || before->optimized.top_share >= 1);

    if (g_strcmp0(now->reason, "inlining too deep") == 0)
        return before->kept.holder == NULL && (pair->code_differs || pair->settings_differ);
    if (before->kept.holder != NULL || after->optimized.holder != NULL)
        return FALSE;
    if (now->reason == NULL)
        return !pair->to->vm->explains_calls && (has_grown || pair->has_many_runs) &&
               had_its_chance(pair, before->optimized_in, after->kept_in);
    if (g_str_equal(now->reason, "virtual call"))
        return now->receivers != NULL && now->top_share < SURELY_NO_MAJORITY &&
               now->other_share >= SURELY_A_THIRD && now->other_share < 1 &&
               (pair->code_differs || pair->settings_differ || pair->has_many_runs || had_no_third);
    if (g_str_equal(now->reason, "hot method too big"))
        return has_grown || pair->settings_differ || pair->code_differs;
    return has_grown && strstr(now->reason, "big") != NULL && !after->reasons_differ &&
           now->callee->bytecode_bytes > pair->to->vm->hot_inline_bytes;
}

/* An object can be made in one method, and escape through an edit in its caller. */
static const VlogCodeMethod *
find_edited(const Pair *pair, const VlogCodeSite *site)
{
    const VlogCodeMethod *edited = NULL, *holder = site->any->holder;

    if (is_resized(holder, find_in(pair->from, holder)))
        return NULL;
    for (guint i = 0; site->kept_in != NULL && i < site->kept_in->len; i++) {
        g_autoptr(GList) methods =
            g_hash_table_get_keys(((VlogFinalBody *)site->kept_in->pdata[i])->methods);

        for (const GList *link = methods; link != NULL; link = link->next) {
            const VlogCodeMethod *method = link->data;

            if (method->is_own && is_resized(method, find_in(pair->from, method)) &&
                (edited == NULL || strcmp(method->name, edited->name) < 0))
                edited = method;
        }
    }
    return edited;
}

static void
add_loss(const Pair *pair, VlogLossKind kind, const VlogCodeFact *before, VlogCodeFact after)
{
    VlogLoss loss = {
        kind, {before->holder, find_in(pair->to, before->holder)}, {*before, after}, NULL};

    g_array_append_val(pair->losses, loss);
}

static gboolean
compare_sites(const Pair *pair, const VlogCodeSite *before, const VlogCodeSite *after)
{
    const VlogCodeFact *old = &before->optimized;
    gboolean is_call = old->kind == VLOG_CODE_CALL;

    if (old->holder == NULL)
        return FALSE;
    if (old->is_intrinsic) {
        if (after->optimized.is_intrinsic || !pair->settings_differ)
            return FALSE;
        add_loss(pair, VLOG_LOST_INTRINSIC, old, *after->any);
        return TRUE;
    }

    gboolean is_lost = after->kept.holder != NULL &&
                       (is_call ? is_call_lost(pair, before, after)
                                : after->optimized.holder == NULL &&
                                      had_its_chance(pair, before->optimized_in, after->kept_in));

    if (is_lost)
        add_loss(pair,
                 is_call                       ? VLOG_LOST_INLINING
                 : old->kind == VLOG_CODE_LOCK ? VLOG_LOST_LOCK
                                               : VLOG_LOST_ALLOCATION,
                 old, after->kept);
    if (is_lost && !is_call)
        g_array_index(pair->losses, VlogLoss, pair->losses->len - 1).edited =
            find_edited(pair, after);
    return is_lost;
}

static gboolean
is_alike(const VlogCodeFact *fact, const VlogCodeFact *other)
{
    return fact->kind == other->kind && g_strcmp0(fact->target, other->target) == 0;
}

/* A method's sites with that kind and target, in order. */
static GPtrArray *
list_alike(const VlogCodeMethod *method, const VlogCodeFact *fact)
{
    GPtrArray *sites = g_ptr_array_new();

    for (guint i = 0; method->sites != NULL && i < method->sites->len; i++) {
        if (is_alike(((VlogCodeSite *)method->sites->pdata[i])->any, fact))
            g_ptr_array_add(sites, method->sites->pdata[i]);
    }
    return sites;
}

static const VlogCodeSite *
find_at(const GPtrArray *sites, gint64 bci)
{
    for (guint i = 0; i < sites->len; i++) {
        if (((VlogCodeSite *)sites->pdata[i])->any->bci == bci)
            return sites->pdata[i];
    }
    return NULL;
}

static guint
count_optimized(const GPtrArray *sites)
{
    guint count = 0;

    for (guint i = 0; i < sites->len; i++)
        count += ((VlogCodeSite *)sites->pdata[i])->optimized.holder != NULL;
    return count;
}

/* The indexes of the instructions that could be the site, or NULL without the class. */
static GArray *
list_instructions(const VlogFinalCode *code, const VlogCodeFact *fact)
{
    VlogCode found = vlog_class_path_find_code(code->class_path, fact->holder->name);
    GArray *indexes = found.method != NULL ? g_array_new(FALSE, FALSE, sizeof(guint)) : NULL;
    guint opcode = fact->kind == VLOG_CODE_LOCK ? VLOG_OP_MONITORENTER
                   : strlen(fact->target) == 2  ? VLOG_OP_NEWARRAY
                                                : VLOG_OP_ANEWARRAY;

    for (VlogInstruction at = {0}; indexes != NULL && vlog_instruction_next(found.method, &at);) {
        g_autofree char *name = vlog_class_file_name_constant(found.file, at.constant);

        if (fact->kind == VLOG_CODE_CALL ? name != NULL && g_str_has_suffix(name, fact->target)
                                         : at.opcode == opcode)
            g_array_append_val(indexes, at.bci);
    }
    return indexes;
}

/* Where the instruction is in the edited method, by its place among its like; or unknown. */
static gint64
follow_instruction(const Pair *pair, const VlogCodeFact *fact)
{
    g_autoptr(GArray) before = list_instructions(pair->from, fact);
    g_autoptr(GArray) after = list_instructions(pair->to, fact);

    if (before == NULL || after == NULL || before->len != after->len)
        return VLOG_UNKNOWN;
    for (guint i = 0; i < before->len; i++) {
        if (g_array_index(before, guint, i) == fact->bci)
            return g_array_index(after, guint, i);
    }
    return VLOG_UNKNOWN;
}

/* An array or a synchronized block remains if its instruction does. */
static void
compare_unmarked(const Pair *pair, const VlogCodeSite *site, const VlogCodeMethod *holder,
                 const GPtrArray *alike)
{
    VlogCodeFact kept = site->optimized;

    if (is_resized(kept.holder, holder))
        kept.bci = kept.new_bci = follow_instruction(pair, &kept);
    kept.is_optimized = FALSE;
    if (vlog_known(kept.bci) && find_at(alike, kept.bci) == NULL &&
        had_its_chance(pair, site->optimized_in, holder->bodies))
        add_loss(pair, kept.kind == VLOG_CODE_LOCK ? VLOG_LOST_LOCK : VLOG_LOST_ALLOCATION,
                 &site->optimized, kept);
}

/* These stand for an instruction or two, or are the JVM's own plumbing. */
static gboolean
is_minor_intrinsic(const VlogCodeFact *fact)
{
    static const char *const minor[] = {"java.lang.Object::",
                                        "java.lang.Class::",
                                        "java.lang.Thread::",
                                        "java.lang.invoke.",
                                        "java.lang.ref.",
                                        "jdk.",
                                        "sun.",
                                        NULL};

    return vlog_begins_with_any(fact->callee->name, minor);
}

static gboolean
has_moved(const Pair *pair, const VlogCodeFact *fact)
{
    g_autoptr(GList) sites = g_hash_table_get_values(pair->to->sites);

    for (const GList *link = sites; link != NULL; link = link->next) {
        const VlogCodeFact *other = ((const VlogCodeSite *)link->data)->any;
        const VlogCodeMethod *was =
            is_alike(other, fact) ? find_in(pair->from, other->holder) : NULL;

        if (is_alike(other, fact) && (was == NULL || is_resized(other->holder, was)))
            return TRUE;
    }
    return FALSE;
}

/* The call may also lie on a path that was never taken, which only the class can tell. */
static void
compare_missing_intrinsic(const Pair *pair, const VlogCodeFact *fact, const VlogCodeMethod *holder)
{
    if (is_minor_intrinsic(fact) || holder->bodies == NULL)
        return;

    g_autoptr(GArray) calls = list_instructions(pair->to, fact);

    if ((calls != NULL ? calls->len == 0 : is_resized(fact->holder, holder)) &&
        !has_moved(pair, fact))
        add_loss(pair, VLOG_LOST_INTRINSIC, fact, (VlogCodeFact){0});
}

/* Sites are matched by their place among those of the same kind and target. Where an edit has
 * added or removed some, only as many are lost as have changed sides. */
static void
compare_alike(const Pair *pair, const GPtrArray *before, const VlogCodeMethod *holder)
{
    const VlogCodeFact *first = ((VlogCodeSite *)before->pdata[0])->any;
    g_autoptr(GPtrArray) after = list_alike(holder, first);
    gboolean is_edited = is_resized(first->holder, holder);
    guint was_optimized = count_optimized(before), is_optimized = count_optimized(after);
    int to_lose = MIN((int)was_optimized - (int)is_optimized,
                      (int)(after->len - is_optimized) - (int)(before->len - was_optimized));
    guint next = 0;

    if (after->len == 0 && first->is_intrinsic)
        compare_missing_intrinsic(pair, first, holder);
    for (guint i = 0; i < before->len; i++) {
        const VlogCodeSite *site = before->pdata[i];
        const VlogCodeSite *same = before->len == after->len && is_edited ? after->pdata[i]
                                   : is_edited                            ? NULL
                                               : find_at(after, site->any->bci);

        if (site->optimized.leaves_no_mark) {
            compare_unmarked(pair, site, holder, after);
        } else if (same != NULL) {
            compare_sites(pair, site, same);
        } else if (is_edited && site->optimized.holder != NULL && to_lose > 0) {
            while (next < after->len && !compare_sites(pair, site, after->pdata[next]))
                next++;
            next++;
            to_lose--;
        }
    }
}

static void
compare_compilation(const Pair *pair, const VlogCodeMethod *before, const VlogCodeMethod *after)
{
    gint64 limit = pair->to->vm->huge_method_bytes;
    gboolean is_huge =
        after != NULL && limit > 0 && after->bytecode_bytes > limit && !after->is_compiled;
    gboolean is_barred = after != NULL && after->is_barred && after->bodies == NULL;

    if (before->bodies != NULL && !before->is_barred && (is_huge || is_barred))
        g_array_append_vals(pair->losses,
                            &(VlogLoss){.kind = VLOG_LOST_COMPILATION, .methods = {before, after}},
                            1);
}

static void
compare_method(const Pair *pair, const VlogCodeMethod *before, const VlogCodeMethod *after)
{
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);

    compare_compilation(pair, before, after);
    for (guint i = 0; before->sites != NULL && after != NULL && i < before->sites->len; i++) {
        const VlogCodeSite *site = before->sites->pdata[i];

        if (site->optimized.holder == NULL || g_hash_table_contains(done, site))
            continue;

        g_autoptr(GPtrArray) alike = list_alike(before, site->any);

        for (guint k = 0; k < alike->len; k++)
            g_hash_table_add(done, alike->pdata[k]);
        compare_alike(pair, alike, after);
    }
}

/* Given a class path that has any of the log's classes, the others are not the application's. */
static GPtrArray *
list_application(const Pair *pair)
{
    g_autoptr(GPtrArray) own = g_ptr_array_new();
    g_autoptr(GPtrArray) held = g_ptr_array_new();

    for (guint i = 0; i < pair->from->methods.records->len; i++) {
        VlogCodeMethod *method = pair->from->methods.records->pdata[i];

        if (method->bodies == NULL)
            continue;
        g_ptr_array_add(own, method);
        if (vlog_class_path_may_hold(pair->from->class_path, method->name) ||
            vlog_class_path_may_hold(pair->to->class_path, method->name))
            g_ptr_array_add(held, method);
    }
    return held->len > 0 ? g_steal_pointer(&held) : g_steal_pointer(&own);
}

static GArray *
find_losses(Pair pair)
{
    g_autoptr(GPtrArray) methods = list_application(&pair);

    pair.losses = g_array_new(FALSE, FALSE, sizeof(VlogLoss));
    for (guint i = 0; i < pair.from->methods.records->len && !pair.code_differs; i++) {
        const VlogCodeMethod *method = pair.from->methods.records->pdata[i];

        pair.code_differs = method->is_own && is_resized(method, find_in(pair.to, method));
    }
    for (guint i = 0; i < methods->len; i++)
        compare_method(&pair, methods->pdata[i], find_in(pair.to, methods->pdata[i]));
    return pair.losses;
}

static char *
spell_key(const VlogLoss *loss)
{
    return g_strdup_printf("%d %s %s %" G_GINT64_FORMAT, loss->kind, loss->methods[0]->name,
                           loss->facts[0].target != NULL ? loss->facts[0].target : "",
                           loss->facts[1].bci);
}

static void
keep_common(GArray *losses, Pair pair)
{
    g_autoptr(GArray) others = losses->len > 0 ? find_losses(pair) : NULL;
    g_autoptr(GHashTable) keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = 0; others != NULL && i < others->len; i++)
        g_hash_table_add(keys, spell_key(&g_array_index(others, VlogLoss, i)));
    for (guint i = losses->len; i-- > 0;) {
        g_autofree char *key = spell_key(&g_array_index(losses, VlogLoss, i));

        if (!g_hash_table_contains(keys, key))
            g_array_remove_index(losses, i);
    }
}

GArray *
vlog_code_find_losses(const GPtrArray *from, const GPtrArray *to, gboolean settings_differ)
{
    Pair pair = {.from = from->pdata[0],
                 .to = to->pdata[0],
                 .settings_differ = settings_differ,
                 .has_many_runs = MIN(from->len, to->len) >= VLOG_RUNS_WITHOUT_REASONS};
    GArray *losses = find_losses(pair);

    /* Each run is held against another, and each side's first against all. */
    for (guint i = 1; i < from->len + to->len - 1; i++) {
        pair.from = from->pdata[i < from->len ? i : 0];
        pair.to = to->pdata[i < from->len ? 0 : i - from->len + 1];
        keep_common(losses, pair);
    }
    return losses;
}
