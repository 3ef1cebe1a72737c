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

/* Interns text that may be unknown. */
static inline const char *
vlog_keep_text(GStringChunk *texts, const char *text)
{
    return text != NULL ? g_string_chunk_insert_const(texts, text) : NULL;
}
