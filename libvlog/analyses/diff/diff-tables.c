/* The results of a VlogDiff. */
#include <math.h>

#include "analyses/comptime/comp-stats-private.h"
#include "analyses/diff/diff-private.h"
#include "analyses/doctor/doctor-private.h"
#include "vms/vm-private.h"

#define RESTRICTED "jit-restricted"
/* A run with this many top-tier compiles would not have none by chance. */
#define SURE_TOP_TIER 10

VlogComparison
vlog_diff_compare(const VlogDiff *diff, VlogMeasure *measure)
{
    VlogComparison result = {.p_value = NAN, .significant = VLOG_UNKNOWN};
    const GArray *a = measure->samples[VLOG_SIDE_A], *b = measure->samples[VLOG_SIDE_B];

    for (int side = 0; side < VLOG_N_SIDES; side++) {
        /* A level that a log never mentions had no compile. A Graal metric may have been off. */
        if (measure->part != VLOG_DIFF_METRICS)
            g_array_set_size(measure->samples[side],
                             diff->runs[side] - measure->unknown[side] -
                                 (measure->part == VLOG_DIFF_FAILURES
                                      ? diff->runs_without_failure_lines[side]
                                      : diff->partial_runs[side]));
        result.sides[side] = vlog_sample_centre(measure->samples[side]);
    }

    double before = result.sides[VLOG_SIDE_A].median, after = result.sides[VLOG_SIDE_B].median;
    result.change_percent = before == after ? 0
                            : before == 0   ? NAN
                                            : 100 * (after - before) / fabs(before);
    if (vlog_sample_sizes_suffice(a->len, b->len)) {
        result.p_value = vlog_mann_whitney(a, b);
        result.significant = result.p_value < VLOG_SIGNIFICANCE_LEVEL;
    }
    return result;
}

VlogTable *
vlog_measure_table_new(void)
{
    static const VlogColumn columns[] = {
        {"name", "Name", VLOG_TYPE_TEXT},
        {"a", "A", VLOG_TYPE_REAL},
        {"b", "B", VLOG_TYPE_REAL},
        {"a_spread_percent", "A spread", VLOG_TYPE_PERCENT},
        {"b_spread_percent", "B spread", VLOG_TYPE_PERCENT},
        {"change_percent", "Change", VLOG_TYPE_PERCENT},
        {"p_value", "p", VLOG_TYPE_REAL},
        {"significant", "Significant", VLOG_TYPE_BOOLEAN},
    };

    return VLOG_TABLE_NEW(columns);
}

static int
compare_level_measures(gconstpointer a, gconstpointer b, gpointer unused)
{
    (void)unused;
    return vlog_level_compare(strchr(VLOG_RECORD(VlogMeasure, a)->name, ':') + 1,
                              strchr(VLOG_RECORD(VlogMeasure, b)->name, ':') + 1);
}

GPtrArray *
vlog_diff_list_measures(const VlogDiff *diff, VlogDiffPart part)
{
    const VlogNameTable *measures = &diff->measures[part];

    if (part == VLOG_DIFF_METRICS && (diff->contents & VLOG_CONTENT_JIT))
        return g_ptr_array_ref(measures->records);
    return vlog_name_table_sort(
        measures, part == VLOG_DIFF_LEVELS ? compare_level_measures : vlog_name_table_compare_names,
        NULL);
}

void
vlog_measure_table_add(VlogTable *table, const VlogDiff *diff, VlogDiffPart part)
{
    g_autoptr(GPtrArray) measures = vlog_diff_list_measures(diff, part);

    for (guint i = 0; i < measures->len; i++) {
        VlogMeasure *measure = measures->pdata[i];
        VlogComparison result = vlog_diff_compare(diff, measure);
        const VlogCentre *a = &result.sides[VLOG_SIDE_A], *b = &result.sides[VLOG_SIDE_B];
        VLOG_ADD_ROW(table, TEXT(measure->name), REAL(a->median), REAL(b->median),
                     REAL(a->spread_percent), REAL(b->spread_percent), REAL(result.change_percent),
                     REAL(result.p_value), NUMBER(result.significant));
    }
}

/* What a table of methods compares, per run. */
static gint64
figure_of(const VlogDiffMethod *method, VlogSide side, VlogDiffPart part)
{
    const VlogMethodSide *sums = &method->sides[side];

    return part == VLOG_DIFF_SIZE_CHANGES ? vlog_mean(sums->code_bytes, sums->sized_runs)
                                          : vlog_mean(sums->total_us, sums->timed_runs);
}

