/* The head of a compile line: level, method, code range and kind.
 *
 * A name may hold spaces, and text such as " time=5us". So it ends at the first space that comes
 * after a descriptor and before what this kind of line has next. */
#include "formats/openj9/openj9-private.h"

#define MAX_LEVEL_LENGTH 32
#define MAX_BODY_BYTES G_MAXUINT32

static gboolean
is_known_level(const char *level)
{
    static const char *const endings[] = {"no-opt",    "cold", "warm",    "hot",           "Warm",
                                          "scorching", "load", "unknown", "unknownHotness"};

    for (gsize i = 0; level != NULL && i < G_N_ELEMENTS(endings); i++) {
        if (g_str_has_suffix(level, endings[i]))
            return TRUE;
    }
    return FALSE;
}

/* A line that cannot be read is damaged if its level shows it to be the JVM's, else foreign. */
static gboolean
give_up(const Cursor *at, VlogEvent *event, const char *why)
{
    if (!is_known_level(vlog_event_text(event, VLOG_FIELD_LEVEL)))
        return FALSE;
    vlog_event_set_damaged(event, at->line->unterminated ? VLOG_ENDS_MID_LINE : why);
    return TRUE;
}

static gboolean
take_other_level(Cursor *at, VlogEvent *event)
{
    Cursor level = *at;

    if (!skip(&level, "("))
        return FALSE;
    const char *end = level.p;
    while (end - level.p < MAX_LEVEL_LENGTH &&
           (g_ascii_isalnum(*end) || *end == ' ' || *end == '-'))
        end++;
    if (end == level.p || !starts_with(end, ") "))
        return FALSE;

    if (starts_with(level.p, "AOT "))
        vlog_event_mark(event, VLOG_FLAG_AOT);
    if (starts_with(level.p, "profiled ") || starts_with(level.p, "AOT profiled "))
        vlog_event_mark(event, VLOG_FLAG_PROFILED);
    take_text(&level, end, event, VLOG_FIELD_LEVEL);
    at->p = end + 2;
    return TRUE;
}

/* (profiled very-hot) */
SCAN_INLINE gboolean
take_level(Cursor *at, VlogEvent *event)
{
    if (skip(at, "(warm) ")) {
        vlog_event_set_text(event, VLOG_FIELD_LEVEL, "warm");
    } else if (skip(at, "(cold) ")) {
        vlog_event_set_text(event, VLOG_FIELD_LEVEL, "cold");
    } else if (skip(at, "(AOT load) ")) {
        vlog_event_set_text(event, VLOG_FIELD_LEVEL, "AOT load");
        vlog_event_mark(event, VLOG_FLAG_AOT_LOAD);
    } else if (skip(at, "(AOT warm) ")) {
        vlog_event_set_text(event, VLOG_FIELD_LEVEL, "AOT warm");
        vlog_event_mark(event, VLOG_FLAG_AOT);
    } else {
        return take_other_level(at, event);
    }
    return TRUE;
}

/* The end of the word at `p`, if it names a kind of method; else NULL. */
static const char *
kind_end(const char *p)
{
    static const char *const endings[] = {"Method", "Thunk", "InProgress", "Specimen"};
    const char *end = p;

    while (g_ascii_isalpha(*end))
        end++;
    if (!g_ascii_isupper(*p) || (*end != ' ' && *end != '\0'))
        return NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(endings); i++) {
        gssize length = (gssize)strlen(endings[i]);
        if (end - p > length && memcmp(end - length, endings[i], length) == 0)
            return end;
    }
    return NULL;
}

/* OrdinaryMethod */
SCAN_INLINE void
take_kind(Cursor *at, VlogEvent *event)
{
    if (starts_with(at->p, " OrdinaryMethod ")) {
        at->p += strlen(" OrdinaryMethod");
        vlog_event_set_text(event, VLOG_FIELD_METHOD_KIND, "OrdinaryMethod");
        return;
    }

    Cursor word = *at;
    skip_spaces(&word);
    const char *end = kind_end(word.p);
    if (end == NULL)
        return;
    if (starts_with(word.p, "MethodInProgress"))
        vlog_event_mark(event, VLOG_FLAG_DLT);
    if (starts_with(end - 5, "Thunk") || starts_with(word.p, "ArchetypeSpecimen"))
        vlog_event_mark(event, VLOG_FLAG_THUNK);
    if (starts_with(word.p, "JitDumpMethod"))
        vlog_event_mark(event, VLOG_FLAG_FOR_DUMP);
    take_text(&word, end, event, VLOG_FIELD_METHOD_KIND);
    at->p = end;
}

