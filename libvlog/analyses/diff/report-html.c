/* The comparison as one page, with each run's value drawn so that noise can be seen. */
#include <math.h>

#include "analyses/diff/diff-private.h"
#include "render/html-private.h"
#include "vms/vm-private.h"

static const char *const side_names[VLOG_N_SIDES] = {"A", "B"};
static const char *const side_styles[VLOG_N_SIDES] = {"side-a", "side-b"};

static char *
explain(G_GNUC_UNUSED gconstpointer unused, G_GNUC_UNUSED const char *topic, const char *word)
{
    static const VlogMeaning own[] = {
        {"p", "How often noise alone would set the sides this far apart (Mann-Whitney U test). "
              "Under 0.05, the change counts as real."},
        {"~", "The change is within noise."},
        {0},
    };
    const char *meaning = vlog_find_meaning(own, word);

    return g_strdup(meaning != NULL ? meaning : vlog_vms_explain("level", word));
}

static double
find_largest(const VlogMeasure *measure)
{
    double largest = 0;

    for (VlogSide side = 0; side < VLOG_N_SIDES; side++) {
        for (guint i = 0; measure->samples[side] != NULL && i < measure->samples[side]->len; i++)
            largest = fmax(largest, g_array_index(measure->samples[side], double, i));
    }
    return largest;
}

static VlogFigure
place(double value, double largest)
{
    VlogFigure percent = vlog_figure_fixed(largest > 0 ? 100 * fmax(value, 0) / largest : 0, 2);

    g_strlcat(percent.text, "%", sizeof percent.text);
    return percent;
}

static void
draw_runs(GString *out, const VlogMeasure *measure, const VlogComparison *result)
{
    double largest = find_largest(measure);

    g_string_append(out, "<td class=\"drawn\"><svg class=\"runs\" height=\"30\" role=\"img\" "
                         "aria-label=\"Each run's value\"><line class=\"grid\" y2=\"30\"/>");
    for (VlogSide side = 0; side < VLOG_N_SIDES; side++) {
        const GArray *runs = measure->samples[side];
        gint64 y = side == VLOG_SIDE_A ? 8 : 22;
        if (runs == NULL || isnan(result->sides[side].median))
            continue;

        VlogFigure median = place(result->sides[side].median, largest);
        vlog_html(out, "<g class=\"%s\"><line x1=\"%s\" x2=\"%s\" y1=\"%s\" y2=\"%s\"/>",
                  side_styles[side], median.text, median.text, AS_ID(y - 7), AS_ID(y + 7));
        for (guint i = 0; i < runs->len; i++) {
            double value = g_array_index(runs, double, i);
            gint64 whole = fabs(value) < (double)G_MAXINT64 ? llround(value) : VLOG_OVERFLOW;
            vlog_html(out, "<circle cx=\"%s\" cy=\"%s\" r=\"4\"><title>%s: %s</title></circle>",
                      place(value, largest).text, AS_ID(y), side_names[side],
                      AS_NUMBER(whole, measure->type));
        }
        g_string_append(out, "</g>");
    }
    g_string_append(out, "</svg></td>");
}

static const char *
text_of(const VlogTable *table, guint row, const char *key)
{
    const char *text = vlog_table_get_string(table, row, key);

    return text != NULL ? text : "";
}

static void
write_measures(GString *out, VlogGlossary *glossary, const VlogDiff *diff, VlogDiffPart part)
{
    g_autoptr(GPtrArray) measures = g_ptr_array_new();
    g_autoptr(VlogTable) table = vlog_diff_describe_measures(diff, part, measures);

    if (table->n_rows == 0)
        return;
    vlog_html(out,
              "<h2>%ss</h2>\n<div class=\"table\"><table class=\"unsorted\">\n<thead><tr><th "
              "scope=\"col\">%s</th>"
              "<th scope=\"col\" class=\"n\">A</th><th scope=\"col\" class=\"n\">B</th>"
              "<th scope=\"col\" class=\"n\">Change</th><th scope=\"col\" class=\"n\">",
              vlog_diff_part_get_title(part), vlog_diff_part_get_title(part));
    vlog_html_term(out, glossary, VLOG_TITLE_TOPIC, "p");
    g_string_append(out, "</th><th scope=\"col\">Each run, from 0</th></tr></thead>\n<tbody>\n");
    for (guint row = 0; row < table->n_rows; row++) {
        VlogComparison result = vlog_diff_compare(diff, measures->pdata[row]);

        vlog_html(out,
                  "<tr><td class=\"title\">%s</td><td class=\"n\">%s <small>%s</small></td>"
                  "<td class=\"n\">%s <small>%s</small></td><td class=\"n%s\">",
                  text_of(table, row, "name"), text_of(table, row, "a"),
                  text_of(table, row, "a_spread"), text_of(table, row, "b"),
                  text_of(table, row, "b_spread"), result.significant == TRUE ? " real" : "");
        vlog_html_term(out, glossary, "change", text_of(table, row, "change"));
        vlog_html(out, "</td><td class=\"n\">%s</td>", text_of(table, row, "p"));
        draw_runs(out, measures->pdata[row], &result);
        g_string_append(out, "</tr>\n");
    }
    g_string_append(out, "</tbody></table></div>\n");
}

