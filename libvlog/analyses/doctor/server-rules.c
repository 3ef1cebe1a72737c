/* The rules for a JITServer and its clients. */
#include "analyses/doctor/verdict-private.h"

#define OUTAGES_NAMED 5

static void
append_outage(GString *out, const VlogOutage *outage, gboolean is_windowed)
{
    if (vlog_known(outage->from_us))
        g_string_append_printf(out, "from %s", AS_CLOCK(outage->from_us));
    else
        g_string_append_printf(out, "from log line %s", AS_ID(outage->line));
    if (outage->may_be_older)
        g_string_append(out, " or earlier");
    if (!outage->is_over)
        g_string_append(out, is_windowed ? " to the end of the window" : " to the end of the log");
    if (vlog_known(outage->to_us))
        g_string_append_printf(out, outage->is_over ? " to %s" : " at %s", AS_CLOCK(outage->to_us));
}

VlogVerdict
vlog_judge_jitserver_incompatible(const VlogSymptoms *symptoms)
{
    return verdict(VLOG_SEVERITY_ERROR, EVIDENCE(SERVER_INCOMPATIBLE),
                   "The JITServer and a client cannot work together (%s).",
                   detail(EVIDENCE(SERVER_INCOMPATIBLE)));
}

static VlogVerdict
judge_connection(const VlogSymptoms *symptoms)
{
    const GArray *outages = symptoms->outages;
    /* One failure can have two messages and a line of its own. */
    gboolean has_lines = EVIDENCE(STREAM_FAILURE)->count > 0;
    const VlogEvidence *broken = has_lines ? EVIDENCE(STREAM_FAILURE) : EVIDENCE(STREAM_MESSAGE);
    const VlogEvidence *unavailable = EVIDENCE(SERVER_UNAVAILABLE);
    g_autoptr(GString) intervals = g_string_new(NULL);
    gboolean came_back = TRUE;

    if (outages->len == 0 && unavailable->count > 0)
        return verdict(VLOG_SEVERITY_WARNING, unavailable,
                       "The JITServer was not available for %s.",
                       COUNTED(unavailable->count, "compile"));
    if (outages->len == 0)
        return verdict(warning_if(broken->count > (has_lines ? 1 : 2)), broken,
                       "The connection to the JITServer broke in %s (%s).",
                       COUNTED(broken->count, has_lines ? "attempt" : "message"), detail(broken));

    for (guint i = 0; i < outages->len; i++) {
        came_back &= g_array_index(outages, VlogOutage, i).is_over;
        if (i < OUTAGES_NAMED)
            append_outage(g_string_append(intervals, i > 0 ? "; " : ""),
                          &g_array_index(outages, VlogOutage, i),
                          symptoms->doctor->source->windowed);
    }
    return verdict(came_back ? VLOG_SEVERITY_WARNING : VLOG_SEVERITY_ERROR, EVIDENCE(OUTAGE),
                   "The JITServer was out of reach in %s: %s%s.", COUNTED(outages->len, "outage"),
                   intervals->str, outages->len > OUTAGES_NAMED ? "; and more" : "");
}

VlogVerdict
vlog_judge_jitserver_lost(const VlogSymptoms *symptoms)
{
    return with_limit(symptoms->server_timeout_ms, judge_connection(symptoms));
}

VlogVerdict
vlog_judge_jitserver_overloaded(const VlogSymptoms *symptoms)
{
    const VlogEvidence *queued = EVIDENCE(SERVER_QUEUE);
    const VlogEvidence *strain = EVIDENCE(SERVER_STRAIN);

    if (queued->count > 0)
        return verdict(VLOG_SEVERITY_WARNING, queued,
                       "Requests were queued on the server in %s, up to %s at a time.",
                       COUNTED(queued->count, "heartbeat"), AS_COUNT(queued->worst));
    return verdict(VLOG_SEVERITY_WARNING, strain, "The server was short of threads %s (%s).",
                   times(strain->count).text, detail(strain));
}