SCAN_INLINE gboolean
begins_start_fields(const char *p)
{
    if (starts_with(p, "  OrdinaryMethod j9m="))
        return TRUE;
    p += p[1] == ' ' ? 2 : 1;
    return starts_with(p, "DLT ") || starts_with(p, "t=") || kind_end(p) != NULL;
}

/* (warm) Compiling demo/Cart.scan([IJ)V DLT MethodInProgress j9m=001A0040  t=20 compThreadID=0 */
gboolean
vlog_openj9_scan_start(Cursor *at, VlogEvent *event)
{
    const char *piece = at->p;

    if (!take_level(at, event) || !skip(at, "Compiling "))
        return FALSE;
    if (at->end - piece == WRITE_LIMIT)
        at->cut = at->end;

    const char *end = next_space(at, at->p);
    while (end < at->end && !(may_end_signature(end[-1]) && begins_start_fields(end)))
        end = next_space(at, end + 1);
    if (end == at->end)
        end = vlog_openj9_find_signature_end(at);
    if (end == NULL && (at->end - piece < NEAR_WRITE_LIMIT || at->line->unterminated))
        return give_up(at, event, "a compile start without a whole method name");

    event->kind = VLOG_EVENT_COMPILE_START;
    take_method(at, end != NULL ? end : at->end, event);
    if (starts_with(at->p, " DLT "))
        at->p += strlen(" DLT");
    at->p += starts_with(at->p, "  ");
    take_kind(at, event);
    vlog_openj9_scan_start_fields(at, event);
    return TRUE;
}

/* 00007F3A10001040-00007F3A10001204. Returns its size, which is unknown if it was cut. */
SCAN_INLINE gint64
take_range(Cursor *at, const char *piece, VlogEvent *event, VlogField first, VlogField last)
{
    gint64 start;
    gint64 end;
    int start_digits = read_hex(at, &start);

    if (start_digits == 0 || !skip(at, "-"))
        return VLOG_UNKNOWN;
    vlog_event_set_number(event, first, start);

    int end_digits = read_hex(at, &end);
    gboolean may_be_cut = at->p == at->cut || at->p - piece >= NEAR_WRITE_LIMIT;
    if (end_digits == 0 || (may_be_cut && end_digits != start_digits) ||
        (*at->p != ' ' && *at->p != '/' && *at->p != '\0') ||
        (guint64)end - (guint64)start > MAX_BODY_BYTES)
        return VLOG_UNKNOWN;
    vlog_event_set_number(event, last, end);
    return (gint64)((guint64)end - (guint64)start);
}

SCAN_INLINE void
take_ranges(Cursor *at, const char *piece, VlogEvent *event)
{
    gint64 size = take_range(at, piece, event, VLOG_FIELD_CODE_START, VLOG_FIELD_CODE_END);
    gboolean cut_by_jvm = at->p - piece >= NEAR_WRITE_LIMIT;

    at->p += G_UNLIKELY(!vlog_known(size)) ? strcspn(at->p, "/ ") : 0;
    if (skip(at, "/")) {
        gint64 cold = take_range(at, at->p, event, VLOG_FIELD_COLD_START, VLOG_FIELD_COLD_END);
        size = vlog_known(size) && vlog_known(cold) ? size + cold : VLOG_UNKNOWN;
        at->p = next_space(at, at->p);
    }
    /* Where the input ends, a cold range may have been about to follow. */
    if (vlog_known(size) && (at->p != at->cut || vlog_event_has(event, VLOG_FIELD_COLD_END)))
        vlog_event_set_number(event, VLOG_FIELD_CODE_BYTES, size);
    else if (!cut_by_jvm)
        note_problem(event, at->p == at->cut ? VLOG_ENDS_MID_LINE : "its code range is broken");
}

/* When the JVM's cut removed the range, a cold range may be glued to what is left of the name. */
static void
take_method_without_range(Cursor *at, const char *kind, VlogEvent *event)
{
    const char *end = kind;
    const char *slash = memrchr(at->p, '/', kind - at->p);

    if (slash != NULL) {
        Cursor cold = cursor_at(at->line, slash + 1);
        if (vlog_known(
                take_range(&cold, cold.p, event, VLOG_FIELD_COLD_START, VLOG_FIELD_COLD_END)))
            end = slash;
        else
            vlog_event_unset(event, VLOG_FIELD_COLD_START);
    }
    while (end > at->p && (end[-1] == ' ' || end[-1] == '@'))
        end--;
    take_method(at, end, event);
    at->p = kind;
}

/* + (warm) demo/Cart.size()I @ 00007F3A10001040-00007F3A10001204 OrdinaryMethod - Q_SZ=3 ...
 * + (AOT cache warm) demo/Cart.size()I OrdinaryMethod Q_SZ=3 ... */
