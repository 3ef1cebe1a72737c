/* Text for people: aligned, or as Markdown. Everything passed in is made printable here. */
#pragma once

#include "core/table-private.h"
#include "render/figure-private.h"

typedef struct {
    GString *out;
    gboolean color;
    gboolean is_markdown;
} VlogText;

typedef enum {
    VLOG_INK_BOLD = 1,
    VLOG_INK_RED = 31,
    VLOG_INK_YELLOW = 33,
    VLOG_INK_CYAN = 36,
} VlogInk;

static inline VlogText
vlog_text_begin(GString *out, VlogOutput output)
{
    return (VlogText){out, output == VLOG_OUTPUT_COLOR_TEXT, output == VLOG_OUTPUT_MARKDOWN};
}

void vlog_text_inked(VlogText *text, VlogInk ink, const char *words);
void vlog_text_line(VlogText *text, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A blank line, unless nothing or a blank line comes before. */
void vlog_text_gap(VlogText *text);

/* A bold line after a gap. */
void vlog_text_heading(VlogText *text, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The label, then the words on the same line. */
void vlog_text_labelled(VlogText *text, const char *label, const char *words);
/* The label, then the words wrapped to line up after it. */
void vlog_text_paragraph(VlogText *text, const char *label, const char *words);

/* Leaves out columns that have no title or no value. An empty table prints nothing. */
void vlog_text_table(VlogText *text, const VlogTable *table);

/* One bar for each row of a column, from zero to its largest value; blank where unknown. */
void vlog_text_sparkline(VlogText *text, const VlogTable *table, guint column, guint first_row,
                         guint n_rows, gint64 largest);

/* A cell as text and HTML show it, printable but not escaped. */
void vlog_append_cell(GString *out, VlogValue value, VlogType type);

/* markdown.c: gitHub's Markdown, for a pull request or an issue. Reports reach it through VlogText.
 */
/* Words that could be markup, a link or a mention become code, which hosts leave alone. */
void vlog_markdown_words(GString *out, const char *words);
/* The label, if it isn't blank, in bold; then the words and a line break. */
void vlog_markdown_line(GString *out, const char *label, const char *words);
/* Shows the columns that aligned text would. */
void vlog_markdown_table(GString *out, const VlogTable *table);
