/* The lines in which HotSpot tells its state: the code cache, flags, queues and thread dumps. */
#include "formats/hotspot/text-private.h"
#include "vms/hotspot-private.h"

static gboolean
set_message(VlogEvent *event, const char *tag, const char *name, const char *text)
{
    event->kind = VLOG_EVENT_MESSAGE;
    vlog_event_set_text(event, VLOG_FIELD_TAG, tag);
    if (name != NULL)
        vlog_event_set_text(event, VLOG_FIELD_NAME, name);
    vlog_event_set_text(event, VLOG_FIELD_TEXT, text);
    vlog_event_mark(event, FLAG_OF_STATE);
    return TRUE;
}

static gboolean
set_full(VlogEvent *event, const char *text)
{
    vlog_hotspot_set_cache_full(event, text);
    vlog_event_mark(event, FLAG_OF_STATE);
    return TRUE;
}

static gboolean
skip_past(Cursor *at, const char *key)
{
    const char *found = find(at, key);

    if (found != NULL)
        at->p = found + strlen(key);
    return found != NULL;
}

static gboolean
take_kilobytes(Cursor at, const char *key, VlogEvent *event, VlogField field)
{
    gint64 size;

    if (!skip_past(&at, key) || !read_unsigned(&at, &size) || *at.p != 'K' || size > G_MAXINT32)
        return FALSE;
    vlog_event_set_number(event, field, size * VLOG_KIB);
    return TRUE;
}

static gboolean
scan_code_cache(Cursor *at, VlogEvent *event)
{
    gboolean is_heap = starts_with(at->p, "CodeHeap '");

    if (starts_with(at->p, "Code cache is full - disabling compilation") ||
        ((is_heap || starts_with(at->p, "CodeCache ")) &&
         find(at, " is full. Compiler has been disabled") != NULL)) {
        vlog_hotspot_set_cache_full(event, at->p);
        return TRUE;
    }
    if (starts_with(at->p, "Code installation failed: code cache is full"))
        return set_full(event, "Code installation failed: code cache is full");
    return (is_heap || starts_with(at->p, "CodeCache: ")) && find(at, " max_used=") != NULL &&
           take_kilobytes(*at, " size=", event, VLOG_FIELD_VALUE) &&
           take_kilobytes(*at, " free=", event, VLOG_FIELD_CODE_CACHE_FREE_BYTES) &&
           set_message(event, "codecache", is_heap ? NAME_CODE_HEAP : NAME_CODE_CACHE, at->p);
}

/* " full_count=1", which newer JDKs put after total_blobs */
static gboolean
scan_full_count(Cursor *at, VlogEvent *event)
{
    const char *text = at->p;
    gint64 count;

    if (!skip_past(at, "full_count=") || !read_unsigned(at, &count) || at->p != at->end)
        return FALSE;
    return set_message(event, "codecache", count > 0 ? "code_cache_short" : NULL,
                       count > 0 ? strstr(text, "full_count=") : text);
}

/*      intx TieredStopAtLevel      := 1       {product} */
static gboolean
scan_flag(Cursor at, VlogEvent *event)
{
    gboolean is_switch = starts_with(at.p, "bool ");

    at.p = next_space(&at, at.p);
    skip_spaces(&at);

    const char *flag = vlog_hotspot_find_watched_flag(at.p, next_space(&at, at.p) - at.p);

    if (flag == NULL || find(&at, "product}") == NULL || !skip_past(&at, "= "))
        return FALSE;

    g_autofree char *option =
        is_switch ? g_strdup_printf("-XX:%c%s", *at.p == 't' ? '+' : '-', flag)
                  : g_strdup_printf("-XX:%s=%.*s", flag, (int)(next_space(&at, at.p) - at.p), at.p);

    vlog_event_mark(event, FLAG_OF_STATE);
    return vlog_hotspot_set_header(event, flag,
                                   vlog_arena_copy(at.line->strings, option, strlen(option)));
}

