/* One record of a log: a kind, optional fields and flags. */
#pragma once

#include <vlog/vlog-source.h>

G_BEGIN_DECLS

/**
 * VlogEvent:
 *
 * Lent by vlog_next_event() until its next call; vlog_event_copy() keeps one.
 */
typedef struct VlogEvent VlogEvent;

/**
 * VlogEventKind:
 * @VLOG_EVENT_UNRECOGNIZED: other output: TEXT
 * @VLOG_EVENT_DAMAGED: a line of the log that is of no use: PROBLEM, TEXT
 * @VLOG_EVENT_MESSAGE: any other line of the log: TAG, TEXT, perhaps NAME
 * @VLOG_EVENT_HEADER: a fact about the JVM: NAME, TEXT
 * @VLOG_EVENT_COMPILE_START: an attempt begins
 * @VLOG_EVENT_COMPILE_END: it succeeded; AOT loads included
 * @VLOG_EVENT_COMPILE_FAILURE: it failed: FAILURE
 * @VLOG_EVENT_COMPILE_EXCLUDED: the method is filtered out or not eligible
 * @VLOG_EVENT_INTERPRETED: the JVM gives up on METHOD
 * @VLOG_EVENT_INLINE_BLOCK: the next three kinds follow for a body of METHOD
 * @VLOG_EVENT_INLINED: METHOD was inlined into ROOT; NAME if an intrinsic stands for it
 * @VLOG_EVENT_CALLED: a call to METHOD remains in ROOT
 * @VLOG_EVENT_COLD_CALLED: likewise, in a cold block
 * @VLOG_EVENT_STATE_CHANGE: NAME ("vm", "jit", "class_loading") enters STATE
 * @VLOG_EVENT_SERVER: JITServer: TEXT, perhaps NAME and PEER
 * @VLOG_EVENT_CHECKPOINT: checkpoint and restore: TEXT, perhaps NAME
 * @VLOG_EVENT_THREAD_TIME: a compile thread ends: CPU_US
 * @VLOG_EVENT_PROFILE_START: a profile dump begins
 * @VLOG_EVENT_PROFILE_LOADER: LOADER, NAME
 * @VLOG_EVENT_PROFILE_METHOD: METHOD, METHOD_KIND, RUNS and times
 * @VLOG_EVENT_PROFILE_CALL: CALLS to METHOD, from a caller that is not named
 * @VLOG_EVENT_PROFILE_ALLOCATION: INSTANCES of class NAME, by a method that is not named
 * @VLOG_EVENT_PROFILE_CLASS: all INSTANCES of class NAME
 * @VLOG_EVENT_METRIC_START: a metric dump begins
 * @VLOG_EVENT_METRIC_THREAD: the metrics of THREAD_NAME begin
 * @VLOG_EVENT_METRIC_SCOPE: scope NAME opens at DEPTH
 * @VLOG_EVENT_METRIC_METHOD: the metrics of METHOD begin
 * @VLOG_EVENT_METRIC: NAME, VALUE, UNIT, and SCOPE or METHOD
 * @VLOG_EVENT_CRASH: a line of a crash report: TEXT; NAME if it tells where the JVM was
 *   ("compiler", "compiled_code", "out_of_memory", "elsewhere"); perhaps METHOD, LEVEL
 * @VLOG_EVENT_INVALIDATED: the body COMPILE_ID of METHOD takes no new calls: perhaps REASON
 * @VLOG_EVENT_TRAP: a body of METHOD fell back to the interpreter: REASON, ACTION, and the BCI in
 *   TRAP_METHOD
 * @VLOG_EVENT_NOT_COMPILABLE: METHOD will not be compiled at LEVEL: perhaps FAILURE
 * @VLOG_EVENT_CODE_CACHE_FULL: the JVM stops compiling, at least for a while: TEXT
 * @VLOG_EVENT_SAMPLE: a thread was seen in METHOD, in the STATE "interpreted", "compiled" or
 * "native"
 * @VLOG_EVENT_COUNTERS: the JVM's own sums since its start: COMPILED, FAILED, TOTAL_US, CPU_US
 * @VLOG_EVENT_ELIMINATED: in ROOT, the allocation or lock at BCI of METHOD was optimized away: NAME
 *   ("allocation" or "lock"), and TEXT, which is the class allocated or the JVM's kind of lock
 * @VLOG_EVENT_RECEIVERS: what the call of METHOD at BCI was made on: CALLS, and the RECEIVER
 * fields. STATE is "virtual" if a virtual call remains
 * @VLOG_EVENT_DEPENDENCY_FAILED: what compiled code assumed of class NAME no longer holds: REASON,
 *   and in TEXT the class that broke it. The bodies that this cost are invalidated next
 *
 * Later releases add kinds: ignore those you don't know. Blank lines yield no event.
 */
