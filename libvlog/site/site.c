#include "site/site-private.h"

#include "core/source-private.h"
#include "core/threads-private.h"

#define DEFAULT_TOP 5000

static const VlogAnalysisClass class;

VlogSite *
vlog_site_new(VlogSiteExtent extent)
{
    VlogSite *site = g_new0(VlogSite, 1);

    site->base.class = &class;
    site->extent = extent;
    site->top = DEFAULT_TOP;
    site->profile = vlog_profile_new();
    site->metrics = vlog_metrics_new();
    site->compilations = vlog_compilations_new();
    site->logs = g_ptr_array_new_with_free_func((GDestroyNotify)vlog_site_log_free);
    site->doctor = vlog_doctor_new();
    site->catalog = vlog_catalog_new();
    return site;
}

void
vlog_site_free(VlogSite *site)
{
    if (site == NULL)
        return;
    vlog_analysis_clear(&site->base);
    vlog_profile_free(site->profile);
    vlog_metrics_free(site->metrics);
    vlog_compilations_free(site->compilations);
    vlog_catalog_free(site->catalog);
    vlog_doctor_free(site->doctor);
    vlog_final_code_free(site->reading);
    vlog_final_code_free(site->code);
    g_ptr_array_unref(site->logs);
    g_free(site);
}

void
vlog_site_set_top(VlogSite *site, guint top)
{
    g_return_if_fail(site != NULL);
    site->top = top;
}

void
vlog_site_set_threads(VlogSite *site, guint threads)
{
    g_return_if_fail(site != NULL);
    site->threads = threads;
}

static void
begin_log(VlogSite *site, VlogSource *source)
{
    if (site->log != NULL)
        return;
    site->log = vlog_site_log_new(source, site->extent == VLOG_SITE_OVERVIEW);
    site->log->first_finding = site->doctor->findings->n_rows;
    g_ptr_array_add(site->logs, site->log);
}

static void
begin_run(gpointer self)
{
    VlogSite *site = self;

    begin_log(site, site->base.source);
    if (site->extent == VLOG_SITE_FULL && site->code == NULL &&
        site->base.source->class_path != NULL)
        site->reading = vlog_final_code_new(site->base.source, NULL, NULL);
}

static void
add(gpointer self, const VlogEvent *event)
{
    VlogSite *site = self;

    site->has_events = TRUE;
    if (event->source->content == VLOG_CONTENT_PROFILE) {
        vlog_analysis_pass_on(site->profile, event);
    } else if (event->source->content == VLOG_CONTENT_METRICS) {
        vlog_analysis_pass_on(site->metrics, event);
        vlog_compilations_add(site->compilations, event);
    } else {
        if (site->reading != NULL)
            vlog_final_code_add(site->reading, event);
        if (VLOG_BIT(event->kind) & VLOG_OPTIMIZATION_KINDS)
            return;
        if (site->extent == VLOG_SITE_FULL)
            vlog_catalog_add(site->catalog, site->log, event);
        if (!(VLOG_BIT(event->kind) & VLOG_CALL_KINDS))
            vlog_site_log_add(site->log, event);
        if (!(VLOG_BIT(event->kind) & VLOG_CALL_KINDS) || vlog_event_has(event, VLOG_FIELD_REASON))
            vlog_analysis_pass_on(site->doctor, event);
    }
}

static void
end_run(gpointer self)
{
    VlogSite *site = self;

    vlog_site_log_end_run(site->log);
    vlog_catalog_end_run(site->catalog, site->log);
    if (site->reading == NULL)
        return;
    vlog_final_code_end(site->reading);
    if (vlog_final_code_is_known(site->reading))
        site->code = g_steal_pointer(&site->reading);
    g_clear_pointer(&site->reading, vlog_final_code_free);
}

static void
end_log(gpointer self, VlogSource *source)
{
    VlogSite *site = self;

    begin_log(site, source);
    vlog_analysis_finish(&site->doctor->base);
    site->log->n_findings = site->doctor->findings->n_rows - site->log->first_finding;
    if (site->extent == VLOG_SITE_FULL)
        vlog_catalog_add_inlined_traps(site->catalog, site->log);
    vlog_site_log_end(g_steal_pointer(&site->log));
}

static gpointer
new_like(gpointer self)
{
    return vlog_site_new(((VlogSite *)self)->extent);
}

