/* Inlining sites and trees, for people. */
#include <string.h>

#include "analyses/inlining/inlining-private.h"
#include "render/figure-private.h"

char *
vlog_inline_tree_describe(const VlogInlineTree *tree)
{
    GString *words = g_string_new(tree->level != NULL ? tree->level : "level unknown");

    if (tree->succeeded == FALSE)
        g_string_append(words, ", then failed");
    if (vlog_known(tree->code_bytes))
        g_string_append_printf(words, ", %s of code", AS_BYTES(tree->code_bytes));
    if (tree->is_unlogged)
        g_string_append(words, ", inlining not logged by this compiler");
    else
        g_string_append_printf(words, ", %s inlined", COUNTED(tree->inlined, "method"));
    if (tree->inlined > 0 && vlog_known(tree->inlined_bytes))
        g_string_append_printf(words, " (%s of bytecode)", AS_BYTES(tree->inlined_bytes));
    if (vlog_known(tree->announced) && tree->announced != tree->inlined)
        g_string_append_printf(words, " of %s announced", AS_COUNT(tree->announced));
    g_string_append_printf(words, ", line %s", AS_ID(tree->line));
    return g_string_free(words, FALSE);
}

char *
vlog_call_describe(const VlogCall *call)
{
    GString *words = g_string_new(vlog_call_get_words(call));

    if (call->place.file != NULL)
        g_string_append_printf(words, " at %s", vlog_place_spell(call->place).text);
    else if (vlog_known(call->bci))
        g_string_append_printf(words, " at bytecode %s", AS_ID(call->bci));
    if (call->bytecode_bytes > 0)
        g_string_append_printf(words, ", %s", AS_BYTES(call->bytecode_bytes));
    if (call->reason != NULL)
        g_string_append_printf(words, ": %s", call->reason);
    if (call->parent == VLOG_PARENT_UNKNOWN)
        g_string_append(words, ", caller unknown");
    else if (call->caller_copies > 1)
        g_string_append_printf(words, ", in one of its caller's %u copies", call->caller_copies);
    return g_string_free(words, FALSE);
}

/* A guard's own fallback is shown as part of the guarded inline. */
static gboolean
has_later_sibling(const VlogInlineTree *tree, const GArray *steps, guint position)
{
    guint depth = g_array_index(steps, VlogTreeStep, position).depth;

    while (++position < steps->len) {
        const VlogTreeStep *step = &g_array_index(steps, VlogTreeStep, position);
        if (step->depth < depth)
            return FALSE;
        if (step->depth == depth && !vlog_inline_tree_call(tree, step->index)->is_fallback)
            return TRUE;
    }
    return FALSE;
}

void
vlog_text_tree(VlogText *text, const VlogInlineTree *tree)
{
    g_autoptr(GArray) steps = vlog_inline_tree_walk(tree);
    g_autoptr(GString) rails = g_string_new(NULL);
    g_autofree char *summary = vlog_inline_tree_describe(tree);
    const gsize rail_width = strlen("|  ");

    vlog_text_heading(text, "%s", tree->method);
    vlog_text_line(text, "%s", summary);
    for (guint i = 0; i < steps->len; i++) {
        const VlogTreeStep *step = &g_array_index(steps, VlogTreeStep, i);
        const VlogCall *call = vlog_inline_tree_call(tree, step->index);
        if (call->is_fallback)
            continue;

        gboolean has_more = has_later_sibling(tree, steps, i);
        g_autofree char *words = vlog_call_describe(call);
        g_string_truncate(rails, (step->depth - 1) * rail_width);
        vlog_text_line(text, "%s%s %s  [%s]", rails->str, has_more ? "+-" : "`-", call->callee,
                       words);
        g_string_append(rails, has_more ? "|  " : "   ");
    }
}

#define UNDER_ROOT "                                              "

static void
write_site(VlogText *text, const VlogCall *site, gboolean name_callee)
{
    g_auto(GStrv) chain = g_strsplit(site->chain != NULL    ? site->chain
                                     : site->caller != NULL ? site->caller
                                                            : "",
                                     "\n", 0);

    vlog_text_line(text, "%8s  %-20s %-9s %5s  %s", AS_ID(site->line), vlog_call_get_words(site),
                   site->level != NULL ? site->level : "-", AS_ID(site->bci),
                   site->root != NULL     ? site->root
                   : site->reason != NULL ? "(root not logged)"
                                          : "(the block's header is missing)");
    for (GStrv link = chain; *link != NULL; link++) {
        if (link[1] == NULL && site->caller_copies > 1)
            vlog_text_line(text, UNDER_ROOT "> %s (or another of its copies)", *link);
        else
            vlog_text_labelled(text, UNDER_ROOT "> ", *link);
    }
    if (site->root != NULL && site->caller == NULL)
        vlog_text_line(text, UNDER_ROOT "> (caller unknown)");
    if (name_callee)
        vlog_text_labelled(text, UNDER_ROOT "= ", site->callee);
    if (site->place.file != NULL)
        vlog_text_line(text, "%9sat %s", "", vlog_place_spell(site->place).text);
    if (site->reason != NULL)
        vlog_text_line(text, "%9s%s", "", site->reason);
}

