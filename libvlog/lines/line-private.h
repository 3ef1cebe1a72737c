/* Splits a chunk into the lines that scanners read. */
#pragma once

#include "core/arena-private.h"
#include "core/wants-private.h"
#include "lines/chunker-private.h"

#define VLOG_BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define VLOG_LINE_TOO_LONG "the line is longer than 1 MiB, and was skipped"
#define VLOG_ENDS_MID_LINE "the input ends in the middle of this line"

typedef struct {
    const char *start; /* not blank; a NUL ends it, and VLOG_CHUNK_PADDING bytes can be read past */
    const char *end;
    gboolean unterminated; /* the input ends here without a newline, perhaps in mid-token */
    gboolean first;        /* nothing but blank lines came before; known only while formats bid */
    const char *problem;   /* why the line is not to be scanned, or NULL */
    const char *rest;      /* out: where another record begins on the same line */
    const char *glued;     /* for a scanner that must know a `rest` when it gets it */
    char *extra_end;       /* of the event's EXTRA, while that is being collected */

    /* These last for a chunk. */
    VlogWants wants;
    VlogArena *strings; /* for copies of parts of the line */
    const char *chunk_start;
    const char *chunk_end;
    const guint64 *spaces;   /* of the chunk's index */
    const char *filter_hit;  /* where the wants' inlining filter is next found; NULL until sought */
    const char *filter_from; /* the line from which inlining trees are of use again */
    gboolean skips_calls;    /* those of the current inlining tree */
} VlogLine;

typedef struct {
    VlogLine line;
    gint64 count;   /* of lines begun so far */
    char *next;     /* where the next text begins */
    char *line_end; /* NULL between lines */
    char *text;
    const guint32 *line_ends; /* of the chunk's index, by `count` */
    gboolean has_returns;
    const char *glued_end; /* of the last line that held several records */
    guint records_in_line;
} VlogSplitter;

/* The splitter writes a NUL at the end of each line. */
void vlog_splitter_init(VlogSplitter *splitter, VlogChunk *chunk, const VlogWants *wants,
                        VlogArena *strings);
/* All but the commonest case of vlog_splitter_next(). */
gboolean vlog_splitter_next_slowly(VlogSplitter *splitter);

static inline gboolean
vlog_splitter_has_more(const VlogSplitter *splitter)
{
    return splitter->next < splitter->line.chunk_end || splitter->line.rest != NULL;
}

/* Moves on to the next text, if it has more. Returns FALSE if that is blank. */
static inline gboolean
vlog_splitter_next(VlogSplitter *splitter)
{
    VlogLine *line = &splitter->line;
    char *start = splitter->next;

    if (G_UNLIKELY(line->rest != NULL || splitter->has_returns))
        return vlog_splitter_next_slowly(splitter);

    char *end = splitter->text + splitter->line_ends[splitter->count];
    if (G_UNLIKELY(end == line->chunk_end || (gsize)(end - start - 1) >= VLOG_MAX_LINE_BYTES ||
                   (signed char)end[-1] <= ' ' || (signed char)*start < ' '))
        return vlog_splitter_next_slowly(splitter);
    *end = '\0';
    line->start = start;
    line->end = end;
    line->problem = NULL;
    splitter->next = end + 1;
    splitter->count++;
    return TRUE;
}
