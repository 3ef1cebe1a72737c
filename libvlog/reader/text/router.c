#include "reader/text/text-private.h"

#define MAX_JVMS 2000
/* The lines that wait for later ones to settle how they are read. */
#define MAX_WAITING_BYTES (2 * VLOG_MAX_LINE_BYTES)

static void
string_free(gpointer string)
{
    g_string_free(string, TRUE);
}

static VlogTextLog *
first_log(const VlogRouter *router)
{
    return router->logs->pdata[0];
}

void
vlog_router_init(VlogRouter *router, const VlogProducer *producer)
{
    *router = (VlogRouter){
        .producer = producer,
        .logs = g_ptr_array_new_with_free_func(vlog_text_log_free),
        .by_name = g_hash_table_new(g_str_hash, g_str_equal),
        .partial_lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, string_free),
        .input = g_string_new(NULL),
    };
    vlog_unwrapper_init(&router->unwrapper);
    router->latest = vlog_text_log_new(producer, &router->bids, producer->source);
    g_ptr_array_add(router->logs, router->latest);
    g_hash_table_insert(router->by_name, router->latest->name, router->latest);
}

void
vlog_router_clear(VlogRouter *router)
{
    vlog_unwrapper_clear(&router->unwrapper);
    vlog_bids_clear(&router->bids);
    g_hash_table_unref(router->by_name);
    g_hash_table_unref(router->partial_lines);
    g_ptr_array_unref(router->logs);
    g_string_free(router->input, TRUE);
    g_clear_error(&router->error);
}

void
vlog_router_add(VlogRouter *router, const VlogChunk *chunk)
{
    if (!first_log(router)->has_seen_text && router->input->len == 0)
        router->producer->source->told_utf8 |= g_str_has_prefix(chunk->data, VLOG_BYTE_ORDER_MARK);
    g_string_erase(router->input, 0, (gssize)router->routed);
    router->studied -= router->routed;
    router->settled -= router->routed;
    router->routed = 0;
    g_string_append_len(router->input, chunk->data, (gssize)chunk->length);
}

static gboolean
is_log_line(VlogRouter *router, const char *text)
{
    return vlog_bids_take(&router->bids, text, strlen(text), TRUE,
                          !first_log(router)->has_seen_text);
}

/* Leaves the line that starts there in the unwrapper, and returns the start of the next. */
static gsize
unwrap_line(VlogRouter *router, gsize start)
{
    const char *line = router->input->str + start, *end = router->input->str + router->input->len;
    const char *newline = memchr(line, '\n', end - line), *stop = newline != NULL ? newline : end;

    stop -= stop > line && stop[-1] == '\r';
    /* logrotate's copytruncate leaves zeros before a line. */
    while (line < stop && *line == '\0')
        line++;
    line += g_str_has_prefix(line, VLOG_BYTE_ORDER_MARK) ? strlen(VLOG_BYTE_ORDER_MARK) : 0;
    if (!router->is_plain)
        vlog_unwrap(&router->unwrapper, line, stop - line);
    return (newline != NULL ? newline + 1 : end) - router->input->str;
}

/* The first line of a log tells whether stern's words stand before it. */
static void
count_stern_words(VlogRouter *router)
{
    VlogUnwrapper *unwrapper = &router->unwrapper;
    const char *text = unwrapper->text->str;

    for (const VlogFormatClass *const *format = vlog_formats; *format != NULL; format++) {
        if ((*format)->first_words != NULL && g_str_has_prefix(text, (*format)->first_words))
            return;
    }
    for (guint n_words = 2; n_words <= 3 && unwrapper->name->len == 0; n_words++) {
        gsize length = vlog_measure_stern_prefix(text, n_words);

        if (length > 0 && is_log_line(router, text + length))
            unwrapper->stern_words = n_words;
    }
}

/* An application's own line can look wrapped, so only a line of a log shows that the input is. */
static void
look_for_envelope(VlogRouter *router)
{
    const VlogUnwrapper *unwrapper = &router->unwrapper;
    gboolean is_log = is_log_line(router, unwrapper->text->str);

    if (is_log && !router->has_seen_log) {
        count_stern_words(router);
        unwrap_line(router, router->line_start);
    }
    router->has_seen_log |= is_log;
    router->is_wrapped |= unwrapper->is_wrapped && (is_log || unwrapper->is_partial);
    router->n_unwrapped += is_log;
    router->n_in_json += is_log && vlog_looks_like_json(unwrapper->text->str);
}

