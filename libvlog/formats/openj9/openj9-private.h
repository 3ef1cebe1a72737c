/* OpenJ9 verbose logs. docs/formats.md lists the lines. */
#pragma once

#include "core/signature-private.h"
#include "formats/format-private.h"
#include "lines/cursor-private.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

/* Text before an empty #INFO line. Only its place in the header shows that it is TR_Options. */
#define NAME_LONE_OPTIONS "lone_options"

#define TIMES_OPTION "-Xjit:verbose={compilePerformance},vlog=FILE"

/* The JVM cuts each write at this many bytes, without a mark, and goes on with the next write. */
#define WRITE_LIMIT 639

/* A piece this long may have been cut, allowing for spaces lost in pasting. */
#define NEAR_WRITE_LIMIT 600

/* Each scanner starts after the mark that selected it. It returns FALSE if the text is foreign;
 * a line that is the JVM's but of no use becomes a damaged event. */
gboolean vlog_openj9_scan_start(Cursor *at, VlogEvent *event);
gboolean vlog_openj9_scan_success(Cursor *at, VlogEvent *event);
gboolean vlog_openj9_scan_failure(Cursor *at, VlogEvent *event);
gboolean vlog_openj9_scan_interpreted(Cursor *at, VlogEvent *event);
gboolean vlog_openj9_scan_tagged(Cursor *at, VlogEvent *event);
gboolean vlog_openj9_scan_console(Cursor *at, VlogEvent *event);
/* Returns FALSE if the line is not wanted. */
gboolean vlog_openj9_scan_inlining(Cursor *at, VlogEvent *event);

/* The first space, or the end of the line, that comes after a whole signature; or NULL. */
const char *vlog_openj9_find_signature_end(const Cursor *at);

/* The key=value tokens and flags that end a compile line. */
void vlog_openj9_scan_start_fields(const Cursor *from, VlogEvent *event);
void vlog_openj9_scan_success_fields(const Cursor *from, VlogEvent *event);
void vlog_openj9_scan_failure_fields(Cursor *at, VlogEvent *event);

/* A line of a javacore, which only the linker can read. */
#define FLAG_OF_JAVACORE VLOG_FLAG_SCANNER(0)
gboolean vlog_javacore_scan(Cursor *at, VlogEvent *event);

/* These set the NAME of a crash by where it was. */
gboolean vlog_openj9_take_vm_state(Cursor *at, VlogEvent *event);
void vlog_openj9_take_crashed_module(Cursor *at, VlogEvent *event);
/* SIG (warm), or SIG at level: warm, or SIG alone */
void vlog_openj9_take_crashed_method(Cursor *at, VlogEvent *event);

gboolean vlog_openj9_is_known_tag(const char *tag);

/* The first compile record, or header, that begins inside the text at the cursor; or NULL. */
const char *vlog_openj9_find_embedded(const Cursor *at);

gpointer vlog_openj9_linker_new(VlogSource *source, const VlogWants *wants);
void vlog_openj9_linker_free(gpointer data);
void vlog_openj9_link(gpointer data, VlogLineBatch *batch);
gboolean vlog_openj9_finish(gpointer data, VlogLineBatch *batch);
void vlog_openj9_restart(gpointer data);

/* Takes a method's name without computing its key, which only compiled methods need. */
SCAN_INLINE void
take_name(Cursor *at, const char *until, VlogEvent *event)
{
    event->name_length = until - at->p;
    if (vlog_signature_is_cut(at->p, event->name_length))
        vlog_event_mark(event, VLOG_FLAG_NAME_CUT);
    take_text(at, until, event, VLOG_FIELD_METHOD);
}

SCAN_INLINE void
take_method(Cursor *at, const char *until, VlogEvent *event)
{
    event->name_key = XXH3_64bits(at->p, MIN(until - at->p, VLOG_NAME_KEY_BYTES));
    take_name(at, until, event);
}

/* A cheap first test of the byte before a space. */
SCAN_INLINE gboolean
may_end_signature(char c)
{
    static const guint8 last_bytes[256] = {[';'] = 1, ['V'] = 1, ['Z'] = 1, ['B'] = 1, ['C'] = 1,
                                           ['S'] = 1, ['I'] = 1, ['J'] = 1, ['F'] = 1, ['D'] = 1};

    return last_bytes[(guchar)c];
}

/* A quick test that most calls of an inlining block pass, and no header: after the tag, a call has
 * a site's number or a hash of eight digits. */
SCAN_INLINE gboolean
is_plain_call_line(const char *line)
{
    const char *p = line + strlen("#INL: ");

    return starts_with(line, "#INL: ") & ((*p == '#') | starts_with(p + 8, " c"));
}

/* For an event that has a tag. */
SCAN_INLINE gboolean
is_info(const VlogEvent *event)
{
    const char *tag = event->values[VLOG_FIELD_TAG].text;

    return *tag == 'I' && strcmp(tag, "INFO") == 0;
}
