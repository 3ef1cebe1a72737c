/* How OpenJ9's options are spelled. */
#include "core/signature-private.h"
#include "vms/openj9-private.h"

#define DEFAULT_SCRATCH_KB 262144
#define DEFAULT_CACHE_MB 256
#define DEFAULT_DATA_CACHE_KB 393216
#define DEFAULT_TIMEOUT_MS 30000
/* The JVM cuts a line of its header a little past this. */
#define MAX_WHOLE_OPTIONS 630

/* A pattern for OpenJ9's method filters. Numbers that the next run will make anew become "*". */
static void
append_filter(GString *filters, const char *name)
{
    g_autoptr(GString) out = g_string_new(NULL);

    for (const char *p = name; *p != '\0';) {
        gunichar c = g_utf8_get_char_validated(p, -1);
        gboolean is_printable = g_unichar_validate(c) && g_unichar_isprint(c);
        gssize length = is_printable ? g_utf8_next_char(p) - p : 1;

        if (strchr("\\*?|,[}", *p) != NULL || (*p == '^' && p == name))
            g_string_append_c(out, '\\');
        /* "?" stands for any one byte. */
        g_string_append_len(out, is_printable ? p : "?", length);
        p += length;
    }
    vlog_signature_append_normalized(filters, out->str);
    if (vlog_signature_is_cut(name, strlen(name)))
        g_string_append_c(filters, '*');
}

static char *
spell_filters(const char *const *methods)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    GString *filters = g_string_new(NULL);

    for (; *methods != NULL; methods++) {
        if (g_hash_table_add(seen, (gpointer)*methods))
            append_filter(g_string_append(filters, filters->len > 0 ? "|" : ""), *methods);
    }
    return g_string_free(filters, FALSE);
}

char *
vlog_openj9_spell_pattern(const char *method)
{
    return spell_filters((const char *const[]){method, NULL});
}

char *
vlog_openj9_spell_exclude(const char *const *methods)
{
    g_autofree char *filters = spell_filters(methods);
    g_autoptr(GPtrArray) options = g_ptr_array_new_with_free_func(g_free);

    g_ptr_array_add(options, g_strconcat("-Xjit:exclude={", filters, "}", NULL));
    return vlog_quote_options(options);
}

/* Commas inside brackets belong to one part. */
static GStrv
split_options(const char *options)
{
    g_autoptr(GStrvBuilder) parts = g_strv_builder_new();
    const char *start = options;
    int depth = 0;

    for (const char *p = options;; p++) {
        depth += (*p == '{' || *p == '(') - (*p == '}' || *p == ')');
        if (*p == '\0' || (*p == ',' && depth <= 0)) {
            g_autofree char *part = g_strndup(start, p - start);
            if (*g_strstrip(part) != '\0')
                g_strv_builder_add(parts, part);
            start = p + 1;
        }
        if (*p == '\0')
            return g_strv_builder_end(parts);
    }
}

GStrv
vlog_openj9_list_settings(const char *name, const char *text)
{
    static const char *const labels[][2] = {
        {"jit_options", "-Xjit:"},     {"environment_options", "-Xjit:"},
        {"aot_options", "-Xaot:"},     {"jit_level", "JIT level "},
        {"jvm_level", "JVM level "},   {"platform", "platform "},
        {"processors", "processors "}, {"cpu_entitlement", "CPU entitlement "},
    };
    g_autoptr(GStrvBuilder) settings = g_strv_builder_new();

    for (gsize i = 0; i < G_N_ELEMENTS(labels); i++) {
        if (!g_str_equal(name, labels[i][0]))
            continue;

        g_auto(GStrv) parts =
            *labels[i][1] == '-' ? split_options(text) : g_strsplit(text, "\n", 1);
        for (GStrv part = parts; *part != NULL; part++) {
            g_autofree char *setting = g_strconcat(labels[i][1], *part, NULL);

            /* The log's own name is bound to differ. */
            if (!g_str_has_prefix(*part, "vlog="))
                g_strv_builder_add(settings, setting);
        }
    }
    return g_strv_builder_end(settings);
}

/* The number after `key`; 0 if there is none. */
static gint64
read_number(const char *text, const char *key)
{
    const char *found = text != NULL ? strstr(text, key) : NULL;

    return found != NULL
               ? CLAMP(g_ascii_strtoll(found + strlen(key), NULL, 10), 0, G_MAXUINT32 * VLOG_KIB)
               : 0;
}

/* The last of the user's settings for all methods that begins so; or NULL. TR_Options wins. */
static char *
find_setting(GHashTable *headers, const char *key)
{
    static const char *const names[] = {"jit_options", "environment_options"};
    char *found = NULL;

    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        const char *options = g_hash_table_lookup(headers, names[i]);
        g_auto(GStrv) parts = split_options(options != NULL ? options : "");

        for (GStrv part = parts; *part != NULL; part++) {
            if (g_ascii_strncasecmp(*part, key, strlen(key)) == 0) {
                g_free(found);
                found = g_strdup(*part);
            }
        }
    }
    return found;
}