static void
merge(gpointer self, gpointer data)
{
    VlogSite *site = self;
    g_autoptr(VlogSite) later = data;

    /* Until it has a log, the whole can take a part's place, whatever the format. */
    if (site->logs->len == 0) {
        VlogSite empty = *site;
        gint extra_refs = site->base.extra_refs;

        *site = *later;
        site->top = empty.top;
        site->threads = empty.threads;
        /* A binding may hold references to the whole. */
        empty.base.extra_refs = site->base.extra_refs;
        site->base.extra_refs = extra_refs;
        site->base.problems = g_steal_pointer(&empty.base.problems);
        *later = empty;
        return;
    }
    vlog_catalog_merge(site->catalog, g_steal_pointer(&later->catalog));
    for (guint i = 0; i < later->logs->len; i++) {
        VlogSiteLog *log = g_steal_pointer(&later->logs->pdata[i]);
        log->first_finding += site->doctor->findings->n_rows;
        g_ptr_array_add(site->logs, log);
        if (site->extent == VLOG_SITE_OVERVIEW)
            vlog_site_log_shrink(log);
        else
            vlog_tracks_pack(&log->tracks, TRUE);
    }
    site->has_events |= later->has_events;
    if (site->code == NULL)
        site->code = g_steal_pointer(&later->code);
    vlog_analysis_merge(&site->doctor->base, &g_steal_pointer(&later->doctor)->base);
}

static VlogWants
want(gpointer self)
{
    VlogAnalysis *doctor = &((VlogSite *)self)->doctor->base;
    VlogWants wants = VLOG_WANTS_ALL;

    wants.contents = ~VLOG_CONTENT_UNKNOWN;
    wants.fields = doctor->class->want(doctor).fields;

    if (((VlogSite *)self)->extent == VLOG_SITE_OVERVIEW)
        wants.kinds = ~VLOG_CALL_KINDS & ~VLOG_OPTIMIZATION_KINDS;
    return wants;
}

static const VlogAnalysisClass class = {
    .want = want,
    .free = (GDestroyNotify)vlog_site_free,
    .begin_run = begin_run,
    .add = add,
    .end_run = end_run,
    .end_log = end_log,
    .new_like = new_like,
    .merge = merge,
};

void
vlog_site_add(VlogSite *site, const VlogEvent *event)
{
    g_return_if_fail(site != NULL && event != NULL);

    vlog_analysis_add(&site->base, &event, 1);
}

static gboolean
check_logs(VlogSite *site, GError **error)
{
    vlog_analysis_finish(&site->base);
    if (!site->has_events) {
        g_set_error(error, VLOG_ERROR, VLOG_ERROR_UNAVAILABLE, "there are no events to show");
        return FALSE;
    }
    for (guint i = 0; site->logs->len > 1 && i < site->logs->len; i++) {
        const VlogSource *source = vlog_site_get_log(site, i)->source;
        if (source->content != VLOG_CONTENT_JIT) {
            g_set_error(error, VLOG_ERROR, VLOG_ERROR_UNAVAILABLE,
                        "%s: only JIT logs make a fleet; give a profile or a metrics dump alone",
                        source->path);
            return FALSE;
        }
    }
    return TRUE;
}

static const char *
get_name(const VlogSite *site)
{
    return site->logs->len > 1 ? "Fleet"
                               : vlog_source_get_base_name(vlog_site_get_log(site, 0)->source);
}

static gboolean
build(VlogSite *site, VlogPages *pages, GError **error)
{
    VlogSource *first = vlog_site_get_log(site, 0)->source;
    VlogContent content = first->content;
    g_auto(GStrv) warnings = vlog_source_list_warnings(first);

    pages->window = first->windowed ? &first->window : NULL;
    if (*warnings != NULL || site->base.problems != NULL)
        pages->warnings_page = "index.html";
    if (content == VLOG_CONTENT_PROFILE)
        return vlog_site_build_wonka(site, pages, error);
    if (content == VLOG_CONTENT_METRICS)
        return vlog_site_build_graal(site, pages, error);
    vlog_site_build_jit(site, pages);
    return TRUE;
}

char *
vlog_site_report_overview(VlogSite *site, GError **error)
{
    VlogPages pages;

    g_return_val_if_fail(site != NULL, NULL);
    if (!check_logs(site, error))
        return NULL;
    vlog_pages_init(&pages, get_name(site), NULL, site->top);

    char *html = build(site, &pages, error) ? g_strdup(pages.out->str) : NULL;
    vlog_pages_clear(&pages);
    return html;
}

gboolean
vlog_site_write(VlogSite *site, const char *folder, VlogProgressFunc progress, gpointer user_data,
                GError **error)
{
    VlogFolder output;
    VlogPages pages;

    g_return_val_if_fail(site != NULL && site->extent == VLOG_SITE_FULL && folder != NULL, FALSE);
    if (!check_logs(site, error))
        return FALSE;
    vlog_folder_open(&output, folder);
    vlog_pages_init(&pages, get_name(site), &output, site->top);
    pages.threads = vlog_choose_threads(site->threads);
    pages.progress = progress;
    pages.user_data = user_data;
    if (output.error == NULL && build(site, &pages, &output.error))
        vlog_pages_finish(&pages);
    vlog_pages_clear(&pages);
    return vlog_folder_close(&output, error);
}
