/* Events as JSON lines and as CSV. What repeats from row to row is spelled once, and copied. */
#include "export/exporter-private.h"
#include "render/csv-private.h"
#include "render/direct-private.h"

#define KEY_BYTES 32
/* For a row's keys, numbers and commas. Its texts make room for themselves. */
#define ROW_BYTES ((gsize)VLOG_N_FIELDS * (KEY_BYTES + VLOG_MAX_NUMBER_BYTES))
#define CACHED_FLAGS 61

typedef struct {
    char text[KEY_BYTES];
    gsize length;
} Key;

typedef struct {
    guint64 flags;
    GString *text; /* NULL until the slot is used */
} Flags;

struct VlogRowWriter {
    Key keys[VLOG_N_FIELDS];
    VlogSource *source;           /* that the heads are for */
    GString *heads[VLOG_N_KINDS]; /* a row up to its first field; empty until needed */
    Flags flags[CACHED_FLAGS];
};

VlogRowWriter *
vlog_row_writer_new(void)
{
    VlogRowWriter *rows = g_new0(VlogRowWriter, 1);

    for (VlogField field = 0; field < VLOG_N_FIELDS; field++)
        rows->keys[field].length =
            g_snprintf(rows->keys[field].text, KEY_BYTES, ", \"%s\": ", vlog_fields[field].name);
    for (VlogEventKind kind = 0; kind < VLOG_N_KINDS; kind++)
        rows->heads[kind] = g_string_new(NULL);
    return rows;
}

void
vlog_row_writer_free(VlogRowWriter *rows)
{
    for (VlogEventKind kind = 0; kind < VLOG_N_KINDS; kind++)
        g_string_free(rows->heads[kind], TRUE);
    for (Flags *flags = rows->flags; flags < rows->flags + CACHED_FLAGS; flags++) {
        if (flags->text != NULL)
            g_string_free(flags->text, TRUE);
    }
    g_clear_pointer(&rows->source, vlog_source_unref);
    g_free(rows);
}

void
vlog_rows_write_csv_header(GString *out)
{
    g_string_append(out, "kind,path,flags,");
    for (VlogField field = 0; field < VLOG_N_FIELDS; field++)
        vlog_csv_text(out, vlog_fields[field].name);
    vlog_csv_end_row(out);
}

static void
spell_head(GString *head, const VlogEvent *event, gboolean is_json)
{
    if (is_json) {
        VlogJson json;

        vlog_json_init(&json, head);
        vlog_json_open_inline(&json, NULL, '{');
        vlog_json_text(&json, "kind", vlog_event_kind_get_name(event->kind));
        vlog_json_text(&json, "path", event->source->path);
        vlog_json_clear(&json);
    } else {
        vlog_csv_text(head, vlog_event_kind_get_name(event->kind));
        vlog_csv_text(head, event->source->path);
    }
}

static const GString *
find_head(VlogRowWriter *rows, const VlogEvent *event, gboolean is_json)
{
    if (G_UNLIKELY(event->source != rows->source)) {
        g_clear_pointer(&rows->source, vlog_source_unref);
        rows->source = vlog_source_ref(event->source);
        for (VlogEventKind kind = 0; kind < VLOG_N_KINDS; kind++)
            g_string_truncate(rows->heads[kind], 0);
    }
    if (G_UNLIKELY(rows->heads[event->kind]->len == 0))
        spell_head(rows->heads[event->kind], event, is_json);
    return rows->heads[event->kind];
}

/* The cell in CSV; the end of the object in JSON. */
static const GString *
find_flags(VlogRowWriter *rows, guint64 flags, gboolean is_json)
{
    Flags *cached = &rows->flags[flags % CACHED_FLAGS];

    if (G_LIKELY(cached->text != NULL && cached->flags == flags))
        return cached->text;

    GString *text = cached->text != NULL ? g_string_truncate(cached->text, 0) : g_string_new(NULL);
    *cached = (Flags){flags, text};
    vlog_append_flag_names(text, flags, ' ');
    if (is_json && flags != 0) {
        g_string_replace(text, " ", "\", \"", 0);
        g_string_append(g_string_prepend(text, ", \"flags\": [\""), "\"]");
    }
    return g_string_append(text, is_json ? "}\n" : ",");
}

