/* What HotSpot's text and XML logs share: tiers, names and options. */
#pragma once

#include "formats/format-private.h"
#include "lines/cursor-private.h"

#define VLOG_TOP_TIER 4
#define VLOG_TOO_DEEP "inlining deeper than 128 calls is listed without its caller"

/* Sets LEVEL, given the event's flags. The tier is unknown where tiering is off. */
void vlog_hotspot_set_tier(VlogEvent *event, gint64 tier);
void vlog_hotspot_set_method(VlogEvent *event, const char *name, gsize length);
/* Writes a class's name with dots. The slash before a hidden class's address stays. */
void vlog_hotspot_dot_class(char *name, gsize length);
/* Sets the kind of a "made not compilable" event. A negative tier means all. */
void vlog_hotspot_set_not_compilable(VlogEvent *event, gint64 tier);
/* Makes a header of those options on a command line that a result may hold. */
void vlog_hotspot_set_options(VlogEvent *event, const char *arguments, VlogArena *strings);
/* Sets the kind of a "made not entrant" event, given its tier and its reason. */
void vlog_hotspot_set_invalidated(VlogEvent *event);
void vlog_hotspot_set_action(VlogEvent *trap, const char *action);
void vlog_hotspot_set_cache_full(VlogEvent *event, const char *text);
/* 0.396 or 0,396 */
gboolean vlog_hotspot_read_seconds(Cursor *at, gint64 *time_us);

/* A copy of the text, with its entities replaced. */
char *vlog_xml_copy_text(const char *start, const char *end, VlogArena *strings);
