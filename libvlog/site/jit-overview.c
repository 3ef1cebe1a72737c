/* The overview of a JIT log. */
#include "site/jit-private.h"

static gboolean
had_option(const VlogSiteLog *log, const char *option)
{
    /* Its last word, such as LogCompilation or inlining, is what matters. */
    const char *end = option + strcspn(option, "}"), *start = end;

    while (start > option && g_ascii_isalpha(start[-1]))
        start--;

    g_autofree char *word = g_strndup(start, end - start);

    for (guint i = 0; i < log->facts.records->len; i++) {
        if (strstr(((const VlogFact *)log->facts.records->pdata[i])->text, word) != NULL)
            return TRUE;
    }
    return FALSE;
}

void
vlog_jit_write_missing(GString *out, const VlogSiteLog *log, const char *what, const char *option)
{
    if (log->source->windowed || had_option(log, option))
        vlog_html(out, "<p class=\"missing\">This %s has no %s.</p>\n",
                  log->source->windowed ? "part of the log" : "log", what);
    else
        vlog_html_missing(out, what, option);
}

void
vlog_jit_write_headlines(const VlogJitSite *jit, const VlogSiteLog *log, gboolean has_timeline)
{
    g_autofree char *loads = vlog_view_href(
        "?result=" VLOG_RESULT_OK "&level=", vlog_vm_of(log->source)->load_level, VLOG_COMPILES);
    g_autofree char *startup =
        vlog_range_href("", 0, vlog_comp_stats_value(log->stats, VLOG_STAT_STARTUP_END_US));
    g_autofree char *warm_up =
        vlog_range_href("", 0, vlog_comp_stats_value(log->stats, VLOG_STAT_WARM_90_US));
    const struct {
        VlogStat stat;
        const char *href;
    } shown[] = {
        {VLOG_STAT_TOTAL_US, "?result=" VLOG_RESULT_OK VLOG_COMPILES},
        {VLOG_STAT_COMPILED, "?result=" VLOG_RESULT_OK "&order=2" VLOG_COMPILES},
        {VLOG_STAT_FAILED, "?result=failed" VLOG_COMPILES},
        {VLOG_STAT_AOT_LOADS, loads},
        {VLOG_STAT_CODE_BYTES, "?order=-6" VLOG_COMPILES},
        {VLOG_STAT_MAX_QUEUE, "#timeline"},
        {VLOG_STAT_TRAPS, "#deoptimizations"},
        {VLOG_STAT_STARTUP_END_US, startup},
        {VLOG_STAT_WARM_90_US, warm_up},
        {VLOG_STAT_END_TIME_US, "#timeline"},
    };
    VlogCard cards[G_N_ELEMENTS(shown) + 1] = {
        [G_N_ELEMENTS(shown)] = {
            log->source->windowed ? "Under way at the end" : "Unfinished",
            log->unfinished->len > 0 ? (gint64)log->unfinished->len : VLOG_UNKNOWN, VLOG_TYPE_COUNT,
            has_timeline ? "?result=" VLOG_RESULT_UNFINISHED VLOG_COMPILES : NULL}};

    for (gsize i = 0; i < G_N_ELEMENTS(shown); i++) {
        const VlogColumn *column = vlog_stat_get_column(shown[i].stat);
        gint64 value = vlog_comp_stats_value(log->stats, shown[i].stat);
        if (shown[i].stat == VLOG_STAT_AOT_LOADS && !vlog_vm_of(log->source)->has_aot_loads)
            value = VLOG_UNKNOWN;
        cards[i] = (VlogCard){column->title, value, column->type,
                              has_timeline && value != 0 ? shown[i].href : NULL};
    }
    vlog_html_cards(jit->pages->out, cards, G_N_ELEMENTS(cards));
}

