/* A site, as a Java programmer would name it. */
#include "analyses/optimizations/final-code-private.h"
#include "core/signature-private.h"
#include "render/figure-private.h"

static const char *
without_package(const char *class)
{
    const char *dot = strrchr(class, '.');

    return dot != NULL ? dot + 1 : class;
}

char *
vlog_method_name_briefly(const char *signature)
{
    VlogSignature parts = vlog_signature_split(signature);
    gsize skipped = parts.package_length > 0 ? parts.package_length + 1 : 0;

    return g_strdup_printf("%.*s.%.*s", (int)(parts.class_length - skipped), signature + skipped,
                           (int)parts.name_length, parts.member);
}

static char *
name_array(const char *class)
{
    g_autofree char *descriptor = g_strdelimit(g_strdup_printf("(%s)V", class), ".", '/');
    g_autoptr(GString) type = g_string_new(NULL);

    vlog_descriptor_append_brief(type, descriptor);
    return g_strdup_printf("new %.*s", (int)strcspn(type->str + 1, ")"), type->str + 1);
}

char *
vlog_code_fact_name(const VlogCodeFact *fact)
{
    const char *target = fact->target != NULL ? fact->target : "";
    g_autofree char *callee =
        fact->callee != NULL ? vlog_method_name_briefly(fact->callee->name) : NULL;

    switch (fact->kind) {
    case VLOG_CODE_CALL:
        return g_strconcat(callee, strstr(target, "()") != NULL ? "()" : "(..)", NULL);
    case VLOG_CODE_ALLOCATION:
        return *target == '[' ? name_array(target)
               : strstr(target, "$$Lambda") != NULL
                   ? g_strdup("a lambda's object")
                   : g_strconcat("new ", without_package(target), NULL);
    case VLOG_CODE_LOCK:
        return *target != '\0' ? g_strconcat("the lock in ", without_package(target), NULL)
                               : g_strdup("synchronized");
    default:
        return g_strconcat("trap ", target, NULL);
    }
}

static char *
describe_call(const VlogCodeFact *fact)
{
    gint64 bytes = fact->callee->bytecode_bytes;

    if (fact->is_intrinsic)
        return g_strdup("an intrinsic");
    if (fact->is_optimized)
        return fact->receivers != NULL ? g_strdup_printf("inlined (%s)", fact->receivers)
                                       : g_strdup("inlined");
    if (fact->reason == NULL)
        return g_strdup("a call");
    if (g_str_equal(fact->reason, "virtual call"))
        return g_strdup(fact->other_share > 0 && strchr(fact->receivers, ',') != NULL
                            ? "a virtual call, with 3 or more receivers"
                            : "a virtual call");
    if (strstr(fact->reason, "too big") != NULL && vlog_known(bytes))
        return g_strdup_printf("a call: %s, at %s", fact->reason, COUNTED(bytes, "byte"));
    return g_strconcat("a call: ", fact->reason, NULL);
}

char *
vlog_code_fact_describe(const VlogCodeFact *fact)
{
    if (fact->kind == VLOG_CODE_CALL)
        return describe_call(fact);
    return g_strdup(fact->is_optimized             ? "eliminated"
                    : fact->kind == VLOG_CODE_LOCK ? "locked"
                                                   : "allocated");
}

gint64
vlog_code_fact_find_bci(const VlogCodeFact *fact, VlogClassPath *class_path)
{
    if (fact->kind != VLOG_CODE_ALLOCATION || fact->is_in_callee || vlog_known(fact->new_bci))
        return vlog_known_or(fact->new_bci, fact->bci);

    VlogCode code = vlog_class_path_find_code(class_path, fact->holder->name);
    gint64 bci =
        code.method != NULL ? vlog_instruction_find_new(code.file, code.method, fact->bci) : -1;

    return bci >= 0 ? bci : fact->bci;
}
