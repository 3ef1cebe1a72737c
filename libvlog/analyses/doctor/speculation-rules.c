/* The rules for a compiler that guesses, and can be barred from a method. */
#include "analyses/doctor/verdict-private.h"

static const char *
such_as(const VlogEvidence *methods)
{
    return methods->count > 1 ? "such as " : "";
}

VlogVerdict
vlog_judge_deopt_storm(const VlogSymptoms *symptoms)
{
    const VlogEvidence *loops = EVIDENCE(DEOPT_LOOP), *traps = EVIDENCE(TRAP_STORM);

    const VlogEvidence *call_sites = EVIDENCE(CALL_SITE_LOOP);

    if (call_sites->worst > loops->worst && traps->worst < VLOG_TRAP_STORM)
        return with_variant("call-site",
                            verdict(VLOG_SEVERITY_WARNING, call_sites,
                                    "The optimized code of %s was thrown away again and again, as "
                                    "a mutable call site changed; that of %s, %s.",
                                    COUNTED(call_sites->count, "method"), call_sites->worst_method,
                                    times(call_sites->worst).text));
    if (loops->count > 0 && traps->worst < VLOG_TRAP_STORM)
        return verdict(
            VLOG_SEVERITY_WARNING, loops,
            "The optimized code of %s was thrown away again and again; that of %s, %s.%s",
            COUNTED(loops->count, "method"), loops->worst_method, times(loops->worst).text,
            loops->detail);
    return with_variant(
        vlog_begins_with_any(traps->detail, symptoms->vm->exception_traps) ? "exceptions" : "traps",
        verdict(VLOG_SEVERITY_WARNING, traps,
                "Compiled code fell back to the interpreter over and over in %s; in %s, %s (%s).",
                COUNTED(traps->count, "method"), traps->worst_method, times(traps->worst).text,
                detail(traps)));
}

VlogVerdict
vlog_judge_not_compilable(const VlogSymptoms *symptoms)
{
    const VlogEvidence *barred = EVIDENCE(NOT_COMPILABLE), *huge = EVIDENCE(HUGE_METHOD);
    const VlogEvidence *loops = EVIDENCE(LOOP_NOT_COMPILABLE), *passed = EVIDENCE(PASSED_ON);
    const VlogEvidence *cold = EVIDENCE(HOT_INTERPRETED), *unnamed = EVIDENCE(UNNAMED_BAR);
    g_autofree char *own =
        barred->worst_method != NULL && barred->headers != NULL && symptoms->vm->find_bar != NULL
            ? symptoms->vm->find_bar(barred->headers, barred->worst_method)
            : NULL;

    if (own != NULL && barred->count == 1)
        return with_variant("own", verdict(VLOG_SEVERITY_WARNING, barred,
                                           "%s keeps %s from being optimized.", own,
                                           barred->worst_method));
    if (barred->count > 0)
        return with_variant(vlog_vm_classify_failure(symptoms->vm, detail(barred))->variant,
                            verdict(VLOG_SEVERITY_WARNING, barred,
                                    "The JVM gave up on optimizing %s, %s%s (%s).",
                                    COUNTED(barred->count, "method"), such_as(barred),
                                    barred->worst_method, detail(barred)));
    if (cold->count > 0)
        return with_variant(
            "huge", verdict(VLOG_SEVERITY_WARNING, cold,
                            "The JVM never compiled %s, %s%s, most likely for its size.",
                            COUNTED(cold->count, "hot method"), such_as(cold), cold->worst_method));
    if (unnamed->count > 0)
        return with_variant(
            vlog_vm_classify_failure(symptoms->vm, detail(unnamed))->variant,
            verdict(VLOG_SEVERITY_WARNING, unnamed,
                    "The JVM gave up on %s (%s). The recording does not say of which methods.",
                    COUNTED(unnamed->count, "compile"), detail(unnamed)));
    if (huge->count > 0)
        return with_variant(
            "huge",
            verdict(
                VLOG_SEVERITY_WARNING, huge,
                "The JVM never compiled %s, for size alone; the largest, %s, has %s of bytecode.",
                COUNTED(huge->count, "hot method"), huge->worst_method, AS_BYTES(huge->worst)));
    if (passed->count > 0)
        return with_variant("passed-on",
                            verdict(VLOG_SEVERITY_INFO, passed,
                                    "The quick compiler (C1) gave up on %s, %s%s (%s).",
                                    COUNTED(passed->count, "method"), such_as(passed),
                                    passed->worst_method, detail(passed)));
    return with_variant(
        "loop", verdict(VLOG_SEVERITY_INFO, loops,
                        "The running loops of %s, %s%s, could not enter compiled code (%s).",
                        COUNTED(loops->count, "method"), such_as(loops), loops->worst_method,
                        detail(loops)));
}

VlogVerdict
vlog_judge_hot_calls(const VlogSymptoms *symptoms)
{
    const VlogEvidence *own = EVIDENCE(HOT_CALL), *small = EVIDENCE(SMALL_HOT_CALL);

    if (small->count > 0)
        return with_variant("limit", verdict(VLOG_SEVERITY_WARNING, small,
                                             "Hot calls to %s, %s%s, were not inlined, although "
                                             "that is far below the usual size limit.",
                                             COUNTED(small->count, "method"), such_as(small),
                                             small->worst_method));
    return verdict(VLOG_SEVERITY_INFO, own,
                   "Hot calls to %s, %s%s, were not inlined for their size.",
                   COUNTED(own->count, "method"), such_as(own), own->worst_method);
}
