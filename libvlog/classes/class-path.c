#include "classes/class-path-private.h"

#include <string.h>

#include "classes/roots-private.h"
#include "core/name-table-private.h"
#include "core/signature-private.h"
#include "core/value-private.h"

typedef enum {
    LACK_NONE,
    LACK_CLASS,
    LACK_READABLE,
    LACK_MATCH,
    LACK_LINES,
    LACK_SOURCE,
    N_LACKS,
} Lack;

typedef struct {
    const char *name; /* with slashes */
    gboolean is_sought;
    VlogClassFile *file;
    GHashTable *unchecked; /* the sizes that logs give, by name and descriptor */
    Lack lack;
    const char *why; /* it cannot be read */
    GPtrArray *source;
} Class;

struct VlogClassPath {
    GMutex lock;
    char *class_text;
    char *source_text;
    VlogRoots *class_roots; /* both are opened when first needed */
    VlogRoots *source_roots;
    VlogNameTable classes;
    GPtrArray *warnings; /* of the roots */
};

VlogClassPath *
vlog_class_path_new(const char *classes, const char *sources)
{
    VlogClassPath *class_path = g_atomic_rc_box_new0(VlogClassPath);

    g_mutex_init(&class_path->lock);
    class_path->class_text = g_strdup(classes);
    class_path->source_text = g_strdup(sources);
    class_path->warnings = g_ptr_array_new_with_free_func(g_free);
    vlog_name_table_init(&class_path->classes, sizeof(Class));
    return class_path;
}

VlogClassPath *
vlog_class_path_ref(VlogClassPath *class_path)
{
    return class_path != NULL ? g_atomic_rc_box_acquire(class_path) : NULL;
}

static void
clear_class(gpointer data)
{
    Class *class = data;

    vlog_class_file_free(class->file);
    g_clear_pointer(&class->unchecked, g_hash_table_unref);
    g_clear_pointer(&class->source, g_ptr_array_unref);
}

static void
clear(gpointer data)
{
    VlogClassPath *class_path = data;

    vlog_name_table_clear(&class_path->classes, clear_class);
    g_clear_pointer(&class_path->class_roots, vlog_roots_free);
    g_clear_pointer(&class_path->source_roots, vlog_roots_free);
    g_ptr_array_unref(class_path->warnings);
    g_free(class_path->class_text);
    g_free(class_path->source_text);
    g_mutex_clear(&class_path->lock);
}

void
vlog_class_path_unref(VlogClassPath *class_path)
{
    if (class_path != NULL)
        g_atomic_rc_box_release_full(class_path, clear);
}

gboolean
vlog_class_path_has_classes(const VlogClassPath *class_path)
{
    return class_path != NULL && class_path->class_text != NULL;
}

gboolean
vlog_class_path_has_sources(const VlogClassPath *class_path)
{
    return class_path != NULL && class_path->source_text != NULL;
}

static VlogRoots *
get_class_roots(VlogClassPath *class_path)
{
    if (class_path->class_roots == NULL)
        class_path->class_roots = vlog_roots_new(class_path->class_text, class_path->warnings);
    return class_path->class_roots;
}

static char *
spell_class(const char *method)
{
    return g_strdelimit(g_strndup(method, vlog_signature_split(method).class_length), ".", '/');
}

static char *
spell_folder(const char *class_name)
{
    const char *slash = strrchr(class_name, '/');

    return g_strndup(class_name, slash != NULL ? slash + 1 - class_name : 0);
}

static Class *
ensure_class(VlogClassPath *class_path, const char *method)
{
    g_autofree char *name = spell_class(method);

    return vlog_name_table_ensure(&class_path->classes, name, NULL);
}

void
vlog_class_path_expect(VlogClassPath *class_path, const char *method, gint64 bytecode_bytes)
{
    if (!vlog_class_path_has_classes(class_path) || bytecode_bytes <= 0 ||
        bytecode_bytes > G_MAXUINT16)
        return;

    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&class_path->lock);
    Class *class = ensure_class(class_path, method);

    if (class->unchecked == NULL)
        class->unchecked = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_hash_table_insert(class->unchecked, g_strdup(vlog_signature_split(method).member),
                        GUINT_TO_POINTER(bytecode_bytes));
}

