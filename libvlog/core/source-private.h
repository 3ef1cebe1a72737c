#pragma once

#include <vlog/vlog-class-path.h>
#include <vlog/vlog-source.h>

#include "core/value-private.h"

typedef struct VlogVm VlogVm;

/* What a format is about. An analysis asks for these, and so needs no list of formats. */
typedef enum {
    VLOG_CONTENT_UNKNOWN = 1 << 0, /* no format has been recognized yet */
    VLOG_CONTENT_JIT = 1 << 1,
    VLOG_CONTENT_PROFILE = 1 << 2,
    VLOG_CONTENT_METRICS = 1 << 3,
} VlogContent;

/* What an input would show if it had happened. Whatever it cannot show is unknown, and not 0. */
typedef enum {
    VLOG_SHOWS_COMPILES = 1 << 0,
    VLOG_SHOWS_FAILURES = 1 << 1,
    VLOG_SHOWS_INVALIDATIONS = 1 << 2,
    VLOG_SHOWS_TRAPS = 1 << 3,
    /* These need no word from a format: the events themselves tell. */
    VLOG_SHOWS_TIMES = 1 << 4,
    VLOG_SHOWS_INLINING = 1 << 5,
    VLOG_SHOWS_OPTIONS = 1 << 6,
    VLOG_SHOWS_CODE_CACHE = 1 << 7,
} VlogShows;

/* A JVM's own sums since its start. Any may be unknown. */
typedef struct {
    gint64 compiled;
    gint64 failed;
    gint64 total_us;
} VlogCounters;

#define VLOG_NO_COUNTERS ((VlogCounters){VLOG_UNKNOWN, VLOG_UNKNOWN, VLOG_UNKNOWN})

static inline void
vlog_counters_add(VlogCounters *sum, VlogCounters more)
{
    *sum =
        (VlogCounters){vlog_sum(sum->compiled, more.compiled), vlog_sum(sum->failed, more.failed),
                       vlog_sum(sum->total_us, more.total_us)};
}

/* The part of the input whose events are delivered. */
typedef struct {
    gint64 phase; /* a VlogPhase */
    gint64 from_us;
    gint64 to_us;
    gint64 first_line;
    gint64 last_line;
} VlogWindow;

struct VlogSource {
    char *path;        /* a GRefString that all sources of one input share */
    char *stream;      /* the pod, container or process; NULL unless the input names one */
    char *title;       /* the path, with the stream */
    guint index;       /* among the sources of its input */
    GPtrArray *others; /* the input's later sources; empty in all but the first */
    /* The JVMs of one input mostly run one program, so their formats can keep each name once. NULL
     * until there is a second JVM. The first source owns it. */
    GStringChunk *shared_names;
    VlogClassPath *class_path; /* may be NULL */
    VlogFormat format;
    VlogContent content;
    const VlogVm *vm; /* NULL unless the content is a JIT's */
    VlogShows shows;  /* in any run */
    GArray *shows_by_run;
    gboolean told_utf8;    /* by a BOM, or because it was converted */
    gboolean has_no_lines; /* so a finding points to none */
    gboolean is_partial;   /* it has only some of the compiles of the time that it covers */
    gint64 threshold_us;   /* from which those are recorded; 0 if that is not why */
    VlogCounters since_start;
    gboolean is_running; /* a look at a process */
    gboolean windowed;
    VlogWindow window;       /* if so */
    gboolean is_live;        /* a pipe or a followed file */
    gboolean is_followed;    /* only then may a result depend on the wall clock */
    gboolean is_mixed;       /* its encoding, compression, envelope or format changes on the way */
    gint64 attempts_outside; /* the window; so that a rate can be of the whole log */
    gint64 loads_outside;
    gint64 lines;
    gint64 unrecognized;
    gint64 damaged;
    gint64 end_time_us;      /* the latest time in the window */
    gint64 first_run_end_us; /* likewise; unknown unless another run follows */
    gint64 last_clock_ms;    /* the last clock reading in the window, as logged */
    GPtrArray *problems;     /* the first few damaged lines */
    GPtrArray *remarks;
};

VlogSource *vlog_source_new(const char *path);
/* Lends a source for a further JVM in the same input. */
VlogSource *vlog_source_add_jvm(VlogSource *first);
char *vlog_source_spell_title(const char *path, const char *stream);
void vlog_source_set_stream(VlogSource *source, const char *stream);
VlogSource *vlog_source_ref(VlogSource *source);
void vlog_source_unref(VlogSource *source);

/* A format says this of a run before it hands on an event of the next. */
void vlog_source_show(VlogSource *source, gint64 run, VlogShows shows);
VlogShows vlog_source_get_shows(const VlogSource *source, gint64 run);

/* Counts a damaged line. */
void vlog_source_add_problem(VlogSource *source, gint64 line, const char *why);
/* Records something to be said of the whole input. */
void vlog_source_add_remark(VlogSource *source, const char *format, ...) G_GNUC_PRINTF(2, 3);

static inline VlogSource *
vlog_source_get_nth(VlogSource *first, guint index)
{
    return index == 0 ? first : first->others->pdata[index - 1];
}

static inline gint64
vlog_if_shown(VlogShows shows, VlogShows needed, gint64 value)
{
    return (shows & needed) == needed ? value : VLOG_UNKNOWN;
}