static gint64
change_of(const VlogDiffMethod *method, VlogDiffPart part)
{
    return vlog_known_or(figure_of(method, VLOG_SIDE_B, part), 0) -
           vlog_known_or(figure_of(method, VLOG_SIDE_A, part), 0);
}

static gboolean
belongs(const VlogDiff *diff, const VlogDiffMethod *method, VlogDiffPart part)
{
    const VlogMethodSide *a = &method->sides[VLOG_SIDE_A], *b = &method->sides[VLOG_SIDE_B];
    gboolean always_in_a = a->runs == diff->runs[VLOG_SIDE_A];
    gboolean always_in_b = b->runs == diff->runs[VLOG_SIDE_B];

    switch (part) {
    case VLOG_DIFF_ONLY_IN_A:
        return always_in_a && b->runs == 0;
    case VLOG_DIFF_ONLY_IN_B:
        return always_in_b && a->runs == 0;
    case VLOG_DIFF_FINAL_LEVELS:
        return always_in_a && always_in_b && !a->levels_differ && !b->levels_differ &&
               !vlog_level_is_same_code(a->level, b->level);
    default:
        return vlog_known(figure_of(method, VLOG_SIDE_A, part)) &&
               vlog_known(figure_of(method, VLOG_SIDE_B, part)) && change_of(method, part) != 0;
    }
}

static int
compare_changes(gconstpointer a, gconstpointer b, gpointer data)
{
    VlogDiffPart part = *(VlogDiffPart *)data;
    int order = VLOG_COMPARE(ABS(change_of(VLOG_RECORD(VlogDiffMethod, b), part)),
                             ABS(change_of(VLOG_RECORD(VlogDiffMethod, a), part)));

    return order != 0 ? order : vlog_name_table_compare_names(a, b, NULL);
}

static VlogTable *
new_method_table(VlogDiffPart part)
{
    VlogType type = part == VLOG_DIFF_SIZE_CHANGES ? VLOG_TYPE_BYTES : VLOG_TYPE_MICROS;
    const VlogColumn method = {"method", "Method", VLOG_TYPE_METHOD};
    const VlogColumn only[] = {
        {"total_us", "Time", type}, {"level", "Level", VLOG_TYPE_LEVEL}, method};
    const VlogColumn levels[] = {{"a", "A", VLOG_TYPE_LEVEL}, {"b", "B", VLOG_TYPE_LEVEL}, method};
    const VlogColumn changes[] = {
        {"a", "A", type}, {"b", "B", type}, {"change", "Change", type}, method};

    if (part <= VLOG_DIFF_ONLY_IN_B)
        return VLOG_TABLE_NEW(only);
    return part == VLOG_DIFF_FINAL_LEVELS ? VLOG_TABLE_NEW(levels) : VLOG_TABLE_NEW(changes);
}

static const char *
final_level(const VlogMethodSide *side)
{
    return side->levels_differ ? "(varies)" : side->level != NULL ? side->level : "(interpreted)";
}

static VlogTable *
list_methods(const VlogDiff *diff, VlogDiffPart part, guint top, guint *total)
{
    g_autoptr(GPtrArray) methods = g_ptr_array_new();
    VlogTable *table = new_method_table(part);
    VlogSide only = part == VLOG_DIFF_ONLY_IN_A ? VLOG_SIDE_A : VLOG_SIDE_B;

    for (guint i = 0; i < diff->methods.records->len; i++) {
        if (belongs(diff, diff->methods.records->pdata[i], part))
            g_ptr_array_add(methods, diff->methods.records->pdata[i]);
    }
    g_ptr_array_sort_with_data(methods, compare_changes, &part);
    for (guint i = 0; i < vlog_top(methods->len, top); i++) {
        const VlogDiffMethod *method = methods->pdata[i];
        if (part <= VLOG_DIFF_ONLY_IN_B)
            VLOG_ADD_ROW(table, NUMBER(figure_of(method, only, part)),
                         TEXT(final_level(&method->sides[only])), TEXT(method->name));
        else if (part == VLOG_DIFF_FINAL_LEVELS)
            VLOG_ADD_ROW(table, TEXT(final_level(&method->sides[VLOG_SIDE_A])),
                         TEXT(final_level(&method->sides[VLOG_SIDE_B])), TEXT(method->name));
        else
            VLOG_ADD_ROW(table, NUMBER(figure_of(method, VLOG_SIDE_A, part)),
                         NUMBER(figure_of(method, VLOG_SIDE_B, part)),
                         NUMBER(change_of(method, part)), TEXT(method->name));
    }
    *total = methods->len;
    return table;
}

