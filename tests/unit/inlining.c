#include "support.h"

#define BLOCK                                                                                      \
    "#INL: 3 methods inlined into a0 p/Root.run()V @ 1000\n"                                       \
    "#INL: #0: a0 #-1 inlined a0@4 -> b0 bcsz=10 p/Mid.step()V\n"                                  \
    "#INL: #1: a0 #0 inlined b0@7 -> c0 bcsz=5 p/Leaf.get()I\n"                                    \
    "#INL: #2: a0 #-1 inlined a0@9 -> d0 bcsz=2 p/Leaf.getAll()I\n"                                \
    "#INL: a0 coldCalled b0@7 -> c0 bcsz=5 p/Leaf.get()I\n"                                        \
    "#INL: a0 called a0@-1 -> c0 bcsz=5 p/Leaf.get()I\n"
#define LOG LINES(BLOCK, END("hot", "p/Root.run()V", 10, 5))

static VlogInlining *
ask(VlogInlineView view, const char *method, const char *log)
{
    VlogInlining *inlining = vlog_inlining_new(view, method, VLOG_MATCH_NAME, NULL);

    FEED(vlog_inlining_add, inlining, log);
    return inlining;
}

START_TEST(sites_have_root_caller_chain_and_guard)
{
    g_autoptr(VlogInlining) inlining = ask(VLOG_INLINE_SITES, "p.Leaf.get()I", LOG);

    ck_assert(vlog_inlining_check(inlining, NULL));
    ck_assert_str_eq(
        columns(vlog_inlining_list(inlining), "line,outcome,guarded,bci,level,caller,chain"),
        "3,inlined,1,7,hot,p/Mid.step()V,p/Mid.step()V|"
        "5,cold_called,1,7,hot,p/Mid.step()V,p/Mid.step()V|"
        "6,called,0,-,hot,p/Root.run()V,");

    g_autofree char *text = vlog_inlining_report(inlining, 0, VLOG_OUTPUT_TEXT);
    assert_contains(text, "3  guarded inline");
    ck_assert_ptr_null(strstr(text, "cold call"));
}
END_TEST

START_TEST(part_of_a_name_must_fit_one_method)
{
    g_autoptr(VlogInlining) several = ask(VLOG_INLINE_SITES, "Leaf.get", LOG);
    g_autoptr(VlogInlining) none = ask(VLOG_INLINE_SITES, "Nothing", LOG);
    g_autoptr(GError) ambiguous = NULL;
    g_autoptr(GError) missing = NULL;

    ck_assert(!vlog_inlining_check(several, &ambiguous));
    ck_assert_int_eq(ambiguous->code, VLOG_ERROR_AMBIGUOUS);
    assert_contains(ambiguous->message, "p/Leaf.getAll()I");
    ck_assert(!vlog_inlining_check(none, &missing));
    ck_assert_int_eq(missing->code, VLOG_ERROR_NO_MATCH);
}
END_TEST

START_TEST(whole_name_wins_over_those_that_hold_it)
{
    g_autoptr(VlogInlining) inlining =
        ask(VLOG_INLINE_SITES, "p/Leaf.get()I",
            LINES("#INL: 0 methods inlined into e0 A.f()V @ 10\n#INL: e0 called e0@1 -> f0 bcsz=5 "
                  "top/Leaf.get()I\n",
                  END("hot", "A.f()V", 20, 5), LOG));

    ck_assert_str_eq(columns(vlog_inlining_list(inlining), "line"), "6|8|9");
}
END_TEST

START_TEST(block_joins_its_compile_by_address)
{
    g_autoptr(VlogInlining) inlining =
        ask(VLOG_INLINE_TREES, "Root.run",
            LINES(BLOCK, BODY("cold", "p/Other.f()V", "5000-5100", 20, "", 5, 1),
                  BODY("warm", "p/Root.run()V", "7000-7100", 30, "", 5, 2),
                  END("hot", "p/Root.run()V", 10, 5)));

    ck_assert_str_eq(columns(vlog_inlining_list(inlining), "level,depth,line"),
                     "hot,1,2|hot,2,3|hot,2,5|hot,1,4|hot,1,6");
}
END_TEST

