#include "analyses/inlining/inline-tree-private.h"

#include "core/arena-private.h"

/* Several for each of a JVM's compile threads. An older block will get no end line any more. */
#define MAX_OPEN_BLOCKS 64

typedef struct {
    VlogInlineTree tree;
    VlogArena names;
    gint64 thread; /* for a tree with a compile id, which ends where its thread's next begins */
} Block;

static const char *
copy_text(Block *block, const char *text)
{
    return text != NULL ? vlog_arena_copy(&block->names, text, strlen(text)) : NULL;
}

static void
block_free(gpointer data)
{
    Block *block = data;

    g_array_unref(block->tree.calls);
    g_ptr_array_unref(block->tree.notes);
    vlog_arena_clear(&block->names);
    g_free(block);
}

void
vlog_tree_builder_init(VlogTreeBuilder *builder, VlogTreeSink sink, gpointer object)
{
    *builder = (VlogTreeBuilder){
        .sink = sink,
        .object = object,
        .open = g_ptr_array_new_with_free_func(block_free),
        .spare = g_ptr_array_new_with_free_func(block_free),
    };
}

void
vlog_tree_builder_clear(VlogTreeBuilder *builder)
{
    g_ptr_array_unref(builder->open);
    g_ptr_array_unref(builder->spare);
}

static void
close_block(VlogTreeBuilder *builder, guint index)
{
    Block *block = g_ptr_array_steal_index(builder->open, index);

    builder->sink(builder->object, &block->tree);
    g_array_set_size(block->tree.calls, 0);
    g_ptr_array_set_size(block->tree.notes, 0);
    vlog_arena_reset(&block->names);
    g_ptr_array_add(builder->spare, block);
}

void
vlog_tree_builder_flush(VlogTreeBuilder *builder)
{
    while (builder->open->len > 0)
        close_block(builder, 0);
}

static Block *
open_block(VlogTreeBuilder *builder)
{
    Block *block;

    if (builder->open->len >= MAX_OPEN_BLOCKS &&
        !vlog_known(((Block *)builder->open->pdata[0])->tree.compile_id))
        close_block(builder, 0);
    if (builder->spare->len > 0) {
        block = g_ptr_array_steal_index(builder->spare, builder->spare->len - 1);
    } else {
        block = g_new0(Block, 1);
        block->tree.calls = g_array_new(FALSE, FALSE, sizeof(VlogCall));
        block->tree.notes = g_ptr_array_new_with_free_func((GDestroyNotify)vlog_event_free);
    }
    block->tree = (VlogInlineTree){
        .hash = VLOG_UNKNOWN,
        .line = VLOG_UNKNOWN,
        .compile_id = VLOG_UNKNOWN,
        .announced = VLOG_UNKNOWN,
        .code_start = VLOG_UNKNOWN,
        .bytecode_bytes = VLOG_UNKNOWN,
        .end_line = VLOG_UNKNOWN,
        .code_bytes = VLOG_UNKNOWN,
        .succeeded = VLOG_UNKNOWN,
        .calls = block->tree.calls,
        .notes = block->tree.notes,
    };
    block->thread = VLOG_UNKNOWN;
    g_ptr_array_add(builder->open, block);
    builder->has_seen_any = TRUE;
    return block;
}

static void
take_compile(Block *block, const VlogEvent *event)
{
    VlogInlineTree *tree = &block->tree;

    tree->compile_id = vlog_event_number(event, VLOG_FIELD_COMPILE_ID);
    if (!vlog_known(tree->compile_id))
        return;
    block->thread = vlog_event_number(event, VLOG_FIELD_THREAD);
    tree->level = copy_text(block, vlog_event_text(event, VLOG_FIELD_LEVEL));
    tree->code_bytes = vlog_event_number(event, VLOG_FIELD_CODE_BYTES);
}

static void
add_header(VlogTreeBuilder *builder, const VlogEvent *event)
{
    for (guint i = builder->open->len; vlog_event_has(event, VLOG_FIELD_COMPILE_ID) && i-- > 0;) {
        if (((Block *)builder->open->pdata[i])->thread ==
            vlog_event_number(event, VLOG_FIELD_THREAD))
            close_block(builder, i);
    }

    Block *block = open_block(builder);
    VlogInlineTree *tree = &block->tree;

    tree->method = copy_text(block, vlog_event_text(event, VLOG_FIELD_METHOD));
    tree->logged_method = tree->method;
    tree->is_cut = vlog_event_is(event, VLOG_FLAG_NAME_CUT);
    tree->is_unlogged = vlog_event_is(event, VLOG_FLAG_CALLS_UNLOGGED);
    tree->is_loop_entry = vlog_event_is(event, VLOG_FLAG_DLT);
    tree->entry_bci = vlog_event_number(event, VLOG_FIELD_BCI);
    tree->bytecode_bytes = vlog_event_number(event, VLOG_FIELD_BYTECODE_BYTES);
    tree->name_key = event->name_key;
    tree->hash = vlog_event_number(event, VLOG_FIELD_BODY_HASH);
    tree->line = vlog_event_number(event, VLOG_FIELD_LINE);
    tree->announced = vlog_event_number(event, VLOG_FIELD_INLINED_COUNT);
    tree->code_start = vlog_event_number(event, VLOG_FIELD_CODE_START);
    take_compile(block, event);
}