/* What all of a side's runs did, or NULL if they disagree. */
static const char *
decision_on(const VlogDiff *diff, const VlogDecision *decision, VlogSide side)
{
    if (decision->inlined_runs[side] > 0)
        return decision->inlined_runs[side] == diff->runs[side] ? "inlined" : NULL;
    return decision->called_runs[side] == diff->runs[side] ? "called" : NULL;
}

static int
compare_decisions(gconstpointer a, gconstpointer b)
{
    int order = strcmp(VLOG_RECORD(VlogDecision, a)->root, VLOG_RECORD(VlogDecision, b)->root);

    return order != 0
               ? order
               : strcmp(VLOG_RECORD(VlogDecision, a)->callee, VLOG_RECORD(VlogDecision, b)->callee);
}

static VlogTable *
list_decisions(const VlogDiff *diff, guint top, guint *total)
{
    static const VlogColumn columns[] = {
        {"a", "A", VLOG_TYPE_TEXT},
        {"b", "B", VLOG_TYPE_TEXT},
        {"callee", "Callee", VLOG_TYPE_BRIEF_METHOD},
        {"root", "In", VLOG_TYPE_BRIEF_METHOD},
    };
    VlogTable *table = VLOG_TABLE_NEW(columns);
    g_autoptr(GPtrArray) changed = g_ptr_array_new();
    GHashTableIter all;
    gpointer found;

    g_hash_table_iter_init(&all, diff->decisions);
    while (g_hash_table_iter_next(&all, &found, NULL)) {
        const char *a = decision_on(diff, found, VLOG_SIDE_A);
        const char *b = decision_on(diff, found, VLOG_SIDE_B);
        if (a != NULL && b != NULL && !g_str_equal(a, b))
            g_ptr_array_add(changed, found);
    }
    g_ptr_array_sort(changed, compare_decisions);
    for (guint i = 0; i < vlog_top(changed->len, top); i++) {
        const VlogDecision *decision = changed->pdata[i];
        VLOG_ADD_ROW(table, TEXT(decision_on(diff, decision, VLOG_SIDE_A)),
                     TEXT(decision_on(diff, decision, VLOG_SIDE_B)), TEXT(decision->callee),
                     TEXT(decision->root));
    }
    *total = changed->len;
    return table;
}

static VlogTable *
list_settings(const VlogDiff *diff)
{
    static const VlogColumn columns[] = {
        {"side", "Only in", VLOG_TYPE_TEXT},
        {"setting", "Setting", VLOG_TYPE_TEXT},
        {"runs", "Runs", VLOG_TYPE_TEXT},
    };
    VlogTable *table = VLOG_TABLE_NEW(columns);
    g_autoptr(GPtrArray) sorted =
        vlog_name_table_sort(&diff->settings, vlog_name_table_compare_names, NULL);

    /* The settings of a log without a header are unknown, not different. */
    if (!diff->has_settings[VLOG_SIDE_A] || !diff->has_settings[VLOG_SIDE_B])
        return table;
    for (guint i = 0; i < sorted->len; i++) {
        const VlogDiffSetting *setting = sorted->pdata[i];
        VlogSide side = setting->runs[VLOG_SIDE_A] > 0 ? VLOG_SIDE_A : VLOG_SIDE_B;
        g_autofree char *some =
            setting->runs[side] < diff->runs[side]
                ? g_strdup_printf("%u of %u", setting->runs[side], diff->runs[side])
                : NULL;

        if (setting->runs[!side] == 0)
            VLOG_ADD_ROW(table, TEXT(side == VLOG_SIDE_A ? "a" : "b"), TEXT(setting->name),
                         TEXT(some));
    }
    return table;
}

static gboolean
is_new(const VlogDiffFinding *finding, gboolean has_several_forms, VlogSeverity severity)
{
    return !(finding->is_unchecked_in_a && has_several_forms) && finding->runs[VLOG_SIDE_B] > 0 &&
           finding->worst[VLOG_SIDE_B] == severity &&
           (finding->runs[VLOG_SIDE_A] == 0 || finding->worst[VLOG_SIDE_A] < severity);
}

