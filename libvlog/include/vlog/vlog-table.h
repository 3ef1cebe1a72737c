/* The result of an aggregation: rows of named, typed values. */
#pragma once

#include <vlog/vlog-base.h>

G_BEGIN_DECLS

/**
 * VlogTable:
 *
 * A snapshot that owns its strings, so it outlives the object it came from. Columns are named as
 * the tools' JSON keys and CSV columns are. Later releases may add columns.
 */
typedef struct VlogTable VlogTable;

/**
 * VlogOutput:
 * @VLOG_OUTPUT_TEXT: aligned text with units; its wording may change between releases
 * @VLOG_OUTPUT_COLOR_TEXT: the same with ANSI colours
 * @VLOG_OUTPUT_JSON: one JSON document
 * @VLOG_OUTPUT_CSV: RFC 4180, with a header row
 * @VLOG_OUTPUT_MARKDOWN: the text as GitHub's Markdown: for tables, and the reports of
 *   #VlogCompStats, #VlogDoctor and #VlogDiff. Since: 1.1
 * @VLOG_OUTPUT_PROMETHEUS: metrics, for the reports of #VlogCompStats and #VlogDoctor; all others
 *   give text. Since: 1.1
 *
 * The layout of a report or a table.
 */
typedef enum {
    VLOG_OUTPUT_TEXT = 0,
    VLOG_OUTPUT_COLOR_TEXT = 1,
    VLOG_OUTPUT_JSON = 2,
    VLOG_OUTPUT_CSV = 3,
    VLOG_OUTPUT_MARKDOWN = 4,
    VLOG_OUTPUT_PROMETHEUS = 5,
} VlogOutput;

/**
 * vlog_table_get_n_rows:
 * @table: a table
 *
 * Counts the rows, which do not include a header.
 *
 * Returns: the number of rows
 * Since: 1.0
 */
VLOG_API guint vlog_table_get_n_rows(const VlogTable *table);

/**
 * vlog_table_get_column:
 * @table: a table
 * @index: from 0
 *
 * Names a column, so that a loop until %NULL finds them all.
 *
 * Returns: (nullable): the column's name; %NULL past the last
 * Since: 1.0
 */
VLOG_API const char *vlog_table_get_column(const VlogTable *table, guint index);

/**
 * vlog_table_get_int:
 * @table: a table
 * @row: from 0, and less than the number of rows
 * @column: the name of an integer, address or boolean column
 * @value: (out): left alone when the value is absent
 *
 * Reads a cell as an integer; a boolean is 0 or 1.
 *
 * Returns: %FALSE if the value is unknown or overflowed, or there is no such integer column
 * Since: 1.0
 */
VLOG_API gboolean vlog_table_get_int(const VlogTable *table, guint row, const char *column,
                                     gint64 *value);

/**
 * vlog_table_get_double:
 * @table: a table
 * @row: from 0, and less than the number of rows
 * @column: the name of any numeric column
 * @value: (out): left alone when the value is absent
 *
 * Reads a cell as a real number, converting an integer.
 *
 * Returns: %FALSE if the value is unknown, or there is no such numeric column
 * Since: 1.0
 */
VLOG_API gboolean vlog_table_get_double(const VlogTable *table, guint row, const char *column,
                                        double *value);

/**
 * vlog_table_get_string:
 * @table: a table
 * @row: from 0, and less than the number of rows
 * @column: the name of a text column, or of a list, which comes one item to a line
 *
 * Reads a cell's text, which lives as long as the table.
 *
 * Returns: (nullable) (type filename): the text; %NULL if it is unknown, or there is no such text
 *   column
 * Since: 1.0
 */
VLOG_API const char *vlog_table_get_string(const VlogTable *table, guint row, const char *column);

/**
 * vlog_table_format:
 * @table: a table
 * @output: the layout; JSON is an array of objects
 *
 * Lays out all rows, to be printed or saved.
 *
 * Returns: (transfer full): the table as UTF-8
 * Since: 1.0
 */
VLOG_API char *vlog_table_format(const VlogTable *table, VlogOutput output);

/**
 * vlog_table_free: (skip)
 * @table: (nullable): a table
 *
 * Frees the table and the strings that it has lent.
 *
 * Since: 1.0
 */
VLOG_API void vlog_table_free(VlogTable *table);

/**
 * vlog_table_get_rows:
 * @table: a table
 *
 * All of it as one value, which a binding can iterate: for each row, its cells by column. Text is
 * made valid UTF-8, and an unknown cell holds nothing.
 *
 * Returns: (transfer full): of type `aa{smv}`
 * Since: 1.2
 */
VLOG_API GVariant *vlog_table_get_rows(const VlogTable *table);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(VlogTable, vlog_table_free)

G_END_DECLS
