/* The optimizations that B lost or gained, for people and for programs. */
#include "analyses/diff/diff-private.h"
#include "core/signature-private.h"
#include "render/figure-private.h"

static const char *const kind_names[] = {
    [VLOG_LOST_INLINING] = "inlining",
    [VLOG_LOST_ALLOCATION] = "allocation",
    [VLOG_LOST_LOCK] = "lock",
    [VLOG_LOST_INTRINSIC] = "intrinsic",
    [VLOG_LOST_COMPILATION] = "compilation",
};

gboolean
vlog_diff_knows_final_code(const VlogDiff *diff)
{
    return diff->final_code[VLOG_SIDE_A]->len > 0 && diff->final_code[VLOG_SIDE_B]->len > 0;
}

static char *
describe(const VlogLoss *loss, guint when, const VlogVm *vm)
{
    const VlogCodeMethod *method = loss->methods[when];

    if (loss->facts[when].holder != NULL)
        return vlog_code_fact_describe(&loss->facts[when]);
    if (loss->kind == VLOG_LOST_INTRINSIC)
        return g_strdup("not called");
    if (when == 0)
        return g_strdup("compiled");
    if (method->is_barred)
        return g_strdup("barred from the optimizing compiler");
    return g_strdup_printf("never compiled, as its %s are over the limit of %s",
                           COUNTED(method->bytecode_bytes, "byte"),
                           AS_COUNT(vm->huge_method_bytes));
}

static char *
advise(const VlogLoss *loss, const VlogVm *vm)
{
    const VlogCodeFact *now = &loss->facts[1];
    const VlogCallReason *known = vlog_vm_explain_call(vm, now->reason);

    switch (loss->kind) {
    case VLOG_LOST_ALLOCATION:
        return g_strdup("The JIT did without this object, but now it escapes: it is stored, "
                        "returned, or passed to a call that is "
                        "not inlined. Pass its fields instead, or copy it on the rare path.");
    case VLOG_LOST_LOCK:
        return g_strdup(
            "The JIT can no longer tell that only one thread sees the object. Make it a "
            "local again, or use a class without locks.");
    case VLOG_LOST_INTRINSIC:
        return g_strdup("The JVM has hand-tuned machine code for this method. Call it rather than "
                        "write it out, and see that no option switches it off.");
    case VLOG_LOST_COMPILATION:
        return g_strdup(loss->methods[1]->is_barred
                            ? "vlog-method on B's log tells why."
                            : "Split the method. -XX:-DontCompileHugeMethods lifts the limit.");
    default:
        if (known->meaning == NULL)
            return g_strdup(
                "If the callee has grown, move its rare paths into methods of their own.");
        return known->option == NULL ? g_strdup(known->meaning)
                                     : g_strdup_printf("%s The limit is %s (%s).", known->meaning,
                                                       known->limit, known->option);
    }
}

/* `in_b` says which of the loss's two states is B's. */
static void
add_row(VlogTable *table, const VlogLoss *loss, guint in_b, const VlogFinalCode *b_code)
{
    const VlogCodeFact *fact = &loss->facts[in_b];
    const char *holder = loss->methods[in_b]->name;
    gboolean is_whole = loss->kind == VLOG_LOST_COMPILATION;
    gint64 bci = fact->holder != NULL ? vlog_code_fact_find_bci(fact, b_code->class_path)
                 : is_whole           ? 0
                                      : VLOG_UNKNOWN;
    VlogPlace place = vlog_class_path_find_place(b_code->class_path, holder, bci);
    g_autofree char *method = g_strndup(holder, vlog_signature_split(holder).descriptor - holder);
    g_autofree char *brief = vlog_method_name_briefly(holder);
    g_autofree char *a = describe(loss, !in_b, b_code->vm), *b = describe(loss, in_b, b_code->vm);
    g_autofree char *what =
        is_whole ? g_strdup(brief)
                 : vlog_code_fact_name(&loss->facts[fact->holder != NULL ? in_b : !in_b]);
    g_autofree char *advice = in_b == 1 ? advise(loss, b_code->vm) : NULL;
    g_autofree char *edited =
        loss->edited != NULL ? vlog_method_name_briefly(loss->edited->name) : NULL;
    g_autofree char *hint =
        advice != NULL && edited != NULL
            ? g_strdup_printf(
                  "%s Look first at %s, which changed and is compiled together with it.", advice,
                  edited)
            : NULL;
    g_autofree char *where = place.file != NULL ? g_strdup(AS_PLACE(place))
                             : vlog_known(bci) && bci >= 0 && !is_whole
                                 ? g_strdup_printf("%s @%s", brief, AS_ID(bci))
                                 : g_strdup(brief);

    VLOG_ADD_ROW(table, TEXT(kind_names[loss->kind]), TEXT(method), NUMBER(bci), TEXT(place.file),
                 NUMBER(place.line), TEXT(where), TEXT(what), TEXT(a), TEXT(b),
                 TEXT(hint != NULL ? hint : advice));
}

