/* Gathers the figures of each run. */

#include "analyses/comptime/comp-stats-private.h"
#include "analyses/comptime/report-private.h"
#include "analyses/diff/diff-private.h"
#include "analyses/doctor/doctor-private.h"
#include "analyses/metrics/summary-private.h"
#include "core/method-state-private.h"
#include "core/signature-private.h"
#include "vms/vm-private.h"

static const VlogAnalysisClass class;

/* A method of the JVM being read. Those that differ only by loader or address share their sums. */
typedef struct {
    VlogMethodState state;
    VlogDiffMethod *sums;
} Method;

static guint
hash_decision(gconstpointer key)
{
    const VlogDecision *decision = key;

    return g_direct_hash(decision->root) * 31 + g_direct_hash(decision->callee);
}

static gboolean
is_same_decision(gconstpointer a, gconstpointer b)
{
    const VlogDecision *first = a, *second = b;

    return first->root == second->root && first->callee == second->callee;
}

VlogDiff *
vlog_diff_new(void)
{
    VlogDiff *diff = g_new0(VlogDiff, 1);

    diff->base.class = &class;
    for (int part = 0; part < VLOG_N_MEASURED_PARTS; part++)
        vlog_name_table_init(&diff->measures[part], sizeof(VlogMeasure));
    vlog_name_table_init(&diff->methods, sizeof(VlogDiffMethod));
    vlog_name_table_init(&diff->settings, sizeof(VlogDiffSetting));
    vlog_name_table_init(&diff->findings, sizeof(VlogDiffFinding));
    vlog_name_table_init(&diff->words, sizeof(const char *));
    diff->decisions = g_hash_table_new_full(hash_decision, is_same_decision, g_free, NULL);
    diff->methods_in_run = g_ptr_array_new();
    diff->by_id = g_array_new(FALSE, TRUE, sizeof(Method));
    diff->name = g_string_new(NULL);
    for (VlogSide side = 0; side < VLOG_N_SIDES; side++)
        diff->final_code[side] =
            g_ptr_array_new_with_free_func((GDestroyNotify)vlog_final_code_free);
    return diff;
}

static void
measure_clear(gpointer record)
{
    for (int side = 0; side < VLOG_N_SIDES; side++)
        g_array_unref(((VlogMeasure *)record)->samples[side]);
}

static void
forget_run(VlogDiff *diff)
{
    g_clear_pointer(&diff->stats, vlog_comp_stats_free);
    g_clear_pointer(&diff->metrics, vlog_metrics_free);
    g_clear_pointer(&diff->doctor, vlog_doctor_free);
    g_ptr_array_set_size(diff->methods_in_run, 0);
}

void
vlog_diff_free(VlogDiff *diff)
{
    if (diff == NULL)
        return;
    forget_run(diff);
    for (int part = 0; part < VLOG_N_MEASURED_PARTS; part++)
        vlog_name_table_clear(&diff->measures[part], measure_clear);
    vlog_name_table_clear(&diff->methods, NULL);
    vlog_name_table_clear(&diff->settings, NULL);
    vlog_name_table_clear(&diff->findings, NULL);
    vlog_name_table_clear(&diff->words, NULL);
    g_hash_table_unref(diff->decisions);
    g_ptr_array_unref(diff->methods_in_run);
    g_array_unref(diff->by_id);
    g_string_free(diff->name, TRUE);
    vlog_final_code_free(diff->code);
    for (VlogSide side = 0; side < VLOG_N_SIDES; side++)
        g_ptr_array_unref(diff->final_code[side]);
    g_clear_error(&diff->error);
    vlog_analysis_clear(&diff->base);
    g_free(diff);
}

static const char *
intern(VlogDiff *diff, const char *word)
{
    return word != NULL ? *(const char **)vlog_name_table_ensure(&diff->words, word, NULL) : NULL;
}

