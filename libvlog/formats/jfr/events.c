/* Turns the records of a flight recording into events. */
#include "formats/hotspot/fields-private.h"
#include "formats/jfr/recording-private.h"
#include "vms/hotspot-private.h"

/* What is known of one compile. */
typedef struct {
    JfrMethod *method; /* NULL unless the compile has its own record */
    gint64 tier;
    gboolean is_discarded;
    char failure[];
} Body;

typedef struct {
    JfrRecording *recording;
    JfrChunk *chunk;
    const JfrRecord *record;
    VlogBatch *batch;
} Place;

static gint64
number_of(const Place *place, const char *name)
{
    gint64 number = vlog_jfr_number(place->chunk, place->record->value, name);

    return number >= 0 ? number : VLOG_UNKNOWN;
}

static const char *
text_of(const Place *place, const char *name)
{
    return vlog_jfr_text(place->chunk, place->record->value, name);
}

static void
set_known_text(VlogEvent *event, VlogField field, const char *text)
{
    if (text != NULL)
        vlog_event_set_text(event, field, text);
}

static void
begin(const Place *place, VlogEvent *event, VlogEventKind kind)
{
    JfrRecording *recording = place->recording;
    gint64 time_us = (place->chunk->start_ns / 1000 - recording->run.origin_ns / 1000) +
                     place->record->ns / 1000;

    vlog_event_reset(event);
    event->kind = kind;
    event->line_text = "";
    event->name_key = event->name_length = 0;
    vlog_event_set_number(event, VLOG_FIELD_RUN, recording->run_number);
    vlog_event_set_number(event, VLOG_FIELD_LINE, place->record->number);
    vlog_event_set_number(event, VLOG_FIELD_TIME_US, CLAMP(time_us, 0, VLOG_MAX_TIME_US));
    /* The other kinds are read only when they are wanted. */
    if (kind != VLOG_EVENT_SAMPLE && !(VLOG_BIT(kind) & VLOG_INLINING_KINDS))
        recording->latest_us =
            MAX(recording->latest_us, vlog_event_number(event, VLOG_FIELD_TIME_US));
}

/* As LogCompilation spells it: demo.Cart::add(I)V */
static char *
spell_method(const char *class, const char *name, const char *descriptor)
{
    if (class == NULL || name == NULL)
        return NULL;

    char *method = g_strconcat(class, "::", name, descriptor, NULL);

    vlog_hotspot_dot_class(method, strlen(class));
    return method;
}

static JfrMethod *
find_method(const Place *place, JfrValue parent, const char *field)
{
    JfrChunk *chunk = place->chunk;
    GHashTable *names = place->recording->run.names;
    JfrValue value = vlog_jfr_field(chunk, parent, field);
    JfrMethod *method = g_hash_table_lookup(place->recording->methods, value.at);

    if (method != NULL || value.type == NULL)
        return method;

    g_autofree char *name = spell_method(
        vlog_jfr_text(chunk, vlog_jfr_field(chunk, value, "type"), "name"),
        vlog_jfr_text(chunk, value, "name"), vlog_jfr_text(chunk, value, "descriptor"));

    if (name == NULL)
        return NULL;
    if ((method = g_hash_table_lookup(names, name)) == NULL) {
        method = g_memdup2(&(JfrMethod){name, G_MAXUINT}, sizeof *method);
        g_hash_table_insert(names, g_steal_pointer(&name), method);
    }
    g_hash_table_insert(place->recording->methods, (gpointer)value.at, method);
    return method;
}

static void
set_name(VlogEvent *event, const char *name)
{
    vlog_hotspot_set_method(event, name, strlen(name));
}

/* Ids are dense, and are given only by events that every reader gets. */
static void
set_method(const Place *place, VlogEvent *event, JfrMethod *method)
{
    if (method->id == G_MAXUINT)
        method->id = place->recording->run.n_ids++;
    set_name(event, method->name);
    vlog_event_set_number(event, VLOG_FIELD_METHOD_ID, method->id);
}

static gpointer
compile_key(const Place *place)
{
    return GUINT_TO_POINTER((guint)number_of(place, "compileId"));
}

static Body *
replace_body(const Place *place, gpointer key, const char *failure)
{
    Body *body = g_malloc0(sizeof *body + strlen(failure) + 1);

    g_stpcpy(body->failure, failure);
    g_hash_table_insert(place->recording->run.bodies, key, body);
    return body;
}