static void
write_list(GString *out, VlogGlossary *glossary, VlogDiff *diff, VlogDiffPart part, guint top)
{
    guint total;
    g_autoptr(VlogTable) table = vlog_diff_list_counted(diff, part, top, &total);

    if (total == 0)
        return;
    vlog_html_heading(out, vlog_diff_part_get_title(part));
    if (total > table->n_rows)
        vlog_html_note(out, "%s of %s. Use --top=0 for all of them.", AS_COUNT(table->n_rows),
                       AS_COUNT(total));
    if (diff->runs[VLOG_SIDE_A] + diff->runs[VLOG_SIDE_B] > 2 &&
        (part == VLOG_DIFF_TIME_CHANGES || part == VLOG_DIFF_SIZE_CHANGES))
        vlog_html_note(out,
                       "Means over the runs that compiled the method, not tested against noise.");
    vlog_html_table(out, table, glossary, (VlogTableLinks){0});
}

static void
write_side(GString *out, const VlogDiff *diff, VlogSide side)
{
    guint runs = diff->runs[side];

    vlog_html(out, "<p><span class=\"level %s\">%s: %s.</span>", side_styles[side],
              side_names[side], COUNTED(runs, "run"));
    if (runs > 0)
        vlog_html(out, " <code>%s</code>", diff->first_logs[side]);
    if (runs > 1)
        vlog_html(out, " and %s more", AS_COUNT(runs - 1));
    g_string_append(out, "</p>\n");
}

char *
vlog_diff_report_html(VlogDiff *diff, guint top)
{
    const VlogFrame frame = {"vlog-diff", NULL, TRUE, FALSE};
    VlogGlossary glossary = {.level_style = vlog_level_style, .explain = explain};

    g_return_val_if_fail(diff != NULL, NULL);
    vlog_analysis_finish(&diff->base);

    GString *out = g_string_new(NULL);
    vlog_glossary_init(&glossary);
    vlog_html_begin_page(out, &frame, "What changed from A to B", NULL);
    for (VlogSide side = 0; side < VLOG_N_SIDES; side++)
        write_side(out, diff, side);
    vlog_html_problems(out, diff->base.problems);
    if (diff->is_windowed)
        vlog_html_window(out, &diff->window);
    if (vlog_diff_knows_final_code(diff) && !vlog_diff_find_loss(diff, NULL))
        vlog_html_note(out, "%s", vlog_diff_describe_no_loss(diff));
    write_list(out, &glossary, diff, VLOG_DIFF_LOST, top);
    write_list(out, &glossary, diff, VLOG_DIFF_GAINED, top);
    g_string_append(out,
                    "<p>Figures are medians, ± the furthest run. A dot is a run, with A above B, "
                    "and a line is the median.</p>\n");
    if (!vlog_sample_sizes_suffice(diff->runs[VLOG_SIDE_A], diff->runs[VLOG_SIDE_B]))
        g_string_append(out, "<p class=\"finding warning\"><b>Too few runs</b> to tell a real "
                             "change from noise. Four runs a side are enough.</p>\n");
    write_list(out, &glossary, diff, VLOG_DIFF_SETTINGS, top);
    write_list(out, &glossary, diff, VLOG_DIFF_NEW_FINDINGS, top);
    write_list(out, &glossary, diff, VLOG_DIFF_GONE_FINDINGS, top);
    for (VlogDiffPart part = 0; part < VLOG_N_MEASURED_PARTS; part++)
        write_measures(out, &glossary, diff, part);
    for (VlogDiffPart part = VLOG_N_MEASURED_PARTS; part < VLOG_DIFF_SETTINGS; part++)
        write_list(out, &glossary, diff, part, top);
    vlog_html_glossary(out, &glossary);
    vlog_html_end_page(out);
    vlog_glossary_clear(&glossary);
    return g_string_free(out, FALSE);
}
