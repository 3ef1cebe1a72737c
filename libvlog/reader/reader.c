/* Opens an input, chooses its producer, and hands out its events one by one. */
#include "reader/reader-private.h"

#include <fcntl.h>

/* One thread takes a few events at a time, so that they stay in its L1 cache from step to step. */
#define SERIAL_BATCH_EVENTS 64
#define PARALLEL_BATCH_EVENTS 4096

VlogReader *
vlog_reader_new(VlogStream *stream, const char *name, const VlogOptions *options, GError **error)
{
    if (options == NULL)
        options = &vlog_default_options;
    if (stream == NULL ||
        (options->encoding != NULL && !vlog_encoding_check(options->encoding, error))) {
        g_clear_pointer(&stream, vlog_stream_free);
        g_prefix_error(error, "%s: ", name);
        return NULL;
    }

    VlogReader *reader = g_new0(VlogReader, 1);
    VlogSource *source = reader->source = vlog_source_new(name);

    reader->options = vlog_options_copy(options);
    source->class_path = vlog_class_path_ref(options->class_path);
    reader->stream = stream;
    reader->lowest = vlog_stream_get_lowest(stream);
    reader->wants = VLOG_WANTS_ALL;
    reader->options.kinds = reader->wants.kinds =
        options->kinds != 0 ? options->kinds : G_MAXUINT64;
    reader->deliveries = g_ptr_array_new_with_free_func(vlog_delivery_free);
    reader->progress = -1;
    source->told_utf8 = options->encoding != NULL;
    source->window = options->window;
    source->windowed =
        memcmp(&options->window, &vlog_default_options.window, sizeof options->window) != 0;
    source->is_live = reader->lowest->is_live;
    source->is_followed = options->follow;
    /* Reading ahead would delay a live stream's events. */
    reader->threads = source->is_live ? 1 : vlog_choose_threads(options->threads);
    return reader;
}

static gboolean
follows(const VlogOptions *options)
{
    return options != NULL && options->follow;
}

VlogReader *
vlog_open(const char *path, GError **error)
{
    return vlog_open_full(path, NULL, error);
}

VlogReader *
vlog_open_full(const char *path, const VlogOptions *options, GError **error)
{
    g_return_val_if_fail(path != NULL, NULL);
    return vlog_reader_new(vlog_stream_new_path(path, follows(options), error), path, options,
                           error);
}

VlogReader *
vlog_open_fd(int fd, const char *name, const VlogOptions *options, GError **error)
{
    g_return_val_if_fail(name != NULL, NULL);
    return vlog_reader_new(
        vlog_stream_new_fd(fcntl(fd, F_DUPFD_CLOEXEC, 0), follows(options), error), name, options,
        error);
}

VlogReader *
vlog_open_bytes(GBytes *bytes, const char *name, const VlogOptions *options, GError **error)
{
    g_return_val_if_fail(bytes != NULL && name != NULL, NULL);
    return vlog_reader_new(vlog_stream_new_bytes(bytes), name, options, error);
}

void
vlog_close(VlogReader *reader)
{
    if (reader == NULL)
        return;
    g_clear_pointer(&reader->pipeline, vlog_pipeline_free);
    if (reader->producer != NULL && reader->producer->class->clear != NULL)
        reader->producer->class->clear(reader->producer);
    g_free(reader->producer);
    vlog_stream_free(reader->stream);
    vlog_source_unref(reader->source);
    g_ptr_array_unref(reader->deliveries);
    g_clear_error(&reader->error);
    vlog_options_clear(&reader->options);
    g_free(reader);
}

void
vlog_reader_set_wants(VlogReader *reader, VlogWants wants)
{
    wants.kinds &= reader->wants.kinds;
    reader->wants = wants;
}

gboolean
vlog_producer_accepts(const VlogProducer *producer, const VlogFormatClass *format)
{
    return (producer->wants.contents & format->content) &&
           (producer->formats & VLOG_BIT(format->id));
}

void
vlog_format_refuse(const VlogFormatClass *format, VlogSource *source, GError **error)
{
    source->format = format->id;
    g_set_error(error, VLOG_ERROR, VLOG_ERROR_WRONG_FORMAT,
                "this is %s, which cannot be used here; %s", format->description, format->tools);
}

static void
end_input(VlogReader *reader)
{
    for (guint i = 0; reader->error == NULL && i <= reader->source->others->len; i++)
        vlog_reader_conclude(reader, vlog_source_get_nth(reader->source, i), &reader->error);
    g_prefix_error(&reader->error, "%s: ", reader->source->path);
    g_atomic_int_set(&reader->has_ended, TRUE);
}

static void
create_producer(VlogReader *reader)
{
    const GString *first = reader->stream->unread;
    const VlogFormatClass *const *format = vlog_formats;
    VlogProducer base = {
        .class = &vlog_text_producer,
        .stream = reader->stream,
        .source = reader->source,
        .wants = reader->options.strict ? VLOG_WANTS_ALL : reader->wants,
        .formats = reader->options.formats != 0 ? reader->options.formats : G_MAXUINT64,
        .read_size = reader->options.chunk_size,
    };

    base.wants.contents = reader->wants.contents;
    if (reader->wants.fields & VLOG_WANTS_REFUSALS)
        reader->wants.kinds |= VLOG_BIT(VLOG_EVENT_CALLED) & reader->options.kinds;
    while (*format != NULL && ((*format)->producer == NULL ||
                               !(*format)->producer->bid((const guint8 *)first->str, first->len)))
        format++;
    if (*format != NULL && !vlog_producer_accepts(&base, *format)) {
        vlog_format_refuse(*format, reader->source, &reader->error);
        return;
    }
    if (*format != NULL) {
        base.class = (*format)->producer;
        vlog_format_describe(*format, reader->source);
    }
    reader->producer = memcpy(g_malloc0(base.class->size), &base, sizeof base);
    if (base.class->init != NULL)
        base.class->init(reader->producer);
}

