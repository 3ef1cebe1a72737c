/* Finds the record in a line of HotSpot's text output, whatever stands before it. */
#include "formats/hotspot/text-private.h"

/* Keeps a long line full of near misses from taking quadratic time. */
#define MAX_ATTEMPTS 48

static G_NO_INLINE gboolean
scan_report(Cursor *at, VlogEvent *event)
{
    Cursor again = *at;

    return vlog_hotspot_scan_state(at, event) || vlog_hotspot_scan_crash(&again, event);
}

SCAN_INLINE gboolean
scan_record(Cursor *at, VlogEvent *event)
{
    const char *first = pass_indentation(at->p);
    if (is_digit(*first) || starts_with(first, "--- ") || (*first == 'C' && first[2] == ':') ||
        starts_with(first, "JVMCI:"))
        return vlog_hotspot_scan_compile(at, event);
    if (starts_with(first, "made not ") || starts_with(first, "### ")) {
        at->p = first;
        return vlog_hotspot_scan_not_compilable(at, event);
    }
    if (*first == '@' || *first == '\\' || (*first == 's' && first[1] != 'i') || *first == '!' ||
        *first == 'm')
        return vlog_hotspot_scan_call(at, event);
    at->p = first;
    if (*first == 'c' && !starts_with(first, "compilation: ") && !starts_with(first, "ccstr "))
        return vlog_hotspot_scan_next_callee(at, event) || vlog_hotspot_scan_trap(at, event);
    return scan_report(at, event);
}

SCAN_INLINE gboolean
try_record(VlogLine *line, const char *start, VlogEvent *event)
{
    Cursor at = cursor_at(line, start);

    if (*start == '[' && vlog_hotspot_scan_decorators(&at, event))
        vlog_event_mark(event, FLAG_FROM_XLOG);
    if (scan_record(&at, event))
        return TRUE;
    vlog_event_reset(event);
    line->rest = NULL;
    return FALSE;
}

static gboolean
may_start_record(const char *p)
{
    switch (*p) {
    case '[':
        return p[-1] != ']';
    case '@':
    case '#':
        return p[1] == ' ' || p[1] == '#';
    case '-':
        return (p[-1] != '-' && starts_with(p, "---")) || starts_with(p, "-XX:CICompilerCount=");
    case 'C':
        return starts_with(p, "Code") || starts_with(p, "Current ") || starts_with(p, "Compil") ||
               starts_with(p + 2, " CompilerThread") || starts_with(p + 2, " compile queue:");
    case '"':
        return p[1] == 'C' || p[1] == 'J';
    case 'F':
        return starts_with(p, "Full thread dump ");
    case 'O':
    case 'o':
        return starts_with(p + 1, "ut of space in ");
    case 'f':
    case 'n':
        return starts_with(p, "full_count=") || starts_with(p, "no space to run ");
    case 'b':
    case 'i':
        return starts_with(p, "bool ") || starts_with(p, "intx ");
    case 'E':
    case 'V':
        return starts_with(p, "Event: ") || starts_with(p, "Environment Variables:") ||
               starts_with(p, "VM Arguments:");
    case 'c':
    case 'j':
    case 'm':
        return starts_with(p, "cid=") || starts_with(p, "jvm_args: ") ||
               starts_with(p, "made not ") || starts_with(p, "compilation: ");
    default:
        return is_digit(*p) && !is_digit(p[-1]);
    }
}

/* The columns before a call, which hold the callee's flags, tell its depth. One more space parts
 * them from a prefix. */
static const char *
find_indentation(const VlogLine *line, const char *at_sign)
{
    const char *p = at_sign;

    while (p > line->start && strchr(" s!m", p[-1]) != NULL)
        p--;
    while (p < at_sign && *p != ' ')
        p++;
    return p + (at_sign - p) % 2;
}

static gboolean
is_lone_number(const char *p)
{
    return is_digit(*p) && p[strspn(p, G_CSET_DIGITS)] == ' ';
}

/* A compile line that seems to begin after a number began at that number, and has a column that is
 * new to libvlog. A number further on in a prefix is suspect only if the line then lacks its time.
 */
static gboolean
has_unknown_column(const VlogLine *line, const char *record, const VlogEvent *event)
{
    if (!is_digit(*record) || line->start == line->glued)
        return FALSE;
    for (const char *p = line->start + 1; vlog_event_is(event, FLAG_FROM_XLOG) && p < record; p++) {
        if (p[-1] == ' ' && is_lone_number(p))
            return TRUE;
    }
    /* A colon or a word is the mark of a prefix, or of the program's output. */
    for (const char *p = line->start; p < record; p++) {
        if (*p == ':' || (g_ascii_islower(p[0]) && g_ascii_islower(p[1])))
            return FALSE;
    }
    return is_lone_number(pass_indentation(line->start));
}

