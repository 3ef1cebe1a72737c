/* Reads off a tree what its body does with each call, object and lock.
 *
 * The log does not list what remained. An object shows by its constructor's call, and a lock by a
 * synchronized callee. What happens in code that is not of interest is put down to the call that
 * inlined it. */
#include "analyses/optimizations/final-code-private.h"
#include "core/signature-private.h"
#include "core/text-private.h"
#include "render/figure-private.h"

/* A constructor's call that no elimination has claimed yet. */
typedef struct {
    int parent;
    gint64 bci;
    guint fact;
} Construction;

typedef struct {
    VlogFinalCode *code;
    VlogFinalBody *body;
    const VlogInlineTree *tree;
    VlogCodeMethod **callees; /* by call, after the root */
    GHashTable *calls;        /* each fact's index from 1, by parent and bytecode index */
    GArray *constructions;
} Reading;

static VlogCodeFact *
fact_at(const Reading *reading, guint index)
{
    return &g_array_index(reading->body->facts, VlogCodeFact, index);
}

static const char *
keep_class(const Reading *reading, const char *signature)
{
    g_autofree char *name = g_strndup(signature, vlog_signature_split(signature).class_length);

    return vlog_keep_text(reading->code->texts, name);
}

/* For what is at that index of the method that `parent` inlined. NULL if no own method is above. */
static VlogCodeFact *
add_fact(const Reading *reading, VlogCodeKind kind, int parent, gint64 bci, const char *target)
{
    VlogCodeFact fact = {.kind = kind, .target = target, .bci = bci, .new_bci = VLOG_UNKNOWN};

    while (parent >= 0 && !reading->callees[parent + 1]->is_own) {
        const VlogCall *call = vlog_inline_tree_call(reading->tree, parent);

        fact.bci = call->bci;
        fact.is_in_callee = TRUE;
        parent = call->parent < parent ? call->parent : VLOG_PARENT_UNKNOWN;
    }
    if (parent == VLOG_PARENT_UNKNOWN || !reading->callees[parent + 1]->is_own ||
        !vlog_known(fact.bci))
        return NULL;
    fact.holder = reading->callees[parent + 1];
    g_array_append_val(reading->body->facts, fact);
    return fact_at(reading, reading->body->facts->len - 1);
}

/* One site can have several verdicts: one for each receiver, or a refusal and then an intrinsic. */
static VlogCodeFact *
ensure_call(const Reading *reading, int parent, gint64 bci, const VlogCodeMethod *callee)
{
    gint64 key = (gint64)((guint64)parent << 32 | (guint32)bci);
    guint known = GPOINTER_TO_UINT(g_hash_table_lookup(reading->calls, &key));

    if (known != 0)
        return fact_at(reading, known - 1);
    if (parent == VLOG_PARENT_UNKNOWN || !reading->callees[parent + 1]->is_own)
        return NULL;

    const char *member = vlog_signature_split(callee->name).member;
    VlogCodeFact *fact =
        add_fact(reading, VLOG_CODE_CALL, parent, bci,
                 vlog_keep_text(reading->code->texts, *member == '<' ? callee->name : member));

    if (fact != NULL) {
        fact->callee = callee;
        g_hash_table_insert(reading->calls, g_memdup2(&key, sizeof key),
                            GUINT_TO_POINTER(reading->body->facts->len));
    }
    return fact;
}

static gboolean
is_constructor(const VlogCodeMethod *method)
{
    return g_str_has_prefix(vlog_signature_split(method->name).member, "<init>");
}

static void
read_call(const Reading *reading, guint index)
{
    const VlogCall *call = vlog_inline_tree_call(reading->tree, index);
    VlogCodeMethod *callee = reading->callees[index + 1];
    gboolean is_inlined = call->kind == VLOG_EVENT_INLINED;
    VlogCodeFact *fact = ensure_call(reading, call->parent, call->bci, callee);

    if (is_inlined)
        g_hash_table_add(reading->body->methods, callee);
    if (fact != NULL && !fact->is_optimized) {
        fact->is_optimized = is_inlined;
        fact->is_intrinsic = call->is_intrinsic;
        fact->callee = callee;
        fact->reason = vlog_keep_text(reading->code->texts, call->reason);
    }
    if (call->is_synchronized && callee->is_own)
        add_fact(reading, VLOG_CODE_LOCK, (int)index, VLOG_AT_ENTRY, NULL);
    else if (call->is_synchronized)
        add_fact(reading, VLOG_CODE_LOCK, (int)index, 0, keep_class(reading, callee->name));
    if (reading->code->vm->explains_calls && is_constructor(callee) &&
        add_fact(reading, VLOG_CODE_ALLOCATION, call->parent, call->bci,
                 keep_class(reading, callee->name)) != NULL) {
        Construction construction = {call->parent, call->bci, reading->body->facts->len - 1};

        g_array_append_val(reading->constructions, construction);
    }
}

/* A tree that a window has cut has lost its numbering. */
static int
find_parent(const Reading *reading, const VlogEvent *note)
{
    gint64 site = vlog_event_number(note, VLOG_FIELD_PARENT_SITE);

    if (site >= 0 && site < reading->tree->calls->len &&
        vlog_inline_tree_call(reading->tree, site)->site == site)
        return (int)site;
    return site == VLOG_PARENT_ROOT ? VLOG_PARENT_ROOT : VLOG_PARENT_UNKNOWN;
}

