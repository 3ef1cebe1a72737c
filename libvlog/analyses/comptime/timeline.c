/* The log's length is not known in advance, so buckets start narrow and merge as it grows. */
#include "analyses/comptime/report-private.h"

#include "analyses/common/durations-private.h"
#include "core/analysis-private.h"
#include "core/name-table-private.h"
#include "core/table-private.h"
#include "vms/vm-private.h"

#define MAX_BUCKETS 10000
#define AUTOMATIC_ROWS 60

/* The JVM's clock moves in steps of about this much. */
#define FINEST_WIDTH_US (10 * VLOG_US_PER_MS)

/* Merging by ten keeps every round width within reach, and this many leaves enough detail. */
#define MAX_AUTOMATIC_BUCKETS 2000

/* The last stands for all further ones. */
#define MAX_LEVELS 20

typedef struct {
    const char *name;
    guint index;
} Level;

typedef struct {
    VlogTotals totals;
    gint64 max_queue;
    gint64 max_jvm_cpu;
    gint64 min_free_memory;
    gint64 level_counts[MAX_LEVELS];
    gint64 level_us[MAX_LEVELS];
} Bucket;

/* Consecutive buckets; the first begins at `first` times the width. */
typedef struct {
    gint64 width_us;
    gint64 first;
    GArray *buckets;
} Series;

struct VlogTimeline {
    VlogAnalysis base;
    gint64 asked_width_us;
    gboolean automatic;
    Series series;
    Bucket unplaced;
    VlogNameTable levels;
};

static const VlogAnalysisClass class;

static Bucket
empty_bucket(void)
{
    Bucket bucket = {VLOG_NO_TOTALS, VLOG_UNKNOWN, VLOG_UNKNOWN, VLOG_UNKNOWN, {0}, {0}};

    for (int i = 0; i < MAX_LEVELS; i++)
        bucket.level_us[i] = VLOG_UNKNOWN;
    return bucket;
}

VlogTimeline *
vlog_timeline_new(gint64 width_us)
{
    g_return_val_if_fail(width_us >= 0, NULL);

    VlogTimeline *timeline = g_new0(VlogTimeline, 1);
    timeline->base.class = &class;
    timeline->asked_width_us = width_us;
    timeline->automatic = width_us == 0;
    timeline->series.width_us = width_us != 0 ? width_us : FINEST_WIDTH_US;
    timeline->series.buckets = g_array_new(FALSE, FALSE, sizeof(Bucket));
    timeline->unplaced = empty_bucket();
    vlog_name_table_init(&timeline->levels, sizeof(Level));
    return timeline;
}

void
vlog_timeline_free(VlogTimeline *timeline)
{
    if (timeline == NULL)
        return;
    g_array_unref(timeline->series.buckets);
    vlog_name_table_clear(&timeline->levels, NULL);
    vlog_analysis_clear(&timeline->base);
    g_free(timeline);
}

static void
add_empty_buckets(GArray *buckets, guint position, guint count)
{
    g_autofree Bucket *empty = g_new(Bucket, count);

    for (guint i = 0; i < count; i++)
        empty[i] = empty_bucket();
    g_array_insert_vals(buckets, position, empty, count);
}

static Bucket *
ensure_bucket(Series *series, gint64 index)
{
    GArray *buckets = series->buckets;

    if (buckets->len == 0)
        series->first = index;
    if (index < series->first) {
        add_empty_buckets(buckets, 0, series->first - index);
        series->first = index;
    } else if (index >= series->first + buckets->len) {
        add_empty_buckets(buckets, buckets->len, index - series->first - buckets->len + 1);
    }
    return &g_array_index(buckets, Bucket, index - series->first);
}

/* `levels` gives the index in `into` of each level of `from`; NULL if they are the same. */
static void
add_bucket(Bucket *into, const Bucket *from, const guint *levels)
{
    vlog_totals_merge(&into->totals, &from->totals);
    into->max_queue = vlog_max(into->max_queue, from->max_queue);
    into->max_jvm_cpu = vlog_max(into->max_jvm_cpu, from->max_jvm_cpu);
    into->min_free_memory = vlog_min(into->min_free_memory, from->min_free_memory);
    for (guint i = 0; i < MAX_LEVELS; i++) {
        guint level = levels != NULL ? levels[i] : i;

        into->level_counts[level] += from->level_counts[i];
        into->level_us[level] = vlog_sum(into->level_us[level], from->level_us[i]);
    }
}

