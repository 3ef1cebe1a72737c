#include "core/source-private.h"

#define MAX_REMARKS 20
#define PROBLEMS_NAMED 5

VlogSource *
vlog_source_new(const char *path)
{
    VlogSource *source = g_atomic_rc_box_new0(VlogSource);

    source->path = g_ref_string_new(path);
    source->content = VLOG_CONTENT_UNKNOWN;
    source->shows_by_run = g_array_new(FALSE, TRUE, sizeof(VlogShows));
    source->title = g_strdup(path);
    source->others = g_ptr_array_new_with_free_func((GDestroyNotify)vlog_source_unref);
    source->since_start = VLOG_NO_COUNTERS;
    source->end_time_us = source->first_run_end_us = VLOG_UNKNOWN;
    source->last_clock_ms = VLOG_UNKNOWN;
    source->problems = g_ptr_array_new_with_free_func(g_free);
    source->remarks = g_ptr_array_new_with_free_func(g_free);
    return source;
}

VlogSource *
vlog_source_add_jvm(VlogSource *first)
{
    VlogSource *source = vlog_source_new(first->path);

    g_ref_string_release(source->path);
    source->path = g_ref_string_acquire(first->path);
    if (first->shared_names == NULL)
        first->shared_names = g_string_chunk_new(64 * VLOG_KIB);
    source->shared_names = first->shared_names;
    source->index = first->others->len + 1;
    source->class_path = vlog_class_path_ref(first->class_path);
    source->told_utf8 = first->told_utf8;
    source->windowed = first->windowed;
    source->window = first->window;
    source->is_live = first->is_live;
    source->is_followed = first->is_followed;
    g_ptr_array_add(first->others, source);
    return source;
}

char *
vlog_source_spell_title(const char *path, const char *stream)
{
    return stream != NULL ? g_strdup_printf("%s [%s]", path, stream) : g_strdup(path);
}

void
vlog_source_set_stream(VlogSource *source, const char *stream)
{
    g_free(source->title);
    source->title = vlog_source_spell_title(source->path, stream);
    source->stream = g_strdup(stream);
}

VlogSource *
vlog_source_ref(VlogSource *source)
{
    return g_atomic_rc_box_acquire(source);
}

static void
clear_source(gpointer data)
{
    VlogSource *source = data;

    g_ref_string_release(source->path);
    g_array_unref(source->shows_by_run);
    if (source->index == 0)
        g_clear_pointer(&source->shared_names, g_string_chunk_free);
    vlog_class_path_unref(source->class_path);
    g_free(source->stream);
    g_free(source->title);
    g_ptr_array_unref(source->others);
    g_ptr_array_unref(source->problems);
    g_ptr_array_unref(source->remarks);
}

void
vlog_source_unref(VlogSource *source)
{
    g_atomic_rc_box_release_full(source, clear_source);
}

void
vlog_source_show(VlogSource *source, gint64 run, VlogShows shows)
{
    if (run > source->shows_by_run->len)
        g_array_set_size(source->shows_by_run, run);
    g_array_index(source->shows_by_run, VlogShows, run - 1) |= shows;
    source->shows |= shows;
}

VlogShows
vlog_source_get_shows(const VlogSource *source, gint64 run)
{
    return run >= 1 && run <= source->shows_by_run->len
               ? g_array_index(source->shows_by_run, VlogShows, run - 1)
               : 0;
}

void
vlog_source_add_problem(VlogSource *source, gint64 line, const char *why)
{
    if (source->damaged++ < PROBLEMS_NAMED)
        g_ptr_array_add(source->problems,
                        g_strdup_printf("%s:%" G_GINT64_FORMAT ": %s", source->path, line, why));
}

void
vlog_source_add_remark(VlogSource *source, const char *format, ...)
{
    va_list args;

    if (source->remarks->len == MAX_REMARKS)
        return;
    va_start(args, format);
    g_autofree char *remark = g_strdup_vprintf(format, args);
    va_end(args);
    g_autofree char *titled = g_strdup_printf("%s: %s", source->title, remark);

    if (!g_ptr_array_find_with_equal_func(source->remarks, titled, g_str_equal, NULL))
        g_ptr_array_add(source->remarks, g_steal_pointer(&titled));
}

const char *
vlog_source_get_path(const VlogSource *source)
{
    g_return_val_if_fail(source != NULL, NULL);
    return source->path;
}

const char *
vlog_source_get_stream(const VlogSource *source)
{
    g_return_val_if_fail(source != NULL, NULL);
    return source->stream;
}

VlogFormat
vlog_source_get_format(const VlogSource *source)
{
    g_return_val_if_fail(source != NULL, VLOG_FORMAT_UNKNOWN);
    return source->format;
}

gint64
vlog_source_get_lines(const VlogSource *source, VlogLineCount which)
{
    g_return_val_if_fail(source != NULL, 0);

    switch (which) {
    case VLOG_LINES_TOTAL:
        return source->lines;
    case VLOG_LINES_UNRECOGNIZED:
        return source->unrecognized;
    case VLOG_LINES_DAMAGED:
        return source->damaged;
    }
    g_return_val_if_reached(0);
}

GStrv
vlog_source_list_warnings(const VlogSource *source)
{
    g_return_val_if_fail(source != NULL, NULL);

    g_autoptr(GStrvBuilder) warnings = g_strv_builder_new();
    for (guint i = 0; i < source->problems->len; i++)
        g_strv_builder_add(warnings, source->problems->pdata[i]);
    if (source->damaged > PROBLEMS_NAMED) {
        g_autofree char *total = g_strdup_printf("%s: %" G_GINT64_FORMAT " damaged lines in all",
                                                 source->title, source->damaged);
        g_strv_builder_add(warnings, total);
    }
    for (guint i = 0; i < source->remarks->len; i++)
        g_strv_builder_add(warnings, source->remarks->pdata[i]);
    for (guint i = 0; i < source->others->len; i++) {
        g_auto(GStrv) more = vlog_source_list_warnings(source->others->pdata[i]);

        g_strv_builder_addv(warnings, (const char **)more);
    }
    return g_strv_builder_end(warnings);
}
