/* What a program that embeds the library needs: pushed bytes, GIO, names, and fork(). */
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#include <vlog/vlog-gobject.h>

#include "support.h"

#define ONE_COMPILE END("warm", "A.f()V", 10, 7)

/* All that a program can learn of an event without knowing any field. */
static void
describe(GString *out, const VlogEvent *event)
{
    const char *name;

    g_string_append(out, vlog_event_kind_get_name(vlog_event_get_kind(event)));
    for (VlogField which = 0; (name = vlog_field_get_name(which)) != NULL; which++) {
        VlogFieldType type = vlog_field_get_value_type(which);

        if (type == VLOG_FIELD_TYPE_TEXT && vlog_event_get_string(event, which) != NULL)
            g_string_append_printf(out, " %s=%s", name, vlog_event_get_string(event, which));
        else if (type == VLOG_FIELD_TYPE_HEX && field(event, which) != ABSENT)
            g_string_append_printf(out, " %s=0x%" G_GINT64_MODIFIER "x", name, field(event, which));
        else if (type == VLOG_FIELD_TYPE_NUMBER && field(event, which) != ABSENT)
            g_string_append_printf(out, " %s=%" G_GINT64_FORMAT, name, field(event, which));
    }
    for (VlogFlag flag = 0; (name = vlog_flag_get_name(flag)) != NULL; flag++) {
        if (vlog_event_has_flag(event, flag))
            g_string_append_printf(out, " +%s", name);
    }
    g_string_append_c(out, '\n');
}

static char *
describe_all(VlogReader *reader)
{
    g_autoptr(GPtrArray) events = read_all(reader);
    GString *out = g_string_new(NULL);

    for (guint i = 0; i < events->len; i++)
        describe(out, events->pdata[i]);
    return g_string_free(out, FALSE);
}

static char *
sample(const char *name)
{
    return g_build_filename(g_getenv("VLOG_TEST_DATA"), name, NULL);
}

static guint
take_ready(VlogPushReader *reader, GString *out, guint most)
{
    g_autoptr(GError) error = NULL;
    const VlogEvent *event;
    guint count = 0;

    for (; count < most && (event = vlog_push_reader_next_event(reader, &error)) != NULL; count++)
        describe(out, event);
    ck_assert_msg(error == NULL, "%s", error != NULL ? error->message : "");
    return count;
}

START_TEST(an_unknown_event_can_be_printed)
{
    g_autofree char *text =
        describe_all(open_text(BODY("warm", "A.f()V", "1000-1100", 1F, " sync", 7, 0), NULL));

    assert_contains(text, "compile_end line=1 run=1 method=A.f()V ");
    assert_contains(text, " j9method=0x1f ");
    assert_contains(text, " duration_us=7 ");
    assert_contains(text, " +sync");
    ck_assert_ptr_null(vlog_field_get_name((VlogField)-1));
    ck_assert_ptr_null(vlog_flag_get_name((VlogFlag)1000));
}
END_TEST

START_TEST(signatures_split_in_every_spelling)
{
    static const char *const cases[][2] = {
        {"java/util/Map$Entry.get(Ljava/lang/Object;)I",
         "java.util|Map$Entry|get|(Ljava/lang/Object;)I"},
        {"java.util.HashMap::put", "java.util|HashMap|put|-"},
        {"java.lang.Object::<init>()V", "java.lang|Object|<init>|()V"},
        {"Main::run(Ljava/lang/String;)V", "-|Main|run|(Ljava/lang/String;)V"},
        {"a.B$$Lambda/0x0000789::run", "a|B$$Lambda/0x0000789|run|-"},
        {"a/B$$Lambda$1/0x01.run()V", "a|B$$Lambda$1/0x01|run|()V"},
        {"a/B.odd::name()V", "a|B|odd::name|()V"},
        {"Main.main", "-|Main|main|-"},
        {"stub", "-|-|stub|-"},
        {"", "-|-|-|-"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GString) joined = g_string_new(NULL);
        char *parts[4];

        vlog_signature_parse(cases[i][0], NULL, NULL, NULL, NULL);
        vlog_signature_parse(cases[i][0], &parts[0], &parts[1], &parts[2], &parts[3]);
        for (gsize k = 0; k < G_N_ELEMENTS(parts); k++) {
            g_string_append_printf(joined, "|%s", parts[k] != NULL ? parts[k] : "-");
            g_free(parts[k]);
        }
        ck_assert_str_eq(joined->str + 1, cases[i][1]);
    }
}
END_TEST

