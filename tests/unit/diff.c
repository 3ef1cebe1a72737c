#include "support.h"

static void
add_run(VlogDiff *diff, VlogSide side, const char *log)
{
    g_autoptr(GPtrArray) events = parse(log);

    for (guint i = 0; i < events->len; i++)
        vlog_diff_add(diff, side, events->pdata[i]);
}

/* Each number is a run of one compile that took so long. */
static VlogDiff *
compare_times(const char *a, const char *b)
{
    VlogDiff *diff = vlog_diff_new();

    for (VlogSide side = VLOG_SIDE_A; side <= VLOG_SIDE_B; side++) {
        g_auto(GStrv) times = g_strsplit(side == VLOG_SIDE_A ? a : b, " ", 0);
        for (GStrv us = times; *us != NULL; us++) {
            g_autofree char *log =
                g_strdup_printf("+ (warm) A.f()V @ 10-20 Q_SZ=0 time=%sus\n", *us);
            add_run(diff, side, log);
        }
    }
    return diff;
}

static double
p_of(const char *a, const char *b)
{
    g_autoptr(VlogDiff) diff = compare_times(a, b);
    g_autoptr(VlogTable) metrics = vlog_diff_list(diff, VLOG_DIFF_METRICS, 0);
    double p = -1;

    ck_assert_str_eq(vlog_table_get_string(metrics, 1, "name"), "total_us");
    vlog_table_get_double(metrics, 1, "p_value", &p);
    return p;
}

/* The fractions count the ways to split the ranks that are as extreme, in both directions. */
START_TEST(p_value_is_exact_for_small_samples)
{
    ck_assert_double_eq_tol(p_of("1 2 3 4", "5 6 7 8"), 2.0 / 70, 1e-12);
    ck_assert_double_eq_tol(p_of("1 2 3 4 6", "5 7 8 9 10"), 4.0 / 252, 1e-12);
    ck_assert_double_eq_tol(p_of("1 1 1 2", "2 2 2 2"), 10.0 / 70, 1e-12);
    ck_assert_double_eq_tol(p_of("7 7 7 7", "7 7 7 7"), 1, 1e-12);
}
END_TEST

/* U is 180 of 441, with a variance of 1580.25 before ties: z is 1.007. */
START_TEST(large_samples_use_the_normal_curve)
{
    ck_assert_double_eq_tol(p_of("1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21",
                                 "3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23"),
                            0.320, 0.01);
}
END_TEST

START_TEST(too_few_runs_cannot_tell)
{
    g_autoptr(VlogDiff) diff = compare_times("1 2 3", "40 50 60");
    g_autoptr(GError) error = NULL;

    ck_assert_double_eq(p_of("1 2 3", "40 50 60"), -1);
    ck_assert(!vlog_diff_find_regression(diff, "total_us", 10, &error));
    ck_assert(g_error_matches(error, VLOG_ERROR, VLOG_ERROR_UNAVAILABLE));
}
END_TEST

START_TEST(regression_is_significant_upward_and_large)
{
    g_autoptr(VlogDiff) slower = compare_times("99 100 100 101", "119 120 120 121");
    g_autoptr(VlogDiff) faster = compare_times("119 120 120 121", "99 100 100 101");
    g_autoptr(VlogDiff) noisy = compare_times("99 100 100 500", "50 200 200 201");

    ck_assert(vlog_diff_find_regression(slower, "total_us", 19, NULL));
    ck_assert(!vlog_diff_find_regression(slower, "total_us", 21, NULL));
    ck_assert(!vlog_diff_find_regression(faster, "total_us", 1, NULL));
    ck_assert(!vlog_diff_find_regression(noisy, "total_us", 1, NULL));
}
END_TEST

