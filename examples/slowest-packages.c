/* Options and an aggregation: the packages that cost the most compile time during start-up.
 *
 *   cc slowest-packages.c $(pkg-config --cflags --libs libvlog) -o slowest-packages */
#include <stdio.h>
#include <vlog/vlog.h>

int
main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(VlogOptions) options = vlog_options_new();
    g_autoptr(VlogGroups) packages = vlog_groups_new(VLOG_GROUP_BY_PACKAGE);
    const VlogEvent *event;

    vlog_options_add_format(options, VLOG_FORMAT_OPENJ9);
    vlog_options_set_phase(options, VLOG_PHASE_STARTUP);

    g_autoptr(VlogReader) reader = vlog_open_full(argc > 1 ? argv[1] : "-", options, &error);
    while (reader != NULL && (event = vlog_next_event(reader, &error)) != NULL)
        vlog_groups_add(packages, event);
    if (error != NULL) {
        fprintf(stderr, "%s\n", error->message);
        return 2;
    }

    g_autoptr(VlogTable) top = vlog_groups_list(packages, VLOG_SORT_TIME, 5);
    for (guint row = 0; row < vlog_table_get_n_rows(top); row++) {
        g_autofree char *name = vlog_format_printable(vlog_table_get_string(top, row, "name"));
        double share;
        if (vlog_table_get_double(top, row, "share_percent", &share))
            printf("%5.1f%%  %s\n", share, name);
    }
    return 0;
}