static Series
merge_buckets(const Series *fine, gint64 factor)
{
    Series coarse = {fine->width_us * factor, 0, g_array_new(FALSE, FALSE, sizeof(Bucket))};

    for (guint i = 0; i < fine->buckets->len; i++)
        add_bucket(ensure_bucket(&coarse, (fine->first + i) / factor),
                   &g_array_index(fine->buckets, Bucket, i), NULL);
    return coarse;
}

static void
widen(VlogTimeline *timeline)
{
    Series coarse = merge_buckets(&timeline->series, timeline->automatic ? 10 : 2);

    g_array_unref(timeline->series.buckets);
    timeline->series = coarse;
}

static Bucket *
bucket_at(VlogTimeline *timeline, gint64 time_us)
{
    Series *series = &timeline->series;
    gint64 limit = timeline->automatic ? MAX_AUTOMATIC_BUCKETS : MAX_BUCKETS;

    for (;;) {
        gint64 index = time_us / series->width_us;
        gint64 last = series->first + series->buckets->len - 1;
        if (series->buckets->len == 0 || MAX(index, last) - MIN(index, series->first) < limit)
            return ensure_bucket(series, index);

        widen(timeline);
    }
}

static guint
level_index(VlogNameTable *levels, const char *name)
{
    Level *level = vlog_name_table_find(levels, name);

    if (level == NULL) {
        guint index = MIN(levels->records->len, MAX_LEVELS - 1);
        level = vlog_name_table_ensure(levels, index < MAX_LEVELS - 1 ? name : "(other)", NULL);
        level->index = index;
    }
    return level->index;
}

static void
add(gpointer self, const VlogEvent *event)
{
    VlogTimeline *timeline = self;

    gint64 time_us = vlog_event_number(event, VLOG_FIELD_TIME_US);
    if (!vlog_event_is_attempt(event) && !vlog_event_has(event, VLOG_FIELD_CLOCK_MS))
        return;

    Bucket *bucket = vlog_known(time_us) ? bucket_at(timeline, time_us) : &timeline->unplaced;
    bucket->max_jvm_cpu =
        vlog_max(bucket->max_jvm_cpu, vlog_event_number(event, VLOG_FIELD_JVM_CPU_PERCENT));
    bucket->min_free_memory =
        vlog_min(bucket->min_free_memory, vlog_event_number(event, VLOG_FIELD_FREE_MEMORY_BYTES));
    if (!vlog_event_is_attempt(event))
        return;

    vlog_totals_add(&bucket->totals, event);
    bucket->max_queue =
        vlog_max(bucket->max_queue, vlog_event_number(event, VLOG_FIELD_QUEUE_SIZE));
    if (event->kind == VLOG_EVENT_COMPILE_END) {
        guint level = level_index(&timeline->levels, vlog_level_row(event));
        bucket->level_counts[level]++;
        bucket->level_us[level] =
            vlog_sum(bucket->level_us[level], vlog_event_number(event, VLOG_FIELD_DURATION_US));
    }
}

static gpointer
new_like(gpointer self)
{
    return vlog_timeline_new(((VlogTimeline *)self)->asked_width_us);
}

static void
merge(gpointer self, gpointer data)
{
    VlogTimeline *timeline = self;
    g_autoptr(VlogTimeline) later = data;
    const Series *series = &later->series;
    guint levels[MAX_LEVELS] = {0};

    for (guint i = 0; i < later->levels.records->len; i++) {
        const Level *level = later->levels.records->pdata[i];

        levels[level->index] = level_index(&timeline->levels, level->name);
    }
    while (timeline->series.width_us < series->width_us)
        widen(timeline);
    for (guint i = 0; i < series->buckets->len; i++)
        add_bucket(bucket_at(timeline, (series->first + i) * series->width_us),
                   &g_array_index(series->buckets, Bucket, i), levels);
    add_bucket(&timeline->unplaced, &later->unplaced, levels);
}

static VlogWants
want(G_GNUC_UNUSED gpointer self)
{
    return (VlogWants){VLOG_CONTENT_JIT, VLOG_METHOD_KINDS | VLOG_BIT(VLOG_EVENT_STATE_CHANGE), 0,
                       NULL};
}

static const VlogAnalysisClass class = {
    .want = want,
    .free = (GDestroyNotify)vlog_timeline_free,
    .add = add,
    .new_like = new_like,
    .merge = merge,
};

void
vlog_timeline_add(VlogTimeline *timeline, const VlogEvent *event)
{
    g_return_if_fail(timeline != NULL && event != NULL);
    vlog_analysis_add(&timeline->base, &event, 1);
}

