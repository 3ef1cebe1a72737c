/* A method's code, with what the JIT did at each line. */
#include "analyses/optimizations/final-code-private.h"
#include "render/figure-private.h"

typedef struct {
    gint64 bci;
    VlogPlace place;
    char *words;
} Note;

VlogTable *
vlog_listing_new(void)
{
    static const VlogColumn columns[] = {
        {"method", NULL, VLOG_TYPE_METHOD},    {"source_file", NULL, VLOG_TYPE_TEXT},
        {"source_line", "Line", VLOG_TYPE_ID}, {"bci", "BCI", VLOG_TYPE_ID},
        {"code", "Code", VLOG_TYPE_TEXT},      {"note", "Note", VLOG_TYPE_TEXT},
    };

    return VLOG_TABLE_NEW(columns);
}

static char *
describe(const VlogCodeSite *site)
{
    const VlogCodeFact *fact = site->any;
    g_autofree char *name =
        vlog_code_fact_name(site->optimized.holder != NULL ? &site->optimized : fact);

    if (fact->kind == VLOG_CODE_TRAP)
        return g_strdup_printf("fell back to the interpreter %s: %s", COUNTED(site->traps, "time"),
                               fact->target != NULL ? fact->target : "no reason is logged");

    g_autofree char *first =
        vlog_code_fact_describe(site->optimized.holder != NULL ? &site->optimized : &site->kept);
    /* An eliminated lock has its callee's mark all the same. */
    gboolean varies =
        site->optimized.holder != NULL && site->kept.holder != NULL && fact->kind != VLOG_CODE_LOCK;
    g_autofree char *second = varies ? vlog_code_fact_describe(&site->kept) : NULL;

    return g_strconcat(name, fact->is_in_callee ? ", in inlined code: " : ": ", first,
                       varies ? "; in another copy, " : NULL, second, NULL);
}

/* A constructor's call of another looks like an allocation, and inlined code's are too many. */
static gboolean
is_worth_a_note(const VlogCodeSite *site, gint64 bci)
{
    const VlogCodeFact *fact = site->any;

    if (fact->kind == VLOG_CODE_TRAP || fact->kind == VLOG_CODE_CALL ||
        site->optimized.holder != NULL)
        return TRUE;
    return !fact->is_in_callee &&
           (bci != fact->bci || strstr(fact->holder->name, "<init>") == NULL);
}

static void
clear_note(gpointer note)
{
    g_free(((Note *)note)->words);
}

static int
compare_notes(gconstpointer a, gconstpointer b)
{
    return VLOG_COMPARE(((const Note *)a)->bci, ((const Note *)b)->bci);
}

static GArray *
list_notes(const VlogFinalCode *code, const VlogCodeMethod *method)
{
    GArray *notes = g_array_new(FALSE, FALSE, sizeof(Note));

    g_array_set_clear_func(notes, clear_note);
    for (guint i = 0; method->sites != NULL && i < method->sites->len; i++) {
        const VlogCodeSite *site = method->sites->pdata[i];
        gint64 bci = vlog_code_fact_find_bci(site->any, code->class_path);

        if (is_worth_a_note(site, bci))
            g_array_append_vals(
                notes,
                &(Note){MAX(bci, 0),
                        vlog_class_path_find_place(code->class_path, method->name, bci),
                        describe(site)},
                1);
    }
    g_array_sort(notes, compare_notes);
    return notes;
}

static void
add_note(VlogTable *listing, const char *method, Note *note)
{
    g_autofree char *words = g_steal_pointer(&note->words);

    if (words != NULL)
        VLOG_ADD_ROW(listing, TEXT(method), TEXT(note->place.file), NUMBER(note->place.line),
                     NUMBER(note->bci), TEXT(NULL), TEXT(words));
}

