#include "vms/vm-private.h"

#include <string.h>

static const VlogMeaning levels[] = {
    {"AOT load",
     "Not compiled: code that this JVM or another stored was loaded from the shared class cache."},
    {"JNI", "A stub that calls a native method."},
    {"no-opt", "Compiled without optimization."},
    {"cold",
     "A cheap compile with few optimizations, used in start-up and when the queue is long."},
    {"AOT cold", "A cold compile whose code can be stored for later JVMs."},
    {"warm", "The usual level of a first compile, with moderate optimization and inlining."},
    {"AOT warm", "A warm compile whose code can be stored for later JVMs."},
    {"AOT cache warm", "Warm code from the JITServer's cache of AOT code."},
    {"hot", "A recompile with heavy optimization, for a method that sampling finds busy."},
    {"AOT hot", "A hot compile whose code can be stored for later JVMs."},
    {"profiled hot",
     "A hot body that gathers a profile. It is slow, and meant to be replaced soon."},
    {"very-hot", "A recompile between hot and scorching."},
    {"profiled very-hot", "A slow body that gathers the profile for a scorching compile."},
    {"scorching", "The highest level, for the few methods that take most of the time."},
    {"tier 1",
     "C1 without profiling: final code for trivial methods, or when C2 is off or gave up."},
    {"tier 2", "C1 with call and loop counters only, used while C2's queue is long."},
    {"tier 3", "C1 with full profiling. It is slower, and meant to be replaced by tier 4."},
    {"tier 4", "C2, or a JVMCI compiler: fully optimized code, based on the profile."},
    {"native", "A wrapper that calls a native method."},
    {"untiered", "Compiled with tiered compilation off, so the log gives no tier."},
    {0},
};

/* These are parts of the words. */
static const VlogMeaning failures[] = {
    {"AOTNoSupport", "The method uses something that stored code cannot express."},
    {"SymbolValidationManager",
     "A record that lets another JVM check the code could not be made or checked."},
    {"Validate", "Stored code did not fit this JVM's classes or settings, so it was not loaded."},
    {"Relo", "AOT code could not be fitted to this JVM, or could not be made fit for storing."},
    {"CHTableCommit", "A class loaded during the compile broke what the compiler had assumed."},
    {"NotNeeded", "The compile was no longer needed, as when the method's class was unloaded."},
    {"EnforceProfiling", "The compiler started over, to make a profiling body first."},
    {"Suspended", "Compilation was suspended, as it is when the code cache is full."},
    {0},
};

/* Of traps, then of invalidations. */
static const VlogMeaning reasons[] = {
    {"unstable_if", "A branch was taken that the profile had never seen, so it was not compiled."},
    {"unstable_fused_if", "A branch was taken that had been merged with another as never taken."},
    {"null_check", "A reference was unexpectedly null. Often an exception is thrown."},
    {"null_assert", "A reference was not null where the code assumed that it always is."},
    {"null_assert_or_unreached0",
     "A reference assumed null was not, or unreached code was reached."},
    {"range_check", "An array index was out of bounds, or a merged bounds check failed."},
    {"class_check", "An object was not of the class that a call or a cast expected."},
    {"speculate_class_check", "An object was not of the class that its type profile suggested."},
    {"speculate_null_check", "A reference was null where its profile suggested otherwise."},
    {"array_check", "An array store was not of the expected class."},
    {"bimorphic", "A third class of receiver came to a call that was compiled for two."},
    {"bimorphic_or_optimized_type_check",
     "A third class of receiver came to a call that was compiled for two."},
    {"intrinsic", "A built-in version of a method met a case that it does not handle."},
    {"intrinsic_or_type_checked_inlining",
     "A built-in version of a method met a case that it does not handle."},
    {"unloaded", "The code needed a class or constant that was not loaded when it was compiled."},
    {"uninitialized", "The code needed a class that was not initialized when it was compiled."},
    {"unreached", "Code was reached that had never run before the compile."},
    {"div0_check", "A division by zero."},
    {"predicate", "A check that was moved out of a loop failed."},
    {"profile_predicate",
     "A check that was moved out of a loop, as the profile suggested, failed."},
    {"loop_limit_check", "A loop's limit could overflow its counter."},
    {"constraint", "Some other run-time condition failed, or the JVM itself asked for it."},
    {"not used", "Code of another tier replaced it."},
    {"uncommon trap", "It met a case that it was not compiled for."},
    {"marked for deoptimization",
     "Something that it assumed, such as that a class has no subclass, no longer holds."},
    {"OSR invalidation of lower level", "Better code for the same loop replaced it."},
    {0},
};

static const VlogMeaning actions[] = {
    {"none", "The body is kept, so the trap can repeat for ever."},
    {"maybe_recompile", "The body is kept, and recompiled if the trap repeats."},
    {"reinterpret", "The body is thrown away, and the method is profiled again."},
    {"make_not_entrant", "The body is thrown away, and the method is recompiled soon."},
    {"make_not_compilable", "The body is thrown away, and this compiler will not try again."},
    {0},
};

const char *
vlog_find_meaning(const VlogMeaning *meanings, const char *word)
{
    while (meanings->word != NULL && !g_str_equal(meanings->word, word))
        meanings++;
    return meanings->meaning;
}

static const char *
find_part(const VlogMeaning *meanings, const char *word)
{
    while (meanings->word != NULL && strstr(word, meanings->word) == NULL)
        meanings++;
    return meanings->meaning;
}

const char *
vlog_vms_explain(const char *topic, const char *word)
{
    if (g_str_equal(topic, "level"))
        return vlog_find_meaning(levels, word);
    if (g_str_equal(topic, "action"))
        return vlog_find_meaning(actions, word);
    if (!g_str_equal(topic, "reason"))
        return NULL;

    const char *meaning = vlog_find_meaning(reasons, word);
    return meaning != NULL ? meaning : find_part(failures, word);
}
