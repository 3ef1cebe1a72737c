/* A symbol map for Linux perf. The JVM reuses code space, so a later body evicts those under it. */
#include "core/text-private.h"
#include "export/exporter-private.h"

typedef struct {
    guint64 start;
    guint64 end;
    guint64 serial;
    char name[];
} Symbol;

static int
compare_starts(gconstpointer a, gconstpointer b, G_GNUC_UNUSED gpointer unused)
{
    return VLOG_COMPARE(((const Symbol *)a)->start, ((const Symbol *)b)->start);
}

GTree *
vlog_perf_map_new(void)
{
    return g_tree_new_full(compare_starts, NULL, g_free, NULL);
}

static void
evict(GTree *symbols, guint64 start, guint64 end)
{
    for (;;) {
        GTreeNode *after = g_tree_lower_bound(symbols, &(Symbol){.start = end});
        GTreeNode *last = after != NULL ? g_tree_node_previous(after) : g_tree_node_last(symbols);

        if (last == NULL || ((const Symbol *)g_tree_node_key(last))->end <= start)
            return;
        g_tree_remove(symbols, g_tree_node_key(last));
    }
}

static void
add_range(VlogExporter *exporter, const VlogEvent *event, VlogField from, VlogField to)
{
    guint64 start = vlog_event_number(event, from), end = vlog_event_number(event, to);
    GString *name = exporter->scratch;

    if (!vlog_event_has(event, from) || !vlog_event_has(event, to) || end <= start)
        return;
    g_string_printf(name, "%s [%s]%s", vlog_event_text(event, VLOG_FIELD_METHOD),
                    vlog_level_row(event), from == VLOG_FIELD_COLD_START ? " (cold part)" : "");

    Symbol *symbol = g_malloc(sizeof *symbol + name->len + 1);
    *symbol = (Symbol){start, end, exporter->n_symbols++};
    memcpy(symbol->name, name->str, name->len + 1);
    evict(exporter->symbols, start, end);
    g_tree_insert(exporter->symbols, symbol, NULL);
}

void
vlog_perf_map_add(VlogExporter *exporter, const VlogEvent *event)
{
    if (event->kind == VLOG_EVENT_COMPILE_END) {
        add_range(exporter, event,
                  vlog_event_has(event, VLOG_FIELD_ENTRY) ? VLOG_FIELD_ENTRY
                                                          : VLOG_FIELD_CODE_START,
                  VLOG_FIELD_CODE_END);
        add_range(exporter, event, VLOG_FIELD_COLD_START, VLOG_FIELD_COLD_END);
    }
}

static int
compare_serials(gconstpointer a, gconstpointer b)
{
    return VLOG_COMPARE(VLOG_RECORD(Symbol, a)->serial, VLOG_RECORD(Symbol, b)->serial);
}

/* 7fe13d00003c 172 java/lang/String.length()I [warm] */
void
vlog_perf_map_write(VlogExporter *exporter)
{
    g_autoptr(GPtrArray) live = g_ptr_array_new();

    for (GTreeNode *node = g_tree_node_first(exporter->symbols); node != NULL;
         node = g_tree_node_next(node))
        g_ptr_array_add(live, g_tree_node_key(node));
    g_ptr_array_sort(live, compare_serials);
    for (guint i = 0; i < live->len; i++) {
        const Symbol *symbol = live->pdata[i];

        g_string_append_printf(exporter->out, "%" G_GINT64_MODIFIER "x %" G_GINT64_MODIFIER "x ",
                               symbol->start, symbol->end - symbol->start);
        vlog_append_printable(exporter->out, symbol->name);
        g_string_append_c(exporter->out, '\n');
    }
    g_tree_remove_all(exporter->symbols);
}
