/* Lists of strings. */
#pragma once

#include <glib.h>

/* A list of strings that it owns, and that ends with NULL. */
GPtrArray *vlog_words_new(void);
void vlog_words_add(GPtrArray *words, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Copies the word, unless it is there already. */
void vlog_words_add_once(GPtrArray *words, const char *word);
void vlog_words_add_all(GPtrArray *words, const GPtrArray *more);
char *vlog_words_join(const GPtrArray *words, const char *separator);
void vlog_words_sort(GPtrArray *words);
