/* What is known about one input as a whole: its name, its format and what could not be used. */
#pragma once

#include <vlog/vlog-base.h>

G_BEGIN_DECLS

/**
 * VlogSource:
 *
 * Lent by a reader or an event. Its counts cover the input read so far, whatever window was set.
 */
typedef struct VlogSource VlogSource;

/**
 * VlogFormat:
 * @VLOG_FORMAT_UNKNOWN: no line has been recognized yet
 * @VLOG_FORMAT_OPENJ9: an OpenJ9 verbose log
 * @VLOG_FORMAT_WONKA: a Wonka or Mika profile dump
 * @VLOG_FORMAT_GRAAL: Graal metrics, in any of their layouts
 * @VLOG_FORMAT_HOTSPOT: PrintCompilation, -Xlog or hs_err. Since: 1.1
 * @VLOG_FORMAT_HOTSPOT_XML: LogCompilation. Since: 1.1
 * @VLOG_FORMAT_JFR: a flight recording. Since: 1.1; read since 1.2
 * @VLOG_FORMAT_HOTSPOT_COUNTERS: hsperfdata, or a look at a running JVM. Since: 1.2
 *
 * The kind of log, which is told from its content and not from its name.
 */
typedef enum {
    VLOG_FORMAT_UNKNOWN = 0,
    VLOG_FORMAT_OPENJ9 = 1,
    VLOG_FORMAT_WONKA = 2,
    VLOG_FORMAT_GRAAL = 3,
    VLOG_FORMAT_HOTSPOT = 4,
    VLOG_FORMAT_HOTSPOT_XML = 5,
    VLOG_FORMAT_JFR = 6,
    VLOG_FORMAT_HOTSPOT_COUNTERS = 7,
} VlogFormat;

/**
 * VlogLineCount:
 * @VLOG_LINES_TOTAL: every line, blank ones included
 * @VLOG_LINES_UNRECOGNIZED: other programs' output
 * @VLOG_LINES_DAMAGED: lines of the log that could not be used, in whole or in part
 *
 * Which lines vlog_source_get_lines() counts.
 */
typedef enum {
    VLOG_LINES_TOTAL = 0,
    VLOG_LINES_UNRECOGNIZED = 1,
    VLOG_LINES_DAMAGED = 2,
} VlogLineCount;

/**
 * vlog_source_get_path:
 * @source: a source
 *
 * Tells what messages and reports call the input.
 *
 * Returns: (type filename): the path or name that the input was opened with
 * Since: 1.0
 */
VLOG_API const char *vlog_source_get_path(const VlogSource *source);

/**
 * vlog_source_get_stream:
 * @source: a source
 *
 * Where the lines of several JVMs share an input, each JVM's events have a source of their own.
 *
 * Returns: (nullable): the pod, container or process that its lines are marked with
 * Since: 1.1
 */
VLOG_API const char *vlog_source_get_stream(const VlogSource *source);

/**
 * vlog_source_get_format:
 * @source: a source
 *
 * Tells which kind of log the input was found to be.
 *
 * Returns: the format; after %VLOG_ERROR_WRONG_FORMAT, the one that was found instead
 * Since: 1.0
 */
VLOG_API VlogFormat vlog_source_get_format(const VlogSource *source);

/**
 * vlog_source_get_lines:
 * @source: a source
 * @which: the lines to count
 *
 * Counts lines of the input read so far, whatever window was set.
 *
 * Returns: their number
 * Since: 1.0
 */
VLOG_API gint64 vlog_source_get_lines(const VlogSource *source, VlogLineCount which);

/**
 * vlog_source_list_warnings:
 * @source: a source that has been read to its end
 *
 * What a user should be told: the first few damaged lines as `file:line: why`, how many more there
 * are, and remarks on the whole log, such as the JVM option that adds missing times.
 *
 * Returns: (transfer full) (array zero-terminated=1) (element-type filename): the messages, perhaps
 *   none; free with g_strfreev()
 * Since: 1.0
 */
VLOG_API GStrv vlog_source_list_warnings(const VlogSource *source);

G_END_DECLS