/* A text log has no descriptors. There, a size tells overloads apart, or nothing does. */
static const VlogClassMethod *
find_method(const VlogClassFile *file, const char *member, guint size)
{
    gsize name_length = strcspn(member, "(");
    gboolean has_descriptor = vlog_signature_is_complete(member, strlen(member));
    const VlogClassMethod *found = NULL;

    for (guint i = 0; i < file->methods->len; i++) {
        const VlogClassMethod *method = &g_array_index(file->methods, VlogClassMethod, i);

        if (strncmp(method->name, member, name_length) != 0 || method->name[name_length] != '\0' ||
            (has_descriptor && !g_str_equal(method->descriptor, member + name_length)))
            continue;
        if (size != 0 && method->code_length == size)
            return method;
        if (size == 0 && found != NULL)
            return NULL;
        found = size == 0 ? method : NULL;
    }
    return found;
}

static void
load(VlogClassPath *class_path, Class *class)
{
    g_autofree char *name = g_strconcat(class->name, ".class", NULL);
    g_autofree char *folder = spell_folder(class->name);
    VlogRoots *roots = get_class_roots(class_path);
    gboolean exists;
    GBytes *bytes = vlog_roots_read(roots, name, &exists);

    class->is_sought = TRUE;
    class->why = "cannot be read, or is over 64 MiB";
    class->file = bytes != NULL ? vlog_class_file_read(bytes, &class->why) : NULL;
    if (class->file != NULL && !g_str_equal(class->file->name, class->name))
        class->lack = LACK_MATCH;
    else if (class->file == NULL && exists)
        class->lack = LACK_READABLE;
    /* The JDK's classes and generated ones are not missed, nor those of an unreadable jar. */
    else if (class->file == NULL && class_path->warnings->len == 0 && strstr(name, "$$") == NULL &&
             vlog_roots_may_have_folder(roots, folder))
        class->lack = LACK_CLASS;
}

static VlogCode
find_code(VlogClassPath *class_path, Class *class, const char *method)
{
    GHashTableIter sizes;
    gpointer member, size;

    if (!class->is_sought)
        load(class_path, class);
    if (class->file != NULL && class->unchecked != NULL) {
        g_hash_table_iter_init(&sizes, class->unchecked);
        while (g_hash_table_iter_next(&sizes, &member, &size)) {
            if (find_method(class->file, member, GPOINTER_TO_UINT(size)) == NULL)
                class->lack = LACK_MATCH;
        }
        g_clear_pointer(&class->unchecked, g_hash_table_unref);
    }

    const VlogClassMethod *found =
        class->file != NULL && class->lack != LACK_MATCH
            ? find_method(class->file, vlog_signature_split(method).member, 0)
            : NULL;

    if (found == NULL || found->code == NULL)
        return (VlogCode){0};
    if (found->lines->len == 0 || class->file->source_file == NULL)
        class->lack = LACK_LINES;
    return (VlogCode){class->file, found};
}

VlogCode
vlog_class_path_find_code(VlogClassPath *class_path, const char *method)
{
    if (!vlog_class_path_has_classes(class_path) || method == NULL)
        return (VlogCode){0};

    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&class_path->lock);

    return find_code(class_path, ensure_class(class_path, method), method);
}

VlogPlace
vlog_class_path_find_place(VlogClassPath *class_path, const char *method, gint64 bci)
{
    VlogCode code = vlog_known(bci) ? vlog_class_path_find_code(class_path, method) : (VlogCode){0};
    VlogInstruction instruction;

    /* OpenJ9 rewrites an interface call so that it begins two bytes later. */
    if (code.method == NULL || !(vlog_instruction_at(code.method, MAX(bci, 0), &instruction) ||
                                 (vlog_instruction_at(code.method, bci - 2, &instruction) &&
                                  instruction.opcode == VLOG_OP_INVOKEINTERFACE)))
        return (VlogPlace){NULL, VLOG_UNKNOWN};

    guint line = vlog_class_method_find_line(code.method, instruction.bci);
    const char *file = line > 0 ? vlog_class_file_resolve_line(code.file, &line) : NULL;

    return (VlogPlace){file, file != NULL ? line : VLOG_UNKNOWN};
}

