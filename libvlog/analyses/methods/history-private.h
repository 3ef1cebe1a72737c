#pragma once

#include <vlog/vlog-history.h>

#include "analyses/common/deoptimizations-private.h"
#include "analyses/common/durations-private.h"
#include "analyses/common/matcher-private.h"
#include "core/analysis-private.h"
#include "core/method-state-private.h"
#include "core/table-private.h"
#include "vms/vm-private.h"

typedef enum {
    VLOG_ATTEMPT_IN_FLIGHT,
    VLOG_ATTEMPT_SUCCEEDED,
    VLOG_ATTEMPT_FAILED,
} VlogAttemptState;

typedef struct {
    gint64 line; /* of the end, or of the start while there is none */
    gint64 start_line;
    gint64 start_time_us;
    gint64 end_time_us;
    gint64 duration_us;
    gint64 wait_us;
    gint64 code_bytes;
    gint64 code_start;
    gint64 code_end;
    gint32 entry_offset;
    gint64 scratch_used_bytes;
    gint64 scratch_reserved_bytes;
    gint64 thread;
    gint64 compile_id;
    gint64 order; /* among the method's events, which in LogCompilation is not that of the lines */
    const char *level;
    const char *failure;
    const char *failure_detail;
    guint64 flags;
    guint8 state;
    char reason;
} VlogAttempt;

typedef struct {
    char *name;
    const VlogVm *vm;
    const char *stream; /* of its log; may be NULL */
    gint64 j9method;
    gint64 run;
    gint64 line; /* its first */
    gint64 last_line;
    gint64 run_end_us;
    gint64 address_line; /* of the body that holds the address asked for */
    VlogMethodState state;
    VlogAttempt *attempts; /* in the order they started; extra bodies too */
    VlogDeoptimizations deoptimizations;
    gint64 traps_inlined; /* in other methods' code */
    gint64 n_events;
    VlogShows shows; /* of its run */
    guint body;      /* the attempt that made its last own body, from 1 */
    guint n_attempts;
    guint8 fit;
    guint8 is_cut;
    guint8 is_in_window; /* so the log may go on to say more */
} VlogMethod;

struct VlogHistory {
    VlogAnalysis base;
    const VlogVm *vm; /* of the last log */
    VlogSelection selection;
    VlogMatcher matcher;
    VlogFit best_fit;
    GStringChunk *words;
    GPtrArray *methods; /* of the runs that are over */

    GPtrArray *merged;    /* the histories whose words some of those point to */
    GPtrArray *by_id;     /* the current run's */
    GHashTable *by_name;  /* the same, if a name was asked for */
    GHashTable *unlogged; /* by name: events of methods that have no compile line */
    GByteArray *refused;  /* by method id */
    gboolean has_seen_start;
    gboolean has_seen_crash;
    gboolean has_seen_attempt;

    gboolean has_address;
    guint64 address;
    VlogMethod *holder; /* in the current run */
};

/* It has no name, and `first` is yet to be added. Texts are interned in `words`, which may be NULL
 * if the events' own are interned already. */
VlogMethod *vlog_method_new(const VlogEvent *first, GStringChunk *words);
void vlog_method_add(VlogMethod *method, const VlogEvent *event, GStringChunk *words);
void vlog_method_free(gpointer method);
/* The method's own last body, or NULL. */
const VlogAttempt *vlog_method_get_body(const VlogMethod *method);
VlogTotals vlog_method_get_totals(const VlogMethod *method);
gint64 vlog_method_get_fate_us(const VlogMethod *method);

typedef enum {
    VLOG_OWN_ATTEMPTS = 1,
    VLOG_EXTRA_ATTEMPTS = 2, /* DLT bodies and thunks */
    VLOG_ALL_ATTEMPTS = VLOG_OWN_ATTEMPTS | VLOG_EXTRA_ATTEMPTS,
} VlogWhichAttempts;

VlogTable *vlog_attempt_table_new(void);
void vlog_attempt_table_add(VlogTable *table, const VlogMethod *method, VlogWhichAttempts which);
/* The columns of an attempt table before this one say whose attempt it is. */
#define VLOG_FIRST_ATTEMPT_COLUMN 3
VlogTable *vlog_method_list_deoptimizations(const VlogMethod *method, VlogClassPath *class_path);

/* report.c: the method's fate, as a sentence. */
char *vlog_method_describe_fate(const VlogMethod *method);
