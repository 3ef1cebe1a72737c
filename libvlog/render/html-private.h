/* The pieces that pages are made of. All text passed in is escaped here. */
#pragma once

#include "core/name-table-private.h"
#include "core/source-private.h"
#include "core/table-private.h"
#include "render/figure-private.h"

void vlog_html_text(GString *out, const char *text);
/* Appends markup in which each % begins a %s, which stands for text. */
void vlog_html(GString *out, const char *markup, ...) G_GNUC_PRINTF(2, 3);

typedef struct {
    const char *label; /* NULL ends a list */
    const char *href;  /* NULL for plain text */
} VlogLink;

/* Plain text if there is no `href`. */
void vlog_html_link(GString *out, VlogLink link);

/* What all pages of a site share. */
typedef struct {
    const char *name;
    const VlogLink *menu;
    gboolean is_single_file; /* carries its style and script itself */
    gboolean has_search;
} VlogFrame;

/* `trail` (optional) holds the pages above this one. */
void vlog_html_begin_page(GString *out, const VlogFrame *frame, const char *title,
                          const VlogLink *trail);
void vlog_html_end_page(GString *out);

/* Data for the page's script. */
void vlog_html_embed_json(GString *out, const char *json);
void vlog_html_heading(GString *out, const char *title);
void vlog_html_note(GString *out, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Warnings that begin with paths, which lose their folders. The list may be NULL. */
void vlog_html_problems(GString *out, const GPtrArray *problems);
void vlog_html_window(GString *out, const VlogWindow *window);
/* Says what is missing, and which option supplies it. */
void vlog_html_missing(GString *out, const char *what, const char *option);

typedef struct {
    const char *label;
    gint64 value;
    VlogType type;
    const char *href; /* optional */
} VlogCard;

/* Headline numbers. Unknown ones are left out. */
void vlog_html_cards(GString *out, const VlogCard *cards, gsize n_cards);

/* A hidden column that makes the one before it a link, where it is not NULL. */
#define VLOG_HREF_COLUMN                                                                           \
    {                                                                                              \
        "href", NULL, VLOG_TYPE_TEXT                                                               \
    }

/* Explains the words that a page uses, where they stand and in a list at its end. */
typedef struct {
    /* The CSS class for a level. */
    const char *(*level_style)(const char *level);
    /* `topic` is the key of the word's column, or VLOG_TITLE_TOPIC. NULL if nothing is known. */
    char *(*explain)(gconstpointer data, const char *topic, const char *word);
    gconstpointer data;
    VlogNameTable terms;
    GPtrArray *used; /* on this page */
} VlogGlossary;

#define VLOG_TITLE_TOPIC "title"

/* The caller has set the first three members. */
void vlog_glossary_init(VlogGlossary *glossary);
void vlog_glossary_clear(VlogGlossary *glossary);
/* Puts a word on the page's list. FALSE if there is nothing to say of it. */
gboolean vlog_glossary_use(VlogGlossary *glossary, const char *topic, const char *word);
void vlog_html_term(GString *out, VlogGlossary *glossary, const char *topic, const char *word);
/* Appends the page's list, and starts another. */
void vlog_html_glossary(GString *out, VlogGlossary *glossary);

/* All zeros is none. */
typedef struct {
    const char *const *headers; /* by column; with these, empty columns are shown too */
    guint sorted;               /* the header of this page */
    const char *key;            /* of a column whose cells lead to `rows` */
    const char *const *rows;
} VlogTableLinks;

/* Leaves out columns without title or values. */
void vlog_html_table(GString *out, const VlogTable *table, VlogGlossary *glossary,
                     VlogTableLinks links);

#define VLOG_STYLE_FILE "report.css"
#define VLOG_SCRIPT_FILE "report.js"
#define VLOG_SEARCH_FILE "search-index.js"

/* The style sheet or the script. */
void vlog_html_append_asset(GString *out, const char *file);
