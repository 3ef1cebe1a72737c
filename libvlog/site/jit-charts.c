/* The timeline. */
#include <math.h>

#include "analyses/comptime/report-private.h"
#include "render/chart-private.h"
#include "site/jit-private.h"

#define TALL 170
#define SHORT 70
#define LANE_HEIGHT 22
#define BAR_SHARE 0.88
#define BAR_OVERLAP 1.05 /* so that rounding leaves no seams */
#define CELLS_PER_BAR 2

typedef struct {
    GString *out;
    const VlogDoctor *doctor;
    const VlogSiteLog *log;
    const VlogTable *table;
    guint n_rows; /* the buckets that have a place in time */
    double from_us;
    double to_us;
} Timeline;

static double
cell(const Timeline *timeline, guint row, const char *key)
{
    return vlog_real(vlog_table_number(timeline->table, row, key));
}

static void
draw_outages(const Timeline *timeline, const VlogChart *chart, guint row)
{
    guint n_outages;
    const VlogOutage *outages = vlog_finding_get_outages(timeline->doctor, row, &n_outages);

    for (guint i = 0; i < MIN(n_outages, VLOG_MAX_MILESTONES); i++) {
        if (vlog_known(outages[i].from_us) && vlog_known(outages[i].to_us))
            vlog_chart_box(
                chart, (VlogBox){(double)outages[i].from_us, (double)outages[i].to_us, 0, 1, NULL},
                "outage", "JITServer out of reach");
    }
}

static VlogChart
begin_time_chart(const Timeline *timeline, const char *caption, int height)
{
    VlogChart chart =
        vlog_chart_begin_timed(timeline->out, caption, height, timeline->from_us, timeline->to_us);

    for (guint i = 0; i < timeline->log->n_findings; i++)
        draw_outages(timeline, &chart, timeline->log->first_finding + i);
    return chart;
}

static void
end_time_plot(const Timeline *timeline, const VlogChart *chart)
{
    const VlogSiteLog *log = timeline->log;
    const VlogTable *findings = timeline->doctor->findings;

    for (guint i = 0; i < log->n_milestones; i++)
        vlog_chart_mark(chart, (double)log->milestones[i].time_us, "milestone",
                        log->milestones[i].label);
    for (guint row = log->first_finding; row < log->first_finding + log->n_findings; row++) {
        gint64 first_us = vlog_table_number(findings, row, "first_us");
        if (vlog_known(first_us) && vlog_finding_get_severity(findings, row) > VLOG_SEVERITY_INFO)
            vlog_chart_mark(chart, (double)first_us,
                            vlog_table_get_string(findings, row, "severity"),
                            vlog_table_get_string(findings, row, "id"));
    }
    vlog_chart_end_plot(chart, "Time since the JVM started");
}

static void
draw_finding(const Timeline *timeline, const VlogChart *chart, guint row, double y)
{
    const VlogTable *findings = timeline->doctor->findings;
    const VlogFindingDetail *detail =
        &g_array_index(timeline->doctor->details, VlogFindingDetail, row);
    const char *id = vlog_table_get_string(findings, row, "id");
    const char *severity = vlog_table_get_string(findings, row, "severity");
    double first_us = (double)vlog_table_number(findings, row, "first_us");
    g_autofree char *span = g_strconcat("span ", severity, NULL);
    g_autofree char *moment = g_strconcat("moment ", severity, NULL);
    g_autofree char *href = g_strconcat("#f", AS_ID(row + 1), NULL);

    vlog_chart_box(chart, (VlogBox){first_us, (double)detail->last_us, y + 0.05, y + 0.35, NULL},
                   span, "%s: from the first to the last", id);
    for (gint64 i = 0; i < MIN(vlog_table_number(findings, row, "count"), VLOG_EVIDENCE_LINES);
         i++) {
        double at_us = (double)detail->times_us[i];
        if (vlog_known(detail->times_us[i]))
            vlog_chart_box(chart, (VlogBox){at_us, at_us, y + 0.05, y + 0.35, NULL}, moment,
                           "%s at %s", id, AS_CLOCK(detail->times_us[i]));
    }
    vlog_chart_label(chart, first_us, y + 0.65, (VlogLink){id, href});
}

