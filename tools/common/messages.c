/* Everything that goes to standard error. */
#include <stdlib.h>
#include <unistd.h>

#include "tool.h"

#define PROGRESS_DELAY_US 500000
#define PROGRESS_INTERVAL_US 100000
#define PROGRESS_WIDTH 30

static gint64 next_progress_us;
static gboolean progress_shown;

void
tool_show_progress(const char *label, double fraction)
{
    gint64 now = g_get_monotonic_time();

    if (next_progress_us == 0)
        next_progress_us = isatty(STDERR_FILENO) ? now + PROGRESS_DELAY_US : G_MAXINT64;
    if (now < next_progress_us)
        return;

    g_autofree char *bar = g_strnfill((gsize)(fraction * PROGRESS_WIDTH), '#');
    fprintf(stderr, "\r%s [%-*s] %3d%%\033[K", label, PROGRESS_WIDTH, bar, (int)(fraction * 100));
    next_progress_us = now + PROGRESS_INTERVAL_US;
    progress_shown = TRUE;
}

void
tool_hide_progress(void)
{
    if (progress_shown)
        fputs("\r\033[K", stderr);
    progress_shown = FALSE;
}

static void say(const char *format, va_list args) G_GNUC_PRINTF(1, 0);

static void
say(const char *format, va_list args)
{
    g_autofree char *message = g_strdup_vprintf(format, args);
    /* A message may go on with an indented list. */
    g_auto(GStrv) lines = g_strsplit(message, "\n  ", 0);

    tool_hide_progress();
    for (GStrv line = lines; *line != NULL; line++) {
        g_autofree char *printable = vlog_format_printable(*line);
        if (line == lines)
            fprintf(stderr, "%s: %s\n", g_get_prgname(), printable);
        else
            fprintf(stderr, "  %s\n", printable);
    }
}

void
tool_say(const char *format, ...)
{
    va_list args;

    va_start(args, format);
    say(format, args);
    va_end(args);
}

void
tool_fail(const char *format, ...)
{
    va_list args;

    va_start(args, format);
    say(format, args);
    va_end(args);
    exit(EXIT_ERROR);
}

void
tool_check(const GError *error)
{
    if (error != NULL)
        tool_fail("%s", error->message);
}

int
tool_answer(const GError *no_match)
{
    if (no_match == NULL)
        return EXIT_SUCCESS;
    tool_say("%s", no_match->message);
    return EXIT_ANSWER_IS_BAD;
}
