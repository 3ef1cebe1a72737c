/* Many logs at once: each trouble once, and the logs that stand far from the rest. */
#include <math.h>

#include "analyses/diff/significance-private.h"
#include "analyses/doctor/doctor-private.h"
#include "analyses/doctor/rules-private.h"

/* docs/doctor.md lists these. */
#define MIN_LOGS_FOR_OUTLIERS 5
#define MIN_DEVIATIONS 5 /* median absolute ones, scaled to match a standard deviation */
#define DEVIATION_SCALE 1.4826
#define MIN_RATIO 2
#define SCREEN_LINES 60
#define WORST_NAMED 3
#define OUTLIERS_NAMED 10

static const struct {
    VlogStat stat;
    gint64 least_difference;
} compared[VLOG_N_FLEET_STATS] = {
    {VLOG_STAT_TOTAL_US, 100 * VLOG_US_PER_MS},
    {VLOG_STAT_FAILED, 10},
    {VLOG_STAT_MAX_QUEUE, 50},
    {VLOG_STAT_STARTUP_END_US, VLOG_US_PER_S},
    {VLOG_STAT_WARM_90_US, VLOG_US_PER_S},
};

static void
log_clear(gpointer log)
{
    vlog_source_unref(((VlogFleetLog *)log)->source);
}

GArray *
vlog_fleet_logs_new(void)
{
    GArray *logs = g_array_new(FALSE, FALSE, sizeof(VlogFleetLog));

    g_array_set_clear_func(logs, log_clear);
    return logs;
}

void
vlog_fleet_logs_add(GArray *logs, VlogSource *source, VlogCompStats *stats)
{
    VlogFleetLog log = {vlog_source_ref(source), {0}};

    for (guint i = 0; i < VLOG_N_FLEET_STATS; i++)
        log.values[i] =
            stats != NULL ? vlog_comp_stats_value(stats, compared[i].stat) : VLOG_UNKNOWN;
    g_array_append_val(logs, log);
}

static int
worst_first(gconstpointer a, gconstpointer b, gpointer findings)
{
    guint x = *(const guint *)a, y = *(const guint *)b;
    int order = VLOG_COMPARE(vlog_finding_get_severity(findings, y),
                             vlog_finding_get_severity(findings, x));

    return order != 0 ? order
                      : VLOG_COMPARE(vlog_table_number(findings, y, "count"),
                                     vlog_table_number(findings, x, "count"));
}

static GArray *
find_rows(const VlogTable *findings, const char *id)
{
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(guint));

    for (guint row = 0; row < findings->n_rows; row++) {
        if (g_str_equal(vlog_table_get_string(findings, row, "id"), id))
            g_array_append_val(rows, row);
    }
    g_array_sort_with_data(rows, worst_first, (gpointer)findings);
    return rows;
}

GArray *
vlog_doctor_find_worst_rows(const VlogDoctor *doctor, const char *id)
{
    g_autoptr(GArray) rows = find_rows(doctor->findings, id);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    GArray *worst = g_array_new(FALSE, FALSE, sizeof(guint));

    for (guint i = 0; i < rows->len; i++) {
        guint row = g_array_index(rows, guint, i);

        if (g_hash_table_add(seen,
                             (gpointer)g_array_index(doctor->details, VlogFindingDetail, row).vm))
            g_array_append_val(worst, row);
    }
    return worst;
}

VlogTable *
vlog_doctor_list_fleet(VlogDoctor *doctor)
{
    static const VlogColumn columns[] = {
        {"id", "Trouble", VLOG_TYPE_TEXT},
        {"severity", "Severity", VLOG_TYPE_TEXT},
        {"logs", "Logs", VLOG_TYPE_COUNT},
    };
    VlogTable *table = VLOG_TABLE_NEW(columns);

    vlog_analysis_finish(&doctor->base);
    for (int severity = VLOG_SEVERITY_ERROR; severity >= VLOG_SEVERITY_INFO; severity--) {
        for (const VlogRule *rule = vlog_rules; rule->id != NULL; rule++) {
            g_autoptr(GArray) rows = find_rows(doctor->findings, rule->id);

            if (rows->len > 0 && (int)vlog_finding_get_severity(
                                     doctor->findings, g_array_index(rows, guint, 0)) == severity)
                VLOG_ADD_ROW(table, TEXT(rule->id), TEXT(vlog_severity_get_name(severity)),
                             NUMBER(rows->len));
        }
    }
    return table;
}

