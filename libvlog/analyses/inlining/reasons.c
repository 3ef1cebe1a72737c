/* Ranks the JVM's reasons for the calls that remain. */
#include "analyses/inlining/inlining-private.h"
#include "core/text-private.h"

void
vlog_inlining_count_refusals(VlogInlining *inlining, const char *compiler, const char *reason,
                             gint64 count)
{
    GString *key = g_string_assign(inlining->scratch, compiler != NULL ? compiler : "");
    gboolean is_new;
    VlogRefusal *refusal = vlog_name_table_ensure(
        &inlining->refusals, g_string_append(g_string_append_c(key, '\n'), reason)->str, &is_new);

    if (is_new)
        *refusal = (VlogRefusal){refusal->key, compiler, strchr(refusal->key, '\n') + 1, 0};
    refusal->count += count;
}

static int
commonest_first(gconstpointer a, gconstpointer b, gpointer first_compiler)
{
    const VlogRefusal *x = VLOG_RECORD(VlogRefusal, a), *y = VLOG_RECORD(VlogRefusal, b);
    int order = VLOG_COMPARE(x->compiler == NULL ? 1 : 2 * !g_strcmp0(x->compiler, first_compiler),
                             y->compiler == NULL ? 1 : 2 * !g_strcmp0(y->compiler, first_compiler));

    order = order != 0 ? order : VLOG_COMPARE(y->count, x->count);
    return order != 0 ? order : strcmp(x->key, y->key);
}

VlogTable *
vlog_inlining_list_reasons(VlogInlining *inlining)
{
    static const VlogColumn columns[] = {
        {"compiler", "Compiler", VLOG_TYPE_TEXT}, {"count", "Calls", VLOG_TYPE_COUNT},
        {"reason", "Reason", VLOG_TYPE_TEXT},     {"meaning", NULL, VLOG_TYPE_TEXT},
        {"limit", NULL, VLOG_TYPE_TEXT},          {"option", NULL, VLOG_TYPE_TEXT},
    };
    VlogTable *table = VLOG_TABLE_NEW(columns);
    g_autoptr(GPtrArray) sorted = vlog_name_table_sort(&inlining->refusals, commonest_first,
                                                       (gpointer)inlining->vm->first_compiler);

    for (guint i = 0; i < sorted->len; i++) {
        const VlogRefusal *refusal = sorted->pdata[i];
        const VlogCallReason *known = vlog_vm_explain_call(inlining->vm, refusal->reason);

        VLOG_ADD_ROW(table, TEXT(refusal->compiler), NUMBER(refusal->count), TEXT(refusal->reason),
                     TEXT(known->meaning), TEXT(known->limit), TEXT(known->option));
    }
    return table;
}

VlogTable *
vlog_inlining_list_reason_totals(VlogInlining *inlining)
{
    static const VlogColumn columns[] = {
        {"reason", "Reason", VLOG_TYPE_TEXT},
        {"count", "Calls", VLOG_TYPE_COUNT},
    };
    VlogTable *table = VLOG_TABLE_NEW(columns);
    VlogNameTable totals;

    vlog_name_table_init(&totals, sizeof(VlogRefusal));
    for (guint i = 0; i < inlining->refusals.records->len; i++) {
        const VlogRefusal *refusal = inlining->refusals.records->pdata[i];

        ((VlogRefusal *)vlog_name_table_ensure(&totals, refusal->reason, NULL))->count +=
            refusal->count;
    }

    g_autoptr(GPtrArray) sorted = vlog_name_table_sort(&totals, commonest_first, NULL);
    for (guint i = 0; i < sorted->len; i++) {
        const VlogRefusal *total = sorted->pdata[i];

        VLOG_ADD_ROW(table, TEXT(total->key), NUMBER(total->count));
    }
    vlog_name_table_clear(&totals, NULL);
    return table;
}
