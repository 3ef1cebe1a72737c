#include "analyses/comptime/slowest-private.h"

#include "core/name-table-private.h"
#include "vms/vm-private.h"

/* A followed log may never end, so only this many of its slow attempts are kept. */
#define MAX_FOLLOWED 1000

static gint64
duration_of(const VlogEvent *attempt)
{
    return vlog_event_number(attempt, VLOG_FIELD_DURATION_US);
}

void
vlog_slowest_init(VlogSlowest *slowest, guint top, gint64 slow_us)
{
    *slowest = (VlogSlowest){
        .top = top,
        .slow_us = slow_us,
        .floor_us = VLOG_UNKNOWN,
        .events = g_ptr_array_new_with_free_func((GDestroyNotify)vlog_event_free),
    };
}

void
vlog_slowest_clear(VlogSlowest *slowest)
{
    g_ptr_array_unref(slowest->events);
}

static int
slowest_first(gconstpointer a, gconstpointer b)
{
    return VLOG_COMPARE(duration_of(VLOG_RECORD(VlogEvent, b)),
                        duration_of(VLOG_RECORD(VlogEvent, a)));
}

void
vlog_slowest_trim(VlogSlowest *slowest)
{
    GPtrArray *events = slowest->events;
    guint kept = vlog_top(events->len, slowest->top);

    g_ptr_array_sort(events, slowest_first);
    if (kept > 0 && kept == slowest->top)
        slowest->floor_us = MIN(duration_of(events->pdata[kept - 1]), slowest->slow_us);
    while (kept < events->len && duration_of(events->pdata[kept]) > slowest->slow_us)
        kept++;
    if (kept > MAX_FOLLOWED && VLOG_RECORD(VlogEvent, events->pdata)->source->is_followed)
        kept = MAX_FOLLOWED;
    g_ptr_array_set_size(events, (int)kept);
    slowest->trim_at = 2 * kept;
}

void
vlog_slowest_keep(VlogSlowest *slowest, const VlogEvent *attempt)
{
    g_ptr_array_add(slowest->events, vlog_event_copy(attempt));
    if (slowest->events->len > slowest->trim_at)
        vlog_slowest_trim(slowest);
}

VlogTable *
vlog_slowest_list(VlogSlowest *slowest)
{
    static const VlogColumn columns[] = {
        {"duration_us", "Time", VLOG_TYPE_MICROS},
        {"slow", NULL, VLOG_TYPE_BOOLEAN},
        {"level", "Level", VLOG_TYPE_LEVEL},
        {"succeeded", NULL, VLOG_TYPE_BOOLEAN},
        {"failure", "Failure", VLOG_TYPE_TEXT},
        {"sync", NULL, VLOG_TYPE_BOOLEAN},
        {"bytecode_bytes", NULL, VLOG_TYPE_BYTES},
        {"scratch_bytes", NULL, VLOG_TYPE_BYTES},
        {"time_us", NULL, VLOG_TYPE_CLOCK},
        {"path", "Log", VLOG_TYPE_TEXT},
        {"line", "Log line", VLOG_TYPE_ID},
        {"method", "Method", VLOG_TYPE_BRIEF_METHOD},
        {"start_time_us", "Started", VLOG_TYPE_CLOCK},
        {"end_time_us", NULL, VLOG_TYPE_CLOCK},
        {"scratch_used_bytes", "Scratch used", VLOG_TYPE_BYTES},
        {"scratch_reserved_bytes", NULL, VLOG_TYPE_BYTES},
    };
    VlogTable *table = VLOG_TABLE_NEW(columns);

    vlog_table_show_before(table, "start_time_us", "failure");
    vlog_table_show_before(table, "scratch_used_bytes", "failure");

    vlog_slowest_trim(slowest);
    for (guint i = 0; i < slowest->events->len; i++) {
        const VlogEvent *event = slowest->events->pdata[i];
        VLOG_ADD_ROW(table, NUMBER(duration_of(event)),
                     NUMBER(duration_of(event) > slowest->slow_us), TEXT(vlog_level_row(event)),
                     NUMBER(event->kind == VLOG_EVENT_COMPILE_END), TEXT(vlog_event_failure(event)),
                     NUMBER(vlog_event_is(event, VLOG_FLAG_SYNC)),
                     NUMBER(vlog_event_number(event, VLOG_FIELD_BYTECODE_BYTES)),
                     NUMBER(vlog_event_number(event, VLOG_FIELD_SCRATCH_USED_BYTES)),
                     NUMBER(vlog_event_number(event, VLOG_FIELD_TIME_US)),
                     TEXT(event->source->path), NUMBER(vlog_event_number(event, VLOG_FIELD_LINE)),
                     TEXT(vlog_event_text(event, VLOG_FIELD_METHOD)),
                     NUMBER(vlog_event_number(event, VLOG_FIELD_START_TIME_US)),
                     NUMBER(vlog_event_number(event, VLOG_FIELD_TIME_US)),
                     NUMBER(vlog_event_number(event, VLOG_FIELD_SCRATCH_USED_BYTES)),
                     NUMBER(vlog_event_number(event, VLOG_FIELD_SCRATCH_RESERVED_BYTES)));
    }
    return table;
}