static VlogMeasure *
ensure_measure(VlogDiff *diff, VlogDiffPart part, VlogColumn column)
{
    gboolean is_new;
    VlogMeasure *measure = vlog_name_table_ensure(&diff->measures[part], column.key, &is_new);

    if (is_new) {
        measure->title = intern(diff, column.title);
        measure->type = column.type;
        measure->part = part;
        for (int side = 0; side < VLOG_N_SIDES; side++)
            measure->samples[side] = g_array_new(FALSE, TRUE, sizeof(double));
    }
    if (measure->type != column.type && diff->error == NULL)
        g_set_error(&diff->error, VLOG_ERROR, VLOG_ERROR_UNAVAILABLE,
                    "the metric %s comes in two different units", measure->name);
    return measure;
}

static void
add_sample(VlogDiff *diff, VlogDiffPart part, VlogColumn column, gint64 value)
{
    VlogMeasure *measure = ensure_measure(diff, part, column);
    double sample = vlog_real(value);

    if (vlog_known(value))
        g_array_append_val(measure->samples[diff->side], sample);
    else
        measure->unknown[diff->side]++;
}

static void
sample_stat(VlogDiff *diff, VlogStat stat)
{
    VlogColumn column = *vlog_stat_get_column(stat);

    column.title = vlog_stat_get_title(stat, vlog_comp_stats_get_vm(diff->stats));
    add_sample(diff, VLOG_DIFF_METRICS, column, vlog_comp_stats_value(diff->stats, stat));
}

static void
sample_compiles(VlogDiff *diff)
{
    static const VlogStat headlines[] = {
        VLOG_STAT_COMPILED,  VLOG_STAT_TOTAL_US,      VLOG_STAT_FAILED,
        VLOG_STAT_FAILED_US, VLOG_STAT_P50_US,        VLOG_STAT_P90_US,
        VLOG_STAT_P99_US,    VLOG_STAT_MAX_US,        VLOG_STAT_CODE_BYTES,
        VLOG_STAT_MAX_QUEUE, VLOG_STAT_WAIT_US,       VLOG_STAT_PEAK_SCRATCH_BYTES,
        VLOG_STAT_AOT_LOADS, VLOG_STAT_SYNC,          VLOG_STAT_DLT,
        VLOG_STAT_REMOTE,    VLOG_STAT_THREAD_CPU_US, VLOG_STAT_STARTUP_END_US,
    };
    const GPtrArray *levels = diff->stats->levels.records;
    const GPtrArray *failures = diff->stats->failures.records;
    const VlogVm *vm = vlog_comp_stats_get_vm(diff->stats);
    gint64 top_tier = 0;

    for (gsize i = 0; i < G_N_ELEMENTS(headlines); i++)
        sample_stat(diff, headlines[i]);
    if (vm->deoptimizes) {
        sample_stat(diff, VLOG_STAT_INVALIDATED);
        sample_stat(diff, VLOG_STAT_TRAPS);
    }
    if (!vm->logs_startup_end)
        sample_stat(diff, VLOG_STAT_WARM_90_US);
    if (!vlog_comp_stats_shows(diff->stats, VLOG_SHOWS_COMPILES)) {
        diff->runs_without_failure_lines[diff->side]++;
        diff->partial_runs[diff->side]++;
        return;
    }
    for (guint i = 0; i < levels->len; i++) {
        const VlogStatRow *level = levels->pdata[i];
        g_autofree char *count = g_strconcat(VLOG_LEVEL_COUNT_PREFIX, level->name, NULL);
        g_autofree char *time = g_strconcat(VLOG_LEVEL_TIME_PREFIX, level->name, NULL);
        add_sample(diff, VLOG_DIFF_LEVELS, (VlogColumn){count, NULL, VLOG_TYPE_COUNT},
                   level->durations.count);
        add_sample(diff, VLOG_DIFF_LEVELS, (VlogColumn){time, NULL, VLOG_TYPE_MICROS},
                   level->durations.total_us);
        if (vm->first_compiler != NULL && vlog_level_heat(vm, level->name) >= vm->hot_heat)
            top_tier += level->durations.count;
    }
    diff->warming_runs[diff->side] += vlog_comp_stats_is_warming(diff->stats);
    diff->top_tier[diff->side] += top_tier;
    diff->tiered_runs[diff->side] += vm->first_compiler != NULL;
    diff->runs_with_top_tier[diff->side] += top_tier > 0;
    diff->runs_without_failure_lines[diff->side] +=
        !vlog_known(vlog_comp_stats_value(diff->stats, VLOG_STAT_FAILED));
    for (guint i = 0; i < failures->len; i++) {
        const VlogStatRow *failure = failures->pdata[i];
        add_sample(diff, VLOG_DIFF_FAILURES, (VlogColumn){failure->name, NULL, VLOG_TYPE_COUNT},
                   failure->durations.count);
    }
}

