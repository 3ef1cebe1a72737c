/* Graal's metric dumps. Hardly a line of them can be understood alone, so the linker parses. */
#include <string.h>

#include "formats/graal/linker-private.h"

static guint
bid(VlogLine *line, VlogEvent *scratch)
{
    (void)scratch;
    if (strpbrk(line->start, ";,\t<+|:") == NULL)
        return FALSE;

    g_autofree char *text = g_strdup(line->start);
    GraalLine parsed = vlog_graal_parse_line(text);
    switch (parsed.shape) {
    case GRAAL_OPEN_TREE:
    case GRAAL_OPEN_AGGREGATED:
    case GRAAL_BANNER:
    case GRAAL_METHOD_ROW:
        return TRUE;
    case GRAAL_TREE_LINE:
        return g_str_has_prefix(vlog_graal_skip_prefix(line->start), "|-> ");
    case GRAAL_TREE_ROW:
    case GRAAL_FLAT_ROW:
        return line->first || g_ascii_isupper(*parsed.name);
    case GRAAL_MALFORMED_CSV:
        return parsed.unit != NULL && !g_str_equal(parsed.unit, "count");
    default:
        return parsed.shape == GRAAL_TITLE && vlog_known(parsed.hash);
    }
}

/* The flag tells the linker that the input ends in this line. */
static gboolean
scan_line(VlogLine *line, VlogEvent *event)
{
    if (line->unterminated)
        vlog_event_mark(event, VLOG_FLAG_NAME_CUT);
    return TRUE;
}

static void
scan(VlogLineBatch *batch)
{
    vlog_batch_scan_lines(batch, scan_line);
}

static gpointer
linker_new(VlogSource *source, G_GNUC_UNUSED const VlogWants *wants)
{
    Linker *linker = g_new0(Linker, 1);
    GString **strings[] = {&linker->text,     &linker->thread,         &linker->path,
                           &linker->method,   &linker->compilation_id, &linker->held_text,
                           &linker->held_line};

    for (gsize i = 0; i < G_N_ELEMENTS(strings); i++)
        *strings[i] = g_string_new(NULL);
    linker->source = source;
    linker->dump = 1;
    return linker;
}

static void
linker_free(gpointer data)
{
    Linker *linker = data;
    GString *strings[] = {linker->text,     linker->thread,         linker->path,
                          linker->method,   linker->compilation_id, linker->held_text,
                          linker->held_line};

    for (gsize i = 0; i < G_N_ELEMENTS(strings); i++)
        g_string_free(strings[i], TRUE);
    g_free(linker);
}

static void
set_method(const Linker *linker, VlogEvent *event)
{
    vlog_event_set_text(event, VLOG_FIELD_METHOD, linker->method->str);
    vlog_event_set_known(event, VLOG_FIELD_METHOD_HASH, linker->hash);
    if (linker->compilation >= 0)
        vlog_event_set_number(event, VLOG_FIELD_COMPILATION, linker->compilation);
    if (linker->compilation_id->len > 0)
        vlog_event_set_text(event, VLOG_FIELD_COMPILATION_ID, linker->compilation_id->str);
}

static void
enter_method(Linker *linker, const GraalLine *line)
{
    g_string_assign(linker->method, line->owner);
    g_string_assign(linker->compilation_id,
                    line->compilation_id != NULL ? line->compilation_id : "");
    linker->hash = line->hash;
    linker->compilation = vlog_known_or(line->compilation, -1);
}

/* Method metrics lack units, wholly or in part, so the name has to tell. */
static void
link_method_row(Linker *linker, VlogEvent *event, GraalLine *line, gboolean is_cut)
{
    if (line->unit == NULL && vlog_graal_is_interval(line->name)) {
        g_autofree char *name = g_ascii_strdown(line->name, -1);
        gboolean says_mem = strstr(name, "mem") != NULL;
        gboolean is_text = line->shape == GRAAL_PADDED_ROW;
        gboolean is_old = !is_text || !vlog_known(linker->hash);

        line->unit =
            !is_old || strstr(name, "memuse") != NULL || (says_mem && strstr(name, "time") == NULL)
                ? "bytes"
                : "ns";
        if (is_old && is_text && !says_mem &&
            __builtin_mul_overflow(line->value, VLOG_NS_PER_MS, &line->value)) {
            vlog_event_set_damaged(event, MALFORMED);
            return;
        }
    }
    if (vlog_graal_set_metric(linker, event, line, is_cut))
        set_method(linker, event);
}

