/* The reports of vlog-method. */
#include "analyses/methods/history-private.h"
#include "render/figure-private.h"
#include "render/json-private.h"
#include "render/terminal-private.h"
#include "vms/vm-private.h"

char *
vlog_method_describe_fate(const VlogMethod *method)
{
    const VlogAttempt *body = vlog_method_get_body(method);
    const char *level = body != NULL ? body->level : "one from before this part";
    gint64 fate_us = vlog_method_get_fate_us(method);
    GString *words = g_string_sized_new(100);

    switch (vlog_method_state_get_fate(&method->state)) {
    case VLOG_FATE_COMPILED:
        g_string_append(g_string_append(words, "Final code: "),
                        level != NULL ? level : "of an unknown level");
        break;
    case VLOG_FATE_KEPT_OLDER_BODY:
        g_string_printf(words, "The last attempt failed, so it kept its older code: %s", level);
        break;
    case VLOG_FATE_STILL_PROFILING:
        g_string_printf(words, "Still profiling: %s", level);
        break;
    case VLOG_FATE_INTERPRETED:
        g_string_printf(words, "Left interpreted at log line %s", AS_ID(method->last_line));
        break;
    case VLOG_FATE_EXCLUDED:
        g_string_printf(words, "Left interpreted at log line %s, as %s", AS_ID(method->last_line),
                        method->vm->find_exclusion != NULL ? "an option excludes it"
                                                           : "it is filtered out or not eligible");
        break;
    case VLOG_FATE_INVALIDATED:
        g_string_assign(words, "Its last compiled code was thrown away, so it is interpreted");
        break;
    case VLOG_FATE_UNKNOWN:
        g_string_free(words, TRUE);
        return g_strdup(
            "The recording has no successful compile of it, but does not have every compile.");
    default:
        g_string_assign(words, "Not compiled yet");
    }
    if (vlog_known(fate_us)) {
        g_string_append(g_string_append(words, ", for the last "), AS_MICROS(fate_us));
        g_string_append(words, method->is_in_window ? " of this part of the log" : " of the run");
    }
    g_string_append_c(words, '.');
    if (vlog_known(method->state.profiled_us) && method->state.profiled_us > 0)
        g_string_append_printf(words, " Earlier it ran profiling code for %s.",
                               AS_MICROS(method->state.profiled_us));
    return g_string_free(words, FALSE);
}

static void
write_address(VlogText *text, const VlogMethod *method, guint64 address)
{
    for (guint i = 0; i < method->n_attempts; i++) {
        const VlogAttempt *body = &method->attempts[i];
        if (body->line != method->address_line)
            continue;

        gboolean is_in_warm_part =
            address >= (guint64)body->code_start && address < (guint64)body->code_end;
        guint64 entry = (guint64)body->code_start + body->entry_offset;

        if (is_in_warm_part && address < entry)
            vlog_text_line(text, "%s is in the header of the %s body of line %s.",
                           AS_ADDRESS((gint64)address), body->level, AS_ID(body->line));
        else if (is_in_warm_part)
            vlog_text_line(text, "%s is at +0x%" G_GINT64_MODIFIER "x in the %s body of line %s.",
                           AS_ADDRESS((gint64)address), address - entry, body->level,
                           AS_ID(body->line));
        else
            vlog_text_line(text, "%s is in the cold part of the %s body of line %s.",
                           AS_ADDRESS((gint64)address), body->level, AS_ID(body->line));
    }
}

static void
write_history(VlogText *text, const VlogHistory *history, const VlogMethod *method)
{
    g_autoptr(VlogTable) own = vlog_attempt_table_new();
    g_autoptr(VlogTable) extra = vlog_attempt_table_new();
    g_autoptr(VlogTable) deoptimizations =
        vlog_method_list_deoptimizations(method, history->base.class_path);
    g_autofree char *fate = vlog_method_describe_fate(method);

    vlog_attempt_table_add(own, method, VLOG_OWN_ATTEMPTS);
    vlog_attempt_table_add(extra, method, VLOG_EXTRA_ATTEMPTS);
    vlog_text_heading(text, "%s%s", method->name, method->is_cut ? " (cut by the JVM)" : "");
    if (method->stream != NULL)
        vlog_text_line(text, "In %s", method->stream);
    if (vlog_known(method->j9method))
        vlog_text_line(text, "j9method %s, run %s", AS_ADDRESS(method->j9method),
                       AS_ID(method->run));
    else if (method->run > 1)
        vlog_text_line(text, "Run %s", AS_ID(method->run));
    if (history->has_address)
        write_address(text, method, history->address);
    vlog_text_gap(text);
    vlog_text_table(text, own);
    if (extra->n_rows > 0) {
        vlog_text_gap(text);
        vlog_text_line(text, "Beside these, %s bodies (entered from a running loop) and thunks:",
                       method->vm->loop_entry);
        vlog_text_table(text, extra);
    }
    if (deoptimizations->n_rows > 0) {
        vlog_text_gap(text);
        vlog_text_line(text, "What became of them:");
        vlog_text_table(text, deoptimizations);
    }
    vlog_text_gap(text);
    vlog_text_line(text, "%s", fate);
}