static void
sample_counters(VlogDiff *diff, VlogCounters counters)
{
    if (!vlog_known(counters.compiled))
        return;
    add_sample(diff, VLOG_DIFF_METRICS,
               (VlogColumn){"since_start_compiled", "Compiles since the start", VLOG_TYPE_COUNT},
               counters.compiled);
    add_sample(diff, VLOG_DIFF_METRICS,
               (VlogColumn){"since_start_failed", "Failures since the start", VLOG_TYPE_COUNT},
               counters.failed);
    add_sample(
        diff, VLOG_DIFF_METRICS,
        (VlogColumn){"since_start_total_us", "Compile time since the start", VLOG_TYPE_MICROS},
        counters.total_us);
}

static void
sample_metrics(VlogDiff *diff)
{
    g_autoptr(VlogSummary) summary = vlog_summary_new(VLOG_SUMMARY_NAME);

    vlog_summary_set_show_zeros(summary, TRUE);
    if (!vlog_summary_compute(summary, diff->metrics, diff->error == NULL ? &diff->error : NULL))
        return;

    g_autoptr(GArray) totals = vlog_summary_list_shown(summary, summary->roots->pdata[0]);
    for (guint i = 0; i < totals->len; i++) {
        const VlogReading *total = &g_array_index(totals, VlogReading, i);
        VlogUnit unit = total->metric->unit;
        VlogType type = unit == VLOG_UNIT_NANOSECONDS ? VLOG_TYPE_MICROS : vlog_unit_get_type(unit);
        add_sample(diff, VLOG_DIFF_METRICS, (VlogColumn){total->metric->name, NULL, type},
                   vlog_unit_export(unit, total->value));
    }
}

static void
add_method_side(VlogMethodSide *side, VlogMethodSide more)
{
    if (more.runs == 0)
        return;
    side->levels_differ |=
        more.levels_differ || (side->runs > 0 && !vlog_level_is_same_code(side->level, more.level));
    side->level = more.level;
    side->code_bytes = vlog_sum(side->code_bytes, more.code_bytes);
    side->total_us = vlog_sum(side->total_us, more.total_us);
    side->sized_runs += more.sized_runs;
    side->timed_runs += more.timed_runs;
    side->runs += more.runs;
}

static void
sample_methods(VlogDiff *diff)
{
    for (guint i = 0; i < diff->methods_in_run->len; i++) {
        VlogDiffMethod *method = diff->methods_in_run->pdata[i];

        add_method_side(&method->sides[diff->side],
                        (VlogMethodSide){1, vlog_known(method->total_us),
                                         vlog_known(method->code_bytes), FALSE, method->level,
                                         method->total_us, method->code_bytes});
    }
}

