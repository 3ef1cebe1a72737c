#include "analyses/doctor/doctor-private.h"

#include "analyses/doctor/rules-private.h"
#include "classes/class-path-private.h"

static const VlogAnalysisClass class;
static const char *const severity_names[] = {"info", "warning", "error"};

static const VlogColumn columns[] = {
    {"id", "Id", VLOG_TYPE_TEXT},        {"severity", "Severity", VLOG_TYPE_TEXT},
    {"path", "Log", VLOG_TYPE_TEXT},     {"message", "Message", VLOG_TYPE_TEXT},
    {"cause", NULL, VLOG_TYPE_TEXT},     {"advice", NULL, VLOG_TYPE_TEXT},
    {"count", NULL, VLOG_TYPE_COUNT},    {"total_us", NULL, VLOG_TYPE_MICROS},
    {"first_us", NULL, VLOG_TYPE_CLOCK}, {"lines", NULL, VLOG_TYPE_NUMBERS},
    {"methods", NULL, VLOG_TYPE_WORDS},  {"stream", NULL, VLOG_TYPE_TEXT},
    {"options", NULL, VLOG_TYPE_WORDS},
};

const char *
vlog_severity_get_name(VlogSeverity severity)
{
    return severity_names[severity];
}

VlogSeverity
vlog_finding_get_severity(const VlogTable *findings, guint row)
{
    VlogSeverity severity = VLOG_SEVERITY_INFO;

    while (severity < VLOG_SEVERITY_ERROR &&
           !g_str_equal(severity_names[severity], vlog_table_get_string(findings, row, "severity")))
        severity++;
    return severity;
}

static void
detail_clear(gpointer detail)
{
    g_free(((VlogFindingDetail *)detail)->worst_method);
}

VlogDoctor *
vlog_doctor_new(void)
{
    VlogDoctor *doctor = g_new0(VlogDoctor, 1);

    doctor->base.class = &class;
    doctor->findings = VLOG_TABLE_NEW(columns);
    doctor->details = g_array_new(FALSE, FALSE, sizeof(VlogFindingDetail));
    g_array_set_clear_func(doctor->details, detail_clear);
    doctor->logs = vlog_fleet_logs_new();
    vlog_gaps_init(&doctor->gaps);
    doctor->states = vlog_states_new();
    doctor->hottest = vlog_hottest_new();
    doctor->outages = g_array_new(FALSE, FALSE, sizeof(VlogOutage));
    doctor->outage_rows = g_array_new(FALSE, FALSE, sizeof(guint));
    return doctor;
}

void
vlog_doctor_free(VlogDoctor *doctor)
{
    if (doctor == NULL)
        return;
    g_clear_pointer(&doctor->symptoms, vlog_symptoms_free);
    vlog_analysis_clear(&doctor->base);
    vlog_table_free(doctor->findings);
    vlog_comp_stats_free(doctor->stats);
    g_array_unref(doctor->logs);
    vlog_gaps_clear(&doctor->gaps);
    vlog_table_free(doctor->states);
    vlog_table_free(doctor->hottest);
    g_clear_pointer(&doctor->past, vlog_table_free);
    g_array_unref(doctor->details);
    g_array_unref(doctor->outages);
    g_array_unref(doctor->outage_rows);
    g_free(doctor);
}

gboolean
vlog_doctor_ignore(VlogDoctor *doctor, const char *id, GError **error)
{
    g_autoptr(GString) ids = g_string_new(NULL);

    g_return_val_if_fail(doctor != NULL && id != NULL, FALSE);
    for (const VlogRule *rule = vlog_rules; rule->id != NULL; rule++) {
        if (g_str_equal(rule->id, id)) {
            doctor->ignored |= VLOG_BIT(rule - vlog_rules);
            return TRUE;
        }
        g_string_append_printf(ids, " %s", rule->id);
    }
    g_set_error(error, VLOG_ERROR, VLOG_ERROR_INVALID_ARGUMENT,
                "no rule is called '%s'; the ids are%s", id, ids->str);
    return FALSE;
}

void
vlog_doctor_set_each(VlogDoctor *doctor, gboolean each)
{
    g_return_if_fail(doctor != NULL);
    doctor->shows_each = each;
}

/* A sentence on where the method is in its source, or NULL. A storm names its own lines. */
static char *
locate(const VlogDoctor *doctor, const VlogEvidence *evidence)
{
    VlogClassPath *class_path = doctor->base.source->class_path;
    const char *method = evidence->worst_method;

    if (method == NULL || evidence->repeats > 0 || class_path == NULL ||
        !vlog_class_path_may_hold(class_path, method))
        return NULL;

    VlogPlace place = vlog_class_path_find_place(class_path, method, 0);

    return place.file != NULL
               ? g_strdup_printf(" %s begins at %s.", method, vlog_place_spell(place).text)
               : NULL;
}

