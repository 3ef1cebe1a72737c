#include <archive.h>
#include <archive_entry.h>
#include <string.h>

#include "classes/roots-private.h"

#define END_BYTES 22
#define ZIP64_END_BYTES (56 + 20)
#define ENTRY_BYTES 46
#define HEADER_BYTES 30

struct VlogJar {
    GBytes *bytes;
    const guint8 *data;
    gsize size;
    gsize start; /* of the zip, which may follow a launch script */
    GStringChunk *texts;
    GPtrArray *names;
    GHashTable *entries; /* where each name's directory entry is */
};

/* 0 past the end. */
static gsize
get(const VlogJar *jar, gsize at, gsize length)
{
    gsize number = 0;

    if (at > jar->size || length > jar->size - at)
        return 0;
    while (length-- > 0)
        number = number << 8 | jar->data[at + length];
    return number;
}

static gboolean
is_record(const VlogJar *jar, gsize at, guint first, guint second)
{
    return get(jar, at, 4) == ('P' | 'K' << 8 | first << 16 | second << 24);
}

static gboolean
read_directory(VlogJar *jar, gsize end)
{
    gsize length = get(jar, end + 12, 4), offset = get(jar, end + 16, 4);

    if (end >= ZIP64_END_BYTES && is_record(jar, end - ZIP64_END_BYTES, 6, 6)) {
        end -= ZIP64_END_BYTES;
        length = get(jar, end + 40, 8);
        offset = get(jar, end + 48, 8);
    }
    if (length > end || offset > end - length)
        return FALSE;
    jar->start = end - length - offset;
    for (gsize at = end - length; at < end;) {
        gsize name_length = get(jar, at + 28, 2);

        if (!is_record(jar, at, 1, 2) || at + ENTRY_BYTES + name_length > end)
            return FALSE;

        char *name = g_string_chunk_insert_len(
            jar->texts, (const char *)jar->data + at + ENTRY_BYTES, (gssize)name_length);

        g_ptr_array_add(jar->names, name);
        g_hash_table_insert(jar->entries, name, GSIZE_TO_POINTER(at));
        at += ENTRY_BYTES + name_length + get(jar, at + 30, 2) + get(jar, at + 32, 2);
    }
    return TRUE;
}

VlogJar *
vlog_jar_new(GBytes *bytes)
{
    VlogJar *jar = g_new0(VlogJar, 1);

    jar->bytes = bytes;
    jar->data = g_bytes_get_data(bytes, &jar->size);
    jar->texts = g_string_chunk_new(4096);
    jar->names = g_ptr_array_new();
    jar->entries = g_hash_table_new(g_str_hash, g_str_equal);
    /* A comment may follow the last record. */
    for (gsize back = END_BYTES; back <= MIN(jar->size, END_BYTES + G_MAXUINT16); back++) {
        if (!is_record(jar, jar->size - back, 5, 6))
            continue;
        if (read_directory(jar, jar->size - back))
            return jar;
        break;
    }
    vlog_jar_free(jar);
    return NULL;
}

void
vlog_jar_free(VlogJar *jar)
{
    g_bytes_unref(jar->bytes);
    g_string_chunk_free(jar->texts);
    g_ptr_array_unref(jar->names);
    g_hash_table_unref(jar->entries);
    g_free(jar);
}

const GPtrArray *
vlog_jar_list(const VlogJar *jar)
{
    return jar->names;
}

gboolean
vlog_jar_has(const VlogJar *jar, const char *name)
{
    return g_hash_table_contains(jar->entries, name);
}

static GBytes *
extract(const VlogJar *jar, gsize header, gsize size)
{
    struct archive *reader = archive_read_new();
    struct archive_entry *entry;
    g_autofree char *data = g_malloc(size + 1);

    archive_read_support_format_zip_streamable(reader);
    /* A name that the locale cannot spell is only a warning. The spare byte has the sum checked. */
    gboolean is_whole =
        archive_read_open_memory(reader, jar->data + header, jar->size - header) == ARCHIVE_OK &&
        archive_read_next_header(reader, &entry) >= ARCHIVE_WARN &&
        archive_read_data(reader, data, size + 1) == (la_ssize_t)size;

    archive_read_free(reader);
    return is_whole ? g_bytes_new_take(g_steal_pointer(&data), size) : NULL;
}

GBytes *
vlog_jar_read(const VlogJar *jar, const char *name)
{
    gsize entry = GPOINTER_TO_SIZE(g_hash_table_lookup(jar->entries, name));
    gsize size = get(jar, entry + 24, 4), header = jar->start + get(jar, entry + 42, 4);
    gsize body = header + HEADER_BYTES + get(jar, header + 26, 2) + get(jar, header + 28, 2);

    if (!is_record(jar, header, 3, 4) || body > jar->size)
        return NULL;
    /* Spring Boot stores its jars as they are, so that they need no copy. */
    if (get(jar, entry + 10, 2) == 0)
        return size <= jar->size - body ? g_bytes_new_from_bytes(jar->bytes, body, size) : NULL;
    return size <= VLOG_MAX_MEMBER_BYTES ? extract(jar, header, size) : NULL;
}
