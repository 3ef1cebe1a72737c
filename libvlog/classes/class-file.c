/* Reads a class file. Every length in it is checked against what is left. */
#include "classes/class-file-private.h"

#include <stdlib.h>
#include <string.h>

#define MAGIC 0xCAFEBABE
/* JDK 31's. A later format may have instructions that would be misread. */
#define LATEST_VERSION 75

enum {
    CONSTANT_UTF8 = 1,
    CONSTANT_CLASS = 7,
    CONSTANT_FIELD = 9,
    CONSTANT_INTERFACE_METHOD = 11,
    CONSTANT_NAME_AND_TYPE = 12,
    CONSTANT_INVOKE_DYNAMIC = 18,
};

/* After a read past the end, `p` is NULL and all reads give 0. */
typedef struct {
    const guint8 *p;
    gsize left;
} Input;

static Input
take(Input *input, gsize length)
{
    Input part = {input->p, length};

    if (input->p == NULL || length > input->left)
        return *input = (Input){0};
    input->p += length;
    input->left -= length;
    return part;
}

static guint32
take_number(Input *input, gsize length)
{
    Input bytes = take(input, length);
    guint32 number = 0;

    for (gsize i = 0; i < bytes.left; i++)
        number = number << 8 | bytes.p[i];
    return number;
}

static Input
whole(const VlogClassFile *file)
{
    return (Input){g_bytes_get_data(file->bytes, NULL), g_bytes_get_size(file->bytes)};
}

/* Returns its tag, or 0. */
static guint
open_constant(const VlogClassFile *file, guint index, Input *body)
{
    guint32 offset = index < file->pool->len ? g_array_index(file->pool, guint32, index) : 0;

    *body = offset != 0 ? whole(file) : (Input){0};
    take(body, offset);
    return take_number(body, 1);
}

static Input
get_utf8(const VlogClassFile *file, guint index)
{
    Input body;

    return open_constant(file, index, &body) == CONSTANT_UTF8 ? take(&body, take_number(&body, 2))
                                                              : (Input){0};
}

static const char *
keep_utf8(VlogClassFile *file, guint index)
{
    char *text = g_hash_table_lookup(file->texts, GUINT_TO_POINTER(index));
    Input bytes = get_utf8(file, index);

    if (text == NULL && bytes.p != NULL) {
        text = g_strndup((const char *)bytes.p, bytes.left);
        g_hash_table_insert(file->texts, GUINT_TO_POINTER(index), text);
    }
    return text;
}

static gboolean
read_pool(VlogClassFile *file, Input *input)
{
    static const guint8 sizes[] = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

    g_array_set_size(file->pool, take_number(input, 2));
    for (guint i = 1; i < file->pool->len; i++) {
        g_array_index(file->pool, guint32, i) = g_bytes_get_size(file->bytes) - input->left;

        guint tag = take_number(input, 1);
        gsize size = tag < G_N_ELEMENTS(sizes) ? sizes[tag] : 0;

        if (size == 0 && tag != CONSTANT_UTF8)
            return FALSE;
        take(input, size != 0 ? size : take_number(input, 2));
        /* A long and a double take two slots. */
        i += size == 8;
    }
    return input->p != NULL;
}

/* Returns its name, which is empty if there is none. */
static const char *
take_attribute(VlogClassFile *file, Input *input, Input *body)
{
    const char *name = keep_utf8(file, take_number(input, 2));

    *body = take(input, take_number(input, 4));
    return name != NULL ? name : "";
}

static int
compare_starts(gconstpointer a, gconstpointer b)
{
    return (int)((const VlogLineStart *)a)->bci - (int)((const VlogLineStart *)b)->bci;
}

