/* The lines of an hs_err file that tell where the JVM crashed, and why. */
#include "formats/hotspot/text-private.h"
#include "vms/hotspot-private.h"

/* How the JVM's own functions and source files begin, by the part that they belong to. */
static const char *const c2_functions[] = {"Phase",
                                           "Compile::",
                                           "C2",
                                           "Node::",
                                           "ConnectionGraph::",
                                           "Matcher::",
                                           "Parse::",
                                           "GraphKit::",
                                           "LibraryCallKit::",
                                           "SuperWord::",
                                           "VTransform",
                                           "VLoop",
                                           "IdealLoopTree::",
                                           "InlineTree::",
                                           "Scheduling::",
                                           "Type::",
                                           "TypePtr::",
                                           "TypeInt::",
                                           "TypeLong::",
                                           "TypeOopPtr::",
                                           "TypeInstPtr::",
                                           "TypeAryPtr::",
                                           "Block::",
                                           "IndexSet",
                                           "RegMask::",
                                           "StringConcat::",
                                           "Unique_Node_List::",
                                           NULL};
static const char *const c2_node_methods[] = {
    "Node::Ideal",    "Node::Value", "Node::Identity",       "Node::bottom_type",
    "Node::adr_type", "Node::emit",  "Node::is_unreachable", NULL};
static const char *const c1_functions[] = {"LinearScan",
                                           "GraphBuilder::",
                                           "LIR",
                                           "Compilation::",
                                           "ValueStack::",
                                           "Canonicalizer::",
                                           "BlockListBuilder::",
                                           "BlockBegin::",
                                           "RangeCheckEliminator::",
                                           "ComputeLinearScanOrder::",
                                           NULL};
static const char *const compiler_functions[] = {"ciEnv::",
                                                 "ciMethod",
                                                 "ciTypeFlow::",
                                                 "ciObjectFactory::",
                                                 "ciInstanceKlass::",
                                                 "BCEscapeAnalyzer::",
                                                 NULL};
static const char *const gc_functions[] = {"G1",
                                           "void G1",
                                           "PS",
                                           "void PS",
                                           "ParNew",
                                           "ParScan",
                                           "ParCompaction",
                                           "DefNew",
                                           "MarkSweep::",
                                           "CMS",
                                           "Shenandoah",
                                           "ZMark",
                                           "ZBarrier",
                                           "ZRelocate",
                                           "oopDesc* PS",
                                           "void OopOopIterate",
                                           NULL};
static const char *const c2_files[] = {
    "loopnode.", "loopopts.", "loopTransform.", "loopPredicate.", "compile.cpp", "matcher.",
    "escape.",   "phaseX.",   "chaitin.",       "superword.",     "node.cpp",    "ifnode.",
    "cfgnode.",  "memnode.",  "output.cpp",     "gcm.cpp",        "lcm.cpp",     "type.cpp",
    "parse1.",   "parse2.",   "macro.cpp",      "split_if.",      NULL};

/* `part` is the compiler, or the kind of code outside the JIT; NULL if the line does not tell. */
static gboolean
set_crash(VlogEvent *event, const char *place, const char *part, const char *text)
{
    event->kind = VLOG_EVENT_CRASH;
    vlog_event_set_text(event, VLOG_FIELD_NAME, place);
    if (part != NULL)
        vlog_event_set_text(event, VLOG_FIELD_TAG, part);
    vlog_event_set_text(event, VLOG_FIELD_TEXT, text);
    return TRUE;
}

static const char *
skip_compiler(Cursor *at)
{
    return skip(at, "c1 ") || skip(at, "C1 ")         ? "C1"
           : skip(at, "c2 ") || skip(at, "C2 ")       ? "C2"
           : skip(at, "jvmci ") || skip(at, "JVMCI ") ? "JVMCI"
                                                      : NULL;
}

/* J 318% c2 demo.Cart.scan([I)V java.base (204 bytes) @ 0x00007f44 [0x00007f40+0x4]
 * JDK 7 has only the method. */
