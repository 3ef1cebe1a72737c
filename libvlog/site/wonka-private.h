#pragma once

#include "analyses/profile/profile-private.h"
#include "site/site-private.h"

/* The order of Profile.java's columns. Each mean follows its total. */
typedef enum {
    VLOG_BY_RUNS,
    VLOG_BY_BYTECODES,
    VLOG_BY_MEAN_BYTECODES,
    VLOG_BY_TOTAL_TIME,
    VLOG_BY_MEAN_TOTAL_TIME,
    VLOG_BY_RUN_TIME,
    VLOG_BY_MEAN_RUN_TIME,
    VLOG_BY_SELF_TIME,
    VLOG_BY_MEAN_SELF_TIME,
    VLOG_N_TIMINGS,
} VlogTiming;

/* The pages of one dump. File names are NULL for the single file. */
typedef struct {
    VlogPages *pages;
    const VlogDump *dump;
    char *prefix; /* of every file name, from the second dump on */
    const char *index_page;
    const char *loaders_page;
    const char *allocations_page; /* NULL without data */
    const char *unowned_page;     /* likewise */
    const char *timing_pages[VLOG_N_TIMINGS];
    GPtrArray *allocated; /* the classes that have instances, most first */
    GHashTable *classes;  /* by name, the first loader's */
    GHashTable *methods;
    GHashTable *callers; /* for each method or class that a c or an i row names, an array of them */
    gboolean counts_instances;
} VlogDumpSite;

const char *vlog_timing_get_key(VlogTiming timing);
/* The methods that ran, largest first, under headers that link to the rankings if there are any. */
void vlog_wonka_write_timings(const VlogDumpSite *site, VlogTiming timing, guint top);
/* The methods that allocate, most first. */
void vlog_wonka_write_allocators(const VlogDumpSite *site, guint top);
void vlog_wonka_write_ranking(const VlogDumpSite *site, VlogTiming timing);

/* "demo.Main.sum(int[], java.lang.String)" */
char *vlog_wonka_spell_method(const char *method);
const char *vlog_wonka_href(const VlogDumpSite *site, const VlogProfileMethod *method);

void vlog_wonka_find_callers(VlogDumpSite *site);
GPtrArray *vlog_wonka_rank_allocated(const VlogDump *dump);
/* The blocks whose method is unknown. */
GPtrArray *vlog_wonka_list_unowned(const VlogDump *dump);

/* Parts of a page. */
void vlog_wonka_write_loader_table(const VlogDumpSite *site);
void vlog_wonka_write_allocated(const VlogDumpSite *site, guint count);

/* Whole pages. The first also writes those of each loader and class. */
void vlog_wonka_write_loaders(const VlogDumpSite *site);
void vlog_wonka_write_unowned(const VlogDumpSite *site);
