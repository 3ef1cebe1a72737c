/* One chunk of a flight recording. Its own metadata says how its events and constants are laid
 * out, so values are found by name, and only those that are asked for are decoded. */
#pragma once

#include "core/event-private.h"

#define JFR_HEADER_BYTES 68
/* Types with an id below this are found without hashing. Most that the JDK defines have one. */
#define JFR_SMALL_IDS 8192

typedef enum {
    JFR_STRUCT,
    JFR_STRING,
    JFR_BYTE, /* and boolean */
    JFR_SHORT,
    JFR_INT,
    JFR_LONG,
    JFR_FLOAT,
    JFR_DOUBLE,
} JfrKind;

typedef struct JfrType JfrType;

typedef struct {
    const char *name;
    JfrType *type; /* NULL if the metadata lacks it */
    guint64 type_id;
    gboolean is_key; /* into the type's pool */
    gboolean is_array;
    gboolean is_number; /* it is stored as one compressed integer */
    /* In the type's `walked` value. */
    const guint8 *at;
    guint64 number;
} JfrField;

typedef struct {
    guint64 key;
    const guint8 *at; /* NULL in a free slot */
} JfrConstant;

/* Which field a name is. */
typedef struct {
    const char *name;
    guint index;
} JfrAsked;

struct JfrType {
    guint64 id;
    const char *name;
    JfrKind kind;
    GArray *fields;
    gboolean is_flat;   /* each field is a number */
    GArray *pool;       /* of JfrConstant; may be NULL */
    JfrConstant *index; /* the same, open-addressed; NULL until one is looked up */
    guint index_bits;
    /* A value's fields are read one after another, so the way to each is kept. */
    const guint8 *walked;
    const guint8 *walked_to;
    guint n_walked;
    JfrAsked *asked; /* open-addressed by the name's address; NULL until a field is asked for */
    int role;        /* for the chunk's user */
};

typedef struct {
    const guint8 *bytes;
    gsize size;
    gint64 start_ns; /* since 1970 */
    gint64 start_ticks;
    gint64 frequency;
    GStringChunk *texts;

    /* These stay while chunk after chunk has the same metadata. */
    GBytes *metadata;
    GStringChunk *names;
    GHashTable *types; /* by id */
    JfrType *small_types[JFR_SMALL_IDS];
    JfrType *string_type;

    gint64 steps_left; /* bounds the work that a corrupt chunk can cause */
    gboolean is_corrupt;
} JfrChunk;

/* After an overrun, `at` is `end` and all that is read is 0. */
typedef struct {
    const guint8 *at;
    const guint8 *end;
    gboolean has_overrun;
} JfrCursor;

/* A value that is missing has no type, and so has any field of it. */
typedef struct {
    JfrType *type;
    const guint8 *at;
} JfrValue;

static inline guint8
jfr_read_byte(JfrCursor *cursor)
{
    cursor->has_overrun |= cursor->at == cursor->end;
    return cursor->at < cursor->end ? *cursor->at++ : 0;
}

/* Seven bits to a byte, but all eight of the ninth. */
static inline guint64
jfr_read_number(JfrCursor *cursor)
{
    guint64 number = 0;

    if (G_LIKELY(cursor->end - cursor->at > 8)) {
        const guint8 *p = cursor->at;

        for (int shift = 0; shift < 56; shift += 7) {
            number |= (guint64)(*p & 0x7F) << shift;
            if (*p++ < 0x80) {
                cursor->at = p;
                return number;
            }
        }
        number = 0;
    }
    for (int shift = 0; shift < 56; shift += 7) {
        guint8 byte = jfr_read_byte(cursor);

        number |= (guint64)(byte & 0x7F) << shift;
        if (byte < 0x80)
            return number;
    }
    return number | (guint64)jfr_read_byte(cursor) << 56;
}

/* Of items that take a byte at least. */
static inline gsize
jfr_read_count(JfrCursor *cursor)
{
    guint64 count = jfr_read_number(cursor);

    if (count <= (guint64)(cursor->end - cursor->at))
        return (gsize)count;
    cursor->at = cursor->end;
    cursor->has_overrun = TRUE;
    return 0;
}

/* Steps over a record, and gives its fields. Returns FALSE at the end. */
static inline gboolean
jfr_next_record(JfrChunk *chunk, JfrCursor *records, guint64 *type_id, JfrCursor *fields)
{
    const guint8 *start = records->at;

    if (start == records->end || chunk->is_corrupt)
        return FALSE;

    guint64 size = jfr_read_number(records);

    *type_id = jfr_read_number(records);
    if (records->has_overrun || size < (guint64)(records->at - start) ||
        size > (guint64)(records->end - start)) {
        chunk->is_corrupt = TRUE;
        return FALSE;
    }
    *fields = (JfrCursor){records->at, start + size, FALSE};
    records->at = start + size;
    return TRUE;
}

static inline gint64
jfr_read_header(const guint8 *header, gsize offset)
{
    gint64 number;

    memcpy(&number, header + offset, sizeof number);
    return GINT64_FROM_BE(number);
}

/* metadata.c. Takes the place of the chunk before, if any; all zeros is none. The bytes must last
 * until the next. Returns FALSE if it is corrupt. */
gboolean vlog_jfr_chunk_open(JfrChunk *chunk, const guint8 *bytes, gsize size);
void vlog_jfr_chunk_clear(JfrChunk *chunk);

/* chunk.c */
/* Notes where the constants of a checkpoint lie. */
void vlog_jfr_add_checkpoint(JfrChunk *chunk, JfrCursor record);

static inline JfrType *
jfr_find_type(const JfrChunk *chunk, guint64 id)
{
    return id < JFR_SMALL_IDS ? chunk->small_types[id] : g_hash_table_lookup(chunk->types, &id);
}

/* A key is looked up, and of an array this is the first item. `name` is a literal, or NULL for the
 * first field. */
JfrValue vlog_jfr_field(JfrChunk *chunk, JfrValue parent, const char *name);
/* VLOG_UNKNOWN if it is missing. */
gint64 vlog_jfr_number(JfrChunk *chunk, JfrValue parent, const char *name);
/* Of a string, or of a type that wraps one. It lasts as long as the chunk. May be NULL. */
const char *vlog_jfr_text(JfrChunk *chunk, JfrValue parent, const char *name);
const char *vlog_jfr_read_text(JfrChunk *chunk, JfrCursor *cursor);
gint64 vlog_jfr_ticks_to_ns(const JfrChunk *chunk, gint64 ticks);
