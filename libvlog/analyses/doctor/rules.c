#include "analyses/doctor/verdict-private.h"

/* docs/doctor.md lists these. */
#define SCRATCH_LIMIT_PERCENT 1
#define AOT_LOAD_FAILURE_PERCENT 10
#define IL_FAILURE_PERCENT 1
#define MIN_LONG_WAITS 100
#define LONG_WAIT_PERCENT 40
/* Failed loads come in bursts: a healthy run can have 18% among its first few hundred. */
#define SETTLED_LOADS 1000
#define EARLY_AOT_LOAD_FAILURE_PERCENT 25
#define LONG_SYNC_WAIT_US VLOG_US_PER_S
#define LONG_STALL_US (30 * VLOG_US_PER_S)
#define STUCK_PROFILING_US (10 * VLOG_US_PER_S)
#define LONG_DUMPED_QUEUE 1000

static VlogVerdict
jit_stalled(const VlogSymptoms *symptoms)
{
    const VlogEvidence *stalls = EVIDENCE(STALL);
    const VlogEvidence *hung = EVIDENCE(HUNG);
    g_autofree char *compile = describe_compile(stalls->count > 0 ? stalls : hung);
    gboolean was_suspended = EVIDENCE(THREAD_SUSPENDED)->count + EVIDENCE(SUSPENDED)->count +
                                 EVIDENCE(LOW_MEMORY)->count >
                             0;

    if (stalls->count == 0)
        return verdict(VLOG_SEVERITY_WARNING, hung,
                       "The compile of %s had held its thread for %s, and had not ended.", compile,
                       AS_MICROS(hung->worst));
    return verdict(stalls->worst >= LONG_STALL_US ? VLOG_SEVERITY_ERROR : VLOG_SEVERITY_WARNING,
                   stalls, "The compile queue went unserved for %s while %s waited: %s%s.",
                   AS_MICROS(stalls->worst), COUNTED(symptoms->worst_stall_queue, "method"),
                   compile != NULL                       ? "a thread was held by the compile of "
                   : EVIDENCE(STREAM_FAILURE)->count > 0 ? "the JITServer did not answer"
                   : was_suspended
                       ? "the compile threads were suspended"
                       : "no compile was running, so the threads were suspended or had no CPU",
                   compile != NULL ? compile : "");
}

static VlogVerdict
compilation_disabled(const VlogSymptoms *symptoms)
{
    return verdict(VLOG_SEVERITY_ERROR, EVIDENCE(DISABLED),
                   "The JVM switched compilation off (%s).", detail(EVIDENCE(DISABLED)));
}

static VlogVerdict
jit_restricted(const VlogSymptoms *symptoms)
{
    const VlogEvidence *option = EVIDENCE(RESTRICTED), *excluded = EVIDENCE(HOT_EXCLUDED),
                       *quick = EVIDENCE(FIRST_TIER_ONLY);
    g_autofree char *exclusion =
        excluded->count > 0 ? symptoms->vm->find_exclusion(excluded->headers) : NULL;

    if (option->count > 0 && (option->worst > 0 || excluded->count == 0))
        return with_variant(symptoms->restriction.variant,
                            verdict(warning_if(option->worst > 0), option, "%s %s.", option->detail,
                                    symptoms->restriction.effect));
    if (excluded->count > 0)
        return verdict(VLOG_SEVERITY_WARNING, excluded,
                       "%s keeps %s, which is hot, from being compiled.", exclusion,
                       excluded->worst_method);
    return with_variant("tiers", verdict(warning_if(quick->worst > 0), quick,
                                         "No method was fully optimized, as with %s.",
                                         symptoms->vm->first_tier_option));
}

static VlogVerdict
scratch_limit(const VlogSymptoms *symptoms)
{
    const VlogEvidence *hits = EVIDENCE(SCRATCH_LIMIT);
    gint64 limit = symptoms->least_scratch_limit;

    VlogVerdict found =
        verdict(warning_if(is_frequent(hits, all_attempts(symptoms), SCRATCH_LIMIT_PERCENT)), hits,
                "%s of %s ran out of scratch memory%s%s.", AS_COUNT(hits->count),
                COUNTED(attempts(symptoms), "attempt"),
                vlog_known(limit) ? ", with a limit as low as " : "",
                vlog_known(limit) ? AS_BYTES(limit) : "");

    return with_variant(hits->count > 0 && symptoms->vm->limits_scratch(hits->headers) ? "own"
                                                                                       : NULL,
                        with_limit(hits->worst, found));
}

