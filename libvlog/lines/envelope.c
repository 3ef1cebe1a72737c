/* Records that hold a line: CRI, and the JSON of Docker, journald and log collectors. */
#include <json.h>
#include <string.h>

#include "lines/unwrap-private.h"

#define FALLS_OF_A_REVERSED_LOG 5
#define LOGCLI_BATCH_LINES 1000

static const char *
get_text(json_object *object, const char *key)
{
    json_object *member = json_object_object_get(object, key);

    return json_object_is_type(member, json_type_string) ? json_object_get_string(member) : NULL;
}

/* journald writes a message that is not printable as an array of bytes. */
static gboolean
take_member(VlogUnwrapper *unwrapper, json_object *object, const char *key)
{
    json_object *member = json_object_object_get(object, key);

    if (json_object_is_type(member, json_type_string)) {
        g_string_append_len(g_string_truncate(unwrapper->text, 0), json_object_get_string(member),
                            json_object_get_string_len(member));
        return TRUE;
    }
    if (!json_object_is_type(member, json_type_array) || !g_ascii_isupper(*key))
        return FALSE;
    g_string_truncate(unwrapper->text, 0);
    for (gsize i = 0; i < json_object_array_length(member); i++)
        g_string_append_c(unwrapper->text,
                          (char)json_object_get_int(json_object_array_get_idx(member, i)));
    return TRUE;
}

static void
name_jvm(VlogUnwrapper *unwrapper, const char *origin, const char *outer, const char *inner)
{
    if (unwrapper->name->len > 0 || (outer == NULL && inner == NULL))
        return;
    if (origin != NULL)
        g_string_append_c(g_string_append(unwrapper->name, origin), VLOG_ORIGIN_END);
    g_string_append_printf(unwrapper->name, "%s%s%s", outer != NULL ? outer : "",
                           outer != NULL && inner != NULL ? "/" : "", inner != NULL ? inner : "");
}

static const char *
get_first_text(json_object *object, const char *const *keys)
{
    while (keys[1] != NULL && get_text(object, *keys) == NULL)
        keys++;
    return get_text(object, *keys);
}

/* Other labels, such as the level, vary within one JVM. Returns whether a pod or host is named. */
static gboolean
name_jvm_by_labels(VlogUnwrapper *unwrapper, json_object *labels)
{
    static const char *const namespaces[] = {"namespace", "namespace_name", "k8s_namespace_name",
                                             NULL};
    static const char *const hosts[] = {"pod",      "pod_name", "podName",  "k8s_pod_name",
                                        "instance", "host",     "hostname", NULL};
    static const char *const programs[] = {"container",     "container_name",
                                           "containerName", "k8s_container_name",
                                           "unit",          "filename",
                                           "service_name",  "app",
                                           "job",           NULL};

    name_jvm(unwrapper, get_first_text(labels, namespaces), get_first_text(labels, hosts),
             get_first_text(labels, programs));
    return get_first_text(labels, hosts) != NULL;
}

/* logcli lists the newest line first unless it is told otherwise, and so can others. */
static void
check_order(VlogUnwrapper *unwrapper, const char *time)
{
    if (time == NULL)
        return;

    int order = strcmp(unwrapper->last_time->str, time);

    unwrapper->falls += (order > 0) - (order < 0);
    unwrapper->runs_backwards |= unwrapper->falls >= FALLS_OF_A_REVERSED_LOG;
    g_string_assign(unwrapper->last_time, time);
}

/* A collector that passes CRI on in this shape keeps its tag. Docker's fluentd driver names the
 * container at the top level, and marks the pieces of a line itself. */
static void
read_docker(VlogUnwrapper *unwrapper, json_object *entry)
{
    const GString *text = unwrapper->text;
    const char *tag = get_first_text(entry, (const char *[]){"_p", "logtag", NULL});
    const char *channel = get_first_text(entry, (const char *[]){"stream", "source", NULL});
    const char *container = get_text(entry, "container_name");
    gboolean has_newline = text->len > 0 && text->str[text->len - 1] == '\n';

    if (unwrapper->keeps_newlines == VLOG_UNSETTLED && (has_newline || tag != NULL))
        unwrapper->keeps_newlines = has_newline ? VLOG_SETTLED_YES : VLOG_SETTLED_NO;
    if (container != NULL)
        unwrapper->is_partial = g_strcmp0(get_text(entry, "partial_last"), "false") == 0;
    else
        unwrapper->is_partial =
            text->len > 0 && !has_newline &&
            (tag != NULL ? !g_str_equal(tag, "F")
                         : unwrapper->keeps_newlines != VLOG_SETTLED_NO &&
                               (get_text(entry, "time") != NULL || channel != NULL));
    unwrapper->channel = g_strcmp0(channel, "stderr") == 0 ? 'e' : 'o';
    name_jvm_by_labels(unwrapper, json_object_object_get(entry, "kubernetes"));
    if (container != NULL)
        name_jvm(unwrapper, NULL, NULL, container + (*container == '/'));
}

