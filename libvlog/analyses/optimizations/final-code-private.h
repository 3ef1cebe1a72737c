/* What one run's final optimized code does at each site of the methods that are of interest. */
#pragma once

#include "analyses/inlining/inline-tree-private.h"
#include "classes/class-path-private.h"
#include "core/name-table-private.h"
#include "core/wants-private.h"
#include "vms/vm-private.h"

#define VLOG_FINAL_CODE_KINDS (VLOG_TREE_KINDS | VLOG_ATTEMPT_KINDS | VLOG_DEOPTIMIZATION_KINDS)
/* The bytecode index of a synchronized method's lock. */
#define VLOG_AT_ENTRY (-1)

/* Where the JVM gives no reasons, so many runs a side must agree on code that has not changed. */
#define VLOG_RUNS_WITHOUT_REASONS 4

typedef enum {
    VLOG_CODE_CALL,
    VLOG_CODE_ALLOCATION,
    VLOG_CODE_LOCK,
    VLOG_CODE_TRAP,
} VlogCodeKind;

typedef struct {
    const char *name; /* normalized */
    gint64 bytecode_bytes;
    gboolean is_own;
    gboolean is_compiled; /* at any level */
    gboolean has_final_body;
    gboolean is_barred; /* from the top tier */
    GPtrArray *bodies;  /* those that have its code; NULL if none does, or if it is not own */
    GPtrArray *sites;   /* by index; NULL if there are none */
} VlogCodeMethod;

/* What one copy of a site's code does, or once they are summed, what all copies do. Texts are
 * interned, and may be NULL. */
typedef struct {
    /* Which site it is. */
    VlogCodeMethod *holder;
    VlogCodeKind kind;
    const char *target; /* a callee's name and descriptor, a class, or a trap's reason */
    gint64 bci;         /* for an object, that of its constructor's call */

    gboolean is_optimized;   /* inlined or eliminated */
    gboolean is_in_callee;   /* it is in code that the call at `bci` inlined */
    gboolean leaves_no_mark; /* the log tells of it only where it was eliminated */
    gboolean is_intrinsic;
    gboolean stays_virtual; /* at least for some receivers */
    const VlogCodeMethod *callee;
    const char *reason;
    const char *receivers; /* "Flat 52%, Tiered 48%" */
    double top_share;      /* of the calls: on the commoner class that the log names */
    double other_share;    /* and on the classes that it does not name */
    gint64 new_bci;        /* unknown unless it was eliminated */
} VlogCodeFact;

typedef struct {
    const VlogCodeMethod *root;
    const char *level;
    gint64 order;
    gint64 compile_id;
    GHashTable *methods; /* the root, and all that were inlined */
    GArray *facts;       /* until the run ends */
} VlogFinalBody;

typedef struct {
    VlogCodeFact optimized; /* of the latest such copy; either has a holder only if there is one */
    VlogCodeFact kept;
    const VlogCodeFact *any;
    gboolean reasons_differ;
    gint64 traps;
    GPtrArray *optimized_in; /* of VlogFinalBody */
    GPtrArray *kept_in;
} VlogCodeSite;

typedef gboolean (*VlogIsOwnFunc)(gpointer data, const VlogVm *vm, const char *method);

typedef struct {
    const VlogVm *vm;
    VlogClassPath *class_path; /* may be NULL */
    VlogNameTable methods;
    GHashTable *bodies; /* by root and entry */
    GHashTable *sites;
    GStringChunk *texts;

    /* While the run is read. */
    VlogIsOwnFunc is_own;
    gpointer own_data;
    VlogTreeBuilder builder;
    GHashTable *invalidated; /* compile ids */
    GString *name;
} VlogFinalCode;

/* final-code.c */

/* Without `is_own`, the application's methods are of interest. */
VlogFinalCode *vlog_final_code_new(const VlogSource *source, VlogIsOwnFunc is_own, gpointer data);
void vlog_final_code_add(VlogFinalCode *code, const VlogEvent *event);
void vlog_final_code_end(VlogFinalCode *code);
void vlog_final_code_free(VlogFinalCode *code);
VlogCodeMethod *vlog_final_code_ensure(VlogFinalCode *code, const char *signature, gint64 bytes);
/* The name need not be normalized. */
const VlogCodeMethod *vlog_final_code_find(const VlogFinalCode *code, const char *signature);

/* Whether the log told what any optimized body holds. */
static inline gboolean
vlog_final_code_is_known(const VlogFinalCode *code)
{
    return g_hash_table_size(code->bodies) > 0;
}

/* facts.c: fills a body's methods and facts from its resolved tree. */
void vlog_final_body_read(VlogFinalBody *body, VlogFinalCode *code, const VlogInlineTree *tree);

/* words.c */

/* "Rule.apply(..)", "new Vec", "lock" */
char *vlog_code_fact_name(const VlogCodeFact *fact);
/* "inlined (Flat 52%, Tiered 48%)", "allocated" */
char *vlog_code_fact_describe(const VlogCodeFact *fact);
/* Where a programmer would look for it: for an object, at its `new`. */
gint64 vlog_code_fact_find_bci(const VlogCodeFact *fact, VlogClassPath *class_path);
/* "Cart.add", without the package. */
char *vlog_method_name_briefly(const char *signature);

/* losses.c */

typedef enum {
    VLOG_LOST_INLINING,
    VLOG_LOST_ALLOCATION,
    VLOG_LOST_LOCK,
    VLOG_LOST_INTRINSIC,
    VLOG_LOST_COMPILATION,
} VlogLossKind;

/* Each array has what was, and what is. */
typedef struct {
    VlogLossKind kind;
    const VlogCodeMethod *methods[2];
    VlogCodeFact facts[2];        /* without a holder, where there is no site */
    const VlogCodeMethod *edited; /* another method in the same compiled code; may be NULL */
} VlogLoss;

/* Both arrays have a VlogFinalCode for each run. Returns the VlogLoss that all runs agree on, as
 * the first of each side has it. */
GArray *vlog_code_find_losses(const GPtrArray *from, const GPtrArray *to, gboolean settings_differ);

/* listing.c */

/* method, source_file, source_line, bci, code, note. A row has code or a note. */
VlogTable *vlog_listing_new(void);
/* The method's source or else its bytecode, and under each line what the JIT did there. */
void vlog_listing_add(VlogTable *listing, const VlogFinalCode *code, const VlogCodeMethod *method);
/* One row, as a line of text. */
char *vlog_listing_spell(const VlogTable *listing, guint row);