static void
remark_if_open(Linker *linker)
{
    if (linker->section != OUTSIDE)
        vlog_source_add_remark(linker->source,
                               "metric dump %" G_GINT64_FORMAT " has no end: it is cut short",
                               linker->dump);
}

static void
enter_section(Linker *linker, Section section)
{
    if (section != OUTSIDE) {
        remark_if_open(linker);
        linker->dump += linker->has_rows;
        linker->has_rows = FALSE;
    }
    linker->is_closed = section == OUTSIDE && linker->has_rows;
    linker->section = section;
    linker->has_seen_wrapper = TRUE;
    linker->thread_has_banner = FALSE;
    linker->summary_root = NULL;
    linker->open_scopes = 0;
    g_string_truncate(linker->path, 0);
    g_string_truncate(linker->thread, 0);
    g_string_truncate(linker->method, 0);
}

static void
set_message(VlogEvent *event)
{
    event->kind = VLOG_EVENT_MESSAGE;
    vlog_event_set_text(event, VLOG_FIELD_TEXT, vlog_graal_skip_prefix(event->line_text));
}

/* Other output may say "a=1 b=2"; a metric's name holds "=" only in brackets. */
static gboolean
is_metric_name(const char *name)
{
    return name[strcspn(name, "=[(")] != '=';
}

/* Whether a line that is no metric row seems meant as one. */
static gboolean
is_broken_row(const Linker *linker, const GraalLine *line)
{
    if (line->shape == GRAAL_MALFORMED_CSV)
        return !linker->has_seen_wrapper ||
               (linker->section == IN_TREE && linker->open_scopes == 0 && !linker->is_holding);
    if (linker->section == IN_AGGREGATED)
        return line->name[strcspn(line->name, "= ")] == '=' && g_ascii_isupper(*line->name);
    return linker->method->len > 0 && strstr(line->name, " = ") != NULL;
}

/* Returns FALSE for a line that is only decoration, or is held back. */
static gboolean
link_line(Linker *linker, VlogEvent *event, GraalLine *line)
{
    if (line->shape == GRAAL_TREE_LINE) {
        vlog_graal_hold(linker, event, line);
        return FALSE;
    }

    gboolean is_cut = vlog_graal_take_cut_flag(event);
    switch (line->shape) {
    case GRAAL_OPEN_TREE:
    case GRAAL_OPEN_AGGREGATED:
        enter_section(linker, line->shape == GRAAL_OPEN_TREE ? IN_TREE : IN_AGGREGATED);
        event->kind = VLOG_EVENT_METRIC_START;
        break;
    case GRAAL_CLOSE:
        enter_section(linker, OUTSIDE);
        return FALSE;
    case GRAAL_BANNER:
        event->kind = VLOG_EVENT_METRIC_THREAD;
        vlog_event_set_text(event, VLOG_FIELD_THREAD_NAME,
                            g_string_assign(linker->thread, line->name)->str);
        linker->thread_has_banner = TRUE;
        linker->open_scopes = 0;
        break;
    case GRAAL_WRITTEN_TO:
        vlog_source_add_remark(linker->source, "some values are not here but in %s", line->name);
        set_message(event);
        break;
    case GRAAL_NOTE:
        set_message(event);
        break;
    case GRAAL_TREE_ROW:
        vlog_graal_link_tree_row(linker, event, line, is_cut);
        break;
    case GRAAL_FLAT_ROW:
        if (linker->section == IN_TREE || linker->path->len > 0)
            vlog_event_set_damaged(event, is_cut ? VLOG_ENDS_MID_LINE : MALFORMED);
        else
            vlog_graal_set_metric(linker, event, line, is_cut);
        break;
    case GRAAL_ASSIGNMENT:
        if (linker->section == IN_AGGREGATED && is_metric_name(line->name))
            vlog_graal_set_metric(linker, event, line, is_cut);
        break;
    case GRAAL_TITLE:
        linker->has_seen_title = TRUE;
        enter_method(linker, line);
        event->kind = VLOG_EVENT_METRIC_METHOD;
        set_method(linker, event);
        break;
    case GRAAL_EMPTY_ROW:
        return FALSE;
    case GRAAL_BLOCK_RULE:
        g_string_truncate(linker->method, 0);
        return FALSE;
    case GRAAL_RECORD_RULE:
        linker->compilation += !vlog_known(linker->hash);
        return FALSE;
    case GRAAL_METHOD_ROW:
        enter_method(linker, line);
        link_method_row(linker, event, line, is_cut);
        break;
    case GRAAL_PADDED_ROW:
        if (linker->method->len > 0)
            link_method_row(linker, event, line, is_cut);
        break;
    default:
        if (is_broken_row(linker, line))
            vlog_event_set_damaged(event, is_cut ? VLOG_ENDS_MID_LINE : MALFORMED);
    }
    if (is_cut && event->kind == VLOG_EVENT_UNRECOGNIZED && !linker->has_seen_wrapper)
        vlog_event_set_damaged(event, VLOG_ENDS_MID_LINE);
    vlog_event_set_number(event, VLOG_FIELD_RUN, linker->dump);
    return TRUE;
}

