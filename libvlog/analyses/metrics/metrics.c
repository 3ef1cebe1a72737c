#include "analyses/metrics/metrics-private.h"
#include "core/signature-private.h"
#include "vms/vm-private.h"

static const VlogAnalysisClass class;

VlogMetrics *
vlog_metrics_new(void)
{
    VlogMetrics *metrics = g_new0(VlogMetrics, 1);

    metrics->base.class = &class;
    vlog_name_table_init(&metrics->metrics, sizeof(VlogMetric));
    vlog_name_table_init(&metrics->namesakes, sizeof(VlogInstances));
    metrics->roots = g_array_new(FALSE, FALSE, sizeof(VlogRoot));
    metrics->methods = vlog_scope_new(metrics, "Methods");
    metrics->name = g_string_new(NULL);
    return metrics;
}

static void
namesakes_clear(gpointer record)
{
    g_ptr_array_unref(((VlogInstances *)record)->threads);
}

void
vlog_metrics_free(VlogMetrics *metrics)
{
    if (metrics == NULL)
        return;
    for (guint i = 0; i < metrics->roots->len; i++)
        vlog_scope_free(g_array_index(metrics->roots, VlogRoot, i).scope);
    g_array_unref(metrics->roots);
    vlog_scope_free(metrics->methods);
    vlog_name_table_clear(&metrics->metrics, NULL);
    vlog_name_table_clear(&metrics->namesakes, namesakes_clear);
    vlog_analysis_clear(&metrics->base);
    g_string_free(metrics->name, TRUE);
    g_free(metrics);
}

void
vlog_metrics_set_scoping(VlogMetrics *metrics, VlogScoping scoping)
{
    g_return_if_fail(metrics != NULL);
    metrics->scoping = scoping;
}

static const VlogMetric *
define(VlogMetrics *metrics, const char *name, VlogUnit unit)
{
    GPtrArray *known = metrics->metrics.records;

    /* No summary will be made, so any metric can stand in. */
    metrics->has_too_many |= known->len > VLOG_MAX_METRICS;
    if (metrics->has_too_many)
        return known->pdata[0];

    gboolean is_new;
    VlogMetric *metric = vlog_name_table_ensure(&metrics->metrics, name, &is_new);

    if (is_new) {
        metric->unit = unit;
        metric->id = metrics->metrics.records->len - 1;
    } else if (metric->unit != unit) {
        metrics->ambiguous_metric = metric->name;
    }
    return metric;
}

static VlogScope *
add_root(VlogMetrics *metrics, const char *name, VlogRootKind kind)
{
    VlogRoot root = {vlog_scope_new(metrics, name), kind};

    g_array_append_val(metrics->roots, root);
    return root.scope;
}

VlogScope *
vlog_metrics_add_thread(VlogMetrics *metrics, const char *name)
{
    g_return_val_if_fail(metrics != NULL && name != NULL, NULL);
    return add_root(metrics, name, VLOG_ROOT_FILLED_THREAD);
}

void
vlog_scope_add(VlogScope *scope, const char *metric, VlogUnit unit, gint64 amount)
{
    g_return_if_fail(scope != NULL && metric != NULL && (guint)unit <= VLOG_UNIT_WALL_NANOSECONDS);
    vlog_scope_add_reading(scope, define(scope->owner, metric, unit),
                           vlog_known_or(amount, VLOG_OVERFLOW));
}

void
vlog_metrics_clear(VlogMetrics *metrics)
{
    g_return_if_fail(metrics != NULL);
    for (guint i = 0; i < metrics->roots->len; i++)
        vlog_scope_zero(g_array_index(metrics->roots, VlogRoot, i).scope);
    vlog_scope_zero(metrics->methods);
}

static VlogScope *
find_thread(VlogMetrics *metrics, const char *name, gboolean is_another)
{
    gboolean is_new;
    VlogInstances *namesakes = vlog_name_table_ensure(&metrics->namesakes, name, &is_new);

    if (is_new)
        namesakes->threads = g_ptr_array_new();
    if (namesakes->dump_serial != metrics->dump_serial)
        namesakes->used_in_dump = 0;
    namesakes->dump_serial = metrics->dump_serial;
    if (is_another || namesakes->used_in_dump == 0)
        namesakes->used_in_dump++;
    if (namesakes->used_in_dump > namesakes->threads->len)
        g_ptr_array_add(namesakes->threads, add_root(metrics, name, VLOG_ROOT_THREAD));
    return namesakes->threads->pdata[namesakes->used_in_dump - 1];
}

static VlogScope *
find_sums(VlogMetrics *metrics)
{
    if (metrics->sums == NULL)
        metrics->sums = add_root(metrics, "Summary", VLOG_ROOT_SUMS);
    return metrics->sums;
}

