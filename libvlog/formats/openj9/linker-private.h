/* The parts of the OpenJ9 linker that have state of their own. */
#pragma once

#include "formats/openj9/openj9-private.h"

/* Starts that wait for their end. */
typedef struct {
    gboolean open;
    gboolean time_estimated;
    guint64 flags;
    guint64 name_key;
    gint64 j9method;
    gint64 line;
    gint64 time_us;
    gint64 method_id;
} OpenStart;

typedef struct {
    GArray *by_thread; /* a thread compiles one method at a time */
    GArray *threadless;
} OpenStarts;

void vlog_open_starts_init(OpenStarts *starts);
void vlog_open_starts_clear(OpenStarts *starts);
void vlog_open_starts_reset(OpenStarts *starts);
void vlog_open_starts_add(OpenStarts *starts, const VlogEvent *start);

/* Closes the start that `end` belongs to, and lends it until the next call; or returns NULL. */
const OpenStart *vlog_open_starts_close(OpenStarts *starts, const VlogEvent *end);

/* Inlining blocks. The JVM writes each in one piece, but merging two streams can interleave them,
 * so the last few stay open and lines find theirs by the root's hash. */
#define OPEN_BLOCKS 8

typedef struct {
    gint64 line; /* 0 if the slot is free */
    gint64 hash;
    gint64 announced;
    gint64 seen;
    GString *root;
    const char
        *root_in_batch; /* a copy that lasts as long as the events; NULL until one needs it */
    gint64 n_sites;
    GByteArray *depths; /* by site; 0 for a site that is missing */
} OpenBlock;

typedef struct {
    VlogSource *source;
    OpenBlock blocks[OPEN_BLOCKS];
    guint newest;
} OpenBlocks;

void vlog_open_blocks_init(OpenBlocks *blocks, VlogSource *source);
void vlog_open_blocks_clear(OpenBlocks *blocks);
void vlog_open_blocks_begin(OpenBlocks *blocks, const VlogEvent *header);
void vlog_open_blocks_link(OpenBlocks *blocks, VlogEvent *call, VlogArena *strings);
/* The strings that calls were given are gone. */
void vlog_open_blocks_begin_batch(OpenBlocks *blocks);
void vlog_open_blocks_close_all(OpenBlocks *blocks);

/* javacore.c */
typedef struct {
    gboolean has_begun;
    gboolean has_crash;
    gboolean awaits_thread;
    gboolean merges_options;
    enum {
        SEGMENT_OTHER,
        SEGMENT_CODE,
        SEGMENT_DATA
    } segment;
    gint64 used_bytes;
    GString *options;
    GString *suboptions[2]; /* of every -Xaot, and of every -Xjit */
} Javacore;

/* Makes an event of a scanned line. Returns FALSE if it is of no use. */
gboolean vlog_javacore_link(Javacore *core, VlogEvent *event, VlogArena *strings);
void vlog_javacore_clear(Javacore *core);
