/* The producer for inputs that are made of lines. */
#pragma once

#include "lines/unwrap-private.h"
#include "reader/reader-private.h"

/* bidding.c: each format bids on a log's first lines, and the best total wins. */

/* What the formats bid on one line, by their place in the list. */
typedef struct {
    guint amounts[VLOG_MAX_FORMATS];
    VlogChunk chunk; /* scratch */
    VlogArena strings;
} VlogBids;

/* Returns whether any format bids on the text. `has_end`: the line is known to be whole.
 * `is_first`: only blank lines came before it. */
gboolean vlog_bids_take(VlogBids *bids, const char *text, gsize length, gboolean has_end,
                        gboolean is_first);
void vlog_bids_clear(VlogBids *bids);

/* All zeros is new. */
typedef struct {
    guint totals[VLOG_MAX_FORMATS];
    gsize offsets[VLOG_MAX_FORMATS]; /* of each format's first line, among the lines that wait */
} VlogBidding;

void vlog_bidding_add(VlogBidding *bidding, const VlogBids *bids, gsize offset);
/* The place of the best bidder that the producer accepts, or that it does not; -1 if none bid. */
int vlog_bidding_find_best(const VlogBidding *bidding, const VlogProducer *producer,
                           gboolean is_accepted);

/* log.c: the way of one JVM's lines through its format. */
typedef struct {
    const VlogProducer *producer;
    VlogBids *bids; /* the input's scratch */
    VlogSource *source;
    char *name; /* that its lines are marked with; empty if they are not */
    VlogBidding bidding;
    gboolean has_seen_text;
    gboolean has_bids;
    const VlogFormatClass *format; /* once one has won */
    gpointer linker;
    gint64 run; /* of the latest event */

    /* The lines that are yet to be scanned, and their numbers in the input. */
    GString *lines;
    GArray *line_numbers;
    gsize foreign_bytes; /* at their start: the lines before the format's first */
    gboolean is_scanning_foreign;
    guint ticks; /* since the first bid */

    gboolean has_binary_line;
    guint foreign_lines_checked;
    guint lines_of_other_formats;
} VlogTextLog;

VlogTextLog *vlog_text_log_new(const VlogProducer *producer, VlogBids *bids, VlogSource *source);
void vlog_text_log_free(gpointer log);
/* `may_bid` is FALSE for a line on which no format would. */
void vlog_text_log_add_line(VlogTextLog *log, const char *text, gsize length, gboolean has_newline,
                            gint64 number, gboolean may_bid);
/* Picks the format by the bids so far. */
void vlog_text_log_end_bidding(VlogTextLog *log);
gboolean vlog_text_log_has_lines(const VlogTextLog *log);
/* Moves the lines that can be scanned into the batch's chunk. */
void vlog_text_log_take_lines(VlogTextLog *log, VlogLineBatch *batch);
/* Begins on the batch's chunk. Any thread may call it. */
void vlog_text_log_scan(const VlogTextLog *log, VlogLineBatch *batch);
/* Puts out the chunk's next events. Returns whether they are its last. */
gboolean vlog_text_log_link(VlogTextLog *log, VlogLineBatch *batch);
/* The followed input was truncated, and begins again. */
void vlog_text_log_restart(VlogTextLog *log, VlogLineBatch *batch);

/* router.c: unwraps each line, and adds it to the log of the JVM that wrote it. It decides line by
 * line, so nothing depends on where a chunk ends. */
typedef struct {
    const VlogProducer *producer;
    VlogBids bids;
    VlogUnwrapper unwrapper;
    GPtrArray *logs;
    GHashTable *by_name;
    GHashTable *partial_lines; /* by channel and name */
    VlogTextLog *latest;       /* to get a line */
    VlogTextLog *process;      /* the latest that a pid named */
    gint64 n_lines;
    GError *error;

    /* Lines up to `settled` can be routed. Those from there to `studied` wait for later ones. */
    GString *input;
    gsize routed, settled, studied;
    gsize line_start; /* of the line in the unwrapper, which ends at `routed` */
    gboolean has_line;

    gboolean has_seen_log;
    gboolean is_wrapped; /* a line of a log was */
    gboolean is_plain;   /* a format has won, and no line of the log was wrapped */
    gboolean lacks_labels;
    guint n_unwrapped; /* lines of a log, until either is known */
    guint n_in_json;   /* those of them that stand inside JSON */
} VlogRouter;

void vlog_router_init(VlogRouter *router, const VlogProducer *producer);
void vlog_router_clear(VlogRouter *router);
void vlog_router_add(VlogRouter *router, const VlogChunk *chunk);
/* Routes lines until a log has some to scan, and returns that log; NULL when they are used up. */
VlogTextLog *vlog_router_next(VlogRouter *router);
/* Stops waiting for later lines: for now, or with `is_final` for good. */
void vlog_router_settle(VlogRouter *router, gboolean is_final);
/* Routes the pieces of lines whose end never came. */
void vlog_router_flush(VlogRouter *router);
/* To be called when a log's bidding may have ended. */
void vlog_router_check_format(VlogRouter *router);