static void
add_finding(VlogDiff *diff, VlogSide side, const char *id, guint runs, VlogSeverity severity,
            const char *message)
{
    VlogDiffFinding *finding = vlog_name_table_ensure(&diff->findings, id, NULL);

    if (runs > 0 && (finding->runs[side] == 0 || severity > finding->worst[side])) {
        finding->worst[side] = severity;
        if (side == VLOG_SIDE_B)
            finding->message = intern(diff, message);
    }
    finding->runs[side] += runs;
}

static void
sample_findings(VlogDiff *diff)
{
    g_autoptr(VlogTable) findings = vlog_doctor_list(diff->doctor);

    for (guint row = 0; row < findings->n_rows; row++)
        add_finding(diff, diff->side, vlog_table_get_string(findings, row, "id"), 1,
                    vlog_finding_get_severity(findings, row),
                    vlog_table_get_string(findings, row, "message"));
}

static void
note_unchecked(VlogDiff *diff, const char *id)
{
    ((VlogDiffFinding *)vlog_name_table_ensure(&diff->findings, id, NULL))->is_unchecked_in_a =
        TRUE;
}

/* One JVM's forms of log name methods differently, and show different troubles. */
static void
check_form(const VlogDiff *diff, VlogSource *source)
{
    if (diff->side == VLOG_SIDE_B && diff->baseline_vm == source->vm &&
        (diff->baseline_formats & VLOG_BIT(source->format)) == 0)
        vlog_source_add_remark(source, "side A has another form of log, so methods are matched by "
                                       "name, and findings that A cannot show are left out");
}

static void
end_log(gpointer self, VlogSource *source)
{
    VlogDiff *diff = self;

    if (diff->stats == NULL)
        return;
    if (source->content == VLOG_CONTENT_METRICS) {
        sample_metrics(diff);
    } else if (!(source->shows & VLOG_SHOWS_COMPILES) &&
               !vlog_known(source->since_start.compiled)) {
        /* A crash report or a dump has findings, but is no run to take figures from. */
        sample_findings(diff);
        diff->has_dumps[diff->side] = TRUE;
        diff->contents |= source->content;
        forget_run(diff);
        return;
    } else {
        sample_compiles(diff);
        sample_counters(diff, source->since_start);
        if (vlog_comp_stats_shows(diff->stats, VLOG_SHOWS_COMPILES))
            sample_methods(diff);
        sample_findings(diff);
        check_form(diff, source);
        for (guint row = 0; diff->side == VLOG_SIDE_A && row < diff->doctor->gaps.rules->n_rows;
             row++)
            note_unchecked(diff, vlog_table_get_string(diff->doctor->gaps.rules, row, "id"));
    }
    if (diff->runs[diff->side] == 0)
        diff->first_logs[diff->side] = intern(diff, source->title);
    if (diff->side == VLOG_SIDE_A) {
        diff->baseline_formats |= VLOG_BIT(source->format);
        diff->baseline_vm = source->vm;
    }
    diff->contents |= source->content;
    diff->formats |= VLOG_BIT(source->format);
    diff->is_windowed |= source->windowed;
    diff->runs[diff->side]++;
    forget_run(diff);
}

static const char *
normalize(VlogDiff *diff, const char *signature)
{
    vlog_signature_append_normalized(g_string_truncate(diff->name, 0), signature);
    vlog_signature_unify_lambda(diff->name);
    return diff->name->str;
}

static VlogDiffMethod *
ensure_method(VlogDiff *diff, const char *name)
{
    gboolean is_new;
    VlogDiffMethod *method = vlog_name_table_ensure(&diff->methods, name, &is_new);

    for (int side = 0; is_new && side < VLOG_N_SIDES; side++)
        method->sides[side].total_us = method->sides[side].code_bytes = VLOG_UNKNOWN;
    return method;
}

