/* All that the logs say under each method's name. A method's section is bounded in size, however
 * many JVMs compiled it. */
#pragma once

#include "analyses/inlining/inline-tree-private.h"
#include "site/journal-private.h"
#include "site/pages-private.h"

#define VLOG_MAX_HISTORIES 5
#define VLOG_MAX_BODIES 10
#define VLOG_MAX_PLACES 200

typedef struct VlogCatalogEntry VlogCatalogEntry;

/* Calls that are alike, as one row of a page: in a body's tree, or among a method's callers. */
typedef struct {
    VlogCatalogEntry *callee;
    VlogCatalogEntry *root;   /* NULL if the log does not name it */
    VlogCatalogEntry *caller; /* NULL if it is the root, or unknown */
    const char *level;
    const char *outcome; /* in words */
    const char *reason;  /* may be NULL */
    gint64 line;         /* of the first */
    gint32 bci;          /* negative if unknown, or if they differ */
    gint32 bytecode_bytes;
    guint32 count;
    guint16 depth;
    guint8 is_inlined;
    guint8 has_caller;
} VlogCallRow;

typedef struct {
    const char *level;
    char *summary;
    const VlogSiteLog *log;
    gboolean is_loop_entry;
    gint64 run;
    gint64 compile_id; /* the latest; unknown for OpenJ9 */
    guint compiles;    /* that made these very decisions */
    guint n_nodes;
    VlogCallRow nodes[]; /* parents first */
} VlogBody;

typedef struct {
    gint64 count;
    GArray *listed; /* of VlogCallRow; NULL while empty */
} VlogPlaces;

/* Traps in a copy of the method that was inlined into another. */
typedef struct {
    const VlogSiteLog *log;
    const VlogDeoptimization *row;
} VlogInlinedTrap;

typedef struct {
    GPtrArray *bodies; /* the latest */
    guint earlier_bodies;
    guint last_node; /* while a tree is being kept: the latest with this callee */
    VlogPlaces inlined;
    VlogPlaces called;
    GArray *traps; /* of VlogInlinedTrap; may be NULL */
} VlogCalls;

/* What the attempts under a name add up to. */
typedef struct {
    VlogTotals totals;

    /* Of a method. */
    gint64 attempts;
    gint64 scratch_bytes; /* the largest of these two */
    gint64 wait_us;
    const char *level; /* of the last body */
} VlogSums;

/* A package, a class or a method. */
struct VlogCatalogEntry {
    const char *name;
    VlogCatalogEntry *parent; /* while catalogs are merged: the entry that takes this one's place */
    GPtrArray *members;       /* by name; NULL for a method */
    const char *page;
    VlogSums *sums; /* these three are set by vlog_catalog_prepare() */

    /* Of a method. */
    guint anchor;
    VlogChain events;
    VlogCalls *calls; /* NULL if no inlining tree names it */
};

typedef struct {
    VlogNameTable methods;
    VlogNameTable classes; /* these two are filled by vlog_catalog_prepare() */
    VlogNameTable packages;
    VlogJournal journal;
    GPtrArray *long_named; /* the run's events whose method's name the JVM may have cut */
    gint64 latest_us;      /* of the run, as vlog-method sees it: without inlining lines */
    VlogTreeBuilder builder;
    gboolean has_inlining;
    const VlogSiteLog *log; /* being read */
    GStringChunk *words;
    GPtrArray *merged; /* the catalogs whose words some entries point to */
} VlogCatalog;

VlogCatalog *vlog_catalog_new(void);
void vlog_catalog_free(VlogCatalog *catalog);
void vlog_catalog_add(VlogCatalog *catalog, const VlogSiteLog *log, const VlogEvent *event);
void vlog_catalog_end_run(VlogCatalog *catalog, VlogSiteLog *log);
/* Takes `later`. */
void vlog_catalog_merge(VlogCatalog *catalog, VlogCatalog *later);
VlogCatalogEntry *vlog_catalog_ensure(VlogCatalog *catalog, const char *method);

/* Sums each method, adds its attempts to the lists of their logs, and sorts the methods into
 * classes and packages. Without a folder those have no pages. */
void vlog_catalog_prepare(VlogCatalog *catalog, VlogPages *pages);
/* As vlog_pages_href(); NULL for a method without a section. */
const char *vlog_entry_href(const VlogCatalogEntry *method, VlogPages *pages);
const char *vlog_catalog_href(const VlogCatalog *catalog, VlogPages *pages, const char *method);

/* catalog-calls.c */
void vlog_catalog_add_tree(gpointer catalog, VlogInlineTree *tree);
/* Moves the calls of an entry of a catalog that is being merged. */
void vlog_calls_merge(VlogCatalogEntry *into, VlogCatalogEntry *from);
/* When the log has ended: lists its traps under the inlined methods that they were in. */
void vlog_catalog_add_inlined_traps(VlogCatalog *catalog, const VlogSiteLog *log);
void vlog_calls_free(VlogCalls *calls);