static gboolean
read_code(VlogClassFile *file, Input code, VlogClassMethod *method)
{
    take(&code, 4);

    Input instructions = take(&code, take_number(&code, 4)), table;

    method->code = instructions.p;
    method->code_length = instructions.left;
    take(&code, (gsize)take_number(&code, 2) * 8);
    for (guint n = take_number(&code, 2); n > 0 && code.p != NULL; n--) {
        if (!g_str_equal(take_attribute(file, &code, &table), "LineNumberTable"))
            continue;
        for (guint rows = take_number(&table, 2); rows > 0 && table.left >= 4; rows--) {
            VlogLineStart start = {.bci = take_number(&table, 2)};

            start.line = take_number(&table, 2);
            g_array_append_val(method->lines, start);
        }
    }
    g_array_sort(method->lines, compare_starts);
    return code.p != NULL && method->code_length <= G_MAXUINT16;
}

/* Fields have the same layout, and are passed over. */
static gboolean
read_members(VlogClassFile *file, Input *input, gboolean are_methods)
{
    gboolean is_whole = TRUE;

    for (guint n = take_number(input, 2); n > 0 && is_whole; n--) {
        VlogClassMethod method = {.lines = g_array_new(FALSE, FALSE, sizeof(VlogLineStart))};
        Input body;

        take(input, 2);
        method.name = keep_utf8(file, take_number(input, 2));
        method.descriptor = keep_utf8(file, take_number(input, 2));
        for (guint left = take_number(input, 2); left > 0 && input->p != NULL; left--) {
            if (g_str_equal(take_attribute(file, input, &body), "Code"))
                is_whole &= read_code(file, body, &method);
        }
        is_whole &= input->p != NULL && method.name != NULL && method.descriptor != NULL;
        if (are_methods && is_whole)
            g_array_append_val(file->methods, method);
        else
            g_array_unref(method.lines);
    }
    return is_whole;
}

/* IN#FILE[,COUNT]:OUT */
static void
read_line_range(VlogClassFile *file, char *row, GHashTable *files)
{
    VlogLineRange range = {.origin = g_ascii_strtoull(row, &row, 10), .count = 1};

    if (*row == '#')
        range.file = g_hash_table_lookup(files, GUINT_TO_POINTER(strtoul(row + 1, &row, 10)));
    if (*row == ',')
        range.count = g_ascii_strtoull(row + 1, &row, 10);
    if (*row != ':' || range.file == NULL)
        return;
    range.first = g_ascii_strtoull(row + 1, NULL, 10);
    g_array_append_val(file->inlined_lines, range);
}

/* Kotlin numbers inlined code past the file's end. Its map's first stratum says where it is from.
 */
static void
read_source_map(VlogClassFile *file, Input body)
{
    g_autofree char *text = g_strndup((const char *)body.p, body.left);
    g_autoptr(GHashTable) files = g_hash_table_new(NULL, NULL);
    char *stratum = text != NULL ? strstr(text, "*S Kotlin\n") : NULL, *rest = NULL;
    char section = '\0';

    if (stratum == NULL)
        return;
    strtok_r(stratum, "\n", &rest);
    for (char *row, *name; (row = strtok_r(NULL, "\n", &rest)) != NULL && section != 'S';) {
        if (*row == '*') {
            section = row[1];
        } else if (section == 'L') {
            read_line_range(file, row, files);
        } else if (section == 'F' && *row == '+') {
            guint id = strtoul(row + 1, &name, 10);

            g_hash_table_insert(files, GUINT_TO_POINTER(id),
                                g_string_chunk_insert(file->inlined_files, g_strchug(name)));
        }
    }
}

static gboolean
read_body(VlogClassFile *file, Input *input)
{
    Input body;

    if (!read_pool(file, input))
        return FALSE;
    take(input, 2);
    if (open_constant(file, take_number(input, 2), &body) == CONSTANT_CLASS)
        file->name = keep_utf8(file, take_number(&body, 2));
    take(input, 2);
    take(input, (gsize)take_number(input, 2) * 2);
    if (file->name == NULL || !read_members(file, input, FALSE) || !read_members(file, input, TRUE))
        return FALSE;
    for (guint n = take_number(input, 2); n > 0 && input->p != NULL; n--) {
        const char *name = take_attribute(file, input, &body);

        if (g_str_equal(name, "SourceFile"))
            file->source_file = keep_utf8(file, take_number(&body, 2));
        else if (g_str_equal(name, "SourceDebugExtension"))
            read_source_map(file, body);
    }
    return input->p != NULL;
}

