/* Writes Markdown in which text from a log stays text. A backslash would not do for that: hosts
 * find links, mentions and emoji in the rendered page, everywhere but in code. */
#include "render/terminal-private.h"

#include <string.h>

static void
append_code(GString *out, const char *text, gsize length)
{
    gsize longest = 0;

    for (gsize i = 0, run = 0; i < length; i++) {
        run = text[i] == '`' ? run + 1 : 0;
        longest = MAX(longest, run);
    }

    g_autofree char *fence = g_strnfill(longest + 1, '`');
    const char *padding = longest > 0 ? " " : "";

    g_string_append_printf(out, "%s%s%.*s%s%s", fence, padding, (int)length, text, padding, fence);
}

/* Whether it is a word of prose, or a number. */
static gboolean
is_plain(const char *word, gsize length)
{
    for (gsize i = 0; i < length; i++) {
        gboolean is_before_digit = i + 1 < length && g_ascii_isdigit(word[i + 1]);
        gboolean is_inside = i > 0 && g_ascii_isalnum(word[i - 1]);

        if (!g_ascii_isalnum(word[i]) && (guchar)word[i] < 0x80 &&
            !(is_inside && strchr("-'%", word[i]) != NULL) &&
            !(is_before_digit && strchr(is_inside ? ".," : "+-", word[i]) != NULL))
            return FALSE;
    }
    return TRUE;
}

/* The brackets and stops around a word are the sentence's, so they stay out of its code. */
static void
append_word(GString *out, const char *word)
{
    gboolean begins_line = out->len == 0 || out->str[out->len - 1] == '\n';
    const char *start = word + (*word == '('), *end = word + strlen(word);
    /* A method's descriptor can end in either of the others. */
    const char *stops = strchr(start, '(') != NULL ? ".,:" : ".,:;)";

    while (end > start + 1 && strchr(stops, end[-1]) != NULL)
        end--;
    g_string_append_len(out, word, start - word);
    if (is_plain(start, end - start))
        g_string_append_len(out, start, end - start);
    else
        append_code(out, start, end - start);
    /* "1." would begin a list. */
    if (begins_line && g_ascii_isdigit(*word) && *end != '\0')
        g_string_append_c(out, '\\');
    g_string_append(out, end);
}

void
vlog_markdown_words(GString *out, const char *words)
{
    g_autofree char *printable = vlog_format_printable(words);
    g_auto(GStrv) parts = g_strsplit(printable, " ", -1);

    for (GStrv word = parts; *word != NULL; word++) {
        if (word > parts && out->len > 0 && strchr(" \n", out->str[out->len - 1]) == NULL)
            g_string_append_c(out, ' ');
        append_word(out, *word);
    }
}

void
vlog_markdown_line(GString *out, const char *label, const char *words)
{
    g_autofree char *bare_label = g_strstrip(g_strdup(label));

    if (*bare_label != '\0') {
        g_string_append(out, "**");
        vlog_markdown_words(out, bare_label);
        g_string_append(out, "** ");
    }
    vlog_markdown_words(out, words);
    g_string_append(out, "  \n");
}

static void
append_cell(GString *out, VlogValue value, VlogType type)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GString) cell = g_string_new(" ");

    vlog_append_cell(text, value, type);
    if (vlog_type_is_right_aligned(type) || value.text == NULL || text->len == 0)
        g_string_append(cell, text->str);
    else if (type == VLOG_TYPE_METHOD || type == VLOG_TYPE_BRIEF_METHOD ||
             (strchr(text->str, ' ') == NULL && !is_plain(text->str, text->len)))
        append_code(cell, text->str, text->len);
    else
        vlog_markdown_words(cell, text->str);
    g_string_replace(cell, "|", "\\|", 0);
    g_string_append_printf(out, "%s |", cell->str);
}

void
vlog_markdown_table(GString *out, const VlogTable *table)
{
    g_autofree guint *shown = g_new(guint, table->n_columns);
    guint n_shown = 0;

    for (guint place = 0; place < table->n_columns; place++) {
        if (vlog_table_shows(table, table->shown_order[place]))
            shown[n_shown++] = table->shown_order[place];
    }
    if (n_shown == 0)
        return;
    g_string_append_c(out, '|');
    for (guint i = 0; i < n_shown; i++)
        append_cell(out, (VlogValue){.text = table->columns[shown[i]].title}, VLOG_TYPE_TEXT);
    g_string_append(out, "\n|");
    for (guint i = 0; i < n_shown; i++)
        g_string_append(out, vlog_type_is_right_aligned(table->columns[shown[i]].type) ? "--:|"
                                                                                       : "---|");
    for (guint row = 0; row < table->n_rows; row++) {
        g_string_append(out, "\n|");
        for (guint i = 0; i < n_shown; i++)
            append_cell(out, vlog_table_cell(table, row, shown[i]), table->columns[shown[i]].type);
    }
    g_string_append(out, "\n\n");
}
