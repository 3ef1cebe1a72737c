/* The lines that name a method: compiles, inlining decisions, exclusions and traps. */
#include "formats/hotspot/text-private.h"

/* The column of the @ for a call in the root. It is two less where tiering is off. */
#define ROOT_CALL_COLUMN 30
/* To tell "ID TIER" from "TIME ID": a tier has 7 spaces on each side, and an id without a tier has
 * 13 after it. */
#define MIN_GAP_BEFORE_TIER 6
#define MAX_GAP_AFTER_TIER 9
#define NO_BREAK_SPACE "\xC2\xA0" /* as text is pasted from a web page */
#define CALLEE_CHANGED "callee changed to"
#define TYPE_PROFILE "\\-> TypeProfile"

SCAN_INLINE int
count_spaces(Cursor *at)
{
    const char *start = at->p;

    skip_spaces(at);
    return (int)(at->p - start);
}

SCAN_INLINE const char *
find_separator(const char *p, const char *end)
{
    while ((p = memchr(p, ':', end - p)) != NULL && p[1] != ':')
        p++;
    return p;
}

/* @ 52 (204 bytes) */
SCAN_INLINE gboolean
take_size(Cursor *at, VlogEvent *event)
{
    Cursor size = *at;
    gint64 bci = VLOG_UNKNOWN, bytes = VLOG_UNKNOWN;

    if (skip(&size, " @ ") && !read_signed(&size, &bci))
        return FALSE;
    if (!skip(&size, " (") ||
        !(read_unsigned(&size, &bytes) ? skip(&size, " bytes)")
                                       : skip(&size, "native)") || skip(&size, "not loaded)")))
        return FALSE;
    if (bci >= 0)
        vlog_event_set_number(event, VLOG_FIELD_BCI, bci);
    vlog_event_set_known(event, VLOG_FIELD_BYTECODE_BYTES, bytes);
    at->p = size.p;
    return TRUE;
}

/* A name may hold spaces; two in a row are another thread's line. Returns its end, or NULL. */
static const char *
find_name_end(Cursor *rest, const char *separator, gboolean needs_size, VlogEvent *event)
{
    for (const char *space = rest->p; (space = memchr(space, ' ', separator - space)) != NULL;
         space++) {
        if (space[1] == ' ' || is_digit(*rest->p))
            return NULL;
    }
    for (const char *end = separator;; end++) {
        rest->p = end = next_space(rest, end);
        if (take_size(rest, event) || !needs_size)
            return end;
        if (end == rest->end || end[1] == ' ')
            return NULL;
    }
}

/* demo.Cart::add (12 bytes) */
SCAN_INLINE gboolean
take_name(Cursor *at, gboolean needs_size, VlogEvent *event)
{
    const char *separator = find_separator(at->p, at->end), *end = next_space(at, at->p);
    Cursor rest = cursor_at(at->line, end);

    if (separator == NULL || separator == at->p)
        return FALSE;
    if (G_UNLIKELY(end < separator || !take_size(&rest, event))) {
        Cursor slow = *at;

        end = find_name_end(&slow, separator, needs_size, event);
        rest.p = slow.p;
    }
    if (end == NULL || find_separator(separator + 2, end) != NULL)
        return FALSE;

    char *name = vlog_arena_copy(at->line->strings, at->p, end - at->p);

    /* A callee that is not loaded has slashes. */
    if (G_UNLIKELY(!vlog_event_has(event, VLOG_FIELD_BYTECODE_BYTES)))
        vlog_hotspot_dot_class(name, separator - at->p);
    vlog_hotspot_set_method(event, name, end - at->p);
    at->p = rest.p;
    return TRUE;
}

/* % s ! b n, and in Leyden's builds A for AOT code, P if that was preloaded */
SCAN_INLINE gboolean
take_flags(Cursor *at, VlogEvent *event)
{
    const char *start = at->p;

    for (;;) {
        const char *end = at->p;
        guint64 flags = 0;

        for (; *end == '%' || *end == 's' || *end == '!' || *end == 'b' || *end == 'n' ||
               *end == 'A' || *end == 'P';
             end++)
            flags |= *end == '%'   ? VLOG_BIT(VLOG_FLAG_DLT)
                     : *end == 'b' ? VLOG_BIT(VLOG_FLAG_SYNC)
                     : *end == 'n' ? VLOG_BIT(VLOG_FLAG_JNI)
                     : *end == 'A' ? VLOG_BIT(VLOG_FLAG_AOT_LOAD)
                                   : 0;
        if (end == at->p || *end != ' ')
            return at->p > start;
        event->flags |= flags;
        at->p = end;
        skip_spaces(at);
    }
}

