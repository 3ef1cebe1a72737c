/* The doctor's findings, for people and as JSON. */
#include "analyses/doctor/doctor-private.h"
#include "core/signature-private.h"
#include "render/figure-private.h"
#include "render/json-private.h"

/* Above this many logs, text gives each trouble once. */
#define FEW_LOGS 4

char *
vlog_finding_describe_evidence(const VlogTable *findings, guint row)
{
    gint64 count = vlog_table_number(findings, row, "count");
    gint64 first_us = vlog_table_number(findings, row, "first_us");
    gint64 total_us = vlog_table_number(findings, row, "total_us");
    const char *lines = vlog_table_get_string(findings, row, "lines");

    if (*lines == '\0')
        return vlog_known(first_us)
                   ? g_strconcat("from ", AS_CLOCK(first_us), " after the JVM's start", NULL)
                   : g_strdup("in the JVM's present state");

    GString *words = g_string_append(g_string_new(count == 1 ? "log line " : "log lines "), lines);

    g_string_replace(words, "\n", ", ", 0);
    if (count > VLOG_EVIDENCE_LINES)
        g_string_append_printf(words, " and %s more", AS_COUNT(count - VLOG_EVIDENCE_LINES));
    if (vlog_known(first_us))
        g_string_append_printf(words, "; %sat %s", count == 1 ? "" : "first ", AS_CLOCK(first_us));
    if (vlog_known(total_us) && count > 1)
        g_string_append_printf(words, "; %s in all", AS_MICROS(total_us));
    return g_string_free(words, FALSE);
}

void
vlog_finding_write_severity(VlogText *text, const VlogTable *findings, guint row)
{
    static const VlogInk inks[] = {VLOG_INK_CYAN, VLOG_INK_YELLOW, VLOG_INK_RED};
    VlogSeverity severity = vlog_finding_get_severity(findings, row);

    vlog_text_inked(text, inks[severity], vlog_severity_get_name(severity));
}

char *
vlog_finding_shorten_message(const VlogTable *findings, guint row)
{
    g_auto(GStrv) methods = g_strsplit(vlog_table_get_string(findings, row, "methods"), "\n", 0);
    GString *message = g_string_new(vlog_table_get_string(findings, row, "message"));

    for (GStrv method = methods; *method != NULL; method++) {
        g_autofree char *name =
            g_strndup(*method, vlog_signature_split(*method).descriptor - *method);

        if (*name != '\0' && strlen(name) < strlen(*method))
            g_string_replace(message, *method, name, 0);
    }
    return g_string_free(message, FALSE);
}

static void
write_evidence(VlogText *text, const VlogTable *findings, guint row)
{
    g_autofree char *log = vlog_row_name_log(findings, row);
    g_autofree char *message = vlog_finding_shorten_message(findings, row);
    g_autofree char *evidence = vlog_finding_describe_evidence(findings, row);
    g_auto(GStrv) methods = g_strsplit(vlog_table_get_string(findings, row, "methods"), "\n", 0);

    vlog_text_gap(text);
    vlog_finding_write_severity(text, findings, row);
    vlog_text_line(text, " [%s] %s", vlog_table_get_string(findings, row, "id"), log);
    vlog_text_paragraph(text, "  ", message);
    vlog_text_paragraph(text, "  Where    ", evidence);
    for (GStrv method = methods; *method != NULL; method++)
        vlog_text_labelled(text, method == methods ? "  Methods  " : "           ", *method);
}

void
vlog_finding_write(VlogText *text, const VlogTable *findings, guint row)
{
    write_evidence(text, findings, row);
    vlog_text_paragraph(text, "  Why      ", vlog_table_get_string(findings, row, "cause"));
    vlog_text_paragraph(text, "  Try      ", vlog_table_get_string(findings, row, "advice"));
}