/* What VM.flags prints has the flags that the JVM chose, too. */
static gboolean
scan_flags(Cursor *at, VlogEvent *event)
{
    if (find(at, "-XX:InitialHeapSize=") == NULL || find(at, " -XX:MaxHeapSize=") == NULL)
        return FALSE;
    vlog_hotspot_set_options(event, at->p, at->line->strings);
    vlog_event_set_text(event, VLOG_FIELD_NAME, "jvm_flags");
    vlog_event_mark(event, FLAG_OF_STATE);
    return TRUE;
}

static gboolean
set_interpreted_mode(VlogEvent *event)
{
    vlog_event_mark(event, FLAG_OF_STATE);
    return vlog_hotspot_set_header(event, "jvm_mode", "-Xint");
}

static gboolean
scan_under_way(Cursor *at, VlogEvent *event)
{
    if (!vlog_hotspot_scan_compile(at, event) || event->kind != VLOG_EVENT_COMPILE_END)
        return FALSE;
    vlog_event_unset(event, VLOG_FIELD_TIME_US);
    return set_message(event, "threads", NAME_COMPILING, "under way");
}

/* "C2 CompilerThread0" #6 daemon prio=9 os_prio=0 cpu=120.51ms elapsed=20.52s tid=0x7f nid=0x1b4 */
static gboolean
scan_thread(Cursor *at, VlogEvent *event)
{
    gint64 time_us;

    if (!skip_past(at, "CompilerThread") || find(at, " nid=") == NULL)
        return FALSE;
    if (skip_past(at, " cpu=") && vlog_hotspot_read_seconds(at, &time_us))
        vlog_event_set_number(event, VLOG_FIELD_CPU_US, time_us / 1000);
    if (skip_past(at, " elapsed=") && vlog_hotspot_read_seconds(at, &time_us))
        vlog_event_set_number(event, VLOG_FIELD_VALUE, time_us);
    return vlog_hotspot_steer(event, STEER_THREAD);
}

static gboolean
scan_threads(Cursor *at, VlogEvent *event)
{
    if (starts_with(at->p, "Full thread dump ") && find(at, " VM (") != NULL)
        return find(at, "interpreted mode") != NULL
                   ? set_interpreted_mode(event)
                   : set_message(event, "threads", NULL, "Full thread dump");
    if (*at->p == '"')
        return scan_thread(at, event);
    if (skip(at, "Compiling: "))
        return scan_under_way(at, event);
    if (skip(at, "C1 CompilerThread") || skip(at, "C2 CompilerThread") ||
        skip(at, "JVMCI CompilerThread") || skip(at, "JVMCI-native CompilerThread")) {
        at->p = next_space(at, at->p);
        return scan_under_way(at, event);
    }
    if (starts_with(at->p, "Current compiles:") ||
        ((*at->p == 'C' || *at->p == 'J') && g_str_has_suffix(at->p, " compile queue:")))
        return set_message(event, "queue", NAME_QUEUE, "compile queue");
    return FALSE;
}

gboolean
vlog_hotspot_scan_state(Cursor *at, VlogEvent *event)
{
    const char *text = at->p;

    if (starts_with(text, "Code"))
        return scan_code_cache(at, event);
    if (starts_with(text, "Out of space in CodeCache") ||
        starts_with(text, "out of space in CodeCache"))
        return set_full(event, "Out of space in CodeCache");
    if (starts_with(text, "no space to run compilers"))
        return set_full(event, "no space to run compilers");
    if (skip(at, "compilation: disabled (") || skip(at, "Compilation: disabled ("))
        return skip(at, "interpreter mode")
                   ? set_interpreted_mode(event)
                   : skip(at, "not enough contiguous") && set_full(event, "compilation: disabled");
    if (starts_with(text, "full_count=") || starts_with(text, "total_blobs="))
        return scan_full_count(at, event);
    if (starts_with(text, "-XX:"))
        return scan_flags(at, event);
    if (starts_with(text, "bool ") || starts_with(text, "intx ") || starts_with(text, "uintx ") ||
        starts_with(text, "size_t ") || starts_with(text, "ccstr "))
        return scan_flag(*at, event);
    /* A report lists the latest compiles, which is no log of them. */
    if (skip(at, "Event: "))
        return is_digit(*at->p) && find(at, " Thread 0x") != NULL &&
               vlog_hotspot_steer(event, STEER_NOTHING);
    return scan_threads(at, event);
}
