/* The JVM writes a reason and its newline apart, so the application's output can land between them.
 * That must neither reach a result nor split the count of a reason. */
#include "formats/hotspot/text-private.h"

/* The usual ones, of inlining and then of invalidation; each before those that it begins with. */
static const char *const known[] = {
    "inline (hot)",
    "inline",
    "callee is too large",
    "no static binding",
    "too big",
    "accessor",
    "intrinsic",
    "(intrinsic)",
    "callee uses too much stack",
    "virtual call",
    "never executed",
    "force inline by annotation",
    "not inlineable",
    "native method",
    "hot method too big",
    "already compiled into a big method",
    "already compiled into a medium method",
    "don't inline by annotation",
    "don't inline Throwable constructors",
    "inlining too deep",
    "inlining prohibited by policy",
    "low call site frequency",
    "call site not reached",
    "executed < MinInliningThreshold times",
    "too cold to inline",
    "exception method",
    "many throws",
    "recursive inlining too deep",
    "recursive inlining is too deep",
    "size > DesiredMethodLimit",
    "total inlining greater than DesiredMethodLimit",
    "NodeCountInliningCutoff",
    "native call",
    "callee's klass not initialized yet",
    "callee's klass not linked yet",
    "abstract method",
    "unloaded signature classes",
    "failed initial checks",
    "receiver not constant",
    "MemberName not constant",
    "member_name not constant",
    "disallowed by CompileCommand",
    "force inline by CompileCommand",
    "not used",
    "uncommon trap",
    "marked for deoptimization",
    "OSR invalidation of lower level",
    "OSR invalidation back branch",
    NULL,
};

const char *
vlog_hotspot_find_reason_end(const char *start, const char *end)
{
    const char *known_end = NULL;

    for (const char *const *reason = known; *reason != NULL && known_end == NULL; reason++) {
        if (**reason == *start && g_str_has_prefix(start, *reason))
            known_end = start + strlen(*reason);
    }
    if (known_end != NULL && (known_end >= end || *known_end != ' '))
        return MIN(known_end, end);
    if (start + strspn(start, G_CSET_a_2_z G_CSET_A_2_Z " '()<>,_-12") >= end)
        return end;
    return known_end;
}
