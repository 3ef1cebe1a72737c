#include "lines/index-private.h"

/* A dot and a slash differ in their lowest bit alone. */
static inline guint8
ignored_in(char c)
{
    return (c | 1) == '/';
}

static gboolean
has_name(const char *p, const char *name)
{
    for (; *name != '\0'; p++, name++) {
        if ((*p | ignored_in(*name)) != (*name | ignored_in(*name)))
            return FALSE;
    }
    return TRUE;
}

/* Few places have both the name's first byte and its last, and only those are compared. */
static inline __attribute__((always_inline)) const char *
search(const char *from, const char *end, const char *name, VlogFindBytes find)
{
    gssize last = (gssize)strlen(name) - 1;
    char first_byte = name[0], last_byte = name[last];

    for (const char *p = from; end - p > last; p += VLOG_VECTOR_BYTES) {
        guint64 hits = find(p, first_byte, ignored_in(first_byte)) &
                       find(p + last, last_byte, ignored_in(last_byte));

        for (; G_UNLIKELY(hits != 0); hits &= hits - 1) {
            const char *at = p + __builtin_ctzll(hits);

            if (end - at > last && has_name(at, name))
                return at;
        }
    }
    return end;
}

VLOG_AVX2 static const char *
search_avx2(const char *from, const char *end, const char *name)
{
    return search(from, end, name, vlog_find_bytes_avx2);
}

VLOG_AVX512 static const char *
search_avx512(const char *from, const char *end, const char *name)
{
    return search(from, end, name, vlog_find_bytes_avx512);
}

const char *
vlog_search_name(const char *from, const char *end, const char *name, VlogVectors vectors)
{
    return vectors == VLOG_VECTORS_AVX512 ? search_avx512(from, end, name)
           : vectors == VLOG_VECTORS_AVX2 ? search_avx2(from, end, name)
                                          : search(from, end, name, vlog_find_bytes_portable);
}
