/* Tagged lines: #TAG: [t=N] text. Those that mean something to an analysis get a kind or a NAME. */
#include "formats/openj9/openj9-private.h"

#define MAX_TAG_LENGTH 24

typedef struct {
    const char *prefix; /* of the text, after the clock */
    VlogEventKind kind;
    const char *name;
    void (*scan_rest)(Cursor *at, VlogEvent *event); /* optional; starts after the prefix */
} Shape;

/* JIT Level  - j9jit_20260101 */
static void
take_value(Cursor *at, VlogEvent *event)
{
    skip_spaces(at);
    skip(at, "- ");
    vlog_event_set_text(event, VLOG_FIELD_TEXT, at->p);
    if (at->cut != NULL)
        vlog_event_set_damaged(event, VLOG_ENDS_MID_LINE);
}

SCAN_INLINE void
take_keyed(const Cursor *at, const char *key, const char *unit, VlogEvent *event, VlogField field)
{
    Cursor value = *at;
    gint64 number;

    value.p = find(at, key);
    if (value.p != NULL && skip(&value, key) && skip_spaces(&value) &&
        read_unsigned(&value, &number) && value.p != value.cut && skip(&value, unit))
        vlog_event_set_number(event, field, number);
}

static void
take_word(Cursor *at, VlogEvent *event, VlogField field)
{
    const char *end = next_space(at, at->p);

    /* Nothing follows NOT_STARTUP on its line, but it is the start of no other word. */
    if (end > at->p && (end != at->cut || starts_with(at->p, "NOT_STARTUP")))
        take_text(at, end, event, field);
    skip_spaces(at);
}

/* STARTUP   to RAMPUP    cSmpl= 12 iSmpl= 30 comp=140 recomp=  2, Q_SZ=  9 CLP=OFF jvmCPU=180% */
static void
take_jit_states(Cursor *at, VlogEvent *event)
{
    take_word(at, event, VLOG_FIELD_PREVIOUS_STATE);
    if (skip(at, "to ") || skip(at, "newState="))
        take_word(at, event, VLOG_FIELD_STATE);
    take_keyed(at, "Q_SZ=", "", event, VLOG_FIELD_QUEUE_SIZE);
    take_keyed(at, "jvmCPU=", "%", event, VLOG_FIELD_JVM_CPU_PERCENT);
}

static void
take_state(Cursor *at, VlogEvent *event)
{
    take_word(at, event, VLOG_FIELD_STATE);
    if (g_strcmp0(vlog_event_text(event, VLOG_FIELD_STATE), "NOT_STARTUP") == 0)
        vlog_event_mark(event, VLOG_FLAG_ENDS_STARTUP);
}

static void
enter_phase(G_GNUC_UNUSED Cursor *at, VlogEvent *event)
{
    vlog_event_set_text(event, VLOG_FIELD_STATE, "ON");
}

static void
leave_phase(G_GNUC_UNUSED Cursor *at, VlogEvent *event)
{
    vlog_event_set_text(event, VLOG_FIELD_STATE, "OFF");
}

/* (serverUID=12345678901234567890) */
static void
take_peer(Cursor *at, VlogEvent *event)
{
    const char *key = find(at, "UID=");

    if (key == NULL)
        return;
    at->p = key + strlen("UID=");
    const char *end = at->p + strspn(at->p, "0123456789");
    if (*end == ')')
        take_text(at, end, event, VLOG_FIELD_PEER);
}

static void
take_queue_size(Cursor *at, VlogEvent *event)
{
    take_keyed(at, ":", "", event, VLOG_FIELD_QUEUE_SIZE);
}

static void
take_count(Cursor *at, VlogEvent *event)
{
    take_keyed(at, ":", "", event, VLOG_FIELD_VALUE);
}

static void
take_elapsed_time(Cursor *at, VlogEvent *event)
{
    take_keyed(at, "elapsedTime=", "", event, VLOG_FIELD_CLOCK_MS);
}