void
vlog_diff_join_overloads(VlogDiff *diff)
{
    VlogNameTable apart = diff->methods;

    if (!(diff->formats & VLOG_BIT(VLOG_FORMAT_HOTSPOT)) ||
        diff->formats == VLOG_BIT(VLOG_FORMAT_HOTSPOT))
        return;
    vlog_name_table_init(&diff->methods, sizeof(VlogDiffMethod));
    for (guint i = 0; i < apart.records->len; i++) {
        const VlogDiffMethod *from = apart.records->pdata[i];
        g_autofree char *name = g_strndup(from->name, strcspn(from->name, "("));
        VlogDiffMethod *into = ensure_method(diff, name);

        /* Of overloads, the one that was compiled most often stands for all. */
        for (VlogSide side = 0; side < VLOG_N_SIDES; side++) {
            if (from->sides[side].runs > into->sides[side].runs)
                into->sides[side] = from->sides[side];
        }
    }
    vlog_name_table_clear(&apart, NULL);
}

static void
add_to_method(VlogDiff *diff, const VlogEvent *event)
{
    Method *method = vlog_method_record_of(diff->by_id, event);
    gboolean is_new_body = vlog_method_state_add(&method->state, event);
    VlogDiffMethod *sums = method->sums;

    if (sums != NULL && vlog_method_state_get_fate(&method->state) == VLOG_FATE_INTERPRETED &&
        method->state.was_invalidated)
        sums->level = NULL;
    if (!vlog_event_is_attempt(event))
        return;
    if (sums == NULL || event->name_length >= VLOG_NAME_KEY_BYTES)
        sums = method->sums =
            ensure_method(diff, normalize(diff, vlog_event_text(event, VLOG_FIELD_METHOD)));
    if (sums->run != diff->run) {
        sums->run = diff->run;
        sums->level = NULL;
        sums->total_us = sums->code_bytes = VLOG_UNKNOWN;
        g_ptr_array_add(diff->methods_in_run, sums);
    }
    if (event->kind != VLOG_EVENT_COMPILE_END)
        return;
    sums->total_us = vlog_sum(sums->total_us, vlog_event_number(event, VLOG_FIELD_DURATION_US));
    if (is_new_body) {
        sums->level = intern(diff, vlog_event_text(event, VLOG_FIELD_LEVEL));
        sums->code_bytes = vlog_event_number(event, VLOG_FIELD_CODE_BYTES);
    } else if (sums->level == NULL) {
        sums->level = "(loop or thunk)";
    }
}

/* Both names are interned. */
static VlogDecision *
ensure_decision(VlogDiff *diff, const char *root, const char *callee)
{
    VlogDecision key = {.root = root, .callee = callee};
    VlogDecision *decision = g_hash_table_lookup(diff->decisions, &key);

    if (decision == NULL) {
        decision = g_memdup2(&key, sizeof key);
        g_hash_table_add(diff->decisions, decision);
    }
    return decision;
}

static void
add_decision(VlogDiff *diff, const VlogEvent *event)
{
    const char *root = intern(diff, normalize(diff, vlog_event_text(event, VLOG_FIELD_ROOT)));
    VlogDecision *decision = ensure_decision(
        diff, root, intern(diff, normalize(diff, vlog_event_text(event, VLOG_FIELD_METHOD))));

    if (event->kind == VLOG_EVENT_INLINED) {
        decision->inlined_runs[diff->side] += decision->inlined_in != diff->run;
        decision->inlined_in = diff->run;
    } else {
        decision->called_runs[diff->side] += decision->called_in != diff->run;
        decision->called_in = diff->run;
    }
}

static VlogDiffSetting *
ensure_setting(VlogDiff *diff, VlogSide side, const char *setting)
{
    diff->has_settings[side] = TRUE;
    return vlog_name_table_ensure(&diff->settings, setting, NULL);
}

