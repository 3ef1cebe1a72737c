/* What the rules are written with. */
#pragma once

#include "analyses/doctor/rules-private.h"
#include "render/figure-private.h"

#define EVIDENCE(name) (&symptoms->evidence[VLOG_SYMPTOM_##name])
#define MIN_FOR_A_RATE 5
#define NOTHING ((VlogVerdict){0})

/* There is none without evidence. */
static inline G_GNUC_PRINTF(3, 4) VlogVerdict
    verdict(VlogSeverity severity, const VlogEvidence *evidence, const char *format, ...)
{
    va_list args;

    if (evidence->count == 0)
        return NOTHING;
    va_start(args, format);
    char *message = g_strdup_vprintf(format, args);
    va_end(args);
    return (VlogVerdict){severity, evidence, message, NULL, VLOG_UNKNOWN, NULL};
}

static inline VlogVerdict
with_variant(const char *variant, VlogVerdict found)
{
    found.variant = variant;
    return found;
}

static inline VlogVerdict
with_limit(gint64 limit, VlogVerdict found)
{
    found.limit = limit;
    return found;
}

static inline VlogSeverity
warning_if(gboolean condition)
{
    return condition ? VLOG_SEVERITY_WARNING : VLOG_SEVERITY_INFO;
}

static inline VlogFigure
times(gint64 count)
{
    return count == 1 ? (VlogFigure){"once"} : vlog_figure_counted(count, "time");
}

static inline const char *
detail(const VlogEvidence *evidence)
{
    return evidence->detail != NULL ? evidence->detail : "no reason logged";
}

static inline gboolean
is_frequent(const VlogEvidence *evidence, gint64 among, double percent)
{
    return evidence->count >= MIN_FOR_A_RATE && vlog_percent(evidence->count, among) >= percent;
}

static inline gint64
attempts(const VlogSymptoms *symptoms)
{
    return symptoms->successes + symptoms->failures;
}

/* Rates are of the whole log, or a window around a burst would make a trouble of it. */
static inline gint64
all_attempts(const VlogSymptoms *symptoms)
{
    return attempts(symptoms) + symptoms->doctor->source->attempts_outside;
}

/* "demo.Cart::add at tier 4"; NULL without a method. */
static inline char *
describe_compile(const VlogEvidence *evidence)
{
    const char *level = evidence->level;

    if (level == NULL || *level == '\0' || evidence->worst_method == NULL)
        return g_strdup(evidence->worst_method);
    return g_strconcat(evidence->worst_method,
                       g_ascii_isdigit(level[strlen(level) - 1]) ? " at " : " at level ", level,
                       NULL);
}

/* crash-rules.c */
VlogVerdict vlog_judge_jit_crash(const VlogSymptoms *symptoms);
VlogVerdict vlog_judge_memory_crash(const VlogSymptoms *symptoms);
VlogVerdict vlog_judge_ended_mid_compile(const VlogSymptoms *symptoms);
VlogVerdict vlog_judge_no_compile_lines(const VlogSymptoms *symptoms);

/* cache-rules.c */
VlogVerdict vlog_judge_code_cache_full(const VlogSymptoms *symptoms);

/* server-rules.c */
VlogVerdict vlog_judge_jitserver_incompatible(const VlogSymptoms *symptoms);
VlogVerdict vlog_judge_jitserver_lost(const VlogSymptoms *symptoms);
VlogVerdict vlog_judge_jitserver_overloaded(const VlogSymptoms *symptoms);

/* speculation-rules.c */
VlogVerdict vlog_judge_deopt_storm(const VlogSymptoms *symptoms);
VlogVerdict vlog_judge_not_compilable(const VlogSymptoms *symptoms);
VlogVerdict vlog_judge_hot_calls(const VlogSymptoms *symptoms);
