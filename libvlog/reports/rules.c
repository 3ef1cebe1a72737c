#include "reports/rules-private.h"

#include "output/figure-private.h"

/* docs/doctor.md lists these. */
#define SCRATCH_LIMIT_PERCENT 1
#define AOT_LOAD_FAILURE_PERCENT 10
#define IL_FAILURE_PERCENT 1
#define MIN_FOR_A_RATE 5
#define LONG_STALL_US VLOG_US_PER_S
#define STUCK_PROFILING_US (10 * VLOG_US_PER_S)
#define OUTAGES_NAMED 5

#define EVIDENCE(name) (&symptoms->evidence[VLOG_SYMPTOM_##name])
#define NOTHING ((VlogVerdict){0})

static VlogVerdict verdict(VlogSeverity severity, const VlogEvidence *evidence, const char *format,
                           ...) G_GNUC_PRINTF(3, 4);

/* There is none without evidence. */
static VlogVerdict
verdict(VlogSeverity severity, const VlogEvidence *evidence, const char *format, ...)
{
    va_list args;

    if (evidence->count == 0)
        return NOTHING;
    va_start(args, format);
    char *message = g_strdup_vprintf(format, args);
    va_end(args);
    return (VlogVerdict){severity, evidence, message};
}

static VlogSeverity
warning_if(gboolean condition)
{
    return condition ? VLOG_SEVERITY_WARNING : VLOG_SEVERITY_INFO;
}

static gboolean
is_frequent(const VlogEvidence *evidence, gint64 among, double percent)
{
    return evidence->count >= MIN_FOR_A_RATE && vlog_percent(evidence->count, among) >= percent;
}

static gint64
attempts(const VlogSymptoms *symptoms)
{
    return symptoms->successes + symptoms->failures;
}

static VlogFigure
times(gint64 count)
{
    return count == 1 ? (VlogFigure){"once"} : vlog_figure_counted(count, "time");
}

static const char *
detail(const VlogEvidence *evidence)
{
    return evidence->detail != NULL ? evidence->detail : "no reason logged";
}

static VlogVerdict
code_cache_full(const VlogSymptoms *symptoms)
{
    const VlogEvidence *suspended = EVIDENCE(SUSPENDED);
    const VlogEvidence *is_short = EVIDENCE(CODE_CACHE_SHORT);

    if (EVIDENCE(CACHES_FULL)->count > 0)
        return verdict(
            VLOG_SEVERITY_ERROR, EVIDENCE(CACHES_FULL),
            "The code or data cache filled up. Before that the log shows %s, and after it %s.",
            COUNTED(symptoms->before_full, "compile"), AS_COUNT(symptoms->after_full));
    if (suspended->count > 0)
        return verdict(VLOG_SEVERITY_ERROR, suspended,
                       "Compilation was suspended, as it is when the code cache is full: %s turned "
                       "away.",
                       COUNTED(suspended->count, "request"));
    return verdict(VLOG_SEVERITY_WARNING, is_short, "The code or data cache ran short %s (%s).",
                   times(is_short->count).text, detail(is_short));
}

static VlogVerdict
scratch_limit(const VlogSymptoms *symptoms)
{
    const VlogEvidence *hits = EVIDENCE(SCRATCH_LIMIT);
    gint64 limit = symptoms->least_scratch_limit;

    return verdict(warning_if(is_frequent(hits, attempts(symptoms), SCRATCH_LIMIT_PERCENT)), hits,
                   "%s of %s ran out of scratch memory%s%s.", AS_COUNT(hits->count),
                   COUNTED(attempts(symptoms), "attempt"),
                   vlog_known(limit) ? ", with a limit as low as " : "",
                   vlog_known(limit) ? AS_BYTES(limit) : "");
}

