/* A HotSpot that is killed leaves its LogCompilation file unfinished, and each compiler thread's
 * tasks in a file of their own. Read apart, they would count every compile twice. */
#include "input/entry-private.h"

#include <string.h>

#define MAIN_FILE_MARK "<hotspot_log version='160 1' process='"

static char *
copy_digits(const char *text)
{
    return g_strndup(text, strspn(text, G_CSET_DIGITS));
}

char *
vlog_main_file_get_process(const VlogEntry *entry)
{
    const char *mark = strstr(entry->start, MAIN_FILE_MARK);

    return mark != NULL ? copy_digits(mark + strlen(MAIN_FILE_MARK)) : NULL;
}

/* hs_c1730_pid1716.log */
char *
vlog_thread_file_get_process(const VlogEntry *entry)
{
    const char *slash = strrchr(entry->name, '/'), *name = slash != NULL ? slash + 1 : entry->name;
    const char *mark = g_str_has_prefix(name, "hs_c") ? strstr(name, "_pid") : NULL;

    return mark != NULL && strstr(entry->start, MAIN_FILE_MARK) == NULL
               ? copy_digits(mark + strlen("_pid"))
               : NULL;
}
