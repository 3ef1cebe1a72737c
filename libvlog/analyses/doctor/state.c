/* How the JIT stood at the end of an input, and which methods were hot, where it tells. */
#include "analyses/doctor/doctor-private.h"
#include "render/figure-private.h"

#define HOTTEST_LISTED 10

VlogTable *
vlog_states_new(void)
{
    static const VlogColumn columns[] = {
        {"path", NULL, VLOG_TYPE_TEXT},
        {"stream", NULL, VLOG_TYPE_TEXT},
        {"code_cache_bytes", NULL, VLOG_TYPE_BYTES},
        {"code_cache_used_bytes", NULL, VLOG_TYPE_BYTES},
        {"compiled", NULL, VLOG_TYPE_COUNT},
        {"failed", NULL, VLOG_TYPE_COUNT},
        {"total_us", NULL, VLOG_TYPE_MICROS},
        {"cpu_us", NULL, VLOG_TYPE_MICROS},
        {"compiles_per_second", NULL, VLOG_TYPE_COUNT},
        {"cpu_percent", NULL, VLOG_TYPE_CPU},
        {"queue_size", NULL, VLOG_TYPE_COUNT},
    };

    return VLOG_TABLE_NEW(columns);
}

VlogTable *
vlog_hottest_new(void)
{
    static const VlogColumn columns[] = {
        {"path", NULL, VLOG_TYPE_TEXT},
        {"stream", NULL, VLOG_TYPE_TEXT},
        {"samples", "Samples", VLOG_TYPE_COUNT},
        {"share_percent", "Share", VLOG_TYPE_PERCENT},
        {"interpreted_percent", NULL, VLOG_TYPE_PERCENT},
        {"runs", "Runs", VLOG_TYPE_TEXT},
        {"method", "Method", VLOG_TYPE_METHOD},
    };

    return VLOG_TABLE_NEW(columns);
}

/* For each `unit` of time between the two readings. */
static gint64
rate_of(gint64 from, gint64 to, const VlogCountersAt *readings, gint64 unit_us)
{
    gint64 span_us = vlog_time_between(readings[0].time_us, readings[1].time_us);

    return span_us > 0 && vlog_known(from) && to >= from
               ? (gint64)MIN((double)(to - from) * (double)unit_us / (double)span_us + 0.5,
                             G_MAXINT32)
               : VLOG_UNKNOWN;
}

static const char *
describe_running(const VlogSamples *samples)
{
    return samples->native * 2 > samples->count        ? "native"
           : samples->interpreted == 0                 ? "compiled"
           : samples->interpreted == samples->count    ? "interpreted"
           : samples->interpreted * 2 > samples->count ? "mostly interpreted"
                                                       : "mostly compiled";
}

void
vlog_doctor_add_state(VlogDoctor *doctor)
{
    const VlogSymptoms *symptoms = doctor->symptoms;
    const VlogSource *source = symptoms->doctor->source;
    const VlogCountersAt *before = &symptoms->readings[0], *now = &symptoms->readings[1];
    gint64 size = symptoms->cache_bytes > 0 ? symptoms->cache_bytes : VLOG_UNKNOWN;
    g_autoptr(GList) hottest = symptoms->n_samples > 0 ? vlog_samples_list(symptoms) : NULL;
    guint n_listed = 0;

    if (vlog_known(size) || vlog_known(now->counters.compiled) || vlog_known(now->cpu_us) ||
        vlog_known(symptoms->longest_queue))
        VLOG_ADD_ROW(doctor->states, TEXT(source->path), TEXT(source->stream), NUMBER(size),
                     NUMBER(vlog_known(size) ? size - symptoms->free_cache_bytes : VLOG_UNKNOWN),
                     NUMBER(now->counters.compiled), NUMBER(now->counters.failed),
                     NUMBER(now->counters.total_us), NUMBER(now->cpu_us),
                     NUMBER(rate_of(before->counters.compiled, now->counters.compiled, before,
                                    VLOG_US_PER_S)),
                     NUMBER(rate_of(before->cpu_us, now->cpu_us, before, 100)),
                     NUMBER(symptoms->longest_queue));
    for (const GList *link = hottest; link != NULL && n_listed++ < HOTTEST_LISTED;
         link = link->next) {
        const VlogSamples *samples = link->data;

        if (samples->count > 0)
            VLOG_ADD_ROW(doctor->hottest, TEXT(source->path), TEXT(source->stream),
                         NUMBER(samples->count),
                         REAL(vlog_percent(samples->count, symptoms->n_samples)),
                         REAL(vlog_percent(samples->interpreted, samples->count)),
                         TEXT(describe_running(samples)), TEXT(samples->method));
    }
}

char *
vlog_doctor_weigh(const VlogSymptoms *symptoms, const VlogEvidence *evidence)
{
    gint64 count = 0;

    for (char *const *method = evidence->methods; *method != NULL; method++) {
        const VlogSamples *samples = g_hash_table_lookup(symptoms->samples, *method);

        count += samples != NULL ? samples->count : 0;
    }
    if (symptoms->n_samples == 0 || evidence->methods[0] == NULL)
        return NULL;
    return g_strdup_printf(" %s running in %.0f%% of %s.",
                           evidence->methods[1] != NULL ? "The methods named were" : "It was",
                           vlog_percent(count, symptoms->n_samples),
                           COUNTED(symptoms->n_samples, "sample"));
}

void
vlog_state_write(VlogText *text, const VlogTable *states, guint row)
{
    gint64 size = vlog_table_number(states, row, "code_cache_bytes"),
           used = vlog_table_number(states, row, "code_cache_used_bytes");
    gint64 compiled = vlog_table_number(states, row, "compiled"),
           rate = vlog_table_number(states, row, "compiles_per_second");
    gint64 cpu_us = vlog_table_number(states, row, "cpu_us"),
           load = vlog_table_number(states, row, "cpu_percent");
    gint64 queue = vlog_table_number(states, row, "queue_size");
    g_autofree char *name = vlog_row_name_log(states, row);

    vlog_text_heading(text, "%s", name);
    if (vlog_known(size))
        vlog_text_line(text, "  Code cache  %s of %s in use (%s)", AS_BYTES(used), AS_BYTES(size),
                       AS_PERCENT(vlog_percent(used, size)));
    if (vlog_known(compiled))
        vlog_text_line(text, "  Compiles    %s%s%s since the start, in %s; %s failed",
                       vlog_known(rate) ? AS_COUNT(rate) : "",
                       vlog_known(rate) ? " a second lately; " : "", AS_COUNT(compiled),
                       AS_MICROS(vlog_table_number(states, row, "total_us")),
                       AS_COUNT(vlog_table_number(states, row, "failed")));
    if (vlog_known(cpu_us))
        vlog_text_line(text, "  JIT's CPU   %s%s%s or more since the start",
                       vlog_known(load) ? AS_COUNT(load) : "",
                       vlog_known(load) ? "% of a core lately; " : "", AS_MICROS(cpu_us));
    if (vlog_known(queue))
        vlog_text_line(text, "  Queues      %s%s", queue > 0 ? COUNTED(queue, "method") : "empty",
                       queue > 0 ? " waiting to be compiled" : "");
}
