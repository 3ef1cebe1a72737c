/* What one JVM's words mean. */
#pragma once

#include "core/event-private.h"
#include "vms/symptom-private.h"

/* What the JVM does next with a method whose compile failed. */
typedef enum {
    VLOG_RETRY_LATER, /* nothing is wrong with the method; it is tried when it is next called */
    VLOG_RETRY_LOWER, /* it hit a limit, and is tried at once with less optimization */
    VLOG_RETRY_NEVER,
} VlogRetry;

typedef struct {
    const char *words; /* part of the reason; NULL ends a list, and stands for any other */
    VlogSymptom symptom;
    VlogRetry retry;
    gboolean is_interruption;
    const char *variant; /* of the advice for a method that it bars; NULL for the usual one */
} VlogFailureKind;

/* In the texts, the options of one remedy stand between backquotes. They may hold $METHOD for the
 * worst method, $METHODS for all that are named, and $LARGER for a value above the one that the JVM
 * had. A sentence is left out if its first remedy does not fit the case, or the run had it. */
typedef struct {
    const char *topic; /* a finding's id, and after a slash its variant; NULL ends a list */
    const char *cause;
    const char *for_method; /* comes first, if the finding names a method; or NULL */
    const char *advice;
} VlogAdvice;

/* What advice is fitted to. */
typedef struct {
    const char *const *methods;
    const char *worst_method; /* NULL if there are no methods */
    GHashTable *headers;      /* the text of header events, by name */
    gint64 limit;             /* that was hit, in bytes or milliseconds; may be unknown */
    const char *compiler;     /* at fault; may be NULL */
    guint failed_heats;       /* as bits: those at which the worst method had the trouble */
} VlogCase;

typedef struct {
    char *text;
    GStrv options; /* the first remedy in the text, unquoted */
} VlogRemedy;

/* An option that turns a compiler off, or holds it back. */
typedef struct {
    char *option; /* NULL if there is none */
    VlogSymptom symptom;
    const char *variant; /* of the advice */
    const char *effect;
    gboolean suits_short_runs;
} VlogRestriction;

typedef struct {
    const char *name;      /* NULL ends a list */
    const char *style;     /* the CSS class that gives it its colour */
    const char *compiler;  /* NULL where the JVM has only one */
    gboolean is_temporary; /* its code is meant to give way to another compiler's */
} VlogLevel;

/* Why a call was inlined, or was not. */
typedef struct {
    const char *words;    /* how the reason begins; NULL ends a list, and stands for any other */
    const char *compiler; /* NULL if any gives it */
    const char *meaning;
    const char *limit;  /* its default, in words; or NULL */
    const char *option; /* that sets the limit; or NULL */
    gboolean is_hot_and_too_big;
} VlogCallReason;

/* A header that is worth showing. */
typedef struct {
    const char *name; /* NULL ends a list */
    const char *label;
} VlogHeaderLabel;

struct VlogVm {
    const char *name; /* in JSON */
    const char *title;

    const VlogLevel *levels;   /* from the cheapest up */
    const char *const *heats;  /* the endings of levels, by how far they optimize; NULL ends them */
    guint hot_heat;            /* from here on, long compiles are expected */
    const char *native_level;  /* the row that stubs for native methods are counted in */
    const char *load_level;    /* of stored code that is loaded, or NULL */
    const char *stored_prefix; /* of the levels whose code is stored */

    const char *const *recompile_reasons; /* in words, by letter */
    const char *counter_reasons;          /* the letters that mean that a call counter expired */
    char upgrade_reason;                  /* and that a cheap body is upgraded */

    const char *loop_entry;              /* its word for code that is entered from a running loop */
    const char *loop_compiles;           /* the title of their count */
    const char *code_cache;              /* and for what can fill up */
    const char *first_tier_option;       /* that leaves only the first compiler */
    const char *first_compiler;          /* whose decisions a later one overrules; or NULL */
    const char *const *compiler_threads; /* how their names begin; NULL ends them */
    const char *const *platform_packages; /* whose methods a user cannot change; NULL ends them */
    gint64 huge_method_bytes; /* a larger method is never compiled; 0 if there is no such limit */
    gint64 hot_inline_bytes;  /* the default limit for a hot callee */
    const char *const *exception_traps; /* the reasons of traps that throw; NULL ends them */
    const VlogCallReason *call_reasons;
    gboolean explains_calls;   /* it logs why a call was not inlined */
    gboolean deoptimizes;      /* it logs traps, and code that is thrown away */
    gboolean logs_startup_end; /* or else warm-up is inferred from the top tier's compiles */
    gboolean has_gcr;          /* guarded counting recompilation */
    gboolean logs_scratch;
    gboolean has_aot_loads;
    const char *code_title; /* of a column of sizes: it says what they include */

    const char *times_option;    /* what makes the JVM log compiles with their times */
    const char *more_of_process; /* what shows more than a look at it as it runs */
    const char *inlining_option;
    const char *inlining_lines; /* what its inlining records are called */
    const VlogHeaderLabel *header_labels;
    const char *const *option_headers; /* any of these shows how the JIT was set; NULL ends them */

    const VlogFailureKind *failures;
    const VlogAdvice *advice;

