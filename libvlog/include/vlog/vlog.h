/* libvlog: what a JVM's JIT compiler did. vlog-base.h has the rules that hold for the whole API. */
#pragma once

#include <vlog/vlog-annotation.h>
#include <vlog/vlog-base.h>
#include <vlog/vlog-class-path.h>
#include <vlog/vlog-comp-stats.h>
#include <vlog/vlog-descriptor.h>
#include <vlog/vlog-diff.h>
#include <vlog/vlog-doctor.h>
#include <vlog/vlog-event.h>
#include <vlog/vlog-experiment.h>
#include <vlog/vlog-exporter.h>
#include <vlog/vlog-feed.h>
#include <vlog/vlog-groups.h>
#include <vlog/vlog-history.h>
#include <vlog/vlog-inlining.h>
#include <vlog/vlog-match.h>
#include <vlog/vlog-metrics.h>
#include <vlog/vlog-probe.h>
#include <vlog/vlog-profile.h>
#include <vlog/vlog-push-reader.h>
#include <vlog/vlog-reader.h>
#include <vlog/vlog-site.h>
#include <vlog/vlog-source.h>
#include <vlog/vlog-summary.h>
#include <vlog/vlog-table.h>
#include <vlog/vlog-timeline.h>
