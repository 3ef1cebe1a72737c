/* Turns paths into named streams: it looks into folders and archives, and joins rotated parts. */
#pragma once

#include "input/entry-private.h"

/* A regular expression for the path of a file in JFR's repository. */
#define VLOG_REPOSITORY_FILE "(^|/)\\d{4}(_\\d+){6,7}/\\d{4}(_\\d+){5,6}[.](jfr|part)$"

/* One log, or one reason why there is none; or a pipe, which may turn out to hold many. */
typedef struct {
    char *name;
    const char *root;  /* the path that was given */
    gboolean is_named; /* by that path itself, and not found in a folder or an archive */
    gint64 size;       /* 0 if unknown */
    /* At most one of these. Without either, `name` is opened when its turn comes. */
    GPtrArray *entries; /* oldest first */
    GError *error;
    char *warning;
} VlogInput;

/* Returns the VlogInputs, in the order of the paths, which must outlive them. It opens no pipe.
 * What is to be followed is taken as it is named. */
GPtrArray *vlog_inputs_list(const char *const *paths, gboolean follow);

/* Whether it can be read while others are. */
gboolean vlog_input_is_independent(const VlogInput *input);

/* Takes the stream, and frees it before it returns. If it is NULL, `input->error` says why. */
typedef void (*VlogInputFunc)(const VlogInput *input, VlogStream *stream, gpointer data);

/* Calls `func` once, or for each member of an archive that comes through a pipe. */
void vlog_input_open(VlogInput *input, gboolean follow, const char *encoding, VlogInputFunc func,
                     gpointer data);

/* folder.c: the paths of all that lies under a folder, sorted, but for folders that can be read. */
GPtrArray *vlog_folder_list(const char *folder);