static void
write_facts(GString *out, const VlogSiteLog *log)
{
    const VlogVm *vm = vlog_vm_of(log->source);

    vlog_html_heading(out, "JVM and options");
    if (log->facts.records->len == 0) {
        vlog_jit_write_missing(out, log, "header", vm->times_option);
        return;
    }
    if (log->runs > 1)
        vlog_html_note(out, "The log holds %s. This is the first.", COUNTED(log->runs, "JVM"));
    g_string_append(out, "<dl class=\"facts\">\n");
    for (const VlogHeaderLabel *header = vm->header_labels; header->name != NULL; header++) {
        const VlogFact *fact = vlog_name_table_find(&log->facts, header->name);
        if (fact != NULL && *fact->text != '\0')
            vlog_html(out, "<dt>%s</dt><dd><code>%s</code></dd>\n", header->label, fact->text);
    }
    g_string_append(out, "</dl>\n");
}

static void
write_icicle(const VlogJitSite *jit, const VlogSiteLog *log)
{
    const VlogTable *table = log->class_times;
    VlogIcicle root = {.name = "All packages"};
    gboolean is_timed = vlog_comp_stats_value(log->stats, VLOG_STAT_TIMED) > 0;

    for (guint row = 0; row < table->n_rows; row++) {
        const char *name = vlog_table_get_string(table, row, "name");
        const VlogCatalogEntry *entry = vlog_name_table_find(&jit->catalog->classes, name);
        vlog_icicle_add_path(&root, name,
                             !is_timed ? vlog_table_number(table, row, "compiled")
                                       : vlog_sum(vlog_table_number(table, row, "total_us"),
                                                  vlog_table_number(table, row, "failed_us")),
                             entry != NULL ? entry->page : NULL,
                             entry != NULL ? entry->parent->page : NULL);
    }
    vlog_icicle_draw(jit->pages->out, &root, is_timed ? VLOG_TYPE_MICROS : VLOG_TYPE_COUNT,
                     is_timed ? "Compile time by package and class, failures included"
                              : "Number of compiles by package and class");
}

static void
write_slowest(const VlogJitSite *jit, VlogCompStats *stats)
{
    static const VlogColumn columns[] = {
        {"duration_us", "Time", VLOG_TYPE_MICROS},
        {"level", "Level", VLOG_TYPE_LEVEL},
        {"start_us", "Started", VLOG_TYPE_CLOCK},
        VLOG_HREF_COLUMN,
        {"line", "Log line", VLOG_TYPE_ID},
        {"method", "Method", VLOG_TYPE_BRIEF_METHOD},
        VLOG_HREF_COLUMN,
        {"failure", "Failure", VLOG_TYPE_TEXT},
    };
    g_autoptr(VlogTable) slowest = vlog_comp_stats_list_slowest(stats);
    g_autoptr(VlogTable) table = VLOG_TABLE_NEW(columns);

    for (guint row = 0; row < slowest->n_rows; row++) {
        const char *method = vlog_table_get_string(slowest, row, "method");
        gint64 end_us = vlog_table_number(slowest, row, "time_us");
        gint64 duration_us = vlog_table_number(slowest, row, "duration_us");
        gint64 start_us = vlog_known_or(vlog_table_number(slowest, row, "start_time_us"),
                                        vlog_time_between(duration_us, end_us));
        g_autofree char *during = vlog_range_href("", start_us, vlog_sum(start_us, duration_us));
        g_autofree char *view = vlog_view_href("?method=", method, VLOG_COMPILES);
        const char *section = vlog_catalog_href(jit->catalog, jit->pages, method);

        VLOG_ADD_ROW(table, NUMBER(duration_us), TEXT(vlog_table_get_string(slowest, row, "level")),
                     NUMBER(start_us), TEXT(during),
                     NUMBER(vlog_table_number(slowest, row, "line")), TEXT(method),
                     TEXT(section != NULL ? section : view),
                     TEXT(vlog_table_get_string(slowest, row, "failure")));
    }
    if (table->n_rows > 0)
        vlog_html_heading(jit->pages->out, "Slowest compiles");
    vlog_pages_table(jit->pages, table);
}

