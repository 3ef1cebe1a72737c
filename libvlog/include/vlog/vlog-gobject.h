/* GIO streams, and what language bindings need. This is the one header that needs GObject, so
 * vlog.h leaves it out: include it yourself, and add gio-2.0 to what you ask pkg-config for. */
#pragma once

#include <gio/gio.h>
#include <vlog/vlog.h>

G_BEGIN_DECLS

/**
 * vlog_open_stream:
 * @stream: a log, plain or compressed; the reader takes a reference, and does not close it
 * @name: what to call it in messages
 * @options: (nullable): how to read; those for threads and following have no effect
 * @cancellable: (nullable): ends the reading, from any thread, in %G_IO_ERROR_CANCELLED. Events
 *   that were already read come first.
 * @error: set if @options cannot be used
 *
 * Opens a stream. It is read only on the thread that asks for events, and its errors come out of
 * vlog_next_event() in their own domain.
 *
 * Returns: (transfer full): a reader; %NULL on error
 * Since: 1.1
 */
VLOG_API VlogReader *vlog_open_stream(GInputStream *stream, const char *name,
                                      const VlogOptions *options, GCancellable *cancellable,
                                      GError **error);

/**
 * vlog_analyze_paths:
 * @paths: (array zero-terminated=1) (element-type filename): as for vlog_feed_read_paths()
 * @analyses: (array length=n_analyses): values that hold different analyses, such as a
 *   #VlogCompStats and a #VlogDoctor
 * @n_analyses: at least 1
 * @options: (nullable): how to read
 * @error: the first log that could not be read; the others are in the results all the same
 *
 * Does the work of a `VlogFeed` in one call. This is the fast way to read logs from a binding.
 *
 * Returns: (transfer full) (array zero-terminated=1) (element-type filename): the warnings, perhaps
 *   none; %NULL on error
 * Since: 1.1
 */
VLOG_API GStrv vlog_analyze_paths(const char *const *paths, const GValue *analyses,
                                  guint n_analyses, const VlogOptions *options, GError **error);

/**
 * vlog_analyze_paths_from_script: (rename-to vlog_analyze_paths)
 * @paths: (array zero-terminated=1) (element-type filename): as for vlog_analyze_paths()
 * @analyses: (array length=n_analyses): a pointer to each value. One that is %NULL is an error, and
 *   is replaced by a value from g_slice_new0() for the caller to free
 * @n_analyses: at least 1
 * @options: (nullable): how to read
 * @error: as for vlog_analyze_paths()
 *
 * What bindings call in place of vlog_analyze_paths(), so that a `None` among the analyses is an
 * error. C has no use for it.
 *
 * Returns: (transfer full) (array zero-terminated=1) (element-type filename): the warnings, perhaps
 *   none; %NULL on error
 * Since: 1.2
 */
VLOG_API GStrv vlog_analyze_paths_from_script(const char *const *paths, GValue **analyses,
                                              guint n_analyses, const VlogOptions *options,
                                              GError **error);

/**
 * vlog_exporter_new_full: (constructor)
 * @format: what to write
 * @write: (scope notified) (closure user_data) (destroy destroy): gets the output
 * @user_data: for @write
 * @destroy: (nullable): frees @user_data along with the exporter
 *
 * Like vlog_exporter_new(), for a caller that cannot tell when the exporter is freed.
 *
 * Returns: (transfer full): an exporter that has written nothing yet
 * Since: 1.1
 */
VLOG_API VlogExporter *vlog_exporter_new_full(VlogExportFormat format, VlogWriteFunc write,
                                              gpointer user_data, GDestroyNotify destroy);

/* The boxed types, since 1.1. A boxed copy of an event is an event of its own. Any other shares its
 * object, so free that with g_boxed_free() alone once it has been copied. A copy of a scope shares
 * its whole tree. */
VLOG_API GType vlog_annotation_get_type(void);
VLOG_API GType vlog_class_path_get_type(void);
VLOG_API GType vlog_comp_stats_get_type(void);
VLOG_API GType vlog_diff_get_type(void);
VLOG_API GType vlog_doctor_get_type(void);
VLOG_API GType vlog_event_get_type(void);
VLOG_API GType vlog_exporter_get_type(void);
VLOG_API GType vlog_groups_get_type(void);
VLOG_API GType vlog_history_get_type(void);
VLOG_API GType vlog_inlining_get_type(void);
VLOG_API GType vlog_metrics_get_type(void);
VLOG_API GType vlog_options_get_type(void);
VLOG_API GType vlog_profile_get_type(void);
VLOG_API GType vlog_push_reader_get_type(void);
VLOG_API GType vlog_reader_get_type(void);
VLOG_API GType vlog_scope_get_type(void);
VLOG_API GType vlog_site_get_type(void);
VLOG_API GType vlog_source_get_type(void);
VLOG_API GType vlog_summary_get_type(void);
VLOG_API GType vlog_table_get_type(void);
VLOG_API GType vlog_timeline_get_type(void);

G_END_DECLS