/* Returns FALSE if the source is too short to be the class's. */
static gboolean
add_source(VlogTable *listing, const char *method, VlogCode code, const GPtrArray *source,
           GArray *notes)
{
    guint first = G_MAXUINT, last = 0;

    for (guint i = 0; i < code.method->lines->len; i++) {
        guint logged = g_array_index(code.method->lines, VlogLineStart, i).line, line = logged;

        if (line > 0 && vlog_class_file_resolve_line(code.file, &line) != NULL && line == logged) {
            first = MIN(first, line);
            last = MAX(last, line);
        }
    }
    if (last == 0 || last > source->len)
        return FALSE;
    for (guint line = first; line <= last; line++) {
        g_autoptr(GString) text = g_string_new(source->pdata[line - 1]);

        g_string_replace(text, "\t", "    ", 0);
        VLOG_ADD_ROW(listing, TEXT(method), TEXT(code.file->source_file), NUMBER(line),
                     NUMBER(VLOG_UNKNOWN), TEXT(text->str), TEXT(NULL));
        for (guint i = 0; i < notes->len; i++) {
            Note *note = &g_array_index(notes, Note, i);

            if (note->place.line == line && g_str_equal(note->place.file, code.file->source_file))
                add_note(listing, method, note);
        }
    }
    return TRUE;
}

static void
add_bytecode(VlogTable *listing, const char *method, VlogCode code, GArray *notes)
{
    guint next = 0;

    for (VlogInstruction at = {0}; vlog_instruction_next(code.method, &at);) {
        g_autofree char *text = vlog_instruction_spell(code.file, &at);
        guint line = vlog_class_method_find_line(code.method, at.bci);
        const char *file = line > 0 ? vlog_class_file_resolve_line(code.file, &line) : NULL;

        VLOG_ADD_ROW(listing, TEXT(method), TEXT(file), NUMBER(file != NULL ? line : VLOG_UNKNOWN),
                     NUMBER(at.bci), TEXT(text), TEXT(NULL));
        for (; next < notes->len && g_array_index(notes, Note, next).bci <= at.bci; next++)
            add_note(listing, method, &g_array_index(notes, Note, next));
    }
}

void
vlog_listing_add(VlogTable *listing, const VlogFinalCode *code, const VlogCodeMethod *method)
{
    g_autoptr(GArray) notes = list_notes(code, method);
    VlogCode found = vlog_class_path_find_code(code->class_path, method->name);
    const GPtrArray *source =
        found.file != NULL ? vlog_class_path_get_source(code->class_path, found.file) : NULL;

    if (found.method != NULL &&
        (source == NULL || !add_source(listing, method->name, found, source, notes)))
        add_bytecode(listing, method->name, found, notes);
    /* Those without a line here: all, if the class is missing. */
    for (guint i = 0; i < notes->len; i++)
        add_note(listing, method->name, &g_array_index(notes, Note, i));
}

static gboolean
follows_its_code(const VlogTable *listing, guint row)
{
    guint above = row;

    while (above > 0 && vlog_table_get_string(listing, above, "code") == NULL)
        above--;
    return vlog_table_get_string(listing, above, "code") != NULL &&
           vlog_table_number(listing, above, "source_line") ==
               vlog_table_number(listing, row, "source_line");
}

char *
vlog_listing_spell(const VlogTable *listing, guint row)
{
    const char *code = vlog_table_get_string(listing, row, "code");
    const char *note = vlog_table_get_string(listing, row, "note");
    const char *file = vlog_table_get_string(listing, row, "source_file");
    gint64 line = vlog_table_number(listing, row, "source_line");
    gint64 bci = vlog_table_number(listing, row, "bci");

    if (code != NULL && !vlog_known(bci))
        return g_strdup_printf("%5s  %s", AS_ID(line), code);
    if (code != NULL)
        return g_strdup_printf("%5s  @%-4s %s", AS_ID(line), AS_ID(bci), code);
    if (follows_its_code(listing, row))
        return g_strdup_printf("       ^ %s", note);
    return file != NULL ? g_strdup_printf("       %s:%s  %s", file, AS_ID(line), note)
                        : g_strdup_printf("       @%-4s %s", AS_ID(bci), note);
}
