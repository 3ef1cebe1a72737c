/* The results of a VlogHistory. */
#include "analyses/methods/history-private.h"
#include "vms/vm-private.h"

const VlogAttempt *
vlog_method_get_body(const VlogMethod *method)
{
    return method->body > 0 ? &method->attempts[method->body - 1] : NULL;
}

VlogTotals
vlog_method_get_totals(const VlogMethod *method)
{
    VlogTotals totals = VLOG_NO_TOTALS;

    for (guint i = 0; i < method->n_attempts; i++) {
        const VlogAttempt *attempt = &method->attempts[i];
        if (attempt->state == VLOG_ATTEMPT_IN_FLIGHT)
            continue;
        vlog_durations_add(attempt->state == VLOG_ATTEMPT_SUCCEEDED ? &totals.successes
                                                                    : &totals.failures,
                           attempt->duration_us);
        totals.code_bytes = vlog_sum(totals.code_bytes, attempt->code_bytes);
    }
    return totals;
}

gint64
vlog_method_get_fate_us(const VlogMethod *method)
{
    return vlog_time_between(method->state.changed_us, method->run_end_us);
}

static VlogTable *
method_table_new(void)
{
    static const VlogColumn columns[] = {
        {"line", "Log line", VLOG_TYPE_ID},
        {"fate", "Fate", VLOG_TYPE_TEXT},
        {"fate_us", "For", VLOG_TYPE_MICROS},
        {"final_level", "Runs at", VLOG_TYPE_LEVEL},
        {"compiled", "Compiles", VLOG_TYPE_COUNT},
        {"failed", "Failures", VLOG_TYPE_COUNT},
        {"total_us", "Time", VLOG_TYPE_MICROS},
        {"profiling_us", NULL, VLOG_TYPE_MICROS},
        {"last_failure", "Last failure", VLOG_TYPE_TEXT},
        {"run", NULL, VLOG_TYPE_ID},
        {"j9method", NULL, VLOG_TYPE_ADDRESS},
        {"method", "Method", VLOG_TYPE_METHOD},
        {"deoptimized", "Thrown away", VLOG_TYPE_COUNT},
        {"traps", "Traps", VLOG_TYPE_COUNT},
        {"stream", "Stream", VLOG_TYPE_TEXT},
    };
    VlogTable *table = VLOG_TABLE_NEW(columns);

    vlog_table_show_before(table, "deoptimized", "fate");
    vlog_table_show_before(table, "traps", "fate");
    vlog_table_show_before(table, "stream", "line");
    return table;
}

static void
method_table_add(VlogTable *table, const VlogMethod *method)
{
    const VlogAttempt *body = vlog_method_get_body(method);
    VlogTotals totals = vlog_method_get_totals(method);
    const char *last_failure = NULL;

    for (guint i = 0; i < method->n_attempts; i++) {
        if (method->attempts[i].failure != NULL)
            last_failure = method->attempts[i].failure;
    }
    VLOG_ADD_ROW(table, NUMBER(method->line),
                 TEXT(vlog_fate_get_name(vlog_method_state_get_fate(&method->state))),
                 NUMBER(vlog_method_get_fate_us(method)), TEXT(body != NULL ? body->level : NULL),
                 NUMBER(vlog_if_shown(method->shows, VLOG_SHOWS_COMPILES, totals.successes.count)),
                 NUMBER(vlog_if_shown(method->shows, VLOG_SHOWS_FAILURES, totals.failures.count)),
                 NUMBER(vlog_totals_time_us(&totals)),
                 NUMBER(vlog_method_state_profiling_us(&method->state, method->run_end_us)),
                 TEXT(last_failure), NUMBER(method->run), NUMBER(method->j9method),
                 TEXT(method->name),
                 NUMBER(vlog_if_shown(method->shows, VLOG_SHOWS_INVALIDATIONS,
                                      method->state.deoptimizations)),
                 NUMBER(vlog_if_shown(method->shows, VLOG_SHOWS_TRAPS,
                                      method->state.traps + method->traps_inlined)),
                 TEXT(method->stream));
}

