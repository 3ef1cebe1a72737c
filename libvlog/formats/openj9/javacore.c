/* OpenJ9's javacore. Each line has a tag, and all but a few can hold the application's secrets. */
#include "formats/openj9/linker-private.h"
#include "vms/vm-private.h"

/* The JIT needs room for a body in one piece, so it stops a little short of the limit. */
#define FULL_PERCENT 99
#define MAX_OPTIONS_BYTES (4 * VLOG_KIB)

/* The options that a result may hold, beside -Xjit and -Xaot. */
static const char *const harmless[] = {"-Xint",
                                       "-Xnojit",
                                       "-Xnoaot",
                                       "-Xquickstart",
                                       "-Xtune:",
                                       "-Xscmx",
                                       "-Xcodecachetotal",
                                       "-XcompilationThreads",
                                       "-XX:+MergeCompilerOptions",
                                       NULL};

gboolean
vlog_javacore_scan(Cursor *at, VlogEvent *event)
{
    static const char *const tags[] = {"0SECTION ", "1TI", "1XH", "2XH", "1CI",  "2CI",  "3CI",
                                       "1ST",       "1XM", "3XM", "4XE", "1SCL", "2SCL", NULL};
    const char *end = at->p + 1 + strspn(at->p + 1, G_CSET_A_2_Z G_CSET_DIGITS);

    if (!vlog_begins_with_any(at->p, tags) || end - at->p < (int)strlen("1XHFLAGS") || *end != ' ')
        return FALSE;
    event->kind = VLOG_EVENT_HEADER;
    vlog_event_mark(event, FLAG_OF_JAVACORE);
    vlog_event_set_text(event, VLOG_FIELD_TEXT, at->p);
    if (starts_with(at->p, "1XHEXCPMODULE") && (end = find(at, "ethod:")) != NULL) {
        at->p = end + strlen("ethod:");
        vlog_openj9_take_crashed_method(at, event);
    }
    return TRUE;
}

static gboolean
set(VlogEvent *event, VlogEventKind kind, const char *name, const char *text)
{
    event->kind = kind;
    vlog_event_set_text(event, VLOG_FIELD_NAME, name);
    vlog_event_set_text(event, VLOG_FIELD_TEXT, text);
    if (kind == VLOG_EVENT_MESSAGE)
        vlog_event_set_text(event, VLOG_FIELD_TAG, "javacore");
    return TRUE;
}

static gboolean
skip_tag(Cursor *at, const char *tag)
{
    return skip(at, tag) && skip_spaces(at);
}

static gint64
read_figure(Cursor *at)
{
    gint64 figure;

    at->p += strcspn(at->p, G_CSET_DIGITS);
    return read_unsigned(at, &figure) ? figure : VLOG_UNKNOWN;
}

static const char *
append(GString **list, char separator, const char *text, VlogArena *strings)
{
    if (*list == NULL)
        *list = g_string_new(text);
    else if ((*list)->len < MAX_OPTIONS_BYTES)
        g_string_append(g_string_append_c(*list, separator), text);
    return vlog_arena_copy(strings, (*list)->str, (*list)->len);
}

/* Only the last -Xjit counts, unless an option has them merged. */
static gboolean
link_argument(Javacore *core, Cursor *at, VlogEvent *event)
{
    gboolean is_jit = skip(at, "-Xjit:");

    if (is_jit || skip(at, "-Xaot:")) {
        const char *all = append(&core->suboptions[is_jit], ',', at->p, at->line->strings);

        return set(event, VLOG_EVENT_HEADER, is_jit ? "jit_options" : "aot_options",
                   core->merges_options ? all : at->p);
    }
    if (!vlog_begins_with_any(at->p, harmless) || strchr(at->p, ' ') != NULL)
        return FALSE;
    if (strstr(at->p, "MergeCompilerOptions") != NULL && core->suboptions[TRUE] != NULL) {
        const GString *all = core->suboptions[TRUE];

        core->merges_options = TRUE;
        return set(event, VLOG_EVENT_HEADER, "jit_options",
                   vlog_arena_copy(at->line->strings, all->str, all->len));
    }
    core->merges_options |= strstr(at->p, "MergeCompilerOptions") != NULL;
    return set(event, VLOG_EVENT_HEADER, "jvm_options",
               append(&core->options, ' ', at->p, at->line->strings));
}

static gboolean
link_cache_limit(Javacore *core, Cursor *at, VlogEvent *event)
{
    gint64 limit = read_figure(at);
    gboolean is_full = vlog_percent(core->used_bytes, limit) >= FULL_PERCENT;

    if (core->segment == SEGMENT_OTHER || limit <= 0 || !vlog_known(core->used_bytes))
        return FALSE;
    if (core->segment == SEGMENT_DATA)
        return is_full &&
               set(event, VLOG_EVENT_MESSAGE, "data_cache_short", "its limit is reached");
    vlog_event_set_number(event, VLOG_FIELD_VALUE, limit);
    vlog_event_set_number(event, VLOG_FIELD_CODE_CACHE_FREE_BYTES,
                          MAX(limit - core->used_bytes, 0));
    return set(event, VLOG_EVENT_MESSAGE, is_full ? "caches_full" : "code_cache", "JIT Code Cache");
}

