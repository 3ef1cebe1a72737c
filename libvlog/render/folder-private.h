/* Replaces the pages of an earlier run in a folder, and nothing else. Pages are written to a
 * staging folder first, so a failure leaves the earlier ones whole. */
#pragma once

#include <pthread.h>
#include <vlog/vlog-base.h>

typedef struct {
    char *path;
    int fd;
    int staging_fd;
    GHashTable *earlier;  /* the names that the manifest lists */
    pthread_mutex_t lock; /* of the two below */
    GPtrArray *staged;
    GError *error; /* the first; after it nothing more is written */
} VlogFolder;

void vlog_folder_open(VlogFolder *folder, const char *path);
/* Returns how many files there are so far. Threads may add and drain different files at once. */
guint vlog_folder_add(VlogFolder *folder, const char *name, const char *contents, gsize length);
/* Moves `text` to the end of a file that was added, once it has `least` bytes, so that a large
 * file need not be held whole. Without a folder the text stays. */
void vlog_folder_drain(VlogFolder *folder, const char *name, GString *text, gsize least);
#define VLOG_DRAIN_BYTES ((gsize)256 * 1024)
/* Puts the pages in place, or cleans up after an error, and releases the folder. */
gboolean vlog_folder_close(VlogFolder *folder, GError **error);

/* file-names.c: file names made from a log's text: short, plain, and distinct even where case is
 * ignored. */
typedef struct {
    GHashTable *taken; /* by folded name: the last number that was added to it */
    GStringChunk *names;
} VlogFileNames;

void vlog_file_names_init(VlogFileNames *names);
void vlog_file_names_clear(VlogFileNames *names);
/* Returns the stem made safe, a number if it is needed, and the suffix as it is. */
const char *vlog_file_names_take(VlogFileNames *names, const char *stem, const char *suffix);
