#include "formats/hotspot/fields-private.h"

#include "vms/hotspot-private.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

void
vlog_hotspot_set_tier(VlogEvent *event, gint64 tier)
{
    static const char *const levels[VLOG_TOP_TIER + 1] = {"untiered", "tier 1", "tier 2", "tier 3",
                                                          "tier 4"};

    vlog_event_set_text(event, VLOG_FIELD_LEVEL,
                        vlog_event_is(event, VLOG_FLAG_JNI)
                            ? "native"
                            : levels[tier > 0 && tier <= VLOG_TOP_TIER ? tier : 0]);
    if (tier == 2 || tier == 3)
        vlog_event_mark(event, VLOG_FLAG_PROFILED);
}

void
vlog_hotspot_set_method(VlogEvent *event, const char *name, gsize length)
{
    vlog_event_set_text(event, VLOG_FIELD_METHOD, name);
    event->name_length = length;
    event->name_key = XXH3_64bits(name, length);
}

void
vlog_hotspot_dot_class(char *name, gsize length)
{
    for (gsize i = 0; i < length; i++) {
        if (name[i] == '/' && !is_digit(name[i + 1]))
            name[i] = '.';
    }
}

void
vlog_hotspot_set_not_compilable(VlogEvent *event, gint64 tier)
{
    const char *reason = vlog_event_text(event, VLOG_FIELD_FAILURE);

    if (reason != NULL && g_str_has_prefix(reason, "excluded by Compile")) {
        event->kind = VLOG_EVENT_COMPILE_EXCLUDED;
        vlog_event_mark(event, VLOG_FLAG_FILTERED);
    } else if (tier < 0 && !vlog_event_is(event, VLOG_FLAG_DLT)) {
        event->kind = VLOG_EVENT_INTERPRETED;
    } else {
        event->kind = VLOG_EVENT_NOT_COMPILABLE;
    }
    if (tier > 0)
        vlog_hotspot_set_tier(event, tier);
}

void
vlog_hotspot_set_options(VlogEvent *event, const char *arguments, VlogArena *strings)
{
    g_autofree char *options = vlog_hotspot_select_options(arguments);

    event->kind = VLOG_EVENT_HEADER;
    event->line_text = vlog_arena_copy(strings, options, strlen(options));
    vlog_event_set_text(event, VLOG_FIELD_NAME, "jvm_options");
    vlog_event_set_text(event, VLOG_FIELD_TEXT, event->line_text);
}

/* Profiling code, and code with one of these reasons, only makes way for another tier's. */
void
vlog_hotspot_set_invalidated(VlogEvent *event)
{
    const char *reason = vlog_event_text(event, VLOG_FIELD_REASON);

    event->kind = VLOG_EVENT_INVALIDATED;
    if (!vlog_event_is(event, VLOG_FLAG_PROFILED) &&
        (reason == NULL ||
         !(g_str_has_prefix(reason, "not used") || g_str_has_prefix(reason, "OSR invalidation"))))
        vlog_event_mark(event, VLOG_FLAG_DEOPTIMIZATION);
}

void
vlog_hotspot_set_action(VlogEvent *trap, const char *action)
{
    if (action != NULL)
        vlog_event_set_text(trap, VLOG_FIELD_ACTION, action);
    if (g_strcmp0(action, "none") == 0)
        vlog_event_mark(trap, VLOG_FLAG_KEEPS_BODY);
}

void
vlog_hotspot_set_cache_full(VlogEvent *event, const char *text)
{
    event->kind = VLOG_EVENT_CODE_CACHE_FULL;
    vlog_event_set_text(event, VLOG_FIELD_NAME, "caches_full");
    vlog_event_set_text(event, VLOG_FIELD_TEXT, text);
}

gboolean
vlog_hotspot_read_seconds(Cursor *at, gint64 *time_us)
{
    Cursor number = *at;
    gint64 seconds;

    if (!read_unsigned(&number, &seconds) || seconds > VLOG_MAX_SECONDS ||
        !(skip(&number, ".") || skip(&number, ",")) || !is_digit(*number.p))
        return FALSE;
    *time_us = seconds * VLOG_US_PER_S;
    for (gint64 unit = VLOG_US_PER_S / 10; is_digit(*number.p); unit /= 10)
        *time_us += (*number.p++ - '0') * unit;
    at->p = number.p;
    return TRUE;
}

/* Returns 0 for anything but the five predefined entities and numeric ones. */
static gunichar
read_entity(Cursor *at)
{
    static const char *const names[] = {"&lt;", "&gt;", "&amp;", "&apos;", "&quot;"};
    Cursor number = *at;
    gint64 code;

    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        if (skip(at, names[i]))
            return "<>&'\""[i];
    }
    if (!(skip(&number, "&#x") ? read_hex(&number, &code) > 0
                               : skip(&number, "&#") && read_unsigned(&number, &code)) ||
        !skip(&number, ";") || code <= 0 || code > G_MAXINT32 || !g_unichar_validate(code))
        return 0;
    at->p = number.p;
    return code;
}

char *
vlog_xml_copy_text(const char *start, const char *end, VlogArena *strings)
{
    Cursor value = {.p = start, .end = end};
    char *copy = vlog_arena_copy(strings, start, end - start);
    char *out = strchr(copy, '&');

    if (out == NULL)
        return copy;
    for (value.p += out - copy; value.p < value.end;) {
        gunichar entity = *value.p == '&' ? read_entity(&value) : 0;

        if (entity != 0)
            out += g_unichar_to_utf8(entity, out);
        else
            *out++ = *value.p++;
    }
    *out = '\0';
    return copy;
}
