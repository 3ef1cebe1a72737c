/* Ties the inlining lines of a text log to their compiles, where the log allows that. */
#include "formats/hotspot/text-linker-private.h"
#include "vms/vm-private.h"

/* An inlined call, which the lines below it may belong to. */
typedef struct {
    const char *method; /* NULL if they may as well belong to its twin at the same bytecode */
    const char *compiler;
    gint64 bci;
    gint64 bytecode_bytes;
} Caller;

/* The inlining tree that a thread is printing. */
typedef struct {
    gint64 thread;
    gint64 compile_id;
    gint64 line; /* of the compile; 0 if the calls cannot be tied to one */
    const char *level;
    guint32 method_id;
    gint32 n_sites;
    gint32 depth;
    gint32 parents[VLOG_MAX_DEPTH + 1]; /* the last inlined site at each depth */
    Caller callers[VLOG_MAX_DEPTH + 1]; /* the same, for calls without a compile */
    gint64 last_line;
} Tree;

gboolean
vlog_text_has_threads(Linker *linker, const VlogEvent *event)
{
    Run *run = &linker->run;
    gint64 thread = vlog_event_number(event, VLOG_FIELD_THREAD);

    if (vlog_known(thread) && !vlog_event_is(event, VLOG_FLAG_JNI)) {
        run->first_thread = run->first_thread != 0 ? run->first_thread : thread;
        run->has_threads |= thread != run->first_thread || !vlog_event_is(event, FLAG_LONE_THREAD);
    }
    return run->has_threads;
}

static Tree *
tree_of(Linker *linker, const VlogEvent *event)
{
    gint64 thread = vlog_event_number(event, VLOG_FIELD_THREAD);
    Tree *tree = g_hash_table_lookup(linker->trees, &thread);

    if (tree == NULL) {
        tree = g_new0(Tree, 1);
        tree->thread = thread;
        g_hash_table_add(linker->trees, tree);
    }
    return tree;
}

/* An inlining line belongs to its thread's latest compile. Without thread ids, that is safe only
 * under -Xbatch. */
void
vlog_text_trees_begin(Linker *linker, const VlogEvent *start)
{
    Tree *tree = tree_of(linker, start);

    tree->line = vlog_event_has(start, VLOG_FIELD_THREAD) || vlog_event_is(start, VLOG_FLAG_SYNC)
                     ? vlog_event_number(start, VLOG_FIELD_LINE)
                     : 0;
    tree->compile_id = vlog_event_number(start, VLOG_FIELD_COMPILE_ID);
    tree->level = vlog_event_text(start, VLOG_FIELD_LEVEL);
    tree->method_id = vlog_event_number(start, VLOG_FIELD_METHOD_ID);
    tree->n_sites = tree->depth = 0;
    tree->parents[0] = -1;
    linker->run.is_untiered = g_str_equal(tree->level, "untiered");
}

static const char *
root_of(const Linker *linker, const Tree *tree)
{
    return g_array_index(linker->names, Name, tree->method_id).text;
}

static void
hold_header(Linker *linker, const Tree *tree, const VlogEvent *first_call)
{
    VlogEvent header = {.kind = VLOG_EVENT_INLINE_BLOCK};

    vlog_event_set_text(&header, VLOG_FIELD_METHOD, root_of(linker, tree));
    vlog_event_set_number(&header, VLOG_FIELD_LINE, tree->line);
    vlog_event_set_number(&header, VLOG_FIELD_COMPILE_ID, tree->compile_id);
    vlog_event_set_text(&header, VLOG_FIELD_LEVEL, tree->level);
    vlog_event_set_known(&header, VLOG_FIELD_THREAD, tree->thread);
    vlog_event_set_known(&header, VLOG_FIELD_TIME_US,
                         vlog_event_number(first_call, VLOG_FIELD_TIME_US));
    hold(linker, &header);
}

static gboolean
fits_caller(const Tree *tree, gint64 depth, gint64 bci, const char *compiler)
{
    if (depth < 1 || depth > MIN(tree->depth + 1, VLOG_MAX_DEPTH))
        return FALSE;

    const Caller *above = &tree->callers[depth - 1];

    return depth == 1 ||
           (bci < above->bytecode_bytes && (compiler == NULL || above->compiler == NULL ||
                                            g_str_equal(compiler, above->compiler)));
}

