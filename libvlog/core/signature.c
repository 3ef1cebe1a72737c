#include "core/signature-private.h"

#include <string.h>

/* Bounds the search for a return type, so that testing every space of a line stays linear. */
#define MAX_RETURN_TYPE 1024

gboolean
vlog_signature_is_complete(const char *text, gsize length)
{
    if (length < 3)
        return FALSE;

    const char *last = text + length - 1;
    const char *limit = length > MAX_RETURN_TYPE ? last - MAX_RETURN_TYPE + 1 : text;
    if (*last != ';') {
        const char *before = last - 1;
        while (before > limit && *before == '[')
            before--;
        return *before == ')' && *last != '\0' && strchr("VZBCSIJFD", *last) != NULL;
    }
    for (const char *p = last - 1; p > limit && *p != ';'; p--) {
        if (*p == ')' && (p[1] == 'L' || p[1] == '['))
            return TRUE;
    }
    return FALSE;
}

/* A hidden class is its host's name, a slash and an address: that slash ends no package. */
static gsize
package_length(const char *class_name, gsize length)
{
    while (length-- > 0) {
        char c = class_name[length];
        if ((c == '/' || c == '.') && !g_ascii_isdigit(class_name[length + 1]))
            return length;
    }
    return 0;
}

VlogSignature
vlog_signature_split(const char *signature)
{
    /* Names may hold parentheses too, but the descriptor's comes last. */
    const char *end = signature + strlen(signature);
    const char *first_dot = strchr(signature, '.');
    const char *descriptor = strrchr(first_dot != NULL ? first_dot : signature, '(');
    if (descriptor == NULL)
        descriptor = end;

    const char *dot = memrchr(signature, '.', descriptor - signature);
    VlogSignature parts = {.member = dot != NULL ? dot + 1 : signature, .descriptor = descriptor};
    parts.class_length = dot != NULL ? dot - signature : 0;

    /* In pkg.Class::name, that dot ended the package. After pkg/Class, colons are in the name. */
    const char *colons = memmem(parts.member, descriptor - parts.member, "::", 2);
    if (colons != NULL && memchr(signature, '/', parts.class_length) == NULL) {
        parts.class_length = colons - signature;
        parts.member = colons + 2;
    }
    parts.package_length = package_length(signature, parts.class_length);
    parts.name_length = descriptor - parts.member;
    return parts;
}

/* The JVM cuts the descriptor first, then the class, and at last writes "*" for the class. */
gboolean
vlog_signature_may_be(const char *cut, const char *whole)
{
    const char *cut_dot = strchr(cut, '.');
    const char *whole_dot = strchr(whole, '.');

    if (g_str_has_prefix(whole, cut))
        return TRUE;
    if (cut_dot == NULL || whole_dot == NULL || !g_str_has_prefix(whole_dot, cut_dot))
        return FALSE;
    return g_str_has_prefix(cut, "*.") ||
           (strchr(cut_dot, '(') == NULL && strncmp(cut, whole, cut_dot - cut) == 0);
}

static gboolean
ends_with_generated_stem(const GString *text)
{
    static const char *const stems[] = {
        "$$Lambda$",
        "$Proxy",
        "jdk/proxy",
        "GeneratedMethodAccessor",
        "GeneratedConstructorAccessor",
        "GeneratedSerializationConstructorAccessor",
        "LambdaForm$MH",
        "LambdaForm$DMH",
        "LambdaForm$BMH",
    };

    for (gsize i = 0; i < G_N_ELEMENTS(stems); i++) {
        if (g_str_has_suffix(text->str, stems[i]))
            return TRUE;
    }
    return FALSE;
}

void
vlog_signature_append_normalized(GString *out, const char *signature)
{
    const char *p = signature;

    while (*p != '\0') {
        gsize plain = strcspn(p, "0123456789");
        g_string_append_len(out, p, (gssize)plain);
        p += plain;
        if (*p == '\0')
            break;

        gsize digits = strspn(p, "0123456789");
        if (p > signature && p[-1] == '/') {
            g_string_append_c(out, '*');
            digits = strspn(p, "0123456789abcdefABCDEFx");
        } else if (ends_with_generated_stem(out)) {
            g_string_append_c(out, '*');
        } else {
            g_string_append_len(out, p, (gssize)digits);
        }
        p += digits;
    }
}

const char *
vlog_signature_normalize(GString *buffer, const char *signature)
{
    vlog_signature_append_normalized(g_string_truncate(buffer, 0), signature);
    g_string_replace(buffer, "$$Lambda$*::", "$$Lambda/*::", 1);
    g_string_replace(buffer, "$$Lambda$*/*::", "$$Lambda/*::", 1);
    return buffer->str;
}

static const char *
head_or(const char *signature, gsize length, GString *buffer, const char *fallback)
{
    g_string_truncate(buffer, 0);
    return length > 0 ? g_string_append_len(buffer, signature, (gssize)length)->str : fallback;
}

const char *
vlog_signature_get_class(const char *signature, GString *buffer)
{
    return head_or(signature, vlog_signature_split(signature).class_length, buffer, "(no class)");
}

const char *
vlog_signature_get_package(const char *signature, GString *buffer)
{
    return head_or(signature, vlog_signature_split(signature).package_length, buffer,
                   "(default package)");
}
