/* Method signatures: pkg/Class.name(args)ret, pkg.Class.name(args)ret or pkg.Class::name. */
#pragma once

#include <glib.h>
#include <vlog/vlog-descriptor.h>

/* The JVM never cuts a name shorter than this, so this much of one identifies it. */
#define VLOG_NAME_KEY_BYTES 480

typedef struct {
    gsize package_length; /* 0 in the default package */
    gsize class_length;   /* the package included; 0 if there is no class */
    const char *member;   /* the name and what follows it */
    gsize name_length;
    const char *descriptor; /* from its parenthesis; empty if it was cut off */
} VlogSignature;

VlogSignature vlog_signature_split(const char *signature);

/* Whether the text ends in a parenthesis and a whole return type. */
gboolean vlog_signature_is_complete(const char *text, gsize length);

static inline gboolean
vlog_signature_is_cut(const char *text, gsize length)
{
    return length >= VLOG_NAME_KEY_BYTES && !vlog_signature_is_complete(text, length);
}

/* Whether `cut`, a name that the JVM shortened, can stand for `whole`. */
gboolean vlog_signature_may_be(const char *cut, const char *whole);

/* Replaces the parts of generated names that differ from run to run. */
void vlog_signature_append_normalized(GString *out, const char *signature);
/* The same, as a key to match runs by: a lambda's class, which HotSpot spells in three ways by
 * release, also gets the latest spelling. */
const char *vlog_signature_normalize(GString *buffer, const char *signature);

/* These use `buffer` for the result, and give words in parentheses for an empty one. */
const char *vlog_signature_get_class(const char *signature, GString *buffer);
const char *vlog_signature_get_package(const char *signature, GString *buffer);

/* Appends "(int[], String)", without packages; or the descriptor itself if it is not well formed.
 */
void vlog_descriptor_append_brief(GString *out, const char *descriptor);
