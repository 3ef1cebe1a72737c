#include "reader/reader-private.h"

const VlogOptions vlog_default_options = {
    .window = {VLOG_PHASE_ALL, 0, G_MAXINT64, 1, G_MAXINT64},
};

VlogOptions *
vlog_options_new(void)
{
    return g_memdup2(&vlog_default_options, sizeof vlog_default_options);
}

VlogOptions
vlog_options_copy(const VlogOptions *options)
{
    VlogOptions copy = *options;

    copy.encoding = g_strdup(options->encoding);
    copy.class_path = vlog_class_path_ref(options->class_path);
    return copy;
}

void
vlog_options_clear(VlogOptions *options)
{
    g_free(options->encoding);
    vlog_class_path_unref(options->class_path);
}

void
vlog_options_free(VlogOptions *options)
{
    if (options == NULL)
        return;
    vlog_options_clear(options);
    g_free(options);
}

void
vlog_options_set_threads(VlogOptions *options, guint threads)
{
    g_return_if_fail(options != NULL);
    options->threads = threads;
}

void
vlog_options_set_chunk_size(VlogOptions *options, gsize bytes)
{
    g_return_if_fail(options != NULL);
    options->chunk_size = MIN(bytes, VLOG_MAX_LINE_BYTES);
}

void
vlog_options_set_encoding(VlogOptions *options, const char *encoding)
{
    g_return_if_fail(options != NULL);
    g_free(options->encoding);
    options->encoding = g_strdup(encoding);
}

void
vlog_options_set_follow(VlogOptions *options, gboolean follow)
{
    g_return_if_fail(options != NULL);
    options->follow = follow;
}

void
vlog_options_set_strict(VlogOptions *options, gboolean strict)
{
    g_return_if_fail(options != NULL);
    options->strict = strict;
}

void
vlog_options_add_format(VlogOptions *options, VlogFormat format)
{
    g_return_if_fail(options != NULL && (guint)format < 64);
    options->formats |= VLOG_BIT(format);
}

void
vlog_options_add_kind(VlogOptions *options, VlogEventKind kind)
{
    g_return_if_fail(options != NULL && (guint)kind < 64);
    options->kinds |= VLOG_BIT(kind);
}

void
vlog_options_set_phase(VlogOptions *options, VlogPhase phase)
{
    g_return_if_fail(options != NULL);
    options->window.phase = phase;
}

void
vlog_options_set_time_range(VlogOptions *options, gint64 from_us, gint64 to_us)
{
    g_return_if_fail(options != NULL);
    options->window.from_us = from_us;
    options->window.to_us = to_us;
}

void
vlog_options_set_line_range(VlogOptions *options, gint64 first, gint64 last)
{
    g_return_if_fail(options != NULL);
    options->window.first_line = first;
    options->window.last_line = last;
}

void
vlog_options_set_class_path(VlogOptions *options, VlogClassPath *class_path)
{
    g_return_if_fail(options != NULL);

    G_GNUC_UNUSED g_autoptr(VlogClassPath) earlier = options->class_path;

    options->class_path = vlog_class_path_ref(class_path);
}
