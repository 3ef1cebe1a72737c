/* Recognizes a Java Flight Recorder file, so that its user is told why it is refused. */
#include "formats/format-private.h"

static gboolean
bid(const guint8 *bytes, gsize length)
{
    return length >= 4 && memcmp(bytes, "FLR", 4) == 0;
}

const VlogFormatClass vlog_jfr_format = {
    .id = VLOG_FORMAT_JFR,
    .description = "a JFR recording",
    .tools = "JFR is not read yet, so run the JVM with -XX:+UnlockDiagnosticVMOptions "
             "-XX:+LogCompilation",
    .producer = &(const VlogProducerClass){.bid = bid},
};
