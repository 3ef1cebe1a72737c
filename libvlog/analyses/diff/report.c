/* The report of vlog-diff. */
#include <math.h>

#include "analyses/diff/diff-private.h"
#include "render/figure-private.h"
#include "render/json-private.h"
#include "render/terminal-private.h"

static const struct {
    const char *key;
    const char *title;
} parts[] = {
    [VLOG_DIFF_METRICS] = {"metrics", "Metric"},
    [VLOG_DIFF_LEVELS] = {"levels", "Level"},
    [VLOG_DIFF_FAILURES] = {"failures", "Failure"},
    [VLOG_DIFF_ONLY_IN_A] = {"only_in_a", "Methods only in A"},
    [VLOG_DIFF_ONLY_IN_B] = {"only_in_b", "Methods only in B"},
    [VLOG_DIFF_FINAL_LEVELS] = {"final_levels", "Changed final levels"},
    [VLOG_DIFF_TIME_CHANGES] = {"time_changes", "Largest changes in compile time"},
    [VLOG_DIFF_SIZE_CHANGES] = {"size_changes", "Largest changes in code size"},
    [VLOG_DIFF_INLINING] = {"inlining", "Changed inlining decisions"},
    [VLOG_DIFF_SETTINGS] = {"settings", "Changed JVM options and settings"},
    [VLOG_DIFF_NEW_FINDINGS] = {"new_findings", "Findings that are new in B"},
    [VLOG_DIFF_LOST] = {"lost", "Lost in B"},
    [VLOG_DIFF_GAINED] = {"gained", "Gained in B"},
    [VLOG_DIFF_GONE_FINDINGS] = {"gone_findings", "Findings that are gone in B"},
};

static char *
describe_name(const VlogMeasure *measure, VlogDiffPart part)
{
    if (part == VLOG_DIFF_LEVELS)
        return g_strconcat(strchr(measure->name, ':') + 1,
                           measure->type == VLOG_TYPE_COUNT ? ": compiles" : ": time", NULL);
    return g_strdup(measure->title != NULL ? measure->title : measure->name);
}

static VlogFigure
describe_median(double median, VlogType type)
{
    gboolean fits = fabs(median) < (double)G_MAXINT64;

    return vlog_figure((VlogValue){.number = fits ? llround(median) : VLOG_UNKNOWN}, type);
}

static char *
describe_change(const VlogComparison *result)
{
    double before = result->sides[VLOG_SIDE_A].median, after = result->sides[VLOG_SIDE_B].median;

    if (result->significant == FALSE)
        return g_strdup("~");
    if (isnan(before) || isnan(after))
        return NULL;
    if (isnan(result->change_percent))
        return g_strdup("new");
    return g_strconcat(after > before ? "+" : "", AS_PERCENT(result->change_percent), NULL);
}

static char *
describe_spread(const VlogCentre *side)
{
    return isnan(side->spread_percent)
               ? NULL
               : g_strconcat("±", AS_FIXED(side->spread_percent, 0), "%", NULL);
}

