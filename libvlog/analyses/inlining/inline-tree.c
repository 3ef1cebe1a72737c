#include "analyses/inlining/inline-tree-private.h"

#include "core/signature-private.h"
#include "core/text-private.h"

/* The calls of one tree that share a key. */
typedef struct {
    gint64 key;
    int index;   /* of one of them */
    guint count; /* 0 in a free slot */
} Slot;

/* Open-addressed and never grown: with a GHashTable for each tree, this would be most of the
 * work that cannot be done in parallel. */
typedef struct {
    Slot *slots;
    guint bits;
} CallTable;

static void
empty_table(CallTable table)
{
    memset(table.slots, 0, sizeof(Slot) << table.bits);
}

/* The key's slot, or the free one that it would get. */
static Slot *
find_slot(CallTable table, gint64 key)
{
    gsize at = (guint64)key * 0x9E3779B97F4A7C15 >> (64 - table.bits);

    while (table.slots[at].count > 0 && table.slots[at].key != key)
        at = (at + 1) % ((gsize)1 << table.bits);
    return &table.slots[at];
}

static void
place_inlines(VlogInlineTree *tree, CallTable by_site)
{
    empty_table(by_site);
    for (guint i = 0; i < tree->calls->len; i++) {
        VlogCall *call = vlog_inline_tree_call(tree, i);
        if (call->kind != VLOG_EVENT_INLINED && !vlog_known(call->parent_site))
            continue;

        const Slot *parent = find_slot(by_site, call->parent_site);
        if (parent->count > 0)
            call->parent = parent->index;
        else if (call->parent_site == VLOG_PARENT_ROOT)
            call->parent = VLOG_PARENT_ROOT;
        if (call->parent != VLOG_PARENT_UNKNOWN)
            *find_slot(by_site, call->site) = (Slot){call->site, (int)i, 1};
    }
}

/* Keeps how often a method was inlined into the body, and where first. */
static void
count_copy(CallTable by_hash, guint32 hash, int index)
{
    Slot *copies = find_slot(by_hash, hash);

    *copies = (Slot){hash, copies->count > 0 ? copies->index : index, copies->count + 1};
}

static void
place_calls(VlogInlineTree *tree, CallTable by_hash)
{
    empty_table(by_hash);

    if (vlog_known(tree->hash))
        count_copy(by_hash, (guint32)tree->hash, VLOG_PARENT_ROOT);
    for (guint i = 0; i < tree->calls->len; i++) {
        VlogCall *call = vlog_inline_tree_call(tree, i);
        if (call->kind == VLOG_EVENT_INLINED) {
            if (call->parent != VLOG_PARENT_UNKNOWN)
                count_copy(by_hash, call->callee_hash, (int)i);
            continue;
        }

        const Slot *copies = find_slot(by_hash, call->caller_hash);
        if (copies->count > 0) {
            call->parent = copies->index;
            call->caller_copies = copies->count;
        }
    }
}

/* An inline and a call at one bytecode are the two arms of a guard. */
static void
pair_guards(VlogInlineTree *tree, CallTable by_position, gboolean mend_names)
{
    empty_table(by_position);

    for (guint i = tree->calls->len; i-- > 0;) {
        VlogCall *call = vlog_inline_tree_call(tree, i);
        if (!vlog_known(call->bci))
            continue;

        Slot *slot = find_slot(by_position, call->position);
        if (call->kind != VLOG_EVENT_INLINED) {
            if (slot->count == 0 || call->kind == VLOG_EVENT_COLD_CALLED)
                *slot = (Slot){call->position, (int)i, 1};
            continue;
        }
        if (slot->count == 0)
            continue;

        VlogCall *other = vlog_inline_tree_call(tree, slot->index);
        if (mend_names && call->is_cut && vlog_signature_may_be(call->callee, other->callee)) {
            call->callee = other->callee;
            call->is_cut = other->is_cut;
        }
        if (other->kind == VLOG_EVENT_COLD_CALLED) {
            call->guard_line = other->line;
            other->guard_line = call->line;
            other->is_fallback |= g_str_equal(call->callee, other->callee);
        }
    }

    /* Each copy of a caller has a cold call of its own at that bytecode. */
    for (guint i = 0; i < tree->calls->len; i++) {
        VlogCall *call = vlog_inline_tree_call(tree, i);
        if (call->kind == VLOG_EVENT_COLD_CALLED && vlog_known(call->bci)) {
            const VlogCall *first =
                vlog_inline_tree_call(tree, find_slot(by_position, call->position)->index);
            call->guard_line = first->guard_line;
            call->is_fallback = first->is_fallback && call->callee_hash == first->callee_hash;
        }
    }
}

void
vlog_inline_tree_count(VlogInlineTree *tree)
{
    tree->inlined = tree->inlined_bytes = tree->is_unlogged ? VLOG_UNKNOWN : 0;
    for (guint i = 0; i < tree->calls->len; i++) {
        const VlogCall *call = vlog_inline_tree_call(tree, i);
        if (call->kind == VLOG_EVENT_INLINED) {
            tree->inlined++;
            tree->inlined_bytes = vlog_sum(tree->inlined == 1 ? VLOG_UNKNOWN : tree->inlined_bytes,
                                           call->bytecode_bytes);
        }
    }
}

