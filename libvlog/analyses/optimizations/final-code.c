/* Keeps each method's last optimized body, and sums their sites when the run ends. */
#include "analyses/optimizations/final-code-private.h"

#include "core/signature-private.h"
#include "core/text-private.h"

/* Of the bodies that have one site or method. A comparison tries every pair. */
#define MAX_BODIES 32

static gboolean
is_application(G_GNUC_UNUSED gpointer unused, const VlogVm *vm, const char *method)
{
    g_autofree char *dotted = g_strdelimit(g_strdup(method), "/", '.');

    return !vlog_vm_is_platform_method(vm, dotted) && strstr(method, "$$Lambda") == NULL;
}

VlogCodeMethod *
vlog_final_code_ensure(VlogFinalCode *code, const char *signature, gint64 bytes)
{
    gboolean is_new;
    VlogCodeMethod *method = vlog_name_table_ensure(
        &code->methods, vlog_signature_normalize(code->name, signature), &is_new);

    if (is_new) {
        method->is_own = code->is_own(code->own_data, code->vm, method->name);
        method->bytecode_bytes = VLOG_UNKNOWN;
    }
    if (bytes > 0)
        method->bytecode_bytes = bytes;
    return method;
}

const VlogCodeMethod *
vlog_final_code_find(const VlogFinalCode *code, const char *signature)
{
    g_autoptr(GString) name = g_string_new(NULL);

    return vlog_name_table_find(&code->methods, vlog_signature_normalize(name, signature));
}

static void
free_body(gpointer data)
{
    VlogFinalBody *body = data;

    g_hash_table_unref(body->methods);
    g_clear_pointer(&body->facts, g_array_unref);
    g_free(body);
}

/* A method that is too large to compile shows only as a callee. */
static void
note_huge_callees(VlogFinalCode *code, const VlogInlineTree *tree)
{
    for (guint i = 0; i < tree->calls->len && code->vm->huge_method_bytes > 0; i++) {
        const VlogCall *call = vlog_inline_tree_call(tree, i);

        if (call->bytecode_bytes > code->vm->huge_method_bytes)
            vlog_final_code_ensure(code, call->callee, call->bytecode_bytes);
    }
}

static void
take_tree(gpointer self, VlogInlineTree *tree)
{
    VlogFinalCode *code = self;

    note_huge_callees(code, tree);
    if (tree->method == NULL || tree->level == NULL || tree->succeeded == FALSE ||
        tree->is_unlogged || !vlog_level_is_optimizing(code->vm, tree->level))
        return;

    VlogCodeMethod *root = vlog_final_code_ensure(code, tree->method, tree->bytecode_bytes);
    g_autofree char *key = g_strdup_printf("%s %" G_GINT64_FORMAT, root->name,
                                           tree->is_loop_entry ? tree->entry_bci : -1);
    const VlogFinalBody *earlier = g_hash_table_lookup(code->bodies, key);
    gint64 order = vlog_known_or(tree->compile_id, tree->line);

    if (earlier != NULL && earlier->order > order)
        return;

    VlogFinalBody *body = g_new(VlogFinalBody, 1);

    *body = (VlogFinalBody){root,
                            vlog_keep_text(code->texts, tree->level),
                            order,
                            tree->compile_id,
                            g_hash_table_new(NULL, NULL),
                            g_array_new(FALSE, FALSE, sizeof(VlogCodeFact))};
    root->has_final_body = TRUE;
    g_hash_table_add(body->methods, root);
    vlog_inline_tree_resolve(tree, TRUE);
    vlog_final_body_read(body, code, tree);
    g_hash_table_insert(code->bodies, g_steal_pointer(&key), body);
}

static guint
hash_site(gconstpointer key)
{
    const VlogCodeFact *fact = key;

    return (g_direct_hash(fact->holder) * 31 + g_direct_hash(fact->target)) * 8191 +
           (guint)fact->bci;
}

