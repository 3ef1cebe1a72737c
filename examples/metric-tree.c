/* A program's own metrics: fills a tree, prints two summaries of it, and clears it.
 *
 *   cc metric-tree.c $(pkg-config --cflags --libs libvlog) -o metric-tree */
#include <stdio.h>
#include <vlog/vlog.h>

static void
compile(VlogScope *thread, gint64 nodes)
{
    VlogScope *compiling = vlog_scope_enter(thread, "Compiling");
    VlogScope *parsing = vlog_scope_enter(compiling, "Parsing");

    vlog_scope_add(compiling, "Methods", VLOG_UNIT_COUNT, 1);
    vlog_scope_add(parsing, "Nodes", VLOG_UNIT_COUNT, nodes);
    vlog_scope_add(parsing, "Time_Flat", VLOG_UNIT_NANOSECONDS, nodes * 25000);
    vlog_scope_add(vlog_scope_enter(compiling, "Emitting"), "Code", VLOG_UNIT_BYTES, nodes * 12);
}

static gboolean
print(const VlogMetrics *metrics, VlogSummaryKind kind)
{
    g_autoptr(VlogSummary) summary = vlog_summary_new(kind);
    g_autoptr(GError) error = NULL;

    if (!vlog_summary_compute(summary, metrics, &error)) {
        fprintf(stderr, "%s\n", error->message);
        return FALSE;
    }

    g_autofree char *text = vlog_summary_report(summary, VLOG_METRIC_LAYOUT_GRAAL_TEXT);
    fputs(text, stdout);
    return TRUE;
}

int
main(void)
{
    g_autoptr(VlogMetrics) metrics = vlog_metrics_new();
    VlogScope *first = vlog_metrics_add_thread(metrics, "compiler-0");

    compile(first, 120);
    compile(vlog_metrics_add_thread(metrics, "compiler-1"), 300);
    if (!print(metrics, VLOG_SUMMARY_COMPLETE))
        return 2;

    vlog_metrics_clear(metrics);
    compile(first, 40);
    return print(metrics, VLOG_SUMMARY_NAME) ? 0 : 2;
}