/* With `n_folded`, the changes that may be noise are counted there, and left out. */
static VlogTable *
describe_measures(const VlogDiff *diff, VlogDiffPart part, GPtrArray *shown, guint *n_folded)
{
    const VlogColumn columns[] = {
        {"name", parts[part].title, VLOG_TYPE_TEXT},
        {"a", "A", VLOG_TYPE_FIGURE},
        {"a_spread", "", VLOG_TYPE_FIGURE},
        {"b", "B", VLOG_TYPE_FIGURE},
        {"b_spread", "", VLOG_TYPE_FIGURE},
        {"change", "Change", VLOG_TYPE_FIGURE},
        {"p", "p", VLOG_TYPE_FIGURE},
    };
    VlogTable *table = VLOG_TABLE_NEW(columns);
    g_autoptr(GPtrArray) measures = vlog_diff_list_measures(diff, part);

    for (guint i = 0; i < measures->len; i++) {
        VlogMeasure *measure = measures->pdata[i];
        VlogComparison result = vlog_diff_compare(diff, measure);
        const VlogCentre *a = &result.sides[VLOG_SIDE_A], *b = &result.sides[VLOG_SIDE_B];
        if ((isnan(a->median) && isnan(b->median)) ||
            (a->median == 0 && b->median == 0 && result.significant != TRUE))
            continue;
        if (n_folded != NULL && result.significant != TRUE) {
            ++*n_folded;
            continue;
        }

        g_autofree char *name = describe_name(measure, part);
        g_autofree char *a_spread = describe_spread(a);
        g_autofree char *b_spread = describe_spread(b);
        g_autofree char *change = describe_change(&result);
        VLOG_ADD_ROW(table, TEXT(name), TEXT(describe_median(a->median, measure->type).text),
                     TEXT(a_spread), TEXT(describe_median(b->median, measure->type).text),
                     TEXT(b_spread), TEXT(change),
                     TEXT(isnan(result.p_value) ? NULL : AS_FIXED(result.p_value, 3)));
        if (shown != NULL)
            g_ptr_array_add(shown, measure);
    }
    return table;
}

VlogTable *
vlog_diff_describe_measures(const VlogDiff *diff, VlogDiffPart part, GPtrArray *shown)
{
    return describe_measures(diff, part, shown, NULL);
}

const char *
vlog_diff_part_get_title(VlogDiffPart part)
{
    return parts[part].title;
}

static void
write_measures(VlogText *text, const VlogDiff *diff, VlogDiffPart part)
{
    g_autoptr(VlogTable) table = vlog_diff_describe_measures(diff, part, NULL);

    vlog_text_gap(text);
    vlog_text_table(text, table);
}

static void
write_list(VlogText *text, VlogDiff *diff, VlogDiffPart part, guint top)
{
    guint total;
    g_autoptr(VlogTable) table = vlog_diff_list_counted(diff, part, top, &total);

    if (total > table->n_rows)
        vlog_text_heading(text, "%s (%s of %s)", parts[part].title, AS_COUNT(table->n_rows),
                          AS_COUNT(total));
    else if (total > 0)
        vlog_text_heading(text, "%s", parts[part].title);
    if (total > 0 && diff->runs[VLOG_SIDE_A] + diff->runs[VLOG_SIDE_B] > 2 &&
        (part == VLOG_DIFF_TIME_CHANGES || part == VLOG_DIFF_SIZE_CHANGES))
        vlog_text_line(text,
                       "Means over the runs that compiled the method, not tested against noise.");
    vlog_text_table(text, table);
}

static void
write_optimizations(VlogText *text, VlogDiff *diff)
{
    for (VlogDiffPart part = VLOG_DIFF_LOST;
         part <= VLOG_DIFF_GAINED && vlog_diff_knows_final_code(diff); part++) {
        g_autoptr(VlogTable) changes = vlog_diff_list(diff, part, 0);

        if (changes->n_rows > 0)
            vlog_text_heading(text, "%s", parts[part].title);
        else if (part == VLOG_DIFF_LOST)
            vlog_text_heading(text, "%s", vlog_diff_describe_no_loss(diff));
        vlog_diff_write_optimizations(text, changes);
    }
}

static void
write_beyond_noise(VlogText *text, VlogDiff *diff)
{
    guint n_folded = 0;

    for (VlogDiffPart part = 0; part < VLOG_N_MEASURED_PARTS; part++) {
        g_autoptr(VlogTable) table = describe_measures(diff, part, NULL, &n_folded);

        vlog_text_gap(text);
        vlog_text_table(text, table);
    }
    vlog_text_gap(text);
    vlog_text_line(text,
                   vlog_sample_sizes_suffice(diff->runs[VLOG_SIDE_A], diff->runs[VLOG_SIDE_B])
                       ? "%s are within noise. --all shows them, and the lists of methods."
                       : "Too few runs: can't tell a real change in %s from noise. Four a side are "
                         "enough; --all shows them.",
                   COUNTED(n_folded, "figure"));
}

