/* The profile that a Wonka or Mika VM prints as it exits. */
#include "core/signature-private.h"
#include "core/source-private.h"
#include "formats/format-private.h"
#include "lines/cursor-private.h"

/* The VM cuts a record here, newline and all, and the next follows directly. */
#define RECORD_LIMIT 8189
#define MIN_ID_DIGITS 3

typedef struct {
    const char *start;
    const char *colon;
    char part;   /* T for timings, I for instances, X for headings */
    char row;    /* L for a loader, D for data */
    char detail; /* c, i or NUL */
} Tag;

/* TD002c: */
static gboolean
read_tag_before(const char *from, const char *colon, Tag *tag)
{
    const char *digits_end = colon;

    if (colon - from >= 2 && starts_with(colon - 2, "XX")) {
        *tag = (Tag){colon - 2, colon, 'X', 'X', '\0'};
        return TRUE;
    }
    if (colon > from && (colon[-1] == 'c' || colon[-1] == 'i'))
        digits_end--;

    const char *p = digits_end;
    while (p > from && is_digit(p[-1]))
        p--;
    if (digits_end - p < MIN_ID_DIGITS || p - from < 2)
        return FALSE;
    *tag = (Tag){p - 2, colon, p[-2], p[-1], (char)(digits_end < colon ? *digits_end : '\0')};
    if (tag->detail != '\0')
        return tag->part == 'T' && tag->row == 'D';
    return (tag->part == 'T' || tag->part == 'I') && (tag->row == 'L' || tag->row == 'D');
}

static gboolean
find_tag(const char *from, const char *end, Tag *tag)
{
    for (const char *p = from; (p = memchr(p, ':', end - p)) != NULL; p++) {
        if (read_tag_before(from, p, tag))
            return TRUE;
    }
    return FALSE;
}

static gboolean
take_number(Cursor *at, VlogEvent *event, VlogField field)
{
    return skip_spaces(at) && take_int(at, event, field);
}

static gboolean
pass_number(Cursor *at)
{
    gint64 ignored;

    return skip_spaces(at) && read_signed(at, &ignored);
}

static gboolean
pass(Cursor *at, const char *literal)
{
    return skip_spaces(at) && skip(at, literal);
}

/* Counts of calls are 32 bits without a sign, printed with one. */
static gboolean
take_count(Cursor *at, VlogEvent *event, VlogField field)
{
    if (!take_number(at, event, field))
        return FALSE;
    if (event->values[field].number < 0)
        event->values[field].number += G_GINT64_CONSTANT(1) << 32;
    return event->values[field].number >= 0;
}

static gboolean
take_name(Cursor *at, VlogEvent *event, VlogField field)
{
    const char *until = at->end;

    skip_spaces(at);
    while (until > at->p && g_ascii_isspace(until[-1]))
        until--;
    if (until <= at->p)
        return FALSE;
    take_text(at, until, event, field);
    return TRUE;
}

/* 2260570 565142 | */
static gboolean
take_total_and_mean(Cursor *at, VlogEvent *event, VlogField field)
{
    return take_number(at, event, field) && pass_number(at) && pass(at, "|");
}

/* 4 | 9 2 | 2260570 565142 | 2260569 565142 | 14 3 | 2 0 | J | java.lang.Thread.sleep(J)V
 * 4 | 0 0 | 2260533 565133 | 2260531 565132 | N | java.lang.Thread.sleep0(JI)V */
static gboolean
scan_method(Cursor *at, VlogEvent *event)
{
    if (!take_count(at, event, VLOG_FIELD_RUNS) || !pass(at, "|") ||
        !take_total_and_mean(at, event, VLOG_FIELD_BYTECODES_RUN) ||
        !take_total_and_mean(at, event, VLOG_FIELD_TOTAL_US) ||
        !take_total_and_mean(at, event, VLOG_FIELD_RUN_US))
        return FALSE;

    const char *kind = "N";
    if (!pass(at, "N")) {
        if (!take_total_and_mean(at, event, VLOG_FIELD_SELF_US) ||
            !take_total_and_mean(at, event, VLOG_FIELD_INSTANCES))
            return FALSE;
        kind = pass(at, "J") ? "J" : pass(at, "C") ? "C" : NULL;
    }
    if (kind == NULL)
        return FALSE;
    vlog_event_set_text(event, VLOG_FIELD_METHOD_KIND, kind);
    return pass(at, "|") && take_name(at, event, VLOG_FIELD_METHOD);
}

/* 601 ( 36892 84531) -> 1377 demo.shop.Main.fib(I)I
 * 3234 ( 0 ???????????) -> 1429 java.lang.String.compareTo(Ljava/lang/String;)I */
