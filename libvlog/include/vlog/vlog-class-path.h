/* The program's class files and sources, which turn a bytecode index into File.java:17. */
#pragma once

#include <vlog/vlog-reader.h>

G_BEGIN_DECLS

/**
 * VlogClassPath:
 *
 * Folders and jars. A class is read when a result first needs it. Threads may share one.
 *
 * Since: 1.2
 */
typedef struct VlogClassPath VlogClassPath;

/**
 * vlog_class_path_new:
 * @classes: (nullable) (type filename): as for `java -cp`; the jars in a Spring Boot jar or a war
 *   are searched too
 * @sources: (nullable) (type filename): folders and source jars, likewise
 *
 * Opens nothing yet. Use one for each version of a program: a class that differs from a log that
 * was read with it gives no lines.
 *
 * Returns: (transfer full): a class path
 * Since: 1.2
 */
VLOG_API VlogClassPath *vlog_class_path_new(const char *classes, const char *sources);

/**
 * vlog_class_path_ref: (skip)
 * @class_path: a class path
 *
 * Adds an owner.
 *
 * Returns: (transfer full): @class_path
 * Since: 1.2
 */
VLOG_API VlogClassPath *vlog_class_path_ref(VlogClassPath *class_path);

/**
 * vlog_class_path_unref: (skip)
 * @class_path: (nullable) (transfer full): a class path
 *
 * Frees it with its last owner.
 *
 * Since: 1.2
 */
VLOG_API void vlog_class_path_unref(VlogClassPath *class_path);

/**
 * vlog_class_path_find_line:
 * @class_path: a class path
 * @method: (type filename): a signature, as any log spells it
 * @bci: a bytecode index; -1 for the method's entry
 * @source_file: (out) (optional) (transfer none) (type filename): the file's bare name
 *
 * Finds the source line of an instruction. For code that Kotlin inlined, it is where that code was
 * written.
 *
 * Returns: the line, from 1; 0 if it is unknown
 * Since: 1.2
 */
VLOG_API guint vlog_class_path_find_line(VlogClassPath *class_path, const char *method, gint64 bci,
                                         const char **source_file);

/**
 * vlog_class_path_list_warnings:
 * @class_path: a class path
 *
 * Tells why lines are missing from the results so far. Ask after the reports are made.
 *
 * Returns: (transfer full) (array zero-terminated=1) (element-type filename): one for each cause
 * Since: 1.2
 */
VLOG_API GStrv vlog_class_path_list_warnings(VlogClassPath *class_path);

/**
 * vlog_options_set_class_path:
 * @options: options
 * @class_path: (nullable): the classes of the program that wrote the log
 *
 * Has the analyses of a log give source lines. Without it they give bytecode indexes.
 *
 * Since: 1.2
 */
VLOG_API void vlog_options_set_class_path(VlogOptions *options, VlogClassPath *class_path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(VlogClassPath, vlog_class_path_unref)

G_END_DECLS
