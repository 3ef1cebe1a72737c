#pragma once

#include <vlog/vlog-table.h>

#include "core/value-private.h"

typedef enum {
    /* Text; NULL is unknown. */
    VLOG_TYPE_TEXT,
    VLOG_TYPE_LEVEL,
    VLOG_TYPE_METHOD,
    VLOG_TYPE_BRIEF_METHOD, /* loses its descriptor in aligned text */
    VLOG_TYPE_FIGURE,       /* a number that is already spelled, aligned as numbers are */
    VLOG_TYPE_WORDS,        /* a list, one item to a line */
    VLOG_TYPE_NUMBERS,      /* likewise, of integers */
    /* Integers; VLOG_UNKNOWN is unknown. */
    VLOG_TYPE_COUNT,
    VLOG_TYPE_ID, /* never grouped in thousands */
    VLOG_TYPE_MICROS,
    VLOG_TYPE_NANOS,
    VLOG_TYPE_CLOCK, /* microseconds of log time */
    VLOG_TYPE_BYTES,
    VLOG_TYPE_CPU, /* whole percent */
    VLOG_TYPE_ADDRESS,
    VLOG_TYPE_BOOLEAN,
    /* Reals; NaN is unknown. */
    VLOG_TYPE_REAL,
    VLOG_TYPE_PERCENT,
} VlogType;

typedef struct {
    const char *key;   /* in JSON, CSV and the getters */
    const char *title; /* in text and HTML; NULL leaves the column out there */
    VlogType type;
} VlogColumn;

struct VlogTable {
    gint extra_refs; /* see gobject/boxed.c */
    VlogColumn *columns;
    guint *shown_order; /* the columns' indexes, as text and HTML order them */
    guint n_columns;
    guint n_rows;
    GArray *cells;
    GStringChunk *strings;
};

#define VLOG_TABLE_NEW(columns) vlog_table_new(columns, G_N_ELEMENTS(columns))
#define VLOG_ADD_ROW(table, ...)                                                                   \
    vlog_table_add_row(table, (VlogValue[]){__VA_ARGS__},                                          \
                       sizeof((VlogValue[]){__VA_ARGS__}) / sizeof(VlogValue))

/* clang-format off */
#define NUMBER(value) {.number = (value)}
#define REAL(value) {.real = (value)}
#define TEXT(value) {.text = (value)}
/* clang-format on */

VlogTable *vlog_table_new(const VlogColumn *columns, guint n_columns);

/* Copies the row and its strings. Cells past the last column are dropped. */
void vlog_table_add_row(VlogTable *table, const VlogValue *cells, guint n_cells);

/* Drops the rows. Their strings stay in memory until the table is freed. */
void vlog_table_empty(VlogTable *table);
/* Appends the rows of a table with the same columns. */
void vlog_table_append(VlogTable *table, const VlogTable *more);
/* Returns the column's index, or -1. */
int vlog_table_find(const VlogTable *table, const char *key);

/* Leaves a column out of text and HTML. */
void vlog_table_hide(VlogTable *table, const char *key);

/* New columns are appended, for the sake of CSV. This moves one forward in text and HTML. */
void vlog_table_show_before(VlogTable *table, const char *key, const char *other_key);
/* Shorthands for columns that are sure to exist. */
gint64 vlog_table_number(const VlogTable *table, guint row, const char *key);
double vlog_table_real(const VlogTable *table, guint row, const char *key);

static inline VlogValue
vlog_table_cell(const VlogTable *table, guint row, guint column)
{
    return g_array_index(table->cells, VlogValue, (gsize)row * table->n_columns + column);
}

static inline gboolean
vlog_type_is_text(VlogType type)
{
    return type < VLOG_TYPE_COUNT;
}

static inline gboolean
vlog_type_is_right_aligned(VlogType type)
{
    return !vlog_type_is_text(type) || type == VLOG_TYPE_FIGURE;
}

static inline gboolean
vlog_type_is_real(VlogType type)
{
    return type >= VLOG_TYPE_REAL;
}

/* An overflowed sum is not missing: text says "overflow" for it. */
gboolean vlog_value_is_missing(VlogValue value, VlogType type);

/* Whether text and HTML show the column: it has a title and at least one value. */
gboolean vlog_table_shows(const VlogTable *table, guint column);

/* The number of rows to list, where a `top` of 0 means all. */
static inline guint
vlog_top(guint available, guint top)
{
    return top == 0 ? available : MIN(available, top);
}
