/* Spells the options of HotSpot's advice. */
#include "core/signature-private.h"
#include "core/words-private.h"
#include "vms/hotspot-private.h"

#define DEFAULT_CODE_CACHE_MB 240
#define MAX_CODE_CACHE_MB 2047
#define LEAST_STUB_HEAP_MB 8
#define DEFAULT_NODE_LIMIT 80000
#define WIDER_NOTE                                                                                 \
    "A * stands for characters that an option cannot hold, so other methods may match too."

/* A log spells what is not ASCII as \u00dc. Returns 0 for a character that a pattern cannot hold.
 */
static gunichar
read_character(const char **p, const char *marks)
{
    const char *start = *p;
    gunichar c = g_utf8_get_char_validated(start, -1);

    if (c == '\\' && start[1] == 'u' && strspn(start + 2, "0123456789abcdefABCDEF") >= 4) {
        g_autofree char *digits = g_strndup(start + 2, 4);

        c = (gunichar)g_ascii_strtoull(digits, NULL, 16);
        *p += strlen("\\u") + 4;
    } else if (g_unichar_validate(c)) {
        *p = g_utf8_next_char(start);
    }
    /* The JVM has an encoding of its own for characters beyond 16 bits. */
    return c > 0 && c <= G_MAXUINT16 &&
                   (g_unichar_isalnum(c) || (c <= G_MAXINT8 && strchr(marks, (int)c) != NULL))
               ? c
               : 0;
}

/* A pattern can end in a star, which stands for what an option cannot hold or what varies by run.
 */
static void
append_pattern(GString *out, const char *name, gsize length, const char *marks, const char **note)
{
    const char *lambda = g_strstr_len(name, (gssize)length, "$$Lambda");
    const char *hidden = memchr(name, '/', length);
    const char *end = lambda != NULL   ? lambda + strlen("$$Lambda")
                      : hidden != NULL ? hidden
                                       : name + length;
    gunichar c = 0;

    for (const char *p = name; p < end && (c = read_character(&p, marks)) != 0;)
        g_string_append_unichar(out, c);
    if (c == 0)
        *note = WIDER_NOTE;
    if (c == 0 || end < name + length || lambda != NULL)
        g_string_append_c(out, '*');
}

/* demo.Cart$Item::add, which is all of its overloads. NULL if that would be every method. */
static char *
spell_for_method(const char *pattern, const char *placeholder, const char *method,
                 const char **note)
{
    VlogSignature parts = vlog_signature_split(method);
    g_autoptr(GString) name = g_string_new(NULL);
    GString *option = g_string_new(pattern);

    append_pattern(name, method, parts.class_length, "$_.-", note);
    g_string_append(name, "::");
    append_pattern(name, parts.member, parts.name_length, "$_<>-", note);
    g_string_replace(option, placeholder, name->str, 1);
    return g_string_free(option, g_str_equal(name->str, "*::*"));
}

char *
vlog_hotspot_spell_pattern(const char *method)
{
    const char *note;

    return spell_for_method("$METHOD", "$METHOD", method, &note);
}

char *
vlog_hotspot_spell_exclude(const char *const *methods)
{
    g_autoptr(GPtrArray) options = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    const char *note;

    for (; *methods != NULL; methods++) {
        g_autofree char *option =
            spell_for_method("-XX:CompileCommand=exclude,$METHOD", "$METHOD", *methods, &note);

        if (option != NULL && !g_hash_table_contains(seen, option)) {
            g_hash_table_add(seen, option);
            g_ptr_array_add(options, g_steal_pointer(&option));
        }
    }
    return vlog_quote_options(options);
}

/* With its unit applied; 0 if the run did not set it. */
static gint64
read_flag(GHashTable *headers, const char *name)
{
    g_autofree char *option = vlog_hotspot_find_flag(headers, name);
    const char *value = option != NULL ? strchr(option, '=') : NULL;
    char *unit = "";
    gint64 number =
        value != NULL ? CLAMP(g_ascii_strtoll(value + 1, &unit, 10), 0, G_MAXUINT32) : 0;

    switch (g_ascii_tolower(*unit)) {
    case 'g':
        return number * VLOG_MIB * VLOG_KIB;
    case 'm':
        return number * VLOG_MIB;
    case 'k':
        return number * VLOG_KIB;
    default:
        return number;
    }
}

static void
add_size(GPtrArray *options, const char *name, gint64 megabytes)
{
    g_ptr_array_add(options, g_strdup_printf("-XX:%s=%" G_GINT64_FORMAT "m", name, megabytes));
}

