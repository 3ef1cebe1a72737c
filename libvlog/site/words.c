/* What the words on the pages mean, where they are not one JVM's own. */
#include "site/pages-private.h"
#include "vms/vm-private.h"

static const VlogMeaning titles[] = {
    {"BCI", "Bytecode index: where a call or a trap is in its method. In a tree it follows the @."},
    {"Final body", "The level of the code that the method was last given."},
    {"Id", "The JVM's number for a compile and its body."},
    {"Log line", "The line of the log that tells of it."},
    {"Non-acc time", "Non-accumulated time: run time less an estimate of the callees' share."},
    {"Non-Acc Time (µs)", "Non-accumulated time: run time less an estimate of the callees' share."},
    {"p50", "Half of the compiles took this long or less."},
    {"p90", "Nine compiles in ten took this long or less."},
    {"p99", "All but one compile in a hundred took this long or less."},
    {"Queue wait", "Time in the compile queue, and in earlier failed attempts."},
    {"Root", "The method that was being compiled."},
    {"Scratch used", "The compiler's own working memory for the attempt."},
    {"Through", "The method inlined into the root that makes the call; empty if the root does."},
    {"Waited", "Time in the compile queue, and in earlier failed attempts."},
    {0},
};

static const VlogMeaning outcomes[] = {
    {"inlined", "The callee's code was copied into the body, so no call is made."},
    {"guarded inline", "Inlined behind a test of the receiver; if the test fails, a call is made."},
    {"called", "Not inlined: the body makes a call."},
    {"cold call", "A call on a path that the compiler expects to be rare."},
    {"cold call of a guard", "The call that is made when a guarded inline's test fails."},
    {0},
};

static const VlogMeaning flags[] = {
    {"sync", "Synchronous: an application thread waited for this compile."},
    {"jni", "A stub that calls a native method."},
    {"fsd", "Full-speed debug: slower code that a debugger can step through."},
    {"osr",
     "On-stack replacement: a running call can fall back from this code to the interpreter."},
    {"gcr", "Guarded counting recompilation: the body counts its calls, to be upgraded later."},
    {"jprof", "The body gathers a profile with JProfiling."},
    {"dlt", "A body entered in the middle of a running loop. HotSpot calls this OSR."},
    {"lpq", "The request came from the low-priority queue."},
    {"jpq", "The request came from the JProfiling queue."},
    {"edo", "Exception-directed optimization: the body counts the exceptions that it catches."},
    {"prex", "Preexistence: the body makes assumptions that a newly loaded class can invalidate."},
    {"remote", "Compiled by a JITServer."},
    {"deserialized", "Taken from the JITServer's cache of AOT code."},
    {"aot_stored", "The code was added to the JITServer's cache of AOT code."},
    {"thunk", "Glue code for a method handle or for newInstance, not the method's own body."},
    {"replaces_load", "Replaces code that was loaded from the shared class cache."},
    {"filtered", "Not compiled because an option or a restriction excludes it; nothing failed."},
    {0},
};

static const VlogMeaning kinds[] = {
    {"trap", "The code met a case that it was not compiled for, and fell back to the interpreter."},
    {"thrown away",
     "A body stopped taking calls, for another cause than that better code replaced it."},
    {"invalidated", "The body takes no new calls: it was replaced, or an assumption in it failed."},
    {"not_compilable", "The JVM will not compile the method at this level again."},
    {"J", "Interpreted Java method."},
    {"C", "Compiled method."},
    {"N", "Native method."},
    {0},
};

static const char *const symptoms[VLOG_N_SYMPTOMS + 1] = {
    [VLOG_SYMPTOM_SCRATCH_LIMIT] = "The compiler reached its limit of working memory.",
    [VLOG_SYMPTOM_LOW_MEMORY] = "Too little memory or address space was free for the compile.",
    [VLOG_SYMPTOM_CODE_CACHE_SHORT] = "The code or data cache had no room for the result.",
    [VLOG_SYMPTOM_DATA_CACHE_SHORT] = "The data cache had no room for the result's metadata.",
    [VLOG_SYMPTOM_AOT_LOAD_FAILURE] = "Stored code did not fit this run.",
    [VLOG_SYMPTOM_SHARED_CACHE_FULL] = "It could not be stored in the shared class cache.",
    [VLOG_SYMPTOM_TOO_COMPLEX] = "The method went past a limit of the compiler.",
    [VLOG_SYMPTOM_COMPILER_ERROR] = "The compiler gave up with an error of its own.",
    [VLOG_SYMPTOM_IL_FAILURE] = "The compiler could not translate the method's bytecode.",
    [VLOG_SYMPTOM_STREAM_FAILURE] = "A network or protocol error with the JITServer.",
    [VLOG_SYMPTOM_SERVER_INCOMPATIBLE] = "The JITServer is of another version than the client.",
};

static char *
explain_failure(const VlogVm *vm, const char *reason)
{
    static const char *const retries[] = {
        [VLOG_RETRY_LATER] = "The JVM can try again later.",
        [VLOG_RETRY_LOWER] = "The JVM can try again with less optimization, or without AOT.",
        [VLOG_RETRY_NEVER] = "The JVM usually does not try again.",
    };
    const VlogFailureKind *kind = vlog_vm_classify_failure(vm, reason);
    const char *what = kind->is_interruption
                           ? "The compile was called off, through no fault of the method."
                           : symptoms[kind->symptom];

    if (kind->words == NULL || what == NULL)
        return NULL;
    return g_strjoin(" ", what, kind->is_interruption ? NULL : retries[kind->retry], NULL);
}

static char *
explain_call(const VlogCallReason *reason)
{
    if (reason->meaning == NULL)
        return NULL;

    GString *words = g_string_new(reason->meaning);
    if (reason->limit != NULL)
        g_string_append_printf(words, " Default limit: %s.", reason->limit);
    if (reason->option != NULL)
        g_string_append_printf(words, " Option: %s", reason->option);
    return g_string_free(words, FALSE);
}

char *
vlog_explain_word(G_GNUC_UNUSED gconstpointer unused, const char *topic, const char *word)
{
    static const struct {
        const char *topic;
        const VlogMeaning *meanings;
    } lists[] = {
        {VLOG_TITLE_TOPIC, titles}, {"outcome", outcomes}, {"flags", flags}, {"kind", kinds}};
    gboolean is_failure = g_str_equal(topic, "failure") || g_str_equal(topic, "result") ||
                          g_str_equal(topic, "reason");
    char *meaning = NULL;

    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++) {
        if (g_str_equal(topic, lists[i].topic))
            return g_strdup(vlog_find_meaning(lists[i].meanings, word));
    }
    for (const VlogVm *const *vm = vlog_vms; meaning == NULL && *vm != NULL; vm++) {
        if (is_failure)
            meaning = explain_failure(*vm, word);
        else if (g_str_equal(topic, "inlining") && (*vm)->explains_calls)
            meaning = explain_call(vlog_vm_explain_call(*vm, word));
    }
    return meaning != NULL ? meaning
                           : g_strdup(vlog_vms_explain(is_failure ? "reason" : topic, word));
}
