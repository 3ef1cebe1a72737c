/* The doctor's findings, each with its cost, its methods and its place in time. */
#include "core/signature-private.h"
#include "site/jit-private.h"

const VlogOutage *
vlog_finding_get_outages(const VlogDoctor *doctor, guint row, guint *n_outages)
{
    const VlogOutage *first = NULL;

    *n_outages = 0;
    for (guint i = 0; i < doctor->outages->len; i++) {
        if (g_array_index(doctor->outage_rows, guint, i) == row && (*n_outages)++ == 0)
            first = &g_array_index(doctor->outages, VlogOutage, i);
    }
    return first;
}

gboolean
vlog_finding_lasts(const VlogDoctor *doctor, const VlogSiteLog *log, guint row)
{
    const VlogFindingDetail *detail = &g_array_index(doctor->details, VlogFindingDetail, row);

    /* A stall has an end of its own. */
    return vlog_finding_get_severity(doctor->findings, row) == VLOG_SEVERITY_ERROR &&
           log->runs == 1 &&
           detail->spans[0].to_us <= vlog_table_number(doctor->findings, row, "first_us");
}

static void
write_outage_cost(GString *out, const VlogOutage *outages, guint n_outages, const char *page)
{
    g_autoptr(GString) local_href =
        g_string_new("?result=" VLOG_RESULT_OK "&origin=" VLOG_ORIGIN_LOCAL "&lines=");
    VlogDurations local = VLOG_NO_DURATIONS;
    gint64 length_us = VLOG_UNKNOWN;

    for (guint i = 0; i < n_outages; i++) {
        length_us = vlog_sum(length_us, vlog_time_between(outages[i].from_us, outages[i].to_us));
        vlog_durations_merge(&local, outages[i].local);
        g_string_append_printf(local_href, "%s%s-%s", i > 0 ? "," : "", AS_ID(outages[i].line),
                               AS_ID(outages[i].last_line));
    }
    g_string_append(local_href, VLOG_COMPILES);

    const char *href = page != NULL && local.count > 0 ? local_href->str : NULL;
    const VlogCard cards[] = {
        {"Outages", n_outages, VLOG_TYPE_COUNT, NULL},
        {outages[0].may_be_older ? "Without the server for at least" : "Without the server for",
         length_us, VLOG_TYPE_MICROS, NULL},
        {"Local compiles meanwhile", local.count, VLOG_TYPE_COUNT, href},
        {"Their compile time", vlog_durations_total(local), VLOG_TYPE_MICROS, href},
    };
    vlog_html_cards(out, cards, G_N_ELEMENTS(cards));
}

static void
write_cost(const VlogJitSite *jit, const VlogSiteLog *log, guint row, const char *page)
{
    const VlogDoctor *doctor = jit->site->doctor;
    guint n_outages;
    const VlogOutage *outages = vlog_finding_get_outages(doctor, row, &n_outages);

    if (outages != NULL) {
        write_outage_cost(jit->pages->out, outages, n_outages, page);
        return;
    }

    const VlogFindingDetail *detail = &g_array_index(doctor->details, VlogFindingDetail, row);
    gint64 from_us = detail->whole.from_us, to_us = detail->whole.to_us;
    gboolean is_storm = detail->repeats > 0;
    g_autofree char *during = vlog_range_href(page, from_us, to_us);
    const VlogCard cards[] = {
        {"Occurrences",
         is_storm ? detail->repeats : vlog_table_number(doctor->findings, row, "count"),
         VLOG_TYPE_COUNT, NULL},
        {"Methods", is_storm ? vlog_table_number(doctor->findings, row, "count") : VLOG_UNKNOWN,
         VLOG_TYPE_COUNT, NULL},
        {"Time in them", vlog_table_number(doctor->findings, row, "total_us"), VLOG_TYPE_MICROS,
         NULL},
        {to_us > from_us ? "From" : "At", from_us, VLOG_TYPE_CLOCK, during},
        {"To", to_us > from_us ? to_us : VLOG_UNKNOWN, VLOG_TYPE_CLOCK, during},
        {"The log goes on for",
         vlog_finding_lasts(doctor, log, row) ? vlog_time_between(to_us, log->tracks.last_us)
                                              : VLOG_UNKNOWN,
         VLOG_TYPE_MICROS, NULL},
    };
    vlog_html_cards(jit->pages->out, cards, G_N_ELEMENTS(cards));
}

