/* The slowest compilations in Graal's per-compilation files, and each one's phases. */
#include <math.h>

#include "core/text-private.h"
#include "site/site-private.h"

typedef struct {
    const char *name;
    gint64 value;
    VlogType type;
} Reading;

typedef struct {
    char *method;
    char *id;
    gint64 number;
    gint64 line;
    gint64 flat_ns;    /* the sum of its flat timers */
    gint64 longest_ns; /* of any timer */
    GArray *readings;
} Compilation;

struct VlogCompilations {
    GPtrArray *kept;
    Compilation *open; /* the last of those */
    guint count;
    GStringChunk *names;
};

static void
compilation_free(gpointer data)
{
    Compilation *compilation = data;

    g_free(compilation->method);
    g_free(compilation->id);
    g_array_unref(compilation->readings);
    g_free(compilation);
}

VlogCompilations *
vlog_compilations_new(void)
{
    VlogCompilations *compilations = g_new0(VlogCompilations, 1);

    compilations->kept = g_ptr_array_new_with_free_func(compilation_free);
    compilations->names = g_string_chunk_new(VLOG_KIB);
    return compilations;
}

void
vlog_compilations_free(VlogCompilations *compilations)
{
    g_ptr_array_unref(compilations->kept);
    g_string_chunk_free(compilations->names);
    g_free(compilations);
}

/* The timers that were switched on may cover only a part of it. */
static gint64
time_ns(const Compilation *compilation)
{
    return vlog_max(compilation->flat_ns, compilation->longest_ns);
}

static int
compare_times(gconstpointer a, gconstpointer b)
{
    return VLOG_COMPARE(time_ns(VLOG_RECORD(Compilation, b)), time_ns(VLOG_RECORD(Compilation, a)));
}

static void
keep_slowest(VlogCompilations *compilations)
{
    g_ptr_array_sort(compilations->kept, compare_times);
    g_ptr_array_set_size(compilations->kept,
                         (int)MIN(compilations->kept->len, VLOG_MAX_COMPILATIONS));
    compilations->open = NULL;
}

static Compilation *
find_compilation(VlogCompilations *compilations, const VlogEvent *event)
{
    const char *method = vlog_event_text(event, VLOG_FIELD_METHOD);
    const char *id = vlog_event_text(event, VLOG_FIELD_COMPILATION_ID);
    gint64 number = vlog_event_number(event, VLOG_FIELD_COMPILATION);
    Compilation *open = compilations->open;

    if (open != NULL && open->number == number && g_strcmp0(open->id, id) == 0 &&
        g_str_equal(open->method, method))
        return open;
    if (compilations->kept->len >= 2 * VLOG_MAX_COMPILATIONS)
        keep_slowest(compilations);
    open = g_new(Compilation, 1);
    *open = (Compilation){g_strdup(method),
                          g_strdup(id),
                          number,
                          vlog_event_number(event, VLOG_FIELD_LINE),
                          VLOG_UNKNOWN,
                          VLOG_UNKNOWN,
                          g_array_new(FALSE, FALSE, sizeof(Reading))};
    g_ptr_array_add(compilations->kept, open);
    compilations->count++;
    return compilations->open = open;
}

void
vlog_compilations_add(VlogCompilations *compilations, const VlogEvent *event)
{
    if (event->kind != VLOG_EVENT_METRIC || !vlog_event_has(event, VLOG_FIELD_METHOD))
        return;

    Compilation *compilation = find_compilation(compilations, event);
    const char *unit = vlog_event_text(event, VLOG_FIELD_UNIT);
    Reading reading = {vlog_keep_text(compilations->names, vlog_event_text(event, VLOG_FIELD_NAME)),
                       vlog_event_number(event, VLOG_FIELD_VALUE),
                       g_str_has_suffix(unit, "ns") ? VLOG_TYPE_NANOS
                       : g_str_equal(unit, "bytes") ? VLOG_TYPE_BYTES
                                                    : VLOG_TYPE_COUNT};

    g_array_append_val(compilation->readings, reading);
    if (reading.type != VLOG_TYPE_NANOS)
        return;
    compilation->longest_ns = vlog_max(compilation->longest_ns, reading.value);
    if (vlog_metric_is_flat_timer(reading.name))
        compilation->flat_ns = vlog_sum(compilation->flat_ns, reading.value);
}

static gboolean
is_phase(const Reading *reading)
{
    return reading->type == VLOG_TYPE_NANOS && vlog_metric_is_flat_timer(reading->name);
}