START_TEST(pushed_bytes_give_the_events_of_the_file_however_they_are_cut)
{
    static const char *const names[] = {
        "openj9/excerpts/javac-inlining.vlog",
        "openj9/constructed/damaged.vlog",
        "openj9/recorded/runs/hot-1.vlog.gz",
        "hotspot/recorded/huge-25-print.log.gz",
        "hotspot/recorded/huge-25.xml.gz",
        "graal/small/thread.txt",
        "wonka/small.txt",
    };
    static const gsize steps[] = {1, 7, 1000, 1 << 20};

    for (gsize i = 0; i < G_N_ELEMENTS(names) * G_N_ELEMENTS(steps); i++) {
        g_autofree char *path = sample(names[i / G_N_ELEMENTS(steps)]);
        g_autofree char *expected = describe_all(vlog_open(path, NULL));
        g_autoptr(VlogPushReader) reader = vlog_push_reader_new("log", NULL, NULL);
        g_autoptr(GString) got = g_string_new(NULL);
        g_autofree char *bytes = NULL;
        gsize length, step = steps[i % G_N_ELEMENTS(steps)];

        ck_assert(g_file_get_contents(path, &bytes, &length, NULL));
        for (gsize at = 0; at < length; at += step) {
            vlog_push_reader_push(reader, bytes + at, MIN(step, length - at));
            take_ready(reader, got, step == 1000 ? 2 : G_MAXUINT);
        }
        vlog_push_reader_end(reader);
        take_ready(reader, got, G_MAXUINT);
        ck_assert_msg(g_str_equal(got->str, expected), "%s, %zu bytes at a time", path, step);
    }
}
END_TEST

static VlogOptions *
following(void)
{
    VlogOptions *options = vlog_options_new();

    vlog_options_set_follow(options, TRUE);
    return options;
}

START_TEST(a_pushed_line_is_ready_once_it_is_whole)
{
    g_autoptr(VlogOptions) options = following();
    g_autoptr(VlogPushReader) reader = vlog_push_reader_new("log", options, NULL);
    g_autoptr(GString) got = g_string_new(NULL);

    ck_assert_uint_eq(take_ready(reader, got, 9), 0);
    vlog_push_reader_push(reader, ONE_COMPILE, strlen(ONE_COMPILE));
    while (take_ready(reader, got, 1) == 0)
        g_usleep(10000);
    vlog_push_reader_push(reader, ONE_COMPILE, strlen(ONE_COMPILE) - 1);
    ck_assert_uint_eq(take_ready(reader, got, 9), 0);
    vlog_push_reader_push(reader, "\n", 1);
    ck_assert_uint_eq(take_ready(reader, got, 9), 1);
    ck_assert_int_eq(vlog_source_get_lines(vlog_push_reader_get_source(reader), VLOG_LINES_TOTAL),
                     2);
}
END_TEST

START_TEST(pushed_bytes_that_are_no_log_fail_at_their_end)
{
    g_autoptr(VlogPushReader) reader = vlog_push_reader_new("socket", NULL, NULL);
    g_autoptr(GString) got = g_string_new(NULL);
    g_autoptr(GError) error = NULL;

    vlog_push_reader_push(reader, "good morning\n", 13);
    take_ready(reader, got, 9);
    vlog_push_reader_end(reader);
    while (vlog_push_reader_next_event(reader, &error) != NULL)
        continue;
    ck_assert(g_error_matches(error, VLOG_ERROR, VLOG_ERROR_UNKNOWN_FORMAT));
    assert_contains(error->message, "socket: ");
}
END_TEST

START_TEST(a_gio_stream_gives_the_events_of_the_file)
{
    g_autofree char *path = sample("openj9/recorded/runs/hot-1.vlog.gz");
    g_autofree char *expected = describe_all(vlog_open(path, NULL));
    g_autofree char *bytes = NULL;
    gsize length;

    ck_assert(g_file_get_contents(path, &bytes, &length, NULL));

    g_autoptr(GInputStream) stream =
        g_memory_input_stream_new_from_data(bytes, (gssize)length, NULL);
    g_autofree char *got = describe_all(vlog_open_stream(stream, "log", NULL, NULL, NULL));
    ck_assert(g_str_equal(got, expected));
    ck_assert(!g_input_stream_is_closed(stream));
}
END_TEST