static gboolean
scan_compiled_frame(Cursor *at, VlogEvent *event)
{
    const char *text = at->p, *compiler = NULL, *descriptor = strchr(at->p, '(');

    if (descriptor == NULL)
        return FALSE;
    if (take_int(at, event, VLOG_FIELD_COMPILE_ID)) {
        skip(at, "%");
        skip_spaces(at);
        /* A wrapper of a native method names no compiler. */
        if ((compiler = skip_compiler(at)) == NULL)
            return find(at, " bytes)") != NULL && set_crash(event, "elsewhere", "native", text);
    }

    const char *end = next_space(at, descriptor);

    if (compiler == NULL && (next_space(at, at->p) != at->end || strchr(descriptor, ')') == NULL))
        return FALSE;
    if (end != at->cut)
        vlog_hotspot_set_method(event, vlog_arena_copy(at->line->strings, at->p, end - at->p),
                                end - at->p);
    return set_crash(event, "compiled_code", compiler, text);
}

/* [libjvm.so+0xac4113]  PhaseIdealLoop::build_loop_late_post_work(Node*, bool)+0xe3 */
static gboolean
scan_vm_frame(Cursor *at, VlogEvent *event)
{
    const char *text = at->p, *bracket = strchr(at->p, ']');

    at->p = bracket != NULL ? bracket + 1 : at->end;
    skip_spaces(at);

    const char *node = find(at, "Node::");

    if (vlog_begins_with_any(at->p, c2_functions) ||
        (vlog_begins_with_any(node, c2_node_methods) && node < next_space(at, at->p)))
        return set_crash(event, "compiler", "C2", text);
    if (vlog_begins_with_any(at->p, c1_functions))
        return set_crash(event, "compiler", "C1", text);
    if (vlog_begins_with_any(at->p, compiler_functions))
        return set_crash(event, "compiler", NULL, text);
    /* Compiled code calls this where its compiler thought that it could never get. */
    if (starts_with(at->p, "MacroAssembler::debug"))
        return set_crash(event, "compiled_code", NULL, text);
    return set_crash(event, "elsewhere", vlog_begins_with_any(at->p, gc_functions) ? "gc" : "vm",
                     text);
}

static gboolean
scan_frame(Cursor *at, VlogEvent *event)
{
    char kind = *at->p;

    if (kind == '\0' || at->p[1] != ' ')
        return FALSE;
    at->p++;
    skip_spaces(at);
    vlog_event_mark(event, FLAG_FRAME);
    if (kind == 'J')
        return scan_compiled_frame(at, event);
    if (kind == 'j')
        return find(at, ")") != NULL && find(at, "+") != NULL &&
               set_crash(event, "elsewhere", "interpreter", at->p);
    if (kind == 'v')
        return *at->p == '~' && set_crash(event, "elsewhere", "stub", at->p);
    if ((kind != 'V' && kind != 'C') ||
        !(starts_with(at->p, "0x") || (*at->p == '[' && find(at, "+0x") != NULL)))
        return FALSE;
    if (find(at, " bytes)") != NULL)
        note_problem(event, "a thread that outlived the crash wrote into this frame");
    if (kind == 'V')
        return scan_vm_frame(at, event);
    return set_crash(
        event, "elsewhere",
        starts_with(at->p, "[libzip.") || starts_with(at->p, "[zip.dll") ? "zip" : "native", at->p);
}

/* Internal Error (src/hotspot/share/opto/loopnode.cpp:4210), pid=1, tid=2 */
static gboolean
scan_internal_error(Cursor *at, VlogEvent *event)
{
    const char *end = strchr(at->p, ')'), *file = end;

    if (end == NULL || find(at, "pid=") == NULL)
        return FALSE;
    while (file > at->p && file[-1] != '/' && file[-1] != '\\')
        file--;

    const char *text = vlog_arena_copy(at->line->strings, file, end - file);

    if (starts_with(file, "c1_") && !starts_with(file, "c1_Runtime"))
        return set_crash(event, "compiler", "C1", text);
    if (vlog_begins_with_any(file, c2_files))
        return set_crash(event, "compiler", "C2", text);
    return set_crash(event, "elsewhere", NULL, text);
}

