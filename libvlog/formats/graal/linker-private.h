/* The state that gives a line of a Graal dump its meaning. */
#pragma once

#include "core/source-private.h"
#include "formats/format-private.h"
#include "formats/graal/line-private.h"

#define MALFORMED "this metric row is malformed"

typedef enum {
    OUTSIDE,
    IN_TREE,
    IN_AGGREGATED,
} Section;

typedef struct {
    VlogSource *source;
    gint64 dump;
    gboolean has_rows;  /* of this dump */
    gboolean is_closed; /* so a further row begins another */
    gboolean has_odd_name;
    gboolean has_plain_name;
    Section section;
    gboolean has_seen_wrapper;
    gboolean has_seen_title;
    GString *text; /* the current line, split in place */

    GString *thread; /* empty unless the tree is one thread's */
    gboolean thread_has_banner;
    const char *summary_root; /* "Global" or "Summary", once a row of this dump has had it */
    gboolean has_second_root;
    GString *path;
    gsize path_ends[VLOG_MAX_DEPTH + 1];
    gint64 open_scopes;
    gint64 root_indent;

    GString *method; /* empty outside a method's block */
    GString *compilation_id;
    gint64 hash;
    gint64 compilation;

    /* A line of the indented tree is a scope exactly if the next is deeper, so it waits for that.
     */
    GString *held_text;
    GString *held_line;
    gint64 held_indent;
    gboolean is_holding;
    VlogEvent held;
} Linker;

/* row.c */
/* Whether the input ends in the event's line. */
gboolean vlog_graal_take_cut_flag(VlogEvent *event);
/* Returns FALSE, with the event damaged, if the value may be cut. */
gboolean vlog_graal_set_metric(Linker *linker, VlogEvent *event, const GraalLine *line,
                               gboolean is_cut);

/* tree.c */
void vlog_graal_hold(Linker *linker, const VlogEvent *event, const GraalLine *line);
void vlog_graal_put_held(Linker *linker, VlogLineBatch *batch, gboolean next_is_deeper);
void vlog_graal_link_tree_row(Linker *linker, VlogEvent *event, const GraalLine *line,
                              gboolean is_cut);
