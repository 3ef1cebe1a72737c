/* The first page of several logs. */
#include "site/jit-private.h"

static const VlogStat stats[] = {VLOG_STAT_TOTAL_US,   VLOG_STAT_COMPILED,  VLOG_STAT_FAILED,
                                 VLOG_STAT_CODE_BYTES, VLOG_STAT_MAX_QUEUE, VLOG_STAT_END_TIME_US};

/* The single file has a section for each log. */
static const char *
log_href(const VlogJitSite *jit, guint index)
{
    const char *page = vlog_site_get_log(jit->site, index)->page;

    return page != NULL ? page : vlog_pages_href(jit->pages, "", index + 1);
}

static void
write_trouble(const VlogJitSite *jit, const VlogTable *troubles, guint row)
{
    static const VlogColumn columns[] = {
        {"log", "Log", VLOG_TYPE_METHOD},
        VLOG_HREF_COLUMN,
        {"severity", "Severity", VLOG_TYPE_TEXT},
        {"message", "Finding", VLOG_TYPE_TEXT},
    };
    const VlogTable *findings = jit->site->doctor->findings;
    const char *id = vlog_table_get_string(troubles, row, "id");
    const char *severity = vlog_table_get_string(troubles, row, "severity");
    g_autoptr(VlogTable) table = VLOG_TABLE_NEW(columns);
    g_autoptr(GArray) advised = vlog_doctor_find_worst_rows(jit->site->doctor, id);

    for (guint i = 0; i < jit->site->logs->len; i++) {
        const VlogSiteLog *log = vlog_site_get_log(jit->site, i);
        for (guint k = log->first_finding; k < log->first_finding + log->n_findings; k++) {
            if (!g_str_equal(vlog_table_get_string(findings, k, "id"), id))
                continue;

            g_autofree char *href =
                g_strconcat(log->page != NULL ? log->page : "", "#f", AS_ID(k + 1), NULL);
            VLOG_ADD_ROW(table, TEXT(log->name), TEXT(href),
                         TEXT(vlog_table_get_string(findings, k, "severity")),
                         TEXT(vlog_table_get_string(findings, k, "message")));
        }
    }
    vlog_html(jit->pages->out,
              "<details class=\"finding %s\"%s><summary><b>%s</b> <code>%s</code> in %s of "
              "%s</summary>\n",
              severity, row == 0 ? " open" : "", severity, id,
              AS_COUNT(vlog_table_number(troubles, row, "logs")),
              COUNTED(jit->site->logs->len, "log"));
    for (guint i = 0; i < advised->len; i++) {
        guint worst = g_array_index(advised, guint, i);

        if (advised->len > 1)
            vlog_html(
                jit->pages->out, "<p><strong>On %s</strong></p>\n",
                g_array_index(jit->site->doctor->details, VlogFindingDetail, worst).vm->title);
        vlog_jit_write_remedy(jit->pages->out, findings, worst);
    }
    vlog_pages_table(jit->pages, table);
    g_string_append(jit->pages->out, "</details>\n");
}

static void
write_outliers(const VlogJitSite *jit)
{
    static const VlogColumn columns[] = {
        {"log", "Log", VLOG_TYPE_METHOD},
        VLOG_HREF_COLUMN,
        {"description", "Stands out by", VLOG_TYPE_TEXT},
    };
    g_autoptr(VlogTable) outliers = vlog_doctor_list_outliers(jit->site->doctor);
    g_autoptr(VlogTable) table = VLOG_TABLE_NEW(columns);

    for (guint row = 0; row < outliers->n_rows; row++) {
        for (guint i = 0; i < jit->site->logs->len; i++) {
            const VlogSiteLog *log = vlog_site_get_log(jit->site, i);
            if (g_str_equal(log->source->path, vlog_table_get_string(outliers, row, "path")) &&
                g_strcmp0(log->source->stream, vlog_table_get_string(outliers, row, "stream")) ==
                    0) {
                VLOG_ADD_ROW(table, TEXT(log->name), TEXT(log_href(jit, i)),
                             TEXT(vlog_table_get_string(outliers, row, "description")));
                break;
            }
        }
    }
    if (table->n_rows > 0)
        vlog_html_heading(jit->pages->out, "Outliers");
    vlog_pages_table(jit->pages, table);
}