static void
link_event(Linker *linker, VlogEvent *event, VlogLineBatch *batch)
{
    if (event->kind == VLOG_EVENT_DAMAGED) {
        vlog_event_set_number(event, VLOG_FIELD_RUN, linker->dump);
        vlog_batch_put(&batch->base, event);
        return;
    }

    GraalLine line = vlog_graal_parse_line(g_string_assign(linker->text, event->line_text)->str);
    gboolean may_be_other_output = line.shape == GRAAL_FOREIGN || line.shape == GRAAL_ASSIGNMENT ||
                                   line.shape == GRAAL_PADDED_ROW ||
                                   line.shape == GRAAL_MALFORMED_CSV;
    if (linker->is_holding && !may_be_other_output)
        vlog_graal_put_held(linker, batch,
                            line.shape == GRAAL_TREE_LINE && line.indent > linker->held_indent);
    if (link_line(linker, event, &line))
        vlog_batch_put_copy(&batch->base, event);
}

static void
link_batch(gpointer linker, VlogLineBatch *batch)
{
    for (VlogEvent *event; (event = vlog_batch_take(batch)) != NULL;)
        link_event(linker, event, batch);
}

static gboolean
finish(gpointer data, VlogLineBatch *batch)
{
    Linker *linker = data;

    if (linker->is_holding)
        vlog_graal_put_held(linker, batch, FALSE);
    remark_if_open(linker);
    /* Without a wrapper this is a file of Graal's own, where no other output is expected. The rule
     * above a first title comes before the format is known. */
    gint64 strays = linker->source->unrecognized - linker->has_seen_title;
    if (!linker->has_seen_wrapper && strays > 0)
        vlog_source_add_remark(
            linker->source, "lines that are not metric rows, and were not used: %" G_GINT64_FORMAT,
            strays);
    if (linker->has_odd_name && !linker->has_plain_name)
        vlog_source_add_remark(
            linker->source,
            "its metrics may have a line prefix in their names; if so, remove the prefixes first");
    if (linker->dump == 1 && !linker->has_rows && linker->source->remarks->len == 0)
        vlog_source_add_remark(linker->source, "it has no metric rows");
    return TRUE;
}

const VlogFormatClass vlog_graal_format = {
    .id = VLOG_FORMAT_GRAAL,
    .content = VLOG_CONTENT_METRICS,
    .description = "a Graal metric dump",
    .tools = "vlog-metrics, vlog-profile-html and vlog-diff read it, and vlog-export as jsonl, csv "
             "or folded",
    .bid = bid,
    .scan = scan,
    .linker_new = linker_new,
    .linker_free = linker_free,
    .link = link_batch,
    .finish = finish,
};
