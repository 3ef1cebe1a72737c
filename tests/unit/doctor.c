#include "support.h"

#define FIVE(line) LINES(line, line, line, line, line)
#define OUT_OF_SCRATCH(j9m) FAILURE("hot", "A.f()V", j9m, 9, "compilationHeapLimitExceeded")
#define BAD_LOAD                                                                                   \
    LINES(FAILURE("AOT load", "A.f()V", 10, 9, "compilationRelocationFailure"),                    \
          END("AOT load", "A.f()V", 10, 1))
#define CYCLE LINES(OUT_OF_SCRATCH(10), END("warm", "A.f()V", 10, 1))
#define LOST(ms) "#JITServer: t=" #ms " Lost connection to the server (serverUID=1)\n"
#define CONNECTED(ms) "#JITServer: t=" #ms " Connected to a server (serverUID=1)\n"

static const char *
examine(const char *log, const char *names)
{
    g_autoptr(VlogDoctor) doctor = vlog_doctor_new();

    FEED(vlog_doctor_add, doctor, log);
    return columns(vlog_doctor_list(doctor), names);
}

START_TEST(each_rule_fires_at_its_threshold)
{
    const char *const cases[][2] = {
        {"#PERF:  t=5 <WARNING: JIT CACHES FULL>\n", "error,code-cache-full"},
        {"#CODECACHE:  CodeCache maximum allocated\n", "warning,code-cache-full"},
        {CYCLE, "info,scratch-limit"},
        {LINES(CYCLE, CYCLE), "warning,recompile-loop|info,scratch-limit"},
        {FIVE(CYCLE), "warning,scratch-limit|warning,recompile-loop"},
        {"#FAILURE:  Aborting Compilation: Low On Physical Memory 100 B\n", "warning,low-memory"},
        {"#INFO:  AOT header validation failed: Processor incompatible.\n", "error,aot-rejected"},
        {FIVE(BAD_LOAD), "warning,aot-load-failures"},
        {"#PERF:  Free Bytes in SCC = 12 B\n", "info,shared-cache-full"},
        {FAILURE("warm", "A.f()V", 10, 9, "compilationFailure"),
         "warning,left-interpreted|warning,compiler-error"},
        {LINES(END("warm", "A.f()V", 10, 1),
               FAILURE("hot", "A.f()V", 10, 9, "compilationExcessiveComplexity")),
         "info,too-complex"},
        {LINES(TICK(0), END("profiled hot", "A.f()V", 10, 1), TICK(2001)), "info,stuck-profiling"},
        {LINES(TICK(0), END("profiled hot", "A.f()V", 10, 1), TICK(10001)),
         "warning,stuck-profiling"},
        {END("hot", "A.f()V", 10, 1000000), "info,slow-compile"},
        {END("warm", "A.f()V", 10, 1000000), "warning,slow-compile"},
        {BODY("hot", "A.f()V", "10-20", 10, " sync", 100000, 0), "info,sync-stall"},
        {BODY("warm", "A.f()V", "10-20", 10, " FSD", 1, 0), "info,debug-code"},
        {"+ (warm) A.f()V @ 10-20 Q_SZ=5000 time=1us\n", "warning,queue-backlog"},
        {LOST(5), "error,jitserver-lost"},
        {LINES(LOST(5), CONNECTED(9)), "warning,jitserver-lost"},
        {"#JITServer: Compilation Queue Size: 4\n", "warning,jitserver-overloaded"},
        {LINES(START("warm", "A.f()V", 10, 1, 0), END("warm", "A.f()V", 10, 1),
               START("warm", "A.g()V", 20, 2, 0)),
         "warning,ended-mid-compile"},
        {"+ (cold) A.f()V @ 10-20\n", "warning,untimed-log"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        ck_assert_str_eq(examine(cases[i][0], "severity,id"), cases[i][1]);
}
END_TEST

START_TEST(benign_events_raise_no_alarm)
{
    const char *const logs[] = {
        LINES(FAILURE("warm", "A.f()V", 10, 9, "compilationInterrupted"),
              "#FAILURE:  Method A.f()V will continue as interpreted\n"),
        LINES(FAILURE("AOT load", "A.f()V", 10, 9, "compilationAotCacheFullReloFailure"),
              END("warm", "A.f()V", 10, 999999)),
        "#INFO:  Method A.f()V will continue as interpreted\n",
        "+ (warm) A.f()V @ 10-20 Q_SZ=4999 time=1us\n",
        LINES(CONNECTED(1), "#JITServer: Compilation Queue Size: 0\n"),
        LINES(START("warm", "A.f()V", 10, 1, 0), START("warm", "A.g()V", 20, 2, 0)),
    };

    for (gsize i = 0; i < G_N_ELEMENTS(logs); i++)
        ck_assert_str_eq(examine(logs[i], "id"), "");
}
END_TEST

START_TEST(repeats_fold_into_one_finding_with_its_intervals)
{
    const char *finding =
        examine(LINES(LOST(1000),
                      "#JITServer: t=1500 Could not connect to a server. Next attempt in 2 "
                      "ms.\n",
                      CONNECTED(2000), LOST(5000), TICK(7000)),
                "count,lines,message");

    assert_contains(finding, "2,1\n4,");
    assert_contains(finding,
                    "from 1.000 s to 2.000 s; from 5.000 s to the end of the log at 7.000 s");
}
END_TEST

START_TEST(full_cache_is_told_of_its_own_jvm)
{
    const char *message = examine(LINES(NEW_JVM, END("warm", "A.f()V", 10, 1),
                                        "#PERF:  t=5 <WARNING: JIT CACHES FULL>\n", NEW_JVM,
                                        END("warm", "A.f()V", 10, 1)),
                                  "message");

    assert_contains(message, "1 compile, and after it 0.");
}
END_TEST

START_TEST(scratch_limit_is_the_least_that_was_hit)
{
    const char *message =
        examine(LINES(CYCLE, "! (hot) A.g()V Q_SZ=3 time=9us compilationHeapLimitExceeded "
                             "memLimit=8192 KB compThreadID=0\n"),
                "message");

    assert_contains(message, "as low as 8.00 MiB");
}
END_TEST

SUITE(each_rule_fires_at_its_threshold, benign_events_raise_no_alarm,
      repeats_fold_into_one_finding_with_its_intervals, full_cache_is_told_of_its_own_jvm,
      scratch_limit_is_the_least_that_was_hit)