START_TEST(cut_name_matches_the_whole_one)
{
    g_autofree char *filler = g_strnfill(600, 'm');
    g_autofree char *whole = g_strconcat("p/A.", filler, "(I)I", NULL);
    g_autofree char *log = g_strdup_printf("#INL: 1 methods inlined into a0 p/Root.run()V @ 1000\n"
                                           "#INL: #0: a0 #-1 inlined a0@4 -> b0 bcsz=10 %.499s\n",
                                           whole);
    g_autoptr(VlogInlining) inlining = ask(VLOG_INLINE_SITES, whole, log);

    ck_assert_str_eq(columns(vlog_inlining_list(inlining), "line,level"), "2,-");
}
END_TEST

START_TEST(broken_blocks_keep_their_sites_and_warn)
{
    const char *headless = strchr(BLOCK, '\n') + 1;
    g_autoptr(VlogInlining) inlining = ask(VLOG_INLINE_SITES, "Mid.step", headless);
    g_autofree char *no_header = warnings_of(headless);
    g_autofree char *cut =
        warnings_of("#INL: 3 methods inlined into a0 p/Root.run()V @ 1000\n"
                    "#INL: #0: a0 #-1 inlined a0@4 -> b0 bcsz=10 p/Mid.step()V\n");

    ck_assert_str_eq(columns(vlog_inlining_list(inlining), "line,root"), "1,-");
    assert_contains(no_header, "log:1: ");
    assert_contains(cut, "block");
}
END_TEST

START_TEST(chain_past_the_limit_is_reported)
{
    g_autoptr(GString) log =
        g_string_new("#INL: 200 methods inlined into a0 p/Root.run()V @ 1000\n");

    for (int i = 0; i < 200; i++)
        g_string_append_printf(log, "#INL: #%d: a0 #%d inlined b0@1 -> b0 bcsz=1 A.f()V\n", i,
                               i - 1);

    g_autoptr(VlogInlining) inlining = ask(VLOG_INLINE_TREES, "Root.run", log->str);
    g_autoptr(VlogTable) nodes = vlog_inlining_list(inlining);
    g_autofree char *warnings = warnings_of(log->str);
    ck_assert_uint_eq(vlog_table_get_n_rows(nodes), 200);
    ck_assert_int_eq(cell(nodes, 127, "depth"), 128);
    ck_assert_int_eq(cell(nodes, 128, "depth"), ABSENT);
    assert_contains(warnings, "128");
}
END_TEST

START_TEST(rankings_count_each_outcome)
{
    g_autoptr(VlogInlining) inlining = ask(VLOG_INLINE_RANKINGS, NULL, LINES(LOG, LOG));

    ck_assert_str_eq(columns(vlog_inlining_list(inlining), "method,inlined,called,cold_called"),
                     "p/Leaf.get()I,2,2,2|p/Leaf.getAll()I,2,0,0|p/Mid.step()V,2,0,0");
}
END_TEST

START_TEST(classic_layout_survives_foreign_lines)
{
    g_autoptr(VlogInlining) inlining =
        ask(VLOG_INLINE_SITES, "p/Leaf.get()I",
            LINES(BLOCK, "other output\n#INL: a0 called a0@3 -> c0 bcsz=5 p/Leaf.get()I\n"));
    g_autofree char *text = vlog_inlining_report_classic(inlining);

    ck_assert_str_eq(text, "Searching for p/Leaf.get()I\n"
                           "Found target method inlined in p/Root.run()V at line 3\n"
                           "Found target method not inlined in p/Root.run()V at line 5\n"
                           "Found target method not inlined in p/Root.run()V at line 6\n"
                           "Found target method not inlined in p/Root.run()V at line 8\n");
}
END_TEST

START_TEST(log_without_inlining_names_the_option)
{
    g_autoptr(VlogInlining) inlining = ask(VLOG_INLINE_RANKINGS, NULL, END("hot", "A.f()V", 10, 5));
    g_autoptr(GError) error = NULL;

    ck_assert(!vlog_inlining_check(inlining, &error));
    assert_contains(error->message, "|inlining}");
}
END_TEST

SUITE(sites_have_root_caller_chain_and_guard, part_of_a_name_must_fit_one_method,
      whole_name_wins_over_those_that_hold_it, block_joins_its_compile_by_address,
      cut_name_matches_the_whole_one, broken_blocks_keep_their_sites_and_warn,
      chain_past_the_limit_is_reported, rankings_count_each_outcome,
      classic_layout_survives_foreign_lines, log_without_inlining_names_the_option)
