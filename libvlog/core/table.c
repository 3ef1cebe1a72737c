#include "core/table-private.h"

#include <math.h>

static const char *
keep(VlogTable *table, const char *text)
{
    return text != NULL ? g_string_chunk_insert(table->strings, text) : NULL;
}

VlogTable *
vlog_table_new(const VlogColumn *columns, guint n_columns)
{
    VlogTable *table = g_new0(VlogTable, 1);

    table->cells = g_array_new(FALSE, FALSE, sizeof(VlogValue));
    table->strings = g_string_chunk_new(4096);
    table->n_columns = n_columns;
    table->columns = g_new(VlogColumn, n_columns);
    table->shown_order = g_new(guint, n_columns);
    for (guint i = 0; i < n_columns; i++) {
        table->shown_order[i] = i;
        table->columns[i] = (VlogColumn){keep(table, columns[i].key), keep(table, columns[i].title),
                                         columns[i].type};
    }
    return table;
}

void
vlog_table_free(VlogTable *table)
{
    if (table == NULL)
        return;
    g_array_unref(table->cells);
    g_string_chunk_free(table->strings);
    g_free(table->columns);
    g_free(table->shown_order);
    g_free(table);
}

void
vlog_table_add_row(VlogTable *table, const VlogValue *cells, guint n_cells)
{
    g_return_if_fail(n_cells >= table->n_columns);

    g_array_append_vals(table->cells, cells, table->n_columns);
    VlogValue *row = &g_array_index(table->cells, VlogValue, table->cells->len - table->n_columns);
    for (guint i = 0; i < table->n_columns; i++) {
        if (vlog_type_is_text(table->columns[i].type))
            row[i].text = keep(table, row[i].text);
    }
    table->n_rows++;
}

void
vlog_table_empty(VlogTable *table)
{
    g_array_set_size(table->cells, 0);
    table->n_rows = 0;
}

void
vlog_table_append(VlogTable *table, const VlogTable *more)
{
    for (guint row = 0; row < more->n_rows; row++)
        vlog_table_add_row(table,
                           &g_array_index(more->cells, VlogValue, (gsize)row * more->n_columns),
                           more->n_columns);
}

int
vlog_table_find(const VlogTable *table, const char *key)
{
    for (guint i = 0; i < table->n_columns; i++) {
        if (g_str_equal(table->columns[i].key, key))
            return (int)i;
    }
    return -1;
}

void
vlog_table_hide(VlogTable *table, const char *key)
{
    int column = vlog_table_find(table, key);

    g_return_if_fail(column >= 0);
    table->columns[column].title = NULL;
}

void
vlog_table_show_before(VlogTable *table, const char *key, const char *other_key)
{
    int column = vlog_table_find(table, key), other = vlog_table_find(table, other_key);
    guint from = 0, to = 0;

    g_return_if_fail(column >= 0 && other >= 0);
    while (table->shown_order[from] != (guint)column)
        from++;
    while (table->shown_order[to] != (guint)other)
        to++;
    g_return_if_fail(to <= from);
    memmove(&table->shown_order[to + 1], &table->shown_order[to], (from - to) * sizeof(guint));
    table->shown_order[to] = column;
}

gboolean
vlog_value_is_missing(VlogValue value, VlogType type)
{
    if (vlog_type_is_text(type))
        return value.text == NULL;
    return vlog_type_is_real(type) ? !isfinite(value.real) : value.number == VLOG_UNKNOWN;
}

gboolean
vlog_table_shows(const VlogTable *table, guint column)
{
    for (guint row = 0; table->columns[column].title != NULL && row < table->n_rows; row++) {
        if (!vlog_value_is_missing(vlog_table_cell(table, row, column),
                                   table->columns[column].type))
            return TRUE;
    }
    return FALSE;
}

guint
vlog_table_get_n_rows(const VlogTable *table)
{
    g_return_val_if_fail(table != NULL, 0);
    return table->n_rows;
}

const char *
vlog_table_get_column(const VlogTable *table, guint index)
{
    g_return_val_if_fail(table != NULL, NULL);
    return index < table->n_columns ? table->columns[index].key : NULL;
}

static gboolean
look_up(const VlogTable *table, guint row, const char *key, VlogValue *value, VlogType *type)
{
    g_return_val_if_fail(table != NULL && row < table->n_rows && key != NULL, FALSE);

    int column = vlog_table_find(table, key);
    if (column < 0)
        return FALSE;
    *value = vlog_table_cell(table, row, column);
    *type = table->columns[column].type;
    return TRUE;
}

gint64
vlog_table_number(const VlogTable *table, guint row, const char *key)
{
    VlogValue cell;
    VlogType type;

    if (!look_up(table, row, key, &cell, &type) || vlog_type_is_text(type) ||
        vlog_type_is_real(type))
        return VLOG_UNKNOWN;
    return cell.number;
}

double
vlog_table_real(const VlogTable *table, guint row, const char *key)
{
    VlogValue cell;
    VlogType type;

    if (!look_up(table, row, key, &cell, &type) || vlog_type_is_text(type))
        return NAN;
    return vlog_type_is_real(type) ? cell.real : vlog_real(cell.number);
}

gboolean
vlog_table_get_int(const VlogTable *table, guint row, const char *column, gint64 *value)
{
    return vlog_give(vlog_table_number(table, row, column), value);
}

gboolean
vlog_table_get_double(const VlogTable *table, guint row, const char *column, double *value)
{
    double real = vlog_table_real(table, row, column);

    if (isfinite(real) && value != NULL)
        *value = real;
    return isfinite(real) != 0;
}

const char *
vlog_table_get_string(const VlogTable *table, guint row, const char *column)
{
    VlogValue cell;
    VlogType type;

    return look_up(table, row, column, &cell, &type) && vlog_type_is_text(type) ? cell.text : NULL;
}