static void
write_text(VlogText *text, VlogDiff *diff, guint top)
{
    guint a_runs = diff->runs[VLOG_SIDE_A], b_runs = diff->runs[VLOG_SIDE_B];

    vlog_text_heading(text, "A: %s, B: %s", COUNTED(a_runs, "run"), COUNTED(b_runs, "run"));
    write_optimizations(text, diff);
    write_list(text, diff, VLOG_DIFF_SETTINGS, top);
    write_list(text, diff, VLOG_DIFF_NEW_FINDINGS, top);
    write_list(text, diff, VLOG_DIFF_GONE_FINDINGS, top);
    if (vlog_diff_knows_final_code(diff) && !diff->shows_noise) {
        write_beyond_noise(text, diff);
        return;
    }
    vlog_text_gap(text);
    vlog_text_paragraph(
        text, "",
        vlog_sample_sizes_suffice(a_runs, b_runs)
            ? "Medians, ± the furthest run. ~ is a change within noise (Mann-Whitney U test, p of "
              "0.05 or more)."
            : "Too few runs: can't tell a real change from noise. Four runs a side are enough.");
    for (VlogDiffPart part = 0; part < VLOG_N_MEASURED_PARTS; part++)
        write_measures(text, diff, part);
    for (VlogDiffPart part = VLOG_N_MEASURED_PARTS; part < VLOG_DIFF_SETTINGS; part++)
        write_list(text, diff, part, top);
}

static void
write_json(GString *out, VlogDiff *diff, guint top)
{
    guint totals[G_N_ELEMENTS(parts)];
    VlogJson json;

    vlog_json_begin_document(&json, out);
    vlog_json_open_inline(&json, "runs", '{');
    vlog_json_number(&json, "a", diff->runs[VLOG_SIDE_A]);
    vlog_json_number(&json, "b", diff->runs[VLOG_SIDE_B]);
    vlog_json_close(&json, '}');
    for (VlogDiffPart part = 0; part < G_N_ELEMENTS(parts); part++) {
        g_autoptr(VlogTable) table = vlog_diff_list_counted(diff, part, top, &totals[part]);
        if (part < VLOG_N_MEASURED_PARTS)
            vlog_json_keyed_table(&json, parts[part].key, table);
        else if ((part == VLOG_DIFF_LOST || part == VLOG_DIFF_GAINED) &&
                 !vlog_diff_knows_final_code(diff))
            vlog_json_number(&json, parts[part].key, VLOG_UNKNOWN);
        else
            vlog_json_table(&json, parts[part].key, table);
    }
    vlog_json_open_inline(&json, "totals", '{');
    for (VlogDiffPart part = VLOG_N_MEASURED_PARTS; part < VLOG_DIFF_LOST; part++)
        vlog_json_number(&json, parts[part].key, totals[part]);
    vlog_json_close(&json, '}');
    vlog_json_end_document(&json);
}

char *
vlog_diff_report(VlogDiff *diff, guint top, VlogOutput output)
{
    g_return_val_if_fail(diff != NULL, NULL);
    vlog_analysis_finish(&diff->base);

    if (output == VLOG_OUTPUT_CSV) {
        g_autoptr(VlogTable) table = vlog_measure_table_new();
        for (VlogDiffPart part = 0; part < VLOG_N_MEASURED_PARTS; part++)
            vlog_measure_table_add(table, diff, part);
        return vlog_table_format(table, output);
    }

    VlogText text = vlog_text_begin(g_string_new(NULL), output);
    if (output == VLOG_OUTPUT_JSON)
        write_json(text.out, diff, top);
    else
        write_text(&text, diff, top);
    return g_string_free(text.out, FALSE);
}
