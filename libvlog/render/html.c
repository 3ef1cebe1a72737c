#include "render/html-private.h"

#include <string.h>

#include "core/text-private.h"
#include "render/direct-private.h"
#include "vlog-assets.h"

void
vlog_html_text(GString *out, const char *text)
{
    for (const char *end = text + strlen(text);; text++) {
        gsize plain = vlog_count_plain(text, end - text, "<>&\"'\\");

        vlog_append_bytes(out, text, plain);
        text += plain;
        /* Constructors' names and links to views have these. */
        if (*text != '<' && *text != '>' && *text != '&')
            break;
        vlog_append(out, *text == '<' ? "&lt;" : *text == '>' ? "&gt;" : "&amp;");
    }
    if (*text != '\0') {
        g_autofree char *printable = vlog_spell_name(text);
        g_autofree char *escaped = g_markup_escape_text(printable, -1);
        g_string_append(out, escaped);
    }
}

void
vlog_html(GString *out, const char *markup, ...)
{
    va_list texts;

    va_start(texts, markup);
    for (const char *slot; (slot = strchr(markup, '%')) != NULL; markup = slot + 2) {
        vlog_append_bytes(out, markup, slot - markup);
        vlog_html_text(out, va_arg(texts, const char *));
    }
    vlog_append(out, markup);
    va_end(texts);
}

void
vlog_html_link(GString *out, VlogLink link)
{
    if (link.href != NULL)
        vlog_html(out, "<a href=\"%s\">%s</a>", link.href, link.label);
    else
        vlog_html_text(out, link.label);
}