static void
add_finding(VlogDoctor *doctor, const VlogRule *rule, const VlogVerdict *verdict)
{
    const VlogEvidence *evidence = verdict->evidence;
    const GArray *outages = doctor->symptoms->outages;
    g_autofree char *methods = g_strjoinv("\n", (GStrv)evidence->methods);
    g_autoptr(GString) lines = g_string_new(NULL);
    const VlogVm *vm = doctor->symptoms->vm;
    g_autofree char *topic = g_strjoin("/", rule->id, verdict->variant, NULL);
    const VlogAdvice *advice = vlog_vm_find_advice(vm, topic);

    if (advice == NULL)
        return;

    VlogCase facts = {
        .methods = (const char *const *)evidence->methods,
        .worst_method = evidence->worst_method,
        .headers = evidence->headers,
        .limit = verdict->limit,
        .compiler = verdict->compiler != NULL ? verdict->compiler
                                              : vlog_vm_find_compiler(vm, evidence->level, NULL),
        .failed_heats = evidence->failed_heats |
                        (evidence->level != NULL ? 1U << vlog_level_heat(vm, evidence->level) : 0),
    };
    VlogRemedy remedy = vlog_vm_spell_advice(vm, advice, &facts);
    g_autofree char *what_to_try = remedy.text, *options = g_strjoinv("\n", remedy.options);

    g_autofree char *weight = vlog_doctor_weigh(doctor->symptoms, evidence),
                    *place = locate(doctor, evidence);
    g_autofree char *message =
        g_strconcat(verdict->message, weight != NULL ? weight : "", place, NULL);

    g_strfreev(remedy.options);
    for (gint64 i = 0;
         i < MIN(evidence->count, VLOG_EVIDENCE_LINES) && !doctor->base.source->has_no_lines; i++)
        g_string_append_printf(lines, "%s%" G_GINT64_FORMAT, i > 0 ? "\n" : "", evidence->lines[i]);
    VlogFindingDetail detail = {.whole = evidence->whole,
                                .repeats = evidence->repeats,
                                .worst_method = g_strdup(evidence->worst_method),
                                .vm = vm};

    if (evidence == &doctor->symptoms->evidence[VLOG_SYMPTOM_OUTAGE]) {
        detail.whole.to_us = vlog_max(detail.whole.to_us,
                                      g_array_index(outages, VlogOutage, outages->len - 1).to_us);
        g_array_append_vals(doctor->outages, outages->data, outages->len);
        while (doctor->outage_rows->len < doctor->outages->len)
            g_array_append_val(doctor->outage_rows, doctor->findings->n_rows);
    }
    VLOG_ADD_ROW(doctor->findings, TEXT(rule->id), TEXT(severity_names[verdict->severity]),
                 TEXT(doctor->base.source->path), TEXT(message), TEXT(advice->cause),
                 TEXT(what_to_try), NUMBER(evidence->count), NUMBER(evidence->total_us),
                 NUMBER(evidence->first_us), TEXT(lines->str), TEXT(methods),
                 TEXT(doctor->base.source->stream), TEXT(options));
    doctor->counts[verdict->severity]++;
    memcpy(detail.spans, evidence->spans, sizeof detail.spans);
    g_array_append_val(doctor->details, detail);
}

static void
end_log(gpointer self, VlogSource *source)
{
    VlogDoctor *doctor = self;
    g_autoptr(VlogCompStats) stats = g_steal_pointer(&doctor->stats);

    vlog_fleet_logs_add(doctor->logs, source, stats);

    if (doctor->symptoms == NULL)
        return;

    guint first_row = doctor->findings->n_rows;

    for (int severity = VLOG_SEVERITY_ERROR; severity >= VLOG_SEVERITY_INFO; severity--) {
        for (const VlogRule *rule = vlog_rules; rule->id != NULL; rule++) {
            VlogVerdict verdict = rule->judge(doctor->symptoms);
            /* Beside a real finding, it is no news that a crash report lacks compile lines. */
            gboolean is_noise =
                verdict.evidence == &doctor->symptoms->evidence[VLOG_SYMPTOM_FIRST_LINE] &&
                doctor->findings->n_rows > first_row;

            if (verdict.evidence != NULL && (int)verdict.severity == severity && !is_noise &&
                !(doctor->ignored & VLOG_BIT(rule - vlog_rules)))
                add_finding(doctor, rule, &verdict);
            g_free(verdict.message);
        }
    }
    vlog_gaps_add(&doctor->gaps, doctor, first_row);
    vlog_doctor_add_state(doctor);
    g_clear_pointer(&doctor->symptoms, vlog_symptoms_free);
}

static gpointer
new_like(gpointer self)
{
    VlogDoctor *like = vlog_doctor_new();

    like->shows_each = ((VlogDoctor *)self)->shows_each;
    like->ignored = ((VlogDoctor *)self)->ignored;
    return like;
}