static void
put_header(const Place *place, const char *name, const char *text)
{
    GHashTable *headers = place->recording->run.headers;
    VlogEvent event;

    if (g_strcmp0(g_hash_table_lookup(headers, name), text) == 0)
        return;
    g_hash_table_insert(headers, (gpointer)name, g_strdup(text));
    begin(place, &event, VLOG_EVENT_HEADER);
    vlog_event_set_text(&event, VLOG_FIELD_NAME, name);
    vlog_event_set_text(&event, VLOG_FIELD_TEXT, text);
    vlog_batch_put_copy(place->batch, &event);
}

/* OpenJDK 64-Bit Server VM (17.0.15+6) for linux-amd64 JRE (17.0.15+6), built on ... by "user" */
static void
put_jvm(const Place *place)
{
    const char *version = text_of(place, "jvmVersion"), *arguments = text_of(place, "jvmArguments");
    g_autoptr(GMatchInfo) match = NULL;
    g_autoptr(GRegex) release = g_regex_new(".*[(](\\d[^ ()]*)[)]", G_REGEX_RAW, 0, NULL);
    g_autofree char *first =
        version != NULL ? g_strndup(version, MIN(strcspn(version, ","), VLOG_KIB)) : NULL;
    g_autofree char *level = first != NULL && g_regex_match(release, first, 0, &match)
                                 ? g_match_info_fetch(match, 1)
                                 : NULL;
    g_autofree char *options = vlog_hotspot_select_options(arguments != NULL ? arguments : "");

    if (level != NULL)
        put_header(place, "jvm_level", level);
    put_header(place, "jvm_options", options);
}

static void
put_flag(const Place *place)
{
    const char *name = text_of(place, "name");
    const char *flag = name != NULL ? vlog_hotspot_find_watched_flag(name, strlen(name)) : NULL;
    gint64 value = flag != NULL ? number_of(place, "value") : VLOG_UNKNOWN;

    if (!vlog_known(value))
        return;

    g_autofree char *option = g_str_equal(place->record->value.type->name, "jdk.BooleanFlag")
                                  ? g_strdup_printf("-XX:%c%s", value != 0 ? '+' : '-', flag)
                                  : g_strdup_printf("-XX:%s=%" G_GINT64_FORMAT, flag, value);

    put_header(place, flag, option);
}

/* A call names only its caller, which is taken to be the nearest such method on the way down. */
static void
put_calls(const Place *compile, const VlogEvent *end, const GArray *calls)
{
    g_autoptr(GPtrArray) callers = g_ptr_array_new_with_free_func(g_free);
    gint64 sites[VLOG_MAX_DEPTH + 1] = {-1};
    VlogEvent event = *end;

    event.kind = VLOG_EVENT_INLINE_BLOCK;
    vlog_event_unset(&event, VLOG_FIELD_METHOD_ID);
    vlog_event_unset(&event, VLOG_FIELD_DURATION_US);
    vlog_batch_put_copy(compile->batch, &event);
    g_ptr_array_add(callers, g_strdup(vlog_event_text(end, VLOG_FIELD_METHOD)));
    for (guint i = 0; i < calls->len; i++) {
        Place place = {compile->recording, compile->chunk, &g_array_index(calls, JfrRecord, i),
                       compile->batch};
        JfrValue callee = vlog_jfr_field(place.chunk, place.record->value, "callee");
        const JfrMethod *caller = find_method(&place, place.record->value, "caller");
        g_autofree char *name = spell_method(vlog_jfr_text(place.chunk, callee, "type"),
                                             vlog_jfr_text(place.chunk, callee, "name"),
                                             vlog_jfr_text(place.chunk, callee, "descriptor"));
        guint depth = caller != NULL ? callers->len : 0;

        while (depth > 0 && !g_str_equal(callers->pdata[depth - 1], caller->name))
            depth--;
        if (name == NULL)
            continue;
        begin(&place, &event,
              number_of(&place, "succeeded") == 1 ? VLOG_EVENT_INLINED : VLOG_EVENT_CALLED);
        set_name(&event, name);
        vlog_event_set_text(&event, VLOG_FIELD_ROOT, callers->pdata[0]);
        vlog_event_set_text(&event, VLOG_FIELD_LEVEL, vlog_event_text(end, VLOG_FIELD_LEVEL));
        vlog_event_set_known(&event, VLOG_FIELD_COMPILE_ID, number_of(&place, "compileId"));
        vlog_event_set_number(&event, VLOG_FIELD_START_LINE, compile->record->number);
        vlog_event_set_number(&event, VLOG_FIELD_SITE, i);
        vlog_event_set_known(&event, VLOG_FIELD_BCI, number_of(&place, "bci"));
        set_known_text(&event, VLOG_FIELD_REASON, text_of(&place, "message"));
        if (depth > 0 && depth < VLOG_MAX_DEPTH) {
            vlog_event_set_number(&event, VLOG_FIELD_DEPTH, depth);
            vlog_event_set_number(&event, VLOG_FIELD_PARENT_SITE, sites[depth - 1]);
            g_ptr_array_set_size(callers, (int)depth);
            sites[depth] = i;
        }
        vlog_batch_put_copy(place.batch, &event);
        if (event.kind == VLOG_EVENT_INLINED && vlog_event_has(&event, VLOG_FIELD_DEPTH))
            g_ptr_array_add(callers, g_steal_pointer(&name));
    }
}

