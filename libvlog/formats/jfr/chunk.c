/* Finds and decodes values in a chunk, whatever its sizes, counts and types claim. */
#include "formats/jfr/chunk-private.h"

#define MAX_DEPTH 16
#define MAX_TEXT_BYTES 65536
#define MAX_CONSTANTS (8U << 20)
/* More than all the names of fields that libvlog asks for. */
#define ASKED_SLOTS 256
#define NS_PER_S 1e9

enum {
    STRING_NULL,
    STRING_EMPTY,
    STRING_KEY,
    STRING_UTF8,
    STRING_UTF16,
    STRING_LATIN1,
};

static const JfrValue missing = {0};

static JfrCursor
cursor_at(const JfrChunk *chunk, const guint8 *at)
{
    return (JfrCursor){at, chunk->bytes + chunk->size, FALSE};
}

/* Returns FALSE once the chunk is given up on. */
static inline gboolean
spend(JfrChunk *chunk, gsize steps)
{
    chunk->is_corrupt |= (chunk->steps_left -= (gint64)steps) < 0;
    return !chunk->is_corrupt;
}

/* A number ends at a byte without the high bit, so eight bytes are looked at together. */
static inline void
skip_numbers(JfrCursor *cursor, gsize count)
{
    while (count > 0 && !cursor->has_overrun) {
        guint64 ends = 0;

        if (G_LIKELY(cursor->end - cursor->at >= 8)) {
            memcpy(&ends, cursor->at, sizeof ends);
            ends = ~GUINT64_FROM_LE(ends) & 0x8080808080808080;
        }
        if (G_UNLIKELY(ends == 0)) {
            jfr_read_number(cursor);
            count--;
            continue;
        }
        for (count--; count > 0 && (ends & (ends - 1)) != 0; count--)
            ends &= ends - 1;
        cursor->at += __builtin_ctzll(ends) / 8 + 1;
    }
}

static void
skip_string(JfrChunk *chunk, JfrCursor *cursor)
{
    guint8 encoding = jfr_read_byte(cursor);
    gsize length = encoding > STRING_KEY ? jfr_read_count(cursor) : encoding == STRING_KEY;

    if (encoding == STRING_UTF8 || encoding == STRING_LATIN1)
        cursor->at += length;
    else if (encoding <= STRING_UTF16 && spend(chunk, length))
        skip_numbers(cursor, length);
    else
        chunk->is_corrupt = TRUE;
}

static void skip_value(JfrChunk *chunk, JfrCursor *cursor, const JfrType *type, int depth);

static inline void
skip_field(JfrChunk *chunk, JfrCursor *cursor, const JfrField *field, int depth)
{
    if (field->is_number) {
        jfr_read_number(cursor);
        return;
    }

    gsize count = field->is_array ? jfr_read_count(cursor) : 1;
    gsize numbers = field->is_key                                 ? 1
                    : field->type != NULL && field->type->is_flat ? field->type->fields->len
                                                                  : 0;

    /* Most of a chunk is the frames of stack traces, which are such arrays. */
    if (numbers > 0 && spend(chunk, count * numbers))
        skip_numbers(cursor, count * numbers);
    for (; numbers == 0 && count > 0 && spend(chunk, 1); count--)
        skip_value(chunk, cursor, field->type, depth);
}

static void
skip_value(JfrChunk *chunk, JfrCursor *cursor, const JfrType *type, int depth)
{
    chunk->is_corrupt |= type == NULL || depth > MAX_DEPTH || cursor->has_overrun;
    if (type == NULL || !spend(chunk, 1 + type->fields->len))
        return;
    switch (type->kind) {
    case JFR_STRUCT:
        if (type->is_flat)
            skip_numbers(cursor, type->fields->len);
        for (guint i = 0; !type->is_flat && i < type->fields->len; i++)
            skip_field(chunk, cursor, &g_array_index(type->fields, JfrField, i), depth + 1);
        break;
    case JFR_STRING:
        skip_string(chunk, cursor);
        break;
    case JFR_BYTE:
    case JFR_FLOAT:
    case JFR_DOUBLE:
        for (int n = type->kind == JFR_BYTE ? 1 : type->kind == JFR_FLOAT ? 4 : 8; n > 0; n--)
            jfr_read_byte(cursor);
        break;
    default:
        jfr_read_number(cursor);
    }
}

