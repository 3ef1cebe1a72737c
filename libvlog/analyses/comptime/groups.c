#include <vlog/vlog-groups.h>

#include "analyses/common/durations-private.h"
#include "core/analysis-private.h"
#include "core/name-table-private.h"
#include "core/signature-private.h"
#include "core/table-private.h"

typedef struct {
    const char *name;
    VlogTotals totals;
} Group;

struct VlogGroups {
    VlogAnalysis base;
    VlogGroupBy by;
    VlogNameTable groups;
    VlogTotals all;
    GString *name;
};

static const VlogAnalysisClass class;

VlogGroups *
vlog_groups_new(VlogGroupBy by)
{
    g_return_val_if_fail((guint)by <= VLOG_GROUP_BY_THREAD, NULL);

    VlogGroups *groups = g_new0(VlogGroups, 1);
    groups->base.class = &class;
    groups->by = by;
    groups->all = VLOG_NO_TOTALS;
    groups->name = g_string_new(NULL);
    vlog_name_table_init(&groups->groups, sizeof(Group));
    return groups;
}

void
vlog_groups_free(VlogGroups *groups)
{
    if (groups == NULL)
        return;
    vlog_name_table_clear(&groups->groups, NULL);
    g_string_free(groups->name, TRUE);
    vlog_analysis_clear(&groups->base);
    g_free(groups);
}

static const char *
group_name(VlogGroups *groups, const VlogEvent *event)
{
    const char *method = vlog_event_text(event, VLOG_FIELD_METHOD);
    gint64 thread = vlog_event_number(event, VLOG_FIELD_THREAD);

    switch (groups->by) {
    case VLOG_GROUP_BY_CLASS:
        return vlog_signature_get_class(method, groups->name);
    case VLOG_GROUP_BY_PACKAGE:
        return vlog_signature_get_package(method, groups->name);
    case VLOG_GROUP_BY_THREAD:
        g_string_printf(groups->name, "%" G_GINT64_FORMAT, thread);
        return vlog_known(thread) ? groups->name->str : "(unknown)";
    default:
        return method;
    }
}

static VlogTotals *
totals_of(VlogGroups *groups, const char *name)
{
    gboolean is_new;
    Group *group = vlog_name_table_ensure(&groups->groups, name, &is_new);

    if (is_new)
        group->totals = VLOG_NO_TOTALS;
    return &group->totals;
}

static void
add(gpointer self, const VlogEvent *event)
{
    VlogGroups *groups = self;

    if (vlog_event_is_attempt(event)) {
        vlog_totals_add(totals_of(groups, group_name(groups, event)), event);
        vlog_totals_add(&groups->all, event);
    }
}

static gpointer
new_like(gpointer self)
{
    return vlog_groups_new(((VlogGroups *)self)->by);
}

static void
merge(gpointer self, gpointer data)
{
    g_autoptr(VlogGroups) later = data;

    for (guint i = 0; i < later->groups.records->len; i++) {
        const Group *group = later->groups.records->pdata[i];

        vlog_totals_merge(totals_of(self, group->name), &group->totals);
    }
    vlog_totals_merge(&((VlogGroups *)self)->all, &later->all);
}

static VlogWants
want(G_GNUC_UNUSED gpointer self)
{
    return (VlogWants){VLOG_CONTENT_JIT, VLOG_ATTEMPT_KINDS, 0, NULL};
}

static const VlogAnalysisClass class = {
    .want = want,
    .free = (GDestroyNotify)vlog_groups_free,
    .add = add,
    .new_like = new_like,
    .merge = merge,
};

void
vlog_groups_add(VlogGroups *groups, const VlogEvent *event)
{
    g_return_if_fail(groups != NULL && event != NULL);
    vlog_analysis_add(&groups->base, &event, 1);
}

static gint64
sort_key(const VlogTotals *totals, VlogSort sort)
{
    switch (sort) {
    case VLOG_SORT_TIME:
        return vlog_totals_time_us(totals);
    case VLOG_SORT_COUNT:
        return totals->successes.count + totals->failures.count;
    case VLOG_SORT_MAX:
        return vlog_max(totals->successes.max_us, totals->failures.max_us);
    case VLOG_SORT_SIZE:
        return totals->code_bytes;
    case VLOG_SORT_FAILURES:
        return totals->failures.count;
    default:
        return 0;
    }
}

static int
compare_groups(gconstpointer a, gconstpointer b, gpointer data)
{
    const VlogTotals *first = &VLOG_RECORD(Group, a)->totals;
    const VlogTotals *second = &VLOG_RECORD(Group, b)->totals;
    VlogSort sort = *(VlogSort *)data;
    int order = VLOG_COMPARE(sort_key(second, sort), sort_key(first, sort));

    /* So that a log without times still lists its busiest groups first. */
    if (order == 0 && sort != VLOG_SORT_NAME)
        order = VLOG_COMPARE(sort_key(second, VLOG_SORT_COUNT), sort_key(first, VLOG_SORT_COUNT));
    return order != 0 ? order : vlog_name_table_compare_names(a, b, NULL);
}

VlogTable *
vlog_groups_list(VlogGroups *groups, VlogSort sort, guint top)
{
    static const char *const titles[] = {"Method", "Class", "Package", "Thread"};
    g_return_val_if_fail(groups != NULL, NULL);
    vlog_analysis_finish(&groups->base);

    const VlogColumn columns[] = {
        {"compiled", "Compiles", VLOG_TYPE_COUNT},
        {"total_us", "Time", VLOG_TYPE_MICROS},
        {"failed", "Failures", VLOG_TYPE_COUNT},
        {"failed_us", "Failed time", VLOG_TYPE_MICROS},
        {"share_percent", "Share", VLOG_TYPE_PERCENT},
        {"max_us", "Max", VLOG_TYPE_MICROS},
        {"code_bytes", "Code", VLOG_TYPE_BYTES},
        {"name", titles[groups->by], VLOG_TYPE_TEXT},
    };
    VlogTable *table = VLOG_TABLE_NEW(columns);
    g_autoptr(GPtrArray) sorted = vlog_name_table_sort(&groups->groups, compare_groups, &sort);
    gint64 all_us = vlog_durations_total(groups->all.successes) == VLOG_UNKNOWN
                        ? VLOG_UNKNOWN
                        : vlog_totals_time_us(&groups->all);

    for (guint i = 0; i < vlog_top(sorted->len, top); i++) {
        const Group *group = sorted->pdata[i];
        const VlogTotals *totals = &group->totals;
        VLOG_ADD_ROW(
            table, NUMBER(totals->successes.count), NUMBER(vlog_durations_total(totals->successes)),
            NUMBER(vlog_if_shown(groups->base.shows, VLOG_SHOWS_FAILURES, totals->failures.count)),
            NUMBER(vlog_if_shown(groups->base.shows, VLOG_SHOWS_FAILURES,
                                 vlog_durations_total(totals->failures))),
            REAL(vlog_percent(vlog_totals_time_us(totals), all_us)),
            NUMBER(sort_key(totals, VLOG_SORT_MAX)), NUMBER(vlog_totals_code_bytes(totals)),
            TEXT(group->name));
    }
    return table;
}
