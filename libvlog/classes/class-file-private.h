/* A class file's methods, instructions and line numbers. */
#pragma once

#include <glib.h>

typedef enum {
    VLOG_OP_INVOKESPECIAL = 183,
    VLOG_OP_INVOKEINTERFACE = 185,
    VLOG_OP_NEW = 187,
    VLOG_OP_NEWARRAY = 188,
    VLOG_OP_ANEWARRAY = 189,
    VLOG_OP_MONITORENTER = 194,
} VlogOpcode;

typedef struct {
    guint bci;
    guint line;
} VlogLineStart;

typedef struct {
    const char *name;
    const char *descriptor;
    const guint8 *code; /* NULL if it is abstract or native */
    guint code_length;
    GArray *lines; /* of VlogLineStart, by index */
} VlogClassMethod;

/* Lines that stand for those of another file. */
typedef struct {
    guint64 first;
    guint64 count;
    guint64 origin;
    const char *file;
} VlogLineRange;

typedef struct {
    GBytes *bytes;
    GArray *pool;            /* of guint32: where each constant begins; 0 in an unused slot */
    GHashTable *texts;       /* the constants that were needed as strings, by index */
    const char *name;        /* with slashes */
    const char *source_file; /* may be NULL */
    GArray *methods;
    GArray *inlined_lines; /* of VlogLineRange */
    GStringChunk *inlined_files;
} VlogClassFile;

/* class-file.c */

/* Takes the bytes. On failure, `why` is a static text. */
VlogClassFile *vlog_class_file_read(GBytes *bytes, const char **why);
void vlog_class_file_free(VlogClassFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(VlogClassFile, vlog_class_file_free)

/* As in the line table; 0 if unknown. */
guint vlog_class_method_find_line(const VlogClassMethod *method, guint bci);
/* The file that a line of the table belongs to, or NULL. Corrects the line for inlined code. */
const char *vlog_class_file_resolve_line(const VlogClassFile *file, guint *line);
/* "demo/Cart" for a class, "demo/Cart.add(I)V" for a member; NULL for any other constant. */
char *vlog_class_file_name_constant(const VlogClassFile *file, guint index);

/* instructions.c */

typedef struct {
    guint bci;
    guint length;
    guint opcode;
    guint constant; /* the class or member that it names, or 0 */
} VlogInstruction;

/* Begin with zeros. Returns FALSE at the end, or at an instruction that is not whole. */
gboolean vlog_instruction_next(const VlogClassMethod *method, VlogInstruction *instruction);
/* Returns FALSE unless one begins at that index. */
gboolean vlog_instruction_at(const VlogClassMethod *method, gint64 bci, VlogInstruction *found);
/* "invokevirtual demo/Cart.add(I)V" */
char *vlog_instruction_spell(const VlogClassFile *file, const VlogInstruction *instruction);
/* The `new` whose object the constructor call at that index initializes, or -1. */
gint64 vlog_instruction_find_new(const VlogClassFile *file, const VlogClassMethod *method,
                                 gint64 constructor_bci);