static void
write_method(const VlogJitSite *jit, const char *method, const char *page)
{
    const char *href = vlog_catalog_href(jit->catalog, jit->pages, method);
    g_autofree char *view = page != NULL ? vlog_view_href("?method=", method, VLOG_COMPILES) : NULL;

    g_autofree char *brief = g_strndup(method, vlog_signature_split(method).descriptor - method);

    vlog_html(jit->pages->out, "<li class=\"name\" title=\"%s\">", method);
    vlog_html_link(jit->pages->out, (VlogLink){brief, href != NULL ? href : view});
    g_string_append(jit->pages->out, "</li>\n");
}

static void
write_methods(const VlogJitSite *jit, guint row, const char *page)
{
    const VlogDoctor *doctor = jit->site->doctor;
    const char *worst = g_array_index(doctor->details, VlogFindingDetail, row).worst_method;
    g_auto(GStrv) methods =
        g_strsplit(vlog_table_get_string(doctor->findings, row, "methods"), "\n", 0);

    if (worst == NULL && *methods == NULL)
        return;
    g_string_append(jit->pages->out, "<ul>\n");
    if (worst != NULL)
        write_method(jit, worst, page);
    for (GStrv method = methods; *method != NULL; method++) {
        if (g_strcmp0(*method, worst) != 0)
            write_method(jit, *method, page);
    }
    g_string_append(jit->pages->out, "</ul>\n");
}

/* The length of the JVM option at `word`, with any quotes for a shell; 0 if it is none. */
static gsize
measure_option(const char *word)
{
    gsize length = 0;

    if (!g_str_has_prefix(word + (*word == '\''), "-X"))
        return 0;
    for (gboolean is_quoted = FALSE; word[length] != '\0' && (is_quoted || word[length] != ' ');
         length++) {
        if (!is_quoted && word[length] == '\\' && word[length + 1] != '\0')
            length++;
        else
            is_quoted ^= word[length] == '\'';
    }
    return length - (strchr(".,;", word[length - 1]) != NULL);
}

void
vlog_jit_write_remedy(GString *out, const VlogTable *findings, guint row)
{
    vlog_html(out, "<p>%s</p>\n<p><strong>Try:</strong> ",
              vlog_table_get_string(findings, row, "cause"));
    for (const char *rest = vlog_table_get_string(findings, row, "advice"); *rest != '\0';) {
        gsize option = measure_option(rest), word = strcspn(rest, " ");
        gsize length = option > 0 ? option : word + (rest[word] == ' ');
        g_autofree char *text = g_strndup(rest, length);

        vlog_html(out, option > 0 ? "<code class=\"option\">%s</code>" : "%s", text);
        rest += length;
    }
    g_string_append(out, "</p>\n");
}

void
vlog_jit_write_findings(const VlogJitSite *jit, const VlogSiteLog *log, gboolean has_timeline)
{
    const VlogTable *findings = jit->site->doctor->findings;
    const char *page = has_timeline ? "" : NULL;
    GString *out = jit->pages->out;

    for (guint row = log->first_finding; row < log->first_finding + log->n_findings; row++) {
        const char *severity = vlog_table_get_string(findings, row, "severity");
        gboolean is_open = vlog_finding_get_severity(findings, row) > VLOG_SEVERITY_INFO;
        g_autofree char *message = vlog_finding_shorten_message(findings, row);
        g_autofree char *evidence = vlog_finding_describe_evidence(findings, row);

        vlog_html(out,
                  "<details class=\"finding %s\" id=\"f%s\"%s><summary><b>%s</b> <code>%s</code> "
                  "%s</summary>\n",
                  severity, AS_ID(row + 1), is_open ? " open" : "", severity,
                  vlog_table_get_string(findings, row, "id"), message);
        write_cost(jit, log, row, page);
        write_methods(jit, row, page);
        vlog_jit_write_remedy(out, findings, row);
        /* The cards have its times. */
        evidence[strcspn(evidence, ";")] = '\0';
        vlog_html(out, "<p class=\"note\">Where: %s</p></details>\n", evidence);
    }
    if (log->n_findings > 0)
        return;
    g_string_append(out, "<p class=\"finding info\"><b>No findings.</b> None of the checks of "
                         "vlog-doctor shows a problem.</p>\n");
    for (guint i = 0; i < jit->site->doctor->gaps.lacks.records->len; i++) {
        g_autofree char *words = vlog_gaps_describe(&jit->site->doctor->gaps, i);

        vlog_html_note(out, "%s", words);
    }
}