static void
write_json(GString *out, VlogDoctor *doctor)
{
    VlogJson json;
    guint next = 0;

    vlog_json_begin_document(&json, out);
    vlog_json_open(&json, "findings", '[');
    for (guint row = 0; row < doctor->findings->n_rows; row++) {
        guint first = next;
        vlog_json_open(&json, NULL, '{');
        vlog_json_cells(&json, doctor->findings, row, 0);
        while (next < doctor->outages->len &&
               g_array_index(doctor->outage_rows, guint, next) == row) {
            const VlogOutage *outage = &g_array_index(doctor->outages, VlogOutage, next);
            if (next++ == first)
                vlog_json_open(&json, "outages", '[');
            vlog_json_open_inline(&json, NULL, '{');
            vlog_json_number(&json, "line", outage->line);
            vlog_json_number(&json, "from_us", outage->from_us);
            vlog_json_number(&json, "to_us", outage->is_over ? outage->to_us : VLOG_UNKNOWN);
            vlog_json_close(&json, '}');
        }
        if (next > first)
            vlog_json_close(&json, ']');
        vlog_json_close(&json, '}');
    }
    vlog_json_close(&json, ']');
    vlog_json_table(&json, "not_checked", doctor->gaps.rules);
    if (doctor->states->n_rows > 0)
        vlog_json_table(&json, "states", doctor->states);
    if (doctor->hottest->n_rows > 0)
        vlog_json_table(&json, "hottest", doctor->hottest);
    if (doctor->logs->len > 1) {
        g_autoptr(VlogTable) troubles = vlog_doctor_list_fleet(doctor);
        g_autoptr(VlogTable) outliers = vlog_doctor_list_outliers(doctor);

        vlog_json_open(&json, "fleet", '{');
        vlog_json_number(&json, "logs", doctor->logs->len);
        vlog_json_table(&json, "findings", troubles);
        vlog_json_table(&json, "outliers", outliers);
        vlog_json_close(&json, '}');
    }
    vlog_json_end_document(&json);
}

/* As when a crash is both in a log and in its report, or in each of several runs. */
static gboolean
repeats_last(const VlogTable *findings, guint row)
{
    return row > 0 &&
           g_str_equal(vlog_table_get_string(findings, row, "cause"),
                       vlog_table_get_string(findings, row - 1, "cause")) &&
           g_str_equal(vlog_table_get_string(findings, row, "advice"),
                       vlog_table_get_string(findings, row - 1, "advice"));
}

static void
write_each(VlogText *text, const VlogDoctor *doctor)
{
    for (guint row = 0; row < doctor->states->n_rows; row++)
        vlog_state_write(text, doctor->states, row);
    if (doctor->hottest->n_rows > 0 && doctor->logs->len == 1) {
        vlog_text_heading(text, "Hottest methods, by execution samples");
        vlog_text_table(text, doctor->hottest);
    }
    for (guint row = 0; row < doctor->findings->n_rows; row++) {
        if (doctor->shows_each || !repeats_last(doctor->findings, row)) {
            vlog_finding_write(text, doctor->findings, row);
            continue;
        }
        write_evidence(text, doctor->findings, row);
        vlog_text_line(text, "  The cause and the advice are the same as above.");
    }
    vlog_text_gap(text);
    if (doctor->findings->n_rows == 0)
        vlog_text_line(text, "No findings.");
    else
        vlog_text_heading(text, "%s, %s, %s", COUNTED(doctor->counts[VLOG_SEVERITY_ERROR], "error"),
                          COUNTED(doctor->counts[VLOG_SEVERITY_WARNING], "warning"),
                          COUNTED(doctor->counts[VLOG_SEVERITY_INFO], "note"));
}

void
vlog_doctor_write(VlogText *text, VlogDoctor *doctor)
{
    if (doctor->logs->len > FEW_LOGS && !doctor->shows_each)
        vlog_doctor_write_fleet(text, doctor);
    else
        write_each(text, doctor);
    for (guint i = 0; i < doctor->gaps.lacks.records->len &&
                      vlog_doctor_count(doctor, VLOG_SEVERITY_WARNING) == 0;
         i++) {
        g_autofree char *words = vlog_gaps_describe(&doctor->gaps, i);

        vlog_text_paragraph(text, "", words);
    }
}

char *
vlog_doctor_report(VlogDoctor *doctor, VlogOutput output)
{
    g_return_val_if_fail(doctor != NULL, NULL);
    vlog_analysis_finish(&doctor->base);
    if (output == VLOG_OUTPUT_CSV)
        return vlog_table_format(doctor->findings, output);

    VlogText text = vlog_text_begin(g_string_new(NULL), output);
    if (output == VLOG_OUTPUT_JSON)
        write_json(text.out, doctor);
    else if (output == VLOG_OUTPUT_PROMETHEUS)
        vlog_doctor_prometheus(text.out, doctor);
    else
        vlog_doctor_write(&text, doctor);
    return g_string_free(text.out, FALSE);
}
