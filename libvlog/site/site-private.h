#pragma once

#include <vlog/vlog-metrics.h>
#include <vlog/vlog-profile.h>

#include "analyses/doctor/doctor-private.h"
#include "analyses/optimizations/final-code-private.h"
#include "site/catalog-private.h"
#include "site/pages-private.h"
#include "vms/graal-private.h"

#define VLOG_MAX_COMPILATIONS 100

/* The slowest of Graal's compilations. */
typedef struct VlogCompilations VlogCompilations;

struct VlogSite {
    VlogAnalysis base;
    VlogSiteExtent extent;
    guint top;
    guint threads;
    gboolean has_events;
    GPtrArray *logs;
    VlogSiteLog *log; /* the one being read, if any */

    VlogProfile *profile;
    VlogMetrics *metrics;
    VlogCompilations *compilations;

    /* Of all the JIT logs. */
    VlogDoctor *doctor;
    VlogFinalCode *reading;
    VlogFinalCode *code;  /* of the first run that shows it, if the classes are there */
    VlogCatalog *catalog; /* empty for the single file */
};

static inline VlogSiteLog *
vlog_site_get_log(const VlogSite *site, guint index)
{
    return site->logs->pdata[index];
}

void vlog_site_build_jit(VlogSite *site, VlogPages *pages);
gboolean vlog_site_build_wonka(VlogSite *site, VlogPages *pages, GError **error);
gboolean vlog_site_build_graal(VlogSite *site, VlogPages *pages, GError **error);

VlogCompilations *vlog_compilations_new(void);
void vlog_compilations_free(VlogCompilations *compilations);
void vlog_compilations_add(VlogCompilations *compilations, const VlogEvent *event);
/* Writes their table, which leads to each one's phases. */
void vlog_compilations_write(VlogCompilations *compilations, VlogPages *pages);
/* After that: where the method's slowest compilation is, as vlog_pages_href(); or NULL. */
const char *vlog_compilations_href(const VlogCompilations *compilations, VlogPages *pages,
                                   const char *method);