typedef enum {
    VLOG_EVENT_UNRECOGNIZED = 0,
    VLOG_EVENT_DAMAGED = 1,
    VLOG_EVENT_MESSAGE = 2,
    VLOG_EVENT_HEADER = 3,
    VLOG_EVENT_COMPILE_START = 4,
    VLOG_EVENT_COMPILE_END = 5,
    VLOG_EVENT_COMPILE_FAILURE = 6,
    VLOG_EVENT_COMPILE_EXCLUDED = 7,
    VLOG_EVENT_INTERPRETED = 8,
    VLOG_EVENT_INLINE_BLOCK = 9,
    VLOG_EVENT_INLINED = 10,
    VLOG_EVENT_CALLED = 11,
    VLOG_EVENT_COLD_CALLED = 12,
    VLOG_EVENT_STATE_CHANGE = 13,
    VLOG_EVENT_SERVER = 14,
    VLOG_EVENT_CHECKPOINT = 15,
    VLOG_EVENT_THREAD_TIME = 16,
    VLOG_EVENT_PROFILE_START = 17,
    VLOG_EVENT_PROFILE_LOADER = 18,
    VLOG_EVENT_PROFILE_METHOD = 19,
    VLOG_EVENT_PROFILE_CALL = 20,
    VLOG_EVENT_PROFILE_ALLOCATION = 21,
    VLOG_EVENT_PROFILE_CLASS = 22,
    VLOG_EVENT_METRIC_START = 23,
    VLOG_EVENT_METRIC_THREAD = 24,
    VLOG_EVENT_METRIC_SCOPE = 25,
    VLOG_EVENT_METRIC_METHOD = 26,
    VLOG_EVENT_METRIC = 27,
    /* Since: 1.1 */
    VLOG_EVENT_CRASH = 28,
    VLOG_EVENT_INVALIDATED = 29,
    VLOG_EVENT_TRAP = 30,
    VLOG_EVENT_NOT_COMPILABLE = 31,
    VLOG_EVENT_CODE_CACHE_FULL = 32,
    /* Since: 1.2 */
    VLOG_EVENT_SAMPLE = 33,
    VLOG_EVENT_COUNTERS = 34,
    VLOG_EVENT_ELIMINATED = 35,
    VLOG_EVENT_RECEIVERS = 36,
    VLOG_EVENT_DEPENDENCY_FAILED = 37,
} VlogEventKind;

