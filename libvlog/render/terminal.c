#include "render/terminal-private.h"

#include <string.h>

#include "core/signature-private.h"
#include "core/text-private.h"

#define LINE_WIDTH 96

/* One very long cell is left to stick out, so that it doesn't push every other row aside. */
#define MAX_COLUMN_WIDTH 72

void
vlog_text_inked(VlogText *text, VlogInk ink, const char *words)
{
    if (text->is_markdown) {
        vlog_markdown_words(g_string_append(text->out, "**"), words);
        g_string_append(text->out, "**");
        return;
    }
    if (text->color)
        g_string_append_printf(text->out, "\033[%dm", ink);
    vlog_append_printable(text->out, words);
    if (text->color)
        g_string_append(text->out, "\033[0m");
}

void
vlog_text_line(VlogText *text, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    g_autofree char *line = g_strdup_vprintf(format, args);
    va_end(args);
    if (text->is_markdown) {
        vlog_markdown_line(text->out, "", line);
        return;
    }
    vlog_append_printable(text->out, line);
    g_string_append_c(text->out, '\n');
}

void
vlog_text_labelled(VlogText *text, const char *label, const char *words)
{
    if (text->is_markdown) {
        vlog_markdown_line(text->out, label, words);
        return;
    }
    vlog_append_printable(text->out, label);
    vlog_append_printable(text->out, words);
    g_string_append_c(text->out, '\n');
}

void
vlog_text_gap(VlogText *text)
{
    GString *out = text->out;

    if (out->len >= 2 && out->str[out->len - 2] != '\n')
        g_string_append_c(out, '\n');
}

void
vlog_text_heading(VlogText *text, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    g_autofree char *line = g_strdup_vprintf(format, args);
    va_end(args);
    vlog_text_gap(text);
    if (text->is_markdown)
        vlog_markdown_words(g_string_append(text->out, "### "), line);
    else
        vlog_text_inked(text, VLOG_INK_BOLD, line);
    g_string_append_c(text->out, '\n');
}

static gsize
display_width(const char *text)
{
    gsize width = 0;

    for (; *text != '\0'; text = g_utf8_next_char(text)) {
        gunichar c = vlog_is_plain_ascii(*text) ? 0 : g_utf8_get_char(text);
        width += c == 0 ? 1 : g_unichar_iswide(c) ? 2 : !g_unichar_iszerowidth(c);
    }
    return width;
}

static void
pad(GString *out, gsize width, gsize used)
{
    for (; used < width; used++)
        g_string_append_c(out, ' ');
}

void
vlog_text_paragraph(VlogText *text, const char *label, const char *words)
{
    if (text->is_markdown) {
        vlog_markdown_line(text->out, label, words);
        return;
    }

    g_autofree char *printable = vlog_format_printable(words);
    g_auto(GStrv) parts = g_strsplit(printable, " ", -1);
    gsize indent = strlen(label);
    gsize column = indent;
    gboolean is_in_option = FALSE;

    g_string_append(text->out, label);
    for (GStrv word = parts; *word != NULL; word++) {
        gsize width = display_width(*word);
        if (column > indent && column + 1 + width > LINE_WIDTH && !is_in_option) {
            g_string_append_c(text->out, '\n');
            pad(text->out, indent, 0);
            column = indent;
        } else if (column > indent) {
            g_string_append_c(text->out, ' ');
            column++;
        }
        g_string_append(text->out, *word);
        column += width;
        /* A quoted option is there to be pasted, so it stays on one line. */
        is_in_option =
            (is_in_option || g_str_has_prefix(*word, "'-")) && !g_str_has_suffix(*word, "'");
    }
    g_string_append_c(text->out, '\n');
}

void
vlog_append_cell(GString *out, VlogValue value, VlogType type)
{
    if (!vlog_type_is_text(type)) {
        g_string_append(out, vlog_figure(value, type).text);
    } else if (value.text == NULL) {
        g_string_append_c(out, '-');
    } else if (type == VLOG_TYPE_BRIEF_METHOD) {
        g_autofree char *brief =
            g_strndup(value.text, vlog_signature_split(value.text).descriptor - value.text);
        vlog_append_printable(out, brief);
    } else if (type == VLOG_TYPE_WORDS || type == VLOG_TYPE_NUMBERS) {
        g_autofree char *list = g_strdelimit(g_strdup(value.text), "\n", ' ');
        vlog_append_printable(out, list);
    } else {
        vlog_append_printable(out, value.text);
    }
}

/* Row -1 is the titles. Returns the width. */
static gsize
render_cell(GString *cell, const VlogTable *table, int row, guint column)
{
    g_string_truncate(cell, 0);
    if (row < 0)
        vlog_append_printable(cell, table->columns[column].title);
    else
        vlog_append_cell(cell, vlog_table_cell(table, row, column), table->columns[column].type);
    return display_width(cell->str);
}

static void
append_row(VlogText *text, const VlogTable *table, int row, const gsize *widths, GString *cell)
{
    GString *out = text->out;
    gsize start = out->len;

    for (guint place = 0; place < table->n_columns; place++) {
        guint i = table->shown_order[place];
        if (widths[i] == 0)
            continue;

        gsize used = render_cell(cell, table, row, i);
        gboolean is_text = !vlog_type_is_right_aligned(table->columns[i].type);
        pad(out, is_text ? 0 : widths[i], used);
        if (row < 0)
            vlog_text_inked(text, VLOG_INK_BOLD, cell->str);
        else
            g_string_append_len(out, cell->str, (gssize)cell->len);
        pad(out, is_text ? widths[i] : 0, used);
        pad(out, 2, 0);
    }
    while (out->len > start && out->str[out->len - 1] == ' ')
        g_string_truncate(out, out->len - 1);
    g_string_append_c(out, '\n');
}

void
vlog_text_table(VlogText *text, const VlogTable *table)
{
    g_autofree gsize *widths = g_new0(gsize, table->n_columns);
    g_autoptr(GString) cell = g_string_new(NULL);

    if (table->n_rows == 0)
        return;
    if (text->is_markdown) {
        vlog_text_gap(text);
        vlog_markdown_table(text->out, table);
        return;
    }
    for (guint i = 0; i < table->n_columns; i++) {
        if (!vlog_table_shows(table, i))
            continue;
        for (int row = -1; row < (int)table->n_rows; row++) {
            gsize width = render_cell(cell, table, row, i);
            widths[i] = CLAMP(width, MAX(widths[i], 1), MAX_COLUMN_WIDTH);
        }
    }
    for (int row = -1; row < (int)table->n_rows; row++)
        append_row(text, table, row, widths, cell);
}

void
vlog_text_sparkline(VlogText *text, const VlogTable *table, guint column, guint first_row,
                    guint n_rows, gint64 largest)
{
    static const gunichar lowest_bar = 0x2581;
    static const int n_bars = 8;

    for (guint row = first_row; row < first_row + n_rows; row++) {
        gint64 value = vlog_table_cell(table, row, column).number;
        if (!vlog_known(value))
            g_string_append_c(text->out, ' ');
        else if (value <= 0 || largest <= 0)
            g_string_append_c(text->out, '.');
        else
            g_string_append_unichar(
                text->out,
                lowest_bar + MIN((int)(n_bars * (double)value / (double)largest), n_bars - 1));
    }
}
