/* One log has one answer, however it arrives. The seed is fixed, so a failure can be repeated. */
#include <gio/gio.h>
#include <pthread.h>
#include <unistd.h>

#include "support.h"

#define SEED 20261231
/* Between two inlining trees: damage to one is found only by those who ask for inlining. */
#define MAX_LINES 1481
/* Longer than the reader waits before it takes a pipe to have paused. */
#define PAUSE_US 130000

static const char *const samples[] = {
    "../../examples/logs/javac.vlog.gz",
    "openj9/recorded/h2-stderr-untimed.vlog.gz",
    "hotspot/recorded/killed-21.xml.gz",
    "../fuzz/corpus/hotspot-xml/task",
    "hotspot/recorded/skipped-25-print.log.gz",
    "hotspot/recorded/inlining-batch-21-print.log.gz",
    "hotspot/recorded/triple-11-xlog.log.gz",
    "hotspot/recorded/xlog-mixed-25.log.gz",
    "hotspot/recorded/crash-abort-17-hs_err.log.gz",
    "wonka/small.txt",
    "graal/edge/thread.txt",
};

/* What stands before the name, between it and the line, and after the line. */
typedef struct {
    const char *parts[3];
    gboolean is_json;
} Envelope;

static const Envelope envelopes[] = {
    {{"[pod/", "] ", ""}, FALSE},
    {{"[pod/", "] \x1b[1m", "\x1b[0m\r"}, FALSE},
    {{"[pod/", "] 2026-01-02T03:04:05.678901234Z stderr F ", ""}, FALSE},
    {{"Jan 02 03:04:05 host java[", "]: ", ""}, FALSE},
    {{"{\"labels\":{\"pod\":\"", "\"},\"line\":\"", "\"}"}, TRUE},
    {{"{\"CONTAINER_NAME\":\"", "\",\"MESSAGE\":\"", "\"}"}, TRUE},
    {{"{\"podName\":\"", "\",\"message\":\"", "\"}"}, TRUE},
    {{"{\"container_name\":\"/", "\",\"source\":\"stdout\",\"log\":\"", "\"}"}, TRUE},
    {{"{\"kubernetes\":{\"pod_name\":\"", "\"},\"stream\":\"stdout\",\"log\":\"", "\\n\"}"}, TRUE},
    {{"{\"kubernetes\":{\"pod_name\":\"", "\"},\"stream\":\"stdout\",\"log\":\"", "\"}"}, TRUE},
    {{"{\"kubernetes\":{\"pod_name\":\"", "\"},\"logtag\":\"F\",\"message\":\"", "\"}"}, TRUE},
};

typedef struct {
    GString *out;
    VlogCompStats *stats;
    VlogGroups *groups;
    VlogDoctor *doctor;
    VlogHistory *history;
    VlogInlining *inlining;
    VlogExporter *exporter;
} Results;

static void
append(const char *text, gsize length, gpointer out)
{
    g_string_append_len(out, text, (gssize)length);
}

static Results
results_new(void)
{
    GString *out = g_string_new(NULL);

    return (Results){out,
                     vlog_comp_stats_new(),
                     vlog_groups_new(VLOG_GROUP_BY_PACKAGE),
                     vlog_doctor_new(),
                     vlog_history_new(VLOG_SELECT_ALL, NULL, VLOG_MATCH_EXACT, NULL),
                     vlog_inlining_new(VLOG_INLINE_RANKINGS, NULL, VLOG_MATCH_EXACT, NULL),
                     vlog_exporter_new(VLOG_EXPORT_JSONL, append, out)};
}

static void
results_add(Results *results, const VlogEvent *event)
{
    vlog_comp_stats_add(results->stats, event);
    vlog_groups_add(results->groups, event);
    vlog_doctor_add(results->doctor, event);
    vlog_history_add(results->history, event);
    vlog_inlining_add(results->inlining, event);
    vlog_exporter_add(results->exporter, event);
}

static char *
results_finish(Results results)
{
    g_autoptr(VlogTable) groups = vlog_groups_list(results.groups, VLOG_SORT_NAME, 0);
    char *reports[] = {
        vlog_comp_stats_report(&results.stats, 1, TRUE, groups, NULL, VLOG_OUTPUT_JSON),
        vlog_doctor_report(results.doctor, VLOG_OUTPUT_JSON),
        vlog_history_report(results.history, VLOG_OUTPUT_CSV),
        vlog_inlining_report(results.inlining, 0, VLOG_OUTPUT_JSON),
    };

    vlog_exporter_finish(results.exporter, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(reports); i++) {
        g_string_append(results.out, reports[i]);
        g_free(reports[i]);
    }
    vlog_comp_stats_free(results.stats);
    vlog_groups_free(results.groups);
    vlog_doctor_free(results.doctor);
    vlog_history_free(results.history);
    vlog_inlining_free(results.inlining);
    vlog_exporter_free(results.exporter);
    return g_string_free(results.out, FALSE);
}

