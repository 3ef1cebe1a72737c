/* Decompresses one compressed member after another, as `cat a.gz b.zst` makes them. */
#include "input/codec-private.h"

/* Reads start small and grow: each file of a folder is first opened just to see what it is. */
#define FIRST_INPUT_BYTES 1024
#define MAX_INPUT_BYTES 65536

typedef struct {
    VlogStream base;
    const VlogCodec *codec;   /* of the current or the last member */
    gpointer state;           /* NULL between members */
    gboolean is_past_members; /* what follows them is passed on as it is */
    gboolean needs_input;     /* zstd takes repeated steps without progress for corruption */
    VlogBuffers buffers;
    guint8 *input;
    gsize input_size;
} Decompression;

static void
end_member(VlogStream *stream)
{
    Decompression *self = (Decompression *)stream;

    if (self->state != NULL)
        self->codec->end(g_steal_pointer(&self->state));
}

static gssize
fail(const VlogCodec *codec, const char *how, GError **error)
{
    g_set_error(error, VLOG_ERROR, VLOG_ERROR_CORRUPT,
                "the %s data %s; pipe it through %s to read what can be read", codec->name, how,
                codec->program);
    return VLOG_STREAM_ERROR;
}

/* Returns VLOG_STREAM_END at the end of the member. */
static gssize
read_member(Decompression *self, char *buffer, gsize size, GError **error)
{
    VlogBuffers *buffers = &self->buffers;

    buffers->out = (guint8 *)buffer;
    buffers->out_left = size;
    for (;;) {
        VlogCodecOutcome outcome =
            self->needs_input ? VLOG_CODEC_GOES_ON : self->codec->step(self->state, buffers);

        if (outcome == VLOG_CODEC_CORRUPT)
            return fail(self->codec, "is corrupt", error);
        if (outcome == VLOG_CODEC_WINDOW_TOO_LARGE)
            return fail(self->codec, "needs over 128 MiB of memory", error);
        if (outcome == VLOG_CODEC_ENDED) {
            vlog_stream_unread(self->base.below, (const char *)buffers->in, buffers->in_left);
            end_member(&self->base);
        }
        if (buffers->out_left < size || outcome == VLOG_CODEC_ENDED)
            return (gssize)(size - buffers->out_left);

        self->needs_input = TRUE;
        self->input_size = CLAMP(8 * self->input_size, FIRST_INPUT_BYTES, MAX_INPUT_BYTES);

        gssize length =
            vlog_stream_read(self->base.below, (char *)self->input, self->input_size, error);
        if (length <= 0)
            return length == VLOG_STREAM_END ? fail(self->codec, "is cut short", error) : length;
        self->needs_input = FALSE;
        buffers->in = self->input;
        buffers->in_left = length;
    }
}

/* Tapes, and xz, pad with zeros. Returns what vlog_stream_peek() does. */
static gssize
peek_past_padding(VlogStream *stream, const char **next, GError **error)
{
    for (;;) {
        gssize length = vlog_stream_peek(stream, VLOG_CODEC_SIGNATURE_BYTES, next, error);

        if (length <= 0 || **next != '\0')
            return length;
        for (gssize i = 0; i < length && (*next)[i] == '\0'; i++)
            stream->unread_start++;
    }
}

static gssize
read_members(Decompression *self, char *buffer, gsize size, GError **error)
{
    while (!self->is_past_members) {
        const char *next = NULL;
        gssize length = self->state != NULL ? read_member(self, buffer, size, error)
                                            : peek_past_padding(self->base.below, &next, error);

        if (length < 0 || (next == NULL ? length > 0 : length == 0))
            return length;
        if (next == NULL)
            continue;

        const VlogCodec *codec = vlog_codec_find(next, length);
        self->is_past_members = codec == NULL;
        if (codec == NULL) {
            vlog_stream_warn(&self->base, "bytes that are not compressed follow the compressed "
                                          "data, and are read as they are");
        } else {
            self->codec = codec;
            self->needs_input = FALSE;
            self->state = codec->begin();
            self->buffers = (VlogBuffers){.in = self->input};
        }
    }
    return vlog_stream_read(self->base.below, buffer, size, error);
}

static gssize
read_decompressed(VlogStream *stream, char *buffer, gsize size, GError **error)
{
    Decompression *self = (Decompression *)stream;
    gssize length = read_members(self, buffer, size, error);

    if (length == VLOG_STREAM_RESTARTED) {
        end_member(stream);
        self->is_past_members = FALSE;
    }
    return length;
}

static void
close_decompression(VlogStream *stream)
{
    end_member(stream);
    g_free(((Decompression *)stream)->input);
}

VlogStream *
vlog_stream_new_decompression(VlogStream *below)
{
    static const VlogStreamClass class = {read_decompressed, close_decompression};
    VlogStream *stream = vlog_stream_new(&class, sizeof(Decompression), below);

    ((Decompression *)stream)->input = g_malloc(MAX_INPUT_BYTES);
    return stream;
}