static gpointer
cancel_soon(gpointer cancellable)
{
    g_usleep(50000);
    g_cancellable_cancel(cancellable);
    return NULL;
}

START_TEST(a_silent_gio_stream_gives_what_it_has_and_can_be_cancelled)
{
    int ends[2];

    ck_assert_int_eq(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    ck_assert_int_gt(write(ends[1], ONE_COMPILE, strlen(ONE_COMPILE)), 0);

    g_autoptr(GSocket) near = g_socket_new_from_fd(ends[0], NULL);
    g_autoptr(GSocketConnection) connection = g_socket_connection_factory_create_connection(near);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(VlogOptions) options = following();
    VlogReader *reader = vlog_open_stream(g_io_stream_get_input_stream(G_IO_STREAM(connection)),
                                          "socket", options, cancellable, NULL);
    ck_assert_str_eq(vlog_event_get_method(vlog_next_event(reader, NULL)), "A.f()V");

    GThread *thread = g_thread_new("cancel", cancel_soon, cancellable);
    g_autoptr(GError) error = read_to_error(reader);
    ck_assert(g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED));
    g_thread_join(thread);
    close(ends[1]);
}
END_TEST

static gint64
count_compiles(VlogCompStats *stats, VlogReader *reader)
{
    gint64 count = ABSENT;

    for (const VlogEvent *event; (event = vlog_next_event(reader, NULL)) != NULL;)
        vlog_comp_stats_add(stats, event);
    vlog_comp_stats_get_int(stats, VLOG_STAT_COMPILED, &count);
    return count;
}

static GString *
many_compiles(void)
{
    GString *log = g_string_new(NULL);

    for (int i = 0; i < 2000; i++)
        g_string_append(log, ONE_COMPILE);
    return log;
}

static VlogReader *
open_with_threads(const GString *log)
{
    g_autoptr(VlogOptions) options = vlog_options_new();

    vlog_options_set_threads(options, 3);
    vlog_options_set_chunk_size(options, 1024);
    return open_text(log->str, options);
}

static void
assert_succeeds(pid_t child)
{
    int status;

    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert_int_eq(status, 0);
}

START_TEST(a_reader_with_threads_goes_on_after_a_fork)
{
    g_autoptr(GString) log = many_compiles();
    g_autoptr(VlogReader) reader = open_with_threads(log);
    g_autoptr(VlogCompStats) stats = vlog_comp_stats_new();

    for (int i = 0; i < 500; i++)
        vlog_comp_stats_add(stats, vlog_next_event(reader, NULL));

    pid_t child = fork();
    if (child == 0)
        _exit(0);
    assert_succeeds(child);
    ck_assert_int_eq(count_compiles(stats, reader), 2000);
}
END_TEST

START_TEST(a_child_keeps_results_and_push_readers_and_can_open_logs)
{
    g_autoptr(GString) log = many_compiles();
    g_autoptr(VlogCompStats) stats = vlog_comp_stats_new();
    g_autoptr(VlogPushReader) pushed = vlog_push_reader_new("log", NULL, NULL);
    VlogReader *reader = open_with_threads(log);

    count_compiles(stats, reader);
    vlog_close(reader);
    vlog_push_reader_push(pushed, log->str, log->len);

    g_autoptr(VlogEvent) kept = vlog_event_copy(vlog_push_reader_next_event(pushed, NULL));
    pid_t child = fork();
    if (child == 0)
        _exit(count_compiles(stats, open_with_threads(log)) != 4000 ? 1
              : take_ready(pushed, log, G_MAXUINT) != 1999          ? 2
              : field(kept, VLOG_FIELD_DURATION_US) != 7            ? 3
                                                                    : 0);
    assert_succeeds(child);
}
END_TEST

SUITE(an_unknown_event_can_be_printed, signatures_split_in_every_spelling,
      pushed_bytes_give_the_events_of_the_file_however_they_are_cut,
      a_pushed_line_is_ready_once_it_is_whole, pushed_bytes_that_are_no_log_fail_at_their_end,
      a_gio_stream_gives_the_events_of_the_file,
      a_silent_gio_stream_gives_what_it_has_and_can_be_cancelled,
      a_reader_with_threads_goes_on_after_a_fork,
      a_child_keeps_results_and_push_readers_and_can_open_logs)
