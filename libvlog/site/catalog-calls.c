/* Keeps inlining trees small, and each call under its callee too. */
#include "analyses/inlining/inlining-private.h"
#include "core/text-private.h"
#include "site/catalog-private.h"

static void
body_free(gpointer body)
{
    if (body != NULL)
        g_free(((VlogBody *)body)->summary);
    g_free(body);
}

static VlogCalls *
calls_of(VlogCatalogEntry *method)
{
    if (method->calls == NULL)
        method->calls = g_new0(VlogCalls, 1);
    return method->calls;
}

void
vlog_calls_free(VlogCalls *calls)
{
    g_clear_pointer(&calls->bodies, g_ptr_array_unref);
    g_clear_pointer(&calls->inlined.listed, g_array_unref);
    g_clear_pointer(&calls->called.listed, g_array_unref);
    g_clear_pointer(&calls->traps, g_array_unref);
    g_free(calls);
}

static gboolean
is_same_word(const char *a, const char *b)
{
    return a == b || g_strcmp0(a, b) == 0;
}

static void
list_place(VlogPlaces *places, VlogCallRow place)
{
    if (places->listed == NULL)
        places->listed = g_array_new(FALSE, FALSE, sizeof place);
    for (guint i = places->listed->len; i-- > 0;) {
        VlogCallRow *other = &g_array_index(places->listed, VlogCallRow, i);
        if (other->root == place.root && other->caller == place.caller &&
            other->outcome == place.outcome && is_same_word(other->level, place.level) &&
            is_same_word(other->reason, place.reason)) {
            other->count += place.count;
            other->bci = other->bci == place.bci ? place.bci : -1;
            return;
        }
    }
    if (places->listed->len < VLOG_MAX_PLACES)
        g_array_append_val(places->listed, place);
}

static gboolean
is_same_call(const VlogCallRow *a, const VlogCallRow *b)
{
    return a->callee == b->callee && a->outcome == b->outcome && a->depth == b->depth &&
           a->has_caller == b->has_caller && is_same_word(a->reason, b->reason);
}

static gboolean
is_same_body(const VlogBody *a, const VlogBody *b)
{
    gboolean is_same = a->n_nodes == b->n_nodes && a->is_loop_entry == b->is_loop_entry &&
                       is_same_word(a->level, b->level);

    for (guint i = 0; is_same && i < a->n_nodes; i++)
        is_same = is_same_call(&a->nodes[i], &b->nodes[i]) &&
                  a->nodes[i].count == b->nodes[i].count && a->nodes[i].bci == b->nodes[i].bci;
    return is_same;
}

/* LogCompilation has one thread's trees after another's. */
static gboolean
was_compiled_after(const VlogBody *a, const VlogBody *b)
{
    return a->log == b->log && a->run == b->run && a->compile_id > b->compile_id;
}

/* Takes the body, which stands for any earlier one that is alike. */
static void
add_body(VlogCalls *calls, VlogBody *body)
{
    if (calls->bodies == NULL)
        calls->bodies = g_ptr_array_new_with_free_func(body_free);
    for (guint i = 0; i < calls->bodies->len; i++) {
        const VlogBody *earlier = calls->bodies->pdata[i];
        if (is_same_body(earlier, body)) {
            body->compiles += earlier->compiles;
            if (was_compiled_after(earlier, body))
                body->compile_id = earlier->compile_id;
            g_ptr_array_remove_index(calls->bodies, i);
            break;
        }
    }
    if (calls->bodies->len == VLOG_MAX_BODIES) {
        calls->earlier_bodies += ((const VlogBody *)calls->bodies->pdata[0])->compiles;
        g_ptr_array_remove_index(calls->bodies, 0);
    }

    guint place = calls->bodies->len;

    while (place > 0 && was_compiled_after(calls->bodies->pdata[place - 1], body))
        place--;
    g_ptr_array_insert(calls->bodies, (gint)place, body);
}

/* What finds the earlier calls that a node repeats. Both count nodes from 1. */
typedef struct {
    guint parent;
    guint same_callee;
} Links;

/* Returns the node's number. One that has calls of its own stands alone. */
static guint
add_node(VlogBody *body, Links *links, VlogCallRow node, guint parent, gboolean is_leaf)
{
    VlogCalls *calls = calls_of(node.callee);
    guint last = calls->last_node;

    if (last > body->n_nodes || (last > 0 && body->nodes[last - 1].callee != node.callee))
        last = 0; /* of another tree */
    for (guint at = last; is_leaf && at > parent; at = links[at - 1].same_callee) {
        VlogCallRow *other = &body->nodes[at - 1];
        if (links[at - 1].parent == parent && is_same_call(other, &node)) {
            other->count++;
            other->bci = other->bci == node.bci ? node.bci : -1;
            return at;
        }
    }
    links[body->n_nodes] = (Links){is_leaf ? parent : G_MAXUINT, last};
    body->nodes[body->n_nodes++] = node;
    return calls->last_node = body->n_nodes;
}

static guint
hash_site(gconstpointer call)
{
    return g_int64_hash(&((const VlogCall *)call)->position);
}

static gboolean
is_same_site(gconstpointer first, gconstpointer second)
{
    const VlogCall *a = first, *b = second;

    return a->position == b->position && g_str_equal(a->callee, b->callee);
}