static void
append_resource(GString *out, const char *file)
{
    g_autofree char *path = g_strconcat("/vlog/", file, NULL);
    g_autoptr(GBytes) bytes = g_resource_lookup_data(vlog_assets_get_resource(), path, 0, NULL);

    g_string_append_len(out, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
}

void
vlog_html_append_asset(GString *out, const char *file)
{
    static const char *const scripts[] = {"page.js",   "figures.js",  "tables.js",   "search.js",
                                          "icicle.js", "terms.js",    "compiles.js", "marks.js",
                                          "tracks.js", "gestures.js", "timeline.js", "place.js"};

    if (g_str_equal(file, VLOG_STYLE_FILE)) {
        append_resource(out, file);
        return;
    }
    for (gsize i = 0; i < G_N_ELEMENTS(scripts); i++)
        append_resource(out, scripts[i]);
}

static void
append_inline_asset(GString *out, const char *element, const char *file)
{
    vlog_html(out, "<%s>\n", element);
    vlog_html_append_asset(out, file);
    vlog_html(out, "</%s>\n", element);
}

static void
append_links(GString *out, const char *label, const VlogLink *links)
{
    if (links == NULL)
        return;
    vlog_html(out, "<nav aria-label=\"%s\"><ul>", label);
    for (; links->label != NULL; links++) {
        vlog_html_link(g_string_append(out, "<li>"), *links);
        g_string_append(out, "</li>");
    }
    g_string_append(out, "</ul></nav>\n");
}

void
vlog_html_begin_page(GString *out, const VlogFrame *frame, const char *title, const VlogLink *trail)
{
    vlog_html(out,
              "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
              "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
              "<meta name=\"generator\" content=\"libvlog " PACKAGE_VERSION "\">\n"
              "<title>%s · %s</title>\n",
              title, frame->name);
    if (frame->is_single_file) {
        append_inline_asset(out, "style", VLOG_STYLE_FILE);
        append_inline_asset(out, "script", VLOG_SCRIPT_FILE);
    } else {
        g_string_append(out, "<link rel=\"stylesheet\" href=\"" VLOG_STYLE_FILE "\">\n"
                             "<script src=\"" VLOG_SCRIPT_FILE "\" defer></script>\n");
    }
    vlog_html(out,
              "</head>\n<body>\n<a class=\"skip\" href=\"#main\">Skip to content</a>\n"
              "<header data-search=\"%s\"><strong>%s</strong>\n",
              frame->has_search ? VLOG_SEARCH_FILE : "", frame->name);
    append_links(out, "Pages", frame->menu);
    g_string_append(out, "</header>\n<main id=\"main\">\n");
    append_links(out, "Breadcrumbs", trail);
    vlog_html(out, "<h1>%s</h1>\n", title);
}

void
vlog_html_end_page(GString *out)
{
    g_string_append(out, "</main>\n<footer>Made by libvlog " PACKAGE_VERSION
                         "</footer>\n</body>\n</html>\n");
}

void
vlog_html_embed_json(GString *out, const char *json)
{
    /* So that no text of the log can end the element, or open a comment in it. */
    g_auto(GStrv) parts = g_strsplit(json, "<", 0);
    g_autofree char *escaped = g_strjoinv("\\u003c", parts);

    g_string_append_printf(out, "<script type=\"application/json\">%s</script>\n", escaped);
}

void
vlog_html_heading(GString *out, const char *title)
{
    vlog_html(out, "<h2>%s</h2>\n", title);
}

void
vlog_html_note(GString *out, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    g_autofree char *note = g_strdup_vprintf(format, args);
    va_end(args);
    vlog_html(out, "<p class=\"note\">%s</p>\n", note);
}

void
vlog_html_problems(GString *out, const GPtrArray *problems)
{
    if (problems == NULL)
        return;
    vlog_html(out,
              "<details class=\"finding warning\"%s><summary><b>input</b> %s on the logs, so the "
              "figures may be partial</summary>\n",
              problems->len <= 10 ? " open" : "", COUNTED(problems->len, "warning"));
    for (guint i = 0; i < problems->len; i++) {
        const char *message = problems->pdata[i];
        gsize head_length = strcspn(message, ":");
        g_autofree char *head = g_strndup(message, head_length);
        g_auto(GStrv) paths = g_strsplit(head, ", ", 0);

        g_string_append(out, "<p>");
        for (GStrv path = paths; *path != NULL; path++) {
            const char *slash = strrchr(*path, '/');

            /* A piece without a slash may be part of a folder's name. */
            if (slash != NULL || path[1] == NULL || strchr(head, '/') == NULL)
                vlog_html(out, path[1] != NULL ? "%s, " : "%s", slash != NULL ? slash + 1 : *path);
        }
        vlog_html(out, "%s</p>\n", message + head_length);
    }
    g_string_append(out, "</details>\n");
}

void
vlog_html_window(GString *out, const VlogWindow *window)
{
    g_autoptr(GString) words = g_string_new(NULL);

    if (window->phase != VLOG_PHASE_ALL)
        g_string_append(words, window->phase == VLOG_PHASE_STARTUP ? " during start-up"
                                                                   : " after start-up");
    if (window->from_us > 0)
        g_string_append_printf(words, " from %s", AS_CLOCK(window->from_us));
    if (window->to_us < G_MAXINT64)
        g_string_append_printf(words, " until %s", AS_CLOCK(window->to_us));
    if (window->first_line > 1)
        g_string_append_printf(words, " from log line %s", AS_ID(window->first_line));
    if (window->last_line < G_MAXINT64)
        g_string_append_printf(words, " up to log line %s", AS_ID(window->last_line));
    vlog_html(out,
              "<p class=\"finding info\"><b>window</b> This shows only what was logged%s. A "
              "trouble that began earlier may not show.</p>\n",
              words->str);
}

void
vlog_html_missing(GString *out, const char *what, const char *option)
{
    vlog_html(out,
              "<p class=\"missing\">This log has no %s. Run the JVM with <code>%s</code>.</p>\n",
              what, option);
}

void
vlog_html_cards(GString *out, const VlogCard *cards, gsize n_cards)
{
    g_string_append(out, "<dl class=\"cards\">\n");
    for (const VlogCard *card = cards; card < cards + n_cards; card++) {
        if (card->value == VLOG_UNKNOWN)
            continue;
        vlog_html(out, "<div><dt>%s</dt><dd>", card->label);
        vlog_html_link(out, (VlogLink){AS_NUMBER(card->value, card->type), card->href});
        g_string_append(out, "</dd></div>\n");
    }
    g_string_append(out, "</dl>\n");
}