void
vlog_inline_tree_resolve(VlogInlineTree *tree, gboolean mend_names)
{
    guint bits = g_bit_storage(tree->calls->len + tree->calls->len / 2 + 1);
    g_autofree Slot *slots = g_new(Slot, (gsize)1 << bits);
    CallTable table = {slots, bits};

    vlog_inline_tree_count(tree);
    place_inlines(tree, table);
    if (vlog_known(tree->compile_id))
        return;
    place_calls(tree, table);
    if (tree->inlined > 0)
        pair_guards(tree, table, mend_names);
}

VlogInlineTree *
vlog_inline_tree_copy(const VlogInlineTree *tree, GStringChunk *names)
{
    VlogInlineTree *copy = g_memdup2(tree, sizeof *tree);

    copy->method = vlog_keep_text(names, tree->method);
    copy->logged_method = vlog_keep_text(names, tree->logged_method);
    copy->level = vlog_keep_text(names, tree->level);
    copy->notes = NULL;
    copy->calls = g_array_sized_new(FALSE, FALSE, sizeof(VlogCall), tree->calls->len);
    g_array_append_vals(copy->calls, tree->calls->data, tree->calls->len);
    for (guint i = 0; i < copy->calls->len; i++) {
        VlogCall *call = vlog_inline_tree_call(copy, i);

        call->callee = vlog_keep_text(names, call->callee);
        call->reason = vlog_keep_text(names, call->reason);
        call->caller = vlog_keep_text(names, call->caller);
        call->place.file = vlog_keep_text(names, call->place.file);
    }
    return copy;
}

void
vlog_inline_tree_free(VlogInlineTree *tree)
{
    g_array_unref(tree->calls);
    g_free(tree);
}

const char *
vlog_inline_tree_get_caller(const VlogInlineTree *tree, const VlogCall *call)
{
    if (call->parent == VLOG_PARENT_UNKNOWN)
        return call->caller;
    return call->parent == VLOG_PARENT_ROOT ? tree->method
                                            : vlog_inline_tree_call(tree, call->parent)->callee;
}

/* Outermost first. */
static void
append_chain(const VlogInlineTree *tree, const VlogCall *call, GString *out)
{
    const char *chain[VLOG_MAX_DEPTH];
    guint length = 0;

    for (; call->parent >= 0 && length < VLOG_MAX_DEPTH; length++) {
        call = vlog_inline_tree_call(tree, call->parent);
        chain[length] = call->callee;
    }
    while (length-- > 0) {
        g_string_append(out, chain[length]);
        if (length > 0)
            g_string_append_c(out, '\n');
    }
}

GArray *
vlog_inline_tree_walk(const VlogInlineTree *tree)
{
    guint n_calls = tree->calls->len;
    GArray *steps = g_array_sized_new(FALSE, FALSE, sizeof(VlogTreeStep), n_calls);
    /* Nodes count from 1, so that 0 is the root as a parent, and "none" as a child. */
    g_autofree guint *first_child = g_new0(guint, n_calls + 1);
    g_autofree guint *next = g_new0(guint, n_calls + 1);

    for (guint node = n_calls; node > 0; node--) {
        guint parent = MAX(vlog_inline_tree_call(tree, node - 1)->parent + 1, 0);
        next[node] = first_child[parent];
        first_child[parent] = node;
    }

    guint depth = 1;
    for (guint node = first_child[0]; node != 0;) {
        VlogTreeStep step = {node - 1, depth};
        g_array_append_val(steps, step);
        if (first_child[node] != 0) {
            node = first_child[node];
            depth++;
            continue;
        }
        for (; node != 0 && next[node] == 0; depth--)
            node = MAX(vlog_inline_tree_call(tree, node - 1)->parent + 1, 0);
        node = next[node];
    }
    return steps;
}

const char *
vlog_call_get_outcome(const VlogCall *call)
{
    return vlog_event_kind_get_name(call->kind);
}

const char *
vlog_call_get_words(const VlogCall *call)
{
    gboolean guarded = vlog_known(call->guard_line);

    if (call->kind == VLOG_EVENT_INLINED)
        return guarded ? "guarded inline" : "inlined";
    if (call->kind == VLOG_EVENT_COLD_CALLED)
        return guarded ? "cold call of a guard" : "cold call";
    return "called";
}

VlogCall
vlog_inline_tree_detach(const VlogInlineTree *tree, const VlogCall *call, GStringChunk *names)
{
    g_autoptr(GString) chain = g_string_new(NULL);
    VlogCall site = *call;

    append_chain(tree, call, chain);
    site.callee = vlog_keep_text(names, call->callee);
    site.reason = vlog_keep_text(names, call->reason);
    site.root = vlog_keep_text(names, tree->method);
    site.logged_root = vlog_keep_text(names, tree->logged_method);
    site.level = vlog_keep_text(names, tree->level);
    site.caller = vlog_keep_text(names, vlog_inline_tree_get_caller(tree, call));
    site.chain = call->parent != VLOG_PARENT_UNKNOWN && site.caller != NULL
                     ? vlog_keep_text(names, chain->str)
                     : NULL;
    return site;
}