static void
read_receivers(const Reading *reading, const VlogEvent *note)
{
    static const VlogField fields[][2] = {
        {VLOG_FIELD_RECEIVER, VLOG_FIELD_RECEIVER_CALLS},
        {VLOG_FIELD_SECOND_RECEIVER, VLOG_FIELD_SECOND_RECEIVER_CALLS},
    };
    VlogCodeMethod *declared =
        vlog_final_code_ensure(reading->code, vlog_event_text(note, VLOG_FIELD_METHOD), 0);
    gboolean is_virtual = g_strcmp0(vlog_event_text(note, VLOG_FIELD_STATE), "virtual") == 0;
    VlogCodeFact *fact = ensure_call(reading, find_parent(reading, note),
                                     vlog_event_number(note, VLOG_FIELD_BCI), declared);
    gint64 calls = vlog_event_number(note, VLOG_FIELD_CALLS);
    g_autoptr(GString) words = g_string_new(NULL);

    if (fact == NULL)
        return;
    /* JDK 8 gives no verdict on a virtual call. */
    if (is_virtual && !fact->is_optimized && fact->reason == NULL)
        fact->reason = vlog_keep_text(reading->code->texts, "virtual call");
    if (fact->is_optimized)
        fact->callee = declared;
    fact->stays_virtual = is_virtual;
    for (gsize i = 0; i < G_N_ELEMENTS(fields) && calls > 0; i++) {
        const char *class = vlog_event_text(note, fields[i][0]);
        double share =
            (double)vlog_known_or(vlog_event_number(note, fields[i][1]), 0) / (double)calls;

        if (class == NULL)
            break;

        g_autofree char *plain = g_strndup(class, strcspn(class, "/"));
        const char *dot = strrchr(plain, '.');

        g_string_append_printf(words, "%s%s %s%%", i > 0 ? ", " : "", dot != NULL ? dot + 1 : plain,
                               AS_FIXED(100 * share, 0));
        fact->top_share = MAX(fact->top_share, share);
        fact->other_share = (i == 0 ? 1 : fact->other_share) - share;
    }
    fact->receivers = words->len > 0 ? vlog_keep_text(reading->code->texts, words->str) : NULL;
}

/* The first call after the `new`. Nested ones may swap theirs, which changes no count. */
static VlogCodeFact *
claim_construction(const Reading *reading, int parent, gint64 bci, const char *class)
{
    Construction *first = NULL;

    for (guint i = 0; i < reading->constructions->len; i++) {
        Construction *next = &g_array_index(reading->constructions, Construction, i);

        if (next->parent == parent && next->bci > bci &&
            fact_at(reading, next->fact)->target == class &&
            (first == NULL || next->bci < first->bci))
            first = next;
    }
    if (first == NULL)
        return NULL;
    first->parent = VLOG_PARENT_UNKNOWN;
    return fact_at(reading, first->fact);
}

static void
read_elimination(const Reading *reading, const VlogEvent *note)
{
    int parent = find_parent(reading, note);
    gint64 bci = vlog_event_number(note, VLOG_FIELD_BCI);
    const char *text = vlog_event_text(note, VLOG_FIELD_TEXT);
    gboolean is_lock = vlog_event_is_named(note, "lock");
    VlogCodeFact *fact = NULL;

    /* Where locks are merged, one remains. */
    if (parent == VLOG_PARENT_UNKNOWN || text == NULL ||
        (is_lock && g_ascii_strncasecmp(text, "non", 3) != 0))
        return;

    const VlogCodeMethod *holder = reading->callees[parent + 1];
    g_autofree char *constructor = g_strconcat(text, "::<init>", NULL);
    const char *target =
        !is_lock ? keep_class(reading, vlog_final_code_ensure(reading->code, constructor, 0)->name)
        : holder->is_own ? NULL
                         : keep_class(reading, holder->name);

    if (!is_lock)
        fact = claim_construction(reading, parent, bci, target);
    if (fact == NULL) {
        fact =
            add_fact(reading, is_lock ? VLOG_CODE_LOCK : VLOG_CODE_ALLOCATION, parent, bci, target);
        if (fact == NULL)
            return;
        fact->leaves_no_mark = !fact->is_in_callee && bci != VLOG_AT_ENTRY;
    }
    fact->is_optimized = TRUE;
    fact->new_bci = fact->is_in_callee ? VLOG_UNKNOWN : bci;
}

void
vlog_final_body_read(VlogFinalBody *body, VlogFinalCode *code, const VlogInlineTree *tree)
{
    g_autofree VlogCodeMethod **callees = g_new(VlogCodeMethod *, tree->calls->len + 1);
    g_autoptr(GHashTable) calls = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    g_autoptr(GArray) constructions = g_array_new(FALSE, FALSE, sizeof(Construction));
    const Reading reading = {code, body, tree, callees, calls, constructions};

    callees[0] = vlog_final_code_ensure(code, tree->method, 0);
    for (guint i = 0; i < tree->calls->len; i++) {
        const VlogCall *call = vlog_inline_tree_call(tree, i);

        callees[i + 1] = vlog_final_code_ensure(code, call->callee, call->bytecode_bytes);
    }
    for (guint i = 0; i < tree->calls->len; i++) {
        if (vlog_inline_tree_call(tree, i)->kind != VLOG_EVENT_COLD_CALLED)
            read_call(&reading, i);
    }
    for (guint i = 0; i < tree->notes->len; i++) {
        const VlogEvent *note = tree->notes->pdata[i];

        if (note->kind == VLOG_EVENT_RECEIVERS)
            read_receivers(&reading, note);
        else
            read_elimination(&reading, note);
    }
}
