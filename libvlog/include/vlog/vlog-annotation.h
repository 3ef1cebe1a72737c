/* A method's source or bytecode, with what the JIT did at each line. */
#pragma once

#include <vlog/vlog-match.h>
#include <vlog/vlog-table.h>

G_BEGIN_DECLS

/**
 * VlogAnnotation:
 *
 * An analysis of the final optimized code of some methods, in the last run that has them. The code
 * comes from vlog_options_set_class_path(); without it there are only the notes.
 *
 * Since: 1.2
 */
typedef struct VlogAnnotation VlogAnnotation;

/**
 * vlog_annotation_new:
 * @method: (type filename): the methods to show
 * @match: how to read @method
 * @error: %VLOG_ERROR_INVALID_ARGUMENT for a bad regular expression
 *
 * Makes an empty analysis, for a #VlogFeed.
 *
 * Returns: (transfer full): the analysis, or %NULL on error
 * Since: 1.2
 */
VLOG_API VlogAnnotation *vlog_annotation_new(const char *method, VlogMatch match, GError **error);

/**
 * vlog_annotation_free: (skip)
 * @annotation: (nullable) (transfer full): an annotation
 *
 * Frees it.
 *
 * Since: 1.2
 */
VLOG_API void vlog_annotation_free(VlogAnnotation *annotation);

/**
 * vlog_annotation_report:
 * @annotation: an annotation
 * @output: text, JSON or CSV
 * @error: %VLOG_ERROR_NO_MATCH if the log has no such method
 *
 * Writes the report of `vlog-method --annotate`. Its rows have `method`, `source_file`,
 * `source_line`, `bci`, and `code` or `note`.
 *
 * Returns: (transfer full): the report, or %NULL on error
 * Since: 1.2
 */
VLOG_API char *vlog_annotation_report(VlogAnnotation *annotation, VlogOutput output,
                                      GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(VlogAnnotation, vlog_annotation_free)

G_END_DECLS
