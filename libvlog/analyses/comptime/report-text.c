/* The one-screen summary of compile statistics. */
#include "analyses/comptime/report-private.h"

/* Slow attempts beyond the top ones are listed up to here; JSON has them all. */
#define MAX_SLOW_ROWS 10

static gboolean
has_counters(const VlogCompStats *stats)
{
    return stats->sources->len > 0 && ((VlogSource *)stats->sources->pdata[0])->has_no_lines;
}

static void
write_since_start(VlogText *text, const VlogCompStats *stats)
{
    VlogCounters counters = vlog_comp_stats_since_start(stats);
    const VlogSource *first = stats->sources->len > 0 ? stats->sources->pdata[0] : NULL;

    if (vlog_known(counters.compiled))
        vlog_text_line(text, "By the JVM's own count since its start: %s in %s; %s failed",
                       COUNTED(counters.compiled, "compile"), AS_MICROS(counters.total_us),
                       AS_COUNT(counters.failed));
    if (first != NULL && first->threshold_us > 0)
        vlog_text_line(
            text,
            "JFR recorded only compiles of %s or more; +jdk.Compilation#threshold=0ms records all.",
            AS_MICROS(first->threshold_us));
}

static void
write_headline(VlogText *text, VlogCompStats *stats)
{
    gint64 failed = vlog_comp_stats_value(stats, VLOG_STAT_FAILED);
    gint64 compiled = vlog_comp_stats_value(stats, VLOG_STAT_COMPILED);
    gint64 total_us = vlog_comp_stats_value(stats, VLOG_STAT_TOTAL_US);
    gint64 failed_us = vlog_comp_stats_value(stats, VLOG_STAT_FAILED_US);
    g_autoptr(GString) line = g_string_new(NULL);

    if (stats->sources->len > 1)
        g_string_printf(line, "%s: ", COUNTED(stats->sources->len, "log"));
    else
        g_string_printf(line, "%s: ", vlog_comp_stats_get_title(stats));
    if (compiled < 0 && has_counters(stats)) {
        vlog_text_heading(text, "%snot every compile is on record", line->str);
        return;
    }
    if (compiled <= 0 && failed <= 0 && !has_counters(stats) && stats->sources->len > 0 &&
        (compiled < 0 || !((VlogSource *)stats->sources->pdata[0])->windowed)) {
        vlog_text_heading(text, "%sno compile lines; '%s' logs them", line->str,
                          vlog_comp_stats_get_vm(stats)->times_option);
        return;
    }
    g_string_append(line,
                    vlog_known(compiled) ? COUNTED(compiled, "compile") : "compiles not logged");
    if (total_us == VLOG_UNKNOWN)
        g_string_append(line, ", times not logged");
    else if (compiled > 0)
        g_string_append_printf(line, " in %s", AS_MICROS(total_us));
    g_string_append_printf(line, "; %s",
                           vlog_known(failed) ? COUNTED(failed, "failed attempt")
                                              : "failures not logged");
    if (failed > 0 && failed_us != VLOG_UNKNOWN)
        g_string_append_printf(line, " in %s", AS_MICROS(failed_us));
    vlog_text_heading(text, "%s", line->str);
}

static void
write_table(VlogText *text, VlogTable *table)
{
    if (table->n_rows > 0)
        vlog_text_gap(text);
    vlog_text_table(text, table);
    vlog_table_free(table);
}

static void
write_slowest(VlogText *text, VlogCompStats *stats)
{
    g_autoptr(VlogTable) table = vlog_comp_stats_list_slowest(stats);

    if (table->n_rows == 0)
        return;
    if (stats->slowest.top != 0)
        table->n_rows = MIN(table->n_rows, MAX(stats->slowest.top, MAX_SLOW_ROWS));
    vlog_text_heading(text, "Slowest (%s over %s)", AS_COUNT(stats->values[VLOG_STAT_SLOW]),
                      AS_MICROS(stats->slowest.slow_us));
    vlog_text_table(text, table);
}

typedef struct {
    const char *before;
    VlogStat stat;
    const char *after;
    gboolean even_if_zero;
} Fact;

typedef struct {
    const char *label; /* NULL ends a list */
    Fact facts[7];
} FactLine;

/* For a JVM whose code is thrown away, and whose log marks no end of start-up. */
static const FactLine tiered_facts[] = {
    {"Code    ",
     {{"", VLOG_STAT_DLT, " for running loops (OSR)", TRUE},
      {"", VLOG_STAT_INVALIDATED, " thrown away or replaced", TRUE},
      {"traps taken: ", VLOG_STAT_TRAPS, "", TRUE},
      {"", VLOG_STAT_SYNC, " blocking", FALSE},
      {"", VLOG_STAT_EXCLUDED, " excluded from compiling", FALSE}}},
    {"Queue   ",
     {{"at most ", VLOG_STAT_MAX_QUEUE, " requests", TRUE},
      {"all requests together waited ", VLOG_STAT_WAIT_US, "", TRUE},
      {"the longest ", VLOG_STAT_MAX_WAIT_US, "", TRUE}}},
    {"Warm    ",
     {{"90% of top-tier compiles by ", VLOG_STAT_WARM_90_US, "", TRUE},
      {"99% by ", VLOG_STAT_WARM_99_US, "", TRUE}}},
    {"Clock   ", {{"log ends at ", VLOG_STAT_END_TIME_US, "", TRUE}}},
    {0},
};

