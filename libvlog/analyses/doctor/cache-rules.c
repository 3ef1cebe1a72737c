/* The rule for a code cache that is full, or too small. */
#include "analyses/doctor/verdict-private.h"

#define MIN_FLUSHED 20
#define FLUSHED_PERCENT 1

static VlogVerdict
judge_caches(const VlogSymptoms *symptoms)
{
    const VlogEvidence *suspended = EVIDENCE(SUSPENDED);
    const VlogEvidence *is_short = EVIDENCE(CODE_CACHE_SHORT)->count > 0
                                       ? EVIDENCE(CODE_CACHE_SHORT)
                                       : EVIDENCE(DATA_CACHE_SHORT);
    const VlogEvidence *segments = EVIDENCE(SEGMENT_FULL);
    const VlogEvidence *flushed = EVIDENCE(FLUSHED), *tight = EVIDENCE(CODE_CACHE_TIGHT);

    if (EVIDENCE(CACHES_FULL)->count > 0 && symptoms->before_full <= 0)
        return verdict(VLOG_SEVERITY_ERROR, EVIDENCE(CACHES_FULL), "The code cache%s%s filled up.",
                       symptoms->cache_bytes > 0 ? " of " : "",
                       symptoms->cache_bytes > 0 ? AS_BYTES(symptoms->cache_bytes) : "");
    if (EVIDENCE(CACHES_FULL)->count > 0)
        return verdict(VLOG_SEVERITY_ERROR, EVIDENCE(CACHES_FULL),
                       "The %s filled up. Before that the log shows %s, and after it %s.",
                       symptoms->vm->code_cache, COUNTED(symptoms->before_full, "compile"),
                       AS_COUNT(symptoms->after_full));
    if (suspended->count > 0)
        return verdict(
            VLOG_SEVERITY_ERROR, suspended,
            "Compilation was suspended, as it is when the code cache is full: %s turned away.",
            COUNTED(suspended->count, "request"));
    if (is_short->count > 0)
        return verdict(VLOG_SEVERITY_WARNING, is_short, "The %s ran short %s (%s).",
                       symptoms->vm->code_cache, times(is_short->count).text, detail(is_short));
    if (flushed->count >= MIN_FLUSHED &&
        is_frequent(flushed, all_attempts(symptoms), FLUSHED_PERCENT))
        return with_variant(
            "flushed",
            verdict(VLOG_SEVERITY_WARNING, flushed,
                    "The code of %s was thrown away, compiled again and thrown away again, as "
                    "when the code cache is too small.",
                    COUNTED(flushed->count, "method")));
    if (tight->count > 0)
        return with_variant("tight", verdict(VLOG_SEVERITY_WARNING, tight,
                                             "The code cache ran low: only %s of it was free.",
                                             AS_BYTES(-tight->worst)));
    return with_variant(
        "segments",
        verdict(warning_if(segments->count > 1), segments,
                "The JVM marked %s of the code cache as full for lack of trampoline space.",
                COUNTED(segments->count, "segment")));
}

VlogVerdict
vlog_judge_code_cache_full(const VlogSymptoms *symptoms)
{
    VlogVerdict found =
        with_limit(symptoms->cache_bytes > 0 ? symptoms->cache_bytes : symptoms->full_code_bytes,
                   judge_caches(symptoms));

    return EVIDENCE(DATA_CACHE_SHORT)->count > 0 && EVIDENCE(CODE_CACHE_SHORT)->count == 0
               ? with_variant("data", found)
               : found;
}