static gboolean
is_same_site(gconstpointer a, gconstpointer b)
{
    const VlogCodeFact *x = a, *y = b;

    return x->holder == y->holder && x->kind == y->kind && x->target == y->target &&
           x->bci == y->bci;
}

static void
free_site(gpointer data)
{
    VlogCodeSite *site = data;

    g_ptr_array_unref(site->optimized_in);
    g_ptr_array_unref(site->kept_in);
    g_free(site);
}

VlogFinalCode *
vlog_final_code_new(const VlogSource *source, VlogIsOwnFunc is_own, gpointer data)
{
    VlogFinalCode *code = g_new0(VlogFinalCode, 1);

    code->vm = vlog_vm_of(source);
    code->class_path = vlog_class_path_ref(source->class_path);
    code->bodies = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_body);
    code->sites = g_hash_table_new_full(hash_site, is_same_site, NULL, free_site);
    code->texts = g_string_chunk_new(4 * VLOG_KIB);
    code->is_own = is_own != NULL ? is_own : is_application;
    code->own_data = data;
    code->invalidated = g_hash_table_new(NULL, NULL);
    code->name = g_string_new(NULL);
    vlog_name_table_init(&code->methods, sizeof(VlogCodeMethod));
    vlog_tree_builder_init(&code->builder, take_tree, code);
    return code;
}

static void
clear_method(gpointer data)
{
    VlogCodeMethod *method = data;

    g_clear_pointer(&method->bodies, g_ptr_array_unref);
    g_clear_pointer(&method->sites, g_ptr_array_unref);
}

void
vlog_final_code_free(VlogFinalCode *code)
{
    if (code == NULL)
        return;
    vlog_tree_builder_clear(&code->builder);
    vlog_name_table_clear(&code->methods, clear_method);
    vlog_class_path_unref(code->class_path);
    g_hash_table_unref(code->bodies);
    g_hash_table_unref(code->sites);
    g_hash_table_unref(code->invalidated);
    g_string_chunk_free(code->texts);
    g_string_free(code->name, TRUE);
    g_free(code);
}

static VlogCodeSite *
ensure_site(VlogFinalCode *code, const VlogCodeFact *fact)
{
    VlogCodeSite *site = g_hash_table_lookup(code->sites, fact);

    if (site != NULL)
        return site;
    site = g_new0(VlogCodeSite, 1);
    site->optimized_in = g_ptr_array_new();
    site->kept_in = g_ptr_array_new();

    VlogCodeFact *first = fact->is_optimized ? &site->optimized : &site->kept;

    *first = *fact;
    site->any = first;
    g_hash_table_insert(code->sites, first, site);
    if (fact->holder->sites == NULL)
        fact->holder->sites = g_ptr_array_new();
    g_ptr_array_add(fact->holder->sites, site);
    return site;
}

static void
add_trap(VlogFinalCode *code, const VlogEvent *trap)
{
    VlogCodeFact fact = {
        .holder = vlog_final_code_ensure(code, vlog_event_text(trap, VLOG_FIELD_TRAP_METHOD), 0),
        .kind = VLOG_CODE_TRAP,
        .target = vlog_keep_text(code->texts, vlog_event_text(trap, VLOG_FIELD_REASON)),
        .bci = vlog_event_number(trap, VLOG_FIELD_BCI),
        .new_bci = VLOG_UNKNOWN,
    };

    if (fact.holder->is_own && vlog_known(fact.bci))
        ensure_site(code, &fact)->traps++;
}