VlogTable *
vlog_attempt_table_new(void)
{
    static const VlogColumn columns[] = {
        {"method", NULL, VLOG_TYPE_METHOD},
        {"j9method", NULL, VLOG_TYPE_ADDRESS},
        {"run", NULL, VLOG_TYPE_ID},
        {"line", "Log line", VLOG_TYPE_ID},
        {"start_line", NULL, VLOG_TYPE_ID},
        {"time_us", NULL, VLOG_TYPE_CLOCK},
        {"level", "Level", VLOG_TYPE_LEVEL},
        {"succeeded", NULL, VLOG_TYPE_BOOLEAN},
        {"duration_us", "Took", VLOG_TYPE_MICROS},
        {"wait_us", "Waited", VLOG_TYPE_MICROS},
        {"code_bytes", "Code", VLOG_TYPE_BYTES},
        {"code_start", NULL, VLOG_TYPE_ADDRESS},
        {"code_end", NULL, VLOG_TYPE_ADDRESS},
        {"scratch_bytes", NULL, VLOG_TYPE_BYTES},
        {"thread", NULL, VLOG_TYPE_ID},
        {"flags", "Flags", VLOG_TYPE_WORDS},
        {"reason", NULL, VLOG_TYPE_TEXT},
        {"reason_words", "Why", VLOG_TYPE_TEXT},
        {"failure", NULL, VLOG_TYPE_TEXT},
        {"failure_detail", NULL, VLOG_TYPE_TEXT},
        {"recovery", NULL, VLOG_TYPE_TEXT},
        {"result", "Result", VLOG_TYPE_TEXT},
        {"start_time_us", "Started", VLOG_TYPE_CLOCK},
        {"end_time_us", NULL, VLOG_TYPE_CLOCK},
        {"scratch_used_bytes", "Scratch used", VLOG_TYPE_BYTES},
        {"scratch_reserved_bytes", NULL, VLOG_TYPE_BYTES},
        {"compile_id", "Id", VLOG_TYPE_ID},
    };
    VlogTable *table = VLOG_TABLE_NEW(columns);

    vlog_table_show_before(table, "start_time_us", "level");
    vlog_table_show_before(table, "compile_id", "level");
    vlog_table_show_before(table, "scratch_used_bytes", "flags");
    return table;
}

/* What became of the method after a failed attempt. */
static const char *
recovery(const VlogVm *vm, const VlogAttempt *failed, const VlogAttempt *last_body)
{
    if (failed->state != VLOG_ATTEMPT_FAILED || vlog_flags_are_extra_body(failed->flags))
        return NULL;
    if (last_body == NULL)
        return "no_body";
    if (last_body->order < failed->order)
        return "kept_older_body";
    if (vlog_level_heat(vm, last_body->level) > 0 &&
        vlog_level_heat(vm, last_body->level) < vlog_level_heat(vm, failed->level))
        return "lower_level";
    return "recovered";
}

static char *
describe_result(const VlogAttempt *attempt, gboolean is_in_window)
{
    if (attempt->state == VLOG_ATTEMPT_FAILED)
        return g_strjoin(" ", "failed:", attempt->failure, attempt->failure_detail, NULL);
    if (attempt->state == VLOG_ATTEMPT_SUCCEEDED)
        return g_strdup("ok");
    return g_strdup(is_in_window ? "no end in this part" : "never ended");
}