/* A row for each finding, and one for each kind of milestone. */
static void
draw_events(const Timeline *timeline)
{
    const VlogSiteLog *log = timeline->log;
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    g_autoptr(GPtrArray) firsts = g_ptr_array_new();

    for (guint row = log->first_finding; row < log->first_finding + log->n_findings; row++) {
        if (vlog_known(vlog_table_number(timeline->doctor->findings, row, "first_us")))
            g_array_append_val(rows, row);
    }
    for (guint i = 0; i < log->n_milestones; i++) {
        if (!g_ptr_array_find(labels, log->milestones[i].label, NULL)) {
            g_ptr_array_add(labels, (gpointer)log->milestones[i].label);
            g_ptr_array_add(firsts, (gpointer)&log->milestones[i]);
        }
    }
    if (rows->len + firsts->len == 0)
        return;

    VlogChart chart =
        begin_time_chart(timeline, "Findings and events", (int)(rows->len * 28 + firsts->len * 17));
    double y = chart.y_to = chart.height / 28.0;
    for (guint i = 0; i < log->n_milestones; i++)
        vlog_chart_mark(&chart, (double)log->milestones[i].time_us, "milestone",
                        log->milestones[i].label);
    for (guint i = 0; i < rows->len; i++)
        draw_finding(timeline, &chart, g_array_index(rows, guint, i), --y);
    for (guint i = 0; i < firsts->len; i++) {
        const VlogMilestone *first = firsts->pdata[i];
        vlog_chart_label(&chart, (double)first->time_us, y - (i + 0.6) * 17 / 28,
                         (VlogLink){first->label, NULL});
    }
    vlog_chart_end_plot(&chart, "Time since the JVM started");
    vlog_chart_end(&chart);
}

static void
draw_bar(const Timeline *timeline, const VlogChart *chart, guint row, double base, VlogCard value,
         const char *style)
{
    double from = cell(timeline, row, "start_us");
    double width = (double)vlog_table_number(timeline->table, row, "end_us") - from;

    vlog_chart_box(
        chart, (VlogBox){from, from + width * BAR_SHARE, base, base + vlog_real(value.value), NULL},
        style, "%s: %s, from %s", value.label, AS_NUMBER(value.value, value.type),
        AS_CLOCK(vlog_table_number(timeline->table, row, "start_us")));
}

static const char *
style_of(const char *level)
{
    return g_str_equal(level, VLOG_FAILED_LANE) ? VLOG_FAILED_STYLE : vlog_level_style(level);
}

static void
add_to_legend(const VlogChart *chart, const char *level)
{
    g_autofree char *href = vlog_view_href(
        g_str_equal(level, VLOG_FAILED_LANE) ? "?result=" : "?level=", level, VLOG_COMPILES);

    vlog_chart_add_to_legend(chart, (VlogLink){level, href}, style_of(level));
}

static void
draw_counts(const Timeline *timeline)
{
    const VlogTable *table = timeline->table;
    guint failures = vlog_table_find(table, "failed");
    gint64 width_us =
        vlog_table_number(table, 0, "end_us") - vlog_table_number(table, 0, "start_us");
    g_autofree char *caption = g_strdup_printf("Compiles by level in each %s", AS_MICROS(width_us));
    g_autoptr(GPtrArray) drawn = g_ptr_array_new();
    g_autofree double *heights = g_new0(double, timeline->n_rows);
    double largest = 0;

    for (guint row = 0; row < timeline->n_rows; row++)
        largest = fmax(largest, fmax(cell(timeline, row, "compiled"), 0) +
                                    fmax(cell(timeline, row, "failed"), 0));

    VlogChart chart = begin_time_chart(timeline, caption, TALL);
    vlog_chart_y_axis(&chart, largest, VLOG_TYPE_COUNT);
    for (guint place = 0; place <= table->n_columns; place++) {
        guint column = place < table->n_columns ? place : failures; /* those go on top */
        const char *label = column == failures ? VLOG_FAILED_LANE : table->columns[column].title;
        if (place < table->n_columns &&
            !g_str_has_prefix(table->columns[column].key, VLOG_LEVEL_COUNT_PREFIX))
            continue;

        for (guint row = 0; row < timeline->n_rows; row++) {
            gint64 count = vlog_known_or(vlog_table_cell(table, row, column).number, 0);
            if (count == 0)
                continue;
            draw_bar(timeline, &chart, row, heights[row],
                     (VlogCard){label, count, VLOG_TYPE_COUNT, NULL}, style_of(label));
            heights[row] += (double)count;
            if (!g_ptr_array_find(drawn, label, NULL))
                g_ptr_array_add(drawn, (gpointer)label);
        }
    }
    end_time_plot(timeline, &chart);
    for (guint i = 0; i < drawn->len; i++)
        add_to_legend(&chart, drawn->pdata[i]);
    vlog_chart_end(&chart);
}

static double
busy_percent(const VlogLanes *lanes, const VlogLevelLane *level, guint bar)
{
    double busy_us = 0;

    for (guint i = 0; i < CELLS_PER_BAR; i++)
        busy_us += level->busy_us[bar * CELLS_PER_BAR + i];
    return 100 * busy_us / (lanes->cell_us * CELLS_PER_BAR);
}

