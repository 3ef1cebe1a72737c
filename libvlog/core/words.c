#include "core/words-private.h"

#include <string.h>

GPtrArray *
vlog_words_new(void)
{
    return g_ptr_array_new_null_terminated(1, g_free, TRUE);
}

void
vlog_words_add(GPtrArray *words, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_ptr_array_add(words, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

void
vlog_words_add_once(GPtrArray *words, const char *word)
{
    if (!g_ptr_array_find_with_equal_func(words, word, g_str_equal, NULL))
        g_ptr_array_add(words, g_strdup(word));
}

void
vlog_words_add_all(GPtrArray *words, const GPtrArray *more)
{
    for (guint i = 0; more != NULL && i < more->len; i++)
        g_ptr_array_add(words, g_strdup(more->pdata[i]));
}

char *
vlog_words_join(const GPtrArray *words, const char *separator)
{
    return words->len > 0 ? g_strjoinv(separator, (GStrv)words->pdata) : g_strdup("");
}

static int
compare_words(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void
vlog_words_sort(GPtrArray *words)
{
    g_ptr_array_sort(words, compare_words);
}
