/* What OpenJ9 says of its JIT outside the verbose log: crash reports and warnings. */
#include "formats/openj9/openj9-private.h"

/* The top half of a vmState names the component that was running. */
#define COMPILER_STATE 0x0005

void
vlog_openj9_take_crashed_method(Cursor *at, VlogEvent *event)
{
    skip_spaces(at);

    const char *end = vlog_openj9_find_signature_end(at);
    if (end == NULL)
        return;
    take_method(at, end, event);
    if (skip(at, " at level: ") || skip(at, " ("))
        take_text(at, at->p + strspn(at->p, G_CSET_a_2_z "- "), event, VLOG_FIELD_LEVEL);
}

gboolean
vlog_openj9_take_vm_state(Cursor *at, VlogEvent *event)
{
    if (!skip_spaces(at) || !take_hex(at, event, VLOG_FIELD_VM_STATE) || at->p == at->cut)
        return FALSE;

    gint64 component = vlog_event_number(event, VLOG_FIELD_VM_STATE) >> 16;
    vlog_event_set_text(event, VLOG_FIELD_NAME,
                        component == COMPILER_STATE ? "compiler" : "elsewhere");
    return TRUE;
}

void
vlog_openj9_take_crashed_module(Cursor *at, VlogEvent *event)
{
    const char *name = at->end;

    while (name > at->p && name[-1] != '/' && name[-1] != '\\')
        name--;
    event->kind = VLOG_EVENT_CRASH;
    vlog_event_set_text(event, VLOG_FIELD_NAME, "elsewhere");
    vlog_event_set_text(event, VLOG_FIELD_TEXT, name);
    /* The JIT's library also has helpers that any thread calls, so it tells nothing alone. */
    vlog_event_set_text(event, VLOG_FIELD_TAG,
                        strstr(name, "j9gc") != NULL                                  ? "gc"
                        : strstr(name, "j9") != NULL || strstr(name, "jclse") != NULL ? "vm"
                                                                                      : "native");
}

static gboolean
scan_method(Cursor *at, VlogEvent *event, const char *where)
{
    if (where != NULL)
        vlog_event_set_text(event, VLOG_FIELD_NAME, where);
    vlog_openj9_take_crashed_method(at, event);
    return vlog_event_has(event, VLOG_FIELD_METHOD);
}

/* Type=Segmentation error vmState=0x00050080
 * Method_being_compiled=demo/Cart.size()I
 * compiling demo/Cart.size()I at level: cold */
static gboolean
scan_crash(Cursor *at, VlogEvent *event)
{
    if (skip(at, "vmState=0x") || skip(at, "VMState: 0x"))
        return vlog_openj9_take_vm_state(at, event);
    if (skip(at, "Method_being_compiled="))
        return scan_method(at, event, "compiler");
    if (skip(at, "Compiled_method="))
        return scan_method(at, event, "compiled_code");
    if (skip(at, "compiling "))
        return find(at, " at level: ") != NULL && scan_method(at, event, "compiler");
    if (skip(at, "JVMDUMP053I JIT dump is recompiling "))
        return scan_method(at, event, NULL);
    if (skip(at, "JVMDUMP051I JIT dump occurred in 'JIT Compilation Thread")) {
        vlog_event_set_text(event, VLOG_FIELD_NAME, "compiler");
        return TRUE;
    }
    if (skip(at, "Module=") &&
        (find(at, ".so") != NULL || find(at, ".dll") != NULL || find(at, ".dylib") != NULL)) {
        vlog_openj9_take_crashed_module(at, event);
        return TRUE;
    }
    /* The JIT's own assertions are worded otherwise. */
    if (!skip(at, "** ASSERTION FAILED **"))
        return FALSE;
    vlog_event_set_text(event, VLOG_FIELD_NAME, "elsewhere");
    vlog_event_set_text(event, VLOG_FIELD_TAG, find(at, "gc") != NULL ? "gc" : "vm");
    vlog_event_set_text(event, VLOG_FIELD_TEXT, "a failed assertion");
    return TRUE;
}

/* JVMJITM004W AOT code in shared class cache cannot execute on current processor. Ignoring ... */
static gboolean
scan_warning(Cursor *at, VlogEvent *event)
{
    if (skip(at, "JVMSHRC096I ")) {
        event->kind = VLOG_EVENT_MESSAGE;
        vlog_event_set_text(event, VLOG_FIELD_TAG, "JVMSHRC");
        vlog_event_set_text(event, VLOG_FIELD_NAME, "shared_cache_exhausted");
        return TRUE;
    }
    if (!skip(at, "JVMJITM") || !is_digit(*at->p))
        return FALSE;
    event->kind = VLOG_EVENT_MESSAGE;
    vlog_event_set_text(event, VLOG_FIELD_TAG, "JVMJITM");
    if (find(at, "Ignoring AOT code") != NULL)
        vlog_event_set_text(event, VLOG_FIELD_NAME, "aot_rejected");
    else if (find(at, "No more space for AOT code") != NULL)
        vlog_event_set_text(event, VLOG_FIELD_NAME, "shared_cache_full");
    return TRUE;
}

/* The header has TR_Options on the line after the other options: ",count=50#INFO:". Without
 * other options, it has no comma. */
static gboolean
scan_environment_options(Cursor *at, VlogEvent *event)
{
    const char *end = find(at, "#INFO:");

    if (end == NULL || next_space(at, at->p) < end)
        return FALSE;
    event->kind = VLOG_EVENT_HEADER;
    vlog_event_set_text(event, VLOG_FIELD_NAME,
                        skip(at, ",") ? "environment_options" : NAME_LONE_OPTIONS);
    take_text(at, end, event, VLOG_FIELD_TEXT);
    return TRUE;
}

gboolean
vlog_openj9_scan_console(Cursor *at, VlogEvent *event)
{
    if (*at->p == ',' || (at->p == at->line->start && g_str_has_suffix(at->p, "#INFO:  ")))
        return scan_environment_options(at, event);
    vlog_event_set_text(event, VLOG_FIELD_TEXT, at->p);
    event->kind = VLOG_EVENT_CRASH;
    return scan_warning(at, event) || scan_crash(at, event);
}