static void
keep_call(const Place *place)
{
    GArray *calls = g_hash_table_lookup(place->recording->calls, compile_key(place));

    if (calls == NULL) {
        calls = g_array_new(FALSE, FALSE, sizeof(JfrRecord));
        g_hash_table_insert(place->recording->calls, compile_key(place), calls);
    }
    g_array_append_vals(calls, place->record, 1);
}

static void
set_duration(const Place *place, VlogEvent *event)
{
    JfrRun *run = &place->recording->run;
    gint64 ns = vlog_jfr_ticks_to_ns(place->chunk, vlog_known_or(number_of(place, "duration"), 0));

    /* What rounding cuts off goes to the next success, so that their sum is exact. */
    if (event->kind == VLOG_EVENT_COMPILE_END) {
        ns += run->spare_ns;
        run->spare_ns = ns % 1000;
    }
    vlog_event_set_number(event, VLOG_FIELD_DURATION_US, ns / 1000);
    vlog_event_set_number(event, VLOG_FIELD_START_TIME_US,
                          MAX(vlog_event_number(event, VLOG_FIELD_TIME_US) - ns / 1000, 0));
}

static void
put_compile(const Place *place)
{
    JfrMethod *method = find_method(place, place->record->value, "method");
    gint64 id = number_of(place, "compileId"), tier = number_of(place, "compileLevel");
    gpointer key = GUINT_TO_POINTER((guint)id);
    const GArray *calls = g_hash_table_lookup(place->recording->calls, key);
    VlogEvent event;

    begin(place, &event,
          number_of(place, "succeded") == 0 ? VLOG_EVENT_COMPILE_FAILURE : VLOG_EVENT_COMPILE_END);
    if (method == NULL) {
        vlog_event_set_damaged(&event, "a compile whose method the recording lacks");
        vlog_batch_put_copy(place->batch, &event);
        return;
    }
    set_method(place, &event, method);
    set_duration(place, &event);
    if (number_of(place, "isOsr") == 1)
        vlog_event_mark(&event, VLOG_FLAG_DLT);
    vlog_hotspot_set_tier(&event, tier);
    vlog_event_set_known(&event, VLOG_FIELD_COMPILE_ID, id);
    vlog_event_set_known(
        &event, VLOG_FIELD_THREAD,
        MAX(vlog_jfr_number(place->chunk,
                            vlog_jfr_field(place->chunk, place->record->value, "eventThread"),
                            "osThreadId"),
            VLOG_UNKNOWN));
    vlog_event_set_known(&event, VLOG_FIELD_SCRATCH_USED_BYTES, number_of(place, "arenaBytes"));
    if (event.kind == VLOG_EVENT_COMPILE_FAILURE) {
        const Body *failed = g_hash_table_lookup(place->recording->run.bodies, key);

        vlog_event_set_text(&event, VLOG_FIELD_FAILURE,
                            failed != NULL && *failed->failure != '\0' ? failed->failure
                                                                       : "reason not recorded");
        /* No event says that the method is barred, but the reason can. */
        if (vlog_vm_classify_failure(&vlog_hotspot_vm, vlog_event_failure(&event))->variant != NULL)
            vlog_event_set_text(&event, VLOG_FIELD_FAILURE_DETAIL, "not retryable");
    } else {
        vlog_event_set_known(&event, VLOG_FIELD_CODE_BYTES, number_of(place, "codeSize"));
        vlog_event_set_known(&event, VLOG_FIELD_INLINED_BYTECODE_BYTES,
                             number_of(place, "inlinedBytes"));
        if (calls != NULL)
            put_calls(place, &event, calls);
    }
    vlog_batch_put_copy(place->batch, &event);
    if (calls != NULL)
        g_hash_table_remove(place->recording->calls, key);

    Body *body = replace_body(place, key, "");

    body->method = method;
    body->tier = tier;
}

