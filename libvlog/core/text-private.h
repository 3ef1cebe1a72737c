/* Making a log's bytes fit to show. */
#pragma once

#include <string.h>
#include <vlog/vlog-base.h>

#include "core/vector-private.h"

static inline gboolean
vlog_is_plain_ascii(char c)
{
    return c >= ' ' && c <= '~';
}

/* How many of the text's first bytes are printable ASCII, and not in `special`, which is a literal.
 */
static inline __attribute__((always_inline)) gsize
vlog_count_plain(const char *text, gsize length, const char *special)
{
    gsize at = 0;

    for (Signed16 bytes; length >= sizeof bytes && at < length; at += sizeof bytes) {
        at = MIN(at, length - sizeof bytes);
        memcpy(&bytes, text + at, sizeof bytes);

        Signed16 found = (bytes < ' ') | (bytes == 0x7F);
        for (gsize i = 0; i < strlen(special); i++)
            found |= bytes == (gint8)special[i];
        if ((((Words2)found)[0] | ((Words2)found)[1]) != 0)
            break;
    }
    for (; at < length; at++) {
        gboolean is_plain = vlog_is_plain_ascii(text[at]);

        for (gsize i = 0; i < strlen(special); i++)
            is_plain &= text[at] != special[i];
        if (!is_plain)
            break;
    }
    return at;
}

/* Appends valid UTF-8; control characters stay. */
void vlog_append_valid(GString *out, const char *text);

/* Appends valid UTF-8 with control characters spelled out. */
void vlog_append_printable(GString *out, const char *text);
/* Printable, and with the character for each \u8a08 that HotSpot writes in a method's name. */
char *vlog_spell_name(const char *name);

/* Interns text that may be unknown. Without `texts` it is left where it is. */
static inline const char *
vlog_keep_text(GStringChunk *texts, const char *text)
{
    return text != NULL && texts != NULL ? g_string_chunk_insert_const(texts, text) : text;
}