SCAN_INLINE void
skip_compiler(Cursor *at, VlogEvent *event)
{
    if (G_UNLIKELY(!is_digit(*at->p)) &&
        (skip(at, "C1:") || skip(at, "C2:") || skip(at, "JVMCI:") || skip(at, "no compiler:"))) {
        vlog_event_mark(event, FLAG_PREFIXED);
        skip_spaces(at);
    }
}

/* [TIME] ID [FLAGS] [TIER]. Sets the tier only if there is one. */
SCAN_INLINE gboolean
take_columns(Cursor *at, VlogEvent *event, gint64 *tier)
{
    gint64 numbers[3];
    int gaps[3], n = 0;

    skip_spaces(at);
    for (; n < 3; n++) {
        if (n < 2)
            skip_compiler(at, event);
        if (!read_unsigned(at, &numbers[n]))
            break;
        gaps[n] = count_spaces(at);
        if (gaps[n] == 0 && *at->p != '%' && *at->p != '!')
            return FALSE;
    }
    if (n == 0)
        return FALSE;
    if (n < 3 && take_flags(at, event)) {
        if (is_digit(*at->p) && at->p[1] == ' ')
            *tier = *at->p++ - '0';
    } else if (n == 3 ||
               (n == 2 && numbers[1] <= VLOG_TOP_TIER && gaps[1] <= MAX_GAP_AFTER_TIER &&
                (gaps[0] >= MIN_GAP_BEFORE_TIER || vlog_event_is(event, FLAG_FROM_XLOG)))) {
        *tier = numbers[--n];
    }
    /* In a torn line, a lone number is a call's bytecode index. */
    if (G_UNLIKELY(n == 1 && at->line->start == at->line->glued))
        return FALSE;
    skip(at, "- ");
    skip_spaces(at);
    if (*tier > VLOG_TOP_TIER || numbers[0] / 1000 > VLOG_MAX_SECONDS ||
        numbers[n - 1] > G_MAXINT32)
        return FALSE;
    vlog_event_set_number(event, VLOG_FIELD_COMPILE_ID, numbers[n - 1]);
    if (n == 2)
        vlog_event_set_number(event, VLOG_FIELD_TIME_US, numbers[0] * VLOG_US_PER_MS);
    event->flags = (event->flags & ~VLOG_BIT(FLAG_FROM_XLOG)) | (guint64)(n == 1) << FLAG_FROM_XLOG;
    return TRUE;
}

/* Takes the rest of the line, without the blanks at its end. */
static void
take_rest(Cursor *at, const char *end, VlogEvent *event, VlogField field)
{
    while (end > at->p && end[-1] == ' ')
        end--;
    if (end > at->p)
        take_text(at, end, event, field);
}

/* Where, after the cursor, another thread's compile or call begins; else the end of the line. */
static const char *
find_glued(const Cursor *at)
{
    const char *separator = find_separator(at->p, at->end);

    for (const char *p = at->p; separator != NULL && p < separator; p++) {
        Cursor columns = cursor_at(at->line, p);
        VlogEvent scratch;
        gint64 tier = VLOG_UNKNOWN;

        vlog_event_reset(&scratch);
        if (starts_with(p, "@ ") ||
            (is_digit(*p) && take_columns(&columns, &scratch, &tier) && !is_digit(*columns.p)))
            return at->line->rest = p;
        while (is_digit(p[0]) && is_digit(p[1]))
            p++;
    }
    return at->end;
}

/* Returns FALSE if the text is not the JVM's. */
static gboolean
take_known_reason(Cursor *at, const char *end, VlogEvent *event)
{
    end = vlog_hotspot_find_reason_end(at->p, end);
    if (end != NULL)
        take_rest(at, end, event, VLOG_FIELD_REASON);
    return end != NULL;
}

static void
take_failure_reason(Cursor *at, const char *end, VlogEvent *event)
{
    if (end == at->cut)
        note_problem(event, VLOG_ENDS_MID_LINE);
    else
        take_rest(at, end, event, VLOG_FIELD_FAILURE);
}

static void
take_failure(Cursor *at, const char *end, VlogEvent *event)
{
    static const char *const outcomes[] = {"retry at different tier", "not retryable"};

    event->kind = VLOG_EVENT_COMPILE_FAILURE;
    for (gsize i = 0; i < G_N_ELEMENTS(outcomes); i++) {
        const char *found = find(at, outcomes[i]);

        if (found != NULL && found < end && found > at->p && found[-1] == '(') {
            vlog_event_set_text(event, VLOG_FIELD_FAILURE_DETAIL, outcomes[i]);
            end = found - 1;
        }
    }
    take_failure_reason(at, end, event);
}

