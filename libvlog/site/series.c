#include "site/thread-lanes-private.h"

void
vlog_series_add(VlogSeries *series, gint64 time_us, gint64 value)
{
    if (!vlog_known(time_us) || time_us < 0 || !vlog_known(value))
        return;
    if (series->cells == NULL) {
        series->origin_us = time_us;
        series->cell_us = VLOG_US_PER_MS;
        series->cells = g_malloc(VLOG_SERIES_CELLS * sizeof(gint64));
        for (gsize i = 0; i < VLOG_SERIES_CELLS; i++)
            series->cells[i] = VLOG_UNKNOWN;
    }

    gint64 *cells = series->cells, since_us = MAX(time_us - series->origin_us, 0);
    for (; since_us / series->cell_us >= VLOG_SERIES_CELLS; series->cell_us *= 2) {
        for (gsize i = 0; i < VLOG_SERIES_CELLS; i++)
            cells[i] = i < VLOG_SERIES_CELLS / 2 ? series->combine(cells[2 * i], cells[2 * i + 1])
                                                 : VLOG_UNKNOWN;
    }
    cells[since_us / series->cell_us] = series->combine(cells[since_us / series->cell_us], value);
}

void
vlog_series_clear(VlogSeries *series)
{
    g_clear_pointer(&series->cells, g_free);
}
