/* Reads the format of tape-format.c, which the library knows only by its entry in the list. */
#include "support.h"

#define TAPE "TAPE\3\5a\4\7a\3\1b"

START_TEST(a_loop_gets_its_events)
{
    g_autoptr(GPtrArray) events = parse(TAPE);

    ck_assert_uint_eq(events->len, 3);
    ck_assert_str_eq(vlog_event_get_method(events->pdata[2]), "Tape::b()V");
    ck_assert_int_eq(field(events->pdata[1], VLOG_FIELD_DURATION_US), 7000);
}
END_TEST

START_TEST(a_feed_analyses_it_in_the_words_of_its_vm)
{
    g_autoptr(VlogCompStats) stats = vlog_comp_stats_new();
    g_autoptr(VlogHistory) history =
        vlog_history_new(VLOG_SELECT_RECOMPILED, NULL, VLOG_MATCH_EXACT, NULL);
    g_autoptr(VlogFeed) feed = vlog_feed_new(NULL);
    g_autoptr(VlogReader) reader = open_text(TAPE, NULL);

    vlog_feed_add_analysis(feed, VLOG_ANALYSIS(stats));
    vlog_feed_add_analysis(feed, VLOG_ANALYSIS(history));
    ck_assert(vlog_feed_read(feed, reader, NULL));

    g_autofree char *json = vlog_comp_stats_report(&stats, 1, FALSE, NULL, NULL, VLOG_OUTPUT_JSON);
    assert_contains(json, "\"vm\": \"hotspot\"");
    assert_contains(json, "\"total_us\": 13000");
    assert_contains(json, "\"failed\": null");
    ck_assert_str_eq(columns(vlog_history_list_methods(history), "method,final_level"),
                     "Tape::a()V,tier 4");
}
END_TEST

START_TEST(it_can_be_pushed_a_byte_at_a_time)
{
    g_autoptr(VlogPushReader) reader = vlog_push_reader_new("tape", NULL, NULL);
    guint n_events = 0;

    for (const char *byte = TAPE; *byte != '\0'; byte++) {
        vlog_push_reader_push(reader, byte, 1);
        n_events += vlog_push_reader_next_event(reader, NULL) != NULL;
    }
    vlog_push_reader_end(reader);
    while (vlog_push_reader_next_event(reader, NULL) != NULL)
        n_events++;
    ck_assert_uint_eq(n_events, 3);
}
END_TEST

START_TEST(a_reader_of_other_formats_refuses_it_by_name)
{
    g_autoptr(VlogOptions) options = vlog_options_new();

    vlog_options_add_format(options, VLOG_FORMAT_WONKA);

    g_autoptr(GError) error = read_to_error(open_text(TAPE, options));
    assert_contains(error->message, "this is a tape");
}
END_TEST

SUITE(a_loop_gets_its_events, a_feed_analyses_it_in_the_words_of_its_vm,
      it_can_be_pushed_a_byte_at_a_time, a_reader_of_other_formats_refuses_it_by_name)
