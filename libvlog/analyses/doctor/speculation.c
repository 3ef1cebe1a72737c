/* What a method's deoptimizations show: storms, and a compiler that gave up on it. */
#include "analyses/common/deoptimizations-private.h"
#include "analyses/doctor/symptoms-private.h"
#include "core/text-private.h"

#define LINES_NAMED 3

struct VlogSpeculation {
    VlogDeoptimizations list;
    gint64 in_this_load; /* deoptimizations since the method's class was last loaded */
    gint64 most_in_a_load;
    gint64 burst; /* traps within a second that left the body in place */
    gint64 burst_us;
    const VlogDeoptimization *burst_site;
    const VlogDeoptimization *not_compilable;
    VlogSymptom bar; /* how far that reaches */
    const char *failure;
    const char *bar_reason;
    gint64 changed_call_sites;
};

void
vlog_speculation_free(VlogSpeculation *speculation)
{
    vlog_deoptimizations_clear(&speculation->list);
    g_free(speculation);
}

static void
add_trap(VlogSpeculation *speculation, const VlogDeoptimization *site, const VlogEvent *trap)
{
    gint64 now_us = vlog_known_or(vlog_event_number(trap, VLOG_FIELD_TIME_US), 0);

    if (!vlog_event_is(trap, VLOG_FLAG_KEEPS_BODY))
        return;
    if (speculation->burst == 0 || now_us - speculation->burst_us > VLOG_US_PER_S) {
        speculation->burst = 0;
        speculation->burst_us = now_us;
    }
    if (++speculation->burst == VLOG_TRAP_BURST && speculation->burst_site == NULL)
        speculation->burst_site = site;
}

/* Of several, the one that reaches furthest counts, or else the last. */
static void
add_bar(const VlogSymptoms *symptoms, VlogSpeculation *speculation, const VlogDeoptimization *row,
        const VlogEvent *event)
{
    const VlogVm *vm = symptoms->vm;
    const char *level = vlog_event_text(event, VLOG_FIELD_LEVEL);
    /* At the first compiler's lowest tier, there is none to pass the method on to. */
    gboolean is_passed_on = event->kind != VLOG_EVENT_INTERPRETED && level != NULL &&
                            vlog_level_heat(vm, level) > 1 &&
                            vlog_level_heat(vm, level) < vm->hot_heat;
    VlogSymptom bar = vlog_event_is(event, VLOG_FLAG_DLT) ? VLOG_SYMPTOM_LOOP_NOT_COMPILABLE
                      : is_passed_on                      ? VLOG_SYMPTOM_PASSED_ON
                                                          : VLOG_SYMPTOM_NOT_COMPILABLE;

    if (speculation->not_compilable != NULL && speculation->bar == VLOG_SYMPTOM_NOT_COMPILABLE &&
        bar != speculation->bar)
        return;
    speculation->not_compilable = speculation->not_compilable != NULL && speculation->bar == bar
                                      ? speculation->not_compilable
                                      : row;
    speculation->bar = bar;
    speculation->bar_reason = speculation->failure;
}

void
vlog_speculation_add(VlogSymptoms *symptoms, VlogSpeculation **kept, const VlogEvent *event)
{
    const char *failure = vlog_event_failure(event);
    const VlogFailureKind *kind =
        failure != NULL ? vlog_vm_classify_failure(symptoms->vm, failure) : NULL;

    /* The next compiler has taken what the first passed on. */
    if (event->kind == VLOG_EVENT_COMPILE_END && *kept != NULL &&
        (*kept)->bar == VLOG_SYMPTOM_PASSED_ON)
        (*kept)->not_compilable = NULL;
    if (kind != NULL ? kind->is_interruption
                     : event->kind != VLOG_EVENT_TRAP && event->kind != VLOG_EVENT_NOT_COMPILABLE &&
                           event->kind != VLOG_EVENT_INTERPRETED &&
                           !vlog_event_is(event, VLOG_FLAG_DEOPTIMIZATION))
        return;
    if (*kept == NULL)
        *kept = g_new0(VlogSpeculation, 1);

    VlogSpeculation *speculation = *kept;
    const VlogDeoptimization *row =
        vlog_deoptimizations_add(&speculation->list, event, FALSE, symptoms->words);

    /* A failure's reason is more specific than that of the notice which follows it. */
    if (failure != NULL)
        speculation->failure = row->reason;
    if (event->kind == VLOG_EVENT_TRAP) {
        add_trap(speculation, row, event);
    } else if (event->kind == VLOG_EVENT_INVALIDATED) {
        /* A class that is loaded anew, as a plugin's is, loses its code each time without a storm.
         */
        speculation->in_this_load = vlog_event_is(event, VLOG_FLAG_FIRST_DEOPTIMIZATION)
                                        ? 1
                                        : speculation->in_this_load + 1;
        speculation->most_in_a_load = MAX(speculation->most_in_a_load, speculation->in_this_load);
        speculation->changed_call_sites += vlog_event_is(event, VLOG_FLAG_CALL_SITE_CHANGED);
    } else if (kind == NULL ||
               /* A text log marks a lasting failure on the failure's own line. */
               (vlog_event_has(event, VLOG_FIELD_FAILURE_DETAIL) &&
                kind->symptom == VLOG_NO_SYMPTOM)) {
        add_bar(symptoms, speculation, row, event);
    }
}

