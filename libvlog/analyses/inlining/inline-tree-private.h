/* One compiled body: what was inlined into it, and the calls left in it. */
#pragma once

#include "classes/class-path-private.h"
#include "core/event-private.h"
#include "core/table-private.h"

enum {
    VLOG_PARENT_ROOT = -1,
    VLOG_PARENT_UNKNOWN = -2,
};

/* A call site, and what one compile decided for it. */
typedef struct {
    const char *callee;
    const char *reason; /* the JVM's; NULL if it gives none */
    gint64 line;
    gint64 bci;
    gint64 bytecode_bytes;
    gint64 position; /* the caller's hash and the bytecode index, as one key */
    gint64 site;
    gint64 parent_site; /* unknown for a call, and for an inline that has no place in the tree */
    guint32 caller_hash;
    guint32 callee_hash;
    VlogEventKind kind;
    guint8 is_cut;
    guint8 is_intrinsic;
    guint8 is_synchronized;
    guint8 has_next_callee; /* on the same line */

    /* Set by vlog_inline_tree_resolve(). */
    gboolean is_fallback; /* the cold call to the very method that a guard inlined */
    int parent;           /* an index into the tree's calls */
    guint caller_copies;  /* a call names only its caller, which may have been inlined many times */
    gint64 guard_line;    /* the other half of a guarded inline: the cold call, or the inline */
    VlogPlace place;      /* set when the log has ended, if its classes are there */
    /* Set by vlog_inline_tree_detach(), for a call that is kept apart from its tree. */
    const char *root; /* NULL if the log does not name it */
    const char *logged_root;
    const char *level;
    const char *caller; /* NULL if unknown. A call without a root may have it from the start. */
    const char *chain;  /* likewise: the methods between the root and the callee, one to a line */
} VlogCall;

typedef struct {
    const char *method; /* NULL if the block's header is lost */
    const char *logged_method;
    gboolean is_cut;
    gboolean is_unlogged; /* its compiler logs no inlining */
    guint64 name_key;
    gint64 hash;
    gint64 line;
    gboolean is_loop_entry;
    gint64 entry_bci;
    gint64 bytecode_bytes;
    gint64 compile_id; /* a header that has one says all about its compile */
    gint64 announced;
    gint64 code_start;

    /* Set by vlog_inline_tree_count(). */
    gint64 inlined;
    gint64 inlined_bytes;

    /* From the line that ended the compile, if one did. */
    const char *level;
    gint64 end_line;
    gint64 code_bytes;
    gint64 succeeded;

    GArray *calls;    /* of VlogCall, in log order */
    GPtrArray *notes; /* events of eliminations and receivers; a copy has none */
} VlogInlineTree;

static inline VlogCall *
vlog_inline_tree_call(const VlogInlineTree *tree, guint index)
{
    return &g_array_index(tree->calls, VlogCall, index);
}

void vlog_inline_tree_count(VlogInlineTree *tree);
/* Counts, then finds each call's place in the tree, the guarded inlines and, if asked, what cut
 * names stand for.
 */
void vlog_inline_tree_resolve(VlogInlineTree *tree, gboolean mend_names);
/* The copy's names are kept in `names`. */
VlogInlineTree *vlog_inline_tree_copy(const VlogInlineTree *tree, GStringChunk *names);
void vlog_inline_tree_free(VlogInlineTree *tree);

/* The rest need a resolved body. */

const char *vlog_inline_tree_get_caller(const VlogInlineTree *tree, const VlogCall *call);
/* A copy of the call that tells where it stands, with its texts kept in `names`. */
VlogCall vlog_inline_tree_detach(const VlogInlineTree *tree, const VlogCall *call,
                                 GStringChunk *names);

typedef struct {
    guint index;
    guint depth; /* from 1 */
} VlogTreeStep;

/* VlogTreeStep for every call, parents first. Those without a place hang from the root. */
GArray *vlog_inline_tree_walk(const VlogInlineTree *tree);

/* "inlined", "called" or "cold_called" */
const char *vlog_call_get_outcome(const VlogCall *call);
/* The same for people, with guards told apart. */
const char *vlog_call_get_words(const VlogCall *call);

/* tree-builder.c: gathers inlining events into trees, and joins each to the line that ends its
 * compile. */
/* The body is lent, and not yet resolved. */
typedef void (*VlogTreeSink)(gpointer object, VlogInlineTree *tree);

typedef struct {
    VlogTreeSink sink;
    gpointer object;
    GPtrArray *open; /* oldest first */
    GPtrArray *spare;
    gboolean has_rootless_reasons; /* calls that the log's form cannot tie to a compile */
    gboolean has_seen_any;
} VlogTreeBuilder;

void vlog_tree_builder_init(VlogTreeBuilder *builder, VlogTreeSink sink, gpointer object);
void vlog_tree_builder_clear(VlogTreeBuilder *builder);
void vlog_tree_builder_add(VlogTreeBuilder *builder, const VlogEvent *event);
/* At the end of a run: hands over the bodies whose compile has not ended. */
void vlog_tree_builder_flush(VlogTreeBuilder *builder);
