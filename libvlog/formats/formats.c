#include "formats/format-private.h"

/* Each entry names a VlogFormatClass, as vlog_NAME_format. */
#define FORMATS(ENTRY)                                                                             \
    ENTRY(openj9)                                                                                  \
    ENTRY(hotspot_xml)                                                                             \
    ENTRY(hotspot_text)                                                                            \
    ENTRY(jfr)                                                                                     \
    ENTRY(counters)                                                                                \
    ENTRY(wonka)                                                                                   \
    ENTRY(graal)                                                                                   \
    ENTRY(graal_compilation)                                                                       \
    ENTRY(truffle)

#define DECLARE(name) extern const VlogFormatClass vlog_##name##_format;
#define ADDRESS(name) &vlog_##name##_format,

FORMATS(DECLARE)

const VlogFormatClass *const vlog_formats[] = {FORMATS(ADDRESS) NULL};

G_STATIC_ASSERT(G_N_ELEMENTS(vlog_formats) <= VLOG_MAX_FORMATS + 1);
