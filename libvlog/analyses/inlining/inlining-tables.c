/* The results of a VlogInlining. */
#include "analyses/inlining/inlining-private.h"

static VlogTable *
list_sites(const VlogInlining *inlining)
{
    static const VlogColumn columns[] = {
        {"line", "Log line", VLOG_TYPE_ID},
        {"outcome", "Outcome", VLOG_TYPE_TEXT},
        {"guarded", "Guarded", VLOG_TYPE_BOOLEAN},
        {"level", "Level", VLOG_TYPE_LEVEL},
        {"bci", "BCI", VLOG_TYPE_ID},
        {"bytecode_bytes", "Bytecode", VLOG_TYPE_BYTES},
        {"callee", "Callee", VLOG_TYPE_METHOD},
        {"root", "Root", VLOG_TYPE_METHOD},
        {"caller", "Caller", VLOG_TYPE_METHOD},
        {"chain", NULL, VLOG_TYPE_WORDS},
        {"caller_copies", NULL, VLOG_TYPE_COUNT},
        {"guard_line", NULL, VLOG_TYPE_ID},
        {"reason", "Reason", VLOG_TYPE_TEXT},
        {"compiler", NULL, VLOG_TYPE_TEXT},
        {"meaning", NULL, VLOG_TYPE_TEXT},
        {"limit", NULL, VLOG_TYPE_TEXT},
        {"option", NULL, VLOG_TYPE_TEXT},
        VLOG_PLACE_COLUMNS,
    };
    VlogTable *table = VLOG_TABLE_WITH_PLACES(columns, inlining->base.class_path);

    for (guint i = 0; i < inlining->sites->len; i++) {
        const VlogCall *site = &g_array_index(inlining->sites, VlogCall, i);
        const VlogCallReason *known = vlog_vm_explain_call(inlining->vm, site->reason);
        VLOG_ADD_ROW(table, NUMBER(site->line), TEXT(vlog_call_get_outcome(site)),
                     NUMBER(vlog_known(site->guard_line)), TEXT(site->level), NUMBER(site->bci),
                     NUMBER(site->bytecode_bytes), TEXT(site->callee), TEXT(site->root),
                     TEXT(site->caller), TEXT(site->chain), NUMBER(site->caller_copies),
                     NUMBER(site->guard_line), TEXT(site->reason),
                     TEXT(vlog_vm_find_compiler(inlining->vm, site->level, site->reason)),
                     TEXT(known->meaning), TEXT(known->limit), TEXT(known->option),
                     PLACE(site->place));
    }
    return table;
}

VlogTable *
vlog_tree_table_new(const VlogInlining *inlining)
{
    static const VlogColumn columns[] = {
        {"body_line", "Body", VLOG_TYPE_ID},
        {"root", "Root", VLOG_TYPE_METHOD},
        {"level", "Level", VLOG_TYPE_LEVEL},
        {"depth", "Depth", VLOG_TYPE_COUNT},
        {"outcome", "Outcome", VLOG_TYPE_TEXT},
        {"guarded", "Guarded", VLOG_TYPE_BOOLEAN},
        {"callee", "Callee", VLOG_TYPE_METHOD},
        {"caller", NULL, VLOG_TYPE_METHOD},
        {"bci", "BCI", VLOG_TYPE_ID},
        {"bytecode_bytes", "Bytecode", VLOG_TYPE_BYTES},
        {"site", NULL, VLOG_TYPE_ID},
        {"parent_site", NULL, VLOG_TYPE_ID},
        {"line", "Log line", VLOG_TYPE_ID},
        {"reason", "Reason", VLOG_TYPE_TEXT},
        VLOG_PLACE_COLUMNS,
    };

    return VLOG_TABLE_WITH_PLACES(columns, inlining->base.class_path);
}

void
vlog_tree_table_add(VlogTable *table, const VlogInlineTree *tree)
{
    g_autoptr(GArray) steps = vlog_inline_tree_walk(tree);

    for (guint i = 0; i < steps->len; i++) {
        const VlogTreeStep *step = &g_array_index(steps, VlogTreeStep, i);
        const VlogCall *call = vlog_inline_tree_call(tree, step->index);
        gboolean has_place = call->parent != VLOG_PARENT_UNKNOWN;
        gint64 parent_site =
            call->parent >= 0 ? vlog_inline_tree_call(tree, call->parent)->site : VLOG_PARENT_ROOT;

        VLOG_ADD_ROW(table, NUMBER(tree->line), TEXT(tree->method), TEXT(tree->level),
                     NUMBER(has_place ? step->depth : VLOG_UNKNOWN),
                     TEXT(vlog_call_get_outcome(call)), NUMBER(vlog_known(call->guard_line)),
                     TEXT(call->callee), TEXT(vlog_inline_tree_get_caller(tree, call)),
                     NUMBER(call->bci), NUMBER(call->bytecode_bytes), NUMBER(call->site),
                     NUMBER(has_place ? parent_site : VLOG_UNKNOWN), NUMBER(call->line),
                     TEXT(call->reason), PLACE(call->place));
    }
}

VlogTable *
vlog_inline_tree_table_new(void)
{
    static const VlogColumn columns[] = {
        {"inlined_bytecode_bytes", "Inlined code", VLOG_TYPE_BYTES},
        {"inlined", "Methods", VLOG_TYPE_COUNT},
        {"announced", NULL, VLOG_TYPE_COUNT},
        {"code_bytes", "Code", VLOG_TYPE_BYTES},
        {"code_start", NULL, VLOG_TYPE_ADDRESS},
        {"succeeded", NULL, VLOG_TYPE_BOOLEAN},
        {"level", "Level", VLOG_TYPE_LEVEL},
        {"line", "Log line", VLOG_TYPE_ID},
        {"end_line", NULL, VLOG_TYPE_ID},
        {"method", "Method", VLOG_TYPE_BRIEF_METHOD},
    };

    return VLOG_TABLE_NEW(columns);
}

