#include "site/thread-lanes-private.h"

#include <math.h>

#include "vms/vm-private.h"

#define MAX_LEVELS 32 /* the last takes all further ones */

void
vlog_lanes_init(VlogLanes *lanes)
{
    *lanes = (VlogLanes){.cell_us = VLOG_US_PER_MS};
    vlog_name_table_init(&lanes->levels, sizeof(VlogLevelLane));
}

void
vlog_lanes_clear(VlogLanes *lanes)
{
    g_free(lanes->lanes);
    vlog_name_table_clear(&lanes->levels, NULL);
}

static VlogLane *
find_lane(VlogLanes *lanes, gint64 thread)
{
    guint place = 0;

    while (place < lanes->n_lanes && lanes->lanes[place].thread < thread)
        place++;
    if (place < lanes->n_lanes && lanes->lanes[place].thread == thread)
        return &lanes->lanes[place];
    if (lanes->n_lanes == VLOG_MAX_LANES) {
        lanes->has_more_threads = TRUE;
        return &lanes->lanes[VLOG_MAX_LANES - 1];
    }
    lanes->lanes = g_renew(VlogLane, lanes->lanes, lanes->n_lanes + 1);
    memmove(&lanes->lanes[place + 1], &lanes->lanes[place],
            (lanes->n_lanes++ - place) * sizeof(VlogLane));
    lanes->lanes[place] = (VlogLane){.thread = thread};
    return &lanes->lanes[place];
}

static void
double_cells(VlogLanes *lanes)
{
    for (VlogLane *lane = lanes->lanes; lane < lanes->lanes + lanes->n_lanes; lane++) {
        for (gsize i = 0; i < VLOG_LANE_CELLS / 2; i++) {
            VlogLaneCell first = lane->cells[2 * i], second = lane->cells[2 * i + 1];
            lane->cells[i] = first.longest_us >= second.longest_us ? first : second;
            lane->cells[i].busy_us = first.busy_us + second.busy_us;
        }
        memset(lane->cells + VLOG_LANE_CELLS / 2, 0, sizeof lane->cells / 2);
    }
    for (guint level = 0; level < lanes->levels.records->len; level++) {
        double *busy_us = ((VlogLevelLane *)lanes->levels.records->pdata[level])->busy_us;
        for (gsize i = 0; i < VLOG_LANE_CELLS; i++)
            busy_us[i] = i < VLOG_LANE_CELLS / 2 ? busy_us[2 * i] + busy_us[2 * i + 1] : 0;
    }
    lanes->cell_us *= 2;
}

static void
shift(gpointer cells, gsize cell_size, gsize by)
{
    memmove((char *)cells + by * cell_size, cells, (VLOG_LANE_CELLS - by) * cell_size);
    memset(cells, 0, by * cell_size);
}

/* A long compile ends after others that began later, so the cells may have to grow to the left. */
static void
make_room(VlogLanes *lanes, double from_us, double to_us)
{
    lanes->end_us = MAX(lanes->end_us, to_us);
    while (lanes->end_us - MIN(from_us, lanes->origin_us) >= lanes->cell_us * (VLOG_LANE_CELLS - 1))
        double_cells(lanes);
    if (from_us >= lanes->origin_us)
        return;

    gsize by = (gsize)ceil((lanes->origin_us - from_us) / lanes->cell_us);
    for (guint i = 0; i < lanes->n_lanes; i++)
        shift(lanes->lanes[i].cells, sizeof(VlogLaneCell), by);
    for (guint i = 0; i < lanes->levels.records->len; i++)
        shift(((VlogLevelLane *)lanes->levels.records->pdata[i])->busy_us, sizeof(double), by);
    lanes->origin_us -= (double)by * lanes->cell_us;
}

static VlogLevelLane *
find_level(VlogLanes *lanes, const VlogEvent *attempt)
{
    const char *name =
        attempt->kind == VLOG_EVENT_COMPILE_END ? vlog_level_row(attempt) : VLOG_FAILED_LANE;
    VlogLevelLane *level = name != NULL ? vlog_name_table_find(&lanes->levels, name) : NULL;

    if (level != NULL)
        return level;
    return vlog_name_table_ensure(
        &lanes->levels, name != NULL && lanes->levels.records->len < MAX_LEVELS ? name : "other",
        NULL);
}

void
vlog_lanes_add(VlogLanes *lanes, const VlogEvent *event)
{
    if (!vlog_event_is_attempt(event) || !vlog_event_has(event, VLOG_FIELD_DURATION_US) ||
        !vlog_known(vlog_event_start_us(event)))
        return;
    if (lanes->n_lanes == 0)
        lanes->origin_us = (double)vlog_event_start_us(event);

    VlogLane *lane = find_lane(lanes, vlog_event_number(event, VLOG_FIELD_THREAD));
    VlogLevelLane *level = find_level(lanes, event);
    const char *style =
        event->kind == VLOG_EVENT_COMPILE_END ? vlog_level_style(level->name) : VLOG_FAILED_STYLE;
    /* The clock ticks in steps of several milliseconds, so many attempts seem to start at once. */
    gboolean is_one_thread = vlog_known(lane->thread) && !lanes->has_more_threads;
    double from = MAX((double)vlog_event_start_us(event), is_one_thread ? lane->busy_until_us : 0);
    double to = from + (double)vlog_event_number(event, VLOG_FIELD_DURATION_US);

    lane->busy_until_us = to;
    make_room(lanes, from, to);
    from -= lanes->origin_us;
    to -= lanes->origin_us;
    for (int i = (int)(from / lanes->cell_us); i < VLOG_LANE_CELLS && i * lanes->cell_us < to;
         i++) {
        VlogLaneCell *cell = &lane->cells[i];
        double part = MIN(to, (i + 1) * lanes->cell_us) - MAX(from, i * lanes->cell_us);
        level->busy_us[i] += part;
        cell->busy_us += (float)part;
        if (part > cell->longest_us) {
            cell->longest_us = (float)part;
            cell->style = style;
        }
    }
}