static const FactLine phased_facts[] = {
    {"Bodies  ",
     {{"", VLOG_STAT_SYNC, " sync", TRUE},
      {"", VLOG_STAT_DLT, " DLT", TRUE},
      {"", VLOG_STAT_GCR_BODIES, " with GCR", TRUE},
      {"", VLOG_STAT_REMOTE, " remote", FALSE},
      {"", VLOG_STAT_DESERIALIZED, " deserialized", FALSE},
      {"", VLOG_STAT_EXCLUDED, " excluded from compiling", FALSE}}},
    {"Reuse   ",
     {{"AOT loads never recompiled: ", VLOG_STAT_AOT_LOADS_KEPT, "", FALSE},
      {"cold upgrades from AOT: ", VLOG_STAT_UPGRADES_FROM_AOT, "", FALSE},
      {"cold upgrades from JIT: ", VLOG_STAT_UPGRADES_FROM_JIT, "", FALSE}}},
    {"Queue   ",
     {{"at most ", VLOG_STAT_MAX_QUEUE, " requests", TRUE},
      {"all requests together waited ", VLOG_STAT_WAIT_US, "", TRUE},
      {"the longest ", VLOG_STAT_MAX_WAIT_US, "", TRUE}}},
    {"Memory  ",
     {{"peak scratch ", VLOG_STAT_PEAK_SCRATCH_BYTES, " used", TRUE},
      {"", VLOG_STAT_PEAK_SCRATCH_RESERVED_BYTES, " reserved", TRUE},
      {"least free ", VLOG_STAT_MIN_FREE_MEMORY_BYTES, "", TRUE}}},
    {"Clock   ",
     {{"log ends at ", VLOG_STAT_END_TIME_US, "", TRUE},
      {"start-up at ", VLOG_STAT_STARTUP_END_US, "", TRUE},
      {"compile threads used ", VLOG_STAT_THREAD_CPU_US, " of CPU", TRUE}}},
    {0},
};

static void
write_unlogged(VlogText *text, VlogCompStats *stats)
{
    g_autoptr(GString) words = g_string_new(NULL);

    if (vlog_comp_stats_value(stats, VLOG_STAT_TOTAL_US) == VLOG_UNKNOWN)
        g_string_append(words, "compile times, ");
    if (!vlog_comp_stats_shows(stats, VLOG_SHOWS_FAILURES))
        g_string_append(words, "failures, ");
    if (!vlog_comp_stats_shows(stats, VLOG_SHOWS_TRAPS))
        g_string_append(words, "traps, ");
    if (words->len == 0)
        return;
    g_string_truncate(words, words->len - strlen(", "));
    g_string_append_printf(words, " are not in this log; to get them, let a run with '%s' exit",
                           vlog_comp_stats_get_vm(stats)->times_option);
    vlog_text_paragraph(text, "Missing ", words->str);
}

/* What the log doesn't say is left out. */
static void
write_facts(VlogText *text, VlogCompStats *stats)
{
    g_autoptr(GString) line = g_string_new(NULL);

    const VlogVm *vm = vlog_comp_stats_get_vm(stats);
    const FactLine *fact_lines =
        vm->deoptimizes && vlog_comp_stats_has_one_vm(stats) ? tiered_facts : phased_facts;

    vlog_text_gap(text);
    for (gsize i = 0; fact_lines[i].label != NULL; i++) {
        g_string_truncate(line, 0);
        for (const Fact *fact = fact_lines[i].facts; fact->before != NULL; fact++) {
            gint64 value = vlog_comp_stats_value(stats, fact->stat);
            if (value != VLOG_UNKNOWN && (value != 0 || fact->even_if_zero))
                g_string_append_printf(line, "%s%s%s%s", line->len > 0 ? ", " : "", fact->before,
                                       AS_NUMBER(value, vlog_stat_get_column(fact->stat)->type),
                                       fact->after);
        }
        if (fact_lines[i].facts[0].stat == VLOG_STAT_WARM_90_US &&
            vlog_comp_stats_is_warming(stats))
            g_string_assign(line, "not warm when the log ends: methods were still being optimized");
        if (line->len > 0)
            vlog_text_paragraph(text, fact_lines[i].label, line->str);
    }

    if (fact_lines == tiered_facts && !has_counters(stats))
        write_unlogged(text, stats);

    gint64 unrecognized = vlog_comp_stats_count_lines(stats, VLOG_LINES_UNRECOGNIZED);
    gint64 damaged = vlog_comp_stats_count_lines(stats, VLOG_LINES_DAMAGED);
    if (unrecognized + damaged > 0)
        vlog_text_line(text, "Lines   %s read, %s not from the JIT, %s damaged",
                       AS_COUNT(vlog_comp_stats_count_lines(stats, VLOG_LINES_TOTAL)),
                       AS_COUNT(unrecognized), AS_COUNT(damaged));
}

void
vlog_comptime_text(VlogText *text, VlogCompStats *stats)
{
    VlogTable *levels = vlog_comp_stats_list_levels(stats);

    if (levels->n_rows > 1)
        vlog_comp_stats_add_total_row(stats, levels);
    write_headline(text, stats);
    write_since_start(text, stats);
    write_table(text, levels);
    write_slowest(text, stats);
    write_table(text, vlog_comp_stats_list_failures(stats));
    write_table(text, vlog_comp_stats_list_recompilations(stats));
    write_table(text, vlog_comp_stats_list_traps(stats));
    write_facts(text, stats);
}