VlogPlaceText
vlog_place_spell(VlogPlace place)
{
    VlogPlaceText spelled;

    g_snprintf(spelled.text, sizeof spelled.text, "%.255s:%" G_GINT64_FORMAT, place.file,
               place.line);
    return spelled;
}

guint
vlog_class_path_find_line(VlogClassPath *class_path, const char *method, gint64 bci,
                          const char **source_file)
{
    g_return_val_if_fail(class_path != NULL && method != NULL, 0);

    VlogPlace place = vlog_class_path_find_place(class_path, method, bci);

    if (source_file != NULL)
        *source_file = place.file;
    return (guint)vlog_known_or(place.line, 0);
}

gboolean
vlog_class_path_may_hold(VlogClassPath *class_path, const char *method)
{
    if (!vlog_class_path_has_classes(class_path))
        return FALSE;

    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&class_path->lock);
    g_autofree char *name = spell_class(method);
    g_autofree char *folder = spell_folder(name);

    return vlog_roots_may_have_folder(get_class_roots(class_path), folder);
}

static GPtrArray *
split_lines(GBytes *bytes)
{
    g_autofree char *text = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);

    for (const char *line = text; line != NULL && *line != '\0';) {
        gsize length = strcspn(line, "\r\n");

        g_ptr_array_add(lines, g_strndup(line, length));
        line += length + (line[length] != '\0') + g_str_has_prefix(line + length, "\r\n");
    }
    return lines;
}

const GPtrArray *
vlog_class_path_get_source(VlogClassPath *class_path, const VlogClassFile *file)
{
    if (!vlog_class_path_has_sources(class_path) || file->source_file == NULL)
        return NULL;

    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&class_path->lock);
    Class *class = vlog_name_table_ensure(&class_path->classes, file->name, NULL);
    g_autofree char *folder = spell_folder(file->name);
    g_autofree char *name = g_strconcat(folder, file->source_file, NULL);
    g_autoptr(GBytes) bytes = NULL;
    gboolean exists;

    if (class->source != NULL)
        return class->source;
    if (class_path->source_roots == NULL)
        class_path->source_roots = vlog_roots_new(class_path->source_text, class_path->warnings);
    if (strchr(file->source_file, '/') == NULL) {
        bytes = vlog_roots_read(class_path->source_roots, name, &exists);
        /* Kotlin's files need not lie in their package's folder. */
        if (!exists)
            bytes = vlog_roots_read(class_path->source_roots, file->source_file, &exists);
    }
    if (bytes != NULL)
        class->source = split_lines(bytes);
    else if (class->lack == LACK_NONE)
        class->lack = LACK_SOURCE;
    return class->source;
}

GStrv
vlog_class_path_list_warnings(VlogClassPath *class_path)
{
    static const char *const words[N_LACKS] = {
        [LACK_CLASS] = "is not on the class path, so it has no lines",
        [LACK_MATCH] = "does not match the log, so it has no lines: give the classes that ran",
        [LACK_LINES] = "has no line numbers: compile it with -g",
        [LACK_SOURCE] = "has no source file on the source path",
    };

    g_return_val_if_fail(class_path != NULL, NULL);

    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&class_path->lock);
    g_autoptr(GStrvBuilder) warnings = g_strv_builder_new();

    get_class_roots(class_path);
    for (guint i = 0; i < class_path->warnings->len; i++)
        g_strv_builder_add(warnings, class_path->warnings->pdata[i]);
    for (Lack lack = LACK_CLASS; lack < N_LACKS; lack++) {
        g_autoptr(GString) warning = g_string_new(NULL);
        guint count = 0;

        for (guint i = 0; i < class_path->classes.records->len; i++) {
            const Class *class = class_path->classes.records->pdata[i];

            if (class->lack == lack && count++ == 0)
                g_string_printf(warning, "%s.class %s", class->name,
                                lack == LACK_READABLE ? class->why : words[lack]);
        }
        if (lack == LACK_READABLE)
            g_string_append(warning, ", so it has no lines");
        if (count > 1)
            g_string_append_printf(warning, " (and %u more like it)", count - 1);
        if (count > 0)
            g_strv_builder_add(warnings, warning->str);
    }
    return g_strv_builder_end(warnings);
}
