/* The timeline's data, which timeline.js draws. */
#include "site/jit-private.h"

static void
append_marks(VlogJson *json, const VlogSeries *series)
{
    vlog_json_number(json, "cell_us", G_GINT64_CONSTANT(1) << series->cell_bits);
    vlog_json_open_inline(json, "marks", '[');
    for (guint i = 0; i < series->marks->len; i++) {
        const VlogMark *mark = &g_array_index(series->marks, VlogMark, i);

        vlog_json_number(json, NULL, mark->from_us);
        vlog_json_number(json, NULL, mark->to_us - mark->from_us);
        vlog_json_number(json, NULL, mark->amount);
        vlog_json_number(json, NULL, mark->count);
        vlog_json_number(json, NULL, mark->kind);
    }
    vlog_json_close(json, ']');
}

static void
append_kinds(VlogJson *json, const VlogTracks *tracks)
{
    const GArray *marks = tracks->series[VLOG_TRACK_ATTEMPTS].marks;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);

    vlog_json_open_inline(json, "kinds", '{');
    for (guint i = 0; i < marks->len; i++) {
        guint32 number = g_array_index(marks, VlogMark, i).kind;

        if (!g_hash_table_add(seen, GUINT_TO_POINTER(number)))
            continue;

        VlogAttemptKind kind = vlog_tracks_get_kind(tracks, number);
        g_autofree char *level = vlog_format_printable(kind.level);

        vlog_json_open(json, AS_ID(number), '{');
        vlog_json_text(json, "level", level);
        vlog_json_number(json, "thread", kind.thread);
        vlog_json_value(json, "remote", (VlogValue)NUMBER(kind.is_remote), VLOG_TYPE_BOOLEAN);
        vlog_json_close(json, '}');
    }
    vlog_json_close(json, '}');
}

static void
append_span(VlogJson *json, const char *key, VlogSpan span)
{
    vlog_json_open_inline(json, key, '[');
    vlog_json_number(json, NULL, span.from_us);
    vlog_json_number(json, NULL, vlog_known_or(span.to_us, span.from_us));
    vlog_json_close(json, ']');
}

/* Its occurrences are spans of their own; `whole` reaches from the first to the last. */
static void
append_trouble(VlogJson *json, const VlogJitSite *jit, const VlogSiteLog *log, guint row)
{
    const VlogDoctor *doctor = jit->site->doctor;
    const VlogFindingDetail *detail = &g_array_index(doctor->details, VlogFindingDetail, row);
    g_autofree char *href = g_strconcat("#f", AS_ID(row + 1), NULL);
    gint64 n_spans = MIN(vlog_table_number(doctor->findings, row, "count"), VLOG_EVIDENCE_LINES);
    guint n_outages;
    const VlogOutage *outages = vlog_finding_get_outages(doctor, row, &n_outages);
    VlogSpan whole = detail->whole;

    if (!vlog_known(whole.from_us))
        return;
    if (vlog_finding_lasts(doctor, log, row))
        whole.to_us = log->tracks.last_us;
    vlog_json_open_inline(json, NULL, '{');
    vlog_json_text(json, "label", vlog_table_get_string(doctor->findings, row, "id"));
    vlog_json_text(json, "style", vlog_table_get_string(doctor->findings, row, "severity"));
    vlog_json_text(json, "href", href);
    append_span(json, "whole", whole);
    vlog_json_open(json, "spans", '[');
    for (guint i = 0; i < MIN(n_outages, VLOG_MAX_MILESTONES); i++) {
        if (vlog_known(outages[i].from_us))
            append_span(json, NULL, (VlogSpan){outages[i].from_us, outages[i].to_us});
    }
    for (gint64 i = 0; outages == NULL && i < n_spans; i++) {
        if (vlog_known(detail->spans[i].from_us))
            append_span(json, NULL, detail->spans[i]);
    }
    vlog_json_close(json, ']');
    vlog_json_close(json, '}');
}