typedef struct {
    const VlogFleetLog *log;
    guint stat;
    double median;
    double ratio; /* the larger over the smaller */
} Outlier;

/* One JVM's figures say nothing of another's. */
static void
find_outliers(const GArray *logs, const VlogVm *vm, guint stat, GArray *outliers)
{
    g_autoptr(GArray) sample = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GPtrArray) members = g_ptr_array_new();

    for (guint i = 0; i < logs->len; i++) {
        VlogFleetLog *log = &g_array_index(logs, VlogFleetLog, i);
        double value = vlog_real(log->values[stat]);

        if (vlog_vm_of(log->source) == vm && vlog_known(log->values[stat])) {
            g_array_append_val(sample, value);
            g_ptr_array_add(members, log);
        }
    }
    if (sample->len < MIN_LOGS_FOR_OUTLIERS)
        return;

    double median = vlog_sample_centre(sample).median;

    for (guint i = 0; i < sample->len; i++)
        g_array_index(sample, double, i) = fabs(g_array_index(sample, double, i) - median);

    double least = MAX(MIN_DEVIATIONS * DEVIATION_SCALE * vlog_sample_centre(sample).median,
                       (double)compared[stat].least_difference);

    for (guint i = 0; i < members->len; i++) {
        const VlogFleetLog *log = members->pdata[i];
        double value = (double)log->values[stat];
        Outlier outlier = {log, stat, median, MAX(value, median) / MAX(MIN(value, median), 1)};

        /* Too little compiling is a sign too; few failures or a short queue is none. */
        if ((value > median || compared[stat].stat == VLOG_STAT_TOTAL_US) &&
            fabs(value - median) >= least && outlier.ratio >= MIN_RATIO)
            g_array_append_val(outliers, outlier);
    }
}

/* A log that is far above the others matters more than one far below. */
static int
furthest_first(gconstpointer a, gconstpointer b)
{
    const Outlier *x = a, *y = b;
    int order = VLOG_COMPARE((double)y->log->values[y->stat] > y->median,
                             (double)x->log->values[x->stat] > x->median);

    return order != 0 ? order : VLOG_COMPARE(y->ratio, x->ratio);
}

VlogTable *
vlog_doctor_list_outliers(VlogDoctor *doctor)
{
    static const VlogColumn columns[] = {
        {"path", "Log", VLOG_TYPE_TEXT},   {"stream", "Stream", VLOG_TYPE_TEXT},
        {"metric", NULL, VLOG_TYPE_TEXT},  {"value", NULL, VLOG_TYPE_COUNT},
        {"median", NULL, VLOG_TYPE_COUNT}, {"description", "Stands out by", VLOG_TYPE_TEXT},
    };
    VlogTable *table = VLOG_TABLE_NEW(columns);
    g_autoptr(GArray) outliers = g_array_new(FALSE, FALSE, sizeof(Outlier));

    vlog_analysis_finish(&doctor->base);
    for (const VlogVm *const *vm = vlog_vms; *vm != NULL; vm++) {
        for (guint stat = 0; stat < VLOG_N_FLEET_STATS; stat++)
            find_outliers(doctor->logs, *vm, stat, outliers);
    }
    g_array_sort(outliers, furthest_first);
    for (guint i = 0; i < outliers->len; i++) {
        const Outlier *outlier = &g_array_index(outliers, Outlier, i);
        const VlogColumn *stat = vlog_stat_get_column(compared[outlier->stat].stat);
        gint64 value = outlier->log->values[outlier->stat],
               median = (gint64)MIN(outlier->median, (double)(G_MAXINT64 / 2));
        g_autofree char *words =
            g_strdup_printf("%s: %s, against a median of %s", stat->title,
                            AS_NUMBER(value, stat->type), AS_NUMBER(median, stat->type));

        VLOG_ADD_ROW(table, TEXT(outlier->log->source->path), TEXT(outlier->log->source->stream),
                     TEXT(stat->key), NUMBER(value), NUMBER(median), TEXT(words));
    }
    return table;
}

