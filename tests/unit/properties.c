/* What must hold for any log. */
#include "support.h"

/* These are worked out from other lines or fields, and may be rougher when those are missing. */
static gboolean
is_derived(VlogField which)
{
    return which == VLOG_FIELD_TIME_US || which == VLOG_FIELD_METHOD_ID ||
           which == VLOG_FIELD_RUN || which == VLOG_FIELD_DEPTH;
}

static gboolean
has_number(const GPtrArray *whole, const VlogEvent *event, VlogField which)
{
    for (guint i = 0; i < whole->len; i++) {
        if (field(whole->pdata[i], VLOG_FIELD_LINE) == field(event, VLOG_FIELD_LINE) &&
            field(whole->pdata[i], which) == field(event, which))
            return TRUE;
    }
    return FALSE;
}

static void
assert_cuts_invent_nothing(const char *sample)
{
    g_autofree char *text = load(sample);
    g_autoptr(GPtrArray) whole = parse(text);
    g_autoptr(VlogOptions) options = vlog_options_new();
    gint64 line = 1;

    vlog_options_set_threads(options, 1);
    vlog_options_set_chunk_size(options, 4096);
    for (gsize length = 1; length < MIN(strlen(text), 4000); length++) {
        g_autoptr(GBytes) bytes = g_bytes_new_static(text, length);
        g_autoptr(VlogReader) reader = vlog_open_bytes(bytes, "cut", options, NULL);

        line += length > 1 && text[length - 2] == '\n';
        for (const VlogEvent *event; (event = vlog_next_event(reader, NULL)) != NULL;) {
            for (VlogField which = 0;
                 field(event, VLOG_FIELD_LINE) == line && vlog_field_get_name(which) != NULL;
                 which++) {
                if (field(event, which) != ABSENT && which != VLOG_FIELD_LINE &&
                    !is_derived(which) && !has_number(whole, event, which))
                    ck_abort_msg("%s cut at byte %zu: field %d", sample, length, which);
            }
        }
    }
}

START_TEST(cut_log_yields_no_number_that_the_whole_one_lacks)
{
    static const char *const logs[] = {
        "../fuzz/corpus/openj9/shapes-00",
        "../fuzz/corpus/openj9/shapes-01",
        "../fuzz/corpus/openj9/shapes-02",
        "../fuzz/corpus/openj9/shapes-03",
        "../fuzz/corpus/openj9/shapes-04",
        "../fuzz/corpus/openj9/shapes-05",
        "../fuzz/corpus/openj9/shapes-06",
        "../fuzz/corpus/openj9/shapes-07",
        "openj9/reported/35-inl-tree.vlog",
        "openj9/reported/41-instanton-clock-reset.vlog",
        "hotspot/reported/103-jdk8-flag-columns.log",
        "hotspot/reported/107-skipped-by-both-compilers.log",
        "hotspot/reported/110-xlog-decorators.log",
        "hotspot/reported/112-xml-decimal-commas.xml",
        "hotspot/reported/115-xml-jdk7-osr-ids.xml",
        "hotspot/reported/116-inlining-c1-and-c2-interleaved.log",
        "hotspot/reported/125-hs-err-c2-thread.log",
        "../fuzz/corpus/hotspot-xml/task",
        "wonka/handmade.txt",
        "../fuzz/corpus/graal/tree.txt",
        "../fuzz/corpus/graal/tree.csv",
        "../fuzz/corpus/graal/methods.csv",
        "../fuzz/corpus/graal/methods.txt",
        "../fuzz/corpus/graal/compilations.csv",
        "../fuzz/corpus/graal/compilations.txt",
        "graal/jdk11/sel-run3-aggregated.txt",
    };

    for (gsize i = 0; i < G_N_ELEMENTS(logs); i++)
        assert_cuts_invent_nothing(logs[i]);
}
END_TEST

SUITE(cut_log_yields_no_number_that_the_whole_one_lacks)
