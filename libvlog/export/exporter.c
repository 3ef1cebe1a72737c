#include "core/source-private.h"
#include "core/text-private.h"
#include "export/exporter-private.h"

#define PIECE_BYTES (64 * VLOG_KIB)

static const VlogAnalysisClass rows_class, gathering_class;

VlogExporter *
vlog_exporter_new(VlogExportFormat format, VlogWriteFunc write, gpointer user_data)
{
    g_return_val_if_fail((guint)format <= VLOG_EXPORT_PERF_MAP && write != NULL, NULL);

    VlogExporter *exporter = g_new0(VlogExporter, 1);
    exporter->base.class = format <= VLOG_EXPORT_CSV ? &rows_class : &gathering_class;
    exporter->rows = vlog_row_writer_new();
    exporter->format = format;
    exporter->write = write;
    exporter->user_data = user_data;
    exporter->out = g_string_new(NULL);
    exporter->scratch = g_string_new(NULL);
    exporter->compiled_rows = g_hash_table_new_full(vlog_hash_name, g_str_equal, g_free, NULL);
    exporter->symbols = vlog_perf_map_new();
    vlog_json_init(&exporter->json, exporter->out);
    vlog_name_table_init(&exporter->stacks, sizeof(VlogStack));
    if (format == VLOG_EXPORT_CSV)
        vlog_rows_write_csv_header(exporter->out);
    else if (format == VLOG_EXPORT_TRACE)
        vlog_trace_begin(exporter);
    return exporter;
}

void
vlog_exporter_free(VlogExporter *exporter)
{
    if (exporter == NULL)
        return;
    if (exporter->destroy != NULL)
        exporter->destroy(exporter->user_data);
    vlog_json_clear(&exporter->json);
    vlog_name_table_clear(&exporter->stacks, NULL);
    vlog_analysis_clear(&exporter->base);
    vlog_row_writer_free(exporter->rows);
    vlog_trace_clear(exporter);
    g_hash_table_unref(exporter->compiled_rows);
    g_tree_unref(exporter->symbols);
    g_string_free(exporter->scratch, TRUE);
    g_string_free(exporter->out, TRUE);
    g_free(exporter);
}

void
vlog_exporter_add_kind(VlogExporter *exporter, VlogEventKind kind)
{
    g_return_if_fail(exporter != NULL && (guint)kind < VLOG_N_KINDS);
    exporter->kinds |= VLOG_BIT(kind);
    g_clear_pointer(&exporter->doctor, vlog_doctor_free);
}

void
vlog_exporter_flush(VlogExporter *exporter)
{
    g_return_if_fail(exporter != NULL);
    if (exporter->format == VLOG_EXPORT_PERF_MAP)
        vlog_perf_map_write(exporter);
    if (exporter->out->len > 0)
        exporter->write(exporter->out->str, exporter->out->len, exporter->user_data);
    g_string_truncate(exporter->out, 0);
}

/* A live log's rows don't wait for a piece to fill. */
static void
write_if_due(VlogExporter *exporter)
{
    const VlogSource *source = exporter->base.source;

    if (exporter->out->len >= PIECE_BYTES ||
        (source != NULL &&
         (exporter->format <= VLOG_EXPORT_CSV ? source->is_live : source->is_followed)))
        vlog_exporter_flush(exporter);
}

static void
sum(gpointer part, VlogEvents events, guint n_events)
{
    VlogExporter *exporter = part;

    vlog_rows_write(exporter, events, n_events);
    if (exporter->write != NULL)
        write_if_due(exporter);
}

static void
take_sums(gpointer self, gpointer part)
{
    VlogExporter *exporter = self;
    GString *rows = ((VlogExporter *)part)->out;

    vlog_exporter_flush(exporter);
    if (rows->len > 0)
        exporter->write(rows->str, rows->len, exporter->user_data);
    g_string_truncate(rows, 0);
}

/* A part writes nothing itself, not even a header. */
static gpointer
new_like(gpointer self)
{
    const VlogExporter *exporter = self;
    VlogExporter *part = vlog_exporter_new(exporter->format, exporter->write, NULL);

    part->write = NULL;
    part->kinds = exporter->kinds;
    g_string_truncate(part->out, 0);
    return part;
}