void
vlog_inline_tree_table_add(VlogTable *table, const VlogInlineTree *tree)
{
    VLOG_ADD_ROW(table, NUMBER(tree->inlined_bytes), NUMBER(tree->inlined), NUMBER(tree->announced),
                 NUMBER(tree->code_bytes), NUMBER(tree->code_start), NUMBER(tree->succeeded),
                 TEXT(tree->level), NUMBER(tree->line), NUMBER(tree->end_line), TEXT(tree->method));
}

static int
compare_inlined_bytes(gconstpointer a, gconstpointer b)
{
    return VLOG_COMPARE(VLOG_RECORD(VlogInlineTree, b)->inlined_bytes,
                        VLOG_RECORD(VlogInlineTree, a)->inlined_bytes);
}

VlogTable *
vlog_inlining_list_largest(VlogInlining *inlining, guint top)
{
    VlogTable *table = vlog_inline_tree_table_new();

    g_ptr_array_sort(inlining->trees, compare_inlined_bytes);
    for (guint i = 0; i < vlog_top(inlining->trees->len, top); i++)
        vlog_inline_tree_table_add(table, inlining->trees->pdata[i]);
    return table;
}

static gint64
count_of(const VlogCallee *callee, VlogEventKind kind)
{
    return kind == VLOG_EVENT_CALLED ? callee->called : callee->inlined;
}

static int
compare_callees(gconstpointer a, gconstpointer b, gpointer data)
{
    VlogEventKind kind = *(VlogEventKind *)data;
    int order = VLOG_COMPARE(count_of(VLOG_RECORD(VlogCallee, b), kind),
                             count_of(VLOG_RECORD(VlogCallee, a), kind));

    return order != 0 ? order : vlog_name_table_compare_names(a, b, NULL);
}

VlogTable *
vlog_inlining_list_callees(VlogInlining *inlining, VlogEventKind first, guint top)
{
    static const VlogColumn columns[] = {
        {"inlined", "Inlined", VLOG_TYPE_COUNT},
        {"called", "Called", VLOG_TYPE_COUNT},
        {"cold_called", "Cold calls", VLOG_TYPE_COUNT},
        {"bytecode_bytes", "Bytecode", VLOG_TYPE_BYTES},
        {"method", "Method", VLOG_TYPE_METHOD},
    };
    VlogTable *table = VLOG_TABLE_NEW(columns);
    g_autoptr(GPtrArray) sorted = vlog_name_table_sort(&inlining->callees, compare_callees, &first);

    for (guint i = 0; i < vlog_top(sorted->len, top); i++) {
        const VlogCallee *callee = sorted->pdata[i];
        if (first != VLOG_EVENT_UNRECOGNIZED && count_of(callee, first) == 0)
            break;
        VLOG_ADD_ROW(table, NUMBER(callee->inlined), NUMBER(callee->called),
                     NUMBER(callee->cold_called), NUMBER(callee->bytecode_bytes),
                     TEXT(callee->name));
    }
    return table;
}

VlogTable *
vlog_inlining_list_groups(VlogInlining *inlining, const char *(*get_group)(const char *, GString *),
                          guint top)
{
    static const VlogColumn columns[] = {
        {"inlined", "Inlined", VLOG_TYPE_COUNT},
        {"called", "Called", VLOG_TYPE_COUNT},
        {"cold_called", "Cold calls", VLOG_TYPE_COUNT},
        {"name", "Callees in", VLOG_TYPE_TEXT},
    };
    VlogTable *table = VLOG_TABLE_NEW(columns);
    g_autoptr(GString) buffer = g_string_new(NULL);
    VlogEventKind first = VLOG_EVENT_INLINED;
    VlogNameTable groups;

    vlog_name_table_init(&groups, sizeof(VlogCallee));
    for (guint i = 0; i < inlining->callees.records->len; i++) {
        const VlogCallee *callee = inlining->callees.records->pdata[i];
        VlogCallee *group = vlog_name_table_ensure(&groups, get_group(callee->name, buffer), NULL);

        group->inlined += callee->inlined;
        group->called += callee->called;
        group->cold_called += callee->cold_called;
    }

    g_autoptr(GPtrArray) sorted = vlog_name_table_sort(&groups, compare_callees, &first);
    for (guint i = 0; i < vlog_top(sorted->len, top); i++) {
        const VlogCallee *group = sorted->pdata[i];

        VLOG_ADD_ROW(table, NUMBER(group->inlined), NUMBER(group->called),
                     NUMBER(group->cold_called), TEXT(group->name));
    }
    vlog_name_table_clear(&groups, NULL);
    return table;
}

VlogTable *
vlog_inlining_list(VlogInlining *inlining)
{
    g_return_val_if_fail(inlining != NULL, NULL);
    vlog_analysis_finish(&inlining->base);

    if (inlining->view == VLOG_INLINE_SITES)
        return list_sites(inlining);
    if (inlining->view == VLOG_INLINE_RANKINGS)
        return vlog_inlining_list_callees(inlining, VLOG_EVENT_UNRECOGNIZED, 0);

    if (inlining->view == VLOG_INLINE_REASONS)
        return vlog_inlining_list_reasons(inlining);

    VlogTable *table = vlog_tree_table_new(inlining);
    for (guint i = 0; i < inlining->trees->len; i++)
        vlog_tree_table_add(table, inlining->trees->pdata[i]);
    return table;
}