static void
remember(VlogDoctor *doctor, const VlogTable *findings)
{
    if (doctor->past == NULL)
        doctor->past = VLOG_TABLE_NEW(columns);
    for (guint row = 0; row < findings->n_rows; row++)
        vlog_findings_add_new(doctor->past, findings, row);
}

static void
put_run_behind(VlogDoctor *doctor)
{
    g_autoptr(VlogDoctor) ended = new_like(doctor);

    ended->base.source = vlog_source_ref(doctor->base.source);
    ended->symptoms = g_steal_pointer(&doctor->symptoms);
    ended->stats = g_steal_pointer(&doctor->stats);
    end_log(ended, ended->base.source);
    remember(doctor, ended->findings);
}

static void
begin_run(gpointer self)
{
    VlogDoctor *doctor = self;

    /* What is watched is the JVM that runs now. */
    if (doctor->symptoms != NULL && doctor->base.source->is_followed)
        put_run_behind(doctor);
    if (doctor->symptoms == NULL) {
        doctor->symptoms = vlog_symptoms_new(&doctor->base);
        doctor->stats = vlog_comp_stats_new();
    }
}

static void
add(gpointer self, const VlogEvent *event)
{
    VlogDoctor *doctor = self;

    vlog_symptoms_add(doctor->symptoms, event);
    if (vlog_event_is_attempt(event) || vlog_event_ends_startup(event))
        vlog_analysis_pass_on(doctor->stats, event);
}

static void
end_run(gpointer self)
{
    vlog_symptoms_end_run(((VlogDoctor *)self)->symptoms);
}

static void
copy_findings(VlogDoctor *doctor, const VlogDoctor *later)
{
    for (guint i = 0; i < later->outages->len; i++) {
        guint row = doctor->findings->n_rows + g_array_index(later->outage_rows, guint, i);

        g_array_append_val(doctor->outage_rows, row);
    }
    g_array_append_vals(doctor->outages, later->outages->data, later->outages->len);
    for (guint i = 0; i < later->logs->len; i++)
        vlog_source_ref(g_array_index(later->logs, VlogFleetLog, i).source);
    g_array_append_vals(doctor->logs, later->logs->data, later->logs->len);
    vlog_table_append(doctor->findings, later->findings);
    vlog_gaps_merge(&doctor->gaps, &later->gaps);
    vlog_table_append(doctor->states, later->states);
    vlog_table_append(doctor->hottest, later->hottest);
    if (later->past != NULL)
        remember(doctor, later->past);
    for (guint i = 0; i < later->details->len; i++) {
        VlogFindingDetail detail = g_array_index(later->details, VlogFindingDetail, i);

        detail.worst_method = g_strdup(detail.worst_method);
        g_array_append_val(doctor->details, detail);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(doctor->counts); i++)
        doctor->counts[i] += later->counts[i];
}

static void
merge(gpointer self, gpointer later)
{
    copy_findings(self, later);
    vlog_doctor_free(later);
}

static gpointer
snapshot(gpointer self, VlogSource *source)
{
    const VlogDoctor *doctor = self;
    VlogDoctor *copy = new_like(self);

    copy->base.source = vlog_source_ref(source);
    copy_findings(copy, doctor);
    if (doctor->symptoms != NULL)
        copy->symptoms = vlog_symptoms_snapshot(doctor->symptoms);
    if (source->content == VLOG_CONTENT_JIT)
        end_log(copy, source);
    return copy;
}

static VlogWants
want(G_GNUC_UNUSED gpointer self)
{
    return (VlogWants){VLOG_CONTENT_JIT,
                       ~VLOG_CALL_KINDS & ~VLOG_OPTIMIZATION_KINDS &
                           ~VLOG_BIT(VLOG_EVENT_UNRECOGNIZED),
                       VLOG_WANTS_REFUSALS, NULL};
}

static const VlogAnalysisClass class = {
    .want = want,
    .free = (GDestroyNotify)vlog_doctor_free,
    .begin_run = begin_run,
    .add = add,
    .end_run = end_run,
    .end_log = end_log,
    .new_like = new_like,
    .merge = merge,
    .snapshot = snapshot,
};

void
vlog_doctor_add(VlogDoctor *doctor, const VlogEvent *event)
{
    g_return_if_fail(doctor != NULL && event != NULL);
    vlog_analysis_add(&doctor->base, &event, 1);
}

guint
vlog_doctor_count(VlogDoctor *doctor, VlogSeverity least)
{
    guint count = 0;

    g_return_val_if_fail(doctor != NULL, 0);
    vlog_analysis_finish(&doctor->base);
    for (guint severity = least; severity <= VLOG_SEVERITY_ERROR; severity++)
        count += doctor->counts[severity];
    return count;
}

VlogTable *
vlog_doctor_list(VlogDoctor *doctor)
{
    g_return_val_if_fail(doctor != NULL, NULL);
    vlog_analysis_finish(&doctor->base);

    VlogTable *copy = VLOG_TABLE_NEW(columns);
    vlog_table_append(copy, doctor->findings);
    return copy;
}
