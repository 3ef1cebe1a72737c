/* A chunk's metadata: a tree of elements, of which only the classes and their fields matter. */
#include "formats/jfr/chunk-private.h"

#define MAX_DEPTH 16
#define MAX_TYPES 65536
#define MAX_FIELDS 1024
/* A sound chunk takes under 10. */
#define STEPS_PER_BYTE 64
#define TEXT_BLOCK_BYTES (64 * VLOG_KIB)

typedef struct {
    JfrChunk *chunk;
    JfrCursor cursor;
    GPtrArray *strings;
} Metadata;

static void
forget_constants(G_GNUC_UNUSED gpointer id, gpointer data, G_GNUC_UNUSED gpointer unused)
{
    JfrType *type = data;

    if (type->pool != NULL)
        g_array_set_size(type->pool, 0);
    g_clear_pointer(&type->index, g_free);
    type->walked = NULL;
}

static void
type_free(gpointer data)
{
    JfrType *type = data;

    g_free(type->index);
    g_free(type->asked);
    g_array_unref(type->fields);
    g_clear_pointer(&type->pool, g_array_unref);
    g_free(type);
}

static const char *
read_string(Metadata *metadata)
{
    guint64 index = jfr_read_number(&metadata->cursor);
    const char *text = index < metadata->strings->len ? metadata->strings->pdata[index] : NULL;

    return text != NULL ? text : "";
}

static JfrKind
kind_of(const char *name)
{
    static const struct {
        const char *name;
        JfrKind kind;
    } primitives[] = {
        {"java.lang.String", JFR_STRING},
        {"boolean", JFR_BYTE},
        {"byte", JFR_BYTE},
        {"char", JFR_SHORT},
        {"short", JFR_SHORT},
        {"int", JFR_INT},
        {"long", JFR_LONG},
        {"float", JFR_FLOAT},
        {"double", JFR_DOUBLE},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(primitives); i++) {
        if (g_str_equal(name, primitives[i].name))
            return primitives[i].kind;
    }
    return JFR_STRUCT;
}

/* NULL if its id is taken. */
static JfrType *
add_type(JfrChunk *chunk, guint64 id, const char *name)
{
    if (jfr_find_type(chunk, id) != NULL || g_hash_table_size(chunk->types) == MAX_TYPES)
        return NULL;

    JfrType *type = g_new(JfrType, 1);

    *type = (JfrType){.id = id,
                      .name = name,
                      .kind = kind_of(name),
                      .fields = g_array_new(FALSE, FALSE, sizeof(JfrField))};
    g_hash_table_insert(chunk->types, &type->id, type);
    if (id < JFR_SMALL_IDS)
        chunk->small_types[id] = type;
    if (type->kind == JFR_STRING)
        chunk->string_type = type;
    return type;
}

static gboolean
read_element(Metadata *metadata, JfrType *parent, int depth)
{
    const char *element = read_string(metadata);
    JfrField field = {.name = ""};
    JfrType *type = NULL;

    for (gsize n = jfr_read_count(&metadata->cursor); n > 0; n--) {
        const char *key = read_string(metadata), *value = read_string(metadata);

        if (g_str_equal(key, "name"))
            field.name = value;
        else if (g_str_equal(key, "id") || g_str_equal(key, "class"))
            field.type_id = g_ascii_strtoull(value, NULL, 10);
        else if (g_str_equal(key, "constantPool"))
            field.is_key = g_str_equal(value, "true");
        else if (g_str_equal(key, "dimension"))
            field.is_array = g_str_equal(value, "1");
    }
    if (g_str_equal(element, "class"))
        type = add_type(metadata->chunk, field.type_id, field.name);
    else if (g_str_equal(element, "field") && parent != NULL)
        g_array_append_val(parent->fields, field);
    if (parent != NULL && parent->fields->len > MAX_FIELDS)
        return FALSE;
    for (gsize n = jfr_read_count(&metadata->cursor); n > 0; n--) {
        if (depth == MAX_DEPTH || !read_element(metadata, type, depth + 1))
            return FALSE;
    }
    return !metadata->cursor.has_overrun;
}