/* =812 ms */
static void
take_cpu_time(Cursor *at, VlogEvent *event)
{
    gint64 ms;

    if (skip_spaces(at) && read_unsigned(at, &ms) && skip(at, " ms") && ms <= G_MAXUINT32)
        vlog_event_set_number(event, VLOG_FIELD_CPU_US, ms * VLOG_US_PER_MS);
    else
        vlog_event_set_damaged(event, "a thread's CPU time is broken or out of range");
}

static void
check_low_memory(Cursor *at, VlogEvent *event)
{
    if (find(at, "LowPhysicalMem") != NULL)
        vlog_event_set_text(event, VLOG_FIELD_NAME, "low_memory");
}

static void
take_interpreted(Cursor *at, VlogEvent *event)
{
    at->p -= strlen("Method ");
    if (vlog_openj9_scan_interpreted(at, event) && is_info(event))
        vlog_event_mark(event, VLOG_FLAG_FILTERED);
}

/* 2048 Kb data cache */
static void
check_data_cache(Cursor *at, VlogEvent *event)
{
    if (find(at, " data cache") != NULL)
        vlog_event_set_text(event, VLOG_FIELD_NAME, "data_cache_short");
}

/* 00007D649000C660 marked as full in reserveSpaceForTrampoline */
static void
check_segment_full(Cursor *at, VlogEvent *event)
{
    if (find(at, " marked as full in reserveSpaceForTrampoline") != NULL)
        vlog_event_set_text(event, VLOG_FIELD_NAME, "segment_full");
}