/* A row for each method, not its whole history. */
static gboolean
is_list(const VlogHistory *history)
{
    return history->selection != VLOG_SELECT_IN_FLIGHT && !history->has_address &&
           (history->selection != VLOG_SELECT_ALL || history->matcher.text == NULL);
}

static void
write_text(VlogText *text, VlogHistory *history)
{
    if (is_list(history)) {
        g_autoptr(VlogTable) methods = vlog_history_list_methods(history);
        vlog_text_table(text, methods);
    } else {
        for (guint i = 0; i < history->methods->len; i++)
            write_history(text, history, history->methods->pdata[i]);
    }
    if (history->methods->len > 1) {
        vlog_text_gap(text);
        vlog_text_line(text, "%s", COUNTED(history->methods->len, "method"));
    }
}

static void
write_attempts_json(VlogJson *json, const char *key, const VlogMethod *method,
                    VlogWhichAttempts which)
{
    g_autoptr(VlogTable) attempts = vlog_attempt_table_new();

    vlog_attempt_table_add(attempts, method, which);
    vlog_json_open(json, key, '[');
    for (guint row = 0; row < attempts->n_rows; row++) {
        vlog_json_open_inline(json, NULL, '{');
        vlog_json_cells(json, attempts, row, VLOG_FIRST_ATTEMPT_COLUMN);
        vlog_json_close(json, '}');
    }
    vlog_json_close(json, ']');
}

static void
write_json(GString *out, VlogHistory *history)
{
    g_autoptr(VlogTable) methods = vlog_history_list_methods(history);
    VlogJson json;

    vlog_json_begin_document(&json, out);
    vlog_json_open(&json, "methods", '[');
    for (guint i = 0; i < methods->n_rows; i++) {
        const VlogMethod *method = history->methods->pdata[i];
        vlog_json_open(&json, NULL, '{');
        vlog_json_cells(&json, methods, i, 0);
        if (history->has_address)
            vlog_json_number(&json, "address_line", method->address_line);
        write_attempts_json(&json, "attempts", method, VLOG_OWN_ATTEMPTS);
        write_attempts_json(&json, "extra_bodies", method, VLOG_EXTRA_ATTEMPTS);

        g_autoptr(VlogTable) deoptimizations =
            vlog_method_list_deoptimizations(method, history->base.class_path);
        vlog_json_table(&json, "setbacks", deoptimizations);
        vlog_json_close(&json, '}');
    }
    vlog_json_close(&json, ']');
    vlog_json_end_document(&json);
}

char *
vlog_history_report(VlogHistory *history, VlogOutput output)
{
    g_return_val_if_fail(history != NULL, NULL);
    vlog_analysis_finish(&history->base);

    if (output == VLOG_OUTPUT_CSV) {
        /* A method that was only excluded has no attempts, and a list must not lose it. */
        g_autoptr(VlogTable) table = is_list(history) ? vlog_history_list_methods(history)
                                                      : vlog_history_list_attempts(history);
        return vlog_table_format(table, output);
    }

    VlogText text = vlog_text_begin(g_string_new(NULL), output);
    if (output == VLOG_OUTPUT_JSON)
        write_json(text.out, history);
    else
        write_text(&text, history);
    return g_string_free(text.out, FALSE);
}

char *
vlog_history_report_exclude(VlogHistory *history)
{
    g_return_val_if_fail(history != NULL, NULL);
    vlog_analysis_finish(&history->base);
    if (history->methods->len == 0)
        return g_strdup("");

    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(history->methods->len, NULL, TRUE);
    for (guint i = 0; i < history->methods->len; i++)
        g_ptr_array_add(names, ((VlogMethod *)history->methods->pdata[i])->name);

    g_autofree char *quoted = history->vm->spell_exclude((const char *const *)names->pdata);
    return g_strconcat(quoted, "\n", NULL);
}
