/* The compilations of one run of LogCompilation. The parts of each lie far apart in the file. */
#pragma once

#include "formats/hotspot/xml-private.h"
#include "formats/method-ids-private.h"

/* Numbers are unknown, and lines 0, until a tag gives them. */
typedef struct {
    gint64 id;
    const char *method;
    const char *failure;
    guint64 flags;
    guint32 method_id;
    guint8 is_released : 1;
    guint8 is_invalidated : 1;
    guint8 follows_deoptimization : 1; /* of this method, by the JVM's count */
    gint64 tier;
    gint64 success;
    gint64 thread;
    gint64 bci;
    gint64 bytecode_bytes;
    gint64 inlined_bytes;
    gint64 invocations;
    gint64 code_start;
    gint64 code_bytes;
    gint64 entry_offset;
    gint64 free_cache_bytes;
    gint64 queued_us;
    gint64 started_us;
    gint64 installed_us;
    gint64 done_us;
    gint64 task_line;
    gint64 installed_line;
    gint64 done_line;
} Compilation;

typedef struct {
    GHashTable *by_id;
    GPtrArray *all;
    GPtrArray *names; /* by method id */
    GStringChunk *texts;
    VlogMethodIds ids;
    gboolean is_untiered;
} Compilations;

void vlog_xml_compiles_init(Compilations *compilations);
void vlog_xml_compiles_clear(Compilations *compilations);
/* The flags that a tag's attributes stand for. */
guint64 vlog_element_get_flags(const Element *element);
/* The one that the tag is about, or NULL. */
Compilation *vlog_xml_compiles_find(const Compilations *compilations, const Element *element);
/* Likewise for a task_queued, task or nmethod, whose attributes it takes. NULL if the tag lacks an
 * id or a method. */
Compilation *vlog_xml_compiles_add(Compilations *compilations, const Element *element, gint64 line);
/* Forgets the compilations that were released and are over, and those that will never be. */
void vlog_xml_compiles_prune(Compilations *compilations);

/* Gives the event a method, and its id. */
void vlog_xml_compiles_set_method(Compilations *compilations, const char *method, VlogEvent *event);
/* Sets what all of a compilation's events share. */
void vlog_xml_compiles_describe(Compilations *compilations, const Compilation *compilation,
                                VlogEvent *event);
/* Makes the event the end of the compilation. Its times are the JVM's. */
void vlog_xml_compiles_describe_end(Compilations *compilations, const Compilation *compilation,
                                    VlogEvent *event);

/* The start or the end of a compilation. */
typedef struct {
    gint64 time_us; /* first, as steps are sorted by it */
    Compilation *compilation;
    gint32 queue_size; /* negative if unknown */
    gboolean is_start;
} Step;

/* Sorts the steps by time, and gives each the length of the queue. */
void vlog_xml_compiles_order(const Compilations *compilations, GArray *steps);
