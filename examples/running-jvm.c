/* Prints the doctor's verdict on a running JVM. Usage: running-jvm PID */
#include <stdio.h>
#include <vlog/vlog.h>

static void
say_problem(const GError *problem, G_GNUC_UNUSED gboolean is_error, G_GNUC_UNUSED gpointer unused)
{
    g_autofree char *message = vlog_format_printable(problem->message);

    fprintf(stderr, "%s\n", message);
}

int
main(int argc, char **argv)
{
    gint64 number;

    if (argc != 2 || !g_ascii_string_to_signed(argv[1], 10, 1, G_MAXINT, &number, NULL)) {
        fputs("usage: running-jvm PID\n", stderr);
        return 2;
    }

    gint pid = (gint)number;
    g_autoptr(VlogProbe) probe = vlog_probe_new(&pid, 1, TRUE, 0);
    g_autoptr(VlogDoctor) doctor = vlog_doctor_new();
    g_autoptr(VlogFeed) feed = vlog_feed_new(NULL);

    vlog_feed_add_analysis(feed, VLOG_ANALYSIS(doctor));
    vlog_feed_set_callbacks(feed, say_problem, NULL, NULL);
    if (vlog_feed_read_probe(feed, probe) == 0)
        return 2;

    g_autofree char *verdict = vlog_doctor_report(doctor, VLOG_OUTPUT_TEXT);

    fputs(verdict, stdout);
    return vlog_doctor_count(doctor, VLOG_SEVERITY_ERROR) > 0;
}