static void
write_hottest(const VlogJitSite *jit, const VlogSiteLog *log)
{
    const VlogTable *all = jit->site->doctor->hottest;
    g_autoptr(VlogTable) own = vlog_hottest_new();

    for (guint row = 0; row < all->n_rows; row++) {
        if (g_str_equal(vlog_table_get_string(all, row, "path"), log->source->path))
            vlog_table_add_row(own,
                               &g_array_index(all->cells, VlogValue, (gsize)row * all->n_columns),
                               all->n_columns);
    }
    if (own->n_rows == 0)
        return;
    vlog_html_heading(jit->pages->out, "Hottest methods");
    vlog_html_note(
        jit->pages->out,
        "How often each was running when JFR looked at a thread, and whether it ran compiled.");
    vlog_pages_table(jit->pages, own);
}

static void
write_since_start(GString *out, VlogCounters counters)
{
    if (vlog_known(counters.compiled))
        vlog_html_note(out, "By the JVM's own count since its start: %s in %s; %s failed.",
                       COUNTED(counters.compiled, "compile"), AS_MICROS(counters.total_us),
                       AS_COUNT(counters.failed));
}

static void
write_compiles(const VlogJitSite *jit, const VlogSiteLog *log)
{
    VlogPages *pages = jit->pages;
    GString *out = pages->out;
    g_autoptr(VlogTable) levels = vlog_comp_stats_list_levels(log->stats);
    g_autoptr(VlogTable) failures = vlog_comp_stats_list_failures(log->stats);

    vlog_jit_write_timeline(jit, log);
    vlog_jit_write_compiles(jit, log);
    write_slowest(jit, log->stats);
    if (levels->n_rows > 0)
        vlog_html_heading(out, "By level");
    vlog_pages_table_of_views(pages, levels, "level",
                              "?result=" VLOG_RESULT_OK "&level=", VLOG_COMPILES);
    vlog_jit_draw_histogram(jit, log);
    if (levels->n_rows > 0) {
        vlog_html_heading(out, "By package");
        write_icicle(jit, log);
    }
    vlog_jit_write_deoptimizations(jit, log);
    vlog_html_heading(out, "Failures");
    if (failures->n_rows == 0 && !vlog_comp_stats_shows(log->stats, VLOG_SHOWS_FAILURES))
        vlog_jit_write_missing(out, log, "record of failures",
                               vlog_vm_of(log->source)->times_option);
    else if (failures->n_rows == 0)
        vlog_html_note(out, "The log shows no failed attempt.");
    vlog_table_hide(failures, "per_log");
    vlog_pages_table_of_views(pages, failures, "reason", "?result=", VLOG_COMPILES);
}

/* A crash report, a dump, or a recording that has no compile. */
static void
write_without_compiles(const VlogJitSite *jit, const VlogSiteLog *log)
{
    const VlogTable *states = jit->site->doctor->states;
    g_autoptr(GString) words = g_string_new(NULL);
    VlogText text = vlog_text_begin(words, VLOG_OUTPUT_TEXT);

    for (guint row = 0; row < states->n_rows && !jit->is_fleet; row++)
        vlog_state_write(&text, states, row);

    g_auto(GStrv) lines = g_strsplit(g_strchomp(words->str), "\n", 0);

    /* The first line is the input's path. */
    for (guint i = 1; i < g_strv_length(lines); i++)
        vlog_html(jit->pages->out,
                  i == 1 ? "<h2>The JIT's state</h2>\n<pre>%s</pre>\n" : "<pre>%s</pre>\n",
                  g_strchug(lines[i]));
    if (log->tracks.series[VLOG_TRACK_DEOPTIMIZATIONS].marks->len > 0)
        vlog_jit_write_timeline(jit, log);
    if (log->deoptimized.rows != NULL)
        vlog_jit_write_deoptimizations(jit, log);
    vlog_jit_write_missing(jit->pages->out, log, "record of each compile",
                           vlog_vm_of(log->source)->times_option);
}