/* malloc) failed to allocate 311472 bytes for Chunk::new */
static gboolean
scan_allocation(Cursor *at, const char *text, VlogEvent *event)
{
    at->p += strcspn(at->p, G_CSET_DIGITS);
    return take_int(at, event, VLOG_FIELD_VALUE) && starts_with(at->p, " bytes") &&
           set_crash(event, "out_of_memory", NULL, text);
}

/* The header, which a paste may have lost its marks from. */
static gboolean
scan_header(Cursor *at, VlogEvent *event)
{
    const char *text = at->p;

    if (starts_with(text, "A fatal error has been detected by the Java Runtime"))
        return set_crash(event, "elsewhere", NULL, text);
    if (starts_with(text, "There is insufficient memory for the Java Runtime"))
        return set_crash(event, "out_of_memory", NULL, text);
    if (skip(at, "Native memory allocation ("))
        return scan_allocation(at, text, event);
    if (starts_with(text, "fatal error: OutOfMemory encountered"))
        return set_crash(event, "elsewhere", "heap", "OutOfMemoryError");
    if (skip(at, "Internal Error ("))
        return scan_internal_error(at, event);
    if (starts_with(text, "Compiler replay data is saved as"))
        return set_crash(event, "compiler", NULL, text);
    if (starts_with(text, "Problematic frame:") || starts_with(text, "Native frames: (J="))
        return vlog_hotspot_steer(event, STEER_FRAME);
    return scan_frame(at, event);
}

static gboolean
scan_current_thread(Cursor *at, VlogEvent *event)
{
    const char *quote = find(at, "JavaThread \"");

    if (quote != NULL && find(at, "CompilerThread") != NULL) {
        at->p = strchr(quote, '"') + 1;
        return set_crash(event, "compiler",
                         starts_with(at->p, "JVMCI") ? "JVMCI" : skip_compiler(at),
                         "the current thread is a compiler thread");
    }
    if (find(at, "GCTaskThread") != NULL || find(at, "ConcurrentGCThread") != NULL ||
        find(at, "WorkerThread \"GC") != NULL)
        return set_crash(event, "elsewhere", "gc", "the current thread is the garbage collector's");
    return (quote != NULL || starts_with(at->p, " (0x")) && vlog_hotspot_steer(event, STEER_BODY);
}

/* Compiled method (c2)  402118 41220       4       demo.Almanac::resolve (812 bytes) */
static gboolean
scan_nearby_code(Cursor *at, VlogEvent *event)
{
    at->p = next_space(at, at->p);
    if (!vlog_hotspot_scan_compile(at, event) || !vlog_event_has(event, VLOG_FIELD_METHOD)) {
        vlog_event_reset(event);
        event->kind = VLOG_EVENT_MESSAGE;
        return TRUE;
    }
    vlog_event_unset(event, VLOG_FIELD_TIME_US);
    return vlog_hotspot_steer(event, STEER_NEARBY_CODE);
}

gboolean
vlog_hotspot_scan_crash(Cursor *at, VlogEvent *event)
{
    if (skip(at, "# ")) {
        skip_spaces(at);
        vlog_event_mark(event, FLAG_IN_HEADER);
    }
    if (skip(at, "JRE version: "))
        return vlog_hotspot_set_header(event, "jvm_level", at->p);
    if (skip(at, "Current thread"))
        return scan_current_thread(at, event);
    if (starts_with(at->p, "Current CompileTask:"))
        return vlog_hotspot_steer(event, STEER_TASK);
    if (skip(at, "Compiled method ("))
        return scan_nearby_code(at, event);
    if (skip(at, "---------------  "))
        return g_ascii_isupper(at->p[0]) && at->p[1] == ' ' && g_ascii_isupper(at->p[2]) &&
               vlog_hotspot_steer(event, STEER_BODY);
    if (starts_with(at->p, "Environment Variables:") || starts_with(at->p, "VM Arguments:"))
        return vlog_hotspot_steer(event, STEER_BODY);
    if (g_str_equal(at->p, "END."))
        return vlog_hotspot_steer(event, STEER_END);
    if (!skip(at, "jvm_args: "))
        return scan_header(at, event);
    vlog_hotspot_set_options(event, at->p, at->line->strings);
    return TRUE;
}