/**
 * VlogField:
 * @VLOG_FIELD_LINE: from 1; in a recording, the number of the record
 * @VLOG_FIELD_RUN: from 1; each further JVM or dump in the stream adds one
 * @VLOG_FIELD_TIME_US: log time, carried on over clock resets and runs
 * @VLOG_FIELD_METHOD: text: the signature as logged
 * @VLOG_FIELD_START_LINE: of the paired start, or of the inlining block's header
 * @VLOG_FIELD_ROOT: text: the method being compiled
 * @VLOG_FIELD_BODY_HASH: OpenJ9's hash of the name of the method being compiled, on inlining lines
 * @VLOG_FIELD_CALLER_HASH: likewise, of the method that makes the call
 * @VLOG_FIELD_CALLEE_HASH: likewise, of METHOD; the hash function changed in OpenJ9 0.53
 * @VLOG_FIELD_SITE: index of an inlined call in its block
 * @VLOG_FIELD_PARENT_SITE: -1 for the root
 * @VLOG_FIELD_DEPTH: of an inlined call from 1, of a metric scope from 0
 * @VLOG_FIELD_BCI: bytecode index of a call or of a DLT entry
 * @VLOG_FIELD_BYTECODE_BYTES: of METHOD alone; absent for a callee that is unresolved or not loaded
 * @VLOG_FIELD_LEVEL: text: as logged, such as "AOT warm"
 * @VLOG_FIELD_METHOD_KIND: text: "OrdinaryMethod"...; in a profile "J", "C" or "N"
 * @VLOG_FIELD_METHOD_ID: dense from 0 in each run; one per address and signature
 * @VLOG_FIELD_J9METHOD: address of the VM's method structure
 * @VLOG_FIELD_THREAD: compile thread number
 * @VLOG_FIELD_CLOCK_MS: t= as logged
 * @VLOG_FIELD_SCRATCH_LIMIT_BYTES: OpenJ9's memLimit=: the cap on the compiler's working memory
 * @VLOG_FIELD_FREE_MEMORY_BYTES: OpenJ9's freePhysicalMemory=, on start and failure lines
 * @VLOG_FIELD_START_TIME_US: TIME_US of the paired start
 * @VLOG_FIELD_DURATION_US: wall clock, of this attempt alone; HotSpot logs whole milliseconds
 * @VLOG_FIELD_QUEUE_TIME_US: from request to finish, so it includes DURATION_US
 * @VLOG_FIELD_CODE_START: the body's address; in LogCompilation that of the nmethod, header and all
 * @VLOG_FIELD_CODE_END: the first address past the range that begins at CODE_START
 * @VLOG_FIELD_CODE_BYTES: both ranges
 * @VLOG_FIELD_QUEUE_SIZE: waiting requests: OpenJ9's Q_SZ=, or counted from LogCompilation's times
 * @VLOG_FIELD_QUEUE_FIRST_COMPILES: OpenJ9's Q_SZI=: those for methods without a body yet
 * @VLOG_FIELD_QUEUE_WEIGHT: OpenJ9's QW=: its estimate of the queued work, without a unit
 * @VLOG_FIELD_SCRATCH_USED_BYTES: OpenJ9's region=: the working memory that the attempt used
 * @VLOG_FIELD_SCRATCH_RESERVED_BYTES: OpenJ9's system=: what it reserved from the OS for that
 * @VLOG_FIELD_CPU_LOAD_PERCENT: 100 per core
 * @VLOG_FIELD_CPU_MEAN_PERCENT: the machine's load as a mean of its cores; OpenJ9 only
 * @VLOG_FIELD_JVM_CPU_PERCENT: this JVM's load, 100 per core; absent where OpenJ9 logs -1
 * @VLOG_FIELD_REASON: text: why it was recompiled (a letter), inlined or not, or invalidated
 * @VLOG_FIELD_TAG: text: "INFO" for #INFO:
 * @VLOG_FIELD_TEXT: text: what follows the tag; a header's value; a foreign line
 * @VLOG_FIELD_NAME: text: what the event is about; see its kind
 * @VLOG_FIELD_PROBLEM: text: what is wrong with the line; any kind can have one
 * @VLOG_FIELD_FAILURE: text: the reason, whole
 * @VLOG_FIELD_FAILURE_DETAIL: text: the relocation error
 * @VLOG_FIELD_ERROR_CODE: code= on the failure lines of old IBM SDKs
 * @VLOG_FIELD_VM_STATE: OpenJ9's code for what a thread was doing at a failure or a crash
 * @VLOG_FIELD_OPTIMIZATION: text: the pass that ran out of memory
 * @VLOG_FIELD_OPT_INDEX: OpenJ9's number for the last optimization pass that began: opts=, OptIdx=
 * @VLOG_FIELD_OPT_SUBINDEX: the step within that pass: what follows the dot in opts=
 * @VLOG_FIELD_COLD_START: the address of an OpenJ9 body's cold part; absent if it has one range
 * @VLOG_FIELD_COLD_END: the first address past that part
 * @VLOG_FIELD_INLINED_COUNT: the inlined calls that the header of an OpenJ9 block announces
 * @VLOG_FIELD_INLINED_BYTECODE_BYTES: the method's own included
 * @VLOG_FIELD_SAMPLE_SHARE_PPM: 16.40% is 164000
 * @VLOG_FIELD_CATCH_COUNT: OpenJ9's catchBlockCounter=: caught exceptions, with REASON "E"
 * @VLOG_FIELD_GC_MAP_BYTES: OpenJ9's gc=: the body's metadata for the garbage collector
 * @VLOG_FIELD_ATLAS_BYTES: OpenJ9's atlas=, which `verbose={gc}` logs beside it
 * @VLOG_FIELD_FREE_VIRTUAL_BYTES: OpenJ9's VMemAv=: free address space, on 32-bit Windows
 * @VLOG_FIELD_PROFILING_COUNT: c(N) of an OpenJ9 profiling body, with `verbose={recompile}`
 * @VLOG_FIELD_PROFILING_FREQUENCY: f(N) of the same
 * @VLOG_FIELD_INVOCATION_COUNT: ivc(N) of the same; in LogCompilation, the calls of METHOD so far
 * @VLOG_FIELD_TRANSFORMATIONS: OpenJ9's transformations=, logged only to debug its optimizer
 * @VLOG_FIELD_THREAD_CPU_PERCENT: OpenJ9's compCPU=: the load of this compile thread
 * @VLOG_FIELD_CPU_US: all the CPU time of an OpenJ9 compile thread; logged in whole milliseconds
 * @VLOG_FIELD_EXTRA: text: tokens of a compile line that libvlog doesn't know
 * @VLOG_FIELD_STATE: text
 * @VLOG_FIELD_PREVIOUS_STATE: text
 * @VLOG_FIELD_PEER: text: the server's or client's UID
 * @VLOG_FIELD_LOADER: Wonka's number for a class loader, from 0
 * @VLOG_FIELD_RUNS: calls of METHOD from anywhere; Wonka counts the first one twice
 * @VLOG_FIELD_BYTECODES_RUN: instructions that Wonka interpreted in METHOD, without its callees
 * @VLOG_FIELD_TOTAL_US: wall clock, callees included
 * @VLOG_FIELD_RUN_US: TOTAL_US less the time switched out
 * @VLOG_FIELD_SELF_US: RUN_US less the callees' estimates
 * @VLOG_FIELD_INSTANCES: objects allocated, by a method or of a class; absent for a native method
 * @VLOG_FIELD_CALLS: of METHOD: from one caller in a profile, at one site in LogCompilation
 * @VLOG_FIELD_ESTIMATE_US: the callee's time that falls to these calls
 * @VLOG_FIELD_CLASS_INSTANCES: objects of class NAME that the whole VM allocated
 * @VLOG_FIELD_PEAK_INSTANCES: the most objects of class NAME that were alive at once
 * @VLOG_FIELD_PEAK_BYTES: PEAK_INSTANCES times INSTANCE_BYTES
 * @VLOG_FIELD_INSTANCE_BYTES: of one object; of an array, without its elements
 * @VLOG_FIELD_VALUE: a metric's, in UNIT; in a server event, a count of threads or a timeout in ms
 * @VLOG_FIELD_UNIT: text: "count", "bytes", "ns" of CPU time or "wall_ns"
 * @VLOG_FIELD_THREAD_NAME: text
 * @VLOG_FIELD_SCOPE: text: the names from the root down, joined by dots
 * @VLOG_FIELD_COMPILATION: from 0 for each method
 * @VLOG_FIELD_COMPILATION_ID: text
 * @VLOG_FIELD_METHOD_HASH: Graal's identity hash of METHOD, which varies from run to run
 * @VLOG_FIELD_COMPILE_ID: HotSpot's number for a compilation and its body
 * @VLOG_FIELD_ACTION: text: what a trap does to the body
 * @VLOG_FIELD_TRAP_METHOD: text: METHOD, or a method that was inlined into it
 * @VLOG_FIELD_CODE_CACHE_FREE_BYTES: over all code heaps; only LogCompilation gives it
 * @VLOG_FIELD_STREAM: text: the pod, container or process, in an input that has several
 * @VLOG_FIELD_ENTRY: the address of the first instruction, if that is not CODE_START. Since: 1.2
 * @VLOG_FIELD_SOURCE_LINE: in the source file of TRAP_METHOD, or else of METHOD. Since: 1.2
 * @VLOG_FIELD_COMPILED: successful compiles. Since: 1.2
 * @VLOG_FIELD_FAILED: failed compiles. Since: 1.2
 * @VLOG_FIELD_RECEIVER: text: one of the first two classes that a call was seen on. Since: 1.2
 * @VLOG_FIELD_RECEIVER_CALLS: its part of CALLS. Since: 1.2
 * @VLOG_FIELD_SECOND_RECEIVER: text: the other. Since: 1.2
 * @VLOG_FIELD_SECOND_RECEIVER_CALLS: its part; any rest went to further classes. Since: 1.2
 * @VLOG_FIELD_CALLER: text: the method that makes the call, where ROOT is unknown. Since: 1.2
 *
 * Fields marked "text" are read with vlog_event_get_string(), the others with
 * vlog_event_get_int(). Addresses and hashes are unsigned values in a #gint64. In exported events a
 * field's key is its name here in lower case.
 */
