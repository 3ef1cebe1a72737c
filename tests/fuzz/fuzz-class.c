/* The input is a class file, and is tried as a jar too. */
#include "classes/class-file-private.h"
#include "classes/roots-private.h"
#include "fuzz.h"

static void
read_method(const VlogClassFile *file, const VlogClassMethod *method)
{
    for (VlogInstruction at = {0}; vlog_instruction_next(method, &at);) {
        g_autofree char *text = vlog_instruction_spell(file, &at);
        guint line = vlog_class_method_find_line(method, at.bci);

        g_assert_cmpuint(at.bci + at.length, <=, method->code_length);
        g_assert_cmpint(*text, !=, '\0');
        vlog_class_file_resolve_line(file, &line);
        if (at.opcode == VLOG_OP_INVOKESPECIAL)
            g_assert_cmpint(vlog_instruction_find_new(file, method, at.bci), <, at.bci);
    }
}

static void
read_class(GBytes *bytes)
{
    const char *why = NULL;
    g_autoptr(VlogClassFile) file = vlog_class_file_read(bytes, &why);

    g_assert_true((file == NULL) != (why == NULL));
    for (guint i = 0; file != NULL && i < file->methods->len; i++)
        read_method(file, &g_array_index(file->methods, VlogClassMethod, i));
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    VlogJar *jar = vlog_jar_new(g_bytes_new(data, size));

    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    read_class(g_bytes_new(data, size));
    for (guint i = 0; jar != NULL && i < vlog_jar_list(jar)->len; i++) {
        GBytes *member = vlog_jar_read(jar, vlog_jar_list(jar)->pdata[i]);

        if (member != NULL)
            read_class(member);
    }
    g_clear_pointer(&jar, vlog_jar_free);
    return 0;
}
