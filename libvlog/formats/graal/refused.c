/* Recognizes GraalVM's own compile logs, so that their user is told what to record instead. */
#include "formats/format-private.h"

#define INSTEAD "run the JVM with -XX:+UnlockDiagnosticVMOptions -XX:+LogCompilation instead"

/* HotSpotCompilation-150   LBench;   areas   ()I   | 12ms ... */
static guint
bid_graal(VlogLine *line, G_GNUC_UNUSED VlogEvent *scratch)
{
    return g_str_has_prefix(line->start, "HotSpotCompilation-") ||
           g_str_has_prefix(line->start, "HotSpotOSRCompilation-");
}

/* [engine] opt done   id=2584  fib   |Tier 1|Time  3075(2975+100 )ms|... */
static guint
bid_truffle(VlogLine *line, G_GNUC_UNUSED VlogEvent *scratch)
{
    return g_str_has_prefix(line->start, "[engine] opt ");
}

const VlogFormatClass vlog_graal_compilation_format = {
    .description = "the output of Graal's PrintCompilation",
    .tools = INSTEAD,
    .bid = bid_graal,
};

const VlogFormatClass vlog_truffle_format = {
    .description = "Truffle's TraceCompilation of a guest language",
    .tools = "for the JVM's own compiles, " INSTEAD,
    .bid = bid_truffle,
};
