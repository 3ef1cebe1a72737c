/* Reads the input as FUZZ_FORMAT, or as any if that is unknown, and sends it through every
 * aggregation and writer. */
#include <stdio.h>
#include <string.h>
#include <vlog/vlog.h>

#include "fuzz.h"

#define MAX_EXPANDED_BYTES (1100 * 1024)
#define N_EXPORTERS (VLOG_EXPORT_PERF_MAP + 1)
#define N_VIEWS (VLOG_INLINE_REASONS + 1)

typedef struct {
    VlogCompStats *stats;
    VlogGroups *groups;
    VlogTimeline *timeline;
    VlogInlining *inlinings[N_VIEWS];
    VlogHistory *history;
    VlogDoctor *doctor;
    VlogDiff *diff;
    VlogMetrics *metrics;
    VlogProfile *profile;
    VlogSite *site;
    VlogExporter *exporters[N_EXPORTERS];
} Everything;

/* Whatever a log holds, output is UTF-8 that cannot steer a terminal. */
static void
check_piece(const char *text, gsize length, gpointer unused)
{
    (void)unused;
    g_assert_true(g_utf8_validate_len(text, length, NULL));
    for (gsize i = 0; i < length; i++)
        g_assert_true(!g_ascii_iscntrl(text[i]) || text[i] == '\n' || text[i] == '\r' ||
                      text[i] == '\t');
}

static void
check(char *report)
{
    if (report != NULL)
        check_piece(report, strlen(report), NULL);
    g_free(report);
}

static Everything
everything_new(guint choice)
{
    const char *method = choice % 2 ? "a" : NULL;
    Everything all = {
        .stats = vlog_comp_stats_new(),
        .groups = vlog_groups_new(choice % (VLOG_GROUP_BY_THREAD + 1)),
        .timeline = vlog_timeline_new(0),
        .history =
            vlog_history_new(choice % (VLOG_SELECT_DEOPTIMIZED + 1), method, VLOG_MATCH_NAME, NULL),
        .doctor = vlog_doctor_new(),
        .diff = vlog_diff_new(),
        .metrics = vlog_metrics_new(),
        .profile = vlog_profile_new(),
        .site = vlog_site_new(VLOG_SITE_FULL),
    };

    for (VlogInlineView view = 0; view < N_VIEWS; view++)
        all.inlinings[view] = vlog_inlining_new(view, method, VLOG_MATCH_NAME, NULL);
    for (VlogExportFormat format = 0; format < N_EXPORTERS; format++)
        all.exporters[format] = vlog_exporter_new(format, check_piece, NULL);
    return all;
}

static void
everything_add(const Everything *all, const VlogEvent *event, VlogSide side)
{
    vlog_comp_stats_add(all->stats, event);
    vlog_groups_add(all->groups, event);
    vlog_timeline_add(all->timeline, event);
    vlog_history_add(all->history, event);
    vlog_doctor_add(all->doctor, event);
    vlog_diff_add(all->diff, side, event);
    vlog_metrics_add(all->metrics, event);
    vlog_profile_add(all->profile, event);
    vlog_site_add(all->site, event);
    for (int i = 0; i < N_VIEWS; i++)
        vlog_inlining_add(all->inlinings[i], event);
    for (int i = 0; i < N_EXPORTERS; i++)
        vlog_exporter_add(all->exporters[i], event);
    vlog_event_free(vlog_event_copy(event));
}

static void
report_compiles(Everything *all, VlogOutput output)
{
    g_autoptr(VlogTable) groups = vlog_groups_list(all->groups, VLOG_SORT_TIME, 5);
    g_autoptr(VlogTable) timeline = vlog_timeline_list(all->timeline);

    check(vlog_comp_stats_report(&all->stats, 1, FALSE, NULL, NULL, output));
    check(vlog_comp_stats_report(&all->stats, 1, FALSE, groups, NULL, output));
    check(vlog_comp_stats_report(&all->stats, 1, FALSE, NULL, timeline, output));
    check(vlog_comp_stats_report_parsevlogs(&all->stats, 1, "input"));
    check(vlog_comp_stats_report_avgcomptime(&all->stats, 1));
    check(vlog_history_report(all->history, output));
    check(vlog_history_report_exclude(all->history));
    check(vlog_doctor_report(all->doctor, output));
    for (int i = 0; i < N_VIEWS; i++) {
        vlog_inlining_check(all->inlinings[i], NULL);
        check(vlog_inlining_report(all->inlinings[i], 5, output));
    }
    check(vlog_inlining_report_dot(all->inlinings[VLOG_INLINE_TREES]));
}