static void
link_type(G_GNUC_UNUSED gpointer id, gpointer data, gpointer chunk)
{
    JfrType *type = data;

    type->is_flat = type->kind == JFR_STRUCT && type->fields->len > 0;
    for (guint i = 0; i < type->fields->len; i++) {
        JfrField *field = &g_array_index(type->fields, JfrField, i);

        field->type = jfr_find_type(chunk, field->type_id);
        field->is_number =
            !field->is_array &&
            (field->is_key || (field->type != NULL &&
                               (field->type->kind == JFR_SHORT || field->type->kind == JFR_INT ||
                                field->type->kind == JFR_LONG)));
        type->is_flat &= field->is_number;
    }
}

static gboolean
read_metadata(JfrChunk *chunk, JfrCursor record)
{
    g_autoptr(GPtrArray) strings = g_ptr_array_new();
    Metadata metadata = {chunk, record, strings};

    gsize n_strings = jfr_read_count(&metadata.cursor);
    if (n_strings > 16 * (gsize)MAX_TYPES)
        return FALSE;
    while (strings->len < n_strings)
        g_ptr_array_add(strings, (gpointer)vlog_jfr_read_text(chunk, &metadata.cursor));
    if (!read_element(&metadata, NULL, 0))
        return FALSE;
    g_hash_table_foreach(chunk->types, link_type, chunk);
    return !chunk->is_corrupt;
}

static void
forget_metadata(JfrChunk *chunk)
{
    g_clear_pointer(&chunk->metadata, g_bytes_unref);
    g_clear_pointer(&chunk->types, g_hash_table_unref);
    g_clear_pointer(&chunk->names, g_string_chunk_free);
    memset(chunk->small_types, 0, sizeof chunk->small_types);
    chunk->string_type = NULL;
}

static gboolean
take_metadata(JfrChunk *chunk, JfrCursor record)
{
    /* Its start, duration and id. */
    for (int i = 0; i < 3; i++)
        jfr_read_number(&record);

    g_autoptr(GBytes) bytes = g_bytes_new(record.at, record.end - record.at);

    if (chunk->metadata != NULL && g_bytes_equal(bytes, chunk->metadata)) {
        g_hash_table_foreach(chunk->types, forget_constants, NULL);
        return TRUE;
    }
    forget_metadata(chunk);
    chunk->types = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, type_free);
    if (!read_metadata(chunk, record))
        return FALSE;
    chunk->metadata = g_steal_pointer(&bytes);
    chunk->names = chunk->texts;
    chunk->texts = g_string_chunk_new(TEXT_BLOCK_BYTES);
    return TRUE;
}

gboolean
vlog_jfr_chunk_open(JfrChunk *chunk, const guint8 *bytes, gsize size)
{
    gint64 metadata = jfr_read_header(bytes, 24);
    guint64 type_id;
    JfrCursor fields;

    g_clear_pointer(&chunk->texts, g_string_chunk_free);
    chunk->texts = g_string_chunk_new(TEXT_BLOCK_BYTES);
    chunk->bytes = bytes;
    chunk->size = size;
    chunk->start_ns = jfr_read_header(bytes, 32);
    chunk->start_ticks = jfr_read_header(bytes, 48);
    chunk->frequency = jfr_read_header(bytes, 56);
    chunk->steps_left = (gint64)size * STEPS_PER_BYTE;
    chunk->is_corrupt = FALSE;
    if (chunk->frequency <= 0 || chunk->start_ns < 0 || metadata < JFR_HEADER_BYTES ||
        (guint64)metadata >= size)
        return FALSE;

    JfrCursor records = {bytes + metadata, bytes + size, FALSE};

    return jfr_next_record(chunk, &records, &type_id, &fields) && type_id == 0 &&
           take_metadata(chunk, fields);
}

void
vlog_jfr_chunk_clear(JfrChunk *chunk)
{
    forget_metadata(chunk);
    g_clear_pointer(&chunk->texts, g_string_chunk_free);
}
