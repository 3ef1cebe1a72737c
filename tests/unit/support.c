#include "support.h"

int
run_suite(const char *name, const TTest *const *tests, gsize n_tests)
{
    Suite *suite = suite_create(name);
    TCase *all = tcase_create("all");

    for (gsize i = 0; i < n_tests; i++)
        tcase_add_test(all, tests[i]);
    suite_add_tcase(suite, all);

    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_NORMAL);
    int failures = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failures > 0;
}

VlogReader *
open_text(const char *text, const VlogOptions *options)
{
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));

    return vlog_open_bytes(bytes, "log", options, NULL);
}

GPtrArray *
read_all(VlogReader *reader)
{
    GPtrArray *events = g_ptr_array_new_with_free_func((GDestroyNotify)vlog_event_free);
    g_autoptr(GError) error = NULL;

    ck_assert_ptr_nonnull(reader);
    for (const VlogEvent *event; (event = vlog_next_event(reader, &error)) != NULL;)
        g_ptr_array_add(events, vlog_event_copy(event));
    ck_assert_msg(error == NULL, "%s", error != NULL ? error->message : "");
    vlog_close(reader);
    return events;
}

GPtrArray *
parse(const char *text)
{
    return read_all(open_text(text, NULL));
}

VlogEvent *
parse_one(const char *line)
{
    g_autoptr(GPtrArray) events = parse(line);

    ck_assert_uint_eq(events->len, 1);
    return g_ptr_array_steal_index(events, 0);
}

GError *
read_to_error(VlogReader *reader)
{
    GError *error = NULL;

    while (vlog_next_event(reader, &error) != NULL)
        continue;
    vlog_close(reader);
    ck_assert_ptr_nonnull(error);
    return error;
}

char *
warnings_of(const char *text)
{
    g_autoptr(VlogReader) reader = open_text(text, NULL);

    while (vlog_next_event(reader, NULL) != NULL)
        continue;

    g_auto(GStrv) warnings = vlog_source_list_warnings(vlog_reader_get_source(reader));
    return g_strjoinv("\n", warnings);
}

char *
load(const char *name)
{
    g_autofree char *path = g_build_filename(g_getenv("VLOG_TEST_DATA"), name, NULL);
    char *text = NULL;

    ck_assert_msg(g_file_get_contents(path, &text, NULL, NULL), "cannot read %s", path);
    return text;
}

gint64
field(const VlogEvent *event, VlogField which)
{
    gint64 value = ABSENT;

    vlog_event_get_int(event, which, &value);
    return value;
}

gint64
cell(const VlogTable *table, guint row, const char *column)
{
    gint64 value = ABSENT;

    vlog_table_get_int(table, row, column, &value);
    return value;
}

/* Frees the table. The result lasts until the next call. */
const char *
columns(VlogTable *table, const char *names)
{
    static GString *out;
    g_auto(GStrv) keys = g_strsplit(names, ",", 0);

    out = out != NULL ? g_string_truncate(out, 0) : g_string_new(NULL);
    for (guint row = 0; row < vlog_table_get_n_rows(table); row++) {
        for (GStrv key = keys; *key != NULL; key++) {
            const char *text = vlog_table_get_string(table, row, *key);
            g_string_append(out, key > keys ? "," : row > 0 ? "|" : "");
            if (cell(table, row, *key) != ABSENT)
                g_string_append_printf(out, "%" G_GINT64_FORMAT, cell(table, row, *key));
            else
                g_string_append(out, text != NULL ? text : "-");
        }
    }
    vlog_table_free(table);
    return out->str;
}

const char *
join_lines(const char **lines)
{
    g_autofree char *text = g_strjoinv("", (GStrv)lines);

    return g_intern_string(text);
}