static void
clear_method(gpointer method)
{
    g_array_unref(((VlogClassMethod *)method)->lines);
}

VlogClassFile *
vlog_class_file_read(GBytes *bytes, const char **why)
{
    g_autoptr(VlogClassFile) file = g_new0(VlogClassFile, 1);

    file->bytes = bytes;
    file->pool = g_array_new(FALSE, TRUE, sizeof(guint32));
    file->texts = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    file->methods = g_array_new(FALSE, FALSE, sizeof(VlogClassMethod));
    file->inlined_lines = g_array_new(FALSE, FALSE, sizeof(VlogLineRange));
    file->inlined_files = g_string_chunk_new(64);
    g_array_set_clear_func(file->methods, clear_method);

    Input input = whole(file);

    if (take_number(&input, 4) != MAGIC)
        *why = "is not a class file";
    else if ((take_number(&input, 4) & G_MAXUINT16) > LATEST_VERSION)
        *why = "is of a newer class file version than libvlog reads";
    else if (!read_body(file, &input))
        *why = "is damaged";
    else
        return g_steal_pointer(&file);
    return NULL;
}

void
vlog_class_file_free(VlogClassFile *file)
{
    if (file == NULL)
        return;
    g_bytes_unref(file->bytes);
    g_array_unref(file->pool);
    g_hash_table_unref(file->texts);
    g_array_unref(file->methods);
    g_array_unref(file->inlined_lines);
    g_string_chunk_free(file->inlined_files);
    g_free(file);
}

guint
vlog_class_method_find_line(const VlogClassMethod *method, guint bci)
{
    for (guint i = method->lines->len; i-- > 0;) {
        if (g_array_index(method->lines, VlogLineStart, i).bci <= bci)
            return g_array_index(method->lines, VlogLineStart, i).line;
    }
    return 0;
}

const char *
vlog_class_file_resolve_line(const VlogClassFile *file, guint *line)
{
    for (guint i = 0; i < file->inlined_lines->len; i++) {
        const VlogLineRange *range = &g_array_index(file->inlined_lines, VlogLineRange, i);

        if (*line >= range->first && *line - range->first < range->count) {
            *line = (guint)(range->origin + *line - range->first);
            return range->file;
        }
    }
    return file->source_file;
}

static void
append_utf8(GString *out, const VlogClassFile *file, Input *from)
{
    Input text = get_utf8(file, take_number(from, 2));

    g_string_append_len(out, (const char *)text.p, (gssize)text.left);
}

char *
vlog_class_file_name_constant(const VlogClassFile *file, guint index)
{
    Input body, part;
    guint tag = open_constant(file, index, &body);
    gboolean is_member = tag >= CONSTANT_FIELD && tag <= CONSTANT_INTERFACE_METHOD;

    if (tag != CONSTANT_CLASS && !is_member && tag != CONSTANT_INVOKE_DYNAMIC)
        return NULL;

    GString *name = g_string_new(NULL);

    if (tag == CONSTANT_CLASS) {
        append_utf8(name, file, &body);
        return g_string_free(name, FALSE);
    }
    if (open_constant(file, take_number(&body, 2), &part) == CONSTANT_CLASS && is_member) {
        append_utf8(name, file, &part);
        g_string_append_c(name, '.');
    }
    if (open_constant(file, take_number(&body, 2), &part) == CONSTANT_NAME_AND_TYPE) {
        append_utf8(name, file, &part);
        if (tag != CONSTANT_FIELD)
            append_utf8(name, file, &part);
    }
    return g_string_free(name, FALSE);
}
