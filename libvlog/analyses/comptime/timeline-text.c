/* A timeline as sparklines. */
#include "analyses/comptime/report-private.h"

#define BUCKETS_PER_LINE 60
#define LABEL_FORMAT "%-20s"

static gint64
largest_in(const VlogTable *timeline, guint column, guint n_rows)
{
    gint64 largest = VLOG_UNKNOWN;

    for (guint row = 0; row < n_rows; row++)
        largest = vlog_max(largest, vlog_table_cell(timeline, row, column).number);
    return largest;
}

/* The buckets from `first` on, to the scale of all `n_placed`. */
static void
write_series(VlogText *text, const VlogTable *timeline, int column, guint first, guint n_placed)
{
    const VlogColumn *series = &timeline->columns[column];
    gint64 largest = largest_in(timeline, column, n_placed);

    if (largest <= 0)
        return;
    g_autofree char *label = g_strconcat(strchr(series->key, ':') ? "  " : "", series->title, NULL);
    g_string_append_printf(text->out, LABEL_FORMAT, label);
    vlog_text_sparkline(text, timeline, column, first, MIN(n_placed - first, BUCKETS_PER_LINE),
                        largest);
    vlog_text_line(text, "  max %s", AS_NUMBER(largest, series->type));
}

static void
write_band(VlogText *text, const VlogTable *timeline, guint first, guint n_placed)
{
    static const struct {
        const char *key;
        const char *level_prefix;
    } series[] = {
        {"compiled", VLOG_LEVEL_COUNT_PREFIX},
        {"total_us", VLOG_LEVEL_TIME_PREFIX},
        {"failed", NULL},
        {"code_bytes", NULL},
        {"max_queue", NULL},
        {"max_jvm_cpu_percent", NULL},
        {"min_free_memory_bytes", NULL},
    };
    guint last = MIN(first + BUCKETS_PER_LINE, n_placed) - 1;
    gint64 start = vlog_table_number(timeline, first, "start_us");

    vlog_text_heading(text, "%s to %s, %s a bucket", AS_CLOCK(start),
                      AS_CLOCK(vlog_table_number(timeline, last, "end_us")),
                      AS_MICROS(vlog_table_number(timeline, first, "end_us") - start));
    for (gsize i = 0; i < G_N_ELEMENTS(series); i++) {
        write_series(text, timeline, vlog_table_find(timeline, series[i].key), first, n_placed);
        for (guint column = 0; series[i].level_prefix != NULL && column < timeline->n_columns;
             column++) {
            if (g_str_has_prefix(timeline->columns[column].key, series[i].level_prefix))
                write_series(text, timeline, (int)column, first, n_placed);
        }
    }
}

void
vlog_timeline_text(VlogText *text, const VlogTable *timeline, const VlogVm *vm)
{
    guint n_placed = timeline->n_rows;

    if (n_placed > 0 && !vlog_known(vlog_table_number(timeline, n_placed - 1, "start_us")))
        n_placed--;
    for (guint first = 0; first < n_placed; first += BUCKETS_PER_LINE)
        write_band(text, timeline, first, n_placed);

    if (n_placed < timeline->n_rows)
        vlog_text_line(text, "%s came before any clock reading.",
                       COUNTED(vlog_sum(vlog_table_number(timeline, n_placed, "compiled"),
                                        vlog_table_number(timeline, n_placed, "failed")),
                               "attempt"));
    if (n_placed == 0)
        vlog_text_line(text, "No clock to draw by; %s logs one.", vm->times_option);
}
