#include "lines/line-private.h"

/* Each record may search the rest of its line, so without a bound time would be quadratic. */
#define MAX_RECORDS_IN_LINE 256

void
vlog_splitter_init(VlogSplitter *splitter, VlogChunk *chunk, const VlogWants *wants,
                   VlogArena *strings)
{
    const VlogIndex *index = vlog_chunk_get_index(chunk);

    *splitter = (VlogSplitter){
        .line = {.wants = *wants,
                 .strings = strings,
                 .chunk_start = chunk->data,
                 .chunk_end = chunk->data + chunk->length,
                 .spaces = index->spaces},
        .next = chunk->data,
        .text = chunk->data,
        .line_ends = index->line_ends,
        .has_returns = !index->is_plain && memchr(chunk->data, '\r', chunk->length) != NULL,
    };
}

static gboolean
refuse(VlogLine *line, const char *problem)
{
    line->start = line->end = "";
    line->problem = problem;
    return TRUE;
}

static gboolean
take_rest(VlogSplitter *splitter)
{
    VlogLine *line = &splitter->line;
    /* A count of records from an earlier line ends where that line did. */
    splitter->records_in_line =
        splitter->glued_end == line->end ? splitter->records_in_line + 1 : 2;
    splitter->glued_end = line->end;
    line->start = g_steal_pointer(&line->rest);
    return splitter->records_in_line <= MAX_RECORDS_IN_LINE ||
           refuse(line, "too many lines are glued together; the rest was skipped");
}

/* A carriage return ends a text too, so that old Mac files and progress bars hide nothing; but
 * only a newline counts as a line, as for grep. */
gboolean
vlog_splitter_next_slowly(VlogSplitter *splitter)
{
    VlogLine *line = &splitter->line;
    char *start = splitter->next;

    line->problem = NULL;
    if (line->rest != NULL)
        return take_rest(splitter);
    if (splitter->line_end == NULL) {
        splitter->line_end = splitter->text + splitter->line_ends[splitter->count++];
        if ((gsize)(splitter->line_end - start) > VLOG_MAX_LINE_BYTES) {
            splitter->next = (char *)g_steal_pointer(&splitter->line_end) + 1;
            return refuse(line, VLOG_LINE_TOO_LONG);
        }
    }

    char *end = memchr(start, '\r', splitter->line_end - start);
    if (end == NULL)
        end = g_steal_pointer(&splitter->line_end);
    *end = '\0';
    splitter->next = end + 1;
    line->start = start + (memcmp(start, VLOG_BYTE_ORDER_MARK, 3) == 0 ? 3 : 0);
    line->end = end;
    line->unterminated = end == line->chunk_end;
    return line->start + strspn(line->start, " \t") < end;
}
