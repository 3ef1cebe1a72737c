/* What changed between two runs, or two sets of runs. */
#pragma once

#include <vlog/vlog-doctor.h>
#include <vlog/vlog-event.h>
#include <vlog/vlog-table.h>

G_BEGIN_DECLS

/**
 * VlogDiff:
 *
 * Each log is one run. All of them are JIT logs, or all are Graal dumps. Names that the JVM
 * generates (lambdas, proxies, accessors) are compared without their numbers.
 *
 * Since: 1.0
 */
typedef struct VlogDiff VlogDiff;

/**
 * VlogSide:
 * @VLOG_SIDE_A: the baseline
 * @VLOG_SIDE_B: what is compared with it
 *
 * The set of runs that a log belongs to. Changes are from A to B.
 *
 * Since: 1.0
 */
typedef enum {
    VLOG_SIDE_A = 0,
    VLOG_SIDE_B = 1,
} VlogSide;

/**
 * VlogDiffPart:
 * @VLOG_DIFF_METRICS: named as in vlog-comptime's JSON, or as Graal names them
 * @VLOG_DIFF_LEVELS: "count:LEVEL" and "total_us:LEVEL"
 * @VLOG_DIFF_FAILURES: counts by reason
 * @VLOG_DIFF_ONLY_IN_A: in every run of A and none of B: total_us, level, method
 * @VLOG_DIFF_ONLY_IN_B: the reverse
 * @VLOG_DIFF_FINAL_LEVELS: where each side's runs agree: a, b, method
 * @VLOG_DIFF_TIME_CHANGES: means of the runs that compiled it: a, b, change, method
 * @VLOG_DIFF_SIZE_CHANGES: likewise, of the final body
 * @VLOG_DIFF_INLINING: a, b ("inlined" or "called"), callee, root
 * @VLOG_DIFF_SETTINGS: on one side only: side ("a" or "b"), setting
 * @VLOG_DIFF_NEW_FINDINGS: the doctor's, in B and not as severe in A: severity, id, runs, message.
 *   Since: 1.1
 * @VLOG_DIFF_LOST: what A's final code had optimized in every run, and B's in none: `kind`
 *   ("inlining", "allocation", "lock", "intrinsic", "compilation"), `method`, `bci`, `source_file`,
 *   `source_line`; and in words `place`, `what`, `a`, `b`, `advice`. The place is in B. Since: 1.2
 * @VLOG_DIFF_GAINED: the same, the other way round. Since: 1.2
 * @VLOG_DIFF_GONE_FINDINGS: A's warnings and errors that no run of B has: `id`, `severity`, `runs`.
 *   Since: 1.2
 *
 * The tables of a comparison. The first three have the columns name, a and b (medians),
 * a_spread_percent, b_spread_percent, change_percent, p_value and significant; the last two of
 * those are absent with too few runs to tell.
 *
 * Since: 1.0
 */
typedef enum {
    VLOG_DIFF_METRICS = 0,
    VLOG_DIFF_LEVELS = 1,
    VLOG_DIFF_FAILURES = 2,
    VLOG_DIFF_ONLY_IN_A = 3,
    VLOG_DIFF_ONLY_IN_B = 4,
    VLOG_DIFF_FINAL_LEVELS = 5,
    VLOG_DIFF_TIME_CHANGES = 6,
    VLOG_DIFF_SIZE_CHANGES = 7,
    VLOG_DIFF_INLINING = 8,
    VLOG_DIFF_SETTINGS = 9,
    VLOG_DIFF_NEW_FINDINGS = 10,
    VLOG_DIFF_LOST = 11,
    VLOG_DIFF_GAINED = 12,
    VLOG_DIFF_GONE_FINDINGS = 13,
} VlogDiffPart;

/**
 * vlog_diff_new:
 *
 * Makes the analysis behind vlog-diff.
 *
 * Returns: (transfer full): a comparison without runs
 * Since: 1.0
 */
VLOG_API VlogDiff *vlog_diff_new(void);

/**
 * vlog_diff_free: (skip)
 * @diff: (nullable): a comparison
 *
 * Frees the comparison. Tables and reports made from it stay valid.
 *
 * Since: 1.0
 */
VLOG_API void vlog_diff_free(VlogDiff *diff);

/**
 * vlog_diff_add:
 * @diff: a comparison
 * @side: the side that the event's log is on
 * @event: any event; add one log after another, and all before asking for results
 *
 * Adds an event to the run of its log.
 *
 * Since: 1.0
 */
VLOG_API void vlog_diff_add(VlogDiff *diff, VlogSide side, const VlogEvent *event);

