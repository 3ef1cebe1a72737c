#pragma once

#include <vlog/vlog-inlining.h>

#include "analyses/common/matcher-private.h"
#include "analyses/inlining/inline-tree-private.h"
#include "core/analysis-private.h"
#include "core/name-table-private.h"
#include "render/terminal-private.h"
#include "vms/vm-private.h"

typedef struct {
    const char *name;
    gint64 inlined;
    gint64 called;
    gint64 cold_called;
    gint64 bytecode_bytes;
} VlogCallee;

/* The calls that one compiler left for one reason. */
typedef struct {
    const char *key;
    const char *compiler; /* NULL if the log does not tell */
    const char *reason;
    gint64 count;
} VlogRefusal;

struct VlogInlining {
    VlogAnalysis base;
    const VlogVm *vm; /* of the last log */
    VlogInlineView view;
    VlogMatcher matcher;
    VlogFit best_fit;
    VlogTreeBuilder builder;
    GStringChunk *names;
    GString *scratch;
    GArray *sites;         /* of VlogCall */
    GPtrArray *trees;      /* whole for trees, without their calls for rankings */
    VlogNameTable callees; /* without the decisions that a later compiler makes again */
    VlogNameTable refusals;
    gint64 n_inlined;
    gint64 n_called;
    GPtrArray *merged; /* the objects whose names some of these point to */
};

/* `first` is VLOG_EVENT_INLINED or VLOG_EVENT_CALLED; callees with none of those are left out,
 * unless it is VLOG_EVENT_UNRECOGNIZED. */
VlogTable *vlog_inlining_list_callees(VlogInlining *inlining, VlogEventKind first, guint top);
VlogTable *vlog_inlining_list_largest(VlogInlining *inlining, guint top);

VlogTable *vlog_inline_tree_table_new(void);
void vlog_inline_tree_table_add(VlogTable *table, const VlogInlineTree *tree);
VlogTable *vlog_tree_table_new(const VlogInlining *inlining);
void vlog_tree_table_add(VlogTable *table, const VlogInlineTree *tree);
/* The columns of a tree table before this one say which body a node is in. */
#define VLOG_TREE_FIRST_NODE_COLUMN 3
/* reasons.c */
void vlog_inlining_count_refusals(VlogInlining *inlining, const char *compiler, const char *reason,
                                  gint64 count);
/* By reason and compiler, the final compiler first. */
VlogTable *vlog_inlining_list_reasons(VlogInlining *inlining);
/* By reason alone. */
VlogTable *vlog_inlining_list_reason_totals(VlogInlining *inlining);
/* `get_group` is vlog_signature_get_class() or vlog_signature_get_package(). */
VlogTable *vlog_inlining_list_groups(VlogInlining *inlining,
                                     const char *(*get_group)(const char *, GString *), guint top);

/* "warm body, 1.2 KiB of code, 3 methods inlined (40 B of bytecode), line 17" */
char *vlog_inline_tree_describe(const VlogInlineTree *tree);
/* "guarded inline @12, 25 B" */
char *vlog_call_describe(const VlogCall *call);

void vlog_text_sites(VlogText *text, const VlogInlining *inlining);
void vlog_text_tree(VlogText *text, const VlogInlineTree *tree);
void vlog_text_reasons(VlogText *text, VlogInlining *inlining);