/* Leaves the next line that can be routed in the unwrapper. Returns FALSE if there is none. */
static gboolean
take_line(VlogRouter *router)
{
    gboolean is_unwrapped = FALSE;

    while (router->routed == router->settled) {
        if (router->studied == router->input->len)
            return FALSE;
        is_unwrapped = router->studied == router->routed;
        router->studied = unwrap_line(router, router->studied);
        if (router->is_plain || vlog_unwrapper_study(&router->unwrapper))
            router->settled = router->studied;
        else if (router->studied - router->routed > MAX_WAITING_BYTES)
            vlog_router_settle(router, TRUE);
    }
    router->line_start = router->routed;
    router->routed = is_unwrapped ? router->studied : unwrap_line(router, router->routed);
    if (!router->is_plain && (!router->is_wrapped || !router->has_seen_log))
        look_for_envelope(router);
    return TRUE;
}

void
vlog_router_settle(VlogRouter *router, gboolean is_final)
{
    if (vlog_unwrapper_settle(&router->unwrapper, is_final))
        router->settled = router->studied;
}

/* The host, namespace or program is shown only where it tells this JVM from an earlier one. */
static void
name_log(VlogRouter *router, VlogTextLog *log, const char *name)
{
    g_auto(GStrv) parts = g_strsplit(name, (char[]){VLOG_ORIGIN_END, '\0'}, 0);
    guint n_parts = g_strv_length(parts);
    g_autoptr(GString) shown = g_string_new(n_parts > 0 ? parts[n_parts - 1] : "");

    for (guint i = 0; n_parts > 1 && i < router->logs->len; i++) {
        const VlogTextLog *earlier = router->logs->pdata[i];

        if (g_strcmp0(earlier->source->stream, parts[n_parts - 1]) != 0)
            continue;

        g_auto(GStrv) others = g_strsplit(earlier->name, (char[]){VLOG_ORIGIN_END, '\0'}, 0);
        for (guint k = n_parts - 1; k-- > 0;) {
            if (g_strv_length(others) != n_parts || !g_str_equal(others[k], parts[k]))
                g_string_prepend(g_string_prepend_c(shown, '/'), parts[k]);
        }
        break;
    }
    g_free(log->name);
    log->name = g_strdup(name);
    g_hash_table_insert(router->by_name, log->name, log);
    if (*name != '\0')
        vlog_source_set_stream(log->source, shown->str);
}

/* The first log has no name until it has a line of a JIT. A JVM marks only its -Xlog lines with its
 * pid, so the lines before the first of those are its own too. */
static VlogTextLog *
add_log(VlogRouter *router, const char *name)
{
    VlogTextLog *log = g_hash_table_lookup(router->by_name, "");

    if (log != NULL && ((log == first_log(router) && !log->has_bids) ||
                        (router->unwrapper.is_process && router->process == NULL))) {
        g_hash_table_remove(router->by_name, "");
    } else if (router->logs->len < MAX_JVMS) {
        log = vlog_text_log_new(router->producer, &router->bids,
                                vlog_source_add_jvm(router->producer->source));
        g_ptr_array_add(router->logs, log);
    } else {
        g_set_error(&router->error, VLOG_ERROR, VLOG_ERROR_UNAVAILABLE,
                    "it holds the lines of more than %d JVMs, which is the limit; split it first",
                    MAX_JVMS);
        return NULL;
    }
    name_log(router, log, name);
    return log;
}

/* A log begins at its first line of a JIT, so that a sidecar's output makes none. */
static void
route(VlogRouter *router, const char *name, const GString *text, gboolean has_newline)
{
    VlogTextLog *log = *name == '\0' && router->process != NULL
                           ? router->process
                           : g_hash_table_lookup(router->by_name, name);

    if (log == NULL && is_log_line(router, text->str))
        log = add_log(router, name);
    if (log == NULL) {
        router->producer->source->unrecognized += text->str[strspn(text->str, " \t")] != '\0';
        router->producer->source->lines++;
        return;
    }
    if (router->unwrapper.is_process)
        router->process = log;
    router->latest = log;
    vlog_text_log_add_line(log, text->str, text->len, has_newline, router->n_lines, TRUE);
}