void
vlog_jit_write_overview(const VlogJitSite *jit, VlogSiteLog *log)
{
    static const VlogLink trail[] = {{"Fleet", VLOG_INDEX_PAGE}, {0}};
    VlogPages *pages = jit->pages;
    GString *out = pages->out;
    gboolean has_compiles =
        vlog_comp_stats_shows(log->stats, VLOG_SHOWS_COMPILES) || log->attempts > 0;

    /* It has its own warnings. */
    const char *warnings_page = g_steal_pointer(&pages->warnings_page);

    vlog_pages_begin(pages, jit->is_fleet ? log->name : "JIT overview",
                     jit->is_fleet ? trail : NULL);
    pages->warnings_page = warnings_page;
    vlog_jit_write_findings(jit, log, has_compiles);
    vlog_pages_add_warnings(pages, log->source);
    /* Then some are of other files, which were left out. */
    g_auto(GStrv) own = vlog_source_list_warnings(log->source);
    if (!jit->is_fleet && jit->site->base.problems != NULL &&
        jit->site->base.problems->len > g_strv_length(own))
        vlog_html_problems(out, jit->site->base.problems);
    vlog_jit_write_headlines(jit, log, has_compiles);
    write_since_start(out, log->source->since_start);
    write_hottest(jit, log);
    if (has_compiles)
        write_compiles(jit, log);
    else
        write_without_compiles(jit, log);
    write_facts(out, log);
    vlog_pages_end(pages, log->page);
}

/* Logs are named by their paths, without the folder that all are in. */
static void
name_logs(const VlogSite *site, VlogPages *pages)
{
    const VlogSource *first = vlog_site_get_log(site, 0)->source;
    gsize shared = vlog_source_get_base_name(first) - first->path;

    for (guint i = 1; i < site->logs->len; i++) {
        while (shared > 0 &&
               (first->path[shared - 1] != G_DIR_SEPARATOR ||
                strncmp(first->path, vlog_site_get_log(site, i)->source->path, shared) != 0))
            shared--;
    }
    for (guint i = 0; i < site->logs->len; i++) {
        VlogSiteLog *log = vlog_site_get_log(site, i);
        g_free(log->name);
        log->name = vlog_source_spell_title(log->source->path + shared, log->source->stream);
        log->page =
            site->logs->len > 1 ? vlog_pages_name(pages, "log_", log->name) : VLOG_INDEX_PAGE;
    }
}

static gboolean
has_attempts(const VlogSite *site)
{
    for (guint i = 0; i < site->logs->len; i++) {
        if (vlog_site_get_log(site, i)->attempts > 0)
            return TRUE;
    }
    return FALSE;
}

/* Each part after the first is a class. */
static void
write_part(gpointer data, VlogPages *pages, guint part)
{
    VlogSite *site = data;
    const VlogJitSite jit = {site, pages, site->catalog, site->logs->len > 1};

    if (part > 0) {
        vlog_jit_write_class(&jit, site->catalog->classes.records->pdata[part - 1]);
        return;
    }
    if (jit.is_fleet)
        vlog_jit_write_fleet(&jit);
    for (guint i = 0; i < site->logs->len && (pages->folder != NULL || !jit.is_fleet); i++)
        vlog_jit_write_overview(&jit, vlog_site_get_log(site, i));
    if (pages->folder != NULL && has_attempts(site))
        vlog_jit_write_rankings(&jit);
    if (pages->folder != NULL && pages->frame.menu != NULL)
        vlog_jit_write_packages(&jit);
}

void
vlog_site_build_jit(VlogSite *site, VlogPages *pages)
{
    static const VlogLink menu[] = {
        {"Overview", VLOG_INDEX_PAGE},
        {"Packages", VLOG_PACKAGES_PAGE},
        {"Rankings", VLOG_RANKING_PAGE},
        {0},
    };
    static const VlogLink short_menu[] = {
        {"Overview", VLOG_INDEX_PAGE}, {"Packages", VLOG_PACKAGES_PAGE}, {0}};

    pages->frame.menu = has_attempts(site)                        ? menu
                        : site->catalog->methods.records->len > 0 ? short_menu
                                                                  : NULL;
    pages->frame.has_search &= pages->frame.menu != NULL || site->logs->len > 1;
    name_logs(site, pages);
    for (guint i = 0; site->extent == VLOG_SITE_FULL && i < site->logs->len; i++)
        vlog_site_log_expect_compiles(vlog_site_get_log(site, i));
    vlog_catalog_prepare(site->catalog, pages);
    vlog_pages_write_parts(pages,
                           1 + (pages->folder != NULL ? site->catalog->classes.records->len : 0),
                           write_part, site);
}