static int
compare_places(gconstpointer a, gconstpointer b)
{
    const VlogLoss *x = a, *y = b;
    int order = strcmp(x->methods[0]->name, y->methods[0]->name);

    return order != 0 ? order : VLOG_COMPARE(x->facts[0].bci, y->facts[0].bci);
}

VlogTable *
vlog_diff_list_optimizations(const VlogDiff *diff, VlogDiffPart part, gboolean settings_differ)
{
    static const VlogColumn columns[] = {
        {"kind", NULL, VLOG_TYPE_TEXT},      {"method", NULL, VLOG_TYPE_METHOD},
        {"bci", NULL, VLOG_TYPE_ID},         {"source_file", NULL, VLOG_TYPE_TEXT},
        {"source_line", NULL, VLOG_TYPE_ID}, {"place", "Place in B", VLOG_TYPE_TEXT},
        {"what", "What", VLOG_TYPE_TEXT},    {"a", "Was", VLOG_TYPE_TEXT},
        {"b", "Now", VLOG_TYPE_TEXT},        {"advice", "What to try", VLOG_TYPE_TEXT},
    };
    VlogTable *table = VLOG_TABLE_NEW(columns);
    guint in_b = part == VLOG_DIFF_LOST;

    if (!vlog_diff_knows_final_code(diff))
        return table;

    g_autoptr(GArray) losses =
        vlog_code_find_losses(diff->final_code[!in_b], diff->final_code[in_b], settings_differ);

    g_array_sort(losses, compare_places);
    for (guint i = 0; i < losses->len; i++)
        add_row(table, &g_array_index(losses, VlogLoss, i), in_b,
                diff->final_code[VLOG_SIDE_B]->pdata[0]);
    return table;
}

void
vlog_diff_write_optimizations(VlogText *text, const VlogTable *changes)
{
    int widths[2] = {0, 0};

    if (text->is_markdown) {
        vlog_text_table(text, changes);
        return;
    }
    for (guint row = 0; row < changes->n_rows; row++) {
        widths[0] = MAX(widths[0], (int)strlen(vlog_table_get_string(changes, row, "place")));
        widths[1] = MAX(widths[1], (int)strlen(vlog_table_get_string(changes, row, "what")));
    }
    for (guint row = 0; row < changes->n_rows; row++) {
        const char *advice = vlog_table_get_string(changes, row, "advice");

        vlog_text_line(text, "  %-*s  %-*s  was %s; now %s", widths[0],
                       vlog_table_get_string(changes, row, "place"), widths[1],
                       vlog_table_get_string(changes, row, "what"),
                       vlog_table_get_string(changes, row, "a"),
                       vlog_table_get_string(changes, row, "b"));
        if (advice != NULL &&
            (row + 1 == changes->n_rows ||
             !g_str_equal(advice, vlog_table_get_string(changes, row + 1, "advice"))))
            vlog_text_paragraph(text, "    ", advice);
    }
}

gboolean
vlog_diff_find_loss(VlogDiff *diff, GError **error)
{
    g_return_val_if_fail(diff != NULL, FALSE);

    g_autoptr(VlogTable) lost = vlog_diff_list(diff, VLOG_DIFF_LOST, 0);

    if (!vlog_diff_knows_final_code(diff))
        g_set_error(
            error, VLOG_ERROR, VLOG_ERROR_UNAVAILABLE,
            "cannot tell whether an optimization was lost: side %s shows the inside of no "
            "optimized code. Run until it is hot, with %s",
            diff->final_code[VLOG_SIDE_A]->len == 0 ? "A" : "B",
            (diff->baseline_vm != NULL ? diff->baseline_vm : &vlog_hotspot_vm)->inlining_option);
    return lost->n_rows > 0;
}

const char *
vlog_diff_describe_no_loss(const VlogDiff *diff)
{
    const GPtrArray *a = diff->final_code[VLOG_SIDE_A], *b = diff->final_code[VLOG_SIDE_B];

    return ((const VlogFinalCode *)b->pdata[0])->vm->explains_calls ||
                   MIN(a->len, b->len) >= VLOG_RUNS_WITHOUT_REASONS
               ? "No optimization that a log shows was lost in B."
               : "No callee that grew lost its inlining in B. Other losses take four runs a side "
                 "to tell.";
}