/* These come in several wordings, and some after a thread's number. */
static void
check_server_trouble(Cursor *at, VlogEvent *event)
{
    static const char *const troubles[][2] = {
        {"StreamVersionIncompatible", "server_incompatible"},
        {"tream version incompatible", "server_incompatible"},
        {"client has lost connection", "lost"},
        {"JITServer::StreamFailure", "stream_failure"},
        {"JITServer StreamFailure", "stream_failure"},
        {"Server out of memory", "server_low_memory"},
        {"Client successfully loaded method", "remote_compiled"},
        {"has successfully compiled", "remote_compiled"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(troubles); i++) {
        if (find(at, troubles[i][0]) != NULL) {
            vlog_event_set_text(event, VLOG_FIELD_NAME, troubles[i][1]);
            return;
        }
    }
}

/* Server address: jit.example port: 38400. Connection Timeout 10000ms */
static void
take_timeout(Cursor *at, VlogEvent *event)
{
    take_keyed(at, "Connection Timeout", "ms", event, VLOG_FIELD_VALUE);
}

static const Shape info_shapes[] = {
    {"Method ", VLOG_EVENT_MESSAGE, NULL, take_interpreted},
    {"Version Information:", VLOG_EVENT_HEADER, "start", NULL},
    {"JIT Level", VLOG_EVENT_HEADER, "jit_level", take_value},
    {"JVM Level", VLOG_EVENT_HEADER, "jvm_level", take_value},
    {"GC Level", VLOG_EVENT_HEADER, "gc_level", take_value},
    {"Platform Info:", VLOG_EVENT_HEADER, "platform", take_value},
    {"Vendor:", VLOG_EVENT_HEADER, "vendor", take_value},
    {"numProc=", VLOG_EVENT_HEADER, "processors", take_value},
    {"numProc:", VLOG_EVENT_HEADER, "processors", take_value},
    {"StartTime:", VLOG_EVENT_HEADER, "start_time", take_value},
    {"Free Physical Memory:", VLOG_EVENT_HEADER, "free_memory", take_value},
    {"CPU entitlement =", VLOG_EVENT_HEADER, "cpu_entitlement", take_value},
    {"Running on hypervisor", VLOG_EVENT_HEADER, "hypervisor", take_value},
    {"SCC_stats_bytes:", VLOG_EVENT_HEADER, "shared_cache", take_value},
    {"AOT header validation failed", VLOG_EVENT_MESSAGE, "aot_rejected", NULL},
    {"<WARNING: JIT CACHES FULL>", VLOG_EVENT_MESSAGE, "caches_full", NULL},
    {"Failed to allocate new code cache", VLOG_EVENT_MESSAGE, "code_cache_short", NULL},
    {"Failed to allocate ", VLOG_EVENT_MESSAGE, NULL, check_data_cache},
    {"Starvation status changed to 1", VLOG_EVENT_MESSAGE, "starved", NULL},
    {"Suspend compThread", VLOG_EVENT_MESSAGE, NULL, check_low_memory},
    {0},
};

static const Shape perf_shapes[] = {
    {"Time spent in compilation thread =", VLOG_EVENT_THREAD_TIME, NULL, take_cpu_time},
    {"<WARNING: JIT CACHES FULL>", VLOG_EVENT_MESSAGE, "caches_full", NULL},
    {"JIT entered high code cache occupancy", VLOG_EVENT_MESSAGE, "code_cache_short", NULL},
    {"Disable further compilation due to OOM", VLOG_EVENT_MESSAGE, "out_of_memory", NULL},
    {"Suspending compilation thread", VLOG_EVENT_MESSAGE, "thread_suspended", NULL},
    {"Entered JVM starvation mode", VLOG_EVENT_MESSAGE, "starved", NULL},
    {"Free Bytes in SCC", VLOG_EVENT_MESSAGE, "shared_cache_full", NULL},
    {0},
};

static const Shape failure_shapes[] = {
    {"Method ", VLOG_EVENT_MESSAGE, NULL, take_interpreted},
    {"<WARNING: JIT Compilations are suspended", VLOG_EVENT_MESSAGE, "suspended", NULL},
    {"code cache repository exhausted", VLOG_EVENT_MESSAGE, "caches_full", NULL},
    {"Aborting Compilation: Low On Physical Memory", VLOG_EVENT_MESSAGE, "low_memory", NULL},
    {"<EARLY TRANSLATION FAILURE: out of scratch", VLOG_EVENT_MESSAGE, "low_memory", NULL},
    {"Failed AOT cache validation", VLOG_EVENT_MESSAGE, "aot_rejected", NULL},
    {"Server is not available", VLOG_EVENT_MESSAGE, "server_unavailable", NULL},
    {"failed to carve code cache", VLOG_EVENT_MESSAGE, "code_cache_short", NULL},
    {"<EARLY TRANSLATION FAILURE: compilation aborted", VLOG_EVENT_MESSAGE, "compile_aborted",
     NULL},
    {"Server compilation thread crashed while compiling ", VLOG_EVENT_CRASH, "compiler",
     vlog_openj9_take_crashed_method},
    {"", VLOG_EVENT_MESSAGE, NULL, check_server_trouble},
    {0},
};

static const Shape code_cache_shapes[] = {
    {"CodeCache maximum allocated", VLOG_EVENT_MESSAGE, "code_cache_short", NULL},
    {"Reached code cache space threshold", VLOG_EVENT_MESSAGE, "code_cache_short", NULL},
    {"Warning: low physical memory", VLOG_EVENT_MESSAGE, "low_memory", NULL},
    {"CodeCache ", VLOG_EVENT_MESSAGE, NULL, check_segment_full},
    {0},
};

static const Shape sample_shapes[] = {
    {"Disable further compilation", VLOG_EVENT_MESSAGE, "compilation_disabled", NULL},
    {0},
};

static const Shape dump_shapes[] = {
    {"", VLOG_EVENT_MESSAGE, "jit_dump", NULL},
    {0},
};

static const Shape hint_shapes[] = {
    {"hint error: SCC full", VLOG_EVENT_MESSAGE, "shared_cache_full", NULL},
    {0},
};

static const Shape state_shapes[] = {
    {"JIT changed state from ", VLOG_EVENT_STATE_CHANGE, "jit", take_jit_states},
    {"oldState=", VLOG_EVENT_STATE_CHANGE, "jit", take_jit_states},
    {"VM changed state to ", VLOG_EVENT_STATE_CHANGE, "vm", take_state},
    {"Entering classLoadPhase", VLOG_EVENT_STATE_CHANGE, "class_loading", enter_phase},
    {"Exiting classLoadPhase", VLOG_EVENT_STATE_CHANGE, "class_loading", leave_phase},
    {0},
};

static const Shape server_shapes[] = {
    {"JITServer Client Mode", VLOG_EVENT_SERVER, "client_mode", take_timeout},
    {"JITServer Server Mode", VLOG_EVENT_SERVER, "server_mode", NULL},
    {"Connected to a server", VLOG_EVENT_SERVER, "connected", take_peer},
    {"Lost connection to the server", VLOG_EVENT_SERVER, "lost", take_peer},
    {"Could not connect to a server", VLOG_EVENT_SERVER, "unreachable", NULL},
    {"A new client (", VLOG_EVENT_SERVER, "client_connected", take_peer},
    {"Client (", VLOG_EVENT_SERVER, "client_disconnected", take_peer},
    {"Compilation Queue Size", VLOG_EVENT_SERVER, "server_queue", take_queue_size},
    {"Total compilation threads", VLOG_EVENT_SERVER, "server_threads", take_count},
    {"Active compilation threads", VLOG_EVENT_SERVER, "server_active_threads", take_count},
    {"Suspending compilation thread", VLOG_EVENT_SERVER, "thread_suspended", NULL},
    {"", VLOG_EVENT_SERVER, NULL, check_server_trouble},
    {0},
};

static const Shape checkpoint_shapes[] = {
    {"Preparing for checkpoint", VLOG_EVENT_CHECKPOINT, "checkpointing", NULL},
    {"Ready for checkpoint", VLOG_EVENT_CHECKPOINT, "checkpointed", NULL},
    {"Preparing for restore", VLOG_EVENT_CHECKPOINT, "restoring", NULL},
    {"Ready for restore", VLOG_EVENT_CHECKPOINT, "restored", NULL},
    {"Start and elapsed time", VLOG_EVENT_CHECKPOINT, "clock", take_elapsed_time},
    {"Reset start and elapsed time", VLOG_EVENT_CHECKPOINT, "clock_reset", take_elapsed_time},
    {"Disabling JIT Compilation", VLOG_EVENT_CHECKPOINT, "compilation_disabled", NULL},
    {"", VLOG_EVENT_CHECKPOINT, NULL, NULL},
    {0},
};

static const Shape no_shapes[] = {{0}};

gboolean
vlog_openj9_is_known_tag(const char *tag)
{
    static const char *const tags[] = {
        "INFO",
        "PERF",
        "FAILURE",
        "SAMPLE",
        "IPROFILER",
        "CODECACHE",
        "JITSTATE",
        "MEMORY",
        "JITDUMP",
        "SCHINTS",
        "GCCYCLE",
        "J2I",
        "CR",
        "RA",
        "HK",
        "HD",
        "MHd",
        "DLT",
        "OSR",
        "MH",
        "OSRd",
        "HWP",
        "GC",
        "PATCH",
        "DISPATCH",
        "RECLAMATION",
        "PROFILING",
        "IBM GPU JIT",
        "FSD",
        "VECTOR API",
        "AOTCOMPRESSION",
        "BenefitInliner",
        "METHOD STATS",
        "precompileMethod",
        "JVMJITM",
        NULL,
    };

    for (const char *const *known = tags; *known != NULL; known++) {
        if (**known == *tag && (*known)[1] == tag[1] && g_str_equal(*known, tag))
            return TRUE;
    }
    return FALSE;
}

SCAN_INLINE const Shape *
known_tag(VlogEvent *event, const char *tag, const Shape *shapes)
{
    vlog_event_set_text(event, VLOG_FIELD_TAG, tag);
    return shapes;
}

/* #METHOD STATS: and any tag that a later release may add */
static const Shape *
take_other_tag(Cursor *at, VlogEvent *event)
{
    const char *colon = at->p;

    while (colon - at->p < MAX_TAG_LENGTH && (g_ascii_isalnum(*colon) || *colon == ' '))
        colon++;
    gboolean in_capitals = g_ascii_isupper(at->p[0]) && !g_ascii_islower(at->p[1]);
    if (*colon != ':' || (colon[1] != ' ' && colon[1] != '\0') || colon - at->p < 2 ||
        !(in_capitals || starts_with(at->p, "BenefitInliner")))
        return NULL;
    take_text(at, colon[-1] == ' ' ? colon - 1 : colon, event, VLOG_FIELD_TAG);
    if (vlog_wants_kind(&at->line->wants, VLOG_EVENT_MESSAGE) &&
        !vlog_openj9_is_known_tag(vlog_event_text(event, VLOG_FIELD_TAG)))
        vlog_event_mark(event, VLOG_FLAG_FOREIGN_TEXT);
    at->p = colon + 1;
    return no_shapes;
}

SCAN_INLINE const Shape *
take_tag(Cursor *at, VlogEvent *event)
{
    if (skip(at, "#PERF:"))
        return known_tag(event, "PERF", perf_shapes);
    /* Before OpenJ9 the header had no tag. */
    if (skip(at, "#INFO:") || starts_with(at->p, "JIT type: Testarossa") ||
        starts_with(at->p, "JIT options specified:") || starts_with(at->p, "options in effect:"))
        return known_tag(event, "INFO", info_shapes);
    if (skip(at, "#FAILURE:"))
        return known_tag(event, "FAILURE", failure_shapes);
    if (skip(at, "#CODECACHE:"))
        return known_tag(event, "CODECACHE", code_cache_shapes);
    if (skip(at, "#SAMPLE:"))
        return known_tag(event, "SAMPLE", sample_shapes);
    if (skip(at, "#JITDUMP:"))
        return known_tag(event, "JITDUMP", dump_shapes);
    if (skip(at, "#SCHINTS:"))
        return known_tag(event, "SCHINTS", hint_shapes);
    if (skip(at, "#JITSTATE:"))
        return known_tag(event, "JITSTATE", state_shapes);
    if (skip(at, "#JITServer:"))
        return known_tag(event, "JITServer", server_shapes);
    if (skip(at, "#JITaaS:"))
        return known_tag(event, "JITaaS", server_shapes);
    if (skip(at, "#CHECKPOINT RESTORE:"))
        return known_tag(event, "CHECKPOINT RESTORE", checkpoint_shapes);
    if (skip(at, "-precompileMethod "))
        return known_tag(event, "precompileMethod", no_shapes);
    if (skip(at, "[IBM GPU JIT]:"))
        return known_tag(event, "IBM GPU JIT", no_shapes);
    return skip(at, "#") ? take_other_tag(at, event) : NULL;
}

/* t=   900 */
SCAN_INLINE void
take_clock(Cursor *at, VlogEvent *event)
{
    Cursor clock = *at;
    gint64 ms;

    if (skip(&clock, "t=") && skip_spaces(&clock) && read_unsigned(&clock, &ms) &&
        (token_ends(at, clock.p) || *clock.p == '\t')) {
        vlog_event_set_number(event, VLOG_FIELD_CLOCK_MS, ms);
        skip_spaces(&clock);
        at->p = clock.p;
    }
}

/* A few messages are written without the log's lock, so a compile line can land inside one. */
SCAN_INLINE void
find_interrupting_compile(Cursor *at)
{
    const char *plus = memchr(at->p, '+', at->end - at->p);

    if (plus != NULL && starts_with(plus, "+ (") && strstr(plus, " Q_SZ=") != NULL)
        at->end = at->line->rest = plus;
}

/* #PERF:  t=   900 <WARNING: JIT CACHES FULL> */
gboolean
vlog_openj9_scan_tagged(Cursor *at, VlogEvent *event)
{
    const Shape *shape = take_tag(at, event);

    if (shape == NULL)
        return FALSE;
    event->kind = VLOG_EVENT_MESSAGE;
    skip_spaces(at);
    take_clock(at, event);
    find_interrupting_compile(at);

    Cursor text = *at;
    take_text(&text, text.end, event, VLOG_FIELD_TEXT);

    for (; shape->prefix != NULL; shape++) {
        if (*shape->prefix != '\0' &&
            (*shape->prefix != *at->p || !starts_with(at->p, shape->prefix)))
            continue;
        event->kind = shape->kind;
        if (shape->name != NULL)
            vlog_event_set_text(event, VLOG_FIELD_NAME, shape->name);
        at->p += strlen(shape->prefix);
        if (shape->scan_rest != NULL)
            shape->scan_rest(at, event);
        break;
    }
    return TRUE;
}