static void
draw_activity(const Timeline *timeline)
{
    enum {
        N_BARS = VLOG_LANE_CELLS / CELLS_PER_BAR
    };
    const VlogLanes *lanes = &timeline->log->lanes;
    g_autoptr(GPtrArray) levels =
        vlog_name_table_sort(&lanes->levels, vlog_level_compare_records, NULL);
    double bar_us = lanes->cell_us * CELLS_PER_BAR, largest = 0;

    for (guint bar = 0; bar < N_BARS; bar++) {
        double sum = 0;
        for (guint i = 0; i < levels->len; i++)
            sum += busy_percent(lanes, levels->pdata[i], bar);
        largest = fmax(largest, sum);
    }

    VlogChart chart =
        begin_time_chart(timeline, "Compiling, by level, where 100% is one thread", TALL);
    vlog_chart_y_axis(&chart, largest - 1e-6, VLOG_TYPE_CPU);
    for (guint bar = 0; bar < N_BARS; bar++) {
        double from_us = lanes->origin_us + bar * bar_us, base = 0;
        for (guint i = 0; i < levels->len; i++) {
            const VlogLevelLane *level = levels->pdata[i];
            double percent = busy_percent(lanes, level, bar);
            if (percent > 0)
                vlog_chart_box(
                    &chart,
                    (VlogBox){from_us, from_us + bar_us * BAR_OVERLAP, base, base + percent, NULL},
                    style_of(level->name), "%s: %s", level->name, AS_PERCENT(percent));
            base += percent;
        }
    }
    end_time_plot(timeline, &chart);
    for (guint i = 0; i < levels->len; i++)
        add_to_legend(&chart, ((const VlogLevelLane *)levels->pdata[i])->name);
    vlog_chart_end(&chart);
}

/* FALSE if the log lacks the figure. */
static gboolean
draw_column(const Timeline *timeline, const char *key, const char *caption)
{
    const VlogColumn *column = &timeline->table->columns[vlog_table_find(timeline->table, key)];
    gboolean is_cumulative = g_str_equal(key, "code_bytes");
    g_autofree gint64 *values = g_new(gint64, timeline->n_rows);
    gint64 largest = VLOG_UNKNOWN;

    for (guint row = 0; row < timeline->n_rows; row++) {
        values[row] = vlog_sum(vlog_table_number(timeline->table, row, key),
                               is_cumulative && row > 0 ? values[row - 1] : VLOG_UNKNOWN);
        largest = vlog_max(largest, vlog_known_or(values[row], VLOG_UNKNOWN));
    }
    if (largest == VLOG_UNKNOWN || (is_cumulative && largest == 0))
        return FALSE;

    VlogChart chart = begin_time_chart(timeline, caption, SHORT);
    vlog_chart_y_axis(&chart, (double)largest, column->type);
    for (guint row = 0; row < timeline->n_rows; row++) {
        if (vlog_known(values[row]))
            draw_bar(timeline, &chart, row, 0,
                     (VlogCard){column->title, values[row], column->type, NULL}, "plain");
    }
    end_time_plot(timeline, &chart);
    vlog_chart_end(&chart);
    return TRUE;
}

/* An amount of memory holds until the next reading, where a count is of its cell alone. */
static double
measure_bar(const VlogSeries *series, gsize cell, VlogType type)
{
    for (gsize next = cell + 1; type == VLOG_TYPE_BYTES && next < VLOG_SERIES_CELLS; next++) {
        if (vlog_known(series->cells[next]))
            return (double)(next - cell);
    }
    return BAR_SHARE;
}

static void
draw_series(const Timeline *timeline, const VlogSeries *series, const char *caption, VlogType type)
{
    gint64 largest = 0;

    if (series->cells == NULL)
        return;
    for (gsize i = 0; i < VLOG_SERIES_CELLS; i++)
        largest = vlog_max(largest, series->cells[i]);

    VlogChart chart = begin_time_chart(timeline, caption, SHORT);
    vlog_chart_y_axis(&chart, (double)largest, type);
    for (gsize i = 0; i < VLOG_SERIES_CELLS; i++) {
        double from_us = (double)series->origin_us + (double)i * (double)series->cell_us;
        if (vlog_known(series->cells[i]))
            vlog_chart_box(
                &chart,
                (VlogBox){from_us, from_us + (double)series->cell_us * measure_bar(series, i, type),
                          0, (double)series->cells[i], NULL},
                "plain", "%s in these %s", AS_NUMBER(series->cells[i], type),
                AS_MICROS(series->cell_us));
    }
    end_time_plot(timeline, &chart);
    vlog_chart_end(&chart);
}