static inline char *
put_string(GString *out, const GString *text)
{
    return vlog_put_bytes(vlog_direct_begin(out, text->len + ROW_BYTES), text->str, text->len);
}

static void
write_object(VlogExporter *exporter, const VlogEvent *event)
{
    VlogRowWriter *rows = exporter->rows;
    GString *out = exporter->out;
    char *p = put_string(out, find_head(rows, event, TRUE));

    VLOG_FOR_EACH_FIELD (event, field) {
        VlogValue value = event->values[field];

        p = (char *)memcpy(p, rows->keys[field].text, KEY_BYTES) + rows->keys[field].length;
        if (vlog_fields[field].type == VLOG_FIELD_TYPE_TEXT) {
            vlog_direct_end(out, p);
            vlog_json_append_string(&exporter->json, value.text);
            p = vlog_direct_begin(out, ROW_BYTES);
        } else if (G_UNLIKELY(!vlog_known(value.number))) {
            p = VLOG_PUT(p, "null");
        } else if (vlog_fields[field].type == VLOG_FIELD_TYPE_HEX) {
            p = VLOG_PUT(vlog_put_hex(VLOG_PUT(p, "\""), value.number), "\"");
        } else {
            p = vlog_put_decimal(p, value.number);
        }
    }
    vlog_direct_end(out, p);
    vlog_direct_end(out, put_string(out, find_flags(rows, event->flags & VLOG_PUBLIC_FLAGS, TRUE)));
}

static inline char *
put_commas(char *p, guint count)
{
    memset(p, ',', 16);
    if (count > 16)
        memset(p, ',', VLOG_N_FIELDS);
    return p + count;
}

static void
write_csv_row(VlogExporter *exporter, const VlogEvent *event)
{
    GString *out = exporter->out;
    guint next = 0;

    vlog_direct_end(out, put_string(out, find_head(exporter->rows, event, FALSE)));

    char *p = put_string(out, find_flags(exporter->rows, event->flags & VLOG_PUBLIC_FLAGS, FALSE));
    VLOG_FOR_EACH_FIELD (event, field) {
        VlogValue value = event->values[field];

        p = put_commas(p, field - next);
        next = field;
        if (vlog_fields[field].type == VLOG_FIELD_TYPE_TEXT) {
            vlog_direct_end(out, p);
            vlog_csv_text(out, value.text);
            p = vlog_direct_begin(out, ROW_BYTES);
            next++;
        } else if (G_LIKELY(vlog_known(value.number))) {
            p = vlog_fields[field].type == VLOG_FIELD_TYPE_HEX ? vlog_put_hex(p, value.number)
                                                               : vlog_put_decimal(p, value.number);
        }
    }
    vlog_direct_end(out, VLOG_PUT(put_commas(p, VLOG_N_FIELDS - next) - 1, "\r\n"));
}

void
vlog_rows_write(VlogExporter *exporter, VlogEvents events, guint n_events)
{
    void (*write)(VlogExporter *, const VlogEvent *) =
        exporter->format == VLOG_EXPORT_JSONL ? write_object : write_csv_row;

    for (guint i = 0; i < n_events; i++) {
        if (!vlog_exporter_takes(exporter, events[i]))
            continue;
        if (G_LIKELY(!vlog_event_is(events[i], VLOG_FLAG_FOREIGN_TEXT)) ||
            (exporter->kinds & VLOG_BIT(VLOG_EVENT_UNRECOGNIZED))) {
            write(exporter, events[i]);
            continue;
        }

        /* The application's output can hold secrets, so it leaves only if it is asked for. */
        VlogEvent censored = *events[i];
        vlog_event_unset(&censored, VLOG_FIELD_TEXT);
        vlog_event_unset(&censored, VLOG_FIELD_EXTRA);
        vlog_event_unset(&censored, VLOG_FIELD_TAG);
        write(exporter, &censored);
    }
}
