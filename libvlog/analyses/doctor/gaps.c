/* An input says what it shows, and a rule what it needs. What is left was not checked. */
#include "analyses/doctor/doctor-private.h"
#include "analyses/doctor/rules-private.h"

#define MAX_LINES 3

typedef struct {
    const char *better_input;
    VlogShows shows;
} Lack;

static const struct {
    VlogShows shows;
    const char *words;
} subjects[] = {
    {VLOG_SHOWS_COMPILES, "what was compiled"},
    {VLOG_SHOWS_FAILURES, "failed compiles"},
    {VLOG_SHOWS_TIMES, "compile times"},
    {VLOG_SHOWS_TRAPS, "code that falls back to the interpreter"},
    {VLOG_SHOWS_INLINING, "methods too large to inline or compile"},
    {VLOG_SHOWS_CODE_CACHE, "a full code cache"},
    {VLOG_SHOWS_OPTIONS, "the JVM's options"},
};

void
vlog_gaps_init(VlogGaps *gaps)
{
    static const VlogColumn columns[] = {{"id", NULL, VLOG_TYPE_TEXT},
                                         {"needs", NULL, VLOG_TYPE_TEXT}};

    gaps->rules = VLOG_TABLE_NEW(columns);
    vlog_name_table_init(&gaps->lacks, sizeof(Lack));
}

void
vlog_gaps_clear(VlogGaps *gaps)
{
    vlog_table_free(gaps->rules);
    vlog_name_table_clear(&gaps->lacks, NULL);
}

static gboolean
has_id(const VlogTable *table, guint first_row, const char *id)
{
    for (guint row = first_row; row < table->n_rows; row++) {
        if (g_str_equal(vlog_table_get_string(table, row, "id"), id))
            return TRUE;
    }
    return FALSE;
}

static void
add_rule(VlogGaps *gaps, const char *id, const char *needs)
{
    if (!has_id(gaps->rules, 0, id))
        VLOG_ADD_ROW(gaps->rules, TEXT(id), TEXT(needs));
}

static void
add_lack(VlogGaps *gaps, const char *better, VlogShows lacks)
{
    Lack *lack = gaps->lacks.records->len < MAX_LINES
                     ? vlog_name_table_ensure(&gaps->lacks, better, NULL)
                     : vlog_name_table_find(&gaps->lacks, better);

    if (lack != NULL)
        lack->shows |= lacks;
}

/* "a, b or c" */
static char *
name_subjects(VlogShows shows)
{
    GString *words = g_string_new(NULL);

    for (gsize i = 0; i < G_N_ELEMENTS(subjects); i++) {
        if (!(shows & subjects[i].shows))
            continue;
        shows &= ~subjects[i].shows;
        g_string_append_printf(words, "%s%s",
                               words->len == 0 ? ""
                               : shows != 0    ? ", "
                                               : " or ",
                               subjects[i].words);
    }
    return g_string_free(words, FALSE);
}

static char *
name_better_input(const VlogSymptoms *symptoms)
{
    const VlogEvidence *first = &symptoms->evidence[VLOG_SYMPTOM_FIRST_LINE];
    VlogCase facts = {.methods = (const char *[]){NULL},
                      .headers = first->headers != NULL ? first->headers : symptoms->headers};
    g_autoptr(GPtrArray) options =
        vlog_vm_spell_options(symptoms->vm, symptoms->vm->times_option, &facts, NULL);
    g_autofree char *quoted = vlog_quote_options(options);

    /* A watch shows those. */
    if (symptoms->doctor->source->is_running &&
        !(vlog_symptoms_get_shows(symptoms) & VLOG_SHOWS_INVALIDATIONS))
        return g_strdup(symptoms->vm->more_of_process);
    return options->len > 0 ? g_strconcat("the log of a run with ", quoted, NULL)
                            : g_strdup("the whole log of a JVM that has compiled and then exited");
}

void
vlog_gaps_add(VlogGaps *gaps, const VlogDoctor *doctor, guint first_row)
{
    const VlogSymptoms *symptoms = doctor->symptoms;
    VlogShows shows = vlog_symptoms_get_shows(symptoms), lacks = 0;
    g_autofree char *better = NULL;

    for (const VlogRule *rule = vlog_rules; rule->id != NULL; rule++) {
        if ((rule->needs & ~shows) == 0 || (doctor->ignored & VLOG_BIT(rule - vlog_rules)) ||
            vlog_vm_find_advice(symptoms->vm, rule->id) == NULL ||
            has_id(doctor->findings, first_row, rule->id))
            continue;
        better = better != NULL ? better : name_better_input(symptoms);
        lacks |= rule->needs & ~shows;
        add_rule(gaps, rule->id, better);
    }
    if (lacks != 0)
        add_lack(gaps, better, lacks);
}

void
vlog_gaps_merge(VlogGaps *gaps, const VlogGaps *later)
{
    for (guint row = 0; row < later->rules->n_rows; row++)
        add_rule(gaps, vlog_table_get_string(later->rules, row, "id"),
                 vlog_table_get_string(later->rules, row, "needs"));
    for (guint i = 0; i < later->lacks.records->len; i++) {
        const Lack *lack = later->lacks.records->pdata[i];

        add_lack(gaps, lack->better_input, lack->shows);
    }
}

char *
vlog_gaps_describe(const VlogGaps *gaps, guint index)
{
    const Lack *lack = gaps->lacks.records->pdata[index];
    g_autofree char *missing = name_subjects(lack->shows);

    return g_strdup_printf("Not checked: the input does not show %s. For that, give vlog-doctor %s",
                           missing, lack->better_input);
}