static void
take_message(Cursor *at, VlogEvent *event)
{
    if (at->end - at->p == strlen("made not entrant") && starts_with(at->p, "made not entrant")) {
        vlog_hotspot_set_invalidated(event);
        return;
    }
    while (skip(at, NO_BREAK_SPACE))
        skip_spaces(at);

    const char *end = find_glued(at);

    if (skip(at, "made not entrant")) {
        if (skip(at, ": ") && end != at->cut)
            take_known_reason(at, end, event);
        vlog_hotspot_set_invalidated(event);
    } else if (skip(at, "made zombie") || skip(at, "blocked")) {
        event->kind = VLOG_EVENT_MESSAGE;
    } else if (skip(at, "COMPILE SKIPPED:") && skip_spaces(at)) {
        take_failure(at, end, event);
    } else if (at->cut != NULL && (*at->p == 'm' || *at->p == 'C')) {
        vlog_event_set_damaged(event, VLOG_ENDS_MID_LINE);
    } else if (at->line->rest == NULL &&
               (find(at, "entrant") != NULL || find(at, "SKIPPED:") != NULL)) {
        vlog_event_set_damaged(event, "other text stands before this compile line's message");
    } else if (*at->p != '(') {
        vlog_event_mark(event, FLAG_TORN);
    }
}

/* PrintCompilation2: 217 198 size: 832(512) time: 3 inlined: 40 bytes */
static gboolean
take_compile_time(Cursor *at, VlogEvent *event)
{
    gint64 number;

    if (skip(at, "size: ") && take_int(at, event, VLOG_FIELD_CODE_BYTES))
        at->p = next_space(at, at->p);
    skip_spaces(at);
    if (!skip(at, "time: ") || !read_unsigned(at, &number) || number > G_MAXINT32 ||
        !skip(at, " inlined: "))
        return FALSE;
    vlog_event_set_number(event, VLOG_FIELD_DURATION_US, number * VLOG_US_PER_MS);
    vlog_event_set_text(event, VLOG_FIELD_NAME, NAME_COMPILE_TIME);
    event->kind = VLOG_EVENT_MESSAGE;
    return TRUE;
}

/* JDK 6 puts the message before the name, and a zombie can have lost its name. */
static gboolean
take_unusual(Cursor *at, VlogEvent *event)
{
    event->kind = VLOG_EVENT_MESSAGE;
    if (skip(at, "made not entrant")) {
        vlog_hotspot_set_invalidated(event);
        skip_spaces(at);
        if (skip(at, "(2)"))
            skip_spaces(at);
        return take_name(at, TRUE, event);
    }
    return starts_with(at->p, "made zombie ") ||
           (starts_with(at->p, "(method) ") && find(at, "made ") != NULL) ||
           take_compile_time(at, event);
}

/* 217  198 % !   3       demo.Cart::scan @ 52 (204 bytes)   made not entrant */
gboolean
vlog_hotspot_scan_compile(Cursor *at, VlogEvent *event)
{
    gint64 tier = VLOG_UNKNOWN;
    gboolean is_old_native =
        G_UNLIKELY(*at->p == '-') && skip(at, "--- ") && skip_spaces(at) && take_flags(at, event);

    if (!is_old_native && !take_columns(at, event, &tier))
        return FALSE;
    vlog_hotspot_set_tier(event, tier);
    if (G_UNLIKELY(starts_with(at->p, "made ") || *at->p == '(' || starts_with(at->p, "size: ") ||
                   starts_with(at->p, "time: ")))
        return take_unusual(at, event);
    if (!take_name(at, !is_old_native, event))
        return FALSE;
    event->kind = VLOG_EVENT_COMPILE_END;
    skip_spaces(at);
    if (at->p < at->end)
        take_message(at, event);
    else if (at->cut != NULL)
        vlog_event_mark(event, FLAG_TORN);
    return TRUE;
}

static gboolean
means_inlined(const char *reason)
{
    static const char *const beginnings[] = {
        "inline (hot)", "intrinsic",       "(intrinsic",           "accessor",
        "many throws",  "force inline by", "late inline succeeded"};

    for (gsize i = 0; reason != NULL && i < G_N_ELEMENTS(beginnings); i++) {
        if (*reason == *beginnings[i] && g_str_has_prefix(reason, beginnings[i]))
            return TRUE;
    }
    return reason == NULL || g_str_equal(reason, "inline");
}

