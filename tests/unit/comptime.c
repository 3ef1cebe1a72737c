#include "support.h"

#define MIXED                                                                                      \
    LINES(START("warm", "p/A.f()V", 10, 100, 0), END("warm", "p/A.f()V", 10, 300),                 \
          START("cold", "p/B.g()V", 20, 1100, 0),                                                  \
          BODY("cold", "p/B.g()V", "10-20", 20, " JNI", 20, 0),                                    \
          START("hot", "q/C.h()V", 30, 3100, 0),                                                   \
          FAILURE("hot", "q/C.h()V", 30, 2000000, "compilationHeapLimitExceeded"))

static gint64
stat_of(VlogCompStats *stats, VlogStat which)
{
    gint64 value = ABSENT;

    vlog_comp_stats_get_int(stats, which, &value);
    return value;
}

START_TEST(failures_and_native_stubs_are_counted_apart)
{
    g_autoptr(VlogCompStats) stats = vlog_comp_stats_new();

    FEED(vlog_comp_stats_add, stats, MIXED);
    ck_assert_int_eq(stat_of(stats, VLOG_STAT_TOTAL_US), 320);
    ck_assert_int_eq(stat_of(stats, VLOG_STAT_FAILED_US), 2000000);
    ck_assert_int_eq(stat_of(stats, VLOG_STAT_SLOW), 1);
    ck_assert_str_eq(columns(vlog_comp_stats_list_levels(stats), "level,count,total_us"),
                     "JNI,1,20|warm,1,300");
    ck_assert_str_eq(columns(vlog_comp_stats_list_slowest(stats), "line"), "6|2|4");
}
END_TEST

START_TEST(percentiles_are_by_nearest_rank)
{
    g_autoptr(VlogCompStats) stats = vlog_comp_stats_new();
    g_autoptr(GString) log = g_string_new(NULL);

    for (int us = 101; us > 0; us--)
        g_string_append_printf(log, "+ (warm) A.f()V @ 10-20 Q_SZ=0 time=%dus\n", us);
    FEED(vlog_comp_stats_add, stats, log->str);
    ck_assert_str_eq(columns(vlog_comp_stats_list_levels(stats), "p50_us,p90_us,p99_us"),
                     "51,91,100");
}
END_TEST

START_TEST(unknown_and_overflowed_totals_are_absent)
{
    g_autoptr(VlogCompStats) untimed = vlog_comp_stats_new();
    g_autoptr(VlogCompStats) huge = vlog_comp_stats_new();

    FEED(vlog_comp_stats_add, untimed, "+ (cold) A.f()V @ 10-20\n");
    ck_assert_int_eq(stat_of(untimed, VLOG_STAT_TOTAL_US), ABSENT);
    FEED(vlog_comp_stats_add, huge,
         LINES(END("warm", "A.f()V", 10, 9000000000000000000),
               END("warm", "A.f()V", 10, 9000000000000000000)));
    ck_assert_int_eq(stat_of(huge, VLOG_STAT_COMPILED), 2);
    ck_assert_int_eq(stat_of(huge, VLOG_STAT_TOTAL_US), ABSENT);

    g_autofree char *text = vlog_comp_stats_report(&huge, 1, FALSE, NULL, NULL, VLOG_OUTPUT_TEXT);
    assert_contains(text, "overflow");
}
END_TEST

START_TEST(loads_and_their_upgrades_are_followed)
{
    g_autoptr(VlogCompStats) stats = vlog_comp_stats_new();

    FEED(vlog_comp_stats_add, stats,
         LINES(END("AOT load", "A.f()V", 10, 1), END("AOT load", "A.g()V", 20, 1),
               END("cold", "A.h()V", 30, 1),
               "+ (warm) A.f()V @ 10-20 OrdinaryMethod C Q_SZ=0 j9m=10 time=1us compThreadID=0\n",
               "+ (warm) A.h()V @ 10-20 OrdinaryMethod C Q_SZ=0 j9m=30 time=1us compThreadID=0\n"));
    ck_assert_int_eq(stat_of(stats, VLOG_STAT_AOT_LOADS_NOT_RECOMPILED), 1);
    ck_assert_int_eq(stat_of(stats, VLOG_STAT_UPGRADES_FROM_AOT), 1);
    ck_assert_int_eq(stat_of(stats, VLOG_STAT_UPGRADES_FROM_JIT), 1);
}
END_TEST

START_TEST(groups_are_sorted_and_cut)
{
    g_autoptr(VlogGroups) groups = vlog_groups_new(VLOG_GROUP_BY_PACKAGE);

    FEED(vlog_groups_add, groups, MIXED);
    ck_assert_str_eq(columns(vlog_groups_list(groups, VLOG_SORT_TIME, 0), "name,compiled,failed"),
                     "q,0,1|p,2,0");
    ck_assert_str_eq(columns(vlog_groups_list(groups, VLOG_SORT_COUNT, 1), "name"), "p");
}
END_TEST

START_TEST(timeline_has_its_empty_and_its_last_bucket)
{
    g_autoptr(VlogTimeline) timeline = vlog_timeline_new(2000000);

    FEED(vlog_timeline_add, timeline, MIXED);
    ck_assert_str_eq(columns(vlog_timeline_list(timeline), "start_us,compiled,failed,max_queue"),
                     "0,2,0,3|2000000,0,0,-|4000000,0,1,3");
}
END_TEST

START_TEST(absurd_clock_gives_a_bounded_timeline)
{
    g_autoptr(VlogTimeline) timeline = vlog_timeline_new(1000);

    FEED(vlog_timeline_add, timeline,
         LINES(MIXED, START("warm", "A.f()V", 40, 9000000000000, 0), END("warm", "A.f()V", 40, 5)));
    g_autoptr(VlogTable) table = vlog_timeline_list(timeline);
    ck_assert_uint_le(vlog_table_get_n_rows(table), 10000);
    ck_assert_int_eq(cell(table, vlog_table_get_n_rows(table) - 1, "compiled"), 1);
}
END_TEST

SUITE(failures_and_native_stubs_are_counted_apart, percentiles_are_by_nearest_rank,
      unknown_and_overflowed_totals_are_absent, loads_and_their_upgrades_are_followed,
      groups_are_sorted_and_cut, timeline_has_its_empty_and_its_last_bucket,
      absurd_clock_gives_a_bounded_timeline)
