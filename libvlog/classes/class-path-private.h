/* Finds a log's methods in the program's class files. The class path may be NULL throughout. */
#pragma once

#include <vlog/vlog-class-path.h>

#include "classes/class-file-private.h"

/* Both live as long as the class path. */
typedef struct {
    const VlogClassFile *file;
    const VlogClassMethod *method;
} VlogCode;

typedef struct {
    const char *file; /* NULL if unknown */
    gint64 line;
} VlogPlace;

/* "Cart.java:17". Returned by value, so that it can stand in a table's row. */
typedef struct {
    char text[280];
} VlogPlaceText;

VlogPlaceText vlog_place_spell(VlogPlace place);
#define AS_PLACE(place) ((place).file != NULL ? vlog_place_spell(place).text : NULL)

/* clang-format off */
#define VLOG_PLACE_COLUMNS                                                                         \
    {"source_file", NULL, VLOG_TYPE_TEXT}, {"source_line", NULL, VLOG_TYPE_ID},                    \
    {"place", "Source", VLOG_TYPE_TEXT}
#define PLACE(place)                                                                               \
    TEXT((place).file), NUMBER((place).file != NULL ? (place).line : VLOG_UNKNOWN),                \
    TEXT(AS_PLACE(place))
/* clang-format on */
/* For a table that ends in those columns, and has them only where there are classes. */
#define VLOG_TABLE_WITH_PLACES(columns, class_path)                                                \
    vlog_table_new(columns, G_N_ELEMENTS(columns) - ((class_path) != NULL ? 0 : 3))

/* A log has no checksum of a class, so the sizes of its methods stand in for one. */
void vlog_class_path_expect(VlogClassPath *class_path, const char *method, gint64 bytecode_bytes);

/* Zeros unless the method's bytecode is there, in a class that agrees with the logs. */
VlogCode vlog_class_path_find_code(VlogClassPath *class_path, const char *method);
VlogPlace vlog_class_path_find_place(VlogClassPath *class_path, const char *method, gint64 bci);

gboolean vlog_class_path_has_classes(const VlogClassPath *class_path);
gboolean vlog_class_path_has_sources(const VlogClassPath *class_path);
/* Whether the method's package is there, or could be in a jar that cannot be read. */
gboolean vlog_class_path_may_hold(VlogClassPath *class_path, const char *method);
/* The lines of the class's source file, or NULL. They live as long as the class path. */
const GPtrArray *vlog_class_path_get_source(VlogClassPath *class_path, const VlogClassFile *file);