/* The block's header may lie outside the window, or be lost. */
static Block *
find_block(VlogTreeBuilder *builder, const VlogEvent *event)
{
    gint64 header_line = vlog_event_number(event, VLOG_FIELD_START_LINE);
    const char *root = vlog_event_text(event, VLOG_FIELD_ROOT);

    for (guint i = builder->open->len; i-- > 0;) {
        Block *block = builder->open->pdata[i];
        if (block->tree.line == header_line)
            return block;
    }

    Block *block = open_block(builder);
    block->tree.line = header_line;
    take_compile(block, event);
    if (root != NULL) {
        block->tree.method = block->tree.logged_method = copy_text(block, root);
        block->tree.hash = vlog_event_number(event, VLOG_FIELD_BODY_HASH);
    }
    return block;
}

static void
add_call(VlogTreeBuilder *builder, const VlogEvent *event)
{
    Block *block = find_block(builder, event);
    VlogInlineTree *tree = &block->tree;
    VlogCall call = {
        .callee = vlog_arena_copy(&block->names, vlog_event_text(event, VLOG_FIELD_METHOD),
                                  event->name_length),
        .reason = copy_text(block, vlog_event_text(event, VLOG_FIELD_REASON)),
        .caller = copy_text(block, vlog_event_text(event, VLOG_FIELD_CALLER)),
        .line = vlog_event_number(event, VLOG_FIELD_LINE),
        .bci = vlog_event_number(event, VLOG_FIELD_BCI),
        .bytecode_bytes = vlog_event_number(event, VLOG_FIELD_BYTECODE_BYTES),
        .site = vlog_event_number(event, VLOG_FIELD_SITE),
        .parent_site = vlog_event_has(event, VLOG_FIELD_DEPTH)
                           ? vlog_event_number(event, VLOG_FIELD_PARENT_SITE)
                           : VLOG_UNKNOWN,
        .caller_hash = (guint32)vlog_event_number(event, VLOG_FIELD_CALLER_HASH),
        .callee_hash = (guint32)vlog_event_number(event, VLOG_FIELD_CALLEE_HASH),
        .kind = event->kind,
        .is_cut = vlog_event_is(event, VLOG_FLAG_NAME_CUT),
        .is_intrinsic = event->kind == VLOG_EVENT_INLINED &&
                        g_strcmp0(vlog_event_text(event, VLOG_FIELD_REASON), "(intrinsic)") == 0,
        .is_synchronized = vlog_event_is(event, VLOG_FLAG_SYNCHRONIZED),
        .has_next_callee = vlog_event_is(event, VLOG_FLAG_HAS_NEXT_CALLEE),
        .parent = VLOG_PARENT_UNKNOWN,
        .caller_copies = 1,
        .guard_line = VLOG_UNKNOWN,
    };

    call.position = (gint64)((guint64)call.caller_hash << 32 | (guint32)call.bci);
    g_array_append_val(tree->calls, call);
    builder->has_rootless_reasons |= tree->method == NULL && call.reason != NULL;
    /* Lines without a header have nothing to do with each other. */
    if (tree->method == NULL)
        close_block(builder, builder->open->len - 1);
}

/* The name counts too, as code space is reused. A cut line or a failure has only the name. */
static gboolean
is_ended_by(const VlogInlineTree *tree, const VlogEvent *end)
{
    gint64 code_start = vlog_event_number(end, VLOG_FIELD_CODE_START);

    if (tree->name_key != end->name_key || vlog_known(tree->compile_id) ||
        tree->line < vlog_event_number(end, VLOG_FIELD_START_LINE))
        return FALSE;
    return tree->code_start == code_start || !vlog_known(tree->code_start) ||
           !vlog_known(code_start);
}

static void
add_end(VlogTreeBuilder *builder, const VlogEvent *end)
{
    const char *level = vlog_event_text(end, VLOG_FIELD_LEVEL);

    for (guint i = 0; i < builder->open->len;) {
        Block *block = builder->open->pdata[i];
        VlogInlineTree *tree = &block->tree;
        if (!is_ended_by(tree, end)) {
            i++;
            continue;
        }
        if (tree->is_cut && !vlog_event_is(end, VLOG_FLAG_NAME_CUT)) {
            tree->method = vlog_event_text(end, VLOG_FIELD_METHOD);
            tree->is_cut = FALSE;
        }
        tree->level = level;
        tree->is_loop_entry = vlog_flags_are_extra_body(end->flags);
        tree->bytecode_bytes = vlog_event_number(end, VLOG_FIELD_BYTECODE_BYTES);
        tree->end_line = vlog_event_number(end, VLOG_FIELD_LINE);
        tree->code_bytes = vlog_event_number(end, VLOG_FIELD_CODE_BYTES);
        tree->succeeded = end->kind == VLOG_EVENT_COMPILE_END;
        close_block(builder, i);
    }
}

void
vlog_tree_builder_add(VlogTreeBuilder *builder, const VlogEvent *event)
{
    if (vlog_event_is(event, VLOG_FLAG_CALLS_SKIPPED))
        builder->has_seen_any = TRUE;
    else if (event->kind == VLOG_EVENT_INLINE_BLOCK)
        add_header(builder, event);
    else if (VLOG_BIT(event->kind) & VLOG_INLINING_KINDS)
        add_call(builder, event);
    else if (VLOG_BIT(event->kind) & VLOG_OPTIMIZATION_KINDS)
        g_ptr_array_add(find_block(builder, event)->tree.notes, vlog_event_copy(event));
    else if (vlog_event_is_attempt(event))
        add_end(builder, event);
}
