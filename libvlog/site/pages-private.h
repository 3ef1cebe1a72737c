/* What the pages of every format are built with: their frame, file names and search index. */
#pragma once

#include <vlog/vlog-site.h>

#include "render/folder-private.h"
#include "render/html-private.h"
#include "render/json-private.h"
#include "vms/vm-private.h"

#define VLOG_OVERVIEW_ROWS 10

typedef struct {
    GString *out;       /* the page being built */
    VlogFolder *folder; /* NULL for the single file, which stays in `out` and has no links */
    VlogFrame frame;
    VlogGlossary glossary;
    const VlogWindow *window;  /* every page names it; NULL if there is none */
    const char *warnings_page; /* the pages below it lead there; NULL if it has no warning */
    guint top;
    VlogFileNames names;
    GString *href;

    GString *search_index;
    GPtrArray *search_pages;
    GStringChunk *addresses; /* for those of them that are views of a page */
    VlogJson search_json;

    VlogProgressFunc progress;
    gpointer user_data;
    guint threads;
    guint n_expected;
} VlogPages;

void vlog_pages_init(VlogPages *pages, const char *name, VlogFolder *folder, guint top);
/* Writes the files that pages share, if there is a folder. */
void vlog_pages_finish(VlogPages *pages);
void vlog_pages_clear(VlogPages *pages);

void vlog_pages_begin(VlogPages *pages, const char *title, const VlogLink *trail);
void vlog_pages_end(VlogPages *pages, const char *file);
/* A file name for the page of something that the log names; NULL without a folder. */
const char *vlog_pages_name(VlogPages *pages, const char *prefix, const char *name);

/* The address of a method's section, valid until the next call; NULL if `file` is. */
const char *vlog_pages_href(VlogPages *pages, const char *file, guint anchor);
/* Makes a section a search result, or the address `file` if `anchor` is unknown. `spelling`
 * (optional) is another that finds it. */
void vlog_pages_index(VlogPages *pages, const char *name, const char *spelling, const char *file,
                      gint64 anchor);
void vlog_pages_begin_section(VlogPages *pages, guint anchor);

/* Calls `write` for each part, on several threads. The caller's takes part 0, which alone may name
 * pages and add to the index. */
typedef void (*VlogWritePart)(gpointer data, VlogPages *pages, guint part);
void vlog_pages_write_parts(VlogPages *pages, guint n_parts, VlogWritePart write, gpointer data);

/* An empty table appends nothing. */
void vlog_pages_table(VlogPages *pages, const VlogTable *table);
/* The same, with each cell of one column leading to the view `prefix`, the cell's text, `suffix`.
 */
void vlog_pages_table_of_views(VlogPages *pages, const VlogTable *table, const char *key,
                               const char *prefix, const char *suffix);
/* `prefix`, then the value as it is spelled in a URL, then `suffix`. */
char *vlog_view_href(const char *prefix, const char *value, const char *suffix);

/* A report is passed around, and should not tell where its log was kept. */
const char *vlog_source_get_base_name(const VlogSource *source);
/* What the reader could not use. */
void vlog_pages_add_warnings(VlogPages *pages, VlogSource *source);
/* For the glossary. */
char *vlog_explain_word(gconstpointer unused, const char *topic, const char *word);

/* Says so if a ranking leaves some out. Returns how many it shows. */
guint vlog_pages_note_top(VlogPages *pages, guint available, const char *things);

/* A tree of amounts to be drawn as an icicle. */
typedef struct {
    const char *name;
    const char *href; /* optional; lent */
    gint64 amount;    /* its children's included */
    VlogNameTable children;
} VlogIcicle;

VlogIcicle *vlog_icicle_enter(VlogIcicle *cell, const char *name);
/* Adds to `root`, and to a cell below it for each part of a path such as a.b/c. The last
 * leads to `href` and the one above it to `parent_href`. */
void vlog_icicle_add_path(VlogIcicle *root, const char *path, gint64 amount, const char *href,
                          const char *parent_href);
/* Clears the tree; FALSE if it is empty. */
gboolean vlog_icicle_draw(GString *out, VlogIcicle *root, VlogType type, const char *caption);
