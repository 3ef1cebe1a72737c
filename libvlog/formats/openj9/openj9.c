/* Finds the record in a line of an OpenJ9 log, whatever stands before it. */
#include "formats/openj9/openj9-private.h"

/* Keeps a long line full of near misses from taking quadratic time. */
#define MAX_ATTEMPTS 16
/* In place of a kind: the line is the JVM's, and was not read. */
#define UNWANTED ((VlogEventKind)VLOG_N_KINDS)

SCAN_INLINE gboolean
scan_record(Cursor *at, VlogEvent *event)
{
    if (skip(at, "#INL:")) {
        if (!vlog_openj9_scan_inlining(at, event))
            event->kind = UNWANTED;
        return TRUE;
    }
    if (skip(at, "+ "))
        return *at->p == '(' ? vlog_openj9_scan_success(at, event)
                             : vlog_openj9_scan_interpreted(at, event);
    if (*at->p == '(')
        return vlog_openj9_scan_start(at, event);
    if (skip(at, "! "))
        return vlog_openj9_scan_failure(at, event);
    if (is_digit(*at->p))
        return vlog_javacore_scan(at, event);
    return vlog_openj9_scan_tagged(at, event) || vlog_openj9_scan_console(at, event);
}

SCAN_INLINE gboolean
try_record(VlogLine *line, const char *start, VlogEvent *event)
{
    Cursor at = cursor_at(line, start);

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
    case '+':
    case '!':
        return p[1] == ' ';
    case '#':
        return g_ascii_isupper(p[1]);
    case '(':
        return g_ascii_islower(p[1]) || starts_with(p, "(AOT ");
    case '-':
        return starts_with(p, "-precompileMethod ");
    case '[':
        return starts_with(p, "[IBM GPU JIT]:");
    case 'J':
        return starts_with(p, "JIT type: ") || starts_with(p, "JIT options specified:") ||
               starts_with(p, "JVMDUMP05") || starts_with(p, "JVMJITM") ||
               starts_with(p, "JVMSHRC096I");
    case '*':
        return starts_with(p, "** ASSERTION FAILED");
    case ',':
        return p[-1] == ' ' && g_ascii_islower(p[1]);
    case 'v':
    case 'V':
        return starts_with(p, "vmState=0x") || starts_with(p, "VMState: 0x");
    case 'c':
    case 'C':
        return starts_with(p, "compiling ") || starts_with(p, "Compiled_method=");
    case 'M':
        return starts_with(p, "Method_being_compiled=") || starts_with(p, "Module=");
    case '0':
    case '1':
    case '2':
    case '3':
        return g_ascii_isupper(p[1]) && g_ascii_isupper(p[2]);
    case 'o':
        return starts_with(p, "options in effect:");
    default:
        return FALSE;
    }
}

/* Other output, or a page's line wrap, can split a compile line and strand its fields. */
static gboolean
is_stray_piece(VlogLine *line)
{
    Cursor at = cursor_at(line, line->start);
    gint64 value;

    if (find(&at, "j9m=") != NULL || find(&at, "compThreadID=") != NULL ||
        find(&at, "Q_SZI=") != NULL || find(&at, "mem=[region=") != NULL)
        return TRUE;
    if (find(&at, "code=0x") != NULL && find(&at, " compilation") != NULL)
        return TRUE;
    skip_spaces(&at);
    return skip(&at, "time=") && read_unsigned(&at, &value) && skip(&at, "us");
}

static gboolean
is_cut_mark(const VlogLine *line)
{
    return line->unterminated && line->end - line->start <= 2 &&
           (*line->start == '+' || *line->start == '!');
}

static void
scan_after_prefix(VlogLine *line, const char *from, VlogEvent *event)
{
    int attempts = 0;

    for (const char *p = from; p < line->end && attempts < MAX_ATTEMPTS; p++) {
        if (!may_start_record(p))
            continue;
        if (try_record(line, p, event))
            return;
        attempts++;
    }

    if (is_stray_piece(line))
        vlog_event_set_damaged(event, "a piece of a compile line, split from the rest");
    else if (is_cut_mark(line))
        vlog_event_set_damaged(event, VLOG_ENDS_MID_LINE);
}

/* Messages that move neither the clock nor the header's state matter only if they are wanted. */
SCAN_INLINE gboolean
is_needed(const VlogLine *line, const VlogEvent *event)
{
    if (event->kind != VLOG_EVENT_MESSAGE)
        return event->kind != UNWANTED;
    return vlog_wants_kind(&line->wants, VLOG_EVENT_MESSAGE) ||
           vlog_event_has(event, VLOG_FIELD_CLOCK_MS) || is_info(event);
}

SCAN_INLINE gboolean
scan_line(VlogLine *line, VlogEvent *event)
{
    const char *start = line->start + (*line->start == ' ');

    if (G_UNLIKELY(line->skips_calls) && !line->unterminated && is_plain_call_line(start))
        return FALSE;

    if (!try_record(line, start, event))
        scan_after_prefix(line, start + 1, event);
    return is_needed(line, event);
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
    if (scratch->kind == VLOG_EVENT_MESSAGE)
        return vlog_openj9_is_known_tag(vlog_event_text(scratch, VLOG_FIELD_TAG)) ||
               vlog_event_is_named(scratch, "shared_cache_exhausted");
    /* Any program may print such a line. */
    if (strstr(line->start, "Module=") != NULL)
        return 0;
    return scratch->kind != VLOG_EVENT_UNRECOGNIZED;
}

const VlogFormatClass vlog_openj9_format = {
    .id = VLOG_FORMAT_OPENJ9,
    .content = VLOG_CONTENT_JIT,
    .vm = &vlog_openj9_vm,
    .description = "an OpenJ9 verbose log",
    .tools = "vlog-comptime reads it",
    .clock_advice = "; OpenJ9 logs one with " TIMES_OPTION,
    .has_phases = TRUE,
    .bid = bid,
    .scan = scan,
    .linker_new = vlog_openj9_linker_new,
    .linker_free = vlog_openj9_linker_free,
    .link = vlog_openj9_link,
    .finish = vlog_openj9_finish,
    .restart = vlog_openj9_restart,
};
