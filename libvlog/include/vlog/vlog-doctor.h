/* What is wrong in a JIT's log, and what to change. */
#pragma once

#include <vlog/vlog-event.h>
#include <vlog/vlog-table.h>

G_BEGIN_DECLS

/**
 * VlogDoctor:
 *
 * Applies a table of rules to each log that it is given, one log after another. A rule makes at
 * most one finding for a log, however often it fires.
 *
 * Since: 1.0
 */
typedef struct VlogDoctor VlogDoctor;

/**
 * VlogSeverity:
 * @VLOG_SEVERITY_INFO: worth knowing, and common in healthy runs
 * @VLOG_SEVERITY_WARNING: likely to cost performance
 * @VLOG_SEVERITY_ERROR: the JIT stopped doing part of its job
 *
 * How much a finding matters. A larger value is worse.
 *
 * Since: 1.0
 */
typedef enum {
    VLOG_SEVERITY_INFO = 0,
    VLOG_SEVERITY_WARNING = 1,
    VLOG_SEVERITY_ERROR = 2,
} VlogSeverity;

/**
 * vlog_doctor_new:
 *
 * Makes the analysis behind vlog-doctor, with all rules on.
 *
 * Returns: (transfer full): a doctor that has seen nothing
 * Since: 1.0
 */
VLOG_API VlogDoctor *vlog_doctor_new(void);

/**
 * vlog_doctor_free: (skip)
 * @doctor: (nullable): a doctor
 *
 * Frees the doctor. Tables and reports made from it stay valid.
 *
 * Since: 1.0
 */
VLOG_API void vlog_doctor_free(VlogDoctor *doctor);

/**
 * vlog_doctor_ignore:
 * @doctor: a doctor that has had no event yet
 * @id: a rule whose findings to leave out
 * @error: %VLOG_ERROR_INVALID_ARGUMENT, with the ids, if there is no such rule
 *
 * Silences one rule. Call it again for each further one.
 *
 * Returns: %FALSE on error
 * Since: 1.1
 */
VLOG_API gboolean vlog_doctor_ignore(VlogDoctor *doctor, const char *id, GError **error);

/**
 * vlog_doctor_set_each:
 * @doctor: a doctor
 * @each: whether text lists every log's findings
 *
 * By default, a report on more than four logs gives each trouble once, and then the outliers.
 *
 * Since: 1.1
 */
VLOG_API void vlog_doctor_set_each(VlogDoctor *doctor, gboolean each);

/**
 * vlog_doctor_add:
 * @doctor: a doctor
 * @event: any event. Asking for results ends a log, and more events of it are then a bug.
 *
 * Shows an event to the rules.
 *
 * Since: 1.0
 */
VLOG_API void vlog_doctor_add(VlogDoctor *doctor, const VlogEvent *event);

/**
 * vlog_doctor_count:
 * @doctor: a doctor
 * @least: the lowest severity to count
 *
 * Counts findings over all logs, as for an exit status.
 *
 * Returns: the number of such findings
 * Since: 1.0
 */
VLOG_API guint vlog_doctor_count(VlogDoctor *doctor, VlogSeverity least);

/**
 * vlog_doctor_list:
 * @doctor: a doctor
 *
 * Tabulates the findings, one to a row.
 *
 * Returns: (transfer full): log by log, the worst first: id, severity ("info", "warning" or
 *   "error"), path, message, cause, advice, count, total_us (spent on what was counted), first_us,
 *   lines and methods (lists of the first few), stream, and options (the list of JVM arguments that
 *   the advice gives first, unquoted; since 1.2)
 * Since: 1.0
 */
VLOG_API VlogTable *vlog_doctor_list(VlogDoctor *doctor);

/**
 * vlog_doctor_report:
 * @doctor: a doctor
 * @output: the layout
 *
 * Formats the findings with their causes and advice.
 *
 * Returns: (transfer full): what vlog-doctor prints
 * Since: 1.0
 */
VLOG_API char *vlog_doctor_report(VlogDoctor *doctor, VlogOutput output);

/**
 * vlog_doctor_take_new:
 * @told: a doctor that gets no events, and keeps what has been reported
 * @latest: another, such as one from vlog_feed_snapshot()
 * @output: text or Markdown
 *
 * Adds to @told the findings of @latest that it lacks, or has at a lower severity only.
 *
 * Returns: (transfer full): what vlog-doctor --follow prints of them; empty if there are none
 * Since: 1.1
 */
VLOG_API char *vlog_doctor_take_new(VlogDoctor *told, VlogDoctor *latest, VlogOutput output);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(VlogDoctor, vlog_doctor_free)

G_END_DECLS