static int
rank_of(const Reading *reading)
{
    return is_phase(reading)                  ? 0
           : reading->type == VLOG_TYPE_NANOS ? 1
           : reading->type == VLOG_TYPE_BYTES ? 2
                                              : 3;
}

static int
compare_readings(gconstpointer a, gconstpointer b)
{
    const Reading *first = a, *second = b;
    int order = rank_of(first) - rank_of(second);

    return order != 0 ? order : VLOG_COMPARE(second->value, first->value);
}

static void
write_phases(VlogPages *pages, const Compilation *compilation, guint anchor)
{
    static const VlogColumn columns[] = {
        {"metric", "Phase or metric", VLOG_TYPE_METHOD},
        {"time", "Time", VLOG_TYPE_NANOS},
        {"share", "Share", VLOG_TYPE_PERCENT},
        {"bytes", "Memory", VLOG_TYPE_BYTES},
        {"count", "Count", VLOG_TYPE_COUNT},
    };
    g_autoptr(VlogTable) table = VLOG_TABLE_NEW(columns);

    for (guint i = 0; i < compilation->readings->len; i++) {
        const Reading *reading = &g_array_index(compilation->readings, Reading, i);
        VLOG_ADD_ROW(
            table, TEXT(reading->name),
            NUMBER(reading->type == VLOG_TYPE_NANOS ? reading->value : VLOG_UNKNOWN),
            REAL(is_phase(reading) ? vlog_percent(reading->value, time_ns(compilation)) : NAN),
            NUMBER(reading->type == VLOG_TYPE_BYTES ? reading->value : VLOG_UNKNOWN),
            NUMBER(reading->type == VLOG_TYPE_COUNT ? reading->value : VLOG_UNKNOWN));
    }
    vlog_pages_index(pages, compilation->method, compilation->id, "index.html", anchor);
    vlog_html(pages->out,
              "<details id=\"m%s\"><summary><span class=\"name\">%s</span> <small>line "
              "%s</small></summary>\n",
              AS_ID(anchor), compilation->method, AS_ID(compilation->line));
    vlog_pages_table(pages, table);
    g_string_append(pages->out, "</details>\n");
}

void
vlog_compilations_write(VlogCompilations *compilations, VlogPages *pages)
{
    static const VlogColumn columns[] = {
        {"time", "Time", VLOG_TYPE_NANOS},
        {"method", "Method", VLOG_TYPE_BRIEF_METHOD},
        VLOG_HREF_COLUMN,
        {"id", "Compilation", VLOG_TYPE_TEXT},
        {"phase", "Slowest phase", VLOG_TYPE_TEXT},
    };
    const GPtrArray *kept = compilations->kept;
    g_autoptr(VlogTable) table = VLOG_TABLE_NEW(columns);

    if (kept->len == 0)
        return;
    keep_slowest(compilations);
    for (guint i = 0; i < kept->len; i++) {
        const Compilation *compilation = kept->pdata[i];
        const Reading *slowest = &g_array_index(compilation->readings, Reading, 0);
        g_array_sort(compilation->readings, compare_readings);
        VLOG_ADD_ROW(table, NUMBER(time_ns(compilation)), TEXT(compilation->method),
                     TEXT(vlog_pages_href(pages, "", i + 1)), TEXT(compilation->id),
                     TEXT(is_phase(slowest) ? slowest->name : NULL));
    }
    vlog_html_heading(pages->out, "Slowest compilations");
    vlog_html_note(pages->out,
                   "%s of %s. A compilation's time is the sum of its _Flat timers, or its longest "
                   "timer if that is more; what no timer covers is missing.",
                   AS_COUNT(kept->len), COUNTED(compilations->count, "compilation"));
    vlog_pages_table(pages, table);
    vlog_html_heading(pages->out, "Phases of each compilation");
    g_string_append(pages->out, "<section>\n");
    for (guint i = 0; i < kept->len; i++)
        write_phases(pages, kept->pdata[i], i + 1);
    g_string_append(pages->out, "</section>\n");
}

const char *
vlog_compilations_href(const VlogCompilations *compilations, VlogPages *pages, const char *method)
{
    for (guint i = 0; i < compilations->kept->len; i++) {
        if (g_str_equal(((const Compilation *)compilations->kept->pdata[i])->method, method))
            return vlog_pages_href(pages, "", i + 1);
    }
    return NULL;
}