static void
add_header(VlogDiff *diff, const VlogEvent *event)
{
    g_auto(GStrv) settings = vlog_vm_of(event->source)
                                 ->list_settings(vlog_event_text(event, VLOG_FIELD_NAME),
                                                 vlog_event_text(event, VLOG_FIELD_TEXT));

    for (GStrv setting = settings; *setting != NULL; setting++) {
        VlogDiffSetting *known = ensure_setting(diff, diff->side, *setting);

        known->runs[diff->side] += known->last_run != diff->run;
        known->last_run = diff->run;
    }
}

static void
begin_run(gpointer self)
{
    VlogDiff *diff = self;

    g_array_set_size(diff->by_id, 0);
    diff->code = vlog_final_code_new(diff->base.source, NULL, NULL);
    if (diff->stats == NULL) {
        diff->run++;
        diff->has_several_jvms = FALSE;
        diff->stats = vlog_comp_stats_new();
        diff->metrics = vlog_metrics_new();
        diff->doctor = vlog_doctor_new();
    }
    if (diff->base.source->content != VLOG_CONTENT_METRICS && diff->base.run > 1 &&
        !diff->has_several_jvms) {
        diff->has_several_jvms = TRUE;
        vlog_source_add_remark(diff->base.source,
                               "it holds several JVMs, which are added up as one run");
    }
}

static void
add(gpointer self, const VlogEvent *event)
{
    VlogDiff *diff = self;

    if (event->source->content == VLOG_CONTENT_METRICS) {
        vlog_analysis_pass_on(diff->metrics, event);
    } else {
        vlog_analysis_pass_on(diff->stats, event);
        vlog_analysis_pass_on(diff->doctor, event);
        /* A log without inlining has no final code to pay for. */
        if (diff->code->builder.has_seen_any || (VLOG_BIT(event->kind) & VLOG_TREE_KINDS))
            vlog_final_code_add(diff->code, event);
    }
    if (vlog_event_has(event, VLOG_FIELD_METHOD_ID))
        add_to_method(diff, event);
    else if (event->kind == VLOG_EVENT_HEADER && vlog_event_has(event, VLOG_FIELD_TEXT))
        add_header(diff, event);
    else if ((event->kind == VLOG_EVENT_INLINED || event->kind == VLOG_EVENT_CALLED) &&
             vlog_event_has(event, VLOG_FIELD_ROOT) &&
             !vlog_vm_is_overruled(vlog_vm_of(event->source),
                                   vlog_event_text(event, VLOG_FIELD_LEVEL), NULL))
        add_decision(diff, event);
}

static void
end_run(gpointer self)
{
    VlogDiff *diff = self;
    VlogFinalCode *code = g_steal_pointer(&diff->code);

    vlog_final_code_end(code);
    /* A recording tells of too few compiles, and too little of each. */
    if (vlog_final_code_is_known(code) && diff->base.source->format != VLOG_FORMAT_JFR)
        g_ptr_array_add(diff->final_code[diff->side], code);
    else
        vlog_final_code_free(code);
}

static gpointer
new_like(gpointer self)
{
    VlogDiff *like = vlog_diff_new();

    like->side = ((VlogDiff *)self)->side;
    like->baseline_formats = ((VlogDiff *)self)->baseline_formats;
    like->baseline_vm = ((VlogDiff *)self)->baseline_vm;
    return like;
}