static void
begin_run(gpointer self)
{
    VlogExporter *exporter = self;

    exporter->has_process = exporter->has_tree = FALSE;
    g_hash_table_remove_all(exporter->compiled_rows);
}

static void
add(gpointer self, const VlogEvent *event)
{
    VlogExporter *exporter = self;

    if (!vlog_exporter_takes(exporter, event))
        return;
    if (exporter->format == VLOG_EXPORT_TRACE)
        vlog_trace_add(exporter, event);
    else if (exporter->format == VLOG_EXPORT_FOLDED)
        vlog_folded_add(exporter, event);
    else
        vlog_perf_map_add(exporter, event);
    write_if_due(exporter);
}

static VlogWants
want(gpointer self)
{
    const VlogExporter *exporter = self;
    VlogWants wants = VLOG_WANTS_ALL;

    if (exporter->kinds != 0)
        wants.kinds = exporter->kinds;
    if (exporter->format > VLOG_EXPORT_CSV)
        wants.kinds &= VLOG_ALL_BUT_INLINING & ~VLOG_BIT(VLOG_EVENT_UNRECOGNIZED);
    if (exporter->format == VLOG_EXPORT_TRACE || exporter->format == VLOG_EXPORT_PERF_MAP)
        wants.contents = VLOG_CONTENT_JIT;
    if (exporter->doctor != NULL)
        wants.fields |= exporter->doctor->base.class->want(exporter->doctor).fields;
    return wants;
}

static const VlogAnalysisClass rows_class = {
    .want = want,
    .free = (GDestroyNotify)vlog_exporter_free,
    .new_like = new_like,
    .sum = sum,
    .take_sums = take_sums,
};

static const VlogAnalysisClass gathering_class = {
    .want = want,
    .free = (GDestroyNotify)vlog_exporter_free,
    .begin_run = begin_run,
    .add = add,
};

void
vlog_exporter_add(VlogExporter *exporter, const VlogEvent *event)
{
    g_return_if_fail(exporter != NULL && event != NULL);
    vlog_analysis_add(&exporter->base, &event, 1);
}

static gboolean
write_stacks(VlogExporter *exporter, GError **error)
{
    const VlogVm *vm = vlog_vm_of(exporter->base.source);
    g_autoptr(GPtrArray) stacks =
        vlog_name_table_sort(&exporter->stacks, vlog_name_table_compare_names, NULL);

    for (guint i = 0; i < stacks->len; i++) {
        if (!vlog_known(((const VlogStack *)stacks->pdata[i])->total_us)) {
            g_set_error(error, VLOG_ERROR, VLOG_ERROR_UNAVAILABLE, "a sum of times overflows");
            return FALSE;
        }
    }
    for (guint i = 0; i < stacks->len; i++) {
        const VlogStack *stack = stacks->pdata[i];
        vlog_append_printable(exporter->out, stack->name);
        g_string_append_printf(exporter->out, " %" G_GINT64_FORMAT "\n", stack->total_us);
        if (exporter->out->len >= PIECE_BYTES)
            vlog_exporter_flush(exporter);
    }
    if (stacks->len == 0)
        g_set_error(error, VLOG_ERROR, VLOG_ERROR_UNAVAILABLE,
                    "there are no times to make stacks of; %s logs them with '%s', Graal with its "
                    "timers on",
                    vm->title, vm->times_option);
    return stacks->len > 0;
}

gboolean
vlog_exporter_finish(VlogExporter *exporter, GError **error)
{
    g_return_val_if_fail(exporter != NULL, FALSE);

    const VlogVm *vm = vlog_vm_of(exporter->base.source);

    if (exporter->format == VLOG_EXPORT_TRACE)
        vlog_trace_end(exporter);
    if (exporter->format == VLOG_EXPORT_FOLDED && !write_stacks(exporter, error))
        return FALSE;
    if (exporter->format == VLOG_EXPORT_PERF_MAP && exporter->n_symbols == 0) {
        g_set_error(error, VLOG_ERROR, VLOG_ERROR_UNAVAILABLE,
                    "there are no compiled bodies to map; %s logs them with '%s'", vm->title,
                    vm->times_option);
        return FALSE;
    }
    vlog_exporter_flush(exporter);
    return TRUE;
}