/* Returns the root that an event's SCOPE starts from, and the rest of that path. */
static VlogScope *
find_root(VlogMetrics *metrics, const VlogEvent *event, const char **rest)
{
    const char *thread = vlog_event_text(event, VLOG_FIELD_THREAD_NAME);
    const char *path = vlog_event_text(event, VLOG_FIELD_SCOPE);

    if (thread != NULL) {
        *rest = g_str_has_prefix(path, thread) ? path + strlen(thread) : "";
        return find_thread(metrics, thread, FALSE);
    }
    *rest = path + strcspn(path, ".");
    if (!g_str_has_prefix(path, "Global"))
        return find_sums(metrics);
    if (metrics->global == NULL)
        metrics->global = add_root(metrics, "Global", VLOG_ROOT_GLOBAL);
    return metrics->global;
}

/* Follows ".a.b" down from `scope`. */
static VlogScope *
descend(VlogMetrics *metrics, VlogScope *scope, const char *path)
{
    while (*path++ == '.' && scope->depth < VLOG_MAX_DEPTH) {
        gssize length = (gssize)strcspn(path, ".");
        g_string_append_len(g_string_truncate(metrics->name, 0), path, length);
        scope = vlog_scope_enter(scope, metrics->name->str);
        path += length;
    }
    return scope;
}

/* The indented layout announces its scopes, whose names may hold dots; CSV has only paths. */
static VlogScope *
find_scope(VlogMetrics *metrics, const VlogEvent *event)
{
    gint64 depth = vlog_event_number(event, VLOG_FIELD_DEPTH);
    gboolean is_opening = event->kind == VLOG_EVENT_METRIC_SCOPE;
    const char *rest;

    if (vlog_known(depth) && depth - is_opening >= 0 && metrics->open[depth - is_opening] != NULL) {
        VlogScope *open = metrics->open[depth - is_opening];
        return is_opening ? vlog_scope_enter(open, vlog_event_text(event, VLOG_FIELD_NAME)) : open;
    }

    VlogScope *root = find_root(metrics, event, &rest);
    return descend(metrics, root, rest);
}

static VlogUnit
parse_unit(const char *unit)
{
    return g_str_equal(unit, "ns")        ? VLOG_UNIT_NANOSECONDS
           : g_str_equal(unit, "bytes")   ? VLOG_UNIT_BYTES
           : g_str_equal(unit, "wall_ns") ? VLOG_UNIT_WALL_NANOSECONDS
                                          : VLOG_UNIT_COUNT;
}

static void
add_metric(VlogMetrics *metrics, const VlogEvent *event)
{
    const char *name = vlog_event_text(event, VLOG_FIELD_NAME);
    const char *method = vlog_event_text(event, VLOG_FIELD_METHOD);
    gint64 value = vlog_event_number(event, VLOG_FIELD_VALUE);
    /* A method row's unit may be a guess, which the tree before it outranks. */
    const VlogMetric *metric = method != NULL && metrics->dump_has_tree
                                   ? vlog_name_table_find(&metrics->metrics, name)
                                   : NULL;

    if (metric == NULL)
        metric = define(metrics, name, parse_unit(vlog_event_text(event, VLOG_FIELD_UNIT)));
    if (method != NULL) {
        vlog_scope_add_reading(vlog_scope_enter(metrics->methods, method), metric, value);
        /* Where a dump has both, the tree holds these values already. */
        if (!metrics->dump_has_tree)
            vlog_scope_add_reading(find_sums(metrics), metric, value);
        return;
    }
    metrics->dump_has_tree |= vlog_event_has(event, VLOG_FIELD_SCOPE);
    vlog_scope_add_reading(vlog_event_has(event, VLOG_FIELD_SCOPE) ? find_scope(metrics, event)
                                                                   : find_sums(metrics),
                           metric, value);
}

static VlogScope *
find_compile_scope(VlogMetrics *metrics, const VlogEvent *event)
{
    const char *method = vlog_event_text(event, VLOG_FIELD_METHOD);
    gint64 thread = vlog_event_number(event, VLOG_FIELD_THREAD);
    char name[64] = "JIT Compilation Thread";

    if (vlog_known(thread))
        g_snprintf(name, sizeof name, "JIT Compilation Thread-%03" G_GINT64_FORMAT, thread);

    VlogScope *scope = find_thread(metrics, name, FALSE);
    if (metrics->scoping == VLOG_SCOPING_LEVEL) {
        const char *level = vlog_level_row(event);
        return vlog_scope_enter(scope, level != NULL ? level : "(no level)");
    }

    gsize package_length = vlog_signature_split(method).package_length;
    scope = vlog_scope_enter(scope, vlog_signature_get_package(method, metrics->name));
    return vlog_scope_enter(scope, vlog_signature_get_class(method, metrics->name) +
                                       (package_length > 0 ? package_length + 1 : 0));
}

static void
add_field(VlogScope *scope, const char *metric, VlogUnit unit, gint64 value)
{
    if (!vlog_known(value))
        return;
    if (unit == VLOG_UNIT_NANOSECONDS && __builtin_mul_overflow(value, VLOG_NS_PER_US, &value))
        value = VLOG_OVERFLOW;
    vlog_scope_add(scope, metric, unit, value);
}