void
vlog_final_code_add(VlogFinalCode *code, const VlogEvent *event)
{
    const char *method = vlog_event_text(event, VLOG_FIELD_METHOD);

    vlog_tree_builder_add(&code->builder, event);
    if (event->kind == VLOG_EVENT_INVALIDATED)
        g_hash_table_add(code->invalidated,
                         GSIZE_TO_POINTER(vlog_event_number(event, VLOG_FIELD_COMPILE_ID)));
    else if (event->kind == VLOG_EVENT_TRAP && vlog_event_has(event, VLOG_FIELD_TRAP_METHOD))
        add_trap(code, event);
    else if (event->kind == VLOG_EVENT_COMPILE_END && method != NULL)
        vlog_final_code_ensure(code, method, vlog_event_number(event, VLOG_FIELD_BYTECODE_BYTES))
            ->is_compiled = TRUE;
    else if (event->kind == VLOG_EVENT_NOT_COMPILABLE && method != NULL &&
             !vlog_event_is(event, VLOG_FLAG_DLT) &&
             !vlog_vm_is_overruled(code->vm, vlog_event_text(event, VLOG_FIELD_LEVEL), NULL))
        vlog_final_code_ensure(code, method, 0)->is_barred = TRUE;
}

static void
list_body(GPtrArray *bodies, VlogFinalBody *body)
{
    if (bodies->len < MAX_BODIES && (bodies->len == 0 || bodies->pdata[bodies->len - 1] != body))
        g_ptr_array_add(bodies, body);
}

static gboolean
has_successor_in(const GPtrArray *later_bodies, const VlogFinalBody *body)
{
    for (guint i = 0; i < later_bodies->len; i++) {
        const VlogFinalBody *later = later_bodies->pdata[i];

        if (later != body && g_hash_table_contains(later->methods, body->root))
            return TRUE;
    }
    return FALSE;
}

/* Code that was thrown away still counts where nothing took its place: a loop's dies at its end. */
static void
add_fact(VlogFinalCode *code, VlogFinalBody *body, const VlogCodeFact *fact)
{
    VlogCodeSite *site = ensure_site(code, fact);
    VlogCodeFact *latest = fact->is_optimized ? &site->optimized : &site->kept;

    if (vlog_known(body->compile_id) &&
        g_hash_table_contains(code->invalidated, GSIZE_TO_POINTER(body->compile_id)) &&
        (has_successor_in(site->optimized_in, body) || has_successor_in(site->kept_in, body)))
        return;
    if (latest->holder == NULL)
        *latest = *fact;
    site->reasons_differ |= !fact->is_optimized && latest->reason != fact->reason;
    list_body(fact->is_optimized ? site->optimized_in : site->kept_in, body);
}

static int
latest_first(gconstpointer a, gconstpointer b)
{
    return VLOG_COMPARE(((const VlogFinalBody *)b)->order, ((const VlogFinalBody *)a)->order);
}

static int
compare_indexes(gconstpointer a, gconstpointer b)
{
    return VLOG_COMPARE(VLOG_RECORD(VlogCodeSite, a)->any->bci,
                        VLOG_RECORD(VlogCodeSite, b)->any->bci);
}

static void
add_body(VlogFinalCode *code, VlogFinalBody *body)
{
    g_autoptr(GArray) facts = g_steal_pointer(&body->facts);
    GHashTableIter methods;

    for (guint i = 0; i < facts->len; i++)
        add_fact(code, body, &g_array_index(facts, VlogCodeFact, i));
    g_hash_table_iter_init(&methods, body->methods);
    for (VlogCodeMethod *method; g_hash_table_iter_next(&methods, (gpointer *)&method, NULL);) {
        if (method->is_own && method->bodies == NULL)
            method->bodies = g_ptr_array_new();
        if (method->is_own)
            list_body(method->bodies, body);
    }
}

void
vlog_final_code_end(VlogFinalCode *code)
{
    vlog_tree_builder_flush(&code->builder);

    g_autoptr(GList) bodies = g_list_sort(g_hash_table_get_values(code->bodies), latest_first);

    for (const GList *link = bodies; link != NULL; link = link->next)
        add_body(code, link->data);
    for (guint i = 0; i < code->methods.records->len; i++) {
        const VlogCodeMethod *method = code->methods.records->pdata[i];

        if (method->sites != NULL)
            g_ptr_array_sort(method->sites, compare_indexes);
    }
}