char *
vlog_row_name_log(const VlogTable *table, guint row)
{
    return vlog_source_spell_title(vlog_table_get_string(table, row, "path"),
                                   vlog_table_get_string(table, row, "stream"));
}

static void
write_trouble(VlogText *text, const VlogDoctor *doctor, const char *id, gboolean in_full)
{
    const VlogTable *findings = doctor->findings;
    g_autoptr(GArray) rows = find_rows(findings, id);
    guint worst = g_array_index(rows, guint, 0), n_milder = 0;

    if (in_full)
        vlog_text_gap(text);
    vlog_finding_write_severity(text, findings, worst);
    for (guint i = 0; i < rows->len; i++)
        n_milder += vlog_finding_get_severity(findings, g_array_index(rows, guint, i)) <
                    vlog_finding_get_severity(findings, worst);
    vlog_text_line(text, " [%s] in %s of %s%s%s", id, AS_COUNT(rows->len),
                   COUNTED(doctor->logs->len, "log"),
                   n_milder > 0 ? "; of those, this severe in " : "",
                   n_milder > 0 ? AS_COUNT(rows->len - n_milder) : "");
    if (!in_full)
        return;
    for (guint i = 0; i < MIN(rows->len, WORST_NAMED); i++) {
        g_autofree char *name = vlog_row_name_log(findings, g_array_index(rows, guint, i));

        vlog_text_labelled(text, i == 0 ? "  Worst    " : "           ", name);
    }
    vlog_text_paragraph(text, "  There    ", vlog_table_get_string(findings, worst, "message"));

    g_autoptr(GArray) advised = vlog_doctor_find_worst_rows(doctor, id);

    for (guint i = 0; i < advised->len; i++) {
        guint row = g_array_index(advised, guint, i);
        const VlogVm *vm = g_array_index(doctor->details, VlogFindingDetail, row).vm;
        g_autofree char *label = g_strdup_printf("  %-9s", advised->len > 1 ? vm->title : "Try");

        vlog_text_paragraph(text, label, vlog_table_get_string(findings, row, "advice"));
    }
}

static guint
count_lines(const GString *text)
{
    guint count = 0;

    for (gsize i = 0; i < text->len; i++)
        count += text->str[i] == '\n';
    return count;
}

/* The gravest troubles come in full for as long as the rest still fit, at a line each. */
void
vlog_doctor_write_fleet(VlogText *text, VlogDoctor *doctor)
{
    g_autoptr(VlogTable) troubles = vlog_doctor_list_fleet(doctor);
    g_autoptr(VlogTable) outliers = vlog_doctor_list_outliers(doctor);
    guint n_named = MIN(outliers->n_rows, OUTLIERS_NAMED), reserved = n_named + 6;
    gboolean has_room = TRUE;

    vlog_text_heading(text, "%s%s", COUNTED(doctor->logs->len, "log"),
                      troubles->n_rows > 0 ? "" : ": no findings");
    if (troubles->n_rows > 0)
        vlog_text_line(text, "Each trouble stands once; --each lists every log's findings.");
    for (guint row = 0; row < troubles->n_rows; row++) {
        const char *id = vlog_table_get_string(troubles, row, "id");
        gsize length = text->out->len;

        write_trouble(text, doctor, id, has_room);
        if (has_room && count_lines(text->out) + troubles->n_rows - row + reserved > SCREEN_LINES) {
            has_room = FALSE;
            g_string_truncate(text->out, length);
            vlog_text_gap(text);
            write_trouble(text, doctor, id, FALSE);
        }
    }
    if (n_named > 0)
        vlog_text_heading(text, "Outliers");
    for (guint row = 0; row < n_named; row++) {
        g_autofree char *name = vlog_row_name_log(outliers, row);

        vlog_text_line(text, "  %s  %s", name, vlog_table_get_string(outliers, row, "description"));
    }
    if (outliers->n_rows > n_named)
        vlog_text_line(text, "  and %s more, in --format=json",
                       AS_COUNT(outliers->n_rows - n_named));
}
