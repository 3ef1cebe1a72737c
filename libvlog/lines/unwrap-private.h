/* What a container runtime or a log collector puts around each line. */
#pragma once

#include "lines/chunker-private.h"

/* Takes the terminal's escape sequences out of the bytes, and returns their new length. */
gsize vlog_strip_colour(char *bytes, gsize length);

void vlog_chunk_strip_colour(VlogChunk *chunk);

/* A JVM's name is unique only with its host, namespace or program, which then stand before it. */
#define VLOG_ORIGIN_END '\n'

/* Something about an input that only several of its lines can tell. */
typedef enum {
    VLOG_UNSETTLED,
    VLOG_SETTLED_NO,
    VLOG_SETTLED_YES,
} VlogSettled;

typedef struct {
    /* Of the latest line. */
    GString *text; /* the program's own line, without its newline */
    GString *name; /* the pod, container or process; empty if the line names none */
    gboolean is_wrapped;
    gboolean is_process; /* the name is a pid, so later lines without one belong with it */
    gboolean is_closed;  /* by its envelope, so it is whole even without a newline */
    const char *problem; /* why an envelope holds no line; `text` is then of no use */
    gboolean is_partial; /* the channel's next envelope has more of the line */
    char channel;

    /* Docker leaves the newline off a record only if the next has more of the line. Some collectors
     * pass its records on without any. */
    VlogSettled keeps_newlines;
    guint n_without_newline;
    /* A single number among -Xlog's decorators is the pid or the tid. */
    VlogSettled lone_number_is_pid;
    guint n_lone_numbers;
    guint64 wrapper_number;
    guint64 compiler_number;
    /* stern marks no end of its prefix, so the first line of a log tells how many words it has. */
    guint stern_words;
    gboolean runs_backwards; /* the envelopes' times have fallen steadily */
    GString *last_time;
    int falls;         /* of the time, less its rises */
    gint64 n_with_pod; /* Loki's records */
    gint64 n_without_pod;
    struct json_tokener *tokener;
} VlogUnwrapper;

void vlog_unwrapper_init(VlogUnwrapper *unwrapper);
void vlog_unwrapper_clear(VlogUnwrapper *unwrapper);

/* Takes every layer off a line that has no newline. */
void vlog_unwrap(VlogUnwrapper *unwrapper, const char *line, gsize length);
/* Call it once for each line, after unwrapping. Returns FALSE while later lines must settle how the
 * lines so far are read; those must then be unwrapped again. */
gboolean vlog_unwrapper_study(VlogUnwrapper *unwrapper);
/* Settles those questions by the lines so far. Returns FALSE if that has to wait for `is_final`. */
gboolean vlog_unwrapper_settle(VlogUnwrapper *unwrapper, gboolean is_final);

/* Names the line after its process id, if it has no name yet. */
void vlog_unwrapper_find_process(VlogUnwrapper *unwrapper);
/* The length of that many words of a stern prefix at the start of the text, or 0. */
gsize vlog_measure_stern_prefix(const char *text, guint n_words);

/* envelope.c */
/* Whether the text is a JSON object, or one indented member of an object. */
gboolean vlog_looks_like_json(const char *text);
/* Whether logcli may have left out the labels that tell JVMs apart. */
gboolean vlog_unwrapper_lacks_labels(const VlogUnwrapper *unwrapper);
/* Each replaces the unwrapper's text by what it holds, or returns FALSE. */
gboolean vlog_unwrap_json(VlogUnwrapper *unwrapper);
gboolean vlog_unwrap_cri(VlogUnwrapper *unwrapper);
