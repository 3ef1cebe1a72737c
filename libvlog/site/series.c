#include "site/series-private.h"

/* Threads and levels take turns, so a mark's match is seldom the very last one. */
#define MARKS_SEARCHED 8
#define MAX_CELL_BITS 62

void
vlog_series_init(VlogSeries *series, gint64 (*combine)(gint64 a, gint64 b), guint most)
{
    *series = (VlogSeries){combine, g_array_new(FALSE, FALSE, sizeof(VlogMark)), 0, most, 0, 0};
}

void
vlog_series_clear(VlogSeries *series)
{
    g_clear_pointer(&series->marks, g_array_unref);
}

static int
compare_cells(gconstpointer first, gconstpointer second, gpointer series)
{
    const VlogMark *a = first, *b = second;
    guint bits = ((const VlogSeries *)series)->cell_bits;
    int order = VLOG_COMPARE(a->from_us >> bits, b->from_us >> bits);

    return order != 0 ? order : VLOG_COMPARE(a->kind, b->kind);
}

/* Merges the mark into one of the last `n_searched`, if that has its cell and kind, and room. Two
 * neighbours that lack the room hold a whole share, so they make at most half of the marks. */
static gboolean
merge_mark(VlogSeries *series, VlogMark *end, guint n_searched, const VlogMark *mark)
{
    gint64 share = MIN(2 + 4 * series->n_added / series->most, G_MAXINT32);

    for (guint back = 1; back <= n_searched; back++) {
        VlogMark *other = end - back;

        if (compare_cells(other, mark, series) == 0 && other->count + mark->count <= share) {
            other->from_us = MIN(other->from_us, mark->from_us);
            other->to_us = MAX(other->to_us, mark->to_us);
            other->amount = series->combine(other->amount, mark->amount);
            other->count += mark->count;
            return TRUE;
        }
    }
    return FALSE;
}

void
vlog_series_pack(VlogSeries *series, guint most)
{
    series->most = most;
    for (;; series->cell_bits++) {
        VlogMark *marks = (VlogMark *)series->marks->data;
        guint n_kept = 0;

        g_array_sort_with_data(series->marks, compare_cells, series);
        for (guint i = 0; i < series->marks->len; i++) {
            if (n_kept == 0 || !merge_mark(series, marks + n_kept, 1, &marks[i]))
                marks[n_kept++] = marks[i];
        }
        g_array_set_size(series->marks, series->n_packed = n_kept);
        if (n_kept <= most || series->cell_bits == MAX_CELL_BITS)
            break;
    }

    /* An array never gives memory back. */
    g_autoptr(GArray) roomy = series->marks;
    series->marks = g_array_sized_new(FALSE, FALSE, sizeof(VlogMark), roomy->len);
    g_array_append_vals(series->marks, roomy->data, roomy->len);
}

void
vlog_series_add(VlogSeries *series, VlogMark mark)
{
    GArray *marks = series->marks;

    if (!vlog_known(mark.from_us) || mark.from_us < 0)
        return;
    mark.to_us = MAX(mark.from_us, vlog_known_or(mark.to_us, 0));
    mark.count = 1;
    series->n_added++;
    if (marks->len > 0 && merge_mark(series, &g_array_index(marks, VlogMark, marks->len),
                                     MIN(marks->len, MARKS_SEARCHED), &mark))
        return;
    g_array_append_val(marks, mark);
    if (marks->len >= series->n_packed + series->most)
        vlog_series_pack(series, series->most);
}