    /* Whether the headers show options that log each compile. */
    gboolean (*logs_compiles)(GHashTable *headers);
    /* Whether they show that the user limited the compiler's memory. */
    gboolean (*limits_scratch)(GHashTable *headers);
    /* The settings in one header that two runs can be compared by. */
    GStrv (*list_settings)(const char *name, const char *text);
    /* A method, as its options and files take one; NULL if that would be every method. */
    char *(*spell_pattern)(const char *method);
    /* The option that keeps these methods from being compiled, quoted for a shell. */
    char *(*spell_exclude)(const char *const *methods);
    /* Adds what one option of the advice stands for: nothing, if the run had it or it does not fit.
     * May set a note to end with. */
    void (*spell_option)(const char *pattern, const VlogCase *facts, GPtrArray *options,
                         const char **note);
    VlogRestriction (*find_restriction)(GHashTable *headers);
    /* The option that excludes methods, or words for it. NULL where an exclusion says nothing of
     * how hot a method is. */
    char *(*find_exclusion)(GHashTable *headers);
    /* The option that makes the top compiler give up on that method, or NULL. Optional. */
    char *(*find_bar)(GHashTable *headers, const char *method);
};

extern const VlogVm vlog_openj9_vm;
extern const VlogVm vlog_hotspot_vm;

/* All of them. Ends with NULL. */
extern const VlogVm *const vlog_vms[];

/* Stands in where no log has shown which JVM it is. */
extern const VlogVm vlog_unknown_vm;

static inline const VlogVm *
vlog_vm_of(const VlogSource *source)
{
    return source != NULL && source->vm != NULL ? source->vm : &vlog_unknown_vm;
}

const char *vlog_vm_explain_recompile(const VlogVm *vm, char letter);
const VlogFailureKind *vlog_vm_classify_failure(const VlogVm *vm, const char *reason);
/* Never NULL. Its meaning is, for a reason that is NULL or new to libvlog. */
const VlogCallReason *vlog_vm_explain_call(const VlogVm *vm, const char *reason);
/* Whether the call was hot, and was not inlined for the callee's size. */
gboolean vlog_vm_is_hot_refusal(const VlogVm *vm, const VlogEvent *call);
/* Whether the event's method is too large ever to be compiled, by default. */
static inline gboolean
vlog_vm_is_huge(const VlogVm *vm, const VlogEvent *event)
{
    return vm->huge_method_bytes > 0 &&
           vlog_event_number(event, VLOG_FIELD_BYTECODE_BYTES) > vm->huge_method_bytes;
}
/* The compiler that decided on a call, by its level or else its reason; NULL if neither tells. */
const char *vlog_vm_find_compiler(const VlogVm *vm, const char *level, const char *reason);
/* Whether a later compiler will decide on that call again. */
gboolean vlog_vm_is_overruled(const VlogVm *vm, const char *level, const char *reason);
/* `beginnings` ends with NULL. Either may be NULL. */
gboolean vlog_begins_with_any(const char *text, const char *const *beginnings);
gboolean vlog_vm_is_platform_method(const VlogVm *vm, const char *method);

/* advice.c */
/* NULL if the JVM cannot have that trouble. */
const VlogAdvice *vlog_vm_find_advice(const VlogVm *vm, const char *topic);
VlogRemedy vlog_vm_spell_advice(const VlogVm *vm, const VlogAdvice *advice, const VlogCase *facts);
/* The options that patterns, parted by spaces, stand for. `note` is optional. */
GPtrArray *vlog_vm_spell_options(const VlogVm *vm, const char *patterns, const VlogCase *facts,
                                 const char **note);
/* Parted by spaces, and quoted only where a shell needs that. */
char *vlog_quote_options(const GPtrArray *options);

/* level.c: optimization levels. No two JVMs share a level's name, and a log may have ones that are
 * new. */

/* Orders levels from the cheapest up. Those that are new to libvlog come last, by name. */
int vlog_level_compare(const char *a, const char *b);
/* The same, for the records of a VlogNameTable. */
int vlog_level_compare_records(gconstpointer a, gconstpointer b, gpointer unused);
/* How far the level optimizes, from 1; 0 if that is unknown, as for a load. */
guint vlog_level_heat(const VlogVm *vm, const char *level);
/* Whether the compiler inlines all that it finds worthwhile. */
gboolean vlog_level_is_optimizing(const VlogVm *vm, const char *level);
/* Whether bodies at these levels are the same code: a load is what an earlier compile stored. */
gboolean vlog_level_is_same_code(const char *a, const char *b);
/* The CSS class that gives the level its colour. */
const char *vlog_level_style(const char *level);

/* The row that an attempt is counted in: its level, with native stubs apart. */
static inline const char *
vlog_level_row(const VlogEvent *attempt)
{
    return vlog_event_is(attempt, VLOG_FLAG_JNI) ? vlog_vm_of(attempt->source)->native_level
                                                 : vlog_event_text(attempt, VLOG_FIELD_LEVEL);
}

/* meanings.c: the JVMs' words, explained for people who read a report. */
typedef struct {
    const char *word; /* NULL ends a list */
    const char *meaning;
} VlogMeaning;

/* These give NULL for a word that is not known. */
const char *vlog_find_meaning(const VlogMeaning *meanings, const char *word);
/* `topic` is "level", a trap's "action", or the "reason" of a failure, trap or invalidation. */
const char *vlog_vms_explain(const char *topic, const char *word);