static VlogVerdict
low_memory(const VlogSymptoms *symptoms)
{
    const VlogEvidence *low = EVIDENCE(LOW_MEMORY);

    /* A full code cache suspends threads too, and is reported as what it is. */
    if (low->count == 0 && EVIDENCE(CACHES_FULL)->count == 0)
        low = EVIDENCE(THREAD_SUSPENDED);
    return verdict(VLOG_SEVERITY_WARNING, low, "The JIT was short of physical memory %s (%s).",
                   times(low->count).text, detail(low));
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

    if (!is_frequent(failed, tried, AOT_LOAD_FAILURE_PERCENT))
        return NOTHING;
    return verdict(VLOG_SEVERITY_WARNING, failed, "%s of %s failed (%s), the first with %s.",
                   AS_COUNT(failed->count), COUNTED(tried, "AOT load"),
                   AS_PERCENT(vlog_percent(failed->count, tried)), detail(failed));
}

static VlogVerdict
shared_cache_full(const VlogSymptoms *symptoms)
{
    const VlogEvidence *full = EVIDENCE(SHARED_CACHE_FULL);

    return verdict(warning_if(full->count >= MIN_FOR_A_RATE), full,
                   "Storing into the shared class cache failed %s.", times(full->count).text);
}

static VlogVerdict
left_interpreted(const VlogSymptoms *symptoms)
{
    return verdict(VLOG_SEVERITY_WARNING, EVIDENCE(LEFT_INTERPRETED),
                   "%s failed to compile and stayed interpreted.",
                   COUNTED(EVIDENCE(LEFT_INTERPRETED)->count, "method"));
}

static VlogVerdict
recompile_loop(const VlogSymptoms *symptoms)
{
    const VlogEvidence *loops = EVIDENCE(LOOP);

    return verdict(VLOG_SEVERITY_WARNING, loops,
                   "%s went through the compiler over and over; the worst, %s, took %s.",
                   COUNTED(loops->count, "method"), loops->worst_method,
                   COUNTED(loops->worst, "attempt"));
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
    const VlogEvidence *stalls = EVIDENCE(STALL);

    return verdict(warning_if(stalls->worst >= LONG_STALL_US), stalls,
                   "An application thread waited %s or more for the compiler %s; the longest wait, "
                   "for %s, was %s.",
                   AS_MICROS(VLOG_STALL_US), times(stalls->count).text, stalls->worst_method,
                   AS_MICROS(stalls->worst));
}

static VlogVerdict
queue_backlog(const VlogSymptoms *symptoms)
{
    const VlogEvidence *backlog = EVIDENCE(BACKLOG);

    if (backlog->count > 0)
        return verdict(VLOG_SEVERITY_WARNING, backlog,
                       "The compile queue reached %s, at line %s. From %s on, the JVM puts off "
                       "first compiles.",
                       COUNTED(backlog->worst, "method"), AS_ID(backlog->worst_line),
                       AS_COUNT(VLOG_BACKLOG));
    return verdict(VLOG_SEVERITY_INFO, EVIDENCE(STARVED),
                   "The JVM saw its compile threads starved of CPU %s.",
                   times(EVIDENCE(STARVED)->count).text);
}

static void
append_outage(GString *out, const VlogOutage *outage)
{
    if (vlog_known(outage->from_us))
        g_string_append_printf(out, "from %s", AS_CLOCK(outage->from_us));
    else
        g_string_append_printf(out, "from line %s", AS_ID(outage->line));
    if (!outage->is_over)
        g_string_append(out, " to the end of the log");
    if (vlog_known(outage->to_us))
        g_string_append_printf(out, outage->is_over ? " to %s" : " at %s", AS_CLOCK(outage->to_us));
}

