/* Making a log's bytes fit to show. */
#pragma once

#include <vlog/vlog-base.h>

static inline gboolean
vlog_is_plain_ascii(char c)
{
    return c >= ' ' && c <= '~';
}

/* Appends valid UTF-8; control characters stay. */
void vlog_append_valid(GString *out, const char *text);

/* Appends valid UTF-8 with control characters spelled out. */
void vlog_append_printable(GString *out, const char *text);
