/* Standard output, or a file that is replaced only once its new content is complete. */
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tool.h"

static FILE *stream;
static char *temporary_path;
static char *final_path;

static void
remove_temporary(void)
{
    if (temporary_path != NULL)
        unlink(temporary_path);
}

static G_NORETURN void
fail_to_write(const Tool *tool)
{
    /* Whoever reads the pipe has what they wanted. */
    if (errno == EPIPE)
        exit(EXIT_SUCCESS);
    tool_fail("cannot write to %s: %s",
              tool->output_path != NULL ? tool->output_path : "standard output", g_strerror(errno));
}

void
tool_protect_input(const char *path, const char *input)
{
    struct stat written;
    struct stat read;

    if (path != NULL && stat(path, &written) == 0 && S_ISREG(written.st_mode) &&
        (g_str_equal(input, "-") ? fstat(STDIN_FILENO, &read) : stat(input, &read)) == 0 &&
        written.st_dev == read.st_dev && written.st_ino == read.st_ino)
        tool_fail("%s is an input, and will not be overwritten", path);
}

static FILE *
open_output(const char *path)
{
    struct stat status;
    gboolean exists = path != NULL && stat(path, &status) == 0;

    if (path == NULL || g_str_equal(path, "-"))
        return stdout;
    if (exists && !S_ISREG(status.st_mode))
        return fopen(path, "w");

    final_path = exists ? realpath(path, NULL) : strdup(path);
    if (final_path == NULL)
        return NULL;
    g_autofree char *folder = g_path_get_dirname(final_path);
    char *name = g_build_filename(folder, ".vlog-XXXXXX", NULL);
    int fd = g_mkstemp_full(name, O_WRONLY, exists ? (int)(status.st_mode & 0777) : 0666);
    temporary_path = name;
    if (fd < 0)
        return NULL;
    atexit(remove_temporary);
    return fdopen(fd, "w");
}

void
tool_write(const Tool *tool, const char *text, gsize length)
{
    if (stream == NULL)
        stream = open_output(tool->output_path);
    if (stream == NULL)
        fail_to_write(tool);
    if (stream == stdout && isatty(STDOUT_FILENO))
        tool_hide_progress();
    if (fwrite(text, 1, length, stream) != length || fflush(stream) != 0)
        fail_to_write(tool);
}

void
tool_commit_output(const Tool *tool)
{
    if (stream != stdout && fclose(stream) != 0)
        fail_to_write(tool);
    if (temporary_path != NULL && rename(temporary_path, final_path) != 0)
        fail_to_write(tool);
    stream = NULL;
    g_clear_pointer(&temporary_path, g_free);
    g_clear_pointer(&final_path, free);
}

void
tool_print(const Tool *tool, char *report)
{
    tool_write(tool, report, strlen(report));
    tool_commit_output(tool);
    g_free(report);
}