typedef enum {
    VLOG_FIELD_LINE = 0,
    VLOG_FIELD_RUN = 1,
    VLOG_FIELD_TIME_US = 2,
    VLOG_FIELD_METHOD = 3,
    VLOG_FIELD_START_LINE = 4,

    VLOG_FIELD_ROOT = 5,
    VLOG_FIELD_BODY_HASH = 6,
    VLOG_FIELD_CALLER_HASH = 7,
    VLOG_FIELD_CALLEE_HASH = 8,
    VLOG_FIELD_SITE = 9,
    VLOG_FIELD_PARENT_SITE = 10,
    VLOG_FIELD_DEPTH = 11,
    VLOG_FIELD_BCI = 12,
    VLOG_FIELD_BYTECODE_BYTES = 13,

    VLOG_FIELD_LEVEL = 14,
    VLOG_FIELD_METHOD_KIND = 15,
    VLOG_FIELD_METHOD_ID = 16,
    VLOG_FIELD_J9METHOD = 17,
    VLOG_FIELD_THREAD = 18,
    VLOG_FIELD_CLOCK_MS = 19,
    VLOG_FIELD_SCRATCH_LIMIT_BYTES = 20,
    VLOG_FIELD_FREE_MEMORY_BYTES = 21,
    VLOG_FIELD_START_TIME_US = 22,
    VLOG_FIELD_DURATION_US = 23,
    VLOG_FIELD_QUEUE_TIME_US = 24,
    VLOG_FIELD_CODE_START = 25,
    VLOG_FIELD_CODE_END = 26,
    VLOG_FIELD_CODE_BYTES = 27,
    VLOG_FIELD_QUEUE_SIZE = 28,
    VLOG_FIELD_QUEUE_FIRST_COMPILES = 29,
    VLOG_FIELD_QUEUE_WEIGHT = 30,
    VLOG_FIELD_SCRATCH_USED_BYTES = 31,
    VLOG_FIELD_SCRATCH_RESERVED_BYTES = 32,
    VLOG_FIELD_CPU_LOAD_PERCENT = 33,
    VLOG_FIELD_CPU_MEAN_PERCENT = 34,
    VLOG_FIELD_JVM_CPU_PERCENT = 35,
    VLOG_FIELD_REASON = 36,
    VLOG_FIELD_TAG = 37,
    VLOG_FIELD_TEXT = 38,
    VLOG_FIELD_NAME = 39,
    VLOG_FIELD_PROBLEM = 40,

    VLOG_FIELD_FAILURE = 41,
    VLOG_FIELD_FAILURE_DETAIL = 42,
    VLOG_FIELD_ERROR_CODE = 43,
    VLOG_FIELD_VM_STATE = 44,
    VLOG_FIELD_OPTIMIZATION = 45,
    VLOG_FIELD_OPT_INDEX = 46,
    VLOG_FIELD_OPT_SUBINDEX = 47,
    VLOG_FIELD_COLD_START = 48,
    VLOG_FIELD_COLD_END = 49,
    VLOG_FIELD_INLINED_COUNT = 50,
    VLOG_FIELD_INLINED_BYTECODE_BYTES = 51,
    VLOG_FIELD_SAMPLE_SHARE_PPM = 52,
    VLOG_FIELD_CATCH_COUNT = 53,
    VLOG_FIELD_GC_MAP_BYTES = 54,
    VLOG_FIELD_ATLAS_BYTES = 55,
    VLOG_FIELD_FREE_VIRTUAL_BYTES = 56,
    VLOG_FIELD_PROFILING_COUNT = 57,
    VLOG_FIELD_PROFILING_FREQUENCY = 58,
    VLOG_FIELD_INVOCATION_COUNT = 59,
    VLOG_FIELD_TRANSFORMATIONS = 60,
    VLOG_FIELD_THREAD_CPU_PERCENT = 61,
    VLOG_FIELD_CPU_US = 62,
    VLOG_FIELD_EXTRA = 63,
    VLOG_FIELD_STATE = 64,
    VLOG_FIELD_PREVIOUS_STATE = 65,
    VLOG_FIELD_PEER = 66,

    VLOG_FIELD_LOADER = 67,
    VLOG_FIELD_RUNS = 68,
    VLOG_FIELD_BYTECODES_RUN = 69,
    VLOG_FIELD_TOTAL_US = 70,
    VLOG_FIELD_RUN_US = 71,
    VLOG_FIELD_SELF_US = 72,
    VLOG_FIELD_INSTANCES = 73,
    VLOG_FIELD_CALLS = 74,
    VLOG_FIELD_ESTIMATE_US = 75,
    VLOG_FIELD_CLASS_INSTANCES = 76,
    VLOG_FIELD_PEAK_INSTANCES = 77,
    VLOG_FIELD_PEAK_BYTES = 78,
    VLOG_FIELD_INSTANCE_BYTES = 79,

    VLOG_FIELD_VALUE = 80,
    VLOG_FIELD_UNIT = 81,
    VLOG_FIELD_THREAD_NAME = 82,
    VLOG_FIELD_SCOPE = 83,
    VLOG_FIELD_COMPILATION = 84,
    VLOG_FIELD_COMPILATION_ID = 85,
    VLOG_FIELD_METHOD_HASH = 86,

    /* Since: 1.1 */
    VLOG_FIELD_COMPILE_ID = 87,
    VLOG_FIELD_ACTION = 88,
    VLOG_FIELD_TRAP_METHOD = 89,
    VLOG_FIELD_CODE_CACHE_FREE_BYTES = 90,
    VLOG_FIELD_STREAM = 91,
    VLOG_FIELD_ENTRY = 92,
    VLOG_FIELD_SOURCE_LINE = 93,
    VLOG_FIELD_COMPILED = 94,
    VLOG_FIELD_FAILED = 95,
    VLOG_FIELD_RECEIVER = 96,
    VLOG_FIELD_RECEIVER_CALLS = 97,
    VLOG_FIELD_SECOND_RECEIVER = 98,
    VLOG_FIELD_SECOND_RECEIVER_CALLS = 99,
    VLOG_FIELD_CALLER = 100,
} VlogField;

