/* The pages of JIT logs. */
#pragma once

#include "site/site-private.h"

#define VLOG_INDEX_PAGE "index.html"
#define VLOG_PACKAGES_PAGE "packages.html"
#define VLOG_RANKING_PAGE "ranking_time.html"
/* The list under the timeline, which takes its choices from the query before this. */
#define VLOG_COMPILES "#compiles"

typedef struct {
    VlogSite *site;
    VlogPages *pages;
    const VlogCatalog *catalog;
    gboolean is_fleet;
} VlogJitSite;

/* Whole pages. */
void vlog_jit_write_overview(const VlogJitSite *jit, VlogSiteLog *log);
void vlog_jit_write_fleet(const VlogJitSite *jit);
/* Also puts the packages, classes and methods in the search index. */
void vlog_jit_write_packages(const VlogJitSite *jit);
void vlog_jit_write_class(const VlogJitSite *jit, const VlogCatalogEntry *declarer);
void vlog_jit_write_rankings(const VlogJitSite *jit);

/* Says what the log lacks, and which option supplies it, unless the JVM had that. */
void vlog_jit_write_missing(GString *out, const VlogSiteLog *log, const char *what,
                            const char *option);

/* Parts of a page. Without `has_timeline` they don't lead to one. */
void vlog_jit_write_findings(const VlogJitSite *jit, const VlogSiteLog *log, gboolean has_timeline);
/* A finding's cause and advice. */
void vlog_jit_write_remedy(GString *out, const VlogTable *findings, guint row);
void vlog_jit_write_headlines(const VlogJitSite *jit, const VlogSiteLog *log,
                              gboolean has_timeline);
void vlog_jit_write_timeline(const VlogJitSite *jit, const VlogSiteLog *log);
void vlog_jit_draw_histogram(const VlogJitSite *jit, const VlogSiteLog *log);
void vlog_jit_write_compiles(const VlogJitSite *jit, const VlogSiteLog *log);
void vlog_jit_write_deoptimizations(const VlogJitSite *jit, const VlogSiteLog *log);
/* `attempts` is a vlog_attempt_table_new() for it to work in. */
void vlog_jit_write_method(const VlogJitSite *jit, const VlogCatalogEntry *method,
                           VlogTable *attempts);

/* `instances` are as vlog_journal_replay() gives them. */
void vlog_jit_write_calls(const VlogJitSite *jit, const VlogCatalogEntry *method,
                          const GArray *instances);

/* Its name without its class's or package's. */
const char *vlog_entry_get_short_name(const VlogCatalogEntry *entry);
/* The address of the compiles in a range, on `page`, or on this one if that is empty. NULL if a
 * time is unknown. */
char *vlog_range_href(const char *page, gint64 from_us, gint64 to_us);
/* Whether a finding is a state that goes on to the end of the log, and not something that happened.
 */
gboolean vlog_finding_lasts(const VlogDoctor *doctor, const VlogSiteLog *log, guint row);
/* The outages that belong to a row of the doctor's findings. */
const VlogOutage *vlog_finding_get_outages(const VlogDoctor *doctor, guint row, guint *n_outages);
