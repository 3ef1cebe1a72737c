/* Finds the thread and the scope of each row of a Graal tree, indented or CSV. */
#include <string.h>

#include "formats/graal/linker-private.h"

#define TOO_DEEP "scopes are nested more than " G_STRINGIFY(VLOG_MAX_DEPTH) " deep"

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

void
vlog_graal_put_held(Linker *linker, VlogLineBatch *batch, gboolean next_is_deeper)
{
    VlogEvent *event = &linker->held;
    gboolean is_cut = vlog_graal_take_cut_flag(event);
    GraalLine line = {.shape = GRAAL_TREE_LINE};

    linker->is_holding = FALSE;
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
    } else if (vlog_graal_set_metric(linker, event, &line, is_cut)) {
        linker->open_scopes = depth;
        g_string_truncate(linker->path, linker->path_ends[depth - 1]);
        vlog_event_set_number(event, VLOG_FIELD_DEPTH, depth - 1);
        set_scope(linker, event);
    }
    vlog_event_set_number(event, VLOG_FIELD_RUN, linker->dump);
    vlog_batch_put_copy(&batch->base, event);
}

void
vlog_graal_hold(Linker *linker, const VlogEvent *event, const GraalLine *line)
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

/* A Global or Summary tree stands alone. A row beside it, such as a spreadsheet's total, would be
 * counted twice. `root` is NULL for any other root. */
static gboolean
is_second_root(Linker *linker, const char *root, VlogEvent *event)
{
    gboolean follows_other =
        linker->summary_root != NULL && g_strcmp0(root, linker->summary_root) != 0;

    if ((follows_other || (root != NULL && linker->thread->len > 0)) && !linker->has_second_root) {
        vlog_source_add_remark(linker->source, "line %" G_GINT64_FORMAT " begins a second root, %s",
                               vlog_event_number(event, VLOG_FIELD_LINE),
                               follows_other ? "whose rows are not used" : "and both are added up");
        linker->has_second_root = TRUE;
    }
    if (!follows_other)
        linker->summary_root = root;
    return follows_other;
}

void
vlog_graal_link_tree_row(Linker *linker, VlogEvent *event, const GraalLine *line, gboolean is_cut)
{
    const char *root = linker->thread->str;
    const char *scopes = after_root(line->owner, vlog_graal_skip_prefix(root));

    if (scopes == NULL && !linker->thread_has_banner) {
        scopes = after_root(line->owner, root = "Global");
        if (scopes == NULL)
            scopes = after_root(line->owner, root = "Summary");
        if (is_second_root(linker, scopes != NULL ? root : NULL, event))
            return;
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
    } else if (vlog_graal_set_metric(linker, event, line, is_cut)) {
        g_string_append(g_string_assign(linker->path, root), scopes);
        linker->open_scopes = 0;
        set_scope(linker, event);
    }
}