void
vlog_attempt_table_add(VlogTable *table, const VlogMethod *method, VlogWhichAttempts which)
{
    /* These repeat the level, or say nothing of the body. */
    const guint64 quiet_flags = VLOG_BIT(VLOG_FLAG_AOT) | VLOG_BIT(VLOG_FLAG_AOT_LOAD) |
                                VLOG_BIT(VLOG_FLAG_PROFILED) | VLOG_BIT(VLOG_FLAG_STARTUP) |
                                VLOG_BIT(VLOG_FLAG_TIME_ESTIMATED) | VLOG_BIT(VLOG_FLAG_NAME_CUT);
    const VlogAttempt *last_body = vlog_method_get_body(method);
    g_autoptr(GString) flags = g_string_new(NULL);

    for (guint i = 0; i < method->n_attempts; i++) {
        const VlogAttempt *attempt = &method->attempts[i];
        if (!(which & (vlog_flags_are_extra_body(attempt->flags) ? VLOG_EXTRA_ATTEMPTS
                                                                 : VLOG_OWN_ATTEMPTS)))
            continue;

        const char letter[] = {attempt->reason, '\0'};
        gboolean has_reason = attempt->reason != '\0';
        g_autofree char *result = describe_result(attempt, method->is_in_window);
        vlog_append_flag_names(g_string_truncate(flags, 0), attempt->flags & ~quiet_flags, '\n');
        VLOG_ADD_ROW(
            table, TEXT(method->name), NUMBER(method->j9method), NUMBER(method->run),
            NUMBER(attempt->line), NUMBER(attempt->start_line),
            NUMBER(vlog_known_or(attempt->start_time_us, attempt->end_time_us)),
            TEXT(attempt->level),
            NUMBER(attempt->state == VLOG_ATTEMPT_IN_FLIGHT
                       ? VLOG_UNKNOWN
                       : attempt->state == VLOG_ATTEMPT_SUCCEEDED),
            NUMBER(attempt->duration_us), NUMBER(attempt->wait_us), NUMBER(attempt->code_bytes),
            NUMBER(attempt->code_start), NUMBER(attempt->code_end),
            NUMBER(attempt->scratch_reserved_bytes), NUMBER(attempt->thread), TEXT(flags->str),
            TEXT(has_reason ? letter : NULL),
            TEXT(has_reason ? vlog_vm_explain_recompile(method->vm, attempt->reason) : NULL),
            TEXT(attempt->failure), TEXT(attempt->failure_detail),
            TEXT(recovery(method->vm, attempt, last_body)), TEXT(result),
            NUMBER(attempt->start_time_us), NUMBER(attempt->end_time_us),
            NUMBER(attempt->scratch_used_bytes), NUMBER(attempt->scratch_reserved_bytes),
            NUMBER(attempt->compile_id));
    }
}

VlogTable *
vlog_history_list_methods(VlogHistory *history)
{
    g_return_val_if_fail(history != NULL, NULL);
    vlog_analysis_finish(&history->base);

    VlogTable *table = method_table_new();
    for (guint i = 0; i < history->methods->len; i++)
        method_table_add(table, history->methods->pdata[i]);
    return table;
}

VlogTable *
vlog_history_list_attempts(VlogHistory *history)
{
    g_return_val_if_fail(history != NULL, NULL);
    vlog_analysis_finish(&history->base);

    VlogTable *table = vlog_attempt_table_new();
    for (guint i = 0; i < history->methods->len; i++)
        vlog_attempt_table_add(table, history->methods->pdata[i], VLOG_ALL_ATTEMPTS);
    return table;
}

VlogTable *
vlog_method_list_deoptimizations(const VlogMethod *method, VlogClassPath *class_path)
{
    static const VlogColumn columns[] = {
        {"line", "Log line", VLOG_TYPE_ID},
        {"time_us", "At", VLOG_TYPE_CLOCK},
        {"compile_id", "Id", VLOG_TYPE_ID},
        {"level", "Level", VLOG_TYPE_LEVEL},
        {"kind", "Event", VLOG_TYPE_TEXT},
        {"count", "Times", VLOG_TYPE_COUNT},
        {"reason", "Reason", VLOG_TYPE_TEXT},
        {"action", "Action", VLOG_TYPE_TEXT},
        {"bci", "BCI", VLOG_TYPE_ID},
        {"trap_method", "In", VLOG_TYPE_BRIEF_METHOD},
        VLOG_PLACE_COLUMNS,
    };
    const GPtrArray *rows = method->deoptimizations.rows;
    VlogTable *table = VLOG_TABLE_WITH_PLACES(columns, class_path);

    for (guint i = 0; rows != NULL && i < rows->len; i++) {
        const VlogDeoptimization *row = rows->pdata[i];
        VlogPlace place = vlog_deoptimization_find_place(row, class_path);

        VLOG_ADD_ROW(table, NUMBER(row->line), NUMBER(row->first_us), NUMBER(row->compile_id),
                     TEXT(row->level), TEXT(vlog_event_kind_get_name(row->kind)),
                     NUMBER(row->count), TEXT(row->reason), TEXT(row->action), NUMBER(row->bci),
                     TEXT(row->trap_method), PLACE(place));
    }
    if (method->deoptimizations.index == NULL)
        vlog_table_hide(table, "count");
    return table;
}
