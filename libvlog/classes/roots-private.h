/* The folders and jars of a path, and the files in them. */
#pragma once

#include <glib.h>

/* A class, a source file or a compressed jar in a jar that is larger is not read. */
#define VLOG_MAX_MEMBER_BYTES (64 << 20)

/* jar.c: only the directory is read at first, as a class path can have a million members. */
typedef struct VlogJar VlogJar;

/* Takes the bytes. Returns NULL if they are not a whole zip. */
VlogJar *vlog_jar_new(GBytes *bytes);
void vlog_jar_free(VlogJar *jar);
/* Lent, in the jar's order. */
const GPtrArray *vlog_jar_list(const VlogJar *jar);
gboolean vlog_jar_has(const VlogJar *jar, const char *name);
/* NULL if the member is damaged or too large. */
GBytes *vlog_jar_read(const VlogJar *jar, const char *name);

/* roots.c */
typedef struct VlogRoots VlogRoots;

/* What cannot be read is added to `warnings`, which is lent for as long as the roots live. */
VlogRoots *vlog_roots_new(const char *path, GPtrArray *warnings);
void vlog_roots_free(VlogRoots *roots);
/* The first file of that relative name, or NULL. A name that could lead outside has none. */
GBytes *vlog_roots_read(VlogRoots *roots, const char *name, gboolean *exists);
/* Whether a file in that folder, "" or "a/b/", is there, or could be in an unreadable root. */
gboolean vlog_roots_may_have_folder(const VlogRoots *roots, const char *folder);
