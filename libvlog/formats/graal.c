/* Graal's metric dumps. Hardly a line of them can be understood alone, so the linker parses. */
#include <string.h>

#include "core/source-private.h"
#include "formats/format-private.h"
#include "formats/graal-private.h"

#define MALFORMED "this metric row is malformed"
#define TOO_DEEP "scopes are nested more than " G_STRINGIFY(VLOG_MAX_DEPTH) " deep"

typedef enum {
    OUTSIDE,
    IN_TREE,
    IN_AGGREGATED,
} Section;

typedef struct {
    VlogSource *source;
    gint64 dump;
    gboolean has_rows;
    Section section;
    gboolean has_seen_wrapper;
    GString *text; /* the current line, split in place */

    GString *thread; /* empty unless the tree is one thread's */
    gboolean thread_has_banner;
    GString *path;
    gsize path_ends[VLOG_MAX_DEPTH + 1];
    gint64 open_scopes;
    gint64 root_indent;

    GString *method; /* empty outside a method's block */
    GString *compilation_id;
    gint64 hash;
    gint64 compilation;

    /* A line of the indented tree is a scope exactly if the next is deeper, so it waits for that.
     */
    GString *held_text;
    GString *held_line;
    gint64 held_indent;
    gboolean is_holding;
    gboolean is_releasing;
    VlogEvent held;
    VlogEvent *waiting; /* the line that settled it */
    GraalLine waiting_line;
} Linker;

static gboolean
claims(VlogLine *line, VlogEvent *scratch)
{
    (void)scratch;
    if (strpbrk(line->start, ";<+|:") == NULL)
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
    default:
        return parsed.shape == GRAAL_TITLE && vlog_known(parsed.hash);
    }
}

/* The flag tells the linker that the input ends in this line. */
static gboolean
scan(VlogLine *line, VlogEvent *event)
{
    if (line->unterminated)
        vlog_event_mark(event, VLOG_FLAG_NAME_CUT);
    return TRUE;
}

static gpointer
linker_new(VlogSource *source)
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

static gboolean
take_cut_flag(VlogEvent *event)
{
    gboolean is_cut = event->flags != 0;

    event->flags = 0;
    return is_cut;
}

static gboolean
set_metric(Linker *linker, VlogEvent *event, const GraalLine *line, gboolean is_cut)
{
    if (is_cut && line->may_be_cut) {
        vlog_event_set_damaged(event, VLOG_ENDS_MID_LINE);
        return FALSE;
    }
    event->kind = VLOG_EVENT_METRIC;
    vlog_event_set_text(event, VLOG_FIELD_NAME, line->name);
    vlog_event_set_number(event, VLOG_FIELD_VALUE, line->value);
    vlog_event_set_text(event, VLOG_FIELD_UNIT, line->unit != NULL ? line->unit : "count");
    linker->has_rows = TRUE;
    return TRUE;
}

static void
set_scope(const Linker *linker, VlogEvent *event)
{
    vlog_event_set_text(event, VLOG_FIELD_SCOPE, linker->path->str);
    if (linker->thread->len > 0)
        vlog_event_set_text(event, VLOG_FIELD_THREAD_NAME, linker->thread->str);
}

static gboolean
is_summary_root(const char *name)
{
    return g_str_equal(name, "Global") || g_str_equal(name, "Summary");
}

static void
open_scope(Linker *linker, VlogEvent *event, const char *name, gint64 depth)
{
    if (depth == 0 && !linker->thread_has_banner)
        g_string_assign(linker->thread, is_summary_root(name) ? "" : name);
    g_string_truncate(linker->path, depth > 0 ? linker->path_ends[depth - 1] : 0);
    g_string_append(g_string_append(linker->path, depth > 0 ? "." : ""), name);
    linker->path_ends[depth] = linker->path->len;
    linker->open_scopes = depth + 1;

    event->kind = VLOG_EVENT_METRIC_SCOPE;
    vlog_event_set_text(event, VLOG_FIELD_NAME, name);
    vlog_event_set_number(event, VLOG_FIELD_DEPTH, depth);
    set_scope(linker, event);
}

static void
settle_held(Linker *linker, gboolean next_is_deeper)
{
    VlogEvent *event = &linker->held;
    gboolean is_cut = take_cut_flag(event);
    GraalLine line = {0};

    linker->is_holding = FALSE;
    linker->is_releasing = TRUE;
    if (linker->open_scopes == 0 && next_is_deeper)
        linker->root_indent = linker->held_indent;

    gint64 depth = linker->held_indent - linker->root_indent;
    if (depth > VLOG_MAX_DEPTH + !next_is_deeper) {
        vlog_event_set_damaged(event, TOO_DEEP);
    } else if (depth > linker->open_scopes || depth < !next_is_deeper) {
        vlog_event_set_damaged(event, is_cut ? VLOG_ENDS_MID_LINE : "this row is in no scope");
    } else if (next_is_deeper) {
        open_scope(linker, event, linker->held_text->str, depth);
    } else if (!vlog_graal_parse_assignment(linker->held_text->str, &line)) {
        vlog_event_set_damaged(event, is_cut ? VLOG_ENDS_MID_LINE : MALFORMED);
    } else if (set_metric(linker, event, &line, is_cut)) {
        linker->open_scopes = depth;
        g_string_truncate(linker->path, linker->path_ends[depth - 1]);
        vlog_event_set_number(event, VLOG_FIELD_DEPTH, depth - 1);
        set_scope(linker, event);
    }
    vlog_event_set_number(event, VLOG_FIELD_RUN, linker->dump);
}