static gboolean
scan_call(Cursor *at, VlogEvent *event)
{
    if (!take_count(at, event, VLOG_FIELD_CALLS) || !pass(at, "(") ||
        !take_count(at, event, VLOG_FIELD_RUNS))
        return FALSE;

    /* The VM has lost the callee's count, and prints its whole time in place of a share. */
    gboolean is_whole_time = pass(at, "???????????");
    if (is_whole_time)
        vlog_event_unset(event, VLOG_FIELD_RUNS);
    return (is_whole_time || take_number(at, event, VLOG_FIELD_RUN_US)) && pass(at, ")") &&
           pass(at, "->") &&
           take_number(at, event, is_whole_time ? VLOG_FIELD_RUN_US : VLOG_FIELD_ESTIMATE_US) &&
           take_name(at, event, VLOG_FIELD_METHOD);
}

/* 3 of 1745 -> 0% 75% [B */
static gboolean
scan_allocation(Cursor *at, VlogEvent *event)
{
    return take_number(at, event, VLOG_FIELD_INSTANCES) && pass(at, "of") &&
           take_number(at, event, VLOG_FIELD_CLASS_INSTANCES) && pass(at, "->") &&
           pass_number(at) && skip(at, "%") && pass_number(at) && skip(at, "%") &&
           take_name(at, event, VLOG_FIELD_NAME);
}

/* 400 | 400 | 9600 | 24 | demo.shop.Main$Item */
static gboolean
scan_class(Cursor *at, VlogEvent *event)
{
    return take_number(at, event, VLOG_FIELD_INSTANCES) && pass(at, "|") &&
           take_number(at, event, VLOG_FIELD_PEAK_INSTANCES) && pass(at, "|") &&
           take_number(at, event, VLOG_FIELD_PEAK_BYTES) && pass(at, "|") &&
           take_number(at, event, VLOG_FIELD_INSTANCE_BYTES) && pass(at, "|") &&
           take_name(at, event, VLOG_FIELD_NAME);
}

static gboolean
scan_row(Cursor *at, const Tag *tag, VlogEvent *event)
{
    if (!take_int(at, event, VLOG_FIELD_LOADER))
        return FALSE;
    at->p = tag->colon + 1;
    if (tag->row == 'L') {
        event->kind = VLOG_EVENT_PROFILE_LOADER;
        vlog_event_set_text(event, VLOG_FIELD_TAG, tag->part == 'T' ? "TL" : "IL");
        return take_name(at, event, VLOG_FIELD_NAME) &&
               strchr(vlog_event_text(event, VLOG_FIELD_NAME), ' ') == NULL;
    }
    if (tag->part == 'I') {
        event->kind = VLOG_EVENT_PROFILE_CLASS;
        return scan_class(at, event);
    }
    event->kind = tag->detail == 'c'   ? VLOG_EVENT_PROFILE_CALL
                  : tag->detail == 'i' ? VLOG_EVENT_PROFILE_ALLOCATION
                                       : VLOG_EVENT_PROFILE_METHOD;
    return tag->detail == 'c'   ? scan_call(at, event)
           : tag->detail == 'i' ? scan_allocation(at, event)
                                : scan_method(at, event);
}

/* XX: - Profile data : */
static void
scan_heading(Cursor *at, const Tag *tag, VlogEvent *event)
{
    at->p = tag->colon + 1;
    skip_spaces(at);
    if (starts_with(at->p, "- Profile data")) {
        event->kind = VLOG_EVENT_PROFILE_START;
    } else if (at->p == at->end || strchr(at->p, '|') != NULL) {
        event->kind = VLOG_EVENT_MESSAGE;
        vlog_event_set_text(event, VLOG_FIELD_TAG, "XX");
        vlog_event_set_text(event, VLOG_FIELD_TEXT, at->p);
    }
}

static void
check_name(const VlogLine *line, gboolean is_overlong, VlogEvent *event)
{
    const char *method = vlog_event_text(event, VLOG_FIELD_METHOD);
    gboolean is_whole = method != NULL && vlog_signature_is_complete(method, strlen(method));

    if (is_overlong) {
        vlog_event_mark(event, VLOG_FLAG_NAME_CUT);
        note_problem(event, "the VM cut this row at 8189 bytes; its numbers are kept");
    } else if (line->unterminated && !is_whole) {
        vlog_event_set_damaged(event, VLOG_ENDS_MID_LINE);
    } else if (method != NULL && strchr(method, ')') == NULL) {
        vlog_event_mark(event, VLOG_FLAG_NAME_CUT);
        note_problem(event, "the method's name is cut short; its numbers are kept");
    }
}

