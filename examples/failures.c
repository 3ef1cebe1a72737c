/* Reading events: prints each failed compile of a log.
 *
 *   cc failures.c $(pkg-config --cflags --libs libvlog) -o failures */
#include <stdio.h>
#include <vlog/vlog.h>

static void
print_failure(const VlogEvent *event)
{
    /* A log's text can hold anything, terminal escapes included. */
    g_autofree char *method = vlog_format_printable(vlog_event_get_method(event));
    gint64 us;

    if (vlog_event_get_int(event, VLOG_FIELD_DURATION_US, &us))
        printf("%10" G_GINT64_FORMAT " us  %s\n", us, method);
    else
        printf("%13s  %s\n", "untimed", method);
}

int
main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(VlogReader) reader = vlog_open(argc > 1 ? argv[1] : "-", &error);
    const VlogEvent *event;

    while (reader != NULL && (event = vlog_next_event(reader, &error)) != NULL) {
        if (vlog_event_get_kind(event) == VLOG_EVENT_COMPILE_FAILURE)
            print_failure(event);
    }
    if (error != NULL) {
        fprintf(stderr, "%s\n", error->message);
        return 2;
    }
    return 0;
}