static void
add_attempt(VlogMetrics *metrics, const VlogEvent *event)
{
    VlogScope *scope = find_compile_scope(metrics, event);
    gboolean succeeded = event->kind == VLOG_EVENT_COMPILE_END;

    vlog_scope_add(scope, "Compilations", VLOG_UNIT_COUNT, succeeded);
    vlog_scope_add(scope, "Failures", VLOG_UNIT_COUNT, !succeeded);
    add_field(scope, succeeded ? "CompilationTime" : "FailureTime", VLOG_UNIT_NANOSECONDS,
              vlog_event_number(event, VLOG_FIELD_DURATION_US));
    add_field(scope, "ScratchMemory", VLOG_UNIT_BYTES,
              vlog_event_number(event, VLOG_FIELD_SCRATCH_RESERVED_BYTES));
    if (succeeded) {
        add_field(scope, "CodeSize", VLOG_UNIT_BYTES,
                  vlog_event_number(event, VLOG_FIELD_CODE_BYTES));
        add_field(scope, "Bytecodes", VLOG_UNIT_COUNT,
                  vlog_event_number(event, VLOG_FIELD_BYTECODE_BYTES));
    }
}

static void
begin_run(gpointer self)
{
    VlogMetrics *metrics = self;

    metrics->dump_serial++;
    metrics->dump_has_tree = FALSE;
    metrics->global = NULL;
    memset(metrics->open, 0, sizeof metrics->open);
}

static void
add(gpointer self, const VlogEvent *event)
{
    VlogMetrics *metrics = self;

    if (event->kind == VLOG_EVENT_METRIC)
        add_metric(metrics, event);
    else if (event->kind == VLOG_EVENT_METRIC_SCOPE)
        metrics->open[vlog_event_number(event, VLOG_FIELD_DEPTH)] = find_scope(metrics, event);
    else if (event->kind == VLOG_EVENT_METRIC_THREAD)
        find_thread(metrics, vlog_event_text(event, VLOG_FIELD_THREAD_NAME), TRUE);
    else if (vlog_event_is_attempt(event))
        add_attempt(metrics, event);
}

static gpointer
new_like(gpointer self)
{
    VlogMetrics *like = vlog_metrics_new();

    like->scoping = ((VlogMetrics *)self)->scoping;
    return like;
}

static void
merge_scope(VlogScope *into, const VlogScope *from)
{
    for (guint i = 0; i < vlog_scope_n_readings(from); i++) {
        const VlogReading *reading = vlog_scope_reading(from, i);

        vlog_scope_add(into, reading->metric->name, reading->metric->unit, reading->value);
    }
    for (guint i = 0; i < vlog_scope_n_children(from); i++) {
        const VlogScope *child = from->children->pdata[i];

        merge_scope(vlog_scope_enter(into, child->name), child);
    }
}

static void
merge(gpointer self, gpointer data)
{
    VlogMetrics *metrics = self;
    g_autoptr(VlogMetrics) later = data;

    begin_run(metrics);
    for (guint i = 0; i < later->metrics.records->len; i++) {
        const VlogMetric *metric = later->metrics.records->pdata[i];
        const VlogMetric *own = define(metrics, metric->name, metric->unit);

        if (metric->name == later->ambiguous_metric)
            metrics->ambiguous_metric = own->name;
    }
    for (guint i = 0; i < later->roots->len; i++) {
        const VlogRoot *root = &g_array_index(later->roots, VlogRoot, i);

        merge_scope(root->kind == VLOG_ROOT_SUMS ? find_sums(metrics)
                    : root->kind == VLOG_ROOT_THREAD
                        ? find_thread(metrics, root->scope->name, TRUE)
                        : add_root(metrics, root->scope->name, root->kind),
                    root->scope);
    }
    merge_scope(metrics->methods, later->methods);
    metrics->has_too_many |= later->has_too_many;
}

static VlogWants
want(G_GNUC_UNUSED gpointer self)
{
    guint64 metric_kinds = VLOG_BIT(VLOG_EVENT_METRIC_START) | VLOG_BIT(VLOG_EVENT_METRIC_THREAD) |
                           VLOG_BIT(VLOG_EVENT_METRIC_SCOPE) | VLOG_BIT(VLOG_EVENT_METRIC_METHOD) |
                           VLOG_BIT(VLOG_EVENT_METRIC);

    return (VlogWants){VLOG_CONTENT_JIT | VLOG_CONTENT_METRICS, VLOG_ATTEMPT_KINDS | metric_kinds,
                       0, NULL};
}

static const VlogAnalysisClass class = {
    .want = want,
    .free = (GDestroyNotify)vlog_metrics_free,
    .begin_run = begin_run,
    .add = add,
    .new_like = new_like,
    .merge = merge,
};

void
vlog_metrics_add(VlogMetrics *metrics, const VlogEvent *event)
{
    g_return_if_fail(metrics != NULL && event != NULL);
    vlog_analysis_add(&metrics->base, &event, 1);
}
