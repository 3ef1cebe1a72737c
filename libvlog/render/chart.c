#include "render/chart-private.h"

#include <math.h>
#include <string.h>

#define TOP 10
#define BOTTOM 40

/* Across, places are percentages; down, pixels. */
#define ACROSS(percent) AS_FIXED(percent, 2)
#define DOWN(pixels) AS_FIXED(pixels, 1)

static double
page_x(const VlogChart *chart, double x)
{
    return 100 * CLAMP((x - chart->x_from) / (chart->x_to - chart->x_from), 0, 1);
}

static double
page_y(const VlogChart *chart, double y)
{
    return TOP + chart->height * (1 - CLAMP(y / chart->y_to, 0, 1));
}

VlogChart
vlog_chart_begin(GString *out, const char *caption, int height, double x_from, double x_to)
{
    vlog_html(out,
              "<figure><figcaption>%s</figcaption>\n<div class=\"plot\">"
              "<svg role=\"group\" aria-label=\"%s\" height=\"%s\">\n",
              caption, caption, AS_ID(TOP + height + BOTTOM));
    return (VlogChart){out, x_from, MAX(x_to, nextafter(x_from, INFINITY)), 1, height};
}

static void
append_text(const VlogChart *chart, double x, double y, const char *style, VlogLink link)
{
    vlog_html(chart->out, "<text class=\"%s\" x=\"%s%s\" y=\"%s\">", style, ACROSS(x), "%",
              DOWN(y));
    vlog_html_link(chart->out, link);
    g_string_append(chart->out, "</text>\n");
}

void
vlog_chart_end_plot(const VlogChart *chart, const char *x_label)
{
    append_text(chart, 50, TOP + chart->height + BOTTOM - 5, "middle", (VlogLink){x_label, NULL});
    g_string_append(chart->out, "</svg></div>\n<div class=\"legend\">");
}

void
vlog_chart_add_to_legend(const VlogChart *chart, VlogLink link, const char *style)
{
    vlog_html(chart->out, "<span class=\"level %s\">", style);
    vlog_html_link(chart->out, link);
    g_string_append(chart->out, "</span> ");
}

void
vlog_chart_end(const VlogChart *chart)
{
    g_string_append(chart->out, "</div></figure>\n");
}

/* The smallest round step that is at least `least`, which is raised to 1. */
static double
round_step(double least, VlogType type)
{
    least = MAX(least, 1);
    if (type == VLOG_TYPE_BYTES)
        return exp2(ceil(log2(least)));

    double power = pow(10, floor(log10(least)));
    return least <= power       ? power
           : least <= 2 * power ? 2 * power
           : least <= 5 * power ? 5 * power
                                : 10 * power;
}

/* Ticks are round, so "2.00 ms" can be "2 ms". */
VlogFigure
vlog_chart_tick(double value, VlogType type)
{
    if (value == 0)
        return (VlogFigure){"0"};

    VlogFigure figure = vlog_figure(
        (VlogValue){.number = value < (double)G_MAXINT64 ? (gint64)value : VLOG_OVERFLOW}, type);
    char *point = strchr(figure.text, '.');
    if (point != NULL) {
        char *unit = point + 1 + strspn(point + 1, G_CSET_DIGITS);
        char *end = unit;
        while (end[-1] == '0')
            end--;
        memmove(end == point + 1 ? point : end, unit, strlen(unit) + 1);
    }
    return figure;
}

void
vlog_chart_y_label(const VlogChart *chart, double y, const char *label)
{
    append_text(chart, 0, page_y(chart, y) + 4, "end", (VlogLink){label, NULL});
}

void
vlog_chart_x_label(const VlogChart *chart, double x, const char *label, gboolean is_major)
{
    append_text(chart, page_x(chart, x), TOP + chart->height + 17,
                is_major ? "middle" : "middle minor", (VlogLink){label, NULL});
}

void
vlog_chart_y_axis(VlogChart *chart, double largest, VlogType type)
{
    const int pixels_per_tick = 28;
    double step = round_step(largest * pixels_per_tick / chart->height, type);
    int n_steps = MAX((int)ceil(largest / step), 1);

    chart->y_to = n_steps * step;
    for (int i = 0; i <= n_steps; i++) {
        double y = page_y(chart, i * step);
        vlog_html(chart->out, "<line class=\"grid\" x2=\"%s\" y1=\"%s\" y2=\"%s\"/>", "100%",
                  DOWN(y), DOWN(y));
        vlog_chart_y_label(chart, i * step, vlog_chart_tick(i * step, type).text);
    }
}

void
vlog_chart_box(const VlogChart *chart, VlogBox box, const char *style, const char *tooltip, ...)
{
    const double least_width = 0.1, least_height = 0.6;
    double left = page_x(chart, box.x_from), top = page_y(chart, box.y_to);
    va_list args;

    va_start(args, tooltip);
    g_autofree char *words = g_strdup_vprintf(tooltip, args);
    va_end(args);
    vlog_html(chart->out, "<rect class=\"%s\" x=\"%s%s\" y=\"%s\" width=\"%s%s\" height=\"%s\"",
              style, ACROSS(left), "%", DOWN(top),
              ACROSS(MAX(page_x(chart, box.x_to) - left, least_width)), "%",
              DOWN(MAX(page_y(chart, box.y_from) - top, least_height)));
    if (box.href != NULL)
        vlog_html(chart->out, " data-href=\"%s\"", box.href);
    vlog_html(chart->out, "><title>%s</title></rect>\n", words);
}