static void
merge_side(VlogDiff *diff, const VlogDiff *later, VlogSide side)
{
    GHashTableIter decisions;

    for (guint i = 0; i < later->final_code[side]->len; i++)
        g_ptr_array_add(diff->final_code[side],
                        g_steal_pointer(&later->final_code[side]->pdata[i]));
    for (VlogDiffPart part = 0; part < VLOG_N_MEASURED_PARTS; part++) {
        for (guint i = 0; i < later->measures[part].records->len; i++) {
            const VlogMeasure *from = later->measures[part].records->pdata[i];
            VlogMeasure *into =
                ensure_measure(diff, part, (VlogColumn){from->name, from->title, from->type});

            g_array_append_vals(into->samples[side], from->samples[side]->data,
                                from->samples[side]->len);
            into->unknown[side] += from->unknown[side];
        }
    }
    for (guint i = 0; i < later->methods.records->len; i++) {
        const VlogDiffMethod *method = later->methods.records->pdata[i];
        VlogMethodSide more = method->sides[side];

        more.level = intern(diff, more.level);
        add_method_side(&ensure_method(diff, method->name)->sides[side], more);
    }
    g_hash_table_iter_init(&decisions, later->decisions);
    for (VlogDecision *from; g_hash_table_iter_next(&decisions, (gpointer *)&from, NULL);) {
        VlogDecision *into =
            ensure_decision(diff, intern(diff, from->root), intern(diff, from->callee));

        into->inlined_runs[side] += from->inlined_runs[side];
        into->called_runs[side] += from->called_runs[side];
    }
    for (guint i = 0; i < later->settings.records->len; i++) {
        const VlogDiffSetting *setting = later->settings.records->pdata[i];

        if (setting->runs[side] > 0)
            ensure_setting(diff, side, setting->name)->runs[side] += setting->runs[side];
    }
    for (guint i = 0; i < later->findings.records->len; i++) {
        const VlogDiffFinding *finding = later->findings.records->pdata[i];

        add_finding(diff, side, finding->id, finding->runs[side], finding->worst[side],
                    finding->message);
        if (finding->is_unchecked_in_a)
            note_unchecked(diff, finding->id);
    }
    if (diff->runs[side] == 0)
        diff->first_logs[side] = intern(diff, later->first_logs[side]);
    diff->runs_without_failure_lines[side] += later->runs_without_failure_lines[side];
    diff->runs[side] += later->runs[side];
    diff->has_dumps[side] |= later->has_dumps[side];
    diff->tiered_runs[side] += later->tiered_runs[side];
    diff->warming_runs[side] += later->warming_runs[side];
    diff->partial_runs[side] += later->partial_runs[side];
    diff->top_tier[side] += later->top_tier[side];
    diff->runs_with_top_tier[side] += later->runs_with_top_tier[side];
}

static void
merge(gpointer self, gpointer data)
{
    VlogDiff *diff = self;
    g_autoptr(VlogDiff) later = data;

    for (VlogSide side = 0; side < VLOG_N_SIDES; side++) {
        if (later->runs[side] > 0 || later->has_dumps[side])
            merge_side(diff, later, side);
    }
    diff->contents |= later->contents;
    if (later->baseline_vm != NULL)
        diff->baseline_vm = later->baseline_vm;
    diff->baseline_formats |= later->baseline_formats;
    diff->formats |= later->formats;
    diff->is_windowed |= later->is_windowed;
    if (diff->error == NULL)
        diff->error = g_steal_pointer(&later->error);
}

static VlogWants
want(G_GNUC_UNUSED gpointer self)
{
    return (VlogWants){VLOG_CONTENT_JIT | VLOG_CONTENT_METRICS, G_MAXUINT64, VLOG_WANTS_REFUSALS,
                       NULL};
}

static const VlogAnalysisClass class = {
    .want = want,
    .free = (GDestroyNotify)vlog_diff_free,
    .begin_run = begin_run,
    .add = add,
    .end_run = end_run,
    .end_log = end_log,
    .new_like = new_like,
    .merge = merge,
};

void
vlog_diff_set_side(VlogDiff *diff, VlogSide side)
{
    g_return_if_fail(diff != NULL && (guint)side < VLOG_N_SIDES);
    if (side != diff->side)
        vlog_analysis_finish(&diff->base);
    diff->side = side;
}

void
vlog_diff_add(VlogDiff *diff, VlogSide side, const VlogEvent *event)
{
    g_return_if_fail(diff != NULL && (guint)side < VLOG_N_SIDES && event != NULL);
    vlog_diff_set_side(diff, side);
    vlog_analysis_add(&diff->base, &event, 1);
}