/* Returns FALSE if the line goes on in a later envelope; else the unwrapper has all of it. */
static gboolean
join_partial(VlogRouter *router)
{
    VlogUnwrapper *unwrapper = &router->unwrapper;

    if (!unwrapper->is_partial && g_hash_table_size(router->partial_lines) == 0)
        return TRUE;

    g_autofree char *key = g_strdup_printf("%c%s", unwrapper->channel,
                                           unwrapper->is_process ? "" : unwrapper->name->str);
    GString *start = g_hash_table_lookup(router->partial_lines, key);

    if (start == NULL &&
        (!unwrapper->is_partial || g_hash_table_size(router->partial_lines) >= 2 * MAX_JVMS))
        return TRUE;
    if (start == NULL)
        g_hash_table_insert(router->partial_lines, g_strdup(key), start = g_string_new(NULL));
    if (start->len <= VLOG_MAX_LINE_BYTES)
        g_string_append_len(start, unwrapper->text->str, (gssize)unwrapper->text->len);
    if (unwrapper->is_partial)
        return FALSE;
    g_string_append_len(g_string_truncate(unwrapper->text, 0), start->str,
                        (gssize)vlog_strip_colour(start->str, start->len));
    g_hash_table_remove(router->partial_lines, key);
    vlog_unwrapper_find_process(unwrapper);
    return TRUE;
}

void
vlog_router_flush(VlogRouter *router)
{
    GHashTableIter partial_lines;
    gpointer key, text;

    g_hash_table_iter_init(&partial_lines, router->partial_lines);
    while (router->error == NULL && g_hash_table_iter_next(&partial_lines, &key, &text)) {
        const VlogTextLog *log = g_hash_table_lookup(router->by_name, (char *)key + 1);

        /* Only a log's last line can be left open, so one of two is dropped. */
        if (log != NULL && log->lines->len > 0 && log->lines->str[log->lines->len - 1] != '\n')
            vlog_source_add_problem(log->source, router->n_lines, VLOG_ENDS_MID_LINE);
        else
            route(router, (char *)key + 1, text, FALSE);
    }
    g_hash_table_remove_all(router->partial_lines);
}

/* Read as it is, JSON would leave its escapes in names, and its quotes in reasons. */
void
vlog_router_check_format(VlogRouter *router)
{
    VlogTextLog *log = first_log(router);

    if (router->is_wrapped || router->is_plain || log->format == NULL)
        return;
    router->is_plain = TRUE;
    if (router->n_in_json <= router->n_unwrapped / 2)
        return;
    log->format = NULL;
    log->bidding = (VlogBidding){0};
    g_set_error(&router->error, VLOG_ERROR, VLOG_ERROR_UNKNOWN_FORMAT,
                "its lines stand inside JSON of an unknown shape; take them out first, as with jq "
                "-r .message");
}

static void
route_line(VlogRouter *router)
{
    const VlogUnwrapper *unwrapper = &router->unwrapper;
    const char *line = router->input->str + router->line_start;
    gsize length = router->routed - router->line_start;
    gboolean has_newline = line[length - 1] == '\n';
    VlogSource *source = router->producer->source;

    router->n_lines++;
    if (!router->is_wrapped) {
        vlog_text_log_add_line(first_log(router), line, length - has_newline, has_newline,
                               router->n_lines, router->has_seen_log);
        vlog_router_check_format(router);
    } else if (unwrapper->runs_backwards) {
        g_set_error(&router->error, VLOG_ERROR, VLOG_ERROR_CORRUPT,
                    "its lines come newest first; reverse them with tac, or give logcli --forward");
    } else if (length - has_newline > VLOG_MAX_LINE_BYTES) {
        vlog_source_add_problem(source, router->n_lines, VLOG_LINE_TOO_LONG);
    } else if (unwrapper->problem != NULL && !unwrapper->is_wrapped) {
        vlog_source_add_problem(source, router->n_lines, unwrapper->problem);
    } else if (join_partial(router)) {
        route(router, unwrapper->name->str, unwrapper->text, has_newline || unwrapper->is_closed);
    }
    if (router->is_wrapped && !router->lacks_labels && vlog_unwrapper_lacks_labels(unwrapper)) {
        router->lacks_labels = TRUE;
        vlog_source_add_remark(source, "lines without a pod label are taken for one JVM's; give "
                                       "logcli --include-common-labels, or it leaves labels out");
    }
}

/* A log's lines are scanned before another's line is routed, so events come in the input's order.
 */
VlogTextLog *
vlog_router_next(VlogRouter *router)
{
    while (router->error == NULL && (router->has_line = router->has_line || take_line(router))) {
        if (router->is_wrapped && vlog_text_log_has_lines(router->latest) &&
            (router->unwrapper.is_partial || g_hash_table_size(router->partial_lines) > 0 ||
             !g_str_equal(router->unwrapper.name->str, router->latest->name)))
            break;
        router->has_line = FALSE;
        route_line(router);
    }
    return vlog_text_log_has_lines(router->latest) ? router->latest : NULL;
}
