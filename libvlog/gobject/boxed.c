/* The boxed types, and the calls that stand in for those whose lifetimes a binding cannot keep.
 *
 * A boxed type needs a copy, and most of these objects have none. So a copy shares the object, and
 * counts in its `extra_refs` the owners besides the first. */
#include <vlog/vlog-gobject.h>

#include "analyses/metrics/metrics-private.h"
#include "analyses/metrics/summary-private.h"
#include "core/table-private.h"
#include "export/exporter-private.h"
#include "reader/reader-private.h"

#define DEFINE_SHARING(Type, prefix, free_func)                                                    \
    static gpointer prefix##_share(gpointer object)                                                \
    {                                                                                              \
        g_atomic_int_inc(&((Type *)object)->extra_refs);                                           \
        return object;                                                                             \
    }                                                                                              \
    static void prefix##_release(gpointer object)                                                  \
    {                                                                                              \
        if (g_atomic_int_add(&((Type *)object)->extra_refs, -1) == 0)                              \
            free_func(object);                                                                     \
    }

static void
free_analysis(VlogAnalysis *analysis)
{
    analysis->class->free(analysis);
}

DEFINE_SHARING(VlogAnalysis, analysis, free_analysis)
DEFINE_SHARING(VlogOptions, options, vlog_options_free)
DEFINE_SHARING(VlogPushReader, push_reader, vlog_push_reader_free)
DEFINE_SHARING(VlogReader, reader, vlog_close)
DEFINE_SHARING(VlogSummary, summary, vlog_summary_free)
DEFINE_SHARING(VlogTable, table, vlog_table_free)

static VlogScope *
scope_share(VlogScope *scope)
{
    analysis_share(scope->owner);
    return scope;
}

static void
scope_release(VlogScope *scope)
{
    analysis_release(scope->owner);
}

/* NOLINTBEGIN(performance-no-int-to-ptr): in GLib's macros */
G_DEFINE_BOXED_TYPE(VlogClassPath, vlog_class_path, vlog_class_path_ref, vlog_class_path_unref)
G_DEFINE_BOXED_TYPE(VlogEvent, vlog_event, vlog_event_copy, vlog_event_free)
G_DEFINE_BOXED_TYPE(VlogOptions, vlog_options, options_share, options_release)
G_DEFINE_BOXED_TYPE(VlogPushReader, vlog_push_reader, push_reader_share, push_reader_release)
G_DEFINE_BOXED_TYPE(VlogReader, vlog_reader, reader_share, reader_release)
G_DEFINE_BOXED_TYPE(VlogScope, vlog_scope, scope_share, scope_release)
G_DEFINE_BOXED_TYPE(VlogSource, vlog_source, vlog_source_ref, vlog_source_unref)
G_DEFINE_BOXED_TYPE(VlogSummary, vlog_summary, summary_share, summary_release)
G_DEFINE_BOXED_TYPE(VlogTable, vlog_table, table_share, table_release)

#define ANALYSIS_MARK (g_quark_from_static_string("vlog-analysis"))
#define DEFINE_ANALYSIS_TYPE(Type, prefix)                                                         \
    G_DEFINE_BOXED_TYPE_WITH_CODE(Type, prefix, analysis_share, analysis_release,                  \
                                  g_type_set_qdata(g_define_type_id, ANALYSIS_MARK, #Type))

DEFINE_ANALYSIS_TYPE(VlogAnnotation, vlog_annotation)
DEFINE_ANALYSIS_TYPE(VlogCompStats, vlog_comp_stats)
DEFINE_ANALYSIS_TYPE(VlogDiff, vlog_diff)
DEFINE_ANALYSIS_TYPE(VlogDoctor, vlog_doctor)
DEFINE_ANALYSIS_TYPE(VlogExporter, vlog_exporter)
DEFINE_ANALYSIS_TYPE(VlogGroups, vlog_groups)
DEFINE_ANALYSIS_TYPE(VlogHistory, vlog_history)
DEFINE_ANALYSIS_TYPE(VlogInlining, vlog_inlining)
DEFINE_ANALYSIS_TYPE(VlogMetrics, vlog_metrics)
DEFINE_ANALYSIS_TYPE(VlogProfile, vlog_profile)
DEFINE_ANALYSIS_TYPE(VlogSite, vlog_site)
DEFINE_ANALYSIS_TYPE(VlogTimeline, vlog_timeline)
/* NOLINTEND(performance-no-int-to-ptr) */

VlogExporter *
vlog_exporter_new_full(VlogExportFormat format, VlogWriteFunc write, gpointer user_data,
                       GDestroyNotify destroy)
{
    VlogExporter *exporter = vlog_exporter_new(format, write, user_data);

    if (exporter != NULL)
        exporter->destroy = destroy;
    return exporter;
}

typedef struct {
    GStrvBuilder *warnings;
    GError *first_error;
} Problems;

static void
keep_problem(const GError *problem, gboolean is_error, gpointer data)
{
    Problems *problems = data;

    if (!is_error)
        g_strv_builder_add(problems->warnings, problem->message);
    else if (problems->first_error == NULL)
        problems->first_error = g_error_copy(problem);
}

/* A wrong value is an error and not a caller's bug, as no compiler has checked a script. */
static gboolean
add_analyses(VlogFeed *feed, const GValue *values, guint n_values, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);

    for (const GValue *value = values; value < values + n_values; value++) {
        if (!G_IS_VALUE(value) || g_type_get_qdata(G_VALUE_TYPE(value), ANALYSIS_MARK) == NULL ||
            g_value_get_boxed(value) == NULL || !g_hash_table_add(seen, g_value_get_boxed(value))) {
            g_set_error(error, VLOG_ERROR, VLOG_ERROR_INVALID_ARGUMENT,
                        "item %u is not an analysis, or is given twice", (guint)(value - values));
            return FALSE;
        }
        vlog_feed_add_analysis(feed, g_value_get_boxed(value));
    }
    if (n_values == 0)
        g_set_error(error, VLOG_ERROR, VLOG_ERROR_INVALID_ARGUMENT, "no analysis is given");
    return n_values > 0;
}

GStrv
vlog_analyze_paths(const char *const *paths, const GValue *analyses, guint n_analyses,
                   const VlogOptions *options, GError **error)
{
    g_return_val_if_fail(paths != NULL, NULL);

    g_autoptr(VlogFeed) feed = vlog_feed_new(options);
    g_autoptr(GStrvBuilder) warnings = g_strv_builder_new();
    Problems problems = {.warnings = warnings};

    if (!add_analyses(feed, analyses, n_analyses, error))
        return NULL;
    vlog_feed_set_callbacks(feed, keep_problem, NULL, &problems);
    vlog_feed_read_paths(feed, paths);
    if (problems.first_error == NULL)
        return g_strv_builder_end(warnings);
    g_propagate_error(error, problems.first_error);
    return NULL;
}

GStrv
vlog_analyze_paths_from_script(const char *const *paths, GValue **analyses, guint n_analyses,
                               const VlogOptions *options, GError **error)
{
    g_autofree GValue *values = g_new(GValue, n_analyses);

    for (guint i = 0; i < n_analyses; i++) {
        /* PyGObject passes None as NULL, and afterwards frees each item without a test for that. */
        if (analyses[i] == NULL)
            analyses[i] = g_value_init(g_slice_new0(GValue), G_TYPE_POINTER);
        values[i] = *analyses[i];
    }
    return vlog_analyze_paths(paths, values, n_analyses, options, error);
}
