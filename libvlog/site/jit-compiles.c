/* The data of the list under the timeline, which compiles.js shows. */
#include "core/text-private.h"
#include "render/direct-private.h"
#include "site/jit-private.h"

#define RESULTS "\"" VLOG_RESULT_OK "\",\"" VLOG_RESULT_FAILED "\""

char *
vlog_range_href(const char *page, gint64 from_us, gint64 to_us)
{
    if (page == NULL || from_us < 0 || to_us < 0 || !vlog_known(from_us) || !vlog_known(to_us))
        return NULL;

    /* Rounded outwards, to milliseconds. */
    gint64 from_ms = from_us / VLOG_US_PER_MS;
    gint64 to_ms = to_us / VLOG_US_PER_MS + (to_us % VLOG_US_PER_MS > 0);
    return g_strconcat(page, "?from=", AS_FIXED((double)from_ms / 1000, 3),
                       "&to=", AS_FIXED((double)to_ms / 1000, 3), VLOG_COMPILES, NULL);
}

/* Numbers texts as they first come. Equal ones that lie apart get two numbers, which is harmless.
 */
typedef struct {
    GHashTable *numbers;
    GPtrArray *texts;
} Numbering;

static gint64
number_of(const Numbering *numbering, const char *text)
{
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(numbering->numbers, text));

    if (number == 0) {
        g_ptr_array_add(numbering->texts, (gpointer)text);
        number = numbering->texts->len;
        g_hash_table_insert(numbering->numbers, (gpointer)text, GUINT_TO_POINTER(number));
    }
    return number - 1;
}

typedef enum {
    START,
    DURATION,
    CODE,
    THREAD,
    LINE,
    METHOD,
    LEVEL,
    RESULT,
    ORIGIN,
    N_COLUMNS,
} Column;

static gint64
value_of(const VlogCompile *compile, Column column, const Numbering *methods,
         const Numbering *words)
{
    switch (column) {
    case START:
        return compile->start_us;
    case DURATION:
        return compile->duration_us;
    case CODE:
        return vlog_widen(compile->code_bytes);
    case THREAD:
        return vlog_widen(compile->thread);
    case LINE:
        return compile->line;
    case METHOD:
        return number_of(methods, compile->method);
    case LEVEL:
        return number_of(words, compile->level);
    case RESULT:
        return number_of(words, compile->result);
    default:
        return number_of(words, compile->origin);
    }
}

static void
append_printed(VlogJson *json, const char *text)
{
    g_autofree char *printed = vlog_spell_name(text != NULL ? text : "");

    vlog_json_append_string(json, printed);
}

static void
append_pair(VlogJson *json, guint index, const char *text, const char *other)
{
    g_string_append(json->out, index > 0 ? ",[" : "[");
    append_printed(json, text);
    g_string_append(json->out, other != NULL ? "," : ",null");
    if (other != NULL)
        vlog_json_append_string(json, other);
    g_string_append_c(json->out, ']');
}

static void
append_data(const VlogJitSite *jit, const GArray *compiles, VlogJson *json, const char *file)
{
    static const char *const keys[N_COLUMNS] = {"start_us", "duration_us", "code_bytes",
                                                "thread",   "line",        "method",
                                                "level",    "result",      "origin"};
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GHashTable) word_numbers = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    const Numbering methods = {numbers, names}, others = {word_numbers, words};
    GString *out = json->out;

    for (Column column = 0; column < N_COLUMNS; column++) {
        g_string_append_printf(out, "%c\"%s\":\"[", column == 0 ? '{' : ',', keys[column]);
        for (guint i = 0; i < compiles->len; i++) {
            gint64 value =
                value_of(&g_array_index(compiles, VlogCompile, i), column, &methods, &others);
            char *p = vlog_direct_begin(out, 2 * (gsize)VLOG_MAX_NUMBER_BYTES);
            p = i > 0 ? VLOG_PUT(p, ",") : p;
            vlog_direct_end(out,
                            vlog_known(value) ? vlog_put_decimal(p, value) : VLOG_PUT(p, "null"));
            vlog_folder_drain(jit->pages->folder, file, out, VLOG_DRAIN_BYTES);
        }
        g_string_append(out, "]\"\n");
    }
    g_string_append(out, ",\"methods\":[");
    for (guint i = 0; i < names->len; i++) {
        append_pair(json, i, names->pdata[i],
                    vlog_catalog_href(jit->catalog, jit->pages, names->pdata[i]));
        vlog_folder_drain(jit->pages->folder, file, out, VLOG_DRAIN_BYTES);
    }
    g_string_append(out, "],\n\"words\":[");
    for (guint i = 0; i < words->len; i++) {
        const char *word = words->pdata[i];
        append_pair(json, i, word, word != NULL ? vlog_level_style(word) : "");
    }
    g_string_append(out, "]}");
}

/* The first column of a table, after `first`, as an attribute that holds a JSON array. */
static void
write_choices(VlogPages *pages, const char *name, const char *first, const VlogTable *table)
{
    g_autoptr(GString) list = g_string_new("[");
    VlogJson json;

    vlog_json_init(&json, g_string_append(list, first));
    for (guint row = 0; row < table->n_rows; row++) {
        g_string_append(list, list->len > 1 ? "," : "");
        append_printed(&json, vlog_table_cell(table, row, 0).text);
    }
    vlog_json_clear(&json);

    g_autofree char *escaped = g_markup_escape_text(g_string_append_c(list, ']')->str, -1);
    g_string_append_printf(pages->out, " data-%s=\"%s\"", name, escaped);
}

void
vlog_jit_write_compiles(const VlogJitSite *jit, const VlogSiteLog *log)
{
    VlogPages *pages = jit->pages;
    g_autoptr(GString) data = g_string_new(pages->folder != NULL ? "window.vlogCompiles = " : "");
    g_autoptr(VlogTable) levels = vlog_comp_stats_list_levels(log->stats);
    g_autoptr(VlogTable) failures = vlog_comp_stats_list_failures(log->stats);
    const char *file = vlog_file_names_take(&pages->names, "compiles", ".js");
    VlogJson json;

    if (pages->folder != NULL)
        vlog_folder_add(pages->folder, file, "", 0);
    vlog_json_init(&json, data);
    append_data(jit, log->compiles, &json, file);
    vlog_json_clear(&json);

    g_string_append(pages->out, "<section id=\"compiles\" tabindex=\"-1\" hidden");
    write_choices(pages, "levels", "", levels);
    write_choices(pages, "results",
                  log->unfinished->len > 0 ? RESULTS ",\"" VLOG_RESULT_UNFINISHED "\"" : RESULTS,
                  failures);
    vlog_html(pages->out, " data-remote=\"%s\" data-partial=\"%s\"", log->is_client ? "yes" : "",
              log->has_left_out ? "yes" : "");
    if (pages->folder != NULL) {
        vlog_folder_drain(pages->folder, file, data, 0);
        vlog_html(pages->out, " data-file=\"%s\">\n", file);
    } else {
        vlog_html_embed_json(g_string_append(pages->out, ">\n"), data->str);
    }
    if (log->has_left_out)
        vlog_html_note(
            pages->out,
            "This file lists only the %s slowest attempts. A report in a folder has all.",
            AS_COUNT(VLOG_FEW_COMPILES));
    g_string_append(pages->out, "</section>\n");
}