static VlogVerdict
low_memory(const VlogSymptoms *symptoms)
{
    const VlogEvidence *out = EVIDENCE(OUT_OF_MEMORY);
    const VlogEvidence *low =
        EVIDENCE(LOW_MEMORY)->count > 0 ? EVIDENCE(LOW_MEMORY) : EVIDENCE(SERVER_LOW_MEMORY);
    gboolean is_server =
        symptoms->is_server || (low == EVIDENCE(SERVER_LOW_MEMORY) && low->count > 0);
    const char *who = is_server ? "The JITServer" : "The JIT";

    if (EVIDENCE(MEMORY_CRASH)->count > 0)
        return vlog_judge_memory_crash(symptoms);
    /* A full code cache suspends threads too, and is reported as what it is. */
    if (low->count == 0 && EVIDENCE(CACHES_FULL)->count == 0)
        low = EVIDENCE(THREAD_SUSPENDED);
    return with_variant(is_server ? "server" : NULL,
                        out->count > 0
                            ? verdict(VLOG_SEVERITY_ERROR, out,
                                      "%s ran out of memory and switched compilation off.", who)
                            : verdict(VLOG_SEVERITY_WARNING, low,
                                      "%s was short of physical memory %s (%s).", who,
                                      times(low->count).text, detail(low)));
}

static VlogVerdict
aot_rejected(const VlogSymptoms *symptoms)
{
    return verdict(VLOG_SEVERITY_ERROR, EVIDENCE(AOT_REJECTED),
                   "The JVM refused the AOT code in the shared class cache: %s",
                   detail(EVIDENCE(AOT_REJECTED)));
}

static VlogVerdict
aot_load_failures(const VlogSymptoms *symptoms)
{
    const VlogEvidence *failed = EVIDENCE(AOT_LOAD_FAILURE);
    gint64 tried = failed->count + symptoms->loads;

    gint64 all_tried = tried + symptoms->doctor->source->loads_outside;
    gboolean is_settled = symptoms->has_exited || all_tried >= SETTLED_LOADS;

    if (!is_frequent(failed, all_tried, AOT_LOAD_FAILURE_PERCENT))
        return NOTHING;
    return verdict(
        warning_if(is_settled || is_frequent(failed, all_tried, EARLY_AOT_LOAD_FAILURE_PERCENT)),
        failed, "%s of %s failed (%s), the first with %s.", AS_COUNT(failed->count),
        COUNTED(tried, "AOT load"), AS_PERCENT(vlog_percent(failed->count, tried)), detail(failed));
}

static VlogVerdict
shared_cache_full(const VlogSymptoms *symptoms)
{
    const VlogEvidence *full = EVIDENCE(SHARED_CACHE_FULL);

    if (EVIDENCE(SHARED_CACHE_EXHAUSTED)->count > 0)
        return verdict(VLOG_SEVERITY_WARNING, EVIDENCE(SHARED_CACHE_EXHAUSTED),
                       "The shared class cache is full.");
    return verdict(warning_if(full->count >= MIN_FOR_A_RATE), full,
                   "Storing into the shared class cache failed %s.", times(full->count).text);
}

static VlogVerdict
left_interpreted(const VlogSymptoms *symptoms)
{
    const VlogEvidence *left = EVIDENCE(LEFT_INTERPRETED);
    const gint64 *by = symptoms->given_up;
    const char *cause = 2 * by[VLOG_SYMPTOM_STREAM_FAILURE] > left->count ? "server"
                        : 2 * by[VLOG_SYMPTOM_LOW_MEMORY] > left->count   ? "memory"
                        : EVIDENCE(CACHES_FULL)->count + by[VLOG_SYMPTOM_CODE_CACHE_SHORT] +
                                    by[VLOG_SYMPTOM_DATA_CACHE_SHORT] >
                                0
                            ? "cache"
                            : NULL;

    return with_variant(cause, verdict(VLOG_SEVERITY_WARNING, left,
                                       "The JIT gave up on %s, which stayed interpreted.",
                                       COUNTED(left->count, "method")));
}