START_TEST(methods_are_compared_without_generated_numbers)
{
    g_autoptr(VlogDiff) diff = vlog_diff_new();

    add_run(diff, VLOG_SIDE_A,
            LINES(END("warm", "A$$Lambda$14/0x00000000f452ecd0.run()V", 10, 5),
                  END("warm", "jdk/proxy2/$Proxy7.f()V", 20, 5),
                  END("warm", "GeneratedMethodAccessor8.f()V", 30, 5),
                  END("warm", "A$1.gone()V", 40, 5)));
    add_run(diff, VLOG_SIDE_B,
            LINES(END("hot", "A$$Lambda$92/0x00000000a0000000.run()V", 10, 50),
                  END("warm", "jdk/proxy1/$Proxy9.f()V", 20, 5),
                  END("warm", "GeneratedMethodAccessor11.f()V", 30, 5),
                  END("warm", "A$2.gone()V", 40, 5)));
    ck_assert_str_eq(columns(vlog_diff_list(diff, VLOG_DIFF_ONLY_IN_A, 0), "method"),
                     "A$1.gone()V");
    ck_assert_str_eq(columns(vlog_diff_list(diff, VLOG_DIFF_ONLY_IN_B, 0), "method"),
                     "A$2.gone()V");
    ck_assert_str_eq(columns(vlog_diff_list(diff, VLOG_DIFF_FINAL_LEVELS, 0), "a,b"), "warm,hot");
    ck_assert_str_eq(columns(vlog_diff_list(diff, VLOG_DIFF_TIME_CHANGES, 0), "change"), "45");
}
END_TEST

START_TEST(inlining_and_options_are_compared)
{
    g_autoptr(VlogDiff) diff = vlog_diff_new();

    add_run(
        diff, VLOG_SIDE_A,
        LINES(NEW_JVM,
              "#INFO:  JIT \n#INFO:  options specified:\n#INFO:       verbose={a,b},vlog=one\n",
              "#INL: 1 methods inlined into a0 A.f()V @ 10\n#INL: #0: a0 #-1 inlined a0@4 -> b0 "
              "bcsz=1 B.g()V\n"));
    add_run(diff, VLOG_SIDE_B,
            LINES(NEW_JVM,
                  "#INFO:  JIT \n#INFO:  options specified:\n#INFO:       "
                  "verbose={a,b},vlog=two,count=0\n",
                  "#INL: 0 methods inlined into a0 A.f()V @ 10\n#INL: a0 called a0@4 -> b0 bcsz=1 "
                  "B.g()V\n"));
    ck_assert_str_eq(columns(vlog_diff_list(diff, VLOG_DIFF_INLINING, 0), "a,b,callee"),
                     "inlined,called,B.g()V");
    ck_assert_str_eq(columns(vlog_diff_list(diff, VLOG_DIFF_SETTINGS, 0), "side,setting"),
                     "b,-Xjit:count=0");
}
END_TEST

START_TEST(formats_cannot_be_mixed)
{
    g_autoptr(VlogDiff) diff = vlog_diff_new();
    g_autoptr(GError) error = NULL;

    add_run(diff, VLOG_SIDE_A, END("warm", "A.f()V", 10, 5));
    add_run(diff, VLOG_SIDE_B, "Nodes;1;\n");
    ck_assert(!vlog_diff_check(diff, &error));
    ck_assert_int_eq(error->code, VLOG_ERROR_WRONG_FORMAT);
}
END_TEST

START_TEST(metric_that_a_graal_file_lacks_is_unknown)
{
    g_autoptr(VlogDiff) diff = vlog_diff_new();
    double value;

    add_run(diff, VLOG_SIDE_A, "A_Accm;500;us\nN;7;\n");
    add_run(diff, VLOG_SIDE_B, "N;7;\n");

    g_autoptr(VlogTable) metrics = vlog_diff_list(diff, VLOG_DIFF_METRICS, 0);
    ck_assert(vlog_table_get_double(metrics, 0, "a", &value));
    ck_assert(!vlog_table_get_double(metrics, 0, "b", &value));
}
END_TEST

START_TEST(failed_attempt_is_no_change_in_compile_time)
{
    g_autoptr(VlogDiff) diff = vlog_diff_new();

    add_run(diff, VLOG_SIDE_A, END("warm", "A.f()V", 10, 5));
    add_run(diff, VLOG_SIDE_B, FAILURE("hot", "A.f()V", 10, 900000, "compilationInterrupted"));
    ck_assert_str_eq(columns(vlog_diff_list(diff, VLOG_DIFF_TIME_CHANGES, 0), "method"), "");
    ck_assert_str_eq(columns(vlog_diff_list(diff, VLOG_DIFF_FINAL_LEVELS, 0), "b"),
                     "(interpreted)");
}
END_TEST

SUITE(p_value_is_exact_for_small_samples, large_samples_use_the_normal_curve,
      too_few_runs_cannot_tell, regression_is_significant_upward_and_large,
      methods_are_compared_without_generated_numbers, inlining_and_options_are_compared,
      formats_cannot_be_mixed, metric_that_a_graal_file_lacks_is_unknown,
      failed_attempt_is_no_change_in_compile_time)
