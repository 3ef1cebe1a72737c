/* Steps through a method's bytecode. */
#include <string.h>

#include "classes/class-file-private.h"

enum {
    IINC = 132,
    TABLESWITCH = 170,
    LOOKUPSWITCH = 171,
    GETSTATIC = 178,
    WIDE = 196
};

/* clang-format off */
static const char *const names[] = {
    "nop", "aconst_null", "iconst_m1", "iconst_0", "iconst_1", "iconst_2", "iconst_3", "iconst_4",
    "iconst_5", "lconst_0", "lconst_1", "fconst_0", "fconst_1", "fconst_2", "dconst_0", "dconst_1",
    "bipush", "sipush", "ldc", "ldc_w", "ldc2_w", "iload", "lload", "fload", "dload", "aload",
    "iload_0", "iload_1", "iload_2", "iload_3", "lload_0", "lload_1", "lload_2", "lload_3",
    "fload_0", "fload_1", "fload_2", "fload_3", "dload_0", "dload_1", "dload_2", "dload_3",
    "aload_0", "aload_1", "aload_2", "aload_3", "iaload", "laload", "faload", "daload", "aaload",
    "baload", "caload", "saload", "istore", "lstore", "fstore", "dstore", "astore", "istore_0",
    "istore_1", "istore_2", "istore_3", "lstore_0", "lstore_1", "lstore_2", "lstore_3", "fstore_0",
    "fstore_1", "fstore_2", "fstore_3", "dstore_0", "dstore_1", "dstore_2", "dstore_3", "astore_0",
    "astore_1", "astore_2", "astore_3", "iastore", "lastore", "fastore", "dastore", "aastore",
    "bastore", "castore", "sastore", "pop", "pop2", "dup", "dup_x1", "dup_x2", "dup2", "dup2_x1",
    "dup2_x2", "swap", "iadd", "ladd", "fadd", "dadd", "isub", "lsub", "fsub", "dsub", "imul",
    "lmul", "fmul", "dmul", "idiv", "ldiv", "fdiv", "ddiv", "irem", "lrem", "frem", "drem", "ineg",
    "lneg", "fneg", "dneg", "ishl", "lshl", "ishr", "lshr", "iushr", "lushr", "iand", "land", "ior",
    "lor", "ixor", "lxor", "iinc", "i2l", "i2f", "i2d", "l2i", "l2f", "l2d", "f2i", "f2l", "f2d",
    "d2i", "d2l", "d2f", "i2b", "i2c", "i2s", "lcmp", "fcmpl", "fcmpg", "dcmpl", "dcmpg", "ifeq",
    "ifne", "iflt", "ifge", "ifgt", "ifle", "if_icmpeq", "if_icmpne", "if_icmplt", "if_icmpge",
    "if_icmpgt", "if_icmple", "if_acmpeq", "if_acmpne", "goto", "jsr", "ret", "tableswitch",
    "lookupswitch", "ireturn", "lreturn", "freturn", "dreturn", "areturn", "return", "getstatic",
    "putstatic", "getfield", "putfield", "invokevirtual", "invokespecial", "invokestatic",
    "invokeinterface", "invokedynamic", "new", "newarray", "anewarray", "arraylength", "athrow",
    "checkcast", "instanceof", "monitorenter", "monitorexit", "wide", "multianewarray", "ifnull",
    "ifnonnull", "goto_w", "jsr_w",
};
/* clang-format on */

/* Those that are longer than a byte, and of a fixed length. */
static const struct {
    guint8 first;
    guint8 last;
    guint8 length;
    gboolean names_constant;
} operands[] = {
    {16, 16, 2, FALSE},   {17, 17, 3, FALSE},   {18, 18, 2, FALSE},   {19, 20, 3, FALSE},
    {21, 25, 2, FALSE},   {54, 58, 2, FALSE},   {132, 132, 3, FALSE}, {153, 168, 3, FALSE},
    {169, 169, 2, FALSE}, {178, 184, 3, TRUE},  {185, 186, 5, TRUE},  {187, 187, 3, TRUE},
    {188, 188, 2, FALSE}, {189, 189, 3, TRUE},  {192, 193, 3, TRUE},  {197, 197, 4, TRUE},
    {198, 199, 3, FALSE}, {200, 201, 5, FALSE},
};

static gint64
get_int(const VlogClassMethod *method, guint at)
{
    guint32 number = 0;

    if (at + 4 <= method->code_length)
        memcpy(&number, method->code + at, 4);
    return (gint32)GUINT32_FROM_BE(number);
}

static gint64
measure(const VlogClassMethod *method, guint bci, gboolean *names_constant)
{
    guint opcode = method->code[bci];
    guint table = (bci + 4) & ~3U;

    if (opcode == TABLESWITCH)
        return table - bci + 16 + 4 * (get_int(method, table + 8) - get_int(method, table + 4));
    if (opcode == LOOKUPSWITCH)
        return table - bci + 8 + 8 * get_int(method, table + 4);
    if (opcode == WIDE)
        return bci + 1 < method->code_length && method->code[bci + 1] == IINC ? 6 : 4;
    for (gsize i = 0; i < G_N_ELEMENTS(operands) && opcode >= operands[i].first; i++) {
        if (opcode <= operands[i].last) {
            *names_constant = operands[i].names_constant;
            return operands[i].length;
        }
    }
    return opcode < G_N_ELEMENTS(names) ? 1 : 0;
}

gboolean
vlog_instruction_next(const VlogClassMethod *method, VlogInstruction *instruction)
{
    guint bci = instruction->bci + instruction->length;
    gboolean names_constant = FALSE;
    gint64 length = bci < method->code_length ? measure(method, bci, &names_constant) : 0;

    if (length <= 0 || length > method->code_length - bci)
        return FALSE;
    *instruction =
        (VlogInstruction){bci, length, method->code[bci],
                          names_constant ? method->code[bci + 1] << 8 | method->code[bci + 2] : 0};
    return TRUE;
}

gboolean
vlog_instruction_at(const VlogClassMethod *method, gint64 bci, VlogInstruction *found)
{
    for (*found = (VlogInstruction){0}; vlog_instruction_next(method, found);) {
        if (found->bci >= bci)
            return found->bci == bci;
    }
    return FALSE;
}

char *
vlog_instruction_spell(const VlogClassFile *file, const VlogInstruction *instruction)
{
    g_autofree char *constant = vlog_class_file_name_constant(file, instruction->constant);

    return g_strjoin(" ", names[instruction->opcode], constant, NULL);
}

gint64
vlog_instruction_find_new(const VlogClassFile *file, const VlogClassMethod *method,
                          gint64 constructor_bci)
{
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(guint));

    for (VlogInstruction at = {0}; vlog_instruction_next(method, &at);) {
        if (at.opcode == VLOG_OP_NEW)
            g_array_append_val(open, at.bci);
        if (at.opcode != VLOG_OP_INVOKESPECIAL || open->len == 0)
            continue;

        g_autofree char *callee = vlog_class_file_name_constant(file, at.constant);

        if (callee == NULL || strstr(callee, ".<init>(") == NULL)
            continue;
        if (at.bci == constructor_bci)
            return g_array_index(open, guint, open->len - 1);
        g_array_set_size(open, open->len - 1);
    }
    return -1;
}