/* Alone, a short run without the top tier may be a fair choice. As a change it is a loss. */
static gboolean
has_lost_top_tier(const VlogDiff *diff)
{
    gboolean is_restricted = FALSE;

    for (guint i = 0; i < diff->findings.records->len; i++) {
        const VlogDiffFinding *finding = diff->findings.records->pdata[i];

        is_restricted |= g_str_equal(finding->id, RESTRICTED) && finding->runs[VLOG_SIDE_B] > 0;
    }
    return diff->top_tier[VLOG_SIDE_B] == 0 && diff->tiered_runs[VLOG_SIDE_B] > 0 &&
           diff->runs_with_top_tier[VLOG_SIDE_A] == diff->runs[VLOG_SIDE_A] &&
           diff->top_tier[VLOG_SIDE_A] >=
               MAX(diff->runs[VLOG_SIDE_A], 1) * (is_restricted ? 1 : SURE_TOP_TIER);
}

static VlogTable *
list_new_findings(const VlogDiff *diff, guint *total)
{
    static const VlogColumn columns[] = {
        {"severity", "Severity", VLOG_TYPE_TEXT},
        {"id", "Id", VLOG_TYPE_TEXT},
        {"runs", "Runs", VLOG_TYPE_COUNT},
        {"message", "Message", VLOG_TYPE_TEXT},
    };
    VlogTable *table = VLOG_TABLE_NEW(columns);
    gboolean is_lost = has_lost_top_tier(diff);

    if (is_lost)
        VLOG_ADD_ROW(table, TEXT("error"), TEXT(RESTRICTED), NUMBER(diff->runs[VLOG_SIDE_B]),
                     TEXT("No method reached the top tier, as some did in every run of A."));
    for (int severity = VLOG_SEVERITY_ERROR; severity >= VLOG_SEVERITY_INFO; severity--) {
        for (guint i = 0; i < diff->findings.records->len; i++) {
            const VlogDiffFinding *finding = diff->findings.records->pdata[i];

            if (is_new(finding, diff->formats != diff->baseline_formats, severity) &&
                !(is_lost && g_str_equal(finding->id, RESTRICTED)))
                VLOG_ADD_ROW(table, TEXT(vlog_severity_get_name(severity)), TEXT(finding->id),
                             NUMBER(finding->runs[VLOG_SIDE_B]), TEXT(finding->message));
        }
    }
    *total = table->n_rows;
    return table;
}

/* Another form of log may only be unable to show them. */
static VlogTable *
list_gone_findings(const VlogDiff *diff, guint *total)
{
    static const VlogColumn columns[] = {
        {"severity", "Severity", VLOG_TYPE_TEXT},
        {"id", "Id", VLOG_TYPE_TEXT},
        {"runs", "Runs of A", VLOG_TYPE_COUNT},
    };
    VlogTable *table = VLOG_TABLE_NEW(columns);

    for (guint i = 0; i < diff->findings.records->len && diff->formats == diff->baseline_formats;
         i++) {
        const VlogDiffFinding *finding = diff->findings.records->pdata[i];

        if (finding->runs[VLOG_SIDE_B] == 0 && finding->worst[VLOG_SIDE_A] > VLOG_SEVERITY_INFO)
            VLOG_ADD_ROW(table, TEXT(vlog_severity_get_name(finding->worst[VLOG_SIDE_A])),
                         TEXT(finding->id), NUMBER(finding->runs[VLOG_SIDE_A]));
    }
    *total = table->n_rows;
    return table;
}

static VlogTable *
list_optimizations(const VlogDiff *diff, VlogDiffPart part, guint *total)
{
    g_autoptr(VlogTable) settings = list_settings(diff);
    VlogTable *table = vlog_diff_list_optimizations(diff, part, settings->n_rows > 0);

    *total = table->n_rows;
    return table;
}

VlogTable *
vlog_diff_list_counted(VlogDiff *diff, VlogDiffPart part, guint top, guint *total)
{
    vlog_diff_join_overloads(diff);
    if (part == VLOG_DIFF_LOST || part == VLOG_DIFF_GAINED)
        return list_optimizations(diff, part, total);
    if (part == VLOG_DIFF_GONE_FINDINGS)
        return list_gone_findings(diff, total);
    if (part == VLOG_DIFF_NEW_FINDINGS)
        return list_new_findings(diff, total);
    if (part == VLOG_DIFF_INLINING)
        return list_decisions(diff, top, total);
    if (part >= VLOG_N_MEASURED_PARTS && part != VLOG_DIFF_SETTINGS)
        return list_methods(diff, part, top, total);

    VlogTable *table = part == VLOG_DIFF_SETTINGS ? list_settings(diff) : vlog_measure_table_new();
    if (part != VLOG_DIFF_SETTINGS)
        vlog_measure_table_add(table, diff, part);
    *total = table->n_rows;
    return table;
}

