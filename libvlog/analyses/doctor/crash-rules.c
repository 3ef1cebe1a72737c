/* The rules for a JVM that crashed, or whose log ends as if it had. */
#include "analyses/doctor/verdict-private.h"

static const char *
find_compiler(const VlogSymptoms *symptoms, const VlogEvidence *crash)
{
    return *symptoms->crash_part != '\0' ? symptoms->crash_part
                                         : vlog_vm_find_compiler(symptoms->vm, crash->level, NULL);
}

static VlogVerdict
judge_crash(const VlogSymptoms *symptoms, const VlogEvidence *crash, const char *compiler)
{
    g_autofree char *compile = describe_compile(crash);
    g_autofree char *who =
        g_strconcat("JIT compiler", compiler != NULL ? " " : NULL, compiler, NULL);
    g_autofree char *place =
        g_strconcat("", crash->detail != NULL && strchr(crash->detail, ':') != NULL ? " in " : NULL,
                    crash->detail, NULL);

    if (crash != EVIDENCE(COMPILER_CRASH))
        return with_variant(
            "compiled-code",
            verdict(VLOG_SEVERITY_ERROR, crash,
                    "The JVM crashed in code that the %s had made for %s.", who,
                    compile != NULL ? compile : "a method that this input does not name"));
    if (compile == NULL)
        return verdict(VLOG_SEVERITY_ERROR, crash,
                       "The %s crashed%s. This input does not say on which method.", who, place);
    if (crash->worst > 1)
        return verdict(VLOG_SEVERITY_ERROR, crash,
                       "The %s crashed in one of %s under way; the oldest is of %s.", who,
                       COUNTED(crash->worst, "compile"), compile);
    return verdict(VLOG_SEVERITY_ERROR, crash, "The %s crashed while compiling %s.", who, compile);
}

VlogVerdict
vlog_judge_jit_crash(const VlogSymptoms *symptoms)
{
    const VlogEvidence *crash = EVIDENCE(COMPILER_CRASH)->count > 0 ? EVIDENCE(COMPILER_CRASH)
                                                                    : EVIDENCE(COMPILED_CODE_CRASH);
    VlogVerdict found = judge_crash(symptoms, crash, find_compiler(symptoms, crash));

    found.compiler = find_compiler(symptoms, crash);
    return found;
}

VlogVerdict
vlog_judge_memory_crash(const VlogSymptoms *symptoms)
{
    const VlogEvidence *crash = EVIDENCE(MEMORY_CRASH);

    if (crash->worst_method != NULL)
        return with_variant(
            "compiler",
            verdict(VLOG_SEVERITY_ERROR, crash,
                    "The JVM ran out of native memory when the compile of %s asked for %s at once.",
                    crash->worst_method, AS_BYTES(crash->worst)));
    return verdict(
        VLOG_SEVERITY_ERROR, crash,
        "The JVM ended because it ran out of native memory%s%s. The cause lies outside the JIT.",
        crash->worst > 0 ? ": the system refused it " : "",
        crash->worst > 0 ? AS_BYTES(crash->worst) : "");
}

VlogVerdict
vlog_judge_ended_mid_compile(const VlogSymptoms *symptoms)
{
    const VlogEvidence *open = EVIDENCE(UNFINISHED), *dumped = EVIDENCE(UNDER_WAY);

    if (EVIDENCE(COMPILER_CRASH)->count + EVIDENCE(COMPILED_CODE_CRASH)->count +
            EVIDENCE(MEMORY_CRASH)->count >
        0)
        return NOTHING;
    if (EVIDENCE(OTHER_CRASH)->count > 0)
        return with_variant("crash", verdict(VLOG_SEVERITY_WARNING, open,
                                             "The JVM crashed with %s under way.",
                                             COUNTED(open->count, "compile")));
    if (dumped->count > 0 && all_attempts(symptoms) + EVIDENCE(HUNG)->count == 0)
        return with_variant(
            "dump",
            verdict(VLOG_SEVERITY_INFO, dumped,
                    "The JIT was compiling %s when the dump was taken%s%s.", dumped->worst_method,
                    vlog_known(dumped->worst) ? "; that thread's CPU time so far is " : "",
                    vlog_known(dumped->worst) ? AS_MICROS(dumped->worst) : ""));
    if (symptoms->has_blocked_thread)
        return verdict(VLOG_SEVERITY_WARNING, open,
                       "The JVM ended while the program was waiting for the compile of %s, as it "
                       "does if the compiler crashes.",
                       open->worst_method);
    return verdict(VLOG_SEVERITY_INFO, open,
                   "The log ends with %s under way, and shows no sign of a crash.",
                   COUNTED(open->count, "compile"));
}

static VlogVerdict
judge_other_crash(const VlogSymptoms *symptoms)
{
    static const struct {
        const char *part;
        const char *variant;
        const char *words;
    } places[] = {
        {"native", "native", "in native code"},
        {"zip", "zip", "while it read a jar or zip file"},
        {"gc", "gc", "in the garbage collector"},
        {"heap", "heap", "when the program ran out of memory"},
        {"vm", "crash", "in its own code"},
        {"interpreter", "crash", "in a method that was not compiled"},
        {"stub", "crash", "in one of its built-in routines, as it does when Unsafe is misused"},
    };
    const VlogEvidence *crash = EVIDENCE(OTHER_CRASH);

    for (gsize i = 0; i < G_N_ELEMENTS(places); i++) {
        if (g_str_equal(places[i].part, symptoms->crash_part))
            return with_variant(places[i].variant,
                                verdict(VLOG_SEVERITY_INFO, crash,
                                        "The JVM crashed %s (%s), and nothing points at the JIT.",
                                        places[i].words, detail(crash)));
    }
    return with_variant("crash", verdict(VLOG_SEVERITY_INFO, crash,
                                         "The JVM crashed, and nothing in this input points at the "
                                         "JIT. It does not say where the crash was."));
}

VlogVerdict
vlog_judge_no_compile_lines(const VlogSymptoms *symptoms)
{
    const VlogEvidence *unlogged = EVIDENCE(UNLOGGED_COMPILE);

    if (EVIDENCE(OTHER_CRASH)->count > 0 &&
        (all_attempts(symptoms) == 0 || EVIDENCE(UNFINISHED)->count == 0))
        return judge_other_crash(symptoms);
    /* A dump is not meant to have them. */
    if (all_attempts(symptoms) > 0 || symptoms->doctor->source->windowed ||
        !(vlog_symptoms_get_shows(symptoms) & VLOG_SHOWS_COMPILES))
        return NOTHING;
    /* A compile's other lines come before its end, where a running JVM's log may stop. */
    if (unlogged->count > 0 && !symptoms->has_starts &&
        !symptoms->vm->logs_compiles(unlogged->headers))
        return verdict(VLOG_SEVERITY_WARNING, unlogged,
                       "The JVM compiled methods, but the log has no compile lines, so most checks "
                       "cannot run.");
    return verdict(VLOG_SEVERITY_INFO, EVIDENCE(FIRST_LINE),
                   "The log has no line of a finished compile, so most checks cannot run.");
}
