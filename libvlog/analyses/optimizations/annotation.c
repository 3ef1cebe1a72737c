#include <vlog/vlog-annotation.h>

#include "analyses/common/matcher-private.h"
#include "analyses/optimizations/final-code-private.h"
#include "core/analysis-private.h"
#include "render/json-private.h"
#include "render/terminal-private.h"

struct VlogAnnotation {
    VlogAnalysis base;
    VlogMatcher matcher;
    VlogFinalCode *reading;
    VlogFinalCode *shown;
};

static gboolean
fits(gpointer self, G_GNUC_UNUSED const VlogVm *vm, const char *method)
{
    return vlog_matcher_fit(&((VlogAnnotation *)self)->matcher, method, FALSE) != VLOG_FIT_NONE;
}

/* Those that fit best. */
static GPtrArray *
list_methods(VlogAnnotation *annotation, const VlogFinalCode *code)
{
    GPtrArray *methods = g_ptr_array_new();
    VlogFit best = VLOG_FIT_PART;

    for (guint i = 0; code != NULL && i < code->methods.records->len; i++) {
        VlogCodeMethod *method = code->methods.records->pdata[i];
        VlogFit fit = method->is_own && vlog_known(method->bytecode_bytes)
                          ? vlog_matcher_fit(&annotation->matcher, method->name, FALSE)
                          : VLOG_FIT_NONE;

        if (fit > best)
            g_ptr_array_set_size(methods, 0);
        best = MAX(best, fit);
        if (fit == best)
            g_ptr_array_add(methods, method);
    }
    return methods;
}

static void
begin_run(gpointer self)
{
    VlogAnnotation *annotation = self;

    annotation->reading = vlog_final_code_new(annotation->base.source, fits, annotation);
}

static void
add(gpointer self, const VlogEvent *event)
{
    vlog_final_code_add(((VlogAnnotation *)self)->reading, event);
}

static void
end_run(gpointer self)
{
    VlogAnnotation *annotation = self;
    VlogFinalCode *code = g_steal_pointer(&annotation->reading);

    vlog_final_code_end(code);

    g_autoptr(GPtrArray) methods = list_methods(annotation, code);

    vlog_final_code_free(methods->len > 0 ? annotation->shown : code);
    if (methods->len > 0)
        annotation->shown = code;
}

static VlogWants
want(G_GNUC_UNUSED gpointer self)
{
    return (VlogWants){VLOG_CONTENT_JIT, VLOG_FINAL_CODE_KINDS, 0, NULL};
}

static const VlogAnalysisClass class = {
    .want = want,
    .free = (GDestroyNotify)vlog_annotation_free,
    .begin_run = begin_run,
    .add = add,
    .end_run = end_run,
};

VlogAnnotation *
vlog_annotation_new(const char *method, VlogMatch match, GError **error)
{
    g_return_val_if_fail(method != NULL, NULL);

    g_autoptr(VlogAnnotation) annotation = g_new0(VlogAnnotation, 1);

    annotation->base.class = &class;
    return vlog_matcher_init(&annotation->matcher, method, match, error)
               ? g_steal_pointer(&annotation)
               : NULL;
}

void
vlog_annotation_free(VlogAnnotation *annotation)
{
    if (annotation == NULL)
        return;
    vlog_final_code_free(annotation->reading);
    vlog_final_code_free(annotation->shown);
    vlog_matcher_clear(&annotation->matcher);
    vlog_analysis_clear(&annotation->base);
    g_free(annotation);
}

static void
write_method(VlogText *text, const VlogFinalCode *code, const VlogCodeMethod *method)
{
    g_autoptr(VlogTable) listing = vlog_listing_new();
    VlogPlace place = vlog_class_path_find_place(code->class_path, method->name, 0);

    vlog_listing_add(listing, code, method);
    vlog_text_heading(text, "%s%s%s", method->name, place.file != NULL ? ", in " : "",
                      place.file != NULL ? place.file : "");
    if (!vlog_final_code_is_known(code))
        vlog_text_line(text, "The log shows the inside of no optimized code. That needs %s",
                       code->vm->inlining_option);
    else if (method->bodies == NULL)
        vlog_text_line(text, "No optimized code has this method, on its own or inlined.");
    for (guint row = 0; row < listing->n_rows; row++) {
        g_autofree char *line = vlog_listing_spell(listing, row);

        vlog_text_line(text, "%s", line);
    }
    if (!vlog_class_path_has_classes(code->class_path))
        vlog_text_line(text, "For its code, give --class-path and --source-path.");
}

char *
vlog_annotation_report(VlogAnnotation *annotation, VlogOutput output, GError **error)
{
    g_return_val_if_fail(annotation != NULL, NULL);
    vlog_analysis_finish(&annotation->base);

    g_autoptr(GPtrArray) methods = list_methods(annotation, annotation->shown);
    g_autoptr(VlogTable) listing = vlog_listing_new();
    gboolean is_table = output == VLOG_OUTPUT_CSV || output == VLOG_OUTPUT_JSON;

    if (methods->len == 0) {
        g_set_error(error, VLOG_ERROR, VLOG_ERROR_NO_MATCH, "no compiled method matches '%s'",
                    annotation->matcher.text);
        return NULL;
    }
    for (guint i = 0; i < methods->len && is_table; i++)
        vlog_listing_add(listing, annotation->shown, methods->pdata[i]);
    if (output == VLOG_OUTPUT_CSV)
        return vlog_table_format(listing, output);

    VlogText text = vlog_text_begin(g_string_new(NULL), output);
    VlogJson json;

    for (guint i = 0; i < methods->len && !is_table; i++)
        write_method(&text, annotation->shown, methods->pdata[i]);
    if (is_table) {
        vlog_json_begin_document(&json, text.out);
        vlog_json_table(&json, "lines", listing);
        vlog_json_end_document(&json);
    }
    return g_string_free(text.out, FALSE);
}