/**
 * VlogFieldType:
 * @VLOG_FIELD_TYPE_NUMBER: read with vlog_event_get_int()
 * @VLOG_FIELD_TYPE_HEX: likewise; an address, hash or code, to be shown unsigned and in hexadecimal
 * @VLOG_FIELD_TYPE_TEXT: read with vlog_event_get_string()
 *
 * What a field holds.
 *
 * Since: 1.1
 */
typedef enum {
    VLOG_FIELD_TYPE_NUMBER = 0,
    VLOG_FIELD_TYPE_HEX = 1,
    VLOG_FIELD_TYPE_TEXT = 2,
} VlogFieldType;

/**
 * VlogFlag:
 * @VLOG_FLAG_SYNC: an application thread waited for the compile
 * @VLOG_FLAG_JNI: a stub for a native method
 * @VLOG_FLAG_FSD: full-speed-debug code
 * @VLOG_FLAG_OSR: can fall back to the interpreter
 * @VLOG_FLAG_GCR: counts calls to trigger its own upgrade
 * @VLOG_FLAG_JPROF: has JProfiling instrumentation
 * @VLOG_FLAG_DLT: entered from a running interpreted loop
 * @VLOG_FLAG_LPQ: came from the low-priority queue
 * @VLOG_FLAG_JPQ: came from the JProfiling queue
 * @VLOG_FLAG_EDO: counts caught exceptions
 * @VLOG_FLAG_PREX: relies on preexistence
 * @VLOG_FLAG_REMOTE: compiled by a JITServer
 * @VLOG_FLAG_DESERIALIZED: rebuilt from the server's AOT cache
 * @VLOG_FLAG_AOT_STORED: added to that cache
 * @VLOG_FLAG_AOT: relocatable code
 * @VLOG_FLAG_AOT_LOAD: loaded from the shared class cache, not compiled
 * @VLOG_FLAG_PROFILED: an instrumented, temporary body
 * @VLOG_FLAG_THUNK: a generated helper, not the method's own body
 * @VLOG_FLAG_REPLACES_LOAD: the method's previous body was an AOT load
 * @VLOG_FLAG_FILTERED: left interpreted by a filter, not by a failure
 * @VLOG_FLAG_STARTUP: before this JVM declared start-up over
 * @VLOG_FLAG_TIME_ESTIMATED: TIME_US is the latest time so far: a lower bound
 * @VLOG_FLAG_NAME_CUT: the JVM shortened METHOD
 *
 * What vlog_event_has_flag() can ask. These are numbers, not bits.
 */