static const VlogDeoptimization *
find_commonest(const VlogSpeculation *speculation, VlogEventKind kind)
{
    const VlogDeoptimization *commonest = NULL;

    for (guint i = 0; i < speculation->list.rows->len; i++) {
        const VlogDeoptimization *row = speculation->list.rows->pdata[i];

        if (row->kind == kind && (commonest == NULL || row->count > commonest->count))
            commonest = row;
    }
    return commonest;
}

/* "Cart.java:17", or a recording's bare "17"; NULL if the line is unknown. */
static char *
spell_line(const VlogSymptoms *symptoms, const VlogDeoptimization *row)
{
    VlogPlace place = vlog_deoptimization_find_place(row, symptoms->doctor->source->class_path);

    return place.file == NULL && row->source_line > 0
               ? g_strdup_printf("%" G_GINT64_FORMAT, row->source_line)
               : g_strdup(AS_PLACE(place));
}

static void
record(VlogSymptoms *symptoms, VlogSymptom symptom, const VlogDeoptimization *row, gint64 size,
       const char *detail)
{
    gboolean is_inlined = row->trap_method != NULL;
    g_autofree char *line = spell_line(symptoms, row);
    g_autofree char *placed =
        line != NULL && row->reason != NULL
            ? g_strconcat(row->reason, strchr(line, ':') != NULL ? ", at " : ", at source line ",
                          line, NULL)
            : NULL;

    detail = detail != NULL ? detail : placed;
    vlog_evidence_add(&symptoms->evidence[symptom],
                      (VlogOccurrence){.line = row->line,
                                       .time_us = row->first_us,
                                       .duration_us = VLOG_UNKNOWN,
                                       .size = size,
                                       .method = is_inlined ? row->trap_method : row->method,
                                       .detail = detail != NULL ? detail : row->reason,
                                       .extent_us = vlog_time_between(row->first_us, row->last_us),
                                       .repeats = size});
    /* The other tools list the trap under the method whose code it is in. */
    if (is_inlined)
        vlog_evidence_add_method(&symptoms->evidence[symptom], row->method);
}

/* A sentence on where the traps were; empty if the input has no source lines. */
static char *
name_source_lines(const VlogSymptoms *symptoms, const VlogSpeculation *speculation)
{
    const VlogDeoptimization *commonest = find_commonest(speculation, VLOG_EVENT_TRAP);
    g_autofree char *first = commonest != NULL ? spell_line(symptoms, commonest) : NULL;
    g_autoptr(GPtrArray) lines = g_ptr_array_new_null_terminated(0, g_free, TRUE);

    if (first == NULL || commonest->trap_method == NULL)
        return g_strdup("");
    g_ptr_array_add(lines, g_steal_pointer(&first));
    for (guint i = 0; i < speculation->list.rows->len && lines->len <= LINES_NAMED + 1; i++) {
        const VlogDeoptimization *row = speculation->list.rows->pdata[i];
        g_autofree char *line =
            row->trap_method == commonest->trap_method ? spell_line(symptoms, row) : NULL;

        if (line != NULL && !g_ptr_array_find_with_equal_func(lines, line, g_str_equal, NULL))
            g_ptr_array_add(lines, g_steal_pointer(&line));
    }

    gboolean has_more = lines->len > LINES_NAMED + 1;
    g_ptr_array_set_size(lines, (int)lines->len - has_more);
    g_autofree char *list = g_strjoinv(", ", (GStrv)lines->pdata);

    return g_strdup_printf(" The compiler guessed wrong in %s; source lines: %s%s.",
                           commonest->trap_method, list, has_more ? " and more" : "");
}

void
vlog_speculation_record(VlogSymptoms *symptoms, const VlogSpeculation *speculation,
                        const VlogMethodState *state)
{
    g_autofree char *lines = speculation->most_in_a_load >= VLOG_DEOPT_LOOP
                                 ? name_source_lines(symptoms, speculation)
                                 : NULL;

    if (speculation->most_in_a_load >= VLOG_DEOPT_LOOP)
        record(symptoms,
               2 * speculation->changed_call_sites > state->deoptimizations
                   ? VLOG_SYMPTOM_CALL_SITE_LOOP
                   : VLOG_SYMPTOM_DEOPT_LOOP,
               find_commonest(speculation, VLOG_EVENT_INVALIDATED), state->deoptimizations, lines);
    if (speculation->burst_site != NULL || state->traps >= VLOG_TRAP_STORM)
        record(symptoms, VLOG_SYMPTOM_TRAP_STORM,
               speculation->burst_site != NULL ? speculation->burst_site
                                               : find_commonest(speculation, VLOG_EVENT_TRAP),
               state->traps, NULL);
    if (speculation->not_compilable != NULL)
        record(symptoms, speculation->bar, speculation->not_compilable, 0, speculation->bar_reason);
}
