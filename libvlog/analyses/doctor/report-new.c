/* Reports each finding of a live log once, and again if it grows more severe. */
#include "analyses/doctor/doctor-private.h"

static gboolean
is_told(const VlogTable *told, const VlogTable *latest, guint row)
{
    static const char *const identity[] = {"id", "path", "stream"};

    for (guint old = 0; old < told->n_rows; old++) {
        gboolean covers =
            vlog_finding_get_severity(told, old) >= vlog_finding_get_severity(latest, row);

        for (gsize i = 0; i < G_N_ELEMENTS(identity); i++)
            covers &= g_strcmp0(vlog_table_get_string(told, old, identity[i]),
                                vlog_table_get_string(latest, row, identity[i])) == 0;
        if (covers)
            return TRUE;
    }
    return FALSE;
}

gboolean
vlog_findings_add_new(VlogTable *told, const VlogTable *findings, guint row)
{
    if (is_told(told, findings, row))
        return FALSE;
    vlog_table_add_row(told,
                       &g_array_index(findings->cells, VlogValue, (gsize)row * findings->n_columns),
                       findings->n_columns);
    return TRUE;
}

static void
write_new(VlogText *text, VlogDoctor *told, const VlogTable *findings)
{
    for (guint row = 0; findings != NULL && row < findings->n_rows; row++) {
        if (vlog_findings_add_new(told->findings, findings, row)) {
            told->counts[vlog_finding_get_severity(findings, row)]++;
            vlog_finding_write(text, findings, row);
        }
    }
}

char *
vlog_doctor_take_new(VlogDoctor *told, VlogDoctor *latest, VlogOutput output)
{
    g_return_val_if_fail(told != NULL && latest != NULL && told != latest, NULL);
    vlog_analysis_finish(&latest->base);

    VlogText text = vlog_text_begin(g_string_new(NULL), output);

    write_new(&text, told, latest->past);
    write_new(&text, told, latest->findings);
    vlog_text_gap(&text);
    return g_string_free(text.out, FALSE);
}
