/* Takes the runs of both sides, with their options and findings. */

#include "analyses/diff/diff-private.h"
#include "analyses/doctor/doctor-private.h"
#include "vms/vm-private.h"

static const VlogAnalysisClass class;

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
    vlog_diff_init_methods(diff);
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

const char *
vlog_diff_intern(VlogDiff *diff, const char *word)
{
    return word != NULL ? *(const char **)vlog_name_table_ensure(&diff->words, word, NULL) : NULL;
}

static void
add_finding(VlogDiff *diff, VlogSide side, const char *id, guint runs, VlogSeverity severity,
            const char *message)
{
    VlogDiffFinding *finding = vlog_name_table_ensure(&diff->findings, id, NULL);

    if (runs > 0 && (finding->runs[side] == 0 || severity > finding->worst[side])) {
        finding->worst[side] = severity;
        if (side == VLOG_SIDE_B)
            finding->message = vlog_diff_intern(diff, message);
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
        vlog_diff_sample_metrics(diff);
    } else if (!(source->shows & VLOG_SHOWS_COMPILES) &&
               !vlog_known(source->since_start.compiled)) {
        /* A crash report or a dump has findings, but is no run to take figures from. */
        sample_findings(diff);
        diff->has_dumps[diff->side] = TRUE;
        diff->contents |= source->content;
        forget_run(diff);
        return;
    } else {
        vlog_diff_sample_compiles(diff);
        vlog_diff_sample_counters(diff, source->since_start);
        if (vlog_comp_stats_shows(diff->stats, VLOG_SHOWS_COMPILES))
            vlog_diff_sample_methods(diff);
        sample_findings(diff);
        check_form(diff, source);
        for (guint row = 0; diff->side == VLOG_SIDE_A && row < diff->doctor->gaps.rules->n_rows;
             row++)
            note_unchecked(diff, vlog_table_get_string(diff->doctor->gaps.rules, row, "id"));
    }
    if (diff->runs[diff->side] == 0)
        diff->first_logs[diff->side] = vlog_diff_intern(diff, source->title);
    if (diff->side == VLOG_SIDE_A) {
        diff->baseline_formats |= VLOG_BIT(source->format);
        diff->baseline_vm = source->vm;
    }
    diff->contents |= source->content;
    diff->formats |= VLOG_BIT(source->format);
    diff->is_windowed |= source->windowed;
    if (source->windowed)
        diff->window = source->window;
    diff->runs[diff->side]++;
    forget_run(diff);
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
        vlog_diff_add_to_method(diff, event);
    else if (event->kind == VLOG_EVENT_HEADER && vlog_event_has(event, VLOG_FIELD_TEXT))
        add_header(diff, event);
    else if ((event->kind == VLOG_EVENT_INLINED || event->kind == VLOG_EVENT_CALLED) &&
             vlog_event_has(event, VLOG_FIELD_ROOT) &&
             !vlog_vm_is_overruled(vlog_vm_of(event->source),
                                   vlog_event_text(event, VLOG_FIELD_LEVEL), NULL))
        vlog_diff_add_decision(diff, event);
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
    for (guint i = 0; i < later->final_code[side]->len; i++)
        g_ptr_array_add(diff->final_code[side],
                        g_steal_pointer(&later->final_code[side]->pdata[i]));
    vlog_diff_merge_samples(diff, later, side);
    vlog_diff_merge_methods(diff, later, side);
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
        diff->first_logs[side] = vlog_diff_intern(diff, later->first_logs[side]);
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
    if (later->is_windowed)
        diff->window = later->window;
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