/* The indentation gives a call's caller, though not its compile. C2 prints a tree in one piece. C1
 * prints line by line, so its lines are trusted only in an unbroken run, and only until they show
 * that two of its threads are printing. */
static void
find_caller(Linker *linker, Tree *tree, VlogEvent *call, gint64 depth)
{
    const char *compiler =
        vlog_vm_explain_call(&vlog_hotspot_vm, vlog_event_text(call, VLOG_FIELD_REASON))->compiler;
    gint64 bci = vlog_event_number(call, VLOG_FIELD_BCI),
           line = vlog_event_number(call, VLOG_FIELD_LINE);
    gboolean is_c1 = g_strcmp0(compiler, vlog_hotspot_vm.first_compiler) == 0;
    gboolean is_unbroken = tree->depth > 0 && line == tree->last_line + 1;
    gboolean is_in_c1 = tree->depth > 0 &&
                        g_strcmp0(tree->callers[1].compiler, vlog_hotspot_vm.first_compiler) == 0;

    tree->last_line = line;
    if (!fits_caller(tree, depth, bci, compiler) || (depth > 1 && is_in_c1 && !is_unbroken)) {
        linker->run.mixes_calls |= is_c1 && is_in_c1 && is_unbroken;
        tree->depth = 0;
        return;
    }

    gboolean is_twin = tree->depth >= depth && tree->callers[depth].bci == bci;
    const char *caller = depth > 1 ? tree->callers[depth - 1].method : NULL;

    if (caller != NULL && !(is_in_c1 && linker->run.mixes_calls))
        vlog_event_set_text(call, VLOG_FIELD_CALLER, caller);
    tree->depth = (gint32)depth - (call->kind != VLOG_EVENT_INLINED);
    if (call->kind == VLOG_EVENT_INLINED)
        tree->callers[depth] =
            (Caller){is_twin ? NULL
                             : g_string_chunk_insert_const(
                                   linker->callers, vlog_event_text(call, VLOG_FIELD_METHOD)),
                     compiler, bci,
                     is_twin ? G_MAXINT64 : vlog_event_number(call, VLOG_FIELD_BYTECODE_BYTES)};
}

void
vlog_text_trees_add_call(Linker *linker, VlogEvent *call)
{
    Run *run = &linker->run;
    Tree *tree = tree_of(linker, call);

    if (vlog_event_has(call, VLOG_FIELD_BCI)) {
        run->site_bci = vlog_event_number(call, VLOG_FIELD_BCI);
        run->site_depth =
            vlog_known_or(vlog_event_number(call, VLOG_FIELD_DEPTH), -1) + run->is_untiered;
    }

    gint64 depth = run->site_depth;

    vlog_event_set_number(call, VLOG_FIELD_BCI, run->site_bci);
    vlog_event_unset(call, VLOG_FIELD_DEPTH);
    if (depth > VLOG_MAX_DEPTH)
        note_problem(call, VLOG_TOO_DEEP);
    if (tree->line == 0 ||
        (vlog_event_is(call, FLAG_LONE_THREAD) && !vlog_text_has_threads(linker, call))) {
        if (vlog_wants_kind(&linker->wants, VLOG_EVENT_INLINED))
            find_caller(linker, tree, call, depth);
        return;
    }
    if (tree->n_sites == 0)
        hold_header(linker, tree, call);
    vlog_event_set_text(call, VLOG_FIELD_ROOT, root_of(linker, tree));
    vlog_event_set_text(call, VLOG_FIELD_LEVEL, tree->level);
    vlog_event_set_number(call, VLOG_FIELD_COMPILE_ID, tree->compile_id);
    vlog_event_set_number(call, VLOG_FIELD_START_LINE, tree->line);
    vlog_event_set_number(call, VLOG_FIELD_SITE, tree->n_sites++);
    if (depth < 1 || depth > MIN(tree->depth + 1, VLOG_MAX_DEPTH))
        return;
    vlog_event_set_number(call, VLOG_FIELD_DEPTH, depth);
    vlog_event_set_number(call, VLOG_FIELD_PARENT_SITE, tree->parents[depth - 1]);
    if (call->kind == VLOG_EVENT_INLINED) {
        tree->parents[depth] = tree->n_sites - 1;
        tree->depth = (gint32)depth;
    }
}