/* Twice what the JVM had, and at least twice the default. */
static void
add_larger_cache(const VlogCase *facts, GPtrArray *options)
{
    gint64 had_mb = (vlog_max(facts->limit, read_flag(facts->headers, "ReservedCodeCacheSize")) +
                     VLOG_MIB - 1) /
                    VLOG_MIB;
    gint64 total_mb = MIN(2 * MAX(had_mb, DEFAULT_CODE_CACHE_MB), MAX_CODE_CACHE_MB);
    const char *own = g_hash_table_lookup(facts->headers, "jvm_options");

    if (had_mb >= MAX_CODE_CACHE_MB)
        return;
    add_size(options, "ReservedCodeCacheSize", total_mb);
    if (own == NULL || strstr(own, "CodeHeapSize=") == NULL)
        return;

    /* A heap that the user sized would stay as it is, and the three must add up. */
    gint64 stubs_mb = CLAMP(2 * read_flag(facts->headers, "NonNMethodCodeHeapSize") / VLOG_MIB,
                            LEAST_STUB_HEAP_MB, total_mb / 4) /
                      2 * 2;
    gint64 profiled_mb = (total_mb - stubs_mb) / 4 * 2;

    add_size(options, "NonNMethodCodeHeapSize", stubs_mb);
    add_size(options, "ProfiledCodeHeapSize", profiled_mb);
    add_size(options, "NonProfiledCodeHeapSize", total_mb - stubs_mb - profiled_mb);
}

static void
add_unless_had(const VlogCase *facts, GPtrArray *options, char *option)
{
    const char *name = option + strspn(option, "-X:+");
    g_autofree char *flag = g_strndup(name, strcspn(name, "="));
    g_autofree char *exact = g_regex_escape_string(option, -1);
    g_autofree char *had = g_str_has_prefix(flag, "CompileCommand")
                               ? vlog_hotspot_find_option(facts->headers, exact)
                               : vlog_hotspot_find_flag(facts->headers, flag);

    if (g_strcmp0(had, option) != 0)
        vlog_words_add_once(options, option);
    g_free(option);
}

static void
add_compiler_off(const VlogCase *facts, GPtrArray *options)
{
    g_autofree char *tiers = vlog_hotspot_find_flag(facts->headers, "TieredCompilation");

    if (g_strcmp0(facts->compiler, "C1") == 0) {
        add_unless_had(facts, options, g_strdup("-XX:-TieredCompilation"));
        return;
    }
    /* Without tiers, the level to stop at is ignored. */
    if (g_strcmp0(tiers, "-XX:-TieredCompilation") == 0)
        g_ptr_array_add(options, g_strdup("-XX:+TieredCompilation"));
    add_unless_had(facts, options, g_strdup("-XX:TieredStopAtLevel=1"));
}

/* With a limit of one node C2 gives up at once, and C1 takes the method over. No option bars C1
 * alone. */
static const char *
find_bar(const VlogCase *facts)
{
    const char *version = g_hash_table_lookup(facts->headers, "jvm_level");
    g_autofree char *tiers = vlog_hotspot_find_flag(facts->headers, "TieredCompilation");

    if (g_strcmp0(facts->compiler, "C2") != 0 || g_strcmp0(tiers, "-XX:-TieredCompilation") == 0)
        return NULL;
    return version != NULL && g_regex_match_simple("(^|[(])(1[.])?8[.]0", version, G_REGEX_RAW, 0)
               ? "-XX:CompileCommand=option,$METHOD,uintx,MaxNodeLimit,1"
               : "-XX:CompileCommand=option,$METHOD,intx,MaxNodeLimit,1";
}

static void
add_more_nodes(const VlogCase *facts, GPtrArray *options)
{
    gint64 limit = 2 * MAX(read_flag(facts->headers, "MaxNodeLimit"), DEFAULT_NODE_LIMIT);

    /* The JVM wants the margin to be between 2% and 40% of the limit. */
    g_ptr_array_add(options, g_strdup_printf("-XX:MaxNodeLimit=%" G_GINT64_FORMAT, limit));
    g_ptr_array_add(options,
                    g_strdup_printf("-XX:NodeLimitFudgeFactor=%" G_GINT64_FORMAT, limit / 40));
}

/* Beside those of all JVMs, a pattern can be $LARGER_CACHE, $MORE_NODES, $OFF for the compiler at
 * fault, or $BAR for that compiler and the worst method. */
void
vlog_hotspot_spell_option(const char *pattern, const VlogCase *facts, GPtrArray *options,
                          const char **note)
{
    const char *worst[] = {facts->worst_method, NULL};

    if (g_str_equal(pattern, "$BAR") && (pattern = find_bar(facts)) == NULL)
        return;
    if (g_str_equal(pattern, "$LARGER_CACHE")) {
        add_larger_cache(facts, options);
    } else if (g_str_equal(pattern, "$MORE_NODES")) {
        add_more_nodes(facts, options);
    } else if (g_str_equal(pattern, "$OFF")) {
        add_compiler_off(facts, options);
    } else if (strstr(pattern, "$METHOD") == NULL) {
        add_unless_had(facts, options, g_strdup(pattern));
    } else {
        gboolean takes_all = strstr(pattern, "$METHODS") != NULL;

        for (const char *const *method = takes_all ? facts->methods : worst; *method != NULL;
             method++) {
            char *option =
                spell_for_method(pattern, takes_all ? "$METHODS" : "$METHOD", *method, note);

            if (option != NULL)
                add_unless_had(facts, options, option);
        }
    }
}