/* In tenths, so that neighbouring cells can share a box. */
static int
busy_tenths(const VlogLanes *lanes, const VlogLaneCell *lane_cell)
{
    return (int)ceil(MIN(lane_cell->busy_us / lanes->cell_us, 1) * 10 - 1e-6);
}

static void
draw_lane(const VlogChart *chart, const VlogLanes *lanes, guint index)
{
    const VlogLane *lane = &lanes->lanes[index];
    double floor_y = lanes->n_lanes - index - 1;
    g_autofree char *label =
        lanes->has_more_threads && index == VLOG_MAX_LANES - 1 ? g_strdup("others")
        : vlog_known(lane->thread)
            ? g_strconcat(lane->thread < 100 ? "thread " : "", AS_ID(lane->thread), NULL)
            : g_strdup("unknown");

    vlog_chart_y_label(chart, floor_y + 0.4, label);
    for (guint first = 0, end = 1; first < VLOG_LANE_CELLS; first = end++) {
        const VlogLaneCell *start = &lane->cells[first];
        int tenths = busy_tenths(lanes, start);
        while (end < VLOG_LANE_CELLS && lane->cells[end].style == start->style &&
               busy_tenths(lanes, &lane->cells[end]) == tenths)
            end++;
        if (start->style != NULL)
            vlog_chart_box(chart,
                           (VlogBox){lanes->origin_us + first * lanes->cell_us,
                                     lanes->origin_us + end * lanes->cell_us, floor_y,
                                     floor_y + tenths * BAR_SHARE / 10, NULL},
                           start->style, "%s: up to %d%% busy", label, tenths * 10);
    }
}

static void
draw_lanes(const Timeline *timeline)
{
    const VlogLanes *lanes = &timeline->log->lanes;

    if (lanes->n_lanes == 0)
        return;

    VlogChart chart = begin_time_chart(
        timeline, "Compile threads: the height is how busy, the colour is the level, as above",
        (int)lanes->n_lanes * LANE_HEIGHT);
    chart.y_to = lanes->n_lanes;
    for (guint i = 0; i < lanes->n_lanes; i++)
        draw_lane(&chart, lanes, i);
    end_time_plot(timeline, &chart);
    vlog_chart_end(&chart);
}

void
vlog_jit_draw_timeline(const VlogJitSite *jit, const VlogSiteLog *log)
{
    const VlogTable *table = log->buckets;
    const VlogVm *vm = vlog_vm_of(log->source);
    Timeline timeline = {jit->pages->out, jit->site->doctor, log, table, table->n_rows, 0, 0};

    if (table->n_rows > 0 && isnan(cell(&timeline, table->n_rows - 1, "start_us")))
        timeline.n_rows--;
    if (timeline.n_rows == 0) {
        vlog_html_missing(timeline.out,
                          "clock, which the charts of activity, threads, queue, CPU and code need",
                          vm->times_option);
        vlog_jit_write_compiles(jit, log);
        return;
    }
    timeline.from_us = cell(&timeline, 0, "start_us");
    timeline.to_us = (double)vlog_table_number(table, timeline.n_rows - 1, "end_us");
    timeline.to_us =
        fmax(timeline.to_us, vlog_real(vlog_comp_stats_value(log->stats, VLOG_STAT_END_TIME_US)));
    if (log->lanes.n_lanes > 0) {
        timeline.from_us = CLAMP(log->lanes.origin_us, 0, timeline.from_us);
        timeline.to_us = MAX(timeline.to_us, log->lanes.end_us);
    }

    draw_events(&timeline);
    if (log->lanes.n_lanes == 0 || !vm->has_fixed_threads)
        draw_counts(&timeline);
    if (log->lanes.n_lanes > 0)
        draw_activity(&timeline);
    vlog_jit_write_compiles(jit, log);
    draw_lanes(&timeline);
    draw_series(&timeline, &log->deoptimizations, "Traps, and code thrown away", VLOG_TYPE_COUNT);

    g_autoptr(GString) missing = g_string_new(log->lanes.n_lanes == 0 ? " or compile times" : "");
    if (!draw_column(&timeline, "max_queue", "Methods in the compile queue"))
        g_string_append(missing, " or queue sizes");
    draw_column(&timeline, "max_jvm_cpu_percent", "JVM CPU use, where 100% is one core");
    draw_series(&timeline, &log->cache_free_bytes, "Free space in the code cache", VLOG_TYPE_BYTES);
    if (!draw_column(&timeline, "code_bytes", "Code emitted so far"))
        g_string_append(missing, " or code sizes");
    if (missing->len > 0)
        vlog_html_missing(timeline.out, missing->str + strlen(" or "), vm->times_option);
}