gboolean
vlog_openj9_scan_success(Cursor *at, VlogEvent *event)
{
    const char *piece = at->p;

    if (!take_level(at, event)) {
        if (at->cut == NULL || strchr(at->p, ')') != NULL)
            return FALSE;
        vlog_event_set_damaged(event, VLOG_ENDS_MID_LINE);
        return TRUE;
    }

    for (const char *space = next_space(at, at->p);; space = next_space(at, space + 1)) {
        if (space == at->end)
            return give_up(at, event, "a compile line that stops before its code range");

        gboolean near_limit = space - piece >= NEAR_WRITE_LIMIT;
        if (!near_limit && !may_end_signature(space[-1]))
            continue;
        if (starts_with(space, " @ ") && g_ascii_isxdigit(space[3]) &&
            !(near_limit && kind_end(space + 3) != NULL)) {
            take_method(at, space, event);
            at->p += strlen(" @ ");
            take_ranges(at, piece, event);
            break;
        }
        if (kind_end(space + 1) != NULL &&
            (near_limit || vlog_signature_is_complete(at->p, space - at->p))) {
            take_method_without_range(at, space, event);
            break;
        }
    }
    event->kind = VLOG_EVENT_COMPILE_END;
    take_kind(at, event);
    vlog_openj9_scan_success_fields(at, event);
    return TRUE;
}

static gboolean
begins_failure_fields(const char *p)
{
    return starts_with(p, " Q_SZ=") || starts_with(p, " time=") || starts_with(p, " j9m=") ||
           starts_with(p, " compThread") || (starts_with(p, " code=") && g_ascii_isxdigit(p[6])) ||
           starts_with(p, " cannot be translated") || starts_with(p, " memLimit=") ||
           starts_with(p, " VmState=") || starts_with(p, " mem=[");
}

/* ! (hot) demo/Cart.size()I Q_SZ=3 Q_SZI=2 QW=14 j9m=001A05C0 time=950000us REASON ...
 * ! demo/Cart.size()I j9m=001A06C0 cannot be translated compThreadID=0 */
gboolean
vlog_openj9_scan_failure(Cursor *at, VlogEvent *event)
{
    const char *piece = at->p;
    gboolean has_level = take_level(at, event);

    /* Other output that ends in "!" can stand before a real record. */
    if (!has_level && (vlog_openj9_find_embedded(at) != NULL || find(at, ") Compiling ") != NULL))
        return FALSE;
    if (skip(at, "Assertion Failure: "))
        vlog_event_set_text(event, VLOG_FIELD_FAILURE, "Assertion Failure");
    if (skip(at, "compThreadID=") && take_int(at, event, VLOG_FIELD_THREAD))
        skip_spaces(at);

    const char *end = next_space(at, at->p);
    while (end < at->end &&
           !(begins_failure_fields(end) &&
             (end - piece >= NEAR_WRITE_LIMIT || vlog_signature_is_complete(at->p, end - at->p))))
        end = next_space(at, end + 1);

    /* Old releases write nothing after a cut name. */
    gboolean cut_by_jvm = at->end - piece == WRITE_LIMIT && !at->line->unterminated;
    const char *whole = end == at->end || end - piece >= NEAR_WRITE_LIMIT
                            ? vlog_openj9_find_signature_end(at)
                            : end;
    if (end == at->end && !(cut_by_jvm && strchr(at->p, '(') != NULL)) {
        if (has_level || whole == NULL)
            return give_up(at, event, "a failure line that stops before its reason");
        vlog_event_set_damaged(event, "a failure line that stops before its reason");
        return TRUE;
    }
    if (at->end - piece >= WRITE_LIMIT && token_ends(at, piece + WRITE_LIMIT) && at->cut == NULL &&
        (cut_by_jvm || begins_failure_fields(piece + WRITE_LIMIT)))
        at->cut = piece + WRITE_LIMIT;

    event->kind = VLOG_EVENT_COMPILE_FAILURE;
    take_method(at, whole != NULL ? whole : end, event);
    at->p = end;
    vlog_openj9_scan_failure_fields(at, event);
    return TRUE;
}

/* Method demo/Cart.size()I will continue as interpreted */
gboolean
vlog_openj9_scan_interpreted(Cursor *at, VlogEvent *event)
{
    Cursor name = *at;

    if (!skip(&name, "Method "))
        return FALSE;
    const char *end = find(&name, " will continue as interpreted");
    if (end == NULL && (name.end - at->p != WRITE_LIMIT || strchr(name.p, '.') == NULL))
        return FALSE;
    if (end == NULL)
        end = vlog_openj9_find_signature_end(&name);
    event->kind = VLOG_EVENT_INTERPRETED;
    take_method(&name, end != NULL ? end : name.end, event);
    return TRUE;
}
