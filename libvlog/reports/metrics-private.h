#pragma once

#include "analysis/summary-private.h"
#include "output/figure-private.h"

/* A ranking, for people. */
VlogTable *vlog_summary_list_ranking(const VlogSummary *summary);
