/* HotSpot's text output: PrintCompilation, PrintInlining, -Xlog and hs_err. */
#pragma once

#include "formats/format-private.h"
#include "formats/hotspot/fields-private.h"

/* What the scanner tells the linker of a line. */
#define FLAG_FROM_XLOG VLOG_FLAG_SCANNER(0)
#define FLAG_PREFIXED VLOG_FLAG_SCANNER(1) /* other text, or a compiler's name, comes first */
#define FLAG_TORN VLOG_FLAG_SCANNER(2)     /* its message may be lost to other text, or the end */
#define FLAG_LONE_THREAD VLOG_FLAG_SCANNER(3) /* THREAD may be the process */
#define FLAG_STEERS VLOG_FLAG_SCANNER(4)      /* SITE holds a Steer */
#define FLAG_FRAME VLOG_FLAG_SCANNER(5)       /* of a stack */
#define FLAG_IN_HEADER VLOG_FLAG_SCANNER(6)   /* of a crash report */
#define FLAG_OF_STATE VLOG_FLAG_SCANNER(7)    /* it needs no compile log around it */

#define NAME_COMPILE_TIME "compile_time"
#define NAME_CODE_CACHE "code_cache"
#define NAME_CODE_HEAP "code_heap"
#define NAME_COMPILING "compiling"
#define NAME_QUEUE "queue"

/* What a line that only steers the linker tells it. */
typedef enum {
    STEER_NOTHING,
    STEER_BODY, /* of a report begins */
    STEER_END,
    STEER_TASK,  /* is on the next line */
    STEER_FRAME, /* likewise */
    STEER_THREAD,
    STEER_NEARBY_CODE,
} Steer;

static inline gboolean
vlog_hotspot_steer(VlogEvent *event, Steer steer)
{
    event->kind = VLOG_EVENT_MESSAGE;
    vlog_event_mark(event, FLAG_STEERS);
    vlog_event_set_number(event, VLOG_FIELD_SITE, steer);
    return TRUE;
}

static inline gboolean
vlog_hotspot_set_header(VlogEvent *event, const char *name, const char *text)
{
    event->kind = VLOG_EVENT_HEADER;
    vlog_event_set_text(event, VLOG_FIELD_NAME, name);
    vlog_event_set_text(event, VLOG_FIELD_TEXT, text);
    return TRUE;
}

/* compile-line.c. Each returns FALSE if the text is no such record; the event may have changed. */
gboolean vlog_hotspot_scan_compile(Cursor *at, VlogEvent *event);
gboolean vlog_hotspot_scan_call(Cursor *at, VlogEvent *event);
gboolean vlog_hotspot_scan_next_callee(Cursor *at, VlogEvent *event);
gboolean vlog_hotspot_scan_not_compilable(Cursor *at, VlogEvent *event);
gboolean vlog_hotspot_scan_trap(Cursor *at, VlogEvent *event);

/* reasons.c: where the JVM's words end; NULL if they cannot be told from other output. */
const char *vlog_hotspot_find_reason_end(const char *start, const char *end);

/* crash-line.c */
gboolean vlog_hotspot_scan_crash(Cursor *at, VlogEvent *event);

/* state-line.c */
gboolean vlog_hotspot_scan_state(Cursor *at, VlogEvent *event);

/* decorators.c: reads the brackets of -Xlog at the cursor, and returns whether there were any. */
gboolean vlog_hotspot_scan_decorators(Cursor *at, VlogEvent *event);

/* text-linker.c */
gpointer vlog_hotspot_text_linker_new(VlogSource *source, const VlogWants *wants);
void vlog_hotspot_text_linker_free(gpointer linker);
void vlog_hotspot_text_link(gpointer linker, VlogLineBatch *batch);
gboolean vlog_hotspot_text_tick(gpointer linker, VlogLineBatch *batch);
gboolean vlog_hotspot_text_finish(gpointer linker, VlogLineBatch *batch);

/* An inlining line begins with some thirty spaces. */
SCAN_INLINE const char *
pass_indentation(const char *p)
{
    guint64 others;

    while ((others = load_word(p) ^ EACH_BYTE(' ')) == 0)
        p += sizeof others;
    return p + __builtin_ctzll(others) / 8;
}
