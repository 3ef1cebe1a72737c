/* Runs a fuzz target on every file of some folders, without libFuzzer. */
#include <glib.h>
#include <stdio.h>

#include "fuzz.h"

int
main(int argc, char **argv)
{
    guint count = 0;

    for (int i = 1; i < argc; i++) {
        g_autoptr(GDir) dir = g_dir_open(argv[i], 0, NULL);
        g_assert_nonnull(dir);
        for (const char *name; (name = g_dir_read_name(dir)) != NULL; count++) {
            g_autofree char *path = g_build_filename(argv[i], name, NULL);
            g_autofree char *data = NULL;
            gsize size;

            g_assert_true(g_file_get_contents(path, &data, &size, NULL));
            LLVMFuzzerTestOneInput((const uint8_t *)data, size);
        }
    }
    printf("replayed %u inputs\n", count);
    return count == 0;
}