static VlogVerdict
recompile_loop(const VlogSymptoms *symptoms)
{
    const VlogEvidence *loops = EVIDENCE(LOOP);

    return with_variant(
        2 * symptoms->looped_by_server > loops->count ? "server" : NULL,
        verdict(VLOG_SEVERITY_WARNING, loops,
                "%s went through the compiler over and over; the worst, %s, took %s.",
                COUNTED(loops->count, "method"), loops->worst_method,
                COUNTED(loops->worst, "attempt")));
}

static VlogVerdict
stuck_profiling(const VlogSymptoms *symptoms)
{
    const VlogEvidence *stuck = EVIDENCE(STILL_PROFILING);
    const VlogEvidence *slow = EVIDENCE(LONG_PROFILING);

    if (stuck->count > 0)
        return verdict(warning_if(stuck->worst >= STUCK_PROFILING_US), stuck,
                       "%s still ran profiling code when the log ended; the longest, %s, for %s.",
                       COUNTED(stuck->count, "method"), stuck->worst_method,
                       AS_MICROS(stuck->worst));
    return verdict(warning_if(slow->worst >= STUCK_PROFILING_US), slow,
                   "%s ran profiling code for %s or more; the longest, %s, for %s.",
                   COUNTED(slow->count, "method"), AS_MICROS(VLOG_LONG_PROFILING_US),
                   slow->worst_method, AS_MICROS(slow->worst));
}

static VlogVerdict
slow_compile(const VlogSymptoms *symptoms)
{
    const VlogEvidence *slow = EVIDENCE(SLOW);

    return verdict(warning_if(EVIDENCE(TOO_SLOW)->count > 0), slow,
                   "%s took %s or more; the slowest, %s, took %s.", COUNTED(slow->count, "attempt"),
                   AS_MICROS(VLOG_SLOW_US), slow->worst_method, AS_MICROS(slow->worst));
}

static VlogVerdict
sync_stall(const VlogSymptoms *symptoms)
{
    const VlogEvidence *stalls = EVIDENCE(SYNC_WAIT);

    return with_variant(
        symptoms->has_waited_for_server ? "server" : NULL,
        verdict(warning_if(stalls->worst >= LONG_SYNC_WAIT_US), stalls,
                "An application thread waited %s or more for the compiler %s; the longest wait, "
                "for %s, was %s.",
                AS_MICROS(VLOG_SYNC_WAIT_US), times(stalls->count).text, stalls->worst_method,
                AS_MICROS(stalls->worst)));
}

static VlogVerdict
queue_backlog(const VlogSymptoms *symptoms)
{
    const VlogEvidence *backlog = EVIDENCE(BACKLOG);

    const VlogEvidence *waits = EVIDENCE(LONG_WAIT);

    if (waits->count >= MIN_LONG_WAITS && is_frequent(waits, symptoms->numbered, LONG_WAIT_PERCENT))
        return verdict(VLOG_SEVERITY_WARNING, waits, "%s of %s waited %s or more in the queue.",
                       AS_COUNT(waits->count), COUNTED(symptoms->numbered, "compile"),
                       AS_MICROS(VLOG_LONG_WAIT_US));
    if (backlog->count > 0 && symptoms->numbered == 0)
        return verdict(VLOG_SEVERITY_WARNING, backlog,
                       "The compile queue reached %s, at log line %s. From %s on, the JVM puts off "
                       "first compiles.",
                       COUNTED(backlog->worst, "method"), AS_ID(backlog->worst_line),
                       AS_COUNT(VLOG_BACKLOG));
    if (EVIDENCE(QUEUED)->worst >= LONG_DUMPED_QUEUE)
        return verdict(VLOG_SEVERITY_WARNING, EVIDENCE(QUEUED), "%s were waiting for one compiler.",
                       COUNTED(EVIDENCE(QUEUED)->worst, "method"));
    return verdict(VLOG_SEVERITY_INFO, EVIDENCE(STARVED),
                   "The JVM saw its compile threads starved of CPU %s.",
                   times(EVIDENCE(STARVED)->count).text);
}

