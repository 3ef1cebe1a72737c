/* Routes events to the analysis of their JVM, and tells it where runs and logs begin and end. */
#include "core/analysis-private.h"

static void
free_part(gpointer part)
{
    if (part != NULL)
        ((VlogAnalysis *)part)->class->free(part);
}

void
vlog_analysis_clear(VlogAnalysis *analysis)
{
    g_clear_pointer(&analysis->parts, g_ptr_array_unref);
    g_clear_pointer(&analysis->input, vlog_source_unref);
    g_clear_pointer(&analysis->source, vlog_source_unref);
    g_clear_pointer(&analysis->class_path, vlog_class_path_unref);
    g_clear_pointer(&analysis->problems, g_ptr_array_unref);
}

void
vlog_analysis_note_problem(VlogAnalysis *analysis, const char *message)
{
    if (analysis->problems == NULL)
        analysis->problems = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(analysis->problems, g_strdup(message));
}

static void
take_class_path(VlogAnalysis *analysis, VlogClassPath *class_path)
{
    if (vlog_class_path_ref(class_path) == NULL)
        return;
    vlog_class_path_unref(analysis->class_path);
    analysis->class_path = class_path;
}

static void
end_run(VlogAnalysis *analysis)
{
    if (analysis->run != 0 && analysis->class->end_run != NULL)
        analysis->class->end_run(analysis);
    analysis->run = 0;
}

static void
end_log(VlogAnalysis *analysis)
{
    end_run(analysis);
    if (analysis->is_in_log)
        analysis->shows |= analysis->source->shows;
    if (analysis->is_in_log && analysis->class->end_log != NULL)
        analysis->class->end_log(analysis, analysis->source);
    analysis->is_in_log = FALSE;
}

void
vlog_analysis_finish(VlogAnalysis *analysis)
{
    g_autoptr(GPtrArray) parts = g_steal_pointer(&analysis->parts);

    end_log(analysis);
    for (guint i = 0; parts != NULL && i < parts->len; i++) {
        if (parts->pdata[i] != NULL)
            vlog_analysis_merge(analysis, g_steal_pointer(&parts->pdata[i]));
    }
}

static VlogAnalysis *
begin_log(VlogAnalysis *analysis, VlogSource *source)
{
    if (analysis->is_in_log && analysis->source == source)
        return analysis;
    end_log(analysis);
    vlog_source_ref(source);
    g_clear_pointer(&analysis->source, vlog_source_unref);
    analysis->source = source;
    take_class_path(analysis, source->class_path);
    analysis->wants = analysis->class->want(analysis);
    analysis->is_in_log = TRUE;
    return analysis;
}

/* The analysis that takes this source's events, or NULL if they are of no use. */
static VlogAnalysis *
route(VlogAnalysis *analysis, VlogSource *source)
{
    if (G_LIKELY(analysis->is_in_log && analysis->source == source))
        return analysis;
    if (!(analysis->class->want(analysis).contents & source->content))
        return NULL;
    if (analysis->input == NULL || analysis->input->path != source->path) {
        vlog_analysis_finish(analysis);
        /* The reference keeps the next input's path from being allocated at the same address. */
        g_clear_pointer(&analysis->input, vlog_source_unref);
        analysis->input = vlog_source_ref(source);
    }
    if (source->index == 0 || analysis->class->merge == NULL)
        return begin_log(analysis, source);
    if (analysis->parts == NULL)
        analysis->parts = g_ptr_array_new_with_free_func(free_part);
    if (source->index >= analysis->parts->len)
        g_ptr_array_set_size(analysis->parts, (int)source->index + 1);
    if (analysis->parts->pdata[source->index] == NULL)
        analysis->parts->pdata[source->index] = analysis->class->new_like(analysis);
    return begin_log(analysis->parts->pdata[source->index], source);
}

void
vlog_analysis_end_input(VlogAnalysis *analysis, VlogSource *first)
{
    for (guint i = 0; i <= first->others->len; i++)
        route(analysis, vlog_source_get_nth(first, i));
    vlog_analysis_finish(analysis);
}

VlogAnalysis *
vlog_analysis_snapshot(VlogAnalysis *analysis, VlogSource *first)
{
    VlogAnalysis *all = analysis->class->snapshot(analysis, first);

    for (guint i = 0; analysis->parts != NULL && i < analysis->parts->len; i++) {
        VlogAnalysis *part = analysis->parts->pdata[i];

        if (part != NULL)
            vlog_analysis_merge(all, part->class->snapshot(part, part->source));
    }
    return all;
}

/* An analysis gets no event that it did not ask for, so its results cannot depend on what else is
 * being read. */
static inline gboolean
is_wanted(const VlogWants *wants, const VlogEvent *event)
{
    return vlog_wants_kind(wants, event->kind) ||
           (event->kind == VLOG_EVENT_CALLED && (wants->fields & VLOG_WANTS_REFUSALS) &&
            vlog_event_has(event, VLOG_FIELD_REASON));
}

static void
add_in_order(VlogAnalysis *analysis, VlogEvents events, guint n_events)
{
    void (*add)(gpointer, const VlogEvent *) = analysis->class->add;

    if (add == NULL && events[n_events - 1]->values[VLOG_FIELD_RUN].number == analysis->run)
        return;
    for (guint i = 0; i < n_events; i++) {
        const VlogEvent *event = events[i];

        if (!is_wanted(&analysis->wants, event))
            continue;
        if (G_UNLIKELY(event->values[VLOG_FIELD_RUN].number != analysis->run)) {
            end_run(analysis);
            analysis->run = event->values[VLOG_FIELD_RUN].number;
            analysis->latest_us = VLOG_UNKNOWN;
            if (analysis->class->begin_run != NULL)
                analysis->class->begin_run(analysis);
        }
        if (add != NULL) {
            analysis->latest_us =
                vlog_max(analysis->latest_us, vlog_event_number(event, VLOG_FIELD_TIME_US));
            add(analysis, event);
        }
    }
}

void
vlog_analysis_add_in_order(VlogAnalysis *analysis, VlogEvents events, guint n_events)
{
    if (n_events > 0 && (analysis = route(analysis, events[0]->source)) != NULL)
        add_in_order(analysis, events, n_events);
}

void
vlog_analysis_add(VlogAnalysis *analysis, VlogEvents events, guint n_events)
{
    if (n_events == 0 || (analysis = route(analysis, events[0]->source)) == NULL)
        return;
    add_in_order(analysis, events, n_events);
    if (analysis->class->sum != NULL)
        analysis->class->sum(analysis, events, n_events);
}

void
vlog_analysis_pass_on(gpointer inner, const VlogEvent *event)
{
    VlogAnalysis *analysis = begin_log(inner, event->source);

    add_in_order(analysis, &event, 1);
    if (analysis->class->sum != NULL)
        analysis->class->sum(analysis, &event, 1);
}

void
vlog_analysis_merge(VlogAnalysis *analysis, VlogAnalysis *later)
{
    g_return_if_fail(analysis != NULL && later != NULL && analysis != later);
    g_return_if_fail(analysis->class == later->class && analysis->class->merge != NULL);

    vlog_analysis_finish(analysis);
    vlog_analysis_finish(later);
    analysis->shows |= later->shows;
    take_class_path(analysis, later->class_path);
    analysis->class->merge(analysis, later);
}