/* The next three spaces in a row, or the end of the line. */
SCAN_INLINE const char *
find_gap(const Cursor *at)
{
    const char *space = next_space(at, at->p);

    while (space < at->end && !(at->end - space >= 3 && starts_with(space, "   ")))
        space = next_space(at, space + 1);
    return space;
}

static gboolean
has_two_receivers(const Cursor *at)
{
    const char *first = find(at, TYPE_PROFILE);

    return first != NULL && strstr(first + 1, TYPE_PROFILE) != NULL;
}

static void
replace_callee(VlogEvent *event, const VlogEvent *callee)
{
    vlog_hotspot_set_method(event, callee->values[VLOG_FIELD_METHOD].text, callee->name_length);
    vlog_event_set_known(event, VLOG_FIELD_BYTECODE_BYTES,
                         vlog_event_number(callee, VLOG_FIELD_BYTECODE_BYTES));
}

/* JDK 25 joins all of a site's messages, three spaces apart. The last verdict stands, but a second
 * receiver's is left as the rest of the line. Returns FALSE if the line is torn. */
static gboolean
take_verdict(Cursor *at, VlogEvent *event)
{
    const char *change = NULL, *next_callee = NULL;
    VlogEvent callee;

    while (skip_spaces(at) && at->p < at->end && at->line->rest == NULL) {
        Cursor message = {at->p, find_gap(at), NULL, at->line};

        if (skip(at, CALLEE_CHANGED) && skip_spaces(at)) {
            vlog_event_reset(&callee);
            if (!take_name(at, TRUE, &callee))
                return FALSE;
            change = callee.name_key != event->name_key ? message.p : NULL;
            continue;
        }
        if (starts_with(at->p, "@ ") && vlog_event_has(event, VLOG_FIELD_REASON)) {
            at->line->rest = at->p;
        } else if (starts_with(at->p, "\\-> ")) {
            change = NULL; /* the name before a type profile is the caller's */
        } else {
            if (is_digit(message.end[-1]) && find_glued(at) < at->end)
                return FALSE;
            if (find_separator(at->p, message.end) != NULL || starts_with(at->p, "@ ") ||
                message.end == at->cut)
                return FALSE;
            skip(at, "failed to inline: ");
            if (change != NULL && next_callee == NULL && has_two_receivers(at))
                next_callee = change;
            if (change != NULL && next_callee == NULL)
                replace_callee(event, &callee);
            if (next_callee == NULL && !take_known_reason(at, message.end, event))
                return FALSE;
        }
        at->p = message.end;
    }
    if (next_callee != NULL) {
        at->line->rest = next_callee;
        vlog_event_mark(event, VLOG_FLAG_HAS_NEXT_CALLEE);
    }
    return at->cut == NULL || vlog_event_has(event, VLOG_FIELD_REASON);
}

SCAN_INLINE gboolean
take_callee(Cursor *at, VlogEvent *event)
{
    skip_spaces(at);
    if (!take_name(at, TRUE, event) || !take_verdict(at, event))
        return FALSE;
    event->kind = means_inlined(vlog_event_text(event, VLOG_FIELD_REASON)) ? VLOG_EVENT_INLINED
                                                                           : VLOG_EVENT_CALLED;
    return TRUE;
}

/* callee changed to  demo.Box::size (5 bytes)   inline (hot) */
gboolean
vlog_hotspot_scan_next_callee(Cursor *at, VlogEvent *event)
{
    return at->p == at->line->glued && skip(at, CALLEE_CHANGED) && take_callee(at, event);
}

/* s!m  @ 9   demo.Cart::size (5 bytes)   inline (hot) */
gboolean
vlog_hotspot_scan_call(Cursor *at, VlogEvent *event)
{
    const char *first = pass_indentation(at->p);
    gint64 column = first - at->p + (G_LIKELY(*first == '@') ? 0 : (gint64)strspn(first, " s!m"));

    at->p += column;
    if (skip(at, TYPE_PROFILE)) {
        event->kind = VLOG_EVENT_MESSAGE;
        find_glued(at);
        return TRUE;
    }
    if (!skip(at, "@ ") || !take_int(at, event, VLOG_FIELD_BCI) || *at->p != ' ')
        return FALSE;

    Cursor after_at_sign = *at;

    while (is_digit(after_at_sign.p[-1]))
        after_at_sign.p--;
    if (take_callee(at, event)) {
        if (column >= ROOT_CALL_COLUMN - 2)
            vlog_event_set_number(event, VLOG_FIELD_DEPTH, (column - ROOT_CALL_COLUMN) / 2 + 1);
        return TRUE;
    }
    if (column < ROOT_CALL_COLUMN - 2 && find_separator(at->p, at->end) == NULL &&
        !vlog_event_has(event, VLOG_FIELD_METHOD))
        return FALSE;
    vlog_event_set_damaged(event, at->cut != NULL ? VLOG_ENDS_MID_LINE
                                                  : "another thread wrote into this inlining line");
    at->line->rest = after_at_sign.p < at->end ? after_at_sign.p : NULL;
    return TRUE;
}