/* OpenJ9 logs a call once for each copy that the optimizer made of it, as of an unrolled loop. */
static gboolean
repeats_site(GHashTable *sites, const VlogCall *call)
{
    return call->kind != VLOG_EVENT_INLINED && vlog_known(call->bci) &&
           !g_hash_table_add(sites, (gpointer)call);
}

void
vlog_catalog_add_tree(gpointer self, VlogInlineTree *tree)
{
    VlogCatalog *catalog = self;

    if (tree->calls->len == 0)
        return;
    vlog_inline_tree_resolve(tree, TRUE);

    g_autoptr(GArray) steps = vlog_inline_tree_walk(tree);
    g_autoptr(GHashTable) sites = g_hash_table_new(hash_site, is_same_site);
    g_autofree Links *links = g_new(Links, steps->len);
    g_autofree guint *open = g_new0(guint, steps->len + 1); /* the node at each depth */
    VlogCatalogEntry *root =
        tree->method != NULL ? vlog_catalog_ensure(catalog, tree->method) : NULL;
    VlogBody *body = g_malloc(sizeof *body + steps->len * sizeof(VlogCallRow));

    *body = (VlogBody){.level = vlog_keep_text(catalog->words, tree->level),
                       .summary = vlog_inline_tree_describe(tree),
                       .log = catalog->log,
                       .is_loop_entry = tree->is_loop_entry,
                       .run = catalog->log != NULL ? catalog->log->runs : 0,
                       .compile_id = tree->compile_id,
                       .compiles = 1};
    for (guint i = 0; i < steps->len; i++) {
        const VlogTreeStep *step = &g_array_index(steps, VlogTreeStep, i);
        const VlogCall *call = vlog_inline_tree_call(tree, step->index);
        if (call->is_fallback || (!vlog_known(tree->compile_id) && repeats_site(sites, call)))
            continue;

        guint parent = open[step->depth - 1];
        VlogCallRow node = {vlog_catalog_ensure(catalog, call->callee),
                            root,
                            parent > 0             ? body->nodes[parent - 1].callee
                            : call->caller != NULL ? vlog_catalog_ensure(catalog, call->caller)
                                                   : NULL,
                            body->level,
                            vlog_call_get_words(call),
                            vlog_keep_text(catalog->words, call->reason),
                            call->line,
                            vlog_narrow(call->bci),
                            vlog_narrow(call->bytecode_bytes),
                            1,
                            (guint16)step->depth,
                            call->kind == VLOG_EVENT_INLINED,
                            call->parent != VLOG_PARENT_UNKNOWN || call->caller != NULL};
        open[step->depth] = add_node(body, links, node, parent,
                                     i + 1 == steps->len || step[1].depth <= step->depth);

        VlogPlaces *places =
            node.is_inlined ? &node.callee->calls->inlined : &node.callee->calls->called;
        places->count++;
        list_place(places, node);
    }
    if (root != NULL)
        add_body(calls_of(root),
                 g_realloc(body, sizeof *body + body->n_nodes * sizeof(VlogCallRow)));
    else
        body_free(body);
}

static void
list_trap(VlogCalls *calls, VlogInlinedTrap trap)
{
    if (calls->traps == NULL)
        calls->traps = g_array_new(FALSE, FALSE, sizeof trap);
    g_array_append_val(calls->traps, trap);
}

void
vlog_catalog_add_inlined_traps(VlogCatalog *catalog, const VlogSiteLog *log)
{
    const GPtrArray *rows = log->deoptimized.rows;

    for (guint i = 0; rows != NULL && i < rows->len; i++) {
        const VlogDeoptimization *row = rows->pdata[i];

        if (row->trap_method != NULL && row->trap_method != row->method)
            list_trap(calls_of(vlog_catalog_ensure(catalog, row->trap_method)),
                      (VlogInlinedTrap){log, row});
    }
}

/* To the entries that take the place of a merged catalog's. */
static VlogCallRow
move_row(VlogCallRow row)
{
    row.callee = row.callee->parent;
    row.root = row.root != NULL ? row.root->parent : NULL;
    row.caller = row.caller != NULL ? row.caller->parent : NULL;
    return row;
}

static void
merge_places(VlogPlaces *into, const VlogPlaces *from)
{
    into->count += from->count;
    for (guint i = 0; from->listed != NULL && i < from->listed->len; i++)
        list_place(into, move_row(g_array_index(from->listed, VlogCallRow, i)));
}

void
vlog_calls_merge(VlogCatalogEntry *into, VlogCatalogEntry *from)
{
    if (from->calls == NULL)
        return;

    VlogCalls *calls = calls_of(into);
    GPtrArray *bodies = from->calls->bodies;

    merge_places(&calls->inlined, &from->calls->inlined);
    merge_places(&calls->called, &from->calls->called);
    calls->earlier_bodies += from->calls->earlier_bodies;
    for (guint i = 0; from->calls->traps != NULL && i < from->calls->traps->len; i++)
        list_trap(calls, g_array_index(from->calls->traps, VlogInlinedTrap, i));
    for (guint i = 0; bodies != NULL && i < bodies->len; i++) {
        VlogBody *body = g_steal_pointer(&bodies->pdata[i]);
        for (guint k = 0; k < body->n_nodes; k++)
            body->nodes[k] = move_row(body->nodes[k]);
        add_body(calls, body);
    }
}