typedef enum {
    VLOG_FLAG_SYNC = 0,
    VLOG_FLAG_JNI = 1,
    VLOG_FLAG_FSD = 2,
    VLOG_FLAG_OSR = 3,
    VLOG_FLAG_GCR = 4,
    VLOG_FLAG_JPROF = 5,
    VLOG_FLAG_DLT = 6,
    VLOG_FLAG_LPQ = 7,
    VLOG_FLAG_JPQ = 8,
    VLOG_FLAG_EDO = 9,
    VLOG_FLAG_PREX = 10,
    VLOG_FLAG_REMOTE = 11,
    VLOG_FLAG_DESERIALIZED = 12,
    VLOG_FLAG_AOT_STORED = 13,
    VLOG_FLAG_AOT = 14,
    VLOG_FLAG_AOT_LOAD = 15,
    VLOG_FLAG_PROFILED = 16,
    VLOG_FLAG_THUNK = 17,
    VLOG_FLAG_REPLACES_LOAD = 18,
    VLOG_FLAG_FILTERED = 19,
    VLOG_FLAG_STARTUP = 20,
    VLOG_FLAG_TIME_ESTIMATED = 21,
    VLOG_FLAG_NAME_CUT = 22,
} VlogFlag;

/**
 * vlog_event_get_kind:
 * @event: an event
 *
 * Tells what happened, and so which fields to expect.
 *
 * Returns: its kind
 * Since: 1.0
 */
