/* Folded stacks: frames joined by semicolons, then a space and a number. */
#include <string.h>

#include "analyses/profile/profile-private.h"
#include "core/signature-private.h"
#include "export/exporter-private.h"
#include "vms/graal-private.h"

static void
end_frame(GString *stack, gsize start)
{
    g_strdelimit(stack->str + start, ";", ',');
}

static void
append_frame(GString *stack, const char *name, gsize length)
{
    if (length == 0)
        return;
    if (stack->len > 0)
        g_string_append_c(stack, ';');
    end_frame(stack, g_string_append_len(stack, name, (gssize)length)->len - length);
}

/* A frame for each part of a package or scope path. */
static void
append_path(GString *stack, const char *path, gsize length, const char *separators)
{
    for (const char *end = path + length; path < end; path++) {
        gsize part = MIN(strcspn(path, separators), (gsize)(end - path));
        append_frame(stack, path, part);
        path += part;
    }
}

static void
append_method(GString *stack, const char *method)
{
    VlogSignature parts = vlog_signature_split(method);
    gsize class_start = parts.package_length > 0 ? parts.package_length + 1 : 0;

    append_path(stack, method, parts.package_length, "./");
    append_frame(stack, method + class_start, parts.class_length - class_start);
    append_frame(stack, parts.member, parts.name_length);

    gsize start = stack->len;
    vlog_descriptor_append_brief(stack, parts.descriptor);
    end_frame(stack, start);
}

/* Returns the time, or unknown if the event has none that adds up with the others. */
static gint64
build_stack(GString *stack, const VlogEvent *event)
{
    const char *method = vlog_event_text(event, VLOG_FIELD_METHOD);
    const char *name = vlog_event_text(event, VLOG_FIELD_NAME);
    const char *scope = vlog_event_text(event, VLOG_FIELD_SCOPE);

    if (vlog_event_is_attempt(event)) {
        const char *leaf = event->kind == VLOG_EVENT_COMPILE_END ? vlog_level_row(event)
                                                                 : vlog_event_failure(event);
        append_method(stack, method);
        append_frame(stack, leaf, strlen(leaf));
        return vlog_event_number(event, VLOG_FIELD_DURATION_US);
    }
    if (event->kind == VLOG_EVENT_PROFILE_METHOD) {
        append_method(stack, method);
        return vlog_event_number(event, VLOG_FIELD_SELF_US);
    }
    if (event->kind != VLOG_EVENT_METRIC || !vlog_metric_is_flat_timer(name) ||
        !g_str_equal(vlog_event_text(event, VLOG_FIELD_UNIT), "ns"))
        return VLOG_UNKNOWN;
    if (scope != NULL)
        append_path(stack, scope, strlen(scope), ".");
    if (method != NULL)
        append_frame(stack, method, strlen(method));
    append_frame(stack, name, strlen(name) - strlen(VLOG_FLAT_SUFFIX));
    return vlog_event_number(event, VLOG_FIELD_VALUE) / VLOG_NS_PER_US;
}

void
vlog_folded_add(VlogExporter *exporter, const VlogEvent *event)
{
    /* So that the stacks add up to the compile time that the other tools give. */
    if (event->kind == VLOG_EVENT_COMPILE_FAILURE && exporter->kinds == 0)
        return;

    /* A Graal dump's method metrics repeat what its tree holds. */
    exporter->has_tree |= vlog_event_has(event, VLOG_FIELD_SCOPE);
    if (exporter->has_tree && !vlog_event_has(event, VLOG_FIELD_SCOPE))
        return;
    if (event->kind == VLOG_EVENT_PROFILE_METHOD &&
        vlog_profile_row_is_repeat(exporter->compiled_rows, event))
        return;

    gint64 time_us = build_stack(g_string_truncate(exporter->scratch, 0), event);
    if (time_us > 0 && exporter->scratch->len > 0) {
        VlogStack *stack = vlog_name_table_ensure(&exporter->stacks, exporter->scratch->str, NULL);
        stack->total_us = vlog_sum(stack->total_us, time_us);
    }
}
