/* Look-ups in a JVM's tables. */
#include "vms/hotspot-private.h"

const VlogVm *const vlog_vms[] = {
    &vlog_openj9_vm,
    &vlog_hotspot_vm,
    NULL,
};

const VlogVm vlog_unknown_vm = {
    .title = "HotSpot",
    .loop_compiles = "OSR compiles",
    .code_title = "Code",
    .times_option = VLOG_HOTSPOT_LOGGING,
    .inlining_option = VLOG_HOTSPOT_LOGGING,
    .inlining_lines = "inlining records",
};

const char *
vlog_vm_explain_recompile(const VlogVm *vm, char letter)
{
    const char *words = vm->recompile_reasons != NULL ? vm->recompile_reasons[letter & 0x7F] : NULL;

    return words != NULL ? words : "a reason new to libvlog";
}

const VlogFailureKind *
vlog_vm_classify_failure(const VlogVm *vm, const char *reason)
{
    const VlogFailureKind *kind = vm->failures;

    while (kind->words != NULL && strstr(reason, kind->words) == NULL)
        kind++;
    return kind;
}

const VlogCallReason *
vlog_vm_explain_call(const VlogVm *vm, const char *reason)
{
    static const VlogCallReason unknown = {0};
    const VlogCallReason *known =
        vm->explains_calls && reason != NULL ? vm->call_reasons : &unknown;

    while (known->words != NULL && !g_str_has_prefix(reason, known->words))
        known++;
    return known;
}

gboolean
vlog_begins_with_any(const char *text, const char *const *beginnings)
{
    for (; text != NULL && beginnings != NULL && *beginnings != NULL; beginnings++) {
        if (g_str_has_prefix(text, *beginnings))
            return TRUE;
    }
    return FALSE;
}

gboolean
vlog_vm_is_platform_method(const VlogVm *vm, const char *method)
{
    return vlog_begins_with_any(method, vm->platform_packages);
}

const VlogAdvice *
vlog_vm_find_advice(const VlogVm *vm, const char *topic)
{
    for (const VlogAdvice *advice = vm->advice; advice->topic != NULL; advice++) {
        if (g_str_equal(advice->topic, topic))
            return advice;
    }
    return NULL;
}

char *
vlog_vm_spell_advice(const VlogVm *vm, const VlogAdvice *advice, const VlogCase *facts)
{
    gboolean has_method = advice->for_method != NULL && facts->worst_method != NULL;
    g_autofree char *text =
        g_strjoin(" ", has_method ? advice->for_method : "", advice->advice, NULL);
    g_auto(GStrv) parts = g_strsplit(g_strstrip(text), "`", 0);
    GString *out = g_string_new(NULL);
    const char *note = NULL;

    for (guint i = 0; parts[i] != NULL; i++) {
        g_autofree char *option = i % 2 == 1 ? vm->spell_option(parts[i], facts, &note) : NULL;
        g_string_append(out, option != NULL ? option : parts[i]);
    }
    if (note != NULL)
        g_string_append(g_string_append_c(out, ' '), note);
    return g_string_free(out, FALSE);
}

char *
vlog_quote_option(const char *option)
{
    gboolean is_plain =
        option[strspn(option, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "+-=:,./_")] == '\0';

    return is_plain ? g_strdup(option) : g_shell_quote(option);
}