static const VlogColumn fixed_columns[] = {
    {"start_us", "From", VLOG_TYPE_CLOCK},
    {"end_us", "To", VLOG_TYPE_CLOCK},
    {"compiled", "Compiles", VLOG_TYPE_COUNT},
    {"total_us", "Compile time", VLOG_TYPE_MICROS},
    {"failed", "Failures", VLOG_TYPE_COUNT},
    {"failed_us", "Failed time", VLOG_TYPE_MICROS},
    {"code_bytes", "Code", VLOG_TYPE_BYTES},
    {"max_queue", "Queue", VLOG_TYPE_COUNT},
    {"max_jvm_cpu_percent", "JVM CPU", VLOG_TYPE_CPU},
    {"min_free_memory_bytes", "Free memory", VLOG_TYPE_BYTES},
};

#define MAX_COLUMNS (G_N_ELEMENTS(fixed_columns) + (gsize)2 * MAX_LEVELS)

static VlogTable *
new_table(const GPtrArray *levels)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
    VlogColumn columns[MAX_COLUMNS];
    guint n = G_N_ELEMENTS(fixed_columns);

    memcpy(columns, fixed_columns, sizeof fixed_columns);
    for (guint i = 0; i < levels->len; i++) {
        const char *name = ((Level *)levels->pdata[i])->name;
        char *count_key = g_strconcat(VLOG_LEVEL_COUNT_PREFIX, name, NULL);
        char *time_key = g_strconcat(VLOG_LEVEL_TIME_PREFIX, name, NULL);

        g_ptr_array_add(keys, count_key);
        g_ptr_array_add(keys, time_key);
        columns[n++] = (VlogColumn){count_key, name, VLOG_TYPE_COUNT};
        columns[n++] = (VlogColumn){time_key, name, VLOG_TYPE_MICROS};
    }
    return vlog_table_new(columns, n);
}

static void
add_row(VlogTable *table, const GPtrArray *levels, const Bucket *bucket, VlogShows shows,
        gint64 start, gint64 end)
{
    const VlogTotals *totals = &bucket->totals;
    VlogValue cells[MAX_COLUMNS] = {
        NUMBER(start),
        NUMBER(end),
        NUMBER(totals->successes.count),
        NUMBER(vlog_durations_total(totals->successes)),
        NUMBER(vlog_if_shown(shows, VLOG_SHOWS_FAILURES, totals->failures.count)),
        NUMBER(vlog_if_shown(shows, VLOG_SHOWS_FAILURES, vlog_durations_total(totals->failures))),
        NUMBER(vlog_totals_code_bytes(totals)),
        NUMBER(bucket->max_queue),
        NUMBER(bucket->max_jvm_cpu),
        NUMBER(bucket->min_free_memory),
    };
    guint n = G_N_ELEMENTS(fixed_columns);

    for (guint i = 0; i < levels->len; i++) {
        guint level = ((Level *)levels->pdata[i])->index;
        cells[n++].number = bucket->level_counts[level];
        cells[n++].number = bucket->level_counts[level] == 0 ? 0 : bucket->level_us[level];
    }
    vlog_table_add_row(table, cells, n);
}

/* The first of 1, 2, 5, 10, 20... that leaves few enough rows. */
static gint64
round_factor(const Series *series)
{
    gint64 last = series->first + series->buckets->len - 1;
    gint64 factor = 1;

    for (int step = 0; last / factor - series->first / factor >= AUTOMATIC_ROWS; step++)
        factor = step % 3 == 1 ? factor / 2 * 5 : factor * 2;
    return factor;
}

VlogTable *
vlog_timeline_list(VlogTimeline *timeline)
{
    g_return_val_if_fail(timeline != NULL, NULL);
    vlog_analysis_finish(&timeline->base);

    g_autoptr(GPtrArray) levels =
        vlog_name_table_sort(&timeline->levels, vlog_level_compare_records, NULL);
    VlogTable *table = new_table(levels);
    Series series =
        merge_buckets(&timeline->series, timeline->automatic ? round_factor(&timeline->series) : 1);

    for (guint i = 0; i < series.buckets->len; i++) {
        gint64 start = (series.first + i) * series.width_us;
        add_row(table, levels, &g_array_index(series.buckets, Bucket, i), timeline->base.shows,
                start, vlog_sum(start, series.width_us));
    }
    if (timeline->unplaced.totals.successes.count + timeline->unplaced.totals.failures.count > 0)
        add_row(table, levels, &timeline->unplaced, timeline->base.shows, VLOG_UNKNOWN,
                VLOG_UNKNOWN);
    g_array_unref(series.buckets);
    return table;
}