/* The logs' indexes. A log's first finding is its worst. */
static GArray *
list_sickest_first(const VlogSite *site)
{
    GArray *order = g_array_new(FALSE, FALSE, sizeof(guint));

    for (int severity = VLOG_SEVERITY_ERROR; severity >= VLOG_SEVERITY_INFO; severity--) {
        for (guint i = 0; i < site->logs->len; i++) {
            const VlogSiteLog *log = vlog_site_get_log(site, i);

            if (severity ==
                (int)(log->n_findings > 0
                          ? vlog_finding_get_severity(site->doctor->findings, log->first_finding)
                          : VLOG_SEVERITY_INFO))
                g_array_append_val(order, i);
        }
    }
    return order;
}

static void
write_logs(const VlogJitSite *jit)
{
    enum {
        FIRST_STAT = 6
    };
    VlogColumn columns[FIRST_STAT + G_N_ELEMENTS(stats)] = {
        {"log", "Log", VLOG_TYPE_METHOD},           VLOG_HREF_COLUMN,
        {"errors", "Errors", VLOG_TYPE_COUNT},      {"warnings", "Warnings", VLOG_TYPE_COUNT},
        {"worst", "Worst finding", VLOG_TYPE_TEXT}, {"input", "Input", VLOG_TYPE_TEXT},
    };
    const VlogTable *findings = jit->site->doctor->findings;

    for (gsize i = 0; i < G_N_ELEMENTS(stats); i++)
        columns[FIRST_STAT + i] = *vlog_stat_get_column(stats[i]);

    g_autoptr(VlogTable) table = VLOG_TABLE_NEW(columns);
    g_autoptr(GArray) order = list_sickest_first(jit->site);
    for (guint row = 0; row < order->len; row++) {
        guint i = g_array_index(order, guint, row);
        const VlogSiteLog *log = vlog_site_get_log(jit->site, i);
        gint64 counts[VLOG_SEVERITY_ERROR + 1] = {0};
        g_auto(GStrv) warnings = vlog_source_list_warnings(log->source);

        for (guint k = 0; k < log->n_findings; k++)
            counts[vlog_finding_get_severity(findings, log->first_finding + k)]++;

        VlogValue cells[G_N_ELEMENTS(columns)] = {
            TEXT(log->name),
            TEXT(log_href(jit, i)),
            NUMBER(counts[VLOG_SEVERITY_ERROR]),
            NUMBER(counts[VLOG_SEVERITY_WARNING]),
            TEXT(log->n_findings > 0 ? vlog_table_get_string(findings, log->first_finding, "id")
                                     : NULL),
            TEXT(*warnings != NULL ? "has warnings" : NULL)};
        for (gsize k = 0; k < G_N_ELEMENTS(stats); k++)
            cells[FIRST_STAT + k].number = vlog_comp_stats_value(log->stats, stats[k]);
        vlog_table_add_row(table, cells, G_N_ELEMENTS(cells));
        if (log->page != NULL)
            vlog_pages_index(jit->pages, log->name, NULL, log->page, VLOG_UNKNOWN);
    }
    vlog_html_heading(jit->pages->out, "Logs");
    vlog_pages_table(jit->pages, table);
}

static void
write_sections(const VlogJitSite *jit)
{
    for (guint i = 0; i < jit->site->logs->len; i++) {
        const VlogSiteLog *log = vlog_site_get_log(jit->site, i);
        vlog_html(jit->pages->out, "<section id=\"m%s\">\n<h3>%s</h3>\n", AS_ID(i + 1), log->name);
        vlog_jit_write_headlines(jit, log, FALSE);
        vlog_jit_write_findings(jit, log, FALSE);
        vlog_pages_add_warnings(jit->pages, log->source);
        g_string_append(jit->pages->out, "</section>\n");
    }
}

void
vlog_jit_write_fleet(const VlogJitSite *jit)
{
    g_autoptr(VlogTable) troubles = vlog_doctor_list_fleet(jit->site->doctor);

    vlog_pages_begin(jit->pages, COUNTED(jit->site->logs->len, "log"), NULL);
    for (guint row = 0; row < troubles->n_rows; row++)
        write_trouble(jit, troubles, row);
    if (troubles->n_rows == 0)
        vlog_html(jit->pages->out, "<p class=\"finding info\"><b>No findings</b> in %s.</p>\n",
                  jit->site->base.problems != NULL ? "what could be read" : "any log");
    vlog_html_problems(jit->pages->out, jit->site->base.problems);
    write_outliers(jit);
    write_logs(jit);
    if (jit->pages->folder == NULL)
        write_sections(jit);
    vlog_pages_end(jit->pages, VLOG_INDEX_PAGE);
}
