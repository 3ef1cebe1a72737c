/* Hot calls that were not inlined for the callee's size. A callee has no method id, so they are
 * kept by name. */
#include "analyses/doctor/symptoms-private.h"
#include "core/name-table-private.h"

typedef struct {
    gboolean is_own;      /* the application's */
    VlogOccurrence first; /* its size is the callee's */
    gint64 sites;
    gint64 calls; /* at the hottest site */
    gboolean is_compiled;
    char name[];
} Callee;

GHashTable *
vlog_hot_calls_new(void)
{
    return g_hash_table_new_full(vlog_hash_name, g_str_equal, NULL, g_free);
}

static Callee *
ensure_callee(VlogSymptoms *symptoms, const char *name)
{
    Callee *callee = g_hash_table_lookup(symptoms->hot_calls, name);

    if (callee == NULL) {
        callee = g_malloc0(sizeof *callee + strlen(name) + 1);
        g_stpcpy(callee->name, name);
        callee->is_own = !vlog_vm_is_platform_method(symptoms->vm, name);
        g_hash_table_insert(symptoms->hot_calls, callee->name, callee);
    }
    return callee;
}

void
vlog_hot_calls_add(VlogSymptoms *symptoms, const VlogEvent *event)
{
    const VlogVm *vm = symptoms->vm;
    const char *name = vlog_event_text(event, VLOG_FIELD_METHOD);
    gint64 bytes = vlog_event_number(event, VLOG_FIELD_BYTECODE_BYTES);

    if (vlog_event_is_attempt(event) && vlog_vm_is_huge(vm, event))
        ensure_callee(symptoms, name)->is_compiled = TRUE;
    if (event->kind != VLOG_EVENT_CALLED || !vlog_vm_is_hot_refusal(vm, event))
        return;

    Callee *callee = ensure_callee(symptoms, name);
    if (callee->sites++ == 0) {
        callee->first = vlog_occurrence_of(event, bytes);
        /* The event's texts are gone when the run ends. */
        callee->first.method = callee->name;
        callee->first.level = callee->first.detail = NULL;
    }
    callee->first.size = MAX(callee->first.size, bytes);
    callee->calls = MAX(callee->calls, vlog_event_number(event, VLOG_FIELD_CALLS));
}

static void
record(VlogSymptoms *symptoms, VlogSymptom symptom, const Callee *callee, gint64 size)
{
    VlogOccurrence occurrence = callee->first;

    occurrence.size = size;
    vlog_evidence_add(&symptoms->evidence[symptom], occurrence);
}

static void
record_callee(VlogSymptoms *symptoms, const Callee *callee)
{
    const VlogVm *vm = symptoms->vm;
    gint64 bytes = callee->first.size;

    if (bytes > vm->huge_method_bytes && !callee->is_compiled) {
        record(symptoms, VLOG_SYMPTOM_HUGE_METHOD, callee, bytes);
        return;
    }
    /* Every large program has such calls, and only a profiler can tell which of them matter. With
     * size 0 for all, the sort order decides which is shown as the worst. */
    if (callee->is_own && symptoms->run.own_top_tier <= VLOG_FEW_HOT_METHODS)
        record(symptoms, VLOG_SYMPTOM_HOT_CALL, callee, 0);
    /* Other processors have lower defaults, but none below half. */
    if (bytes > 0 && bytes <= vm->hot_inline_bytes / 2)
        record(symptoms, VLOG_SYMPTOM_SMALL_HOT_CALL, callee, 0);
}

static int
own_and_hottest_first(gconstpointer a, gconstpointer b)
{
    const Callee *x = a, *y = b;
    int order = VLOG_COMPARE(y->is_own, x->is_own);

    order = order != 0 ? order : VLOG_COMPARE(y->calls, x->calls);
    order = order != 0 ? order : VLOG_COMPARE(y->sites, x->sites);
    return order != 0 ? order : strcmp(x->name, y->name);
}

void
vlog_hot_calls_end_run(VlogSymptoms *symptoms)
{
    g_autoptr(GHashTable) callees = symptoms->hot_calls;
    g_autoptr(GList) sorted = g_list_sort(g_hash_table_get_values(callees), own_and_hottest_first);

    for (const GList *link = sorted; link != NULL; link = link->next) {
        if (((const Callee *)link->data)->sites > 0)
            record_callee(symptoms, link->data);
    }
    symptoms->hot_calls = vlog_hot_calls_new();
}
