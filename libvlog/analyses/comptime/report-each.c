/* Many logs side by side, a row for each. */
#include "analyses/comptime/report-private.h"

static const VlogStat shown[] = {
    VLOG_STAT_COMPILED, VLOG_STAT_TOTAL_US,  VLOG_STAT_P99_US,     VLOG_STAT_MAX_US,
    VLOG_STAT_FAILED,   VLOG_STAT_MAX_QUEUE, VLOG_STAT_CODE_BYTES, VLOG_STAT_STARTUP_END_US,
};

static const VlogStat sorted_by[] = {
    [VLOG_SORT_TIME] = VLOG_STAT_TOTAL_US,   [VLOG_SORT_COUNT] = VLOG_STAT_COMPILED,
    [VLOG_SORT_MAX] = VLOG_STAT_MAX_US,      [VLOG_SORT_SIZE] = VLOG_STAT_CODE_BYTES,
    [VLOG_SORT_FAILURES] = VLOG_STAT_FAILED,
};

static int
compare_logs(gconstpointer a, gconstpointer b, gpointer data)
{
    VlogCompStats *first = *(VlogCompStats *const *)a, *second = *(VlogCompStats *const *)b;
    VlogSort sort = *(const VlogSort *)data;

    if (sort == VLOG_SORT_NAME)
        return g_strcmp0(vlog_comp_stats_get_title(first), vlog_comp_stats_get_title(second));
    return VLOG_COMPARE(vlog_comp_stats_value(second, sorted_by[sort]),
                        vlog_comp_stats_value(first, sorted_by[sort]));
}

VlogTable *
vlog_comp_stats_tabulate_logs(VlogCompStats *const *logs, guint n_logs, VlogSort sort, guint top)
{
    gboolean are_given = vlog_comp_stats_finish_all(logs, n_logs);

    g_return_val_if_fail(are_given && (guint)sort <= VLOG_SORT_NAME, NULL);

    g_autoptr(GPtrArray) each = vlog_comp_stats_list_logs(logs, n_logs);
    VlogColumn columns[G_N_ELEMENTS(shown) + 1];
    VlogValue cells[G_N_ELEMENTS(columns)];

    for (gsize i = 0; i < G_N_ELEMENTS(shown); i++)
        columns[i] = *vlog_stat_get_column(shown[i]);
    columns[G_N_ELEMENTS(shown)] = (VlogColumn){"name", "Log", VLOG_TYPE_TEXT};

    VlogTable *table = VLOG_TABLE_NEW(columns);

    g_ptr_array_sort_with_data(each, compare_logs, &sort);
    for (guint row = 0; row < vlog_top(each->len, top); row++) {
        for (gsize i = 0; i < G_N_ELEMENTS(shown); i++)
            cells[i].number = vlog_comp_stats_value(each->pdata[row], shown[i]);
        cells[G_N_ELEMENTS(shown)].text = vlog_comp_stats_get_title(each->pdata[row]);
        vlog_table_add_row(table, cells, G_N_ELEMENTS(cells));
    }
    return table;
}
