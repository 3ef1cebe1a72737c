/* Lists the methods that a run compiled, by the names that options give them. */
#include "core/signature-private.h"
#include "core/text-private.h"
#include "experiments/bisection-private.h"

static VlogCompiled *
ensure(VlogCompiles *compiles, const char *signature)
{
    g_autofree char *name = compiles->vm->spell_pattern(signature);
    VlogCompiled *method =
        name != NULL ? vlog_name_table_ensure(&compiles->methods, name, NULL) : NULL;

    if (method != NULL && method->shown == NULL) {
        /* HotSpot's options take all of a method's overloads. */
        method->shown =
            compiles->vm->first_compiler != NULL
                ? g_strndup(signature, vlog_signature_split(signature).descriptor - signature)
                : g_strdup(signature);
        method->inlinees = vlog_words_new();
    }
    return method;
}

static void
add_compile(VlogCompiles *compiles, VlogCompiled *method, const VlogEvent *event)
{
    const char *level = vlog_event_text(event, VLOG_FIELD_LEVEL);

    method->is_unfinished = !vlog_event_is_attempt(event);
    method->has_own_body |= event->kind != VLOG_EVENT_CRASH &&
                            !vlog_event_is(event, VLOG_FLAG_DLT) &&
                            (level == NULL || vlog_level_is_optimizing(compiles->vm, level));
    /* The tier of a task is left out where it is the highest. */
    if (level == NULL || vlog_level_is_optimizing(compiles->vm, level))
        method->is_optimized = TRUE;
    else
        method->is_by_first_compiler = TRUE;
    if (level != NULL && (method->level == NULL || vlog_level_compare(level, method->level) > 0))
        method->level = vlog_keep_text(compiles->texts, level);
}

static void
add_inlinee(VlogCompiles *compiles, const VlogEvent *event)
{
    VlogCompiled *root = ensure(compiles, vlog_event_text(event, VLOG_FIELD_ROOT));
    g_autofree char *name = compiles->vm->spell_pattern(vlog_event_text(event, VLOG_FIELD_METHOD));

    if (root != NULL && name != NULL && !vlog_event_has(event, VLOG_FIELD_NAME))
        vlog_words_add_once(root->inlinees, name);
}

static void
add(gpointer self, const VlogEvent *event)
{
    VlogCompiles *compiles = self;
    const char *signature = vlog_event_text(event, VLOG_FIELD_METHOD);
    VlogCompiled *method;

    if (compiles->vm != vlog_vm_of(event->source) && compiles->vm != NULL)
        return;
    compiles->vm = vlog_vm_of(event->source);
    if (event->kind == VLOG_EVENT_HEADER && compiles->version == NULL &&
        vlog_event_is_named(event, "jvm_level"))
        compiles->version = g_strdup(vlog_event_text(event, VLOG_FIELD_TEXT));
    if (signature == NULL || vlog_event_is(event, VLOG_FLAG_JNI))
        return;
    if (event->kind != VLOG_EVENT_INLINED) {
        if ((method = ensure(compiles, signature)) != NULL)
            add_compile(compiles, method, event);
    } else if (vlog_event_has(event, VLOG_FIELD_ROOT)) {
        add_inlinee(compiles, event);
    }
}

static VlogWants
want(G_GNUC_UNUSED gpointer self)
{
    return (VlogWants){VLOG_CONTENT_JIT,
                       VLOG_ATTEMPT_KINDS | VLOG_BIT(VLOG_EVENT_COMPILE_START) |
                           VLOG_BIT(VLOG_EVENT_HEADER) | VLOG_BIT(VLOG_EVENT_CRASH) |
                           VLOG_BIT(VLOG_EVENT_INLINED),
                       0, NULL};
}

static const VlogAnalysisClass class = {
    .want = want,
    .free = (GDestroyNotify)vlog_compiles_free,
    .add = add,
};

VlogCompiles *
vlog_compiles_read(const VlogOutcome *outcome)
{
    VlogCompiles *compiles = g_new0(VlogCompiles, 1);
    g_autoptr(GPtrArray) paths = vlog_outcome_list_logs(outcome);

    compiles->base.class = &class;
    compiles->texts = g_string_chunk_new(256);
    vlog_name_table_init(&compiles->methods, sizeof(VlogCompiled));
    vlog_read_logs(paths, compiles, NULL);
    return compiles;
}

static void
clear_method(gpointer data)
{
    VlogCompiled *method = data;

    g_free(method->shown);
    g_ptr_array_unref(method->inlinees);
}

void
vlog_compiles_free(VlogCompiles *compiles)
{
    if (compiles == NULL)
        return;
    vlog_name_table_clear(&compiles->methods, clear_method);
    vlog_analysis_clear(&compiles->base);
    g_string_chunk_free(compiles->texts);
    g_free(compiles->version);
    g_free(compiles);
}
