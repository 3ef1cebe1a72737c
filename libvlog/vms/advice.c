/* Fits a JVM's advice to a case. */
#include "vms/vm-private.h"

const VlogAdvice *
vlog_vm_find_advice(const VlogVm *vm, const char *topic)
{
    for (const VlogAdvice *advice = vm->advice; advice->topic != NULL; advice++) {
        if (g_str_equal(advice->topic, topic))
            return advice;
    }
    return NULL;
}

GPtrArray *
vlog_vm_spell_options(const VlogVm *vm, const char *patterns, const VlogCase *facts,
                      const char **note)
{
    g_auto(GStrv) words = g_strsplit(patterns, " ", 0);
    GPtrArray *options = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    const char *unused;

    for (GStrv word = words; *word != NULL; word++)
        vm->spell_option(*word, facts, options, note != NULL ? note : &unused);
    return options;
}

/* Returns FALSE, and appends nothing, if the sentence does not fit. */
static gboolean
append_sentence(GString *out, const VlogVm *vm, const char *sentence, const VlogCase *facts,
                VlogRemedy *remedy, const char **note)
{
    g_auto(GStrv) parts = g_strsplit(sentence, "`", 0);
    gsize length = out->len;

    for (guint i = 0; parts[i] != NULL; i++) {
        g_autoptr(GPtrArray) options =
            i % 2 == 1 ? vlog_vm_spell_options(vm, parts[i], facts, note) : NULL;
        g_autofree char *quoted = options != NULL ? vlog_quote_options(options) : NULL;

        if (options != NULL && options->len == 0 && i == 1) {
            g_string_truncate(out, length);
            return FALSE;
        }
        if (options != NULL && remedy->options == NULL)
            remedy->options = g_strdupv((GStrv)options->pdata);
        g_string_append(out, options != NULL && options->len > 0 ? quoted : parts[i]);
    }
    return TRUE;
}

VlogRemedy
vlog_vm_spell_advice(const VlogVm *vm, const VlogAdvice *advice, const VlogCase *facts)
{
    gboolean has_method = advice->for_method != NULL && facts->worst_method != NULL;
    g_autoptr(GString) text = g_string_new(has_method ? advice->for_method : NULL);
    GString *out = g_string_new(NULL);
    VlogRemedy remedy = {0};
    const char *note = NULL;

    g_string_append_printf(text, " %s", advice->advice);
    g_string_replace(text, "$COMPILER",
                     facts->compiler != NULL ? facts->compiler : "the optimizing compiler", 0);

    g_auto(GStrv) sentences = g_regex_split_simple("(?<=[.]) ", g_strstrip(text->str), 0, 0);
    for (GStrv sentence = sentences; *sentence != NULL; sentence++) {
        if (append_sentence(out, vm, *sentence, facts, &remedy, &note))
            g_string_append_c(out, ' ');
    }
    if (out->len == 0)
        g_string_append(out, "No option helps that the run did not have.");
    if (note != NULL)
        g_string_append(out, note);
    remedy.text = g_strchomp(g_string_free(out, FALSE));
    if (remedy.options == NULL)
        remedy.options = g_new0(char *, 1);
    return remedy;
}

char *
vlog_quote_options(const GPtrArray *options)
{
    GString *out = g_string_new(NULL);

    for (guint i = 0; i < options->len; i++) {
        const char *option = options->pdata[i];
        gboolean is_plain =
            option[strspn(option, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "+-=:,./_")] == '\0';
        g_autofree char *quoted = is_plain ? g_strdup(option) : g_shell_quote(option);

        g_string_append_printf(out, "%s%s", i > 0 ? " " : "", quoted);
    }
    return g_string_free(out, FALSE);
}