static VlogReader *
open_with(const char *text, guint threads, gsize chunk_size)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    g_autoptr(VlogOptions) options = vlog_options_new();

    vlog_options_set_threads(options, threads);
    vlog_options_set_chunk_size(options, chunk_size);
    return vlog_open_bytes(bytes, "log", options, NULL);
}

static char *
by_loop(VlogReader *reader)
{
    Results results = results_new();

    for (const VlogEvent *event; (event = vlog_next_event(reader, NULL)) != NULL;)
        results_add(&results, event);
    vlog_close(reader);
    return results_finish(results);
}

/* Each analysis has a feed of its own, so that each is given only what it asks for. */
static char *
by_feeds(const char *text, guint threads, gsize chunk_size)
{
    Results results = results_new();
    gpointer analyses[] = {results.stats,   results.groups,   results.doctor,
                           results.history, results.inlining, results.exporter};

    for (gsize i = 0; i < G_N_ELEMENTS(analyses); i++) {
        g_autoptr(VlogFeed) feed = vlog_feed_new(NULL);
        g_autoptr(VlogReader) reader = open_with(text, threads, chunk_size);

        vlog_feed_add_analysis(feed, analyses[i]);
        vlog_feed_read(feed, reader, NULL);
    }
    return results_finish(results);
}

static char *
by_push(const char *text, GRand *draw, gint32 largest_piece)
{
    g_autoptr(VlogPushReader) reader = vlog_push_reader_new("log", NULL, NULL);
    Results results = results_new();

    for (gsize left = strlen(text), size = 1; size > 0; text += size, left -= size) {
        size = g_rand_int_range(draw, 1, largest_piece);
        size = MIN(size, left);
        vlog_push_reader_push(reader, text, size);
        if (size == 0)
            vlog_push_reader_end(reader);
        for (const VlogEvent *event; (event = vlog_push_reader_next_event(reader, NULL)) != NULL;)
            results_add(&results, event);
    }
    return results_finish(results);
}

typedef struct {
    const char *text;
    int fd;
} Writer;

/* Pauses in the first lines, which settle the format, and in the middle. */
static gpointer
write_with_pauses(gpointer data)
{
    const Writer *writer = data;
    gsize length = strlen(writer->text), ends[] = {MIN(length / 2, 300), length / 2, length};

    for (gsize i = 0, at = 0; i < G_N_ELEMENTS(ends); i++) {
        g_usleep(i > 0 ? PAUSE_US : 0);
        if (write(writer->fd, writer->text + at, ends[i] - at) > 0)
            at = ends[i];
    }
    close(writer->fd);
    return NULL;
}

static char *
by_pipe(const char *text)
{
    int ends[2];

    ck_assert_int_eq(pipe(ends), 0);

    Writer writer = {text, ends[1]};
    pthread_t thread;
    pthread_create(&thread, NULL, write_with_pauses, &writer);

    char *results = by_loop(vlog_open_fd(ends[0], "log", NULL, NULL));
    pthread_join(thread, NULL);
    close(ends[0]);
    return results;
}

/* Takes `actual`, and names the first line that differs. */
static void
assert_same(const char *expected, char *actual, const char *what, const char *way)
{
    gsize at = 0, line = 0;

    for (; expected[at] != '\0' && expected[at] == actual[at]; at++)
        line = expected[at] == '\n' ? at + 1 : line;
    ck_assert_msg(expected[at] == actual[at], "%s, %s:\n%.400s\nis now\n%.400s", what, way,
                  expected + line, actual + line);
    g_free(actual);
}

static void
assert_all_ways_give(const char *expected, const char *text, const char *what, GRand *draw)
{
    gsize chunk_size = g_rand_int_range(draw, 16, 9000);

    assert_same(expected, by_feeds(text, 1, 0), what, "a feed");
    assert_same(expected, by_feeds(text, g_rand_int_range(draw, 2, 9), chunk_size), what,
                "threads");
    assert_same(expected, by_loop(open_with(text, 3, chunk_size)), what, "a loop with threads");
    assert_same(expected, by_push(text, draw, 60), what, "small pushes");
    assert_same(expected, by_push(text, draw, 70000), what, "large pushes");
    assert_same(expected, by_pipe(text), what, "a pipe");
}