static gboolean
is_stray_piece(VlogLine *line)
{
    Cursor at = cursor_at(line, line->start);
    gint64 number;

    if (!line->unterminated && strchr(line->start, ':') == NULL && strchr(line->start, ')') == NULL)
        return FALSE;
    if (find(&at, " bytes)   ") != NULL || find(&at, "COMPILE SKIPPED: ") != NULL ||
        find(&at, "   failed to inline: ") != NULL)
        return TRUE;
    if (find(&at, "::") != NULL &&
        (find(&at, " bytes)") != NULL ||
         (is_lone_number(pass_indentation(at.p)) && find(&at, "   ") != NULL)))
        return TRUE;
    /* The columns of a line that was cut before its name ended. */
    return line->unterminated && skip_spaces(&at) && read_unsigned(&at, &number) &&
           skip(&at, " ") && find(&at, "     ") != NULL;
}

static void
scan_after_prefix(VlogLine *line, VlogEvent *event)
{
    int attempts = 0;

    for (const char *p = line->start + 1; p < line->end && attempts < MAX_ATTEMPTS; p++) {
        if (!may_start_record(p))
            continue;
        if (try_record(line, *p == '@' ? find_indentation(line, p) : p, event)) {
            vlog_event_mark(event, FLAG_PREFIXED);
            if (has_unknown_column(line, p, event))
                vlog_event_set_damaged(event, "a compile line with columns that are not known");
            return;
        }
        attempts++;
    }
    if (is_stray_piece(line))
        vlog_event_set_damaged(event,
                               line->unterminated
                                   ? VLOG_ENDS_MID_LINE
                                   : "a piece of a compile or inlining line, split from the rest");
}

SCAN_INLINE gboolean
scan_line(VlogLine *line, VlogEvent *event)
{
    gboolean is_glued = line->start == line->glued;

    if (!try_record(line, line->start, event))
        scan_after_prefix(line, event);
    line->glued = line->rest;
    if (G_UNLIKELY(is_glued)) {
        /* The digits of the text before it may have joined those of its time. */
        vlog_event_unset(event, VLOG_FIELD_TIME_US);
        vlog_event_unset(event, VLOG_FIELD_DEPTH);
        if (event->kind == VLOG_EVENT_UNRECOGNIZED || event->kind == VLOG_EVENT_DAMAGED)
            return FALSE;
    }
    if (event->kind == VLOG_EVENT_MESSAGE)
        return vlog_event_has(event, VLOG_FIELD_TEXT) || vlog_event_has(event, VLOG_FIELD_NAME) ||
               vlog_event_is(event, FLAG_STEERS);
    return !(VLOG_BIT(event->kind) & VLOG_CALL_KINDS) ||
           (line->wants.kinds & VLOG_INLINING_KINDS) != 0 || line->unterminated;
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
    if (scratch->kind == VLOG_EVENT_CRASH && strstr(line->start, "Java Runtime") != NULL)
        return VLOG_WINNING_BID / 2;
    if (vlog_event_is(scratch, FLAG_STEERS)) {
        Steer steer = (Steer)vlog_event_number(scratch, VLOG_FIELD_SITE);

        return steer == STEER_TASK || steer == STEER_FRAME || steer == STEER_THREAD;
    }
    /* OpenJ9's crashes and other programs' output can look like these. */
    if ((scratch->kind == VLOG_EVENT_MESSAGE && !vlog_event_has(scratch, VLOG_FIELD_TAG)) ||
        (vlog_event_is(scratch, FLAG_FRAME) && !vlog_event_is(scratch, FLAG_IN_HEADER)))
        return 0;
    return scratch->kind != VLOG_EVENT_UNRECOGNIZED && scratch->kind != VLOG_EVENT_DAMAGED;
}

const VlogFormatClass vlog_hotspot_text_format = {
    .id = VLOG_FORMAT_HOTSPOT,
    .content = VLOG_CONTENT_JIT,
    .vm = &vlog_hotspot_vm,
    .description = "a HotSpot compilation log",
    .tools = "vlog-comptime reads it",
    .clock_advice = "; add the uptime decorator to -Xlog",
    .first_words = "made not ",
    .bid = bid,
    .scan = scan,
    .linker_new = vlog_hotspot_text_linker_new,
    .linker_free = vlog_hotspot_text_linker_free,
    .link = vlog_hotspot_text_link,
    .tick = vlog_hotspot_text_tick,
    .finish = vlog_hotspot_text_finish,
};