VlogTable *
vlog_diff_list(VlogDiff *diff, VlogDiffPart part, guint top)
{
    guint total;

    g_return_val_if_fail(diff != NULL && (guint)part <= VLOG_DIFF_GONE_FINDINGS, NULL);
    vlog_analysis_finish(&diff->base);
    return vlog_diff_list_counted(diff, part, top, &total);
}

guint
vlog_diff_count_new_findings(VlogDiff *diff, VlogSeverity least)
{
    g_autoptr(VlogTable) findings = vlog_diff_list(diff, VLOG_DIFF_NEW_FINDINGS, 0);
    guint count = 0;

    for (guint row = 0; findings != NULL && row < findings->n_rows; row++)
        count += vlog_finding_get_severity(findings, row) >= least;
    return count;
}

void
vlog_diff_set_show_noise(VlogDiff *diff, gboolean show)
{
    g_return_if_fail(diff != NULL);
    diff->shows_noise = show;
}

void
vlog_diff_set_significance(VlogDiff *diff, gboolean required)
{
    g_return_if_fail(diff != NULL);
    diff->ignores_noise = !required;
}

/* `direction` is 1 for a rise and -1 for a fall. */
static gboolean
find_change(VlogDiff *diff, const char *metric, int direction, double percent, GError **error)
{
    VlogMeasure *measure = NULL;

    g_return_val_if_fail(diff != NULL && metric != NULL, FALSE);
    vlog_analysis_finish(&diff->base);
    for (int part = 0; part < VLOG_N_MEASURED_PARTS && measure == NULL; part++)
        measure = vlog_name_table_find(&diff->measures[part], metric);
    if (measure == NULL) {
        g_set_error(error, VLOG_ERROR, VLOG_ERROR_INVALID_ARGUMENT,
                    "these runs have no metric '%s'; the CSV output names them all", metric);
        return FALSE;
    }

    VlogComparison result = vlog_diff_compare(diff, measure);
    double change = result.sides[VLOG_SIDE_B].median - result.sides[VLOG_SIDE_A].median;
    /* A run that never got warm took longer than any limit. */
    if (g_str_equal(metric, vlog_stat_get_column(VLOG_STAT_WARM_90_US)->key) &&
        diff->warming_runs[VLOG_SIDE_B] * 2 > diff->runs[VLOG_SIDE_B] && direction > 0)
        return TRUE;
    if (isnan(change)) {
        g_set_error(error, VLOG_ERROR, VLOG_ERROR_UNAVAILABLE,
                    "cannot tell whether %s changed: one side's logs do not record it", metric);
        return FALSE;
    }
    if (!vlog_known(result.significant) && !diff->ignores_noise) {
        g_set_error(error, VLOG_ERROR, VLOG_ERROR_UNAVAILABLE,
                    "cannot tell whether %s changed: too few runs have it; four a side are enough, "
                    "or --no-significance compares the medians as they are",
                    metric);
        return FALSE;
    }
    /* A change from zero has no percentage, and is above any. */
    return (diff->ignores_noise || result.significant) && direction * change > 0 &&
           (isnan(result.change_percent) || direction * result.change_percent > percent);
}

gboolean
vlog_diff_find_regression(VlogDiff *diff, const char *metric, double percent, GError **error)
{
    return find_change(diff, metric, 1, percent, error);
}

gboolean
vlog_diff_find_fall(VlogDiff *diff, const char *metric, double percent, GError **error)
{
    return find_change(diff, metric, -1, percent, error);
}

gboolean
vlog_diff_check(VlogDiff *diff, GError **error)
{
    g_return_val_if_fail(diff != NULL, FALSE);
    vlog_analysis_finish(&diff->base);

    if (diff->error != NULL)
        g_propagate_error(error, g_error_copy(diff->error));
    else if (diff->runs[VLOG_SIDE_A] == 0 || diff->runs[VLOG_SIDE_B] == 0)
        g_set_error(error, VLOG_ERROR, VLOG_ERROR_UNAVAILABLE, "side %s has nothing to compare",
                    diff->runs[VLOG_SIDE_A] == 0 ? "A" : "B");
    else if (diff->contents == (VLOG_CONTENT_JIT | VLOG_CONTENT_METRICS))
        g_set_error(error, VLOG_ERROR, VLOG_ERROR_WRONG_FORMAT,
                    "the runs must all be JIT logs, or all be Graal dumps");
    else
        return TRUE;
    return FALSE;
}