static gboolean
link_memory(Javacore *core, Cursor *at, VlogEvent *event)
{
    if (skip_tag(at, "1STSEGTYPE")) {
        core->segment = skip(at, "JIT Code Cache")   ? SEGMENT_CODE
                        : skip(at, "JIT Data Cache") ? SEGMENT_DATA
                                                     : SEGMENT_OTHER;
        core->used_bytes = VLOG_UNKNOWN;
    } else if (skip_tag(at, "1STSEGINUSE")) {
        core->used_bytes = read_figure(at);
    } else if (skip_tag(at, "1STSEGLIMIT")) {
        return link_cache_limit(core, at, event);
    } else if (skip_tag(at, "2SCLTEXTCSZ")) {
        g_autofree char *size = g_strdup_printf("size=%" G_GINT64_FORMAT, MAX(read_figure(at), 0));

        return set(event, VLOG_EVENT_HEADER, "shared_cache",
                   vlog_arena_copy(at->line->strings, size, strlen(size)));
    } else if (skip_tag(at, "2SCLTEXTCPF") && starts_with(at->p, "Cache is 100% ")) {
        return set(event, VLOG_EVENT_MESSAGE, "shared_cache_exhausted", at->p);
    }
    return FALSE;
}

static gboolean
link_module(Cursor *at, VlogEvent *event)
{
    gboolean is_compiler = skip(at, "Compiling method:") || skip(at, "Compiling Method:");

    if (is_compiler || skip(at, "Compiled method:") || skip(at, "Compiled Method:") ||
        skip(at, "Inside compiled method:"))
        return set(event, VLOG_EVENT_CRASH, is_compiler ? "compiler" : "compiled_code",
                   vlog_event_text(event, VLOG_FIELD_TEXT));
    if (!skip(at, "Module: "))
        return FALSE;
    vlog_openj9_take_crashed_module(at, event);
    return TRUE;
}

static gboolean
link_crash(Javacore *core, Cursor *at, VlogEvent *event)
{
    const char *text = at->p;

    if (skip_tag(at, "1TISIGINFO")) {
        core->has_crash = find(at, "\"gpf\"") != NULL || find(at, "\"abort\"") != NULL ||
                          find(at, "\"traceassert\"") != NULL;
        return core->has_crash && set(event, VLOG_EVENT_CRASH, "elsewhere", "a crash's javacore");
    }
    if (skip_tag(at, "1XHEXCPMODULE")) {
        core->has_crash = TRUE;
        return link_module(at, event);
    }
    /* A javacore that was asked for has flags too, so only the compiler's count. */
    if (skip_tag(at, "1XHFLAGS"))
        return skip(at, "VM flags:") && vlog_openj9_take_vm_state(at, event) &&
               vlog_event_is_named(event, "compiler") &&
               set(event, VLOG_EVENT_CRASH, "compiler", text);
    core->awaits_thread |= skip_tag(at, "1XMCURTHDINFO");
    if (!core->awaits_thread || !skip_tag(at, "3XMTHREADINFO"))
        return FALSE;
    core->awaits_thread = FALSE;
    return core->has_crash && starts_with(at->p, "\"JIT Compilation Thread") &&
           set(event, VLOG_EVENT_CRASH, "compiler", "the current thread is a compiler thread");
}

gboolean
vlog_javacore_link(Javacore *core, VlogEvent *event, VlogArena *strings)
{
    const char *text = vlog_event_text(event, VLOG_FIELD_TEXT);
    VlogLine line = {.start = text, .end = text + strlen(text), .strings = strings};
    Cursor at = cursor_at(&line, text);

    core->has_begun = TRUE;
    if (skip_tag(&at, "0SECTION"))
        return skip(&at, "TITLE") &&
               set(event, VLOG_EVENT_MESSAGE, "javacore", "a javacore begins");
    if (skip_tag(&at, "1CIJAVAVERSION"))
        return set(event, VLOG_EVENT_HEADER, "jvm_level", at.p);
    if (skip_tag(&at, "1CIJITMODES"))
        return set(event, VLOG_EVENT_HEADER, "jit_modes", at.p);
    if (skip_tag(&at, "2CIUSERARG"))
        return link_argument(core, &at, event);
    return text[1] == 'S' ? link_memory(core, &at, event) : link_crash(core, &at, event);
}

void
vlog_javacore_clear(Javacore *core)
{
    GString *lists[] = {core->options, core->suboptions[FALSE], core->suboptions[TRUE]};

    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++) {
        if (lists[i] != NULL)
            g_string_free(lists[i], TRUE);
    }
    *core = (Javacore){0};
}
