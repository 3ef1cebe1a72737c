/* The cause of each finding in OpenJ9, and what to try. Documented options come first. */
#include "vms/openj9-private.h"

#define SERVER_ADVICE                                                                              \
    "Use fewer clients or stagger their starts; give the server more memory and "                  \
    "`-XX:+JITServerShareROMClasses` to share classes; run clients with "                          \
    "`-Xjit:enableJITServerHeuristics` to send less."
#define SYNC_CAUSE "A synchronous compile blocks the thread that asked for it."
#define SCRATCH_CAUSE                                                                              \
    "The compiler's own working memory, not the Java heap, hit its limit. The method is retried "  \
    "at a lower level, which is harmless when rare."
#define RESTRICTED "The option is often left over from a workaround, or from a test."
#define NOT_THE_JIT                                                                                \
    "Look for the cause in the javacore. If in doubt, a run with -Xint rules the JIT out."
#define LOGGING_ADVICE "Run the JVM with `-Xjit:verbose={compilePerformance}` to log them."

const VlogAdvice vlog_openj9_advice[] = {
    {"jit-crash", "A fault in the JIT compiler, set off by one method, brought the process down.",
     "Use `-Xjit:exclude={$METHODS}` to keep the method from being compiled.",
     "Take the latest JVM release, and report the crash to OpenJ9 with the jitdump and javacore "
     "files. As a last resort, `-Xint` turns the JIT off."},
    {"jit-crash/compiled-code",
     "Either the JIT made wrong code, or the method misuses Unsafe or native memory.",
     "Run with `-Xjit:exclude={$METHODS}` to tell which: if the crash goes, report it to OpenJ9.",
     "Take the latest JVM release."},
    {"jit-stalled",
     "While nothing is compiled, the methods in the queue stay interpreted or keep slow code.",
     "Use `-Xjit:{$METHOD}(optLevel=cold)` to cap the method that held a thread. If that fails, "
     "`-Xjit:exclude={$METHOD}` skips it.",
     "Check that the JVM had CPU and free memory, and that a JITServer, if it has one, answers."},
    {"code-cache-full",
     "With no room for more code, methods that get hot later stay interpreted. By default the "
     "cache may take 256 MB, but no more than a quarter of the memory available.",
     NULL,
     "Use `-Xcodecachetotal$LARGERm` to raise the limit. In a small container, "
     "`-XX:codecachetotalMaxRAMPercentage=50` gives it a larger share."},
    {"code-cache-full/data",
     "The data cache holds the metadata of compiled code. With no room in it, methods that get hot "
     "later stay interpreted.",
     NULL,
     "Use the undocumented `-Xjit:datatotal=$LARGER` to raise its limit, and check that the "
     "process "
     "has native memory left."},
    {"code-cache-full/segments",
     "The JVM closes segments of the code cache that still have room. Some releases do that after "
     "an agent redefines classes.",
     NULL,
     "Upgrade the JVM, and drop -Xcodecache32m or the debug agent if you have them. Meanwhile "
     "`-Xcodecachetotal$LARGERm` gives more segments."},
    {"compilation-disabled",
     "An option told the JVM to stop compiling, or the JIT could not carry on after a restore.",
     NULL,
     "Use `-Xjit:!compilationExpirationTime` to go on compiling. Keep compilationExpirationTime "
     "out of -Xjit, and -Xnojit "
     "or -Xint out of the options of a restore."},
    {"jit-restricted", RESTRICTED, NULL, "If it is no longer needed, take it out."},

    {"jit-restricted/level", RESTRICTED, NULL,
     "Use `-Xjit:!optLevel=` to let the JVM choose. If optLevel is in TR_Options, take it out."},
    {"jit-restricted/limit", RESTRICTED, NULL,
     "Use `-Xjit:!limit` to compile any method. If limit or limitfile is in TR_Options, take it "
     "out."},
    {"scratch-limit", SCRATCH_CAUSE, NULL,
     "If hot methods are hit, use `-Xtune:throughput` to raise the limit. The undocumented "
     "`-Xjit:scratchSpaceLimit=$LARGER` does only that."},
    {"scratch-limit/own",
     SCRATCH_CAUSE " Your own -Xjit option set that limit, with scratchSpaceLimit.", NULL,
     "Use `-Xjit:scratchSpaceLimit=$LARGER` to raise it."},
    {"low-memory",
     "The machine or container had too little free memory for the compiler to work in.", NULL,
     "Give it more memory or lower -Xmx. Use `-Xtune:virtualized` or `-XcompilationThreads1` to "
     "shrink the JIT's needs, or `-XX:+UseJITServer` to compile elsewhere."},
    {"low-memory/server",
     "The JITServer, not its client, had too little free memory to compile in.", NULL,
     SERVER_ADVICE},
    {"aot-rejected",
     "The cache was filled on another kind of CPU or with other JVM options, so everything is "
     "compiled afresh.",
     NULL,
     "Use `-Xshareclasses:reset` to recreate it. Fill a cache that goes into an image with "
     "`-XX:+PortableSharedCache` and the options of production."},
    {"aot-load-failures",
     "Stored code did not fit this run, so these methods had to be compiled after all.", NULL,
     "Use `-Xshareclasses:reset` to recreate the cache with the options of this run, or upgrade "
     "the JVM."},
    {"shared-cache-full",
     "The shared class cache may be full, so later runs cannot load this code.", NULL,
     "Put `-Xshareclasses:reset -Xscmx$LARGERm` after your own options for one run, to recreate it "
     "larger under the same name."},
    {"left-interpreted",
     "The JVM stops trying after a few failures or with a full cache, and a hot method then runs "
     "many times slower.",
     NULL,
     "See the reasons with vlog-method --interpreted. Try -Xnoaot if they concern AOT, and "
     "-Xtune:throughput if they concern a limit; "
     "report any other to OpenJ9."},
    {"left-interpreted/cache", "The code or data cache had no room for them.", NULL,
     "Mend code-cache-full first."},
    {"left-interpreted/memory", "The compiler had no memory for them.", NULL,
     "Mend low-memory first."},
    {"left-interpreted/server",
     "Their compiles were lost with the connection to the JITServer, and are no fault of the "
     "methods.",
     NULL, "Mend jitserver-lost first, and restart the JVM."},
    {"recompile-loop/server",
     "Their compiles were lost with the connection to the JITServer, and are no fault of the "
     "methods.",
     NULL, "Mend jitserver-lost first."},
    {"recompile-loop",
     "Each new body, or each failure, sets off the next attempt, and burns CPU for nothing.",
     "Use `-Xjit:{$METHOD}(optLevel=warm)` to pin the method.",
     "Remove the cause of its failures, or upgrade the JVM."},
    {"stuck-profiling",
     "A profiling body is slow by design, and is meant to be replaced within moments.", NULL,
     "Drop -Xaggressive if it is set. The undocumented `-Xjit:disableProfiling` shows the effect."},
    {"slow-compile",
     "A huge method or heavy inlining keeps a compile thread from all other work. Seconds are "
     "normal at hot and above.",
     "If it hurts, use `-Xjit:{$METHOD}(optLevel=cold)` to cap the method.",
     "Splitting the method helps too, as does more CPU."},
    {"sync-stall/server", SYNC_CAUSE, NULL,
     "Use `-XX:+JITServerLocalSyncCompiles` to keep these compiles off the JITServer."},
    {"sync-stall", SYNC_CAUSE, NULL,
     "Use `-Xjit:!disableAsyncCompilation,!count=0` to compile in the background. More CPU "
     "shortens the waits."},
    {"queue-backlog", "Methods got hot faster than the compile threads could take them.", NULL,
     "Give the JVM more CPU, and drop -XcompilationThreads if you lowered it. Use `-Xshareclasses` "
     "to keep compiled code for the next run. A JITServer compiles elsewhere."},
    {"jitserver-incompatible",
     "Client and server come from different builds or Java versions. The server will never compile "
     "for this client.",
     NULL,
     "Run the server from the same JDK build or image as its clients. Until then, "
     "`-XX:-UseJITServer` spares a client the attempts."},
    {"jitserver-lost",
     "The server was down, too slow or refused TLS. Meanwhile the client compiles by itself, with "
     "its own CPU and memory.",
     NULL,
     "Check the server. Use `-XX:JITServerTimeout=$LARGER` to wait longer, and "
     "`-XX:+JITServerLogConnections` to log connections."},
    {"jitserver-overloaded", "The server has more work than threads or memory.", NULL,
     SERVER_ADVICE},
    {"compiler-error",
     "The compiler met something that it could not handle. This is no fault of the application.",
     "Use `-Xjit:exclude={$METHODS}` to skip the method.", "Report it to OpenJ9."},
    {"too-complex", "The method, with what was inlined into it, is too large for that level.", NULL,
     "If it is hot, split it; or try `-Xtune:throughput` or the undocumented "
     "`-Xjit:acceptHugeMethods` on it."},
    {"debug-code", "A debugger or agent is attached, which limits optimization.", NULL,
     "Remove -agentlib:jdwp and similar agents in production."},
    {"ended-mid-compile",
     "The JVM may still be running, or this is only part of its log. One that was killed, perhaps "
     "for its memory use, looks the same.",
     "If it crashed, test with `-Xjit:exclude={$METHODS}` next time.",
     "After a kill for memory, `-Xtune:virtualized` shrinks the JIT's needs."},
    {"ended-mid-compile/crash",
     "The JVM crashed, but not in the compiler. The compiles were most likely just cut off.", NULL,
     NOT_THE_JIT},
    {"untimed-log", "Plain -Xjit:verbose leaves out times, memory and CPU.", NULL, LOGGING_ADVICE},
    {"no-compile-lines/crash", "The fault is most likely in native code or in the rest of the JVM.",
     NULL, NOT_THE_JIT},
    {"no-compile-lines/gc",
     "The collector met a damaged heap. Native code, Unsafe or a fault of the JVM can have damaged "
     "it earlier.",
     NULL, NOT_THE_JIT},
    {"no-compile-lines/native",
     "Native code, such as a JNI library or a driver, failed or was given bad memory.", NULL,
     "Update that library, or report the crash to its makers. -Xcheck:jni finds misuse of JNI."},
    {"no-compile-lines",
     "The JIT is off (-Xnojit), or has compiled nothing yet, or the verbose options leave the "
     "compiles out.",
     NULL, LOGGING_ADVICE " Let it run for longer."},
    {0},
};