static void
hold(Linker *linker, const VlogEvent *event, const GraalLine *line)
{
    linker->held = *event;
    linker->held.line_text = g_string_assign(linker->held_line, event->line_text)->str;
    g_string_assign(linker->held_text, line->name);
    linker->held_indent = line->indent;
    linker->is_holding = TRUE;
}

/* Where `root` ends in a path that may have an unknown prefix before it; or NULL. */
static const char *
after_root(const char *path, const char *root)
{
    for (const char *p = path; *root != '\0' && (p = strstr(p, root)) != NULL; p++) {
        const char *end = p + strlen(root);
        if ((*end == '\0' || *end == '.') && (p == path || p[-1] == ' ' || p[-1] == ':'))
            return end;
    }
    return NULL;
}

/* A thread's own file has no banner. Its name tells whether a dot is part of the thread's. */
static gsize
thread_name_length(const Linker *linker, const char *path)
{
    g_autofree char *file = g_path_get_basename(linker->source->path);
    gsize length = strcspn(path, ".");

    for (gsize i = 0; file[i] != '\0'; i++) {
        if (file[i] == '-' && (path[i] == '.' || path[i] == '\0'))
            length = MAX(length, i);
        if (file[i] != (path[i] == ' ' ? '_' : path[i]))
            break;
    }
    return length;
}

static void
link_tree_row(Linker *linker, VlogEvent *event, const GraalLine *line, gboolean is_cut)
{
    const char *root = linker->thread->str;
    const char *scopes = after_root(line->owner, vlog_graal_skip_prefix(root));

    if (scopes == NULL && !linker->thread_has_banner) {
        scopes = after_root(line->owner, root = "Global");
        if (scopes == NULL)
            scopes = after_root(line->owner, root = "Summary");
        g_string_truncate(linker->thread, 0);
        if (scopes == NULL) {
            scopes = line->owner + thread_name_length(linker, line->owner);
            root = g_string_append_len(linker->thread, line->owner, scopes - line->owner)->str;
        }
    }

    gint64 depth = 0;
    for (const char *p = scopes; p != NULL && *p != '\0'; p++)
        depth += *p == '.';
    if (scopes == NULL) {
        vlog_event_set_damaged(event, "this row is not of the thread named above it");
    } else if (depth > VLOG_MAX_DEPTH) {
        vlog_event_set_damaged(event, TOO_DEEP);
    } else if (set_metric(linker, event, line, is_cut)) {
        g_string_append(g_string_assign(linker->path, root), scopes);
        linker->open_scopes = 0;
        set_scope(linker, event);
    }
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
    if (set_metric(linker, event, line, is_cut))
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
    linker->section = section;
    linker->has_seen_wrapper = TRUE;
    linker->thread_has_banner = FALSE;
    linker->open_scopes = 0;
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
    return linker->method->len > 0 && strstr(line->name, "  = ") != NULL;
}

/* Returns FALSE for a line that is only decoration, or is held back. */
static gboolean
link_line(Linker *linker, VlogEvent *event, GraalLine *line)
{
    if (line->shape == GRAAL_TREE_LINE) {
        hold(linker, event, line);
        return FALSE;
    }

    gboolean is_cut = take_cut_flag(event);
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
        link_tree_row(linker, event, line, is_cut);
        break;
    case GRAAL_FLAT_ROW:
        if (linker->section == IN_TREE || linker->path->len > 0)
            vlog_event_set_damaged(event, is_cut ? VLOG_ENDS_MID_LINE : MALFORMED);
        else
            set_metric(linker, event, line, is_cut);
        break;
    case GRAAL_ASSIGNMENT:
        if (linker->section == IN_AGGREGATED && is_metric_name(line->name))
            set_metric(linker, event, line, is_cut);
        break;
    case GRAAL_TITLE:
        enter_method(linker, line);
        event->kind = VLOG_EVENT_METRIC_METHOD;
        set_method(linker, event);
        break;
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
    vlog_event_set_number(event, VLOG_FIELD_RUN, linker->dump);
    return TRUE;
}

static gboolean
link_event(gpointer data, VlogEvent *event)
{
    Linker *linker = data;

    if (event->kind == VLOG_EVENT_DAMAGED) {
        vlog_event_set_number(event, VLOG_FIELD_RUN, linker->dump);
        return TRUE;
    }

    GraalLine line = vlog_graal_parse_line(g_string_assign(linker->text, event->line_text)->str);
    gboolean may_be_other_output = line.shape == GRAAL_FOREIGN || line.shape == GRAAL_ASSIGNMENT ||
                                   line.shape == GRAAL_PADDED_ROW ||
                                   line.shape == GRAAL_MALFORMED_CSV;
    if (!linker->is_holding || may_be_other_output)
        return link_line(linker, event, &line);

    settle_held(linker, line.shape == GRAAL_TREE_LINE && line.indent > linker->held_indent);
    linker->waiting = event;
    linker->waiting_line = line;
    return FALSE;
}

static VlogEvent *
release(gpointer data)
{
    Linker *linker = data;

    if (linker->is_releasing) {
        linker->is_releasing = FALSE;
        return &linker->held;
    }

    VlogEvent *event = g_steal_pointer(&linker->waiting);
    return event != NULL && link_line(linker, event, &linker->waiting_line) ? event : NULL;
}

static void
finish(gpointer data)
{
    Linker *linker = data;

    if (linker->is_holding)
        settle_held(linker, FALSE);
    remark_if_open(linker);
}

const VlogFormatClass vlog_graal_format = {
    .id = VLOG_FORMAT_GRAAL,
    .description = "a Graal metric dump",
    .claims = claims,
    .scan = scan,
    .linker_new = linker_new,
    .linker_free = linker_free,
    .link = link_event,
    .release = release,
    .finish = finish,
};