VLOG_API VlogEventKind vlog_event_get_kind(const VlogEvent *event);

/**
 * vlog_event_get_method:
 * @event: an event
 *
 * Reads the signature as logged. It lives as long as the event.
 *
 * Returns: (nullable) (type filename): %VLOG_FIELD_METHOD
 * Since: 1.0
 */
VLOG_API const char *vlog_event_get_method(const VlogEvent *event);

/**
 * vlog_event_get_int:
 * @event: an event
 * @field: the field to read
 * @value: (out) (optional): left alone when the field is absent
 *
 * Reads a numeric field, in the unit that its name gives.
 *
 * Returns: %FALSE if the log did not record @field, or if it is text
 * Since: 1.0
 */
VLOG_API gboolean vlog_event_get_int(const VlogEvent *event, VlogField field, gint64 *value);

/**
 * vlog_event_get_string:
 * @event: an event
 * @field: the field to read
 *
 * Reads a text field. The string lives as long as the event.
 *
 * Returns: (nullable) (type filename): the log's bytes, which need not be valid UTF-8; %NULL if the
 *   log did not record @field, or if it is a number
 * Since: 1.0
 */
VLOG_API const char *vlog_event_get_string(const VlogEvent *event, VlogField field);

/**
 * vlog_event_has_flag:
 * @event: an event
 * @flag: the flag to test
 *
 * Tests a flag. One that the log cannot show is never set.
 *
 * Returns: whether it is set
 * Since: 1.0
 */
