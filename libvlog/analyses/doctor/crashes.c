/* Puts the lines of a crash report together: where the JVM crashed, and in which method. */
#include "analyses/doctor/symptoms-private.h"

/* A healthy compile gets its memory in pieces of some 32 KB. */
#define HUGE_REQUEST_BYTES (64 * VLOG_MIB)

#define TEXTS_OF(crash)                                                                            \
    {                                                                                              \
        &(crash)->method, &(crash)->level, &(crash)->nearby_method, &(crash)->nearby_level,        \
            &(crash)->part, &(crash)->text                                                         \
    }

static VlogSymptom
place_of(const VlogEvent *event)
{
    return vlog_event_is_named(event, "out_of_memory")   ? VLOG_SYMPTOM_MEMORY_CRASH
           : vlog_event_is_named(event, "compiler")      ? VLOG_SYMPTOM_COMPILER_CRASH
           : vlog_event_is_named(event, "compiled_code") ? VLOG_SYMPTOM_COMPILED_CODE_CRASH
           : vlog_event_is_named(event, "elsewhere")     ? VLOG_SYMPTOM_OTHER_CRASH
                                                         : VLOG_NO_SYMPTOM;
}

static void
keep_first(char **kept, const VlogEvent *event, VlogField field)
{
    if (*kept == NULL)
        *kept = g_strdup(vlog_event_text(event, field));
}

static const VlogOpenCompile *
find_compile(const GPtrArray *open, const char *method)
{
    for (guint i = 0; i < open->len; i++) {
        const VlogOpenCompile *compile = open->pdata[i];

        if (g_strcmp0(method, compile->method->str) == 0)
            return compile;
    }
    return NULL;
}

static void
add_place(VlogCrash *crash, const VlogEvent *event)
{
    VlogSymptom place = place_of(event);

    crash->is_on_compiler_thread |= place == VLOG_SYMPTOM_COMPILER_CRASH;
    if (place < crash->place) {
        crash->place = place;
        g_clear_pointer(&crash->part, g_free);
        g_clear_pointer(&crash->text, g_free);
    }
    if (place == VLOG_SYMPTOM_MEMORY_CRASH)
        crash->refused_bytes =
            MAX(crash->refused_bytes, vlog_event_number(event, VLOG_FIELD_VALUE));
    if (place == crash->place && vlog_event_has(event, VLOG_FIELD_TAG)) {
        g_clear_pointer(&crash->part, g_free);
        keep_first(&crash->part, event, VLOG_FIELD_TAG);
        keep_first(&crash->text, event, VLOG_FIELD_TEXT);
    }
}

void
vlog_crashes_add(VlogSymptoms *symptoms, const VlogEvent *event)
{
    VlogCrash *crash = &symptoms->run.crash;
    gboolean is_recompile = vlog_event_is(event, VLOG_FLAG_FOR_DUMP);
    gboolean is_dump = is_recompile || vlog_event_is_named(event, "jit_dump");

    if (G_LIKELY(event->kind != VLOG_EVENT_CRASH && !is_dump))
        return;
    if (crash->line == 0) {
        crash->line = vlog_event_number(event, VLOG_FIELD_LINE);
        crash->time_us = vlog_event_number(event, VLOG_FIELD_TIME_US);
    }
    crash->has_jit_dump |= is_dump;
    if (is_recompile || vlog_event_is_named(event, "nearby_code")) {
        g_autoptr(GPtrArray) open = vlog_open_compiles_list(symptoms->open);

        /* A dump repeats the compile that crashed, or else those of the code on the stack. */
        if (is_recompile && crash->nearby_method == NULL)
            crash->was_in_code =
                find_compile(open, vlog_event_text(event, VLOG_FIELD_METHOD)) == NULL &&
                event->kind == VLOG_EVENT_COMPILE_START;
        keep_first(&crash->nearby_method, event, VLOG_FIELD_METHOD);
        keep_first(&crash->nearby_level, event, VLOG_FIELD_LEVEL);
        return;
    }
    add_place(crash, event);
    keep_first(&crash->method, event, VLOG_FIELD_METHOD);
    keep_first(&crash->level, event, VLOG_FIELD_LEVEL);
}

static void
record(VlogSymptoms *symptoms, VlogCrash *crash)
{
    g_autoptr(GPtrArray) open = vlog_open_compiles_list(symptoms->open);
    VlogEvidence *evidence = &symptoms->evidence[crash->place];
    gboolean takes_nearby =
        crash->method == NULL &&
        (crash->place == VLOG_SYMPTOM_COMPILED_CODE_CRASH || crash->has_jit_dump);
    VlogOccurrence here = {.line = crash->line,
                           .time_us = crash->time_us,
                           .duration_us = VLOG_UNKNOWN,
                           .method = takes_nearby ? crash->nearby_method : crash->method,
                           .detail = crash->text,
                           .level = takes_nearby ? crash->nearby_level : crash->level};
    const VlogOpenCompile *own = find_compile(open, here.method);

    /* A report may leave out the level, which the method's start line has. */
    if (here.level == NULL && own != NULL)
        here.level = own->level->str;
    if (crash->place == VLOG_SYMPTOM_MEMORY_CRASH)
        here.size = crash->refused_bytes;
    if (crash->place == VLOG_SYMPTOM_OTHER_CRASH ||
        (crash->place == VLOG_SYMPTOM_MEMORY_CRASH &&
         (!crash->is_on_compiler_thread || here.size < (gint64)HUGE_REQUEST_BYTES)))
        here.method = NULL;
    if (evidence->count == 0)
        g_strlcpy(symptoms->crash_part, crash->part != NULL ? crash->part : "",
                  sizeof symptoms->crash_part);
    if (crash->place != VLOG_SYMPTOM_COMPILER_CRASH || here.method != NULL || open->len == 0) {
        vlog_evidence_add(evidence, here);
        return;
    }
    for (guint i = 0; i < open->len; i++) {
        const VlogOpenCompile *compile = open->pdata[i];

        vlog_evidence_add(evidence, (VlogOccurrence){.line = compile->line,
                                                     .time_us = compile->time_us,
                                                     .duration_us = VLOG_UNKNOWN,
                                                     .size = open->len,
                                                     .method = compile->method->str,
                                                     .level = compile->level->str});
    }
}

void
vlog_crashes_end_run(VlogSymptoms *symptoms)
{
    VlogCrash *crash = &symptoms->run.crash;
    char **texts[] = TEXTS_OF(crash);

    /* A JIT dump follows any crash, so it points at the JIT only if nothing points away. */
    if (crash->place == VLOG_NO_SYMPTOM && crash->has_jit_dump && !symptoms->run.has_exited)
        crash->place =
            crash->was_in_code ? VLOG_SYMPTOM_COMPILED_CODE_CRASH : VLOG_SYMPTOM_COMPILER_CRASH;
    if (crash->place != VLOG_NO_SYMPTOM)
        record(symptoms, crash);
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(*texts[i]);
}

void
vlog_crash_copy_texts(VlogCrash *crash)
{
    char **texts[] = TEXTS_OF(crash);

    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        *texts[i] = g_strdup(*texts[i]);
}
