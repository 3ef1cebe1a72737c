/* What the suites share. They use the public API alone. */
#pragma once

#include <check.h>
#include <string.h>
#include <vlog/vlog.h>

/* What the helpers below return for a value that the library calls absent. */
#define ABSENT G_MININT64

#define SUITE(...)                                                                                 \
    int main(void)                                                                                 \
    {                                                                                              \
        const TTest *tests[] = {__VA_ARGS__};                                                      \
        return run_suite(__FILE__, tests, G_N_ELEMENTS(tests));                                    \
    }

int run_suite(const char *name, const TTest *const *tests, gsize n_tests);

/* Runs `add(object, event)` for each event of a log given as text. */
#define FEED(add, object, text)                                                                    \
    do {                                                                                           \
        g_autoptr(GPtrArray) fed = parse(text);                                                    \
        for (guint nth = 0; nth < fed->len; nth++)                                                 \
            add(object, fed->pdata[nth]);                                                          \
    } while (0)

#define assert_contains(text, part)                                                                \
    ck_assert_msg(strstr(text, part) != NULL, "'%s' is not in: %.2000s", part, text)

VlogReader *open_text(const char *text, const VlogOptions *options);
/* Copies of all events. Closes the reader, and fails the test on an error. */
GPtrArray *read_all(VlogReader *reader);
GPtrArray *parse(const char *text);
VlogEvent *parse_one(const char *line);
/* The error that reading ends in. Closes the reader. */
GError *read_to_error(VlogReader *reader);
/* The reader's warnings, one to a line. */
char *warnings_of(const char *text);
/* A file under tests/data. */
char *load(const char *name);

gint64 field(const VlogEvent *event, VlogField which);
gint64 cell(const VlogTable *table, guint row, const char *column);
/* The named columns of all rows, as "a,b|c,d", with "-" for what is absent. */
const char *columns(VlogTable *table, const char *names);

/* The pieces as one text, which lasts as long as the test. */
#define LINES(...) join_lines((const char *[]){__VA_ARGS__, NULL})
const char *join_lines(const char **lines);

/* Lines of an OpenJ9 log, with all that a test doesn't care about filled in. */
#define START(level, method, j9m, ms, thread)                                                      \
    " (" level ") Compiling " method "  OrdinaryMethod j9m=" #j9m "  t=" #ms                       \
    " compThreadID=" #thread " memLimit=262144 KB freePhysicalMemory=7400 MB\n"
#define BODY(level, method, range, j9m, extra, us, thread)                                         \
    "+ (" level ") " method " @ " range " OrdinaryMethod - Q_SZ=3 Q_SZI=2 QW=14 j9m=" #j9m         \
    " bcsz=42" extra " time=" #us "us mem=[region=1024 system=16384]KB compThreadID=" #thread "\n"
#define END(level, method, j9m, us) BODY(level, method, "1000-1100", j9m, "", us, 0)
#define FAILURE(level, method, j9m, us, reason)                                                    \
    "! (" level ") " method " Q_SZ=3 Q_SZI=2 QW=14 j9m=" #j9m " time=" #us "us " reason            \
    " memLimit=262144 KB mem=[region=1024 system=16384]KB compThreadID=0\n"
#define TICK(ms) "#PERF:  t=" #ms " tick\n"
#define NEW_JVM "#INFO:  Version Information:\n#INFO:       JIT Level  - one\n"
