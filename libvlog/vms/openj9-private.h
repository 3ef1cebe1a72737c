/* The parts of OpenJ9's table that have files of their own. */
#pragma once

#include "vms/vm-private.h"

extern const VlogAdvice vlog_openj9_advice[];

char *vlog_openj9_spell_pattern(const char *method);
char *vlog_openj9_spell_exclude(const char *const *methods);
void vlog_openj9_spell_option(const char *pattern, const VlogCase *facts, GPtrArray *options,
                              const char **note);
VlogRestriction vlog_openj9_find_restriction(GHashTable *headers);
GStrv vlog_openj9_list_settings(const char *name, const char *text);
gboolean vlog_openj9_limits_scratch(GHashTable *headers);

/* A level, and what one of the old scripts calls it. NULL ends a list. */
typedef struct {
    const char *level;
    const char *label;
} VlogScriptRow;

extern const VlogScriptRow vlog_avgcomptime_rows[];
extern const VlogScriptRow vlog_parsevlogs_rows[];