static gboolean
scan_line(VlogLine *line, VlogEvent *event)
{
    Tag tag, next;

    if (!find_tag(line->start, line->end, &tag))
        return TRUE;

    Cursor at = cursor_at(line, tag.start + 2);
    if (tag.part == 'X') {
        scan_heading(&at, &tag, event);
        return TRUE;
    }

    gboolean is_overlong = line->end - tag.start >= RECORD_LIMIT;
    if (is_overlong && tag.colon < tag.start + RECORD_LIMIT &&
        find_tag(tag.start + RECORD_LIMIT - 1, line->end, &next))
        at.end = line->rest = next.start;

    if (scan_row(&at, &tag, event)) {
        check_name(line, is_overlong, event);
    } else if (tag.row == 'L' || (tag.start > line->start && g_ascii_isalnum(tag.start[-1]))) {
        vlog_event_reset(event); /* other output that happens to look like a tag */
    } else {
        vlog_event_set_damaged(event, line->unterminated ? VLOG_ENDS_MID_LINE
                                                         : "this profile row is malformed");
    }
    return TRUE;
}

static void
scan(VlogLineBatch *batch)
{
    vlog_batch_scan_lines(batch, scan_line);
}

static guint
bid(VlogLine *line, VlogEvent *scratch)
{
    scan_line(line, scratch);
    if (scratch->kind == VLOG_EVENT_PROFILE_LOADER)
        return g_str_has_suffix(vlog_event_text(scratch, VLOG_FIELD_NAME), "Loader");
    return scratch->kind >= VLOG_EVENT_PROFILE_START;
}

typedef struct {
    VlogSource *source;
    gint64 dump;
    gint64 last_loader; /* of the timings */
    gboolean has_rows;
    gboolean is_closed; /* the last row was followed by the mark that ends a part */
} Linker;

static gpointer
linker_new(VlogSource *source, G_GNUC_UNUSED const VlogWants *wants)
{
    Linker linker = {.source = source, .dump = 1, .last_loader = -1};

    return g_memdup2(&linker, sizeof linker);
}

static gboolean
finish(gpointer data, G_GNUC_UNUSED VlogLineBatch *batch)
{
    const Linker *linker = data;

    if (!linker->is_closed)
        vlog_source_add_remark(linker->source,
                               "profile dump %" G_GINT64_FORMAT " has no end: it may be cut short",
                               linker->dump);
    return TRUE;
}

/* The VM writes ISO-8859-1. */
static void
convert_name(VlogLineBatch *batch, VlogEvent *event, VlogField field)
{
    const char *name = vlog_event_text(event, field);

    if (name == NULL || batch->base.source->told_utf8 || g_str_is_ascii(name))
        return;

    g_autofree char *converted = g_convert(name, -1, "UTF-8", "ISO-8859-1", NULL, NULL, NULL);
    if (converted != NULL)
        vlog_event_set_text(event, field,
                            vlog_arena_copy(&batch->strings, converted, strlen(converted)));
}

static void
link_event(Linker *linker, VlogEvent *event, VlogLineBatch *batch)
{
    gint64 loader = vlog_event_number(event, VLOG_FIELD_LOADER);
    gboolean opens_timings = g_strcmp0(vlog_event_text(event, VLOG_FIELD_TAG), "TL") == 0;

    if (linker->has_rows && (event->kind == VLOG_EVENT_PROFILE_START ||
                             (opens_timings && loader <= linker->last_loader))) {
        finish(linker, batch);
        linker->dump++;
        linker->last_loader = -1;
        linker->has_rows = linker->is_closed = FALSE;
    }
    if (opens_timings)
        linker->last_loader = loader;
    if (vlog_known(loader)) {
        linker->has_rows = TRUE;
        linker->is_closed = FALSE;
        convert_name(batch, event, VLOG_FIELD_METHOD);
        convert_name(batch, event, VLOG_FIELD_NAME);
    } else if (event->kind == VLOG_EVENT_MESSAGE) {
        linker->is_closed = linker->has_rows && *vlog_event_text(event, VLOG_FIELD_TEXT) == '\0';
    }
    vlog_event_set_number(event, VLOG_FIELD_RUN, linker->dump);
    vlog_batch_put(&batch->base, event);
}

static void
link_batch(gpointer linker, VlogLineBatch *batch)
{
    for (VlogEvent *event; (event = vlog_batch_take(batch)) != NULL;)
        link_event(linker, event, batch);
}

const VlogFormatClass vlog_wonka_format = {
    .id = VLOG_FORMAT_WONKA,
    .content = VLOG_CONTENT_PROFILE,
    .description = "a Wonka profile",
    .tools = "vlog-profile-html reads it, and vlog-export as jsonl, csv or folded",
    .bid = bid,
    .scan = scan,
    .linker_new = linker_new,
    .linker_free = g_free,
    .link = link_batch,
    .finish = finish,
};