void
vlog_jfr_add_checkpoint(JfrChunk *chunk, JfrCursor record)
{
    /* Its start, its duration, the way to the one before, and its flags. */
    skip_numbers(&record, 3);
    jfr_read_byte(&record);
    for (gsize pools = jfr_read_count(&record); pools > 0 && !chunk->is_corrupt; pools--) {
        JfrType *type = jfr_find_type(chunk, jfr_read_number(&record));
        gsize count = jfr_read_count(&record);

        if (type != NULL && type->pool == NULL)
            type->pool = g_array_new(FALSE, FALSE, sizeof(JfrConstant));
        chunk->is_corrupt |= count > 0 && (type == NULL || type->pool->len + count > MAX_CONSTANTS);
        if (type == NULL || chunk->is_corrupt)
            continue;

        guint first = type->pool->len;

        g_clear_pointer(&type->index, g_free);
        g_array_set_size(type->pool, first + count);
        for (guint i = first; i < type->pool->len; i++) {
            JfrConstant *constant = &g_array_index(type->pool, JfrConstant, i);

            constant->key = jfr_read_number(&record);
            constant->at = record.at;
            skip_value(chunk, &record, type, 0);
        }
    }
    chunk->is_corrupt |= record.has_overrun;
}

/* The key's slot, or the free one that it would get. Keys that collide count as work. */
static JfrConstant *
find_slot(JfrChunk *chunk, const JfrType *type, guint64 key)
{
    gsize at = key * 0x9E3779B97F4A7C15 >> (64 - type->index_bits);

    while (type->index[at].at != NULL && type->index[at].key != key && spend(chunk, 1))
        at = (at + 1) % ((gsize)1 << type->index_bits);
    return &type->index[at];
}

static JfrValue
look_up(JfrChunk *chunk, JfrType *type, guint64 key)
{
    if (type == NULL || type->pool == NULL || type->pool->len == 0)
        return missing;
    if (type->index == NULL) {
        type->index_bits = g_bit_storage(type->pool->len + type->pool->len / 2);
        type->index = g_new0(JfrConstant, (gsize)1 << type->index_bits);
        for (guint i = 0; i < type->pool->len; i++) {
            const JfrConstant *constant = &g_array_index(type->pool, JfrConstant, i);

            *find_slot(chunk, type, constant->key) = *constant;
        }
    }

    const JfrConstant *found = find_slot(chunk, type, key);

    return found->at != NULL && found->key == key ? (JfrValue){type, found->at} : missing;
}

/* The number of fields, if it has none of that name. */
static inline guint
find_field(JfrType *type, const char *name)
{
    gsize slot = ((guint32)(guintptr)name * 0x9E3779B1U >> 16) % ASKED_SLOTS;
    guint index = 0;

    if (name == NULL)
        return 0;
    if (G_UNLIKELY(type->asked == NULL))
        type->asked = g_new0(JfrAsked, ASKED_SLOTS);
    for (; type->asked[slot].name != NULL; slot = (slot + 1) % ASKED_SLOTS) {
        if (type->asked[slot].name == name)
            return type->asked[slot].index;
    }
    while (index < type->fields->len &&
           !g_str_equal(g_array_index(type->fields, JfrField, index).name, name))
        index++;
    type->asked[slot].name = name;
    return type->asked[slot].index = index;
}

/* Finds where the fields up to that one begin, and reads those that are numbers. */
static G_NO_INLINE void
walk_to(JfrChunk *chunk, JfrValue parent, guint index)
{
    JfrType *type = parent.type;

    if (type->walked != parent.at) {
        type->walked = type->walked_to = parent.at;
        type->n_walked = 0;
    }

    JfrCursor cursor = cursor_at(chunk, type->walked_to);
    JfrField *field = &g_array_index(type->fields, JfrField, type->n_walked);

    for (; type->n_walked <= index; type->n_walked++, field++) {
        field->at = cursor.at;
        if (field->is_number)
            field->number = jfr_read_number(&cursor);
        else if (type->n_walked + 1 < type->fields->len) /* the last may be a long array */
            skip_field(chunk, &cursor, field, 0);
    }
    type->walked_to = cursor.at;
}

/* NULL if it is missing. */
static inline const JfrField *
reach_field(JfrChunk *chunk, JfrValue parent, const char *name)
{
    JfrType *type = parent.type;
    guint index = type != NULL ? find_field(type, name) : 0;

    if (type == NULL || index == type->fields->len || !spend(chunk, 1 + index))
        return NULL;
    if (type->walked != parent.at || type->n_walked <= index)
        walk_to(chunk, parent, index);
    return &g_array_index(type->fields, JfrField, index);
}

JfrValue
vlog_jfr_field(JfrChunk *chunk, JfrValue parent, const char *name)
{
    const JfrField *field = reach_field(chunk, parent, name);

    if (field == NULL)
        return missing;
    if (field->is_key && !field->is_array)
        return look_up(chunk, field->type, field->number);

    JfrCursor cursor = cursor_at(chunk, field->at);

    if (field->is_array && jfr_read_count(&cursor) == 0)
        return missing;
    return field->is_key ? look_up(chunk, field->type, jfr_read_number(&cursor))
                         : (JfrValue){field->type, cursor.at};
}

