#pragma once

#include <vlog/vlog-doctor.h>

#include "analysis/symptoms-private.h"
#include "core/table-private.h"

struct VlogDoctor {
    VlogSource *source;     /* the latest log */
    VlogSymptoms *symptoms; /* NULL once it has been judged */
    VlogTable *findings;
    GArray *outages;     /* of all logs */
    GArray *outage_rows; /* the finding that each belongs to */

    guint counts[VLOG_SEVERITY_ERROR + 1];
};

/* "Line 12, at 3.2 s; 14 ms in all" */
char *vlog_finding_describe_evidence(const VlogTable *findings, guint row);