static void
read_loki(VlogUnwrapper *unwrapper, json_object *entry)
{
    json_object *labels = json_object_object_get(entry, "labels");

    if (name_jvm_by_labels(unwrapper, labels))
        unwrapper->n_with_pod++;
    else if (labels != NULL)
        unwrapper->n_without_pod++;
    check_order(unwrapper, get_text(entry, "timestamp"));
}

static void
read_journald(VlogUnwrapper *unwrapper, json_object *entry)
{
    name_jvm(unwrapper, get_text(entry, "_HOSTNAME"), NULL,
             get_first_text(entry, (const char *[]){"CONTAINER_NAME", "_PID", NULL}));
    unwrapper->is_partial = g_strcmp0(get_text(entry, "CONTAINER_PARTIAL_MESSAGE"), "true") == 0 &&
                            g_strcmp0(get_text(entry, "CONTAINER_PARTIAL_LAST"), "true") != 0;
    check_order(unwrapper, get_text(entry, "__REALTIME_TIMESTAMP"));
}

/* A program's own JSON can have a message too, but names no pod in stern's way. */
static gboolean
take_stern(VlogUnwrapper *unwrapper, json_object *entry)
{
    if (get_text(entry, "podName") == NULL || !take_member(unwrapper, entry, "message"))
        return FALSE;
    name_jvm_by_labels(unwrapper, entry);
    return TRUE;
}

/* It drops the labels that are the same throughout a batch. */
gboolean
vlog_unwrapper_lacks_labels(const VlogUnwrapper *unwrapper)
{
    return unwrapper->n_without_pod > (unwrapper->n_with_pod > 0 ? 0 : LOGCLI_BATCH_LINES);
}

gboolean
vlog_looks_like_json(const char *text)
{
    const char *first = text + strspn(text, " \t");

    return g_str_has_prefix(first, "{\"")
               ? g_str_has_suffix(first, "}")
               : first > text && *first == '"' &&
                     (g_str_has_suffix(first, "\"") || g_str_has_suffix(first, "\","));
}

static gboolean
may_be_envelope(const char *text)
{
    static const char *const keys[] = {"\"log\"", "\"logtag\"", "\"line\"", "\"MESSAGE\"",
                                       "\"podName\""};

    for (gsize i = 0; *text == '{' && i < G_N_ELEMENTS(keys); i++) {
        if (strstr(text, keys[i]) != NULL)
            return TRUE;
    }
    return FALSE;
}

gboolean
vlog_unwrap_json(VlogUnwrapper *unwrapper)
{
    GString *text = unwrapper->text;

    if (!may_be_envelope(text->str))
        return FALSE;
    if (unwrapper->tokener == NULL)
        unwrapper->tokener = json_tokener_new();
    json_tokener_reset(unwrapper->tokener);

    json_object *entry = json_tokener_parse_ex(unwrapper->tokener, text->str, (int)text->len);
    gboolean is_envelope = TRUE;

    if (entry == NULL) {
        unwrapper->problem = "its JSON envelope is cut short or broken";
        return FALSE;
    }
    /* The second is the shape that Fluent Bit's own parser gives CRI lines. */
    if (take_member(unwrapper, entry, "log") ||
        (get_text(entry, "logtag") != NULL && take_member(unwrapper, entry, "message"))) {
        read_docker(unwrapper, entry);
    } else if (take_member(unwrapper, entry, "line")) {
        read_loki(unwrapper, entry);
    } else if (take_member(unwrapper, entry, "MESSAGE")) {
        read_journald(unwrapper, entry);
    } else {
        is_envelope = take_stern(unwrapper, entry);
    }
    if (!is_envelope && json_object_object_get_ex(entry, "MESSAGE", NULL))
        unwrapper->problem = "journalctl left out this long message; give it --all";
    json_object_put(entry);
    unwrapper->is_closed |= is_envelope;
    if (is_envelope && text->len > 0 && text->str[text->len - 1] == '\n')
        g_string_truncate(text, text->len - 1);
    return is_envelope;
}

/* 2026-01-02T03:04:05.678901234Z stderr F the line */
gboolean
vlog_unwrap_cri(VlogUnwrapper *unwrapper)
{
    const char *start = unwrapper->text->str, *p = start + strspn(start, G_CSET_DIGITS "-+:.TZ");

    if (p - start < (gssize)strlen("2026-01-02T03:04:05Z") ||
        !(g_str_has_prefix(p, " stdout ") || g_str_has_prefix(p, " stderr ")))
        return FALSE;

    const char *tags = p + strlen(" stdout "), *end = tags + strcspn(tags, " ");

    if ((*tags != 'F' && *tags != 'P') || (tags + 1 != end && tags[1] != ':'))
        return FALSE;
    unwrapper->channel = p[strlen(" std")];
    unwrapper->is_partial = *tags == 'P';
    g_string_erase(unwrapper->text, 0, end - start + (*end == ' '));
    return TRUE;
}
