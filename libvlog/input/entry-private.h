/* A file that can be opened again and again: on disk, or in an archive that is itself an entry. */
#pragma once

#include "input/stream-private.h"

typedef struct VlogEntry VlogEntry;

struct VlogEntry {
    char *name;         /* its path; in an archive, the archive's name and then the member's */
    VlogEntry *archive; /* NULL on disk */
    guint index;        /* among the archive's members */
    gint64 size;        /* 0 if unknown */
    gint64 modified_us;
    char *start;        /* its first bytes, decompressed */
    GPtrArray *cursors; /* of an archive: a VlogArchive for each place that it is being read at */
};

/* Entries are counted, by one thread at a time. A member keeps its archive. */
VlogEntry *vlog_entry_new(const char *name, VlogEntry *archive, guint index);
VlogEntry *vlog_entry_ref(VlogEntry *entry);
void vlog_entry_unref(gpointer entry);

/* The stream must not outlive the entry. */
VlogStream *vlog_entry_open(const VlogEntry *entry, GError **error);
/* The decoded bytes of one entry after another, as `cat` would give them. It keeps the array.
 * With `encoding`, converting is left to the reader. */
VlogStream *vlog_stream_new_joined(GPtrArray *entries, const char *encoding);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(VlogEntry, vlog_entry_unref)

/* thread-files.c: the files that LogCompilation leaves behind when its JVM is killed. */
/* Each returns the JVM's process id, or NULL for a file of another kind. */
char *vlog_main_file_get_process(const VlogEntry *entry);
char *vlog_thread_file_get_process(const VlogEntry *entry);

/* A tar or zip archive, read member by member. */
typedef struct VlogArchive VlogArchive;

typedef struct {
    const char *name; /* lent until the next member */
    gboolean is_file; /* and not a link or a device */
    gint64 size;      /* negative if unknown */
    gint64 modified_us;
} VlogMember;

/* Takes the stream, which is decompressed. */
VlogArchive *vlog_archive_new(VlogStream *stream);
void vlog_archive_free(VlogArchive *archive);

/* Goes to the next member that is not a folder. Returns FALSE at the end, and on error. */
gboolean vlog_archive_next(VlogArchive *archive, VlogMember *member, GError **error);
/* How many times that has succeeded, or G_MAXUINT while a member is open or after an error. */
guint vlog_archive_get_position(const VlogArchive *archive);
/* The current member's bytes. Free the stream before going on. */
VlogStream *vlog_archive_open_member(VlogArchive *archive);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(VlogArchive, vlog_archive_free)

/* rotation.c: the names that rotation gives to a log's parts, and the order of those parts. */
typedef enum {
    VLOG_PART_DATED,    /* app.log-20260131 of logrotate, 0.log.20260131-235959 of the kubelet */
    VLOG_PART_NUMBERED, /* app.log.1 of logrotate, Docker and HotSpot */
    VLOG_PART_CURRENT,  /* app.log */
} VlogPartKind;

typedef struct {
    VlogPartKind kind;
    gint64 number;     /* of a date: its digits, filled up to the second */
    gsize stem_length; /* the part of the name that all parts share */
    gboolean is_compressed;
} VlogPartName;

VlogPartName vlog_part_name_parse(const char *name);
/* Negative if `a` is older, going by the names alone. */
int vlog_part_name_compare(const VlogPartName *a, const VlogPartName *b);

/* Both take entries whose names have one stem. */
gboolean vlog_parts_are_one_log(const GPtrArray *entries);
/* Puts the oldest first. Returns what the user should be told, or NULL. */
char *vlog_parts_sort(GPtrArray *entries);
