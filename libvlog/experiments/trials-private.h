/* The runs of vlog-run: as the command is, and with each piece of advice. */
#pragma once

#include "analyses/doctor/doctor-private.h"
#include "experiments/experiment-private.h"

typedef enum {
    VLOG_WALL,
    VLOG_CPU,
    VLOG_N_CLOCKS
} VlogClock;

/* The runs under one set of options. */
typedef struct {
    char *id; /* of the finding that they are to cure; NULL for the command as it is */
    GPtrArray *options;
    VlogDoctor *doctor;
    guint n_logs;
    int status;
    GArray *times_us[VLOG_N_CLOCKS]; /* of double */

    gboolean is_cured;
    gboolean is_no_better;   /* a new finding is as grave as the one to cure */
    GPtrArray *new_findings; /* their ids */
} VlogTrial;

struct VlogTrials {
    GPtrArray *all; /* the command as it is comes first */
    gboolean keeps_logs;
    gboolean were_asked_for;
};