/* made not compilable on level 4  demo.Cart::scan (204 bytes)   give up compiling
 * ### Excluding compile: static demo.Cart::scan */
gboolean
vlog_hotspot_scan_not_compilable(Cursor *at, VlogEvent *event)
{
    gint64 tier = -1;

    if (skip(at, "### Excluding ") &&
        (skip(at, "compile:") || skip(at, "generation of native wrapper:"))) {
        skip(at, " static");
        skip_spaces(at);
        event->kind = VLOG_EVENT_COMPILE_EXCLUDED;
        vlog_event_mark(event, VLOG_FLAG_FILTERED);
        return at->cut == NULL && take_name(at, FALSE, event);
    }
    if (skip(at, "made not OSR compilable"))
        vlog_event_mark(event, VLOG_FLAG_DLT);
    else if (!skip(at, "made not compilable"))
        return FALSE;
    if (skip(at, " on levels")) {
        guint n_tiers = 0;

        for (; skip(at, " ") && read_unsigned(at, &tier); n_tiers++)
            continue;
        tier = n_tiers > VLOG_TOP_TIER ? -1 : tier;
    } else if (!skip(at, " on all levels") && skip(at, " on level ")) {
        read_unsigned(at, &tier);
    }
    skip_spaces(at);
    /* A native method has no size. */
    if (!take_name(at, TRUE, event) &&
        !(take_name(at, FALSE, event) && starts_with(at->p, "   excluded by ")))
        return FALSE;
    skip_spaces(at);
    take_failure_reason(at, find_glued(at), event);
    vlog_hotspot_set_not_compilable(event, tier);
    return TRUE;
}

/* cid=  82 osr level=4 demo.Cart.scan([I)V trap_bci=65 osr_bci=52 unstable_if reinterpret pc=0x7f
 */
gboolean
vlog_hotspot_scan_trap(Cursor *at, VlogEvent *event)
{
    gint64 tier, osr_bci;

    if (!skip(at, "cid=") || !skip_spaces(at) || !take_int(at, event, VLOG_FIELD_COMPILE_ID))
        return FALSE;
    skip_spaces(at);
    if (skip(at, "osr "))
        vlog_event_mark(event, VLOG_FLAG_DLT);
    if (!skip(at, "level=") || !read_unsigned(at, &tier) || !skip(at, " "))
        return FALSE;

    const char *end = find(at, " trap_bci="), *descriptor = end, *dot;

    while (descriptor != NULL && descriptor > at->p && *descriptor != '(')
        descriptor--;
    for (dot = descriptor; dot != NULL && dot > at->p && *dot != '.';)
        dot--;
    if (dot == NULL || dot == at->p || find(at, " pc=") == NULL) {
        vlog_event_set_damaged(event, at->cut != NULL ? VLOG_ENDS_MID_LINE
                                                      : "a deoptimization line that is not whole");
        return TRUE;
    }

    /* The log's other lines have no descriptor. */
    gsize length = descriptor - at->p + 1;
    char *name = vlog_arena_take(at->line->strings, length + 1);

    g_snprintf(name, length + 1, "%.*s::%.*s", (int)(dot - at->p), at->p,
               (int)(descriptor - dot - 1), dot + 1);
    vlog_hotspot_set_method(event, name, strlen(name));
    vlog_event_set_text(event, VLOG_FIELD_TRAP_METHOD, name);
    vlog_hotspot_set_tier(event, tier);
    at->p = end + strlen(" trap_bci=");
    take_int(at, event, VLOG_FIELD_BCI);
    if (skip(at, " osr_bci="))
        read_signed(at, &osr_bci);
    skip_spaces(at);
    take_text(at, next_space(at, at->p), event, VLOG_FIELD_REASON);
    skip_spaces(at);
    vlog_hotspot_set_action(
        event, vlog_arena_copy(at->line->strings, at->p, next_space(at, at->p) - at->p));
    event->kind = VLOG_EVENT_TRAP;
    return TRUE;
}
