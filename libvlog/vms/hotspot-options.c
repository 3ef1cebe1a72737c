/* Which of HotSpot's options a result may hold. Any other can hold a secret. */
#include "vms/hotspot-private.h"

#define NUMBER "-?(\\d+([.]\\d+)?(e-?\\d+)?[kmgt]?|0x[0-9a-f]+)"

static const char harmless[] =
    "^(-XX:[-+][A-Z]\\w+|(-XX:[A-Z]\\w+=|-X(m[xsn]|ss|maxjitcodesize))(?i:" NUMBER "))$|"
    "^-(client|server|X(int|comp|mixed|batch|rs|noclassgc|check:jni|(share|verify):[a-z]+))$|"
    /* Of -Xlog, only what it selects: a file's name follows. */
    "^-Xlog:[a-z0-9+*=,]*(jit|deoptimization|codecache|nmethod)[a-z0-9+*=,]*";

/* The JIT's own, whose values are text. */
static const char *const own[] = {
    "-XX:CompileCommand=",         "-XX:CompileOnly=",     "-XX:CompileCommandFile=",
    "-XX:CompilerDirectivesFile=", "-XX:CompilationMode=", "-XX:DisableIntrinsic=",
    "-XX:ControlIntrinsic=",       "-XX:LogFile=",         NULL,
};

/* The JVM joins its arguments with spaces, so a word that looks like an option can be part of the
 * value before it. Such a value shows by a word without a dash, or by beginning with one. */
char *
vlog_hotspot_select_options(const char *arguments)
{
    g_autoptr(GRegex) pattern = g_regex_new(harmless, G_REGEX_RAW, 0, NULL);
    g_auto(GStrv) words = g_strsplit_set(arguments, " \n", 0);
    GString *options = g_string_new(NULL);
    gboolean is_in_own = FALSE, is_in_property = FALSE, is_in_value = FALSE;

    for (GStrv word = words; *word != NULL; word++) {
        g_autoptr(GMatchInfo) match = NULL;
        int length = -1;

        if (**word != '-') {
            /* CompileCommand takes a comma for a space. */
            if (is_in_own && **word != '\0')
                g_string_append(g_string_append_c(options, ','), *word);
            is_in_value |= is_in_property && **word != '\0';
            continue;
        }
        is_in_property = g_str_has_prefix(*word, "-D");
        if (is_in_property)
            is_in_value = strstr(*word, "=-") != NULL;
        is_in_own = !is_in_value && vlog_begins_with_any(*word, own);
        if (is_in_value || !(is_in_own || (g_regex_match(pattern, *word, 0, &match) &&
                                           g_match_info_fetch_pos(match, 0, NULL, &length))))
            continue;
        g_string_append_len(g_string_append(options, options->len > 0 ? " " : ""), *word, length);
    }
    return g_string_free(options, FALSE);
}
