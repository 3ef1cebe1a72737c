/* A table as a GVariant, for bindings. */
#include "core/table-private.h"

static GVariant *
wrap(VlogValue cell, VlogType type)
{
    if (vlog_value_is_missing(cell, type))
        return NULL;
    if (vlog_type_is_text(type))
        return g_variant_new_take_string(g_utf8_make_valid(cell.text, -1));
    if (vlog_type_is_real(type))
        return g_variant_new_double(cell.real);
    if (!vlog_known(cell.number))
        return NULL;
    return type == VLOG_TYPE_BOOLEAN ? g_variant_new_boolean(cell.number != 0)
                                     : g_variant_new_int64(cell.number);
}

GVariant *
vlog_table_get_rows(const VlogTable *table)
{
    GVariantBuilder rows;

    g_return_val_if_fail(table != NULL, NULL);
    g_variant_builder_init(&rows, G_VARIANT_TYPE("aa{smv}"));
    for (guint row = 0; row < table->n_rows; row++) {
        g_variant_builder_open(&rows, G_VARIANT_TYPE("a{smv}"));
        for (guint i = 0; i < table->n_columns; i++)
            g_variant_builder_add(&rows, "{smv}", table->columns[i].key,
                                  wrap(vlog_table_cell(table, row, i), table->columns[i].type));
        g_variant_builder_close(&rows);
    }
    return g_variant_ref_sink(g_variant_builder_end(&rows));
}