static void
write_totals(VlogText *text, const GArray *sites)
{
    g_autoptr(GHashTable) roots = g_hash_table_new(NULL, NULL);
    gint64 inlined = 0, guarded = 0, called = 0, cold_called = 0, fallbacks = 0;

    for (guint i = 0; i < sites->len; i++) {
        const VlogCall *site = &g_array_index(sites, VlogCall, i);
        gboolean is_inlined = site->kind == VLOG_EVENT_INLINED;
        inlined += is_inlined;
        guarded += is_inlined && vlog_known(site->guard_line);
        called += site->kind == VLOG_EVENT_CALLED;
        cold_called += site->kind == VLOG_EVENT_COLD_CALLED;
        fallbacks += site->is_fallback;
        if (site->root != NULL)
            g_hash_table_add(roots, (gpointer)site->root);
    }
    vlog_text_heading(text, "Totals, in %s", COUNTED(g_hash_table_size(roots), "root method"));
    vlog_text_line(text, "%8s  inlined, %s of them behind a guard", AS_COUNT(inlined),
                   AS_COUNT(guarded));
    vlog_text_line(text, "%8s  called", AS_COUNT(called));
    vlog_text_line(text, "%8s  cold-called, %s of them as part of a guarded inline",
                   AS_COUNT(cold_called), AS_COUNT(fallbacks));
}

static void
write_meaning(VlogText *text, const VlogCallReason *known, const char *indent)
{
    g_autoptr(GString) words =
        g_string_new(known->meaning != NULL ? known->meaning : "A reason that is new to libvlog.");

    if (known->limit != NULL)
        g_string_append_printf(words, " Default limit: %s.", known->limit);
    if (known->option != NULL)
        g_string_append_printf(words, " Option: %s", known->option);
    vlog_text_paragraph(text, indent, words->str);
}

static void
write_why(VlogText *text, const VlogInlining *inlining)
{
    g_autoptr(GHashTable) told = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < inlining->sites->len; i++) {
        const VlogCall *call = &g_array_index(inlining->sites, VlogCall, i);

        if (call->kind != VLOG_EVENT_CALLED || call->reason == NULL ||
            !g_hash_table_add(told, (gpointer)call->reason))
            continue;
        vlog_text_heading(text, "%s", call->reason);
        write_meaning(text, vlog_vm_explain_call(inlining->vm, call->reason), "  ");
    }
    if (inlining->builder.has_rootless_reasons) {
        vlog_text_gap(text);
        vlog_text_line(text, "Roots are logged with '%s'.", inlining->vm->inlining_option);
    }
}

void
vlog_text_reasons(VlogText *text, VlogInlining *inlining)
{
    g_autoptr(VlogTable) reasons = vlog_inlining_list_reasons(inlining);

    for (guint row = 0; row < reasons->n_rows; row++) {
        const char *compiler = vlog_table_get_string(reasons, row, "compiler");
        const char *reason = vlog_table_get_string(reasons, row, "reason");

        if (row == 0 ||
            g_strcmp0(compiler, vlog_table_get_string(reasons, row - 1, "compiler")) != 0)
            vlog_text_heading(text, "Calls left by %s%s",
                              compiler != NULL ? compiler : "either compiler",
                              g_strcmp0(compiler, inlining->vm->first_compiler) == 0
                                  ? ", which are decided again if the caller gets hot"
                                  : "");
        vlog_text_line(text, "%8s  %s", AS_COUNT(vlog_table_number(reasons, row, "count")), reason);
        write_meaning(text, vlog_vm_explain_call(inlining->vm, reason), "           ");
    }
}

/* Those of the final compiler, or those that a later one overrules. */
static void
write_sites(VlogText *text, const VlogInlining *inlining, gboolean overruled,
            gboolean is_one_method)
{
    gboolean is_first = TRUE;

    for (guint i = 0; i < inlining->sites->len; i++) {
        const VlogCall *site = &g_array_index(inlining->sites, VlogCall, i);

        if (site->is_fallback ||
            vlog_vm_is_overruled(inlining->vm, site->level, site->reason) != overruled)
            continue;
        if (is_first && inlining->vm->first_compiler != NULL)
            vlog_text_heading(
                text,
                overruled ? "In %s's temporary code, which matters only until the caller gets hot"
                          : "In final code%.0s",
                inlining->vm->first_compiler);
        if (is_first)
            vlog_text_heading(text, "%8s  %-20s %-9s %5s  Root > inlined callers%s", "Log line",
                              "Outcome", "Level", "BCI", is_one_method ? "" : " = callee");
        is_first = FALSE;
        write_site(text, site, !is_one_method);
    }
}

void
vlog_text_sites(VlogText *text, const VlogInlining *inlining)
{
    const GArray *sites = inlining->sites;
    gboolean is_one_method = TRUE;

    if (sites->len == 0)
        return;

    const VlogCall *first = &g_array_index(sites, VlogCall, 0);
    for (guint i = 1; i < sites->len; i++)
        is_one_method &= g_array_index(sites, VlogCall, i).callee == first->callee;
    if (is_one_method && vlog_known(first->bytecode_bytes))
        vlog_text_heading(text, "%s, %s of bytecode", first->callee,
                          AS_BYTES(first->bytecode_bytes));
    else if (is_one_method)
        vlog_text_heading(text, "%s", first->callee);

    write_sites(text, inlining, FALSE, is_one_method);
    write_sites(text, inlining, TRUE, is_one_method);
    if (inlining->vm->explains_calls)
        write_why(text, inlining);
    else
        write_totals(text, sites);
}