static void
report_metrics(const Everything *all, guint choice)
{
    for (VlogSummaryKind kind = 0; kind <= VLOG_SUMMARY_THREAD; kind++) {
        g_autoptr(VlogSummary) summary = vlog_summary_new(kind);
        vlog_summary_set_inclusive(summary, choice % 3 == 0);
        if (choice % 5 == 0)
            vlog_summary_set_top(summary, 3);
        if (vlog_summary_compute(summary, all->metrics, NULL))
            check(vlog_summary_report(summary, (choice + kind) % (VLOG_METRIC_LAYOUT_CSV + 1)));
    }
}

/* Writing a folder is slow, so only some inputs do.  */
static void
write_site(VlogSite *site)
{
    g_autofree char *folder = g_dir_make_tmp("vlog-fuzz-XXXXXX", NULL);

    vlog_site_write(site, folder, NULL, NULL, NULL);

    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; (name = g_dir_read_name(dir)) != NULL;) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_assert_true(remove(path) == 0);
    }
    g_assert_true(remove(folder) == 0);
}

static void
everything_finish(Everything *all, VlogFormat format, guint choice)
{
    static const VlogOutput outputs[] = {VLOG_OUTPUT_TEXT, VLOG_OUTPUT_JSON, VLOG_OUTPUT_CSV};
    VlogOutput output = outputs[choice % G_N_ELEMENTS(outputs)];

    if (format != VLOG_FORMAT_WONKA && format != VLOG_FORMAT_GRAAL)
        report_compiles(all, output);
    report_metrics(all, choice);
    vlog_table_free(vlog_profile_list(all->profile, choice % (VLOG_PROFILE_ALLOCATIONS + 1)));
    if (vlog_diff_check(all->diff, NULL))
        check(vlog_diff_report(all->diff, 5, output));
    check(vlog_site_report_overview(all->site, NULL));
    if (choice % 32 == 0)
        write_site(all->site);

    for (int i = 0; i < N_EXPORTERS; i++) {
        vlog_exporter_finish(all->exporters[i], NULL);
        vlog_exporter_free(all->exporters[i]);
    }
    for (int i = 0; i < N_VIEWS; i++)
        vlog_inlining_free(all->inlinings[i]);
    vlog_comp_stats_free(all->stats);
    vlog_groups_free(all->groups);
    vlog_timeline_free(all->timeline);
    vlog_history_free(all->history);
    vlog_doctor_free(all->doctor);
    vlog_diff_free(all->diff);
    vlog_metrics_free(all->metrics);
    vlog_profile_free(all->profile);
    vlog_site_free(all->site);
}

/* Mutation alone would never reach the limits of docs/limits.md. So \2 N TEXT \3 stands for TEXT
 * repeated 2^N times, within a size that is past the limit for a line. */
static GBytes *
expand_repeats(const uint8_t *data, size_t size)
{
    GByteArray *input = g_byte_array_new();

    for (const uint8_t *p = data, *end = data + size; p < end; p++) {
        const uint8_t *close = *p == '\2' && end - p > 2 ? memchr(p + 2, '\3', end - p - 2) : NULL;
        if (close == NULL) {
            g_byte_array_append(input, p, 1);
            continue;
        }
        for (guint n = 1U << p[1] % 22; n > 0 && close > p + 2 && input->len < MAX_EXPANDED_BYTES;
             n--)
            g_byte_array_append(input, p + 2, close - p - 2);
        p = close;
    }
    return g_byte_array_free_to_bytes(input);
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    VlogFormat wanted = FUZZ_FORMAT;
    g_autoptr(GBytes) bytes =
        wanted >= VLOG_FORMAT_JFR ? g_bytes_new(data, size) : expand_repeats(data, size);
    g_autoptr(VlogOptions) options = vlog_options_new();
    guint choice = size;
    guint n_events = 0;

    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    /* A format that is not accepted still bids, which takes ways of its own. */
    for (VlogFormat format = VLOG_FORMAT_OPENJ9; format <= VLOG_FORMAT_HOTSPOT_COUNTERS; format++) {
        if (wanted == VLOG_FORMAT_UNKNOWN ? choice % 8 != format : wanted == format)
            vlog_options_add_format(options, format);
    }
    vlog_options_set_threads(options, 1);
    vlog_options_set_chunk_size(options, 64 + choice % 4096);

    g_autoptr(VlogReader) reader = vlog_open_bytes(bytes, "input", options, NULL);
    Everything all = everything_new(choice);
    for (const VlogEvent *event; reader != NULL && (event = vlog_next_event(reader, NULL)) != NULL;)
        everything_add(&all, event, n_events++ / 4 % 2);
    if (reader != NULL)
        vlog_comp_stats_add_source(all.stats, vlog_reader_get_source(reader));
    everything_finish(
        &all, reader != NULL ? vlog_source_get_format(vlog_reader_get_source(reader)) : FUZZ_FORMAT,
        choice);
    return 0;
}
