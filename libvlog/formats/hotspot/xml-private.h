/* HotSpot's LogCompilation file. It is often not well-formed, so it is read a tag to a line. */
#pragma once

#include "formats/format-private.h"
#include "formats/hotspot/fields-private.h"

typedef enum {
    TAG_TEXT, /* a line that is no tag */
    TAG_LOG,
    TAG_LOG_DONE,
    TAG_LOG_END,
    TAG_RELEASE,
    TAG_INFO,
    TAG_ARGS,
    TAG_ARGS_END, /* on the line that has them */
    TAG_PROPERTIES,
    TAG_PROPERTIES_END,
    TAG_THREAD,
    TAG_FRAGMENT,
    TAG_FRAGMENT_END,
    TAG_TASK,
    TAG_FAILURE,
    TAG_CODE_CACHE,
    TAG_TASK_DONE,
    TAG_JVMS,
    TAG_TRAP_END,
    /* What the running JVM writes. */
    TAG_TTY,
    TAG_TTY_DONE,
    TAG_DESTROY_VM,
    TAG_QUEUED,
    TAG_NMETHOD,
    TAG_NOT_ENTRANT,
    TAG_NOT_COMPILABLE,
    TAG_NOT_OSR_COMPILABLE,
    TAG_TRAP,
    TAG_DEPENDENCY_FAILED,
    TAG_CACHE_FULL,
    /* What only an inlining tree needs. */
    TAG_TYPE,
    TAG_KLASS,
    TAG_METHOD,
    TAG_PARSE,
    TAG_PARSE_END,
    TAG_BC,
    TAG_CALL,
    TAG_UNIQUE_METHOD, /* a dependency that names the one method that a virtual call can reach */
    TAG_INLINE_SUCCESS,
    TAG_INLINE_FAIL,
    TAG_INTRINSIC,
    TAG_VIRTUAL_CALL,
    TAG_ELIMINATE_ALLOCATION,
    TAG_ELIMINATE_LOCK,
    TAG_ELIMINATE_END,
} Tag;

typedef enum {
    ATTRIBUTE_ADDRESS,
    ATTRIBUTE_BCI,
    ATTRIBUTE_BLOCKING,
    ATTRIBUTE_BYTES,
    ATTRIBUTE_COMPILE_ID,
    ATTRIBUTE_COUNT,
    ATTRIBUTE_DECOMPILES,
    ATTRIBUTE_FLAGS,
    ATTRIBUTE_FREE_CODE_CACHE,
    ATTRIBUTE_HOLDER,
    ATTRIBUTE_ID,
    ATTRIBUTE_INLINED_BYTES,
    ATTRIBUTE_INSTS_OFFSET,
    ATTRIBUTE_LEVEL,
    ATTRIBUTE_METHOD_ID,
    ATTRIBUTE_OSR,
    ATTRIBUTE_PROCESS,
    ATTRIBUTE_RECEIVER,
    ATTRIBUTE_RECEIVER_COUNT,
    ATTRIBUTE_RETURN,
    ATTRIBUTE_SECOND_RECEIVER,
    ATTRIBUTE_SECOND_RECEIVER_COUNT,
    ATTRIBUTE_SIZE,
    ATTRIBUTE_STAMP,
    ATTRIBUTE_SUCCESS,
    ATTRIBUTE_THREAD,
    ATTRIBUTE_ZOMBIE,
    N_NUMBER_ATTRIBUTES,
    ATTRIBUTE_ACTION = N_NUMBER_ATTRIBUTES,
    ATTRIBUTE_ARGUMENTS,
    ATTRIBUTE_COMPILE_KIND,
    ATTRIBUTE_CONTEXT,
    ATTRIBUTE_METHOD,
    ATTRIBUTE_NAME,
    ATTRIBUTE_REASON,
    ATTRIBUTE_TYPE,
    ATTRIBUTE_WITNESS,
    N_ATTRIBUTES,
} Attribute;

/* What is used of a tag. The scanner hands it to the linker in a message's EXTRA. */
typedef struct {
    Tag tag;
    guint64 present;
    VlogValue values[N_ATTRIBUTES];
} Element;

static inline gint64
number_of(const Element *element, Attribute attribute)
{
    return element->present & VLOG_BIT(attribute) ? element->values[attribute].number
                                                  : VLOG_UNKNOWN;
}

static inline const char *
text_of(const Element *element, Attribute attribute)
{
    return element->present & VLOG_BIT(attribute) ? element->values[attribute].text : NULL;
}

/* xml-tree.c: the inlining tree of the task being read. */
typedef struct TaskTree TaskTree;

TaskTree *vlog_task_tree_new(void);
void vlog_task_tree_free(TaskTree *tree);
void vlog_task_tree_reset(TaskTree *tree);
void vlog_task_tree_add(TaskTree *tree, const Element *element, gint64 line);
/* Hands on `header`, and an event for each decision, with the header's run, time and level. */
void vlog_task_tree_put(const TaskTree *tree, VlogEvent *header, guint64 kinds,
                        VlogLineBatch *batch);

/* xml-linker.c */
gpointer vlog_hotspot_xml_linker_new(VlogSource *source, const VlogWants *wants);
void vlog_hotspot_xml_linker_free(gpointer linker);
void vlog_hotspot_xml_link(gpointer linker, VlogLineBatch *batch);
gboolean vlog_hotspot_xml_tick(gpointer linker, VlogLineBatch *batch);
gboolean vlog_hotspot_xml_finish(gpointer linker, VlogLineBatch *batch);
