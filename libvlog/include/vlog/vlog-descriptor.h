/* JVM method descriptors, in Java's spelling. */
#pragma once

#include <vlog/vlog-base.h>

G_BEGIN_DECLS

/**
 * vlog_descriptor_parse:
 * @descriptor: such as "([[ILjava/lang/String;)V"
 *
 * Returns: (transfer full) (nullable): the parameter types and then the return type, such as
 *   "int[][]", "java.lang.String", "void"; %NULL if @descriptor is not well formed
 * Since: 1.0
 */
VLOG_API GStrv vlog_descriptor_parse(const char *descriptor);

/**
 * vlog_descriptor_format:
 * @descriptor: a method descriptor
 * @name: the method's name
 *
 * Returns: (transfer full): a declaration such as "void main(java.lang.String[])"; @name and
 *   @descriptor as they are if that is not well formed
 * Since: 1.0
 */
VLOG_API char *vlog_descriptor_format(const char *descriptor, const char *name);

G_END_DECLS
