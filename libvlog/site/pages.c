#include "site/pages-private.h"

#include "core/source-private.h"
#include "core/text-private.h"

void
vlog_pages_init(VlogPages *pages, const char *name, VlogFolder *folder, guint top)
{
    *pages = (VlogPages){
        .out = g_string_new(NULL),
        .folder = folder,
        .frame = {name, NULL, folder == NULL, folder != NULL},
        .glossary = {.level_style = vlog_level_style, .explain = vlog_explain_word},
        .top = top,
        .href = g_string_new(NULL),
        .search_index = g_string_new("window.vlogSearchIndex = "),
        .search_pages = g_ptr_array_new(),
        .addresses = g_string_chunk_new(VLOG_KIB),
    };
    vlog_glossary_init(&pages->glossary);
    vlog_file_names_init(&pages->names);
    vlog_json_init(&pages->search_json, pages->search_index);
    vlog_json_open(&pages->search_json, NULL, '{');
    vlog_json_open(&pages->search_json, "names", '[');
    if (folder != NULL)
        vlog_folder_add(folder, VLOG_SEARCH_FILE, "", 0);
}

void
vlog_pages_clear(VlogPages *pages)
{
    vlog_glossary_clear(&pages->glossary);
    vlog_file_names_clear(&pages->names);
    vlog_json_clear(&pages->search_json);
    g_ptr_array_unref(pages->search_pages);
    g_string_chunk_free(pages->addresses);
    g_string_free(pages->search_index, TRUE);
    g_string_free(pages->href, TRUE);
    g_string_free(pages->out, TRUE);
}

void
vlog_pages_finish(VlogPages *pages)
{
    static const char *const assets[] = {VLOG_STYLE_FILE, VLOG_SCRIPT_FILE};
    VlogJson *json = &pages->search_json;

    if (pages->folder == NULL)
        return;
    for (gsize i = 0; i < G_N_ELEMENTS(assets); i++) {
        vlog_html_append_asset(g_string_truncate(pages->out, 0), assets[i]);
        vlog_folder_add(pages->folder, assets[i], pages->out->str, pages->out->len);
    }
    vlog_json_close(json, ']');
    vlog_json_open(json, "pages", '[');
    for (guint i = 0; i < pages->search_pages->len; i++)
        vlog_json_text(json, NULL, pages->search_pages->pdata[i]);
    vlog_json_close(json, ']');
    vlog_json_close(json, '}');

    vlog_folder_drain(pages->folder, VLOG_SEARCH_FILE, pages->search_index, 0);
}

void
vlog_pages_begin(VlogPages *pages, const char *title, const VlogLink *trail)
{
    VlogFrame frame = pages->frame;

    if (pages->folder == NULL)
        frame.menu = NULL;
    vlog_html_begin_page(g_string_truncate(pages->out, 0), &frame, title, trail);
    if (pages->window != NULL)
        vlog_html_window(pages->out, pages->window);
    if (pages->warnings_page != NULL && trail != NULL)
        vlog_html(pages->out,
                  "<p class=\"finding info\"><b>input</b> The figures may be partial: see <a "
                  "href=\"%s\">the warnings</a>.</p>\n",
                  pages->warnings_page);
}

void
vlog_pages_end(VlogPages *pages, const char *file)
{
    vlog_html_glossary(pages->out, &pages->glossary);
    vlog_html_end_page(pages->out);
    if (pages->folder == NULL)
        return;

    guint n_written = vlog_folder_add(pages->folder, file, pages->out->str, pages->out->len);
    if (pages->progress != NULL && n_written < pages->n_expected)
        pages->progress((double)n_written / pages->n_expected, pages->user_data);
}

const char *
vlog_pages_name(VlogPages *pages, const char *prefix, const char *name)
{
    if (pages->folder == NULL)
        return NULL;

    g_autofree char *stem = g_strdelimit(g_strconcat(prefix, name, NULL), "/", '.');
    pages->n_expected++;
    return vlog_file_names_take(&pages->names, stem, ".html");
}

const char *
vlog_pages_href(VlogPages *pages, const char *file, guint anchor)
{
    if (file == NULL)
        return NULL;
    return g_string_append(g_string_append(g_string_assign(pages->href, file), "#m"), AS_ID(anchor))
        ->str;
}

void
vlog_pages_index(VlogPages *pages, const char *name, const char *spelling, const char *file,
                 gint64 anchor)
{
    GPtrArray *files = pages->search_pages;
    VlogJson *json = &pages->search_json;
    g_autofree char *printed = vlog_spell_name(name);
    const char *other = spelling != NULL ? spelling : name;

    if (files->len == 0 || files->pdata[files->len - 1] != file)
        g_ptr_array_add(files, (gpointer)file);
    vlog_json_open_inline(json, NULL, '[');
    vlog_json_text(json, NULL, printed);
    vlog_json_number(json, NULL, files->len - 1);
    vlog_json_number(json, NULL, anchor);
    if (!g_str_equal(other, printed))
        vlog_json_text(json, NULL, other);
    vlog_json_close(json, ']');
    vlog_folder_drain(pages->folder, VLOG_SEARCH_FILE, pages->search_index, VLOG_DRAIN_BYTES);
}

void
vlog_pages_begin_section(VlogPages *pages, guint anchor)
{
    vlog_html(pages->out, "<section id=\"m%s\">\n", AS_ID(anchor));
}

void
vlog_pages_table(VlogPages *pages, const VlogTable *table)
{
    if (table->n_rows > 0)
        vlog_html_table(pages->out, table, &pages->glossary, (VlogTableLinks){0});
}

char *
vlog_view_href(const char *prefix, const char *value, const char *suffix)
{
    g_autofree char *printed = vlog_spell_name(value != NULL ? value : "");
    g_autofree char *escaped = g_uri_escape_string(printed, NULL, FALSE);

    return g_strconcat(prefix, escaped, suffix, NULL);
}

void
vlog_pages_table_of_views(VlogPages *pages, const VlogTable *table, const char *key,
                          const char *prefix, const char *suffix)
{
    g_autoptr(GPtrArray) hrefs = g_ptr_array_new_with_free_func(g_free);

    for (guint row = 0; row < table->n_rows; row++)
        g_ptr_array_add(hrefs,
                        vlog_view_href(prefix, vlog_table_get_string(table, row, key), suffix));
    if (table->n_rows > 0)
        vlog_html_table(pages->out, table, &pages->glossary,
                        (VlogTableLinks){.key = key, .rows = (const char *const *)hrefs->pdata});
}

const char *
vlog_source_get_base_name(const VlogSource *source)
{
    const char *slash = strrchr(source->path, G_DIR_SEPARATOR);

    return slash != NULL ? slash + 1 : source->path;
}

void
vlog_pages_add_warnings(VlogPages *pages, VlogSource *source)
{
    g_auto(GStrv) warnings = vlog_source_list_warnings(source);
    gsize folder_length = vlog_source_get_base_name(source) - source->path;

    for (GStrv warning = warnings; *warning != NULL; warning++)
        vlog_html(pages->out, "<p class=\"finding info\"><b>input</b> %s</p>\n",
                  *warning + (g_str_has_prefix(*warning, source->path) ? folder_length : 0));
}

guint
vlog_pages_note_top(VlogPages *pages, guint available, const char *things)
{
    guint shown = vlog_top(available, pages->top);

    if (shown < available)
        vlog_html_note(pages->out, "The top %s of %s %s. Use --top=0 for all of them.",
                       AS_COUNT(shown), AS_COUNT(available), things);
    else
        vlog_html_note(pages->out, "All %s %s.", AS_COUNT(available), things);
    return shown;
}
