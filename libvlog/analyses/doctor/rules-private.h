/* The doctor's rules: each turns the symptoms of a log into a verdict, or into nothing. */
#pragma once

#include <vlog/vlog-doctor.h>

#include "analyses/doctor/symptoms-private.h"

typedef struct {
    VlogSeverity severity;
    const VlogEvidence *evidence; /* NULL if the rule finds nothing */
    char *message;
    const char *variant;  /* of the advice; NULL for the usual one */
    gint64 limit;         /* for the advice */
    const char *compiler; /* at fault, where the evidence's level does not tell */
} VlogVerdict;

typedef struct {
    const char *id;
    VlogVerdict (*judge)(const VlogSymptoms *symptoms);
    VlogShows needs; /* what an input must show for the rule to clear it */
} VlogRule;

/* Ends with a rule that has no id.  */
extern const VlogRule vlog_rules[];