static VlogVerdict
compiler_error(const VlogSymptoms *symptoms)
{
    const VlogEvidence *errors = EVIDENCE(COMPILER_ERROR);
    const VlogEvidence *untranslated = EVIDENCE(IL_FAILURE);

    if (errors->count > 0)
        return verdict(VLOG_SEVERITY_WARNING, errors, "%s ended in a compiler error (%s).",
                       COUNTED(errors->count, "attempt"), detail(errors));
    return verdict(
        warning_if(is_frequent(untranslated, all_attempts(symptoms), IL_FAILURE_PERCENT)),
        untranslated, "%s could not translate the method's bytecode (%s).",
        COUNTED(untranslated->count, "attempt"), detail(untranslated));
}

static VlogVerdict
too_complex(const VlogSymptoms *symptoms)
{
    const VlogEvidence *hits = EVIDENCE(TOO_COMPLEX);

    return verdict(VLOG_SEVERITY_INFO, hits, "%s went past a limit of the compiler (%s).",
                   COUNTED(hits->count, "attempt"), detail(hits));
}

static VlogVerdict
debug_code(const VlogSymptoms *symptoms)
{
    /* Code before a checkpoint is made debuggable on purpose. */
    if (symptoms->has_checkpoint)
        return NOTHING;
    return verdict(VLOG_SEVERITY_INFO, EVIDENCE(DEBUG_CODE), "%s made full-speed-debug code.",
                   COUNTED(EVIDENCE(DEBUG_CODE)->count, "compile"));
}

static VlogVerdict
untimed_log(const VlogSymptoms *symptoms)
{
    if (symptoms->timed > 0)
        return NOTHING;
    return verdict(VLOG_SEVERITY_WARNING, EVIDENCE(UNTIMED),
                   "The log gives no time for its %s, so slow compiles and stalls go unseen.",
                   COUNTED(symptoms->successes, "compile"));
}

const VlogRule vlog_rules[] = {
    {"jit-crash", vlog_judge_jit_crash, 0},
    {"jit-stalled", jit_stalled, VLOG_SHOWS_TIMES},
    {"code-cache-full", vlog_judge_code_cache_full, VLOG_SHOWS_CODE_CACHE},
    {"compilation-disabled", compilation_disabled, VLOG_SHOWS_OPTIONS},
    {"jit-restricted", jit_restricted, VLOG_SHOWS_OPTIONS},
    {"scratch-limit", scratch_limit, VLOG_SHOWS_FAILURES},
    {"low-memory", low_memory, 0},
    {"aot-rejected", aot_rejected, VLOG_SHOWS_COMPILES},
    {"aot-load-failures", aot_load_failures, VLOG_SHOWS_FAILURES},
    {"shared-cache-full", shared_cache_full, 0},
    {"deopt-storm", vlog_judge_deopt_storm, VLOG_SHOWS_TRAPS},
    {"not-compilable", vlog_judge_not_compilable, VLOG_SHOWS_FAILURES | VLOG_SHOWS_INLINING},
    {"hot-method-not-inlined", vlog_judge_hot_calls, VLOG_SHOWS_INLINING},
    {"left-interpreted", left_interpreted, VLOG_SHOWS_FAILURES},
    {"recompile-loop", recompile_loop, VLOG_SHOWS_COMPILES},
    {"stuck-profiling", stuck_profiling, VLOG_SHOWS_TIMES},
    {"slow-compile", slow_compile, VLOG_SHOWS_TIMES},
    {"sync-stall", sync_stall, VLOG_SHOWS_TIMES},
    {"queue-backlog", queue_backlog, VLOG_SHOWS_COMPILES},
    {"jitserver-incompatible", vlog_judge_jitserver_incompatible, VLOG_SHOWS_FAILURES},
    {"jitserver-lost", vlog_judge_jitserver_lost, VLOG_SHOWS_FAILURES},
    {"jitserver-overloaded", vlog_judge_jitserver_overloaded, VLOG_SHOWS_COMPILES},
    {"compiler-error", compiler_error, VLOG_SHOWS_FAILURES},
    {"too-complex", too_complex, VLOG_SHOWS_FAILURES},
    {"debug-code", debug_code, VLOG_SHOWS_COMPILES},
    {"ended-mid-compile", vlog_judge_ended_mid_compile, 0},
    {"untimed-log", untimed_log, 0},
    {"no-compile-lines", vlog_judge_no_compile_lines, 0},
    {0},
};
