#include "analyses/common/matcher-private.h"

#include <string.h>

#include "core/signature-private.h"
#include "core/text-private.h"

static char *
longest_piece(const char *text)
{
    const char *best = text;
    gsize best_length = 0;

    for (const char *p = text; *p != '\0' && *p != '('; p += strspn(p, "./:")) {
        gsize length = strcspn(p, "./:(");
        if (length > best_length) {
            best = p;
            best_length = length;
        }
        p += length;
    }
    return g_strndup(best, best_length);
}

static char *
spell_as_logged(const char *text)
{
    VlogSignature parts = vlog_signature_split(text);
    char *signature = g_strdelimit(g_strdup(text), ".", '/');

    if (parts.member > text)
        signature[parts.class_length] = '.';
    return signature;
}

gboolean
vlog_matcher_init(VlogMatcher *matcher, const char *text, VlogMatch match, GError **error)
{
    *matcher = (VlogMatcher){.match = match, .text = g_strdup(text)};
    if (text == NULL)
        return TRUE;
    if (*text == '\0') {
        g_set_error(error, VLOG_ERROR, VLOG_ERROR_INVALID_ARGUMENT, "the method's name is empty");
        return FALSE;
    }
    if (match == VLOG_MATCH_REGEX) {
        matcher->regex = vlog_regex_new("method pattern", text, error);
        return matcher->regex != NULL;
    }
    matcher->scratch = g_string_new(text);
    matcher->has_colons = g_string_replace(matcher->scratch, "::", ".", 1) > 0;
    matcher->signature = spell_as_logged(matcher->scratch->str);
    matcher->dotted = g_strdelimit(g_strdup(matcher->scratch->str), "/", '.');
    matcher->anchor = longest_piece(text);
    matcher->has_escapes = !g_str_is_ascii(text) || strchr(text, '\\') != NULL;
    return TRUE;
}

void
vlog_matcher_merge(VlogMatcher *matcher, const VlogMatcher *later)
{
    if (matcher->regex != NULL)
        matcher->regex->gave_up |= later->regex->gave_up;
}

const char *
vlog_matcher_get_filter(const VlogMatcher *matcher)
{
    /* A long name may be in the log only as the JVM cut it. */
    if (matcher->anchor == NULL || *matcher->anchor == '\0' || matcher->has_escapes ||
        strlen(matcher->text) >= VLOG_NAME_KEY_BYTES)
        return NULL;
    /* Class::name also fits a name that has no descriptor, or other overloads. */
    return matcher->has_colons ? matcher->anchor : matcher->dotted;
}

void
vlog_matcher_clear(VlogMatcher *matcher)
{
    g_free(matcher->text);
    g_free(matcher->signature);
    g_free(matcher->dotted);
    g_free(matcher->anchor);
    g_clear_pointer(&matcher->regex, vlog_regex_free);
    if (matcher->scratch != NULL)
        g_string_free(matcher->scratch, TRUE);
}

/* Tests the name in `scratch`, which it respells. */
static VlogFit
fit_dotted(VlogMatcher *matcher)
{
    gboolean has_colons = g_string_replace(matcher->scratch, "::", ".", 1) > 0;
    const char *name = g_strdelimit(matcher->scratch->str, "/", '.');
    gsize length = strcspn(name, "("), wanted_length = strcspn(matcher->dotted, "(");

    /* Class::name stands for every overload, in a pattern and in a log that has no descriptors. */
    if ((has_colons || matcher->has_colons) &&
        (name[length] == '\0' || matcher->dotted[wanted_length] == '\0') &&
        length >= wanted_length &&
        memcmp(name + length - wanted_length, matcher->dotted, wanted_length) == 0)
        return length == wanted_length || name[length - wanted_length - 1] == '.' ? VLOG_FIT_WHOLE
                                                                                  : VLOG_FIT_PART;

    if (g_str_equal(name, matcher->dotted))
        return VLOG_FIT_WHOLE;
    return strstr(name, matcher->dotted) != NULL ? VLOG_FIT_PART : VLOG_FIT_NONE;
}

VlogFit
vlog_matcher_fit(VlogMatcher *matcher, const char *name, gboolean is_cut)
{
    if (matcher->text == NULL)
        return VLOG_FIT_WHOLE;
    if (matcher->match == VLOG_MATCH_REGEX)
        return vlog_regex_finds(matcher->regex, name) ? VLOG_FIT_WHOLE : VLOG_FIT_NONE;
    if (matcher->match == VLOG_MATCH_EXACT)
        return g_str_equal(name, matcher->text) ? VLOG_FIT_WHOLE : VLOG_FIT_NONE;
    if (is_cut && vlog_signature_may_be(name, matcher->signature))
        return VLOG_FIT_WHOLE;

    if (matcher->has_seen_whole && !matcher->has_escapes)
        return g_str_equal(name, matcher->signature) ? VLOG_FIT_WHOLE : VLOG_FIT_NONE;

    VlogFit fit = VLOG_FIT_NONE;
    if (strstr(name, matcher->anchor) != NULL) {
        g_string_assign(matcher->scratch, name);
        fit = fit_dotted(matcher);
    }
    if (fit == VLOG_FIT_NONE && matcher->has_escapes) {
        vlog_append_printable(g_string_truncate(matcher->scratch, 0), name);
        fit = fit_dotted(matcher);
    }
    if (fit == VLOG_FIT_NONE && matcher->has_escapes && strstr(name, "\\u") != NULL) {
        g_autofree char *spelled = vlog_spell_name(name);

        g_string_assign(matcher->scratch, spelled);
        fit = fit_dotted(matcher);
    }
    matcher->has_seen_whole |=
        !matcher->has_colons && fit == VLOG_FIT_WHOLE && g_str_equal(name, matcher->signature);
    return fit;
}