static void
put_failure(const Place *place)
{
    const char *reason = text_of(place, "failureMessage");
    VlogEvent event;

    if (reason == NULL)
        return;
    replace_body(place, compile_key(place), reason);
    begin(place, &event, VLOG_EVENT_MESSAGE);
    vlog_event_set_text(&event, VLOG_FIELD_TAG, "jdk.CompilationFailure");
    vlog_event_set_text(&event, VLOG_FIELD_NAME, "failure_reason");
    vlog_event_set_text(&event, VLOG_FIELD_TEXT, reason);
    vlog_event_set_known(&event, VLOG_FIELD_COMPILE_ID, number_of(place, "compileId"));
    vlog_batch_put_copy(place->batch, &event);
}

/* Without the compile's own record, the trap is charged to the method that holds it. */
static void
put_trap(const Place *place)
{
    JfrMethod *holder = find_method(place, place->record->value, "method");
    Body *body = g_hash_table_lookup(place->recording->run.bodies, compile_key(place));
    const char *action = text_of(place, "action");
    VlogEvent event;

    if (holder == NULL)
        return;
    body = body != NULL ? body : replace_body(place, compile_key(place), "");
    begin(place, &event, VLOG_EVENT_TRAP);
    set_method(place, &event, body->method != NULL ? body->method : holder);
    vlog_event_set_text(&event, VLOG_FIELD_TRAP_METHOD, holder->name);
    if (body->method != NULL || g_strcmp0(text_of(place, "compiler"), "c1") != 0)
        vlog_hotspot_set_tier(&event, body->method != NULL ? body->tier : VLOG_TOP_TIER);
    vlog_event_set_known(&event, VLOG_FIELD_COMPILE_ID, number_of(place, "compileId"));
    vlog_event_set_known(&event, VLOG_FIELD_BCI, number_of(place, "bci"));
    vlog_event_set_known(&event, VLOG_FIELD_SOURCE_LINE, number_of(place, "lineNumber"));
    set_known_text(&event, VLOG_FIELD_REASON, text_of(place, "reason"));
    vlog_hotspot_set_action(&event, action);
    vlog_batch_put_copy(place->batch, &event);
    if (body->is_discarded || action == NULL ||
        !(g_str_equal(action, "reinterpret") || g_str_has_prefix(action, "make_not_")))
        return;
    body->is_discarded = TRUE;
    vlog_event_unset(&event, VLOG_FIELD_ACTION);
    vlog_event_unset(&event, VLOG_FIELD_BCI);
    vlog_event_unset(&event, VLOG_FIELD_TRAP_METHOD);
    vlog_event_unset(&event, VLOG_FIELD_SOURCE_LINE);
    vlog_hotspot_set_invalidated(&event);
    vlog_batch_put_copy(place->batch, &event);
}

static void
put_sample(const Place *place)
{
    JfrChunk *chunk = place->chunk;
    JfrValue frame =
        vlog_jfr_field(chunk, vlog_jfr_field(chunk, place->record->value, "stackTrace"), "frames");
    const JfrMethod *method = find_method(place, frame, "method");
    const char *type = vlog_jfr_text(chunk, frame, "type");
    gint64 line = vlog_jfr_number(chunk, frame, "lineNumber");
    VlogEvent event;

    if (method == NULL || type == NULL)
        return;
    begin(place, &event, VLOG_EVENT_SAMPLE);
    set_name(&event, method->name);
    vlog_event_set_text(&event, VLOG_FIELD_STATE,
                        g_str_equal(type, "Interpreted") ? "interpreted"
                        : g_str_equal(type, "Inlined") || g_str_has_suffix(type, " compiled")
                            ? "compiled"
                            : "native");
    vlog_event_set_known(&event, VLOG_FIELD_SOURCE_LINE, line > 0 ? line : VLOG_UNKNOWN);
    vlog_batch_put_copy(place->batch, &event);
}