VLOG_API gboolean vlog_event_has_flag(const VlogEvent *event, VlogFlag flag);

/**
 * vlog_event_get_source:
 * @event: an event
 *
 * Tells which log an event belongs to.
 *
 * Returns: (transfer none): the input that it came from
 * Since: 1.0
 */
VLOG_API VlogSource *vlog_event_get_source(const VlogEvent *event);

/**
 * vlog_event_copy:
 * @event: an event
 *
 * Keeps an event, with its strings, beyond the next vlog_next_event().
 *
 * Returns: (transfer full): a copy that outlives the reader
 * Since: 1.0
 */
VLOG_API VlogEvent *vlog_event_copy(const VlogEvent *event);

/**
 * vlog_event_free: (skip)
 * @event: (nullable): the result of vlog_event_copy()
 *
 * Frees a copy. An event that a reader lent must not be freed.
 *
 * Since: 1.0
 */
VLOG_API void vlog_event_free(VlogEvent *event);

/**
 * vlog_event_kind_get_name:
 * @kind: a kind
 *
 * Names a kind as exported events do.
 *
 * Returns: (nullable): its exported name, such as "compile_end"; %NULL past the last kind
 * Since: 1.0
 */
VLOG_API const char *vlog_event_kind_get_name(VlogEventKind kind);

/**
 * vlog_field_get_name:
 * @field: a field, or any number from 0 up
 *
 * Fields are numbered without gaps, so a loop until %NULL meets those of later releases too.
 *
 * Returns: (nullable): its exported name, such as "duration_us"; %NULL past the last field
 * Since: 1.1
 */
VLOG_API const char *vlog_field_get_name(VlogField field);

/**
 * vlog_field_get_value_type:
 * @field: a field that has a name
 *
 * Tells which getter reads a field, and how to show its value.
 *
 * Returns: what it holds
 * Since: 1.1
 */
VLOG_API VlogFieldType vlog_field_get_value_type(VlogField field);

/**
 * vlog_flag_get_name:
 * @flag: a flag, or any number from 0 up
 *
 * Names a flag as exported events do.
 *
 * Returns: (nullable): its exported name, such as "aot_load"; %NULL past the last flag
 * Since: 1.1
 */
VLOG_API const char *vlog_flag_get_name(VlogFlag flag);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(VlogEvent, vlog_event_free)

G_END_DECLS