gboolean
vlog_reader_start(VlogReader *reader)
{
    if (vlog_stream_add_decoders(&reader->stream, reader->options.encoding, &reader->error) > 0)
        create_producer(reader);
    if (reader->error != NULL)
        end_input(reader);
    return reader->producer != NULL;
}

void
vlog_reader_claim(VlogReader *reader, VlogBatch *batch)
{
    batch->is_last = g_atomic_int_get(&reader->has_ended);
    batch->is_parallel = batch->is_idle = FALSE;
    batch->progress = -1;
    if (!batch->is_last && reader->producer->class->claim != NULL)
        reader->producer->class->claim(reader->producer, batch);
    batch->is_parallel &= reader->threads > 1;
    batch->limit = batch->is_parallel ? PARALLEL_BATCH_EVENTS : SERIAL_BATCH_EVENTS;
}

void
vlog_reader_scan(VlogReader *reader, VlogBatch *batch)
{
    if (reader->producer->class->scan != NULL && !g_atomic_int_get(&reader->has_ended))
        reader->producer->class->scan(reader->producer, batch);
}

/* Call it only while no other thread can be reading. */
static void
note_stream(VlogReader *reader, VlogBatch *batch)
{
    const char *warning = vlog_stream_take_warning(reader->stream);

    if (warning != NULL)
        vlog_source_add_remark(reader->source, "%s", warning);
    reader->source->is_mixed |= warning != NULL;
    if (batch->progress < 0 && reader->lowest->size > 0)
        batch->progress = MIN((double)reader->lowest->offset / (double)reader->lowest->size, 1);
}

void
vlog_reader_produce(VlogReader *reader, VlogBatch *batch)
{
    batch->source = reader->source;
    batch->n_out = 0;
    batch->has_more = FALSE;
    vlog_arena_reset(&batch->copies);
    vlog_arena_reset(&batch->texts);
    if (g_atomic_int_get(&reader->has_ended))
        return;
    reader->producer->class->produce(reader->producer, batch);
    vlog_reader_deliver(reader, batch);
    if (batch->has_more)
        return;
    if (!batch->is_parallel || batch->is_last)
        note_stream(reader, batch);
    reader->error = g_steal_pointer(&batch->error);
    if (batch->is_last || reader->error != NULL)
        end_input(reader);
}

static void
claim_stage(gpointer reader, VlogBatch *batch)
{
    vlog_reader_claim(reader, batch);
}

static void
scan_stage(gpointer reader, VlogBatch *batch)
{
    vlog_reader_scan(reader, batch);
}

/* Returns FALSE at the end, or when pushed bytes are used up. */
static gboolean
produce_more(VlogReader *reader)
{
    static const VlogStage stages[] = {claim_stage, scan_stage};

    if (g_atomic_int_get(&reader->has_ended) || reader->has_paused) {
        reader->has_paused = FALSE;
        return FALSE;
    }
    if (reader->producer == NULL && !vlog_reader_start(reader))
        return !reader->lowest->is_pushed;
    if (reader->pipeline == NULL)
        reader->pipeline = vlog_pipeline_new(reader->producer->class, stages, G_N_ELEMENTS(stages),
                                             reader, reader->threads);
    if (reader->batch == NULL || !reader->batch->has_more)
        reader->batch = vlog_pipeline_next(reader->pipeline);
    vlog_reader_produce(reader, reader->batch);
    reader->position = 0;
    reader->progress = MAX(reader->progress, reader->batch->progress);
    reader->has_paused =
        reader->lowest->is_pushed && reader->batch->is_idle && !reader->batch->has_more;
    return TRUE;
}

const VlogEvent *
vlog_next_event(VlogReader *reader, GError **error)
{
    g_return_val_if_fail(reader != NULL, NULL);
    do {
        if (G_LIKELY(reader->batch != NULL && reader->position < reader->batch->n_out))
            return reader->batch->out[reader->position++];
    } while (produce_more(reader));
    if (reader->error != NULL)
        g_propagate_error(error, g_error_copy(reader->error));
    return NULL;
}

VlogSource *
vlog_reader_get_source(const VlogReader *reader)
{
    g_return_val_if_fail(reader != NULL, NULL);
    return reader->source;
}

gboolean
vlog_reader_get_progress(const VlogReader *reader, double *fraction)
{
    g_return_val_if_fail(reader != NULL && fraction != NULL, FALSE);
    if (reader->progress >= 0)
        *fraction = reader->progress;
    return reader->progress >= 0;
}

void
vlog_reader_stop_following(VlogReader *reader)
{
    g_return_if_fail(reader != NULL);
    g_atomic_int_set(&reader->lowest->is_followed, FALSE);
}
