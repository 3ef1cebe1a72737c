/* Look-ups in a JVM's tables. */
#include "vms/hotspot-private.h"

#define HOT_CONSTRUCTOR_CALLS 100

const VlogVm *const vlog_vms[] = {
    &vlog_openj9_vm,
    &vlog_hotspot_vm,
    NULL,
};

const VlogVm vlog_unknown_vm = {
    .title = "HotSpot",
    .loop_compiles = "OSR compiles",
    .code_title = "Code",
    .times_option = VLOG_HOTSPOT_LOGGING,
    .inlining_option = VLOG_HOTSPOT_LOGGING,
    .inlining_lines = "inlining records",
};

const char *
vlog_vm_explain_recompile(const VlogVm *vm, char letter)
{
    const char *words = vm->recompile_reasons != NULL ? vm->recompile_reasons[letter & 0x7F] : NULL;

    return words != NULL ? words : "a reason new to libvlog";
}

const VlogFailureKind *
vlog_vm_classify_failure(const VlogVm *vm, const char *reason)
{
    const VlogFailureKind *kind = vm->failures;

    while (kind->words != NULL && strstr(reason, kind->words) == NULL)
        kind++;
    return kind;
}

const VlogCallReason *
vlog_vm_explain_call(const VlogVm *vm, const char *reason)
{
    static const VlogCallReason unknown = {0};
    const VlogCallReason *known =
        vm->explains_calls && reason != NULL ? vm->call_reasons : &unknown;

    while (known->words != NULL && !g_str_has_prefix(reason, known->words))
        known++;
    return known;
}

gboolean
vlog_vm_is_hot_refusal(const VlogVm *vm, const VlogEvent *call)
{
    /* HotSpot calls any large constructor hot, as it hopes to do without the object. */
    return call->kind == VLOG_EVENT_CALLED &&
           vlog_vm_explain_call(vm, vlog_event_text(call, VLOG_FIELD_REASON))->is_hot_and_too_big &&
           (strstr(vlog_event_text(call, VLOG_FIELD_METHOD), "<init>") == NULL ||
            vlog_event_number(call, VLOG_FIELD_CALLS) >= HOT_CONSTRUCTOR_CALLS);
}

gboolean
vlog_begins_with_any(const char *text, const char *const *beginnings)
{
    for (; text != NULL && beginnings != NULL && *beginnings != NULL; beginnings++) {
        if (g_str_has_prefix(text, *beginnings))
            return TRUE;
    }
    return FALSE;
}

gboolean
vlog_vm_is_platform_method(const VlogVm *vm, const char *method)
{
    return vlog_begins_with_any(method, vm->platform_packages);
}
