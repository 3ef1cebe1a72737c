/* Expands quoted globs, as a shell would. Folders and archives are the library's work. */
#include <glob.h>
#include <stdlib.h>
#include <string.h>

#include "tool.h"

static void
add_matches(GStrvBuilder *paths, const char *pattern)
{
    glob_t matches;

    if (glob(pattern, 0, NULL, &matches) != 0)
        tool_fail("%s: no file matches", pattern);
    for (gsize i = 0; i < matches.gl_pathc; i++)
        g_strv_builder_add(paths, matches.gl_pathv[i]);
    globfree(&matches);
}

GStrv
tool_expand(char *const *patterns, guint n_patterns)
{
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();

    for (guint i = 0; i < n_patterns; i++) {
        const char *pattern = patterns[i];
        if (*pattern != '\0' && pattern[strspn(pattern, G_CSET_DIGITS)] == '\0' &&
            !g_file_test(pattern, G_FILE_TEST_EXISTS))
            tool_fail("%s: no such file; for a running JVM, use vlog-doctor --pid=%s", pattern,
                      pattern);
        if (strpbrk(pattern, "*?[") != NULL && !g_file_test(pattern, G_FILE_TEST_EXISTS))
            add_matches(paths, pattern);
        else
            g_strv_builder_add(paths, pattern);
    }
    return g_strv_builder_end(paths);
}

static gboolean
is_a_log(const char *path)
{
    g_autoptr(VlogReader) reader = vlog_open(path, NULL);

    while (reader != NULL && vlog_next_event(reader, NULL) != NULL) {
        if (vlog_source_get_format(vlog_reader_get_source(reader)) != VLOG_FORMAT_UNKNOWN)
            return TRUE;
    }
    return FALSE;
}

void
tool_protect_folder(const char *path, const char *folder)
{
    g_autofree char *real = path != NULL ? realpath(path, NULL) : NULL;
    g_autofree char *parent = real != NULL ? realpath(folder, NULL) : NULL;

    if (parent != NULL && g_str_has_prefix(real, parent) && real[strlen(parent)] == '/' &&
        g_file_test(real, G_FILE_TEST_IS_REGULAR) && is_a_log(real))
        tool_protect_input(path, real);
}