static VlogVerdict
jitserver_lost(const VlogSymptoms *symptoms)
{
    const GArray *outages = symptoms->outages;
    const VlogEvidence *broken = EVIDENCE(STREAM_FAILURE);
    const VlogEvidence *unavailable = EVIDENCE(SERVER_UNAVAILABLE);
    g_autoptr(GString) intervals = g_string_new(NULL);
    gboolean came_back = TRUE;

    if (outages->len == 0 && unavailable->count > 0)
        return verdict(VLOG_SEVERITY_WARNING, unavailable,
                       "The JITServer was not available for %s.",
                       COUNTED(unavailable->count, "compile"));
    if (outages->len == 0)
        return verdict(warning_if(broken->count > 1), broken,
                       "The connection to the JITServer broke in %s (%s).",
                       COUNTED(broken->count, "attempt"), detail(broken));

    for (guint i = 0; i < outages->len; i++) {
        came_back &= g_array_index(outages, VlogOutage, i).is_over;
        if (i < OUTAGES_NAMED)
            append_outage(g_string_append(intervals, i > 0 ? "; " : ""),
                          &g_array_index(outages, VlogOutage, i));
    }
    return verdict(came_back ? VLOG_SEVERITY_WARNING : VLOG_SEVERITY_ERROR, EVIDENCE(OUTAGE),
                   "The JITServer was out of reach in %s: %s%s.", COUNTED(outages->len, "outage"),
                   intervals->str, outages->len > OUTAGES_NAMED ? "; and more" : "");
}

static VlogVerdict
jitserver_overloaded(const VlogSymptoms *symptoms)
{
    const VlogEvidence *queued = EVIDENCE(SERVER_QUEUE);
    const VlogEvidence *strain = EVIDENCE(SERVER_STRAIN);

    if (queued->count > 0)
        return verdict(VLOG_SEVERITY_WARNING, queued,
                       "Requests were queued on the server in %s, up to %s at a time.",
                       COUNTED(queued->count, "heartbeat"), AS_COUNT(queued->worst));
    return verdict(VLOG_SEVERITY_WARNING, strain, "The server was short of threads %s (%s).",
                   times(strain->count).text, detail(strain));
}