static gint64
read_setting(GHashTable *headers, const char *key)
{
    g_autofree char *setting = find_setting(headers, key);

    return read_number(setting, "=");
}

static VlogRestriction
restriction(const char *setting, VlogSymptom symptom, const char *variant, const char *effect)
{
    return (VlogRestriction){g_strconcat(*setting == '-' ? "" : "-Xjit:", setting, NULL), symptom,
                             variant, effect, FALSE};
}

VlogRestriction
vlog_openj9_find_restriction(GHashTable *headers)
{
    const char *modes = g_hash_table_lookup(headers, "jit_modes");
    const char *options = g_hash_table_lookup(headers, "jvm_options");
    g_autofree char *expiry = find_setting(headers, "compilationExpirationTime=");
    g_autofree char *level = find_setting(headers, "optLevel=");
    g_autofree char *limit = find_setting(headers, "limit");

    if (modes != NULL &&
        (strstr(modes, "JIT disabled") != NULL || strstr(modes, "unavailable") != NULL))
        return restriction(
            options != NULL && strstr(options, "-Xnojit") != NULL ? "-Xnojit" : "-Xint",
            VLOG_SYMPTOM_RESTRICTED, NULL, "turns the JIT off, so all code is interpreted");
    if (expiry != NULL)
        return restriction(expiry, VLOG_SYMPTOM_DISABLED, NULL, NULL);
    if (level != NULL && (g_ascii_strcasecmp(level, "optLevel=noOpt") == 0 ||
                          g_ascii_strcasecmp(level, "optLevel=cold") == 0))
        return restriction(level, VLOG_SYMPTOM_RESTRICTED, "level",
                           "keeps all code barely optimized, however hot it is");
    if (limit != NULL)
        return restriction(limit, VLOG_SYMPTOM_RESTRICTED, "limit",
                           "leaves all other methods interpreted");
    return (VlogRestriction){0};
}

gboolean
vlog_openj9_limits_scratch(GHashTable *headers)
{
    return read_setting(headers, "scratchSpaceLimit=") > 0;
}

/* Twice what the JVM had, in the option's unit, and no less than a value that is worth trying. */
static gint64
larger_value(const char *option, const VlogCase *facts)
{
    gint64 limit = CLAMP(facts->limit, 0, G_MAXINT64 / 2);

    if (strstr(option, "scratchSpaceLimit") != NULL) {
        gint64 had_kb = MAX(limit / VLOG_KIB, read_setting(facts->headers, "scratchSpaceLimit="));
        return MAX(2 * (had_kb > 0 ? had_kb : DEFAULT_SCRATCH_KB), DEFAULT_SCRATCH_KB);
    }
    if (strstr(option, "datatotal") != NULL)
        return 2 * MAX(read_setting(facts->headers, "datatotal="), DEFAULT_DATA_CACHE_KB);
    if (strstr(option, "Timeout") != NULL)
        return 2 * MAX(limit, DEFAULT_TIMEOUT_MS);

    gint64 had_bytes =
        strstr(option, "scmx") != NULL
            ? read_number(g_hash_table_lookup(facts->headers, "shared_cache"), "size=")
            : MAX(limit, read_setting(facts->headers, "codetotal=") * VLOG_KIB);
    return 2 * MAX((had_bytes + VLOG_MIB - 1) / VLOG_MIB, DEFAULT_CACHE_MB) *
           (strstr(option, "codetotal=") != NULL ? VLOG_KIB : 1);
}

/* Filters add up; any other setting replaces the user's own of that name, for those methods.
 * "!name" only takes the user's out. */
static gboolean
is_replaced(const char *own, const char *ours)
{
    gsize name_length = strcspn(ours, "=");

    if (*ours == '!')
        return g_ascii_strncasecmp(own, ours + 1, strlen(ours + 1)) == 0;
    if (*ours == '{')
        return strncmp(own, ours, name_length + 1) == 0;
    if (ours[name_length] == '\0' ||
        (strchr(ours, '{') != NULL && !g_str_has_prefix(ours, "verbose")))
        return g_str_equal(own, ours);
    return strcspn(own, "=") == name_length && strncmp(own, ours, name_length) == 0;
}

/* What the user logs is kept, beside what we ask for. */
static void
join_own_verbose(GString *ours, const char *own)
{
    own += strlen("verbose=");
    own += *own == '{';

    g_autofree char *kinds = g_strdup_printf("|%.*s", (int)strcspn(own, "}"), own);

    g_string_insert(ours, strchr(ours->str, '}') - ours->str, kinds);
}

static gboolean
has_setting(const char *own, const char *ours)
{
    g_autofree char *kinds =
        g_str_has_prefix(ours, "verbose={")
            ? g_strndup(ours + strlen("verbose={"), strcspn(ours, "}") - strlen("verbose={"))
            : NULL;

    return kinds != NULL ? g_str_has_prefix(own, "verbose=") && strstr(own, kinds) != NULL
                         : g_str_equal(own, ours);
}

