#include "support.h"

#define LIVES                                                                                      \
    LINES(START("AOT load", "A.up()V", 10, 100, 0), END("AOT load", "A.up()V", 10, 1000),          \
          END("warm", "A.up()V", 10, 1), END("AOT warm", "A.load()V", 20, 1),                      \
          END("AOT load", "A.load()V", 20, 1), END("warm", "A.kept()V", 30, 1),                    \
          FAILURE("hot", "A.kept()V", 30, 1, "compilationHeapLimitExceeded"),                      \
          FAILURE("warm", "A.never()V", 40, 1, "compilationFailure"),                              \
          START("profiled hot", "A.slow()V", 50, 1000, 0),                                         \
          END("profiled hot", "A.slow()V", 50, 1000),                                              \
          BODY("hot", "A.slow()V", "10-20", 50, " DLT@7", 1, 0),                                   \
          START("warm", "A.open()V", 60, 5001, 0))

static VlogHistory *
ask(VlogSelection selection, const char *method, const char *log)
{
    VlogHistory *history = vlog_history_new(selection, method, VLOG_MATCH_NAME, NULL);

    FEED(vlog_history_add, history, log);
    return history;
}

static const char *
selected(VlogSelection selection)
{
    g_autoptr(VlogHistory) history = ask(selection, NULL, LIVES);

    return columns(vlog_history_list_methods(history), "method");
}

START_TEST(every_fate_is_told)
{
    g_autoptr(VlogHistory) history = ask(VLOG_SELECT_ALL, NULL, LIVES);

    ck_assert_str_eq(columns(vlog_history_list_methods(history), "fate,final_level"),
                     "compiled,warm|compiled,AOT load|kept_older_body,warm|interpreted,-|"
                     "still_profiling,profiled hot|no_body_yet,-");
}
END_TEST

START_TEST(lists_select_by_fate)
{
    ck_assert_str_eq(selected(VLOG_SELECT_INTERPRETED), "A.never()V");
    ck_assert_str_eq(selected(VLOG_SELECT_RECOMPILED), "A.up()V");
    ck_assert_str_eq(selected(VLOG_SELECT_PROFILING), "A.slow()V");
    ck_assert_str_eq(selected(VLOG_SELECT_LOADS_RECOMPILED), "A.up()V");
    ck_assert_str_eq(selected(VLOG_SELECT_LOADS_KEPT), "A.load()V");
    ck_assert_str_eq(selected(VLOG_SELECT_IN_FLIGHT), "A.open()V");
}
END_TEST

START_TEST(open_profiling_counts_to_the_end_of_the_run)
{
    g_autoptr(VlogHistory) history =
        ask(VLOG_SELECT_ALL, "slow", LINES(LIVES, NEW_JVM, TICK(90000)));

    ck_assert_str_eq(columns(vlog_history_list_methods(history), "profiling_us"), "4000000");
}
END_TEST

START_TEST(attempts_say_what_became_of_a_failure)
{
    g_autoptr(VlogHistory) history = ask(
        VLOG_SELECT_ALL, "A.f",
        LINES(FAILURE("hot", "A.f()V", 10, 7, "compilationFailure"), END("warm", "A.f()V", 10, 3),
              FAILURE("hot", "A.f()V", 10, 9, "compilationFailure")));

    ck_assert_str_eq(columns(vlog_history_list_attempts(history), "succeeded,duration_us,recovery"),
                     "0,7,lower_level|1,3,-|0,9,kept_older_body");
}
END_TEST

START_TEST(one_name_in_two_loaders_is_two_methods)
{
    g_autoptr(VlogHistory) history =
        ask(VLOG_SELECT_ALL, "p.A.f()V",
            LINES(END("warm", "p/A.f()V", 10, 1), END("hot", "p/A.f()V", 20, 1)));

    ck_assert_str_eq(columns(vlog_history_list_methods(history), "j9method,final_level"),
                     "16,warm|32,hot");
}
END_TEST

static const char *
holder_of(guint64 address)
{
    g_autoptr(VlogHistory) history = vlog_history_new(VLOG_SELECT_ALL, NULL, VLOG_MATCH_NAME, NULL);

    vlog_history_set_address(history, address);
    FEED(vlog_history_add, history,
         LINES(BODY("warm", "A.old()V", "1000-1100/9000-9010", 10, "", 1, 0),
               BODY("warm", "A.new()V", "1080-1200", 20, "", 1, 0)));
    return columns(vlog_history_list_methods(history), "method");
}

START_TEST(address_belongs_to_the_latest_body)
{
    ck_assert_str_eq(holder_of(0x1000), "A.old()V");
    ck_assert_str_eq(holder_of(0x1080), "A.new()V");
    ck_assert_str_eq(holder_of(0x9008), "A.old()V");
    ck_assert_str_eq(holder_of(0x1200), "");
}
END_TEST

START_TEST(exclude_option_is_escaped_and_quoted)
{
    g_autoptr(VlogHistory) history =
        ask(VLOG_SELECT_ALL, NULL,
            LINES(END("warm", "A$B.f([I)V", 10, 1), END("warm", "A.it's,*()V", 20, 1)));
    g_autofree char *option = vlog_history_report_exclude(history);

    ck_assert_str_eq(option, "'-Xjit:exclude={A$B.f(\\[I)V|A.it'\\''s\\,\\*()V}'\n");
}
END_TEST

START_TEST(exclude_option_fits_the_next_runs_lambdas)
{
    g_autoptr(VlogHistory) history =
        ask(VLOG_SELECT_ALL, NULL, END("warm", "A$1$$Lambda/0x00000000f452ecd0.run()V", 10, 1));
    g_autofree char *option = vlog_history_report_exclude(history);

    ck_assert_str_eq(option, "'-Xjit:exclude={A$1$$Lambda/*.run()V}'\n");
}
END_TEST

SUITE(every_fate_is_told, lists_select_by_fate, open_profiling_counts_to_the_end_of_the_run,
      attempts_say_what_became_of_a_failure, one_name_in_two_loaders_is_two_methods,
      address_belongs_to_the_latest_body, exclude_option_is_escaped_and_quoted,
      exclude_option_fits_the_next_runs_lambdas)