static void
put_statistics(const Place *place)
{
    gint64 total_ms = number_of(place, "totalTimeSpent");
    VlogCounters counters = {number_of(place, "compileCount"), number_of(place, "bailoutCount"),
                             vlog_known(total_ms) && total_ms < G_MAXINT64 / 1000 ? total_ms * 1000
                                                                                  : VLOG_UNKNOWN};
    guint64 jvm =
        (guint64)place->recording->run.start_ms * G_MAXUINT16 + (guint64)place->recording->run.pid;
    VlogEvent event;

    begin(place, &event, VLOG_EVENT_COUNTERS);
    vlog_counters_describe(counters, &event);
    vlog_batch_put_copy(place->batch, &event);
    g_hash_table_insert(place->recording->counters, g_memdup2(&jvm, sizeof jvm),
                        g_memdup2(&counters, sizeof counters));
}

static void
put_state(const Place *place, const char *name, VlogEvent *event)
{
    vlog_event_set_text(event, VLOG_FIELD_TAG, place->record->value.type->name);
    vlog_event_set_text(event, VLOG_FIELD_NAME, name);
    vlog_event_set_text(event, VLOG_FIELD_TEXT, "");
    vlog_batch_put_copy(place->batch, event);
}

static void
put_cache_full(const Place *place)
{
    VlogEvent event;

    begin(place, &event, VLOG_EVENT_CODE_CACHE_FULL);
    vlog_hotspot_set_cache_full(&event, "The code cache has been full.");
    vlog_batch_put_copy(place->batch, &event);
}

/* Each heap has a record. The one for stubs comes last, if the cache has several. */
static void
put_heap(const Place *place)
{
    JfrRun *run = &place->recording->run;
    const char *heap = text_of(place, "codeBlobType");
    gint64 size =
        vlog_time_between(number_of(place, "startAddress"), number_of(place, "reservedTopAddress"));
    VlogEvent event;

    run->heap_bytes += CLAMP(size, 0, G_MAXUINT32);
    run->free_heap_bytes += CLAMP(number_of(place, "unallocatedCapacity"), 0, G_MAXUINT32);
    /* The cache can fill before the recording starts. */
    if (number_of(place, "fullCount") > 0 && !run->was_full)
        put_cache_full(place);
    run->was_full |= number_of(place, "fullCount") > 0;
    if (heap != NULL && strstr(heap, "profiled") != NULL)
        return;
    begin(place, &event, VLOG_EVENT_MESSAGE);
    vlog_event_set_number(&event, VLOG_FIELD_VALUE, run->heap_bytes);
    vlog_event_set_number(&event, VLOG_FIELD_CODE_CACHE_FREE_BYTES, run->free_heap_bytes);
    put_state(place, "code_cache", &event);
    run->heap_bytes = run->free_heap_bytes = 0;
}

static void
put_queue(const Place *place)
{
    VlogEvent event;

    begin(place, &event, VLOG_EVENT_MESSAGE);
    vlog_event_set_known(&event, VLOG_FIELD_QUEUE_SIZE, number_of(place, "queueSize"));
    put_state(place, "queued", &event);
}

void
vlog_jfr_put_events(JfrRecording *recording, guint index, VlogBatch *batch)
{
    static void (*const put[N_ROLES])(const Place *place) = {
        [ROLE_JVM] = put_jvm,
        [ROLE_FLAG] = put_flag,
        [ROLE_COMPILATION] = put_compile,
        [ROLE_FAILURE] = put_failure,
        [ROLE_INLINING] = keep_call,
        [ROLE_DEOPTIMIZATION] = put_trap,
        [ROLE_STATISTICS] = put_statistics,
        [ROLE_QUEUE] = put_queue,
        [ROLE_CACHE_FULL] = put_cache_full,
        [ROLE_CACHE_STATISTICS] = put_heap,
        [ROLE_SAMPLE] = put_sample,
    };
    Place place = {recording, &recording->chunk,
                   &g_array_index(recording->records, JfrRecord, index), batch};

    if (put[place.record->value.type->role] != NULL)
        put[place.record->value.type->role](&place);
}