gint64
vlog_jfr_number(JfrChunk *chunk, JfrValue parent, const char *name)
{
    const JfrField *field = reach_field(chunk, parent, name);

    if (field == NULL || field->type == NULL || field->is_key || field->is_array)
        return VLOG_UNKNOWN;
    switch (field->type->kind) {
    case JFR_BYTE:
        return field->at < chunk->bytes + chunk->size ? *field->at : 0;
    case JFR_SHORT:
        return (gint16)field->number;
    case JFR_INT:
        return (gint32)field->number;
    case JFR_LONG:
        return (gint64)field->number;
    default:
        return VLOG_UNKNOWN;
    }
}

/* The JVM writes a character beyond 16 bits as two halves, in UTF-8 too. */
static void
append_unit(GString *text, gunichar unit, gunichar *first_half)
{
    if (unit >= 0xDC00 && unit <= 0xDFFF && *first_half != 0)
        unit = 0x10000 + ((*first_half - 0xD800) << 10) + (unit - 0xDC00);
    *first_half = unit >= 0xD800 && unit < 0xDC00 ? unit : 0;
    if (unit > 0 && unit <= G_MAXINT8)
        g_string_append_c(text, (char)unit);
    else if (*first_half == 0)
        g_string_append_unichar(text, unit != 0 && g_unichar_validate(unit) ? unit : 0xFFFD);
}

static const char *
decode(JfrChunk *chunk, guint8 encoding, JfrCursor units)
{
    gsize length = units.end - units.at;

    if (encoding == STRING_UTF8 && memchr(units.at, 0xED, length) == NULL &&
        memchr(units.at, 0, length) == NULL)
        return g_string_chunk_insert_len(chunk->texts, (const char *)units.at, (gssize)length);

    g_autoptr(GString) text = g_string_new(NULL);
    gunichar first_half = 0;

    while (units.at < units.end) {
        const guint8 *p = units.at;

        if (encoding == STRING_UTF16) {
            append_unit(text, (guint16)jfr_read_number(&units), &first_half);
        } else if (encoding == STRING_LATIN1 || *p == 0) {
            append_unit(text, *units.at++, &first_half);
        } else if (*p == 0xED && units.end - p >= 3) {
            append_unit(text, 0xD000 | (p[1] & 0x3FU) << 6 | (p[2] & 0x3FU), &first_half);
            units.at += 3;
        } else {
            g_string_append_c(text, (char)*units.at++);
        }
    }
    return g_string_chunk_insert_len(chunk->texts, text->str, (gssize)text->len);
}

const char *
vlog_jfr_read_text(JfrChunk *chunk, JfrCursor *cursor)
{
    JfrCursor units = *cursor;
    guint8 encoding = jfr_read_byte(&units);

    skip_string(chunk, cursor);
    if (encoding == STRING_KEY) {
        JfrValue constant = look_up(chunk, chunk->string_type, jfr_read_number(&units));

        units = cursor_at(chunk, constant.at);
        return constant.type != NULL && constant.at < units.end && *constant.at != STRING_KEY
                   ? vlog_jfr_read_text(chunk, &units)
                   : NULL;
    }
    if (encoding <= STRING_EMPTY || cursor->has_overrun || chunk->is_corrupt)
        return encoding == STRING_EMPTY ? "" : NULL;
    jfr_read_number(&units);
    units.end = units.at + MIN(cursor->at - units.at, MAX_TEXT_BYTES);
    /* Texts are kept, so this bounds memory too. */
    return spend(chunk, (units.end - units.at) * (gsize)2) ? decode(chunk, encoding, units) : NULL;
}

const char *
vlog_jfr_text(JfrChunk *chunk, JfrValue parent, const char *name)
{
    JfrValue value = vlog_jfr_field(chunk, parent, name);

    if (value.type != NULL && value.type->kind == JFR_STRUCT)
        value = vlog_jfr_field(chunk, value, NULL);

    JfrCursor cursor = cursor_at(chunk, value.at);

    return value.type != NULL && value.type->kind == JFR_STRING ? vlog_jfr_read_text(chunk, &cursor)
                                                                : NULL;
}

gint64
vlog_jfr_ticks_to_ns(const JfrChunk *chunk, gint64 ticks)
{
    double ns = (double)ticks / ((double)chunk->frequency / NS_PER_S);

    return (gint64)CLAMP(ns, -0x1p60, 0x1p60);
}
