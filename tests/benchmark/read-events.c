/* The reader alone: every event of a log, on the given number of threads. */
#include <stdio.h>
#include <stdlib.h>
#include <vlog/vlog.h>

int
main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(VlogOptions) options = vlog_options_new();
    long events = 0;

    if (argc != 3) {
        fputs("usage: read-events LOG THREADS\n", stderr);
        return 2;
    }
    vlog_options_set_threads(options, strtoul(argv[2], NULL, 10));

    g_autoptr(VlogReader) reader = vlog_open_full(argv[1], options, &error);
    while (reader != NULL && vlog_next_event(reader, &error) != NULL)
        events++;
    if (error != NULL) {
        fprintf(stderr, "%s\n", error->message);
        return 2;
    }
    printf("%ld\n", events);
    return 0;
}