static VlogVerdict
compiler_error(const VlogSymptoms *symptoms)
{
    const VlogEvidence *errors = EVIDENCE(COMPILER_ERROR);
    const VlogEvidence *untranslated = EVIDENCE(IL_FAILURE);

    if (errors->count > 0)
        return verdict(VLOG_SEVERITY_WARNING, errors, "%s ended in a compiler error (%s).",
                       COUNTED(errors->count, "attempt"), detail(errors));
    return verdict(warning_if(is_frequent(untranslated, attempts(symptoms), IL_FAILURE_PERCENT)),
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
ended_mid_compile(const VlogSymptoms *symptoms)
{
    return verdict(VLOG_SEVERITY_WARNING, EVIDENCE(UNFINISHED), "The log ends with %s under way.",
                   COUNTED(EVIDENCE(UNFINISHED)->count, "compile"));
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
    {"code-cache-full", code_cache_full,
     "With no room for more code, methods that get hot later stay interpreted. By default the "
     "cache may take 256 MB, but no more than a quarter of the memory available.",
     "Raise the limit with -Xcodecachetotal512m or, in a small container, with "
     "-XX:codecachetotalMaxRAMPercentage=50."},
    {"scratch-limit", scratch_limit,
     "The compiler's own working memory, not the Java heap, hit its limit. The method is retried "
     "at a lower level, which is harmless when rare.",
     "If hot methods are hit, use -Xtune:throughput, or raise the undocumented "
     "-Xjit:scratchSpaceLimit=<KB> (262144 by default)."},
    {"low-memory", low_memory,
     "The machine or container had too little free memory for the compiler to work in.",
     "Give it more memory or lower -Xmx; shrink the JIT's needs with -Xtune:virtualized or "
     "-XcompilationThreads1; or compile elsewhere with -XX:+UseJITServer."},
    {"aot-rejected", aot_rejected,
     "The cache was filled on another kind of CPU or with other JVM options, so everything is "
     "compiled afresh.",
     "Recreate it with -Xshareclasses:reset. Fill a cache that goes into an image with "
     "-XX:+PortableSharedCache, and with the options of production."},
    {"aot-load-failures", aot_load_failures,
     "Stored code did not fit this run, so these methods had to be compiled after all.",
     "Recreate the cache (-Xshareclasses:reset) with the options of this run, skip one bad method "
     "with -Xaot:loadExclude={METHOD}, or upgrade the JVM."},
    {"shared-cache-full", shared_cache_full,
     "The shared class cache may be full, so later runs cannot load this code.",
     "Recreate it larger, with -Xshareclasses:reset and -Xscmx256m."},
    {"left-interpreted", left_interpreted,
     "The JVM stops trying after a few failures or with a full cache, and a hot method then runs "
     "many times slower.",
     "If the code cache filled up, mend that. Else see the reasons with vlog-method --interpreted. "
     "Try -Xnoaot if they concern AOT, "
     "-Xtune:throughput if they concern a limit; report any other to OpenJ9."},
    {"recompile-loop", recompile_loop,
     "Each new body, or each failure, sets off the next attempt, and burns CPU for nothing.",
     "Pin the method with -Xjit:{METHOD}(optLevel=warm), remove the cause of its failures, or "
     "upgrade the JVM."},
    {"stuck-profiling", stuck_profiling,
     "A profiling body is slow by design, and is meant to be replaced within moments.",
     "Drop -Xaggressive if it is set. To test the effect, try the undocumented "
     "-Xjit:disableProfiling."},
    {"slow-compile", slow_compile,
     "A huge method or heavy inlining keeps a compile thread from all other work. Seconds are "
     "normal at hot and above.",
     "If it hurts, cap the method with -Xjit:{METHOD}(optLevel=cold) or skip it with "
     "-Xjit:exclude={METHOD}."},
    {"sync-stall", sync_stall, "A synchronous compile blocks the thread that asked for it.",
     "With JITServer, use -XX:+JITServerLocalSyncCompiles. Otherwise remove -Xjit:count=0 and "
     "disableAsyncCompilation if they are set, or give the JVM more CPU."},
    {"queue-backlog", queue_backlog,
     "Methods got hot faster than the compile threads could take them.",
     "Give the JVM more CPU, raise -XcompilationThreads<n>, fill a cache beforehand "
     "(-Xshareclasses), or use -XX:+UseJITServer."},
    {"jitserver-lost", jitserver_lost,
     "The server was down, too slow or refused TLS. Meanwhile the client compiles by itself, "
     "with its own CPU and memory.",
     "Check the server and that both sides run the same build. Log connections with "
     "-XX:+JITServerLogConnections; wait longer with -XX:JITServerTimeout=<ms>."},
    {"jitserver-overloaded", jitserver_overloaded,
     "The server has more work than threads or memory.",
     "Use fewer clients or stagger their starts; give the server more memory and "
     "-XX:+JITServerShareROMClasses; run clients with -Xjit:enableJITServerHeuristics."},
    {"compiler-error", compiler_error,
     "The compiler met something that it could not handle. This is no fault of the application.",
     "Skip the method with -Xjit:exclude={METHOD}, which vlog-method --exclude spells, and report "
     "it to OpenJ9."},
    {"too-complex", too_complex,
     "The method, with what was inlined into it, is too large for that level.",
     "If it is hot, split it, use -Xtune:throughput, or try the undocumented "
     "-Xjit:acceptHugeMethods."},
    {"debug-code", debug_code, "A debugger or agent is attached, which limits optimization.",
     "Remove -agentlib:jdwp and similar agents in production."},
    {"ended-mid-compile", ended_mid_compile,
     "The JVM crashed, was killed (perhaps for its memory use), or is still running; or this is "
     "only part of its log.",
     "After a crash, test with -Xjit:exclude={METHOD}, which vlog-method --in-flight --exclude "
     "spells. After a kill for memory, try -Xtune:virtualized."},
    {"untimed-log", untimed_log, "Plain -Xjit:verbose leaves out times, memory and CPU.",
     "Run the JVM with '" VLOG_TIMES_OPTION "'."},
    {0},
};