static void
append_data(VlogJson *json, const VlogJitSite *jit, const VlogSiteLog *log)
{
    static const char *const keys[VLOG_N_TRACKS] = {
        [VLOG_TRACK_ATTEMPTS] = "attempts", [VLOG_TRACK_DEOPTIMIZATIONS] = "deoptimizations",
        [VLOG_TRACK_QUEUE] = "queue",       [VLOG_TRACK_CPU] = "cpu",
        [VLOG_TRACK_FREE_CACHE] = "cache",  [VLOG_TRACK_CODE] = "code",
    };
    const VlogTracks *tracks = &log->tracks;

    vlog_json_open(json, NULL, '{');
    append_span(json, "whole", (VlogSpan){tracks->first_us, tracks->last_us});
    vlog_json_value(json, "complete",
                    (VlogValue)NUMBER(vlog_comp_stats_shows(log->stats, VLOG_SHOWS_COMPILES)),
                    VLOG_TYPE_BOOLEAN);
    vlog_json_open(json, "troubles", '[');
    for (guint i = 0; i < log->n_findings; i++)
        append_trouble(json, jit, log, log->first_finding + i);
    vlog_json_close(json, ']');
    vlog_json_open_inline(json, "milestones", '[');
    for (guint i = 0; i < tracks->n_milestones; i++) {
        vlog_json_open(json, NULL, '[');
        vlog_json_text(json, NULL, tracks->milestones[i].label);
        vlog_json_number(json, NULL, tracks->milestones[i].time_us);
        vlog_json_close(json, ']');
    }
    vlog_json_close(json, ']');
    append_kinds(json, tracks);
    for (VlogTrack track = 0; track < VLOG_N_TRACKS; track++) {
        vlog_json_open(json, keys[track], '{');
        append_marks(json, &tracks->series[track]);
        vlog_json_close(json, '}');
    }
    vlog_json_close(json, '}');
}

/* The script takes the levels' order and colours from it. */
static void
write_legend(GString *out, const VlogTracks *tracks)
{
    g_autoptr(GPtrArray) levels =
        vlog_name_table_sort(&tracks->levels, vlog_level_compare_records, NULL);

    g_string_append(out, "<div class=\"legend\">");
    for (guint i = 0; i < levels->len; i++) {
        const char *level = *(const char **)levels->pdata[i];
        gboolean is_result =
            g_str_equal(level, VLOG_RESULT_FAILED) || g_str_equal(level, VLOG_RESULT_UNFINISHED);
        g_autofree char *href = vlog_view_href(
            is_result ? "?result=" : "?result=" VLOG_RESULT_OK "&level=", level, VLOG_COMPILES);

        vlog_html(out, "<span class=\"level %s%s\"><a href=\"%s\">%s</a></span> ",
                  is_result ? "l-" : "", is_result ? level : vlog_level_style(level), href, level);
    }
    g_string_append(out, "</div>\n");
}

static gboolean
has_amounts(const VlogTracks *tracks, VlogTrack track)
{
    const GArray *marks = tracks->series[track].marks;

    for (guint i = 0; i < marks->len; i++) {
        if (vlog_known(g_array_index(marks, VlogMark, i).amount))
            return TRUE;
    }
    return FALSE;
}

static void
write_missing(GString *out, const VlogSiteLog *log)
{
    g_autoptr(GString) missing = g_string_new(NULL);

    if (!has_amounts(&log->tracks, VLOG_TRACK_ATTEMPTS))
        g_string_append(missing, " or compile times");
    if (!has_amounts(&log->tracks, VLOG_TRACK_QUEUE))
        g_string_append(missing, " or queue sizes");
    if (!has_amounts(&log->tracks, VLOG_TRACK_CODE))
        g_string_append(missing, " or code sizes");
    if (missing->len > 0)
        vlog_jit_write_missing(out, log, missing->str + strlen(" or "),
                               vlog_vm_of(log->source)->times_option);
}

void
vlog_jit_write_timeline(const VlogJitSite *jit, const VlogSiteLog *log)
{
    GString *out = jit->pages->out;
    g_autoptr(GString) data = g_string_new(NULL);
    VlogJson json;

    g_string_append(out, "<h2 id=\"timeline\">Timeline</h2>\n");
    if (log->tracks.series[VLOG_TRACK_ATTEMPTS].marks->len +
            log->tracks.series[VLOG_TRACK_DEOPTIMIZATIONS].marks->len ==
        0) {
        vlog_jit_write_missing(out, log,
                               log->attempts > 0 ? "clock, which the timeline needs" : "compile",
                               vlog_vm_of(log->source)->times_option);
        return;
    }
    vlog_json_init(&json, data);
    append_data(&json, jit, log);
    vlog_json_clear(&json);

    g_string_append(out,
                    "<noscript><p class=\"missing\">The timeline needs scripts.</p></noscript>\n"
                    "<figure class=\"timeline\" hidden>\n");
    vlog_html_embed_json(out, data->str);
    write_legend(out, &log->tracks);
    g_string_append(out, "</figure>\n");
    if (log->attempts > 0)
        write_missing(out, log);
}
