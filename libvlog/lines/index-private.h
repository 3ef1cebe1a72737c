/* Finds the newlines, spaces and control bytes of a text in one pass. */
#pragma once

#include "lines/find-bytes-private.h"

/* All zeros is empty. */
typedef struct {
    guint32 *line_ends; /* the offset of each newline, and last the text's length */
    guint64 *spaces;    /* a bit for each byte, and then spare words with all set */
    gsize capacity;     /* in vectors */
    gboolean is_plain;  /* there is no control byte but newlines and tabs */
} VlogIndex;

/* A whole vector must be readable past the end of the text. */
void vlog_index_build(VlogIndex *index, const char *text, gsize length, VlogVectors vectors);
void vlog_index_clear(VlogIndex *index);

/* The first space from `offset` on, or else an offset from `limit` on. Most names end within two
 * words of bits, so those are tried together, without a branch between them. */
static inline gsize
vlog_index_find_space(const guint64 *spaces, gsize offset, gsize limit)
{
    const guint64 *word = spaces + offset / VLOG_VECTOR_BYTES;
    guint64 first = word[0] >> offset % VLOG_VECTOR_BYTES << offset % VLOG_VECTOR_BYTES;
    guint64 is_empty = first == 0;
    guint64 bits = first | (word[1] & -is_empty);

    word += is_empty;
    is_empty = bits == 0;
    bits |= word[1] & -is_empty;
    for (word += is_empty; G_UNLIKELY(bits == 0); bits = *++word) {
        if (word >= spaces + limit / VLOG_VECTOR_BYTES)
            return limit;
    }
    return (word - spaces) * VLOG_VECTOR_BYTES + __builtin_ctzll(bits);
}

/* search.c: searches a chunk for a Java name. */
/* The first place in a chunk where `name`, which is not empty, begins; or else `end`. A dot and a
 * slash stand for each other. */
const char *vlog_search_name(const char *from, const char *end, const char *name,
                             VlogVectors vectors);