static gboolean
only_logs(const char *settings)
{
    g_auto(GStrv) parts = split_options(settings);
    GStrv part = parts;

    while (*part != NULL && (**part == '\0' || g_str_has_prefix(*part, "verbose") ||
                             g_str_has_prefix(*part, "vlog")))
        part++;
    return *part == NULL;
}

/* Only the last -Xjit counts, so the user's own settings must be in the new one. Ours come last, as
 * the last pattern that matches a method wins. */
static void
add_joined(const char *option, const VlogCase *facts, GPtrArray *options, const char **note)
{
    const char *own = g_hash_table_lookup(facts->headers, "jit_options");
    const char *environment = g_hash_table_lookup(facts->headers, "environment_options");
    g_autoptr(GString) ours = g_string_new(option + strlen("-Xjit:"));
    g_auto(GStrv) settings = split_options(ours->str);
    gboolean is_removal = *ours->str == '!', is_changed = !is_removal;

    if (own == NULL || strlen(own) > MAX_WHOLE_OPTIONS) {
        if (is_removal)
            return;
        g_ptr_array_add(options, g_strdup("-XX:+MergeCompilerOptions"));
        g_ptr_array_add(options, g_strdup(option));
        *note = "Put it after your own options. Without MergeCompilerOptions, a second -Xjit "
                "cancels the first.";
        return;
    }

    g_autoptr(GString) joined = g_string_new("-Xjit:");
    g_auto(GStrv) parts = split_options(own);
    for (GStrv part = parts; *part != NULL; part++) {
        gboolean is_kept = TRUE;

        if (has_setting(*part, settings[0]))
            return;
        for (GStrv setting = settings; *setting != NULL; setting++)
            is_kept &= !is_replaced(*part, *setting);
        is_changed |= !is_kept;
        if (is_kept)
            g_string_append_c(g_string_append(joined, *part), ',');
        else if (g_str_has_prefix(*part, "verbose="))
            join_own_verbose(ours, *part);
    }
    if (!is_changed)
        return;
    /* A bare -Xjit cancels nothing, and an empty one is refused. */
    if (is_removal && joined->len == strlen("-Xjit:")) {
        g_ptr_array_add(options, g_strdup("-Xjit:exclude={none}"));
        *note = "That option only cancels your own -Xjit: simply removing yours does the same.";
        return;
    }
    if (is_removal)
        g_string_truncate(joined, joined->len - 1);
    g_ptr_array_add(options, g_strconcat(joined->str, is_removal ? "" : ours->str, NULL));
    *note = environment != NULL && !only_logs(environment)
                ? "Your own settings are joined in: replace your -Xjit with it. "
                  "TR_Options is set too, and wins over both."
                : "Your own settings are joined in: replace your option with it, "
                  "as a second -Xjit cancels the first.";
}

/* The level in the option, or the highest below it at which the method had no trouble. */
static gboolean
lower_level(GString *option, guint failed_heats)
{
    static const char *const levels[] = {"(optLevel=noOpt)", "(optLevel=cold)", "(optLevel=warm)"};

    for (int heat = G_N_ELEMENTS(levels); heat > 0; heat--) {
        if (!g_str_has_suffix(option->str, levels[heat - 1]) ||
            (failed_heats & ((2U << heat) - 1)) == 0)
            continue;
        if (heat == 1)
            return FALSE;
        g_string_append(g_string_truncate(option, option->len - strlen(levels[heat - 1])),
                        levels[heat - 2]);
    }
    return TRUE;
}

void
vlog_openj9_spell_option(const char *pattern, const VlogCase *facts, GPtrArray *options,
                         const char **note)
{
    /* This setting wins over the documented option. */
    if (strstr(pattern, "codecachetotal") != NULL &&
        read_setting(facts->headers, "codetotal=") > 0) {
        if (strstr(pattern, "$LARGER") == NULL)
            return;
        pattern = "-Xjit:codetotal=$LARGER";
    }
    /* A bare one would switch to the default cache. */
    if (g_str_equal(pattern, "-Xshareclasses") &&
        g_hash_table_contains(facts->headers, "shared_cache"))
        return;

    const char *own = g_hash_table_lookup(facts->headers, "jvm_options");
    g_autoptr(GString) option = g_string_new(pattern);
    gboolean takes_all = strstr(pattern, "$METHODS") != NULL;
    g_autofree char *filters =
        spell_filters(takes_all ? facts->methods : (const char *[]){facts->worst_method, NULL});
    g_autofree char *larger = g_strdup_printf("%" G_GINT64_FORMAT, larger_value(pattern, facts));

    if (!lower_level(option, facts->failed_heats) || (own != NULL && strstr(own, pattern) != NULL))
        return;
    g_string_replace(option, "$LARGER", larger, 1);
    g_string_replace(option, takes_all ? "$METHODS" : "$METHOD", filters, 1);
    if (g_str_has_prefix(pattern, "-Xjit:"))
        add_joined(option->str, facts, options, note);
    else
        g_ptr_array_add(options, g_strdup(option->str));
}
