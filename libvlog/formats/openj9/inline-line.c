/* The four forms of #INL line. */
#include "formats/openj9/openj9-private.h"
#include "lines/index-private.h"

SCAN_INLINE const char *
trimmed_end(const Cursor *at)
{
    const char *end = at->end;

    while (end > at->p && (end[-1] == ' ' || end[-1] == '\t'))
        end--;
    return end;
}

/* 341fcdf9@19 -> ad4e36ab bcsz=260 demo/Tax.rate(I)D */
SCAN_INLINE gboolean
scan_call(Cursor *at, VlogEvent *event)
{
    if (!(take_hex(at, event, VLOG_FIELD_CALLER_HASH) && skip(at, "@") &&
          take_int(at, event, VLOG_FIELD_BCI) && skip(at, " -> ") &&
          take_hex(at, event, VLOG_FIELD_CALLEE_HASH) && skip(at, " bcsz=") &&
          take_int(at, event, VLOG_FIELD_BYTECODE_BYTES) && skip(at, " ")))
        return FALSE;

    const char *end = trimmed_end(at);
    if (end == at->p || (at->cut != NULL && !vlog_signature_is_complete(at->p, end - at->p)))
        return FALSE;

    /* -1 is the JVM's word for "none" and "unresolved". */
    if (event->values[VLOG_FIELD_BCI].number < 0)
        vlog_event_unset(event, VLOG_FIELD_BCI);
    if (event->values[VLOG_FIELD_BYTECODE_BYTES].number < 0)
        vlog_event_unset(event, VLOG_FIELD_BYTECODE_BYTES);
    take_name(at, end, event);
    return TRUE;
}

/* #INL: #1: 6db7fa11 #0 inlined 341fcdf9@12 -> c51d16ee bcsz=5 demo/Line.price()J */
SCAN_INLINE gboolean
scan_inlined(Cursor *at, VlogEvent *event)
{
    event->kind = VLOG_EVENT_INLINED;
    return take_int(at, event, VLOG_FIELD_SITE) && skip(at, ": ") &&
           take_hex(at, event, VLOG_FIELD_BODY_HASH) && skip(at, " #") &&
           take_int(at, event, VLOG_FIELD_PARENT_SITE) && skip(at, " inlined ") &&
           scan_call(at, event);
}

/* #INL: 3 methods inlined into 8d213da5 java/lang/String.length()I @ 00007FD02D0017C0 */
static gboolean
scan_header(Cursor *at, VlogEvent *event)
{
    const char *piece = at->p;

    event->kind = VLOG_EVENT_INLINE_BLOCK;
    if (!(is_digit(*at->p) && take_int(at, event, VLOG_FIELD_INLINED_COUNT) &&
          skip(at, " methods inlined into ") && take_hex(at, event, VLOG_FIELD_BODY_HASH) &&
          skip(at, " ")))
        return FALSE;

    const char *end = trimmed_end(at);
    const char *mark = memrchr(at->p, '@', end - at->p);
    gboolean may_be_cut = at->cut != NULL || end - piece >= NEAR_WRITE_LIMIT;
    if (mark != NULL && mark > at->p && mark[-1] == ' ' && (mark + 1 == end || mark[1] == ' ')) {
        Cursor address = cursor_at(at->line, MIN(mark + 2, end));
        gint64 value;
        int digits = read_hex(&address, &value);
        if (address.p == end) {
            if (digits == 16 || (digits > 0 && !may_be_cut))
                vlog_event_set_number(event, VLOG_FIELD_CODE_START, value);
            end = mark - 1;
        }
    }
    if (end == at->p || (at->cut != NULL && !vlog_signature_is_complete(at->p, end - at->p)))
        return FALSE;
    take_method(at, end, event);
    return TRUE;
}

/* #INL: 6db7fa11 coldCalled 6db7fa11@33 -> 382315c3 bcsz=-1 demo/Log.warn()V */
SCAN_INLINE gboolean
scan_called_or_header(Cursor *at, VlogEvent *event)
{
    Cursor header = *at;

    if (!take_hex(at, event, VLOG_FIELD_BODY_HASH))
        return FALSE;
    if (skip(at, " called "))
        event->kind = VLOG_EVENT_CALLED;
    else if (skip(at, " coldCalled "))
        event->kind = VLOG_EVENT_COLD_CALLED;
    else
        return scan_header(&header, event);
    return scan_call(at, event);
}

SCAN_INLINE gboolean
is_block_header(Cursor at)
{
    gint64 count;

    return read_unsigned(&at, &count) && skip(&at, " methods");
}

/* The start of the last block header up to `hit`, or `from` if there is none after it. */
static const char *
find_header_before(const char *from, const char *hit)
{
    static const char mark[] = " methods inlined into ";

    for (const char *newline; (newline = memrchr(from, '\n', hit - from)) != NULL; hit = newline) {
        if (!is_plain_call_line(newline + 1) &&
            memmem(newline, hit - newline, mark, strlen(mark)) != NULL)
            return newline + 1;
    }
    return from;
}

/* A block that runs to the end of the chunk may go on to hold the name, so that counts as a hit. */
static gboolean
block_holds_filter(VlogLine *line)
{
    if (line->filter_hit < line->start) {
        const char *hit = vlog_search_name(line->start, line->chunk_end,
                                           line->wants.inlining_filter, vlog_vectors_choose());
        const char *line_end = memchr(hit, '\n', line->chunk_end - hit);

        line->filter_hit = hit;
        line->filter_from = find_header_before(line->start, line_end != NULL ? line_end : hit);
    }
    return line->start + strlen(VLOG_BYTE_ORDER_MARK) >= line->filter_from;
}

gboolean
vlog_openj9_scan_inlining(Cursor *at, VlogEvent *event)
{
    Cursor local = *at; /* a cursor that doesn't escape stays in registers */
    VlogLine *line = at->line;

    skip_spaces(&local);
    if (is_block_header(local)) {
        /* A root's name that may be cut is matched only once its compile's line has mended it. */
        line->skips_calls = line->wants.inlining_filter != NULL &&
                            line->end - line->start < VLOG_NAME_KEY_BYTES &&
                            !block_holds_filter(line);
        if (!(line->wants.kinds & VLOG_INLINING_KINDS))
            return FALSE;
        if (line->skips_calls || !(line->wants.kinds & VLOG_CALL_KINDS))
            vlog_event_mark(event, VLOG_FLAG_CALLS_SKIPPED);
    } else if ((line->skips_calls || !(line->wants.kinds & VLOG_CALL_KINDS)) &&
               !line->unterminated) {
        return FALSE;
    }
    if (!(skip(&local, "#") ? scan_inlined(&local, event) : scan_called_or_header(&local, event)))
        vlog_event_set_damaged(event, at->cut != NULL ? VLOG_ENDS_MID_LINE
                                                      : "an #INL line of no known form");
    return TRUE;
}