/**
 * vlog_diff_set_side:
 * @diff: a comparison
 * @side: the side of the logs that a #VlogFeed gives it next; at first %VLOG_SIDE_A
 *
 * Says where a feed's events go, as a feed cannot pass a side with each.
 *
 * Since: 1.1
 */
VLOG_API void vlog_diff_set_side(VlogDiff *diff, VlogSide side);

/**
 * vlog_diff_check:
 * @diff: a comparison
 * @error: set if a side has no runs, or the runs are in different formats
 *
 * Tells why there is nothing to compare, if so. Call it before asking for results.
 *
 * Returns: whether the sides can be compared
 * Since: 1.0
 */
VLOG_API gboolean vlog_diff_check(VlogDiff *diff, GError **error);

/**
 * vlog_diff_list:
 * @diff: a comparison
 * @part: the table to make
 * @top: the most rows in a table of methods; 0 for all
 *
 * Tabulates one part of the comparison.
 *
 * Returns: (transfer full): the table, with methods in order of importance
 * Since: 1.0
 */
VLOG_API VlogTable *vlog_diff_list(VlogDiff *diff, VlogDiffPart part, guint top);

/**
 * vlog_diff_find_regression:
 * @diff: a comparison
 * @metric: the name of a row in one of the first three tables
 * @percent: the rise that is allowed
 * @error: %VLOG_ERROR_INVALID_ARGUMENT if there is no such metric; %VLOG_ERROR_UNAVAILABLE if there
 *   are too few runs to tell
 *
 * Tests a metric for which more is worse, such as compile time.
 *
 * Returns: whether @metric rose significantly, and by more than @percent; %FALSE on error
 * Since: 1.0
 */
VLOG_API gboolean vlog_diff_find_regression(VlogDiff *diff, const char *metric, double percent,
                                            GError **error);

/**
 * vlog_diff_find_fall:
 * @diff: a comparison
 * @metric: as for vlog_diff_find_regression()
 * @percent: the fall that is allowed
 * @error: as for vlog_diff_find_regression()
 *
 * Tests a metric for which less is worse, such as the number of AOT loads.
 *
 * Returns: whether @metric fell significantly, and by more than @percent; %FALSE on error
 * Since: 1.1
 */
VLOG_API gboolean vlog_diff_find_fall(VlogDiff *diff, const char *metric, double percent,
                                      GError **error);

/**
 * vlog_diff_set_significance:
 * @diff: a comparison
 * @required: %FALSE lets the two _find functions compare medians as they are, even of one run
 *
 * Chooses whether a change must be statistically significant to count. By default it must.
 *
 * Since: 1.1
 */
VLOG_API void vlog_diff_set_significance(VlogDiff *diff, gboolean required);

/**
 * vlog_diff_count_new_findings:
 * @diff: a comparison
 * @least: the lowest severity to count
 *
 * Counts the troubles that are new in B, or worse there than in A.
 *
 * Returns: the number of such rows in %VLOG_DIFF_NEW_FINDINGS
 * Since: 1.1
 */
VLOG_API guint vlog_diff_count_new_findings(VlogDiff *diff, VlogSeverity least);

/**
 * vlog_diff_report:
 * @diff: a comparison
 * @top: as for vlog_diff_list()
 * @output: the layout; CSV holds the first three tables
 *
 * Formats the parts of the comparison as one report.
 *
 * Returns: (transfer full): what vlog-diff prints
 * Since: 1.0
 */
VLOG_API char *vlog_diff_report(VlogDiff *diff, guint top, VlogOutput output);

/**
 * vlog_diff_report_html:
 * @diff: a comparison
 * @top: the most rows in each list of methods; 0 for all
 *
 * Formats the comparison as a web page.
 *
 * Returns: (transfer full): one self-contained HTML document, which draws each run's values
 * Since: 1.1
 */
VLOG_API char *vlog_diff_report_html(VlogDiff *diff, guint top);

/**
 * vlog_diff_find_loss:
 * @diff: a comparison
 * @error: %VLOG_ERROR_UNAVAILABLE if a side's logs do not show the inside of optimized code
 *
 * A gate that needs no quiet machine.
 *
 * Returns: whether %VLOG_DIFF_LOST has a row
 * Since: 1.2
 */
VLOG_API gboolean vlog_diff_find_loss(VlogDiff *diff, GError **error);

/**
 * vlog_diff_set_show_noise:
 * @diff: a comparison
 * @show: %TRUE for every figure and list
 *
 * Where a text report can name lost optimizations, it folds what may be noise into one line.
 *
 * Since: 1.2
 */
VLOG_API void vlog_diff_set_show_noise(VlogDiff *diff, gboolean show);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(VlogDiff, vlog_diff_free)

G_END_DECLS
