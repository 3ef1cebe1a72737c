#include "core/signature-private.h"

#include <string.h>

static const char *
primitive_name(char letter)
{
    static const char letters[] = "BCDFIJSZV";
    static const char *const names[] = {"byte", "char",  "double",  "float", "int",
                                        "long", "short", "boolean", "void"};
    const char *found = letter != '\0' ? strchr(letters, letter) : NULL;

    return found != NULL ? names[found - letters] : NULL;
}

/* Returns NULL if no type starts at `*cursor`. */
static char *
take_type(const char **cursor, gboolean may_be_void)
{
    gsize dimensions = strspn(*cursor, "[");
    const char *element = *cursor + dimensions;
    const char *last = *element == 'L' ? strchr(element, ';') : element;
    const char *primitive = primitive_name(*element);

    if (primitive == NULL ? *element != 'L' || last == NULL || last == element + 1
                          : *element == 'V' && (!may_be_void || dimensions > 0))
        return NULL;

    GString *type = primitive != NULL ? g_string_new(primitive)
                                      : g_string_new_len(element + 1, last - element - 1);
    g_strdelimit(type->str, "/", '.');
    while (dimensions-- > 0)
        g_string_append(type, "[]");
    *cursor = last + 1;
    return g_string_free(type, FALSE);
}

GStrv
vlog_descriptor_parse(const char *descriptor)
{
    g_return_val_if_fail(descriptor != NULL, NULL);
    if (*descriptor++ != '(')
        return NULL;

    g_autoptr(GPtrArray) types = g_ptr_array_new_with_free_func(g_free);
    for (gboolean is_result = FALSE; !is_result;) {
        is_result = *descriptor == ')';
        descriptor += is_result;

        char *type = take_type(&descriptor, is_result);
        if (type == NULL)
            return NULL;
        g_ptr_array_add(types, type);
    }
    if (*descriptor != '\0')
        return NULL;
    g_ptr_array_add(types, NULL);
    return (GStrv)g_ptr_array_steal(types, NULL);
}

static void
append_parameters(GString *out, GStrv types, gboolean with_packages)
{
    g_string_append_c(out, '(');
    for (GStrv type = types; type[1] != NULL; type++) {
        const char *dot = with_packages ? NULL : strrchr(*type, '.');
        g_string_append(g_string_append(out, type > types ? ", " : ""),
                        dot != NULL ? dot + 1 : *type);
    }
    g_string_append_c(out, ')');
}

char *
vlog_descriptor_format(const char *descriptor, const char *name)
{
    g_return_val_if_fail(descriptor != NULL && name != NULL, NULL);

    g_auto(GStrv) types = vlog_descriptor_parse(descriptor);
    if (types == NULL)
        return g_strconcat(name, descriptor, NULL);

    GString *out = g_string_new(types[g_strv_length(types) - 1]);
    append_parameters(g_string_append(g_string_append_c(out, ' '), name), types, TRUE);
    return g_string_free(out, FALSE);
}

void
vlog_descriptor_append_brief(GString *out, const char *descriptor)
{
    g_auto(GStrv) types = vlog_descriptor_parse(descriptor);

    if (types != NULL)
        append_parameters(out, types, FALSE);
    else
        g_string_append(out, descriptor);
}