static GStrv
load_lines(const char *sample)
{
    g_autofree char *path = g_build_filename(g_getenv("VLOG_TEST_DATA"), sample, NULL);
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GInputStream) plain = G_INPUT_STREAM(g_file_read(file, NULL, NULL));
    g_autoptr(GZlibDecompressor) gunzip = g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP);
    g_autoptr(GInputStream) unzipped = g_converter_input_stream_new(plain, G_CONVERTER(gunzip));
    g_autoptr(GDataInputStream) text =
        g_data_input_stream_new(g_str_has_suffix(sample, ".gz") ? unzipped : plain);
    g_autoptr(GStrvBuilder) lines = g_strv_builder_new();

    for (int n = 0; n < MAX_LINES; n++) {
        g_autofree char *line = g_data_input_stream_read_line(text, NULL, NULL, NULL);

        if (line != NULL)
            g_strv_builder_add(lines, line);
    }
    return g_strv_builder_end(lines);
}

START_TEST(a_plain_log_has_one_answer)
{
    g_autoptr(GRand) draw = g_rand_new_with_seed(SEED);

    for (gsize i = 0; i < G_N_ELEMENTS(samples); i++) {
        g_auto(GStrv) lines = load_lines(samples[i]);
        g_autofree char *text = g_strjoinv("\n", lines);
        g_autofree char *expected = by_loop(open_with(text, 1, 0));

        assert_contains(expected, "\"run\": 1, ");
        assert_all_ways_give(expected, text, samples[i], draw);
    }
}
END_TEST

static void
append_wrapped(GString *out, const Envelope *envelope, gsize jvm, const char *line)
{
    g_string_append_printf(out, "%s%zu%s", envelope->parts[0], 100 + jvm, envelope->parts[1]);
    for (; *line != '\0'; line++) {
        if (envelope->is_json && (*line == '"' || *line == '\\' || g_ascii_iscntrl(*line)))
            g_string_append_printf(out, "\\u%04x", *line);
        else
            g_string_append_c(out, *line);
    }
    g_string_append_printf(out, "%s\n", envelope->parts[2]);
}

/* Every sample as a JVM of its own, in the same random order each time. */
static char *
interleave(const Envelope *envelope)
{
    g_autoptr(GRand) draw = g_rand_new_with_seed(SEED);
    GString *out = g_string_new(NULL);
    GStrv lines[G_N_ELEMENTS(samples)], next[G_N_ELEMENTS(samples)];
    gsize n_left = 0;

    for (gsize i = 0; i < G_N_ELEMENTS(samples); i++)
        n_left += g_strv_length(next[i] = lines[i] = load_lines(samples[i]));
    while (n_left > 0) {
        gsize jvm = g_rand_int_range(draw, 0, G_N_ELEMENTS(samples));

        for (int n = g_rand_int_range(draw, 1, 5); n > 0 && *next[jvm] != NULL; n--, n_left--)
            append_wrapped(out, envelope, jvm, *next[jvm]++);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(samples); i++)
        g_strfreev(lines[i]);
    return g_string_free(out, FALSE);
}

START_TEST(interleaved_jvms_have_one_answer_in_every_envelope)
{
    g_autoptr(GRand) draw = g_rand_new_with_seed(SEED);
    g_autofree char *first = interleave(envelopes);
    g_autofree char *expected = by_loop(open_with(first, 1, 0));

    /* The last two samples are no JIT logs. */
    assert_contains(expected, "\"logs\": 9,");
    assert_all_ways_give(expected, first, "kubectl", draw);
    for (gsize i = 1; i < G_N_ELEMENTS(envelopes); i++) {
        g_autofree char *text = interleave(&envelopes[i]);

        assert_same(expected, by_push(text, draw, 400), envelopes[i].parts[1], "pushed");
    }
}
END_TEST

START_TEST(jvms_that_only_a_pid_marks_stay_apart_line_by_line)
{
    const char *text = LINES("[0.1s][7]    1       3       a.B::c (9 bytes)\n",
                             "[0.1s][8]    1       3       a.B::c (9 bytes)\n",
                             "[0.1s][8]    2     n 0       a.B::d (native)\n",
                             "[0.1s][7]    2     n 0       a.B::d (native)\n");
    g_autoptr(GRand) draw = g_rand_new_with_seed(SEED);
    g_autofree char *results = by_push(text, draw, 9);

    assert_contains(results, "\"stream\": \"7\"");
    assert_contains(results, "\"stream\": \"8\"");
}
END_TEST

SUITE(a_plain_log_has_one_answer, interleaved_jvms_have_one_answer_in_every_envelope,
      jvms_that_only_a_pid_marks_stay_apart_line_by_line)
