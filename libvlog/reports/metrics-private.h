#pragma once

#include "analysis/summary-private.h"
#include "output/figure-private.h"

/* How people read a metric's values. */
VlogType vlog_unit_get_type(VlogUnit unit);
/* A value as JSON and CSV give it, and the name of its unit there. */
gint64 vlog_unit_export(VlogUnit unit, gint64 value);
const char *vlog_unit_get_name(VlogUnit unit);
/* A ranking, for people. */
VlogTable *vlog_summary_list_ranking(const VlogSummary *summary);
