/* The figures and findings of several JVMs, in one file for Prometheus. */
#include "analyses/doctor/doctor-private.h"
#include "process/probe-private.h"
#include "render/prometheus-private.h"

static const VlogColumn columns[] = {
    {"pid", NULL, VLOG_TYPE_TEXT},
    {"id", NULL, VLOG_TYPE_TEXT},
    {"severity", NULL, VLOG_TYPE_TEXT},
    {"value", NULL, VLOG_TYPE_COUNT},
};

/* NULL for a row of some other input. */
static const char *
pid_of(const VlogTable *table, guint row)
{
    const char *path = vlog_table_get_string(table, row, "path");

    return g_str_has_prefix(path, VLOG_PID_PREFIX) ? path + strlen(VLOG_PID_PREFIX) : NULL;
}

static void
write_states(const VlogPrometheus *writer, const VlogTable *states)
{
    static const char *const metrics[][3] = {
        {"compiled", "jvm_compiles_total", "Successful compiles, by the JVM's own count"},
        {"failed", "jvm_failures_total", "Failed compiles, by the JVM's own count"},
        {"total_us", "jvm_compile_seconds_total", "Time in compiles, by the JVM's own count"},
        {"cpu_percent", "compiler_cpu_ratio", "Cores that the compiler threads used lately"},
        {"code_cache_bytes", "code_cache_bytes", "The size of the code cache"},
        {"code_cache_used_bytes", "code_cache_used_bytes", "The part of it that is in use"},
        {"queue_size", "queue_size", "Methods in the longest compile queue"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(metrics); i++) {
        const VlogColumn labelled[] = {columns[0],
                                       states->columns[vlog_table_find(states, metrics[i][0])]};
        g_autoptr(VlogTable) table = VLOG_TABLE_NEW(labelled);

        for (guint row = 0; row < states->n_rows; row++)
            VLOG_ADD_ROW(table, TEXT(pid_of(states, row)),
                         NUMBER(vlog_table_number(states, row, metrics[i][0])));
        vlog_prometheus_column(writer, metrics[i][1], metrics[i][2], table, metrics[i][0], "pid");
    }
}

static void
count_findings(VlogTable *counts, const VlogTable *findings, const char *pid)
{
    for (int severity = VLOG_SEVERITY_ERROR; severity >= VLOG_SEVERITY_INFO; severity--) {
        gint64 count = 0;

        for (guint row = 0; row < findings->n_rows; row++)
            count += g_strcmp0(pid_of(findings, row), pid) == 0 &&
                     (int)vlog_finding_get_severity(findings, row) == severity;
        VLOG_ADD_ROW(counts, TEXT(pid), TEXT(NULL), TEXT(vlog_severity_get_name(severity)),
                     NUMBER(count));
    }
}

char *
vlog_probe_report_prometheus(const VlogProbe *probe, VlogDoctor *doctor)
{
    g_return_val_if_fail(probe != NULL && doctor != NULL, NULL);

    VlogPrometheus writer = vlog_prometheus_begin(g_string_new(NULL), NULL);
    g_autoptr(VlogTable) findings = vlog_doctor_list(doctor);
    g_autoptr(VlogTable) up = VLOG_TABLE_NEW(columns), counts = VLOG_TABLE_NEW(columns),
                         each = VLOG_TABLE_NEW(columns);

    for (guint i = 0; i < probe->targets->len; i++) {
        const VlogTarget *target = &g_array_index(probe->targets, VlogTarget, i);
        const char *pid = target->name + strlen(VLOG_PID_PREFIX);

        VLOG_ADD_ROW(up, TEXT(pid), TEXT(NULL), TEXT(NULL), NUMBER(target->error == NULL));
        if (target->error == NULL)
            count_findings(counts, findings, pid);
    }
    for (guint row = 0; row < findings->n_rows; row++)
        VLOG_ADD_ROW(each, TEXT(pid_of(findings, row)),
                     TEXT(vlog_table_get_string(findings, row, "id")),
                     TEXT(vlog_table_get_string(findings, row, "severity")), NUMBER(1));
    vlog_prometheus_column(&writer, "up", "Whether the JVM still runs", up, "value", "pid");
    write_states(&writer, doctor->states);
    vlog_prometheus_column(&writer, "findings", "Findings of this severity", counts, "value",
                           "severity,pid");
    vlog_prometheus_column(&writer, "finding", "Logs that have this finding", each, "value",
                           "id,severity,pid");
    return g_string_free(writer.out, FALSE);
}
