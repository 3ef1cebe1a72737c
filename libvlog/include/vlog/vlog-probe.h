/* Running JVMs as an input, on Linux. */
#pragma once

#include <vlog/vlog-doctor.h>
#include <vlog/vlog-feed.h>

G_BEGIN_DECLS

/**
 * VlogProbe: (skip)
 *
 * Looks at running JVMs, once or again and again. Of HotSpot it reads hsperfdata, the compiler
 * threads' CPU time and a recording that is under way; of OpenJ9, the CPU time alone.
 *
 * Since: 1.2
 */
typedef struct VlogProbe VlogProbe;

/**
 * vlog_probe_new: (skip)
 * @pids: (array length=n_pids): as this process sees them
 * @n_pids: their number
 * @attach: whether to ask HotSpot for its code cache, flags and queues too. That leaves it with one
 *   more thread. It takes a SIGQUIT, which is sent only to a JVM that is ready for it. Root forks
 *   a child to connect as another user.
 * @watch_us: for how long each look has HotSpot log its compiles; 0 for not at all. It needs
 * @attach.
 *
 * Makes a probe. It touches no process until it is read.
 *
 * Returns: (transfer full): a probe
 * Since: 1.2
 */
VLOG_API VlogProbe *vlog_probe_new(const gint *pids, guint n_pids, gboolean attach,
                                   gint64 watch_us);

/**
 * vlog_probe_free: (skip)
 * @probe: (nullable): a probe
 *
 * Frees the probe.
 *
 * Since: 1.2
 */
VLOG_API void vlog_probe_free(VlogProbe *probe);

/**
 * vlog_feed_read_probe: (skip)
 * @feed: a feed, whose options are not used
 * @probe: a probe
 *
 * Takes one look, and gives it to the analyses as a log for each JVM, named "pid N". It ends 2 s
 * after the last look did or this one began, or after the watch. The feed's #VlogTickFunc can end
 * it sooner; whatever was switched on is off when it returns. The #VlogProblemFunc hears of each
 * problem once, such as that a JVM has exited.
 *
 * Returns: the number of JVMs that were read
 * Since: 1.2
 */
VLOG_API guint vlog_feed_read_probe(VlogFeed *feed, VlogProbe *probe);

/**
 * vlog_probe_report_prometheus: (skip)
 * @probe: a probe
 * @doctor: a doctor that was given its last look, and nothing else
 *
 * Formats whether each JVM runs, its figures and its findings, with the label "pid".
 *
 * Returns: (transfer full): Prometheus's text format
 * Since: 1.2
 */
VLOG_API char *vlog_probe_report_prometheus(const VlogProbe *probe, VlogDoctor *doctor);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(VlogProbe, vlog_probe_free)

G_END_DECLS
