/* Charts as inline SVG. A `style` is a CSS class that gives a colour. */
#pragma once

#include "render/html-private.h"

typedef struct {
    GString *out;
    double x_from; /* the values at the plot's edges */
    double x_to;
    double y_to;
    int height; /* of the plot */
} VlogChart;

/* A figure with a caption, which says what the y axis measures. It is as wide as the page, and its
 * text keeps its size. */
VlogChart vlog_chart_begin(GString *out, const char *caption, int height, double x_from,
                           double x_to);
/* Draws the x axis's label, and closes the plot; a legend may follow before the end. */
void vlog_chart_end_plot(const VlogChart *chart, const char *x_label);
void vlog_chart_add_to_legend(const VlogChart *chart, VlogLink link, const char *style);
void vlog_chart_end(const VlogChart *chart);

/* Scales the y axis to round figures up to at least `largest`, and draws its grid. */
void vlog_chart_y_axis(VlogChart *chart, double largest, VlogType type);
VlogFigure vlog_chart_tick(double value, VlogType type);
/* A narrow screen leaves out those that are not `is_major`. */
void vlog_chart_x_label(const VlogChart *chart, double x, const char *label, gboolean is_major);
void vlog_chart_y_label(const VlogChart *chart, double y, const char *label);

typedef struct {
    double x_from;
    double x_to;
    double y_from;
    double y_to;
    const char *href; /* optional; for the pointer only, so the page needs another way there */
} VlogBox;

void vlog_chart_box(const VlogChart *chart, VlogBox box, const char *style, const char *tooltip,
                    ...) G_GNUC_PRINTF(4, 5);
