/* The cause of each finding in HotSpot, and what to try. A rule that has no row does not apply to
 * it. */
#include "vms/hotspot-private.h"

#define EXCLUDE "`-XX:CompileCommand=exclude,$METHODS`"
#define LARGER_CACHE "Use `$LARGER_CACHE` to raise the limit."
#define BAR "Use `$BAR` to keep the method from C2 alone; the quick compiler then takes it."
#define RESTRICTED                                                                                 \
    "The option is often left over from a workaround, or from a setting for development."
#define NOT_THE_JIT "If in doubt, a run with -Xint rules the JIT out."
#define BARRED                                                                                     \
    "The JVM will not try that compiler on the method again, so it keeps slower code or stays "    \
    "interpreted."
#define GO_ON                                                                                      \
    "Use `-XX:PerMethodRecompilationCutoff=10000 -XX:PerBytecodeRecompilationCutoff=10000 "        \
    "-XX:PerMethodTrapLimit=5` to let the JVM compile it again, with fewer guesses."
#define STORM "Each time, the method falls back to slow code and is compiled again."

const VlogAdvice vlog_hotspot_advice[] = {
    {"jit-crash",
     "A fault in the JIT compiler brought the process down. Your code only set it off.",
     "Use " EXCLUDE " to keep the method from being compiled; it then runs much slower.",
     "Take the latest update of the JDK, and report the crash with the hs_err and replay files. As "
     "a last resort, `$OFF` turns $COMPILER off."},
    {"jit-crash/compiled-code",
     "Either the JIT made wrong code, or the method misuses Unsafe or native memory.",
     "Run with " EXCLUDE " to tell which: if the crash goes, report it.",
     "Take the latest update of the JDK. As a last resort, `$OFF` turns $COMPILER off."},
    {"jit-stalled",
     "While nothing is compiled, the methods in the queue stay interpreted or keep slow code.", BAR,
     "Check that the JVM had CPU, and take the latest update of the JDK."},
    {"code-cache-full",
     "The code cache holds all compiled code. With no room in it, methods that get hot later stay "
     "interpreted. The default is 240 MB, but 48 MB with TieredStopAtLevel=1 or without tiers.",
     NULL,
     LARGER_CACHE " If it fills at any size, look for classes that are generated without end."},
    {"code-cache-full/flushed",
     "To make room, the JVM flushes code that has not run lately, and says nothing. Those methods "
     "are interpreted until they are compiled again.",
     NULL,
     LARGER_CACHE " If the size makes no difference, look for an agent or a debugger that keeps "
                  "redefining classes."},
    {"code-cache-full/tight",
     "As its code cache fills, the JVM waits ever longer before it compiles a method, and says "
     "nothing. So more of the program stays interpreted.",
     NULL, LARGER_CACHE},
    {"jit-restricted", RESTRICTED, NULL,
     "If it is no longer needed, take it out. No later option undoes it."},
    {"jit-restricted/interpreted", RESTRICTED, NULL, "Take it out, or add `-Xmixed` after it."},
    {"jit-restricted/no-compiler", RESTRICTED, NULL,
     "Take it out, or add `-XX:+UseCompiler` after it."},
    {"jit-restricted/tiers",
     "Some IDEs and build tools set it, since it shortens start-up. In a long run it costs speed.",
     NULL, "Take it out, or add `-XX:TieredStopAtLevel=4` after it."},
    {"jit-restricted/mode", RESTRICTED, NULL,
     "Take it out, or add `-XX:CompilationMode=default` after it."},
    {"jit-restricted/inlining", RESTRICTED, NULL, "Take it out, or add `-XX:+Inline` after it."},
    {"low-memory",
     "The machine or container had no memory left, outside the Java heap. Whichever thread asked "
     "next "
     "was refused, so the JIT and the method that it was compiling are not to blame.",
     NULL,
     "Give it more memory or swap, or lower -Xmx to leave room beside the heap. Look for other "
     "processes "
     "that use much, for thousands of threads, and for a 32-bit JVM."},
    {"low-memory/compiler", "One compile asked for far more memory than a method should need.",
     "Use " EXCLUDE " to keep the method from being compiled.",
     "Take the latest update of the JDK, and give the process more memory."},
    {"deopt-storm",
     "The compiler keeps assuming something that the program soon does otherwise. " STORM, NULL,
     "Use `-XX:PerMethodTrapLimit=5` to make C2 stop guessing sooner. vlog-method --deoptimized "
     "shows the "
     "branch or type that keeps changing. Excluding the method makes it worse."},
    {"deopt-storm/call-site",
     "Compiled code has the target of a MutableCallSite or a SwitchPoint built in, and the program "
     "keeps changing it. " STORM,
     NULL,
     "No option helps. Call setTarget less often, or use a VolatileCallSite or a plain field for a "
     "target that keeps changing."},
    {"deopt-storm/traps",
     "The compiled code leaves for the interpreter at the same place again and again, and is not "
     "replaced. Each time costs microseconds.",
     NULL, GO_ON},
    {"deopt-storm/exceptions",
     "The code throws an exception such as NullPointerException at the same place again and again. "
     "To give "
     "each a stack trace, it leaves for the interpreter every time.",
     NULL,
     "Use `-XX:+OmitStackTraceInFastThrow` to let the JVM leave the traces out. Better, test for "
     "the case before it throws."},
    {"not-compilable", BARRED, NULL,
     "No option lifts this. Split the method or simplify its loops, and take the latest update of "
     "the JDK."},
    {"not-compilable/own", "The option makes the optimizing compiler (C2) give up on the method.",
     NULL, "If the method no longer needs that workaround, take it out."},
    {"not-compilable/nodes",
     BARRED " The method, with what was inlined into it, is too large for C2.", NULL,
     "Use `$MORE_NODES` to raise the limit. If it fails at any limit, split the method."},
    {"not-compilable/recompiles", BARRED " It had been recompiled too often.", NULL,
     GO_ON " vlog-method --deoptimized shows why its code was thrown away."},
    {"not-compilable/loop",
     "A loop that is running cannot switch to that compiler's code. Later calls of the method can.",
     NULL,
     "Nothing is needed, unless the program stays in one call for long: then move the loop's body "
     "into a method."},
    {"not-compilable/passed-on",
     "The optimizing compiler (C2) takes the method if it gets hot enough. Until then it is "
     "interpreted.",
     NULL, "Nothing is needed. If start-up is slow, split the method."},
    {"not-compilable/huge",
     "The JVM passes over methods above 8,000 bytes of bytecode in silence, so they stay "
     "interpreted.",
     NULL, "Use `-XX:-DontCompileHugeMethods` to lift the limit. Better, split the method."},
    {"hot-method-not-inlined",
     "The JIT copies (inlines) small methods into their callers. A call that stays costs a little "
     "each time, "
     "which counts in a program that spends its time in so few methods.",
     "Measure with `-XX:CompileCommand=inline,$METHOD` first.",
     "If inlining helps, move the method's rare paths into methods of their own."},
    {"hot-method-not-inlined/limit",
     "An option has lowered the size up to which hot calls are inlined.", NULL,
     "Take FreqInlineSize out, or use `-XX:FreqInlineSize=325` to restore the default."},
    {"left-interpreted",
     "Both compilers are barred from the method, and a hot one then runs many times slower.", NULL,
     "See the reasons with vlog-method --interpreted, and split the method if it is too large."},
    {"left-interpreted/cache", "The code cache had no room for them.", NULL,
     "Mend code-cache-full first."},
    {"slow-compile",
     "A huge method or heavy inlining keeps a compiler thread from all other work. C2 can take "
     "seconds on a busy machine.",
     BAR, "Do so only if it hurts. Splitting the method helps too, as does more CPU."},
    {"sync-stall", "A blocking compile holds the thread that asked for it.", NULL,
     "Take out -Xbatch and -Xcomp, or add `-XX:+BackgroundCompilation` after them."},
    {"queue-backlog",
     "Methods got hot faster than the compiler threads could take them, and ran slow code "
     "meanwhile.",
     NULL,
     "Take out options that lower the compile thresholds, such as CompileThresholdScaling, or give "
     "the JVM more CPU. More compiler threads than cores do not help."},
    {"ended-mid-compile",
     "The JVM may still be running, or ended by System.exit(), a kill or a crash. The log is the "
     "same for all.",
     NULL, "If it crashed, give vlog-doctor its hs_err file."},
    {"ended-mid-compile/dump",
     "A compile is usually over in milliseconds, but one dump cannot show that it hangs.", NULL,
     "Take another dump after 10 s or more, and give vlog-doctor both in one file."},
    {"no-compile-lines/crash",
     "The fault is most likely in the rest of the JVM, or in native code.", NULL,
     "Take the latest update of the JDK, and look for the cause in the hs_err file's "
     "frames. " NOT_THE_JIT},
    {"no-compile-lines/native",
     "Native code, such as a JNI library or a driver, failed or was given bad memory.", NULL,
     "Update that library, or report the crash to its makers. The hs_err file's Java frames show "
     "who called it, and -Xcheck:jni finds misuse of JNI."},
    {"no-compile-lines/zip",
     "Most often a jar or zip file was overwritten while the JVM had it open.", NULL,
     "Replace such files by renaming, or only while the JVM is stopped."},
    {"no-compile-lines/gc",
     "The collector met a damaged heap. Native code, Unsafe, bad RAM or a fault of the JVM can "
     "have damaged it earlier.",
     NULL,
     "Take the latest update of the JDK, and check native libraries with "
     "-Xcheck:jni. " NOT_THE_JIT},
    {"no-compile-lines/heap", "An option such as CrashOnOutOfMemoryError ends the JVM on purpose.",
     NULL, "Raise -Xmx, or look for a leak in a heap dump."},
    {"no-compile-lines",
     "The JVM's options leave the compiles out, or it has compiled nothing yet.", NULL,
     "Run it with `" VLOG_HOTSPOT_LOGGING "` to log them. Let it run for longer."},
    {0},
};
